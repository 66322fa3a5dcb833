"""The endings of errors that name the likely cause. They hold no part of the refused data."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from ..._params import catalog
from ..gt import GTGroup
from ..point import Group
from . import points
from .layouts import HEX, MAX_SIZE, UNREDUCED, Theirs, spellings
from .readings import BARE, Reading, bare, in_formats, namesakes

_MIN_HEX_TEXT = 16


def _related(group: Group | GTGroup) -> Sequence[Group | GTGroup]:
    """Return the group, and those that it is mistaken for."""
    if isinstance(group, GTGroup):
        return [group, *namesakes(group)]
    siblings = [other for other in group.curve._groups if other is not group]
    return [group, *siblings, *namesakes(group)]


def _usable(found: list[Reading], check_subgroup: bool) -> list[Reading]:
    """Drop what would be refused anyway, and the identity where zeros only happen to give it."""
    return [
        reading
        for reading in found
        if UNREDUCED not in reading.notes
        and (reading.is_plain or not reading.value.is_identity())
        and (not check_subgroup or reading.value.in_subgroup())
    ]


def _likeliest(group: Group | GTGroup, name: str, theirs: Theirs, check: bool) -> list[Reading]:
    def is_asked(reading: Reading) -> bool:
        return reading.value.group is group and reading.format == name

    groups = _related(group)
    found = _usable([r for other in groups for r in in_formats(other, theirs, check)], check)
    if not any(reading.is_certain for reading in found):
        found += _usable([r for other in groups for r in bare(other, theirs)], check)
    if certain := [reading for reading in found if reading.is_certain]:
        found = certain
    else:
        # A mistake within the coordinates fits half of all damaged points, so it is no lead.
        found = [r for r in found if r.is_plain or (is_asked(r) and r.is_misframed)]
    if not found:
        return []
    least = min(reading.cost for reading in found)
    asked = [reading for reading in found if is_asked(reading)][:1]
    others = [r for r in found if r.cost == least and not is_asked(r)]
    if least >= BARE:
        return others[:1]
    if least and asked:  # The same mistake in a format that agrees with this one is no news.
        return asked + [reading for reading in others if not reading.agrees_with(asked[0])]
    return others + asked


def _ways(readings: list[Reading]) -> Iterator[str]:
    for (notes, is_bare), alike in groupby(readings, lambda r: (r.notes, not r.format)):
        first, *rest = alike
        if is_bare and not notes:
            yield "in no format, but as the package writes its field's elements"
        elif is_bare:
            yield f"in a layout that has no name ({', '.join(notes)})"
        else:
            more = [r.source if r.is_older else repr(r.format) for r in rest]
            yield f"with {' or '.join([first.source, *more])}{first.but}"


def _caution(readings: list[Reading]) -> str:
    if len({reading.value for reading in readings}) > 1:
        return "these give different values, so find out which the writer used"
    if len({reading.rule for reading in readings}) > 1:
        return "these agree here but not on every point, so find out which the writer used"
    if any(reading.is_sign_guessed for reading in readings):
        return "that gives x, but the point's negative if the writer has other flags, or none"
    return ""


def _hints(group: Group | GTGroup, name: str, data: bytes, has_reading: bool) -> Iterator[str]:
    """Yield the mistakes that show in the bytes, though they lead to no one value."""
    if isinstance(group, Group):
        yield points._codec(group, name).hint(group._equation, data)
    if not has_reading and len(data) >= _MIN_HEX_TEXT and len(spellings(data)) > 1:
        yield "the bytes are hex text, which bytes.fromhex reads"


def for_encoding(group: Group | GTGroup, name: str, theirs: Theirs, check_subgroup: bool) -> str:
    """Say what bytes, or the ints of a value of GT, may be, given that a format refused them."""
    if len(theirs) > MAX_SIZE:
        return ""
    likeliest = _likeliest(group, name, theirs, check_subgroup)
    is_certain = any(reading.is_certain for reading in likeliest)
    clauses: list[str] = []
    if isinstance(theirs, bytes) and not is_certain:
        clauses += _hints(group, name, theirs, bool(likeliest))
    subject = "bytes" if isinstance(theirs, bytes) else "ints"
    for other in _related(group):
        if readings := [reading for reading in likeliest if reading.value.group is other]:
            fit = f"the {subject} fit {other.name} {', or '.join(_ways(readings))}"
            if not is_certain and readings[0].notes != (HEX,):  # Bytes are not hex by chance.
                fit += ", though that may be chance"
            clauses += fit, _caution(readings)
    return "".join(f"; {clause}" for clause in clauses if clause)


def for_coordinates(group: Group, ints: list[int]) -> str:
    """Say what coordinates may be, given that they are no point of the curve."""
    for other in (group, *namesakes(group)):
        field = other.field
        numbers = [n % field._bound if field._is_reduced(n) else n for n in ints]
        for reading in _usable(bare(other, numbers), False):
            if reading.is_certain:
                way = f" if read another way ({reading.layout})" if reading.notes else ""
                contrast = "" if other is group else f": {catalog.contrast(group.curve._params)}"
                return f"; it is on {other.name}{way}{contrast}"
    return ""
