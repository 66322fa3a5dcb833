"""Curves and points: counting, structure, torsion, twists and maps."""

import itertools
import random
from collections import Counter
from math import gcd, prod

import pytest
from support.classroom import costello, every_curve, random_curves
from support.curves import IS_WIDE

import miracl_core as mc
from miracl_core import textbook
from miracl_core.textbook import GF, EllipticCurve

COUNT = 60 if IS_WIDE else 8


@pytest.mark.parametrize(("p", "k"), [(3, 1), (3, 2), (5, 1), (13, 1)])
def test_the_group_law(p, k):
    for curve in random_curves(GF(p, k), 3):
        points = curve.points()
        for P, Q, R in itertools.product(points, points[:6], points[-3:]):
            assert (P + Q) + R == R + (Q + P) == P + (Q + R) in points
        assert all(P - P == curve.identity == len(points) * P for P in points)
        assert all(-sum([P, P, P]) == -3 * P for P in points)


@pytest.mark.parametrize(
    ("p", "k"), [(7, 1), (7, 2), (53, 1), (73, 1), (3, 4), (11, 2), (5, 3), (229, 1), (5, 4)]
)
def test_counting_agrees_with_listing(p, k):
    for curve in random_curves(GF(p, k), COUNT):
        assert curve.order() == len(curve.points()), curve


@pytest.mark.parametrize("p", [11, 13, 17, 23])
def test_counting_where_the_groups_have_small_exponents(p):
    """Over GF(p^2), some of these are a product of two equal groups, and so is their twist."""
    for a, b in [(1, 0), (0, 1)]:
        curve = EllipticCurve(GF(p, 2), a, b)
        c = curve.field.generator + 1
        for other in EllipticCurve(curve.field, a * c**4, b * c**6).twists():
            assert other.order() == len(other.points())


def test_counting_on_larger_fields():
    p = 2**64 - 59 if IS_WIDE else 2**40 - 167
    assert EllipticCurve(GF(p), 0, 7).order() == p + 1  # p is 2 modulo 3.
    curve = EllipticCurve(GF(101), 3, 8).extension(30)
    assert not curve.order() * curve.lift_x(next(P.x for P in curve._samples()))


@pytest.mark.parametrize(("p", "k"), [(3, 1), (5, 1), (13, 1), (3, 2), (5, 2), (73, 1), (7, 2)])
def test_structure_and_torsion(p, k):
    field = GF(p, k)
    for curve in every_curve(field) if field.order < 6 else random_curves(field, COUNT):
        points, sizes, generators = curve.points(), curve.structure(), curve.generators()
        assert tuple(P.order() for P in generators) == sizes
        assert len(sizes) < 2 or sizes[0] % sizes[1] == 0
        sums = [
            sum((n * P for n, P in zip(counts, generators, strict=True)), curve.identity)
            for counts in itertools.product(*map(range, sizes))
        ]
        assert Counter(sums) == Counter(points)
        for r in (1, 2, 3, 4, 12):
            assert curve.torsion(r) == [P for P in points if not r * P]
            assert prod(P.order() for P in curve.torsion_basis(r)) == prod(gcd(r, n) for n in sizes)
            of_order = [P for P in curve.torsion(r) if P.order() == r]
            cyclic = {frozenset(n * P for n in range(r)) for P in of_order}
            assert Counter(map(frozenset, curve.torsion_subgroups(r))) == Counter(cyclic)


def test_a_large_torsion_group_needs_no_logarithm():
    r = 2**38 + 7
    curve = EllipticCurve(GF(4 * r - 1), 1, 0).extension(2)
    assert curve.structure() == (4 * r, 4 * r)
    P, Q = curve.torsion_basis(r)
    assert textbook.weil_pairing(P, Q, r) != 1
    for large, n in ((curve, r), (EllipticCurve(GF(1051), 1, 0).extension(2), 263)):
        with pytest.raises(mc.InvalidParameter, match="limit is 65,536"):
            large.torsion(n)


def test_frobenius_and_the_trace_split_the_torsion():
    P, Q = costello()
    curve, R = Q.curve, P + 2 * Q
    assert (P.curve.embedding_degree(17), curve.embedding_degree(17)) == (4, 1)
    assert R.frobenius(2) - P.curve.trace() * R.frobenius() + 47 * R == curve.identity
    assert (R.frobenius(), R.trace(), R.anti_trace()) == (P + 94 * Q, 4 * P, 8 * Q)
    assert [len(petal) for petal in curve.torsion_subgroups(17)] == [17] * 18


def test_frobenius_is_that_of_the_field_of_the_coefficients():
    base = EllipticCurve(GF(5, 2), [0, 1], 1)
    curve = base.extension(3)
    R = curve.random(random.Random(1))
    assert R.frobenius().x == R.x**25 != R.x
    assert curve.order() == 25**3 + 1 - (base.trace() ** 3 - 75 * base.trace())
    assert (R in base, R.trace() in base, curve(base(R.trace()))) == (False, True, R.trace())
    P, Q = base.points()[1], base.points()[5]
    assert curve(P + Q) == curve(P) + curve(Q)
    with pytest.raises(TypeError, match="different fields"):
        P + R


def test_points_of_the_prime_field_mix_with_those_of_an_extension():
    P, Q = costello()
    assert len({P, Q.curve(P)}) == 1
    assert ((P + Q).curve, (Q - P).curve, P.curve(Q.curve(P)).curve) == (Q.curve, Q.curve, P.curve)
    assert (P in Q.curve, Q in P.curve, P in P.curve.twist()) == (True, False, False)
    for other in (P.curve.twist(), EllipticCurve(GF(53), 21, 15), P.curve.extension(4)):
        with pytest.raises(TypeError, match="different"):
            Q + other.random(random.Random(1))
    assert P.curve.identity != P.curve.twist().identity


