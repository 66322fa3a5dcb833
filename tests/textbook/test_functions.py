"""Lines, divisors, the functions that have them, and Miller's algorithm."""

import itertools
import random

import pytest
from support.classroom import costello, random_curves

import miracl_core as mc
from miracl_core.textbook import (
    GF,
    Divisor,
    EllipticCurve,
    function_with_divisor,
    line,
    miller,
    miller_function,
    vertical,
)

# The first has all its points of order 2, and some of order 3: every way for a line to meet it.
CURVES = [EllipticCurve(GF(7), 0, 1), EllipticCurve(GF(3, 2), 1, 0), EllipticCurve(GF(11), 1, 6)]


def principal(points, rng):
    """Return a random principal divisor."""
    D = Divisor([(rng.choice(points), rng.randint(-9, 9)) for _ in range(3)])
    R = rng.choice(points)
    D -= D.degree() * Divisor(R)
    return D + Divisor(R - D.sum()) - Divisor(R)


@pytest.mark.parametrize("curve", CURVES, ids=str)
def test_a_line_vanishes_as_its_divisor_says(curve):
    points = curve.points()
    for P, Q in itertools.product(points, repeat=2):
        f = line(P, Q)
        D = Divisor([(P, 1), (Q, 1), (-P - Q, 1), (curve.identity, -3)])
        assert f.divisor() == D
        assert [f.leading_term(R).order for R in points] == [D.multiplicity(R) for R in points]
        if f.slope is not None:
            assert all(f(R) == R.y - f.slope * R.x - f.intercept for R in points[1:])


@pytest.mark.parametrize("curve", CURVES, ids=str)
def test_leading_terms_depend_on_the_function_and_not_on_its_lines(curve):
    points, rng = curve.points(), random.Random(1)
    for _ in range(12):
        D, other = principal(points, rng), principal(points, rng)
        f = function_with_divisor(D)
        g = function_with_divisor(D + other) / function_with_divisor(other)
        assert (f.divisor(), f, hash(f)) == (D, g, hash(g))
        assert [f.leading_term(R) for R in points] == [g.leading_term(R) for R in points]


@pytest.mark.parametrize(("p", "k"), [(101, 1), (11, 2), (3, 4)])
def test_weil_reciprocity(p, k):
    rng, values = random.Random(2), []
    for curve in random_curves(GF(p, k), 8):
        points = curve.points()
        D, E = principal(points, rng), principal(points, rng)
        f, g = 2 * function_with_divisor(D), function_with_divisor(E) / 5
        if set(D.support()) & set(E.support()):
            with pytest.raises(mc.InvalidParameter, match="must be disjoint"):
                f(E)
        else:
            values.append(f(E))
            assert f(E) == g(D)
    assert len(set(values)) > 2


@pytest.mark.parametrize("curve", CURVES, ids=str)
def test_millers_function_for_any_count_and_at_any_point(curve):
    points = curve.points()
    for P, n in itertools.product(points[:6], (-6, -1, 0, 1, 2, 3, 7, 13)):
        f = miller_function(P, n)
        assert f.divisor() == Divisor([(P, n), (n * P, -1), (curve.identity, 1 - n)])
        assert [miller(P, Q, n).term for Q in points[::2]] == [*map(f.leading_term, points[::2])]


def test_the_steps_are_the_functions_on_the_way():
    P, Q = costello()
    loop = miller(P, Q, 17)
    assert [step.multiple for step in loop.steps] == [2, 4, 8, 16, 17]
    for step in loop.steps:
        assert step.point == step.multiple * P
        assert step.factor.value == step.line(Q) / step.vertical(Q)
        assert step.value == miller_function(P, step.multiple)(Q)


def test_costellos_loop_at_a_divisor():
    """Example 5.3.1 of "Pairings for Beginners" evaluates at (2Q) - (Q)."""
    P, Q = costello()
    value = miller(P, Divisor(2 * Q) - Divisor(Q), 17).value
    assert value == miller(P, 2 * Q, 17).value / miller(P, Q, 17).value
    assert (value ** ((47**4 - 1) // 17)).to_ints() == [39, 45, 43, 33]
    with pytest.raises(mc.InvalidParameter, match="must be disjoint"):
        miller(P, Divisor(2 * P) - Divisor(Q), 17)


def test_a_value_at_a_zero_or_a_pole_is_not_a_leading_coefficient():
    P, _ = costello()
    assert (miller(P, P, 17).value, miller(P, P, 17).term.order, vertical(P)(-P)) == (0, 17, 0)
    assert miller(P, 2 * P, 17).value  # Zeros and poles on the way cancel.
    with pytest.raises(ZeroDivisionError, match="pole"):
        miller_function(P, 17)(P.curve.identity)


def test_arithmetic_of_divisors_and_functions():
    P, Q = costello()
    D, u = Divisor([(P, 2), (Q, -1), (P, 1)]), Q.curve.field.generator
    assert (D.items(), D.degree(), D.sum()) == ([(P, 3), (Q, -1)], 2, 3 * P - Q)
    assert (sum([D, D]), bool(D - D), (D - D).sum()) == (2 * D, False, Q.curve.identity)
    f = line(P, 2 * P)
    assert (f * line(-P, -2 * P)) == vertical(P) * vertical(2 * P) * vertical(3 * P) * -1 * -1
    assert ((u * f)(Q), (3 / f)(Q), (-(f**2))(Q)) == (u * f(Q), 3 / f(Q), -(f(Q) ** 2))
    assert f / f == 1 != 2 * f / f
    for call in (lambda: function_with_divisor(D), lambda: 0 * f, lambda: Divisor([])):
        with pytest.raises(mc.InvalidParameter):
            call()
    with pytest.raises(TypeError, match="different curves"):
        f(P.curve.twist().identity)
