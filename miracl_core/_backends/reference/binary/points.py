"""What both forms of curve over GF(2^m) share.

Points are affine, as in Python an inversion costs no more than the products that would avoid it.
"""

from abc import abstractmethod
from collections.abc import Sequence
from functools import reduce

from ...._params.groups import PointParams
from ...interface.curves import Reading, SignRule, Verdict
from ..curves.group import Group
from .field import BinaryField, Polynomial

Point = tuple[Polynomial, ...]
"""(x, y), or nothing for the point at infinity."""


class BinaryPoints(Group[Point]):
    """Implements `PointOpsOf`, given a form's law, equation and map."""

    def __init__(self, field: BinaryField, params: PointParams) -> None:
        super().__init__(params)
        self.field, self.params, self.p = field, params, field.p
        self.a, self.b = field.from_ints(params.a), field.from_ints(params.b)

    @abstractmethod
    def is_on_curve(self, x: Polynomial, y: Polynomial) -> bool: ...
    @abstractmethod
    def sign(self, x: Polynomial, y: Polynomial) -> int: ...
    @abstractmethod
    def lift(self, x: Polynomial, sign: int) -> Point | Verdict: ...
    @abstractmethod
    def _image(self, u: Polynomial) -> Point: ...

    @abstractmethod
    def _third(self, a: Point, other_x: Polynomial, slope: Polynomial) -> Point:
        """Return the negative of the third point on the line through a that has this slope."""

    def identity(self) -> Point:
        return ()

    def from_affine(self, coordinates: Sequence[Polynomial]) -> Point:
        return tuple(coordinates)

    def to_affine(self, a: Point) -> Point:
        return a

    def equal(self, a: Point, b: Point) -> bool:
        return len(a) == len(b) and all(map(self.field.equal, a, b))

    def add(self, a: Point, b: Point) -> Point:
        """The chord rule."""
        if not a or not b:
            return a or b
        run, rise = a[0] + b[0], a[1] + b[1]
        if not run:
            return () if rise else self.double(a)
        return self._third(a, b[0], self.field.div(rise, run))

    def differential_add(self, a: Point, b: Point, difference: Point) -> Point:
        raise TypeError("only x-only points are added with their difference")

    def clear_cofactor(self, a: Point) -> Point:
        return self.evaluate(self.params.clearing, a)

    def _verified(self, x: Polynomial, y: Polynomial, rule: SignRule, sign: int) -> Point | Verdict:
        if not self.is_on_curve(x, y):
            return Verdict.OFF_CURVE
        is_wrong = rule is not SignRule.UNSIGNED and self.sign(x, y) != sign
        return Verdict.WRONG_SIGN if is_wrong else (x, y)

    def read(
        self, x: bytes | None, y: bytes | None, rule: SignRule, sign: int, test: bool
    ) -> Reading[Point, Polynomial] | Verdict:
        given = []
        for data in filter(None, (x, y)):
            if (coordinate := self.field.decode(data)) is None:
                return Verdict.UNREDUCED
            given.append(coordinate)
        point = self._verified(given[0], given[1], rule, sign) if y else self.lift(given[0], sign)
        if isinstance(point, Verdict):
            return point
        return point, point, test and self.in_subgroup(point)

    def _first_lift(self, xs: Sequence[Polynomial], sign: int) -> Point:
        """Return the point of this sign at the first x that has one."""
        lifts = (self.lift(x, sign) for x in xs)
        return next(point for point in lifts if not isinstance(point, Verdict))

    def map(self, elements: Sequence[Polynomial], clear: bool) -> Point:
        total = reduce(self.add, map(self._image, elements))
        return self.clear_cofactor(total) if clear else total
