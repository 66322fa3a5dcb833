"""Each kind of malformed encoding."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice, product
from typing import Literal, NamedTuple

from .._algebra import internal
from .._algebra.formats import points as formats
from .._algebra.point import Group, Point
from .._base.errors import InvalidEncoding, InvalidPoint
from . import points, quotients
from .fields import numbered, range_of
from .stream import Stream

_ATTEMPTS = 64


def flipped(data: bytes, index: int) -> bytes:
    """Flip the lowest bit of one byte."""
    changed = bytearray(data)
    changed[index] ^= 1
    return bytes(changed)


def is_refused(group: Group, data: bytes, name: str, check_subgroup: bool = True) -> bool:
    try:
        internal.decode(group, data, name, check_subgroup)
    except (InvalidEncoding, InvalidPoint):
        return True
    return False


class _Slot(NamedTuple):
    """Where a format holds a coefficient. A bare slot has no flag that depends on the point."""

    coefficient: int
    start: int
    order: Literal["big", "little"]
    is_bare: bool


def _coefficients(point: Point) -> list[int]:
    return [n for coordinate in internal.coordinates(point) for n in internal.numbers(coordinate)]


def _slots(point: Point, encode: Callable[[Point], bytes]) -> Iterator[_Slot]:
    """Find them by looking for the coefficients of a random point."""
    width, data = internal.coefficient_size(point.group.field), encode(point)
    orders: tuple[Literal["big", "little"], ...] = ("big", "little")
    for (index, n), order in product(enumerate(_coefficients(point)), orders):
        # The top byte may hold flags, so the search leaves it out.
        low = (n % 256 ** (width - 1)).to_bytes(width - 1, order)
        start = data.find(low) - (order == "big")
        if start >= 0 and data.count(low) == 1 and start + width <= len(data):
            is_bare = all(
                int.from_bytes(encode(p)[start : start + width], order) == _coefficients(p)[index]
                for p in (point, -point)
            )
            yield _Slot(index, start, order, is_bare)


def _out_of_range(point: Point, data: bytes, slots: list[_Slot]) -> Iterator[tuple[str, bytes]]:
    """To each coefficient that the bytes hold, add p if that spares the flags, and a spare bit."""
    field, coefficients = point.group.field, _coefficients(point)
    limits, width = range_of(field), internal.coefficient_size(field)
    count = internal.number_count(field)
    for index, start, order, is_bare in slots if coefficients else ():
        held = int.from_bytes(data[start : start + width], order)
        spare = range(limits.bits, 8 * width)[-3:]
        changes = {f"bit {bit} flipped in": held ^ 1 << bit for bit in spare}
        room = 8 * width if is_bare else limits.bits
        if limits.unreduced(coefficients[index]).bit_length() <= room:
            changes[f"{limits.modulus_name} added to"] = limits.unreduced(held)
        for change, number in changes.items():
            if number < 256**width:
                changed = data[:start] + number.to_bytes(width, order) + data[start + width :]
                yield f"{change} {'xy'[index // count]}[{index % count}]", changed


def _small_points(group: Group) -> Iterator[Point]:
    """Yield points that leave room to add p, which near a power of 2 no random one does."""
    yield group.identity
    if group.cofactor <= 8:
        found = (points.above(group, numbered(group.field, x)) for x in range(1, _ATTEMPTS))
        yield from islice(
            (point for point in found if point is not None and point.in_subgroup()), 1
        )


def _candidates(
    group: Group, name: str, compressed: bool, stream: Stream
) -> Iterator[tuple[str, bytes]]:
    def encode(point: Point) -> bytes:
        return point.to_bytes(name, compressed=compressed)

    good = encode(group.generator)
    subjects = {"G": good}
    with suppress(InvalidPoint):  # Some formats have no identity.
        subjects["the identity"] = encode(group.identity)
    yield "no bytes", b""
    yield "only the first byte", good[:1]
    yield "the last byte missing", good[:-1]
    yield "a byte appended", good + b"\0"
    yield "a zero byte in front", b"\0" + good
    yield "all zeros", bytes(len(good))
    yield "all ones", b"\xff" * len(good)
    for subject, data in subjects.items():
        for end, index in (("first", 0), ("last", len(data) - 1)):
            for bit in (0x80, 0x40, 0x20, 0x04, 0x02, 0x01):
                changed = data[:index] + bytes([data[index] ^ bit]) + data[index + 1 :]
                yield f"{subject} with bit {bit:#04x} of its {end} byte flipped", changed
    if internal.is_quotient(group):
        yield from quotients.bad_encodings(group, stream)
        return
    for label, point in points.outside(group, stream).items():
        with suppress(InvalidPoint):  # A format may be unable to write it.
            yield label, encode(point)
    is_unnoticed = group.field.polynomial or (group.curve.form == "weierstrass" and not group.a)
    if is_unnoticed and not compressed:
        # Formulas that never read b, or a binary curve's a, find the right order here.
        moved = points.moved(group.generator)
        yield "G moved to an isomorphic curve", formats.encode(group, name, moved, compressed)
    slots = list(_slots(group.random(stream), encode))
    # Only some points leave room to add p, and only some changes leave the curve.
    for _ in range(_ATTEMPTS // internal.number_count(group.field)):
        data = encode(point := group.random(stream))
        yield from _out_of_range(point, data, slots)
        changed = flipped(data, len(data) // 2)
        if is_refused(group, changed, name, check_subgroup=False):
            yield "not on the curve", changed
    for point in _small_points(group):
        with suppress(InvalidPoint):
            yield from _out_of_range(point, encode(point), slots)


def malformed(group: Group, name: str, compressed: bool, stream: Stream) -> dict[str, bytes]:
    """Return bytes that this format refuses, made from its compressed or uncompressed form."""
    found: dict[str, bytes] = {}
    for reason, data in _candidates(group, name, compressed, stream):
        if reason not in found and is_refused(group, data, name):
            found[reason] = data
    return found
