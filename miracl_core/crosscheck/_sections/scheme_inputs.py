"""What the schemes' cases share: odd keys, long messages, and the contracts that keys lean on."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice

from ..._algebra import internal
from ..._algebra.curve import Curve
from ..._algebra.formats import points as formats
from ..._algebra.point import Group, Point
from ..._base.errors import MiraclError
from ..._cases import points
from ..._cases.encodings import is_refused
from ..._cases.fields import numbered, range_of
from ..._cases.stream import Stream
from ..._params.record import SEC1_FORMS
from .._contracts import Contract

LONG = 2**16 + 1
"""A length that does not fit in 16 bits."""

_SMALL_COFACTOR, _ATTEMPTS = 8, 200


def long_message(stream: Stream, size: int = LONG) -> bytes:
    """Return bytes that are compact in files, and whose blocks yet differ from their neighbours."""
    return (stream.randbytes(61) * (size // 61 + 1))[:size]


def xored(data: bytes, index: int, mask: int) -> bytes:
    changed = bytearray(data)
    changed[index] ^= mask
    return bytes(changed)


def nonzero(stream: Stream, order: int) -> int:
    return 1 + stream.below(order - 1)


def search_limit(curve: Curve) -> int:
    """Return how many draws to spend on a result with a zero byte: few where each is slow."""
    return 1024 if internal.params(curve).field_bits <= 384 else 16


def bad_secrets(order: int, size: int) -> dict[str, bytes]:
    """Return big-endian secrets that would be good if they were reduced, cut or padded."""
    one = (1).to_bytes(size)
    found = {"the key r + 1": order + 1, "a key of all ones": 256**size - 1}
    return {reason: k.to_bytes(size) for reason, k in found.items()} | {
        "a key with a leading zero left out": one[1:],
        "a key with a zero in front": b"\0" + one,
        "a key with a byte appended": one + b"\0",
    }


def secret_contracts(curve: Curve, sk: bytes) -> Iterator[Contract]:
    """Yield what a big-endian secret scalar leans on."""
    if len(sk) != internal.element_size(curve.Fr):
        yield Contract.CHECKS_LENGTH
    elif not 0 < int.from_bytes(sk) < curve.order:
        yield Contract.CHECKS_RANGE


def decoded(group: Group, data: bytes) -> Point | None:
    """Read a point of the whole curve in the group's standard format."""
    with suppress(MiraclError):
        return internal.decode(group, data, group.formats[0])
    return None


@lru_cache(16)
def point_sizes(group: Group) -> tuple[int, ...]:
    """Return the lengths of a point in the forms of the standard format, the default first."""
    forms = formats.forms(group, group.formats[0])
    return tuple(len(group.generator.to_bytes(compressed=form)) for form in forms)


def key_contracts(group: Group, pk: bytes) -> Iterator[Contract]:
    """Yield what a public key leans on, where its standard allows a partial validation."""
    if (point := decoded(group, pk)) is None:
        if len(pk) not in point_sizes(group):
            yield Contract.CHECKS_LENGTH
    elif not point.in_subgroup():
        yield Contract.CHECKS_SUBGROUP


def is_hybrid(group: Group, pk: bytes) -> bool:
    """Say whether a key may be in X9.62's hybrid form, which only some libraries read."""
    return group.formats[0] in ("sec1", "miracl") and pk[:1] in (b"\6", b"\7")


def point_from(group: Group, start: int, step: int = 1) -> Point | None:
    """Return the first point of the subgroup whose x is one of start, start + step, and so on."""
    if group.cofactor > _SMALL_COFACTOR:
        return None
    for x in islice(range(start, group.curve.Fp.order if step > 0 else -1, step), _ATTEMPTS):
        point = points.above(group, group.field(x))
        if point is not None and not point.is_identity() and point.in_subgroup():
            return point
    return None


