"""Pictures of a textbook curve over GF(p) in the plane: its sums, multiples and Miller lines."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import SupportsIndex

from .. import textbook
from .._algebra.curve import Curve
from .._algebra.point import Group, Point
from .._base.arguments import as_int
from .._base.errors import InvalidParameter, InvalidPoint
from .._params.integers import centred
from ._drawing import (
    BLUE,
    GREEN,
    GREY,
    MAX_PLOTTED,
    ORANGE,
    Axes,
    Place,
    axes,
    dot_size,
    draw_line_modulo,
    finish,
    frame_modulo,
    mark,
    name_places,
    new_figure,
    set_formula,
)
from ._real import RealCurve

AnyCurve = textbook.EllipticCurve | Curve | Group
AnyPoint = textbook.Point | Point

MAX_MULTIPLES = 128
MAX_LINES = 12
_MAX_ARROWS = 24
_COLUMNS = 3


def _require_weierstrass(curve: Curve) -> None:
    if curve.Fp.polynomial:
        raise InvalidParameter(f"this picture needs a prime field, and {curve.name} is binary")
    if curve.form != "weierstrass":
        raise InvalidParameter(
            f"this picture needs a Weierstrass curve; textbook.convert gives {curve.name} as one"
        )


def _plane_curve(curve: AnyCurve) -> textbook.EllipticCurve:
    """Return a curve as the textbook's over GF(p), if it can be drawn."""
    if isinstance(curve, Curve | Group):
        _require_weierstrass(curve if isinstance(curve, Curve) else curve.curve)
        curve = textbook.convert(curve)
    if not isinstance(curve, textbook.EllipticCurve):
        raise TypeError(f"expected a textbook curve or a toy curve, got {type(curve).__name__}")
    if curve.field.degree > 1 or curve.field.characteristic > MAX_PLOTTED:
        raise InvalidParameter(f"only a curve over Fp with p below {MAX_PLOTTED} can be plotted")
    return curve


def _plane_point(P: AnyPoint) -> textbook.Point:
    """Return a point as the textbook's over GF(p), even if its curve is over an extension."""
    if isinstance(P, Point):
        _require_weierstrass(P.group.curve)
        P = textbook.convert(P)
    if not isinstance(P, textbook.Point):
        raise TypeError(f"expected a textbook point or a toy curve's, got {type(P).__name__}")
    if not P:
        raise InvalidPoint("the point at infinity has no place in the picture")
    if any(c.frobenius() != c for c in (P.x, P.y, P.curve.a, P.curve.b)):
        raise InvalidParameter("only a point over Fp can be plotted")
    return _plane_curve(P.curve.over(P.curve.field.prime_field))(P)


def _given(
    curve: textbook.EllipticCurve, P: AnyPoint | None, Q: AnyPoint | None
) -> list[textbook.Point]:
    if P is None and Q is not None:
        raise TypeError("give P too, or P alone")
    return [curve(_plane_point(point)) for point in (P, Q) if point is not None]


def _places(points: Iterable[textbook.Point]) -> list[Place]:
    return [(int(P.x), int(P.y)) for P in points if P]


def _scatter(ax: Axes, places: Sequence[Place], p: int, colour: str, label: str) -> None:
    xs, ys = [x for x, _ in places], [y for _, y in places]
    ax.scatter(xs, ys, s=dot_size(p), color=colour, label=label, zorder=2)


def _coefficients(curve: textbook.EllipticCurve) -> tuple[int, int]:
    """Return the a and b that are nearest to 0."""
    p = curve.field.characteristic
    return centred(int(curve.a), p), centred(int(curve.b), p)


def _equation(curve: textbook.EllipticCurve) -> str:
    a, b = _coefficients(curve)
    terms = ((a, f"{abs(a)}x" if abs(a) > 1 else "x"), (b, str(abs(b))))
    return set_formula("y^2 = x^3" + "".join(f" {'+-'[n < 0]} {text}" for n, text in terms if n))


def _title(curve: textbook.EllipticCurve) -> str:
    return f"{_equation(curve)}, modulo {curve.field.characteristic}"


def _draw_line(ax: Axes, line: textbook.Line) -> None:
    """Draw a chord or tangent, and the reflection of its third point."""
    P, Q, R = line.points
    name = "tangent" if P == Q else "chord"
    if line.slope is None or line.intercept is None:
        ax.axvline(int(P.x), color=ORANGE, linewidth=1, label=f"{name}, to infinity", zorder=1)
        return
    m, c = int(line.slope), int(line.intercept)
    terms = [f"{m}x" if m > 1 else "x"] * (m > 0) + [str(c)] * (c > 0 or not m)
    draw_line_modulo(ax, line.curve.field.characteristic, m, c, f"{name}: y = {' + '.join(terms)}")
    ax.plot([int(R.x)] * 2, [int(R.y), int(-R.y)], "--", color=GREEN, label="reflection", zorder=1)


def _names(count: int) -> list[str]:
    """Return the names of one or two given points, and then of their line's third and their sum."""
    return ["P", "Q", "-(P + Q)", "P + Q"] if count == 2 else ["P", "-2P", "2P"]


