"""Operands that send a carry or a borrow through whole limbs of a modular sum or difference.

A port adds and then tries to subtract p, or subtracts and then adds p back. Either way it meets
two numbers that differ by p. So one list of such numbers, `unreduced`, serves every operation.
"""

from .stream import Stream
from .words import FILLS, Numbers, Words, distinct, spread


def runs(words: Words) -> dict[str, int]:
    """Return numbers near p that are runs of zeros or ones, or that differ from p by such a run."""
    p, top, named = words.p, words.unit(words.count - 1), {}
    for name, fill in FILLS.items():
        named[f"p plus a run of {name}"] = p + top - fill
        named[f"p less a run of {name}"] = p - top + fill
        named[f"a run of {name} under p"] = p - p % top - fill
        named[f"a run of {name} over p"] = p - p % top + 2 * top - fill
        named[f"a run of {name} at the length of p"] = (1 << p.bit_length()) - fill
    return named


def unreduced(words: Words) -> dict[str, int]:
    """Return numbers below 2p that are hard to compare with p, or to subtract it from."""
    p = words.p
    named = {"p - 1": p - 1, "p + 1": p + 1, "2p - 2": 2 * p - 2}
    named["1 over the length of p"] = (1 << p.bit_length()) + 1
    for i in spread(range(words.count)):
        unit = words.unit(i)
        # The limbs above i equal those of p, and those below point the other way.
        named[f"over p by 1 in limb {i}"] = p - p % unit + unit
        named[f"under p by 1 in limb {i}"] = p - p % unit - 1
        named[f"p but for the top bit of limb {i}"] = p ^ unit * words.base // 2
    return {name: n for name, n in distinct(named | runs(words)).items() if 0 < n < 2 * p - 1}


def _run_operands(words: Words, stream: Stream) -> Numbers:
    """Yield a run of zeros or ones with an ordinary number, in both orders, near 0 and near p."""
    p, top = words.p, words.unit(words.count - 1)
    for name, fill in FILLS.items():
        for place, run in (("low", top - fill), ("high", p - p % top - fill)):
            other = stream.below(p) | 1
            if max(run, other) < p:
                yield f"a is a {place} run of {name}", (run, other)
                yield f"b is a {place} run of {name}", (other, run)


def addends(words: Words, total: int, stream: Stream) -> tuple[int, int]:
    """Return two numbers below p with this sum."""
    least = max(0, total - words.p + 1)
    a = least + stream.below(total - 2 * least + 1)
    return a, total - a


def sums(words: Words, stream: Stream) -> Numbers:
    for name, total in unreduced(words).items():
        yield f"the sum is {name}", addends(words, total, stream)
    yield from _run_operands(words, stream)


def differences(words: Words, stream: Stream) -> Numbers:
    for name, total in unreduced(words).items():
        # a - b + p is 1 more than the sum of a and p - 1 - b.
        a, negated = addends(words, total - 1, stream)
        yield f"a - b + p is {name}", (a, words.p - 1 - negated)
    yield from _run_operands(words, stream)


def doubles(words: Words, _: Stream) -> Numbers:
    return ((f"2a, to within 1, is {name}", (n // 2,)) for name, n in unreduced(words).items())


def negations(words: Words, _: Stream) -> Numbers:
    for name, n in unreduced(words).items():
        if n < words.p:
            yield f"a is {name}", (n,)


def halves(words: Words, _: Stream) -> Numbers:
    """Yield odd numbers, to which a port adds p before it shifts."""
    for name, n in unreduced(words).items():
        if n > words.p:
            yield f"a + p, to within 1, is {name}", (n - n % 2 - words.p,)


def near_misses(words: Words, stream: Stream) -> Numbers:
    """Yield a, 0 and a number that a careless comparison takes for a."""
    a = stream.below(1 << words.p.bit_length() - 1)
    limbs = spread(range(words.count))
    top_bits = {i: min(words.bits * (i + 1), words.p.bit_length() - 1) - 1 for i in limbs}
    others = {f"the top bit of limb {i}": a ^ 1 << bit for i, bit in top_bits.items()}
    others["the same bit of two limbs"] = a ^ (words.base + 1)
    others["two limbs, whose sum is the same"] = a + words.base - 1
    for name, c in others.items():
        if c < words.p:
            yield f"a and c differ only in {name}", (a, 0, c)
