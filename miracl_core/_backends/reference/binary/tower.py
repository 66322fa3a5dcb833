"""GF(q^2) and GF(q^4) for q = 2^m with m odd, by the relations s^2 = s + 1 and t^2 = t + s."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Self

from ...._params.record import Vector
from ..curves.fields import Field
from .field import BinaryField


class Pair:
    """c0 + c1 * g, where g^2 = g + n for an n of the level below. It is an `Element`.

    As in the other fields, `*` does not reduce, and `% p` does.
    """

    __slots__ = ("c0", "c1")

    def __init__(self, c0: Any, c1: Any) -> None:
        self.c0, self.c1 = c0, c1

    @staticmethod
    def times_n(a: Any) -> Any:
        """Multiply an element of the level below by n. That is s in GF(q^2), and 1 in GF(q)."""
        return Pair(a.c1, a.c0 + a.c1) if isinstance(a, Pair) else a

    def __add__(self, other: Self) -> Self:
        return type(self)(self.c0 + other.c0, self.c1 + other.c1)

    __sub__ = __add__

    def __neg__(self) -> Self:
        return self

    def __mul__(self, other: Self | int) -> Self:
        """Multiply by Karatsuba's method. A square has no cross terms."""
        a0, a1 = self.c0, self.c1
        if isinstance(other, int):
            return type(self)(a0 * other, a1 * other)
        low, high = a0 * other.c0, a1 * other.c1
        linear = high if other is self else (a0 + a1) * (other.c0 + other.c1) + low
        return type(self)(low + self.times_n(high), linear)

    def __rmul__(self, other: int) -> Self:
        return self * other

    def __mod__(self, p: int) -> Self:
        return type(self)(self.c0 % p, self.c1 % p)

    def __bool__(self) -> bool:
        return bool(self.c0 or self.c1)

    def conjugate(self) -> Self:
        """Replace g with the other root of its relation, g + 1."""
        return type(self)(self.c0 + self.c1, self.c1)


class BinaryExtension(Field[Pair]):
    """Implements `FieldOpsOf`. Its `degree` and its ints are over GF(2^m)."""

    def __init__(self, base: BinaryField | BinaryExtension) -> None:
        self.base: Field[Any] = base
        super().__init__(base.p, 2 * base.degree)

    def from_ints(self, vector: Sequence[int]) -> Pair:
        half = self.base.degree
        return Pair(self.base.from_ints(vector[:half]), self.base.from_ints(vector[half:]))

    def to_ints(self, a: Pair) -> Vector:
        return self.base.to_ints(a.c0) + self.base.to_ints(a.c1)

    def decode(self, data: bytes) -> Pair | None:
        half = len(data) // 2
        c0, c1 = self.base.decode(data[half:]), self.base.decode(data[:half])
        return None if c0 is None or c1 is None else Pair(c0, c1)

    def reduce(self, data: bytes) -> Pair:
        half = len(data) // 2
        return Pair(self.base.reduce(data[half:]), self.base.reduce(data[:half]))

    def inverse(self, a: Pair) -> Pair:
        """Divide the conjugate by the norm, which is a times it."""
        other = a.conjugate()
        scale = self.base.inverse((a.c0 * other.c0 + a.times_n(a.c1 * a.c1)) % self.p)
        return Pair(other.c0 * scale, other.c1 * scale) % self.p

    def frobenius(self, a: Pair) -> Pair:
        return a * a % self.p

    def is_square(self, a: Pair) -> bool:
        return True

    def root(self, a: Pair) -> Pair:
        """Undo a squaring, which gives c0^2 + n * c1^2 and c1^2."""
        return Pair(self.base.root(a.c0 + a.times_n(a.c1)), self.base.root(a.c1))

    def sqrt(self, a: Pair) -> Pair:
        return self.root(a)


def tower(base: BinaryField) -> dict[int, BinaryExtension]:
    middle = BinaryExtension(base)
    return {2: middle, 4: BinaryExtension(middle)}
