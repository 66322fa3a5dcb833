"""Montgomery and Edwards curves in Weierstrass form.

Bernstein, Birkner, Joye, Lange and Peters, "Twisted Edwards curves", ePrint 2008/013, theorem 3.2,
takes ax^2 + y^2 = 1 + bx^2y^2 to Bv^2 = u^3 + Au^2 + u. Then (u/B + A/3B, v/B) has the short form.
"""

from .._algebra.curve import Curve
from .._base.errors import InvalidParameter, InvalidPoint
from ._element import Element
from ._field import GF


class Form:
    """The short Weierstrass form of one of the package's curves, and the maps to it and back."""

    def __init__(self, curve: Curve) -> None:
        if curve.form not in ("weierstrass", "montgomery", "edwards"):
            raise InvalidParameter(
                f"{curve.name} is no Weierstrass, Montgomery or Edwards curve over a prime field"
            )
        self.name, self.field = curve.form, GF(curve.p)
        a, b = self.field(int(curve.G1.a)), self.field(int(curve.G1.b))
        if self.name == "edwards":
            a, b = 2 * (a + b) / (a - b), 4 / (a - b)
        self._A, self._B = a, b
        if self.name != "weierstrass":
            a, b = (3 - a**2) / (3 * b**2), (2 * a**3 - 9 * a) / (27 * b**3)
        self.coefficients = a, b

    def short_x(self, u: Element) -> Element:
        return (u + self._A / 3) / self._B

    def from_edwards(self, x: Element, y: Element) -> tuple[Element, Element]:
        """Return the image of any point but the identity."""
        u = (1 + y) / (1 - y)
        v = u / x if x else x
        return self.short_x(u), v / self._B

    def from_short(self, x: Element, y: Element) -> tuple[Element, ...]:
        """Return a finite point's coordinates on the curve itself. A Montgomery one is just u."""
        if self.name == "weierstrass":
            return x, y
        u, v = self._B * x - self._A / 3, self._B * y
        if self.name == "montgomery":
            return (u,)
        if not u:
            return u, u - 1
        if not v or u == -1:
            raise InvalidPoint("on the Edwards curve this point is at infinity")
        return u / v, (u - 1) / (u + 1)
