"""The backend interface, as calls through a curve's descriptor (csrc/interface.h).

A handle is a cffi array that owns a value in its C form. cffi releases the GIL around each call.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar

from ..._params.integers import byte_length
from ..interface.curves import (
    FieldHandle,
    LinesHandle,
    PointHandle,
    Reading,
    SignRule,
    TableHandle,
    Verdict,
)

if TYPE_CHECKING:
    from ..interface.vectors import FieldVectorOpsOf, GroupVectorOpsOf, PointVectorOpsOf
    from .group_vectors import Shifts
    from .vectors import Array

_Handle = TypeVar("_Handle")
_Caller: TypeAlias = Callable[..., object]
"""Calls its first argument with the rest: `operator.call`, or the quicker `Library.call`."""

# The verdicts of csrc/interface.h on bytes that are a point.
_MEMBER, _ON_CURVE = 0, 1


def allocator(ffi: Any, size: int) -> Callable[[], Any]:
    """Return a maker of arrays. Its caller's annotation says which kind of handle they are."""
    return partial(ffi.new, ffi.typeof(f"int64_t[{-(-size // 8)}]"))


def _bytes_allocator(ffi: Any, size: int) -> Callable[[], Any]:
    return partial(ffi.new, ffi.typeof(f"uint8_t[{size}]"))


def _returning(new: Callable[[], _Handle], function: Any) -> Callable[..., _Handle]:
    """Turn a C function whose first parameter is its output into one that returns it."""

    def call(*arguments: object) -> _Handle:
        result = new()
        function(result, *arguments)
        return result

    return call


def _binary(
    new: Callable[[], _Handle], call: _Caller, function: Any
) -> Callable[[_Handle, _Handle], _Handle]:
    """As `_returning`, for the commonest calls, which take longer than their arithmetic."""

    def binary(a: _Handle, b: _Handle) -> _Handle:
        call(function, result := new(), a, b)
        return result

    return binary


