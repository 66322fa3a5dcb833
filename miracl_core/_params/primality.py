"""A primality test for numbers that anyone may have chosen. It needs no backend: builds use it."""

import hashlib
import math
from collections.abc import Callable
from functools import cache

from .integers import byte_length, two_adicity

ROUNDS = 64
_SIEVE_LIMIT = 2**11

Power = Callable[[int, int], int]
"""Raises a base to an exponent, modulo the number under test."""


@cache
def _small_primes() -> tuple[frozenset[int], int]:
    """Return the primes below the limit, and their product."""
    steps = range(2, math.isqrt(_SIEVE_LIMIT) + 1)
    composites = {n for step in steps for n in range(step * step, _SIEVE_LIMIT, step)}
    primes = frozenset(range(2, _SIEVE_LIMIT)) - composites
    return primes, math.prod(primes)


def has_small_factor(n: int) -> bool:
    return math.gcd(n, _small_primes()[1]) != 1


def is_probable_prime(
    n: int, powers: Callable[[int], Power] | None = None, rounds: int = ROUNDS
) -> bool:
    """Miller and Rabin's test (FIPS 186-5, appendix B.3.1). `powers(n)` stands in for `pow`.

    Composites can be built to pass any fixed set of bases, so the bases are hashed from n. The
    verdict is repeatable, and finding a composite that passes takes about 4^rounds tries.
    """
    if n < _SIEVE_LIMIT or has_small_factor(n):
        return n in _small_primes()[0]
    raised: Power = powers(n) if powers else lambda base, exponent: pow(base, exponent, n)
    size, adicity = byte_length(n) + 8, two_adicity(n - 1)
    stream = hashlib.shake_256(n.to_bytes(size)).digest(rounds * size)
    for i in range(0, len(stream), size):
        power = raised(2 + int.from_bytes(stream[i : i + size]) % (n - 3), (n - 1) >> adicity)
        if power == 1:
            continue
        for _ in range(adicity):
            if power == n - 1:
                break
            power = power * power % n
        else:
            return False
    return True


def rho_divisor(n: int, steps: int, c: int = 1) -> int:
    """Return a divisor of n, which may be n itself, or 1 if these steps find none.

    This is Pollard's rho (BIT 15, 1975) with Brent's cycle search. The walk x -> x^2 + c repeats
    modulo a prime factor p after about sqrt(p) steps. Stored vectors depend on what it returns.
    """
    tortoise = hare = 2
    differences = 1
    for step in range(1, steps + 1):
        hare = (hare * hare + c) % n
        differences = differences * (hare - tortoise) % n
        if step % 32 == 0 and (found := math.gcd(differences, n)) > 1:
            return found
        if step & step - 1 == 0:
            tortoise = hare
    return 1
