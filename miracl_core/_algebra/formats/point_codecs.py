"""The layouts of points. Each decoder accepts exactly what its encoder writes.

Both work on the bytes of coordinates, so that a whole vector's arithmetic is one call to the
backend. A decoder here only checks lengths and flags, and the backend's `read` does the rest.
"""

from abc import ABC, abstractmethod
from typing import TypeAlias

from ..._backends.interface.curves import SignRule, Verdict
from ..._base.errors import InvalidEncoding, InvalidPoint, MiraclError, NotOnCurve
from ..equation import Equation
from ..field import Field

Affine: TypeAlias = tuple[bytes, ...]
"""A point's coordinates, each as `FieldElement.to_bytes` writes it; none at infinity."""

Parsed: TypeAlias = tuple[bytes | None, bytes | None, SignRule, int] | tuple[()]
"""The x, y, rule and sign for the backend's `read`; or nothing, for the point at infinity.

The finite points of one format and form all have the same coordinates missing, and the same rule.
"""

_REFUSALS: dict[Verdict, tuple[type[MiraclError], str]] = {
    Verdict.UNREDUCED: (InvalidEncoding, "a coordinate is not below the prime"),
    Verdict.OFF_CURVE: (NotOnCurve, "the point is not on the curve"),
    Verdict.NO_ROOT: (NotOnCurve, "no point of the curve has this coordinate"),
    Verdict.NO_SIGN: (InvalidEncoding, "the sign bit is set for a coordinate that has no sign"),
    Verdict.WRONG_SIGN: (InvalidEncoding, "the sign flag does not match y"),
    Verdict.AMBIGUOUS: (InvalidPoint, "the mcl format cannot tell this point from its negative"),
}


def check_length(data: bytes, what: str, *sizes: int) -> None:
    if len(data) not in sizes:
        raise InvalidEncoding(f"{what} is {' or '.join(map(str, sizes))} bytes, got {len(data)}")


def both(data: bytes) -> Parsed:
    """Cut x and then y apart."""
    size = len(data) // 2
    return data[:size], data[size:], SignRule.UNSIGNED, 0


def coefficients_of(field: Field, coordinate: bytes) -> list[bytes]:
    """Cut a coordinate into its coefficients over Fp, the highest first."""
    return [coordinate[i : i + field._width] for i in range(0, field._size, field._width)]


def swapped(field: Field, data: bytes) -> bytes:
    """Reverse the order of the coefficients in each of some coordinates."""
    coordinates = (data[i : i + field._size] for i in range(0, len(data), field._size))
    return b"".join(part for c in coordinates for part in coefficients_of(field, c)[::-1])


def _first_nonzero(coefficients: list[bytes]) -> bytes:
    zero = bytes(len(coefficients[0]))
    return next((c for c in coefficients[:-1] if c != zero), coefficients[-1])


def sgn0(field: Field, y: bytes) -> int:
    """Return sgn0 of RFC 9380: the parity of the lowest coefficient that is not zero."""
    return (y if field.degree == 1 else _first_nonzero(coefficients_of(field, y)[::-1]))[-1] & 1


