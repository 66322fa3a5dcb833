"""A curve's equation, for checking coordinates and finding points."""

from typing import NoReturn

from .field import FieldElement

Coordinates = tuple[FieldElement, ...]
"""Affine (x, y); only x on a Montgomery curve; none for the point at infinity."""


class Equation:
    """The equation of a Weierstrass, Edwards or Montgomery curve, with coefficients a and b."""

    def __init__(self, form: str, a: FieldElement, b: FieldElement) -> None:
        self.form, self.a, self.b, self.field = form, a, b, a.field

    def y_squared(self, x: FieldElement) -> FieldElement:
        if self.form == "weierstrass":
            return (x * x + self.a) * x + self.b
        if self.form == "edwards":  # b is not a square, so the divisor is never zero.
            return (1 - self.a * x * x) / (1 - self.b * x * x)
        return ((x + self.a) * x + 1) * x / self.b

    def holds(self, x: FieldElement, y: FieldElement | None = None) -> bool:
        return self.y_squared(x).is_square() if y is None else y * y == self.y_squared(x)

    def lift(self, x: FieldElement, sign: int = 0) -> FieldElement | None:
        """Return the y of this `sign` that goes with x, or the only one; None if there is none."""
        if not (square := self.y_squared(x)).is_square():
            return None
        return -square.sqrt() if sign else square.sqrt()

    def sign(self, x: FieldElement, y: FieldElement) -> int:
        """Return the bit that tells the two y of one x apart (SEC 1, section 2.3.3)."""
        return y.sign()

    def is_difference(self, a: Coordinates, b: Coordinates, difference: Coordinates) -> bool:
        """Say whether three x-only points can be A, B and A - B.

        x(A + B) and x(A - B) are the roots of one quadratic, by the sum and product formulas in
        section 10.3.1 of Montgomery's paper.
        """
        finite = [point[0] for point in (a, b, difference) if point]
        if len(finite) < 3:
            return not finite or (len(finite) == 2 and finite[0] == finite[1])
        u, v, w = finite
        middle = (u * v + 1) * (u + v) + 2 * self.a * u * v
        return not ((u - v) * w) ** 2 - 2 * middle * w + (u * v - 1) ** 2


class BinaryEquation(Equation):
    """The equation y^2 + xy = x^3 + ax^2 + b, over GF(2^m)."""

    def y_squared(self, x: FieldElement) -> NoReturn:
        raise TypeError("on a binary curve, x does not give y^2")

    def holds(self, x: FieldElement, y: FieldElement | None = None) -> bool:
        if y is None:
            return self.lift(x) is not None
        return (y + x) * y == (x + self.a) * x * x + self.b

    def lift(self, x: FieldElement, sign: int = 0) -> FieldElement | None:
        if not x:
            return self.b.sqrt()
        if (c := x + self.a + self.b / (x * x)).trace():
            return None
        v = c.half_trace()
        return x * (v + (v.sign() ^ sign))

    def sign(self, x: FieldElement, y: FieldElement) -> int:
        return (y / x).sign() if x else 0


class SupersingularEquation(BinaryEquation):
    """The equation y^2 + y = x^3 + ax + b, over GF(2^m)."""

    def _right_side(self, x: FieldElement) -> FieldElement:
        return (x * x + self.a) * x + self.b

    def holds(self, x: FieldElement, y: FieldElement | None = None) -> bool:
        return not self._right_side(x).trace() if y is None else y * y + y == self._right_side(x)

    def lift(self, x: FieldElement, sign: int = 0) -> FieldElement | None:
        if (c := self._right_side(x)).trace():
            return None
        y = c.half_trace()
        return y + (y.sign() ^ sign)

    def sign(self, x: FieldElement, y: FieldElement) -> int:
        return y.sign()
