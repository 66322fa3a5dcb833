"""The textbook's Weil and Tate pairings, and the maps around them, on the package's own values."""

from typing import Any, cast

from .. import textbook
from .._algebra import internal
from .._algebra.curve import Curve
from .._algebra.field import FieldElement, FieldLike
from .._algebra.gt import GTElement
from .._algebra.point import Point
from .._base.errors import InvalidParameter, InvalidPoint
from ..textbook._towers import TowerCurve, twisted, untwisted

_Affine = tuple[FieldElement, FieldElement]


def _require_prime_pairing(curve: Curve) -> None:
    internal.require_pairing(curve)
    if curve.Fp.polynomial:
        raise InvalidParameter(
            f"{curve.name} is a binary curve, and these steps are those of pairings over Fp"
        )


def curve_of(point: object) -> Curve:
    if not isinstance(point, Point):
        raise TypeError(f"expected a point, got {type(point).__name__}")
    _require_prime_pairing(point.group.curve)
    return point.group.curve


def untwist(Q: Point) -> _Affine:
    """Map a point of the twist to the curve itself, over the top field (that of GT).

    A supersingular curve, whose G2 is G1, has no twist. There this is the distortion map.

    Args:
        Q: A point of G2, or any other point of the twist but the identity.

    Returns:
        The affine coordinates (x, y), as elements of `curve.GT.field`.

    Raises:
        InvalidParameter: The curve has no pairing.
        InvalidPoint: Q is the identity, which has no coordinates.

    Example:
        >>> from miracl_core import explore
        >>> E = explore.toy_curve("BN")
        >>> x, y = explore.untwist(E.G2.generator)
        >>> y**2 == x**3 + 5
        True
    """
    return untwisted(internal.member(curve_of(Q).G2, Q))


def twist(curve: Curve, x: FieldLike, y: FieldLike) -> Point:
    """Map a point of the curve over the top field to the twist. This undoes `untwist`.

    Args:
        curve: A curve with a pairing.
        x: The point's x, as an element of `curve.GT.field` or of a field below it, or as an int.
        y: Its y, likewise.

    Returns:
        The point of the twist. It is not checked to be in the subgroup.

    Raises:
        InvalidParameter: The curve has no pairing.
        InvalidPoint: No point of the twist maps to (x, y), or an int is not below the prime.

    Example:
        >>> from miracl_core import explore
        >>> E = explore.toy_curve("BN")
        >>> x, y = explore.untwist(E.G2.generator)
        >>> explore.twist(E, x, -y) == -E.G2.generator
        True
    """
    if not isinstance(curve, Curve):
        raise TypeError(f"expected a curve, got {type(curve).__name__}")
    _require_prime_pairing(curve)
    top = curve.GT.field
    if not (internal.is_reduced(top, x) and internal.is_reduced(top, y)):
        raise InvalidPoint("a coordinate is not below the prime")
    return curve.G2(*twisted(curve, top(x), top(y)), check_subgroup=False)


def frobenius(Q: Point) -> Point:
    """Apply the Frobenius map psi: untwist, raise both coordinates to the power p, and twist.

    Args:
        Q: A point of the twist, or of G1, which the map leaves as it is.

    Returns:
        The image. In G2 that is p times Q, unless G2 is G1.

    Raises:
        InvalidParameter: The curve has no pairing.

    Example:
        >>> from miracl_core import explore
        >>> E = explore.toy_curve("BN")
        >>> explore.frobenius(E.G2.generator) == E.p * E.G2.generator
        True
    """
    curve = curve_of(Q)
    if Q.group is curve.G1 or Q.is_identity():
        return Q
    x, y = untwist(Q)
    return twist(curve, x.frobenius(), y.frobenius())


def _lifted(P: Point, Q: Point) -> tuple[Any, Any]:
    """Return a point of each group, over the top field. Where G2 is G1, Q is distorted."""
    curve = curve_of(P)
    first, second = (curve.G1, curve.G2) if P.group is curve.G1 else (curve.G2, curve.G1)
    internal.checked(internal.member(first, P))
    internal.checked(internal.member(second, Q))
    top = TowerCurve(curve)
    if P.is_identity() or Q.is_identity():
        return top.identity, top.identity
    if first is curve.G1:
        return top.point((P.x, P.y)), top.point(untwisted(Q))
    return top.point(untwisted(P)), top.point((Q.x, Q.y))


def _miller(a: Any, b: Any, r: int) -> FieldElement:
    """Return f_a(b) for two lifted points, or 1 if they are O."""
    return cast("FieldElement", textbook.miller(a, b, r).value)


def tate_pairing(P: Point, Q: Point) -> GTElement:
    """Compute the reduced Tate pairing from its definition, f_P(Q)^((p^k - 1)/r).

    Here r is the order, k the embedding degree, and f_P the function with the divisor r(P) - r(O).
    Where G2 is G1, Q first goes through the distortion map, `untwist`. It is slow. Its value is
    that of `curve.pair` on supersingular curves and on MNT curves with no seed. On the others,
    `curve.pair(P, Q)` is a fixed power of `tate_pairing(Q, P)`.

    Args:
        P: A point of G1 or of G2.
        Q: A point of the other group.

    Returns:
        A value of GT, which is 1 if either point is the identity.

    Raises:
        InvalidParameter: The curve has no pairing.
        InvalidPoint: A point is outside its subgroup.

    Example:
        >>> from miracl_core import explore
        >>> E = explore.toy_curve("BN")
        >>> P, Q = E.G1.generator, E.G2.generator
        >>> explore.tate_pairing(2 * P, 3 * Q) == explore.tate_pairing(P, Q) ** 6
        True
    """
    a, b = _lifted(P, Q)
    gt = P.group.curve.GT
    return gt(_miller(a, b, gt.order) ** ((gt.field.order - 1) // gt.order))


def weil_pairing(P: Point, Q: Point) -> GTElement:
    """Compute the Weil pairing from its definition, -f_P(Q) / f_Q(P).

    Here f_P is the monic function with the divisor r(P) - r(O), for the order r. Where G2 is G1, Q
    first goes through the distortion map, `untwist`. It is slow, and its value is not that of
    `curve.pair`.

    Args:
        P: A point of G1 or of G2.
        Q: A point of the other group.

    Returns:
        A value of GT, which is 1 if either point is the identity.

    Raises:
        InvalidParameter: The curve has no pairing.
        InvalidPoint: A point is outside its subgroup.

    Example:
        >>> from miracl_core import explore
        >>> E = explore.toy_curve("BN")
        >>> P, Q = E.G1.generator, E.G2.generator
        >>> explore.weil_pairing(Q, P) == explore.weil_pairing(P, Q) ** -1
        True
    """
    a, b = _lifted(P, Q)
    gt = P.group.curve.GT
    return gt(-_miller(a, b, gt.order) / _miller(b, a, gt.order)) if a else gt.identity
