"""The checks that the record of a curve over GF(2^m) passes."""

from math import isqrt

from .._backends.reference.binary.field import BinaryField, Polynomial
from .._backends.reference.binary.points import BinaryPoints
from .._backends.reference.curve import BINARY_POINTS
from .._params.groups import g1_params
from .._params.integers import byte_length, small_factors
from .._params.primality import is_probable_prime
from .._params.record import CurveParams
from .validate import require


def _is_irreducible(field: BinaryField) -> bool:
    """Rabin's test (1980). What shares a factor with the modulus has the `inverse` 0."""
    powers = [z := Polynomial(2)]
    for _ in range(field.m):
        powers.append(field.frobenius(powers[-1]))
    subfields = (powers[field.m // prime] + z for prime in small_factors(field.m))
    return field.equal(powers[-1], z) and all(map(field.inverse, subfields))


def _checked_field(exponents: tuple[int, ...]) -> BinaryField:
    m, second = exponents[:2]
    require(m >= 5 and m % 2, "polynomial: its degree must be odd, and at least 5")
    # Each step of a reduction takes off as many bits as lie between these two.
    require(4 * second <= 3 * m, "polynomial: its second exponent must be at most 3/4 of its first")
    require(_is_irreducible(field := BinaryField(exponents)), "polynomial: it is not irreducible")
    return field


def _check_cofactor(curve: CurveParams, group: BinaryPoints) -> None:
    """Prove the cofactor, given that the order divides the number of points.

    That number is 2 modulo 4 if a has the trace 1; if not, it is 4 modulo 8 if b has. So the true
    cofactor is an odd multiple of this one, and Hasse's bounds are less than a factor of 3 apart.
    """
    field, q = group.field, curve.field_order
    found = 2 if field.trace(group.a) else 4 if field.trace(group.b) else None
    require(found, "8 divides the number of points, and the cofactor must be 2 or 4")
    is_near = abs(q + 1 - curve.cofactor * curve.order) <= isqrt(4 * q)
    require(is_near, "cofactor * order is outside Hasse's bounds for the field")
    require(curve.cofactor == found, f"the cofactor must be {found}, by the traces of a and b")


def validate_binary(curve: CurveParams) -> CurveParams:
    """Return the record if it defines what it claims to, or raise `InvalidParameter`."""
    field, order = _checked_field(curve.polynomial), curve.order
    require(order >= 3 and is_probable_prime(order), "the order is not an odd prime")
    if curve.pairing:
        # Its family checks the other numbers. The generator's order then proves their product: the
        # one other choice is 2^((m + 3)/2) less, which no odd prime divides.
        require(curve.member and order != 5, "the order must not be 5")
    else:
        require(curve.b, "the curve is singular: b = 0")
    group = BINARY_POINTS[curve.form](field, g1_params(curve))
    generator = group.from_affine([*map(Polynomial, curve.generator)])
    require(group.is_on_curve(*generator), "the generator is not on the curve")
    multiple = group.mul(generator, order.to_bytes(byte_length(order)), False)
    require(group.equal(multiple, group.identity()), "the generator does not have that order")
    if not curve.pairing:
        _check_cofactor(curve, group)
    return curve
