"""The type of polynomials."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, SupportsIndex, TypeAlias, overload

from .._algebra.displayed import Displayed
from .._algebra.field import Field, FieldElement, FieldLike
from .._algebra.internal import mismatch
from .._algebra.vector import internal
from .._algebra.vector.elements import FieldVector
from .._base.arguments import Rng, as_int, int_or_none
from .._base.errors import InvalidParameter
from .._base.frozen import Immutable
from .._base.published import published
from . import _ring as ring
from . import _tree as tree

MAX_POWER_DEGREE = 2**24

_Operand: TypeAlias = "Polynomial | FieldLike"


def checked_field(field: Field) -> Field:
    if not isinstance(field, Field):
        raise TypeError(f"expected a field such as E.Fr, got {type(field).__name__}")
    if field.polynomial:  # Derivatives, roots and transforms all count on an odd characteristic.
        raise InvalidParameter(f"poly takes no binary field, which {field.name} is")
    return field


def vector_of(field: Field, values: Iterable[FieldLike]) -> FieldVector:
    return internal.vector(checked_field(field), values)


@published("miracl_core.poly")
class Polynomial(Displayed, Immutable):
    """A polynomial in one variable over a field. It is immutable, hashable and picklable.

    Operators, for polynomials `f` and `g`, with ints and field elements mixing in on either side:

    - `f + g`, `f - g`, `f * g`, `-f` and `f == g`.
    - `divmod(f, g)`, `f // g` and `f % g`. Division by zero raises `ZeroDivisionError`.
    - `f / g`, which divides exactly: a remainder raises `InvalidParameter`.
    - `f ** k`, for an int k of 0 or more that gives a degree of at most 2^24.
    - `f(x)`, the value at x; `f(v)`, the values at a vector; and `f(g)`, a composition.
    - `bool(f)`, which is false for the zero polynomial.

    Args:
        field: The field of the coefficients, such as `E.Fr`.
        coefficients: Elements or ints, constant term first. Zeros at the end are dropped.

    Example:
        >>> from miracl_core.curves import BLS12381 as E
        >>> from miracl_core.poly import Polynomial
        >>> X = Polynomial(E.Fr, [0, 1])
        >>> f = X**3 + 2 * X + 5
        >>> f(2), (f - f(2)) / (X - 2) == X**2 + 2 * X + 6
        (BLS12381.Fr(17), True)
    """

    __slots__ = ("_values",)
    _values: FieldVector

    def __new__(cls, field: Field, coefficients: Iterable[FieldLike]) -> Polynomial:
        return cls._of(vector_of(field, coefficients))

    @classmethod
    def _of(cls, values: FieldVector) -> Polynomial:
        self = object.__new__(cls)
        self._values = ring.trimmed(values)
        return self

    @classmethod
    def random(cls, field: Field, degree: SupportsIndex, rng: Rng | None = None) -> Polynomial:
        """Return a polynomial whose coefficients, up to a degree, are uniformly random.

        The highest may be zero like any other, as secret sharing needs. In a field of cryptographic
        size that never happens.

        Args:
            field: The field of the coefficients, such as `E.Fr`.
            degree: The highest power of X, or -1 for the zero polynomial.
            rng: Any object with `randbytes(n)`, such as `random.Random(1)`. None means the
                operating system's generator.

        Raises:
            InvalidParameter: The degree is below -1, or the coefficients would not fit a vector.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> from miracl_core.poly import Polynomial
            >>> Polynomial.random(E.Fr, 5)
            <Polynomial of degree 5 over BLS12381.Fr>
        """
        if (degree := as_int(degree, "a degree")) < -1:
            raise InvalidParameter("a degree must be -1 or more")
        return cls._of(checked_field(field).random_vector(degree + 1, rng))

    @property
    def field(self) -> Field:
        """The field of the coefficients."""
        return self._values.field

    @property
    def coefficients(self) -> tuple[FieldElement, ...]:
        """The coefficients, constant term first, with no zeros at the end.

        The zero polynomial has none.
        """
        return tuple(self._values)

    def to_vector(self) -> FieldVector:
        """Return `coefficients` as a vector, which takes no time.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> from miracl_core.poly import Polynomial
            >>> Polynomial(E.Fr, [5, 2, 0, 1]).to_vector()
            <BLS12381.Fr vector of 4: 5, 2, 0, 1>
        """
        return self._values

    @property
    def degree(self) -> int:
        """The highest power of X whose coefficient is not zero, or -1 for the zero polynomial."""
        return len(self._values) - 1

    @overload
    def __call__(self, x: FieldLike) -> FieldElement: ...
    @overload
    def __call__(self, x: FieldVector) -> FieldVector: ...
    @overload
    def __call__(self, x: Polynomial) -> Polynomial: ...
    def __call__(
        self, x: FieldLike | FieldVector | Polynomial
    ) -> FieldElement | FieldVector | Polynomial:
        """Return the polynomial's value at a point or at each of a vector, or its composition.

        Args:
            x: An element of `field` or of a subfield, or an int; a vector of those; or a polynomial
                g, taken as public, for the polynomial f(g(X)).

        Raises:
            InvalidParameter: A composition would have a degree above 2^24.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> from miracl_core.poly import Polynomial
            >>> X = Polynomial(E.Fr, [0, 1])
            >>> f = X**2 + 1
            >>> f(3), f(E.Fr.vector([1, 2])), f(X + 1) == X**2 + 2 * X + 2
            (BLS12381.Fr(10), <BLS12381.Fr vector of 2: 2, 5>, True)
        """
        if isinstance(x, Polynomial):
            return self._composed(Polynomial._values_in(x, self.field))
        if isinstance(x, FieldVector):
            return tree.evaluate(self._values, vector_of(self.field, x))
        return internal.horner(self._values, internal.single(self.field, x))[0]

    def _composed(self, inner: FieldVector) -> Polynomial:
        if max(self.degree, 0) * (len(inner) - 1) > MAX_POWER_DEGREE:
            raise InvalidParameter(f"a composition may have a degree of at most {MAX_POWER_DEGREE}")
        internal.checked_length(self.field, max(self.degree, 0) * max(len(inner) - 1, 0) + 1)
        if len(inner) <= 1:
            return self._of(internal.horner(self._values, ring.padded(inner, 1)))
        # f(cX) is common, and needs no products of polynomials.
        if len(inner) == 2 and not inner[0]:
            return self._of(self._values * self.field.powers(inner[1], len(self._values)))
        return self._of(ring.composed(self._values, inner))

    def evaluate(self, xs: Iterable[FieldLike]) -> list[FieldElement]:
        """Return the list of the polynomial's values at many points.

        This is quicker than one call for each. For a result that is a vector, call it on one.

        Args:
            xs: Elements of `field`, or ints. They may repeat.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> from miracl_core.poly import Polynomial
            >>> Polynomial(E.Fr, [5, 2, 0, 1]).evaluate([0, 1, 2])
            [BLS12381.Fr(5), BLS12381.Fr(8), BLS12381.Fr(17)]
        """
        return list(self(vector_of(self.field, xs)))

    def derivative(self) -> Polynomial:
        """Return the formal derivative.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> from miracl_core.poly import Polynomial
            >>> X = Polynomial(E.Fr, [0, 1])
            >>> (X**3 + 2 * X + 5).derivative() == 3 * X**2 + 2
            True
        """
        return self._of(ring.derivative(self._values))

    def roots(self) -> list[FieldElement]:
        """Return the elements of `field` at which the value is zero, each once, from the least up.

        The time depends on the coefficients, so they must be public. It grows with the square of
        the degree.

        Raises:
            InvalidParameter: The polynomial is zero, so that every element is a root.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> from miracl_core.poly import Polynomial
            >>> X = Polynomial(E.Fr, [0, 1])
            >>> ((X - 3) ** 2 * (X - 2) * (X**2 - 7)).roots()
            [BLS12381.Fr(2), BLS12381.Fr(3)]
        """
        from ._roots import distinct_roots  # noqa: PLC0415 (`random` is slow to import)

        if not self:
            raise InvalidParameter("every element is a root of the zero polynomial")
        return distinct_roots(self._values)

    def __bool__(self) -> bool:
        return bool(self._values)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Polynomial):
            return self.field.zero == other.field.zero and self._values == other._values
        if isinstance(other, FieldElement) or int_or_none(other) is not None:
            return self.degree < 1 and self(0) == other
        return NotImplemented

    def __hash__(self) -> int:
        return hash(self(0) if self.degree < 1 else self._values)

    def __repr__(self) -> str:
        return f"<Polynomial of degree {self.degree} over {self.field.name}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Polynomial, (self.field, self._values)

    def _values_in(self, field: Field) -> FieldVector:
        """Return the coefficients, or raise `TypeError` unless they are in this field."""
        if self.field is not field:
            raise mismatch(field, self.field)
        return self._values

    def _operand(self, other: _Operand) -> FieldVector | None:
        """Return an operand's coefficients, or None if its type does not mix with polynomials."""
        if isinstance(other, Polynomial):
            return Polynomial._values_in(other, self.field)
        if isinstance(other, FieldElement | SupportsIndex):  # Last, as a protocol is slow to test.
            return ring.trimmed(internal.single(self.field, other))
        return None

    def _binary(
        self, operation: Callable[[FieldVector, FieldVector], FieldVector], other: _Operand
    ) -> Polynomial:
        if (values := self._operand(other)) is None:
            return NotImplemented  # type: ignore[no-any-return]
        return self._of(operation(self._values, values))

    def __add__(self, other: _Operand) -> Polynomial:
        return self._binary(ring.add, other)

    def __sub__(self, other: _Operand) -> Polynomial:
        return self._binary(ring.sub, other)

    def __rsub__(self, other: FieldLike) -> Polynomial:
        return (-self).__add__(other)

    def __mul__(self, other: _Operand) -> Polynomial:
        return self._binary(ring.product, other)

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> Polynomial:
        return self._of(-self._values)

    def __pow__(self, exponent: SupportsIndex) -> Polynomial:
        k = as_int(exponent, "an exponent")
        if k < 0 or k * self.degree > MAX_POWER_DEGREE:
            limit = f"give a degree of at most {MAX_POWER_DEGREE}"
            raise InvalidParameter(f"a polynomial's exponent must be 0 or more, and {limit}")
        internal.checked_length(self.field, max(k * self.degree, 0) + 1)
        # X^n is common, and needs no products.
        shift = max(internal.zero_flags(self._values).find(0), 0)
        base, power = self._values[shift:], self.field.vector([1])
        for bit in f"{k:b}":
            power = ring.product(power, power)
            power = ring.product(power, base) if bit == "1" else power
        return self._of(ring.shifted(power, shift * k))

    def __divmod__(self, other: _Operand) -> tuple[Polynomial, Polynomial]:
        if (divisor := self._operand(other)) is None:
            raise TypeError(f"cannot divide a polynomial by a {type(other).__name__}")
        if not divisor:
            raise ZeroDivisionError("division by the zero polynomial")
        quotient, remainder = ring.divide(self._values, divisor)
        return self._of(quotient), self._of(remainder)

    def __floordiv__(self, other: _Operand) -> Polynomial:
        return divmod(self, other)[0]

    def __mod__(self, other: _Operand) -> Polynomial:
        return divmod(self, other)[1]

    def __truediv__(self, other: _Operand) -> Polynomial:
        """Divide exactly. A remainder raises `InvalidParameter`."""
        quotient, remainder = divmod(self, other)
        if remainder:
            raise InvalidParameter("the division leaves a remainder; use // or divmod")
        return quotient

    def _constant(self, value: FieldLike) -> Polynomial:
        return self._of(internal.single(self.field, value))

    def __rdivmod__(self, other: FieldLike) -> tuple[Polynomial, Polynomial]:
        return divmod(self._constant(other), self)

    def __rfloordiv__(self, other: FieldLike) -> Polynomial:
        return self._constant(other) // self

    def __rmod__(self, other: FieldLike) -> Polynomial:
        return self._constant(other) % self

    def __rtruediv__(self, other: FieldLike) -> Polynomial:
        return self._constant(other) / self
