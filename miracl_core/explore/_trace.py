"""The trace of a pairing."""

import os
from collections.abc import Mapping
from typing import Any

from .._algebra import internal
from .._algebra.displayed import SMALL, Displayed
from .._algebra.point import Point
from .._base.frozen import Frozen, Unstored
from .._base.published import published
from .._cases.kinds import Element, PointOf
from .._display import Style, view
from .._display.values import coordinates, element, folded, glimpse
from ._comparison import FORMAT, VERSION, Difference, first_difference
from ._steps import STARTS, Loop, Stage, Step


@published("miracl_core.explore")
class Trace(Displayed, Unstored, Frozen):
    """The record of one pairing, step by step, as `trace_pairing` returns it.

    It follows the Python reference's loop, on either backend. A later release may take other steps
    to the same pairing.

    Attributes:
        P: The point of G1.
        Q: The point of G2.
        start: The Miller loop starts from this multiple of Q, or of P where it runs on P (see
            `Step`). It is 1 or -1; or on a BW6 curve p or -p, as psi(Q) is p times Q.
        steps: Each `Step` of the Miller loop, in order.
        stages: Each `Stage` of the final exponentiation, in order.
        value: The pairing, in GT.

    Example:
        >>> from miracl_core import explore
        >>> E = explore.toy_curve("BN")
        >>> P, Q = E.G1.generator, E.G2.generator
        >>> trace = explore.trace_pairing(P, Q)
        >>> trace.steps[0].kind, trace.stages[-1].name, trace.value == E.pair(P, Q)
        ('double', 'result', True)
    """

    def __init__(self, P: Point, Q: Point) -> None:
        self._loop = loop = Loop(P, Q)
        self.P, self.Q, self.start = P, Q, loop.multiple(0, loop.family.miller_start)
        self.steps = tuple(loop.steps())
        self.stages = tuple(loop.stages(self.steps[-1].accumulator))
        self.value = loop.curve.GT(self.stages[-1].value)

    def __repr__(self) -> str:
        sizes = f"{len(self.steps)} steps, {len(self.stages)} stages"
        return f"<Trace of a pairing on {self._loop.curve.name}: {sizes}>"

    def _is_small(self) -> bool:
        return self._loop.curve.p < SMALL

    def to_json(self) -> dict[str, Any]:
        """Return the trace as a dict that `json.dump` can write and `first_difference` can read."""
        curve = self._loop.curve
        top, point = Element(curve.GT.field).write, PointOf(self.steps[0].point.group).write
        steps = [
            {"kind": s.kind, "bit": s.bit, "multiple": hex(s.multiple), "point": point(s.point)}
            | {"line": top(s.line), "accumulator": top(s.accumulator)}
            for s in self.steps
        ]
        stages = [
            {"name": s.name, "formula": s.formula, "value": top(s.value)} for s in self.stages
        ]
        return {
            "format": FORMAT,
            "version": VERSION,
            "curve": curve.name,
            "tower": "miracl",
            "p": PointOf(curve.G1).write(self.P),
            "q": PointOf(curve.G2).write(self.Q),
            "start": STARTS[self._loop.family.miller_start],
            "steps": steps,
            "stages": stages,
        }

    def first_difference(
        self, theirs: Mapping[str, Any] | str | bytes | os.PathLike[str]
    ) -> Difference | None:
        """Find the first place at which a port's trace of the same pairing goes wrong.

        The port's loop may take other steps than ours, and its lines and accumulators may be off
        by any factor that the final exponentiation removes. Its stages are compared exactly.

        Args:
            theirs: The port's trace, in the form that `to_json` gives: as a mapping, as JSON text,
                or in a file at a `pathlib.Path`. It needs only "steps", each step's "kind", and
                one "point", "line" or "accumulator". A "kind" may also be "negate".

        Returns:
            The first `Difference`, or None if all that the port logged is right.

        Raises:
            InvalidEncoding: The trace is malformed, is for another curve, or has over 64 MiB or
                4,096 steps.

        Example:
            >>> from miracl_core import explore
            >>> E = explore.toy_curve("BN")
            >>> P, Q = E.G1.generator, E.G2.generator
            >>> trace = explore.trace_pairing(P, Q)
            >>> theirs = trace.to_json()
            >>> trace.first_difference(theirs) is None
            True
            >>> theirs["steps"][1]["point"] = theirs["q"]
            >>> print(trace.first_difference(theirs))
            At step 1 (double, to 0x4 times Q) the running point differs.
        """
        return first_difference(self._loop, self.steps[-1], theirs)


