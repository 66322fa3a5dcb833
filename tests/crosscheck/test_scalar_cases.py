"""Suite 2's scalars and sums do what they were built to, in small models of each method.

A model holds the point mP as the number m modulo the order.
"""

import random
from collections import Counter
from functools import cache
from itertools import product

import pytest

import miracl_core as mc
from miracl_core._params.integers import plane_basis
from miracl_core.crosscheck._suite import Plan

CURVES = ["BLS12381", "NIST256", "SECP256K1", "BN254"]


@cache
def cases(name, op, suite=2):
    plan = Plan(name, sections=op[:2], count=0, suite=suite)
    ((section, operation),) = (row for row in plan.operations() if row[1].name == op)
    return list(plan.cases(section, operation))


def scalars(name, op="g1.mul", suite=2):
    return {case.values[-1] for case in cases(name, op, suite)}


def unsigned(k, w):
    return [k >> at & 2**w - 1 for at in range(0, k.bit_length(), w)]


def signed(k, w):
    digits = []
    while k:
        digits.append((k + 2 ** (w - 1)) % 2**w - 2 ** (w - 1))
        k = k - digits[-1] >> w
    return digits


def odd(k, w):
    digits = []
    while k > 2**w:
        digits.append(k % 2 ** (w + 1) - 2**w)
        k = k - digits[-1] >> w
    return [*digits, k]


def doubles(terms, r):
    """Say whether adding these multiples in turn ever adds a point to itself."""
    total = 0
    for term in terms:
        if term % r and (total - term) % r == 0:
            return True
        total += term
    return False


RECODINGS = {
    "signed": lambda k, r, w: signed(k, w),
    "signed, of r - k": lambda k, r, w: signed(r - k, w),
    "odd, of k or r - k": lambda k, r, w: odd(k if k % 2 else r - k, w),
    "odd, of k or k + r": lambda k, r, w: odd(k if k % 2 else k + r, w),
    "unsigned, of k + r": lambda k, r, w: unsigned(k + r, w),
    "unsigned, of k + 2r": lambda k, r, w: unsigned(k + 2 * r, w),
}


@pytest.mark.parametrize("recode", RECODINGS.values(), ids=RECODINGS)
def test_every_scalar_whose_last_window_doubles_is_there(recode):
    new = set()
    for name, w in product(CURVES, range(2, 9)):
        r, found = mc.curve(name).order, set()
        for k in (2 * d % r for d in range(-(2**w), 2**w + 1) if d):
            if doubles([digit << w * i for i, digit in enumerate(recode(k, r, w))][::-1], r):
                found.add(k)
        assert found <= scalars(name) & scalars(name, "g1.mul_generator")
        new |= found - scalars(name, suite=1)
    assert new


@pytest.mark.parametrize("name", CURVES)
def test_every_scalar_whose_top_window_doubles_in_a_table_is_there(name):
    r, found = mc.curve(name).order, set()
    for w in range(2, 9):
        at = (r.bit_length() - 1) // w * w
        for k in ((2 * d << at) % r for d in range(1, 2**w + 1)):
            for digits in (signed(k, w), odd(k if k % 2 else r - k, w)):
                if doubles([d << w * i for i, d in enumerate(digits)], r):
                    found.add(k)
    assert found - scalars(name, suite=1)
    assert found <= scalars(name, "g1.mul_generator")


