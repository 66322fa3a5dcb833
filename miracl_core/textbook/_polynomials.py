"""Polynomials over GF(p), as their integer coefficients with the constant first.

An element of GF(p^k) is such a polynomial, modulo a monic one of degree k: the field's modulus.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count

Coefficients = tuple[int, ...]


def multiply(a: Sequence[int], b: Sequence[int], modulus: Coefficients, p: int) -> Coefficients:
    """Return the remainder of a times b by the modulus. Each has as many terms as a remainder."""
    k = len(a)
    product = [0] * (2 * k - 1)
    terms = [(j, c) for j, c in enumerate(b) if c]
    for i, factor in enumerate(a):
        if factor:
            for j, c in terms:
                product[i + j] += factor * c
    lower = [(j - k, c) for j, c in enumerate(modulus[:k]) if c]
    for i in range(2 * k - 2, k - 1, -1):
        if top := product[i] % p:
            for j, c in lower:
                product[i + j] -= top * c
    return tuple([c % p for c in product[:k]])


def _powers(
    terms: Sequence[tuple[Coefficients, int]], modulus: Coefficients, p: int
) -> Coefficients:
    """Return the product of each base to its exponent, by squaring and multiplying."""
    result = (1,) + (0,) * (len(modulus) - 2)
    for bit in reversed(range(max(n for _, n in terms).bit_length())):
        result = multiply(result, result, modulus, p)
        for base, n in terms:
            if n >> bit & 1:
                result = multiply(result, base, modulus, p)
    return result


def power(a: Coefficients, exponent: int, modulus: Coefficients, p: int) -> Coefficients:
    """Raise to a power that is not negative, by its digits in base p, as p-th powers are cheap."""
    terms = [(a, exponent % p)]
    while exponent := exponent // p:
        terms.append((combination(terms[-1][0], frobenius_rows(modulus, p), p), exponent % p))
    return _powers(terms, modulus, p)


def inverse(a: Coefficients, modulus: Coefficients, p: int) -> Coefficients | None:
    """Invert by Euclid's algorithm, or return None if a shares a factor with the modulus.

    Throughout, r = s * a and r_next = s_next * a, modulo the modulus.
    """
    k = len(a)
    r, s = list(modulus), [0] * (k + 1)
    r_next, s_next = list(a), [1] + [0] * k
    while any(r_next):
        while not r_next[-1]:
            r_next.pop()
        scale = pow(r_next[-1], -1, p)
        if len(r_next) == 1:
            return tuple(c * scale % p for c in s_next[:k])
        for shift in range(len(r) - len(r_next), -1, -1):
            if quotient := r[shift + len(r_next) - 1] * scale % p:
                for target, source in ((r, r_next), (s, s_next)):
                    for i, c in enumerate(source, shift):
                        if c:
                            target[i] = (target[i] - quotient * c) % p
        r, s, r_next, s_next = r_next, s_next, r, s
    return None


def combination(weights: Sequence[int], rows: Sequence[Coefficients], p: int) -> Coefficients:
    """Return the sum of each weight times its row."""
    total = [0] * len(rows[0])
    for weight, row in zip(weights, rows, strict=True):
        if weight:
            total = [t + weight * c for t, c in zip(total, row, strict=True)]
    return tuple(t % p for t in total)


def dual_rows(rows: Sequence[Coefficients], p: int) -> list[Coefficients] | None:
    """Return the rows that undo `combination`, or None if the given ones are dependent.

    This is Gauss and Jordan's elimination. What is no combination gets some weights too.
    """
    n, width = len(rows), len(rows[0])
    work = [[*row, *(int(i == j) for j in range(n))] for i, row in enumerate(rows)]
    pivots = {}
    for i in range(n):
        column = next((j for j in range(width) if work[i][j]), None)
        if column is None:
            return None
        pivots[column], scale = i, pow(work[i][column], -1, p)
        work[i] = [c * scale % p for c in work[i]]
        for j, row in enumerate(work):
            if j != i and (factor := row[column]):
                work[j] = [(c - factor * d) % p for c, d in zip(row, work[i], strict=True)]
    return [tuple(work[pivots[j]][width:]) if j in pivots else (0,) * n for j in range(width)]


@lru_cache(maxsize=64)
def frobenius_rows(modulus: Coefficients, p: int) -> tuple[Coefficients, ...]:
    """Return the p-th powers of 1, u, u^2...: raising to the power p is linear over GF(p)."""
    zeros = (0,) * (len(modulus) - 3)
    rows = [(1, 0, *zeros), _powers([((0, 1, *zeros), p)], modulus, p)]
    while len(rows) < len(modulus) - 1:
        rows.append(multiply(rows[-1], rows[1], modulus, p))
    return tuple(rows)


@lru_cache(maxsize=64)
def is_irreducible(modulus: Coefficients, p: int) -> bool:
    """Say whether a polynomial has no factor of up to half its degree (Ben-Or, FOCS 1981).

    u^(p^i) - u is the product of all monic irreducible polynomials whose degree divides i.
    """
    rows = frobenius_rows(modulus, p)
    image = rows[1]
    for _ in range(len(rows) // 2):
        if inverse((image[0], (image[1] - 1) % p, *image[2:]), modulus, p) is None:
            return False
        image = combination(image, rows, p)
    return True


def digits(n: int, base: int, length: int) -> Coefficients:
    return tuple(n // base**i % base for i in range(length))


def _monic(degree: int, p: int) -> Iterator[Coefficients]:
    """Yield u^k + 1, u^k + 2, ..., u^k + u + 1, ..., with small coefficients before large ones."""
    for bits in count(4):
        base = min(p, 2**bits)
        yield from ((*digits(n, base, degree), 1) for n in range(base**degree) if n % base)


@lru_cache(maxsize=64)
def first_irreducible(degree: int, p: int) -> Coefficients:
    return next(modulus for modulus in _monic(degree, p) if is_irreducible(modulus, p))
