"""Points, and inputs to maps, at the edges."""

import operator
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import accumulate
from typing import TypeVar

from .._algebra import internal
from .._algebra.field import FieldElement
from .._algebra.point import Group, Point
from .._backends.reference.curve import ReferenceCurve
from .._backends.reference.curves.elements import E
from .._backends.reference.curves.fields import Field
from .._backends.reference.curves.map_choice import MapChoice, choose_map, polynomial_at
from .._backends.reference.curves.weierstrass import Weierstrass
from .._base.errors import InvalidPoint
from . import binary, quotients
from .stream import Stream

_TRIAL_LIMIT = 20_000

_T = TypeVar("_T")


def weight(group: Group) -> int:
    """Return by how much to thin out a group's cases. It is 1 until 4 times BLS12381.G2's cost."""
    cost = group.field.order.bit_length() ** 2 * group.order.bit_length()
    return cost // (4 * 768**2 * 256) + 1


def above(group: Group, x: FieldElement) -> Point | None:
    """Return the point of sign 0 with this x, if there is one."""
    y = internal.equation(group).lift(x)
    return None if y is None else internal.point(group, (x, y))


def moved(point: Point) -> tuple[FieldElement, FieldElement]:
    """Return a point's image on an isomorphic curve, with another b; in the form binary, a."""
    x, y = point.x, point.y
    if point.group.curve.form == "binary-supersingular":
        return x, y + x.field(2)
    return (x, y + x.field(2) * x) if x.field.polynomial else (4 * x, 8 * y)


def any_point(group: Group, stream: Stream) -> Point:
    """Return a point of the whole curve."""
    if internal.is_quotient(group):
        return group.random(stream)
    while (point := above(group, group.field.random(stream))) is None:
        pass
    return point


def has_result(operation: Callable[[Point, _T], Point], point: Point, operand: _T) -> bool:
    """Say whether a sum or multiple is affine, or the identity. On BANDERSNATCH it may not be."""
    if not internal.group_params(point.group).is_incomplete:
        return True
    try:
        operation(point, operand)
    except InvalidPoint:
        return False
    return True


def any_operands(
    operation: Callable[[Point, _T], Point],
    group: Group,
    stream: Stream,
    operand: Callable[[Stream], _T],
) -> tuple[Point, _T]:
    """Return a point of the whole curve and a second operand, on which the operation works."""
    while not has_result(operation, *(drawn := (any_point(group, stream), operand(stream)))):
        pass
    return drawn


@lru_cache(maxsize=16)
def clears(group: Group, multiplier: int) -> bool:
    """Say whether a multiplier takes every point of the curve into the subgroup.

    The points form two cycles, the longer a multiple of the shorter, so a multiplier that is not
    one of the cofactor may yet do. A wrong one fails on at least half of all points.
    """
    if multiplier % group.cofactor == 0:
        return True
    stream = Stream("clears")
    drawn = (any_point(group, stream) for _ in range(40))
    return multiplier**2 % group.cofactor == 0 and all(
        has_result(operator.mul, point, multiplier) and (multiplier * point).in_subgroup()
        for point in drawn
    )


def small_primes(n: int) -> Iterator[int]:
    for q in range(2, _TRIAL_LIMIT):
        if n % q == 0:
            yield q
            while n % q == 0:
                n //= q


@cache
def small_order(group: Group) -> dict[str, Point]:
    """Return a point of each order that is a power of one of the cofactor's three least primes."""
    stream, found = Stream("small order"), {}
    for q in list(small_primes(group.cofactor))[:3]:
        rest = group.cofactor * group.order
        while rest % q == 0:
            rest //= q
        # The longest chain of a few, so that order 8 is not missed behind order 2.
        chains: list[list[Point | None]] = []
        while len(chains) < (8 if q == 2 else 1):
            if not has_result(operator.mul, start := any_point(group, stream), rest):
                chains.append([])
                continue
            chain: list[Point | None] = []
            point = rest * start
            while not point.is_identity():
                chain.append(point)
                if not has_result(operator.mul, point, q):
                    chain.append(None)  # It is at infinity, and has order 2.
                    break
                point = q * point
            chains += [chain] if chain else []
        for power, link in enumerate(reversed(max(chains, key=len)), 1):
            if link is not None:
                found[f"a point of order {q**power}"] = link
    return found


def inside(group: Group, stream: Stream) -> dict[str, Point]:
    g = group.generator
    return {"the identity": group.identity, "G": g, "-G": -g, "a point": group.random(stream)}


