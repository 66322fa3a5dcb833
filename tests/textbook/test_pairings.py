"""The pairings on all torsion points of tiny curves, and logarithms."""

import itertools
import random
from math import gcd

import pytest
from support.classroom import costello, every_curve, random_curves
from support.curves import IS_WIDE

import miracl_core as mc
from miracl_core.textbook import (
    GF,
    Divisor,
    EllipticCurve,
    ate_pairing,
    discrete_log,
    function_with_divisor,
    mov_reduction,
    tate_pairing,
    weil_pairing,
)

# Each curve is all r-torsion, so no point is left to shift a divisor by. Then come larger groups.
FULL = [
    (EllipticCurve(GF(3), -1, 0), 2),
    (EllipticCurve(GF(5), 1, 0), 2),
    (EllipticCurve(GF(7), 0, 2), 3),
    (EllipticCurve(GF(3, 2), 1, 0), 4),
    (EllipticCurve(GF(17), 1, 0), 4),
    (EllipticCurve(GF(31), 0, 1), 6),
    (EllipticCurve(GF(631), 30, 34), 5),
]


def table(pairing, left, right, r):
    """Return all values of a pairing on two groups, once it is seen to be bilinear."""
    values = {(P, Q): pairing(P, Q, r) for P in left for Q in right}
    for (P, Q), value in values.items():
        for R in {left[-1], left[len(left) // 3]}:
            assert values[P + R, Q] == value * values[R, Q]
        for R in {right[-1], right[len(right) // 3]}:
            assert values[P, Q + R] == value * values[P, R]
    return values


@pytest.mark.parametrize(("curve", "r"), FULL[: None if IS_WIDE else 5], ids=str)
def test_the_weil_pairing_on_all_the_torsion(curve, r):
    points = curve.torsion(r)
    weil = table(weil_pairing, points, points, r)
    assert len(points) == r * r
    assert len(set(weil.values())) == r
    exponent = (curve.field.order - 1) // r
    for (P, Q), value in weil.items():
        assert value * weil[Q, P] == 1 == weil[P, P]
        assert value**exponent == tate_pairing(P, Q, r) / tate_pairing(Q, P, r)


@pytest.mark.parametrize("p", [3, 5, 7, 13] if IS_WIDE else [3, 5])
def test_the_tate_pairing_is_perfect_on_every_tiny_curve(p):
    for curve in every_curve(GF(p)) + [curve for curve, _ in FULL[2:4] if p == 3]:
        q, points = curve.field.order, curve.points()
        for r in (r for r in range(1, q) if (q - 1) % r == 0):
            torsion = curve.torsion(r)
            tate = table(tate_pairing, torsion, points, r)
            kernel = {Q for Q in points if all(tate[P, Q] == 1 for P in torsion)}
            assert kernel == {r * Q for Q in points}


@pytest.mark.parametrize(("curve", "r"), [(EllipticCurve(GF(61), -1, 0), 6), FULL[-1]], ids=str)
def test_both_are_what_the_shifted_divisors_of_the_books_give(curve, r):
    rng, torsion, points = random.Random(1), curve.torsion(r), curve.points()
    for P, Q in [*zip(torsion, torsion, strict=True), *itertools.product(torsion[3:6], torsion)]:
        R, S = rng.sample(points, 2)
        while {P + R, R} & {Q + S, S}:
            R, S = rng.sample(points, 2)
        D_P, D_Q = Divisor(P + R) - Divisor(R), Divisor(Q + S) - Divisor(S)
        f_P, f_Q = function_with_divisor(r * D_P), function_with_divisor(r * D_Q)
        assert weil_pairing(P, Q, r) == f_P(D_Q) / f_Q(D_P)
        assert tate_pairing(P, Q, r) == f_P(D_Q) ** ((curve.field.order - 1) // r)


@pytest.mark.parametrize(("p", "degree"), [(5, 1), (7, 1), (11, 1), (13, 1), (3, 2)])
def test_the_ate_pairing_is_bilinear_and_a_power_of_tates(p, degree):
    """Theorem 1 of Hess, Smart and Vercauteren, for any r, composite ones and k = 1 included."""
    nontrivial = 0
    for base in random_curves(GF(p, degree), 30 if IS_WIDE else 6):
        q, T = base.field.order, base.trace() - 1
        if base.a.frobenius() == base.a and base.b.frobenius() == base.b and degree > 1:
            continue
        for r in range(2, 11):
            if base.order() % r or gcd(r, p) > 1 or (k := base.embedding_degree(r)) > 4:
                continue
            torsion = base.extension(k).torsion(r)
            G1 = [P for P in torsion if P.frobenius() == P]
            G2 = [Q for Q in torsion if Q.frobenius() == q * Q]
            c = sum(T ** (k - 1 - i) * q**i for i in range(k))
            for (P, Q), value in table(ate_pairing, G1, G2, r).items():
                assert value**c == tate_pairing(Q, P, r) ** ((T**k - 1) // r)
                nontrivial += value != 1
    assert nontrivial


def test_a_pairing_refuses_what_it_is_not_defined_on():
    P, Q = costello()
    outside = P.curve.generators()[0]
    for pairing in (weil_pairing, tate_pairing, ate_pairing):
        with pytest.raises(mc.InvalidPoint, match="P is not an r-torsion point"):
            pairing(outside, Q, 17)
        with pytest.raises(mc.InvalidParameter, match="characteristic divides"):
            pairing(P, Q, 17 * 47)
        with pytest.raises(mc.InvalidParameter, match="at least 1"):
            pairing(P, Q, 0)
        with pytest.raises(TypeError, match=r"textbook\.convert"):
            pairing(P, mc.explore.toy_curve("BN").G1.generator, 17)
    with pytest.raises(mc.InvalidPoint, match="Q is not an r-torsion point"):
        weil_pairing(Q, outside, 17)
    with pytest.raises(mc.InvalidParameter, match=r"extension\(4\)"):
        tate_pairing(P, P, 17)
    with pytest.raises(mc.InvalidPoint, match="not in G1"):
        ate_pairing(Q, P, 17)
    with pytest.raises(mc.InvalidPoint, match="not in G2"):
        ate_pairing(P, P + Q, 17)


@pytest.mark.parametrize("curve", [FULL[4][0], EllipticCurve(GF(23), 1, 1)], ids=str)
def test_every_logarithm(curve):
    for P in curve.points()[::3]:
        logs = {n * P: n for n in reversed(range(curve.order()))}
        for Q in curve.points():
            if Q in logs:
                assert discrete_log(Q, P) == logs[Q]
            else:
                with pytest.raises(mc.InvalidParameter, match="not in the group"):
                    discrete_log(Q, P)


@pytest.mark.parametrize(
    "P",
    [
        costello()[0],
        costello()[1],
        FULL[-1][0](36, 60),
        FULL[2][0](0, 3),
        FULL[2][0].identity,
        EllipticCurve(GF(23), 1, 1)(3, 10),
        EllipticCurve(GF(5, 2), [0, 1], 1).torsion_basis(2 * 3 * 7 * 11 * 13)[0],
    ],
    ids=str,
)
def test_the_mov_reduction_keeps_the_logarithm(P):
    h, g = mov_reduction(11 * P, P)
    assert g.order() == P.order()
    assert discrete_log(h, g) == 11 % P.order()
    assert g.field.degree == P.curve.field.degree * P.curve.embedding_degree(P.order())


def test_logarithms_that_are_refused():
    curve = FULL[-1][0]
    with pytest.raises(mc.InvalidParameter, match="no multiple of P"):
        mov_reduction(curve(121, 387), curve(36, 60))
    anomalous = EllipticCurve(GF(61), 0, 2)(1, 8)
    with pytest.raises(mc.InvalidParameter, match="characteristic divides"):
        mov_reduction(anomalous, anomalous)
    G = mc.textbook.convert(mc.curve("secp256k1").G1.generator)
    with pytest.raises(mc.InvalidParameter, match="the limit is 128"):
        mov_reduction(2 * G, G)
    with pytest.raises(mc.InvalidParameter, match=r"about 2\^12\d steps; the limit"):
        discrete_log(2 * G, G)
    with pytest.raises(mc.InvalidParameter, match="not in the group"):
        discrete_log(GF(7)(0), GF(7)(3))
    with pytest.raises(TypeError, match="two textbook points"):
        discrete_log(G, GF(7)(3))
