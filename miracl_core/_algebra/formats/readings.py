"""Every way to read bytes or ints as a value of a group: in each format, and each usual mistake.

The advice in errors, `identify` and `explain` all draw on this one list. It is slow, takes variable
time, and is imported only when one of them needs it.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from ..._backends.interface.curves import SignRule, Verdict
from ..._base.errors import InvalidEncoding, InvalidPoint
from ..field import Field, FieldElement
from ..gt import GTGroup
from ..point import Group
from . import gt, points
from .layouts import HEX, Notes, Theirs, layouts, spellings
from .point_codecs import Codec, Parsed, coefficients_of, swapped

_Group = TypeVar("_Group", Group, GTGroup)

_ODDS = 2**32
"""A reading that fits random bytes less often than once in so many is no chance."""
BARE = 100
"""Added to the cost of a reading in no format, which so comes after those in any."""
_REVERSED = "with the bytes reversed"
_SWAPPED, _TURNED = "with the coefficients swapped", "with each number in the other byte order"


class Reading(NamedTuple):
    value: Any
    """A `Point` or a `GTElement`, as the group has."""
    format: str
    """A name that `from_bytes` takes; a library's older version; or "" for bare coefficients."""
    notes: Notes
    """The mistakes in a format, or the layout of bare coefficients."""
    is_certain: bool
    """Whether it is too unlikely to be chance. Half of all x, by contrast, are on a given curve."""
    rule: SignRule = SignRule.UNSIGNED
    """How the sign chose between two points."""
    is_older: bool = False

    @property
    def is_plain(self) -> bool:
        """Whether it is in a format, with no mistake."""
        return bool(self.format) and not self.notes

    @property
    def is_misframed(self) -> bool:
        """Whether the format's own lengths and flags bear out each mistake."""
        return _TURNED not in self.notes and not any(n.startswith(_SWAPPED) for n in self.notes)

    @property
    def is_sign_guessed(self) -> bool:
        """Whether its sign is a bit that the writer may have meant as another, or as part of x."""
        return self.rule is not SignRule.UNSIGNED and _REVERSED in self.notes

    @property
    def cost(self) -> int:
        """How far-fetched it is."""
        return len(self.notes) + (0 if self.format else BARE)

    @property
    def source(self) -> str:
        return f"the format of {self.format}" if self.is_older else f"format={self.format!r}"

    @property
    def but(self) -> str:
        return f", but {' and '.join(self.notes)}" if self.notes else ""

    @property
    def layout(self) -> str:
        return self.source + self.but if self.format else ", ".join(self.notes)

    def agrees_with(self, other: "Reading") -> bool:
        """Say whether both give this value, and would agree on others too."""
        is_alike = self.value.group is other.value.group and self.rule is other.rule
        return is_alike and bool(self.value == other.value)


def namesakes(group: _Group) -> list[_Group]:
    """Return the same group of the other curve that goes by this one's name, or nothing."""
    other = group.curve._namesake()
    return [getattr(other, group._label)] if other else []


def _is_large(field: Field) -> bool:
    return field.order > _ODDS


def _repairs(theirs: bytes, is_text: bool) -> Iterator[tuple[Notes, bytes]]:
    """Undo each usual mistake in a whole encoding, starting with none."""
    for text, data in spellings(theirs):
        yield text, data
        if is_text:
            yield (*text, "with white space"), b"".join(data.split())
        elif len(data) > 1:
            yield (*text, _REVERSED), data[::-1]
            yield (*text, "with an extra byte at the end"), data[:-1]
            yield (*text, "with an extra byte in front"), data[1:]
            yield (*text, "without the prefix 04"), b"\4" + data


def _coordinate_repairs(
    field: Field, codec: Codec, data: bytes, parsed: Parsed
) -> Iterator[tuple[Notes, Parsed]]:
    """Undo each usual mistake in the coordinates, whose flags are in their place."""
    if not parsed or len(data) == field._width:
        return
    x, y, rule, sign = parsed
    if x and y:  # A sign that was taken from a misplaced y says nothing.
        rule, sign = SignRule.UNSIGNED, 0

    def turned(coordinate: bytes) -> bytes:
        return b"".join(part[::-1] for part in coefficients_of(field, coordinate))

    if field._numbers > 1:
        note = f"{_SWAPPED} ({'high' if codec.is_lowest_first else 'low'}est first)"
        yield (note,), (x and swapped(field, x), y and swapped(field, y), rule, sign)
    yield (_TURNED,), (x and turned(x), y and turned(y), rule, sign)


