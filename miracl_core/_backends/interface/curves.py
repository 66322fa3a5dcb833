"""The interface that both backends implement and `_algebra` is written against.

A backend validates only what its result reports on: callers pass only handles that it made for the
same field or group, and meet the conditions stated here. Handles are never modified.

Scalars travel as unsigned big-endian bytes. `proven` promises that every point given is in the
prime-order subgroup, and that every scalar is the canonical encoding of an element of Fr.

A protocol `XOpsOf` is generic in a backend's own types, and mypy holds each backend to it. The
layers above see `XOps`: the same protocol over opaque handles, which they can only pass back.
"""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import TYPE_CHECKING, Any, NewType, Protocol, TypeAlias, TypeVar

if TYPE_CHECKING:
    from .vectors import FieldVectorOpsOf, GroupVectorOpsOf, PointVectorOpsOf

FieldHandle = NewType("FieldHandle", object)
"""An element of any field, or a value of GT, in a backend's own form."""
PointHandle = NewType("PointHandle", object)
TableHandle = NewType("TableHandle", object)
"""The multiples of a fixed point, or the powers of a fixed value of GT."""
LinesHandle = NewType("LinesHandle", object)
"""The lines of the Miller loop for a fixed point of the group that it runs on."""

# A backend's own types. A protocol that only takes one, or only gives it, must declare that.
Element = TypeVar("Element")
Element_contra = TypeVar("Element_contra", contravariant=True)
Residue = TypeVar("Residue")
"""An element of Fp or Fr."""
Trace = TypeVar("Trace")
Value = TypeVar("Value")
G1_contra = TypeVar("G1_contra", contravariant=True)
G2_contra = TypeVar("G2_contra", contravariant=True)
Table = TypeVar("Table")
Table_contra = TypeVar("Table_contra", contravariant=True)
Lines = TypeVar("Lines")
G2Ops_co = TypeVar("G2Ops_co", covariant=True)
GTOps_co = TypeVar("GTOps_co", covariant=True)
PairingOps_co = TypeVar("PairingOps_co", covariant=True)


class SignRule(IntEnum):
    """Which of two opposite coordinates has the sign 1. csrc/interface.h has the same numbers."""

    UNSIGNED = 0
    """No sign is given."""
    SGN0 = 1
    """That whose sgn0 of RFC 9380 is 1. On a binary curve, the y for which y/x is odd (SEC 1).

    Binary curves have no other rule. Their point with x = 0 has the sign 0, and no other.
    """
    LARGER = 2
    """That whose bytes are larger."""
    CONSTANT_TERM = 3
    """That whose constant term is odd. A term of 0 is ambiguous, unless the coordinate is 0."""


class Verdict(IntEnum):
    """Why bytes are no point. csrc/interface.h has the same numbers, and 0 and 1 for points."""

    UNREDUCED = 2
    OFF_CURVE = 3
    NO_ROOT = 4
    """No point has the one coordinate that is given."""
    NO_SIGN = 5
    """The sign is 1, and the missing coordinate is 0."""
    WRONG_SIGN = 6
    """The sign is not that of the y, or RFC 9496's s, that is given."""
    AMBIGUOUS = 7


Reading: TypeAlias = tuple[Value, tuple[Element, ...], bool]
"""A point, its coordinates, and whether it was found to be in the subgroup."""


class FieldOpsOf(Protocol[Element]):
    """A finite field. Its bytes are big-endian coefficients, the highest first."""

    def decode(self, data: bytes) -> Element | None:
        """Read a canonical encoding; None if a coefficient is not below the prime."""

    def reduce(self, data: bytes) -> Element:
        """Read coefficients of any one length, each modulo the prime."""

    def encode(self, a: Element) -> bytes: ...
    def equal(self, a: Element, b: Element) -> bool: ...
    def add(self, a: Element, b: Element) -> Element: ...
    def sub(self, a: Element, b: Element) -> Element: ...
    def neg(self, a: Element) -> Element: ...
    def mul(self, a: Element, b: Element) -> Element: ...
    def frobenius(self, a: Element) -> Element: ...
    def is_square(self, a: Element) -> bool: ...

    def sign(self, a: Element) -> int:
        """Return sgn0 of RFC 9380."""

    def inverse(self, a: Element) -> Element:
        """Return 1/a, or 0 for 0."""

    def pow_vartime(self, a: Element, exponent: int) -> Element:
        """Raise to a public, non-negative power."""

    def sqrt(self, a: Element) -> Element | None:
        """Return the root whose sign is 0, or None if there is none."""


