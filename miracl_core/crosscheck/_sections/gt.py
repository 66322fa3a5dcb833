"""GT, and its encodings."""

import operator
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import accumulate, chain, islice, product, repeat

from ..._algebra import internal
from ..._algebra.field import FieldElement
from ..._algebra.formats import gt as formats
from ..._algebra.gt import GTElement
from ..._base.errors import InvalidEncoding
from ..._cases import cyclotomic, points, scalars, splits
from ..._cases.cyclotomic import easy_part
from ..._cases.fields import range_of
from ..._cases.kinds import BOOLEAN, BYTES, INTEGER
from ..._cases.stream import Stream
from ..._cases.words import spread
from .._contracts import Contract
from .._conventions import Conventions
from .._formats import FIRST_SUITE
from .._operation import Edge, Family, Operation, each

_MAX_WALK = 2000
"""A top byte is 0 at least once in 256 times, and a value has two coefficients or more."""


def _encodings(conventions: Conventions, layout: formats.Format) -> Iterator[Operation]:
    """Only the layout is tested here. The power that a format implies belongs to the pairing."""
    curve, kind = conventions.curve, conventions.target
    gt, field, held = curve.GT, curve.GT.field, range_of(curve.GT.field)
    limit, count = 256 ** internal.coefficient_size(field), internal.number_count(field)

    def element(ints: list[int]) -> FieldElement:
        return internal.of_numbers(field, [n % held.bound for n in layout.read(curve, ints)])

    def written(ints: list[int]) -> bytes:
        return layout.join(field, layout.write(curve, ints))

    def stored(g: GTElement) -> list[int]:
        return layout.write(curve, internal.numbers(g.to_field()))

    def encode(g: GTElement) -> bytes:
        return layout.join(field, stored(g))

    def decode(data: bytes) -> GTElement:
        if max(ints := layout.split(field, data)) >= held.bound:
            raise InvalidEncoding("a coefficient is out of range")
        return gt(element(ints))

    def leans_on(data: bytes) -> list[Contract]:
        try:
            ints = layout.split(field, data)
        except InvalidEncoding:
            return [Contract.CHECKS_LENGTH]
        if max(ints) >= held.bound:
            return [Contract.CHECKS_RANGE]
        f = element(ints)
        return [] if f and gt(f, check_subgroup=False).in_subgroup() else [Contract.CHECKS_SUBGROUP]

    def malformed(stream: Stream) -> list[Edge]:
        good, zeros = encode(gt.random(stream)), [0] * (count - 2)
        named = {"1": encode(gt.identity), "0": written([0, 0, *zeros])}
        named |= {"the last byte missing": good[:-1], "a byte appended": good + b"\0"}
        named[f"1, with {held.modulus_name} for a zero"] = written([1, held.modulus, *zeros])
        return each(named | {"outside GT": written(internal.numbers(field.random(stream)))})

    def out_of_range(_: Stream) -> Iterator[Edge]:
        """A decoder that reduces a coefficient, or masks its spare bits, takes these for 1."""
        one, changes = stored(gt.identity), {}
        for i in spread(range(count), 12):
            changes[f"{held.modulus_name} added to coefficient {i}"] = i, held.modulus
        if 2 * held.bound <= limit:
            changes["the top bit of coefficient 0 set"] = 0, limit // 2
        for name, (i, change) in changes.items():
            if held.add(one[i], change) < limit:
                ints = [held.add(n, change * (i == j)) for j, n in enumerate(one)]
                yield f"1, with {name}", (layout.join(field, ints),)

    def outside(stream: Stream) -> list[Edge]:
        g = gt.random(stream).to_field()
        named = {} if field.polynomial else {"the negative of a value": -g}
        named["cyclotomic"] = cyclotomic.easy_part(field.random(stream) or field.one)
        named |= {
            f"a value times one {name}": g * f for name, f in cyclotomic.of_small_order(curve)
        }
        return each((name, written(internal.numbers(f))) for name, f in named.items())

    def short(stream: Stream) -> dict[str, GTElement]:
        walk = islice(accumulate(repeat(gt.random(stream)), operator.mul), _MAX_WALK)
        found = next((g for g in walk if min(stored(g)) < limit // 256), None)
        return {} if found is None else {"a coefficient with a top byte of 0": found}

    name, suite = f"{layout.name}.gt", FIRST_SUITE[layout.name]
    padding = "a coefficient that is not padded to its full length"
    yield Operation(
        f"{name}.encode",
        {"a": kind},
        BYTES,
        encode,
        [
            Family("edge", "coefficients in the wrong order", lambda s: each({"1": gt.identity})),
            Family("short", padding, lambda s: each(short(s))),
        ],
        lambda s: (gt.random(s),),
        suite=suite,
    )
    yield Operation(
        f"{name}.decode",
        {"data": BYTES},
        kind,
        decode,
        [
            Family("edge", "a missing check of the length, the range or the subgroup", malformed),
            Family(
                "range", "a coefficient that is not checked to be below the prime", out_of_range
            ),
            Family("subgroup", "a test for GT that stops short of the order", outside),
        ],
        lambda s: (encode(gt.random(s)),),
        suite=suite,
        leans_on=leans_on,
    )


def _pow(conventions: Conventions) -> Operation:
    curve, kind = conventions.curve, conventions.target
    gt, r = curve.GT, curve.order

    def basic(stream: Stream) -> Iterator[Edge]:
        g, named = gt.random(stream), scalars.basic(curve, conventions.radix)
        yield from ((f"k = {name}", (g, k)) for name, k in named.items())
        yield "1", (gt.identity, stream.below(r))

    def derived(named: Callable[[Stream], Iterable[scalars.Named]], stream: Stream) -> list[Edge]:
        g, known = gt.random(stream), scalars.basic(curve, conventions.radix).values()
        thinned = islice(scalars.distinct(named(stream), known), 0, None, points.weight(curve.G2))
        return [(name, (g, k)) for name, k in thinned]

    def split(stream: Stream) -> Iterable[scalars.Named]:
        return chain(splits.by_cube_roots(curve, stream), splits.by_frobenius(curve, stream))

    carry = "a wrong digit at the bound of a signed recoding, or a carry lost from its top"
    length = "a fault in the method or the loop bound that the exponent's length chooses"
    rounding = "a wrong sign, length or rounding in the exponent's split along Frobenius"
    return Operation(
        "gt.pow",
        {"a": kind, "k": INTEGER},
        kind,
        operator.pow,
        [
            Family("edge", "a fault at an end of the exponent's windows, or of its split", basic),
            Family("carry", carry, partial(derived, lambda _: scalars.carries(r))),
            Family("length", length, partial(derived, partial(scalars.lengths, r))),
            Family("split", rounding, partial(derived, split)),
        ],
        lambda s: (gt.random(s), s.below(r)),
        leans_on=lambda g, k: [Contract.ZERO_SCALAR] * (k == 0),
        admits=lambda g, k: 0 <= k < r,
    )


def operations(conventions: Conventions) -> Iterator[Operation]:
    if not (curve := conventions.curve).family:
        return
    gt, kind, field = curve.GT, conventions.target, curve.GT.field

    def members(stream: Stream) -> dict[str, GTElement]:
        g = gt.random(stream)
        return {"1": gt.identity, "g": g, "1/g": g.inverse()}

    def pairs(stream: Stream) -> Iterator[Edge]:
        for (a, g), (b, h) in product(members(stream).items(), repeat=2):
            yield f"{a} * {b}", (g, h)

    def candidates(stream: Stream) -> list[Edge]:
        f, g = field.random(stream) or field.one, gt.random(stream).to_field()
        if field.polynomial:
            return each({"0": field.zero, "1": field.one, "g": g, "of norm 1": easy_part(f)})
        unitary = f ** (curve.p ** (field.degree // 2) - 1)
        cyclotomic = unitary ** (curve.p ** (field.degree // 6) + 1)
        named = {"0": field.zero, "1": field.one, "-1": -field.one, "g": g, "-g": -g}
        return each(named | {"of norm 1": unitary, "cyclotomic, of another order": cyclotomic})

    def compressing_badly(_: Stream) -> list[Edge]:
        found = spread(cyclotomic.compressing_badly(curve), 12)
        return each((reason, cyclotomic.easy_part(f)) for reason, f in found)

    trivial = "a formula for GT that fails on 1, or on a value and its inverse"
    yield Operation(
        "gt.mul",
        {"a": kind, "b": kind},
        kind,
        operator.mul,
        [Family("edge", trivial, pairs)],
        lambda s: (gt.random(s), gt.random(s)),
    )
    for name, compute in (("square", lambda g: g * g), ("inverse", GTElement.inverse)):
        yield Operation(
            f"gt.{name}",
            {"a": kind},
            kind,
            compute,
            [Family("edge", trivial, lambda s: each(members(s)))],
            lambda s: (gt.random(s),),
        )
    yield _pow(conventions)
    near = "a fast test for GT that leaves out one of its equations, or has too weak a one"
    yield Operation(
        "gt.in_subgroup",
        {"f": conventions.top},
        BOOLEAN,
        lambda f: f and gt(f, check_subgroup=False).in_subgroup(),
        [
            Family("edge", "a test for GT that passes 0, or stops short of the order", candidates),
            Family("near", near, lambda s: each(cyclotomic.near_misses(curve, s))),
            Family("compressed", "a division by 0 after Karabina's squarings", compressing_badly),
        ],
        lambda s: (field.random(s),),
        leans_on=lambda f: [Contract.IDENTITY] if f == field.one else [],
    )
    for name in internal.readable_formats(gt):
        if name in FIRST_SUITE and (layout := formats.resolve(gt, name)).byte_order:
            yield from _encodings(conventions, layout)
