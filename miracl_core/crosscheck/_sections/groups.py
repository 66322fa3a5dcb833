"""G1 and G2. An operation whose name ends in `_any` also takes points outside the subgroup."""

import operator
from collections.abc import Iterator
from functools import partial
from itertools import islice, product

from ..._algebra import internal
from ..._algebra.field import FieldElement
from ..._algebra.point import Group, Point
from ..._cases import points, rare, torsion
from ..._cases.kinds import BOOLEAN, Element, ListOf, kind_of
from ..._cases.stream import Stream
from ..._params.record import AFFINE_FORMS
from .._contracts import Contract
from .._conventions import Conventions
from .._operation import Edge, Family, Operation, each
from . import projective, quotients
from .multiples import Multiples

_MEMBER_AIM = "a missing case for the identity, or a wrong shortcut for G"
_RARE_AIM = "a fault on a coordinate that is small, near p, or has a zero byte or coefficient"


def _are_members(*ps: Point) -> bool:
    return all(p.in_subgroup() for p in ps)


class _Points:
    """The operations of one group that take only points."""

    def __init__(self, group: Group, conventions: Conventions) -> None:
        self.group, self.conventions = group, conventions
        self.name, self.kind = internal.label(group).lower(), kind_of(group)
        self.one, self.two = {"p": self.kind}, {"p": self.kind, "q": self.kind}

    def _members(self, stream: Stream) -> list[Edge]:
        return each(points.inside(self.group, stream))

    def _others(self, stream: Stream) -> list[Edge]:
        return each(points.outside(self.group, stream))

    def _member(self, stream: Stream) -> tuple[Point]:
        return (self.group.random(stream),)

    def _anywhere(self, stream: Stream) -> tuple[Point]:
        return (points.any_point(self.group, stream),)

    def _rare(self) -> dict[str, Point]:
        return rare.inside(self.group) | rare.outside(self.group)

    # The equation.

    def _coordinates(self, stream: Stream) -> Iterator[Edge]:
        for name, (p,) in (self._members(stream) + self._others(stream))[1:]:
            if xy := internal.coordinates(p):
                yield name, (xy,)
                yield f"{name}, with 1 added to x", ((xy[0] + 1, *xy[1:]),)
        # Many correct ports hold the Weierstrass identity as (0, 0), and count it as on the curve.
        if self.group.curve.form not in AFFINE_FORMS:
            yield (
                "zeros",
                ((self.group.field.zero,) * (1 if internal.is_x_only(self.group) else 2),),
            )

    def _rare_coordinates(self, _: Stream) -> list[Edge]:
        return each({name: internal.coordinates(p) for name, p in rare.solved(self.group).items()})

    def _near_misses(self, stream: Stream) -> Iterator[Edge]:
        group, zero = self.group, self.group.field.zero
        if internal.is_x_only(group):
            return
        x, y = internal.coordinates(group.generator)
        yield "G with 0 for x", ((zero, y),)
        yield "G with 0 for y", ((x, zero),)
        yield "G moved to an isomorphic curve", (points.moved(group.generator),)
        for name, step in rare.differences(group.field, self.conventions.radix).items():
            roots = (rare.near_miss(group.generator, error) for error in rare.multiples(step))
            if root := next(filter(None, roots), None):
                yield f"y^2 is wrong only in {name}", ((x, root),)

    def is_on_curve(self) -> Operation:
        group = self.group

        def also(coordinates: list[FieldElement]) -> list[bool]:
            return [True] if group.curve.form in AFFINE_FORMS and not any(coordinates) else []

        return Operation(
            f"{self.name}.is_on_curve",
            {"coordinates": ListOf(Element(group.field), 1 if internal.is_x_only(group) else 2)},
            BOOLEAN,
            lambda coordinates: internal.equation(group).holds(*coordinates),
            [
                Family(
                    "edge",
                    "a wrong equation, or one mixed up with the subgroup test",
                    self._coordinates,
                ),
                Family("rare", _RARE_AIM, self._rare_coordinates),
                Family(
                    "near",
                    "a comparison of only part of each side, or a zero taken for the identity",
                    self._near_misses,
                ),
            ],
            lambda s: (internal.coordinates(self._anywhere(s)[0]),),
            also=also,
        )

    # The group law.

    def _halves(self, _: Stream) -> Iterator[Edge]:
        for name, p in rare.inside(self.group).items():
            yield name, (p,)
            yield f"the result is {name}", ((self.group.order + 1) // 2 * p,)

    def double(self) -> Operation:
        families = [
            Family("edge", _MEMBER_AIM, self._members),
            Family("rare", _RARE_AIM, self._halves),
        ]
        return Operation(
            f"{self.name}.double",
            self.one,
            self.kind,
            lambda p: 2 * p,
            families,
            self._member,
            admits=_are_members,
        )

    def neg(self) -> Operation:
        families = [
            Family("edge", _MEMBER_AIM, self._members),
            Family("rare", _RARE_AIM, lambda _: each(rare.inside(self.group))),
        ]
        return Operation(
            f"{self.name}.neg",
            self.one,
            self.kind,
            operator.neg,
            families,
            self._member,
            admits=_are_members,
        )

    def _member_pairs(self, sign: str, stream: Stream) -> Iterator[Edge]:
        for (first, p), (second, q) in product(self._members(stream), repeat=2):
            yield f"{first} {sign} {second}", (*p, *q)

    def _related_pairs(self, sign: str, stream: Stream) -> Iterator[Edge]:
        point = self.group.random(stream)
        yield f"P {sign} (-P)", (point, -point)
        yield f"P {sign} 2P", (point, 2 * point)
        if (other := points.same_y(point)) is not None:
            yield "the same y, another x", (point, other)
            yield "the opposite y, another x", (point, -other)

    def _rare_sums(self, named: dict[str, Point], stream: Stream) -> Iterator[Edge]:
        q = self.group.random(stream)
        for name, p in named.items():
            if points.has_result(operator.add, p, q) and points.has_result(operator.sub, p, q):
                yield f"{name}, and another", (p, q)
                yield f"the result is {name}", (p - q, q)

    def _neighbours(self) -> Family:
        def cases(stream: Stream) -> Iterator[Edge]:
            for name, p, q in rare.neighbours(self.group, self.conventions.radix, stream):
                if points.has_result(operator.add, p, q):
                    yield name, (p, q)

        return Family("near", "a test for doubling that compares only part of each x", cases)

    def _law(self, name: str, sign: str, more: list[Family], suite: int) -> Operation:
        return Operation(
            f"{self.name}.{name}",
            self.two,
            self.kind,
            getattr(operator, name),
            [
                Family(
                    "edge",
                    "a missing case for the identity, or for equal or opposite points",
                    partial(self._member_pairs, sign),
                ),
                Family(
                    "edge",
                    "a test for doubling or cancelling that looks at the wrong coordinate",
                    partial(self._related_pairs, sign),
                ),
                *more,
            ],
            lambda s: (self.group.random(s), self.group.random(s)),
            suite=suite,
            admits=_are_members,
        )

    def add(self) -> Operation:
        more = [Family("rare", _RARE_AIM, lambda s: self._rare_sums(rare.inside(self.group), s))]
        if self.group.cofactor == 1 and not internal.is_quotient(self.group):
            more.append(self._neighbours())
        return self._law("add", "+", more, 1)

    def sub(self) -> Operation:
        return self._law("sub", "-", [], 2)

    def _any_sums(self, stream: Stream) -> Iterator[Edge]:
        g = self.group.generator
        for name, t in points.outside(self.group, stream).items():
            partners = {"itself": t, "its negative": -t, "the identity": g - g, "G": g}
            for other, point in partners.items():
                if points.has_result(operator.add, t, point):
                    yield f"{name}, and {other}", (t, point)

    def _rare_any_sums(self, stream: Stream) -> Iterator[Edge]:
        yield from self._rare_sums(rare.outside(self.group), stream)
        for name, p in rare.outside(self.group).items():
            if points.has_result(operator.add, p, p):
                yield f"{name}, and itself", (p, p)
                yield f"{name}, and its negative", (p, -p)

    def _small_differences(self, stream: Stream) -> Iterator[Edge]:
        p = self.group.random(stream)
        for name, t in points.small_order(self.group).items():
            yield f"two points that differ by {name}", (p + t, p)
            yield f"the result is {name}", (t - p, p)

    def _any_summands(self, stream: Stream) -> tuple[Point, Point]:
        second = partial(points.any_point, self.group)
        return points.any_operands(operator.add, self.group, stream, second)

    def add_any(self) -> Operation:
        return Operation(
            f"{self.name}.add_any",
            self.two,
            self.kind,
            operator.add,
            [
                Family(
                    "edge",
                    "a formula that fails on a point of small order, or one with a zero coordinate",
                    self._any_sums,
                ),
                Family(
                    "stray",
                    "a formula that is complete only in a group of odd order",
                    self._small_differences,
                ),
                Family("rare", _RARE_AIM, self._rare_any_sums),
                self._neighbours(),
            ],
            self._any_summands,
            leans_on=lambda p, q: [] if _are_members(p, q) else [Contract.OUTSIDE_SUBGROUP],
            admits=partial(points.has_result, operator.add),
        )

    def _ladder_step(self, stream: Stream, j: int, k: int) -> tuple[Point, ...]:
        point = self.group.random(stream)
        return j * point, k * point, (j - k) * point

    def _ladder_steps(self, stream: Stream) -> Iterator[Edge]:
        half = self.group.order // 2
        for j, k in ((2, 1), (3, 2), (1, 2), (5, -1), (half + 1, half)):
            reason = (
                f"{j if j < 9 else '(r + 1)/2'} and {k if k < 9 else '(r - 1)/2'} times a point"
            )
            yield reason, self._ladder_step(stream, j, k)

    def differential_add(self) -> Operation:
        def admits(*ps: Point) -> bool:
            is_step = internal.equation(self.group).is_difference(*map(internal.coordinates, ps))
            return is_step and _are_members(*ps)

        def ends(stream: Stream) -> Iterator[Edge]:
            yield "p is the identity, as a ladder starts", self._ladder_step(stream, 0, 1)
            yield "q is the identity", self._ladder_step(stream, 1, 0)

        return Operation(
            f"{self.name}.differential_add",
            self.two | {"difference": self.kind},
            self.kind,
            Point.differential_add,
            [
                Family(
                    "edge",
                    "a fault in a ladder's first steps, or in one that cancels",
                    self._ladder_steps,
                ),
                Family("start", "a missing case for the identity", ends),
            ],
            lambda s: self._ladder_step(s, s.below(self.group.order), 1),
            admits=admits,
            is_shrinkable=False,
        )

    # The subgroup.

    def _strays(self, _: Stream) -> list[Edge]:
        return each(torsion.strays(self.group) | torsion.mixed(self.group))

    def in_subgroup(self) -> Operation:
        return Operation(
            f"{self.name}.in_subgroup",
            self.one,
            BOOLEAN,
            Point.in_subgroup,
            [
                Family("edge", _MEMBER_AIM, self._members),
                Family(
                    "edge",
                    "a test that is missing, or blind to a point of small order",
                    self._others,
                ),
                Family(
                    "stray",
                    "a test by an endomorphism that is blind to one prime of the cofactor",
                    self._strays,
                ),
                Family("rare", _RARE_AIM, lambda _: each(self._rare())),
            ],
            self._anywhere,
            leans_on=lambda p: [] if p else [Contract.IDENTITY],
        )

    def clear_cofactor(self) -> Operation:
        return Operation(
            f"{self.name}.clear_cofactor",
            self.one,
            self.kind,
            self.conventions.cleared,
            [
                Family(
                    "edge",
                    "another multiplier, or a shortcut for points of the subgroup",
                    self._members,
                ),
                Family(
                    "edge",
                    "a chain of additions that fails on a point of small order",
                    self._others,
                ),
                Family(
                    "stray",
                    "a chain that meets the identity, or leaves one prime of the cofactor",
                    self._strays,
                ),
            ],
            self._anywhere,
        )

    def clear_sum(self) -> Operation:
        aim = "an endomorphism or a chain of additions that takes Z to be 1"
        return Operation(
            f"{self.name}.clear_sum",
            self.two,
            self.kind,
            lambda p, q: self.conventions.cleared(p + q),
            [Family("edge", aim, lambda s: islice(self._any_sums(s), 4))],
            self._any_summands,
            admits=partial(points.has_result, operator.add),
        )


def operations(label: str, conventions: Conventions) -> Iterator[Operation]:
    """Yield the compound operations last, so that a fault of a part is reported on that part."""
    groups = {internal.label(group): group for group in internal.point_groups(conventions.curve)}
    if (group := groups.get(label)) is None:
        return
    plain, multiples = _Points(group, conventions), Multiples(group, conventions.radix)
    is_quotient, has_sums = internal.is_quotient(group), not internal.is_x_only(group)
    if not is_quotient:
        yield plain.is_on_curve()
    yield plain.double()
    if has_sums:
        yield from (plain.neg(), plain.add(), plain.sub())
        if group.cofactor > 1:
            yield plain.add_any()
        if not is_quotient:
            yield from projective.operations(group, conventions.radix)
    else:
        yield plain.differential_add()
    yield from (multiples.mul(), multiples.mul_generator(), multiples.mul_any())
    if is_quotient:
        yield quotients.equality(label.lower(), group)
    else:
        yield from (plain.in_subgroup(), plain.clear_cofactor())
    if has_sums:
        yield from (multiples.mul2(), multiples.msm())
        if group.cofactor > 1:
            yield plain.clear_sum()
