"""The structure of the group of points: a product of at most two cyclic groups."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from ._integers import valuation
from ._pairings import weil_pairing
from ._point import Point

if TYPE_CHECKING:
    from ._curve import EllipticCurve

Basis = list[tuple[Point, int]]
"""Independent points with their orders, each of which divides the one before."""


def _order(P: Point, prime: int) -> int:
    """Return the order of a point, given that it is a power of this prime."""
    order = 1
    while P:
        P, order = prime * P, prime * order
    return order


def _independent(Q: Point, P: Point, order: int, prime: int) -> Point:
    """Return Q less a multiple of P, such that the result's multiples meet P's only in O.

    P has this order, and Q no larger one. The two groups meet if their subgroups of prime order are
    the same, which is when the Weil pairing is 1. A subtraction then lowers the order of Q.
    """
    low_p = order // prime * P
    while Q:
        order_q = _order(Q, prime)
        low_q = order_q // prime * Q
        if weil_pairing(low_p, low_q, prime) != 1:
            break
        n = P.curve._group.log(low_q, low_p, prime)
        assert n is not None
        Q -= n * (order // order_q) * P
    return Q


def _sylow_basis(curve: EllipticCurve, prime: int) -> Basis:
    """Return a basis of the points whose order is a power of this prime.

    Independent points whose orders multiply to the size of that group generate it. It can need two
    only if the field has the roots of unity that their Weil pairing would be.
    """
    size = prime ** valuation(curve.order(), prime)
    P, order, samples = curve.identity, 1, curve._samples()
    while order < size:
        Q = curve.order() // size * next(samples)
        if _order(Q, prime) > order:
            P, Q, order = Q, P, _order(Q, prime)
        if order < size and (curve.field.order - 1) % prime == 0:
            Q = _independent(Q, P, order, prime)
            if order * _order(Q, prime) == size:
                return [(P, order), (Q, size // order)]
    return [(P, order)]


def basis(curve: EllipticCurve, exponents: Mapping[int, int]) -> Basis:
    """Return a basis of the points that n kills, given the exponent of each prime in n."""
    found = [(curve.identity, 1)] * 2
    for prime, exponent in exponents.items():
        for i, (P, order) in enumerate(_sylow_basis(curve, prime)):
            kept = min(order, prime**exponent)
            found[i] = found[i][0] + order // kept * P, found[i][1] * kept
    return [(P, order) for P, order in found if order > 1]


def multiples(P: Point) -> list[Point]:
    """Return O, P, 2P and so on, each once."""
    found = [P.curve.identity]
    while following := found[-1] + P:
        found.append(following)
    return found


def span(curve: EllipticCurve, generators: Basis) -> list[Point]:
    """Return the points that a basis generates, in order."""
    points = [curve.identity]
    for P, _ in generators:
        points = [Q + R for R in multiples(P) for Q in points]
    return sorted(points, key=Point._rank)
