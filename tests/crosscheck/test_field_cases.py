"""Suite 2's cases for fields have the properties that they were solved for."""

import random
from functools import cache
from itertools import product

import pytest
from support.curves import ALL, IS_WIDE
from support.word_arithmetic import Machine

import miracl_core as mc
from miracl_core import explore
from miracl_core._cases.words import least_step
from miracl_core.crosscheck import Vectors, crosscheck
from miracl_core.crosscheck._suite import Plan

LOW_FIRST, HIGH_FIRST = ("low", "high"), ("high", "low")
P = mc.curve("BLS12381").p
FIELDS = [("BLS12381", "fp", 64), ("BLS12381", "fr", 64), ("SECP256K1", "fp", 64)]
FIELDS += [("ALT_BN128", "fp", 32), ("NIST256", "fr", 64), ("BN254", "fp", 64)] * IS_WIDE


@cache
def cases(name, section, bits=64):
    return list(Vectors(name, sections=section, count=0, conventions={"limb_bits": bits}))


def of(op, name="BLS12381", bits=64, family=""):
    found = cases(name, op.split(".")[0], bits)
    found = [case for case in found if case.id.startswith(f"{op}/{family}")]
    assert found
    return found


def ints(data):
    return int(data, 16) if isinstance(data, str) else [ints(item) for item in data]


def operands(op, name="BLS12381", bits=64, family=""):
    return [ints(case.inputs.values()) for case in of(op, name, bits, family)]


def run(method, op, name, bits, *more, family=""):
    """Put an operation's cases through the model in Montgomery form, and return the model."""
    curve = mc.curve(name)
    machine = Machine(curve.order if op.startswith("fr") else curve.p, bits)
    for case in of(op, name, bits, family):
        *held, out = (n * machine.R % machine.p for n in ints([*case.inputs.values(), case.output]))
        held *= 2 if op.endswith("square") else 1
        assert getattr(machine, method)(*held, *more) == out
    return machine


def test_the_least_step_is_that_of_a_search():
    rng = random.Random(1)
    for _ in range(2000):
        modulus = rng.randrange(1, 60)
        start, step, width = rng.randrange(-99, 99), rng.randrange(-99, 99), rng.randrange(1, 5)
        hits = (x for x in range(modulus) if (start + step * x) % modulus < width)
        assert least_step(start, step, modulus, width) == next(hits, None)


@pytest.mark.parametrize("order", [LOW_FIRST, HIGH_FIRST, "row"])
@pytest.mark.parametrize(("name", "field", "bits"), FIELDS)
def test_a_carry_passes_each_inner_limb_of_each_row(name, field, bits, order):
    machine = run("interleaved", f"{field}.mul", name, bits, order)
    rows, limbs = range(machine.n), range(2, machine.n - 1)
    chains = ["row"] if order == "row" else order
    wanted = set(product(["reduction"], rows, chains, limbs, ["x", "sum"]))
    wanted |= set(product(["product"], rows[1:], chains, limbs, ["x", "sum"]))
    assert not wanted - machine.events


@pytest.mark.parametrize(("name", "field", "bits"), FIELDS)
def test_and_of_a_separate_reduction_up_to_its_high_half(name, field, bits):
    machine = run("separated", f"{field}.mul", name, bits, "row")
    n = machine.n
    wanted = set(product(["reduction"], range(n), ["row"], range(2, n - 1), ["x", "sum"]))
    wanted |= {
        ("reduction", i, "row", j, "x") for i in range(n) for j in range(n + 1, 2 * n - 1 - i)
    }
    assert not wanted - machine.events


@pytest.mark.parametrize(("name", "field", "bits"), FIELDS)
def test_every_row_meets_rare_multipliers(name, field, bits):
    machine = run("interleaved", f"{field}.mul", name, bits, "row", family="quotient")
    assert set(product(range(machine.n), [0, 1, 2**bits - 1])) <= machine.digits


