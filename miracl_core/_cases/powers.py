"""Inputs that take rare paths through an inversion, a Legendre symbol, a square root or a power."""

from collections.abc import Iterator
from itertools import cycle, islice, product
from math import isqrt

from .._algebra.field import Field
from .._params.integers import two_adicity
from .fields import Labelled
from .stream import Stream
from .words import Numbers, Words, distinct, spread

# For each start of delta, doubled, the parities of g that took the most divsteps on BLS12381's
# prime, of all that have a period up to 8. They are slow for any modulus.
_SLOW_PARITIES = {"1": (2, (0, 1, 0, 0, 1, 1, 1, 1)), "1/2": (1, (1, 1, 1, 0, 1, 1, 0))}


def _slow_for_divsteps(p: int, delta: int, parities: tuple[int, ...]) -> int:
    """Return the g whose first divsteps from (p, g) meet these parities, over and over.

    Bernstein and Yang, ePrint 2019/266, section 8. After k steps 2^k * g is q * p + r * g.
    """
    steps, (u, v, q, r) = p.bit_length() - 1, (1, 0, 0, 1)
    for is_odd in islice(cycle(parities), steps):
        if delta > 0 and is_odd:
            delta, u, v, q, r = 2 - delta, 2 * q, 2 * r, q - u, r - v
        else:
            delta, u, v, q, r = 2 + delta, 2 * u, 2 * v, q + is_odd * u, r + is_odd * v
    return -q * p * pow(r, -1, 1 << steps) % (1 << steps)


def gcd_inputs(words: Words, stream: Stream) -> Numbers:
    """Yield numbers whose greatest common divisor with p is slow, or hard to approximate."""
    p, size = words.p, words.p.bit_length()
    named = {"the top bit": 1 << size - 1, "three times a high power of 2": 3 << size >> 3}
    for name, (delta, parities) in _SLOW_PARITIES.items():
        named[f"slow for divsteps from delta = {name}"] = _slow_for_divsteps(p, delta, parities)
    named["p over the golden ratio, which is slowest for Euclid"] = (isqrt(5 * p * p) - p) // 2
    named |= {"p/3": p // 3, "p/3, rounded up": p // 3 + 1, "2p/3": 2 * p // 3}
    # Ports take 30, 31 or 62 steps at a time, on the low and the top words alone.
    for k in (k for k in (31, 64, size - 32) if 0 < k < size):
        low = 1 << k
        named[f"{k} low zeros"] = (stream.below(p >> k) | 1) << k
        named[f"the same as p in its low {k} bits"] = p - (stream.below(p >> k) | 1) * low
        named[f"the same as -p in its low {k} bits"] = stream.below(p >> k) * low + -p % low
        named[f"the same as p above bit {k}"] = p - 2 * stream.below(low // 2)
    # After some steps these agree in their top words, and so may be taken in the wrong order.
    for shift in (1, 2, 31):
        noise = stream.below(1 << size // 2)
        named[f"just over p/2^{shift}"] = (p >> shift) + noise | 1
        named[f"just under p/2^{shift}"] = (p >> shift) - noise | 1
    # These reach two numbers that differ in their middle alone, so a round may end on a negative.
    for v, sign in product((1, 3, 5, 9) if size > 160 else (), (1, -1)):
        step = sign << 64
        m = stream.below(1 << size - 144) * v + -p * pow(step, -1, v) % v
        side = "over" if sign > 0 else "under"
        named[f"{v} times it is {side} p, but the same at both ends"] = (p + m * step) // v
    return ((name, (n,)) for name, n in distinct(named).items() if 0 < n < p)


def short_product_inputs(words: Words, stream: Stream) -> Numbers:
    """Yield numbers in which a limb's product by a short factor overflows with the carry into it.

    A limb just under a third of the base, above a full one, does so with any multiple of 3. A wrong
    symbol is still right half of the time, so each place has several.
    """
    pair = words.base // 3 * words.base + words.base - 1
    for i, draw in product(spread(range(1, words.count - 1), 4), range(4)):
        n = stream.below(words.unit(words.count - 1))
        n += (pair - n // words.unit(i - 1) % words.unit(2)) * words.unit(i - 1)
        n += stream.below(words.limb(words.p, words.count - 1)) * words.unit(words.count - 1)
        yield f"limb {i} is a third of the base, in draw {draw}", (n,)


def two_power_roots(field: Field, stream: Stream) -> Iterator[Labelled]:
    """Yield elements that take Tonelli and Shanks's loop, or its tables, through each depth."""
    depth = two_adicity(field.order - 1)
    while (non_square := field.random(stream)).is_square():
        pass
    roots = [non_square ** (field.order - 1 >> depth)]
    while len(roots) < depth:
        roots.append(roots[-1] * roots[-1])
    odd = (field.random(stream) or field.one) ** (1 << depth)
    yield "of odd order", odd
    for i in spread(range(depth), 48):
        yield f"of order 2^{depth - i} times an odd number", roots[i] * odd
    for i in range(min(2, depth - 1)):
        yield f"of order 2^{depth - i}", roots[i]
        # The logarithms of these two have every digit full and but one set, or the reverse.
        yield f"the inverse of one of order 2^{depth - i}", roots[i].inverse()


def exponents(words: Words, stream: Stream) -> dict[str, int]:
    """Return exponents that end, or are empty, at the edge of a limb or a window."""
    p = words.p
    named = {"2": 2, "3": 3, "(p - 1)/2": p // 2, "all ones": (1 << p.bit_length() - 1) - 1}
    for i in spread(range(1, words.count), 8):
        unit = words.unit(i)
        named |= {f"{i} full limbs": unit - 1, f"a carry into limb {i}": unit}
        k = stream.below(p)
        named[f"empty in limb {i - 1}"] = k - words.limb(k, i - 1) * words.unit(i - 1)
    named["the top and the low bit"] = (1 << p.bit_length() - 1) + 1
    named |= {"the modulus": p, "twice the modulus less 2": 2 * p - 2}
    named["a limb longer than the modulus"] = words.unit(words.count) + stream.below(p)
    named["twice as long as the modulus"] = p * p + stream.below(p * p)
    # Ports have other code for an exponent that fits a byte or a word, and narrower windows.
    for bits in (b for b in (5, 8, 9, 17, 32, 33, 63, 64, 65) if b < p.bit_length()):
        named[f"of {bits} bits"] = 1 << bits - 1 | stream.below(1 << bits - 1)
    return distinct(named)
