"""Miller's algorithm, which builds the function that has a given divisor out of lines.

V. Miller, "The Weil pairing, and its efficient calculation", Journal of Cryptology 17 (2004).
"""

from typing import SupportsIndex

from .._base.arguments import as_int
from .._base.errors import InvalidParameter
from ._divisors import Divisor
from ._functions import Function, Line, line, product, vertical
from ._point import Point, as_point
from ._steps import MillerLoop, MillerStep
from ._terms import Term, new_term


def miller(P: Point, Q: Point | Divisor, r: SupportsIndex) -> MillerLoop:
    """Evaluate at Q the monic function f_r whose divisor is r(P) - (rP) - (r - 1)(O).

    Where rP = O, as in a pairing, that is r(P) - r(O). Comparing divisors shows that

        f_(m + n) = f_m * f_n * (the line through mP and nP) / (the vertical at (m + n)P),

    and f_1 is 1. So f_r is built as rP is, by doubling and adding: once the bits read so far spell
    m, T is mP and f is f_m(Q). It is kept as a leading `Term`, as Q may lie on one of the lines.

    Args:
        P: Any point.
        Q: Any point of the same curve, or a divisor that none of the lines meets.
        r: Any integer.

    Returns:
        The loop, with its `steps` and the `value` f_r(Q).

    Raises:
        InvalidParameter: A line meets the divisor. `miller_function(P, r)(Q)` may still be defined.

    Example:
        >>> from miracl_core import textbook
        >>> C = textbook.EllipticCurve(textbook.GF(631), 30, 34)
        >>> textbook.miller(C(36, 60), C(121, 387), 5)
        step    T                line             vertical  l(Q)/v(Q)  f(Q)
        double  2P = (617, 626)  y + 62*x + 232   x + 14    593        593
        double  4P = (36, 571)   y + 188*x + 113  x + 595   177        33
        add     O                x + 595          1         85         281
    """
    r, identity = as_int(r, "r"), as_point(P).curve.identity

    def at_q(factor: Line) -> Term:
        return new_term(factor(Q)) if isinstance(Q, Divisor) else factor.leading_term(Q)

    def step(kind: str, m: int, T: Point, through: Line, f: Term) -> MillerStep:
        below = vertical(T)
        factor = at_q(through) / at_q(below)
        return MillerStep(kind, m, T, through, below, factor, f * factor)

    one = vertical(identity)
    m, T, f = 1, P, at_q(one)
    steps = []
    for bit in f"{abs(r):b}"[1:]:
        tangent = line(T, T)
        m, T = 2 * m, -tangent.points[2]  # The tangent meets the curve again in -2T.
        steps.append(step("double", m, T, tangent, f * f))
        f = steps[-1].term
        if bit == "1":
            chord = line(T, P)
            m, T = m + 1, -chord.points[2]  # The chord does so in -(T + P).
            steps.append(step("add", m, T, chord, f))
            f = steps[-1].term
    if r < 0:  # f_m * f_(-m) * (the vertical at mP) is f_0, which is 1.
        steps.append(step("negate", -m, -T, one, f**-1))
        f = steps[-1].term
    return MillerLoop(P, Q, r, tuple(steps), f)


def miller_function(P: Point, r: SupportsIndex) -> Function:
    """Return the monic function f_r whose divisor is r(P) - (rP) - (r - 1)(O).

    It is the product of the lines of `miller`, which pairings evaluate without ever forming it.

    Args:
        P: Any point.
        r: Any integer.

    Example:
        >>> from miracl_core import textbook
        >>> P = textbook.EllipticCurve(textbook.GF(97), 2, 3)(3, 6)
        >>> textbook.miller_function(P, 5).divisor()
        5(3, 6) - 5(O)
    """
    curve = as_point(P).curve
    powers: list[tuple[Line, int]] = []
    exponent = 1  # What the later steps raise a step's factor to.
    for step in reversed(miller(P, curve.identity, r).steps):
        powers += [(factor, -exponent) for factor, _ in step.vertical.factors()]
        powers += [(factor, exponent) for factor, _ in step.line.factors()]
        exponent *= {"double": 2, "add": 1, "negate": -1}[step.kind]
    return product(curve, curve.field.one, reversed(powers))


def function_with_divisor(D: Divisor) -> Function:
    """Return the monic function whose divisor is D.

    Miller's function turns each term n(P) into (nP), and a line over a vertical turns (S) + (T)
    into (S + T), but for multiples of (O). What is left in the end is the sum of D, which is O.

    Args:
        D: A principal divisor: its degree is 0, and its sum is O.

    Raises:
        InvalidParameter: The divisor is not principal.

    Example:
        >>> from miracl_core import textbook
        >>> C = textbook.EllipticCurve(textbook.GF(23), -1, 0)
        >>> textbook.function_with_divisor(textbook.Divisor({C(2, 11): 3, C.identity: -3}))
        y + 11*x + 13
    """
    if not isinstance(D, Divisor):
        raise TypeError(f"expected a Divisor, got {type(D).__name__}")
    if not D.is_principal():
        raise InvalidParameter(
            f"a function's divisor has degree 0 and sum O; this has degree {D.degree()} and sum "
            f"{D.sum()}"
        )
    total, powers = D.curve.identity, []
    for P, n in D.items():
        T = n * P
        powers += (miller_function(P, n) * line(total, T) / vertical(total + T)).factors()
        total += T
    return product(D.curve, D.curve.field.one, powers)