def draw_sum(ax: Axes, given: Sequence[textbook.Point]) -> None:
    """Draw how to double one finite point, or add two, once the limits are set."""
    line = textbook.line(given[0], given[-1])
    _draw_line(ax, line)
    points = [*given, line.points[2], -line.points[2]]
    mark(ax, {name: _places([P]) for name, P in zip(_names(len(given)), points, strict=True)})


def _draw_finite(ax: Axes, curve: textbook.EllipticCurve, given: Sequence[textbook.Point]) -> Axes:
    p = curve.field.characteristic
    frame_modulo(ax, p)
    _scatter(ax, _places(curve.points()), p, BLUE, "the curve")
    if given:
        draw_sum(ax, given)
    return finish(ax, _title(curve), "x", "y")


def plot_textbook_points(
    curve: textbook.EllipticCurve, P: AnyPoint | None, Q: AnyPoint | None, ax: Axes | None
) -> Axes:
    given = _given(_plane_curve(curve), P, Q)
    return _draw_finite(axes(ax, (7, 5)), curve, given)


def _draw_real(ax: Axes, curve: textbook.EllipticCurve, given: Sequence[textbook.Point]) -> Axes:
    p, real, note = curve.field.characteristic, RealCurve(*_coefficients(curve)), ""
    places: list[Place] = [(centred(int(P.x), p), centred(int(P.y), p)) for P in given]
    if any(y * y != real.cubic(x) for x, y in places):
        P, Q = given[0], given[-1]
        places, note = [*real.example(P == Q, P == -Q)][: len(given)], ",\nwith points of its own"
    if places:
        real.draw_line(ax, places[0], places[-1])
        if R := real.third(places[0], places[-1]):
            places += [R, (R[0], -R[1])]
    real.draw(ax, dict(zip(_names(len(given)), places, strict=False)))
    return finish(ax, f"{_equation(curve)}, over the reals{note}", "x", "y")


def _panels(ax: Iterable[Axes], count: int) -> list[Axes]:
    if not isinstance(ax, Iterable):
        raise TypeError(f"this picture has {count} panels, so ax must be a list of axes")
    if len(panels := list(ax)) != count:
        raise InvalidParameter(f"this picture has {count} panels, but ax has {len(panels)} axes")
    return [axes(panel, (0, 0)) for panel in panels]


def plot_group_law(
    curve: AnyCurve,
    P: AnyPoint | None = None,
    Q: AnyPoint | None = None,
    *,
    ax: Iterable[Axes] | None = None,
) -> list[Axes]:
    """Plot a curve over the real numbers beside the same curve modulo p, with a sum or a double.

    The real curve has the a and b that are nearest to 0. If the given points, with their
    coordinates nearest to 0, lie on it too, both sides show the same sum. If not, the real side
    shows the rule on points of its own, and says so.

    Args:
        curve: A textbook curve over GF(p) or a toy Weierstrass curve, with p below 4,096.
        P: A point to mark, with its tangent and its double if there is no Q.
        Q: A second point to mark, with the chord and P + Q.
        ax: Two matplotlib axes to draw on. By default pyplot makes a new figure.

    Returns:
        The axes of the real curve, and those of the finite one.

    Raises:
        InvalidParameter: The curve is too large, or is no Weierstrass curve over Fp.
        InvalidPoint: A point is the one at infinity.
        ImportError: There is no `ax`, and matplotlib (the extra `plots`) is not installed.

    Example:
        >>> from matplotlib.figure import Figure
        >>> from miracl_core import explore, textbook
        >>> C = textbook.EllipticCurve(textbook.GF(23), -2, 4)
        >>> real, finite = explore.plot_group_law(C, C(-2, 0), C(0, 2), ax=Figure().subplots(1, 2))
        >>> real.figure.savefig("sum.svg")
    """
    curve = _plane_curve(curve)
    given = _given(curve, P, Q)
    real, finite = _panels(new_figure((10, 4)).subplots(1, 2) if ax is None else ax, 2)
    real.set_box_aspect(1)
    return [_draw_real(real, curve, given), _draw_finite(finite, curve, given)]


def _draw_arrows(ax: Axes, places: Sequence[Place]) -> None:
    from matplotlib.patches import FancyArrowPatch  # noqa: PLC0415 (it is optional)

    for start, end in pairwise(places):
        arrow = FancyArrowPatch(start, end, arrowstyle="-|>", mutation_scale=10, shrinkB=4)
        arrow.set(color=ORANGE, linewidth=0.7, zorder=1)
        ax.add_patch(arrow)


