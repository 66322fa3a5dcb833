"""A pairing curve's tower of fields as one textbook field, and its twist as the curve itself."""

from functools import lru_cache
from typing import Any

from .._algebra import internal
from .._algebra.curve import Curve
from .._algebra.field import Field, FieldElement
from .._algebra.point import Point
from .._base.errors import InvalidPoint
from .._params.record import PairingParams
from .._params.tower import Tower, padded
from ._element import Element
from ._field import GF
from ._point import new_point
from ._polynomials import combination, dual_rows


class TopField:
    """The top of a tower, in the basis of the powers of one element.

    That is the top generator w. Where w lies in a smaller field, as on MNT curves, it is z = uw.
    """

    def __init__(self, p: int, pairing: PairingParams) -> None:
        tower = Tower(p, pairing)
        k, w = tower.levels[-1].degree, tower.generator(tower.levels[-1])
        uw = tower.mul(w, padded(tower.generator(tower.levels[0]), k))
        for name, generator in (("w" if k > 2 else "i", w), ("z", uw)):
            powers = [padded((1,), k)]
            while len(powers) <= k:
                powers.append(tower.mul(powers[-1], generator))
            if duals := dual_rows(powers[:k], p):
                modulus = [*(-c for c in combination(powers[k], duals, p)), 1]
                self.field = GF(p, modulus=modulus, name=name)
                self._powers, self._duals = powers[:k], duals
                return
        raise AssertionError("w or uw generates every tower")

    def flattened(self, a: FieldElement) -> Element:
        ints = padded(tuple(a.to_ints()), self.field.degree)
        return self.field(combination(ints, self._duals, self.field.characteristic))

    def stacked(self, a: Element, level: Field) -> FieldElement | None:
        """Return an element as one of a level of the tower, if it lies in that."""
        ints = combination(self.field(a).to_ints(), self._powers, self.field.characteristic)
        return None if any(ints[level.degree :]) else level.from_ints(ints[: level.degree])


_top_field = lru_cache(maxsize=32)(TopField)


def top_field(curve: Curve) -> TopField:
    return _top_field(curve.p, internal.params(curve).pairing)


class TowerCurve:
    """A curve over the top of its own tower, with just what `miller` asks of an `EllipticCurve`.

    The textbook's formulas then run on the package's elements: they are quicker, have no limit on
    their size, and are counted on a twin. So its points hold, and give back, those elements.
    """

    def __init__(self, curve: Curve) -> None:
        self.field = curve.GT.field
        self.a = self.field(curve.G1.a)
        self.identity = self.point(None)

    def point(self, xy: tuple[FieldElement, FieldElement] | None) -> Any:
        curve: Any = self
        coordinates: Any = xy and (self.field(xy[0]), self.field(xy[1]))
        return new_point(curve, coordinates)

    def __call__(self, P: object) -> object:
        return P

    def _joined(self, other: object) -> object:
        return self


def _scales(curve: Curve) -> tuple[FieldElement, FieldElement]:
    """Return the (c, d) for which (x, y) in G2 is (cx, dy) on the curve over the top field."""
    top, pairing = curve.GT.field, internal.params(curve).pairing
    if distortion := internal.family(curve).distortion:
        return top.from_ints(distortion.x), top.from_ints(distortion.y)
    assert pairing and top.base
    w = top.from_ints(int(i == top.base.degree) for i in range(top.degree))
    u = w if pairing.twist == "D" else 1 / w
    return u**2, u**3


def untwisted(Q: Point) -> tuple[FieldElement, FieldElement]:
    """Return a finite point of G2 on the curve over the top field. Where G2 is G1, distort it."""
    c, d = _scales(Q.group.curve)
    return Q.x * c, Q.y * d


def twisted(curve: Curve, x: FieldElement, y: FieldElement) -> tuple[FieldElement, FieldElement]:
    """Undo `untwisted`, for coordinates in the top field."""
    (c, d), field = _scales(curve), curve.G2.field
    images = [(x / c).to_ints(), (y / d).to_ints()]
    if any(any(ints[field.degree :]) for ints in images):
        raise InvalidPoint(f"this point is not the image of one over {field.name}")
    x, y = (field.from_ints(ints[: field.degree]) for ints in images)
    return x, y
