"""The Tate pairing on a supersingular curve over GF(q), by way of the eta-T pairing.

See Barreto, Galbraith, Ó hÉigeartaigh and Scott, ePrint 2004/375. Here q = 2^m, h = 2^((m + 1)/2),
and the curve has N = q + h + 1 points. The distortion map takes Q = (x, y) to
Q' = (x + s^2, y + sx + t), over GF(q^4). If f is the Miller function of -P for h + 1, then

    eta(P, Q) = f(Q')^((q^4 - 1)/N), and the Tate pairing of P and Q' is eta(P, Q)^q.

So the loop is half as long as Tate's, and has one addition.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, NoReturn

from ...._params.groups import GroupParams, PairingGroups
from ...._params.programs import program
from ..curves.group import Group
from .field import Polynomial
from .points import Point
from .supersingular import SupersingularCurve
from .tower import BinaryExtension, Pair


class Line(NamedTuple):
    """Y = slope * X + intercept."""

    slope: Polynomial
    intercept: Polynomial


class Target(Group[Pair]):
    """GT, among the elements of norm 1 over GF(q^2). It is written additively, as on all curves."""

    def __init__(self, field: BinaryExtension, params: GroupParams) -> None:
        super().__init__(params)
        self.field = field

    def identity(self) -> Pair:
        return self.field.one

    def equal(self, a: Pair, b: Pair) -> bool:
        return self.field.equal(a, b)

    def neg(self, a: Pair) -> Pair:
        return a.conjugate()

    def add(self, a: Pair, b: Pair) -> Pair:
        return self.field.mul(a, b)

    def double(self, a: Pair) -> Pair:
        return self.field.frobenius(a)

    def in_subgroup(self, a: Pair) -> bool:
        """Accept any field element: the norm comes first, as `neg` needs it to be 1."""
        return self.equal(self.add(a, self.neg(a)), self.field.one) and super().in_subgroup(a)


class EtaPairing:
    """Implements `PairingOpsOf`."""

    def __init__(self, g1: SupersingularCurve, top: BinaryExtension, groups: PairingGroups) -> None:
        self.g2, self.gt = g1, Target(top, groups.gt)
        self._field, self._top, self.p = g1.field, top, g1.p
        self._order, self._cofactor = g1.params.order, g1.params.cofactor
        self._doublings = (g1.field.m + 1) // 2

    def _lines(self, p: Point) -> Iterator[Line]:
        """Yield the tangents at -P, [2](-P), ..., and then the chord from [h](-P) to -P.

        None needs a division. The tangent at (x, y) has the slope x^2 + 1 and, by the curve's
        equation, the intercept y^2 + b. As n doublings take x to x^(4^n) + n, the x of [h](x, y) is
        x^2 + n for n = (m + 1)/2, and the chord's slope comes to x + n + 1.
        """
        curve, square, one = self.g2, self._field.frobenius, self._field.one
        x, y = start = curve.neg(p)
        for _ in range(self._doublings):
            yield Line(square(x) + one, square(y) + curve.b)
            x, y = curve.double((x, y))
        x, y = start
        slope = x + one * (self._doublings + 1)
        yield Line(slope, (y + slope * x) % self.p)

    def prepare(self, q: Point) -> list[Line]:
        return list(self._lines(q))

    def _times_line(self, f: Pair, line: Line, q: Point) -> Pair:
        """Multiply by the line's value at Q', which is g + t for a g in GF(q^2)."""
        x, y = q
        g = Pair((y + line.intercept + line.slope * (x + self._field.one)) % self.p, x + line.slope)
        return Pair(f.c0 * g + f.times_n(f.c1), f.c1 * g + f.c0 + f.c1) % self.p

    def _to_the_q(self, f: Pair) -> Pair:
        """The power q fixes GF(q), and adds 1 to s. To t it adds s, and 1 if m is 3 modulo 4."""
        c0, c1 = f.c0.conjugate(), f.c1.conjugate()
        return Pair(c0 + f.times_n(c1) + c1 * (self._field.m // 2), c1)

    def _reduced(self, f: Pair) -> Pair:
        """Raise to (q^4 - 1)/N, which is (q^2 - 1)(q - h + 1)."""
        gt = self.gt
        power = unitary = self._top.div(f.conjugate(), f)
        for _ in range(self._doublings):
            power = gt.double(power)
        return gt.add(gt.add(self._to_the_q(unitary), unitary), gt.neg(power))

    def miller(self, terms: Sequence[tuple[Point, Point, list[Line] | None]], finish: bool) -> Pair:
        """Vertical lines are left out: their values are in GF(q^2), which the final power kills."""
        walks = [(lines or self.prepare(p), q) for p, q, lines in terms]
        f = self._top.one
        for i in range(self._doublings + 1):
            if i < self._doublings:
                f = f * f % self.p
            for lines, q in walks:
                f = self._times_line(f, lines[i], q)
        f = self._to_the_q(f)
        if finish:
            return self._reduced(f)
        # `final_exp` raises to the cofactor too, so a value that it is to finish must undo that.
        return self._top.pow_vartime(f, pow(self._cofactor, -1, self._order))

    def final_exp(self, f: Pair) -> Pair:
        return self.gt.evaluate(program((self._cofactor,)), self._reduced(f))

    def trace(self, f: Pair) -> NoReturn:
        raise TypeError("this family has no traces")

    def trace_pow(self, trace: Pair, scalar: bytes) -> NoReturn:
        raise TypeError("this family has no traces")