def plot_multiples(P: AnyPoint, *, ax: Axes | None = None) -> Axes:
    """Plot P, 2P, 3P and so on among the points of its curve.

    Up to the order 24, an arrow leads from each to the next.

    Args:
        P: A point of a textbook curve or a toy Weierstrass curve, over Fp with p below 4,096. Its
            order may be up to 128.
        ax: The matplotlib axes to draw on. By default pyplot makes a new figure.

    Returns:
        The axes.

    Raises:
        InvalidParameter: The curve or the order is too large, or P is not such a point.
        InvalidPoint: P is the point at infinity.
        ImportError: There is no `ax`, and matplotlib (the extra `plots`) is not installed.

    Example:
        >>> from matplotlib.figure import Figure
        >>> from miracl_core import explore
        >>> P = explore.toy_curve("supersingular").G1.generator
        >>> [text.get_text() for text in explore.plot_multiples(P, ax=Figure().subplots()).texts]
        ['P', '2P', '3P', '4P', '5P', '6P', '7P', '8P', '9P', '10P']
    """
    P = _plane_point(P)
    if (order := P.order()) > MAX_MULTIPLES:
        raise InvalidParameter(f"P has order {order}, and the limit for a plot is {MAX_MULTIPLES}")
    ax, p = axes(ax, (7, 5)), P.curve.field.characteristic
    places = _places(n * P for n in range(order))
    frame_modulo(ax, p)
    _scatter(ax, places, p, BLUE, f"multiples of P;\n{order}P is O")
    if others := sorted({*_places(P.curve.points())} - {*places}):
        _scatter(ax, others, p, GREY, "other points")
    if order <= _MAX_ARROWS:
        _draw_arrows(ax, places)
    names = {place: _multiple_name(n) for n, place in enumerate(places, 1)}
    name_places(ax, names, size=10 if order <= _MAX_ARROWS else 7, gap=2)
    return finish(ax, _title(P.curve), "x", "y")


def _multiple_name(n: int) -> str:
    return f"{n}P" if n > 1 else "P"


def _draw_step(ax: Axes, step: textbook.MillerStep) -> None:
    """Draw a step's line and its vertical, and name the points that it starts from and reaches."""
    curve, m = step.point.curve, step.multiple
    p, before = (
        curve.field.characteristic,
        (m // 2, m // 2) if step.kind == "double" else (m - 1, 1),
    )
    frame_modulo(ax, p)
    _scatter(ax, _places(curve.points()), 2 * p, GREY, "the curve")
    line = step.line
    if line.slope is not None and line.intercept is not None:
        draw_line_modulo(ax, p, int(line.slope), int(line.intercept), "line")
    elif finite := _places(line.points):
        ax.axvline(finite[0][0], color=ORANGE, linewidth=1, label="line", zorder=1)
    if step.point:
        ax.axvline(int(step.point.x), color=GREEN, linestyle="--", label="vertical", zorder=1)
    _scatter(ax, _places([*line.points, step.point]), p, BLUE, "zeros and poles")
    named = zip((*before, m), (*line.points[:2], step.point), strict=True)
    mark(ax, {_multiple_name(n): _places([T]) for n, T in named})
    reached = _multiple_name(m) + ("" if step.point else " = O")
    factor = set_formula(str(line / step.vertical))
    ax.set_title(f"{step.kind}, to {reached}\n{factor}", fontsize=10)


def plot_miller(
    P: AnyPoint, r: SupportsIndex | None = None, *, ax: Iterable[Axes] | None = None
) -> list[Axes]:
    """Plot the lines of Miller's algorithm, with a panel for each step of `textbook.miller`.

    A panel has the tangent or chord in orange, and dashed in green the vertical that divides it.
    Its title is their quotient, by which the step multiplies the function.

    Args:
        P: The point that the loop runs on: one of a textbook curve or a toy Weierstrass curve,
            over Fp with p below 4,096.
        r: The count, which must take from 1 to 12 steps. By default it is the order of P.
        ax: Matplotlib axes to draw on, one for each step. By default pyplot makes a new figure.

    Returns:
        The axes of each step.

    Raises:
        InvalidParameter: The curve is too large, the loop is too long, or P is not such a point.
        InvalidPoint: P is the point at infinity.
        ImportError: There is no `ax`, and matplotlib (the extra `plots`) is not installed.

    Example:
        >>> from matplotlib.figure import Figure
        >>> from miracl_core import explore, textbook
        >>> P = textbook.EllipticCurve(textbook.GF(59), 1, 0)(25, 30)
        >>> panels = explore.plot_miller(P, ax=Figure().subplots(1, 3))
        >>> [panel.get_title().splitlines()[0] for panel in panels]
        ['double, to 2P', 'double, to 4P', 'add, to 5P = O']
    """
    P = _plane_point(P)
    r = P.order() if r is None else as_int(r, "r")
    if r < 2:
        raise InvalidParameter("r must be at least 2, for the loop to have a line")
    if (count := r.bit_length() + r.bit_count() - 2) > MAX_LINES:
        raise InvalidParameter(
            f"the loop has {count} steps, and the limit for a plot is {MAX_LINES}"
        )
    if ax is None:
        rows, columns = -(-count // _COLUMNS), min(count, _COLUMNS)
        figure = new_figure((3.2 * columns, 3.7 * rows))
        figure.get_layout_engine().set(h_pad=0.12)
        ax = [figure.add_subplot(rows, columns, i + 1) for i in range(count)]
    panels = _panels(ax, count)
    for panel, step in zip(panels, textbook.miller(P, P.curve.identity, r).steps, strict=True):
        _draw_step(panel, step)
    return panels