def outside(group: Group, stream: Stream) -> dict[str, Point]:
    """Return points of the curve that are not in the subgroup."""
    if group.cofactor == 1:
        return {}
    while (general := any_point(group, stream)).in_subgroup():
        pass
    found = {"a point outside the subgroup": general} | small_order(group)
    if not internal.is_x_only(group):
        found |= {f"G plus {name}": group.generator + t for name, t in small_order(group).items()}
    if internal.group_params(group).is_incomplete:
        # A subgroup test that is right on the other points may yet divide 0 by 0 on this one.
        while has_result(operator.mul, far := any_point(group, stream), group.order):
            pass
        found["a point whose r-th multiple is at infinity"] = far
    if (point := above(group, group.field.zero)) is not None and not point.in_subgroup():
        found["a point with x = 0"] = point
    return found


def same_y(point: Point) -> Point | None:
    """Return the other point of the subgroup with this y, on a curve with a = 0."""
    group, p = point.group, point.group.field.characteristic
    if group.curve.form != "weierstrass" or group.a or p % 3 != 1 or point.is_identity():
        return None
    root = next(root for n in range(2, p) if (root := pow(n, p // 3, p)) != 1)
    return internal.point(group, (point.x * root, point.y))


def _kernel(group: Group, field: Field[E], choice: MapChoice[E]) -> list[FieldElement]:
    """Return the x of the points that the map's isogeny, of prime degree, sends to the identity."""
    if not choice.isogeny:
        return []
    degree, order = len(choice.isogeny["x_num"]) - 1, group.cofactor * group.order
    if degree == 2:
        return [-group.field.from_ints(field.to_ints(field.div(*choice.isogeny["x_den"])))]
    if order % degree:  # Isogenous curves have the same order, so no such point is over the field.
        return []
    while order % degree == 0:
        order //= degree
    a, b = field.to_ints(choice.a), field.to_ints(choice.b)
    source, stream = (
        Weierstrass(field, internal.group_params(group).on("weierstrass", a, b)),
        Stream("kernel"),
    )
    cubic = choice.b, choice.a, field.zero, field.one
    for _ in range(4 * degree):
        x = field.from_ints(group.field.random(stream).to_ints())
        if (y := field.sqrt(polynomial_at(cubic, x, field.p))) is None:
            continue
        point = source.from_affine((x, y))
        for k in (order, degree):
            point = source.mul(point, k.to_bytes(k.bit_length() // 8 + 1), False)
            xy = source.to_affine(point)
            if xy and not polynomial_at(choice.isogeny["x_den"], xy[0], field.p):
                multiples = accumulate([point] * (degree // 2), source.add)
                xs = (field.to_ints(source.to_affine(multiple)[0]) for multiple in multiples)
                return [group.field.from_ints(x) for x in xs]
    return []


@cache
def exceptional_inputs(group: Group) -> dict[str, FieldElement] | None:
    """Return the u at which a denominator of the group's map vanishes; None if it has no map."""
    if internal.is_quotient(group):
        return quotients.exceptional_inputs(group)
    if (field := group.field).polynomial:
        return binary.exceptional_inputs(group)
    reference = ReferenceCurve(internal.params(group.curve)).fields[field.degree]
    if not (choice := choose_map(reference, internal.group_params(group))):
        return None
    z, a, b = (field.from_ints(reference.to_ints(c)) for c in (choice.z, choice.a, choice.b))
    squares = {"Z * u^2 = -1": -1 / z}
    if choice.kind == "SVDW":
        gz = internal.equation(group).y_squared(z)
        squares = {"g(Z) * u^2 = 1": 1 / gz, "g(Z) * u^2 = -1": -1 / gz}
    for i, x in enumerate(_kernel(group, reference, choice)):
        # SSWU tries x = -(b/a)(1 + 1/(t^2 + t)) first, with t = Z * u^2.
        if (discriminant := 1 - 4 * b / (a * x + b)).is_square():
            for j, root in enumerate((discriminant.sqrt(), -discriminant.sqrt())):
                squares[f"preimage {j} of point {i} of the isogeny's kernel"] = (root - 1) / (2 * z)
    found = {"u = 0": field.zero}
    for name, square in squares.items():
        if square.is_square():
            found |= {name: square.sqrt(), f"{name}, the other root": -square.sqrt()}
    return found
