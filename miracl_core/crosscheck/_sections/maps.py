"""RFC 9380, one step at a time. The header names the hash, whatever a case's tag may say."""

import operator
from collections.abc import Callable, Iterable, Iterator
from functools import partial, reduce
from itertools import count

from ..._algebra import internal
from ..._algebra.expand import expand_message, max_length
from ..._algebra.hash_choice import XMD_HASHES, XOF_LEVELS
from ..._algebra.hash_to_field import hash_to_field
from ..._algebra.point import Group, Point
from ..._cases import binary, fields, maps, points
from ..._cases.kinds import BYTES, INTEGER, Element, Kind, ListOf, kind_of
from ..._cases.stream import Stream
from .._contracts import Contract
from .._conventions import Conventions
from .._operation import STATE_AIM, Edge, Family, Operation, each
from . import quotients

_MESSAGE = {"msg": BYTES, "dst": BYTES}
_MESSAGE_AIM = "bytes that are treated as text, or a tag whose length is mishandled"
_LONG_AIM = "a message or tag that outgrows a buffer, or a length that is cut to 8 or 16 bits"
_ZERO_AIM = "bytes that lose their leading zero on the way through an integer"
_MAX_BYTES = 1 << 17


def _messages(stream: Stream) -> Iterator[Edge]:
    yield "an empty message", (b"", b"tag")
    yield "zero bytes in both", (b"a\0b", b"t\0g")
    yield "high bytes in both", (b"\xff\x80", b"\xfe\x81")
    for size in (55, 64, 128, 1000):
        yield f"a message of {size} bytes", (stream.randbytes(size), b"tag")
    for size in (1, 255, 256):
        yield f"a tag of {size} bytes", (b"abc", stream.randbytes(size))


