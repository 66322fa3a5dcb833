"""What points and GT values share: the subgroup test, and multiplication by a scalar."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import (
    TYPE_CHECKING,
    Any,
    ClassVar,
    Generic,
    Self,
    SupportsIndex,
    TypeAlias,
    TypeGuard,
    TypeVar,
)

from .._backends.interface.curves import GroupOpsOf, TableHandle
from .._base.arguments import as_bool, as_int, int_or_none
from .._base.errors import InvalidPoint
from .._base.frozen import Value
from .displayed import SMALL, Displayed
from .field import Field, FieldElement
from .structure import Structure

if TYPE_CHECKING:
    from .._backends.interface.vectors import GroupVectorOps
    from .curve import Curve

Scalar: TypeAlias = FieldElement | SupportsIndex

_Handle = TypeVar("_Handle")


def is_vector(k: object) -> bool:
    """Say whether an operand is a vector of any field, without importing their code."""
    return type(k) is not FieldElement and isinstance(getattr(k, "_owner", None), Field)


class PrimeOrderGroup(Structure, Generic[_Handle]):
    """The base of G1, G2 and GT, which checks their scalars."""

    _ops: GroupOpsOf[_Handle, TableHandle]
    identity: GroupElement[Any, _Handle]
    _PLURAL: ClassVar[str]
    _x_only = False
    _has_whole_law = False
    """Whether the backend's sum and difference are right for values outside the subgroup."""

    if TYPE_CHECKING:

        @property
        def _vectors(self) -> GroupVectorOps[_Handle]: ...

    def __init__(self, curve: Curve, label: str, field: Field) -> None:
        super().__init__(curve, label)
        self.order = curve.order
        self.field = field
        # Below this length a scalar gains nothing from being split.
        self._short_bits = curve.order.bit_length() // (2 if field._numbers == 1 else 8) + 1

    def _check_scalar(self, k: Scalar) -> FieldElement | int:
        if not isinstance(k, FieldElement):
            return as_int(k, "a scalar that is not an Fr")
        if k._field is not self.curve.Fr:
            raise self.curve.Fr._mismatch(k._field)
        return k

    def _element(self, value: _Handle, proven: bool) -> Any:
        return self.identity._of(self, value, proven)

    def _result(self, value: _Handle, proven: bool) -> Any:
        """Make a value of a sum or a multiple."""
        return self._element(value, proven)

    def _member(self, value: object) -> Any:
        if not self.identity._same_group(value):
            kind = self._PLURAL.removesuffix("s")
            raise TypeError(f"expected a {kind} of {self.name}, got {type(value).__name__}")
        return value

    def _require_y(self) -> None:
        if self._x_only:
            raise TypeError(f"{self.name} has x-only points, which only differential_add can add")

    def _outside(self) -> InvalidPoint:
        return InvalidPoint(f"{self.name}: the value is outside the prime-order subgroup")

    def _reduced(self, k: FieldElement | int) -> bytes:
        """Return a scalar modulo the order, as bytes. That is right only inside the subgroup."""
        if isinstance(k, FieldElement):
            return k.to_bytes()
        return (k % self.order).to_bytes(self.curve.Fr._size)


_Group = TypeVar("_Group", bound=PrimeOrderGroup[Any])


class GroupElement(Displayed, Value, ABC, Generic[_Group, _Handle]):
    """The base of points and GT values.

    A value is "proven" once it is known to be in the prime-order subgroup. Only then may scalars be
    reduced and endomorphisms used. `in_subgroup` may set `_proven` later, which does not change the
    value.
    """

    __slots__ = ("_group", "_proven", "_table", "_value")
    _made_by = "a group, as in E.G1(x, y) or E.GT.from_bytes(data)"
    _NEUTRAL: ClassVar[int]
    """The int that stands for the identity, as it does at the start of `sum` and `math.prod`."""
    _group: _Group
    _value: _Handle
    _proven: bool
    _table: TableHandle | None

    @classmethod
    def _of(
        cls, group: _Group, value: _Handle, proven: bool, table: TableHandle | None = None
    ) -> Self:
        self = object.__new__(cls)
        self._group, self._value, self._proven, self._table = group, value, proven, table
        return self

    @abstractmethod
    def _canonical(self) -> bytes:
        """Return bytes that differ for any two values of the group."""

    @abstractmethod
    def _unproven_multiple(self, k: int) -> Self: ...

    @property
    def group(self) -> _Group:
        """The group that the value belongs to, such as `E.G1` or `E.GT`."""
        return self._group

    def is_identity(self) -> bool:
        """Say whether this is the identity of its group: 0 among points, and 1 in GT.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> P = E.G1.generator
            >>> P.is_identity(), (P - P).is_identity()
            (False, True)
        """
        return self._group._ops.equal(self._value, self._group.identity._value)

    def in_subgroup(self) -> bool:
        """Say whether the value is in the prime-order subgroup, as the identity is.

        A value that passes remembers it, so asking again costs nothing.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> E.G1.generator.in_subgroup(), E.G1(0, 2, check_subgroup=False).in_subgroup()
            (True, False)
        """
        if not self._proven and self._group._ops.in_subgroup(self._value):
            self._proven = True
        return self._proven

    def _checked(self, check: bool = True) -> Self:
        if as_bool(check, "check_subgroup") and not self.in_subgroup():
            raise self._group._outside()
        return self

    def _same_group(self, other: object) -> TypeGuard[Self]:
        """Say whether `other` is in the same group. A value of another raises `TypeError`."""
        if isinstance(other, GroupElement) and other._group is not self._group:
            raise self._group._mismatch(other._group)
        return isinstance(other, GroupElement)

    def _is_neutral(self, other: object) -> bool:
        return int_or_none(other) == self._NEUTRAL

    def _multiple(self, scalar: Scalar) -> Self:
        group, k = self._group, self._group._check_scalar(scalar)
        proven = self._proven
        # An int is not secret, so a short one may take the short way.
        if isinstance(k, int) and (
            not proven or (self._table is None and k.bit_length() <= group._short_bits)
        ):
            return self._of(group, self._unproven_multiple(k)._value, proven)
        self._checked()
        if self._table is not None:
            return self._of(group, group._ops.mul_fixed(self._table, group._reduced(k)), True)
        return self._of(group, group._ops.mul(self._value, group._reduced(k), True), True)

    def precompute(self) -> Self:
        """Return an equal value with a table that speeds up its powers.

        Use it for a base that is raised to many exponents. A value outside the subgroup gets no
        table, and tables are not pickled.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> g = E.GT.generator
            >>> g.precompute() ** 5 == g**5
            True
        """
        return self._tabled() if self.in_subgroup() else self

    def _tabled(self) -> Self:
        """Return an equal value with the table of `mul_fixed`, if it is proven."""
        if self._table is not None or not self._proven:
            return self
        return self._of(self._group, self._value, True, self._group._ops.precompute(self._value))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, GroupElement):
            return self.is_identity() if self._is_neutral(other) else NotImplemented
        group: PrimeOrderGroup[_Handle] = self._group
        if other._group is group:
            return bool(group._ops.equal(self._value, other._value))
        return group._is_twin(other._group) and self._canonical() == other._canonical()

    def __hash__(self) -> int:
        return hash(self._NEUTRAL if self.is_identity() else (self._group.name, self._canonical()))

    def _is_small(self) -> bool:
        return self._group.curve._params.field_order < SMALL

    def __reduce__(self) -> tuple[Any, ...]:
        return self._group.curve._pickle(self._group._label, self._canonical(), self._proven)
