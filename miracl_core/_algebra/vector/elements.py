"""Vectors of field elements, and the ways to make one."""

from __future__ import annotations

import struct
from collections.abc import Iterable
from itertools import starmap
from typing import TYPE_CHECKING, Any, Literal, Self, SupportsIndex, TypeAlias

from ..._base.arguments import (
    BytesLike,
    Rng,
    as_bool,
    as_bytes,
    as_int,
    is_little_endian,
    random_bytes,
)
from ..._base.errors import InvalidEncoding
from ..._base.joined import joined
from ..._base.published import published
from ..field import Field, FieldElement, FieldLike
from .base import Vector, at_index, check_lengths, checked_length, for_each, listed, refuse_list

if TYPE_CHECKING:
    from ..._backends.interface.curves import FieldHandle
    from ..._backends.interface.vectors import FieldVectorOps, VectorHandle

_Operand: TypeAlias = "FieldVector | FieldLike"

# Bytes and ints are made for so many elements at a time. One step over a long vector would not
# heed Ctrl-C, and `join` takes 80 bytes for each piece.
_BLOCK = 4096
# A repr gives so many elements, and so many digits at each end of a long one.
_SHOWN, _DIGITS = 8, 6


def _turned(data: bytes, size: int) -> bytes:
    """Reverse each piece of `size` bytes."""

    def turn(block: bytes) -> bytearray:
        turned = bytearray(len(block))
        for i in range(size):
            turned[i::size] = block[size - 1 - i :: size]
        return turned

    step = _BLOCK * size
    return joined(turn(data[start : start + step]) for start in range(0, len(data), step))


