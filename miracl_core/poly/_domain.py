"""Domains: the roots of unity, or a coset of them, as the points that a polynomial is known at."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, SupportsIndex, overload

from .._algebra.field import Field, FieldElement, FieldLike
from .._algebra.internal import element, handle, mismatch
from .._algebra.point import Point
from .._algebra.vector import internal
from .._algebra.vector.elements import FieldVector
from .._algebra.vector.points import PointVector
from .._base.arguments import as_int
from .._base.cached import cached_property
from .._base.errors import InvalidParameter
from .._base.frozen import Frozen
from .._base.published import published
from ._polynomial import Polynomial, checked_field
from ._ring import inverse_transform, padded


@published("miracl_core.poly")
class Domain(Frozen):
    """The n points `coset * w**i`, where w is `field.root_of_unity(n)`.

    A polynomial of degree below n is fixed by its values there, and the number-theoretic transform
    (NTT) goes between those and its coefficients. Over Fr, both may be points of a group. A domain
    is immutable, hashable and picklable, and `len` gives its n.

    Args:
        field: The field to work in, such as `E.Fr`.
        n: A power of 2, up to 2^26, that divides the field's characteristic less 1.
        coset: An element or an int, which is not zero and is taken as public.

    Attributes:
        field: The field of its elements.
        generator: The root of unity w.
        coset: The first of its elements.

    Raises:
        InvalidParameter: `n` is not such a power of 2, or `coset` is zero.

    Example:
        >>> from miracl_core import poly
        >>> from miracl_core.curves import BLS12381 as E
        >>> D = poly.Domain(E.Fr, 2, coset=10)
        >>> D.ntt([5, 2]) == [25, -15]  # 5 + 2X, at 10 and at -10
        True
        >>> D.inverse_ntt([25, -15]), D.evaluate([25, -15], 3)
        (<BLS12381.Fr vector of 2: 5, 2>, BLS12381.Fr(11))
    """

    def __init__(self, field: Field, n: SupportsIndex, *, coset: FieldLike = 1) -> None:
        self.field = checked_field(field)
        if (n := as_int(n, "n")) < 1 or n.bit_count() != 1:
            raise InvalidParameter("a domain's number of values must be a power of 2")
        self.generator = field.root_of_unity(n)
        self._n = internal.checked_length(field, n)
        self.coset = self._element(coset)
        if not self.coset:
            raise InvalidParameter("a coset cannot start at zero")

    def _element(self, value: FieldLike) -> FieldElement:
        return element(self.field, handle(self.field, value))

    def __len__(self) -> int:
        return self._n

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Domain):
            return NotImplemented
        is_same_field = self.field.order == other.field.order
        return is_same_field and (self._n, self.coset) == (other._n, other.coset)

    def __hash__(self) -> int:
        return hash((self._n, self.coset))

    def __repr__(self) -> str:
        coset = f", coset={self.coset!r}" * (self.coset != 1)
        return f"Domain({self.field.name}, {self._n}{coset})"

    def __getstate__(self) -> tuple[Field, int, FieldElement]:
        return self.field, self._n, self.coset

    def __setstate__(self, state: tuple[Field, int, FieldElement]) -> None:
        Domain.__init__(self, *state[:2], coset=state[2])

    @cached_property
    def elements(self) -> FieldVector:
        """The vector of its n points, in natural order: `coset * w**i` is at index i."""
        powers = self.field.powers(self.generator, self._n)
        return powers if self.coset == 1 else powers * self.coset

    @cached_property
    def _roots(self) -> FieldVector:
        return internal.roots(self.field, self._n)

    @cached_property
    def _shifts(self) -> FieldVector:
        return self.field.powers(self.coset, self._n)

    @cached_property
    def _inverse_shifts(self) -> FieldVector:
        return self.field.powers(1 / self.coset, self._n)

    def _vector(self, given: Iterable[Any]) -> Any:
        """Return n elements of the field, or n proven points whose scalars it has, as a vector."""
        items: Any = given
        if not isinstance(given, FieldVector | PointVector):
            items = internal.listed(self.field, given, "values")
        if len(items) != self._n:
            raise InvalidParameter(f"the domain has {self._n} points, but got {len(items)} values")
        if not isinstance(first := items[0], Point):
            return internal.vector(self.field, items)
        if first.group.curve.Fr is not self.field:
            raise mismatch(first.group.curve.Fr, self.field)
        return internal.proven(first.group.vector(items))

    @overload
    def ntt(self, coefficients: Polynomial | Iterable[FieldLike]) -> FieldVector: ...
    @overload
    def ntt(self, coefficients: Iterable[Point]) -> PointVector: ...
    def ntt(self, coefficients: Any) -> FieldVector | PointVector:
        """Return a polynomial's values at `elements`, as a vector.

        Args:
            coefficients: Exactly n elements, ints or points, constant term first; or a `Polynomial`
                of degree below n.

        Raises:
            InvalidParameter: The number of coefficients is wrong.
            InvalidPoint: A point is outside the subgroup.
        """
        if isinstance(coefficients, Polynomial):
            coefficients = padded(coefficients.to_vector(), max(self._n, coefficients.degree + 1))
        a = self._vector(coefficients)
        values: FieldVector = internal.transform(
            a if self.coset == 1 else a * self._shifts, self._roots
        )
        return values

    @overload
    def inverse_ntt(self, values: Iterable[FieldLike]) -> FieldVector: ...
    @overload
    def inverse_ntt(self, values: Iterable[Point]) -> PointVector: ...
    def inverse_ntt(self, values: Iterable[Any]) -> FieldVector | PointVector:
        """Return the n coefficients of the polynomial with these values, as a vector.

        From the points of a setup, `tau**i * P`, it makes the same setup in Lagrange form.

        Args:
            values: Exactly n elements, ints or points, in the order of `elements`.

        Raises:
            InvalidParameter: The number of values is wrong.
            InvalidPoint: A point is outside the subgroup.

        Example:
            >>> from miracl_core import poly
            >>> from miracl_core.curves import BLS12381 as E
            >>> D, P = poly.Domain(E.Fr, 4), E.G1.generator
            >>> D.inverse_ntt(P * E.Fr.powers(1234, 4)) == P * D.lagrange_at(1234)
            True
        """
        a: FieldVector = inverse_transform(self._vector(values), self._roots)
        return a if self.coset == 1 else a * self._inverse_shifts

    def vanishing_at(self, z: FieldLike) -> FieldElement:
        """Return the value at z of X^n - coset^n, the polynomial whose roots are `elements`.

        Args:
            z: An element or an int.

        Example:
            >>> from miracl_core import poly
            >>> from miracl_core.curves import BLS12381 as E
            >>> poly.Domain(E.Fr, 4).vanishing_at(3)
            BLS12381.Fr(80)
        """
        return self._element(z) ** self._n - self.coset**self._n

    def _barycentric(self, z: FieldElement) -> tuple[FieldVector, FieldElement] | int:
        """Return the vector of 1/(z - x) and a factor c; or the index of z, if it is an element.

        The Lagrange polynomial of x has the value c * x/(z - x) there.
        """
        gaps, vanishing = z - self.elements, self.vanishing_at(z)
        if not vanishing:
            return internal.zero_flags(gaps).index(1)
        return gaps.inverse(), vanishing / (self._n * self.coset**self._n)

    def lagrange_at(self, z: FieldLike) -> FieldVector:
        """Return the value at z of each Lagrange polynomial: 1 at one element, and 0 at the rest.

        They are the weights that give any polynomial's value at z from its values at `elements`.

        Args:
            z: An element or an int. The time shows only whether it is one of `elements`, and which.
        """
        if isinstance(found := self._barycentric(self._element(z)), int):
            return padded(internal.zeros(self.field, found).concat([1]), self._n)
        inverses, factor = found
        return inverses * self.elements * factor

    @overload
    def evaluate(self, values: Iterable[FieldLike], z: FieldLike) -> FieldElement: ...
    @overload
    def evaluate(self, values: Iterable[Point], z: FieldLike) -> Point: ...
    def evaluate(self, values: Iterable[Any], z: FieldLike) -> FieldElement | Point:
        """Return the value at z of the polynomial with these values, without finding it.

        Args:
            values: Exactly n elements, ints or points, in the order of `elements`.
            z: An element or an int, as for `lagrange_at`.

        Raises:
            InvalidParameter: The number of values is wrong.
            InvalidPoint: A point is outside the subgroup.
        """
        known, point = self._vector(values), self._element(z)
        if isinstance(known, PointVector):
            return known.group.msm(known, self.lagrange_at(point))
        assert isinstance(known, FieldVector)
        if isinstance(found := self._barycentric(point), int):
            return known[found]
        inverses, factor = found
        # x/(z - x) is z/(z - x) - 1, which spares a product for each x.
        return factor * (point * known.dot(inverses) - known.sum())
