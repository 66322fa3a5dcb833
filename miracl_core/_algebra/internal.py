"""What schemes and tools may know of the inside of curves, fields, groups and values.

These are functions, because a method would be a public name for good. The files of this folder
share their private attributes with each other; every other layer goes through here. Unless a
function says that it checks its arguments, it trusts them.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from .._backends.interface.curves import (
    CurveOps,
    FieldHandle,
    FieldOps,
    PointHandle,
    SigningOps,
    TableHandle,
)
from .._params.facts import Facts, Suite
from .._params.groups import PointParams
from .._params.record import CurveParams
from .curve import Curve
from .element import GroupElement
from .equation import Coordinates, Equation
from .field import Field, FieldElement, FieldLike
from .gt import GTGroup
from .point import Group, Point
from .structure import Structure

if TYPE_CHECKING:
    from .._params.families import Member

_Element = TypeVar("_Element", bound=GroupElement[Any, Any])

# Curves


def params(curve: Curve) -> CurveParams:
    """Return the numbers that define a curve."""
    return curve._params


def facts(curve: Curve) -> Facts:
    return curve._facts


def suite(curve: Curve) -> Suite:
    """Return the curve's choices for RFC 9380."""
    return curve._suite


def title(curve: Curve) -> str:
    """Return the curve's name, with a caution if it has a namesake."""
    return curve._title


def point_groups(curve: Curve) -> tuple[Group, ...]:
    """Return G1, and G2 if there is one and it is not G1."""
    return curve._groups


def require_pairing(curve: Curve) -> None:
    """Raise `InvalidParameter` for a curve without a pairing."""
    curve._require_pairing()


def family(curve: Curve) -> "Member":
    """Return what its family says of a curve, such as `is_symmetric`, `has_traces` and `power`.

    Raise `InvalidParameter` for a curve without a pairing.
    """
    curve._require_pairing()
    assert curve._params.member
    return curve._params.member


def looped_group(curve: Curve) -> Group | None:
    """Return the group that the Miller loop runs on, whose points can hold lines."""
    return curve._looped


def check_pair(curve: Curve, p: Point, q: Point) -> None:
    """Raise what `curve.pair(p, q)` would for these arguments."""
    curve._check_pair(p, q)


def operations(curve: Curve) -> CurveOps:
    """Return all that the backend offers for a curve."""
    return curve._ops


def signing_ops(curve: Curve) -> SigningOps:
    return curve._ops.signing


def ladder(curve: Curve, u: bytes, scalar: bytes) -> bytes | None:
    """Multiply any x of a Montgomery curve or its twist by a secret that is not reduced.

    All three numbers are big-endian, and None stands for the point at infinity.
    """
    return curve._ops.exchange.ladder(u, scalar)


# Fields and groups alike


def label(structure: Structure) -> str:
    """Return the name of a field or group within its curve, such as "Fp2" or "G1"."""
    return structure._label


def mismatch(expected: Structure, given: Structure) -> TypeError:
    """Return the error for a value of the wrong field or group."""
    return expected._mismatch(given)


# Fields


def element_size(field: Field) -> int:
    """Return the length of an element's bytes."""
    return field._size


def coefficient_size(field: Field) -> int:
    """Return the length in bytes of the prime, or of an element of GF(2^m)."""
    return field._width


def number_count(field: Field) -> int:
    """Return how many numbers an element's bytes hold: its degree over Fp, or over GF(2^m)."""
    return field._numbers


def numbers(a: FieldElement) -> list[int]:
    """Return the numbers that an element's bytes hold, lowest first."""
    return a._numbers()


def of_numbers(field: Field, values: Sequence[int]) -> FieldElement:
    """Make an element from what `numbers` gives."""
    return field._of_numbers(values)


def hash_width(field: Field) -> int:
    """Return how many bytes RFC 9380 reduces to make one of those numbers."""
    return field._hash_width


def field_ops(field: Field) -> FieldOps:
    """Return the backend's arithmetic, for loops that cannot afford an element at each step."""
    return field._ops


def handle(field: Field, value: FieldLike) -> FieldHandle:
    """Return the backend's form of an element or an int. It checks the element's field."""
    return field._coerce(value)


def element(field: Field, value: FieldHandle) -> FieldElement:
    return FieldElement._of(field, value)


def reduced(field: Field, coefficients: list[bytes]) -> FieldElement:
    """Make an element, in constant time, from big-endian coefficients of any one length."""
    return field._reduce(coefficients)


def is_reduced(field: Field, value: FieldLike) -> bool:
    """Say whether a value is an element, or an int between -p and p."""
    return field._is_reduced(value)


# Groups of points


def group_params(group: Group) -> PointParams:
    return group._params


def is_x_only(group: Group) -> bool:
    return group._x_only


def is_quotient(group: Group) -> bool:
    """Say whether it is a group of RFC 9496, whose elements do not satisfy `equation`."""
    return group._is_quotient


def equation(group: Group) -> Equation:
    return group._equation


def member(group: Group, value: object) -> Point:
    """Return the value, or raise `TypeError` unless it is a point of this group."""
    return group._member(value)


def point(group: Group, coordinates: Coordinates, proven: bool = False) -> Point:
    """Make a point from coordinates on the curve; with `proven`, in the subgroup."""
    return group._point(coordinates, proven)


def decode(group: Group, data: bytes, format: str, check_subgroup: bool = False) -> Point:
    """Read a point of the curve, with no advice in an error."""
    return group._decode(data, format, check_subgroup)


def suite_name(group: Group, hash: str) -> str:
    """Return `group.hash_suite` as it would be with this hash."""
    return group._suite_name(hash)


def has_map(group: Group) -> bool:
    """Say whether one of RFC 9380's maps applies."""
    return group._ops.map([group.field.zero._value], False) is not None


def map_and_clear(group: Group, u: FieldElement) -> Point:
    """Return `group.map2point(u).clear_cofactor()`, in one call to the backend."""
    return group._map([u], clear=True)


def fixed_generator(group: Group) -> Point:
    """Return the generator with its tables, which are made once."""
    return group._fixed_generator


def generator_table(group: Group) -> TableHandle:
    """Return the table that `signing_ops` take."""
    return group._generator_table


def paired_generator(group: Group) -> Point:
    """Return the generator with the lines of its pairing, which are made once."""
    return group._paired_generator


# Points, and values of GT


def coordinates(point: Point) -> Coordinates:
    """Return (x, y); only x on a Montgomery curve; RFC 9496's s; nothing at infinity."""
    return point._coordinates()


def with_lines(point: Point) -> Point:
    """Return an equal point that, in `looped_group`, has its lines and no other tables."""
    return point._prepared()


def key_handles(point: Point) -> tuple[PointHandle, TableHandle | None]:
    """Return the backend's form of a point and of its table. It checks the subgroup."""
    return (point if point._proven else point._checked())._value, point._table


def shared_x(key: Point, secret: FieldElement) -> bytes:
    """Return the first coordinate of `key * secret`, for a finite key in G1 and a nonzero Fr."""
    x = key._group.curve._ops.exchange.agree(*key_handles(key), secret._value)
    assert x is not None
    return x


def checked(value: _Element, check: bool = True) -> _Element:
    """Return the value, or if asked to check, raise `InvalidPoint` unless it is in the subgroup."""
    return value._checked(check)


def has_table(value: GroupElement[Any, Any]) -> bool:
    return value._table is not None


def readable_formats(group: GTGroup) -> Sequence[str]:
    """Return `group.formats`, and those that are only read."""
    return group._readable_formats
