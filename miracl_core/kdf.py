"""Key derivation: HKDF, KDF2 and PBKDF2.

Lengths count bytes, and hashes are named as `hashlib` names them. Only `pbkdf2` is fit for
passwords; the others need a secret that is already hard to guess.
"""

import hashlib
import hmac

from ._base.arguments import BytesLike, as_bytes, as_int
from ._base.errors import InvalidParameter
from ._base.hashes import DIGEST_SIZES, hash_name, provided

__all__ = ["hkdf", "hkdf_expand", "hkdf_extract", "kdf2", "pbkdf2"]

_MAX_LENGTH = 2**24
_MAX_ITERATIONS = 2**31 - 1


def _digest_size(hash: str) -> int:
    return DIGEST_SIZES[hash_name(hash)]


def _block_numbers(length: int, hash: str, most: int = _MAX_LENGTH) -> range:
    """Check a length, and number from 1 the digests that fill it."""
    size, length = _digest_size(hash), as_int(length, "length")
    if not 0 <= length <= most:
        raise InvalidParameter(f"length must be from 0 to {most} bytes")
    return range(1, -(-length // size) + 1)


def _iterations(iterations: int) -> int:
    if not 1 <= (count := as_int(iterations, "iterations")) <= _MAX_ITERATIONS:
        raise InvalidParameter(f"iterations must be from 1 to {_MAX_ITERATIONS}")
    return count


def hkdf_extract(ikm: BytesLike, *, salt: BytesLike = b"", hash: str = "sha256") -> bytes:
    """Concentrate a secret into a uniform key: the first step of HKDF (RFC 5869, section 2.2).

    Args:
        ikm: The input key material, such as a Diffie-Hellman secret.
        salt: An optional value, which may be public, and is best random.
        hash: "sha256", "sha224", "sha384", "sha512", "sha3_224" to "sha3_512", or "sha1".

    Returns:
        A key of one digest's length, for `hkdf_expand`.

    Raises:
        InvalidParameter: The hash is unknown.

    Example:
        >>> from miracl_core import kdf
        >>> prk = kdf.hkdf_extract(b"a shared secret", salt=b"salt")
        >>> kdf.hkdf_expand(prk, 16) == kdf.hkdf(b"a shared secret", 16, salt=b"salt")
        True
    """
    _digest_size(hash)
    return hmac.digest(as_bytes(salt), as_bytes(ikm), hash)


def hkdf_expand(
    prk: BytesLike, length: int, *, info: BytesLike = b"", hash: str = "sha256"
) -> bytes:
    """Stretch a uniform key to any length: the second step of HKDF (RFC 5869, section 2.3).

    Args:
        prk: A uniform key, such as `hkdf_extract` gives.
        length: How many bytes to make: at most 255 digests, which is 8,160 with SHA-256.
        info: A label for the key's purpose. Different labels give independent keys.
        hash: "sha256", "sha224", "sha384", "sha512", "sha3_224" to "sha3_512", or "sha1".

    Returns:
        `length` bytes of key.

    Raises:
        InvalidParameter: The hash is unknown, or the length is out of range.

    Example:
        >>> from miracl_core import kdf
        >>> prk = kdf.hkdf_extract(b"a shared secret")
        >>> kdf.hkdf_expand(prk, 16, info=b"to Bob") == kdf.hkdf_expand(prk, 16, info=b"to Eve")
        False
    """
    prk, info, blocks = as_bytes(prk), as_bytes(info), [b""]
    for number in _block_numbers(length, hash, 255 * _digest_size(hash)):
        blocks.append(hmac.digest(prk, blocks[-1] + info + bytes([number]), hash))
    return b"".join(blocks)[:length]


def hkdf(
    ikm: BytesLike,
    length: int,
    *,
    salt: BytesLike = b"",
    info: BytesLike = b"",
    hash: str = "sha256",
) -> bytes:
    """Derive a key from a secret by HKDF (RFC 5869): `hkdf_extract`, then `hkdf_expand`.

    Args:
        ikm: The input key material, such as a Diffie-Hellman secret, but not a password.
        length: How many bytes to make: at most 255 digests, which is 8,160 with SHA-256.
        salt: An optional value, which may be public, and is best random.
        info: A label for the key's purpose. Different labels give independent keys.
        hash: "sha256", "sha224", "sha384", "sha512", "sha3_224" to "sha3_512", or "sha1".

    Returns:
        `length` bytes of key.

    Raises:
        InvalidParameter: The hash is unknown, or the length is out of range.

    Example:
        >>> from miracl_core import kdf
        >>> kdf.hkdf(bytes([11] * 22), 8).hex()
        '8da4e775a563c18f'
    """
    return hkdf_expand(hkdf_extract(ikm, salt=salt, hash=hash), length, info=info, hash=hash)


def kdf2(secret: BytesLike, length: int, *, info: BytesLike = b"", hash: str = "sha256") -> bytes:
    """Derive a key from a secret by KDF2 of IEEE 1363a, which is the KDF of ANSI X9.63.

    Args:
        secret: A shared secret, such as the result of ECDH, but not a password.
        length: How many bytes to make, at most 16 MiB.
        info: A label for the key's purpose, which X9.63 calls SharedInfo.
        hash: "sha256", "sha224", "sha384", "sha512", "sha3_224" to "sha3_512", or "sha1".

    Returns:
        The first `length` bytes of the hashes of `secret + counter + info`, for a 4-byte big-endian
        counter that starts at 1.

    Raises:
        InvalidParameter: The hash is unknown, or the length is out of range.

    Example:
        >>> from miracl_core import kdf
        >>> kdf.kdf2(b"a shared secret", 16, info=b"my app").hex()
        'a5c622f2e1ee03283f717857d3739246'
    """
    numbers, secret, info = _block_numbers(length, hash), as_bytes(secret), as_bytes(info)
    blocks = (hashlib.new(hash, secret + n.to_bytes(4) + info).digest() for n in numbers)
    return b"".join(blocks)[:length]


def pbkdf2(
    password: BytesLike, salt: BytesLike, length: int, *, iterations: int, hash: str = "sha256"
) -> bytes:
    """Derive a key from a password by PBKDF2 with HMAC (RFC 8018, section 5.2).

    MIRACL Core's function of this name gives other bytes; for those use `compat.pbkdf2`.

    Args:
        password: The password as bytes; encode a `str` first.
        salt: Random bytes, new for each password, which are stored with the result.
        length: How many bytes to make, at most 16 MiB.
        iterations: The cost of each guess, from 1 to 2^31 - 1. Our key files use 600,000.
        hash: "sha256", "sha224", "sha384", "sha512", "sha3_224" to "sha3_512", or "sha1".

    Returns:
        `length` bytes of key.

    Raises:
        InvalidParameter: The hash is unknown, a number is out of range, or this Python lacks
            `hashlib.pbkdf2_hmac`, as Pyodide does.

    Example:
        >>> from miracl_core import kdf
        >>> kdf.pbkdf2(b"password", b"salt", 8, iterations=4096, hash="sha1").hex()
        '4b007901b765489a'
    """
    password, salt, rounds = as_bytes(password), as_bytes(salt), _iterations(iterations)
    if not _block_numbers(length, hash):
        return b""
    # PyPy knows SHA-3 here only by OpenSSL's names, such as sha3-256.
    return provided("pbkdf2_hmac")(hash.replace("_", "-"), password, salt, rounds, length)


def __dir__() -> list[str]:
    return __all__
