"""Multiples of points: of one, of the generator, of two at once, and of many."""

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice, product

from ..._algebra import internal
from ..._algebra.point import Group, Point
from ..._base.errors import InvalidParameter
from ..._cases import koblitz, points, rare, scalars, splits, terms
from ..._cases.fields import Radix
from ..._cases.kinds import INTEGER, ListOf, kind_of
from ..._cases.scalars import Named
from ..._cases.stream import Stream
from ..._params.integers import byte_length
from .._contracts import Contract
from .._operation import STATE_AIM, Edge, Family, Operation, cycled

_MAX_SCALAR_BITS, _MAX_TERMS = 8192, 100_000
_BASIC_AIM = (
    "a fault on a scalar that is small, made of full limbs, or so near the order that the last "
    "addition doubles"
)

_Scalars = Callable[[Stream], Iterable[Named]]


def merged_msm(group: Group, ps: Sequence[Point], ks: Sequence[int]) -> Point:
    """Return the sum of multiples. A long list repeats a few points, whose scalars are added."""
    if len(ps) != len(ks):
        raise InvalidParameter("there must be as many scalars as points")
    keys = list(map(id, ps))
    totals = dict.fromkeys(keys, 0)
    for key, k in zip(keys, ks, strict=True):
        totals[key] += k
    return group.msm_vartime(dict(zip(keys, ps, strict=True)).values(), totals.values())


def _distinct(ps: Sequence[Point]) -> Iterable[Point]:
    return dict(zip(map(id, ps), ps, strict=True)).values()


