"""GT, the group of a pairing's values: making and reading them."""

# ruff: noqa: PLC0415 (vectors stand on groups, and are imported when one is first wanted)

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, SupportsIndex

from ..._backends.interface.curves import FieldHandle, PairingOps
from ..._base.arguments import BytesLike, Rng, as_bytes
from ..._base.cached import cached_property
from ..._base.errors import InvalidEncoding, InvalidParameter, InvalidPoint
from ..._base.published import published
from ..element import PrimeOrderGroup, Scalar
from ..field import Field, FieldElement, FieldLike, as_coefficients
from ..formats import gt as formats
from ..formats import refusals
from ._element import GTElement

if TYPE_CHECKING:
    from ..._backends.interface.vectors import GroupVectorOps
    from ..curve import Curve
    from ..vector.target import GTVector


@published("miracl_core")
class GTGroup(PrimeOrderGroup[FieldHandle]):
    """The target group of a pairing: the elements of prime order in the curve's top field.

    Get it from a pairing curve, as `E.GT`. Its values come from `E.pair`, `generator`, `hash`,
    `random` and `from_bytes`, or from calling it with an element of `field`.

    Attributes:
        name: The curve's name and the group's, such as "BLS12381.GT".
        curve: The `Curve` that it belongs to.
        field: The field that holds its values: the top of the curve's tower.
        order: The prime number of values in the group, the same as in G1 and G2.
        identity: The value 1.
        formats: The names of the formats that its values can be written in. The default is
            "miracl".

    Example:
        >>> from miracl_core.curves import BLS12381 as E
        >>> E.GT.field
        BLS12381.Fp12
        >>> E.GT.generator ** E.GT.order
        BLS12381.GT.identity
    """

    identity: GTElement
    _PLURAL = "values"

    def __init__(
        self, curve: Curve, field: Field, trace_field: Field | None, pairing: PairingOps
    ) -> None:
        super().__init__(curve, "GT", field)
        self._readable_formats = tuple(curve._facts.gt_formats)
        self.formats = tuple(
            n for n in self._readable_formats if n not in curve._facts.unwritten_formats
        )
        self._ops = pairing.gt
        self._item_size = field._size
        self._pairing = pairing
        self._traces = trace_field
        self.identity = GTElement._of(self, pairing.gt.identity(), True)

    @property
    def _trace_field(self) -> Field:
        if not self._traces:
            raise InvalidParameter(
                f"{self.name} has no traces: they need an embedding degree of 12, 18, 24 or 48"
            )
        return self._traces

    @cached_property
    def generator(self) -> GTElement:
        """The pairing of the generators of G1 and G2."""
        return self.curve.pair(self.curve.G1.generator, self.curve.G2.generator)

    def __call__(self, element: FieldLike, *, check_subgroup: bool = True) -> GTElement:
        """Make a value of GT from a field element, undoing `GTElement.to_field`.

        Args:
            element: An element of `field` or of a subfield, or an int between -p and p.
            check_subgroup: False accepts any element but zero, even outside the subgroup.

        Returns:
            The same element, as a `GTElement`.

        Raises:
            InvalidPoint: The element is zero, out of range, or outside the subgroup.
        """
        if not self.field._is_reduced(element):
            raise InvalidPoint(f"{self.name}: {self.field._too_large('the value')}")
        if not (value := self.field(element)):
            raise InvalidPoint(f"{self.name}: zero is in no multiplicative group")
        return GTElement._of(self, value._value, False)._checked(check_subgroup)

    def random(self, rng: Rng | None = None) -> GTElement:
        """Return a uniformly random value: the generator to the power `curve.Fr.random(rng)`.

        Args:
            rng: Any object with `randbytes(n)`, such as `random.Random(1)`. None means the
                operating system's generator.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> E.GT.random().in_subgroup()
            True
        """
        return self.generator ** self.curve.Fr.random(rng)

    def hash(self, msg: BytesLike, dst: BytesLike, *, hash: str | None = None) -> GTElement:
        """Hash a message to a value whose discrete logarithm nobody knows.

        Args:
            msg: The bytes to hash, of any length.
            dst: The domain separation tag, chosen for your protocol. It must not be empty; one of
                over 255 bytes is hashed first.
            hash: Another hash than the suite's: "keccak256", or `hashlib`'s name for a SHA-2, a
                SHA-3, a SHAKE, a BLAKE2 or SM3, such as "shake_256".

        Returns:
            `curve.final_exp(field.hash(msg, dst, hash=hash))`.

        Raises:
            InvalidParameter: The tag is empty, or the hash is unknown. Or `hash` is None, and the
                tag names another than the suite's, as with "XMD:KECCAK-256".

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> E.GT.hash(b"abc", b"my app").in_subgroup()
            True
        """
        return self.curve.final_exp(self.field.hash(msg, dst, hash=hash))

    def _read(self, layout: formats.Format, ints: list[int], check_subgroup: bool) -> GTElement:
        field = self.field
        if len(ints) != field._numbers:
            raise InvalidEncoding(f"a value is {field._numbers} ints, got {len(ints)}")
        if not all(0 <= n < field._bound for n in ints):
            raise InvalidEncoding(field._too_large("a coefficient"))
        power = layout.power(self.curve)
        # Only in the subgroup can a power be undone.
        element = field._of_numbers([n % field._bound for n in layout.read(self.curve, ints)])
        value = self(element, check_subgroup=power != 1 or check_subgroup)
        return value if power == 1 else value ** pow(power, -1, self.order)

    def _decode(self, layout: formats.Format, data: bytes, check_subgroup: bool) -> GTElement:
        return self._read(layout, layout.split(self.field, data), check_subgroup)

    def from_ints(
        self,
        ints: Iterable[SupportsIndex],
        format: str | None = None,
        *,
        check_subgroup: bool = True,
    ) -> GTElement:
        """Read a value from the coefficients that `GTElement.to_ints` gives.

        Args:
            ints: The coefficients over Fp, in the format's order, each in [0, `Fp.order`).
            format: One of `formats`. None means "miracl".
            check_subgroup: False accepts a value outside the subgroup, unless the format holds
                another power of the pairing, which can be undone only inside it.

        Returns:
            The value that `curve.pair` gives for the points that the format's library paired.

        Raises:
            InvalidEncoding: The number of ints is wrong, or one is out of range.
            InvalidPoint: The value is zero, or outside the subgroup.
            InvalidParameter: The group has no such format.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> E.GT.from_ints(E.GT.generator.to_ints("py_ecc"), "py_ecc") == E.GT.generator
            True
        """
        layout, numbers = formats.resolve(self, format), as_coefficients(ints)
        try:
            return self._read(layout, numbers, check_subgroup)
        except (InvalidEncoding, InvalidPoint) as error:
            raise refusals.of_encoding(self, layout.name, error, numbers) from None

    def from_bytes(
        self, data: BytesLike, format: str | None = None, *, check_subgroup: bool = True
    ) -> GTElement:
        """Read a value from the bytes that `GTElement.to_bytes` writes.

        Args:
            data: The coefficients over Fp, each as long as its elements, in the format's layout.
            format: One of `formats`. None means "miracl".
            check_subgroup: False accepts a value outside the subgroup, unless the format holds
                another power of the pairing, which can be undone only inside it.

        Returns:
            The value that `curve.pair` gives for the points that the format's library paired.

        Raises:
            InvalidEncoding: The length is wrong, or a coefficient is not below p.
            InvalidPoint: The value is zero, or outside the subgroup. The message names any format
                or usual mistake that the bytes would fit.
            InvalidParameter: The group has no such format, or the format has only ints.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> g = E.GT.generator
            >>> E.GT.from_bytes(g.to_bytes("arkworks"), "arkworks") == g
            True
        """
        data, layout = as_bytes(data), formats.resolve(self, format)
        try:
            return self._decode(layout, data, check_subgroup)
        except (InvalidEncoding, InvalidPoint) as error:
            raise refusals.of_encoding(self, layout.name, error, data) from None

    @cached_property
    def _vectors(self) -> GroupVectorOps[FieldHandle]:
        return self.curve._ops.gt_vectors()

    def vector(self, values: Iterable[GTElement]) -> GTVector:
        """Return a vector: an immutable, packed sequence of values, for bulk arithmetic.

        Args:
            values: Values of this group. There may be up to 4 GiB of their bytes, and 2^26 of them.

        Raises:
            TypeError: An item is not a value of this group. The message gives its index.
            InvalidParameter: There are too many.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> g = E.GT.generator
            >>> E.GT.vector([g, g**2]).prod() == g**3
            True
        """
        from ..vector.target import GTVector

        return GTVector._from(self, values)

    def vector_from_bytes(
        self,
        data: BytesLike,
        format: str | None = None,
        *,
        check_subgroup: bool = True,
        threads: int = 1,
    ) -> GTVector:
        """Return the vector whose bytes these are, as `GTVector.to_bytes` writes them.

        Args:
            data: Each value's bytes in turn.
            format: As for `from_bytes`.
            check_subgroup: As for `from_bytes`.
            threads: How many threads share the work, from 1 to 1,024. The result does not depend on
                it. The Python backend always uses one.

        Raises:
            InvalidEncoding: The last value is cut short, or a coefficient is not below p.
            InvalidPoint: A value is zero, or outside the subgroup. Both errors give the index.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> g = E.GT.generator
            >>> E.GT.vector_from_bytes(bytes(g) + bytes(g**2)) == [g, g**2]
            True
        """
        from ..vector.target import from_bytes

        return from_bytes(self, data, format, check_subgroup, threads)

    def multi_pow(
        self, values: Iterable[GTElement], exponents: Iterable[Scalar], *, threads: int = 1
    ) -> GTElement:
        """Compute a product of powers, in constant time on the C backend.

        Args:
            values: Values of GT, as a vector or a list.
            exponents: An int or an element of Fr for each value. Keep secret ones in Fr.
            threads: How many threads share the work, from 1 to 1,024. The result does not depend on
                it. The Python backend always uses one.

        Returns:
            The product of `values[i] ** exponents[i]`, or 1 if there are none.

        Raises:
            InvalidParameter: The lengths differ, or `threads` is out of range.
            InvalidPoint: A value is outside the subgroup. The message gives its index.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> g = E.GT.generator
            >>> E.GT.multi_pow([g, g**2], [E.Fr(3), 4]) == g**11
            True
        """
        from ..vector.sums import product_of_powers

        return product_of_powers(self.vector(values), exponents, vartime=False, threads=threads)

    def multi_pow_vartime(
        self, values: Iterable[GTElement], exponents: Iterable[Scalar], *, threads: int = 1
    ) -> GTElement:
        """Compute a product of powers with public exponents, by Pippenger's method.

        For many terms it is faster than `multi_pow`, but its time depends on the exponents.

        Args:
            values: Values of GT, as a vector or a list.
            exponents: An int or an element of Fr for each value.
            threads: How many threads share the work, from 1 to 1,024. The result does not depend on
                it. The Python backend always uses one.

        Returns:
            The product of `values[i] ** exponents[i]`, or 1 if there are none.

        Raises:
            InvalidParameter: The lengths differ, or `threads` is out of range.
            InvalidPoint: A value is outside the subgroup. The message gives its index.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> g = E.GT.generator
            >>> E.GT.multi_pow_vartime([g, g**2], [3, 4]) == g**11
            True
        """
        from ..vector.sums import product_of_powers

        return product_of_powers(self.vector(values), exponents, vartime=True, threads=threads)

    def trace_pow(self, trace: FieldElement, k: Scalar) -> FieldElement:
        """Raise a value to a power, when only its trace is known.

        Args:
            trace: What `g.trace()` gave for some value g of GT.
            k: The exponent: any int, or an element of Fr.

        Returns:
            The trace of `g ** k`.

        Raises:
            InvalidPoint: `trace` is not the trace of a value in the subgroup.
            InvalidParameter: The embedding degree is 2, 4 or 6, so the group has no traces.

        Example:
            >>> from miracl_core.curves import BLS12381 as E
            >>> g = E.GT.generator
            >>> E.GT.trace_pow(g.trace(), 7) == (g**7).trace()
            True
        """
        trace = self._trace_field(trace)
        # The order-th powers of g's conjugates are all 1 exactly if their trace is 3.
        if self._trace_pow(trace, self.order.to_bytes(self.curve.Fr._size)) != 3:
            raise InvalidPoint(f"{self.name}: this is not the trace of a value in the subgroup")
        return self._trace_pow(trace, self._reduced(self._check_scalar(k)))

    def _trace_pow(self, trace: FieldElement, k: bytes) -> FieldElement:
        return FieldElement._of(self._trace_field, self._pairing.trace_pow(trace._value, k))
