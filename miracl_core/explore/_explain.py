"""How another library's bytes relate to a value."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple, SupportsIndex

from .._algebra import internal
from .._algebra.field import FieldElement, as_coefficients
from .._algebra.formats import charm
from .._algebra.formats import gt as gt_formats
from .._algebra.formats.layouts import UNREDUCED, Theirs, layouts
from .._algebra.formats.readings import BARE, Reading, bare, in_formats, namesakes
from .._algebra.gt import GTElement
from .._algebra.point import Point
from .._base.arguments import BytesLike
from .._base.errors import InvalidEncoding
from .._base.published import published
from .._params import catalog
from ._pasted import as_data

_SAME, _NEGATIVE = "the same value", "its negative"
_SAME_X = "the same x"
_WRONG_SIGN = "with the wrong sign"
_OF_NAMESAKE = "a value of "
"""Starts the relation of a value that is in a group of the other curve with this one's name."""

_ADVICE = {
    _NEGATIVE: "Check the signs: in a subtraction, or in the rule that picks a root.",
    "its inverse": "In a pairing, check that a negative seed inverts the Miller value.",
    "its conjugate": "Check the sign of the non-residue, and the Frobenius constants.",
    "its p-th power": "Check how often the Frobenius map is applied.",
    "the point with its cofactor cleared": "This step leaves the cofactor alone.",
    "the same x": "Check the flag bits and the sign rule.",
    "the point before its cofactor is cleared": "Clear the cofactor, with RFC 9380's h_eff.",
    "a Miller value": "The final exponentiation is missing.",
    "its ": "Libraries differ by such powers; each is a valid pairing, but they do not mix.",
}


def _advice(relation: str) -> str:
    if relation.startswith(_OF_NAMESAKE):
        curve = relation.removeprefix(_OF_NAMESAKE).rpartition(".")[0]
        entry = catalog.entries().get(curve)
        return f"{catalog.contrast(entry.params)}." if entry and entry.facts.namesake else ""
    return next((text for key, text in _ADVICE.items() if relation.startswith(key)), "")


@published("miracl_core.explore")
class Match(NamedTuple):
    """One way in which another library's value relates to ours. `str` words it, with advice.

    Attributes:
        relation: What their value is to ours, such as "the same value" or "its negative".
        layout: How their bytes hold it: a named format, or a description such as "little-endian".
            It is empty for a list of coefficients in our own order and form.

    Example:
        >>> import miracl_core as mc
        >>> from miracl_core import explore
        >>> E = mc.curve("BLS12381")
        >>> explore.explain(bytes(E.Fp(-5))[::-1], E.Fp(5)).matches[0]
        Match(relation='its negative', layout='little-endian')
    """

    relation: str
    layout: str

    def __str__(self) -> str:
        advice = _advice(_NEGATIVE if _WRONG_SIGN in self.layout else self.relation)
        if UNREDUCED in self.layout:
            advice = f"A final subtraction may be missing. {advice}"
        layout = f" ({self.layout})" if self.layout else ""
        return f"Theirs is {self.relation}{layout}. {advice}".strip()


@published("miracl_core.explore")
class Explanation(NamedTuple):
    """The result of `explain`, which is true if a relation was found. `str` gives a line for each.

    Attributes:
        matches: Every `Match` that was found, the simplest first.

    Example:
        >>> import miracl_core as mc
        >>> from miracl_core import explore
        >>> E = mc.curve("BLS12381")
        >>> explanation = explore.explain([-5 % E.p], E.Fp(5))
        >>> bool(explanation), explanation.matches[0].relation
        (True, 'its negative')
        >>> print(explore.explain([6], E.Fp(5)))
        No usual difference of convention relates the two: check the inputs first.
    """

    matches: tuple[Match, ...]

    def __bool__(self) -> bool:
        return bool(self.matches)

    def __str__(self) -> str:
        unrelated = "No usual difference of convention relates the two: check the inputs first."
        return "\n".join(map(str, self.matches)) or unrelated


class _Lead(NamedTuple):
    match: Match
    cost: int = BARE


def _lead(relation: str, reading: Reading) -> _Lead:
    return _Lead(Match(relation, reading.layout), reading.cost)


def _lookup(related: dict[str, FieldElement], theirs: Theirs) -> Iterator[_Lead]:
    field = next(iter(related.values())).field
    names = {tuple(internal.numbers(value)): name for name, value in reversed(related.items())}
    for notes, ints in layouts(field, theirs, 1):
        if name := names.get(tuple(ints)):
            yield _Lead(Match(name, ", ".join(notes)))