class Multiples:
    """The operations of one group that take a scalar."""

    def __init__(self, group: Group, radix: Radix) -> None:
        self.group, self.order = group, group.order
        self.name, self.kind = internal.label(group).lower(), kind_of(group)
        self.basic = scalars.basic(group.curve, radix)

    def _are_in_range(self, ps: Sequence[Point], ks: Sequence[int]) -> bool:
        is_reduced = min(ks, default=0) >= 0 and max(ks, default=0) < self.order
        return is_reduced and all(p.in_subgroup() for p in _distinct(ps))

    def _contracts(self, ps: Sequence[Point], ks: Sequence[int]) -> Iterator[Contract]:
        if 0 in ks:
            yield Contract.ZERO_SCALAR
        if (most := max(ks, default=0)) >= self.order:
            yield Contract.LARGE_SCALAR
        if byte_length(most) > byte_length(self.order):
            yield Contract.LONG_SCALAR
        if not all(p.in_subgroup() for p in _distinct(ps)):
            yield Contract.OUTSIDE_SUBGROUP

    def _thinned(self, named: Iterable[Named]) -> Iterator[Named]:
        fresh = scalars.distinct(named, self.basic.values())
        return islice(fresh, 0, None, points.weight(self.group))

    def _splits(self, stream: Stream) -> Iterator[Named]:
        yield from splits.by_cube_roots(self.group.curve, stream)
        yield from koblitz.by_tau(self.group.curve, stream)
        if self.group.field.base:
            yield from splits.by_frobenius(self.group.curve, stream)

    def _derived(self) -> dict[str, tuple[str, _Scalars]]:
        """Return the aim and the scalars of each family, by its name."""
        r = self.order
        return {
            "window": (
                "an addition without a case for doubling, in the last window of a multiplication",
                lambda _: chain(scalars.last_windows(r), scalars.combs(r)),
            ),
            "carry": (
                "a wrong digit at the bound of a signed recoding, or a carry lost from its top",
                lambda _: scalars.carries(r),
            ),
            "length": (
                "a fault in the method or the loop bound that the scalar's length chooses",
                partial(scalars.lengths, r),
            ),
            "split": (
                "a wrong sign, length or rounding in the scalar's split along an endomorphism",
                self._splits,
            ),
        }

    # One point.

    def _basic_multiples(self, stream: Stream) -> Iterator[Edge]:
        point = self.group.random(stream)
        return ((f"k = {name}", (point, k)) for name, k in self.basic.items())

    def _special_points(self, stream: Stream) -> Iterator[Edge]:
        for name, p in points.inside(self.group, stream).items():
            yield name, (p, stream.below(self.order))

    def _on_a_point(self, make: _Scalars, stream: Stream) -> Iterator[Edge]:
        # The table only makes our own answers cheaper.
        point = (self.group.random(stream) or self.group.generator).precompute()
        return ((name, (point, k)) for name, k in self._thinned(make(stream)))

    def _rare_multiples(self, stream: Stream) -> Iterator[Edge]:
        r = self.order
        for name, point in rare.inside(self.group).items():
            k = 1 + stream.below(r - 1)
            yield f"the result is {name}", (pow(k, -1, r) * point, k)
        for name, k in (("0", 0), ("1", 1), ("r - 1", r - 1)):
            yield f"the identity, k = {name}", (self.group.identity, k)

    def _neighbours(self, stream: Stream) -> Iterator[Edge]:
        p, k = self.group.random(stream), stream.below(self.order)
        yield "a point and a scalar", (p, k)
        yield "the same, with the point negated", (-p, k)
        if (image := points.same_y(-p)) is not None:
            yield "the same, with another point of that y", (image, k)

    def mul(self) -> Operation:
        families = [
            Family("edge", _BASIC_AIM, self._basic_multiples),
            Family("edge", "a wrong shortcut for the identity or for G", self._special_points),
            *(
                Family(name, aim, partial(self._on_a_point, make))
                for name, (aim, make) in self._derived().items()
            ),
            Family(
                "rare", "a fault on a result with a rare coordinate, or none", self._rare_multiples
            ),
            Family("state", STATE_AIM, self._neighbours),
        ]
        return Operation(
            f"{self.name}.mul",
            {"p": self.kind, "k": INTEGER},
            self.kind,
            operator.mul,
            families,
            lambda s: (self.group.random(s), s.below(self.order)),
            leans_on=lambda p, k: self._contracts([p], [k]),
            admits=lambda p, k: self._are_in_range([p], [k]),
        )

    def mul_generator(self) -> Operation:
        def alone(make: _Scalars, stream: Stream) -> Iterator[Edge]:
            return ((name, (k,)) for name, k in self._thinned(make(stream)))

        def basic(_: Stream) -> Iterator[Edge]:
            return ((f"k = {name}", (k,)) for name, k in scalars.distinct(self.basic.items()))

        derived = self._derived()
        # A port that splits the scalar here does so as in `mul`, so a sample will do.
        derived["split"] = derived["split"][0], lambda s: islice(self._splits(s), 0, None, 5)
        return Operation(
            f"{self.name}.mul_generator",
            {"k": INTEGER},
            self.kind,
            lambda k: k * internal.fixed_generator(self.group),
            [
                Family("edge", _BASIC_AIM, basic),
                *(Family(name, aim, partial(alone, make)) for name, (aim, make) in derived.items()),
            ],
            lambda s: (s.below(self.order),),
            suite=2,
            leans_on=lambda k: self._contracts([], [k]),
            admits=lambda k: self._are_in_range([], [k]),
        )

    # Any point, and any scalar.

    def _near_the_order(self, stream: Stream) -> Iterator[Edge]:
        group, r = self.group, self.order
        ks = {"r": r, "r + 1": r + 1, "r + 2": r + 2, "all ones": (1 << r.bit_length()) - 1}
        named = [*points.inside(group, stream).items(), *points.outside(group, stream).items()]
        for (name, p), (label, k) in product(named[1:], ks.items()):
            if points.has_result(operator.mul, p, k):
                yield f"{name}, k = {label}", (p, k)

    def _beyond(self, stream: Stream) -> Iterator[Named]:
        return scalars.beyond(self.order, self.group.cofactor, stream)

    def _strays(self, stream: Stream) -> Iterator[Edge]:
        group, r = self.group, self.order
        if group.cofactor == 1:
            return
        size = group.cofactor * r
        named = {"0": 0, "1": 1, "2": 2, "3": 3, "r - 1": r - 1, "any": stream.below(r)}
        cases = [(name, p, named) for name, p in islice(points.small_order(group).items(), 3)]
        named = named | {"the number of points": size, "1 less than the number of points": size - 1}
        cases.append(("a point of the curve", points.any_point(group, stream), named))
        for name, p, ks in cases:
            for label, k in islice(ks.items(), 0, None, points.weight(group)):
                if points.has_result(operator.mul, p, k):
                    yield f"{name}, k = {label}", (p, k)

    def mul_any(self) -> Operation:
        return Operation(
            f"{self.name}.mul_any",
            {"p": self.kind, "k": INTEGER},
            self.kind,
            operator.mul,
            [
                Family(
                    "edge",
                    "a scalar reduced, or an endomorphism used, where only the subgroup allows it",
                    self._near_the_order,
                ),
                Family(
                    "beyond",
                    "a long scalar cut short, or a sum that meets 0 or a table's entry on the way",
                    partial(self._on_a_point, self._beyond),
                ),
                Family(
                    "stray",
                    "a fault on a point outside the subgroup, whose table may hold the identity",
                    self._strays,
                ),
            ],
            lambda s: points.any_operands(
                operator.mul, self.group, s, lambda s: s.below(self.order)
            ),
            leans_on=lambda p, k: self._contracts([p], [k]),
            admits=lambda p, k: (
                0 <= k < 1 << _MAX_SCALAR_BITS and points.has_result(operator.mul, p, k)
            ),
        )

    # Two points.

    def _related_points(self, stream: Stream) -> Iterator[Edge]:
        r, zero = self.order, self.group.identity
        p, a, b = self.group.random(stream), stream.below(r), stream.below(r)
        related = {f"Q = {n}P": n * p for n in (2, -2, 3, -3)}
        if (image := points.same_y(p)) is not None:
            related |= {"Q has P's y": image, "Q has -P's y": -image}
        for name, q in related.items():
            yield name, (p, a, q, b)
        for (name, q), (label, k) in product(
            {"Q = P": p, "Q = -P": -p}.items(), {"": b, ", b = a": a, ", b = -a": -a % r}.items()
        ):
            yield name + label, (p, a, q, k)
        yield "P is the identity", (zero, a, p, b)
        yield "Q is the identity", (p, a, zero, b)
        yield "both are the identity", (zero, a, zero, b)

    def _uneven_scalars(self, stream: Stream) -> Iterator[Edge]:
        r, p, q = self.order, self.group.random(stream), self.group.random(stream)
        named = {"0": 0, "1": 1, "short": stream.below(2**64) % r, "r - 1": r - 1}
        for (first, a), (second, b) in product(named.items(), repeat=2):
            yield f"a is {first}, b is {second}", (p, a, q, b)
        for name, k in scalars.distinct(scalars.carries(r, (4, 5))):
            yield f"in both, {name}", (p, k, q, k)

    def _meeting_halves(self, stream: Stream) -> Iterator[Edge]:
        """Solve for Q. Both scalars end in the digit 1 in any window, so i and j say who meets."""
        r, g = self.order, self.group.generator
        # A short scalar stays whole in a port that splits long ones.
        for size, bound in (("long", r), ("short", 1 << r.bit_length() // 5 + 17)):
            a, b = ((stream.below(bound) >> 16 << 16 | 1) % r for _ in range(2))
            for i, j in product(range(3), repeat=2):
                if (b - j) % r:
                    q = (i - a) * pow(b - j, -1, r) % r * internal.fixed_generator(self.group)
                    yield (
                        f"(a - {i})P + (b - {j})Q is the identity, for {size} scalars",
                        (g, a, q, b),
                    )
            if b:
                yield f"aP = bQ, for {size} scalars", (g, a, a * pow(b, -1, r) % r * g, b)

    def mul2(self) -> Operation:
        group, r = self.group, self.order

        def thinned(
            cases: Callable[[Stream], Iterator[Edge]],
        ) -> Callable[[Stream], Iterator[Edge]]:
            return lambda stream: islice(cases(stream), 0, None, points.weight(group))

        return Operation(
            f"{self.name}.mul2",
            {"p": self.kind, "a": INTEGER, "q": self.kind, "b": INTEGER},
            self.kind,
            lambda p, a, q, b: group.msm([p, q], [a, b]),
            [
                Family(
                    "table",
                    "an entry of the joint table that is a doubling or the identity",
                    thinned(self._related_points),
                ),
                Family(
                    "length",
                    "a loop that is bounded by one scalar alone, or loses a carry",
                    thinned(self._uneven_scalars),
                ),
                Family(
                    "window",
                    "a last addition that doubles, cancels or starts from the identity",
                    thinned(self._meeting_halves),
                ),
            ],
            lambda s: (group.random(s), s.below(r), group.random(s), s.below(r)),
            suite=2,
            leans_on=lambda p, a, q, b: self._contracts([p, q], [a, b]),
            admits=lambda p, a, q, b: self._are_in_range([p, q], [a, b]),
        )

    # Many points.

    def _few_terms(self, stream: Stream) -> Iterator[Edge]:
        group, r = self.group, self.order
        p, q, k = group.random(stream), group.random(stream), stream.below(r)
        yield "one term twice", ([p, p], [k, k])
        yield "terms that cancel", ([p, -p], [k, k])
        yield "a zero scalar", ([p, q], [0, k])
        yield "the identity among the points", ([p, group.identity, q], [k, k, k])
        yield "the greatest scalars", ([p, q], [r - 1, r - 1])
        yield (
            "every edge scalar",
            ([group.random(stream) for _ in self.basic], [*self.basic.values()]),
        )

    def msm(self) -> Operation:
        group, r = self.group, self.order

        def lists(
            make: Callable[[Group, Stream], Iterable[terms.Terms]], stream: Stream
        ) -> Iterator[Edge]:
            for reason, ps, ks, length in make(group, stream):
                yield reason, (cycled(ps, length), cycled(ks, length))

        def contracts(ps: list[Point], ks: list[int]) -> Iterable[Contract]:
            return self._contracts(ps, ks) if ps else [Contract.EMPTY_LIST]

        return Operation(
            f"{self.name}.msm",
            {"points": ListOf(self.kind), "scalars": ListOf(INTEGER)},
            self.kind,
            partial(merged_msm, group),
            [
                Family("edge", "a fault on empty lists", lambda _: [("no terms", ([], []))]),
                Family(
                    "edge",
                    "a fault on a term that is zero, repeated, cancelled or extreme",
                    self._few_terms,
                ),
                Family(
                    "size",
                    "a fault in the method, window or last chunk that this many terms choose",
                    partial(lists, terms.sizes),
                ),
                Family(
                    "bucket",
                    "an addition that doubles, cancels or meets 0, in a bucket or in their sum",
                    partial(lists, terms.meetings),
                ),
                Family(
                    "crowd",
                    "a fault in a long sum's wide windows: in their digits, in sharing out uneven "
                    "work, or on equal, opposite or zero points in a batch of affine additions",
                    partial(lists, terms.crowds),
                ),
            ],
            lambda s: ([group.random(s) for _ in range(3)], [s.below(r) for _ in range(3)]),
            leans_on=contracts,
            admits=lambda ps, ks: len(ps) == len(ks) <= _MAX_TERMS and self._are_in_range(ps, ks),
        )
