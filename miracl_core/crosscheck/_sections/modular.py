"""Modular powers and primality, which are the same operations on every curve."""

from collections.abc import Iterator
from math import prod

from ..._cases.kinds import BOOLEAN, INTEGER
from ..._cases.stream import Stream
from ...modular import Modulus, is_prime
from .._conventions import Conventions
from .._operation import Edge, Family, Operation, each

_MAX_BITS = 4096

_ARNAULT = 0x92398732F5C27A29B282AF70A13F90BF41183
"""A prime p, for which p, 101(p - 1) + 1 and 109(p - 1) + 1 meet Arnault's conditions (1995)."""


def _numbers(stream: Stream, count: int) -> list[int]:
    """Return an odd modulus of any length up to 600 bits, and numbers below it."""
    n = stream.below(4 << stream.below(599)) | 3
    return [n, *(stream.below(n) for _ in range(count))]


def _power_edges(stream: Stream) -> Iterator[Edge]:
    n, g, e = (stream.below(2**256) | 1 for _ in range(3))
    yield "the least modulus", (3, 2, e)
    yield "0 to the power 0", (n, 0, 0)
    yield "the exponent 1", (n, g, 1)
    yield "the base -1", (n, n - 1, e)
    yield "a base over twice as long as the modulus", (n, g * n * n + 2, e)
    yield "a power that the modulus divides", (n * n, n, 2)
    yield "an exponent that is all ones", (n, g, 2**257 - 1)
    for bits in (512, 2048, 4096):
        yield f"a modulus of {bits} ones", (2**bits - 1, 2**bits - 1 - g, 65537)
    yield "a modulus that is nearly all zeros", (2**1024 + 1, 2**1024 - g, 65537)


