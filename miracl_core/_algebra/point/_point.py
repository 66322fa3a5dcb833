"""Points, and their arithmetic."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, Self, overload

from ..._backends.interface.curves import LinesHandle, PointHandle, TableHandle
from ..._base.errors import InvalidPoint
from ..._base.published import published
from ..._params.integers import byte_length
from ..displayed import IS_SHOWING, showing
from ..element import GroupElement, Scalar, is_vector
from ..equation import Coordinates
from ..field import FieldElement
from ..formats import points as formats

if TYPE_CHECKING:
    from ..vector.elements import FieldVector
    from ..vector.points import PointVector
    from ._group import Group

_new = object.__new__


@published("miracl_core")
class Point(GroupElement["Group", PointHandle]):
    """A point of an elliptic curve, made by its `Group`, as in `E.G1.generator` or `E.G1(x, y)`.

    Operators, for points `P` and `Q` of one group:

    - `P + Q`, `P - Q` and `-P`.
    - `k * P` and `P * k`, for any int or an element of Fr. Keep a secret k in Fr, as the time may
      show an int's length. A point outside the subgroup takes only ints: an Fr raises
      `InvalidPoint`.
    - `P * v`, for a vector of Fr, which gives the vector of the multiples.
    - `P == Q`. The int 0 stands for the identity, as in `P == 0` and `P + 0`.
    - `bool(P)`, which is false for the identity, and `bytes(P)`, which is `P.to_bytes()`.

    `sum(points)` works, but gives the int 0 for an empty list. For a result that is always a point,
    to type checkers too, write `sum(points, G.identity)`.

    Points of a Montgomery curve have only x. They can be multiplied, but not added with `+`; see
    `differential_add`. The elements of RISTRETTO255 and DECAF448 have no `x` or `y`.

    An Edwards curve whose a is not a square, such as BANDERSNATCH, has two points at infinity. A
    sum or multiple of points outside the subgroup raises `InvalidPoint` if it is one of them.

    Example:
        >>> from miracl_core.curves import BLS12381 as E
        >>> P = E.G1.generator
        >>> P + P + P == 3 * P == E.Fr(3) * P == sum([P, P, P], E.G1.identity)
        True
        >>> P - P == 0, len(bytes(P))
        (True, 48)
    """

    __slots__ = ("_affine", "_lines")
    _NEUTRAL = 0
    _affine: Coordinates | None
    _lines: LinesHandle | None

    @classmethod
    def _of(
        cls, group: Group, value: PointHandle, proven: bool, table: TableHandle | None = None
    ) -> Self:
        self = _new(cls)
        self._group, self._value, self._proven, self._table = group, value, proven, table
        self._affine = self._lines = None
        return self

    def _coordinates(self) -> Coordinates:
        if self._affine is not None:
            return self._affine
        field, values = self._group.field, self._group._ops.to_affine(self._value)
        affine = tuple([FieldElement._of(field, value) for value in values])
        if not IS_SHOWING.get():  # Kept, they would lower the count of what the user does next.
            self._affine = affine
        return affine

    def _canonical(self) -> bytes:
        return b"".join(map(bytes, self._coordinates()))

    def _finite(self) -> Coordinates:
        if self._group._is_quotient:
            name = self._group.name
            raise AttributeError(f"the elements of {name} have no coordinates: use to_bytes")
        if not (coordinates := self._coordinates()):
            raise InvalidPoint(f"{self._group.name}: the point at infinity has no coordinates")
        return coordinates

    @property
    def x(self) -> FieldElement:
        """The affine x-coordinate, an element of `group.field`.

        Raises:
            InvalidPoint: This is the point at infinity.
            AttributeError: The group is RISTRETTO255's or DECAF448's, which have no coordinates.
        """
        return self._finite()[0]

    @property
    def y(self) -> FieldElement:
        """The affine y-coordinate, an element of `group.field`.

        Raises:
            InvalidPoint: This is the point at infinity.
            AttributeError: The curve is a Montgomery curve, whose points have only x; or it is
                RISTRETTO255 or DECAF448, which have no coordinates.
        """
        if self._group._x_only:
            raise AttributeError(f"{self._group.name} has x-only points")
        return self._finite()[1]

    def to_bytes(self, format: str | None = None, *, compressed: bool | None = None) -> bytes:
        """Write the point as bytes, which `Group.from_bytes` reads.

        Args:
            format: One of `group.formats`, such as "sec1" or "zcash". None means the first, which
                is the curve's standard format.
            compressed: Whether to write one coordinate and a sign, or both coordinates. None
                compresses if the format can, except in "amcl".

        Returns:
            The encoding, whose length depends on the format and the form.

        Raises:
            InvalidParameter: The group has no such format, or the format has no such form.
            InvalidPoint: The format cannot express this point: the identity in "miracl-python",
                "pbc", "charm" and compressed "amcl", or one of a few points in "mcl".

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> P = E.G1.generator
            >>> len(P.to_bytes()), len(P.to_bytes(compressed=False)), len(P.to_bytes("eip2537"))
            (48, 96, 128)
        """
        return formats.encode(self._group, format, self._coordinates(), compressed)

    def __bytes__(self) -> bytes:
        return self.to_bytes()

    @showing()
    def __repr__(self) -> str:
        if self.is_identity():
            return f"{self._group.name}.identity"
        if self._group._is_quotient:
            return f"{self._group.name}.from_bytes(bytes.fromhex({bytes(self).hex()!r}))"
        written = str if self._is_small() else hex
        shown = [written(int(c)) if c.field._numbers == 1 else repr(c) for c in self._coordinates()]
        return f"{self._group.name}({', '.join(shown)})"

    def __bool__(self) -> bool:
        return not self.is_identity()

    def __add__(self, other: Point | Literal[0]) -> Point:
        group = self._group
        if type(other) is Point and other._group is group and group._has_whole_law:
            # The usual case, in one method: a call to another would add a tenth to its time.
            total, add = _new(Point), group._ops.add
            total._value = add(self._value, other._value)
            total._group, total._proven = group, self._proven and other._proven
            total._table = total._affine = total._lines = None
            return total
        if not self._same_group(other):
            return self if self._is_neutral(other) else NotImplemented
        group._require_y()
        value = group._ops.add(self._value, other._value)
        return group._result(value, self._proven and other._proven)

    # Type checkers allow `sum` only if this takes any int.
    def __radd__(self, other: int) -> Point:
        return self if self._is_neutral(other) else NotImplemented

    def __neg__(self) -> Point:
        return Point._of(self._group, self._group._ops.neg(self._value), self._proven)

    def __sub__(self, other: Point | Literal[0]) -> Point:
        if not self._same_group(other):
            return self if self._is_neutral(other) else NotImplemented
        return self + -other

    def __rsub__(self, other: Literal[0]) -> Point:
        return -self if self._is_neutral(other) else NotImplemented

    @overload
    def __mul__(self, k: Scalar) -> Point: ...
    @overload
    def __mul__(self, k: FieldVector) -> PointVector: ...
    def __mul__(self, k: Any) -> Point | PointVector:
        return self._group.vector(())._multiples(self, k) if is_vector(k) else self._multiple(k)

    __rmul__ = __mul__

    def _unproven_multiple(self, k: int) -> Point:
        group = self._group
        value, k = group._unreduced(self, k)
        product = group._ops.mul(value, k.to_bytes(byte_length(k) or 1), False)
        return group._result(product, self._proven)

    def differential_add(self, Q: Point, difference: Point) -> Point:
        """Add two x-only points of a Montgomery curve, given their difference.

        Args:
            Q: The point to add.
            difference: The point `self - Q`, without which x alone does not fix the sum.

        Returns:
            The point `self + Q`.

        Raises:
            InvalidPoint: `difference` is not the difference of the two points.
            TypeError: The curve is not a Montgomery curve; use `+`.

        Example:
            >>> from miracl_core.curves import C25519
            >>> P = C25519.G1.generator
            >>> (3 * P).differential_add(2 * P, P) == 5 * P
            True
        """
        group = self._group
        if not group._x_only:
            raise TypeError(f"{group.name} has full points: add them with +")
        points = (self, group._member(Q), group._member(difference))
        if not group._equation.is_difference(*(point._coordinates() for point in points)):
            raise InvalidPoint(f"{group.name}: that is not the difference of the two points")
        value = group._ops.differential_add(self._value, Q._value, difference._value)
        return Point._of(group, value, self._proven & Q._proven)

    def clear_cofactor(self) -> Point:
        """Return a multiple of this point that is in the prime-order subgroup.

        The multiplier is RFC 9380's effective cofactor `h_eff`, which may differ from
        `group.cofactor`. Points that were already in the subgroup are multiplied too.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> P = E.G1.hap2point(4)
            >>> P.in_subgroup(), P.clear_cofactor().in_subgroup()
            (False, True)
        """
        return Point._of(self._group, self._group._ops.clear_cofactor(self._value), True)

    def _prepared(self) -> Point:
        """Return an equal point with its lines ready made, if the Miller loop runs on its group."""
        pairing = self._group.curve._pairing
        if self._lines is not None or not pairing or self._group is not self._group.curve._looped:
            return self
        if not self.in_subgroup() or self.is_identity():
            return self
        point = Point._of(self._group, self._value, True, self._table)
        point._affine, point._lines = self._affine, pairing.prepare(self._value)
        return point

    def precompute(self) -> Point:
        """Return an equal point with tables that speed up its multiples, and often its pairings.

        Use it for a point that is used many times. A point outside the subgroup, or of a Montgomery
        curve, gets no tables. Tables are not pickled.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> P = E.G1.generator.precompute()
            >>> 7 * P == 7 * E.G1.generator
            True
        """
        return super().precompute()._prepared()
