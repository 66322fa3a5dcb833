"""The steps and stages of one pairing: the reference's values, as those of the user's curve."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from .._algebra import internal
from .._algebra.displayed import SMALL, Displayed
from .._algebra.field import FieldElement
from .._algebra.point import Point
from .._base.errors import InvalidPoint
from .._base.frozen import Unstored
from .._base.published import published
from .._params.families import DOUBLE
from ._textbook import curve_of

if TYPE_CHECKING:
    from .._backends.reference.curves.elements import Element
    from .._backends.reference.curves.weierstrass import Weierstrass
    from .._backends.reference.pairing import miller as reference
    from .._backends.reference.pairing.lines import Line

KINDS = {
    "double": DOUBLE,
    "add": 1,
    "subtract": -1,
    "add-psi": 2,
    "subtract-psi": -2,
    "subtract-psi2": -3,
}
STARTS: dict[int, int | str] = {1: 1, -1: -1, 2: "psi", -2: "-psi"}
"""How a trace's JSON names the point that a loop starts from, by the step that would add it."""
_NAMES = {code: kind for kind, code in KINDS.items()}


@published("miracl_core.explore")
@dataclass(frozen=True)
class Step(Displayed, Unstored):
    """One step of a Miller loop, with the state after it.

    The loop runs on Q, and its lines are evaluated at P. Where the pairing is Tate's of P and Q, as
    on supersingular curves and MNT curves with no seed, the two change places in all that follows.

    Attributes:
        kind: What happened to the running point T: "double", "add" or "subtract" (of Q);
            "add-psi" or "subtract-psi" for T + psi(Q) or T - psi(Q), where psi is `frobenius`; or
            "subtract-psi2" for T - psi(psi(Q)).
        bit: The position of the loop count's digit, or None in the steps with psi that follow the
            last digit on BN and KSS18 curves.
        multiple: The int m for which the running point is now m times Q.
        point: The running point, in the group of Q.
        line: The value at P of the step's tangent or chord, in the top field, up to a factor that
            the final exponentiation removes.
        accumulator: The Miller value so far: the last one, squared in a doubling, times `line`.

    Example:
        >>> import miracl_core as mc
        >>> from miracl_core import explore
        >>> E = mc.curve("BLS12381")
        >>> Q = E.G2.generator
        >>> step = explore.trace_pairing(E.G1.generator, Q).steps[1]
        >>> step.kind, step.bit, step.multiple, step.point == -3 * Q
        ('subtract', 62, -3, True)
    """

    kind: str
    bit: int | None
    multiple: int
    point: Point
    line: FieldElement
    accumulator: FieldElement

    def _is_small(self) -> bool:
        return self.point.group.curve.p < SMALL


@published("miracl_core.explore")
@dataclass(frozen=True)
class Stage(Displayed, Unstored):
    """One stage of a final exponentiation, with its value.

    Attributes:
        name: "unitary"; "cyclotomic", unless the embedding degree is 2; on BN and BLS curves
            "hard1", "hard2" and so on; and last "result".
        formula: What the value is. In it f is the Miller value, p the prime, x the seed, r the
            order, and a name is an earlier stage.
        value: An element of the top field.

    Example:
        >>> from miracl_core import explore
        >>> E = explore.toy_curve("BN")
        >>> P, Q = E.G1.generator, E.G2.generator
        >>> stage = explore.trace_pairing(P, Q).stages[0]
        >>> stage.name, stage.formula
        ('unitary', 'f^(p^6 - 1)')
    """

    name: str
    formula: str
    value: FieldElement

    def _is_small(self) -> bool:
        return self.value.field.characteristic < SMALL


def _held(group: Weierstrass[Any], point: Point) -> reference.AnyPoint:
    """Return a point as the reference's group holds it."""
    return group.from_affine([group.field.from_ints(c.to_ints()) for c in (point.x, point.y)])


class Loop:
    """The reference's pairing of two points, with its values converted to the user's curve.

    Attributes:
        base: The point that the loop runs on, as the reference holds it.
        base_name: Which argument that is, "P" or "Q".
    """

    def __init__(self, P: Point, Q: Point) -> None:
        from .._backends.reference.curve import ReferenceCurve  # noqa: PLC0415 (a user of C never needs it)
        from .._backends.reference.pairing.miller import Pairing  # noqa: PLC0415

        self.curve = curve = curve_of(P)
        internal.check_pair(curve, P, Q)
        if P.is_identity() or Q.is_identity():
            raise InvalidPoint("a pairing with the identity is 1, and has no steps")
        ops = ReferenceCurve(internal.params(curve))
        assert isinstance(ops.pairing, Pairing)
        self.P, self.Q, self.family = P, Q, internal.family(curve)
        self.pairing, self.top = ops.pairing, ops.pairing.gt.field
        self.base_name, base, at = ("P", P, Q) if self.family.loops_on_g1 else ("Q", Q, P)
        self._group = base.group
        self.base, self._at = _held(ops.pairing.looped, base), _held(ops.pairing.fixed, at)

    @property
    def needs_verticals(self) -> bool:
        return bool(self.family.distortion and self.family.distortion.needs_verticals)

    def can_take(self, step: int) -> bool:
        """Say whether the reference's formulas are right for a step on this curve."""
        if self.needs_verticals:  # A negative multiple would need one more vertical.
            return step in (DOUBLE, 1)
        return abs(step) < 2 or self.pairing.looped.params.psi is not None

    def element(self, value: Element) -> FieldElement:
        return self.curve.GT.field.from_bytes(self.top.encode(value))

    def point(self, t: reference.AnyPoint) -> Point:
        looped, group = self.pairing.looped, self._group
        if not t[2]:
            return group.identity
        affine = (group.field.from_bytes(looped.field.encode(c)) for c in looped.to_affine(t))
        return internal.point(group, tuple(affine), proven=True)

    def line(self, line: Line) -> FieldElement:
        return self.element(self.pairing.times_line(self.top.one, line, *self._at[:2]))

    def multiple(self, before: int, step: int) -> int:
        if step == DOUBLE:
            return 2 * before
        added: int = self.curve.p ** (abs(step) - 1)
        return before + added if step > 0 else before - added

    def steps(self) -> Iterator[Step]:
        start, codes = self.family.miller_start, self.family.miller_steps
        multiple, bit, f = self.multiple(0, start), codes.count(DOUBLE), self.curve.GT.field.one
        # A loop that starts from psi(Q) reads a second count, whose digits add psi(Q).
        counts = abs(start)
        for code, (t, through) in zip(codes, self.pairing.walk(self.base), strict=True):
            multiple, bit = self.multiple(multiple, code), bit - (code == DOUBLE)
            line = self.line(through)
            f = (f * f if code == DOUBLE else f) * line
            place = bit if abs(code) <= counts else None
            yield Step(_NAMES[code], place, multiple, self.point(t), line, f)

    def stages(self, f: FieldElement) -> Iterator[Stage]:
        from .._backends.reference.pairing.stages import stages  # noqa: PLC0415 (as above)

        held = self.top.from_ints(f.to_ints())
        for name, formula, value in stages(self.pairing.final_power, held):
            yield Stage(name, formula, self.element(value))
