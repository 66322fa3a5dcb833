"""The elements of finite fields."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NoReturn, SupportsIndex, TypeAlias

from .._base.arguments import as_int, int_or_none
from .._base.errors import InvalidParameter
from .._base.frozen import Value
from .._base.published import published
from .._params.integers import is_residue
from . import _polynomials
from ._arguments import as_positive
from ._polynomials import Coefficients
from ._roots import square_root
from ._typeset import Typeset, monomial, polynomial

if TYPE_CHECKING:
    from ._field import GF

ElementLike: TypeAlias = "Element | SupportsIndex"


def new_element(field: GF, ints: Coefficients) -> Element:
    """Make an element from `field.degree` reduced coefficients."""
    self = object.__new__(Element)
    self._field, self._ints = field, ints
    return self


@published("miracl_core.textbook")
class Element(Typeset, Value):
    """An element of a finite field: a polynomial in the field's generator, made by calling a `GF`.

    It has `+`, `-`, `*`, `/` and `**`. Ints and elements of GF(p) mix with those of GF(p^k), and
    two different extensions raise `TypeError`, even in `==`. An element equals every int that is
    congruent to it. `int(a)` works for an element that lies in GF(p).

    Example:
        >>> from miracl_core import textbook
        >>> i = textbook.GF(23, modulus=[1, 0, 1], name="i").generator
        >>> (2 * i + 3) ** 2, 1 / i
        (12*i + 5, 22*i)
    """

    __slots__ = ("_field", "_ints")
    _made_by = "a field, as in GF(7)(3)"
    _field: GF
    _ints: Coefficients

    @property
    def field(self) -> GF:
        """The field that the element belongs to."""
        return self._field

    def to_ints(self) -> list[int]:
        """Return the coefficients, the constant first. There are always `field.degree` of them.

        Example:
            >>> from miracl_core import textbook
            >>> i = textbook.GF(23, modulus=[1, 0, 1], name="i").generator
            >>> (2 * i + 3).to_ints()
            [3, 2]
        """
        return list(self._ints)

    def _is_constant(self) -> bool:
        return not any(self._ints[1:])

    def _rank(self) -> Coefficients:
        """Return the key that sorts elements as `GF.elements` does."""
        return self._ints[::-1]

    def __int__(self) -> int:
        if not self._is_constant():
            raise TypeError("this element is outside the prime field, so it is no int; use to_ints")
        return self._ints[0]

    def __bool__(self) -> bool:
        return any(self._ints)

    def __repr__(self) -> str:
        terms = [(c, monomial(self._field.name, i)) for i, c in enumerate(self._ints)]
        return polynomial(reversed(terms))

    def __reduce__(self) -> tuple[Any, ...]:
        return self._field, (self._ints,)

    def __hash__(self) -> int:
        # With the field in it, a set can hold elements that `==` would refuse to compare.
        return hash(self._ints[0] if self._is_constant() else (self._ints, self._field._number))

    def __eq__(self, other: object) -> bool:
        p = self._field.characteristic
        if not isinstance(other, Element):
            if (n := int_or_none(other)) is None:
                return NotImplemented
            return self._ints[0] == n % p and self._is_constant()
        if self._field is other._field or self._field == other._field:
            return self._ints == other._ints
        if p != other._field.characteristic:
            return False
        if not (self._is_constant() or other._is_constant()):
            raise self._field._mismatch(other._field)  # It would depend on the embedding.
        return other._is_constant() and self == int(other)

    def _operands(self, other: object) -> tuple[GF, Coefficients, Coefficients] | None:
        """Return the field that holds both, and their coefficients in it."""
        field = self._field
        if isinstance(other, Element):
            if other._field is field:
                return field, self._ints, other._ints
            field = field._joined(other._field)
            return field, field._padded(self._ints), field._padded(other._ints)
        if (n := int_or_none(other)) is None:
            return None
        return field, self._ints, field._padded((n % field.characteristic,))

    def __add__(self, other: ElementLike) -> Element:
        if not (operands := self._operands(other)):
            return NotImplemented
        field, a, b = operands
        p = field.characteristic
        if field.degree == 1:
            return new_element(field, ((a[0] + b[0]) % p,))
        return new_element(field, tuple([(c + d) % p for c, d in zip(a, b, strict=True)]))

    __radd__ = __add__

    def __sub__(self, other: ElementLike) -> Element:
        if not (operands := self._operands(other)):
            return NotImplemented
        field, a, b = operands
        p = field.characteristic
        if field.degree == 1:
            return new_element(field, ((a[0] - b[0]) % p,))
        return new_element(field, tuple([(c - d) % p for c, d in zip(a, b, strict=True)]))

    def __rsub__(self, other: ElementLike) -> Element:
        return (-self).__add__(other)

    def __neg__(self) -> Element:
        p = self._field.characteristic
        return new_element(self._field, tuple([-c % p for c in self._ints]))

    def __pos__(self) -> Element:
        return self

    def __mul__(self, other: ElementLike) -> Element:
        if not (operands := self._operands(other)):
            return NotImplemented
        field, a, b = operands
        if field.modulus is None:
            return new_element(field, (a[0] * b[0] % field.characteristic,))
        return new_element(field, _polynomials.multiply(a, b, field.modulus, field.characteristic))

    __rmul__ = __mul__

    def __truediv__(self, other: ElementLike) -> Element:
        if not (operands := self._operands(other)):
            return NotImplemented
        field, _, divisor = operands
        return self * new_element(field, divisor).inverse()

    def __rtruediv__(self, other: ElementLike) -> Element:
        return self.inverse() * other if self._operands(other) else NotImplemented

    def __pow__(self, exponent: SupportsIndex) -> Element:
        n, field = as_int(exponent, "an exponent"), self._field
        if n < 0:
            return self.inverse() ** -n
        if n >= field.order:  # a^q = a, for zero too.
            n = (n - 1) % (field.order - 1) + 1
        p = field.characteristic
        if field.modulus is None or self._is_constant():
            return field(pow(self._ints[0], n, p))
        return new_element(field, _polynomials.power(self._ints, n, field.modulus, p))

    def __xor__(self, other: object) -> NoReturn:
        raise TypeError("a power is shown as u^2, but Python writes it u**2")

    def inverse(self) -> Element:
        """Return 1/a. Zero raises `ZeroDivisionError`.

        Example:
            >>> from miracl_core import textbook
            >>> textbook.GF(23)(5).inverse()
            14
        """
        field, p = self._field, self._field.characteristic
        if not self:
            raise ZeroDivisionError("division by zero in a finite field")
        if field.modulus is None:
            return new_element(field, (pow(self._ints[0], -1, p),))
        ints = _polynomials.inverse(self._ints, field.modulus, p)
        assert ints
        return new_element(field, ints)

    def frobenius(self, times: SupportsIndex = 1) -> Element:
        """Return the image under the Frobenius map a -> a^p, which fixes exactly GF(p).

        Args:
            times: How often to apply it. A negative number undoes it.

        Example:
            >>> from miracl_core import textbook
            >>> textbook.GF(23, 2)([3, 2]).frobenius()
            21*u + 3
        """
        field, ints, p = self._field, self._ints, self._field.characteristic
        for _ in range(as_int(times, "times") % field.degree):
            ints = _polynomials.combination(ints, _polynomials.frobenius_rows(field.modulus, p), p)
        return new_element(field, ints)

    def _conjugates(self) -> list[Element]:
        found = [self]
        while len(found) < self._field.degree:
            found.append(found[-1].frobenius())
        return found

    def trace(self) -> Element:
        """Return the sum of the k images under Frobenius, as an element of GF(p).

        Example:
            >>> from miracl_core import textbook
            >>> i = textbook.GF(23, modulus=[1, 0, 1], name="i").generator
            >>> (2 * i + 3).trace()
            6
        """
        return self._field.prime_field(sum(self._conjugates(), self._field.zero))

    def norm(self) -> Element:
        """Return the product of the k images under Frobenius, as an element of GF(p).

        Example:
            >>> from miracl_core import textbook
            >>> i = textbook.GF(23, modulus=[1, 0, 1], name="i").generator
            >>> (2 * i + 3).norm()
            13
        """
        product = self._field.one
        for conjugate in self._conjugates():
            product *= conjugate
        return self._field.prime_field(product)

    def is_square(self) -> bool:
        """Say whether the element is a square, which it is exactly if its norm is a square.

        Example:
            >>> from miracl_core import textbook
            >>> [a for a in textbook.GF(7).elements() if a.is_square()]
            [0, 1, 2, 4]
        """
        p = self._field.characteristic
        return p == 2 or is_residue(int(self.norm()), p)

    def sqrt(self) -> Element:
        """Return the square root that comes first in `GF.elements`. The other is its negative.

        Raises:
            InvalidParameter: The element is not a square, or the field is very large.

        Example:
            >>> from miracl_core import textbook
            >>> textbook.GF(23)(2).sqrt(), textbook.GF(23, 2)(-1).sqrt()
            (5, u)
        """
        if not self.is_square():
            raise InvalidParameter(f"this element is not a square in {self._field._label}")
        root = square_root(self)
        return min(root, -root, key=Element._rank)

    def order(self, *, multiple: SupportsIndex | None = None) -> int:
        """Return the multiplicative order: the least n > 0 with a^n = 1.

        Args:
            multiple: A known multiple of it, which saves factoring the field's size less 1.

        Raises:
            InvalidParameter: The element is zero, `multiple` is not one, or factoring fails.

        Example:
            >>> from miracl_core import textbook
            >>> textbook.GF(23)(2).order()
            11
        """
        field = self._field
        if not self:
            raise InvalidParameter("zero has no multiplicative order")
        if multiple is not None:
            return field._units.order(self, as_positive(multiple, "multiple"))
        return field._units.order(self, field.order - 1, field._subfield_units)
