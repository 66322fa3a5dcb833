"""What bytes can be, on any curve."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .._algebra import internal
from .._algebra.formats import charm
from .._algebra.formats.layouts import spellings
from .._algebra.formats.readings import Reading, bare, in_formats
from .._algebra.gt import GTElement, GTGroup
from .._algebra.point import Group, Point
from .._base.arguments import BytesLike
from .._base.published import published
from .._params import catalog
from .._params.integers import byte_length
from .._params.record import CurveParams
from .._registry import installed_params, quietly
from ._pasted import as_data


@published("miracl_core.explore")
class Identification(NamedTuple):
    """One thing that some bytes can be, as `identify` lists it.

    Attributes:
        curve: The curve's name.
        group: "G1", "G2" or "GT". Where G2 is G1, a point is listed once, in "G1".
        format: A name that `from_bytes` takes, or in brackets a mistake or a layout with no name.
        value: The point or the value of GT. A point may be outside the subgroup.

    Example:
        >>> import miracl_core as mc
        >>> from miracl_core import explore
        >>> E = mc.curve("BLS12381")
        >>> found = explore.identify(E.G2.generator.to_bytes("mcl"))[0]
        >>> found.curve, found.group, found.format, found.value == E.G2.generator
        ('BLS12381', 'G2', 'mcl', True)
    """

    curve: str
    group: str
    format: str
    value: Point | GTElement


def _readings(group: Group | GTGroup, data: bytes) -> Iterator[Reading]:
    """Yield each format that fits, and the simplest other way to each further value."""
    seen = {group.identity}
    # Half of all x are on a curve, so a bare x would prove nothing.
    is_x_only = isinstance(group, Group) and internal.is_x_only(group)
    for reading in in_formats(group, data) + ([] if is_x_only else bare(group, data)):
        if reading.is_plain or reading.value not in seen:
            seen.add(reading.value)
            yield reading


def _may_fit(params: CurveParams, data: bytes) -> bool:
    """Say whether a value of the curve could have this size, which saves building most curves."""
    if charm.label_of(data.lstrip()) and "charm" in catalog.facts(params).point_formats:
        return True
    width, counts, size = byte_length(params.field_order - 1), {1, 2}, len(data)
    if family := params.member:
        counts |= {family.g2_degree, 2 * family.g2_degree, family.k}
    return size == 1 or any(width * n <= size <= (width + 16) * n + 1 for n in counts)


def _identification(reading: Reading) -> Identification:
    group = reading.value.group
    name = reading.format if reading.is_plain and not reading.is_older else f"({reading.layout})"
    return Identification(group.curve.name, internal.label(group), name, reading.value)


def identify(data: BytesLike | str) -> list[Identification]:
    """Find every point or value of GT that some bytes can be, on any curve and in any format.

    It also tries layouts that have no name, and the usual mistakes: swapped coefficients, the other
    byte order, a missing prefix, an extra byte, and hex text taken for bytes. Such a reading is
    listed if it gives a value that no simpler one does. About half of all x are on a given curve,
    so a compressed point is often found on several, and in several ways.

    Args:
        data: Up to 16 KiB of bytes, their hex text, or the text of Charm's `serialize`.

    Returns:
        A list, perhaps empty, with the members of subgroups first. Among those, readings that
        cannot be chance come first, and then the simplest.

    Raises:
        InvalidEncoding: The text is not hex.
        InvalidParameter: There are over 16 KiB of bytes.

    Example:
        >>> import miracl_core as mc
        >>> from miracl_core import explore
        >>> E = mc.curve("BLS12381")
        >>> explore.identify(bytes(E.G2.generator).hex())[0][:3]
        ('BLS12381', 'G2', 'zcash')
    """
    return identify_on(installed_params(), as_data(data))


def identify_on(records: Sequence[CurveParams], found: bytes) -> list[Identification]:
    """Do as `identify` does, on these curves."""
    readings: list[Reading] = []
    for params in records:
        if any(_may_fit(params, data) for _, data in spellings(found)):
            curve = quietly(params)
            for group in internal.point_groups(curve):
                readings += _readings(group, found)
            if curve.family:
                readings += _readings(curve.GT, found)
    if any(reading.is_certain for reading in readings):
        readings = [reading for reading in readings if reading.is_certain or reading.is_plain]
    readings.sort(key=lambda r: (not r.value.in_subgroup(), not r.is_certain, r.cost))
    return list(map(_identification, readings))