@published("miracl_core")
class FieldVector(Vector[FieldElement]):
    """An immutable sequence of elements of one field, packed so that bulk arithmetic is quick.

    Make one with `Field.vector`, `vector_from_bytes`, `powers` or `random_vector`. It is accepted
    wherever a list of elements is, and is hashable and picklable. On the C backend its operations
    take a time that depends on lengths and indices, and not on the elements.

    Operators, for vectors `v` and `w`:

    - `v + w`, `v - w`, `v * w`, `v / w` and `-v`, element by element. Either side may be one
      element or an int, which then goes with every element of the other. Two lengths that differ
      raise `InvalidParameter`, and division by zero `ZeroDivisionError`; each gives the index.
    - `v ** k`, for any int k. The time depends on k.
    - `v * P` and `g ** v`, for a vector of Fr: the multiples of a point, and the powers in GT.
    - `len(v)`, `v[i]`, `v[a:b:c]`, which is a vector, and iteration.
    - `v == w`, which is one bool. A vector also equals a list or tuple of equal values.

    The repr shows the first elements, so do not print a secret vector.

    Example:
        >>> from miracl_core.curves import BLS12381 as E
        >>> v = E.Fr.vector([1, 2, 3])
        >>> v * v + 1
        <BLS12381.Fr vector of 3: 2, 5, 10>
        >>> v.dot(v[::-1]), v[-1]
        (BLS12381.Fr(10), BLS12381.Fr(3))
    """

    __slots__ = ()
    _owner: Field
    _ops: FieldVectorOps

    @property
    def field(self) -> Field:
        """The field that the elements belong to."""
        return self._owner

    def _item(self, value: FieldHandle) -> FieldElement:
        return FieldElement._of(self._owner, value)

    def _coerced(self, values: Iterable[FieldLike]) -> FieldVector:
        # Joining is no arithmetic, so in a binary field any int stands for its bits.
        return coerced(self._owner, values, converts=bool(self._owner.polynomial))

    def to_bytes(self, *, byteorder: Literal["big", "little"] = "big") -> bytes:
        """Return each element's bytes in turn, which `Field.vector_from_bytes` reads.

        Args:
            byteorder: As for `FieldElement.to_bytes`.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> E.Fr.vector([1, 2]).to_bytes() == (1).to_bytes(32) + (2).to_bytes(32)
            True
        """
        data = self._ops.encode(self._packed)
        return _turned(data, self._owner._size) if is_little_endian(byteorder) else data

    def __bytes__(self) -> bytes:
        return self.to_bytes()

    def to_ints(self) -> list[int]:
        """Return the elements as ints.

        Over an extension field it is each element's `to_ints()` in turn, in one flat list. Over
        GF(2^m) it is each element's `int`, and over an extension of that each coefficient's.
        """
        piece, degree = f"{self._owner._width}s", self._owner._numbers
        ints: list[int] = []
        for start in range(0, self._length, _BLOCK):
            data = self[start : start + _BLOCK].to_bytes()
            ints += starmap(int.from_bytes, struct.iter_unpack(piece, data))
        if degree == 1:
            return ints
        return [n for i in range(0, len(ints), degree) for n in reversed(ints[i : i + degree])]

    def __reduce__(self) -> tuple[Any, ...]:
        return self._owner._pickle_vector(self.to_bytes())

    def __repr__(self) -> str:
        if self._owner._numbers > 1 or not self:
            return super().__repr__()
        shown = [
            str(n) if n < 2**64 else f"{hex(n)[: 2 + _DIGITS]}...{hex(n)[-_DIGITS:]}"
            for n in self[:_SHOWN].to_ints()
        ]
        more = ", ..." * (self._length > _SHOWN)
        return f"<{self._owner.name} vector of {self._length}: {', '.join(shown)}{more}>"

    def _operands(self, other: _Operand) -> tuple[Field, VectorHandle, VectorHandle] | None:
        """Return the field of a result and both operands in it, or None for an unknown type."""
        field, ours = self._owner, self
        if type(other) is FieldVector and other._owner is field and other._length == self._length:
            return field, self._packed, other._packed
        if isinstance(other, FieldElement | FieldVector):
            if other.field is not field and other.field._contains(field):
                field, ours = other.field, coerced(other.field, self)
        elif not hasattr(other, "__index__"):
            refuse_list(other)
            return None
        if not isinstance(other, FieldVector):
            return field, ours._packed, field._vectors.pack([field._coerce(other)])
        check_lengths(self._length, other._length)
        return field, ours._packed, coerced(field, other)._packed

    def _binary(self, operation: str, other: _Operand, reflected: bool = False) -> FieldVector:
        if not (operands := self._operands(other)):
            return NotImplemented  # type: ignore[no-any-return]
        field, a, b = operands
        method = getattr(field._vectors, operation)
        return self._of(field, method(b, a) if reflected else method(a, b))

    def __add__(self, other: _Operand) -> FieldVector:
        return self._binary("add", other)

    def __sub__(self, other: _Operand) -> FieldVector:
        return self._binary("sub", other)

    def __rsub__(self, other: FieldLike) -> FieldVector:
        return self._binary("sub", other, reflected=True)

    def __mul__(self, other: _Operand) -> FieldVector:
        return self._binary("scale", other)

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> FieldVector:
        return self._binary("sub", self._owner.zero, reflected=True)

    def __pos__(self) -> Self:
        return self

    def __truediv__(self, other: _Operand) -> FieldVector:
        if isinstance(other, FieldVector | FieldElement):
            return self * other.inverse()
        return self * (self._owner.one / other) if hasattr(other, "__index__") else NotImplemented

    def __rtruediv__(self, other: FieldLike) -> FieldVector:
        is_known = isinstance(other, FieldElement) or hasattr(other, "__index__")
        return self.inverse() * other if is_known else NotImplemented

    def __pow__(self, exponent: SupportsIndex) -> FieldVector:
        field, k = self._owner, as_int(exponent, "an exponent")
        if not k:
            return self._like(self._ops.repeated(field.one._value, self._length))
        base = power = self.inverse() if k < 0 else self
        for bit in f"{field._exponent(k):b}"[1:]:
            power *= power
            if bit == "1":
                power *= base
        return power

    def _zeros(self) -> bytes:
        """Return for each element 1 if it is zero, and 0 if not."""
        return self._ops.compare(self._packed, self._ops.pack([self._owner.zero._value]))

    def inverse(self) -> FieldVector:
        """Invert every element, at the cost of one inversion and three products each.

        Raises:
            ZeroDivisionError: An element is zero. The message gives its index.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> (E.Fr.vector([2, 3]).inverse() * 6).to_ints()
            [3, 2]
        """
        if (inverses := self._ops.inverse(self._packed)) is None:
            place = f"the value at index {self._zeros().index(1)}"
            raise ZeroDivisionError(f"division by zero in {self._owner.name}: {place}")
        return self._like(inverses)

    def sum(self) -> FieldElement:
        """Return the sum of the elements, which is zero if there are none.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> E.Fr.vector([2, 3, 4]).sum()
            BLS12381.Fr(9)
        """
        return self._item(self._ops.sum(self._packed)) if self else self._owner.zero

    def prod(self) -> FieldElement:
        """Return the product of the elements, which is one if there are none.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> E.Fr.vector([2, 3, 4]).prod()
            BLS12381.Fr(24)
        """
        return self._item(self._ops.product(self._packed)) if self else self._owner.one

    def cumsum(self) -> FieldVector:
        """Return the running sums: at index i, the sum of the elements up to and with that one.

        The sum of any stretch is the difference of two of them.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> v = E.Fr.vector([2, 3, 4])
            >>> v.cumsum().to_ints(), v.cumprod().to_ints()
            ([2, 5, 9], [2, 6, 24])
        """
        return self._like(self._ops.running_sums(self._packed))

    def cumprod(self) -> FieldVector:
        """Return the running products, as `cumsum` does the sums."""
        return self._like(self._ops.running_products(self._packed))

    def dot(self, other: Iterable[FieldLike]) -> FieldElement:
        """Return the inner product: the sum of `self[i] * other[i]`.

        Args:
            other: A vector or a list, of elements of the same field or of a subfield, or ints. For
                points, use `Group.msm`.

        Raises:
            InvalidParameter: The lengths differ.
        """
        theirs = coerced(self._owner, other)
        check_lengths(self._length, theirs._length)
        return self._item(self._ops.dot(self._packed, theirs._packed))


