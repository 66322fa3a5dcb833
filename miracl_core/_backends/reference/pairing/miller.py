"""Every family's pairing: a Miller loop over the family's steps, then the final exponentiation.

Below, Q is the argument that the loop runs on, and P the one at which its lines are evaluated.
Write f_m for the function with the divisor m(Q) - (mQ) - (m - 1)(O). Up to vertical lines, f_2m is
f_m^2 times the tangent at mQ, and f_(m + 1) is f_m times the chord through mQ and Q.

Tate's loop goes on to f_r. The ate loop is shorter, because Frobenius, which is psi on the twist,
multiplies Q by p. So f_p(P) is already a pairing, and so is f_m(P) for any m that is p modulo r
(Hess, Smart and Vercauteren, ePrint 2006/110). On a BLS curve the seed is such an m. In general,
a multiple of r is written in powers of p with small coefficients, and steps that add psi(Q) or
psi(psi(Q)) supply the higher powers: the optimal ate pairing (Vercauteren, ePrint 2008/096).

The textbook's one loop is two here. `prepare` finds the lines, which depend on Q alone and can be
kept. `accumulate` evaluates them, and its squarings serve every pairing of a product at once.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ...._params.families import DOUBLE
from ...._params.groups import PairingGroups
from ..curves.elements import Element
from ..curves.fields import Extension
from ..curves.projective import Point
from ..curves.weierstrass import Weierstrass
from .cyclotomic import Cyclotomic, target
from .final import FinalPower
from .lines import Line, chord, evaluation, tangent

AnyPoint = Point[Any]
"""A point of G1 or of G2: which, the family decides at run time."""


class Pairing:
    """Implements `PairingOpsOf`."""

    def __init__(self, g1: Weierstrass[Any], fields: Mapping[int, Any], groups: PairingGroups):
        family = self._family = groups.family
        self.p = g1.p
        self._top: Extension[Any] = fields[family.k]
        self.g2: Weierstrass[Any] = (
            g1 if family.is_symmetric else Weierstrass(fields[family.g2_degree], groups.g2)
        )
        self.gt = target(self._top, groups.gt)
        self.looped, self.fixed = (g1, self.g2) if family.loops_on_g1 else (self.g2, g1)
        self._evaluation = evaluation(fields, groups)
        self.final_power = FinalPower(self.gt, family, groups.params.seed)

    def addend(self, q: AnyPoint, step: int) -> AnyPoint:
        """Return what a step other than a doubling adds."""
        addend = q if step > 0 else self.looped.neg(q)
        for _ in range(abs(step) - 1):
            addend = self.looped.endomorphism(addend)
        return addend

    def advance(self, t: AnyPoint, q: AnyPoint, step: int) -> tuple[AnyPoint, Line]:
        """Return the running point after a step, and the line that the step draws."""
        if step == DOUBLE:
            return tangent(self.looped, t)
        return chord(self.looped, t, self.addend(q, step))

    def walk(self, q: AnyPoint) -> Iterator[tuple[AnyPoint, Line]]:
        """Yield the running point and the line of each step of the Miller loop."""
        family, q = self._family, self.looped.from_affine(self.looped.to_affine(q))
        needs_verticals = family.distortion and family.distortion.needs_verticals
        t = self.addend(q, family.miller_start)
        for number, step in enumerate(family.miller_steps, 1):
            t, line = self.advance(t, q, step)
            # The last vertical cancels the line to the identity, which the steps leave out.
            if needs_verticals and number < len(family.miller_steps):
                line = self.over_vertical(line, t)
            yield t, line

    def over_vertical(self, line: Line, t: AnyPoint) -> Line:
        """Return a line divided by the vertical through T."""
        return line._replace(vertical=Line(0, t[2], -t[0] % self.p))

    def prepare(self, q: AnyPoint) -> list[Line]:
        """Return the lines of Q's loop."""
        return [line for _, line in self.walk(q)]

    def times_line(self, f: Element, line: Line, x: Element, y: Element) -> Element:
        """Multiply by the line's value at the affine point P, less factors from subfields."""
        return self._evaluation.times_line(f, line, *self._evaluation.place(x, y))

    def accumulate(self, terms: Sequence[tuple[AnyPoint, list[Line]]]) -> Element:
        """Return the product of the Miller values, for each P and the lines of its Q."""
        place, times_line = self._evaluation.place, self._evaluation.times_line
        placed = [(place(*self.fixed.to_affine(p)), lines) for p, lines in terms]
        f: Element = self._top.one
        for i, step in enumerate(self._family.miller_steps):
            if step == DOUBLE:
                f = f * f % self.p
            for (x, y), lines in placed:
                f = times_line(f, lines[i], x, y)
        return f

    def miller(
        self, terms: Sequence[tuple[AnyPoint, AnyPoint, list[Line] | None]], finish: bool
    ) -> Element:
        if self._family.loops_on_g1:
            terms = [(second, first, lines) for first, second, lines in terms]
        f = self.accumulate([(p, lines or self.prepare(q)) for p, q, lines in terms])
        return self.final_exp(f) if finish else f

    def final_exp(self, f: Element) -> Element:
        return self.final_power(f)

    def trace(self, f: Any) -> Element:
        trace: Element = 3 * f.c0 % self.p
        return trace

    def trace_pow(self, trace: Any, scalar: bytes) -> Element:
        assert isinstance(self.gt, Cyclotomic)
        return self.gt.trace_pow(trace, int.from_bytes(scalar))