class BinaryFieldOpsOf(FieldOpsOf[Element], Protocol[Element]):
    """GF(2^m), for odd m. An element's bytes are big-endian, and bit e is the coefficient of z^e.

    `decode` refuses any bit from m up, and `reduce` takes a polynomial of any length modulo the
    field's. `frobenius` squares, and `sign` is bit 0. `sqrt` gives the only root, of any sign.
    """

    def trace(self, a: Element) -> int:
        """Return the sum of a^(2^j) for j below m, which is 0 or 1."""

    def half_trace(self, a: Element) -> Element:
        """Return the sum v of a^(4^j) for j up to (m - 1)/2. Then v^2 + v = a + trace(a)."""


class GroupOpsOf(Protocol[Value, Table]):
    """What every group can do. GT too is written additively here."""

    def identity(self) -> Value: ...
    def equal(self, a: Value, b: Value) -> bool: ...
    def neg(self, a: Value) -> Value: ...
    def in_subgroup(self, a: Value) -> bool: ...
    def mul(self, a: Value, scalar: bytes, proven: bool) -> Value: ...

    def precompute(self, a: Value) -> Table | None:
        """Return a table for `mul_fixed` of a proven value, or None if the group has none."""

    def mul_fixed(self, table: Table, scalar: bytes) -> Value: ...


class PointOpsOf(GroupOpsOf[Value, Table], Protocol[Element, Value, Table]):
    """The points of a curve. A Montgomery point has the one coordinate x, and no `add`.

    An element of a group of RFC 9496 has the one coordinate s, which is 0 for the identity.
    `from_affine` takes any s there, and gives the identity for one that encodes nothing.
    """

    def from_affine(self, coordinates: Sequence[Element]) -> Value:
        """Make a point from coordinates that satisfy the curve's equation."""

    def to_affine(self, a: Value) -> tuple[Element, ...]:
        """Return the coordinates; the point at infinity has none."""

    def read(
        self, x: bytes | None, y: bytes | None, rule: SignRule, sign: int, test: bool
    ) -> Reading[Value, Element] | Verdict:
        """Read a finite point from the bytes of its coordinates; with `test`, test its subgroup.

        y may be missing, or on an Edwards curve x, and is then the root that has the sign. A point
        with one coordinate has it as x, and an element of RFC 9496 is always in the subgroup.
        """

    def clear_cofactor(self, a: Value) -> Value: ...
    def add(self, a: Value, b: Value) -> Value: ...

    def map(self, elements: Sequence[Element], clear: bool) -> Value | None:
        """Return the sum of the images of one or two elements under RFC 9380's map.

        With `clear`, clear its cofactor. None means that the curve has no such map. A binary curve
        has the map that `reference/binary/curve.py` states.
        """

    def differential_add(self, a: Value, b: Value, difference: Value) -> Value:
        """Return a + b from a - b. Montgomery curves only."""


class SigningOpsOf(Protocol[Element_contra, G1_contra, Table]):
    """The arithmetic of ECDSA and EdDSA, between their hashes.

    A secret is a value of Fr, and `table` is what `widen` made of the generator's. A key is a
    proven point, with its own table or None. e, r, s and ECDSA's nonce are as long as the order.
    EdDSA's nonce and challenge are equally long, need not be reduced, and need an Edwards curve.
    """

    def widen(self, table: Table) -> Table:
        """Return the generator's table, with any more multiples that verification uses."""

    def ecdsa_sign(
        self, table: Table, secret: Element_contra, e: bytes, nonce: bytes
    ) -> bytes | None:
        """Return r and then s; None if the nonce is not below the order, or r or s is 0."""

    def ecdsa_verify_vartime(
        self, table: Table, key: G1_contra, key_table: Table | None, e: bytes, r: bytes, s: bytes
    ) -> bool:
        """Check a signature whose r and s are above 0 and below the order."""

    def eddsa_commit(self, table: Table, nonce: bytes) -> bytes:
        """Return x and then y of the nonce times the generator."""

    def eddsa_respond(self, secret: Element_contra, nonce: bytes, challenge: bytes) -> bytes:
        """Return s, which is nonce + challenge * secret."""

    def eddsa_recommit_vartime(
        self, table: Table, key: G1_contra, key_table: Table | None, s: bytes, challenge: bytes
    ) -> bytes:
        """Return x and then y of s * generator - challenge * key, for an s below the order."""


