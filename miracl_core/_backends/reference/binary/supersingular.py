"""The supersingular curve y^2 + y = x^3 + x + b over GF(2^m), where b is 0 or 1.

Its cofactor is its number of points over GF(2): 5 for b = 0, and 1 for b = 1.
"""

from ...._base.cached import cached_property
from ...interface.curves import Verdict
from .field import Polynomial
from .points import BinaryPoints, Point


class SupersingularCurve(BinaryPoints):
    """Implements `PointOpsOf`."""

    MAP_FACTORS = 0b1, 0b10, 0b11

    def neg(self, a: Point) -> Point:
        return (a[0], a[1] + self.field.one) if a else a

    def _third(self, a: Point, other_x: Polynomial, slope: Polynomial) -> Point:
        """As in Hankerson, Menezes and Vanstone, section 3.1.2."""
        x = (slope * slope + a[0] + other_x) % self.p
        return x, (slope * (a[0] + x) + a[1] + self.field.one) % self.p

    def double(self, a: Point) -> Point:
        """The tangent's slope is x^2 + 1, which leaves nothing to divide by."""
        if not a:
            return a
        x4, y4 = self._conjugate(a, 2)
        return x4 + self.field.one, x4 + y4

    def _conjugate(self, a: Point, times: int) -> Point:
        """Apply Frobenius so many times. It keeps points on the curve, as b is in GF(2)."""
        for _ in range(times):
            a = tuple(map(self.field.frobenius, a))
        return a

    def in_subgroup(self, a: Point) -> bool:
        """Test that a's m conjugates add up to the identity.

        Their sum is a point over GF(2). So it is the identity for a point of the subgroup, and [m]a
        for one of order 5. Once the leading bits of m that have been read spell n, `total` is the
        sum of the first n conjugates.
        """
        if self.params.cofactor == 1:
            return True
        total, n = a, 1
        for bit in f"{self.field.m:b}"[1:]:
            total, n = self.add(total, self._conjugate(total, n)), 2 * n
            if bit == "1":
                total, n = self.add(a, self._conjugate(total, 1)), n + 1
        return not total

    def _right_side(self, x: Polynomial) -> Polynomial:
        return (self.field.frobenius(x) * x + x + self.b) % self.p

    def is_on_curve(self, x: Polynomial, y: Polynomial) -> bool:
        return not self.field.frobenius(y) + y + self._right_side(x)

    def sign(self, x: Polynomial, y: Polynomial) -> int:
        return self.field.sign(y)

    def lift(self, x: Polynomial, sign: int) -> Point | Verdict:
        """Return the point with this x whose y has this sign."""
        field = self.field
        if field.trace(c := self._right_side(x)):
            return Verdict.NO_ROOT
        y = field.half_trace(c)
        return x, y if field.sign(y) == sign else y + field.one

    @cached_property
    def map_scale(self) -> Polynomial:
        """1/(z^2 + z)."""
        return self.field.inverse(Polynomial(0b110))

    @property
    def cube_root_exponent(self) -> int:
        """1/3 modulo 2^m - 1. As m is odd, every element has one cube root."""
        return (2 << self.field.m) // 3

    def _image(self, u: Polynomial) -> Point:
        """A map of our own, after the idea of Shallue and van de Woestijne (ANTS 2006).

        The candidates for x are c, zc and (z + 1)c, where (z^2 + z)c^3 = u^2 + u + b. Their three
        values of x^3 + x + b add up to u^2 + u, so one has the trace 0, and the first such x is
        taken. y has the sign of u.
        """
        field = self.field
        cube = field.mul((u * u + u + self.b) % self.p, self.map_scale)
        c = field.pow_vartime(cube, self.cube_root_exponent)
        xs = [field.mul(c, Polynomial(factor)) for factor in self.MAP_FACTORS]
        return self._first_lift(xs, field.sign(u))