def test_a_full_modulus_reaches_the_word_above_its_limbs():
    machine = run("interleaved", "fp.mul", "BRAINPOOLP256R1", 64, "row", family="carry")
    assert {("reduction", row, "row", 4, "sum") for row in range(1, 4)} <= machine.events


def test_the_early_rows_of_a_square_carry_too():
    machine = run("interleaved", "fp.square", "BLS12381", 64, "row")
    wanted = set(product(["reduction"], range(4), ["row"], range(1, 5), ["x"]))
    assert not wanted - machine.events


def test_the_cross_terms_of_a_square_have_each_limb_full_and_empty():
    machine, seen = Machine(P), set()
    for (a,) in operands("fp.square", family="wide"):
        words = list(enumerate(machine.words(a)))
        cross = sum(x * y << 64 * (i + j) for (i, x), (j, y) in product(words, repeat=2) if i < j)
        seen |= set(enumerate(machine.words(cross, 12)))
    assert set(product(range(1, 10), [0, 2**64 - 1])) <= seen


@pytest.mark.parametrize(
    ("op", "places"),
    [
        ("add", [("add", "x"), ("add", "y"), ("add", "sum"), ("trial", "borrow")]),
        ("sub", [("sub", "borrow"), ("back", "x"), ("back", "sum")]),
        ("halve", [("back", "sum")]),
    ],
)
@pytest.mark.parametrize(("name", "field", "bits"), FIELDS)
def test_a_carry_passes_each_inner_limb_of_each_sum(name, field, bits, op, places):
    machine = run(op, f"{field}.{op}", name, bits, family="carry")
    wanted = {(place, j, word) for place, word in places for j in range(1, machine.n - 1)}
    assert not wanted - machine.events


def test_conversions_carry_in_each_row():
    machine = Machine(P)
    for a, _ in operands("fp.add", family="convert"):
        assert machine.interleaved(a * machine.R % P, 1, LOW_FIRST) == a
    assert set(product(["reduction"], range(6), LOW_FIRST, range(2, 5), ["sum"])) <= machine.events


def lost_in_a_row(a, b):
    machine = Machine(P, fault=("reduction", 3, "high", 4, "x"))
    return (
        machine.interleaved(a * machine.R % P, b * machine.R % P, LOW_FIRST)
        * pow(machine.R, -1, P)
        % P
    )


def lost_in_the_add_back(a, b):
    machine = Machine(P, fault=("back", 3, "sum"))
    return machine.sub(a * machine.R % P, b * machine.R % P) * pow(machine.R, -1, P) % P


def never_subtracts_just_over_p(a, b, c):
    """Its comparison with p skips limb 2, and its results are reduced only as they are written."""
    held = [n * 2**384 % P for n in (a, b, c)]
    total, skipped = held[0] + held[1], ~(2**64 - 1 << 128)
    total -= P * (total & skipped >= P & skipped)
    return [total == held[2], (a - b) % P == c, a * b % P == c, -a % P == c]


