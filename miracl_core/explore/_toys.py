"""Curves that are small enough to list."""

from collections.abc import Iterator
from functools import cache
from itertools import product

from .._algebra import internal
from .._algebra.curve import Curve
from .._algebra.field import Field, FieldElement
from .._algebra.point import Group, Point
from .._base.arguments import as_bool
from .._base.errors import InvalidParameter
from .._params.record import CurveParams
from .._registry import instance

MAX_LISTED = 2**16

# Users store points of these curves, so they may never change.
_PLAIN = ("form", "p", "a", "b", "order", "cofactor", "generator")
_TOYS: dict[str, dict[str, object]] = {
    "TOY_WEIERSTRASS": dict(zip(_PLAIN, ("weierstrass", 61, -1, 9, 67, 1, (0, 3)), strict=True)),
    "TOY_EDWARDS": dict(zip(_PLAIN, ("edwards", 61, -1, 7, 17, 4, (2, 44)), strict=True)),
    "TOY_MONTGOMERY": dict(zip(_PLAIN, ("montgomery", 61, 8, 1, 19, 4, (5, 5)), strict=True)),
    "TOY_BINARY": {"version": 3, "form": "binary", "polynomial": (7, 1, 0)}
    | {"a": 0, "b": 1, "order": 29, "cofactor": 4, "generator": (12, 29)},
    "TOY_BN": {"family": "BN", "seed": 1},
    "TOY_BLS12": {"family": "BLS12", "seed": 4},
    "TOY_SUPERSINGULAR": dict(zip(_PLAIN, ("weierstrass", 43, 1, 0, 11, 4, (4, 5)), strict=True))
    | {
        "version": 2,
        "pairing": {"family": "supersingular", "tower": [{"degree": 2, "non_residue": [-1]}]},
    },
}


@cache
def _params(name: str) -> CurveParams:
    from .._define.records import from_record  # noqa: PLC0415 (slow to import)

    return from_record({"name": name} | _TOYS[name])


def toy_curve(kind: str) -> Curve:
    """Return a curve that is small enough to list and plot, with the whole interface.

    It runs on the Python backend, and has no security. Its parameters never change.

    Args:
        kind: "weierstrass", "edwards" or "montgomery", for which p is 61; or, for a curve with a
            pairing, "BN" (p = 103), "BLS12" (p = 727) or "supersingular" (p = 43). The last has a
            symmetric pairing with values in Fp2, which can be checked by hand. "binary" is a
            Koblitz curve over GF(2^7). Case is ignored.

    Raises:
        InvalidParameter: The kind is none of these.

    Example:
        >>> from miracl_core import explore
        >>> E = explore.toy_curve("weierstrass")
        >>> E.p, E.order
        (61, 67)
    """
    if not isinstance(kind, str) or (name := f"TOY_{kind.upper()}") not in _TOYS:
        raise InvalidParameter(
            "the kind must be weierstrass, edwards, montgomery, binary, BN, BLS12 or supersingular"
        )
    return instance(_params(name))


def as_group(group: Group | Curve) -> Group:
    if not isinstance(group, Group | Curve):
        raise TypeError(f"expected a curve, or its G1 or G2, got {type(group).__name__}")
    return group.G1 if isinstance(group, Curve) else group


def _elements(field: Field) -> Iterator[FieldElement]:
    if field.polynomial:
        return map(field, range(field.order))
    return map(field.from_ints, product(range(field.characteristic), repeat=field.degree))


def all_points(group: Group | Curve, *, subgroup: bool = False) -> list[Point]:
    """List the points of a small curve, or of its subgroup.

    On a Montgomery curve a point is its x alone, so P and -P are one entry.

    Args:
        group: G1 or G2. A curve stands for its G1.
        subgroup: Whether to list only the multiples of the generator.

    Returns:
        The identity, and then the other points by x; or with `subgroup`, 0, 1, 2... times the
        generator.

    Raises:
        InvalidParameter: The field, or with `subgroup` the subgroup, has over 65,536 elements.

    Example:
        >>> from miracl_core import explore
        >>> E = explore.toy_curve("edwards")
        >>> len(explore.all_points(E)), len(explore.all_points(E, subgroup=True))
        (68, 17)
    """
    group, subgroup = as_group(group), as_bool(subgroup, "subgroup")
    field = group.field
    if (group.order if subgroup else field.order) > MAX_LISTED:
        what = "order" if subgroup else "field's size"
        raise InvalidParameter(
            f"{group.name} is too large to list: its {what} is over {MAX_LISTED}"
        )
    if subgroup:
        count = group.order // 2 + 1 if internal.is_x_only(group) else group.order
        return [k * group.generator for k in range(count)]
    points = [group.identity]
    signs, equation = (0,) if internal.is_x_only(group) else (0, 1), internal.equation(group)
    for x in _elements(field):
        ys = sorted({y for sign in signs if (y := equation.lift(x, sign)) is not None}, key=bytes)
        points += [p for y in ys if not (p := internal.point(group, (x, y))).is_identity()]
    return points
