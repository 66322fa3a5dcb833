"""Square roots, and the roots of polynomials whose coefficients are elements of a field."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._params.integers import two_adicity
from ._limits import require_steps

if TYPE_CHECKING:
    from ._element import Element
    from ._field import GF

    Polynomial = list[Element]
    """The constant is first, and the last coefficient is not zero."""


def square_root(a: Element) -> Element:
    """Return a root of a square, by Tonelli and Shanks's method.

    Throughout, root^2 = a * error, where the order of error is a power of 2 that shrinks.
    """
    q = a.field.order
    require_steps(q.bit_length() // 100, a.field, "a square root")  # A product is a cheap step.
    if not a or q % 2 == 0:
        return a ** (q // 2)
    bits = two_adicity(q - 1)
    odd = (q - 1) >> bits
    half = a ** (odd // 2)
    root, error = a * half, a * half * half
    if error == 1:
        return root
    unity = a.field._two_power_root
    while error != 1:
        error_bits, square = 0, error
        while square != 1:
            error_bits, square = error_bits + 1, square * square
        correction = unity ** (1 << (bits - error_bits - 1))
        bits, unity = error_bits, correction * correction
        root, error = root * correction, error * unity
    return root


def trimmed(f: Polynomial) -> Polynomial:
    while f and not f[-1]:
        f = f[:-1]
    return f


def _divide(f: Polynomial, monic: Polynomial) -> tuple[Polynomial, Polynomial]:
    """Return the quotient and the remainder."""
    rest, quotient = list(f), []
    while len(rest) >= len(monic):
        quotient.append(rest.pop())
        for i, c in enumerate(monic[:-1], len(rest) + 1 - len(monic)):
            rest[i] -= quotient[-1] * c
    return quotient[::-1], trimmed(rest)


def _add(f: Polynomial, g: Polynomial) -> Polynomial:
    return trimmed([a + b for a, b in zip(f, g, strict=False)] + f[len(g) :] + g[len(f) :])


def _multiply(f: Polynomial, g: Polynomial, modulus: Polynomial) -> Polynomial:
    product = [modulus[0].field.zero] * (len(f) + len(g))
    for i, a in enumerate(f):
        for j, b in enumerate(g):
            product[i + j] += a * b
    return _divide(trimmed(product), modulus)[1]


def _power(f: Polynomial, exponent: int, modulus: Polynomial) -> Polynomial:
    result = [modulus[0].field.one]
    for bit in f"{exponent:b}":
        result = _multiply(result, result, modulus)
        if bit == "1":
            result = _multiply(result, f, modulus)
    return result


def _gcd(monic: Polynomial, g: Polynomial) -> Polynomial:
    while g:
        g = [c / g[-1] for c in g]
        monic, g = g, _divide(monic, g)[1]
    return monic


def _splitter(s: Element, f: Polynomial) -> Polynomial:
    """Return, modulo f, a polynomial that vanishes on about half of the field."""
    field = s.field
    if field.characteristic != 2:  # Where x + s is a square.
        return _add(_power([s, field.one], field.order // 2, f), [-field.one])
    total = term = trimmed([field.zero, s])
    for _ in range(field.degree - 1):  # Where the trace of s * x is 0.
        term = _multiply(term, term, f)
        total = _add(total, term)
    return total


def roots(field: GF, f: Polynomial) -> list[Element]:
    """Return the distinct roots of f, by Cantor and Zassenhaus's method (Math. Comp. 36, 1981).

    x^q - x is the product of x - c over the whole field, so its gcd with f has just the roots of f.
    """
    require_steps(field.order.bit_length() * (len(f) - 1) ** 2 // 4, field, "finding these roots")
    f = [c / f[-1] for c in f]
    x = [field.zero, field.one]
    pending = [_gcd(f, _add(_power(x, field.order, f), [field.zero, -field.one]))]
    found, samples = [], field._samples()
    while pending:
        f = pending.pop()
        if len(f) == 2:
            found.append(-f[0])
        elif len(f) > 2:
            part = _gcd(f, _splitter(next(samples), f))
            pending += [part, _divide(f, part)[0]]
    return found
