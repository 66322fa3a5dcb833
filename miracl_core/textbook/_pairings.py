"""The Weil, Tate and ate pairings, from their definitions.

Below, f_P is the monic function with the divisor r(P) - r(O), and D_P is any divisor that differs
from (P) - (O) by that of a function. Books choose D_P and D_Q with no point in common, by shifting
one along the curve. A tiny curve may have no point to shift by, and with monic functions none is
needed (Miller, Journal of Cryptology 17, 2004, proposition 8).
"""

from typing import SupportsIndex

from .._base.errors import InvalidParameter, InvalidPoint
from ._arguments import as_positive
from ._element import Element
from ._integers import small_embedding_degree
from ._miller import miller
from ._point import Point, common_curve


def _torsion_order(r: SupportsIndex, **points: Point) -> int:
    """Return r, once it is known to be prime to the characteristic and to kill these points."""
    r = as_positive(r, "r")
    for name, point in points.items():
        if r % point.curve.field.characteristic == 0:
            raise InvalidParameter(
                "the characteristic divides r, so no extension has a root of 1 of order r"
            )
        if r * point:
            raise InvalidPoint(f"{name} is not an r-torsion point: r * {name} is not O")
    return r


def _final_exponent(P: Point, Q: Point, r: int) -> int:
    """Return (q - 1)/r for the points' field GF(q). That power sends exactly r-th powers to 1."""
    field = common_curve(P, Q).field
    if (field.order - 1) % r:
        k = small_embedding_degree(field.order, r)
        advice = f"take Q on curve.extension({k})" if k else "the embedding degree is too large"
        raise InvalidParameter(f"{field._label} lacks the r-th roots of 1: {advice}")
    return (field.order - 1) // r


def weil_pairing(P: Point, Q: Point, r: SupportsIndex) -> Element:
    """Return the Weil pairing f_P(D_Q) / f_Q(D_P), where here div f_P = r D_P and div f_Q = r D_Q.

    With the monic functions whose divisors are r(P) - r(O) and r(Q) - r(O), that is
    (-1)^r f_P(Q) / f_Q(P). It is an r-th root of 1, bilinear, and 1 on a point with itself. Some
    books define its inverse.

    Args:
        P: A point with rP = O.
        Q: A point of the same curve with rQ = O.
        r: Any positive number that the characteristic does not divide.

    Raises:
        InvalidPoint: A point is not killed by r.
        InvalidParameter: The characteristic divides r.

    Example:
        >>> from miracl_core import textbook
        >>> C = textbook.EllipticCurve(textbook.GF(631), 30, 34)
        >>> textbook.weil_pairing(C(36, 60), C(121, 387), 5)
        242
    """
    field = common_curve(P, Q).field
    r = _torsion_order(r, P=P, Q=Q)
    if P == Q or not P or not Q:
        return field.one
    return field(-1) ** r * miller(P, Q, r).value / miller(Q, P, r).value


def tate_pairing(P: Point, Q: Point, r: SupportsIndex) -> Element:
    """Return the reduced Tate pairing f_P(D_Q)^((q - 1)/r), where the points' field is GF(q).

    f_P(D_Q) is defined only up to r-th powers, which the exponent removes. As f_P is monic, it may
    be taken as f_P(Q); or where Q is P or O, as the leading coefficient there. The pairing is
    bilinear, and depends on the field: take the smallest that holds the r-th roots of 1.

    Args:
        P: A point with rP = O.
        Q: Any point of the same curve. Only its class modulo r times the group matters.
        r: A divisor of q - 1.

    Raises:
        InvalidPoint: P is not killed by r.
        InvalidParameter: r does not divide q - 1. The message names the extension that it needs.

    Example:
        >>> from miracl_core import textbook
        >>> C = textbook.EllipticCurve(textbook.GF(47, modulus=[5, 0, -4, 0, 1]), 21, 15)
        >>> textbook.tate_pairing(C(45, 23), C([29, 0, 31], [0, 11, 0, 35]), 17)
        33*u^3 + 43*u^2 + 45*u + 39
    """
    common_curve(P, Q)
    r = _torsion_order(r, P=P)
    exponent = _final_exponent(P, Q, r)
    return miller(P, Q, r).term.coefficient ** exponent


def ate_pairing(P: Point, Q: Point, r: SupportsIndex) -> Element:
    """Return the ate pairing f_(t - 1, Q)(P)^((q^k - 1)/r), whose loop runs on Q and is short.

    GF(q) is the smallest field that holds the curve's a and b, t is the trace of Frobenius over it,
    and the points' field is GF(q^k). On Q, Frobenius multiplies by q, which is t - 1 modulo r. That
    lets the loop stop at t - 1. For r prime to k the result is a fixed power of
    `tate_pairing(Q, P, r)` (Hess, Smart and Vercauteren, ePrint 2006/110), and is always 1 if r^2
    divides (t - 1)^k - 1.

    Args:
        P: A point of G1: rP = O, and Frobenius fixes it. `trace` takes any r-torsion point there.
        Q: A point of G2: rQ = O, and Frobenius multiplies it by q. `anti_trace` leads there.
        r: A divisor of q^k - 1, and of the number of points over GF(q).

    Raises:
        InvalidPoint: A point is outside its group, where the formula would not be bilinear.
        InvalidParameter: r is no such divisor, or the curve is too large to count.

    Example:
        >>> from miracl_core import textbook
        >>> C = textbook.EllipticCurve(textbook.GF(47, modulus=[5, 0, -4, 0, 1]), 21, 15)
        >>> P, Q = C(45, 23), C([29, 0, 31], [0, 11, 0, 35])
        >>> textbook.ate_pairing(2 * P, 3 * Q, 17) == textbook.ate_pairing(P, Q, 17) ** 6
        True
    """
    curve = common_curve(P, Q)
    r = _torsion_order(r, P=P, Q=Q)
    exponent = _final_exponent(P, Q, r)
    q, t = curve.field.characteristic**curve._base_degree, curve._base_trace
    if (q + 1 - t) % r:
        raise InvalidParameter("r must divide the number of points over the field of a and b")
    if P.frobenius() != P:
        raise InvalidPoint("P is not in G1, which Frobenius fixes; P.trace() is")
    if Q.frobenius() != q % r * Q:
        raise InvalidPoint(
            "Q is not in G2, which Frobenius multiplies by q; for a prime r, Q.anti_trace() is"
        )
    return miller(Q, P, t - 1).term.coefficient ** exponent
