"""AES-GCM (NIST SP 800-38D)."""

from __future__ import annotations

import hmac

from .._backends.interface.symmetric import AesHandle, AesOps, Mode
from .._base.arguments import BytesLike, as_int
from .._base.errors import InvalidParameter
from .._base.published import published
from ._cipher import BLOCK, Chain, CipherStream, Keyed, refusal, uncopied

MAX_MESSAGE = BLOCK * (2**32 - 2)
"""The standard's limit, which keeps the 32-bit counter from coming back to its start.

Its limit on nonces and associated data, 2^61 - 1 bytes, cannot be reached.
"""
_TAG_LENGTHS = (4, 8, 12, 13, 14, 15, 16)


def _nonce(nonce: BytesLike) -> bytes:
    if not (data := uncopied(nonce)):
        raise InvalidParameter("the nonce must not be empty; 12 bytes is usual")
    return data


def _check_size(size: int, decrypt: bool) -> None:
    if decrypt and not 0 <= size <= MAX_MESSAGE:
        raise refusal()
    if size > MAX_MESSAGE:
        raise InvalidParameter(f"a GCM message is at most {MAX_MESSAGE} bytes")


@published("miracl_core.schemes")
class AESGCM(Keyed):
    """AES-GCM, the authenticated encryption of NIST SP 800-38D.

    Never use a nonce twice with one key: that gives away the exclusive-or of the messages, and lets
    anyone forge. With random 12-byte nonces, change the key before 2^32 messages. A cipher may be
    shared between threads, and cannot be pickled.

    Args:
        key: 16, 24 or 32 bytes, for AES-128, AES-192 or AES-256.
        tag_length: The bytes of tag at the end of each ciphertext: 12 to 16, or 4 or 8, which are
            safe only for few and short messages. Both sides must give the same.
        backend: "c" or "python". The default is `miracl_core.backend()`.

    Attributes:
        backend: The backend in use, "c" or "python".

    Raises:
        InvalidKey: The key has another length.
        InvalidParameter: The tag length is none of those.

    Example:
        >>> import os
        >>> from miracl_core.schemes import AESGCM
        >>> gcm, nonce = AESGCM(os.urandom(32)), os.urandom(12)
        >>> ct = gcm.encrypt(nonce, b"meet at noon", aad=b"to Bob")
        >>> gcm.decrypt(nonce, ct, aad=b"to Bob")
        b'meet at noon'
        >>> gcm.decrypt(nonce, ct, aad=b"to Eve")
        Traceback (most recent call last):
        miracl_core.DecryptionError: decryption failed
    """

    def __init__(self, key: BytesLike, *, tag_length: int = 16, backend: str | None = None) -> None:
        self._tag_length = as_int(tag_length, "tag_length")
        if self._tag_length not in _TAG_LENGTHS:
            raise InvalidParameter("tag_length must be 4, 8, or from 12 to 16 bytes")
        super().__init__(key, backend)
        self._name += "-GCM"

    def __repr__(self) -> str:
        return f"<{self._name}, {self._tag_length}-byte tags>"

    def encrypt(self, nonce: BytesLike, msg: BytesLike, *, aad: BytesLike = b"") -> bytes:
        """Encrypt and authenticate a whole message.

        Args:
            nonce: One byte or more, usually 12. Never use one twice with a key.
            msg: The message, of at most 2^36 - 32 bytes.
            aad: Associated data, which the tag covers but the ciphertext does not contain.

        Returns:
            The encrypted message and then the tag. The nonce is not included.

        Raises:
            InvalidParameter: The nonce is empty, or the message too long.
        """
        nonce, msg, aad = _nonce(nonce), uncopied(msg), uncopied(aad)
        _check_size(len(msg), False)
        return self._ops.gcm_seal(self._key, nonce, aad, msg, self._tag_length)

    def decrypt(self, nonce: BytesLike, ct: BytesLike, *, aad: BytesLike = b"") -> bytes:
        """Check a ciphertext's tag, and only then decrypt it.

        Args:
            nonce: The nonce that `encrypt` was given.
            ct: The ciphertext, with its tag at the end.
            aad: The associated data that `encrypt` was given.

        Returns:
            The message.

        Raises:
            DecryptionError: The ciphertext, key, nonce or associated data is not the sender's.
            InvalidParameter: The nonce is empty.
        """
        nonce, ct, aad = _nonce(nonce), uncopied(ct), uncopied(aad)
        _check_size(len(ct) - self._tag_length, True)
        if (msg := self._ops.gcm_open(self._key, nonce, aad, ct, self._tag_length)) is None:
            raise refusal()
        return msg

    def encryptor(self, nonce: BytesLike, *, aad: BytesLike = b"") -> CipherStream:
        """Start to encrypt one message in pieces.

        Args:
            nonce: One byte or more, usually 12. Never use one twice with a key.
            aad: Associated data, which the tag covers but the ciphertext does not contain.

        Returns:
            A `CipherStream`: pass the pieces to `update`, and get the tag from `finalize`.

        Raises:
            InvalidParameter: The nonce is empty.

        Example:
            >>> import os
            >>> from miracl_core.schemes import AESGCM
            >>> gcm, nonce = AESGCM(os.urandom(32)), os.urandom(12)
            >>> stream = gcm.encryptor(nonce)
            >>> ct = stream.update(b"meet ") + stream.update(b"at noon") + stream.finalize()
            >>> gcm.decrypt(nonce, ct)
            b'meet at noon'
        """
        return self._stream(nonce, aad, False)

    def decryptor(self, nonce: BytesLike, *, aad: BytesLike = b"") -> CipherStream:
        """Start to decrypt one ciphertext, with its tag at the end, in pieces.

        What `update` returns may be forged until `finalize` has returned. Do not act on it before
        then, and discard it if `finalize` raises `DecryptionError`.

        Args:
            nonce: The nonce that it was encrypted with.
            aad: The associated data that it was encrypted with.

        Returns:
            A `CipherStream`: pass the pieces to `update`, and then call `finalize`.

        Raises:
            InvalidParameter: The nonce is empty.

        Example:
            >>> import os
            >>> from miracl_core.schemes import AESGCM
            >>> gcm, nonce = AESGCM(os.urandom(32)), os.urandom(12)
            >>> ct, stream = gcm.encrypt(nonce, b"meet at noon"), gcm.decryptor(nonce)
            >>> stream.update(ct[:5]) + stream.update(ct[5:]) + stream.finalize()
            b'meet at noon'
        """
        return self._stream(nonce, aad, True)

    def _stream(self, nonce: BytesLike, aad: BytesLike, decrypt: bool) -> CipherStream:
        nonce, aad = _nonce(nonce), uncopied(aad)
        return _GcmStream(self._name, self._ops, self._key, self._tag_length, nonce, aad, decrypt)


