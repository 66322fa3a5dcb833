"""Charm's hashes and serialisation, as it has them when it is built on PBC."""

from __future__ import annotations

import hashlib

from .._algebra import internal
from .._algebra.curve import Curve
from .._algebra.field import FieldElement
from .._algebra.formats import charm
from .._algebra.gt import GTElement
from .._algebra.point import Point
from .._base.arguments import BytesLike, as_bytes
from .._base.errors import InvalidEncoding, InvalidParameter
from .._base.frozen import Frozen
from .._base.published import published
from .._params import catalog
from .._params.integers import byte_length
from .._registry import scheme_curve

_TO_SCALAR, _TO_G1 = 1, 2
"""The byte that Charm puts before a message, to keep its hashes apart."""


@published("miracl_core.compat")
class Charm(Frozen):
    """The hashes and the serialisation of Charm's `PairingGroup`, when Charm is built on PBC.

    The hashes are those of Charm's commit 6ac1d44 for one text; other releases may differ. They
    have no tag, are not uniform and take variable time, so use `Group.hash` for anything new.

    Args:
        curve: SS512, MNT159, MNT201 or MNT224, by name or as a `Curve`.

    Attributes:
        curve: The `Curve` object.

    Raises:
        InvalidParameter: The curve is another. Charm's BN254 is not ours.

    Example:
        >>> from miracl_core import compat
        >>> charm = compat.Charm("MNT159")
        >>> P = charm.hash_to_g1(b"user154099@example.org")
        >>> charm.serialize(P)
        b'1:EgJQiMoKOwjCdC3hk0jSUqyvrQIB'
        >>> charm.deserialize(charm.serialize(P)) == P
        True
    """

    def __init__(self, curve: str | Curve) -> None:
        self.curve = scheme_curve(curve)
        if "charm" not in internal.facts(self.curve).point_formats:
            names = catalog.names_with(lambda facts: "charm" in facts.point_formats)
            raise InvalidParameter(f"Charm does not have our {self.curve.name}, only {names}")

    def __repr__(self) -> str:
        return f"compat.Charm({self.curve.name!r})"

    def __reduce__(self) -> tuple[type[Charm], tuple[Curve]]:
        return type(self), (self.curve,)

    def _number(self, kind: int, msg: BytesLike, limit: int) -> int:
        """Hash as Charm does, and then make a number of at most `limit` as PBC does."""
        data, size = as_bytes(msg), self.curve.order.bit_length() // 8
        blocks = range(1, -(-size // 32) + 1)
        digest = b"".join(hashlib.sha256(bytes([i, kind]) + data).digest() for i in blocks)[:size]
        width = byte_length(limit)
        repeated = b"".join(digest + bytes([i]) for i in range(width // size + 1))
        number = int.from_bytes(repeated[:width])
        while number > limit:
            number //= 2
        return number

    def hash_to_scalar(self, msg: BytesLike) -> FieldElement:
        """Hash a message to a scalar, as Charm's `group.hash(text, ZR)` does.

        Args:
            msg: The UTF-8 of the text.

        Returns:
            An element of `curve.Fr`.

        Example:
            >>> from miracl_core import compat
            >>> compat.Charm("MNT159").hash_to_scalar(b"alice").field
            MNT159.Fr
        """
        return self.curve.Fr(self._number(_TO_SCALAR, msg, self.curve.order))

    def hash_to_g1(self, msg: BytesLike) -> Point:
        """Hash a message to a point, as Charm's `group.hash(text, G1)` does.

        Args:
            msg: The UTF-8 of the text.

        Returns:
            A point of `curve.G1`.
        """
        group = self.curve.G1
        x = group.field(self._number(_TO_G1, msg, self.curve.p))
        while not (square := internal.equation(group).y_squared(x)).is_square():
            x = x * x + 1
        # The root that `sqrt` gives is the even one, and PBC takes the odd.
        return internal.checked(group.cofactor * internal.point(group, (x, -square.sqrt())))

    def serialize(self, value: FieldElement | Point | GTElement) -> bytes:
        """Write a value as Charm's `group.serialize` does.

        Args:
            value: An element of this curve's Fr, G1, G2 or GT.

        Returns:
            A digit for the kind of value, a colon, and base64. Points are compressed.

        Raises:
            InvalidPoint: The value is the identity of G1 or G2, which has no encoding.
        """
        if isinstance(value, Point | GTElement) and value.group.curve is self.curve:
            return value.to_bytes("charm")
        if isinstance(value, FieldElement) and value.field is self.curve.Fr:
            return charm.wrap("Fr", value.to_bytes())
        raise TypeError(f"expected an element of Fr, G1, G2 or GT of {self.curve!r}")

    def deserialize(self, data: BytesLike) -> FieldElement | Point | GTElement:
        """Read a value that Charm's `group.serialize` wrote.

        Args:
            data: The text, whose first digit says what kind of value it is.

        Returns:
            An element of Fr, G1, G2 or GT. On an MNT curve Charm's G2 is the whole twist, and the
            result is the point of our G2 that has the same pairings.

        Raises:
            InvalidEncoding: The text is malformed, or a number is out of range.
            InvalidPoint: The value is off the curve, or outside G1 or GT.
        """
        if not (label := charm.label_of(text := as_bytes(data))):
            raise InvalidEncoding("Charm's text starts with a digit from 0 to 3, and a colon")
        if label == "Fr":
            return self.curve.Fr.from_bytes(charm.unwrap(label, text))
        groups = {"G1": self.curve.G1, "G2": self.curve.G2}
        return groups.get(label, self.curve.GT).from_bytes(text, "charm")
