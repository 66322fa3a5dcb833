"""The picture of the r-torsion as a flower: a petal for each cyclic subgroup, all meeting in O."""

from cmath import exp, pi
from collections.abc import Mapping, Sequence
from typing import SupportsIndex

from .. import textbook
from .._algebra import internal
from .._algebra.curve import Curve
from .._base.arguments import as_int
from .._base.errors import InvalidParameter
from .._params.primality import is_probable_prime
from ._drawing import BLUE, GREY, ORANGE, Axes, axes, finish, set_formula

MAX_TORSION = 31
_MAX_LABELLED = 5
_LABEL_WIDTH = 24
_OUTLINE = 100
_BASE, _TRACE_ZERO, _OTHER = "over the base field (G1)", "of trace zero (G2)", "the others"
_COLOURS = {_BASE: BLUE, _TRACE_ZERO: ORANGE, _OTHER: GREY}


def _kinds(subgroups: Sequence[Sequence[textbook.Point]]) -> dict[textbook.Point, str]:
    """Return the kind of each point but O."""
    kinds = [
        _BASE if P.frobenius() == P else _OTHER if P.trace() else _TRACE_ZERO
        for _, P, *_ in subgroups
    ]
    if kinds.count(_TRACE_ZERO) > 1:  # The trace is O everywhere, and singles out no G2.
        kinds = [_OTHER if kind == _TRACE_ZERO else kind for kind in kinds]
    return {P: kind for kind, points in zip(kinds, subgroups, strict=True) for P in points[1:]}


def _parts(places: Sequence[complex]) -> tuple[list[float], list[float]]:
    return [z.real for z in places], [z.imag for z in places]


def _draw_petal(ax: Axes, r: int, index: int, kind: str | None) -> list[complex]:
    """Draw a petal, and unless it is empty return the places in it of P, 2P and so on."""
    direction = 1j * exp(-2j * pi * index / (r + 1))
    # One leaf of a rose curve, made blunt so that it has room for its points.
    us = [2 * i / _OUTLINE - 1 for i in range(_OUTLINE + 1)]
    outline = [direction * (1 - u * u) ** 0.3 * exp(0.96j * pi * u / (r + 1)) for u in us]
    if not kind:
        ax.plot(*_parts(outline), color=GREY, linestyle=":", linewidth=1)
        return []
    colour = _COLOURS[kind]
    ax.fill(*_parts(outline), facecolor=f"{colour}33", edgecolor=colour)
    if r <= _MAX_LABELLED:  # In a column, their names keep clear of each other.
        return [0.67 * direction + 1j * ((r / 2 - n) * 0.6 / r - 0.02) for n in range(1, r)]
    return [direction * (0.3 + 0.65 * n / r) for n in range(1, r)]


def _draw_points(
    ax: Axes,
    places: Mapping[textbook.Point, complex],
    kinds: Mapping[textbook.Point, str],
    is_labelled: bool,
) -> None:
    size = min(24, 2000 / (len(places) + 1))
    for kind, colour in _COLOURS.items():
        if some := [z for P, z in places.items() if kinds[P] == kind]:
            ax.scatter(*_parts(some), s=size, color=colour, label=kind, zorder=2)
    disc = {"boxstyle": "circle", "facecolor": "white", "edgecolor": "black"}
    ax.text(0, 0, "O", ha="center", va="center", bbox=disc)
    names = {z: set_formula(repr(P)) for P, z in places.items()}
    if is_labelled and all(len(name) <= _LABEL_WIDTH for name in names.values()):
        style = {"textcoords": "offset points", "ha": "center", "size": 10 if len(names) < 9 else 7}
        for z, name in names.items():
            ax.annotate(name, (z.real, z.imag), (0, 5), **style)


def plot_torsion(
    curve: textbook.EllipticCurve | Curve, r: SupportsIndex | None = None, *, ax: Axes | None = None
) -> Axes:
    """Plot the r-torsion as r + 1 petals, one for each subgroup of order r, which meet only in O.

    The subgroup over the base field and that of trace zero, a pairing's G1 and G2, are coloured. A
    subgroup that needs a larger field than the curve's is an empty petal. Up to r = 5, points have
    their coordinates if those are short.

    Args:
        curve: A textbook curve; or a toy curve with a pairing, which is taken over its top field.
        r: A prime of at most 31, other than the characteristic. For a toy curve the default is its
            order, which is that small only on the supersingular one.
        ax: The matplotlib axes to draw on. By default pyplot makes a new figure.

    Returns:
        The axes.

    Raises:
        InvalidParameter: r is no such prime, a textbook curve is too large to count, or a toy
            curve has no pairing.
        ImportError: There is no `ax`, and matplotlib (the extra `plots`) is not installed.

    Example:
        >>> from matplotlib.figure import Figure
        >>> from miracl_core import explore, textbook
        >>> C = textbook.EllipticCurve(textbook.GF(11, 2), 0, 4)
        >>> explore.plot_torsion(C, 3, ax=Figure().subplots()).get_title()
        'The 3-torsion over GF(11²): 9 points'
    """
    if isinstance(curve, Curve):
        r = curve.order if r is None else r
        internal.require_pairing(curve)
        curve = textbook.convert(curve).over(textbook.convert(curve.GT))
    if not isinstance(curve, textbook.EllipticCurve):
        raise TypeError(f"expected a textbook curve or a toy curve, got {type(curve).__name__}")
    if r is None:
        raise TypeError("a textbook curve needs r, the order of the subgroups")
    r, field = as_int(r, "r"), curve.field
    if not 2 <= r <= MAX_TORSION or not is_probable_prime(r) or r == field.characteristic:
        raise InvalidParameter(
            f"for a plot, r must be a prime of at most {MAX_TORSION}, and not the characteristic"
        )
    subgroups = curve.torsion_subgroups(r)
    kinds = _kinds(subgroups)
    # G1 comes first, at the top, and G2 next to it.
    subgroups.sort(key=lambda subgroup: [*_COLOURS].index(kinds[subgroup[1]]))
    ax = axes(ax, (8.4, 6))
    places: dict[textbook.Point, complex] = {}
    for index in range(r + 1):
        points = subgroups[index][1:] if index < len(subgroups) else []
        petal = _draw_petal(ax, r, index, kinds[points[0]] if points else None)
        places.update(zip(points, petal, strict=True))
    _draw_points(ax, places, kinds, is_labelled=r <= _MAX_LABELLED)
    ax.set(xlim=(-1.03, 1.03), ylim=(-1.03, 1.03), aspect="equal")
    ax.set_axis_off()
    size = f"{field.characteristic}^{field.degree}".removesuffix("^1")
    count = f"{len(places) + 1} points" if places else "only O"
    return finish(ax, f"The {r}-torsion over GF({set_formula(size)}): {count}", "", "")
