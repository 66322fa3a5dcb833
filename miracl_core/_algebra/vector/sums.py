"""Multiplying many values by their scalars, and summing the multiples, on any number of threads."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import compress
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from ..._params.integers import byte_length
from ..element import GroupElement, PrimeOrderGroup, Scalar
from ..field import FieldElement
from ..point import Group, Point, SupersingularGroup
from ..threads import each, run, slices, thread_count
from .base import at_index, check_lengths, for_each, listed
from .elements import FieldVector, coerced
from .members import TABLE_USES, GroupVector, members
from .points import PointVector

if TYPE_CHECKING:
    from ..gt import GTElement
    from .target import GTVector

# A term of a sum costs an addition for so many bits of its scalar, by Straus's method and by
# Pippenger's. The second gains much from long calls.
_STRAUS_BITS, _PIPPENGER_BITS = 4, 48
# On small curves that would allow calls of over a second, as their buckets outgrow the caches.
_MOST_TERMS = 2**17
# Buckets that fill by the group's own law, and not by chords, take about so many times as long.
_SLOW_BUCKETS = 4
_SAMPLE = 128

_Item = TypeVar("_Item", bound=GroupElement[Any, Any])


class _Terms(NamedTuple):
    values: GroupVector[Any]
    scalars: bytes
    proven: bool
    """As the backend takes it. Another thread may prove the values later, but not the scalars."""


def _lists(
    group: Group, points: Iterable[Point], scalars: Iterable[Scalar], threads: int
) -> tuple[list[Point], list[FieldElement | int]]:
    """Check a batch. Afterwards every point that has an `Fr` for its scalar is proven."""
    # The usual case makes no call for a term, as this time is not shared among threads.
    fr, points = group.curve.Fr, members(group, points)
    ks: list[Any] = listed(fr, scalars, "scalars")
    if not all(type(k) is int or (type(k) is FieldElement and k._field is fr) for k in ks):
        ks = for_each(group._check_scalar, ks)
    check_lengths(len(points), len(ks), ("points", "scalars"))
    untested = [i for i, p in enumerate(points) if not p._proven and not isinstance(ks[i], int)]
    if untested and not all(passed := each(lambda i: points[i].in_subgroup(), untested, threads)):
        raise at_index(untested[passed.index(False)], group._outside())
    return points, ks


def _proven_terms(values: GroupVector[Any], scalars: Iterable[Scalar], threads: int) -> _Terms:
    group = values._owner
    ks = coerced(group.curve.Fr, scalars, "scalars")
    check_lengths(len(values), len(ks), (group._PLURAL, "scalars"))
    return _Terms(values._checked(threads=threads), ks.to_bytes(), True)


def _point_terms(
    group: Group, points: Iterable[Point], scalars: Iterable[Scalar], threads: int
) -> Iterator[_Terms]:
    """Yield the terms whose points are proven, and the rest."""
    if type(scalars) is FieldVector or (type(points) is PointVector and points._proven):
        yield _proven_terms(group.vector(points), scalars, threads)
        return
    points, ks = _lists(group, points, scalars, threads)
    # Another thread may prove a point at any time, so each is asked once.
    is_proven = [p._proven for p in points]
    if not all(is_proven):
        # Scalars are reduced modulo the order only for points that are known to have it.
        terms = zip(points, ks, is_proven, strict=True)
        rest = [group._unreduced(p, int(k)) for p, k, proven in terms if not proven]
        size = max(1, *(byte_length(k) for _, k in rest))
        values = PointVector._of(group, group._vectors.pack([value for value, _ in rest]), False)
        yield _Terms(values, b"".join(k.to_bytes(size) for _, k in rest), False)
        points, ks = list(compress(points, is_proven)), list(compress(ks, is_proven))
    yield _Terms(PointVector._packing(group, points), b"".join(map(group._reduced, ks)), True)


def _has_slow_buckets(values: GroupVector[Any]) -> bool:
    """Say whether public points have no chords, or repeat so often that most batches lack them."""
    if not isinstance(values, PointVector):
        return False
    if isinstance(values._owner, SupersingularGroup):
        return True
    n = len(values)
    sample = [P for P in values.take(sorted({hash((i, n)) % n for i in range(_SAMPLE)})) if P]
    return len(set(sample)) < len(sample)


def _jobs(terms: _Terms, vartime: bool, threads: int) -> Iterator[Callable[[], object]]:
    (values, scalars, proven), ops = terms, terms.values._ops
    size = len(scalars) // len(values)
    limit = ops.limit * (_PIPPENGER_BITS if vartime else _STRAUS_BITS) // max(8 * size, 128)
    limit = min(limit + 1, _MOST_TERMS)
    if vartime and len(values) * _SLOW_BUCKETS > limit and _has_slow_buckets(values):
        limit = limit // _SLOW_BUCKETS + 1

    def job(part: slice) -> object:
        some, ks = values[part], scalars[part.start * size : part.stop * size]
        if vartime:
            return ops.msm_vartime(some._packed, ks, proven, some._shifts)
        return ops.msm(some._packed, ks, proven)

    parts = slices(len(values), threads, limit)
    return (partial(job, part) for part in parts)


def _sum(group: PrimeOrderGroup[Any], batches: list[_Terms], vartime: bool, threads: int) -> Any:
    jobs = (job for terms in batches if terms.values for job in _jobs(terms, vartime, threads))
    if not (sums := run(jobs, threads)):
        return group.identity
    # A partial sum may have no affine form where the total has one.
    total = group._vectors.sum(group._vectors.pack(sums)) if sums[1:] else sums[0]
    return group._result(total, all(terms.proven for terms in batches))


def sum_of_multiples(
    group: Group, points: Iterable[Point], scalars: Iterable[Scalar], vartime: bool, threads: int
) -> Point:
    """Return the sum of `scalars[i] * points[i]`, computed in slices that threads share."""
    group._require_y()
    threads = thread_count(threads, group.curve.backend)
    total: Point = _sum(group, [*_point_terms(group, points, scalars, threads)], vartime, threads)
    return total


def product_of_powers(
    values: GTVector, exponents: Iterable[Scalar], vartime: bool, threads: int
) -> GTElement:
    """Return the product of `values[i] ** exponents[i]`, for values in the subgroup."""
    threads = thread_count(threads, values.group.curve.backend)
    terms = _proven_terms(values, exponents, threads)
    product: GTElement = _sum(values.group, [terms], vartime, threads)
    return product


def multiples(
    group: Group, points: Iterable[Point], scalars: Iterable[Scalar], threads: int
) -> list[Point]:
    """Return the list of `scalars[i] * points[i]`. A point that comes often gets a table."""
    threads = thread_count(threads, group.curve.backend)
    points, ks = _lists(group, points, scalars, threads)
    uses, by_id = Counter(map(id, points)), {id(p): p for p in points}
    bases = {i: p._tabled() if uses[i] >= TABLE_USES else p for i, p in by_id.items()}
    return each(lambda i: bases[id(points[i])]._multiple(ks[i]), range(len(ks)), threads)
