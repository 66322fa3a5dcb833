"""Hashing to several elements of a field (RFC 9380, section 5.2)."""

from .._base.arguments import BytesLike, as_int
from .._base.errors import InvalidParameter
from .expand import as_tag, max_length
from .field import Field, FieldElement
from .hash_choice import chosen_hash


def hash_to_field(
    field: Field, msg: BytesLike, dst: BytesLike, count: int, *, hash: str | None = None
) -> list[FieldElement]:
    """Hash a message to several field elements (RFC 9380, section 5.2).

    The security level is that of the suite of the field's curve, and by default so is the hash.

    Args:
        field: Any field of a curve, such as `E.Fp`, `E.Fr` or `E.Fp2`.
        msg: The bytes to hash, of any length.
        dst: The domain separation tag, chosen for your protocol. It must not be empty; one of over
            255 bytes is hashed first.
        count: How many elements to make: from 1 to as many as the expander's output can fill.
        hash: Another hash than the suite's: "keccak256", or `hashlib`'s name for a SHA-2, a SHA-3,
            a SHAKE, a BLAKE2 or SM3, such as "shake_256".

    Returns:
        `count` uniform elements. Each depends on `count` too.

    Raises:
        InvalidParameter: The tag is empty, the hash is unknown, or `count` is out of range. Or
            `hash` is None, and the tag names another than the suite's, as with "XMD:KECCAK-256".

    Example:
        >>> from miracl_core.curves import BLS12381 as E
        >>> from miracl_core.hashing import hash_to_field
        >>> u, v = hash_to_field(E.Fp, b"abc", b"MY-APP-V1", 2)
        >>> P = E.G1.map2point(u) + E.G1.map2point(v)
        >>> P.clear_cofactor() == E.G1.hash(b"abc", b"MY-APP-V1")
        True
    """
    if not isinstance(field, Field):
        raise TypeError(f"expected a field such as E.Fp, got {type(field).__name__}")
    suite = field.curve._suite
    hash = chosen_hash(hash, suite.hash, as_tag(dst))
    most = max_length(hash) // (field._numbers * field._hash_width)
    if not 1 <= (count := as_int(count, "count")) <= most:
        raise InvalidParameter(f"count must be from 1 to {most} for {field.name}")
    return field._hash(msg, dst, count, hash)
