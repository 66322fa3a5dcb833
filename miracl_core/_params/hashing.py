"""A curve's suite and isogenies, for hashing to it (RFC 9380)."""

from typing import NamedTuple

from . import catalog
from .facts import Suite
from .groups import PointParams
from .quotients import QUOTIENT_MAPS
from .record import CurveParams, Vector

_HASHES = {128: "sha256", 192: "sha384", 256: "sha512"}


def miracl_suite(curve: CurveParams) -> Suite:
    """Return MIRACL Core's hash and level. A user's curve gets them from its order's length."""
    if (facts := catalog.facts(curve)).is_built_in:
        level = facts.level
    else:
        bits = curve.order.bit_length()
        level = 128 if bits <= 320 else 192 if bits <= 400 else 256
    return Suite(curve.name, _HASHES[level], level)


def suite(curve: CurveParams) -> Suite:
    return catalog.facts(curve).suite or miracl_suite(curve)


class Isogeny(NamedTuple):
    """From y^2 = x^3 + ax + b, which simplified SWU reaches with this Z, to the curve."""

    z: Vector
    a: Vector
    b: Vector
    polynomials: dict[str, tuple[Vector, ...]]
    """x_num, x_den, y_num and y_den."""


def isogeny(curve: CurveParams, label: str) -> Isogeny | None:
    """Return the isogeny to the curve of "G1" or of "G2"."""
    if not (record := catalog.facts(curve).isogenies.get(label)):
        return None

    def element(text: str) -> Vector:
        return tuple(int(n, 0) % curve.p for n in text.split())

    polynomials = {name: tuple(map(element, record[name])) for name in record if "_" in name}
    return Isogeny(element(record["z"]), element(record["a"]), element(record["b"]), polynomials)


def map_name(curve: CurveParams, points: PointParams) -> str:
    """Return the map of a group, as the RFC's suite names have it."""
    if curve.polynomial:
        return "SW2"  # Our own name, as the RFC has no map for these curves.
    if points.form != "weierstrass":
        return QUOTIENT_MAPS.get(points.form, "ELL2")
    return "SSWU" if (any(points.a) and any(points.b)) or isogeny(curve, points.label) else "SVDW"
