"""Numbers that are hard to reduce without Montgomery's method: by folding, or by Barrett's.

A prime 2^k - c with a short or sparse c is reduced by adding c times the bits above k to those
below, until none are left.
"""

from collections.abc import Iterator
from itertools import islice, product

from .._algebra.field import Field
from .._params.integers import centred
from .stream import Stream
from .words import Numbers, Words, distinct, spread

_WORD = 32
"""The size of the words in Solinas's sums ("Generalized Mersenne numbers", 1999)."""


def _folds(words: Words) -> Iterator[tuple[int, int]]:
    """Yield each k at which a port may fold, with its c."""
    p = words.p
    for k in sorted({p.bit_length(), words.bits * words.count}):
        c = (1 << k) % p
        if c.bit_length() <= k // 2 + 1 or _is_sparse(p):
            yield k, c


def _fold(n: int, k: int, c: int) -> int:
    high, low = divmod(n, 1 << k)
    return low + high * c


def _fold_results(words: Words, stream: Stream) -> dict[str, int]:
    """Return the residues whose last fold carries, or leaves a number between p and 2^k."""
    p = words.p
    named: dict[str, int] = {}
    for k, c in _folds(words):
        # A fold of h * 2^k + low gives low + h * c, which passes 2^k again if the residue is small.
        named |= {f"c - 1, for c = 2^{k} mod p": c - 1, f"c, for c = 2^{k} mod p": c}
        named[f"between c and 2c, for c = 2^{k} mod p"] = c + stream.below(c)
        for i in range(1, min(3, (c * c).bit_length() // words.bits + 1)):
            named[f"a carry into limb {i} after the last fold"] = words.unit(i)
            named[f"a carry past limb {i}, for c = 2^{k} mod p"] = words.unit(i) + c - 1
    return {name: n for name, n in distinct(named).items() if 0 < n < p}


def _signed_words(n: int, count: int) -> list[int]:
    digits = []
    for _ in range(count - 1):
        digits.append(centred(n, 1 << _WORD))
        n = n - digits[-1] >> _WORD
    return [*digits, n]


def _is_sparse(p: int) -> bool:
    count, rest = divmod(p.bit_length(), _WORD)
    return not rest and max(map(abs, _signed_words((1 << p.bit_length()) - p, count))) == 1


def _extreme_high_halves(p: int) -> Iterator[tuple[str, int]]:
    """Yield the high halves of products that make each of Solinas's sums greatest, and least."""
    if not _is_sparse(p):
        return
    count, full = p.bit_length() // _WORD, (1 << _WORD) - 1
    weights = [_signed_words((1 << p.bit_length()) - p, count)]
    while len(weights) < count:
        *lower, top = weights[-1]
        weights.append([n + top * c for n, c in zip([0, *lower], weights[0], strict=True)])
    for i, (name, sign) in product(range(count), {"greatest": 1, "least": -1}.items()):
        high = sum(full << _WORD * j for j, row in enumerate(weights) if row[i] * sign > 0)
        yield f"the sum for word {i} of {_WORD} bits is at its {name}", high


def products(words: Words, stream: Stream) -> Numbers:
    """Yield factors for a prime of special form, and none for any other."""
    p = words.p
    for name, n in _fold_results(words, stream).items():
        a = 1 + stream.below(p - 1)
        yield f"the result is {name}", (a, n * pow(a, -1, p) % p)
        yield f"the result is {name}, from the greatest factors", (p - 1, p - n)
    for name, high in _extreme_high_halves(p):
        a = p - 1 - stream.below(1 << _WORD)
        yield name, (a, min(p - 1, -(-(high << p.bit_length()) // a)))


def results(words: Words, stream: Stream) -> Numbers:
    """Yield the results that `products` aims at, for a squaring to aim at too."""
    return ((name, (n,)) for name, n in _fold_results(words, stream).items())


def carrying_squares(field: Field, words: Words, _: Stream) -> Numbers:
    """Yield numbers whose squares carry out of the second fold.

    A small result is not enough: if 2^k is over 2p, the first fold may leave it, and no carry.
    """
    for k, c in _folds(words):
        squares = (n for n in map(field, range(c, c + 64)) if n.is_square())
        roots = (int(sign * n.sqrt()) for n in squares for sign in (1, -1))
        for a in islice((a for a in roots if _fold(_fold(a * a, k, c), k, c) >> k), 1):
            yield f"the second fold at bit {k} carries", (a,)


def wide_numbers(words: Words, size: int, stream: Stream) -> dict[str, int]:
    """Return numbers of twice `size` bytes that are hard to reduce."""
    p, half, limit = words.p, 256**size, 256 ** (2 * size)
    most = (limit - 1) // p
    named = {"the greatest multiple of the modulus": most * p}
    named["the greatest multiple of the modulus, less 1"] = most * p - 1
    # Barrett's quotient ignores the low limbs, and so falls shortest where they are full.
    low = words.unit(words.count - 1)
    named["a multiple of the modulus that ends in ones"] = (
        most - (most + pow(p, -1, low)) % low
    ) * p
    for i in spread(range(1, words.count + 1), 8):
        named[f"a quotient that carries into limb {i}"] = words.unit(i) * p
        named[f"a quotient of {i} full limbs"] = words.unit(i) * p - 1
    # Montgomery's method takes each half as a factor, though it is not below the modulus.
    parts = {"0": 0, "the modulus": p, "all ones": half - 1}
    for (upper, x), (lower, y) in product(list(parts.items())[1:], parts.items()):
        named[f"the high half is {upper}, and the low half {lower}"] = x * half + y
    for name, n in _fold_results(words, stream).items():
        named[f"the result is {name}"] = stream.below(most) * p + n
    for k, c in _folds(words):
        high = min(limit >> k, 1 << k) - 1
        named[f"the first fold at bit {k} ends in ones"] = (high << k) + (-1 - high * c) % (1 << k)
    for name, high in _extreme_high_halves(p):
        named[name] = high * half
        named[f"{name}, over all ones"] = high * half + half - 1
    return {name: n for name, n in distinct(named).items() if 0 <= n < limit}
