"""The hard part of the final exponentiation on BN curves.

In base p, the digits of (p^4 - p^2 + 1)/r are polynomials of degree at most 3 in the seed x. So
three powers by the seed, which is short and sparse, and their Frobenius images make up the whole
(Scott et al., ePrint 2008/490, section 5).
"""

from ..curves.elements import Cubic
from .cyclotomic import SeedPowers, Target


def hard_part(gt: Target[Cubic], to_seed: SeedPowers, g: Cubic) -> Cubic:
    """Raise to exactly (p^4 - p^2 + 1)/r."""
    mul, square, invert = gt.add, gt.double, gt.neg
    frobenius = gt.field.frobenius
    x1 = to_seed(g)
    x2 = to_seed(x1)
    x3 = to_seed(x2)
    y0 = frobenius(mul(g, frobenius(mul(g, frobenius(g)))))
    y1, y2, y3 = invert(g), frobenius(x2, 2), invert(frobenius(x1))
    y4, y5, y6 = invert(mul(x1, frobenius(x2))), invert(x2), invert(mul(x3, frobenius(x3)))
    # The result is y0 * y1^2 * y2^6 * y3^12 * y4^18 * y5^30 * y6^36.
    t0 = mul(mul(square(y6), y4), y5)
    t1 = mul(mul(y3, y5), t0)
    t1 = square(mul(square(t1), mul(t0, y2)))
    return mul(square(mul(t1, y1)), mul(t1, y0))
