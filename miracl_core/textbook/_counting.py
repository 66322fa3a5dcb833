"""Counting points. A curve over GF(q) has q + 1 - t of them, where |t| <= 2 sqrt(q) (Hasse)."""

from __future__ import annotations

from itertools import cycle
from math import isqrt, lcm
from typing import TYPE_CHECKING

from ._groups import search_steps
from ._limits import require_steps

if TYPE_CHECKING:
    from ._curve import EllipticCurve

_LARGEST_AMBIGUOUS = 49


def trace(curve: EllipticCurve) -> int:
    """Return t, by Mestre's method: the order of any point rules out most candidates.

    A point of the curve is killed by q + 1 - t, and one of its quadratic twist by q + 1 + t. Either
    group alone may have too small an exponent to decide, but over more than 49 elements the two
    leave one t (Cremona and Sutherland, "On a theorem of Mestre and Schoof", 2010).
    """
    q = curve.field.order
    if q <= _LARGEST_AMBIGUOUS:
        return q + 1 - len(curve.points())
    bound = isqrt(4 * q)
    require_steps(search_steps(2 * bound + 1), curve.field, "counting these points")
    candidates = range(-bound, bound + 1)
    turns = cycle([(1, curve._samples()), (-1, curve.twist()._samples())])
    while (last := (bound - candidates.start) // candidates.step) > 0:
        sign, points = next(turns)
        P = next(points)
        start, stride = (q + 1 - sign * candidates.start) * P, sign * candidates.step * P
        index = P.curve._group.search(start, stride, last + 1)
        assert index is not None
        t = candidates[index]
        candidates = range(t, bound + 1, lcm(candidates.step, P.order(multiple=q + 1 - sign * t)))
    return candidates[0]


def extended_trace(t: int, q: int, k: int) -> int:
    """Return the trace over GF(q^k) from that over GF(q).

    Frobenius is a root of X^2 - tX + q. The answer is the sum of the k-th powers of both roots.
    """
    previous, current = 2, t
    for _ in range(k - 1):
        previous, current = current, t * current - q * previous
    return current