def trace_pairing(P: Point, Q: Point) -> Trace:
    """Compute `curve.pair(P, Q)`, and record each step on the way.

    Args:
        P: A point of G1 other than the identity.
        Q: A point of G2 other than the identity.

    Returns:
        A `Trace` of the Miller loop's steps and the final exponentiation's stages.

    Raises:
        InvalidParameter: The curve has no pairing.
        InvalidPoint: A point is the identity, or is outside its subgroup.

    Example:
        >>> import miracl_core as mc
        >>> from miracl_core import explore
        >>> E = mc.curve("BLS12381")
        >>> trace = explore.trace_pairing(E.G1.generator, E.G2.generator)
        >>> len(trace.steps), trace.value == E.GT.generator
        (68, True)
    """
    return Trace(P, Q)


def _multiple(step: Step, s: Style) -> str:
    """Return a step's multiple. On a small curve, one that has passed the order is reduced."""
    curve = step.point.group.curve
    is_reduced = curve.p < SMALL and abs(step.multiple) >= curve.order
    return s.number(step.multiple % curve.order if is_reduced else step.multiple)


@view.register
def _trace(trace: Trace, s: Style) -> str:
    curve = trace.P.group.curve
    base = "P" if internal.family(curve).loops_on_g1 else "Q"
    start = base if abs(trace.start) == 1 else f"psi({base})"
    is_whole = curve.p < SMALL
    cell = folded if is_whole else glimpse

    def row(i: int, step: Step) -> list[str]:
        bit = "" if step.bit is None else s.number(step.bit)
        multiple = s.math("{}*" + base, _multiple(step, s))
        place = coordinates(step.point, s) if is_whole else glimpse(step.point.x, s)
        values = cell(step.line, s), cell(step.accumulator, s)
        return [s.number(i), bit, s.text(step.kind), multiple, place, *values]

    names = ("step", "bit", "kind", "point", "at" if is_whole else "its x", "line", "accumulator")
    header, gap = [*map(s.text, names)], [s.math("..."), *[""] * (len(names) - 1)]
    numbered = [*enumerate(trace.steps)]
    steps = [row(*item) if item else gap for item in (numbered if is_whole else s.some(numbered))]
    stages = [[s.text(x.name), s.math(x.formula), cell(x.value, s)] for x in trace.stages]
    title = f"Miller loop on {curve.name}, from {'-' * (trace.start < 0)}{start}"
    return s.lines(
        [
            s.table(s.text(title), steps, header),
            s.table(
                s.text("Final exponentiation"), stages, [*map(s.text, ("stage", "is", "value"))]
            ),
        ]
    )


@view.register
def _step(step: Step, s: Style) -> str:
    rows = {
        "multiple": _multiple(step, s),
        "point": coordinates(step.point, s),
        "line": element(step.line, s),
        "accumulator": element(step.accumulator, s),
    }
    title = f"Miller step: {step.kind}" + ("" if step.bit is None else f", at bit {step.bit}")
    return s.table(s.text(title), [[s.text(name), cell] for name, cell in rows.items()])


@view.register
def _stage(stage: Stage, s: Style) -> str:
    return s.labelled(s.text(f"{stage.name} = ") + s.math(stage.formula), element(stage.value, s))
