"""Points with coordinates that random ones never have, found by solving the curve's equation."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import count

from .._algebra import internal
from .._algebra.equation import Equation
from .._algebra.field import Field, FieldElement
from .._algebra.point import Group, Point
from . import points
from .fields import Radix, forms, numbered, range_of
from .stream import Stream

Shape = Callable[[int], FieldElement]
"""Gives the nth value of some kind. The first that is a point's coordinate is taken."""

ATTEMPTS = 64
_SMALL_COFACTOR, _SEARCH = 8, 1024


@cache
def _threes(field: Field) -> tuple[int, int, FieldElement]:
    """Return s and t, where the field has 3^s * t units, and an element of order 3^s."""
    s, t, stream = 0, field.order - 1, Stream("cube root")
    while t % 3 == 0:
        s, t = s + 1, t // 3
    powers = (field.random(stream) ** t for _ in count())
    return s, t, next(g for g in powers if g and (not s or g**3 ** (s - 1) != 1))


def cube_root(value: FieldElement) -> FieldElement | None:
    """Return a cube root, if there is one (Adleman, Manders and Miller, 1977)."""
    if not value:
        return value
    s, t, g = _threes(value.field)
    root = value ** pow(3, -1, t)
    # The error has an order that divides 3^s. Each step takes a factor of 3 from that bound.
    for i in range(1, s):
        step = g**3 ** (i - 1)
        tried = (root * step**digit for digit in range(3))
        root = next((x for x in tried if (x**3 / value) ** 3 ** (s - 1 - i) == 1), root)
    return root if root**3 == value else None


def square_root(value: FieldElement) -> FieldElement | None:
    return value.sqrt() if value.is_square() else None


def x_beside(equation: Equation, y: FieldElement) -> FieldElement | None:
    """Return an x that goes with y on an Edwards curve, or else by Cardano's formula."""
    a, b = equation.a, equation.b
    if equation.form == "edwards":
        return square_root((1 - y * y) / divisor) if (divisor := a - b * y * y) else None
    half = (y * y - b) / 2
    if not a:
        return cube_root(2 * half)
    root = square_root(half * half + a**3 / 27)
    u = None if root is None else cube_root(half + root)
    return u - a / (3 * u) if u else None


