"""Finite fields: Fp, Fr and the extensions of Fp."""

# ruff: noqa: PLC0415 (vectors stand on fields, and are imported when one is first wanted)

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import prod
from typing import TYPE_CHECKING, Literal, SupportsIndex

from ..._backends.interface.curves import FieldHandle, FieldOps
from ..._base.arguments import (
    BytesLike,
    Rng,
    as_bool,
    as_bytes,
    as_int,
    as_list,
    int_or_none,
    is_little_endian,
    random_bytes,
)
from ..._base.cached import cached_property
from ..._base.errors import InvalidEncoding, InvalidParameter
from ..._base.published import published
from ..._params.integers import (
    SMOOTH_BOUND,
    byte_length,
    near_generator,
    small_factors,
    two_adicity,
)
from ..structure import Structure
from ._element import FieldElement, FieldLike

if TYPE_CHECKING:
    from ..._backends.interface.vectors import FieldVectorOps
    from ..curve import Curve
    from ..vector.elements import FieldVector

MAX_REDUCED_SIZE = 2**20


def as_coefficients(ints: Iterable[SupportsIndex]) -> list[int]:
    return [as_int(n, "a coefficient") for n in as_list(ints, "coefficients")]


@published("miracl_core")
class Field(Structure):
    """A finite field of a curve: Fp, the scalars Fr, or an extension of Fp.

    Get one from a curve, as `E.Fp`, `E.Fr` or `E.Fp2`, and call it to make a `FieldElement`.

    On a binary curve, `E.Fp` is GF(2^m): the polynomials in z over GF(2), modulo `polynomial`. An
    element is written as one number, in a call and in bytes, whose bit e is its coefficient of z^e.
    Where other fields reduce bytes modulo their prime, it reduces them modulo its polynomial. An
    element of its extensions, `Fp2` and `Fp4` on `SS2_379`, is two or four such numbers.

    Attributes:
        name: The curve's name and the field's, such as "BLS12381.Fp2".
        curve: The `Curve` that it belongs to.
        characteristic: The prime: the curve's `order` for Fr, 2 for GF(2^m), and otherwise its `p`.
        degree: The degree over the prime field, such as 12 for Fp12, and m for GF(2^m).
        polynomial: The exponents of the modulus of GF(2^m), such as (233, 74, 0), in that field and
            its extensions; else None.
        order: The number of elements, `characteristic ** degree`.
        base: The field one level down the tower, or None for Fp and Fr.
        zero: The element 0.
        one: The element 1.

    Example:
        >>> from miracl_core.curves import BLS12381 as E
        >>> E.Fp12.degree, E.Fp12.base
        (12, BLS12381.Fp4)
        >>> E.Fp2(0, 1) ** 2 == -1
        True
    """

    polynomial: tuple[int, ...] | None = None

    def __init__(
        self, curve: Curve, label: str, ops: FieldOps, prime: int, degree: int, base: Field | None
    ) -> None:
        super().__init__(curve, label)
        self.characteristic = prime
        self.degree = degree
        self.order: int = prime**degree
        self.base = base
        self._ops = ops
        # An element's bytes are so many numbers, each below this bound and of this width.
        length = self.polynomial[0] if self.polynomial else 1
        self._numbers = degree // length
        self._bound: int = prime**length
        self._width = byte_length(self._bound - 1)
        self._size = self._item_size = self._numbers * self._width
        self._random_width = self._width + 16
        self._roots: dict[int, FieldVector] = {}
        self.zero = self(0)
        self.one = self(1)

    def __call__(self, *coefficients: FieldLike) -> FieldElement:
        """Make an element of this field.

        Args:
            *coefficients: One int, which is reduced, or one element of this field, of a
                subfield, or of any Fp or Fr with the same prime and backend. Or else all the
                coefficients over `base`, constant term first. In GF(2^m) an int gives the bits.

        Returns:
            The element. `Fp2(a, b)` is a + bi.

        Raises:
            TypeError: The number of coefficients is wrong, or one is from an unrelated field. To
                move between fields with different primes, go through `int`.
            InvalidParameter: The field is GF(2^m), and the int is negative or has over m bits.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> E.Fp(E.p + 5), E.Fp2(1, 2), E.Fp2(E.Fp(7))
            (BLS12381.Fp(5), BLS12381.Fp2(1, 2), BLS12381.Fp2(7, 0))
            >>> from miracl_core.curves import JUBJUB
            >>> E.Fr(JUBJUB.Fp(5))
            BLS12381.Fr(5)
        """
        if len(coefficients) == 1:
            (value,) = coefficients
            if isinstance(value, FieldElement) and self._converts(value._field):
                return FieldElement._of(self, self._embed(value))
            return FieldElement._of(self, self._named(value))
        arity = self.degree // self.base.degree if self.base else 1
        if not self.base or len(coefficients) != arity:
            raise TypeError(f"{self.name} takes {arity} coefficient(s), got {len(coefficients)}")
        data = b"".join(self.base(part).to_bytes() for part in reversed(coefficients))
        return FieldElement._of(self, self._of_canonical(data))

    def _contains(self, other: Field) -> bool:
        return other is self or (self.base is not None and self.base._contains(other))

    def _converts(self, other: Structure) -> bool:
        """Say whether `other` is another prime field whose elements a call of this one takes."""
        return (
            isinstance(other, Field)
            and other is not self
            and other.order == self.characteristic
            and other.curve.backend == self.curve.backend
        )

    def _mismatch(self, other: Structure) -> TypeError:
        error = super()._mismatch(other)
        if not self._converts(other):
            return error
        return TypeError(f"{error}; their primes are equal, so convert it with {self.name}(value)")

    def _embed(self, value: FieldElement) -> FieldHandle:
        # A subfield's coefficients are the lowest ones, which the bytes have last.
        return self._of_canonical(value.to_bytes().rjust(self._size, b"\0"))

    def _of_canonical(self, data: bytes) -> FieldHandle:
        """Read coefficients that are known to be below the prime."""
        value = self._ops.decode(data)
        assert value is not None
        return value

    def _of_int(self, n: int) -> FieldHandle:
        # Every int operand comes this way, so it saves the call of `_of_canonical`.
        value = self._ops.decode((n % self.characteristic).to_bytes(self._size))
        assert value is not None
        return value

    def _coerce(self, value: FieldLike) -> FieldHandle:
        if not isinstance(value, FieldElement):
            what = f"a value for {self.name} that is not a field element"
            return self._of_int(as_int(value, what))
        if value._field is self:
            return value._value
        if not self._contains(value._field):
            raise self._mismatch(value._field)
        return self._embed(value)

    _named = _coerce
    """Gives the element that a call means, where `_coerce` gives the one that arithmetic means."""

    def _equals_int(self, value: FieldHandle, n: int) -> bool:
        return self._ops.equal(value, self._of_int(n))

    def _exponent(self, k: int) -> int:
        """Reduce the size of an exponent. One that is not 0 stays so, for the sake of zero."""
        return (abs(k) - 1) % (self.order - 1) + 1 if k else 0

    def _unreduced(self) -> InvalidEncoding:
        what = "the number" if self.polynomial and not self.base else "a coefficient"
        return InvalidEncoding(f"{self.name}: {self._too_large(what)}")

    def _too_large(self, what: str) -> str:
        return f"{what} is not below the prime"

    def _is_reduced(self, value: FieldLike) -> bool:
        """Say whether a value is an element, or an int that names one: between -p and p."""
        return abs(int_or_none(value) or 0) < self.characteristic

    def from_ints(self, ints: Iterable[SupportsIndex]) -> FieldElement:
        """Make an element from its coefficients over the prime field, as `to_ints` gives them.

        Args:
            ints: Exactly `degree` ints, lowest first. Each is reduced modulo the prime.

        Returns:
            The element.

        Raises:
            InvalidParameter: The number of ints is wrong.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> E.Fp4.from_ints([1, 2, 3, 4]) == E.Fp4(E.Fp2(1, 2), E.Fp2(3, 4))
            True
        """
        vector = [n % self.characteristic for n in as_coefficients(ints)]
        if len(vector) != self.degree:
            raise InvalidParameter(f"{self.name} takes {self.degree} ints, got {len(vector)}")
        if self.polynomial:
            bits, m = sum(bit << e for e, bit in enumerate(vector)), self.polynomial[0]
            vector = [(bits >> at) % self._bound for at in range(0, self.degree, m)]
        return self._of_numbers(vector)

    def _of_numbers(self, numbers: Sequence[int]) -> FieldElement:
        """Make an element from the numbers that its bytes hold, lowest first, and all in range."""
        data = b"".join(n.to_bytes(self._width) for n in reversed(numbers))
        return FieldElement._of(self, self._of_canonical(data))

    def from_bytes(
        self, data: BytesLike, *, byteorder: Literal["big", "little"] = "big", reduce: bool = False
    ) -> FieldElement:
        """Read an element from the bytes that `FieldElement.to_bytes` writes, or reduce any bytes.

        No int is formed, so on the C backend the bytes may be secret.

        Args:
            data: The `degree` coefficients, highest first, each big-endian and as long as the
                prime.
            byteorder: "little" reads the same bytes in reverse.
            reduce: True takes each coefficient modulo the prime. They may then have any one length,
                such as a hash's 64 bytes, from 1 byte to 1 MiB in all.

        Returns:
            The element.

        Raises:
            InvalidEncoding: The length is wrong, or a coefficient is not below the prime.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> E.Fr.from_bytes(b"\\xff" * 64, reduce=True) == 2**512 - 1
            True
        """
        data = as_bytes(data)[:: -1 if is_little_endian(byteorder) else 1]
        if as_bool(reduce, "reduce"):
            if not 0 < len(data) <= MAX_REDUCED_SIZE or len(data) % self._numbers:
                shape = f", as {self._numbers} equally long coefficients" * (self._numbers > 1)
                sizes = f"from 1 to {MAX_REDUCED_SIZE:,} bytes{shape}"
                raise InvalidEncoding(f"{self.name} reduces {sizes}; got {len(data)}")
            return FieldElement._of(self, self._ops.reduce(data))
        if len(data) != self._size:
            raise InvalidEncoding(f"{self.name}: an element is {self._size} bytes, got {len(data)}")
        if (value := self._ops.decode(data)) is None:
            raise self._unreduced()
        return FieldElement._of(self, value)

    def random(self, rng: Rng | None = None) -> FieldElement:
        """Return a uniformly random element, which may be zero.

        Each coefficient, lowest first, is drawn as 16 bytes more than the prime has, read
        big-endian and reduced.

        Args:
            rng: Any object with `randbytes(n)`, such as `random.Random(1)`. None means the
                operating system's generator.

        Example:
            >>> from random import Random
            >>> from miracl_core.curves import BLS12381 as E
            >>> E.Fr.random(Random(1)) == E.Fr.random(Random(1))
            True
        """
        return FieldElement._of(self, self._ops.reduce(self._random_bytes(rng)))

    def _random_bytes(self, rng: Rng | None) -> bytes:
        drawn = [random_bytes(rng, self._random_width) for _ in range(self._numbers)]
        return b"".join(drawn[::-1])

    @cached_property
    def _vectors(self) -> FieldVectorOps:
        return self.curve._ops.field_vectors(self._ops)

    def vector(self, values: Iterable[FieldLike]) -> FieldVector:
        """Return a vector: an immutable, packed sequence of elements, for bulk arithmetic.

        Args:
            values: Ints or elements, each as a call of this field takes it. There may be up to 2^26
                of them, and 4 GiB of their bytes.

        Raises:
            TypeError: A value is of another type or field. The message gives its index.
            InvalidParameter: There are too many.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> E.Fr.vector(range(4)) * 10
            <BLS12381.Fr vector of 4: 0, 10, 20, 30>
        """
        from ..vector.elements import coerced

        return coerced(self, values, converts=True)

    def vector_from_bytes(
        self, data: BytesLike, *, byteorder: Literal["big", "little"] = "big", reduce: bool = False
    ) -> FieldVector:
        """Return the vector whose bytes these are, as `FieldVector.to_bytes` writes them.

        Args:
            data: Each element's bytes in turn, as long as `FieldElement.to_bytes` makes them.
            byteorder: As for `from_bytes`.
            reduce: True takes each coefficient modulo the prime, and so refuses none.

        Raises:
            InvalidEncoding: The last element is cut short, or a coefficient is not below the prime.
                The message gives the element's index.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> E.Fr.vector_from_bytes(bytes([7] + [0] * 63), byteorder="little")
            <BLS12381.Fr vector of 2: 7, 0>
        """
        from ..vector.elements import from_bytes

        return from_bytes(self, data, byteorder, reduce)

    def powers(self, x: FieldLike, n: SupportsIndex) -> FieldVector:
        """Return the vector of 1, x, x^2, ..., x^(n - 1).

        Args:
            x: An element or an int.
            n: The length, which may be 0.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> E.Fr.powers(3, 4).to_ints()
            [1, 3, 9, 27]
        """
        from ..vector.elements import powers

        return powers(self, x, n)

    def random_vector(self, n: SupportsIndex, rng: Rng | None = None) -> FieldVector:
        """Return a vector of uniformly random elements: those that n calls of `random` would give.

        Args:
            n: The length, which may be 0.
            rng: As for `random`.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> len(E.Fr.random_vector(1000))
            1000
        """
        from ..vector.elements import random

        return random(self, n, rng)

    def root_of_unity(self, n: SupportsIndex) -> FieldElement:
        """Return an element whose multiplicative order is exactly n.

        It is g^((p - 1)/n), where p is the characteristic, and g is the least number that is a q-th
        power for no prime q below 2^16 that divides p - 1. In Fr, g is 7 on BLS12381 and 5 on
        ALT_BN128, as in Ethereum's libraries.

        Args:
            n: A positive divisor of p - 1, whose prime factors are all below 2^16.

        Raises:
            InvalidParameter: `n` is not such a number, or the field is GF(2^m).

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> E.Fr.root_of_unity(8) ** 4 == -1
            True
        """
        n, p = as_int(n, "n"), self.characteristic
        if n < 1:
            raise InvalidParameter("n must be at least 1")
        if (p - 1) % n:
            twos = f"2^{two_adicity(p - 1)} is the highest power of 2 that does"
            raise InvalidParameter(f"{self.name}: n must divide the prime less 1; {twos}")
        if pow(prod(small_factors(p - 1)), n.bit_length(), n):
            raise InvalidParameter(f"the prime factors of n must be below {SMOOTH_BOUND}")
        return self(pow(near_generator(p), (p - 1) // n, p))

    def _reduce(self, coefficients: list[bytes]) -> FieldElement:
        """Make an element from big-endian coefficients of any one length, lowest first."""
        return FieldElement._of(self, self._ops.reduce(b"".join(reversed(coefficients))))

    @property
    def _hash_width(self) -> int:
        """The bytes that RFC 9380 reduces to make one of an element's numbers."""
        return self.curve._suite.width(self._bound - 1)

    def _hash(
        self, msg: BytesLike, dst: BytesLike, count: int, hash: str | None
    ) -> list[FieldElement]:
        from ..expand import expand_message

        width, degree = self._hash_width, self._numbers
        data = expand_message(self.curve, msg, dst, count * degree * width, hash)
        pieces = [data[i : i + width] for i in range(0, len(data), width)]
        return [self._reduce(pieces[i : i + degree]) for i in range(0, len(pieces), degree)]

    def hash(self, msg: BytesLike, dst: BytesLike, *, hash: str | None = None) -> FieldElement:
        """Hash a message to one element, by RFC 9380's hash_to_field with the curve's suite.

        Args:
            msg: The bytes to hash, of any length.
            dst: The domain separation tag, chosen for your protocol. It must not be empty; one of
                over 255 bytes is hashed first.
            hash: Another hash than the suite's: "keccak256", or `hashlib`'s name for a SHA-2, a
                SHA-3, a SHAKE, a BLAKE2 or SM3, such as "shake_256".

        Returns:
            A uniform element. `hashing.hash_to_field` gives several at once.

        Raises:
            InvalidParameter: The tag is empty, or the hash is unknown. Or `hash` is None, and the
                tag names another than the suite's, as with "XMD:KECCAK-256".

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> E.Fr.hash(b"transcript", b"MY-APP-V1-challenge").field
            BLS12381.Fr
        """
        return self._hash(msg, dst, 1, hash)[0]