def test_an_order_from_a_long_multiple():
    P, _ = costello()
    assert P.order(multiple=17**3 * 10**1500) == 17
    assert P.x.field(2).order(multiple=46**1500) == 23


def test_embedding_degrees():
    curve = EllipticCurve(GF(631), 30, 34)
    for r in (1, 2, 13, 65, 1019, 1019 * 9, 2**11):
        expected = next(k for k in itertools.count(1) if (pow(631, k, r) - 1) % r == 0)
        assert curve.embedding_degree(r) == expected


@pytest.mark.parametrize(
    ("size", "a", "b", "degrees"),
    [
        ((13, 1), 2, 3, [2]),
        ((13, 1), 2, 0, [2, 4]),
        ((13, 1), 0, 2, [2, 3, 6]),
        ((11, 1), 1, 0, [2]),
        ((11, 1), 0, 1, [2]),
        ((5, 2), 0, [1, 1], [2, 3, 6]),
    ],
)
def test_a_twist_is_isomorphic_first_over_its_degree(size, a, b, degrees):
    curve = EllipticCurve(GF(*size), a, b)
    for degree in degrees:
        twist = curve.twist(degree)
        P, Q = twist.points()[-1], twist.points()[1]
        untwist = twist.isomorphism(curve.extension(degree))
        assert untwist(P + Q) == untwist(P) + untwist(Q)
        assert untwist.inverse()(untwist(P)) == untwist.source(P)
        for lower in range(1, degree if (size, b) != ((11, 1), 0) else 1):
            with pytest.raises(mc.InvalidParameter, match="only over an extension"):
                twist.extension(lower).isomorphism(curve.extension(lower))
    twists = curve.twists()
    assert len(twists) == max(degrees)
    assert sum(twist.trace() for twist in twists) == 0
    for first, second in itertools.combinations(twists, 2):
        with pytest.raises(mc.InvalidParameter, match="only over an extension"):
            first.isomorphism(second)
    with pytest.raises(mc.InvalidParameter, match="can have the degrees"):
        curve.twist(3 if 4 in degrees else 4)


@pytest.mark.parametrize(
    ("a", "b", "point", "image"),
    [(1, 0, (25, 30), "(34, 30*u)"), (0, 1, (18, 46), "(19*u + 50, 46)")],
)
def test_a_distortion_map_lets_a_point_pair_with_itself(a, b, point, image):
    curve = EllipticCurve(GF(59), a, b)
    P, phi = curve(*point), curve.distortion_map()
    assert (curve.is_supersingular(), repr(phi(P)), phi(2 * P)) == (True, image, 2 * phi(P))
    assert textbook.weil_pairing(P, P, 5) == 1 != textbook.weil_pairing(P, phi(P), 5)
    with pytest.raises(TypeError, match="different fields"):
        phi(curve.extension(2, name="i")(P))


def test_random_points_are_uniform():
    curve, rng = EllipticCurve(GF(7), -1, 0), random.Random(1)
    counts = Counter(curve.random(rng) for _ in range(1600))
    assert set(counts) == set(curve.points())
    assert all(150 < count < 250 for count in counts.values())


SMALL = EllipticCurve(GF(23), 1, 1)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: EllipticCurve(GF(2, 3), 1, 1), mc.InvalidParameter, "characteristic 2"),
        (lambda: EllipticCurve(GF(3), 0, 1), mc.InvalidParameter, "singular"),
        (lambda: EllipticCurve(GF(23), -3, 2), mc.InvalidParameter, "singular"),
        (lambda: EllipticCurve(GF(3), 1, 1).twists(), mc.InvalidParameter, "characteristic 3"),
        (lambda: EllipticCurve(23, 1, 1), TypeError, "textbook.GF"),
        (lambda: SMALL(3, 11), mc.InvalidPoint, "is not on"),
        (lambda: SMALL(3), TypeError, "both x and y"),
        (lambda: SMALL.lift_x(2), mc.InvalidPoint, "no point"),
        (lambda: SMALL.identity.x, mc.InvalidPoint, "no coordinates"),
        (lambda: SMALL.field(2) * SMALL(3, 10), TypeError, "unsupported"),
        (lambda: SMALL.over(GF(29)), mc.InvalidParameter, "no subfield"),
        (lambda: SMALL.torsion(0), mc.InvalidParameter, "at least 1"),
        (lambda: SMALL.embedding_degree(46), mc.InvalidParameter, "characteristic divides"),
        (lambda: SMALL.twist(by=4), mc.InvalidParameter, "must not be a square"),
        (SMALL.distortion_map, mc.InvalidParameter, "known only"),
        (lambda: SMALL.isomorphism(EllipticCurve(GF(23), 1, 0)), mc.InvalidParameter, "j-inv"),
        (lambda: EllipticCurve(GF(65537), 1, 1).points(), mc.InvalidParameter, "65,536"),
        (lambda: EllipticCurve(GF(2**89 - 1), 1, 1).order(), mc.InvalidParameter, "is 524,288"),
        (lambda: EllipticCurve(GF(5, 27), [0, 1], 1).order(), mc.InvalidParameter, "limit"),
    ],
)
def test_refusals(call, error, message):
    with pytest.raises(error, match=message):
        call()
