"""The curve y^2 + xy = x^3 + ax^2 + b over GF(2^m), with a cofactor of 2 or 4."""

from ...._base.cached import cached_property
from ...._params.koblitz import Expansion
from ...interface.curves import Verdict
from ..curves.group import WINDOW
from .field import Polynomial
from .points import BinaryPoints, Point

Fraction = tuple[Polynomial, Polynomial]
"""(X, Z) with x = X/Z."""


class BinaryCurve(BinaryPoints):
    """Implements `PointOpsOf`."""

    def neg(self, a: Point) -> Point:
        return (a[0], a[0] + a[1]) if a else a

    def _third(self, a: Point, other_x: Polynomial, slope: Polynomial) -> Point:
        """As in SEC 1, section 2.2.2."""
        x = (slope * slope + slope + a[0] + other_x + self.a) % self.p
        return x, (slope * (a[0] + x) + x + a[1]) % self.p

    def double(self, a: Point) -> Point:
        """The tangent rule. The point with x = 0 has order 2."""
        return self._third(a, a[0], a[0] + self.field.div(a[1], a[0])) if a and a[0] else ()

    @cached_property
    def _root_of_b(self) -> Polynomial:
        return self.field.root(self.b)

    def _ladder_step(self, x: Polynomial, a: Fraction, b: Fraction) -> tuple[Fraction, Fraction]:
        """Return 2a and a + b, where x is that of a - b."""
        p, (x1, z1), (x2, z2) = self.p, a, b
        u, v = x1 * z2 % p, x2 * z1 % p
        cross = u + v
        z = cross * cross % p
        xx, zz = x1 * x1 % p, z1 * z1 % p
        root = (xx + zz * self._root_of_b) % p
        return (root * root % p, xx * zz % p), ((x * z + u * v) % p, z)

    def endomorphism(self, a: Point) -> Point:
        """Frobenius, which keeps points on a Koblitz curve. Only such a curve has a split."""
        return tuple(map(self.field.frobenius, a)) if self.params.split else a

    def mul(self, a: Point, scalar: bytes, proven: bool) -> Point:
        k = int.from_bytes(scalar)
        return self._tau_mul(a, k) if proven and self.params.split else self._ladder(a, k)

    @cached_property
    def _expansion(self) -> Expansion:
        return Expansion(2 * self.a.bits - 1, WINDOW)

    def _tau_mul(self, a: Point, k: int) -> Point:
        """Horner's rule in a power of Frobenius, for a point in the subgroup of a Koblitz curve."""
        expansion, table = self._expansion, {0: self.identity(), 1: a, -1: self.neg(a)}
        for target, source, unit in expansion.chain:
            table[target] = self.add(self.endomorphism(table[source]), table[unit])
            table[-target] = self.neg(table[target])
        (c, d), total = self.split(k), self.identity()
        for digit in reversed(expansion.digits((c, d), expansion.length(self._part_bits))):
            for _ in range(WINDOW):
                total = self.endomorphism(total)
            total = self.add(total, table[digit])
        return total

    def _ladder(self, a: Point, k: int) -> Point:
        """The ladder of López and Dahab (CHES 1999), on x alone; y is recovered at the end.

        Once the bits read so far spell n, `low` is [n]a and `high` is [n + 1]a.
        """
        field = self.field
        if not a or not a[0]:
            return a if k & 1 else ()
        x, y = a
        low, high = (field.one, field.zero), (x, field.one)
        for bit in f"{k:b}":
            if bit == "1":
                high, low = self._ladder_step(x, high, low)
            else:
                low, high = self._ladder_step(x, low, high)
        if not low[1]:
            return ()
        if not high[1]:
            return self.neg(a)
        x1, x2 = field.div(*low), field.div(*high)
        return x1, field.div((x1 + x) * ((x1 + x) * (x2 + x) + x * x + y), x) + y

    def in_subgroup(self, a: Point) -> bool:
        """Test by traces whether a can be halved once, or twice for a cofactor of 4.

        A point is a double exactly if trace(x) = trace(a). The tangent at its half then has a slope
        s with s^2 + s = x + a, and the half's x is the root of y + (s + 1)x (Knudsen, ASIACRYPT
        1999). Either s will do, as the halves differ by the point of order 2, which is a double.
        """
        if not a:
            return True
        field, (x, y) = self.field, a
        if field.trace(x + self.a):
            return False
        if self.params.cofactor == 2:
            return True
        return not field.trace((y + field.half_trace(x + self.a) * x) % self.p)

    def lift(self, x: Polynomial, sign: int) -> Point | Verdict:
        """Return the point with this x whose y/x has this sign (SEC 1, section 2.3.4)."""
        field = self.field
        if not x:
            return Verdict.NO_SIGN if sign else (x, self._root_of_b)
        c = x + self.a + field.div(self.b, x * x)
        if field.trace(c):
            return Verdict.NO_ROOT
        v = field.half_trace(c)
        return x, field.mul(x, v if field.sign(v) == sign else v + field.one)

    def sign(self, x: Polynomial, y: Polynomial) -> int:
        return self.field.sign(self.field.div(y, x))

    def is_on_curve(self, x: Polynomial, y: Polynomial) -> bool:
        return not ((y + x) * y + (x + self.a) * self.field.frobenius(x) + self.b) % self.p

    @cached_property
    def map_factors(self) -> tuple[Polynomial, ...]:
        """z, 1 + z and z + z^2, over 1 + z + z^2. Their sum is 1, and that of their inverses 0."""
        return tuple(self.field.div(Polynomial(n), Polynomial(0b111)) for n in (0b10, 0b11, 0b110))

    def _image(self, u: Polynomial) -> Point:
        """Shallue and van de Woestijne's map in characteristic 2 (ANTS 2006), with t = z.

        It is as Aranha et al. state it (ePrint 2014/486, section 2). The candidates for x are the
        `map_factors` times u^2 + u + a. Their three values of x + a + b/x^2 add up to u^2 + u, so
        one has the trace 0, and the first such x is taken. y/x has the sign of u.
        """
        field = self.field
        if not (c := (u * u + u + self.a) % self.p):
            return c, self._root_of_b
        return self._first_lift([field.mul(t, c) for t in self.map_factors], field.sign(u))
