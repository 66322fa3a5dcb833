"""Maps between curves that scale the coordinates: those of twists, and distortion maps."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._base.errors import InvalidParameter
from .._base.frozen import Unstored, Value
from .._base.published import published
from ._element import Element
from ._point import Point, as_point
from ._typeset import Typeset, polynomial

if TYPE_CHECKING:
    from ._curve import EllipticCurve


@published("miracl_core.textbook")
class Isomorphism(Typeset, Unstored, Value):
    """The map (x, y) -> (c^2 x, c^3 y), from y^2 = x^3 + ax + b to y^2 = x^3 + c^4 ax + c^6 b.

    It respects addition. `EllipticCurve.isomorphism` and `distortion_map` return one.

    Example:
        >>> from miracl_core import textbook
        >>> C = textbook.EllipticCurve(textbook.GF(59), 1, 0)
        >>> phi = C.distortion_map()
        >>> phi, phi(C(25, 30))
        ((x, y) -> (58*x, u*y), (34, 30*u))
    """

    __slots__ = ("_c", "_source", "_target")
    _made_by = "C.isomorphism(other) or C.distortion_map()"
    _c: Element
    _source: EllipticCurve
    _target: EllipticCurve

    @property
    def source(self) -> EllipticCurve:
        """The curve that the map starts from."""
        return self._source

    @property
    def target(self) -> EllipticCurve:
        """The curve that it leads to."""
        return self._target

    def __call__(self, P: Point) -> Point:
        """Return the image of a point.

        Args:
            P: A point of the source, or of that curve over a subfield.
        """
        if as_point(P).curve.field.degree >= self._source.field.degree:
            self._source._joined(P.curve)  # Refuse another field, which is no subfield.
        P = self._source(P)
        return self._target(self._c**2 * P.x, self._c**3 * P.y) if P else self._target.identity

    def inverse(self) -> Isomorphism:
        """Return the map that undoes this one.

        Example:
            >>> from miracl_core import textbook
            >>> textbook.EllipticCurve(textbook.GF(59), 1, 0).distortion_map().inverse()
            (x, y) -> (58*x, 58*u*y)
        """
        return _new(self._target, self._source, 1 / self._c)

    def _key(self) -> tuple[object, ...]:
        return self._source, self._c

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Isomorphism) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        return f"(x, y) -> ({polynomial([(self._c**2, 'x')])}, {polynomial([(self._c**3, 'y')])})"


def _new(source: EllipticCurve, target: EllipticCurve, c: Element) -> Isomorphism:
    self = object.__new__(Isomorphism)
    self._source, self._target, self._c = source, target, c
    return self


def isomorphism(source: EllipticCurve, target: EllipticCurve) -> Isomorphism:
    """Find a c with c^4 a = a' and c^6 b = b', for two curves over one field."""
    field, (a, b) = source.field, (source.a, source.b)
    if field.characteristic == 3:
        raise InvalidParameter("in characteristic 3 an isomorphism may shift x, which ours cannot")
    if source.j_invariant() != target.j_invariant():
        raise InvalidParameter("the curves have different j-invariants, so no field joins them")
    if not a:
        n, power = 6, target.b / b
    elif not b:
        n, power = 4, target.a / a
    else:
        n, power = 2, target.b / b * a / target.a
    roots = field.roots([-power, *[0] * (n - 1), 1])
    if not roots:
        raise InvalidParameter(
            f"the curves are twists, which are isomorphic only over an extension of {field._label}"
        )
    return _new(source, target, roots[0])


def distortion_map(curve: EllipticCurve) -> Isomorphism:
    """Return an automorphism that is not defined over GF(p), and so moves points out of it."""
    p = curve.field.characteristic
    is_quartic, is_cubic = not curve.b and p % 4 == 3, not curve.a and p % 3 == 2
    if curve._base_degree > 1 or not (is_quartic or is_cubic):
        raise InvalidParameter(
            "a distortion map is known only with a and b in GF(p), and either b = 0 and "
            "p = 3 modulo 4, or a = 0 and p = 2 modulo 3"
        )
    if curve.field.degree % 2:
        curve = curve.extension(2)
    if is_quartic:  # With c = -i, c^2 is -1 and c^3 is i.
        return _new(curve, curve, -curve.field(-1).sqrt())
    root = curve.field(-3).sqrt()
    zeta = min((root - 1) / 2, (-root - 1) / 2, key=Element._rank)
    return _new(curve, curve, zeta**2)  # c^2 is zeta, and c^3 is 1.
