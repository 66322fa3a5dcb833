"""The record of a Miller loop, and its table."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from .._base.frozen import Immutable, Unstored
from .._base.published import published
from ._divisors import Divisor
from ._element import Element
from ._functions import Line
from ._point import Point
from ._terms import Term
from ._typeset import Tabulated

_SMALL_BITS = 32
"""A loop is shown whole if its count and the prime are no longer than this."""
_KEPT_ROWS = 6
_CELL_WIDTH = 24
_HEADER = ("step", "T", "line", "vertical", "l(Q)/v(Q)", "f(Q)")


@published("miracl_core.textbook")
@dataclass(frozen=True, repr=False)
class MillerStep(Tabulated, Unstored, Immutable):
    """One step of Miller's algorithm, which multiplies f by a line over a vertical.

    Attributes:
        kind: "double", which first squares f; "add"; or "negate", which first inverts f, and ends
            the loop of a negative count.
        multiple: The m that the step reaches, so that f is now the function f_m.
        point: T, which is mP.
        line: The tangent or the chord. In "negate" it is 1.
        vertical: The vertical line through T.
        factor: The line over the vertical, at Q.
        term: f at Q after the step.

    Example:
        >>> from miracl_core import textbook
        >>> C = textbook.EllipticCurve(textbook.GF(631), 30, 34)
        >>> step = textbook.miller(C(36, 60), C(121, 387), 5).steps[0]
        >>> step.kind, step.multiple, step.point
        ('double', 2, (617, 626))
    """

    kind: str
    multiple: int
    point: Point
    line: Line
    vertical: Line
    factor: Term
    term: Term

    @property
    def value(self) -> Element:
        """f(Q) after the step. A pole raises `ZeroDivisionError`, and `term` then says more."""
        return self.term.value

    def _row(self, multiple: int) -> list[str]:
        name = {1: "P", -1: "-P"}.get(multiple, f"{multiple}P")
        cells = (self.line, self.vertical, self.factor, self.term)
        return [self.kind, f"{name} = {self.point}" if self.point else "O", *map(repr, cells)]

    def _rows(self) -> Sequence[Sequence[str]]:
        return [_HEADER, self._row(self.multiple)]


def _shortened(cell: str) -> str:
    return cell if len(cell) <= _CELL_WIDTH else cell[: _CELL_WIDTH - 3] + "..."


@published("miracl_core.textbook")
@dataclass(frozen=True, repr=False)
class MillerLoop(Tabulated, Unstored, Immutable):
    """A run of Miller's algorithm, as `miller` returns it. It shows as a table of its steps.

    The table names each T by its multiple, modulo the order of P if that is quick to find. Where p
    or r has over 32 bits, it shortens the numbers and leaves out the middle rows.

    Attributes:
        P: The point that the loop runs on.
        Q: The point or divisor that the function is evaluated at.
        r: The count.
        steps: Each `MillerStep`, in order.
        term: The leading term of the function at Q.

    Example:
        >>> from miracl_core import textbook
        >>> C = textbook.EllipticCurve(textbook.GF(631), 30, 34)
        >>> loop = textbook.miller(C(36, 60), C(121, 387), 5)
        >>> len(loop.steps), loop.value ** (630 // 5)
        (3, 279)
    """

    P: Point
    Q: Point | Divisor
    r: int
    steps: tuple[MillerStep, ...]
    term: Term

    @property
    def value(self) -> Element:
        """f(Q). A pole raises `ZeroDivisionError`, and `term` then says more."""
        return self.term.value

    def _order(self) -> int | None:
        """Return the order of P, if that is quick to find."""
        if self.r and not self.r * self.P:
            return self.P.order(multiple=abs(self.r))
        curve = self.P.curve
        if curve._source and not curve._source.order * self.P:
            return self.P.order()
        limit = 2 * _SMALL_BITS if curve._base_degree == 1 else _SMALL_BITS
        return self.P.order() if curve.field.order.bit_length() <= limit else None

    def _rows(self) -> Sequence[Sequence[str]]:
        header: Sequence[str] = _HEADER
        if isinstance(self.Q, Divisor):
            header = [title.replace("Q", "D") for title in header]
        if max(self.P.curve.field.characteristic, abs(self.r)).bit_length() <= _SMALL_BITS:
            order = self._order()
            multiples = [step.multiple % order if order else step.multiple for step in self.steps]
            return [header, *map(MillerStep._row, self.steps, multiples)]
        is_cut = len(self.steps) > 2 * _KEPT_ROWS
        steps = self.steps[:_KEPT_ROWS] + self.steps[-_KEPT_ROWS:] if is_cut else self.steps
        rows = [[*map(_shortened, step._row(step.multiple))] for step in steps]
        if is_cut:
            rows.insert(_KEPT_ROWS, ["..."] * len(header))
        return [header, *rows]
