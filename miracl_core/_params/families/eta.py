"""Supersingular curves over GF(q), q = 2^m, with q + h + 1 points for h = 2^((m + 1)/2).

e(P, Q) is the Tate pairing of P and the image of Q under a distortion map. It is computed as a
power of the eta-T pairing, whose loop runs to h + 1; `reference/binary/eta.py` has the formulas.
The tower is always the same, so a record does not list it.
"""

from math import isqrt

from ..._base.errors import InvalidParameter
from .base import Family, Member, Numbers, miller_loop


def _member(numbers: Numbers) -> Member:
    q, a, b, order, cofactor, _ = numbers
    if a != 1 or b > 1:
        raise InvalidParameter("the eta-T pairing needs a = 1, and b = 0 or 1")
    if cofactor != (over_gf2 := 1 if b else 5):
        raise InvalidParameter(f"for b = {b} the cofactor must be {over_gf2}")
    if cofactor * order != q + (h := isqrt(2 * q)) + 1:
        raise InvalidParameter("cofactor * order must be 2^m + 2^((m + 1)/2) + 1")
    start, steps = miller_loop(h + 1)
    return Member(
        k=4,
        p=q,
        order=order,
        cofactor=cofactor,
        twist=1,
        miller_start=start,
        miller_steps=steps,
        hard_part="eta",
        loops_on_g1=True,
        named_powers=(("h + 1, the eta-T pairing", h + 1),),
    )


ETA = Family((2, 2), 3, _member)