def short_multiple(group: Group) -> int | None:
    """Return the least k for which the x of kG starts with a zero byte."""
    point = group.generator
    for k in range(1, min(group.order, 2 * search_limit(group.curve))):
        if not point.x.to_bytes()[0]:
            return k
        point = (k + 1) * group.generator if internal.is_x_only(group) else point + group.generator
    return None


def extreme_points(group: Group) -> dict[str, Point]:
    """Return points of the subgroup whose x is nearly all zeros, or nearly p."""
    top = 256 ** (internal.element_size(group.field) - 1)
    found = {
        "the least x": point_from(group, 0),
        "the greatest x": point_from(group, group.curve.Fp.order - 1, -1),
        "an x that is zero but for its first byte": point_from(group, top, top),
    }
    if group.cofactor > _SMALL_COFACTOR and (k := short_multiple(group)):
        found["an x that starts with a zero byte"] = k * group.generator
    return {name: point for name, point in found.items() if point is not None}


def unreduced(point: Point, data: bytes) -> Iterator[tuple[str, bytes]]:
    """Add p, where it fits, and the top spare bit to each big-endian coefficient in the bytes."""
    field = point.group.field
    limits, width = range_of(field), internal.coefficient_size(field)
    coefficients = {n for value in internal.coordinates(point) for n in internal.numbers(value)}
    for i, start in enumerate(range(len(data) % width, len(data), width)):
        held = int.from_bytes(data[start : start + width])
        if (n := held % (1 << limits.bits)) not in coefficients:
            continue
        if limits.unreduced(n) < (256**width if held == n else 1 << limits.bits):
            changed = data[:start] + limits.unreduced(held).to_bytes(width) + data[start + width :]
            yield f"{limits.modulus_name} added to coefficient {i}", changed
        if start and limits.bits < 8 * width:
            yield f"a spare bit set in coefficient {i}", xored(data, start, 0x80)


def respelled(point: Point, compressed: bool | None = None) -> dict[str, bytes]:
    """Return bytes that must be refused, and that a lax decoder reads as this point."""
    group, data = point.group, point.to_bytes(compressed=compressed)
    found = dict(unreduced(point, data)) | {"a byte appended": data + b"\0"}
    found |= {f"bit {bit:#x} of the first byte flipped": xored(data, 0, bit) for bit in (128, 64)}
    return {name: bad for name, bad in found.items() if is_refused(group, bad, group.formats[0])}


def bad_keys(group: Group, stream: Stream) -> Iterator[tuple[str, bytes, int]]:
    """Yield keys that fail one step of validation (SEC 1, section 3.2.2.1), each with its x."""
    name, key = group.formats[0], nonzero(stream, group.order) * group.generator
    for label, point in points.outside(group, stream).items():
        with suppress(MiraclError):  # A format may be unable to write it.
            yield label, bytes(point), int(point.x)
    if (small := point_from(group, 1)) is None:
        small = key
    for compressed in formats.forms(group, name):
        form = "a compressed key" if compressed else "an uncompressed key"
        for label, data in respelled(small, compressed).items():
            yield f"{form} with {label}", data, int(small.x)
        if group.curve.form not in SEC1_FORMS:
            continue
        x, y = key.x, key.y
        nearby = (x + numbered(group.field, i) for i in range(_ATTEMPTS))
        twisted = (other for other in nearby if points.above(group, other) is None)
        pairs = {"on the twist": (next(twisted, x), y)}
        if not compressed:
            # On their own curves, a point with y = 0 has order 2, and a scaled one may have ours.
            pairs |= {"off the curve": (x, y + 1), "with y = 0": (x, 0 * y)}
            if group.field.polynomial:  # There it is x = 0 that has order 2.
                pairs |= {"with x = 0": (0 * x, y), "on a curve with another a": points.moved(key)}
            else:
                pairs["scaled off the curve"] = points.moved(key)
        for label, pair in pairs.items():
            if is_refused(group, data := formats.encode(group, name, pair, compressed), name):
                yield f"{form} {label}", data, int(pair[0])
