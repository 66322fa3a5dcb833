"""Modular powers as users see them: on ints, with checked arguments."""

from __future__ import annotations

import math
from typing import SupportsIndex

from .._backends import select
from .._backends.interface.modular import MAX_BITS, MAX_EXPONENT_SIZE
from .._base.arguments import BytesLike, as_bytes, as_int
from .._base.errors import InvalidParameter
from .._base.frozen import Frozen, Unstored, Value
from .._base.published import published
from ._ring import Powers, Ring, to_bytes

Exponent = SupportsIndex | BytesLike


def _exponent(e: Exponent) -> tuple[bytes, bool]:
    """Return an exponent's magnitude as big-endian bytes, and whether it is negative."""
    if isinstance(e, bytes | bytearray | memoryview):
        data, is_negative = as_bytes(e), False
    elif hasattr(e, "__index__"):
        number = as_int(e, "an exponent")
        data, is_negative = to_bytes(abs(number)), number < 0
    else:
        raise TypeError(f"an exponent must be an int or bytes, got {type(e).__name__}")
    if len(data) > MAX_EXPONENT_SIZE:
        raise InvalidParameter(f"an exponent is limited to {8 * MAX_EXPONENT_SIZE} bits")
    return data, is_negative


def _inverse(a: int, n: int) -> int:
    if math.gcd(a, n) != 1:
        raise InvalidParameter("the exponent is negative, and the base has no inverse")
    return pow(a, -1, n)


@published("miracl_core.modular")
class Modulus(Unstored, Frozen):
    """An odd modulus, prepared for computing powers.

    Bases and results are ints. An exponent is an int or big-endian bytes, of at most 32,768 bits; a
    negative one inverts the base. Give a secret exponent as bytes: on the C backend the time then
    shows only their length, except in `pow_vartime`.

    Args:
        n: The modulus: odd, at least 3, and of at most 8,192 bits.
        backend: "c" or "python". None means the default, `miracl_core.backend()`.

    Raises:
        InvalidParameter: `n` is even or out of range, or the backend is not available.

    Example:
        >>> from miracl_core.modular import Modulus
        >>> M = Modulus(2**521 - 1)
        >>> M.pow(3, 1000) == M.pow(3, (1000).to_bytes(2)) == pow(3, 1000, M.n)
        True
    """

    def __init__(self, n: SupportsIndex, *, backend: str | None = None) -> None:
        self.n = as_int(n, "the modulus")
        if self.n < 3 or self.n % 2 == 0:
            raise InvalidParameter("the modulus must be odd, and at least 3")
        if (bits := self.n.bit_length()) > MAX_BITS:
            raise InvalidParameter(f"the modulus has {bits} bits; the limit is {MAX_BITS}")
        self.backend = select.chosen(backend)
        self._ring = Ring(self.n, self.backend)

    def __repr__(self) -> str:
        return f"<Modulus of {self.n.bit_length()} bits>"

    def _term(self, g: SupportsIndex, e: Exponent) -> tuple[bytes, bytes]:
        base, (exponent, is_negative) = as_int(g, "a base") % self.n, _exponent(e)
        base = _inverse(base, self.n) if is_negative else base
        return base.to_bytes(self._ring.size), exponent

    def pow(self, g: SupportsIndex, e: Exponent) -> int:
        """Return g^e modulo n, by steps that depend only on the exponent's length.

        Args:
            g: The base: any int, which is reduced.
            e: The exponent: an int, or big-endian bytes.

        Raises:
            InvalidParameter: `e` has over 32,768 bits, or is negative and `g` has no inverse.
        """
        return int.from_bytes(self._ring.pow(*self._term(g, e)))

    def pow_vartime(self, g: SupportsIndex, e: Exponent) -> int:
        """Return g^e modulo n for a public exponent, by steps that depend on its bits.

        It is much faster than `pow` for a short exponent, such as RSA's 65537.

        Args:
            g: The base: any int, which is reduced.
            e: The exponent: an int, or big-endian bytes.

        Raises:
            InvalidParameter: `e` has over 32,768 bits, or is negative and `g` has no inverse.

        Example:
            >>> from miracl_core.modular import Modulus
            >>> Modulus(2**521 - 1).pow_vartime(2, 530)
            512
        """
        base, exponent = self._term(g, e)
        return int.from_bytes(self._ring.pow_vartime(base, int.from_bytes(exponent)))

    def pow2(self, g: SupportsIndex, a: Exponent, h: SupportsIndex, b: Exponent) -> int:
        """Return the product of g^a and h^b modulo n, for little more than the cost of one power.

        Args:
            g: The first base: any int, which is reduced.
            a: Its exponent: an int, or big-endian bytes.
            h: The second base.
            b: Its exponent.

        Raises:
            InvalidParameter: An exponent has over 32,768 bits, or is negative and its base has no
                inverse.

        Example:
            >>> from miracl_core.modular import Modulus
            >>> Modulus(10007).pow2(2, 10, 3, 2)
            9216
        """
        bases, exponents = zip(self._term(g, a), self._term(h, b), strict=True)
        return int.from_bytes(self._ring.product(bases, exponents))

    def fixed_base(self, g: SupportsIndex, *, bits: int | None = None) -> FixedBase:
        """Precompute tables for raising one base to many exponents.

        Args:
            g: The base: any int, which is reduced.
            bits: The length of the exponents to come, from 1 to 32,768. None means the length of
                the modulus.

        Returns:
            A `FixedBase`, whose `pow(e)` equals `self.pow(g, e)` and is quicker.

        Raises:
            InvalidParameter: `bits` is out of range.

        Example:
            >>> from miracl_core.modular import Modulus
            >>> Modulus(2**521 - 1).fixed_base(2).pow(530)
            512
        """
        bits = self.n.bit_length() if bits is None else as_int(bits, "bits")
        if not 1 <= bits <= 8 * MAX_EXPONENT_SIZE:
            raise InvalidParameter(f"bits must be from 1 to {8 * MAX_EXPONENT_SIZE}")
        powers = Powers(self._ring, self._term(g, 1)[0], (bits + 7) // 8)
        return FixedBase._of(powers)  # noqa: SLF001 (only a Modulus makes one)


@published("miracl_core.modular")
class FixedBase(Unstored, Value):
    """A base with precomputed tables of its powers, made by `Modulus.fixed_base`.

    Example:
        >>> from miracl_core.modular import Modulus
        >>> two = Modulus(1001).fixed_base(2)
        >>> two.pow(10), two.pow(-1)
        (23, 501)
    """

    __slots__ = ("_powers",)
    _made_by = "Modulus.fixed_base"
    _powers: Powers

    @classmethod
    def _of(cls, powers: Powers) -> FixedBase:
        self = object.__new__(cls)
        self._powers = powers
        return self

    def __repr__(self) -> str:
        return f"<FixedBase for a modulus of {self._powers.ring.n.bit_length()} bits>"

    def pow(self, e: Exponent) -> int:
        """Return the base to the power e, modulo n.

        Args:
            e: The exponent: an int, or big-endian bytes. One longer than the tables were made for
                still works, at the speed of `Modulus.pow`.

        Raises:
            InvalidParameter: `e` has over 32,768 bits, or is negative and the base has no inverse.
        """
        exponent, is_negative = _exponent(e)
        result = int.from_bytes(self._powers.pow(exponent))
        return _inverse(result, self._powers.ring.n) if is_negative else result
