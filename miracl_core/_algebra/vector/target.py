"""Vectors of values of GT."""

from __future__ import annotations

import operator
from functools import partial
from typing import Any, Literal, Self

from ..._base.arguments import BytesLike, as_bool, as_bytes
from ..._base.errors import InvalidEncoding
from ..._base.published import published
from ..formats import gt as formats
from ..gt import GTElement, GTGroup
from ..threads import run, thread_count
from .base import at_index, checked_length, for_each
from .elements import FieldVector
from .members import GroupVector, Scalars, heavy_slices


@published("miracl_core")
class GTVector(GroupVector[GTElement]):
    """An immutable sequence of values of GT, packed so that bulk arithmetic is quick.

    Make one with `GTGroup.vector` or `GTGroup.vector_from_bytes`, or as `g ** v` for a value of GT
    and a vector of Fr. It is accepted wherever a list of such values is, and is hashable and
    picklable.

    Operators, for vectors `gs` and `hs`, each value by value as `GTElement` describes:

    - `gs * hs` and `gs / hs`. Either side may be one value, or 1 as at the start of `math.prod`.
      Two lengths that differ raise `InvalidParameter`.
    - `gs ** v`, for a vector of Fr, and `gs ** k`, for an int or one element of Fr. For their
      product, use `GTGroup.multi_pow`.
    - `len(gs)`, `gs[i]`, `gs[a:b:c]`, which is a vector, and iteration.
    - `gs == hs`, which is one bool. A vector also equals a list or tuple of equal values.

    Example:
        >>> from miracl_core.curves import BLS12381 as E
        >>> g = E.GT.generator
        >>> gs = g ** E.Fr.vector([1, 2, 3])
        >>> gs / g == [1, g, g**2], gs.prod() == g**6
        (True, True)
    """

    __slots__ = ()
    _owner: GTGroup

    @property
    def group(self) -> GTGroup:
        """The group that the values belong to, `E.GT`."""
        return self._owner

    def to_field(self) -> FieldVector:
        """Return the values as ordinary elements of `group.field`, which can also be added.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> E.GT.vector([E.GT.identity] * 3).to_field().sum() == 3
            True
        """
        return FieldVector._of(self._owner.field, self._packed)

    def to_bytes(self, format: str | None = None) -> bytes:
        """Return each value's bytes in turn, which `GTGroup.vector_from_bytes` reads.

        Args:
            format: As for `GTElement.to_bytes`.

        Raises:
            InvalidParameter: The format is not one of `group.formats`, or has only ints.
            InvalidPoint: The format needs another power, and a value is outside the subgroup.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> g = E.GT.generator
            >>> E.GT.vector([g, g**2]).to_bytes() == bytes(g) + bytes(g**2)
            True
        """
        if formats.for_writing(self._owner, format).name == "miracl":
            return self.to_field().to_bytes()
        self._owner.identity.to_bytes(format)  # A format that has no bytes is no item's fault.
        return b"".join(for_each(lambda value: value.to_bytes(format), self))

    def __bytes__(self) -> bytes:
        return self.to_bytes()

    def __reduce__(self) -> tuple[Any, ...]:
        return self._owner._pickle_vector(self.to_bytes(), self._proven)

    def __mul__(self, other: GTVector | GTElement | Literal[1]) -> Self:
        return self._combine(other, self._ops.add, operator.mul)

    __rmul__ = __mul__

    def __truediv__(self, other: GTVector | GTElement | Literal[1]) -> Self:
        return self._combine(other, self._ops.sub, operator.truediv)

    def __rtruediv__(self, other: GTElement | Literal[1]) -> Self:
        return self._combine(other, lambda a, b: self._ops.sub(b, a), lambda g, h: h / g)

    def __pow__(self, k: Scalars) -> Self:
        return self._times(k)

    def inverse(self) -> Self:
        """Return the vector of `1 / g` for each value g.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> g = E.GT.generator
            >>> E.GT.vector([g, g**2]).inverse() == [g**-1, g**-2]
            True
        """
        return self.__rtruediv__(self._owner.identity)

    def prod(self) -> GTElement:
        """Return the product of the values, which is 1 if there are none."""
        return self._total()


def _canonical(group: GTGroup, data: bytes, test: bool) -> GTVector | None:
    """Read the "miracl" format in bulk. None means that some value is refused."""
    if isinstance(packed := group.field._vectors.decode(data), int):
        return None
    values = GTVector._of(group, packed, False)
    is_valid = values.in_subgroup() if test else 1 not in values.to_field()._zeros()
    return values if is_valid else None


def from_bytes(
    group: GTGroup, data: BytesLike, format: str | None, check_subgroup: bool, threads: int
) -> GTVector:
    data, layout = as_bytes(data), formats.resolve(group, format)
    test = as_bool(check_subgroup, "check_subgroup")
    threads = thread_count(threads, group.curve.backend)
    size = len(group.identity._bytes(layout))
    length, rest = divmod(len(data), size)
    if rest:
        from_bytes(group, data[:-rest], format, test, threads)  # An earlier fault is named first.
        cause = f"{group.name}, {layout.name} format: a value is {size} bytes, got {rest}"
        raise at_index(length, InvalidEncoding(cause))

    def job(part: slice) -> GTVector:
        some = data[part.start * size : part.stop * size]
        if layout.name == "miracl" and (values := _canonical(group, some, test)):
            return values
        read = partial(group.from_bytes, format=format, check_subgroup=test)
        pieces = (some[i : i + size] for i in range(0, len(some), size))
        return GTVector._packing(group, for_each(read, pieces, part.start))

    parts = heavy_slices(group, checked_length(group, length), threads)
    return GTVector._packing(group, []).concat(*run((partial(job, p) for p in parts), threads))