class NativeField:
    """Implements `FieldOps`."""

    def __init__(self, ffi: Any, c: Any, call: _Caller) -> None:
        new: Callable[[], FieldHandle] = allocator(ffi, c.size)
        self.new = new
        # Reading a member of a descriptor costs a third as much as calling it.
        self._decode, self._encode, self._equal = c.decode, c.encode, c.equal
        self.descriptor, self._degree, self._buffer = c, c.degree, ffi.buffer
        self._new_bytes = _bytes_allocator(ffi, c.encoded_size)
        self.add, self.sub = _binary(new, call, c.add), _binary(new, call, c.sub)
        self.mul, self.neg = _binary(new, call, c.mul), _returning(new, c.neg)
        self.inverse, self.frobenius = _returning(new, c.inverse), _returning(new, c.frobenius)
        self.sign: Callable[..., int] = c.sign
        self._reduce, self._pow = c.reduce, _returning(new, c.pow_vartime)

    def decode(self, data: bytes) -> FieldHandle | None:
        result = self.new()
        return result if self._decode(result, data, 1) else None

    def reduce(self, data: bytes) -> FieldHandle:
        self._reduce(result := self.new(), data, len(data) // self._degree, 1)
        return result

    def encode(self, a: FieldHandle) -> bytes:
        self._encode(data := self._new_bytes(), a, 1)
        encoded: bytes = self._buffer(data)[:]
        return encoded

    def equal(self, a: FieldHandle, b: FieldHandle) -> bool:
        return bool(self._equal(a, b))

    def is_square(self, a: FieldHandle) -> bool:
        return bool(self.descriptor.is_square(a))

    def pow_vartime(self, a: FieldHandle, exponent: int) -> FieldHandle:
        size = byte_length(exponent)
        return self._pow(a, exponent.to_bytes(size), size)

    def sqrt(self, a: FieldHandle) -> FieldHandle | None:
        result = self.new()
        return result if self.descriptor.sqrt(result, a) else None


class NativeBinaryField(NativeField):
    """Implements `BinaryFieldOps`."""

    def __init__(self, ffi: Any, c: Any, call: _Caller) -> None:
        super().__init__(ffi, c, call)
        self.trace: Callable[..., int] = c.trace
        self.half_trace = _returning(self.new, c.half_trace)


class NativeGroup(Generic[_Handle]):
    """Implements `GroupOpsOf`."""

    def __init__(self, ffi: Any, c: Any) -> None:
        self._ffi, self._c = ffi, c
        new: Callable[[], _Handle] = allocator(ffi, c.size)
        self.new = new
        self.identity, self.neg = _returning(new, c.identity), _returning(new, c.neg)
        self._mul, self._mul_fixed = _returning(new, c.mul), _returning(new, c.mul_fixed)

    def equal(self, a: _Handle, b: _Handle) -> bool:
        return bool(self._c.equal(a, b))

    def in_subgroup(self, a: _Handle) -> bool:
        return bool(self._c.in_subgroup(a))

    def mul(self, a: _Handle, scalar: bytes, proven: bool) -> _Handle:
        return self._mul(a, scalar, len(scalar), proven)

    def precompute(self, a: _Handle) -> TableHandle | None:
        if not self._c.precompute:
            return None
        new: Callable[[], TableHandle] = allocator(self._ffi, self._c.table_size)
        return _returning(new, self._c.precompute)(a)

    def mul_fixed(self, table: TableHandle, scalar: bytes) -> _Handle:
        return self._mul_fixed(table, scalar, len(scalar))


class NativePoints(NativeGroup[PointHandle]):
    """Implements `PointOps`."""

    def __init__(self, ffi: Any, c: Any, call: _Caller, coordinate_count: int = 2) -> None:
        super().__init__(ffi, c.group)
        new, self._to_affine, self._read = self.new, c.to_affine, c.read
        self._new_coordinate: Callable[[], FieldHandle] = allocator(ffi, c.field.size)
        self._coordinate_count = coordinate_count
        self._from_affine = _returning(new, c.from_affine)
        self.descriptor = c
        self._map = _returning(new, c.map) if c.map else None
        self.add = _binary(new, call, c.group.add)
        self.differential_add = _returning(new, c.differential_add)
        self.clear_cofactor = _returning(new, c.clear_cofactor)

    def map(self, elements: Sequence[FieldHandle], clear: bool) -> PointHandle | None:
        first, second, *_ = *elements, self._ffi.NULL
        return self._map(first, second, clear) if self._map else None

    def from_affine(self, coordinates: Sequence[FieldHandle]) -> PointHandle:
        return self._from_affine(coordinates[0], coordinates[-1])

    def to_affine(self, a: PointHandle) -> tuple[FieldHandle, ...]:
        coordinates = self._new_coordinate(), self._new_coordinate()
        return coordinates[: self._coordinate_count] if self._to_affine(*coordinates, a) else ()

    def read(
        self, x: bytes | None, y: bytes | None, rule: SignRule, sign: int, test: bool
    ) -> Reading[PointHandle, FieldHandle] | Verdict:
        point, null = self.new(), self._ffi.NULL
        coordinates = self._new_coordinate(), self._new_coordinate()
        verdict = self._read(point, *coordinates, x or null, y or null, rule, sign, test)
        if verdict > _ON_CURVE:
            return Verdict(verdict)
        return point, coordinates[: self._coordinate_count], verdict == _MEMBER


class NativeSigning:
    """Implements `SigningOps`."""

    def __init__(self, ffi: Any, curve: Any) -> None:
        c, size = curve.signing, curve.scalars.encoded_size
        new_table: Callable[[], TableHandle] = allocator(ffi, c.table_size)
        self.widen = _returning(new_table, c.widen)
        self._sign, self._verify_vartime = c.ecdsa_sign, c.ecdsa_verify_vartime
        self._commit, self._respond = c.eddsa_commit, c.eddsa_respond
        self._recommit_vartime = c.eddsa_recommit_vartime
        self._new_xy = _bytes_allocator(ffi, 2 * curve.g1.field.encoded_size)
        self._new_s, self._new_rs = _bytes_allocator(ffi, size), _bytes_allocator(ffi, 2 * size)
        self._buffer: Callable[[Any], bytes] = ffi.buffer
        self._null = ffi.NULL

    def ecdsa_sign(
        self, table: TableHandle, secret: FieldHandle, e: bytes, nonce: bytes
    ) -> bytes | None:
        rs = self._new_rs()
        return self._buffer(rs)[:] if self._sign(rs, table, secret, e, nonce) else None

    def ecdsa_verify_vartime(
        self,
        table: TableHandle,
        key: PointHandle,
        key_table: TableHandle | None,
        e: bytes,
        r: bytes,
        s: bytes,
    ) -> bool:
        return bool(self._verify_vartime(table, key, key_table or self._null, e, r, s))

    def eddsa_commit(self, table: TableHandle, nonce: bytes) -> bytes:
        self._commit(xy := self._new_xy(), table, nonce, len(nonce))
        return self._buffer(xy)[:]

    def eddsa_respond(self, secret: FieldHandle, nonce: bytes, challenge: bytes) -> bytes:
        self._respond(s := self._new_s(), secret, nonce, challenge, len(nonce))
        return self._buffer(s)[:]

    def eddsa_recommit_vartime(
        self,
        table: TableHandle,
        key: PointHandle,
        key_table: TableHandle | None,
        s: bytes,
        challenge: bytes,
    ) -> bytes:
        xy, rows = self._new_xy(), key_table or self._null
        self._recommit_vartime(xy, table, key, rows, s, challenge, len(challenge))
        return self._buffer(xy)[:]


class NativeExchange:
    """Implements `ExchangeOpsOf`."""

    def __init__(self, ffi: Any, curve: Any) -> None:
        self._agree, self._ladder = curve.exchange.agree, curve.exchange.ladder
        self._new_x = _bytes_allocator(ffi, curve.g1.field.encoded_size)
        self._buffer: Callable[[Any], bytes] = ffi.buffer
        self._null = ffi.NULL

    def agree(
        self, key: PointHandle, key_table: TableHandle | None, secret: FieldHandle
    ) -> bytes | None:
        x = self._new_x()
        return self._buffer(x)[:] if self._agree(x, key, key_table or self._null, secret) else None

    def ladder(self, u: bytes, scalar: bytes) -> bytes | None:
        x = self._new_x()
        return self._buffer(x)[:] if self._ladder(x, u, scalar, len(scalar)) else None


class NativePairing:
    """Implements `PairingOps`."""

    def __init__(self, ffi: Any, c: Any, call: _Caller, trace_field: NativeField) -> None:
        self._ffi, self._scratch_size = ffi, c.miller_scratch_size
        self.g2 = NativePoints(ffi, c.g2, call)
        self.gt: NativeGroup[FieldHandle] = NativeGroup(ffi, c.gt)
        new_lines: Callable[[], LinesHandle] = allocator(ffi, c.lines_size)
        self.prepare = _returning(new_lines, c.prepare)
        self.final_exp = _returning(self.gt.new, c.final_exp)
        self.trace = _returning(trace_field.new, c.trace)
        self._miller = _returning(self.gt.new, c.miller)
        self._trace_pow = _returning(trace_field.new, c.trace_pow)

    def miller(
        self, terms: Sequence[tuple[PointHandle, PointHandle, LinesHandle | None]], finish: bool
    ) -> FieldHandle:
        ffi = self._ffi
        pairs = [(p, q, ffi.NULL if lines is None else lines) for p, q, lines in terms]
        scratch = ffi.new("int64_t[]", -(-len(pairs) * self._scratch_size // 8))
        return self._miller(ffi.new("mc_pair[]", pairs), len(pairs), finish, scratch)

    def trace_pow(self, trace: FieldHandle, scalar: bytes) -> FieldHandle:
        return self._trace_pow(trace, scalar, len(scalar))


class NativeCurve:
    """Implements `CurveOps`."""

    def __init__(self, ffi: Any, c: Any, call: _Caller = operator.call) -> None:
        self._ffi, self._c = ffi, c
        self.kernel: str = ffi.string(c.kernel).decode()
        tower = [c.fields[i] for i in range(c.field_count)]
        self.fields = {
            int(field.degree): (NativeBinaryField if field.trace else NativeField)(ffi, field, call)
            for field in tower
        }
        self.scalars = NativeField(ffi, c.scalars, call)
        # Exactly the groups whose points have both x and y have the steps of signing, or a pairing.
        self.g1 = NativePoints(ffi, c.g1, call, 2 if c.signing or c.pairing else 1)
        if c.signing:
            self.signing = NativeSigning(ffi, c)
        self.exchange = NativeExchange(ffi, c)
        self.pairing = (
            NativePairing(ffi, c.pairing, call, self.fields[tower[-2].degree])
            if c.pairing
            else None
        )

    # Many programs have no vector, so these import their code when it is first wanted.

    def field_vectors(self, field: Any) -> FieldVectorOpsOf[FieldHandle, Array]:
        from .vectors import NativeFieldVectors  # noqa: PLC0415

        return NativeFieldVectors(self._ffi, self._c, field.descriptor)

    def point_vectors(
        self, points: Any
    ) -> PointVectorOpsOf[PointHandle, Array, Array, TableHandle, Shifts]:
        from .group_vectors import NativePointVectors  # noqa: PLC0415

        return NativePointVectors(self._ffi, self._c, points.descriptor, points)

    def gt_vectors(self) -> GroupVectorOpsOf[FieldHandle, Array, Array, TableHandle, Shifts]:
        from .group_vectors import NativeGroupVectors  # noqa: PLC0415

        return NativeGroupVectors(self._ffi, self._c, self._c.pairing.gt)
