"""A pairing's values, and their arithmetic."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, overload

from ..._backends.interface.curves import FieldHandle
from ..._base.published import published
from ..element import GroupElement, Scalar, is_vector
from ..field import FieldElement
from ..formats import gt as formats

if TYPE_CHECKING:
    from ..vector.elements import FieldVector
    from ..vector.target import GTVector
    from ._group import GTGroup  # noqa: F401 (it is named in a string)


@published("miracl_core")
class GTElement(GroupElement["GTGroup", FieldHandle]):
    """A value of a pairing: an element of the multiplicative group `E.GT`.

    Operators, for values `g` and `h`:

    - `g * h` and `g / h`.
    - `g ** k`, for any int or an element of Fr. Keep a secret k in Fr, as the time may show an
      int's length. A value outside the subgroup takes only ints: an Fr raises `InvalidPoint`.
    - `g ** v`, for a vector of Fr, which gives the vector of the powers.
    - `g == h`. The int 1 stands for the identity, as in `g == 1`, `g * 1` and `1 / g`.
    - `bytes(g)`, which is `g.to_bytes()`.

    `math.prod(values)` works, but gives the int 1 for an empty list. For a result that is always in
    GT, to type checkers too, write `math.prod(values, start=E.GT.identity)`. To add values, use
    `to_field`.

    Example:
        >>> from miracl_core.curves import BLS12381 as E
        >>> g = E.pair(E.G1.generator, E.G2.generator)
        >>> g * g == g**2, g / g == 1, 1 / g == g**-1
        (True, True, True)
    """

    __slots__ = ()
    _NEUTRAL = 1

    def to_field(self) -> FieldElement:
        """Return the value as an ordinary element of `group.field`, which can also be added.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> E.GT.identity.to_field() + 1 == 2
            True
        """
        return FieldElement._of(self._group.field, self._value)

    def _canonical(self) -> bytes:
        return self.to_field().to_bytes()

    def to_ints(self, format: str | None = None) -> list[int]:
        """Return the coefficients over Fp that a library would hold for the same pairing.

        Args:
            format: One of `group.formats`, which fixes the power of the pairing and the order of
                the coefficients. None means "miracl": this very value, lowest first.

        Raises:
            InvalidParameter: The format is not one of `group.formats`.
            InvalidPoint: The format needs another power, and the value is outside the subgroup.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> E.GT.identity.to_ints()
            [1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
        """
        return self._ints(formats.for_writing(self._group, format))

    def _ints(self, layout: formats.Format) -> list[int]:
        curve = self._group.curve
        power = layout.power(curve)
        value = self if power == 1 else self._checked() ** power
        return layout.write(curve, value.to_field()._numbers())

    def to_bytes(self, format: str | None = None) -> bytes:
        """Return the bytes that a library would hold for the pairing of the same two points.

        Libraries compute different powers of the pairing, so a format may change the value as well
        as its layout. `GTGroup.from_bytes` undoes both.

        Args:
            format: One of `group.formats`, such as "ietf" or "arkworks". None means "miracl", which
                is `self.to_field().to_bytes()`.

        Raises:
            InvalidParameter: The format is not one of `group.formats`, or has only ints, as
                "py_ecc" does.
            InvalidPoint: The format needs another power, and the value is outside the subgroup.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> data = E.GT.generator.to_bytes("ietf")
            >>> len(data), data.hex()[:16]
            (576, '11619b45f61edfe3')
        """
        return self._bytes(formats.for_writing(self._group, format))

    def _bytes(self, layout: formats.Format) -> bytes:
        if layout.name == "miracl":  # The value may be secret, and this way makes no ints of it.
            return self._canonical()
        return layout.join(self._group.field, self._ints(layout))

    def __bytes__(self) -> bytes:
        return self.to_bytes()

    def __repr__(self) -> str:
        if self.is_identity():
            return f"{self._group.name}.identity"
        digits = self._canonical().hex()
        shortened = f"{digits[:16]}...{digits[-16:]}"
        return f"<{self._group.name} {min(digits, shortened, key=len)}>"

    def __mul__(self, other: GTElement | Literal[1]) -> GTElement:
        if not self._same_group(other):
            return self if self._is_neutral(other) else NotImplemented
        value = self._group.field._ops.mul(self._value, other._value)
        return GTElement._of(self._group, value, self._proven & other._proven)

    # Type checkers allow `math.prod` only if this takes any int.
    def __rmul__(self, other: int) -> GTElement:
        return self if self._is_neutral(other) else NotImplemented

    def inverse(self) -> GTElement:
        """Return `1 / self`.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> g = E.GT.generator
            >>> g * g.inverse()
            BLS12381.GT.identity
        """
        if self._proven:
            return GTElement._of(self._group, self._group._ops.neg(self._value), True)
        return self._unproven_multiple(-1)

    def __truediv__(self, other: GTElement | Literal[1]) -> GTElement:
        if not self._same_group(other):
            return self if self._is_neutral(other) else NotImplemented
        return self * other.inverse()

    def __rtruediv__(self, other: Literal[1]) -> GTElement:
        return self.inverse() if self._is_neutral(other) else NotImplemented

    @overload
    def __pow__(self, k: Scalar) -> GTElement: ...
    @overload
    def __pow__(self, k: FieldVector) -> GTVector: ...
    def __pow__(self, k: Any) -> GTElement | GTVector:
        return self._group.vector(())._multiples(self, k) if is_vector(k) else self._multiple(k)

    def _unproven_multiple(self, k: int) -> GTElement:
        return GTElement._of(self._group, (self.to_field() ** k)._value, False)

    def trace(self) -> FieldElement:
        """Return the value's trace, a compressed form that is a third of the size.

        The trace is the sum of the value's three conjugates over `group.field.base`, and lies in
        that field. Traces can be raised to powers with `GTGroup.trace_pow`, but not multiplied.

        Raises:
            InvalidParameter: The embedding degree is 2, 4 or 6, so the group has no traces.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> E.GT.generator.trace().field
            BLS12381.Fp4
        """
        return FieldElement._of(self._group._trace_field, self._group._pairing.trace(self._value))

    def trace_pow(self, k: Scalar) -> FieldElement:
        """Return `(self ** k).trace()`, computed on traces alone.

        Args:
            k: The exponent: any int, or an element of Fr.

        Raises:
            InvalidPoint: `k` is an Fr, and the value is outside the subgroup.
            InvalidParameter: The embedding degree is 2, 4 or 6, so the group has no traces.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> g = E.GT.generator
            >>> g.trace_pow(5) == (g**5).trace()
            True
        """
        group = self._group
        if not self._proven:
            return (self**k).trace()
        return group._trace_pow(self.trace(), group._reduced(group._check_scalar(k)))
