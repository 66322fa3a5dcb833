"""Which point formats a group has, and the checks that they all share."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from ..._backends.interface.curves import FieldHandle, PointHandle, Reading, Verdict
from ..._base.arguments import as_bool
from ..._base.errors import InvalidParameter
from ..._params.record import SEC1_FORMS
from ..equation import Coordinates
from . import check_defined, library_codecs, point_codecs

if TYPE_CHECKING:
    from ..curve import Curve
    from ..point import Group

_CODECS: dict[str, point_codecs.Codec] = {
    "miracl": point_codecs.Prefixed(),
    "sec1": point_codecs.Prefixed(),
    "zcash": point_codecs.Zcash(),
    "rfc8032": point_codecs.Rfc8032(),
    "rfc7748": point_codecs.XOnly(little_endian=True),
    "rfc9496": point_codecs.Rfc9496(),
    "eip197": point_codecs.Ethereum(padding=0, lowest_first=False),
    "eip2537": point_codecs.Ethereum(padding=16, lowest_first=True),
    "arkworks": point_codecs.Arkworks(),
    "mcl": point_codecs.Mcl(),
    "gnark": library_codecs.Gnark(),
    "amcl": library_codecs.AmclG1(),
    "miracl-python": library_codecs.MiraclPython(),
    "pbc": library_codecs.Pbc(),
    "charm": library_codecs.Charm("G1"),
}
_VARIANTS: dict[tuple[str, str], point_codecs.Codec] = {
    ("miracl", "montgomery"): point_codecs.XOnly(little_endian=False),
    ("miracl-python", "montgomery"): point_codecs.XOnly(little_endian=False),
    ("sec1", "binary"): point_codecs.BinaryPrefixed(),
    ("miracl", "binary"): point_codecs.BinaryPrefixed(),
    ("miracl", "binary-supersingular"): point_codecs.BinaryPrefixed(),
    ("gnark", "edwards"): library_codecs.GnarkEdwards(),
    ("amcl", "G2"): library_codecs.AmclG2(),
    ("pbc", "G2"): library_codecs.Projected(library_codecs.Pbc()),
    ("charm", "G2"): library_codecs.Projected(library_codecs.Charm("G2")),
}
"""Where a format has another layout: on a form of curve, or in G2."""


def names(curve: Curve, label: str) -> tuple[str, ...]:
    """Return the formats of the group with this label, its standard one first."""
    if curve._facts.point_formats:
        formats = curve._facts.point_formats
    elif curve.form in SEC1_FORMS:
        formats = ("miracl", "sec1") if curve.family else ("sec1", "miracl")
    else:
        formats = ("miracl",)
    return tuple(name for name in formats if name != "sec1" or label == "G1")


def resolve(group: Group, name: str | None) -> str:
    if name is None:
        return group.formats[0]
    check_defined(group.name, name, group.formats)
    return name


def _codec(group: Group, name: str) -> point_codecs.Codec:
    name = group.curve._facts.same_layouts.get(name, name)
    place = "G2" if group._label == "G2" else group.curve.form
    return _VARIANTS.get((name, place)) or _CODECS[name]


def older_codecs(group: Group) -> dict[str, point_codecs.Codec]:
    """Return the codecs of compressed points that are only recognised, by library or version."""
    return {version: _CODECS[name] for version, name in group.curve._facts.older_layouts.items()}


def forms(group: Group, name: str) -> tuple[bool, ...]:
    """Return the values that `compressed` may have, the default first."""
    return _codec(group, name).forms


def encoder(
    group: Group, name: str | None, compressed: bool | None
) -> Callable[[point_codecs.Affine], bytes]:
    """Return what writes a point in this format and form."""
    name = resolve(group, name)
    codec = _codec(group, name)
    compressed = codec.forms[0] if compressed is None else as_bool(compressed, "compressed")
    if compressed not in codec.forms:
        raise InvalidParameter(
            f"the {name} format has no {'' if compressed else 'un'}compressed form"
        )
    return lambda point: codec.encode(group._equation, point, compressed)


def encode(group: Group, name: str | None, point: Coordinates, compressed: bool | None) -> bytes:
    return encoder(group, name, compressed)(tuple([c.to_bytes() for c in point]))


def _reading_codec(group: Group, name: str, test: bool) -> point_codecs.Codec:
    return _codec(group, name) if test else _codec(group, name).literal


def parser(group: Group, name: str, test: bool) -> Callable[[bytes], point_codecs.Parsed]:
    """Return what checks a point's length and flags, and cuts it up for the backend."""
    return partial(_reading_codec(group, name, test).decode, group._equation)


def decode(
    group: Group, name: str, data: bytes, test: bool
) -> Reading[PointHandle, FieldHandle] | None:
    """Read a point of the curve, or None at infinity. With `test`, try to prove it."""
    codec = _reading_codec(group, name, test)
    if not (parsed := codec.decode(group._equation, data)):
        return None
    if isinstance(reading := group._ops.read(*parsed, test), Verdict):
        raise codec.refusal(reading)
    return reading
