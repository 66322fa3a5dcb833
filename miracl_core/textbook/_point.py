"""Points, and the chord-and-tangent law that adds them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, SupportsIndex

from .._base.arguments import as_int, int_or_none
from .._base.errors import InvalidPoint
from .._base.frozen import Value
from .._base.published import published
from ._arguments import as_positive, unexpected
from ._element import Element
from ._typeset import Typeset

if TYPE_CHECKING:
    from ._curve import EllipticCurve


def new_point(curve: EllipticCurve, xy: tuple[Element, Element] | None) -> Point:
    """Make a point from coordinates that are on the curve and in its field, or None for O."""
    self = object.__new__(Point)
    self._curve, self._xy = curve, xy
    return self


def as_point(value: object) -> Point:
    if not isinstance(value, Point):
        raise unexpected("a point of a textbook curve", value)
    return value


def common_curve(P: Point, Q: Point) -> EllipticCurve:
    """Return the curve of two points: if one is over GF(p), that of the other."""
    return as_point(P).curve._joined(as_point(Q).curve)


def slope(P: Point, Q: Point) -> Element | None:
    """Return the slope of the chord through two finite points, or None if it is vertical.

    Where they coincide the chord is the tangent, whose slope follows from 2y dy = (3x^2 + a) dx.
    """
    (x1, y1), (x2, y2) = P._finite(), Q._finite()
    if x1 != x2:
        return (y2 - y1) / (x2 - x1)
    if y1 == -y2:
        return None
    return (3 * x1 * x1 + P.curve.a) / (2 * y1)


def chord_sum(P: Point, Q: Point, m: Element) -> Point:
    """Return P + Q, given the slope m of the line through them.

    Putting the line into the curve's equation leaves a cubic in x, whose three roots add up to m^2.
    """
    (x1, y1), (x2, _) = P._finite(), Q._finite()
    x3 = m * m - x1 - x2
    return new_point(P._curve, (x3, m * (x1 - x3) - y1))


@published("miracl_core.textbook")
class Point(Typeset, Value):
    """A point of an `EllipticCurve`: a solution (x, y) of its equation, or O, the one at infinity.

    It has `P + Q`, `P - Q`, `-P` and `n * P`, and `sum` works. A point equals the tuple (x, y). O
    equals 0, and `bool` is false for it. A point over GF(p) mixes with those of the same curve over
    an extension, and equals its image there.

    Example:
        >>> from miracl_core import textbook
        >>> C = textbook.EllipticCurve(textbook.GF(23), 1, 1)
        >>> P, Q = C(3, 10), C(9, 7)
        >>> P + Q, 2 * P, 28 * P
        ((17, 20), (7, 12), O)
    """

    __slots__ = ("_curve", "_xy")
    _made_by = "a curve, as in C(3, 10) or C.identity"
    _curve: EllipticCurve
    _xy: tuple[Element, Element] | None

    @property
    def curve(self) -> EllipticCurve:
        """The curve that the point is on."""
        return self._curve

    def _finite(self) -> tuple[Element, Element]:
        if self._xy is None:
            raise InvalidPoint("the point at infinity has no coordinates")
        return self._xy

    @property
    def x(self) -> Element:
        """The first coordinate. O has none, and raises `InvalidPoint`."""
        return self._finite()[0]

    @property
    def y(self) -> Element:
        """The second coordinate. O has none, and raises `InvalidPoint`."""
        return self._finite()[1]

    def is_identity(self) -> bool:
        """Say whether this is O.

        Example:
            >>> from miracl_core import textbook
            >>> C = textbook.EllipticCurve(textbook.GF(23), 1, 1)
            >>> C(3, 10).is_identity(), (28 * C(3, 10)).is_identity()
            (False, True)
        """
        return self._xy is None

    def _rank(self) -> tuple[tuple[int, ...], ...]:
        """Return the key that sorts a curve's points: O, and then by x and y."""
        return tuple(c._rank() for c in self._xy or ())

    def __bool__(self) -> bool:
        return self._xy is not None

    def __repr__(self) -> str:
        return f"({self.x}, {self.y})" if self else "O"

    def __reduce__(self) -> tuple[Any, ...]:
        return self._curve, self._xy or ()

    def __hash__(self) -> int:
        return hash(self._xy or 0)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Point):
            return self._xy == other._xy and self._curve._has_equation_of(other._curve)
        if isinstance(other, tuple):
            return self._xy == other
        return not self if int_or_none(other) == 0 else NotImplemented

    def __neg__(self) -> Point:
        """-P is the mirror image of P in the x-axis."""
        return new_point(self._curve, (self.x, -self.y)) if self else self

    def __add__(self, other: Point) -> Point:
        """P + Q is the mirror image of the third point in which their line meets the curve."""
        if not isinstance(other, Point):
            return NotImplemented
        if other._curve is not self._curve:
            curve = common_curve(self, other)
            return curve(self) + curve(other)
        if self._xy is None or other._xy is None:
            return self or other
        m = slope(self, other)
        return self._curve.identity if m is None else chord_sum(self, other, m)

    def __radd__(self, other: int) -> Point:
        return self if int_or_none(other) == 0 else NotImplemented

    def __sub__(self, other: Point) -> Point:
        return self + -other if isinstance(other, Point) else NotImplemented

    def __mul__(self, scalar: SupportsIndex) -> Point:
        """nP is the sum of n copies of P. Each bit of n doubles the total, and a 1 then adds P."""
        if (n := int_or_none(scalar)) is None:
            return NotImplemented
        total = self._curve.identity
        for bit in f"{abs(n):b}":
            total += total
            if bit == "1":
                total += self
        return total if n >= 0 else -total

    __rmul__ = __mul__

    def order(self, *, multiple: SupportsIndex | None = None) -> int:
        """Return the order: the least n > 0 with nP = O. It divides the number of points.

        Args:
            multiple: A known multiple of it, which saves counting the points.

        Raises:
            InvalidParameter: `multiple` is not one, or counting or factoring is too much work.

        Example:
            >>> from miracl_core import textbook
            >>> textbook.EllipticCurve(textbook.GF(97), 2, 3)(3, 6).order()
            5
        """
        curve = self._curve
        if multiple is not None:
            return curve._group.order(self, as_positive(multiple, "multiple"))
        if not self:
            return 1
        if curve._source and not curve._source.order * self:
            return curve._source.order
        sizes = curve._sizes
        degree = next(d for d in sizes if self.frobenius(d) == self)
        return curve._group.order(self, sizes[degree], curve._hints)

    def frobenius(self, times: SupportsIndex = 1) -> Point:
        """Return the image under the Frobenius map (x, y) -> (x^q, y^q).

        GF(q) is the smallest field that holds the curve's a and b. The points over it are fixed.

        Args:
            times: How often to apply it. A negative number undoes it.

        Example:
            >>> from miracl_core import textbook
            >>> C = textbook.EllipticCurve(textbook.GF(23, 2), -1, 0)
            >>> C(21, [0, 12]).frobenius()
            (21, 11*u)
        """
        n = as_int(times, "times") * self._curve._base_degree
        return new_point(self._curve, (self.x.frobenius(n), self.y.frobenius(n))) if self else self

    def trace(self) -> Point:
        """Return the sum of the k images under Frobenius, where the curve's field is GF(q^k).

        It is a point over GF(q), so the map sends the r-torsion into the group G1 of a pairing.

        Example:
            >>> from miracl_core import textbook
            >>> C = textbook.EllipticCurve(textbook.GF(11), 0, 4).extension(2)
            >>> C(0, 2).trace() == 2 * C(0, 2), C.lift_x(8).trace()
            (True, O)
        """
        total = image = self
        for _ in range(self._curve._extension_degree - 1):
            image = image.frobenius()
            total += image
        return total

    def anti_trace(self) -> Point:
        """Return kP less the trace of P. Its trace is O, so this sends the r-torsion into G2.

        Example:
            >>> from miracl_core import textbook
            >>> C = textbook.EllipticCurve(textbook.GF(11), 0, 4).extension(2)
            >>> (C(0, 2) + C.lift_x(8)).anti_trace() == 2 * C.lift_x(8)
            True
        """
        return self._curve._extension_degree * self - self.trace()