def _decoded(field: Field, data: bytes) -> FieldVector:
    if isinstance(packed := field._vectors.decode(data), int):
        raise at_index(packed, field._unreduced())
    return FieldVector._of(field, packed)


def _from_ints(field: Field, ints: list[int]) -> FieldVector:
    if len(ints) > _BLOCK:
        blocks = (_from_ints(field, ints[i : i + _BLOCK]) for i in range(0, len(ints), _BLOCK))
        return next(blocks).concat(*blocks)
    p, size = field.characteristic, field._size
    return _decoded(field, b"".join([(n % p).to_bytes(size) for n in ints]))


def coerced(
    field: Field, values: Iterable[FieldLike], role: str = "values", converts: bool = False
) -> FieldVector:
    """Return values as a vector, as arithmetic takes them; or with `converts`, as a call does."""
    if type(values) is FieldVector and values._owner is field:
        return values
    if isinstance(values, Vector):
        if not isinstance(values, FieldVector) or not (
            field._contains(values._owner) or (converts and field._converts(values._owner))
        ):
            raise field._mismatch(values._owner)
        if field.degree == 1:
            return _decoded(field, values.to_bytes())
    items: list[Any] = listed(field, values, role)
    if (kinds := {*map(type, items)}) == {int} and not field.polynomial:
        return _from_ints(field, items)
    if kinds == {FieldElement} and all(a._field is field for a in items):
        handles = [a._value for a in items]
    else:
        handles = for_each((lambda a: field(a)._value) if converts else field._coerce, items)
    return FieldVector._of(field, field._vectors.pack(handles))


def from_bytes(field: Field, data: BytesLike, byteorder: str, reduce: bool) -> FieldVector:
    data, size = as_bytes(data), field._size
    length, rest = divmod(len(data), size)
    if rest:
        from_bytes(field, data[:-rest], byteorder, reduce)  # An earlier fault is named first.
        error = InvalidEncoding(f"{field.name}: an element is {size} bytes, got {rest}")
        raise at_index(length, error)
    checked_length(field, length)
    if is_little_endian(byteorder):
        data = _turned(data, size)
    if as_bool(reduce, "reduce"):
        return FieldVector._of(field, field._vectors.reduce(data, field._width))
    return _decoded(field, data)


def powers(field: Field, x: FieldLike, n: SupportsIndex) -> FieldVector:
    return FieldVector._of(field, field._vectors.powers(field._coerce(x), checked_length(field, n)))


def random(field: Field, n: SupportsIndex, rng: Rng | None) -> FieldVector:
    """Draw what so many calls of `field.random(rng)` would."""
    n, width, blocks = checked_length(field, n), field._random_width, []
    for count in (min(_BLOCK, n - start) for start in range(0, n, _BLOCK)):
        if rng is None:
            data = random_bytes(None, count * field._numbers * width)
        else:  # How a generator's bytes are asked for may change them.
            data = b"".join(field._random_bytes(rng) for _ in range(count))
        blocks.append(field._vectors.reduce(data, width))
    return FieldVector._of(field, field._vectors.join(blocks))
