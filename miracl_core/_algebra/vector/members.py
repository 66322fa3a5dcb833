"""What vectors of points and of GT share. GT too is written additively here."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from itertools import repeat
from typing import TYPE_CHECKING, Any, Self, TypeAlias, TypeVar

from ..._base.arguments import as_bool
from ..element import GroupElement, PrimeOrderGroup, Scalar
from ..field import FieldElement
from ..threads import run, slices
from .base import Vector, at_index, check_lengths, for_each, listed, refuse_list
from .elements import FieldVector

if TYPE_CHECKING:
    from ..._backends.interface.vectors import GroupVectorOps, ShiftsHandle, VectorHandle
    from ..structure import Structure

Scalars: TypeAlias = FieldVector | Scalar

# A table costs as much as four multiplications, and saves two thirds of each.
TABLE_USES = 8

_Item = TypeVar("_Item", bound=GroupElement[Any, Any])


def is_scalar(k: object) -> bool:
    return isinstance(k, FieldElement) or hasattr(k, "__index__")


def heavy_slices(group: PrimeOrderGroup[Any], count: int, threads: int) -> list[slice]:
    """Cut a batch whose items each cost a multiplication."""
    return slices(count, threads, group._vectors.limit // group.order.bit_length() + 1)


def factors(group: PrimeOrderGroup[Any], k: FieldVector) -> VectorHandle:
    if k._owner is not group.curve.Fr:
        raise group.curve.Fr._mismatch(k._owner)
    return k._packed


class GroupVector(Vector[_Item]):
    """The base of vectors of points and of GT."""

    __slots__ = ("_shifts",)
    _owner: PrimeOrderGroup[Any]
    _ops: GroupVectorOps[Any]
    _shifts: tuple[ShiftsHandle, int] | None
    """The table that `precompute` made, and the index in it of this vector's first value."""

    @classmethod
    def _of(cls, owner: Structure, packed: VectorHandle, proven: bool = True) -> Self:
        self = super()._of(owner, packed, proven)
        self._shifts = None
        return self

    @classmethod
    def _packing(cls, group: PrimeOrderGroup[Any], members: list[_Item]) -> Self:
        packed = group._vectors.pack([value._value for value in members])
        return cls._of(group, packed, all(value._proven for value in members))

    @classmethod
    def _from(cls, group: PrimeOrderGroup[Any], values: Iterable[_Item]) -> Self:
        if not isinstance(values, Vector):
            return cls._packing(group, members(group, values))
        if values._owner is not group:
            raise group._mismatch(values._owner)
        assert isinstance(values, cls)
        return values

    @classmethod
    def _multiples(cls, base: _Item, k: FieldVector) -> Self:
        """Return one value times each scalar."""
        group, ops = base._group, base._group._vectors
        scalars, base = factors(group, k), base._checked()
        if (table := (base._tabled() if len(k) >= TABLE_USES else base)._table) is None:
            return cls._of(group, ops.scale(ops.pack([base._value]), scalars))
        return cls._of(group, ops.scale_fixed(table, scalars))

    def _coerced(self, values: Iterable[_Item]) -> Self:
        return self._from(self._owner, values)

    def _item(self, value: object) -> _Item:
        item: _Item = self._owner._element(value, self._proven)
        return item

    def _slice(self, indices: range) -> Self:
        part = super()._slice(indices)
        if self._shifts and indices.step == 1:
            part._shifts = self._shifts[0], self._shifts[1] + indices.start
        return part

    def _outsider(self, threads: int = 1) -> int | None:
        """Return the index of the first value outside the subgroup, if there is one."""
        if self._proven:
            return None
        parts = heavy_slices(self._owner, self._length, threads)
        jobs = (partial(self._ops.in_subgroup, self[part]._packed) for part in parts)
        if (index := b"".join(run(jobs, threads)).find(0)) >= 0:
            return index
        self._proven = True
        return None

    def in_subgroup(self) -> bool:
        """Say whether every value is in the prime-order subgroup.

        A vector that passes remembers it, so asking again costs nothing.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> E.G1.vector([E.G1.generator, E.G1(0, 2, check_subgroup=False)]).in_subgroup()
            False
        """
        return self._outsider() is None

    def _checked(self, check: bool = True, threads: int = 1) -> Self:
        if as_bool(check, "check_subgroup") and (index := self._outsider(threads)) is not None:
            raise at_index(index, self._owner._outside())
        return self

    def precompute(self) -> Self:
        """Return an equal vector with a table that speeds up its variable-time sums of multiples.

        Use it for fixed bases, such as a trusted setup, in `msm_vartime` or `multi_pow_vartime`.
        Slices with a step of 1 share the table, and it is not pickled. For 4,096 points of
        BLS12381's G1 it takes 9 MiB, saves a fifth of each sum, and pays for itself after some
        fifty. None is made of over 256 MiB, of values outside the subgroup or of a Montgomery
        curve, or on the Python backend.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> P = E.G1.generator
            >>> setup = (P * E.Fr.powers(10, 4)).precompute()
            >>> E.G1.msm_vartime(setup[:3], [1, 2, 3]) == 321 * P
            True
        """
        if self._shifts or not self or self._owner._x_only or not self.in_subgroup():
            return self
        tabled = self._like(self._packed)
        if (table := self._ops.shifts(self._packed)) is not None:
            tabled._shifts = table, 0
        return tabled

    def _singly(self, function: Callable[[Any, Any], _Item], others: Iterable[Any]) -> Self:
        """Compute item by item, for what the backend's loops cannot do outside the subgroup."""
        results = for_each(lambda pair: function(*pair), zip(self, others, strict=False))
        return self._packing(self._owner, results)

    def _partner(self, other: object) -> Self | None:
        """Return the other operand of a sum as a vector, which has one item if it was a value."""
        if isinstance(other, GroupElement):
            return self._packing(self._owner, [self._owner._member(other)])
        if not isinstance(other, GroupVector):
            refuse_list(other)
            return None
        partner = self._coerced(other)
        check_lengths(self._length, partner._length)
        return partner

    def _combine(
        self,
        other: object,
        bulk: Callable[[VectorHandle, VectorHandle], VectorHandle],
        single: Callable[[_Item, _Item], _Item],
    ) -> Self:
        """Add or subtract in one of two ways, which agree in the subgroup."""
        if self._owner.identity._is_neutral(other):
            other = self._owner.identity
        if (partner := self._partner(other)) is None:
            return NotImplemented  # type: ignore[no-any-return]
        self._owner._require_y()
        proven = self._proven and partner._proven
        if proven or self._owner._has_whole_law:
            return self._of(self._owner, bulk(self._packed, partner._packed), proven)
        return self._singly(single, partner if isinstance(other, Vector) else repeat(other))

    def _times(self, k: Scalars) -> Self:
        group = self._owner
        if isinstance(k, FieldVector):
            scalars = factors(group, k)
            check_lengths(self._length, k._length, (group._PLURAL, "scalars"))
        elif not is_scalar(k):
            refuse_list(k)
            return NotImplemented  # type: ignore[no-any-return]
        elif isinstance(k := group._check_scalar(k), int) and (
            not self._proven or k.bit_length() <= group._short_bits
        ):
            return self._singly(GroupElement._multiple, repeat(k))
        else:
            scalars = group.curve.Fr._vectors.pack([group.curve.Fr._coerce(k)])
        return self._of(group, self._ops.scale(self._checked()._packed, scalars))

    def _total(self) -> _Item:
        group = self._owner
        group._require_y()
        value = self._ops.sum(self._packed) if self else group.identity._value
        total: _Item = group._result(value, self._proven or not self)
        return total


def members(group: PrimeOrderGroup[Any], values: Iterable[_Item]) -> list[_Item]:
    """Return a user's values as a list, if all are of this group."""
    items, kind = listed(group, values, group._PLURAL), type(group.identity)
    if not all(type(value) is kind and value._group is group for value in items):
        for_each(group._member, items)
    return items