def _in_codec(group: Group, name: str, codec: Codec, theirs: bytes) -> Iterator[Reading]:
    field, equation = group.field, group._equation
    for outer, data in _repairs(theirs, codec.is_text):
        if outer and data == theirs:
            continue
        try:
            literal = codec.literal.decode(equation, data)
        except InvalidEncoding:
            continue
        is_whole = len(data) >= 2 * field._size
        rule = literal[2] if literal and not is_whole else SignRule.UNSIGNED
        as_given = literal if codec.literal is codec else codec.decode(equation, data)
        ways: list[tuple[Notes, Parsed]] = [((), as_given)]
        if outer in ((), (HEX,)):  # Two mistakes at once fit too much, and `bare` has the likely.
            ways += _coordinate_repairs(field, codec, data, literal)
        for inner, parsed in ways:
            notes = (*outer, *inner)
            if not parsed:
                yield Reading(group.identity, name, notes, not notes)
            elif not isinstance(found := group._ops.read(*parsed, False), Verdict):
                point = group._point(tuple(FieldElement._of(field, c) for c in found[1]))
                # A projection puts any point in the subgroup, so that it is there proves nothing.
                is_rare = codec.literal is codec and group.cofactor > _ODDS and point.in_subgroup()
                is_certain = codec.is_text or (is_whole and _is_large(field)) or is_rare
                yield Reading(point, name, notes, is_certain, rule)


def _formatted_points(group: Group, data: bytes, check_subgroup: bool) -> Iterator[Reading]:
    for name in group.formats:
        codec = points._codec(group, name)
        yield from _in_codec(group, name, codec if check_subgroup else codec.literal, data)
    for version, codec in points.older_codecs(group).items():
        for reading in _in_codec(group, version, codec, data):
            is_compressed = reading.rule is not SignRule.UNSIGNED or reading.value.is_identity()
            # Reversed, arkworks 0.3's bytes would only be Zcash's with the wrong sign.
            if is_compressed and _REVERSED not in reading.notes:
                yield reading._replace(is_older=True)


def _formatted_targets(group: GTGroup, theirs: Theirs, check_subgroup: bool) -> Iterator[Reading]:
    for name in group._readable_formats:
        layout = gt.resolve(group, name)
        if not isinstance(theirs, bytes):
            with suppress(InvalidEncoding, InvalidPoint):
                value = group._read(layout, list(theirs), check_subgroup)
                yield Reading(value, name, (), _is_large(group.field))
        elif layout.byte_order:
            for notes, data in _repairs(theirs, layout.is_text):
                with suppress(InvalidEncoding, InvalidPoint):
                    value = group._decode(layout, data, check_subgroup)
                    yield Reading(value, name, notes, _is_large(group.field))


def in_formats(
    group: Group | GTGroup, theirs: Theirs, check_subgroup: bool = True
) -> list[Reading]:
    """Return the readings in the group's formats, with or without mistakes, the simplest first.

    Without `check_subgroup`, a value of GT may be outside the subgroup, and no point is projected
    into it. A point may be outside it either way.
    """
    if isinstance(group, GTGroup):
        found = _formatted_targets(group, theirs, check_subgroup)
    elif isinstance(theirs, bytes):
        found = _formatted_points(group, theirs, check_subgroup)
    else:
        return []
    return sorted(found, key=lambda reading: reading.cost)


def _bare_points(group: Group, theirs: Theirs) -> Iterator[Reading]:
    field, count = group.field, 1 if group._x_only else 2
    for notes, ints in layouts(field, theirs, count):
        parts = (ints[i : i + field._numbers] for i in range(0, len(ints), field._numbers))
        given = tuple(map(field._of_numbers, parts))
        is_certain = count == 2 and _is_large(field)
        if holds := group._equation.holds(*given):
            yield Reading(group._point(given), "", notes, is_certain)
        if count == 2 and group._equation.holds(*given[::-1]):
            # An Edwards curve with a = 1 has (y, x) whenever it has (x, y).
            point = group._point(given[::-1])
            yield Reading(point, "", (*notes, "y before x"), is_certain and not holds)


def _bare_targets(group: GTGroup, theirs: Theirs) -> Iterator[Reading]:
    for notes, ints in layouts(group.field, theirs, 1):
        with suppress(InvalidPoint):
            yield Reading(group(group.field._of_numbers(ints)), "", notes, _is_large(group.field))


def bare(group: Group | GTGroup, theirs: Theirs) -> list[Reading]:
    """Return the readings as coefficients in no format, the simplest first."""
    if isinstance(group, GTGroup):
        return list(_bare_targets(group, theirs))
    if group._is_quotient:
        return []
    return sorted(_bare_points(group, theirs), key=lambda reading: reading.cost)
