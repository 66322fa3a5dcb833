"""Primes and factors."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from math import gcd, isqrt

from .._base.errors import InvalidParameter
from .._params.primality import is_probable_prime, rho_divisor
from ._limits import MAX_DEGREE, MAX_PRIME_BITS

_TRIAL_BOUND = 2**10
_RHO_STEPS = 2**24

is_prime = lru_cache(maxsize=256)(is_probable_prime)


def divisors(n: int) -> list[int]:
    """Return the divisors of a small number, in order."""
    return [d for d in range(1, n + 1) if n % d == 0]


def valuation(n: int, prime: int) -> int:
    """Return how many times a prime divides n."""
    exponent = 0
    while n % prime == 0:
        n, exponent = n // prime, exponent + 1
    return exponent


def small_embedding_degree(q: int, r: int) -> int | None:
    """Return the least k for which r divides q^k - 1, if a field can have that degree."""
    return next((k for k in range(1, MAX_DEGREE + 1) if pow(q, k, r) == 1 % r), None)


def _proper_factor(n: int) -> int | None:
    """Split a composite by Pollard's rho method, or give up within seconds."""
    if isqrt(n) ** 2 == n:
        return isqrt(n)
    steps, c = _RHO_STEPS // (2 + n.bit_length() // 64) ** 2, 1
    while (factor := rho_divisor(n, steps, c)) == n:  # The walk closed modulo every prime at once.
        c += 1
    return factor if factor > 1 else None


@lru_cache(maxsize=256)
def partly_factored(n: int, hints: tuple[int, ...] = ()) -> tuple[tuple[int, ...], int]:
    """Return the primes of n that can be found, in order, and the part of n that has none of them.

    Each hint is a number that may share a factor with n.
    """
    primes, pieces = set(), [n]
    for d in range(2, min(_TRIAL_BOUND, n + 1)):
        while pieces[0] % d == 0:
            primes.add(d)
            pieces[0] //= d
    seen = {1}
    while pieces:
        piece = pieces.pop()
        if piece in seen:
            continue
        seen.add(piece)
        factor = next((g for hint in hints if 1 < (g := gcd(hint, piece)) < piece), None)
        if not factor and piece.bit_length() <= MAX_PRIME_BITS:
            if is_prime(piece):
                primes.add(piece)
            else:
                factor = _proper_factor(piece)
        if factor:
            pieces += [factor, piece // factor]
    for prime in primes:
        n //= prime ** valuation(n, prime)
    return tuple(sorted(primes)), n


def unfactored(rest: int) -> InvalidParameter:
    return InvalidParameter(
        f"this needs the factors of a number of {rest.bit_length()} bits; "
        "the limit is about 36 bits for all its primes but the largest, and less in a long number"
    )


def factored(n: int, hints: Iterable[int] = ()) -> Counter[int]:
    """Return each prime of n, in order, with its exponent."""
    primes, rest = partly_factored(n, tuple(hints))
    if rest > 1:
        raise unfactored(rest)
    return Counter({prime: valuation(n, prime) for prime in primes})
