"""Divisors: formal sums of points, which record the zeros and poles of functions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, SupportsIndex

from .._base.arguments import as_int, as_list, int_or_none
from .._base.errors import InvalidParameter
from .._base.frozen import Frozen
from .._base.published import published
from ._arguments import unexpected
from ._point import Point, as_point
from ._typeset import Typeset


@published("miracl_core.textbook")
class Divisor(Typeset, Frozen):
    """A formal sum of points with integer multiplicities, such as 2(P) - (Q) - (O).

    It has `D + E`, `D - E`, `-D` and `n * D`, which never add points on the curve. The divisor
    with no points equals 0.

    Args:
        terms: One point P, for the divisor (P); or pairs of a point and its multiplicity, or a dict
            of those. Prefer pairs where points may coincide, as a dict keeps only the last.

    Attributes:
        curve: The curve that the points are on.

    Example:
        >>> from miracl_core import textbook
        >>> C = textbook.EllipticCurve(textbook.GF(23), 1, 1)
        >>> D = 2 * textbook.Divisor(C(3, 10)) - textbook.Divisor([(C(7, 12), 1), (C.identity, 1)])
        >>> D, D.degree(), D.is_principal()
        (2(3, 10) - (7, 12) - (O), 0, True)
    """

    def __init__(
        self, terms: Point | Mapping[Point, SupportsIndex] | Iterable[tuple[Point, SupportsIndex]]
    ) -> None:
        if isinstance(terms, Point):
            terms = [(terms, 1)]
        if not isinstance(terms, Iterable):
            raise unexpected("a textbook point, or points with multiplicities", terms)
        pairs = as_list(terms.items() if isinstance(terms, Mapping) else terms, "the terms")
        if not pairs:
            raise InvalidParameter("a divisor needs a curve; the zero one is Divisor([(O, 0)])")
        if not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in pairs):
            raise TypeError("each term must be a pair of a point and its multiplicity")
        self.curve = as_point(pairs[0][0]).curve
        for P, _ in pairs:
            self.curve = self.curve._joined(as_point(P).curve)
        totals: Counter[Point] = Counter()
        for P, n in pairs:
            totals[self.curve(P)] += as_int(n, "a multiplicity")
        # As in a book, zeros come before poles, and O is last.
        points = sorted(totals, key=lambda P: (not P, totals[P] < 0, P._rank()))
        self._terms = {P: totals[P] for P in points if totals[P]}

    def items(self) -> list[tuple[Point, int]]:
        """Return each point of the support with its multiplicity.

        Example:
            >>> from miracl_core import textbook
            >>> C = textbook.EllipticCurve(textbook.GF(23), 1, 1)
            >>> D = 2 * textbook.Divisor(C(3, 10)) - textbook.Divisor(C(9, 7))
            >>> D.items()
            [((3, 10), 2), ((9, 7), -1)]
        """
        return list(self._terms.items())

    def _pairs(self) -> list[tuple[Point, int]]:
        """Return terms that make this divisor again, even if it is zero."""
        return self.items() or [(self.curve.identity, 0)]

    def support(self) -> list[Point]:
        """Return the points whose multiplicity is not zero.

        Example:
            >>> from miracl_core import textbook
            >>> C = textbook.EllipticCurve(textbook.GF(23), 1, 1)
            >>> D = 2 * textbook.Divisor(C(3, 10)) - textbook.Divisor(C(9, 7))
            >>> D.support()
            [(3, 10), (9, 7)]
        """
        return list(self._terms)

    def multiplicity(self, P: Point) -> int:
        """Return how often a point occurs, which is 0 outside the support.

        Args:
            P: A point of the curve.

        Example:
            >>> from miracl_core import textbook
            >>> C = textbook.EllipticCurve(textbook.GF(23), 1, 1)
            >>> D = 2 * textbook.Divisor(C(3, 10)) - textbook.Divisor(C(9, 7))
            >>> D.multiplicity(C(9, 7)), D.multiplicity(C.identity)
            (-1, 0)
        """
        self.curve._joined(as_point(P).curve)
        return self._terms.get(P, 0)

    def degree(self) -> int:
        """Return the sum of the multiplicities."""
        return sum(self._terms.values())

    def sum(self) -> Point:
        """Return the point that the formal sum gives when it is worked out on the curve.

        Example:
            >>> from miracl_core import textbook
            >>> C = textbook.EllipticCurve(textbook.GF(23), 1, 1)
            >>> D = 2 * textbook.Divisor(C(3, 10)) - textbook.Divisor(C(9, 7))
            >>> D.sum() == 2 * C(3, 10) - C(9, 7)
            True
        """
        return sum((n * P for P, n in self._terms.items()), self.curve.identity)

    def is_principal(self) -> bool:
        """Say whether it is the divisor of a function: its degree is 0, and its sum is O."""
        return self.degree() == 0 and not self.sum()

    def __add__(self, other: Divisor) -> Divisor:
        if not isinstance(other, Divisor):
            return NotImplemented
        return Divisor(self._pairs() + other._pairs())

    def __radd__(self, other: int) -> Divisor:
        return self if int_or_none(other) == 0 else NotImplemented

    def __sub__(self, other: Divisor) -> Divisor:
        return self + -other if isinstance(other, Divisor) else NotImplemented

    def __neg__(self) -> Divisor:
        return -1 * self

    def __mul__(self, scalar: SupportsIndex) -> Divisor:
        if (m := int_or_none(scalar)) is None:
            return NotImplemented
        return Divisor([(P, m * n) for P, n in self._pairs()])

    __rmul__ = __mul__

    def __bool__(self) -> bool:
        return bool(self._terms)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Divisor):
            # As lists, so that points over two extensions are refused, and not just unequal.
            return self.items() == other.items() and self.curve._has_equation_of(other.curve)
        return not self if int_or_none(other) == 0 else NotImplemented

    def __hash__(self) -> int:
        return hash(frozenset(self._terms.items()) or 0)

    def __reduce__(self) -> tuple[Any, ...]:
        return Divisor, (self._pairs(),)

    def __repr__(self) -> str:
        text = ""
        for P, n in self._terms.items():
            sign = (" - " if n < 0 else " + ") if text else "-" * (n < 0)
            text += f"{sign}{abs(n) if abs(n) > 1 else ''}{P or '(O)'}"
        return text or "0"
