"""Writing and reading points in each format."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache, partial

from ..._algebra import internal
from ..._algebra.formats import points as formats
from ..._algebra.point import Point
from ..._base.cached import cached_property
from ..._base.errors import MiraclError
from ..._cases import encodings, points, rare, torsion
from ..._cases.format_checks import Form
from ..._cases.kinds import BYTES, INVALID, kind_of
from ..._cases.stream import Stream
from .._contracts import Contract
from .._conventions import Conventions
from .._formats import FIRST_SUITE, covered
from .._operation import Edge, Family, Operation, each

_WITHOUT_STANDARD = ("miracl", "amcl", "miracl-python", "pbc", "charm")
"""Only a library defines these, so nothing demands that a reader check a coordinate's range."""

_VALID_AIM = "a wrong layout, flag or sign rule, or a missing case for the identity"
_RARE_AIM = (
    "a zero byte that is dropped, or a sign rule that fails at (p - 1)/2 or on a zero coefficient"
)


class _Operations:
    """The operations of one form of a format."""

    def __init__(self, form: Form, prefix: str, subgroup_check: bool) -> None:
        self.form, self.group, self.prefix = form, form.group, prefix
        self.subgroup_check, self.suite = subgroup_check, FIRST_SUITE[form.name]
        # A case's answer and its contracts both need the point, whose square root is slow.
        self._read = lru_cache(maxsize=1)(self._point_of_the_curve)

    def _point_of_the_curve(self, data: bytes) -> Point | None:
        with suppress(MiraclError):
            return internal.decode(self.group, data, self.form.name)
        return None

    def _writable(self, named: dict[str, Point]) -> dict[str, Point]:
        return {name: point for name, point in named.items() if self.form.written(point)}

    def _valid(self, stream: Stream) -> dict[str, Point]:
        named = points.inside(self.group, stream)
        # Sign rules differ only on some points, and each of these comes with both signs.
        for i in range(6):
            point = self.group.random(stream)
            named |= {f"point {i}": point, f"the negative of point {i}": -point}
        return self._writable(named)

    def _rare(self, with_outsiders: bool) -> dict[str, Point]:
        named = dict(rare.searched(self.group))
        # Only a form with a sign tells the points of a large cofactor from any others.
        has_sign = self.form.compressed or self.form.name == "arkworks"
        for name, point in rare.solved(self.group).items():
            if point.in_subgroup() or (with_outsiders and has_sign):
                named[name] = point
                if has_sign and point != -point:
                    named[f"the negative of {name}"] = -point
        return self._writable(named)

    def encode(self) -> Operation:
        def contracts(p: Point) -> Iterator[Contract]:
            if not p:
                yield Contract.IDENTITY
            if not p.in_subgroup():
                yield Contract.OUTSIDE_SUBGROUP

        return Operation(
            f"{self.prefix}.encode",
            {"p": kind_of(self.group)},
            BYTES,
            self.form.encode,
            [
                Family("edge", _VALID_AIM, lambda s: each(self._valid(s))),
                Family("rare", _RARE_AIM, lambda _: each(self._rare(True))),
            ],
            lambda stream: (self.group.random(stream),),
            suite=self.suite,
            leans_on=contracts,
            admits=lambda p: bool(self.form.written(p)),
            also=lambda p: [] if p.in_subgroup() else [INVALID],
        )

    def _decode(self, data: bytes) -> Point:
        point = self._read(data)
        if point is not None and (not self.subgroup_check or point.in_subgroup()):
            return point
        return internal.decode(self.group, data, self.form.name, self.subgroup_check)

    @cached_property
    def _lengths(self) -> set[int]:
        ends = self.group.generator, self.group.identity
        return {len(data) for data in map(self.form.written, ends) if data}

    @cached_property
    def _short_length(self) -> int:
        return len(Form(self.group, self.form.name, True).written(self.group.generator))

    def _starts_with_a_point(self, data: bytes) -> bool:
        """Say whether a reader of streams would find a compressed point, and leave the rest."""
        size = self._short_length
        return 0 < size < len(data) and self._point_of_the_curve(data[:size]) is not None

    def _is_hybrid(self, data: bytes) -> bool:
        """Say whether it is a point in X9.62's form with both y and its sign, which SEC 1 lacks."""
        if self.form.name != "sec1" or data[:1] not in (b"\6", b"\7"):
            return False
        point = self._point_of_the_curve(b"\4" + data[1:])
        return point is not None and point.to_bytes("sec1")[0] & 1 == data[0] & 1

    def _contracts(self, data: bytes) -> Iterator[Contract]:
        if (point := self._read(data)) is not None:
            if not point:
                yield Contract.IDENTITY
            if self.subgroup_check and not point.in_subgroup():
                yield Contract.CHECKS_SUBGROUP
        elif len(data) not in self._lengths or self._starts_with_a_point(data):
            yield Contract.CHECKS_LENGTH
        elif self.form.name in _WITHOUT_STANDARD and self.form.is_unreduced(data):
            yield Contract.CHECKS_RANGE
        elif self._is_hybrid(data):
            yield Contract.CHECKS_HYBRID

    def _admits(self, data: bytes) -> bool:
        """Exclude a point in the other form, and one that only PBC's G2 takes for another."""
        if (point := self._read(data)) is None:
            return True
        is_plain = point.in_subgroup() or encodings.is_refused(self.group, data, self.form.name)
        return is_plain and len(data) in self._lengths

    def _encoded(self, named: dict[str, Point]) -> list[Edge]:
        written = ((name, self.form.written(point)) for name, point in named.items())
        return [(name, (data,)) for name, data in written if data and self._admits(data)]

    def _malformed(self, stream: Stream) -> list[Edge]:
        return each(encodings.malformed(self.group, self.form.name, self.form.compressed, stream))

    def _refused(self, make: Callable[[], Iterable[tuple[str, bytes]]], _: Stream) -> list[Edge]:
        names = {data: name for name, data in make()}
        return [(name, (data,)) for data, name in names.items() if self._read(data) is None]

    def _strays(self, _: Stream) -> list[Edge]:
        named = torsion.mixed(self.group) or torsion.strays(self.group)
        return self._encoded({name: p for name, p in named.items() if "eigenvector" not in name})

    def decode(self) -> Operation:
        form = self.form
        families = [
            Family(
                "edge",
                _VALID_AIM,
                lambda s: each({n: form.encode(p) for n, p in self._valid(s).items()}),
            ),
            Family(
                "edge",
                "a missing check of the length, flags, range, curve or subgroup",
                self._malformed,
            ),
            Family("rare", _RARE_AIM, lambda _: self._encoded(self._rare(not self.subgroup_check))),
        ]
        if not internal.is_quotient(self.group):  # Suite 1 has each of RFC 9496's checks.
            checks = {
                "a combination of flags, or a prefix, that is not refused": form.flags,
                "an identity whose other bytes are not all checked": form.identities,
                "padding that is not all checked": form.padding,
                "a range check that lets p through, or skips a coefficient": form.ranges,
                "a test for the identity that comes before the range check": form.zeros,
                "a missing or partial check of the curve's equation": form.off_curve,
            }
            families += [
                Family("check", aim, partial(self._refused, make)) for aim, make in checks.items()
            ]
            aim = "a subgroup test that is blind to one prime of the cofactor"
            families.append(Family("stray", aim, self._strays))
        return Operation(
            f"{self.prefix}.decode",
            {"data": BYTES},
            kind_of(self.group),
            self._decode,
            families,
            lambda stream: (form.encode(self.group.random(stream)),),
            suite=self.suite,
            leans_on=self._contracts,
            admits=self._admits,
        )


def operations(conventions: Conventions) -> Iterator[Operation]:
    for group in internal.point_groups(conventions.curve):
        for name in covered(group.formats, max(FIRST_SUITE.values())):
            forms = formats.forms(group, name)[: 1 if internal.is_x_only(group) else 2]
            # The plain name is for the compressed form, if the format has one.
            for compressed, suffix in zip(
                sorted(forms, reverse=True), ("", "-uncompressed"), strict=False
            ):
                prefix = f"{name}{suffix}.{internal.label(group).lower()}"
                made = _Operations(
                    Form(group, name, compressed), prefix, conventions.subgroup_check
                )
                if not internal.is_quotient(group):  # There, every output is an encoding.
                    yield made.encode()
                if name != "rfc7748":  # The RFC refuses nothing, where our decoder is strict.
                    yield made.decode()
