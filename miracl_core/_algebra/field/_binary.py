"""Where GF(2^m) differs from the other fields: in what an int means."""

from __future__ import annotations

from typing import TYPE_CHECKING, NoReturn, SupportsIndex

from ..._backends.interface.curves import FieldHandle, FieldOps
from ..._base.arguments import int_or_none
from ..._base.errors import InvalidParameter
from ._element import FieldLike
from ._field import Field

if TYPE_CHECKING:
    from ..curve import Curve


class BinaryField(Field):
    """The field GF(2^m) of a binary curve, or an extension. Get one from its curve, as `E.Fp`.

    It is a `Field` whose elements are written as the integers of their bits. In arithmetic, the
    only ints are 0 and 1: `2 * a` could mean a + a, which is 0, or z times a.

    Example:
        >>> from miracl_core.curves import K233
        >>> z = K233.Fp(2)
        >>> z**233 == z**74 + 1
        True
    """

    def __init__(
        self,
        curve: Curve,
        label: str,
        ops: FieldOps,
        polynomial: tuple[int, ...],
        base: Field | None,
    ) -> None:
        self.polynomial = polynomial
        super().__init__(curve, label, ops, 2, 2 * base.degree if base else polynomial[0], base)

    def _of_int(self, n: int) -> FieldHandle:
        if n not in (0, 1):
            raise TypeError(
                f"arithmetic in {self.name} takes no int but 0 and 1, as 2 could mean 1 + 1 or z; "
                f"{self.name}(n) is the element with the bits of n"
            )
        return super()._of_int(n)

    def _named(self, value: FieldLike) -> FieldHandle:
        if (n := int_or_none(value)) is None:
            return self._coerce(value)
        if not self._is_reduced(n):
            raise InvalidParameter(f"{self.name} takes an int from 0 to {self._largest}")
        return self._of_canonical(n.to_bytes(self._size))

    def _equals_int(self, value: FieldHandle, n: int) -> bool:
        return self._is_reduced(n) and self._ops.equal(value, self._named(n))

    def _is_reduced(self, value: FieldLike) -> bool:
        return 0 <= (int_or_none(value) or 0) < self._bound

    def _too_large(self, what: str) -> str:
        return f"{what} is outside the range from 0 to {self._largest}"

    @property
    def _largest(self) -> str:
        return f"2^{self.degree // self._numbers} - 1"

    def root_of_unity(self, n: SupportsIndex) -> NoReturn:
        """Raise `InvalidParameter`, as the rule for choosing a root is one for prime fields."""
        raise InvalidParameter(f"{self.name} is a binary field, and offers no roots of unity")
