"""The operations that only ristretto255 and decaf448 have (RFC 9496)."""

from collections.abc import Iterator

from ..._algebra import internal
from ..._algebra.point import Group, Point
from ..._cases import quotients
from ..._cases.kinds import BOOLEAN, BYTES, Encoded
from ..._cases.stream import Stream
from .._operation import Edge, Family, Operation, each

_SUMS = 8


def equality(name: str, group: Group) -> Operation:
    """Compare p + q with r. A sum is often another point of its class than decoding gives."""

    def equal(stream: Stream) -> tuple[Point, ...]:
        p, q = group.random(stream), group.random(stream)
        return p, q, p + q

    def edges(stream: Stream) -> Iterator[Edge]:
        yield from ((f"equal sum {i}", equal(stream)) for i in range(_SUMS))
        p, q, r = equal(stream)
        yield "the negative of the sum", (p, q, -r)
        yield "the sum plus G", (p, q, r + group.generator)
        yield "a sum that is the identity", (p, -p, group.identity)
        yield "only r is the identity", (p, q, group.identity)

    inputs = dict.fromkeys("pqr", Encoded(group))
    families = [Family("edge", "a comparison of points where it should be of their classes", edges)]
    return Operation(
        f"{name}.sum_equals", inputs, BOOLEAN, lambda p, q, r: p + q == r, families, equal
    )


def derivation(name: str, group: Group) -> Operation:
    size = 2 * internal.element_size(group.field)
    aim = "a half that is not masked or reduced, or a zero denominator in the map"
    return Operation(
        f"from_uniform_bytes.{name}",
        {"data": BYTES},
        Encoded(group),
        group.from_uniform_bytes,
        [Family("edge", aim, lambda stream: each(quotients.uniform_inputs(group, stream)))],
        lambda stream: (stream.randbytes(size),),
        admits=lambda data: len(data) == size,
    )