def _element(theirs: Theirs, a: FieldElement) -> Iterator[_Lead]:
    conjugate = a
    # A field of odd degree has no automorphism of order 2.
    for _ in range(0 if a.field.degree % 2 else a.field.degree // 2):
        conjugate = conjugate.frobenius()
    related = {_SAME: a, _NEGATIVE: -a}
    related |= {"its conjugate": conjugate, "its p-th power": a.frobenius()}
    related |= {"its inverse": a.inverse()} if a else {}
    yield from _lookup(related, theirs)
    if isinstance(theirs, bytes):
        # Python's hex() and most big-number libraries write no leading zeros.
        if 0 < len(theirs) < len(ours := bytes(a)) and theirs.rjust(len(ours), b"\0") == ours:
            yield _Lead(Match(_SAME, "big-endian, without its leading zeros"))
        with suppress(InvalidEncoding):
            for (relation, layout), _ in _lookup(related, charm.unwrap("Fr", theirs)):
                yield _Lead(Match(relation, f"Charm's text, {layout}"))


def _powers(g: GTElement) -> dict[str, FieldElement]:
    curve = g.group.curve
    powers = {_SAME: 1, "its inverse": -1}
    factors = {"cube": 3, "square": 2}
    factors |= {f"power {formula}": n for formula, n in internal.family(curve).named_powers}
    for name, n in factors.items() if g.in_subgroup() else ():
        root = name.replace("power", "root of degree") if "power" in name else f"{name} root"
        for label, k in ((name, n), (root, pow(n, -1, curve.order) if n % curve.order else 1)):
            powers |= {f"its {label}": k, f"its inverse's {label}": -k}
    return {name: (g**k).to_field() for name, k in powers.items()}


def _miller_values(theirs: Theirs, g: GTElement, related: dict[str, FieldElement]) -> list[_Lead]:
    group, leads = g.group, []
    # The final exponentiation removes any factor in Fp, and so the Montgomery forms.
    for notes, ints in layouts(group.field, theirs, 1):
        if any(ints) and not any(note.startswith("Montgomery") for note in notes):
            value = group.curve.final_exp(internal.of_numbers(group.field, ints)).to_field()
            leads += [(name, notes) for name, power in related.items() if power == value][:1]
    # In Fp2, swapping the coefficients inverts the result, so both readings always fit.
    leads = [lead for lead in leads if lead[0] == _SAME] or leads
    return [_Lead(Match(f"a Miller value that leads to {to}", ", ".join(n))) for to, n in leads]


def _target(theirs: Theirs, g: GTElement) -> list[_Lead]:
    group, related = g.group, _powers(g)
    readings = in_formats(group, theirs, g.in_subgroup())
    if not isinstance(theirs, bytes):  # For ints, a format tells more only if it has a power.
        readings = [
            r for r in readings if gt_formats.resolve(group, r.format).power(group.curve) != 1
        ]
    found = [_lead(_SAME, reading) for reading in readings if reading.value == g]
    found = found or list(_lookup(related, theirs))
    if not found:  # The data is text, or has a mistake as well.
        names = {power: name for name, power in reversed(related.items())}
        found = [_lead(name, r) for r in readings if (name := names.get(r.value.to_field()))]
    if found or g.is_identity():  # Any element of a subfield would pass for its Miller value.
        return found
    found = _miller_values(theirs, g, related)
    for other in namesakes(group):
        readings = in_formats(other, theirs) or bare(other, theirs)
        found += [_lead(f"{_OF_NAMESAKE}{other.name}", reading) for reading in readings]
    return found


def _same_x(theirs: bytes, point: Point) -> Iterator[_Lead]:
    """Look for x alone, with any flags cleared from the top of its first or last coefficient."""
    field = point.group.field
    mask = 0xFF >> -internal.params(field.curve).field_bits % 8
    for i in (
        0,
        internal.coefficient_size(field) - 1,
        len(theirs) - internal.coefficient_size(field),
        len(theirs) - 1,
    ):
        if 0 <= i < len(theirs):
            cleared = theirs[:i] + bytes([theirs[i] & mask]) + theirs[i + 1 :]
            yield from _lookup({_SAME_X: point.x}, cleared)


def _relation(candidate: Point, point: Point) -> str | None:
    related = {_SAME: candidate, _NEGATIVE: -candidate}
    if not candidate.in_subgroup() and not point.is_identity():
        related["the point before its cofactor is cleared"] = candidate.clear_cofactor()
        related["the point before multiplication by the cofactor"] = (
            point.group.cofactor * candidate
        )
    if name := next((name for name, value in related.items() if value == point), None):
        return name
    if not point.in_subgroup() and candidate and candidate == point.clear_cofactor():
        return "the point with its cofactor cleared"
    return None


def _wrong_signs(leads: list[_Lead]) -> Iterator[_Lead]:
    """Where it takes a mistake to give the point, offer a wrong sign in any simpler reading too.

    One format's flags, reversed, can be another's with the other sign. Nothing tells which it was.
    """
    least = min((cost for match, cost in leads if match.relation == _SAME), default=0)
    for match, cost in leads:
        if match.relation == _NEGATIVE and cost < least:
            yield _Lead(Match(_SAME, f"{match.layout}, {_WRONG_SIGN}"), least)


def _point(theirs: Theirs, point: Point) -> list[_Lead]:
    group = point.group
    readings = in_formats(group, theirs, point.in_subgroup()) + bare(group, theirs)
    related = [(name, r) for r in readings if (name := _relation(r.value, point))]
    has_x = not internal.is_quotient(group) and internal.coordinates(point)
    if found := [_lead(name, reading) for name, reading in related]:
        # A bare x has no sign, whatever a reversal would read as one.
        is_guess = has_x and all(name == _NEGATIVE and r.is_sign_guessed for name, r in related)
        alone = list(_lookup({_SAME_X: point.x}, theirs)) if is_guess else []
        return alone or [*found, *_wrong_signs(found)]
    if has_x and isinstance(theirs, bytes):
        found += _same_x(theirs, point)
    for other in namesakes(group):
        for reading in in_formats(other, theirs) + bare(other, theirs):
            # Half of all x are on the other curve too, so a compressed G1 point proves nothing.
            is_telling = reading.is_certain or reading.value == other.generator
            if is_telling and reading.value and reading.value.in_subgroup():
                found.append(_lead(f"{_OF_NAMESAKE}{other.name}", reading))
    return found


def _simplest(leads: Iterable[_Lead]) -> tuple[Match, ...]:
    found = list(dict.fromkeys(leads))
    # Where some layout gives the value itself, any other relation is an artefact of a wrong one.
    found = [lead for lead in found if lead.match.relation == _SAME] or found
    # A format says it all, and the same bytes read bare would only say it again.
    least = min((lead.cost for lead in found), default=BARE)
    if least < BARE:
        return tuple(lead.match for lead in found if lead.cost == least)
    # Some values, as 0 does, read the same in many layouts. The simplest is the likeliest.
    simplest: dict[str, Match] = {}
    for match, _ in found:
        simplest.setdefault(match.relation, match)
    return tuple(simplest.values())


def explain(
    theirs: BytesLike | str | Iterable[SupportsIndex], expected: FieldElement | Point | GTElement
) -> Explanation:
    """Find how another library's output relates to the value that it should have been.

    Their value is read in every format, with each usual mistake that `identify` knows, in either
    byte order, in Montgomery form, and with its coefficients in other orders. If a reading gives
    our value, nothing else is reported. Otherwise each is compared with:

    - for a field element: its negative, inverse, conjugate and p-th power;
    - for a point: its negative, its x alone, and the point with or without its cofactor cleared;
    - in GT: the powers by which libraries differ, and values that lack the final exponentiation.

    It also notices a value of another curve that goes by the same name.

    Args:
        theirs: Their output, as up to 16 KiB of bytes, hex text or Charm's text, or as a list of
            coefficients.
        expected: The right value: a field element, a point or a value of GT.

    Returns:
        An `Explanation`, which is false if no relation was found.

    Raises:
        InvalidEncoding: The text is not hex.
        InvalidParameter: There are over 16 KiB of bytes.

    Example:
        >>> import miracl_core as mc
        >>> from miracl_core import explore
        >>> E = mc.curve("BLS12381")
        >>> P = E.G1.generator
        >>> print(explore.explain((-P).to_bytes("eip2537"), P))
        Theirs is its negative (format='eip2537'). Check the signs: ...
    """
    data: Theirs
    if isinstance(theirs, bytes | bytearray | memoryview | str):
        data = as_data(theirs)
    else:
        data = as_coefficients(theirs)
    leads: Iterable[_Lead]
    if isinstance(expected, FieldElement):
        leads = _element(data, expected)
    elif isinstance(expected, Point):
        leads = _point(data, expected)
    elif isinstance(expected, GTElement):
        leads = _target(data, expected)
    else:
        raise TypeError(
            f"expected a field element, point or GT value, got {type(expected).__name__}"
        )
    return Explanation(_simplest(leads))
