"""Points that a faulty subgroup test lets through: one for each part of the cofactor.

A test by an endomorphism is a polynomial that must kill nothing but the subgroup. A wrong one still
refuses random points, and passes only those whose stray part has some one prime order.
"""

import operator
from functools import cache
from math import gcd, isqrt

from .._algebra import internal
from .._algebra.point import Group, Point
from .._params.primality import is_probable_prime, rho_divisor
from . import points
from .stream import Stream

_RHO_STEPS, _DRAWS = 4096, 8


def _without(n: int, factor: int) -> int:
    while (common := gcd(n, factor)) > 1:
        n //= common
    return n


def factors(n: int) -> list[int]:
    """Return the primes of n up to about 10^6, and then what is left, which may be composite."""
    found = [*points.small_primes(n)]
    for q in found:
        n = _without(n, q)
    while n > 1:
        if isqrt(n) ** 2 == n:
            n = isqrt(n)
            continue
        found.append(q if (q := rho_divisor(n, _RHO_STEPS)) > 1 else n)
        n = _without(n, found[-1])
    return found


def _eigenvectors(point: Point, q: int) -> list[Point]:
    """Split a point of prime order q into the two that (x, y) -> (cx, y) only multiplies."""
    if q % 3 != 1 or q.bit_length() > 64 or not is_probable_prime(q):
        return []
    if (image := points.same_y(point)) is None or q * point:
        return []
    root = next(root for n in range(2, q) if (root := pow(n, q // 3, q)) != 1)
    parts = [image - n * point for n in (root, q - 1 - root)]
    return parts if all(parts) else []


@cache
def strays(group: Group) -> dict[str, Point]:
    """Return points whose orders divide the cofactor, other than those of `points.small_order`."""
    if group.cofactor == 1 or internal.group_params(group).is_incomplete:
        return {}
    stream, size, found = Stream("strays"), group.cofactor * group.order, {}
    drawn = [points.any_point(group, stream) for _ in range(_DRAWS)]
    for q in factors(group.cofactor)[: 3 + 8 // points.weight(group)]:
        multiples = map(operator.mul, drawn, [_without(size, q)] * _DRAWS)
        if (point := next(filter(None, multiples), None)) is None:
            continue
        name = str(q) if q.bit_length() <= 64 else f"the cofactor's part of {q.bit_length()} bits"
        if f"a point of order {q}" not in points.small_order(group):
            found[f"a point whose order has only the primes of {name}"] = point
        for i, part in enumerate(_eigenvectors(point, q)):
            found[f"eigenvector {i} of order {q} of the endomorphism"] = part
    return found


@cache
def mixed(group: Group) -> dict[str, Point]:
    """Return the strays with G added, so that they have the order r in them too."""
    if internal.is_x_only(group):
        return {}
    return {f"G plus {name}": group.generator + t for name, t in strays(group).items()}
