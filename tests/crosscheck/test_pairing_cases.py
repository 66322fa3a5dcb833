"""Suite 2's cases for the pairing and GT have the properties that they were built for."""

from functools import cache

import pytest
from support.curves import IS_WIDE

import miracl_core as mc
from miracl_core.crosscheck import Vectors, crosscheck

E = mc.curve("BLS12381")


@cache
def cases(name, section):
    return list(Vectors(name, sections=section, count=0))


def of(prefix, name="BLS12381", section="pairing"):
    found = [case for case in cases(name, section) if case.id.startswith(prefix)]
    assert found
    return found


def element(field, data):
    return field.from_ints([int(n, 16) for n in data])


def terms(curve, f):
    """Return A[m] * w^m for each m, as the eigenvectors of the map that raises to q."""
    field, q = curve.GT.field, curve.G2.field.order
    w = field(0, 1, *[0] * (field.degree // field.base.degree - 2))
    images, zeta = [f], w ** (q - 1)
    for _ in range(5):
        images.append(images[-1])
        for _ in range(curve.G2.field.degree):
            images[-1] = images[-1].frobenius()
    return [
        sum(image * zeta ** (-i * m % 6) for i, image in enumerate(images)) / 6 for m in range(6)
    ]


@pytest.mark.parametrize(
    ("name", "powers"),
    [
        ("BLS12381", [1, 2**15, 2**16, 2**47, 2**48]),
        ("BLS12377", [1, 2**46, 0x8508C00000000000]),
        ("BN254", [1, 2**55, 2**62]),
    ]
    + [("BLS24315", [3 * 2**20, 3 * 2**30]), ("BW6761", [2**46]), ("KSS18511", [1])] * IS_WIDE,
)
def test_a_compressed_coefficient_is_0_where_libraries_decompress(name, powers):
    curve = mc.curve(name)
    q, found = curve.G2.field.order, set()
    for case in of("pairing.final_exp/compressed", name):
        g = element(curve.GT.field, case.inputs["f"]) ** ((q**3 - 1) * (q + 1))
        for power in powers:
            found |= {(power, m) for m, term in enumerate(terms(curve, g**power)) if not term}
    assert found == {(power, m) for power in powers for m in (1, 5)}


def test_no_other_compressed_coefficient_is_ever_0():
    # The whole cyclotomic subgroup of a tiny curve: its order is 19^4 - 19^2 + 1.
    curve = mc.define_pairing_curve("nineteen", family="BN", seed=-1)
    field, q = curve.GT.field, curve.p**2
    order, primes = q * q - q + 1, (13, 769)
    assert order == 13**2 * 769
    candidates = (field(n, 1, 0) ** ((q**3 - 1) * (q + 1)) for n in range(1, 19))
    generator = next(g for g in candidates if all(g ** (order // n) != 1 for n in primes))
    g, zeros = generator, set()
    for _ in range(order - 1 if IS_WIDE else 3000):
        ints, g = g.to_ints(), g * generator
        zeros |= {m for i, m in enumerate((0, 3, 1, 4, 2, 5)) if not any(ints[2 * i : 2 * i + 2])}
    assert zeros - {0} == {1, 5}


def test_near_misses_pass_parts_of_the_test_for_gt():
    p, x, passes = E.p, E.seed, set()
    for case in of("gt.in_subgroup/near", section="gt"):
        f = element(E.Fp12, case.inputs["f"])
        assert case.output is False
        passes.add((f ** (p**4 - p**2 + 1) == 1, f.frobenius() == f**x, f ** (4513 * E.order) == 1))
    assert {(True, False, True), (True, False, False), (False, True, False)} <= passes


def point(group, data):
    if data == "infinity":
        return group.identity
    return group(*(element(group.field, [c] if isinstance(c, str) else c) for c in data))


@pytest.mark.parametrize("op", ["product", "check"])
def test_merged_products_are_those_of_every_pair(op):
    for case in of(f"pairing.{op}/size")[: None if IS_WIDE else 6] + of(f"pairing.{op}/identity"):
        ps, qs = (
            [point(E.G1, p) for p in case.inputs["ps"]],
            [point(E.G2, q) for q in case.inputs["qs"]],
        )
        value = E.multi_pair(zip(ps, qs, strict=True))
        assert case.output == (value == 1 if op == "check" else [*map(hex, value.to_ints())])
        assert (value == 1) == case.reason.endswith("product is 1")
        assert ("identity" in case.contracts) == ("identity" in case.id)


def loaded(ps, qs):
    return [
        (E.G1(*p) if p else E.G1.identity, E.G2(*(E.Fp2(*c) for c in q)) if q else E.G2.identity)
        for p, q in zip(ps, qs, strict=True)
    ]


def loses_a_short_chunk(ps, qs):
    return E.pairing_check(loaded(ps, qs)[: len(ps) // 8 * 8 or None])


def stops_at_the_identity_of_g2(ps, qs):
    return E.pairing_check(loaded(ps, qs)[: qs.index(None) if None in qs else None])


@pytest.mark.parametrize("port", [loses_a_short_chunk, stops_at_the_identity_of_g2])
def test_a_fault_that_suite_1_misses(port):
    def report(suite):
        options = {"sections": "pairing", "count": 1, "max_terms": 9, "suite": suite}
        return crosscheck(E, {"pairing.check": port}, **options)

    assert report(1).ok
    assert {failure.verdict for failure in report(2).failures} == {"mismatch"}


@pytest.mark.parametrize(
    ("format", "order"), [("gnark", "big"), ("blst", "little"), ("miracl-python", "big")]
)
def test_each_coefficient_is_out_of_range_alone(format, order):
    one, places = E.GT.identity.to_bytes(format), set()
    for case in of(f"{format}.gt.decode/range", section="gt")[:12]:
        data = bytes.fromhex(case.inputs["data"])
        ints = [int.from_bytes(data[i : i + 48], order) for i in range(0, 576, 48)]
        assert (case.valid, case.contracts) == (False, ("checks-range",))
        assert b"".join((n % E.p).to_bytes(48, order) for n in ints) == one
        places.add(tuple(i for i, n in enumerate(ints) if n >= E.p))
    assert places == {(i,) for i in range(12)}


def test_an_encoded_coefficient_has_a_leading_zero():
    (case,) = of("gnark.gt.encode/short", section="gt")
    assert 0 in bytes.fromhex(case.output)[::48]


def test_later_formats_are_only_in_suite_2():
    def formats(suite):
        found = Vectors("SS512", sections="gt", count=1, edges=False, suite=suite)
        return {case.op.split(".")[0] for case in found if case.op.endswith("code")}

    assert (formats(1), formats(2)) == ({"miracl"}, {"miracl", "pbc", "charm"})


@pytest.mark.parametrize("family", ["carry", "length", "split"])
def test_powers_by_derived_exponents_are_those_of_the_field(family):
    for case in of(f"gt.pow/{family}", section="gt"):
        a, k = element(E.Fp12, case.inputs["a"]), int(case.inputs["k"], 16)
        assert 0 < k < E.order
        assert a**k == element(E.Fp12, case.output)


def test_only_the_test_of_1_for_gt_leans_on_the_identity():
    leaning = [case for case in of("gt.in_subgroup/", section="gt") if case.contracts]
    assert [(case.reason, case.contracts) for case in leaning] == [("1", ("identity",))]
