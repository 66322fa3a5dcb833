"""An estimate of the work, in bits, of a discrete logarithm on a curve."""

from math import log

from .catalog import facts
from .integers import small_factors
from .record import CurveParams

_MAX_EMBEDDING_DEGREE = 200


def _sieve_bits(field_bits: float) -> float:
    """Return the cost of the special tower number field sieve (Kim and Barbulescu, 2015/1027).

    That is L[1/3, (32/9)^(1/3)], with the unknown constant factor set so that a 254-bit BN curve
    gets the 100 bits that Barbulescu and Duquesne found for it (ePrint 2017/334).
    """
    size = field_bits * log(2)
    return float((32 / 9 * size * log(size) ** 2) ** (1 / 3)) / log(2) - 9


def _binary_bits(curve: CurveParams) -> int:
    """Return the cost of the best attack on an ordinary curve over GF(2^m), pairings aside."""
    m, bits = curve.field_bits, curve.order.bit_length() // 2
    if curve.is_koblitz:  # Rho walks on the orbits of Frobenius (Wiener and Zuccherato, 1998).
        bits = max(0, round(bits - log(m, 2) / 2))
    # Over GF(q^n), index calculus costs q^(2 - 2/n) (Gaudry, 2009). Its constant factor soars with
    # n, so the least n is taken.
    n = min(small_factors(m), default=m)
    return bits if n == m else min(bits, 2 * (n - 1) * m // n**2)


def security_bits(curve: CurveParams) -> int:
    """Return the cheapest of Pollard's rho and, if a pairing leads to a small field, the sieve."""
    if published := facts(curve).security_bits:
        return published
    if curve.is_broken:
        return 0
    if curve.order == (q := curve.field_order):
        return 0  # An anomalous curve falls in linear time (Smart, 1999).
    bits = _binary_bits(curve) if curve.polynomial else curve.order.bit_length() // 2
    for k in range(1, _MAX_EMBEDDING_DEGREE + 1):
        if pow(q, k, curve.order) == 1:
            sieve = 0 if curve.polynomial else int(_sieve_bits(k * log(q, 2)))  # See `is_broken`.
            return max(0, min(bits, sieve))
    return bits