class _GcmStream(CipherStream):
    def __init__(
        self,
        name: str,
        ops: AesOps,
        key: AesHandle,
        tag_length: int,
        nonce: bytes,
        aad: bytes,
        decrypt: bool,
    ) -> None:
        super().__init__(name, decrypt)
        self._ops, self._key, self._tag_length = ops, key, tag_length
        start = ops.gcm_start(key, nonce)
        self._masking = Chain(ops, key, Mode.CTR_32, BLOCK, False, start)
        self._chain = Chain(ops, key, Mode.CTR_32, BLOCK, False, start)
        self._chain.feed(bytes(BLOCK))  # The first block of key stream is the tag's mask.
        self._state, self._aad_size = ops.ghash(key, bytes(BLOCK), aad), len(aad)
        self._unhashed = self._tag = b""
        self._size = 0

    def _absorb(self, data: bytes) -> None:
        data = self._unhashed + data
        ready = len(data) - len(data) % BLOCK
        self._state = self._ops.ghash(self._key, self._state, data[:ready])
        self._unhashed = data[ready:]

    def _admit(self, size: int) -> None:
        size += self._size
        if self._decrypt:
            size = max(size + len(self._tag) - self._tag_length, 0)
            # A refused piece ends a decryption, which must not go on to verify without it.
            self._is_finished = size > MAX_MESSAGE
        _check_size(size, self._decrypt)

    def _update(self, data: bytes) -> bytes:
        if self._decrypt:
            # The last bytes so far may turn out to be the tag.
            data, length = self._tag + data, self._tag_length
            data, self._tag = data[:-length], data[-length:]
        self._size += len(data)
        output = self._chain.feed(data)
        self._absorb(data if self._decrypt else output)
        return output

    def _finalize(self) -> bytes:
        lengths = (8 * self._aad_size).to_bytes(8) + (8 * self._size).to_bytes(8)
        self._absorb(bytes(-self._size % BLOCK) + lengths)
        tag = self._masking.feed(self._state)[: self._tag_length]
        if not self._decrypt:
            return tag
        if not hmac.compare_digest(tag, self._tag):
            raise refusal()
        return b""
