"""The elements of finite fields, and their arithmetic."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, TypeAlias, cast

from ..._backends.interface.curves import BinaryFieldOps, FieldHandle
from ..._base.arguments import as_int, int_or_none, is_little_endian
from ..._base.errors import InvalidParameter
from ..._base.frozen import Value
from ..._base.published import published
from ..displayed import SMALL, Displayed

if TYPE_CHECKING:
    from ._field import Field

FieldLike: TypeAlias = "FieldElement | SupportsIndex"

_new = object.__new__


@published("miracl_core")
class FieldElement(Displayed, Value):
    """An element of a finite field, made by calling the `Field`, as in `E.Fp(5)`.

    Operators, for elements `a` and `b`:

    - `a + b`, `a - b`, `a * b`, `a / b` and `-a`. Ints and elements of subfields mix in, on either
      side. Division by zero raises `ZeroDivisionError`.
    - `a ** k`, for any int k. The time depends on k.
    - `a == b`. An element equals every int congruent to it, and hashes as the one in [0, p).
    - `int(a)`, which raises `TypeError` outside the prime field; `bytes(a)`; and `bool(a)`, which
      is false for zero.

    In GF(2^m), `int(a)` is the integer of the bits, and the one int that `a` equals. Arithmetic
    there with an int other than 0 or 1 raises `TypeError`, as `2 * a` could mean two things.

    `sum` and `math.prod` work, but give an int for an empty list. For a result that is always an
    element, to type checkers too, write `sum(values, F.zero)` or `math.prod(values, start=F.one)`.

    The repr shows the value, so do not print a secret one.

    Example:
        >>> from miracl_core.curves import BLS12381 as E
        >>> a = E.Fp2(1, 2)
        >>> a * a + 3
        BLS12381.Fp2(0, 4)
        >>> int(E.Fr(12) / 4), a / a == 1
        (3, True)
    """

    __slots__ = ("_field", "_value")
    _made_by = "a field, as in E.Fp(5) or E.Fp.from_bytes(data)"
    _field: Field
    _value: FieldHandle

    @classmethod
    def _of(cls, field: Field, value: FieldHandle) -> FieldElement:
        self = _new(cls)
        self._field, self._value = field, value
        return self

    @property
    def field(self) -> Field:
        """The field that the element belongs to."""
        return self._field

    def to_bytes(self, *, byteorder: Literal["big", "little"] = "big") -> bytes:
        """Return the element as bytes, which `Field.from_bytes` reads.

        Args:
            byteorder: With "big", they are the coefficients over the prime field, highest first as
                in MIRACL Core, each big-endian and as long as the prime. "little" gives the same
                bytes in reverse, as arkworks and RFC 8032 have them.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> E.Fr(258).to_bytes(byteorder="little")[:3].hex()
            '020100'
        """
        data = self._field._ops.encode(self._value)
        return data[::-1] if byteorder != "big" and is_little_endian(byteorder) else data

    def __bytes__(self) -> bytes:
        return self.to_bytes()

    def _pieces(self, size: int) -> list[bytes]:
        data = self.to_bytes()
        return [data[end - size : end] for end in range(len(data), 0, -size)]

    def _numbers(self) -> list[int]:
        """Return the numbers that the bytes hold, lowest first. In GF(2^m) there is one."""
        return [int.from_bytes(piece) for piece in self._pieces(self._field._width)]

    def to_ints(self) -> list[int]:
        """Return the `field.degree` coefficients over the prime field, lowest first, as ints.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> E.Fp2(1, 2).to_ints()
            [1, 2]
        """
        numbers, field = self._numbers(), self._field
        if field.polynomial:
            return [n >> e & 1 for n in numbers for e in range(field.polynomial[0])]
        return numbers

    def coefficients(self) -> tuple[FieldElement, ...]:
        """Return the coefficients over `field.base`, constant term first.

        An element of Fp or Fr is its own one coefficient.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> E.Fp4.from_ints([1, 2, 3, 4]).coefficients()
            (BLS12381.Fp2(1, 2), BLS12381.Fp2(3, 4))
        """
        base = self._field.base
        return tuple(map(base.from_bytes, self._pieces(base._size))) if base else (self,)

    def __int__(self) -> int:
        constant, *rest = self._numbers()
        if any(rest):
            raise TypeError(f"this element of {self._field.name} is not in Fp; use to_ints()")
        return constant

    def __bool__(self) -> bool:
        return not self._field._ops.equal(self._value, self._field.zero._value)

    def __repr__(self) -> str:
        ints = [str(n) if n < 2**32 else hex(n) for n in self._numbers()]
        if len(ints) <= 2:
            return f"{self._field.name}({', '.join(ints)})"
        if self._field.polynomial:  # Its `from_ints` would take single bits.
            return f"{self._field.name}({', '.join(map(repr, self.coefficients()))})"
        return f"{self._field.name}.from_ints([{', '.join(ints)}])"

    def _is_small(self) -> bool:
        return self._field.curve._params.field_order < SMALL

    def __reduce__(self) -> tuple[Any, ...]:
        return self._field.curve._pickle(self._field._label, self.to_bytes())

    def _significant(self) -> tuple[int, ...]:
        """Return the coefficients without high zeros, which are the same in every larger field."""
        vector = self._numbers()
        while len(vector) > 1 and not vector[-1]:
            vector.pop()
        return tuple(vector)

    def __hash__(self) -> int:
        vector = self._significant()
        return hash(vector if len(vector) > 1 else vector[0])

    def __eq__(self, other: object) -> bool:
        field = self._field
        if not isinstance(other, FieldElement):
            if (n := int_or_none(other)) is None:
                return NotImplemented
            return field._equals_int(self._value, n)
        if other._field is field:
            return field._ops.equal(self._value, other._value)
        return (
            field.curve._params == other._field.curve._params
            and (field._label == "Fr") == (other._field._label == "Fr")
            and self._significant() == other._significant()
        )

    def _binary(self, operation: str, other: FieldLike, reflected: bool = False) -> FieldElement:
        field, a = self._field, self._value
        if isinstance(other, FieldElement):
            if other._field is not field and other._field._contains(field):
                field = other._field
                a = field._coerce(self)
        elif not hasattr(other, "__index__"):
            return NotImplemented  # type: ignore[no-any-return]
        b = field._coerce(other)
        if reflected:
            a, b = b, a
        if operation == "div":
            operation, b = "mul", FieldElement._of(field, b).inverse()._value
        return FieldElement._of(field, getattr(field._ops, operation)(a, b))

    # For two elements of one field, each of these three does all in one method: a call to another
    # would take longer than the arithmetic.

    def __add__(self, other: FieldLike) -> FieldElement:
        field = self._field
        if type(other) is not FieldElement or other._field is not field:
            return self._binary("add", other)
        result, add = _new(FieldElement), field._ops.add
        result._field, result._value = field, add(self._value, other._value)
        return result

    def __sub__(self, other: FieldLike) -> FieldElement:
        field = self._field
        if type(other) is not FieldElement or other._field is not field:
            return self._binary("sub", other)
        result, sub = _new(FieldElement), field._ops.sub
        result._field, result._value = field, sub(self._value, other._value)
        return result

    def __rsub__(self, other: FieldLike) -> FieldElement:
        return self._binary("sub", other, reflected=True)

    def __mul__(self, other: FieldLike) -> FieldElement:
        field = self._field
        if type(other) is not FieldElement or other._field is not field:
            return self._binary("mul", other)
        result, mul = _new(FieldElement), field._ops.mul
        result._field, result._value = field, mul(self._value, other._value)
        return result

    def __truediv__(self, other: FieldLike) -> FieldElement:
        return self._binary("div", other)

    def __rtruediv__(self, other: FieldLike) -> FieldElement:
        return self._binary("div", other, reflected=True)

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> FieldElement:
        return FieldElement._of(self._field, self._field._ops.neg(self._value))

    def __pos__(self) -> FieldElement:
        return self

    def __pow__(self, exponent: SupportsIndex) -> FieldElement:
        """Raise to any int. The time depends on the exponent, and not on the element."""
        field, k = self._field, as_int(exponent, "an exponent")
        base = self.inverse() if k < 0 else self
        return FieldElement._of(field, field._ops.pow_vartime(base._value, field._exponent(k)))

    def inverse(self) -> FieldElement:
        """Return `1 / self`.

        Raises:
            ZeroDivisionError: The element is zero.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> E.Fr(3).inverse() * 12
            BLS12381.Fr(4)
        """
        if not self:
            raise ZeroDivisionError(f"division by zero in {self._field.name}")
        return FieldElement._of(self._field, self._field._ops.inverse(self._value))

    def frobenius(self) -> FieldElement:
        """Return the Frobenius image: this element to the power of the characteristic.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> E.Fp2(1, 2).frobenius() == E.Fp2(1, -2)
            True
        """
        return FieldElement._of(self._field, self._field._ops.frobenius(self._value))

    def sign(self) -> int:
        """Return the sign, 0 or 1: the parity of the lowest coefficient that is not zero.

        This is sgn0 of RFC 9380. The sign of zero is 0.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> E.Fp(3).sign(), E.Fp(-3).sign(), E.Fp2(0, 3).sign()
            (1, 0, 1)
        """
        return self._field._ops.sign(self._value)

    def is_square(self) -> bool:
        """Say whether the element has a square root in its field. Zero has one.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> E.Fp(-1).is_square(), E.Fp2(-1, 0).is_square()
            (False, True)
        """
        return self._field._ops.is_square(self._value)

    def sqrt(self) -> FieldElement:
        """Return the square root whose `sign` is 0. The other root is its negative.

        In GF(2^m) every element has exactly one root, whose sign may be 1.

        Raises:
            InvalidParameter: The element is not a square; `is_square` tells beforehand.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> E.Fp(4).sqrt() == 2, E.Fp(9).sqrt() == -3
            (True, True)
        """
        if (root := self._field._ops.sqrt(self._value)) is None:
            raise InvalidParameter(f"this element of {self._field.name} is not a square")
        return FieldElement._of(self._field, root)

    def _binary_ops(self) -> BinaryFieldOps:
        if not self._field.polynomial:
            raise TypeError(f"{self._field.name} is not a binary field, as K233.Fp is")
        if self._field.base:
            raise TypeError(
                f"traces are offered in GF(2^m), and not in its extension {self._field.name}"
            )
        return cast("BinaryFieldOps", self._field._ops)

    def trace(self) -> int:
        """Return the trace of an element a of GF(2^m): the sum of a^(2^j) for j below m, 0 or 1.

        Raises:
            TypeError: The field is not GF(2^m).

        Example:
            >>> from miracl_core.curves import K233
            >>> K233.Fp(1).trace(), K233.Fp(2).trace()
            (1, 0)
        """
        return self._binary_ops().trace(self._value)

    def half_trace(self) -> FieldElement:
        """Return the half-trace of an element a of GF(2^m): the sum of a^(4^j) for j below m/2.

        If the trace of a is 0, the roots of v^2 + v = a are this and this plus 1. If not, there
        are none.

        Raises:
            TypeError: The field is not GF(2^m).

        Example:
            >>> from miracl_core.curves import K233
            >>> v = K233.Fp(2).half_trace()
            >>> v * v + v
            K233.Fp(2)
        """
        return FieldElement._of(self._field, self._binary_ops().half_trace(self._value))
