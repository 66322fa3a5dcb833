"""Polynomials over a curve's fields, interpolation and the number-theoretic transform.

They work over any field but GF(2^m), most often `E.Fr`. Wherever an element is expected, an int
will do, and wherever a list is, a vector. On the C backend the steps depend only on degrees and
lengths, so coefficients and values may be secret. The `xs`, the base of `**`, the g of `f(g)` and
the f of `f.roots()` are taken as public.
"""

from ._domain import Domain
from ._functions import (
    batch_inverse,
    interpolate,
    inverse_ntt,
    lagrange_coefficients,
    ntt,
    vanishing,
)
from ._polynomial import Polynomial

__all__ = [
    "Domain",
    "Polynomial",
    "batch_inverse",
    "interpolate",
    "inverse_ntt",
    "lagrange_coefficients",
    "ntt",
    "vanishing",
]
