"""Finite fields."""

from __future__ import annotations

import hashlib
import operator
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, count
from math import gcd
from typing import Any, SupportsIndex

from .._base.arguments import Rng, as_int, as_list, int_or_none, random_bytes
from .._base.cached import cached_property
from .._base.errors import InvalidParameter
from .._base.frozen import Frozen
from .._base.published import published
from .._params.integers import byte_length, two_adicity
from . import _embeddings, _limits, _polynomials, _roots
from ._arguments import as_positive, unexpected
from ._element import Element, ElementLike, new_element
from ._groups import Group
from ._integers import divisors, factored, is_prime
from ._polynomials import Coefficients
from ._typeset import Typeset, monomial, polynomial


def _check_size(p: int, degree: int) -> None:
    if degree > _limits.MAX_DEGREE:
        raise InvalidParameter(f"the limit on a field's degree is {_limits.MAX_DEGREE}")
    if degree * p.bit_length() > _limits.MAX_FIELD_BITS:
        raise InvalidParameter(f"the limit on a field's size is {_limits.MAX_FIELD_BITS:,} bits")


def _chosen_modulus(p: int, degree: int) -> Coefficients:
    _check_size(p, degree)
    if p.bit_length() > (limit := _limits.MAX_MODULUS_SEARCH // degree**3):
        raise InvalidParameter(
            f"to choose a modulus of degree {degree}, the limit on p is {limit} bits; give one"
        )
    return _polynomials.first_irreducible(degree, p)


def _coefficients(given: Iterable[ElementLike], p: int) -> Coefficients:
    """Read a list of ints, or of elements that lie in GF(p)."""
    return tuple(
        int(GF(p)(c)) if isinstance(c, Element) else as_int(c, "a coefficient") % p
        for c in as_list(given, "the coefficients")
    )


def _given_modulus(p: int, degree: int | None, given: Iterable[ElementLike]) -> Coefficients:
    modulus = _coefficients(given, p)
    if len(modulus) < 3 or modulus[-1] != 1:
        raise InvalidParameter(
            "the modulus must be monic and of degree 2 or more, with its constant first: "
            "u^2 + 3 is [3, 0, 1]"
        )
    if degree not in (None, len(modulus) - 1):
        raise InvalidParameter(f"the modulus has degree {len(modulus) - 1}, not the one given")
    _check_size(p, len(modulus) - 1)
    if not _polynomials.is_irreducible(modulus, p):
        raise InvalidParameter("the modulus has a factor over GF(p), so it makes no field")
    return modulus


@published("miracl_core.textbook")
class GF(Typeset, Frozen):
    """The finite field GF(p^k): polynomials over the integers modulo p, modulo one of degree k.

    Two fields are equal if they have the same prime, modulus and name.

    Args:
        p: The characteristic, a prime of at most 2,048 bits.
        degree: k, at most 128. Without it and a modulus, this is the prime field.
        modulus: The coefficients of a monic, irreducible polynomial, the constant first. The
            default is the first such among u^k + 1, u^k + 2, ..., u^k + u + 1, ..., where
            coefficients below 16 are tried first.
        name: The letters that stand for the generator, a root of the modulus.

    Attributes:
        characteristic: p.
        order: The number of elements, p^k.
        zero: The element 0.
        one: The element 1.

    Raises:
        InvalidParameter: p is not prime, the modulus is reducible, or the field is too large.

    Example:
        >>> from miracl_core import textbook
        >>> F = textbook.GF(47, modulus=[5, 0, -4, 0, 1])
        >>> F
        GF(47^4) with u^4 + 43*u^2 + 5 = 0
        >>> F([29, 0, 31]) == 31 * F.generator**2 + 29
        True
    """

    def __init__(
        self,
        p: SupportsIndex,
        degree: SupportsIndex | None = None,
        *,
        modulus: Iterable[ElementLike] | None = None,
        name: str = "u",
    ) -> None:
        p = as_int(p, "p")
        k = None if degree is None else as_positive(degree, "the degree")
        if p.bit_length() > _limits.MAX_PRIME_BITS:
            raise InvalidParameter(f"the limit on p is {_limits.MAX_PRIME_BITS:,} bits")
        if not is_prime(p):
            raise InvalidParameter("p is not a prime; the field of p^k elements is GF(p, k)")
        if not isinstance(name, str):
            raise TypeError(f"name must be a str, got {type(name).__name__}")
        if not name.isalpha() or len(name) > 16 or name in ("x", "y", "O"):
            raise InvalidParameter("name must be 1 to 16 letters, and not x, y or O")
        self.modulus: Coefficients | None = None
        if modulus is not None:
            self.modulus = _given_modulus(p, k, modulus)
        elif k and k > 1:
            self.modulus = _chosen_modulus(p, k)
        self.characteristic = p
        self.degree = len(self.modulus) - 1 if self.modulus else 1
        self.order: int = p**self.degree
        self.name = name
        self._key = (p, self.modulus, name) if self.modulus else (p,)
        self._number = hash((p, self.modulus or (), *map(ord, name)))
        """Tells extensions apart in hashes. That of a str would differ from run to run."""
        self._label = f"GF({monomial(str(p), self.degree)})"
        self.zero, self.one = self(0), self(1)

    def __call__(self, value: ElementLike | Iterable[ElementLike]) -> Element:
        """Return an element of this field.

        Args:
            value: An int; up to k coefficients, the constant first; an element of this field; or
                one that lies in GF(p).

        Raises:
            InvalidParameter: There are too many coefficients.
        """
        p = self.characteristic
        if isinstance(value, Element):
            if value.field == self:
                return new_element(self, value._ints)
            if value.field.characteristic != p or not value._is_constant():
                raise self._mismatch(value.field)
            value = int(value)
        if (n := int_or_none(value)) is not None:
            return new_element(self, self._padded((n % p,)))
        if not isinstance(value, Iterable):
            raise unexpected("an int, coefficients or a textbook element", value)
        ints = _coefficients(value, p)
        if len(ints) > self.degree:
            raise InvalidParameter(f"{len(ints)} coefficients are too many for {self._label}")
        return new_element(self, self._padded(ints))

    def _padded(self, ints: Coefficients) -> Coefficients:
        return ints + (0,) * (self.degree - len(ints))

    def _mismatch(self, other: GF) -> TypeError:
        message = f"these are different fields: {self}, and {other}"
        if self.characteristic == other.characteristic:
            message += "; K.embed(a) moves an element, C.over(K) a curve, and C(P) a point"
        return TypeError(message)

    def _joined(self, other: GF) -> GF:
        """Return the one of two fields that plainly holds the other."""
        if self.characteristic == other.characteristic:
            if other.degree == 1 or self == other:
                return self
            if self.degree == 1:
                return other
        raise self._mismatch(other)

    def _rank(self) -> tuple[object, ...]:
        """Return a key that puts subfields first, and fields of one size in a fixed order."""
        return self.degree, *self._key

    def __eq__(self, other: object) -> bool:
        return self._key == other._key if isinstance(other, GF) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key)

    def __repr__(self) -> str:
        if not self.modulus:
            return self._label
        terms = [(c, monomial(self.name, i)) for i, c in enumerate(self.modulus)]
        return f"{self._label} with {polynomial(reversed(terms))} = 0"

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(GF, modulus=self.modulus, name=self.name), (self.characteristic,)

    @cached_property
    def prime_field(self) -> GF:
        """The subfield GF(p)."""
        return GF(self.characteristic) if self.modulus else self

    @property
    def generator(self) -> Element:
        """The root of the modulus, whose powers are a basis. In GF(p), `primitive_element()`."""
        return self([0, 1]) if self.modulus else self.primitive_element()

    def _element(self, n: int) -> Element:
        return new_element(self, _polynomials.digits(n, self.characteristic, self.degree))

    def elements(self) -> list[Element]:
        """Return all elements, in the order 0, 1, ..., u, u + 1, ... There may be 65,536.

        Example:
            >>> from miracl_core import textbook
            >>> textbook.GF(2, 2).elements()
            [0, 1, u, u + 1]
        """
        _limits.require_listable(self.order, "this field")
        return [self._element(n) for n in range(self.order)]

    def random(self, rng: Rng | None = None) -> Element:
        """Return a random element.

        Args:
            rng: A source such as `random.Random(1)`. The default is the operating system's.

        Example:
            >>> from miracl_core import textbook
            >>> a = textbook.GF(5, 2).random()
            >>> a**25 == a
            True
        """
        return self._element(int.from_bytes(random_bytes(rng, byte_length(self.order) + 16)))

    def _samples(self) -> Iterator[Element]:
        """Yield elements that look random, and are the same in every run."""
        for n in count():
            stream = hashlib.shake_128(n.to_bytes(8))
            yield self._element(int.from_bytes(stream.digest(byte_length(self.order) + 8)))

    def _simplest(self) -> Iterator[Element]:
        """Yield the units from u on, and last the constants, which an extension makes powers."""
        p = self.characteristic
        return map(self._element, chain(range(p, self.order), range(1, p)))

    @cached_property
    def _two_power_root(self) -> Element:
        """A root of unity whose order is the largest power of 2."""
        non_square = next(a for a in self._simplest() if not a.is_square())
        return non_square ** ((self.order - 1) >> two_adicity(self.order - 1))

    @cached_property
    def _units(self) -> Group[Element]:
        return Group(self, self.one, operator.mul, operator.pow)

    @property
    def _subfield_units(self) -> list[int]:
        """How many units each subfield has. Each divides this field's, which helps to factor it."""
        return [self.characteristic**d - 1 for d in divisors(self.degree)]

    def _is_primitive(self, a: Element, primes: Iterable[int]) -> bool:
        """Say whether a unit is an l-th power for none of these primes l, which divide q - 1."""
        return all(a ** ((self.order - 1) // prime) != 1 for prime in primes)

    def primitive_element(self) -> Element:
        """Return the first element whose powers are all the elements but zero.

        Example:
            >>> from miracl_core import textbook
            >>> textbook.GF(23).primitive_element(), textbook.GF(23, 2).primitive_element()
            (5, u + 2)
        """
        primes = factored(self.order - 1, self._subfield_units)
        return next(a for a in self._simplest() if self._is_primitive(a, primes))

    def roots(self, coefficients: Iterable[ElementLike]) -> list[Element]:
        """Return the distinct roots that a polynomial has in this field, in order.

        Args:
            coefficients: Those of the polynomial, the constant first.

        Raises:
            InvalidParameter: The polynomial is zero, or the work is too large.

        Example:
            >>> from miracl_core import textbook
            >>> textbook.GF(59, 2).roots([-1, 0, 0, 1])
            [1, 24*u + 29, 35*u + 29]
        """
        f = _roots.trimmed([self(c) for c in as_list(coefficients, "the coefficients")])
        if not f:
            raise InvalidParameter("every element is a root of the zero polynomial")
        return sorted(_roots.roots(self, f), key=Element._rank)

    def embed(self, a: Element) -> Element:
        """Return the image in this field of an element of another.

        Its conjugates under Frobenius would do as well. The choice is the same in each run, and
        the same by way of any other fields that hold the element.

        Args:
            a: An element of a subfield, or of any field if it lies in a subfield of both.

        Raises:
            InvalidParameter: This field does not hold the element.

        Example:
            >>> from miracl_core import textbook
            >>> i = textbook.GF(7, 2, name="i").generator
            >>> textbook.GF(7, 4).embed(i) ** 2
            6
        """
        if not isinstance(a, Element):
            raise unexpected("a textbook element", a)
        p, source = self.characteristic, a.field
        if source == self or (source.characteristic == p and a._is_constant()):
            return self(a)
        if source.characteristic != p:
            raise InvalidParameter(f"{source._label} is no subfield of {self._label}")
        if a.frobenius(degree := gcd(source.degree, self.degree)) != a:
            raise InvalidParameter(
                f"this element of {source._label} is outside {self._label}: it is in no subfield "
                "of both"
            )
        rows = _embeddings.matrix(source, self, degree)
        return new_element(self, _polynomials.combination(a._ints, rows, p))