class ExchangeOpsOf(Protocol[Element_contra, G1_contra, Table_contra]):
    """Diffie-Hellman. A result is the bytes of a first coordinate, or None at infinity."""

    def agree(
        self, key: G1_contra, key_table: Table_contra | None, secret: Element_contra
    ) -> bytes | None:
        """Multiply a proven point, which has its table or None, by a value of Fr."""

    def ladder(self, u: bytes, scalar: bytes) -> bytes | None:
        """Multiply the point of a Montgomery curve or its twist whose x is u modulo p.

        u is as long as p, and the scalar is not reduced.
        """


class PairingOpsOf(Protocol[G2Ops_co, GTOps_co, G1_contra, G2_contra, Lines, Element, Trace]):
    """A pairing. A value of GT is an element of the top field of the tower."""

    @property
    def g2(self) -> G2Ops_co:
        """G2, which is G1 if the pairing is symmetric."""

    @property
    def gt(self) -> GTOps_co:
        """GT. Only `equal` and `in_subgroup` accept values that are not proven."""

    def prepare(self, q: G2_contra) -> Lines:
        """Return the lines of the Miller loop for a proven point other than the identity.

        It is of the group that the loop runs on: G1 if the family says `loops_on_g1`, else G2.
        """

    def miller(
        self, terms: Sequence[tuple[G1_contra, G2_contra, Lines | None]], finish: bool
    ) -> Element:
        """Multiply the Miller values of (P, Q, lines or None), with no point the identity.

        P is in G1 and Q in G2. The lines are those of the one that the loop runs on.
        With `finish`, go on to the final exponentiation.
        """

    def final_exp(self, f: Element) -> Element: ...

    def trace(self, f: Element) -> Trace:
        """Return the trace down to the field below the top one. Only if the family `has_traces`."""

    def trace_pow(self, trace: Trace, scalar: bytes) -> Trace:
        """Return the trace of g^scalar from the trace of g in GT."""


class CurveOpsOf(Protocol[Element, Residue, Value, Table, PairingOps_co]):
    """Everything that a backend offers for one curve."""

    @property
    def kernel(self) -> str:
        """What does its arithmetic: one of the C's kernels, or "python"."""

    @property
    def fields(self) -> Mapping[int, FieldOpsOf[Element]]:
        """Fp and its extensions, by degree. On a binary curve, 1 gives a `BinaryFieldOpsOf`."""

    @property
    def scalars(self) -> FieldOpsOf[Residue]: ...
    @property
    def g1(self) -> PointOpsOf[Residue, Value, Table]: ...
    @property
    def signing(self) -> SigningOpsOf[Residue, Value, Table]:
        """Only for groups whose points have both x and y."""

    @property
    def exchange(self) -> ExchangeOpsOf[Residue, Value, Table]: ...
    @property
    def pairing(self) -> PairingOps_co | None: ...

    def field_vectors(self, field: Any) -> "FieldVectorOpsOf[Any, Any]":
        """Return the vectors of `scalars`, or of one of `fields`."""

    def point_vectors(self, points: Any) -> "PointVectorOpsOf[Any, Any, Any, Any, Any]":
        """Return the vectors of G1 or of G2."""

    def gt_vectors(self) -> "GroupVectorOpsOf[Any, Any, Any, Any, Any]": ...


FieldOps: TypeAlias = FieldOpsOf[FieldHandle]
BinaryFieldOps: TypeAlias = BinaryFieldOpsOf[FieldHandle]
PointOps: TypeAlias = PointOpsOf[FieldHandle, PointHandle, TableHandle]
SigningOps: TypeAlias = SigningOpsOf[FieldHandle, PointHandle, TableHandle]
GTOps: TypeAlias = GroupOpsOf[FieldHandle, TableHandle]
PairingOps: TypeAlias = PairingOpsOf[
    PointOps, GTOps, PointHandle, PointHandle, LinesHandle, FieldHandle, FieldHandle
]
CurveOps: TypeAlias = CurveOpsOf[FieldHandle, FieldHandle, PointHandle, TableHandle, PairingOps]
