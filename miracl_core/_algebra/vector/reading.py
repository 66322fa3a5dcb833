"""Reading a vector of points from bytes.

Python cuts the bytes and reads their flags, and the backend does the arithmetic of many points in
one call. A point that is refused is read again by itself, which words the error.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from ..._backends.interface.curves import SignRule
from ..._base.arguments import BytesLike, as_bool, as_bytes
from ..._base.errors import InvalidEncoding, InvalidParameter, InvalidPoint
from ..formats import points as formats
from ..threads import run, thread_count
from .base import at_index, checked_length, for_each, longest
from .members import heavy_slices
from .points import PointVector, stored_infinity

if TYPE_CHECKING:
    from ..._backends.interface.vectors import VectorHandle
    from ..formats.point_codecs import Parsed
    from ..point import Group


def _parsed(parse: Callable[[bytes], Parsed], pieces: list[bytes]) -> list[Parsed]:
    """Parse the pieces before the first that is malformed, or is in another form than the rest."""
    parsed: list[Parsed] = []
    has_y = set()
    with suppress(InvalidEncoding, InvalidPoint):
        for point in map(parse, pieces):
            if point:
                has_y.add(bool(point[1]))
            if len(has_y) > 1:
                break
            parsed.append(point)
    return parsed


def _points(group: Group, parsed: list[Parsed], test: bool) -> VectorHandle | int:
    """Return the points, which are all in one form, or the index of the first that is refused."""
    ops, finite = group._vectors, [point for point in parsed if point]
    places = [i for i, point in enumerate(parsed) if point]
    xs, ys = b"".join([p[0] or b"" for p in finite]), b"".join([p[1] or b"" for p in finite])
    rule = finite[0][2] if finite else SignRule.UNSIGNED
    packed = ops.read(xs, ys, rule, bytes([point[3] for point in finite]), test)
    if isinstance(packed, int):
        return places[packed]
    if len(finite) == len(parsed):
        return packed
    sources = [len(finite)] * len(parsed)
    for source, place in enumerate(places):
        sources[place] = source
    return ops.take(ops.join([packed, ops.pack([group.identity._value])]), sources)


def _read(
    group: Group,
    data: bytes,
    ends: Sequence[int],
    *,
    parse: Callable[[bytes], Parsed],
    explain: Callable[[bytes], object],
    test: bool,
    threads: int,
) -> PointVector:
    """Read the pieces between these offsets. `explain` raises the error of one that is refused."""

    def job(part: slice) -> VectorHandle:
        pieces = [data[ends[i] : ends[i + 1]] for i in range(part.start, part.stop)]
        packed = _points(group, parsed := _parsed(parse, pieces), test)
        if not isinstance(packed, int) and len(parsed) == len(pieces):
            return packed
        index = packed if isinstance(packed, int) else len(parsed)
        for_each(explain, pieces[index : index + 1], part.start + index)
        mixed = InvalidEncoding(f"{group.name}: some points are compressed, and some are not")
        raise at_index(part.start + index, mixed)

    parts = heavy_slices(group, len(ends) - 1, threads)
    packed = group._vectors.join(run((partial(job, part) for part in parts), threads))
    return PointVector._of(group, packed, test or group.cofactor == 1)


def _accepts(read: Callable[[bytes], object], data: bytes) -> bool:
    try:
        read(data)
    except (InvalidEncoding, InvalidPoint):
        return False
    return True


def _sizes(group: Group, name: str, compressed: bool | None) -> tuple[int, bytes]:
    """Return the length of a point in this form, and the identity's bytes if they are fewer."""
    size, identity = len(group.generator.to_bytes(name, compressed=compressed)), b""
    with suppress(InvalidPoint):  # Some formats cannot write it.
        identity = group.identity.to_bytes(name, compressed=compressed)
    return size, identity if len(identity) < size else b""


def _form(group: Group, name: str, data: bytes) -> bool | None:
    """Say whether a format's bytes are compressed, by the first point. None means the default."""
    forms = formats.forms(group, name)
    (size, short), (other_size, _) = (_sizes(group, name, form) for form in (forms[0], forms[-1]))
    if size == other_size:
        return None
    parse, sizes = formats.parser(group, name, False), (size, other_size)
    whole, half = group.generator.to_bytes(name, compressed=False), min(sizes)
    if _accepts(parse, whole[:half]) and _accepts(parse, whole[half:]):
        raise InvalidParameter(
            f"{group.name}, {name} format: no flag tells one whole point from two compressed "
            "ones; pass compressed=True or compressed=False"
        )
    start, decode = data.lstrip(short)[: max(sizes)], partial(group._decode, name=name)
    is_default, is_other = (len(start) >= n and _accepts(decode, start[:n]) for n in sizes)
    if is_default and is_other:  # The start of a whole point may pass by chance, but not the whole.
        return False
    if is_default or is_other:
        return None if is_default else forms[-1]
    # The first point is bad. Its flags may still say which form it is refused in.
    is_default, is_other = (_accepts(parse, start[:n].ljust(n, b"\0")) for n in sizes)
    return forms[-1] if is_other and not is_default else None


def _ends(group: Group, data: bytes, size: int, short: bytes) -> Sequence[int]:
    """Return where each whole point starts, and where the last ends. Too many are refused."""
    checked_length(group, len(data) // size)
    if not short:
        return range(0, len(data) + 1, size)
    ends, most = [0], longest(group)
    while len(ends) <= most + 1:
        end = ends[-1] + (len(short) if data.startswith(short, ends[-1]) else size)
        if end > len(data):
            break
        ends.append(end)
    checked_length(group, len(ends) - 1)
    return ends


def from_bytes(
    group: Group,
    data: BytesLike,
    format: str | None,
    *,
    compressed: bool | None,
    check_subgroup: bool,
    threads: int,
) -> PointVector:
    data, name = as_bytes(data), formats.resolve(group, format)
    test = as_bool(check_subgroup, "check_subgroup")
    threads = thread_count(threads, group.curve.backend)
    form = _form(group, name, data) if compressed is None else compressed
    size, short = _sizes(group, name, form)
    ends = _ends(group, data, size, short)
    explain = partial(group.from_bytes, format=name, check_subgroup=test)
    parse = formats.parser(group, name, test)
    points = _read(group, data, ends, parse=parse, explain=explain, test=test, threads=threads)
    # This comes last, as bytes are also left over after an earlier point in the wrong form.
    if rest := len(data) - ends[-1]:
        cause = f"{group.name}, {name} format: a point is {size} bytes, got {rest}"
        raise at_index(len(points), InvalidEncoding(cause))
    return points


def from_pickle(group: Group, data: bytes, proven: bool) -> PointVector:
    """Read what `PointVector.__reduce__` wrote: each point's coordinates in turn."""
    size, width, infinity = group._item_size, group.field._size, stored_infinity(group)
    if len(data) % size:
        raise InvalidEncoding(f"{group.name}: a pickled vector has the wrong length")

    def parse(piece: bytes) -> Parsed:
        return () if piece == infinity else (piece[:width], piece[width:], SignRule.UNSIGNED, 0)

    def explain(piece: bytes) -> None:
        raise InvalidPoint(
            f"{group.name}: a pickled point is off the curve or outside the subgroup"
        )

    ends = _ends(group, data, size, b"")
    return _read(group, data, ends, parse=parse, explain=explain, test=proven, threads=1)
