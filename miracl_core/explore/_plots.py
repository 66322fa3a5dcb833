"""Pictures. Each function draws on `ax`, or on a new figure, and returns the axes."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from .. import textbook
from .._algebra import internal
from .._algebra.curve import Curve
from .._algebra.point import Point
from .._base.errors import InvalidParameter
from .._registry import instance
from ..big._lazy import LazyElement
from ..big._numbers import Big
from ._counting import counting
from ._drawing import (
    BLUE,
    GREY,
    MAX_PLOTTED,
    ORANGE,
    RED,
    Axes,
    axes,
    dot_size,
    finish,
    frame_modulo,
    mark,
)
from ._limb_log import LimbLog
from ._plane import AnyCurve, AnyPoint, draw_sum, plot_textbook_points
from ._show import records
from ._toys import all_points, as_group

_COMPARED = ("BN254", "BLS12381", "BN462", "BLS12461", "BLS24479")


def _places(points: Iterable[Point]) -> tuple[list[int], list[int]]:
    """Return the xs and the ys. An x-only point has two places, and infinity has none."""
    xs, ys = [], []
    for point in points:
        coordinates = internal.coordinates(point)
        heights = coordinates[1:]
        if coordinates and not heights:
            root = internal.equation(point.group).y_squared(point.x).sqrt()
            heights = root, -root
        xs += [int(point.x) for _ in heights]
        ys += [int(y) for y in heights]
    return xs, ys


def plot_points(
    curve: AnyCurve, P: AnyPoint | None = None, Q: AnyPoint | None = None, *, ax: Axes | None = None
) -> Axes:
    """Plot the points of a small curve over Fp and, if asked, a sum or a double.

    On a Weierstrass curve the chord or tangent is drawn too. On a binary curve, a coordinate is
    placed at the integer of its bits.

    Args:
        curve: A curve with p below 4,096, or its G1; or a textbook curve over such a field.
        P: A point to mark, with its double if there is no Q.
        Q: A second point to mark, with P + Q. The x-only points of a Montgomery curve have no sum.
        ax: The matplotlib axes to draw on. By default pyplot makes a new figure.

    Returns:
        The axes.

    Raises:
        InvalidParameter: The curve is too large, or the group is not over Fp.
        InvalidPoint: A point of a textbook curve is the one at infinity.
        ImportError: There is no `ax`, and matplotlib (the extra `plots`) is not installed.

    Example:
        >>> from matplotlib.figure import Figure
        >>> from miracl_core import explore
        >>> E = explore.toy_curve("weierstrass")
        >>> P = E.G1.generator
        >>> ax = explore.plot_points(E, P, 5 * P, ax=Figure().subplots())
        >>> ax.figure.savefig("sum.svg")
    """
    if isinstance(curve, textbook.EllipticCurve):
        return plot_textbook_points(curve, P, Q, ax)
    group = as_group(curve)
    if group.field.base or (p := group.field.order) > MAX_PLOTTED:
        raise InvalidParameter(f"only a curve over Fp with p below {MAX_PLOTTED} can be plotted")
    given = [internal.member(group, point) for point in (P, Q) if point is not None]
    if P is None and given:
        raise TypeError("give P too, or P alone")
    marks = dict(zip("PQ", given, strict=False))
    if given:
        marks["P + Q" if given[1:] else "2P"] = given[0] + given[1] if given[1:] else 2 * given[0]
    ax, points = axes(ax, (7, 5)), all_points(group)
    for inside, colour, label in ((True, BLUE, "in the subgroup"), (False, GREY, "outside it")):
        if some := [point for point in points if point.in_subgroup() == inside]:
            ax.scatter(*_places(some), s=dot_size(p), color=colour, label=label, zorder=2)
    frame_modulo(ax, p)
    if group.curve.form == "weierstrass" and given and all(given):
        draw_sum(ax, [textbook.convert(point) for point in given])
    else:
        mark(ax, {name: zip(*_places([point]), strict=True) for name, point in marks.items()})
    where = f"over GF({p})" if group.field.polynomial else f"modulo {p}"
    return finish(ax, f"{group.name}, {where}", "x", "y")


def plot_limbs(value: LazyElement | Big, *, ax: Axes | None = None) -> Axes:
    """Plot how many bits of its word each limb fills, and mark the negative limbs.

    Args:
        value: A `big.Big` or a `big.LazyElement`.
        ax: The matplotlib axes to draw on. By default pyplot makes a new figure.

    Returns:
        The axes.

    Raises:
        ImportError: There is no `ax`, and matplotlib (the extra `plots`) is not installed.

    Example:
        >>> from matplotlib.figure import Figure
        >>> from miracl_core import big, explore
        >>> F = big.LazyField("ED25519")
        >>> explore.plot_limbs(F(-1) + F(-2), ax=Figure().subplots()).get_title()
        'Limbs in 64-bit words'
    """
    if not isinstance(value, LazyElement | Big):
        raise TypeError(f"expected a value of miracl_core.big, got {type(value).__name__}")
    layout = value.layout if isinstance(value, Big) else value.field.layout
    ax, sizes = axes(ax, (7.5, 3.2)), [limb.bit_length() for limb in value.limbs]
    places, radix = range(len(sizes)), layout.radix
    ax.bar(places, [min(size, radix) for size in sizes], color=BLUE, label="within the radix")
    if over := {i: size - radix for i, size in enumerate(sizes) if size > radix}:
        ax.bar([*over], [*over.values()], bottom=radix, color=ORANGE, label="not yet carried")
    ax.axhline(radix, color="black", linewidth=0.8, label=f"radix: {radix} bits")
    ax.axhline(layout.word - 1, color=RED, linestyle="--", label="overflow into the sign")
    for i in (i for i, limb in enumerate(value.limbs) if limb < 0):
        ax.annotate("\N{MINUS SIGN}", (i, 1), ha="center", color="white", fontsize=16)
    ax.set_ylim(0, layout.word + 1)
    ax.locator_params(integer=True)
    return finish(ax, f"Limbs in {layout.word}-bit words", "limb, lowest first", "bits")


def plot_excess(log: LimbLog, *, ax: Axes | None = None) -> Axes:
    """Plot the word excess and the field excess at each step of a computation.

    These bound how far the limbs have outgrown the radix, and the value the prime. Their limits
    are drawn, and so are the steps that bring them down.

    Args:
        log: The log from `watch_limbs`.
        ax: The matplotlib axes to draw on. By default pyplot makes a new figure.

    Returns:
        The axes.

    Raises:
        InvalidParameter: The log is empty.
        ImportError: There is no `ax`, and matplotlib (the extra `plots`) is not installed.

    Example:
        >>> from matplotlib.figure import Figure
        >>> from miracl_core import explore
        >>> F, log = explore.watch_limbs("ED25519", word=32)
        >>> _ = (F(5) + F(6)) * F(7)
        >>> explore.plot_excess(log, ax=Figure().subplots()).get_title()
        'Excess in 32-bit words'
    """
    if not isinstance(log, LimbLog):
        raise TypeError(f"expected the log from watch_limbs, got {type(log).__name__}")
    if not log:
        raise InvalidParameter("the log is empty: compute in its field first")
    ax, layout = axes(ax, (7.5, 3.6)), log[0].value.field.layout
    for name, values, limit, colour in (
        ("field excess", [s.value.excess for s in log], layout.field_excess // 2, BLUE),
        ("word excess", [s.value.word_excess for s in log], layout.word_excess, ORANGE),
    ):
        ax.plot(values, marker=".", color=colour, label=name)
        ax.axhline(limit, color=colour, linestyle="--", linewidth=0.8, label="its limit")
    for operation, marker in (("normalise", "v"), ("reduce", "s"), ("multiply", "x")):
        if steps := [i for i, step in enumerate(log) if step.operation == operation]:
            ax.plot(steps, [0.5] * len(steps), marker, color="black", markersize=5, label=operation)
    ax.set_yscale("log", base=2)
    ax.locator_params(axis="x", integer=True)
    return finish(ax, f"Excess in {layout.word}-bit words", "step", "worst case")


def _one_pairing(curve: Curve) -> object:
    return curve.pair(curve.G1.generator, curve.G2.generator)


def plot_cost(
    curves: Iterable[str | Curve] = _COMPARED,
    work: Callable[[Curve], object] | None = None,
    *,
    ax: Axes | None = None,
) -> Axes:
    """Plot the counted cost of a pairing, or of other work, with a bar for each curve.

    The unit is a product of two 64-bit words, of which a product or square in Fp counts as n^2 for
    a prime of n words. Inversions are only noted, and work in Fr is left out.

    Args:
        curves: The curves or their names.
        work: A function that is called with each curve's twin from `counting`. By default it pairs
            the generators.
        ax: The matplotlib axes to draw on. By default pyplot makes a new figure.

    Returns:
        The axes.

    Raises:
        InvalidParameter: There is no `work`, and a curve has no pairing; or a curve is binary.
        UnknownCurve: No curve has one of the names.
        ImportError: There is no `ax`, and matplotlib (the extra `plots`) is not installed.

    Example:
        >>> from matplotlib.figure import Figure
        >>> from miracl_core import explore
        >>> def multiply(E):
        ...     return E.Fr(7) * E.G1.generator
        >>> ax = explore.plot_cost(["NIST256", "ED25519"], multiply, ax=Figure().subplots())
        >>> ax.get_title()
        'Cost of the work'
    """
    found = records(curves)
    for params in found if work is None else ():
        internal.require_pairing(instance(params, "python"))
    ax, labels, costs, notes = axes(ax, (7.5, 1.2 + 0.45 * len(found))), [], [], []
    for params in found:
        twin, counts = counting(instance(params, "python"))
        (work or _one_pairing)(twin)
        products = counts.fp_mul + counts.fp_square
        labels.append(f"{twin.name} ({twin.security_bits} bits)")
        costs.append(products * (-(-twin.p.bit_length() // 64)) ** 2 / 1000)
        notes.append(f"{products:,} M + {counts.fp_inverse:,} I")
    ax.bar_label(ax.barh(range(len(found)), costs, color=BLUE), notes, padding=4)
    ax.set_yticks(range(len(found)), labels, parse_math=False)
    ax.invert_yaxis()
    ax.margins(x=0.28)
    title = "Cost of the work" if work else "Cost of a pairing"
    return finish(ax, title, "thousands of 64-bit word products", "curve (security)")
