"""Toy curves, on which the group laws can be tested for every point; and the seed search."""

import pickle
from itertools import islice, product

import pytest
from support import builds, textbook
from support.curves import IS_DEEP

import miracl_core as mc
from miracl_core._codegen.options import Options
from miracl_core._params.integers import signed_digits
from miracl_core.explore import all_points, find_seeds, tate_pairing, toy_curve
from miracl_core.schemes import BLS, IBE

PLAIN = ("weierstrass", "edwards", "montgomery")


@pytest.fixture
def toy(backend):
    def toy(kind):
        curve = toy_curve(kind)
        return builds.compiled(curve._params, Options()) if backend == "c" else curve

    return toy


@pytest.mark.parametrize(
    ("kind", "p", "order", "generator"),
    [
        ("weierstrass", 61, 67, "0300"),
        ("edwards", 61, 17, "0202"),
        ("montgomery", 61, 19, "05"),
        ("BN", 103, 97, "0202"),
        ("bls12", 727, 241, "03002d"),
        ("supersingular", 43, 11, "0304"),
    ],
)
def test_they_never_change_and_can_be_listed(kind, p, order, generator):
    curve = toy_curve(kind)
    assert (curve.p, curve.order, bytes(curve.G1.generator).hex()) == (p, order, generator)
    points, members = all_points(curve), all_points(curve.G1, subgroup=True)
    # An x stands for two points, but for infinity and the three of order 2.
    size = len(points) if kind != "montgomery" else 2 * len(points) - 4
    assert (size, len(set(points))) == (order * curve.cofactor, len(points))
    assert {point for point in points if point.in_subgroup()} == set(members)
    assert len(set(members)) == len(members)


def table_of_multiples(group, point, count):
    multiples = [textbook.affine(group.identity)]
    for _ in range(count - 1):
        multiples.append(textbook.add(group, multiples[-1], textbook.affine(point)))
    return multiples


GROUPS = [(kind, "G1") for kind in (*PLAIN, "BN", "BLS12", "supersingular")]
GROUPS += [("BN", "G2"), ("BLS12", "G2")]


def everything(curve, label):
    """All of a curve over Fp, and the subgroup of a twist."""
    return all_points(getattr(curve, label), subgroup=label == "G2")


@pytest.mark.heavy
@pytest.mark.parametrize(("kind", "label"), GROUPS)
def test_every_sum(toy, kind, label):
    points = everything(toy(kind), label)
    group, plain = points[0].group, [*map(textbook.affine, points)]
    pairs = product(zip(points, plain, strict=True), repeat=2)
    # The quick profile thins the larger tables.
    step = 1 if IS_DEEP or len(points) < 100 else len(points) // 3 + 1 if label == "G1" else 11
    for (p, a), (q, b) in islice(pairs, 0, None, step):
        expected = textbook.add(group, a, b)
        if kind == "montgomery":
            difference = textbook.lift(group, textbook.add(group, a, textbook.negate(group, b)))
            assert p.differential_add(q, difference) == textbook.lift(group, expected)
        else:
            assert textbook.affine(p + q) == expected