def _periodic(size: int, stream: Stream) -> bytes:
    """Return bytes with a prime period, which so are compact, and yet differ in each block."""
    return (stream.randbytes(61) * (size // 61 + 1))[:size]


def _sized(messages: Iterable[int], tags: Iterable[int], stream: Stream) -> Iterator[Edge]:
    for size in messages:
        yield f"a message of {size} bytes", (_periodic(size, stream), b"tag")
    for size in tags:
        yield f"a tag of {size} bytes", (b"abc", _periodic(size, stream))


def _neighbours(stream: Stream) -> Iterator[Edge]:
    # Tags of one suite differ only in their last bytes, as do NUL_ and POP_ in BLS signatures.
    msg, dst = stream.randbytes(70), stream.randbytes(42)
    yield "a message and a tag", (msg + b"a", dst + b"a")
    yield "the same, but for the tag's last byte", (msg + b"a", dst + b"b")
    yield "the same, but for the message's last byte", (msg + b"b", dst + b"b")
    yield "the same, with the message's last byte moved to the tag", (msg, b"b" + dst + b"b")


def _uniform(stream: Stream) -> tuple[bytes, bytes]:
    return stream.randbytes(32), stream.randbytes(16)


def _contracts(msg: bytes, dst: bytes, length: int = 0) -> list[Contract]:
    return [Contract.LONG_TAG] if len(dst) > 255 else []


def _admits(msg: bytes, dst: bytes, length: int = 1) -> bool:
    """The RFC forbids callers an empty tag, and says nothing of an empty output."""
    return len(msg) <= _MAX_BYTES and 0 < len(dst) <= _MAX_BYTES and 0 < length <= _MAX_BYTES


class _Expander:
    def __init__(self, conventions: Conventions) -> None:
        self.curve, self.hash = conventions.curve, conventions.hash
        if self.hash in XOF_LEVELS:
            self.digest = self.block = 200 - XOF_LEVELS[self.hash] // 4
        else:
            _, self.digest, self.block = XMD_HASHES[self.hash]

    def expand(self, msg: bytes, dst: bytes, length: int) -> bytes:
        return expand_message(self.curve, msg, dst, length, self.hash)

    def leading_zero(self, length: int) -> bytes:
        """Return a message whose expansion to this length, under b"tag", starts with a zero."""
        messages = (b"%d" % n for n in count())
        return next(msg for msg in messages if not self.expand(msg, b"tag", length)[0])

    def _blocks(self, stream: Stream) -> Iterator[Edge]:
        """Yield inputs that end where the hash's padding, of 1, 9 or 17 bytes, just fits or not."""
        block = self.block
        ends = (block - block // 8 - 1, block - block // 8, block - 1, block, block + 1)
        # After a message come 4 bytes and the tag, or 3 in an XOF; a later block has a digest.
        after = len(b"tag") + (3 if self.hash in XOF_LEVELS else 4)
        messages = sorted({*(end - after for end in ends), *ends[2:]})
        tags = sorted({(end - self.digest - 2) % block or block for end in ends})
        return _sized(messages, tags, stream)

    def _outputs(self, _: Stream) -> Iterator[Edge]:
        size, most = self.digest, max_length(self.hash)
        lengths = {2, 16, 48, size // 2, 2 * size, 3 * size, 127 * size + 1, 254 * size + 1}
        lengths |= {edge + n for edge in (size, 2 * size, most) for n in (-1, 0, 1)}
        lengths |= {256 * size, 2**16 - 1, 2**16, 2**16 + size}
        for n in sorted(lengths - {1, 31, 32, 33, 65, 255, 256, 257}):
            yield f"{n} bytes", (b"abc", b"tag", n)

    def operation(self) -> Operation:
        def of_length(
            length: int, cases: Callable[[Stream], Iterable[Edge]]
        ) -> Callable[[Stream], Iterable[Edge]]:
            return lambda stream: ((reason, (*inputs, length)) for reason, inputs in cases(stream))

        lengths = [(f"{n} bytes", (b"abc", b"tag", n)) for n in (1, 31, 33, 65, 255, 256, 257)]
        long = partial(_sized, (255, 256, 65_535, 65_536, 70_001), (254, 257, 1000, 65_539))
        several = 2 * self.digest + 1
        return Operation(
            "expand_message",
            _MESSAGE | {"length": INTEGER},
            BYTES,
            self.expand,
            [
                Family("edge", _MESSAGE_AIM, of_length(32, _messages)),
                Family(
                    "edge",
                    "an output that is shorter than a digest, or ends within one",
                    lambda _: lengths,
                ),
                Family(
                    "size",
                    "a wrong count of blocks, or a wrong limit on the output's length",
                    self._outputs,
                ),
                Family(
                    "block",
                    "a fault where the hash's input ends near the end of a block",
                    of_length(several, self._blocks),
                ),
                Family("long", _LONG_AIM, of_length(several, long)),
                Family("state", STATE_AIM, of_length(several, _neighbours)),
                Family(
                    "rare",
                    _ZERO_AIM,
                    lambda _: [
                        (
                            "an output that starts with 0",
                            (self.leading_zero(several), b"tag", several),
                        )
                    ],
                ),
            ],
            lambda stream: (*_uniform(stream), 128),
            leans_on=_contracts,
            admits=_admits,
        )


def _on_messages(
    name: str, output: Kind, compute: Callable[..., object], *more: Family
) -> Operation:
    families = [
        Family("edge", _MESSAGE_AIM, _messages),
        Family("long", _LONG_AIM, partial(_sized, (70_001,), (257,))),
        Family("state", STATE_AIM, _neighbours),
        *more,
    ]
    return Operation(
        name, _MESSAGE, output, compute, families, _uniform, leans_on=_contracts, admits=_admits
    )


def _hashed(group: Group, conventions: Conventions, number: int, msg: bytes, dst: bytes) -> Point:
    """Return hash_to_curve if `number` is 2, and encode_to_curve if it is 1."""
    if internal.label(group) not in conventions.multipliers:
        return (group.hash if number == 2 else group.encode)(msg, dst, hash=conventions.hash)
    us = hash_to_field(group.field, msg, dst, number, hash=conventions.hash)
    return conventions.cleared(reduce(operator.add, map(group.map2point, us)))


def _map_to_curve(group: Group, conventions: Conventions, exceptional: list[Edge]) -> Operation:
    def labelled(
        make: Callable[[Group, Stream], Iterable[fields.Labelled]],
    ) -> Callable[[Stream], list[Edge]]:
        return lambda stream: [(reason, (u,)) for reason, u in make(group, stream)]

    return Operation(
        f"map_to_curve.{internal.label(group).lower()}",
        {"u": Element(group.field)},
        kind_of(group),
        group.map2point,
        [
            Family(
                "edge",
                "a missing case for a zero denominator, in the map or its isogeny",
                lambda _: exceptional,
            ),
            Family(
                "edge",
                "a fault on a small or extreme u",
                lambda s: each(fields.edges(group.field, conventions.radix, s)[1:16]),
            ),
            Family(
                "branch",
                "a wrong choice of x, or a wrong constant or sign on one branch",
                labelled(binary.branches if group.field.polynomial else maps.branches),
            ),
            Family(
                "sign",
                "an sgn0 of u that stops at a zero coefficient, or passes over an even one",
                labelled(maps.sparse),
            ),
            Family(
                "rare",
                "a square root or an sgn0 of y that fails on a zero coefficient or a small value",
                labelled(maps.pulled_back),
            ),
        ],
        lambda s: (group.field.random(s),),
    )


def _group_operations(group: Group, conventions: Conventions) -> Iterator[Operation]:
    if (exceptional := points.exceptional_inputs(group)) is None:
        return
    name, field, kind = internal.label(group).lower(), group.field, kind_of(group)
    hashing = _on_messages(f"hash_to_curve.{name}", kind, partial(_hashed, group, conventions, 2))
    if internal.is_quotient(group):  # RFC 9496 asks ports not to expose the steps below these.
        yield from (quotients.derivation(name, group), hashing)
        return

    def leading_zero(_: Stream) -> Iterator[Edge]:
        length = 2 * internal.number_count(field) * internal.hash_width(field)
        yield (
            "uniform bytes that start with 0",
            (_Expander(conventions).leading_zero(length), b"tag"),
        )

    yield _on_messages(
        f"hash_to_field.{name}",
        ListOf(Element(field), 2),
        lambda msg, dst: hash_to_field(field, msg, dst, 2, hash=conventions.hash),
        Family("rare", _ZERO_AIM, leading_zero),
    )
    yield _map_to_curve(group, conventions, each(exceptional))
    yield _on_messages(f"encode_to_curve.{name}", kind, partial(_hashed, group, conventions, 1))
    yield hashing


def operations(conventions: Conventions) -> Iterator[Operation]:
    yield _Expander(conventions).operation()
    for group in internal.point_groups(conventions.curve):
        yield from _group_operations(group, conventions)
