"""GF(2^m), the section "fp" of a binary curve, and its extensions, "fp2" and "fp4"."""

import operator
from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

from ..._algebra import internal
from ..._algebra.field import Field, FieldElement
from ..._base.errors import InvalidParameter
from ..._cases import binary, binary_tower
from ..._cases.kinds import BOOLEAN, BYTES, Element, Json, Kind
from ..._cases.stream import Stream
from .._contracts import Contract
from .._conventions import Conventions
from .._operation import Edge, Family, Operation, each

_SPECIAL_AIM = "a wrong shortcut for 0 or 1, or a fault on the top bit or on all ones"
_WORD_AIM = "a bit that is lost or misplaced on its way from one word to the next"
_FOLD_AIM = "a term of the polynomial folded to the wrong place, or a second fold left out"
_TRACE_AIM = "a trace that misses one of the few bits that count, or reads another"
_TOWER_AIM = "a wrong term of s^2 = s + 1 or t^2 = t + s, or another basis than 1, s, t, st"


def _solved(a: FieldElement) -> FieldElement:
    if a.trace():
        raise InvalidParameter("v^2 + v = a has no root")
    return a.half_trace()


class _Operations:
    def __init__(self, conventions: Conventions) -> None:
        self.field, self.word = conventions.curve.Fp, conventions.radix.bits
        self.kind, self.size = Element(self.field), internal.element_size(self.field)

    def _special_pairs(self, _: Stream) -> Iterator[Edge]:
        for (first, a), (second, b) in product(binary.specials(self.field).items(), repeat=2):
            yield f"{first}, and {second}", (a, b)

    def _word_pairs(self, stream: Stream) -> Iterator[Edge]:
        ones = self.field(self.field.order - 1)
        for name, a in binary.words(self.field, self.word).items():
            yield f"{name}, twice", (a, a)
            # A product treats its two factors differently.
            yield f"{name}, and another", (a, self.field.random(stream))
            yield f"all ones, and {name}", (ones, a)

    def _products(self, stream: Stream) -> Iterator[Edge]:
        field = self.field
        for name, e in binary.folded_powers(field, self.word).items():
            yield f"the product is {name}", (field(1 << e // 2), field(1 << e - e // 2))
        for name, result in binary.specials(field).items():
            a = field.random(stream) or field.one
            yield f"the result is {name}", (a, result / a)

    def of_two(self, op: str, *more: Family) -> Operation:
        families = [
            Family("edge", _SPECIAL_AIM, self._special_pairs),
            Family("edge", _WORD_AIM, self._word_pairs),
        ]
        return Operation(
            f"fp.{op}",
            {"a": self.kind, "b": self.kind},
            self.kind,
            getattr(operator, op),
            [*families, *more],
            lambda stream: (self.field.random(stream), self.field.random(stream)),
        )

    def mul(self) -> Operation:
        return self.of_two("mul", Family("fold", _FOLD_AIM, self._products))

    def of_one(
        self,
        op: str,
        output: Kind,
        compute: Callable[[FieldElement], object],
        *more: Family,
        **options: Any,
    ) -> Operation:
        families = [
            Family("edge", _SPECIAL_AIM, lambda _: each(binary.specials(self.field))),
            Family("edge", _WORD_AIM, lambda _: each(binary.words(self.field, self.word))),
        ]
        return Operation(
            f"fp.{op}",
            {"a": self.kind},
            output,
            compute,
            [*families, *more],
            lambda stream: (self.field.random(stream),),
            **options,
        )

    def square(self) -> Operation:
        def powers(_: Stream) -> list[Edge]:
            found = binary.folded_powers(self.field, self.word).values()
            return each({f"z^{e // 2}": self.field(1 << e // 2) for e in found})

        return self.of_one("square", self.kind, lambda a: a * a, Family("fold", _FOLD_AIM, powers))

    def with_traces(self) -> Iterator[Operation]:
        traces = Family("trace", _TRACE_AIM, lambda _: each(binary.traces(self.field)))

        def other_root(a: FieldElement) -> list[Json]:
            return [] if a.trace() else [self.kind.write(a.half_trace() + 1)]

        yield self.of_one("trace", BOOLEAN, FieldElement.trace, traces, suite=2)
        yield self.of_one("half_trace", self.kind, FieldElement.half_trace, traces, suite=2)
        yield self.of_one(
            "solve_quadratic",
            self.kind,
            _solved,
            traces,
            suite=2,
            leans_on=lambda a: [Contract.CHECKS_SQUARE] * a.trace(),
            also=other_root,
        )

    def decode(self) -> Operation:
        field, size = self.field, self.size
        named = {"0": 0, "the greatest element": field.order - 1, "all ones": 256**size - 1}
        named["the polynomial"] = binary.modulus(field)
        named |= {f"only bit {e}": 1 << e for e in range(field.degree - 1, 8 * size)}
        edges = each({name: n.to_bytes(size) for name, n in named.items()})
        return Operation(
            "fp.decode",
            {"data": BYTES},
            self.kind,
            field.from_bytes,
            [Family("edge", "a missing or wrong check of the bits from m up", lambda _: edges)],
            lambda stream: (field.random(stream).to_bytes(),),
            leans_on=lambda data: [Contract.CHECKS_RANGE] * (int.from_bytes(data) >= field.order),
            admits=lambda data: len(data) == size,
        )

    def reduce(self) -> Operation:
        field, size, bound = self.field, 2 * self.size, 1 << 2 * self.field.degree - 1

        def edges(_: Stream) -> list[Edge]:
            named = binary.long_polynomials(field, self.word)
            return each({name: n.to_bytes(size) for name, n in named.items()})

        return Operation(
            "fp.reduce",
            {"data": BYTES},
            self.kind,
            lambda data: field.from_bytes(data, reduce=True),
            [Family("edge", _FOLD_AIM, edges)],
            lambda stream: (stream.below(bound).to_bytes(size),),
            admits=lambda data: len(data) == size and int.from_bytes(data) < bound,
            is_shrinkable=False,
        )


def operations(conventions: Conventions) -> Iterator[Operation]:
    made = _Operations(conventions)
    yield from (made.of_two("add"), made.reduce(), made.mul(), made.square())
    yield made.of_one(
        "inverse", made.kind, lambda a: a if conventions.inv0 and not a else a.inverse()
    )
    yield made.of_one("sqrt", made.kind, FieldElement.sqrt)
    yield from made.with_traces()
    yield made.decode()


def extension_operations(field: Field, conventions: Conventions) -> Iterator[Operation]:
    name, kind = internal.label(field).lower(), Element(field)

    def edges(stream: Stream) -> binary.Named:
        return binary_tower.specials(field) | binary_tower.sparse(field, stream)

    def pairs(stream: Stream) -> Iterator[Edge]:
        for (first, a), (second, b) in product(binary_tower.specials(field).items(), repeat=2):
            yield f"{first}, and {second}", (a, b)
        for first, a in binary_tower.sparse(field, stream).items():
            yield f"{first}, twice", (a, a)
            yield f"another, and {first}", (field.random(stream), a)

    for op in ("add", "mul"):
        yield Operation(
            f"{name}.{op}",
            {"a": kind, "b": kind},
            kind,
            getattr(operator, op),
            [Family("edge", _TOWER_AIM, pairs)],
            lambda stream: (field.random(stream), field.random(stream)),
        )
    unary: dict[str, Callable[[FieldElement], FieldElement]] = {
        "square": lambda a: a * a,
        "inverse": lambda a: a if conventions.inv0 and not a else a.inverse(),
        # The power q, which pairings need. The power 2 is "square".
        "frobenius": lambda a: a**field.curve.Fp.order,
    }
    for op, compute in unary.items():
        yield Operation(
            f"{name}.{op}",
            {"a": kind},
            kind,
            compute,
            [Family("edge", _TOWER_AIM, lambda stream: each(edges(stream)))],
            lambda stream: (field.random(stream),),
        )
