"""Terms of multi-scalar multiplications, as cycles of points and of scalars.

Libraries take Straus's method for few terms and Pippenger's for more, with a window near the
logarithm of their number. From about 4,100 terms gnark-crypto adds to its buckets in affine
batches, provided that a window fills more buckets than a batch holds, and keeps a queue of the
terms whose bucket is already in the batch.
"""

from collections.abc import Iterator
from typing import NamedTuple

from .._algebra.point import Group, Point
from . import points, scalars
from .stream import Stream


class Terms(NamedTuple):
    """Both lists repeat, each with its own period, until there are `length` terms."""

    reason: str
    points: list[Point]
    scalars: list[int]
    length: int


_SIZES = (1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 129, 257, 513, 1025, 2049)
_BATCHED = (4501, 9501, 21_001)
"""These have windows of 10, 11 and 12 bits in gnark-crypto."""
_PERIOD, _RUN = 1009, 210
"""A prime number of scalars, and how many equal ones in a row overflow a queue."""


def most_terms(group: Group) -> int:
    """Return the greatest length that is worth its time in this group."""
    if group.order.bit_length() < 64:
        return 65
    if points.weight(group) > 1:
        return 257
    is_for_proofs = group.curve.family and group.field.order.bit_length() <= 384
    return _BATCHED[-1] if is_for_proofs else _BATCHED[0]


def _unrelated(group: Group, number: int, stream: Stream) -> list[Point]:
    """Return points whose small sums differ. Each is near the last, which saves time."""
    found, step = [group.random(stream)], group.random(stream)
    while len(found) < number:
        found.append(3 * found[-1] + step)
    return found


def _scalars(r: int, length: int, period: int, stream: Stream) -> list[int]:
    """Return scalars of which up to half carry, in the windows that suit this many terms."""
    log = length.bit_length()
    widths = sorted(range(2, 17), key=lambda width: abs(width - max(log - 3, 4)))[:7]
    edges = [r - 1, *(k for _, k in scalars.carries(r, widths) if k)][: period // 2]
    return edges + [1 + stream.below(r - 1) for _ in range(period - len(edges))]


def sizes(group: Group, stream: Stream) -> Iterator[Terms]:
    pool = _unrelated(group, 17, stream)
    for n in _SIZES:
        if n <= most_terms(group):
            ks = _scalars(group.order, n, min(n, 127), stream)
            yield Terms(f"{n} terms" if n > 1 else "1 term", pool, ks, n)


def meetings(group: Group, stream: Stream) -> Iterator[Terms]:
    """Yield terms that meet in one place of Pippenger's method: once, and many times over."""
    r, zero = group.order, group.identity
    p, q, k = group.random(stream), group.random(stream), 1 + stream.below(r - 1)
    shift = 1 << r.bit_length() // 5
    opposite = (1 << r.bit_length() - 1) - k // 2  # Its signed digits are those of -(k // 2).
    patterns = {
        "a bucket that cancels and is filled again": ([p, -p, q], [k]),
        "a bucket that meets its own sum": ([p, q, p + q], [k]),
        "a bucket that meets the negative of its sum": ([p, q, -p - q], [k]),
        "equal points with opposite digits": ([p], [k // 2, opposite]),
        "opposite points with opposite digits": ([p, -p], [k // 2, opposite]),
        "equal points with opposite scalars": ([p], [k, r - k]),
        "equal buckets in the running sum": ([p], [2, 1]),
        "opposite buckets in the running sum": ([p, -p], [2, 1]),
        "a running sum that is added to itself": ([p], [2]),
        "a running sum that cancels the total": ([p, -2 * p], [2, 1]),
        "a window whose sum equals that of those above": ([p, shift * p], [shift, 1]),
        "a window whose sum cancels that of those above": ([p, -shift * p], [shift, 1]),
        "only the identity": ([zero], [k]),
        "the identity first and last": ([zero, p, zero], [k]),
        "only the scalar 0": ([p, q], [0]),
        "only the scalar 1": ([p, q], [1]),
        "only the scalar r - 1": ([p, q], [r - 1]),
        "only one term": ([p], [k]),
    }
    many = 198 if most_terms(group) > 198 and not group.field.base else 36
    for name, (ps, numbers) in patterns.items():
        ks = [n % r for n in numbers]
        yield Terms(name, ps, ks, max(len(ps), len(ks)))
        yield Terms(f"{name}, repeated to {many} terms", ps, ks, many)


def crowds(group: Group, stream: Stream) -> Iterator[Terms]:
    """Yield many terms on a few related points, which so meet in every way in some bucket."""
    r, most = group.order, most_terms(group)
    p, q, s = (group.random(stream) for _ in range(3))
    pool = [p, q, -p, p + q, group.identity, p, 2 * p, -q, s, -p - q, q]
    kinds = "repeated, opposite and identity points"
    for n in (65, 257):
        if n <= most:
            yield Terms(f"{n} terms of {kinds}", pool, _scalars(r, n, 61, stream), n)
    if most < _BATCHED[0]:
        return
    n, *longer = (size for size in _BATCHED if size <= most)
    ks = _scalars(r, n, _PERIOD - _RUN, stream)
    yield Terms(f"{n} terms of {kinds}, with runs of one scalar", pool, ks + ks[-1:] * _RUN, n)
    yield Terms(
        f"{n} terms with three short scalars, which fill few buckets",
        pool,
        [k % 2**32 for k in ks[-3:]],
        n,
    )
    uneven = [(0, 1, k % 2**16, k % 2**32)[i % 4] for i, k in enumerate(ks[:509])]
    yield Terms(f"{n} terms whose scalars are 0, 1 or short", pool, uneven, n)
    for n in longer:
        # The low windows are crowded and the rest nearly empty, which costs a port little.
        ks = _scalars(r, n, 61, stream) + [
            1 + stream.below(2**36) for _ in range(_PERIOD - _RUN - 61)
        ]
        yield Terms(f"{n} terms of {kinds}, most with short scalars", pool, ks + ks[-1:] * _RUN, n)
