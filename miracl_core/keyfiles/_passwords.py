"""Passwords, and deriving keys from them at a cost that a file chooses and we bound."""

import hashlib
from collections.abc import Callable
from contextlib import suppress

from .. import kdf
from .._base.arguments import BytesLike, as_bytes
from .._base.errors import DecryptionError, InvalidKey, InvalidParameter

Password = str | BytesLike | Callable[[], str | BytesLike] | None
Derive = Callable[[bytes], bytes]
"""From a password to a key."""

ITERATIONS = 600_000
"""The iterations of PBKDF2-SHA256 in a new file, as OWASP's Password Storage Cheat Sheet advises.

The scrypt that it prefers needs 128 MiB, and the openssl command allows only 32.
"""

# A few seconds, and 256 MiB.
MAX_ITERATIONS = 10**7
MAX_SCRYPT_WORK, MAX_SCRYPT_WIDTH = 2**21, 2**10
MAX_SALT = 1024


def _check_salt(salt: bytes) -> None:
    if len(salt) > MAX_SALT:
        raise InvalidKey(f"a salt is limited to {MAX_SALT} bytes")


def pbkdf2(salt: bytes, size: int, iterations: int, hash: str) -> Derive:
    _check_salt(salt)
    if not 1 <= iterations <= MAX_ITERATIONS:
        raise InvalidKey(f"PBKDF2 is limited to between 1 and {MAX_ITERATIONS} iterations")
    return lambda password: kdf.pbkdf2(password, salt, size, iterations=iterations, hash=hash)


def scrypt(salt: bytes, size: int, n: int, r: int, p: int, otherwise: str) -> Derive:
    """RFC 7914, section 2. `otherwise` says what to do on a Python that lacks it."""
    _check_salt(salt)
    if min(n - 1, r, p) < 1 or n & (n - 1) or n.bit_length() > 16 * r:
        raise InvalidKey("the parameters of scrypt are not valid")
    if max(n, r, p) > MAX_SCRYPT_WORK or n * r * p > MAX_SCRYPT_WORK or r * p > MAX_SCRYPT_WIDTH:
        raise InvalidKey(
            f"scrypt is limited to N*r*p <= {MAX_SCRYPT_WORK} and r*p <= {MAX_SCRYPT_WIDTH}"
        )
    if not hasattr(hashlib, "scrypt"):
        raise InvalidKey(f"this Python's hashlib has no scrypt; {otherwise}")
    memory = 2 * 128 * MAX_SCRYPT_WORK

    def derive(password: bytes) -> bytes:
        try:
            return hashlib.scrypt(password, salt=salt, n=n, r=r, p=p, maxmem=memory, dklen=size)
        except ValueError as error:  # The parameters are good, so OpenSSL's allocation failed.
            raise MemoryError(f"scrypt needs {128 * n * r >> 20} MiB for this file") from error

    return derive


def _as_bytes(password: Password) -> bytes | None:
    if (given := password() if callable(password) else password) is None:
        return None
    if not isinstance(given, str):
        return as_bytes(given)
    with suppress(UnicodeError):  # That error would hold the password.
        return given.encode(errors="surrogateescape")
    raise InvalidKey("the password is not valid Unicode")


def to_open(password: Password) -> bytes:
    """Return the password of a file that is being read."""
    if (given := _as_bytes(password)) is None:
        raise InvalidKey("the key is encrypted, and no password was given")
    return given


def to_lock(password: Password, normalised: Callable[[bytes], bytes] = bytes) -> bytes:
    """Return the password of a new file."""
    if not (given := normalised(_as_bytes(password) or b"")):
        raise InvalidParameter("the password is empty, and would protect nothing")
    return given


def wrong() -> DecryptionError:
    return DecryptionError("the password is wrong, or the key is damaged")