def test_a_signed_comb_doubles_where_a_case_says():
    r = mc.curve("SECP256K1").order
    found = [c for c in cases("SECP256K1", "g1.mul_generator") if "signed comb" in c.reason]
    assert found
    for case in found:
        teeth = int(case.reason.split()[-3])
        spacing = -(-256 // teeth)
        bits = (case.values[0] + 2 ** (teeth * spacing) - 1) * pow(2, -1, r) % r
        columns = [
            sum((2 * (bits >> at & 1) - 1) << at for at in range(i, teeth * spacing, spacing))
            for i in reversed(range(spacing))
        ]
        assert sum(columns) % r == case.values[0]
        assert doubles(columns, r)


@pytest.mark.parametrize("name", CURVES)
@pytest.mark.parametrize("w", range(2, 9))
def test_a_carry_runs_from_the_lowest_digit_to_the_top(name, w):
    count = (mc.curve(name).order.bit_length() - 1) // w
    assert [-(2 ** (w - 1))] * count in [signed(k, w)[:count] for k in scalars(name)]


def test_a_long_scalar_meets_the_identity_and_a_table_entry_on_the_way():
    r, ks = mc.curve("NIST256").order, scalars("NIST256", "g1.mul_any")
    for w in (1, 4, 5):
        prefixes = {k >> at for k in ks for at in range(w, 61, w)}
        assert r in prefixes
        assert any(n > r and n % r == 2 * (n % 2**w) for n in prefixes)


def test_the_halves_of_a_split_are_at_their_edges():
    r = mc.curve("SECP256K1").order
    root = min(n for n in (pow(g, r // 3, r) for g in range(2, 9)) if n != 1)
    (a, b), (c, d) = plane_basis(r, root)
    det = a * d - b * c

    def halves(k):
        s, t = (2 * k * d + det) // (2 * det), (-2 * k * b + det) // (2 * det)
        return k - s * a - t * c, -s * b - t * d

    found, rng = [halves(k) for k in scalars("SECP256K1")], random.Random(1)
    usual = [halves(rng.randrange(r)) for _ in range(1000)]
    for i in (0, 1):
        assert {0, 1, -1} <= {h[i] for h in found if abs(h[1 - i]) > 2**100}
        assert max(h[i] for h in found) > max(h[i] for h in usual)
        assert min(h[i] for h in found) < min(h[i] for h in usual)
    assert {1, -1} <= {u // v for u, v in found if abs(u) == abs(v) > 2**100}
    ks = scalars("SECP256K1")
    assert sum(k + 1 in ks and halves(k)[1] != halves(k + 1)[1] for k in ks) >= 4


def test_each_digit_in_the_base_of_the_seed_is_at_both_ends():
    z = abs(mc.curve("BLS12381").seed)
    digits = [[k // z**i % z for i in range(4)] for k in scalars("BLS12381", "g2.mul")]
    for i in range(3):
        assert {0, z - 1} <= {ds[i] for ds in digits if min(ds[:i] + ds[i + 1 :]) > 2**32}


def test_the_last_addition_of_shamirs_trick_doubles_and_cancels():
    last = [
        ((a - 1) * p + (b - 1) * q, p + q)
        for p, a, q, b in (case.values for case in cases("NIST256", "g1.mul2"))
        if a % 2 and b % 2 and a > 1 and p + q
    ]
    assert any(total == entry for total, entry in last)
    assert any(total == -entry for total, entry in last)
    assert any(not total for total, _ in last)


def pippenger(G, points, ks, w, events):
    def add(place, p, q):
        if p and q:
            events[place, "doubles"] += p == q
            events[place, "cancels"] += p == -q
        return p + q

    rows, result = [signed(k, w) for k in ks], G.identity
    for i in reversed(range(max(map(len, rows)))):
        buckets = {}
        for point, digits in zip(points, rows, strict=True):
            if d := digits[i] if i < len(digits) else 0:
                term = point if d > 0 else -point
                buckets[abs(d)] = add("bucket", buckets.get(abs(d), G.identity), term)
        running = total = G.identity
        for d in range(max(buckets, default=0), 0, -1):
            running = add("running", running, buckets.get(d, G.identity))
            total = add("total", total, running)
        result = add("windows", 2**w * result, total)
    return result


def test_points_meet_in_each_sum_of_pippengers_method():
    G, events = mc.curve("NIST256").G1, Counter()
    for case in cases("NIST256", "g1.msm"):
        if "/bucket" in case.id and "repeated" not in case.reason:
            assert pippenger(G, *case.values, 4, events) == case.operation.compute(*case.values)
    assert len(+events) == 8


def test_long_sums_take_each_window_and_fill_a_batch():
    windows = {}
    for case in cases("BLS12381", "g1.msm"):
        ks = case.values[1]
        w = min(range(4, 17), key=lambda w: (len(ks) + 2**w) / w)
        filled = len({abs(signed(k % 2**32, w)[0]) for k in set(ks) if k % 2**32})
        windows[w] = max(windows.get(w, 0), filled)
    assert sorted(windows) == [*range(4, 13)]
    assert all(windows[w] > batch for w, batch in {10: 80, 11: 150, 12: 200}.items())


def test_a_merged_sum_is_the_plain_one():
    case = next(c for c in cases("NIST256", "g1.msm") if c.id == "g1.msm/crowd-1")
    points, ks = case.values
    assert case.operation.compute(points, ks) == sum(map(lambda p, k: k * p, points, ks))
    assert not case.operation.admits(points, ks[1:])


@pytest.mark.parametrize("name", ["BLS12381", "ALT_BN128", "SECP256K1"])
@pytest.mark.parametrize("signs", list(product((1, -1), repeat=2)), ids=str)
def test_a_split_that_rounds_down_meets_a_word_of_ones_and_one_of_zeros(name, signs):
    r = mc.curve(name).order
    root = min(n for n in (pow(g, r // 3, r) for g in range(2, 30)) if n != 1)
    basis = zip(signs, plane_basis(r, root), strict=True)
    (a, b), (c, d) = ((sign * x, sign * y) for sign, (x, y) in basis)
    det, found = a * d - b * c, set()
    for k in scalars(name):
        s, t = k * d // det, -k * b // det
        halves = abs(k - s * a - t * c), abs(s * b + t * d)
        if min(halves) > 2**100:
            found.add(tuple(half % 2**64 for half in halves))
    assert {(0, 0), (2**64 - 1, 2**64 - 1)} <= found
