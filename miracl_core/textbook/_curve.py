"""Elliptic curves in short Weierstrass form."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator
from math import gcd, prod
from typing import Any, SupportsIndex, TypeAlias

from .._algebra.curve import Curve
from .._base.arguments import Rng, as_int, random_bytes
from .._base.cached import cached_property
from .._base.errors import InvalidEncoding, InvalidParameter, InvalidPoint
from .._base.frozen import Frozen
from .._base.published import published
from . import _counting, _maps, _structure
from ._arguments import as_positive, unexpected
from ._element import Element, ElementLike
from ._field import GF
from ._forms import Form
from ._groups import Group
from ._integers import divisors, factored, small_embedding_degree
from ._limits import require_listable, require_steps
from ._maps import Isomorphism
from ._point import Point, as_point, new_point
from ._typeset import Typeset, polynomial

Coordinate: TypeAlias = "ElementLike | Iterable[ElementLike]"


@published("miracl_core.textbook")
class EllipticCurve(Typeset, Frozen):
    """The curve y^2 = x^3 + ax + b over a finite field, whose points form a group.

    Calling it makes a point, and `P in C` says whether one is on it, over this field.

    Args:
        field: A `GF` of any characteristic but 2, where every such equation is singular.
        a: The coefficient of x, as anything that the field takes.
        b: The constant.

    Attributes:
        identity: O, the point at infinity.

    Raises:
        InvalidParameter: The curve is singular.

    Example:
        >>> from miracl_core import textbook
        >>> C = textbook.EllipticCurve(textbook.GF(47), 21, 15)
        >>> C
        y^2 = x^3 + 21*x + 15 over GF(47)
        >>> C.order(), C(45, 23).order(), C.embedding_degree(17)
        (51, 17, 4)
    """

    def __init__(self, field: GF, a: Coordinate, b: Coordinate) -> None:
        if not isinstance(field, GF):
            raise unexpected("a field such as textbook.GF(23)", field)
        if field.characteristic == 2:
            raise InvalidParameter("in characteristic 2 every curve y^2 = x^3 + ax + b is singular")
        self.field, self.a, self.b = field, field(a), field(b)
        if not self.discriminant():
            raise InvalidParameter("the curve is singular: 4a^3 + 27b^2 = 0")
        self.identity = new_point(self, None)
        self._source: Curve | None = None
        """The package's curve that this was converted from, which knows its number of points."""

    def _with_source(self, source: Curve | None) -> EllipticCurve:
        """Finish a curve that has just been made."""
        vars(self)["_source"] = source
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return EllipticCurve, (self.field, self.a, self.b), self._source

    def __setstate__(self, source: object) -> None:
        if not isinstance(source, Curve) or Form(source).coefficients != (self.a, self.b):
            raise InvalidEncoding("this pickle is malformed")
        self._with_source(source)

    def __repr__(self) -> str:
        right = polynomial([(1, "x^3"), (self.a, "x"), (self.b, "")])
        return f"y^2 = {right} over {self.field._label}"

    def _has_equation_of(self, other: EllipticCurve) -> bool:
        """Say whether two curves are one, perhaps over different fields."""
        if self is other:
            return True
        field = self.field
        if field == other.field:
            return self.a == other.a and self.b == other.b
        if field.characteristic != other.field.characteristic or field.degree % other._base_degree:
            return False
        return (field.embed(other.a), field.embed(other.b)) == (self.a, self.b)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, EllipticCurve):
            return NotImplemented
        return self.field == other.field and self._has_equation_of(other)

    def __hash__(self) -> int:
        return hash((self.field, self.a, self.b))

    def _joined(self, other: EllipticCurve) -> EllipticCurve:
        """Return the one of two curves that plainly holds the points of both."""
        field = self.field._joined(other.field)
        if not self._has_equation_of(other):
            raise TypeError(f"these are different curves: {self}, and {other}")
        return self if field is self.field else other

    def discriminant(self) -> Element:
        """Return -16(4a^3 + 27b^2), which is zero only if the cubic has a repeated root.

        Example:
            >>> from miracl_core import textbook
            >>> C = textbook.EllipticCurve(textbook.GF(23), 1, 1)
            >>> C.discriminant()
            10
        """
        return -16 * (4 * self.a**3 + 27 * self.b**2)

    def j_invariant(self) -> Element:
        """Return 1728 * 4a^3/(4a^3 + 27b^2), which a curve shares with exactly its twists.

        Example:
            >>> from miracl_core import textbook
            >>> C = textbook.EllipticCurve(textbook.GF(23), 1, 1)
            >>> C.j_invariant(), C.twist().j_invariant()
            (13, 13)
        """
        return -1728 * (4 * self.a) ** 3 / self.discriminant()

    # Points

    def _y_squared(self, x: Element) -> Element:
        return (x * x + self.a) * x + self.b

    def __call__(self, x: Coordinate | Point | None = None, y: Coordinate | None = None) -> Point:
        """Return the point (x, y), or with no arguments O.

        Args:
            x: The first coordinate, as anything that the field takes. Or, alone, a point of this
                curve over another field, which `GF.embed` then moves.
            y: The second coordinate.

        Raises:
            InvalidPoint: The point is not on the curve.
        """
        if isinstance(x, Point) and y is None:
            return self._moved(x)
        if x is None and y is None:
            return self.identity
        if x is None or y is None or isinstance(x, Point):
            given = [value for value in (x, y) if value is not None]
            raise unexpected("both x and y, as in C(3, 10), or one textbook point", *given)
        xy = self.field(x), self.field(y)
        if xy[1] ** 2 != self._y_squared(xy[0]):
            raise InvalidPoint(f"({xy[0]}, {xy[1]}) is not on {self}")
        return new_point(self, xy)

    def _moved(self, P: Point) -> Point:
        if P.curve is self:
            return P
        if not self._has_equation_of(P.curve):
            raise TypeError(f"these are different curves: {self}, and {P.curve}")
        embed = self.field.embed
        return new_point(self, (embed(P.x), embed(P.y))) if P else self.identity

    def __contains__(self, P: Point) -> bool:
        xy, k = as_point(P)._xy or (), self.field.degree
        return self._has_equation_of(P.curve) and all(c.frobenius(k) == c for c in xy)

    def lift_x(self, x: Coordinate) -> Point:
        """Return the point with this x and the lesser y. The only other one is its negative.

        Args:
            x: The first coordinate.

        Raises:
            InvalidPoint: x^3 + ax + b is not a square.

        Example:
            >>> from miracl_core import textbook
            >>> textbook.EllipticCurve(textbook.GF(23), 1, 1).lift_x(3)
            (3, 10)
        """
        x = self.field(x)
        if not (square := self._y_squared(x)).is_square():
            raise InvalidPoint(f"no point of {self} has x = {x}")
        return new_point(self, (x, square.sqrt()))

    def points(self) -> list[Point]:
        """Return all points: O, and then by x and y. The field may have 65,536 elements.

        Example:
            >>> from miracl_core import textbook
            >>> textbook.EllipticCurve(textbook.GF(5), 0, 1).points()
            [O, (0, 1), (0, 4), (2, 2), (2, 3), (4, 0)]
        """
        elements = self.field.elements()
        roots: dict[Element, list[Element]] = {}
        for y in elements:
            roots.setdefault(y * y, []).append(y)
        pairs = ((x, y) for x in elements for y in roots.get(self._y_squared(x), ()))
        return [self.identity, *(new_point(self, xy) for xy in pairs)]

    def random(self, rng: Rng | None = None) -> Point:
        """Return a random point, each with the same chance, O included.

        Args:
            rng: A source such as `random.Random(1)`. The default is the operating system's.

        Example:
            >>> from miracl_core import textbook
            >>> C = textbook.EllipticCurve(textbook.GF(23), 1, 1)
            >>> C.order() * C.random()
            O
        """
        while True:  # Each point has one of the 2(q + 1) equally likely pairs of an x and a sign.
            n = int.from_bytes(random_bytes(rng, self.field.order.bit_length() // 8 + 16))
            index, is_negated = divmod(n % (2 * self.field.order + 2), 2)
            x = self.field._element(index)
            if index == self.field.order:
                if not is_negated:
                    return self.identity
            elif (square := self._y_squared(x)).is_square() and (square or not is_negated):
                return -self.lift_x(x) if is_negated else self.lift_x(x)

    def _samples(self) -> Iterator[Point]:
        """Yield finite points that look random, the same in every run. There must be one."""
        return (self.lift_x(x) for x in self.field._samples() if self._y_squared(x).is_square())

    # Other fields

    def over(self, field: GF) -> EllipticCurve:
        """Return the curve of the same equation over another field. Calling it moves a point there.

        Args:
            field: An extension, or a subfield that holds a and b. `GF.embed` moves them.

        Example:
            >>> from miracl_core import textbook
            >>> C = textbook.EllipticCurve(textbook.GF(23), -1, 0)
            >>> C.over(textbook.GF(23, modulus=[1, 0, 1], name="i")).lift_x(21)
            (21, 11*i)
        """
        if not isinstance(field, GF):
            raise unexpected("a field such as textbook.GF(23)", field)
        if field == self.field:
            return self
        curve = EllipticCurve(field, field.embed(self.a), field.embed(self.b))
        return curve._with_source(self._source)

    def extension(self, degree: SupportsIndex, *, name: str = "u") -> EllipticCurve:
        """Return the curve over an extension of its field, with the modulus that `GF` chooses.

        Args:
            degree: That of the extension, over this curve's field.
            name: The letters that stand for the new field's generator.

        Example:
            >>> from miracl_core import textbook
            >>> textbook.EllipticCurve(textbook.GF(23), -1, 0).extension(2).order()
            576
        """
        degree, field = as_positive(degree, "the degree"), self.field
        if degree == 1:
            return self
        return self.over(GF(field.characteristic, field.degree * degree, name=name))

    @cached_property
    def _base_degree(self) -> int:
        """The degree of GF(q), the smallest field that holds a and b."""
        a, b = self.a, self.b
        degrees = divisors(self.field.degree)
        return next(d for d in degrees if a.frobenius(d) == a and b.frobenius(d) == b)

    @property
    def _extension_degree(self) -> int:
        """The degree of the curve's field over GF(q)."""
        return self.field.degree // self._base_degree

    # Counting

    @cached_property
    def _base_trace(self) -> int:
        """The trace of Frobenius over GF(q)."""
        p = self.field.characteristic
        if self._source:
            return p + 1 - self._source.cofactor * self._source.order
        if self._extension_degree == 1:
            return _counting.trace(self)
        return _counting.trace(self.over(GF(p, self._base_degree)))

    @cached_property
    def _sizes(self) -> dict[int, int]:
        """The number of points over GF(q^d), for each subfield of the curve's field."""
        q, t = self.field.characteristic**self._base_degree, self._base_trace
        degrees = divisors(self._extension_degree)
        return {d: q**d + 1 - _counting.extended_trace(t, q, d) for d in degrees}

    @property
    def _hints(self) -> list[int]:
        """Divisors of the number of points, which help to factor it."""
        return [*self._sizes.values(), *([self._source.order] if self._source else [])]

    def order(self) -> int:
        """Return the number of points over the curve's field, O included.

        Raises:
            InvalidParameter: The smallest field that holds a and b is too large. The limit is
                about 68 bits for a prime field, and lower for an extension.
        """
        return self._sizes[self._extension_degree]

    def trace(self) -> int:
        """Return the trace of Frobenius: the t for which the order is the field's size + 1 - t.

        Example:
            >>> from miracl_core import textbook
            >>> C = textbook.EllipticCurve(textbook.GF(23), 1, 1)
            >>> C.order(), C.trace()
            (28, -4)
        """
        return self.field.order + 1 - self.order()

    def is_supersingular(self) -> bool:
        """Say whether the characteristic divides the trace.

        Example:
            >>> from miracl_core import textbook
            >>> [textbook.EllipticCurve(textbook.GF(p), 1, 0).is_supersingular() for p in (11, 13)]
            [True, False]
        """
        return self.trace() % self.field.characteristic == 0

    def embedding_degree(self, r: SupportsIndex) -> int:
        """Return the least k for which r divides q^k - 1, where the curve's field has q elements.

        The extension of degree k is the first to hold the r-th roots of unity, which are the values
        of pairings. So on a curve that is already over that extension, the answer is 1.

        Args:
            r: The order of a subgroup.

        Raises:
            InvalidParameter: The characteristic divides r, or k is large and factoring fails.

        Example:
            >>> from miracl_core import textbook
            >>> textbook.EllipticCurve(textbook.GF(103), 0, 72).embedding_degree(7)
            6
        """
        r, q = as_positive(r, "r"), self.field.order
        if gcd(q, r) > 1:
            raise InvalidParameter("the characteristic divides r, so it divides no q^k - 1")
        if k := small_embedding_degree(q, r):
            return k
        totient = prod((prime - 1) * prime ** (e - 1) for prime, e in factored(r).items())
        units = Group[int](self.field, 1, lambda m, n: m * n % r, lambda m, n: pow(m, n, r))
        return units.order(q, totient)

    # The group

    @cached_property
    def _group(self) -> Group[Point]:
        return Group(self.field, self.identity, operator.add, operator.mul)

    @cached_property
    def _basis(self) -> _structure.Basis:
        return _structure.basis(self, factored(self.order(), self._hints))

    def _torsion_basis(self, r: SupportsIndex) -> _structure.Basis:
        exponents = factored(gcd(as_positive(r, "r"), self.order()), self._hints)
        require_steps(self.field.order.bit_length(), self.field, "finding this torsion")
        return _structure.basis(self, exponents)

    def structure(self) -> tuple[int, ...]:
        """Return the orders of the cyclic groups whose product is the group of points.

        There are at most two, and the second divides the first.

        Example:
            >>> from miracl_core import textbook
            >>> textbook.EllipticCurve(textbook.GF(631), 30, 34).structure()
            (130, 5)
        """
        return tuple(order for _, order in self._basis)

    def generators(self) -> tuple[Point, ...]:
        """Return a generator of each cyclic group that `structure` lists.

        Example:
            >>> from miracl_core import textbook
            >>> [P.order() for P in textbook.EllipticCurve(textbook.GF(631), 30, 34).generators()]
            [130, 5]
        """
        return tuple(P for P, _ in self._basis)

    def torsion_basis(self, r: SupportsIndex) -> tuple[Point, ...]:
        """Return up to two independent points that generate `torsion(r)`, the larger order first.

        Args:
            r: Any positive number.

        Example:
            >>> from miracl_core import textbook
            >>> P, Q = textbook.EllipticCurve(textbook.GF(631), 30, 34).torsion_basis(5)
            >>> len({m * P + n * Q for m in range(5) for n in range(5)})
            25
        """
        return tuple(P for P, _ in self._torsion_basis(r))

    def torsion(self, r: SupportsIndex) -> list[Point]:
        """Return the points over the curve's field with rP = O, in the order of `points`.

        Unless the characteristic divides r, a large enough extension has r^2 of them.

        Args:
            r: Any positive number.

        Raises:
            InvalidParameter: There are over 65,536, or the curve is too large to count.

        Example:
            >>> from miracl_core import textbook
            >>> C = textbook.EllipticCurve(textbook.GF(11), 0, 4)
            >>> C.torsion(3), len(C.extension(2).torsion(3))
            ([O, (0, 2), (0, 9)], 9)
        """
        require_listable(gcd(as_positive(r, "r"), self.order()), "this torsion group")
        basis = self._torsion_basis(r)
        size = prod(order for _, order in basis)
        require_listable(size, "this torsion group")
        require_steps(size, self.field, "listing this torsion group")
        return _structure.span(self, basis)

    def torsion_subgroups(self, r: SupportsIndex) -> list[list[Point]]:
        """Return each cyclic subgroup of order r, as O, P, 2P... for its first generator P.

        For a prime r whose torsion is all here, they are r + 1 petals that meet only in O.

        Args:
            r: Any positive number.

        Example:
            >>> from miracl_core import textbook
            >>> textbook.EllipticCurve(textbook.GF(11), -1, 0).torsion_subgroups(2)
            [[O, (0, 0)], [O, (1, 0)], [O, (10, 0)]]
        """
        r = as_positive(r, "r")
        subgroups: list[list[Point]] = []
        seen: set[Point] = set()
        for P in self.torsion(r):
            if P not in seen:
                cycle = _structure.multiples(P)
                seen.update(Q for n, Q in enumerate(cycle) if gcd(n, len(cycle)) == 1)
                if len(cycle) == r:
                    subgroups.append(cycle)
        return subgroups

    # Twists and maps

    def _twist_count(self) -> int:
        """Return the largest degree of a twist: the number of maps (c^2 x, c^3 y) to the curve."""
        if self.field.characteristic == 3 or (self.a and self.b):
            return 2
        return gcd(4 if self.a else 6, self.field.order - 1)

    def twist(self, degree: SupportsIndex = 2, *, by: Coordinate | None = None) -> EllipticCurve:
        """Return a curve that becomes isomorphic to this one over the extension of some degree.

        With c a root of c^degree = `by`, it is y^2 = x^3 + c^4 ax + c^6 b. No smaller field
        makes them isomorphic, unless b = 0 and the field's size is 3 modulo 4.

        Args:
            degree: 2 for any curve; 4 if b = 0; 3 or 6 if a = 0. It must divide the field's size
                less 1.
            by: An element for which c^degree - by is irreducible. The default is the first. Its
                inverse gives the other twist of degree 3, 4 or 6.

        Raises:
            InvalidParameter: The curve has no such twist, or `by` does not make one.

        Example:
            >>> from miracl_core import textbook
            >>> C = textbook.EllipticCurve(textbook.GF(103), 0, 72)
            >>> C.twist(6, by=-2), C.order() + C.twist().order()
            (y^2 = x^3 + 62 over GF(103), 208)
        """
        degree, field = as_int(degree, "the degree"), self.field
        degrees = divisors(self._twist_count())[1:]
        if degree not in degrees:
            raise InvalidParameter(f"a twist of this curve can have the degrees {degrees}")
        primes = factored(degree)
        if by is None:
            by = next(d for d in field._simplest() if field._is_primitive(d, primes))
        d = field(by)
        if not d or not field._is_primitive(d, primes):
            powers = " or ".join({2: "a square", 3: "a cube"}[prime] for prime in primes)
            raise InvalidParameter(f"for a twist of degree {degree}, by must not be {powers}")
        return EllipticCurve(field, self.a * d ** (4 // degree), self.b * d ** (6 // degree))

    def twists(self) -> list[EllipticCurve]:
        """Return this curve, and one of each other kind that has its j-invariant: 2, 4 or 6 in all.

        Raises:
            InvalidParameter: The characteristic is 3, which has further twists.

        Example:
            >>> from miracl_core import textbook
            >>> [T.order() for T in textbook.EllipticCurve(textbook.GF(13), 1, 0).twists()]
            [20, 10, 8, 18]
        """
        if self.field.characteristic == 3:
            raise InvalidParameter("in characteristic 3 only the quadratic twist is known here")
        if not self.b and self.field.order % 4 == 3:
            return [self, EllipticCurve(self.field, -self.a, 0)]  # `twist` gives this kind again.
        found, count = [self], self._twist_count()
        while len(found) < count:
            found.append(found[-1].twist(count))
        return found

    def isomorphism(self, other: EllipticCurve) -> Isomorphism:
        """Return a map to another curve that respects addition, over the larger of their fields.

        Args:
            other: A curve over this field, a subfield or an extension. To untwist, take one of the
                two over the extension of the twist's degree.

        Raises:
            InvalidParameter: There is none over that field.

        Example:
            >>> from miracl_core import textbook
            >>> C = textbook.EllipticCurve(textbook.GF(11), 0, 4)
            >>> C.twist(by=-1).isomorphism(C.extension(2))
            (x, y) -> (10*x, 10*u*y)
        """
        if not isinstance(other, EllipticCurve):
            raise unexpected("a textbook curve", other)
        small, field = sorted((self.field, other.field), key=GF._rank)
        if small.degree == field.degree:
            field = field._joined(small)
        return _maps.isomorphism(self.over(field), other.over(field))

    def distortion_map(self) -> Isomorphism:
        """Return a map of a supersingular curve to itself that takes points out of GF(p).

        It is (x, y) -> (-x, iy) if b = 0 and p = 3 modulo 4, and (zeta x, y) if a = 0 and
        p = 2 modulo 3, for the first i with i^2 = -1 or zeta with zeta^2 + zeta = -1. If the
        curve's field lacks those, the map is over `extension(2)`.

        Raises:
            InvalidParameter: The curve is of neither kind.

        Example:
            >>> from miracl_core import textbook
            >>> C = textbook.EllipticCurve(textbook.GF(59), 1, 0)
            >>> C.distortion_map()(C(25, 30))
            (34, 30*u)
        """
        return _maps.distortion_map(self)