def too_few_divsteps(a):
    """It takes 14 batches of 62, which is some 8 deviations more than a random input needs."""
    delta, f, g = 1, P, a
    for _ in range(14 * 62):
        is_swap = delta > 0 and g % 2
        delta, f, g = (
            (1 - delta, g, (g - f) // 2) if is_swap else (1 + delta, f, (g + g % 2 * f) // 2)
        )
    return pow(a, -1, P) + (g != 0)


@pytest.mark.parametrize(
    ("op", "port"),
    [
        ("fp.mul", lost_in_a_row),
        ("fp.sub", lost_in_the_add_back),
        ("fp.equalities", never_subtracts_just_over_p),
        ("fp.inverse", too_few_divsteps),
    ],
)
def test_a_fault_that_suite_1_misses(op, port):
    def report(suite):
        return crosscheck("BLS12381", {op: port}, sections="fp", suite=suite)

    assert report(1).ok
    assert {failure.verdict for failure in report(2).failures} == {"mismatch"}


@pytest.mark.parametrize(("name", "k"), [("SECP256K1", 256), ("ED25519", 256), ("ED25519", 255)])
def test_a_second_fold_carries_or_leaves_more_than_p(name, k):
    p, ends = mc.curve(name).p, set()
    for a, b in operands("fp.mul", name, family="fold"):
        n = a * b
        for _ in range(2):
            n = n % 2**k + (n >> k) * (2**k % p)
        ends.add((n >= p) + (n >= 2**k))
    assert {1, 2} <= ends


@pytest.mark.parametrize(("name", "k"), [("SECP256K1", 256), ("ED25519", 256), ("ED25519", 255)])
def test_a_second_fold_carries_in_a_square_and_in_a_long_number(name, k):
    def fold(n):
        return n % 2**k + (n >> k) * (2**k % mc.curve(name).p)

    assert any(fold(fold(a * a)) >> k for (a,) in operands("fp.square", name, family="fold"))
    long = [n for (n,) in operands("fp.reduce", name, family="wide") if n < 4**k]
    assert any(fold(fold(n)) >> k for n in long)


def test_the_sums_of_p256_reach_their_extremes():
    # FIPS 186-4, D.2.3: the lowest word gains the high words 0 and 1, and loses 3 to 6.
    totals = set()
    for a, b in operands("fp.mul", "NIST256", family="fold"):
        high = [a * b >> 256 + 32 * i & 2**32 - 1 for i in range(8)]
        totals.add(high[0] + high[1] - sum(high[3:7]))
    assert {2 * (2**32 - 1), -4 * (2**32 - 1)} <= totals


def test_roots_have_every_depth():
    r, depths = mc.curve("BLS12381").order, set()
    for (a,) in operands("fr.sqrt", family="root"):
        depths.add(next(i for i in range(33) if pow(a, r >> 32 << i, r) == 1))
    assert depths == set(range(33))


def first_round(a, b):
    """Return a and b after 30 steps of Pornin's binary GCD, which looks at their two ends."""
    x, y = (n >> b.bit_length() - 32 << 32 | n % 2**32 for n in (a, b))
    for _ in range(30):
        if x % 2 and x < y:
            x, y, a, b = y, x, b, a
        x, a = (x - x % 2 * y) // 2, (a - x % 2 * b) // 2
    return a, b


@pytest.mark.parametrize("field", ["fp", "fr"])
def test_a_round_of_a_binary_gcd_ends_on_a_negative(field):
    p = P if field == "fp" else mc.curve("BLS12381").order
    ends = [first_round(a, p) for (a,) in operands(f"{field}.is_square", family="gcd")]
    # The sign changes a Legendre symbol only if b is 3 modulo 4.
    assert {b % 4 for a, b in ends if a < 0} == {1, 3}


def test_a_short_factor_overflows_in_each_inner_limb():
    numbers, f, base = (
        [a for (a,) in operands("fp.is_square", family="carry")],
        3 * 10**8 + 3,
        2**64,
    )
    for i in range(1, 5):
        lows = ((a >> 64 * i) * f % base + (a % base**i * f >> 64 * i) for a in numbers)
        assert sum(low >= base for low in lows) >= 4


@pytest.mark.parametrize("method", ["double", "square"])
def test_an_unreduced_double_or_square_compares_as_unequal(method):
    R, totals = 2**384, []
    for a, b, c in operands("fp.equalities", family="twice"):
        x = a * R % P
        total = 2 * x if method == "double" else (x * x + -x * x * pow(P, -1, R) % R * P) // R
        totals += [total] * (a == b and total % P == c * R % P)
    assert max(totals) > P


def test_exponents_fit_a_byte_or_a_word_or_just_do_not():
    assert {k.bit_length() for _, k in operands("fr.pow")} >= {8, 9, 32, 33, 64, 65}


@pytest.mark.parametrize(("field", "degree"), [("fp2", 2), ("fp6", 6), ("fp12", 12)])
def test_each_coefficient_alone_spoils_an_equality(field, degree):
    places = []
    for case in of(f"{field}.equalities", family="near"):
        a, b, c = ints(case.inputs.values())
        places.append([i for i in range(degree) if (a[i] + b[i]) % P != c[i]])
        assert case.output[0] == (not places[-1])
    assert all(place in places for place in ([], *([i] for i in range(degree))))


def test_new_answers_are_those_of_plain_ints():
    for case in of("fp.double") + of("fp2.double") + of("fp.halve") + of("fp12.halve"):
        a, out = (ints([n] if isinstance(n, str) else n) for n in (case.inputs["a"], case.output))
        small, large = (a, out) if case.op.endswith("double") else (out, a)
        assert [2 * n % P for n in small] == large
    for case in of("fp.batch_inverse"):
        values = ints(case.inputs["values"])
        inverses = {a: pow(a, P - 2, P) for a in set(values)}
        assert ints(case.output) == [inverses[a] for a in values]
        assert case.contracts == ("batch-zero",) * (0 in values) + ("empty-list",) * (not values)


@pytest.mark.parametrize(("name", "xi"), [("BLS12381", (1, 1)), ("ALT_BN128", (9, 1))])
def test_fp6_is_the_cubic_extension_of_fp2(name, xi):
    Fp2 = mc.curve(name).Fp2

    def load(data):
        return [Fp2(*ints(data[i : i + 2])) for i in (0, 2, 4)]

    def multiply(a, b):
        c = [sum(a[i] * b[k - i] for i in range(3) if 0 <= k - i < 3) for k in range(6)]
        return [c[i] + Fp2(*xi) * c[i + 3] for i in range(3)]

    for case in of("fp6.mul", name):
        assert multiply(*map(load, case.inputs.values())) == load(case.output)
    for case in of("fp6.inverse", name):
        a = load(case.inputs["a"])
        assert multiply(a, load(case.output)) == [1, 0, 0] if any(a) else not case.valid


def test_fp6_admits_no_other_element_of_fp12():
    E = mc.curve("BLS12381")
    for _, operation in Plan(E, sections="fp6").operations():
        w = E.Fp12(0, 1, 0)
        assert operation.admits(*[w * w] * len(operation.inputs))
        assert not operation.admits(*[w] * len(operation.inputs))


def test_a_lazy_product_borrows_through_every_limb():
    differences = set()
    for a, b in operands("fp2.mul", family="lazy"):
        a0, a1, b0, b1 = (n * 2**384 % P for n in a + b)
        differences.add(a0 * b0 - a1 * b1)
    assert {-1, 0, 1, (P - 1) ** 2, -((P - 1) ** 2)} <= differences


def test_contracts_follow_from_the_inputs():
    for case in of("fp.sqrt") + of("fp.decode") + of("fp.pow"):
        is_long = case.op == "fp.pow" and ints(case.inputs["k"]) >= P
        refusal = {"fp.sqrt": "checks-square", "fp.decode": "checks-range"}.get(case.op)
        assert case.contracts == ("long-exponent",) * is_long + (refusal,) * (not case.valid)


@pytest.mark.parametrize(
    ("name", "conventions"),
    [("BN", {"limb_bits": 8, "word": 16}), ("edwards", {}), ("binary", {"limb_bits": 8})]
    + [("BLS12", {"limb_bits": 8, "word": 16}), ("NIST256", {"limb_bits": 8})] * IS_WIDE
    + [(name, {}) for name in ALL] * IS_WIDE,
)
def test_every_case_is_admitted_and_has_an_aim(name, conventions):
    curve = mc.curve(name) if name in ALL else explore.toy_curve(name)
    sections = ["fp", "fr"] + ["limbs"] * ("word" in conventions)
    if curve.family:
        sections += [f"fp{curve.embedding_degree}", "pairing", "gt"]
        sections += ["fp2", "fp6"] * (curve.GT.field.degree == 12)
    plan = Plan(curve, count=1, sections=sections, conventions=conventions)
    for section, operation in plan.operations():
        for case in plan.cases(section, operation):
            assert case.aim
            assert operation.admits(*case.values), case.reason
            assert case.solved().valid or case.contracts or not any(case.values), case.reason
