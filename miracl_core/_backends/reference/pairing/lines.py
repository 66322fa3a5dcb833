"""The lines of the Miller loop, and their values in the top field.

The textbook's line through T with the slope m is Y - y(T) - m(X - x(T)), and finding m takes an
inversion. Here T is projective and the line is multiplied through by the denominators. They lie in
T's own field, a proper subfield of the top one, so the final exponentiation removes them.

A line and the point at which it is evaluated are on different curves, one of them the twist. An
`Evaluation` brings them together, by the powers of the generator w that the twist leaves out.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple, Protocol

from ...._params.groups import PairingGroups
from ..curves.elements import Cubic, E, Element, Quadratic
from ..curves.fields import Extension
from ..curves.projective import Point
from ..curves.weierstrass import Weierstrass


class Line(NamedTuple):
    """The line y * Y + x * X + constant = 0, on the curve that the loop runs on."""

    y: Element
    x: Element
    constant: Element
    vertical: "Line | None" = None
    """The vertical line that divides it, where the final power would not remove that."""


def tangent(group: Weierstrass[E], t: Point[E]) -> tuple[Point[E], Line]:
    """Return 2T and the tangent at T: 2yz * Y - (3x^2 + az^2) * X + y^2 - 2axz - 3bz^2.

    For T = (x : y : z) the slope is (3x^2 + az^2) / 2yz. This is the textbook's line times 2yz,
    with the curve's equation used to take x^3 out of the constant term.
    """
    p, (x, y, z) = group.p, t
    if not group.a:
        doubled, yz2, constant = group.double_with_tangent(t)
        return doubled, Line(yz2, -3 * (x * x) % p, constant)
    zz = z * z % p
    constant = y * y - 2 * (group.a * (x * z % p)) - group.b3 * zz
    return group.double(t), Line(2 * (y * z) % p, -(3 * (x * x) + group.a * zz) % p, constant % p)


def chord(group: Weierstrass[E], t: Point[E], q: Point[E]) -> tuple[Point[E], Line]:
    """Return T + Q and the line through them, for Q with Z = 1.

    The slope is rise / run, and this is the textbook's line through Q times the run (Aranha et al.,
    ePrint 2010/526, section 4). T is never +-Q or the identity: both are multiples of one point of
    prime order, by factors that differ modulo that order.
    """
    p, (x, y, z), (xq, yq, _) = group.p, t, q
    rise, run = (y - yq * z) % p, (x - xq * z) % p
    run2 = run * run % p
    run3, g = run * run2 % p, x * run2 % p
    h = (run3 + z * (rise * rise % p) - 2 * g) % p
    total = run * h % p, (rise * (g - h) - y * run3) % p, z * run3 % p
    return total, Line(run, -rise, (rise * xq - run * yq) % p)


class Evaluation(Protocol):
    """How lines are evaluated at the pairing's other argument, less factors from subfields."""

    def place(self, x: Any, y: Any) -> tuple[Any, Any]:
        """Return the form of an affine point that `times_line` takes."""

    def times_line(self, f: Any, line: Line, x: Any, y: Any) -> Element:
        """Multiply f by the line's value at a placed point."""


class Sparse:
    """A sextic twist under a cubic top step: a line fills three of six coefficients.

    The line A * Y + B * X + C is on the twist, so the point (x, y) is carried there. Write j for
    w^3, the generator of the level below the top.

    - Type D: the image is (x / w^2, y / w^3). The value, times j, is (Ay + Cj) + Bx * w.
    - Type M: the image is (x * w^2, y * w^3). The value is (C + Ayj) + Bx * w^2.
    """

    def __init__(self, middle: Extension[Quadratic], twist: str | None) -> None:
        self._make, self.p, self._twist = middle.make, middle.p, twist

    def place(self, x: int, y: int) -> tuple[int, int]:
        return x, y

    def times_line(self, f: Cubic, line: Line, x: int, y: int) -> Cubic:
        p, make = self.p, self._make
        at_x, at_y = line.x * x % p, line.y * y % p
        if self._twist == "D":
            return f.mul_sparse(make(at_y, line.constant), at_x, 1) % p
        return f.mul_sparse(make(line.constant, at_y), at_x, 2) % p


class Halves:
    """A quadratic top step, and a point (x, y * w) with x and y in the level below it.

    That is the form of the other argument, once a twist or a distortion map has carried it to the
    line's curve. The line A * Y + B * X + C then has the value (Bx + C) + Ay * w.
    """

    def __init__(self, top: Extension[Quadratic], groups: PairingGroups) -> None:
        self._make, self._one, self.p = top.make, top.base.one, top.p
        self._factors = [top.base.from_ints(factor) for factor in groups.crossing]

    def place(self, x: Element, y: Element) -> tuple[Element, Element]:
        return self._factors[0] * x % self.p, self._factors[1] * y % self.p

    def times_line(self, f: Quadratic, line: Line, x: Element, y: Element) -> Quadratic:
        # A line over Fp may meet a point over Fp3, so the constant has to be lifted.
        is_lower = type(line.constant) is not type(x) and not isinstance(x, int)
        constant = self._one * line.constant if is_lower else line.constant
        return f * (self._make(x * line.x + constant, y * line.y) % self.p) % self.p


class WithVerticals:
    """A distortion map that takes x out of Fp, so that the denominators cannot be dropped.

    Still nothing is divided. An element times its conjugate is in Fp, which the final power
    removes, so multiplying by a vertical's conjugate does as well as dividing by it.
    """

    def __init__(self, top: Extension[Quadratic], factor: tuple[int, int]) -> None:
        self._make, self.p, self._factor = top.make, top.p, top.from_ints(factor)

    def place(self, x: int, y: int) -> tuple[Quadratic, int]:
        return self._factor * x % self.p, y

    def _value(self, line: Line, x: Quadratic, y: int) -> Quadratic:
        return (x * line.x + self._make(line.y * y + line.constant, 0)) % self.p

    def times_line(self, f: Quadratic, line: Line, x: Quadratic, y: int) -> Quadratic:
        f = f * self._value(line, x, y) % self.p
        return f * self._value(line.vertical, x, y).conjugate() % self.p if line.vertical else f


def evaluation(fields: Mapping[int, Any], groups: PairingGroups) -> Evaluation:
    """Return the evaluation that suits a curve's tower and its twist or distortion map."""
    top, distortion = fields[groups.family.k], groups.family.distortion
    if groups.tower.levels[-1].arity == 3:
        return Sparse(top.base, groups.params.twist)
    if distortion and distortion.needs_verticals:
        return WithVerticals(top, distortion.x)
    return Halves(top, groups)
