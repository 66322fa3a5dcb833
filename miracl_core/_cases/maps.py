"""Inputs that take each branch of RFC 9380's maps, or that they send to a rare point."""

from collections.abc import Iterator
from functools import cache

from .._algebra import internal
from .._algebra.equation import Equation
from .._algebra.field import FieldElement
from .._algebra.point import Group
from .._backends.reference.curve import ReferenceCurve
from .._backends.reference.curves.map_choice import choose_map
from .._params.integers import two_adicity
from . import points, rare
from .fields import Labelled
from .stream import Stream


def _quadratic(a: FieldElement, b: FieldElement, c: FieldElement) -> list[FieldElement]:
    root = rare.square_root(b * b - 4 * a * c) if a else None
    return [] if root is None else [(root - b) / (2 * a), (-root - b) / (2 * a)]


class Map:
    """A group's map, as far as the curve on which it finds x: before any isogeny."""

    def __init__(self, group: Group) -> None:
        self.field = field = group.field
        reference = ReferenceCurve(internal.params(group.curve)).fields[field.degree]
        choice = choose_map(reference, internal.group_params(group))
        assert choice
        z, a, b = (field.from_ints(reference.to_ints(c)) for c in (choice.z, choice.a, choice.b))
        self.kind, self.z = choice.kind, z
        self.equation = Equation("montgomery" if self.kind == "ELL2" else "weierstrass", a, b)
        if self.kind == "SVDW":
            self._gz = self.equation.y_squared(z)
            self._scale = (-self._gz * (3 * z * z + 4 * a)).sqrt()

    def tried(self, u: FieldElement) -> list[FieldElement]:
        """Return each x that the map tries before its last; none for an exceptional u."""
        z, a, b = self.z, self.equation.a, self.equation.b
        if self.kind == "SVDW":
            divisor = 1 + u * u * self._gz
            return [-z / 2 + sign * u * self._scale / divisor for sign in (-1, 1) if divisor]
        if not u or (t := z * u * u) == -1:
            return []
        return [-a / (1 + t) if self.kind == "ELL2" else -b / a * (1 + 1 / (t * t + t))]

    def preimage(self, x: FieldElement) -> FieldElement | None:
        """Return a u for which the first x to be tried is this one."""
        z, a, b = self.z, self.equation.a, self.equation.b
        if self.kind == "SVDW":
            offset = -z / 2 - x
            return next(iter(_quadratic(offset * self._gz, -self._scale, offset)), None)
        if self.kind == "ELL2":
            ts = [-a / x - 1] if x else []
        else:
            ts = _quadratic(a * x + b, a * x + b, b)
        return next(filter(None, (rare.square_root(t / z) for t in ts)), None)


@cache
def map_of(group: Group) -> Map:
    return Map(group)


def _signed(name: str, u: FieldElement) -> list[Labelled]:
    return [(f"{name}, and u has sign {v.sign()}", v) for v in (u, -u)]


def branches(group: Group, stream: Stream) -> Iterator[Labelled]:
    """Yield a u for each x that the map may take, and each root of 1 that sqrt_ratio may meet."""
    mapping, field = map_of(group), group.field
    classes = 4 if mapping.kind == "SVDW" else 1 << min(two_adicity(field.order - 1), 3)
    if points.weight(group) > 1:
        classes = 4 if mapping.kind == "SVDW" else 2
    seen: set[object] = set()
    for _ in range(rare.ATTEMPTS):
        u = field.random(stream)
        squares = [mapping.equation.y_squared(x) for x in mapping.tried(u)]
        if not squares or not all(squares):
            continue
        verdicts = [square.is_square() for square in squares]
        key = tuple(verdicts) if mapping.kind == "SVDW" else squares[0] ** (field.order // classes)
        if key not in seen:
            seen.add(key)
            said = (f"g(x{i}) is {'a' if v else 'no'} square" for i, v in enumerate(verdicts, 1))
            yield from _signed(f"class {len(seen)} of {classes}: {', '.join(said)}", u)
        if len(seen) == classes:
            break


def sparse(group: Group, stream: Stream) -> Iterator[Labelled]:
    for name, shape in rare.sparse_shapes(group.field, stream).items():
        yield from _signed(f"u is {name}", shape(0))
    if (degree := internal.number_count(group.field)) > 1:
        yield from _signed(
            "u is even, with odd coefficients above",
            group.field.from_ints([2] + [1] * (degree - 1)),
        )


def pulled_back(group: Group, stream: Stream) -> Iterator[Labelled]:
    """Yield the u that the map sends to points with a small or sparse coordinate."""
    if group.field.polynomial:  # Its map has no branch that a rare point would take.
        return
    mapping, field = map_of(group), group.field
    equation = mapping.equation
    for coordinate in "x" if mapping.kind == "ELL2" else "xy":
        shapes: dict[str, rare.Shape] = {
            "0 or just above": field,
            "just below p": lambda n: field(-1 - n),
        }
        shapes |= rare.sparse_shapes(field, stream)
        for name, shape in list(shapes.items())[:: points.weight(group)]:
            for value in (shape(n) for n in range(rare.ATTEMPTS)):
                x = value if coordinate == "x" else rare.x_beside(equation, value)
                u = None if x is None or not equation.holds(x) else mapping.preimage(x)
                # In SVDW, -u tries the same two x in the other order, so the second must fail.
                if u and not any(map(equation.holds, mapping.tried(u)[1:])):
                    yield from _signed(f"before any isogeny, {coordinate} is {name}", u)
                    break