def is_larger(field: Field, y: bytes) -> bool:
    """Compare y with -y, which the highest coefficient that is not zero decides."""
    highest = y if field.degree == 1 else _first_nonzero(coefficients_of(field, y))
    return highest > (field.characteristic // 2).to_bytes(field._width)


def with_flags(data: bytes, flags: int) -> bytes:
    return bytes([data[0] | flags]) + data[1:]


def take_flags(data: bytes, mask: int) -> tuple[int, bytes]:
    return data[0] & mask, bytes([data[0] & ~mask]) + data[1:]


class Codec(ABC):
    forms: tuple[bool, ...] = (True, False)
    """The values that `compressed` may have, the default first."""
    is_text = False
    is_lowest_first = False
    """Whether the bytes hold a coordinate's lowest coefficient first."""
    _refusals = _REFUSALS

    @property
    def literal(self) -> "Codec":
        """The codec for a reader that accepts points outside the subgroup."""
        return self

    @abstractmethod
    def encode(self, curve: Equation, point: Affine, compressed: bool) -> bytes: ...
    @abstractmethod
    def decode(self, curve: Equation, data: bytes) -> Parsed: ...

    def refusal(self, verdict: Verdict) -> MiraclError:
        """Return the error for the backend's verdict, in this format's words."""
        kind, cause = self._refusals[verdict]
        return kind(cause)

    def hint(self, curve: Equation, data: bytes) -> str:
        """Name a mistake in refused bytes that leaves no one point to read from them."""
        return ""


class Prefixed(Codec):
    """SEC 1, section 2.3.3, which MIRACL Core extends to Edwards curves and to G2."""

    def _sign(self, curve: Equation, x: bytes, y: bytes) -> int:
        return sgn0(curve.field, y)

    def encode(self, curve: Equation, point: Affine, compressed: bool) -> bytes:
        if not point:
            return b"\0"
        x, y = point
        return bytes([2 + self._sign(curve, x, y)]) + x if compressed else b"\4" + x + y

    def decode(self, curve: Equation, data: bytes) -> Parsed:
        if data == b"\0" and curve.form != "edwards":
            return ()
        size = curve.field._size
        if data[:1] == b"\4":
            check_length(data, "an uncompressed point", 2 * size + 1)
            return both(data[1:])
        if data[:1] in (b"\2", b"\3"):
            check_length(data, "a compressed point", size + 1)
            return data[1:], None, SignRule.SGN0, data[0] & 1
        check_length(data, "a point", size + 1, 2 * size + 1)
        raise InvalidEncoding("the first byte is not 02, 03 or 04")

    def hint(self, curve: Equation, data: bytes) -> str:
        if len(data) != curve.field._size:
            return ""
        return "if this is x alone, its prefix is missing, and 02 and 03 give different points"


class BinaryPrefixed(Prefixed):
    """SEC 1 over GF(2^m), where the sign is that of y/x; on a supersingular curve, that of y."""

    _refusals = _REFUSALS | {
        Verdict.UNREDUCED: (InvalidEncoding, "a coordinate has more bits than the field's degree")
    }

    def _sign(self, curve: Equation, x: bytes, y: bytes) -> int:
        return curve.sign(curve.field._reduce([x]), curve.field._reduce([y]))


class XOnly(Codec):
    """The x of a Montgomery point. The identity is written as 0, which is read as (0, 0)."""

    def __init__(self, *, little_endian: bool) -> None:
        self._step = -1 if little_endian else 1

    def encode(self, curve: Equation, point: Affine, compressed: bool) -> bytes:
        return point[0][:: self._step] if point else bytes(curve.field._size)

    def decode(self, curve: Equation, data: bytes) -> Parsed:
        check_length(data, "a point", curve.field._size)
        return data[:: self._step], None, SignRule.UNSIGNED, 0


class Rfc8032(Codec):
    """RFC 8032, sections 5.1.2 and 5.2.2: little-endian y, with the parity of x in the top bit."""

    forms = (True,)

    @staticmethod
    def _size(field: Field) -> int:
        return field.characteristic.bit_length() // 8 + 1

    @staticmethod
    def pack(x: bytes, y: bytes, size: int) -> bytes:
        return with_flags(y.rjust(size, b"\0"), (x[-1] & 1) << 7)[::-1]

    def encode(self, curve: Equation, point: Affine, compressed: bool) -> bytes:
        x, y = point
        return self.pack(x, y, self._size(curve.field))

    def decode(self, curve: Equation, data: bytes) -> Parsed:
        field = curve.field
        check_length(data, "a point", self._size(field))
        sign, data = take_flags(data[::-1], 0x80)
        if any(data[: -field._size]):
            raise self.refusal(Verdict.UNREDUCED)
        return None, data[-field._size :], SignRule.SGN0, sign >> 7


class Rfc9496(Codec):
    """RFC 9496's s, little-endian."""

    forms = (True,)
    _refusals = _REFUSALS | {
        Verdict.UNREDUCED: (InvalidEncoding, "the number is not below the prime"),
        Verdict.WRONG_SIGN: (InvalidEncoding, "the number is odd, which RFC 9496 calls negative"),
        Verdict.OFF_CURVE: (NotOnCurve, "no element of the group has this encoding"),
    }

    def encode(self, curve: Equation, point: Affine, compressed: bool) -> bytes:
        return point[0][::-1]

    def decode(self, curve: Equation, data: bytes) -> Parsed:
        check_length(data, "an element", curve.field._size)
        return data[::-1], None, SignRule.UNSIGNED, 0


class Zcash(Codec):
    """Three flags in the first byte (draft-irtf-cfrg-pairing-friendly-curves, serialization)."""

    _COMPRESSED, _INFINITY, _LARGER = 0x80, 0x40, 0x20

    def encode(self, curve: Equation, point: Affine, compressed: bool) -> bytes:
        if not point:
            zeros = bytes(curve.field._size * (1 if compressed else 2))
            return with_flags(zeros, self._INFINITY | self._COMPRESSED * compressed)
        x, y = point
        if compressed:
            return with_flags(x, self._COMPRESSED | self._LARGER * is_larger(curve.field, y))
        return x + y

    def decode(self, curve: Equation, data: bytes) -> Parsed:
        size = curve.field._size
        check_length(data, "a point", size, 2 * size)
        flags, body = take_flags(data, 0xE0)
        compressed = bool(flags & self._COMPRESSED)
        if compressed != (len(data) == size):
            state = "set" if compressed else "clear"
            raise InvalidEncoding(
                f"the compression flag is {state} on a point of {len(data)} bytes"
            )
        if flags & self._INFINITY:
            if flags & self._LARGER or any(body):
                raise InvalidEncoding("the infinity flag is set, but so are other bits")
            return ()
        if compressed:
            return body, None, SignRule.LARGER, bool(flags & self._LARGER)
        if not flags:
            return both(body)
        if None in map(curve.field._ops.decode, (body[:size], body[size:])):
            raise self.refusal(Verdict.UNREDUCED)
        raise InvalidEncoding("the sign flag is set on an uncompressed point")


class Arkworks(Codec):
    """ark-serialize's default: little-endian coordinates, with two flags in the last byte."""

    is_lowest_first = True
    _LARGER, _INFINITY = 0x80, 0x40

    def encode(self, curve: Equation, point: Affine, compressed: bool) -> bytes:
        x, y = point or (bytes(curve.field._size),) * 2
        flags = self._LARGER * is_larger(curve.field, y) if point else self._INFINITY
        return with_flags(x if compressed else y + x, flags)[::-1]

    def decode(self, curve: Equation, data: bytes) -> Parsed:
        size = curve.field._size
        check_length(data, "a point", size, 2 * size)
        flags, body = take_flags(data[::-1], 0xC0)
        larger = bool(flags & self._LARGER)
        if flags & self._INFINITY:
            if larger or any(body):
                raise InvalidEncoding("the infinity flag is set, but so are other bits")
            return ()
        return body[-size:], body[:-size] or None, SignRule.LARGER, larger


class Mcl(Codec):
    """mcl's `serialize`: little-endian x, with the parity of y's constant term in the top bit.

    Zero bytes are the identity. So the format cannot hold an even (0, y), nor tell y from -y when
    the constant term is 0; such points are refused, and no subgroup is known to have one.
    """

    forms = (True,)
    is_lowest_first = True

    def _parity(self, field: Field, y: bytes) -> int:
        if y.endswith(bytes(field._width)) and any(y):
            raise self.refusal(Verdict.AMBIGUOUS)
        return y[-1] & 1

    def encode(self, curve: Equation, point: Affine, compressed: bool) -> bytes:
        if not point:
            return bytes(curve.field._size)
        data = with_flags(point[0], self._parity(curve.field, point[1]) << 7)[::-1]
        if not any(data):
            raise InvalidPoint("the mcl format cannot tell this point from the identity")
        return data

    def decode(self, curve: Equation, data: bytes) -> Parsed:
        check_length(data, "a point", curve.field._size)
        if not any(data):
            return ()
        sign, body = take_flags(data[::-1], 0x80)
        return body, None, SignRule.CONSTANT_TERM, sign >> 7


class Ethereum(Codec):
    """EIP-196, EIP-197 and EIP-2537: big-endian x and y, and zero bytes for the identity."""

    forms = (False,)

    def __init__(self, *, padding: int, lowest_first: bool) -> None:
        self._padding, self._step = padding, 1 if lowest_first else -1
        self.is_lowest_first = lowest_first

    def encode(self, curve: Equation, point: Affine, compressed: bool) -> bytes:
        field = curve.field
        point = point or (bytes(field._size),) * 2
        parts = (part for c in point for part in coefficients_of(field, c)[:: -self._step])
        return b"".join(bytes(self._padding) + part for part in parts)

    def decode(self, curve: Equation, data: bytes) -> Parsed:
        field = curve.field
        width = self._padding + field._width
        check_length(data, "a point", 2 * field.degree * width)
        if not any(data):
            return ()
        words = [data[i : i + width] for i in range(0, len(data), width)]
        if any(any(word[: self._padding]) for word in words):
            raise InvalidEncoding(f"the top {self._padding} bytes of a coordinate are not zero")
        halves = words[: field.degree], words[field.degree :]
        body = b"".join(word[self._padding :] for half in halves for word in half[:: -self._step])
        return both(body)
