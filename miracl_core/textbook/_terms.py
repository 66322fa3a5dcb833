"""Leading terms, which let a function be followed through its zeros and poles."""

from __future__ import annotations

from typing import SupportsIndex

from .._base.arguments import as_int
from .._base.frozen import Unstored, Value
from .._base.published import published
from ._element import Element
from ._typeset import Typeset, polynomial


def new_term(coefficient: Element, order: int = 0) -> Term:
    self = object.__new__(Term)
    self._coefficient, self._order = coefficient, order
    return self


@published("miracl_core.textbook")
class Term(Typeset, Unstored, Value):
    """The leading term c * t^n of a function near a point, where t has a simple zero at that point.

    Usually n is 0, and the term equals c, the function's value. Leading terms multiply and divide
    as their functions do, so a zero and a pole cancel where plain values would give 0/0. At
    (x0, y0), t is x - x0, or y if y0 is 0. At O it is x/y.

    Example:
        >>> from miracl_core import textbook
        >>> P = textbook.EllipticCurve(textbook.GF(23), 1, 1)(3, 10)
        >>> term = textbook.line(P, P).leading_term(P)
        >>> term, term.order, term.value
        (9*t^2, 2, 0)
    """

    __slots__ = ("_coefficient", "_order")
    _made_by = "f.leading_term(P)"
    _coefficient: Element
    _order: int

    @property
    def coefficient(self) -> Element:
        """The c, which is never zero."""
        return self._coefficient

    @property
    def order(self) -> int:
        """The n: the order of the zero, or if negative of the pole."""
        return self._order

    @property
    def value(self) -> Element:
        """The function's value. A pole raises `ZeroDivisionError`."""
        if self._order < 0:
            raise ZeroDivisionError("the function has a pole at this point")
        return self._coefficient.field.zero if self._order else self._coefficient

    def __mul__(self, other: Term) -> Term:
        if not isinstance(other, Term):
            return NotImplemented
        return new_term(self._coefficient * other._coefficient, self._order + other._order)

    def __truediv__(self, other: Term) -> Term:
        if not isinstance(other, Term):
            return NotImplemented
        return new_term(self._coefficient / other._coefficient, self._order - other._order)

    def __pow__(self, exponent: SupportsIndex) -> Term:
        n = as_int(exponent, "an exponent")
        return new_term(self._coefficient**n, self._order * n)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Term):
            return (self._coefficient, self._order) == (other._coefficient, other._order)
        return self._order == 0 and self._coefficient == other

    def __hash__(self) -> int:
        return hash((self._coefficient, self._order) if self._order else self._coefficient)

    def __repr__(self) -> str:
        # The field's generator may itself be called t.
        t = "s" if self._coefficient.field.name == "t" else "t"
        return polynomial(
            [(self._coefficient, {0: "", 1: t}.get(self._order, f"{t}^{self._order}"))]
        )