@pytest.mark.heavy
@pytest.mark.parametrize(("kind", "label"), GROUPS)
def test_every_multiple(toy, kind, label):
    curve = toy(kind)
    points, r = everything(curve, label), curve.order
    for point in points[:: 1 if r < 70 else len(points) // (40 if IS_DEEP else 5) + 1]:
        group = point.group
        expected = [textbook.lift(group, a) for a in table_of_multiples(group, point, r + 3)]
        assert [k * point for k in range(r + 3)] == expected
        assert point.in_subgroup() == expected[r].is_identity()
        assert (r * point.clear_cofactor()).is_identity()
        if point.in_subgroup():
            for base in (point, point.precompute()):
                assert [curve.Fr(k) * base for k in range(r)] == expected[:r]


@pytest.mark.parametrize("kind", ["BN", "BLS12"])
def test_the_pairing_of_every_multiple(toy, kind):
    curve = toy(kind)
    ps, qs = (all_points(group, subgroup=True) for group in (curve.G1, curve.G2))
    powers, r = [curve.GT.generator.to_field() ** k for k in range(curve.order)], curve.order
    assert len(set(powers)) == r
    for a in range(r):
        for b in range(r) if IS_DEEP and kind == "BN" else [(5 * a + 1) % r]:
            assert curve.pair(ps[a], qs[b]).to_field() == powers[a * b % r]


def test_the_supersingular_toy_is_symmetric_and_gives_the_tate_pairing():
    curve = toy_curve("supersingular")
    points, g = all_points(curve, subgroup=True), curve.GT.generator
    assert (curve.G2 is curve.G1, curve.family, g != 1) == (True, "supersingular", True)
    for (a, P), (b, Q) in product(enumerate(points), repeat=2):
        assert curve.pair(P, Q) == g ** (a * b) == tate_pairing(P, Q)
    assert pickle.loads(pickle.dumps((points, g))) == (points, g)


def test_membership_on_a_whole_twist(toy):
    curve = toy("BN")
    points = all_points(curve.G2)
    assert len(points) == curve.order * curve.G2.cofactor
    assert sum(point.in_subgroup() for point in points) == curve.order


@pytest.mark.parametrize("kind", [*PLAIN, "BN", "BLS12", "supersingular", "binary"])
def test_every_map_and_encoding(toy, kind):
    group = toy(kind).G1
    points = all_points(group)
    assert {group.map2point(u) for u in range(group.field.order)} <= set(points)
    assert group.hash(b"abc", b"tag").in_subgroup()
    for point, name in product(points[1:], group.formats):
        assert group.from_bytes(point.to_bytes(name), name, check_subgroup=False) == point


def test_schemes_run_on_them(monkeypatch):
    monkeypatch.setattr("miracl_core._registry._missing_from_c", lambda params: None)
    curve = toy_curve("BLS12")
    bls, ibe = BLS(curve, scheme="basic"), IBE(curve)
    sk, pk = bls.keygen()
    assert bls.verify(pk, b"m", bls.sign(sk, b"m"))
    sk, pk = ibe.keygen()
    assert ibe.decrypt(ibe.extract(sk, b"me"), ibe.encrypt(pk, b"me", b"hello")) == b"hello"


def test_bad_requests():
    with pytest.raises(mc.InvalidParameter, match="weierstrass, edwards"):
        toy_curve("KSS")
    with pytest.raises(mc.InvalidParameter, match="too large"):
        all_points(mc.curve("NIST256"))
    with pytest.raises(TypeError, match="GTGroup"):
        all_points(toy_curve("BN").GT)
    for family, bits in (("MNT", 100), ("BN", 2049)):
        with pytest.raises(mc.InvalidParameter):
            find_seeds(family, bits)


def curve_of(family, seed):
    try:
        return mc.define_pairing_curve(
            f"{family} at {seed + 1000}, sought", family=family, seed=seed
        )
    except mc.InvalidParameter:
        return None


@pytest.mark.parametrize(
    ("family", "reach", "sizes"),
    [("BN", 90, (5, 7, 16, 27, 30)), ("BLS12", 200, (6, 10, 12, 40, 43))],
)
def test_the_search_misses_no_seed(family, reach, sizes):
    curves = [c for seed in range(-reach, reach) if (c := curve_of(family, seed))]
    for bits in sizes:
        expected = [curve.seed for curve in curves if curve.p.bit_length() == bits]
        assert sorted(find_seeds(family, bits)) == expected


@pytest.mark.parametrize(("family", "bits"), [("BN", 254), ("bls12", 381), ("BLS24", 200)])
def test_the_search_finds_sparse_seeds_of_real_size(family, bits):
    seeds = list(islice(find_seeds(family, bits), 2))
    weights = [sum(map(abs, signed_digits(seed))) for seed in seeds]
    assert weights[0] <= weights[1] <= 7
    assert [curve_of(family.upper(), seed).p.bit_length() for seed in seeds] == [bits] * 2
