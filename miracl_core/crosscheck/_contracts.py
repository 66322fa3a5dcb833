"""Contracts: what a correct library may leave to its caller, or refuse to do.

A case that leans on one is fair only to a port that offers it. Each operation works out from a
case's inputs which they are, so that shrunk, mutated and replayed cases have them too.
"""

from enum import StrEnum


class Contract(StrEnum):
    """A contract's name, as ports and files spell it, and its `meaning`."""

    meaning: str

    def __new__(cls, name: str, meaning: str) -> "Contract":
        member = str.__new__(cls, name)
        member._value_, member.meaning = name, meaning
        return member

    # Lists, in any layer.
    EMPTY_LIST = "empty-list", "It takes a sum or product of no terms."

    # Fields, and the pairing.
    CHECKS_SQUARE = "checks-square", "It refuses the root of a non-square."
    BATCH_ZERO = "batch-zero", "It keeps a zero in a batch inversion, and inverts the rest."
    LONG_EXPONENT = "long-exponent", "It takes an exponent that is not below the field's modulus."

    # Groups, and hashing to them.
    LARGE_SCALAR = "large-scalar", "It takes a scalar that is not below the order."
    LONG_SCALAR = "long-scalar", "It takes a scalar of more bytes than the order has."
    CHECKS_HYBRID = "checks-hybrid", "It refuses X9.62's hybrid points, which start 06 or 07."
    ZERO_SCALAR = "zero-scalar", "It takes the scalar 0."
    OUTSIDE_SUBGROUP = "outside-subgroup", "It computes with points outside the subgroup."
    IDENTITY = "identity", "It pairs, encodes, decodes and tests the identity."
    LONG_TAG = "long-tag", "It takes a tag of over 255 bytes, which RFC 9380 hashes first."

    # Reading bytes, in any layer.
    CHECKS_LENGTH = "checks-length", "It refuses bytes of the wrong length."
    CHECKS_RANGE = "checks-range", "It refuses a number that is out of its range."
    CHECKS_SUBGROUP = "checks-subgroup", "It refuses a value outside the subgroup."

    # Schemes.
    DISTINCT_MESSAGES = "distinct-messages", "It refuses an aggregate that repeats a message."
    CHECKS_COUNTS = "checks-counts", "It refuses an aggregate with more keys or more messages."
    CHECKS_KEYS = "checks-keys", "It validates a key that the standard lets a verifier trust."
    CHECKS_ZERO = "checks-zero", "It refuses an X25519 or X448 result of zero."
    CHECKS_CANONICAL = "checks-canonical", "It refuses the EdDSA points that only ZIP 215 allows."
    CHECKS_SALT = "checks-salt", "It refuses a PSS salt that is not 32 bytes."
    HIGH_S = "high-s", "It takes an ECDSA signature whose s is over half the order."
    SMALL_R = "small-r", "It takes an EdDSA signature whose R is the identity."
    ANY_DIGEST = "any-digest", "It takes an ECDSA digest, or a BIP 340 message, of any length."
    LONG_INPUT = "long-input", "It takes over 66 bytes as HPKE's ikm or info."
    ANY_NONCE = "any-nonce", "It takes a GCM nonce that is not 12 bytes."
    WIDE_COUNTER = "wide-counter", "Its CTR counter carries beyond 32 bits."
