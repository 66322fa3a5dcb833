"""Vectors of points and of GT: their sums of multiples, and reading and writing points."""

import operator
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from ..interface.curves import PointHandle, PointOps, SignRule, TableHandle
from .vectors import Array, NativeFieldVectors, NativeVectors, runs
from .wrappers import NativeField

_Item = TypeVar("_Item")

_WINDOWS = range(2, 17)
_MAX_TABLE_SIZE = 2**28
# With fewer terms than this, Straus's method is the quicker, though it hides the scalars.
_FEW_TERMS = 8


class Plan(NamedTuple):
    """`mc_plan` of csrc/interface.h, after what it costs in additions."""

    cost: float
    window: int
    digits: int
    is_split: bool


class Shifts(NamedTuple):
    plan: Plan
    address: Array
    owner: Array


def _plan(terms: int, bits: int, window: int, is_split: bool, has_table: bool = False) -> Plan:
    """Return the plan for so many scalars, whose `bits` include a sign.

    A bucket takes its first term for nothing, and two additions to weigh; the rest of its cost is
    its memory. Each bit of the windows ends with a doubling and an addition, which are not shared.
    """
    digits = -(-bits // window)
    row = 2.5 * 2 ** (window - 1) + 4 * window
    return Plan(digits * terms + (1 if has_table else digits) * row, window, digits, is_split)


@lru_cache(maxsize=256)
def best_plan(count: int, bits: int, parts: int, part_bits: int) -> Plan:
    """Return the cheapest way to sum `count` multiples with no table. With one part, none split."""
    plans = [_plan(count, bits + 1, window, False) for window in _WINDOWS]
    if parts > 1:
        plans += [_plan(count * parts, part_bits, window, True) for window in _WINDOWS]
    return min(plans)


def _bits(scalars: bytes, size: int) -> int:
    """Return a bound on the length of big-endian scalars, in whole bytes unless it is under one."""
    for column in range(size - 1):
        if scalars[column::size].strip(b"\0"):
            return 8 * (size - column)
    return max(scalars[size - 1 :: size]).bit_length()


class NativeGroupVectors(NativeVectors[_Item]):
    """Implements `GroupVectorOpsOf`."""

    def __init__(self, ffi: Any, curve: Any, c: Any) -> None:
        self._scalar_bits: int = 8 * curve.scalars.encoded_size
        super().__init__(ffi, curve, c, self._scalar_bits)

    def _aligned(self, size: int) -> tuple[Array, Array]:
        """Return the address of so many bytes, and the array that must outlive its use."""
        owner = self._allocate(self._bytes, size + 64)
        return owner + -int(self._ffi.cast("uintptr_t", owner)) % 64, owner

    def in_subgroup(self, a: Array) -> bytes:
        def write(flags: Array) -> None:
            for i, count in runs(self.length(a), self._scale_limit):
                values = a + i * self._size
                self._loops.test(self._c.in_subgroup, flags + i, values, self._size, count)

        return self._written(self.length(a), write)

    def scale_fixed(self, table: TableHandle, factors: Array) -> Array:
        step = self._items.factor_size
        shape = len(factors) // step, 0, step
        return self._each(self._items.scale_fixed, table, factors, shape, self._scale_limit)

    def msm(self, a: Array, scalars: bytes, proven: bool) -> _Item:
        count, scratch = self.length(a), self._allocate(self._bytes, self._c.msm_scratch_size)
        self._c.msm(
            r := self._new_item(), a, scalars, len(scalars) // count, count, proven, scratch
        )
        return r

    def _in_c(self, plan: Plan, proven: bool, table: Array) -> Any:
        return self._ffi.new("mc_plan *", (plan.window, plan.digits, proven, plan.is_split, table))

    def shifts(self, a: Array) -> Shifts | None:
        c, length = self._c, self.length(a)
        plan = min(_plan(length, self._scalar_bits + 1, window, False, True) for window in _WINDOWS)
        step = plan.digits * c.term_size
        if length * step > _MAX_TABLE_SIZE:
            return None
        table = Shifts(plan, *self._aligned(length * step))
        (scratch, _owner), in_c = self._aligned(c.plan_scratch_size), self._in_c(plan, True, a)
        for i, count in runs(length, self._scale_limit):
            c.msm_table(table.address + i * step, a + i * self._size, count, in_c, scratch)
        return table

    def msm_vartime(
        self, a: Array, scalars: bytes, proven: bool, table: tuple[Shifts, int] | None
    ) -> _Item:
        c, count = self._c, self.length(a)
        size = len(scalars) // count
        bits = _bits(scalars, size)
        plan = best_plan(count, bits, c.parts if proven else 1, c.part_bits)
        rows, address = plan.digits, self._ffi.NULL
        if table:
            shifts, first = table
            tabled = _plan(count, self._scalar_bits + 1, shifts.plan.window, False, True)
            if tabled.cost < plan.cost:
                plan, rows = tabled, 1
                address = shifts.address + first * plan.digits * c.term_size
        if count < _FEW_TERMS and not address and 2 * bits > 8 * size:
            return self.msm(a, scalars, proven)
        buckets = rows << plan.window - 1
        scratch, _owner = self._aligned(c.plan_scratch_size + buckets * (c.term_size + 1))
        in_c = self._in_c(plan, proven, address)
        c.msm_vartime(r := self._new_item(), a, scalars, size, count, in_c, scratch)
        return r


class NativePointVectors(NativeGroupVectors[PointHandle]):
    """Implements `PointVectorOpsOf`."""

    def __init__(self, ffi: Any, curve: Any, c: Any, points: PointOps) -> None:
        super().__init__(ffi, curve, c.group)
        self._points, self._single = c, points
        self._field = NativeFieldVectors(ffi, curve, c.field)
        self._encode = NativeField(ffi, c.field, operator.call).encode

    def _affine(self, a: Array) -> tuple[list[Array], bytes]:
        """Return a vector of each coordinate, and for each point whether it is at infinity."""
        field, denominator, length = self._field, self._points.denominator, self.length(a)
        width = self._size // self._points.field.size
        *numerators, z = (
            field.take(a, range(i, length * width, width)) for i in range(denominator + 1)
        )
        is_infinite = field.compare(z, field.zero)
        # With 1 in place of each 0, they share one inversion.
        indices = [length if flag else i for i, flag in enumerate(is_infinite)]
        inverses = field.inverse(field.take(field.join([z, field.one]), indices))
        return [field.scale(numerator, inverses) for numerator in numerators], is_infinite

    def write(self, a: Array) -> list[tuple[bytes, ...]]:
        if not self._points.denominator:
            singles = map(self._single.to_affine, self.unpack(a, 0, self.length(a)))
            return [tuple(map(self._encode, point)) for point in singles]
        (coordinates, is_infinite), size = self._affine(a), self._points.field.encoded_size
        encoded = map(self._field.encode, coordinates)
        columns = ([data[i : i + size] for i in range(0, len(data), size)] for data in encoded)
        points = zip(*columns, strict=True)
        return [() if flag else point for flag, point in zip(is_infinite, points, strict=True)]

    def read(self, xs: bytes, ys: bytes, rule: SignRule, signs: bytes, test: bool) -> Array | int:
        r, scratch, width = self._new(len(signs)), self._new(2), self._points.field.encoded_size
        # A root and a subgroup test take as long as a few multiplications on some curves.
        for i, count in runs(len(signs), self._scale_limit // 4):
            given = (data[i * width : (i + count) * width] or self._ffi.NULL for data in (xs, ys))
            target, rest = r + i * self._size, (rule, signs[i : i + count], test, count, scratch)
            if (valid := self._loops.read(self._points, target, *given, *rest)) < count:
                return int(i + valid)
        return r