def sparse_shapes(field: Field, stream: Stream) -> dict[str, Shape]:
    """Return the shapes in an extension on which a sign or a square root takes another branch."""
    if (degree := internal.number_count(field)) == 1:
        return {}
    places = {
        "in Fp": range(1),
        "only its highest coefficient": range(degree - 1, degree),
        "without a constant term": range(1, degree),
        "without its highest coefficient": range(degree - 1),
        "in the lower half of its coefficients": range(degree // 2),
    }

    def only(kept: range) -> Shape:
        return lambda _: field.from_ints(
            c * (i in kept) for i, c in enumerate(field.random(stream).to_ints())
        )

    names = {kept: name for name, kept in reversed(places.items())}
    return {name: only(kept) for kept, name in names.items()}


def _numeric_shapes(group: Group, is_signed: bool, stream: Stream) -> dict[str, Shape]:
    """Return the shapes at which a range check, or else a comparison with -y, is closest."""
    field, r, limits = group.field, group.order, range_of(group.field)
    p, half, bits = limits.bound, limits.bound // 2, limits.bits
    starts = {"0 or just above": (0, 1), f"just below {limits.bound_name}": (p - 1, -1)}
    if is_signed:
        starts["(p - 1)/2 or just below"] = half, -1
        for at in sorted({64, (bits - 2) // 64 * 64} & {*range(64, bits - 1)}):
            starts[f"above (p - 1)/2 by just under 2^{at}"] = half + (1 << at) - 1, -1
    else:
        starts["half as long as p"] = stream.below(1 << bits // 2), 1
        if r < p:
            starts["r or just above"] = r, 1

    def at_index(index: int, start: int, step: int) -> Shape:
        def shape(n: int) -> FieldElement:
            if not field.base:
                return numbered(field, start + step * n)
            ints = field.random(stream).to_ints()
            return field.from_ints([*ints[:index], start, *ints[index + 1 :]])

        return shape

    if not field.base:
        return {name: at_index(0, *start) for name, start in starts.items()}
    # The other coefficients are free, so this one can be exactly at the edge.
    exact = {"p - 1": p - 1} | ({"(p - 1)/2": half} if is_signed else {})
    return {
        f"such that coefficient {index} is {name}": at_index(index, start, 0)
        for index in (0, field.degree - 1)
        for name, start in exact.items()
    }


def _with(group: Group, coordinate: str, shape: Shape) -> Point | None:
    """Return a point with a coordinate of this shape; in the subgroup, if the cofactor is small."""
    is_within_reach = group.cofactor <= _SMALL_COFACTOR
    for value in map(shape, range(ATTEMPTS * (group.cofactor if is_within_reach else 1))):
        if coordinate == "x":
            point = points.above(group, value)
        else:
            x = x_beside(internal.equation(group), value)
            point = None if x is None else internal.point(group, (x, value))
        if point and (point.in_subgroup() or not is_within_reach):
            return point
    return None


@cache
def solved(group: Group) -> dict[str, Point]:
    """Return points with a rare coordinate. A large cofactor puts them outside the subgroup."""
    if internal.is_quotient(group):
        return {}
    stream, found = Stream("solved"), {}
    signed = "x" if group.curve.form == "edwards" else "y"
    for coordinate in "x" if internal.is_x_only(group) or group.field.polynomial else "xy":
        shapes = sparse_shapes(group.field, stream)
        shapes |= _numeric_shapes(group, coordinate == signed, stream)
        for name, shape in shapes.items():
            if point := _with(group, coordinate, shape):
                found[f"a point whose {coordinate} is {name}"] = point
    return found


@cache
def searched(group: Group) -> dict[str, Point]:
    """Return the first multiples of G with a zero byte at either end of each coordinate."""
    point = g = group.generator
    wanted = 2 * len(internal.coordinates(g))
    found: dict[str, Point] = {}
    for k in range(2, min(_SEARCH // points.weight(group), group.order)):
        point = k * g if internal.is_x_only(group) else point + g
        for name, value in zip(
            "s" if internal.is_quotient(group) else "xy", internal.coordinates(point), strict=False
        ):
            data = bytes(value)
            for end, byte in (("highest", data[0]), ("lowest", data[-1])):
                if not byte:
                    found.setdefault(f"a point whose {name} has 0 for its {end} byte", point)
        if len(found) == wanted:
            break
    return found


def inside(group: Group) -> dict[str, Point]:
    return {name: p for name, p in solved(group).items() if p.in_subgroup()} | searched(group)


@cache
def outside(group: Group) -> dict[str, Point]:
    return {name: p for name, p in solved(group).items() if not p.in_subgroup()}


def differences(field: Field, radix: Radix) -> dict[str, FieldElement]:
    """Return the steps that change only one limb or one coefficient of what a port holds."""
    found = {}
    top = (range_of(field).bits - 1) // radix.bits
    for form, unit in forms(field, radix).items():
        for limb in sorted({0, top}):
            found[f"limb {limb}{form}"] = unit * field(1 << limb * radix.bits)
    for index in sorted({1, field.degree - 1}) if field.base else ():
        found[f"coefficient {index}"] = field.from_ints(
            int(i == index) for i in range(field.degree)
        )
    return found


def multiples(step: FieldElement) -> Iterator[FieldElement]:
    return (numbered(step.field, n) * step for n in range(1, ATTEMPTS))


def near_miss(point: Point, error: FieldElement) -> FieldElement | None:
    """Return a y with which the point's x misses the equation's left side by this much."""
    group = point.group
    if group.field.polynomial:
        return type(internal.equation(group))(group.curve.form, group.a, group.b + error).lift(
            point.x
        )
    return square_root(point.y * point.y + error)


def neighbours(group: Group, radix: Radix, stream: Stream) -> Iterator[tuple[str, Point, Point]]:
    """Yield pairs of points of the curve whose x a partial comparison would call equal."""
    p = points.any_point(group, stream)
    for name, step in differences(group.field, radix).items():
        tried = (points.above(group, p.x + offset) for offset in multiples(step))
        if q := next(filter(None, tried), None):
            yield f"two x that differ only in {name}", p, q
