"""The hard part of the final exponentiation on BLS curves.

Three times the hard part is (x - 1)^2 (x + p) (x^2 + p^2) ... (x^d + p^d - 1) + 3, for the seed x
and d = k/6 (Hayashida, Hayasaka and Teruya, ePrint 2020/875). So the pairing is the cube of the
exact one, and takes only powers by the seed, which is short and sparse, and Frobenius maps.
"""

from typing import NamedTuple

from ..curves.elements import Cubic
from .cyclotomic import SeedPowers, Target


class Factor(NamedTuple):
    """The exponent x^n, with either or both of the terms + p^n and - 1."""

    n: int
    plus_p: bool
    minus_one: bool


def factors(k: int) -> list[Factor]:
    """Return the factors of the product above, for the embedding degree k."""
    d, x_minus_one = k // 6, Factor(1, plus_p=False, minus_one=True)
    powers = (1 << i for i in range(d.bit_length()))
    return [x_minus_one, x_minus_one, *(Factor(n, plus_p=True, minus_one=n == d) for n in powers)]


def to_factor(gt: Target[Cubic], to_seed: SeedPowers, g: Cubic, factor: Factor) -> Cubic:
    """Raise to one factor."""
    mul, invert = gt.add, gt.neg
    result = to_seed(g, factor.n)
    if factor.plus_p:
        result = mul(result, gt.field.frobenius(g, factor.n))
    if factor.minus_one:
        result = mul(result, invert(g))
    return result


def hard_part(gt: Target[Cubic], to_seed: SeedPowers, g: Cubic) -> Cubic:
    """Raise to each factor in turn, and multiply by g^3."""
    mul, square = gt.add, gt.double
    t = g
    for factor in factors(gt.field.degree):
        t = to_factor(gt, to_seed, t, factor)
    return mul(t, mul(square(g), g))
