"""GF(2^m) in a polynomial basis.

Algorithms are numbered as in Hankerson, Menezes and Vanstone, "Guide to Elliptic Curve
Cryptography".
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from ...._base.cached import cached_property
from ...._params.record import Vector
from ..curves.fields import Field


def carryless_product(a: int, b: int) -> int:
    """Multiply two polynomials over GF(2), taking four bits of b at a time (algorithm 2.36)."""
    multiples = [0, a]
    for _ in range(3):
        a <<= 1
        multiples += [a ^ lower for lower in multiples]
    total = 0
    for byte in b.to_bytes((b.bit_length() + 7) // 8):
        total = total << 8 ^ multiples[byte >> 4] << 4 ^ multiples[byte & 15]
    return total


def carryless_square(a: int) -> int:
    """Square a polynomial over GF(2). Bit e moves to bit 2e, as when bits are read in base 4."""
    return int(f"{a:b}", 4)


@cache
def _exponents(modulus: int) -> tuple[int, ...]:
    return tuple(e for e in reversed(range(modulus.bit_length())) if modulus >> e & 1)


def remainder(a: int, modulus: int) -> int:
    """Reduce a polynomial over GF(2), by replacing z^m with the modulus's lower terms."""
    exponents = _exponents(modulus)
    while high := a >> exponents[0]:
        for e in exponents:
            a ^= high << e
    return a


class Polynomial:
    """A polynomial over GF(2), whose coefficient of z^e is bit e of `bits`. It is an `Element`.

    As in the other fields, `*` does not reduce, and `% p` does; p has the modulus's bits.
    """

    __slots__ = ("bits",)

    def __init__(self, bits: int) -> None:
        self.bits = bits

    def __add__(self, other: Polynomial) -> Polynomial:
        return Polynomial(self.bits ^ other.bits)

    __sub__ = __add__

    def __neg__(self) -> Polynomial:
        return self

    def __mul__(self, other: Polynomial | int) -> Polynomial:
        """Multiply by a polynomial, or add this one to itself an int's number of times."""
        if isinstance(other, int):
            return Polynomial(self.bits * (other & 1))
        if other is self:
            return Polynomial(carryless_square(self.bits))
        return Polynomial(carryless_product(self.bits, other.bits))

    __rmul__ = __mul__

    def __mod__(self, p: int) -> Polynomial:
        return Polynomial(remainder(self.bits, p))

    def __bool__(self) -> bool:
        return bool(self.bits)


class BinaryField(Field[Polynomial]):
    """Implements `BinaryFieldOpsOf`. It is the bottom of a tower, so its `degree` is 1.

    `p` has the bits of the modulus. As m is odd, that takes as many bytes as an element.
    """

    def __init__(self, exponents: Sequence[int]) -> None:
        super().__init__(sum(1 << e for e in exponents), 1)
        self.m = exponents[0]

    def from_ints(self, vector: Sequence[int]) -> Polynomial:
        return Polynomial(vector[0])

    def to_ints(self, a: Polynomial) -> Vector:
        return (a.bits,)

    def decode(self, data: bytes) -> Polynomial | None:
        bits = int.from_bytes(data)
        return None if bits >> self.m else Polynomial(bits)

    def reduce(self, data: bytes) -> Polynomial:
        """Go by Horner's rule, as each step of `remainder` passes over the whole polynomial."""
        total, size = 0, self.m // 8 + 1
        for piece in (data[i : i + size] for i in range(0, len(data), size)):
            total = remainder(total << 8 * len(piece) | int.from_bytes(piece), self.p)
        return Polynomial(total)

    def inverse(self, a: Polynomial) -> Polynomial:
        """Euclid's algorithm (2.48). Throughout, g * a = u and h * a = v in the field."""
        u, v, g, h = a.bits, self.p, 1, 0
        while u > 1:
            shift = u.bit_length() - v.bit_length()
            if shift < 0:
                u, v, g, h, shift = v, u, h, g, -shift
            u ^= v << shift
            g ^= h << shift
        return Polynomial(g if u else 0)

    def frobenius(self, a: Polynomial) -> Polynomial:
        return a * a % self.p

    def is_square(self, a: Polynomial) -> bool:
        return True

    @cached_property
    def _root_of_z(self) -> Polynomial:
        return self.pow_vartime(Polynomial(2), 1 << self.m - 1)

    def root(self, a: Polynomial) -> Polynomial:
        """Write a as even(z^2) + z * odd(z^2), whose root is even(z) + sqrt(z) * odd(z)."""
        digits = f"{a.bits:0{self.m + 1}b}"
        odd, even = Polynomial(int(digits[0::2], 2)), Polynomial(int(digits[1::2], 2))
        return (even + self._root_of_z * odd) % self.p

    def sqrt(self, a: Polynomial) -> Polynomial:
        return self.root(a)

    @cached_property
    def trace_mask(self) -> int:
        """Bit e is the trace of z^e: a power sum of the modulus's roots, by Newton's identities."""
        gaps, traces = [self.m - e for e in _exponents(self.p)[1:]], [self.m & 1]
        for e in range(1, self.m):
            traces.append((e * (e in gaps) + sum(traces[e - gap] for gap in gaps if gap < e)) & 1)
        return sum(trace << e for e, trace in enumerate(traces))

    def trace(self, a: Polynomial) -> int:
        return (a.bits & self.trace_mask).bit_count() & 1

    def half_trace(self, a: Polynomial) -> Polynomial:
        total = a
        for _ in range(self.m // 2):
            total = self.frobenius(self.frobenius(total)) + a
        return total
