"""Embeddings of one finite field in another, chosen so that two in a row make the direct one.

GF(p^m) lies in GF(p^n) in m ways, which differ by Frobenius. To choose, each field fixes an anchor
for each prime power d that divides its degree: a root of the modulus of `GF(p, d)`. An embedding
sends anchors to anchors. Subfields of coprime degrees are independent, so only the anchors for
one prime have to agree with each other.
"""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from . import _polynomials
from ._integers import factored
from ._polynomials import Coefficients

if TYPE_CHECKING:
    from ._element import Element
    from ._field import GF


@lru_cache(maxsize=256)
def _anchor(field: GF, prime: int, exponent: int) -> Element:
    """Return the field's generator of its subfield of degree prime^exponent."""
    model = type(field)(field.characteristic, prime**exponent)
    roots = field.roots(model.modulus or ())
    if exponent == 1:
        return roots[0]
    # The anchor below must be the same polynomial in this one as it is in the model's generator.
    below, link = _anchor(field, prime, exponent - 1), _anchor(model, prime, exponent - 1)
    return next(r for r in roots if sum(c * r**i for i, c in enumerate(link._ints)) == below)


def _basis(field: GF, degree: int) -> list[Coefficients]:
    """Return a basis of the subfield of this degree: the products of powers of its anchors."""
    found = [field.one]
    for prime, exponent in sorted(factored(degree).items()):
        anchor = _anchor(field, prime, exponent)
        found = [a * anchor**i for i in range(prime**exponent) for a in found]
    return [a._ints for a in found]


@lru_cache(maxsize=64)
def matrix(source: GF, target: GF, degree: int) -> list[Coefficients]:
    """Return the rows whose `combination` moves the subfield of this degree between two fields."""
    p, images = source.characteristic, _basis(target, degree)
    duals = _polynomials.dual_rows(_basis(source, degree), p)
    assert duals
    return [_polynomials.combination(weights, images, p) for weights in duals]
