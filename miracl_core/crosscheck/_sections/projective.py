"""Operations on points that the port first scales to a given Z, in its own coordinates.

Every other input is affine, so that Z is 1, which hides any fault in the handling of Z.
"""

from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

from ..._algebra import internal
from ..._algebra.field import FieldElement
from ..._algebra.point import Group, Point
from ..._cases import points, rare
from ..._cases.fields import Radix
from ..._cases.kinds import BOOLEAN, Element, Kind, PointOf
from ..._cases.stream import Stream
from .._operation import Edge, Family, Operation

_RELATED_AIM = "points compared without their Z, or a doubling or cancelling that goes unseen"
_SCALE_AIM = "a shortcut for Z = 0 or Z = 1 that looks at only part of Z"


def _admits(*values: Point | FieldElement) -> bool:
    return all(v.in_subgroup() if isinstance(v, Point) else bool(v) for v in values)


class _Inputs:
    def __init__(self, group: Group, radix: Radix) -> None:
        self.group, self.field, self.radix = group, group.field, radix

    def scale(self, stream: Stream) -> FieldElement:
        return self.field.random(stream) or self.field.one

    def _pairs(self, stream: Stream) -> dict[str, tuple[Point, Point]]:
        p, q = self.group.random(stream), self.group.random(stream)
        pairs = {"two points": (p, q), "equal points": (p, p), "opposite points": (p, -p)}
        if (image := points.same_y(p)) is not None:
            pairs |= {"the same y": (p, image), "the opposite y": (p, -image)}
        return pairs

    def _identities(self, stream: Stream) -> dict[str, tuple[Point, Point]]:
        p, zero = self.group.random(stream), self.group.identity
        return {
            "p is the identity": (zero, p),
            "q is the identity": (p, zero),
            "both are the identity": (zero, zero),
        }

    def related(self, stream: Stream) -> Iterator[Edge]:
        z, w, one = self.scale(stream), self.scale(stream), self.field.one
        scales = {
            "two Z": (z, w),
            "equal Z": (z, z),
            "opposite Z": (z, -z),
            "pz = 1": (one, z),
            "qz = 1": (z, one),
        }
        pairs = self._pairs(stream)
        for (name, (p, q)), (label, (pz, qz)) in product(pairs.items(), scales.items()):
            yield f"{name}, {label}", (p, pz, q, qz)
        for name, (p, q) in self._identities(stream).items():
            yield name, (p, z, q, w)
        p, q = pairs.get("the same y", pairs["two points"])
        if p and q and p.x and q.x:
            yield "the same X in homogeneous coordinates", (p, z, q, z * p.x / q.x)
            if p.y == q.y:
                yield "the same X and Y in Jacobian coordinates", (p, z, q, z * q.x / p.x)

    def mixed(self, stream: Stream) -> Iterator[Edge]:
        scales = {"any Z": self.scale(stream), "Z = 1": self.field.one}
        pairs = self._pairs(stream) | self._identities(stream)
        for (name, (p, q)), (label, z) in product(pairs.items(), scales.items()):
            yield f"{name}, {label}", (p, z, q)

    def members(self, stream: Stream) -> Iterator[Edge]:
        for name, p in points.inside(self.group, stream).items():
            yield name, (p, self.scale(stream))

    def scaled(self, stream: Stream) -> Iterator[tuple[str, Point, FieldElement, Point]]:
        """Yield each Z that is nearly 0 or nearly 1, between two points."""
        p, q = self.group.random(stream), self.group.random(stream)
        zs = {"Z = -1": -self.field.one}
        for name, step in rare.differences(self.field, self.radix).items():
            zs |= {f"Z is 0 but for {name}": step, f"Z is 1 but for {name}": 1 + step}
        for name, z in zs.items():
            if z and z != 1:
                yield name, p, z, q


def operations(group: Group, radix: Radix) -> Iterator[Operation]:
    inputs, point, element = _Inputs(group, radix), PointOf(group), Element(group.field)

    def operation(
        name: str,
        names: str,
        output: Kind,
        compute: Callable[..., object],
        related: Callable[[Stream], Iterator[Edge]],
        arranged: Callable[[Point, FieldElement, Point], tuple[Any, ...]],
    ) -> Operation:
        kinds = {key: element if key.endswith("z") else point for key in names.split()}

        def scales(stream: Stream) -> Iterator[Edge]:
            return ((reason, arranged(p, z, q)) for reason, p, z, q in inputs.scaled(stream))

        return Operation(
            f"{internal.label(group).lower()}.{name}",
            kinds,
            output,
            compute,
            [Family("edge", _RELATED_AIM, related), Family("scale", _SCALE_AIM, scales)],
            lambda s: [
                group.random(s) if kind is point else inputs.scale(s) for kind in kinds.values()
            ],
            suite=2,
            admits=_admits,
        )

    two = "p pz q qz"
    yield operation(
        "double_projective",
        "p pz",
        point,
        lambda p, _: 2 * p,
        inputs.members,
        lambda p, z, _: (p, z),
    )
    yield operation(
        "add_mixed", "p pz q", point, lambda p, _, q: p + q, inputs.mixed, lambda p, z, q: (p, z, q)
    )
    yield operation(
        "add_projective",
        two,
        point,
        lambda p, _, q, __: p + q,
        inputs.related,
        lambda p, z, q: (p, z, q, z),
    )
    yield operation(
        "equals_projective",
        two,
        BOOLEAN,
        lambda p, _, q, __: p == q,
        inputs.related,
        lambda p, z, _: (p, z, p, group.field.one),
    )
