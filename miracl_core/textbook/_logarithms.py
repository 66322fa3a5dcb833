"""Discrete logarithms, and their reduction from a curve to a field."""

from typing import SupportsIndex

from .._base.errors import InvalidParameter
from ._arguments import unexpected
from ._element import Element
from ._field import GF
from ._integers import small_embedding_degree
from ._limits import MAX_DEGREE
from ._pairings import tate_pairing, weil_pairing
from ._point import Point, common_curve


def discrete_log(
    value: Point | Element, base: Point | Element, *, order: SupportsIndex | None = None
) -> int:
    """Return the least n >= 0 with n * base = value for points, or base^n = value for elements.

    Pohlig and Hellman's method splits it by the primes of the base's order, and baby steps and
    giant steps solve each part. So the time follows the square root of the largest prime.

    Args:
        value: A point, or an element of a field.
        base: Another of the same kind.
        order: A known multiple of the base's order, which saves finding one.

    Raises:
        InvalidParameter: There is no such n, or a prime of the order is too large. The limit is
            about 36 bits over a small prime field, and lower over others.

    Example:
        >>> from miracl_core import textbook
        >>> C = textbook.EllipticCurve(textbook.GF(23), 1, 1)
        >>> textbook.discrete_log(C(7, 12), C(3, 10)), textbook.discrete_log(C.field(8), C.field(5))
        (2, 6)
    """
    if isinstance(value, Element) and isinstance(base, Element):
        n = value.field._joined(base.field)._units.log(value, base, base.order(multiple=order))
    elif isinstance(value, Point) and isinstance(base, Point):
        n = common_curve(value, base)._group.log(value, base, base.order(multiple=order))
    else:
        raise unexpected("two textbook points or two textbook elements", value, base)
    if n is None:
        raise InvalidParameter("the value is not in the group that the base generates")
    return n


def mov_reduction(
    Q: Point, P: Point, *, order: SupportsIndex | None = None, field: GF | None = None
) -> tuple[Element, Element]:
    """Return (h, g) in a finite field, such that h = g^n exactly when Q = nP.

    A pairing with a fixed point R is a homomorphism, so h = e(Q, R) and g = e(P, R) will do once g
    has the order of P (Menezes, Okamoto and Vanstone, 1993). This takes the Tate pairing, as Frey
    and Rueck did (1994), which always has such an R over the extension of the embedding degree.

    Args:
        Q: A multiple of P.
        P: A point whose order the characteristic does not divide.
        order: A known multiple of the order of P, which saves counting the points.
        field: The extension to work in. The default is that of the embedding degree.

    Raises:
        InvalidParameter: Q is no multiple of P, the characteristic divides the order, or the
            embedding degree is too large, as it is on nearly all curves.

    Example:
        >>> from miracl_core import textbook
        >>> P = textbook.EllipticCurve(textbook.GF(7691), 0, 1)(2693, 4312)
        >>> h, g = textbook.mov_reduction(403 * P, P)
        >>> g.field, textbook.discrete_log(h, g)
        (GF(7691^2) with u^2 + 1 = 0, 403)
    """
    curve, r = common_curve(P, Q), P.order(multiple=order)
    if r * Q or weil_pairing(P, Q, r) != 1:
        raise InvalidParameter("Q is no multiple of P")
    if field is None:
        if not (k := small_embedding_degree(curve.field.order, r)):
            raise InvalidParameter(f"the embedding degree is too large: the limit is {MAX_DEGREE}")
        larger = curve.extension(k)
    else:
        larger = curve.over(field)
    P, Q = larger(curve(P)), larger(curve(Q))
    if not P:
        return larger.field.one, larger.field.one
    pairings = ((R, tate_pairing(P, R, r)) for R in larger._samples())
    R, g = next((R, g) for R, g in pairings if g.order(multiple=r) == r)
    return tate_pairing(Q, R, r), g