def _carries(stream: Stream) -> Iterator[Edge]:
    """Libraries have their own code for the lengths of keys and of their primes."""
    stripes = (b"\xff" * 8 + bytes(8)) * 24
    for bits in (64, 128, 192, 256, 384, 512, 1024, 1536, 2048, 3072):
        radix, e = 2**bits, 3 if bits > 1024 else 65537
        moduli = {
            "just below a power of 2": radix - 1 - 2 * stream.below(2**16),
            "whose limbs are ones and zeros by turns": int.from_bytes(stripes[: bits // 8]) | 1,
            "with one bit in its top limb": radix + 1 + 2 * stream.below(radix // 2),
        }
        for name, n in moduli.items():
            # In Montgomery form, with limbs of 64 bits, this base is n - 1.
            g = -pow(2, -64 * -(-n.bit_length() // 64), n) % n
            yield f"a modulus of about {bits} bits {name}, and the greatest residue", (n, g, e)


def _exponents(stream: Stream) -> Iterator[Edge]:
    n, g = stream.below(2**192) | 2**191 | 1, stream.below(2**191)
    # Libraries widen their windows at about these lengths.
    for bits in (2, 7, 24, 64, 65, 80, 240, 672, 1793):
        yield f"an exponent of {bits} bits", (n, g, stream.below(2 ** (bits - 1)) + 2 ** (bits - 1))
    for name, e in {"0": 0, "2": 2, "2^64": 2**64, "two limbs of zeros inside": 2**192 + 1}.items():
        yield f"the exponent {name}" if e < 2**65 else f"an exponent with {name}", (n, g, e)
    for name, base in {
        "0": 0,
        "1": 1,
        "2": 2,
        "the modulus": n,
        "the modulus plus 1": n + 1,
    }.items():
        yield f"the base is {name}", (n, base, stream.below(2**64) + 1)
    yield "a result of one limb under a long modulus", (2**1024 - 105, 3, 5)


def _products(stream: Stream) -> Iterator[Edge]:
    n = 2**255 - 19
    g, h, a, b = (2 + stream.below(n - 2) for _ in range(4))
    yield "both exponents 0", (n, g, 0, h, 0)
    yield "a first exponent of 0", (n, g, 0, h, b)
    yield "a first base of 0", (n, 0, a, h, b)
    yield "a second base of 0", (n, g, a, 0, b)
    yield "a base of 0 with an exponent of 0", (n, g, a, 0, 0)
    yield "equal bases and exponents", (n, g, a, g, a)
    yield "bases whose product is 1", (n, g, a, pow(g, -1, n), a)
    yield "exponents with no bit in common", (n, g, a, h, a ^ 2**255 - 1)
    yield "a first exponent that is much longer", (n, g, a, h, 3)
    yield "bases beyond the modulus", (n, g + n, a, h + n * n, b)


def _pseudoprimes(stream: Stream) -> list[Edge]:
    fixed = "a strong pseudoprime to"
    return each(
        {
            f"{fixed} the base 2, and a square": 3511**2,
            f"{fixed} the base 2, whose bits are all ones": 2**67 - 1,
            f"{fixed} the base 2, which is 1 mod 2^128": 2**128 + 1,
            f"{fixed} the bases 2, 7 and 61, just over 32 bits": 48781 * 97561,
            f"{fixed} every base up to 17": 10670053 * 32010157,
            f"{fixed} every base up to 37, just over 64 bits": 399165290221 * 798330580441,
            f"{fixed} every base up to 41": 1287836182261 * 2575672364521,
            f"{fixed} every base up to 100": prod(k * (_ARNAULT - 1) + 1 for k in (1, 101, 109)),
            "a strong Lucas pseudoprime, with Selfridge's parameters": (2**40 + 9073)
            * (2**40 + 9075),
        }
    )


def _primes(stream: Stream) -> list[Edge]:
    """The small numbers are at the ends of the usual tables for trial division."""
    small = (3, 4, 9, 251, 257, 257**2, 2039, 2053, 2053**2, 17863, 17881**2, 65537)
    found = {str(n): n for n in small} | {"twice a prime": 2**128 - 2}
    for bits, below, above in ((32, 5, 15), (64, 59, 13), (128, 159, 51)):
        found[f"the last prime below 2^{bits}"] = 2**bits - below
        found[f"the first prime above 2^{bits}"] = 2**bits + above
    found["a prime that is 1 mod 2^96"] = 2**224 - 2**96 + 1
    found["a composite whose low 64 bits are a prime"] = 2**128 + 3
    return each(found)


def _admits(n: int, *rest: int) -> bool:
    is_modulus = n % 2 == 1 and n >= 3 and n.bit_length() <= _MAX_BITS
    return is_modulus and all(0 <= m < 2**_MAX_BITS for m in rest)


def modular_operations(conventions: Conventions) -> Iterator[Operation]:
    backend = conventions.curve.backend
    yield Operation(
        "modular.pow",
        dict.fromkeys("nge", INTEGER),
        INTEGER,
        lambda n, g, e: Modulus(n, backend=backend).pow(g, e),
        [
            Family("edge", "a base, exponent or modulus at an end of its range", _power_edges),
            Family("carry", "a carry lost in a Montgomery product of one length", _carries),
            Family("window", "a wrong window, or a wrong shortcut for a small input", _exponents),
        ],
        lambda s: _numbers(s, 2),
        admits=_admits,
        is_shrinkable=False,
    )
    joint_aim = "a wrong start or table entry in a joint exponentiation"
    yield Operation(
        "modular.pow2",
        dict.fromkeys("ngahb", INTEGER),
        INTEGER,
        lambda n, *terms: Modulus(n, backend=backend).pow2(*terms),
        [
            Family(
                "edge",
                joint_aim,
                lambda s: [
                    ("a second exponent of 0", (*_numbers(s, 3), 0)),
                    ("exponents of different lengths", (*_numbers(s, 3), s.below(2**700))),
                ],
            ),
            Family("window", joint_aim, _products),
        ],
        lambda s: _numbers(s, 4),
        admits=_admits,
        is_shrinkable=False,
    )
    first = {str(n): n for n in (0, 1, 2)} | {
        "the square of a prime": 65537**2,
        "a Carmichael number": 2221 * 4441 * 6661,
        "a strong pseudoprime to every base up to 23": 149491 * 747451 * 34233211,
        "a prime that is 3 mod 4": 2**127 - 1,
        "a prime that is 1 mod 2^32": 2**64 - 2**32 + 1,
    }
    yield Operation(
        "modular.is_prime",
        {"n": INTEGER},
        BOOLEAN,
        lambda n: is_prime(n, backend=backend),
        [
            Family(
                "edge", "a test that is weak, or wrong on the least numbers", lambda s: each(first)
            ),
            Family("pseudoprime", "fixed bases, or only one half of Baillie-PSW", _pseudoprimes),
            Family("size", "a fault at the end of trial division or of a word", _primes),
        ],
        lambda s: (s.below(2**24) | 1,),
        admits=lambda n: 0 <= n < 2**1024,
    )
