"""Lines, and the functions on a curve that are products of them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, SupportsIndex

from .._base.arguments import as_int, int_or_none
from .._base.errors import InvalidParameter
from .._base.frozen import Unstored, Value
from .._base.published import published
from ._divisors import Divisor
from ._element import Element, ElementLike
from ._point import Point, as_point, chord_sum, common_curve, slope
from ._terms import Term, new_term
from ._typeset import Typeset, grouped, polynomial

if TYPE_CHECKING:
    from ._curve import EllipticCurve


def product(
    curve: EllipticCurve, constant: Element, powers: Iterable[tuple[Line, int]]
) -> Function:
    """Make the function that is a constant times these powers of lines."""
    lines: dict[object, Line] = {}
    exponents: Counter[object] = Counter()
    for factor, n in powers:
        key = factor.slope, factor._offset
        lines[key] = factor
        exponents[key] += n
    self = object.__new__(Function)
    self._curve, self._constant = curve, curve.field(constant)
    self._factors = tuple((lines[key], n) for key, n in exponents.items() if n)
    return self


@published("miracl_core.textbook")
class Function(Typeset, Unstored, Value):
    """A rational function on a curve, other than 0, kept as a constant times powers of lines.

    It has `f * g`, `f / g` and `f ** n`, and constants mix in. A function is fixed by its divisor
    and its leading coefficient at O, so `==` compares those. That coefficient is 1, unless you
    multiply by a constant: the function is *monic*.

    Example:
        >>> from miracl_core import textbook
        >>> C = textbook.EllipticCurve(textbook.GF(23), 1, 1)
        >>> P, Q = C(3, 10), C(9, 7)
        >>> f = textbook.line(P, Q) / textbook.vertical(P + Q)
        >>> f, f.divisor()
        ((y + 12*x)/(x + 6), (3, 10) + (9, 7) - (17, 20) - (O))
        >>> f(C(0, 1))
        4
    """

    __slots__ = ("_constant", "_curve", "_factors")
    _made_by = "textbook.line, vertical, miller_function or function_with_divisor"
    _constant: Element
    _curve: EllipticCurve
    _factors: tuple[tuple[Line, int], ...]

    @property
    def curve(self) -> EllipticCurve:
        """The curve that the function is on."""
        return self._curve

    def factors(self) -> list[tuple[Line, int]]:
        """Return the lines that the function is a product of, each with its exponent.

        Example:
            >>> from miracl_core import textbook
            >>> C = textbook.EllipticCurve(textbook.GF(23), 1, 1)
            >>> (textbook.line(C(3, 10), C(9, 7)) / textbook.vertical(C(17, 20))).factors()
            [(y + 12*x, 1), (x + 6, -1)]
        """
        return list(self._factors)

    def divisor(self) -> Divisor:
        """Return the sum of the function's zeros less its poles, each as often as its order.

        Example:
            >>> from miracl_core import textbook
            >>> C = textbook.EllipticCurve(textbook.GF(23), 1, 1)
            >>> textbook.vertical(C(3, 10)).divisor()
            (3, 10) + (3, 13) - 2(O)
        """
        terms = [(self._curve.identity, -3 * sum(n for _, n in self.factors()))]
        return Divisor(terms + [(P, n) for factor, n in self.factors() for P in factor.points])

    def leading_term(self, P: Point) -> Term:
        """Return the first term of the function's series at a point, even at a zero or a pole.

        Args:
            P: A point of the curve.

        Example:
            >>> from miracl_core import textbook
            >>> C = textbook.EllipticCurve(textbook.GF(23), 1, 1)
            >>> (1 / textbook.vertical(C(3, 10))).leading_term(C(3, 10))
            t^-1
        """
        term = new_term(self._curve._joined(as_point(P).curve).field(self._constant))
        for factor, n in self.factors():
            term *= factor.leading_term(P) ** n
        return term

    def __call__(self, at: Point | Divisor) -> Element:
        """Return the value at a point, or at a divisor: the product of f(P)^n over its terms n(P).

        Args:
            at: A point, or a divisor whose support holds no zero or pole of the function.

        Raises:
            ZeroDivisionError: The point is a pole.
            InvalidParameter: The divisor meets a zero or a pole.
        """
        if not isinstance(at, Divisor):
            return self.leading_term(at).value
        value = self._curve._joined(at.curve).field.one
        for P, n in at.items():
            term = self.leading_term(P)
            if term.order:
                kind = "zero" if term.order > 0 else "pole"
                raise InvalidParameter(
                    f"the supports must be disjoint, but {P} is a {kind} of {self}"
                )
            value *= term.value**n
        return value

    def _operand(self, other: object) -> Function | None:
        if isinstance(other, Function):
            return other
        if (n := int_or_none(other)) is not None:
            other = self._curve.field(n)
        if not isinstance(other, Element):
            return None
        if not other:
            raise InvalidParameter("the function 0 has no divisor, so it is left out")
        return product(self._curve.over(self._curve.field._joined(other.field)), other, ())

    def __mul__(self, other: Function | ElementLike) -> Function:
        if (g := self._operand(other)) is None:
            return NotImplemented
        curve = self._curve._joined(g._curve)
        return product(curve, self._constant * g._constant, self.factors() + g.factors())

    __rmul__ = __mul__

    def __truediv__(self, other: Function | ElementLike) -> Function:
        return NotImplemented if (g := self._operand(other)) is None else self * g**-1

    def __rtruediv__(self, other: ElementLike) -> Function:
        return (self**-1).__mul__(other)

    def __neg__(self) -> Function:
        return -1 * self

    def __pow__(self, exponent: SupportsIndex) -> Function:
        m = as_int(exponent, "an exponent")
        return product(self._curve, self._constant**m, [(f, m * n) for f, n in self.factors()])

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Function):
            return self._constant == other._constant and self.divisor() == other.divisor()
        if isinstance(other, Element) or int_or_none(other) is not None:
            return self._constant == other and not self.divisor()
        return NotImplemented

    def __hash__(self) -> int:
        divisor = self.divisor()
        return hash((self._constant, divisor) if divisor else self._constant)

    def __repr__(self) -> str:
        if self._constant == 1 and [n for _, n in self._factors] == [1]:
            return repr(self._factors[0][0])

        def powers(sign: int) -> list[str]:
            chosen = [(grouped(repr(f)), sign * n) for f, n in self.factors() if sign * n > 0]
            return [f"{text}^{n}" if n > 1 else text for text, n in chosen]

        above, below = polynomial([(self._constant, "*".join(powers(1)))]), powers(-1)
        if not below:
            return above
        above = above if powers(1) else grouped(above)
        return f"{above}/{below[0]}" if len(below) == 1 else f"{above}/({'*'.join(below)})"


@published("miracl_core.textbook")
class Line(Function):
    """A line as a function on the curve: y - mx - c, or x - c if it is vertical.

    It vanishes at the three points where it meets the curve, so its divisor is their sum less 3(O).
    The line through O and O is the one at infinity, whose function is 1.

    Example:
        >>> from miracl_core import textbook
        >>> C = textbook.EllipticCurve(textbook.GF(23), 1, 1)
        >>> chord = textbook.line(C(3, 10), C(9, 7))
        >>> chord, chord.slope, chord.points
        (y + 12*x, 11, ((3, 10), (9, 7), (17, 3)))
    """

    __slots__ = ("_offset", "_points", "_slope")
    _made_by = "textbook.line(P, Q) or textbook.vertical(P)"
    _offset: Element
    """The c."""
    _points: tuple[Point, Point, Point]
    _slope: Element | None

    @property
    def points(self) -> tuple[Point, Point, Point]:
        """P, Q and -(P + Q): where the line meets the curve. A tangent has one of them twice."""
        return self._points

    @property
    def slope(self) -> Element | None:
        """The m of y = mx + c, or None for a vertical line."""
        return self._slope

    @property
    def intercept(self) -> Element | None:
        """The c of y = mx + c, or None for a vertical line."""
        return None if self._slope is None else self._offset

    def factors(self) -> list[tuple[Line, int]]:
        """Return this line with the exponent 1, or nothing for the line at infinity.

        Example:
            >>> from miracl_core import textbook
            >>> C = textbook.EllipticCurve(textbook.GF(23), 1, 1)
            >>> textbook.vertical(C(3, 10)).factors()
            [(x + 20, 1)]
        """
        return [(self, 1)] if any(self._points) else []

    def leading_term(self, P: Point) -> Term:
        """Return the first term of the line's series at a point, even at a zero or a pole.

        Args:
            P: A point of the curve.

        Example:
            >>> from miracl_core import textbook
            >>> C = textbook.EllipticCurve(textbook.GF(23), 1, 1)
            >>> textbook.vertical(C(3, 10)).leading_term(C.identity)
            t^-2
        """
        curve, m = self._curve._joined(as_point(P).curve), self._slope
        one = curve.field.one
        if not any(self._points):
            return new_term(one)
        if not P:  # With t = x/y, x is 1/t^2 + ... and y is 1/t^3 + ...
            return new_term(one, -2 if m is None else -3)
        x, y = curve.field(P.x), curve.field(P.y)
        if value := (x if m is None else y - m * x) - self._offset:
            return new_term(value)
        derivative = 3 * x * x + curve.a
        if not y:  # With t = y, t^2 is derivative * (X - x) + ...
            return new_term(1 / derivative, 2) if m is None else new_term(one, 1)
        if m is None:
            return new_term(one, 1)
        # With t = X - x, the line times Y + mX + c is a cubic in t, and that factor is 2y here.
        cubic = (derivative - 2 * m * y, 3 * x - m * m, one)
        return next(new_term(c / (2 * y), n) for n, c in enumerate(cubic, 1) if c)

    def __repr__(self) -> str:
        if not any(self._points):
            return "1"
        variables = [(1, "x")] if self._slope is None else [(1, "y"), (-self._slope, "x")]
        return polynomial([*variables, (-self._offset, "")])


def line(P: Point, Q: Point) -> Line:
    """Return the line through P and Q, whose divisor is (P) + (Q) + (-P - Q) - 3(O).

    It is the tangent if they are equal, and vertical if one is O or they are opposite.

    Args:
        P: A point.
        Q: A point of the same curve.

    Example:
        >>> from miracl_core import textbook
        >>> P = textbook.EllipticCurve(textbook.GF(23), 1, 1)(3, 10)
        >>> textbook.line(P, P), textbook.line(P, P).divisor()
        (y + 17*x + 8, 2(3, 10) + (7, 11) - 3(O))
    """
    curve = common_curve(P, Q)
    P, Q = curve(P), curve(Q)
    self = object.__new__(Line)
    self._curve, self._constant = curve, curve.field.one
    self._slope = m = slope(P, Q) if P and Q else None
    if m is None:
        self._points = P, Q, -(P + Q)
        self._offset = (P or Q).x if P or Q else curve.field.zero
    else:
        self._offset = P.y - m * P.x
        self._points = P, Q, -chord_sum(P, Q, m)
    return self


def vertical(P: Point) -> Line:
    """Return the vertical line through P, whose divisor is (P) + (-P) - 2(O).

    Args:
        P: A point. For O the function is 1.

    Example:
        >>> from miracl_core import textbook
        >>> textbook.vertical(textbook.EllipticCurve(textbook.GF(23), 1, 1)(3, 10))
        x + 20
    """
    return line(P, -as_point(P))
