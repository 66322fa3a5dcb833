"""What the pictures share: figures, colours, labels, and lines modulo p."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

Axes = Any
Place = tuple[float, float]

MAX_PLOTTED = 2**12
# Okabe and Ito's colours, which readers with colour blindness can tell apart.
BLUE, ORANGE, GREEN, RED, GREY = "#0072b2", "#e69f00", "#009e73", "#d55e00", "#b0b0b0"
_CORNERS = ((1, 1), (1, -1), (-1, 1), (-1, -1))
_POINT = 1 / 220
"""A printer's point, as a share of the side of a usual panel."""
_DOT = 3 * _POINT
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def set_formula(formula: str) -> str:
    """Return a plain formula with raised exponents, true minus signs, and no signs for products."""
    raised = re.sub(r"\^(\d+)", lambda match: match[1].translate(_RAISED), formula)
    return raised.replace("*", "").replace("-", "\N{MINUS SIGN}")


def new_figure(size: tuple[float, float]) -> Any:
    try:
        from matplotlib import pyplot  # noqa: PLC0415 (it is optional)
    except ModuleNotFoundError as error:
        raise ImportError('plots need matplotlib: pip install "miracl_core[plots]"') from error
    return pyplot.figure(figsize=size, layout="compressed")


def axes(ax: Axes | None, size: tuple[float, float]) -> Axes:
    if ax is not None and not hasattr(ax, "plot"):
        raise TypeError(f"ax must be matplotlib's axes, got {type(ax).__name__}")
    return new_figure(size).subplots() if ax is None else ax


def finish(ax: Axes, title: str, x: str, y: str) -> Axes:
    # A curve's name is the user's text, and no formula.
    ax.set_title(title, parse_math=False)
    ax.set(xlabel=x, ylabel=y)
    if ax.get_legend_handles_labels()[0]:
        ax.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    return ax


def frame_modulo(ax: Axes, p: int) -> None:
    """Show the square of all pairs of integers modulo p."""
    margin = 0.5 + p / 12  # It leaves room for the name of a point at the edge.
    ax.set(xlim=(-margin, p - 1 + margin), ylim=(-margin, p - 1 + margin), aspect="equal")
    ax.locator_params(integer=True)


def dot_size(p: int) -> float:
    return min(24, 4000 / p)


def draw_line_modulo(ax: Axes, p: int, slope: int, intercept: int, label: str) -> None:
    """Draw the p points of y = slope * x + intercept, and a real line through them that wraps."""
    ys = [(slope * x + intercept) % p for x in range(p)]
    ax.scatter(range(p), ys, marker="+", s=dot_size(p), linewidths=1, color=ORANGE, label=label)
    # Of the directions that such a line can take, this is the shortest.
    dx, dy = min(
        ((dx, (slope * dx + p // 2) % p - p // 2) for dx in range(1, p)),
        key=lambda step: step[0] ** 2 + step[1] ** 2,
    )
    path = [(x + u * dx, y + u * dy) for x, y in enumerate(ys) for u in (-0.5, 0.5, float("nan"))]
    ax.plot(*zip(*path, strict=True), color=ORANGE, linewidth=0.6, alpha=0.6, zorder=1)


def name_places(ax: Axes, names: Mapping[Place, str], *, size: int = 10, gap: int = 6) -> None:
    """Write each name at the corner of its place where it hides least. The limits must be set."""
    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()

    def scaled(place: Place) -> Place:
        return (place[0] - left) / (right - left), (place[1] - bottom) / (top - bottom)

    dots = (xy for dots in ax.collections if dots.get_zorder() > 1 for xy in dots.get_offsets())
    curves = (xy for line in ax.lines if line.get_zorder() > 1 for xy in line.get_xydata())
    taken = [*map(scaled, (*dots, *curves))]
    for place, name in names.items():
        x, y = scaled(place)
        width, height = _POINT * (gap + 0.6 * size * len(name) + 2), _POINT * (gap + size + 2)
        crowds = {}
        for dx, dy in _CORNERS:
            is_outside = not (0 < x + dx * width < 1 and 0 < y + dy * height < 1)
            hidden = (
                -_DOT < dx * (u - x) < width + _DOT and -_DOT < dy * (v - y) < height + _DOT
                for u, v in taken
            )
            crowds[dx, dy] = sum(hidden) + is_outside / 2
        dx, dy = min(crowds, key=crowds.__getitem__)
        taken += [(x + dx * width * u, y + dy * height / 2) for u in (0.3, 0.6, 0.9)]
        ax.annotate(
            name,
            place,
            (gap * dx, gap * dy),
            textcoords="offset points",
            ha="left" if dx > 0 else "right",
            va="bottom" if dy > 0 else "top",
            size=size,
            bbox={"facecolor": "white", "edgecolor": "none", "alpha": 0.7, "pad": 0},
        )


def mark(ax: Axes, marks: Mapping[str, Iterable[Place]]) -> None:
    """Ring and name places, once all else is drawn. Names that share a place are joined."""
    names: dict[Place, list[str]] = {}
    for name, places in marks.items():
        for place in places:
            names.setdefault(place, []).append(set_formula(name))
    for place in names:
        ax.scatter(*place, s=110, facecolors="none", edgecolors=RED, linewidths=1.5, zorder=3)
    name_places(ax, {place: " = ".join(shared) for place, shared in names.items()})
