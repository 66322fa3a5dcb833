"""Scalars at the edges of windows, combs and ladders. Those of endomorphisms are in `splits`.

`carries`, `lengths` and the splits suit any group, GT too. The others aim at the formulas for
adding points, which fail when both are equal or opposite.
"""

from collections.abc import Iterable, Iterator
from itertools import product

from .._algebra.curve import Curve
from .fields import Radix, limb_patterns
from .stream import Stream

Named = tuple[str, int]

WIDTHS = range(2, 9)


def basic(curve: Curve, radix: Radix) -> dict[str, int]:
    """Return scalars below the order that upset windows, ladders and endomorphism splits."""
    r = curve.order
    named = {str(k): k for k in (0, 1, 2, 3, 15, 16, 17, 32)}
    named |= {f"r - {k}": r - k for k in (1, 2, 3, 6, 10, 30)}
    named |= {"(r - 1)/2": r // 2, "(r + 1)/2": r // 2 + 1, "the top bit": 1 << r.bit_length() - 1}
    named |= {name: k for name, k in limb_patterns(r, radix).items() if "full" in name}
    named["all ones"] = (1 << r.bit_length() - 1) - 1
    if r % 3 == 1:
        root = next(root for n in range(2, r) if (root := pow(n, r // 3, r)) != 1)
        named |= {"a cube root of 1": root, "the other cube root of 1": root * root}
    if curve.seed:
        named |= {"p mod r": curve.p, "|seed|": abs(curve.seed), "seed^2": curve.seed**2}
    return {name: k % r for name, k in named.items()}


def distinct(named: Iterable[Named], known: Iterable[int] = ()) -> Iterator[Named]:
    """Yield each scalar once, under its first name, unless it is known already."""
    seen = set(known)
    for name, k in named:
        if k not in seen:
            seen.add(k)
            yield name, k


def of_length(bits: int, stream: Stream) -> int:
    """Return a number of exactly so many bits, and at least one."""
    top = 1 << max(bits - 1, 0)
    return top + stream.below(top)


def _doubling_digits(multiple: int, width: int) -> tuple[int, int]:
    """Return the d of each sign that can be the lowest digit of multiple + 2d.

    If the multiple is one of the order, the digits above d then amount to d too.
    """
    d = -multiple % (1 << width)
    return d, d - (1 << width)


def last_windows(r: int) -> Iterator[Named]:
    """Yield scalars whose last addition doubles, in windows that are read from either end.

    The digits may be unsigned, signed, odd or wNAF's. A port may first add r or 2r to fix the
    length or the parity, or take r - k and negate the result.
    """
    for width, j in product(range(1, WIDTHS.stop), (1, 2)):
        for d in _doubling_digits(j * r, width):
            name = f"{'2r' if j == 2 else 'r'} + 2d, whose lowest {width}-bit digit is d = {d}"
            yield f"k = {name}, modulo r", 2 * d % r
            yield f"-k = {name}, modulo r", -2 * d % r
    bits = r.bit_length()
    for width, length in product(WIDTHS, (bits - 1, bits)):
        at = length - length % width
        for d in (r >> at, (r >> at) + 1):
            name = f"a top digit {d} at bit {at}, and {width}-bit digits below that equal it mod r"
            yield f"k has {name}", (2 * d << at) % r
            yield f"-k has {name}", (-2 * d << at) % r


def combs(r: int) -> Iterator[Named]:
    """Yield scalars whose last column in a comb (Lim and Lee, 1994) doubles, or is the only one.

    A signed comb (Hamburg, ePrint 2012/309) reads the n bits of (k + 2^n - 1)/2 as 1 and -1.
    """
    for teeth in WIDTHS:
        spacing = -(-r.bit_length() // teeth)
        columns = [0]
        for i in range(teeth):
            columns += [column | 1 << i * spacing for column in columns]
        full, ones = columns[-1], (1 << teeth * spacing) - 1
        yield f"only the last column of a comb of {teeth} teeth", full % r
        for column in columns:
            k = 2 * (2 * column - full) % r
            if (k + ones) * (r + 1) // 2 % r & full == column:
                yield f"the last column of a signed comb of {teeth} teeth doubles", k
            if (2 * column % r + r) & full == column:
                yield f"the last column of k + r in a comb of {teeth} teeth doubles", 2 * column % r


def carries(r: int, widths: Iterable[int] = WIDTHS) -> Iterator[Named]:
    """Yield scalars whose signed digits are at their bounds, or carry all the way to the top."""
    for width in widths:
        at = (r.bit_length() - 1) // width * width
        half, ones = 1 << width - 1, ((1 << at) - 1) // ((1 << width) - 1)
        lower = {
            f"every {width}-bit digit is {half}": half * ones,
            f"a carry through every {width}-bit digit, each {half}": half * ones + 1,
            f"a carry through every {width}-bit digit, each {half - 1}": (half - 1) * ones + 1,
            f"every {width}-bit digit is full": (1 << at) - 1,
        }
        for name, low in lower.items():
            # The top digit is the greatest that keeps the scalar below r.
            yield name, ((r - 1 - low >> at << at) + low) % r


def lengths(r: int, stream: Stream) -> Iterator[Named]:
    """Yield scalars of the lengths by which a port may choose its method, or size a buffer."""
    bits = r.bit_length()
    sizes = {*range(8, bits, 24), bits // 2, bits // 2 + 1, bits - 8, bits - 1}
    sizes |= {edge + more for edge in (32, *range(64, bits, 64)) for more in (0, 1)}
    for size in sorted(size for size in sizes if 0 < size < bits):
        yield f"a scalar of {size} bits", of_length(size, stream)
    for at in range(0, bits - 64, 64):
        yield f"zeros in bits {at} to {at + 63}", stream.below(r) & ~(2**64 - 1 << at)


def beyond(r: int, cofactor: int, stream: Stream) -> Iterator[Named]:
    """Yield scalars that are not below r, on the way to which a sum meets a table's entry or 0."""
    for width in range(1, WIDTHS.stop):
        for d in _doubling_digits(r, width):
            if (k := r + 2 * d) >= r:
                yield f"r + 2d, whose lowest {width}-bit digit is d = {d}", k
            if width in (1, 4, 5):
                # Each of these widths, and 2, 3 and 6, divides 60.
                name = f"r + 2d and then 60 more bits, for the {width}-bit digit d = {d}"
                yield name, (abs(k) << 60) + stream.below(1 << 50)
    for shift in (1, 4, 5, 60):
        yield f"r * 2^{shift} + 1, whose leading bits give the identity", (r << shift) + 1
    yield from {"2r - 1": 2 * r - 1, "2r": 2 * r, "3r": 3 * r, "r^2": r * r}.items()
    yield "the number of points", cofactor * r
    yield "the number of points, and 1", cofactor * r + 1
    bits = r.bit_length()
    words = bits + -bits % 64
    for size in (bits, bits + -bits % 8, words, words + 64, 2 * words):
        yield f"2^{size} - 1", (1 << size) - 1
        yield f"2^{size}", 1 << size
    for size in (bits + 1, words + 1, 3 * words // 2, 2 * words + 1, 4 * words):
        yield f"a scalar of {size} bits", of_length(size, stream)
