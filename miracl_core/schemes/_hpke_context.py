"""HPKE's encryption contexts (RFC 9180, sections 5.2 and 5.3)."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple, Self, TypeVar

from .._backends.select import bitwise
from .._base.arguments import BytesLike, as_bytes, as_int
from .._base.errors import InvalidParameter
from .._base.frozen import Uncallable
from .._base.hashes import DIGEST_SIZES
from .._base.published import published
from .._base.stateful import Stateful, step
from ..kdf import hkdf_expand, hkdf_extract
from ._gcm import AESGCM

NONCE_SIZE = 12

_Side = TypeVar("_Side", bound="_Context")


class LabelledKdf(NamedTuple):
    hash: str
    suite: bytes

    def extract(self, salt: bytes, label: bytes, ikm: bytes) -> bytes:
        return hkdf_extract(b"HPKE-v1" + self.suite + label + ikm, salt=salt, hash=self.hash)

    def expand(self, prk: bytes, label: bytes, info: bytes, length: int) -> bytes:
        labelled = length.to_bytes(2) + b"HPKE-v1" + self.suite + label + info
        return hkdf_expand(prk, length, info=labelled, hash=self.hash)


class Schedule(NamedTuple):
    kdf: LabelledKdf
    exporter: bytes
    cipher: AESGCM | None
    base_nonce: bytes
    backend: str


class _Context(Uncallable, Stateful):
    """One side's keys, and its count of messages, from which each nonce is made.

    It cannot be copied, as a sender would then repeat a nonce, and a receiver accept a replay.
    """

    __slots__ = ("_count", "_enc", "_schedule")
    _made_by = "HPKE's sender or receiver"
    _schedule: Schedule
    _enc: bytes
    _count: int

    @classmethod
    def _of(cls, schedule: Schedule, enc: bytes) -> Self:
        self = object.__new__(cls)
        Stateful.__init__(self, cls.__name__)
        self._schedule, self._enc, self._count = schedule, enc, 0
        return self

    def __repr__(self) -> str:
        return f"<{type(self).__name__} after {self._count} messages>"

    def _next(self, use: Callable[[AESGCM, bytes], bytes]) -> bytes:
        """Call `use` with the cipher and the next nonce, which is spent only if that succeeds."""
        schedule = self._schedule
        if not schedule.cipher:
            raise InvalidParameter("an export-only context has no cipher")
        if self._count >= 256**NONCE_SIZE - 1:
            raise InvalidParameter("this context has used all of its nonces")
        counter = self._count.to_bytes(NONCE_SIZE)
        result = use(schedule.cipher, bitwise(schedule.backend).xor(schedule.base_nonce, counter))
        self._begin_change()
        self._count += 1
        return result

    def export(self, context: BytesLike, length: int) -> bytes:
        """Derive a secret that the sender and the receiver share (RFC 9180, section 5.3).

        Args:
            context: A label. Different labels give independent secrets.
            length: The number of bytes, from 0 to 255 of the KDF's digests: 8160 with SHA-256.

        Returns:
            The secret, which does not depend on the messages so far.

        Raises:
            InvalidParameter: The length is out of range.

        Example:
            >>> from miracl_core.schemes import HPKE
            >>> hpke = HPKE("X25519", kdf="HKDF-SHA256", aead="AES-128-GCM")
            >>> sk, pk = hpke.keygen()
            >>> sender = hpke.sender(pk)
            >>> receiver = hpke.receiver(sk, sender.enc)
            >>> sender.export(b"replies", 16) == receiver.export(b"replies", 16)
            True
        """
        kdf, length = self._schedule.kdf, as_int(length, "length")
        most = 255 * DIGEST_SIZES[kdf.hash]
        if not 0 <= length <= most:
            raise InvalidParameter(f"length must be from 0 to {most}")
        return kdf.expand(self._schedule.exporter, b"sec", as_bytes(context), length)


@published("miracl_core.schemes")
class HPKESender(_Context):
    """The sending side of a series of HPKE messages, from `HPKE.sender`.

    It may be shared between threads. It cannot be copied or pickled, and a forked child cannot seal
    with it, as that would repeat a nonce.

    Example:
        >>> from miracl_core.schemes import HPKE
        >>> hpke = HPKE("X25519", kdf="HKDF-SHA256", aead="AES-128-GCM")
        >>> sk, pk = hpke.keygen()
        >>> sender = hpke.sender(pk)
        >>> sealed = [sender.seal(b"one"), sender.seal(b"two")]
        >>> receiver = hpke.receiver(sk, sender.enc)
        >>> [receiver.open(ct) for ct in sealed]
        [b'one', b'two']
    """

    __slots__ = ()

    @property
    def enc(self) -> bytes:
        """The encapsulated key, which is public. The receiver passes it to `HPKE.receiver`."""
        return self._enc

    @step
    def seal(self, msg: BytesLike, *, aad: BytesLike = b"") -> bytes:
        """Encrypt the next message. The receiver must open messages in the same order.

        Args:
            msg: The message, of at most 2^36 - 32 bytes.
            aad: Associated data, which the tag covers but the ciphertext does not contain.

        Returns:
            The encrypted message and its 16-byte tag, without `enc`.

        Raises:
            InvalidParameter: The AEAD is "export-only", or this sender is closed by an interrupt or
                from before a fork.
        """
        return self._next(lambda cipher, nonce: cipher.encrypt(nonce, msg, aad=aad))


@published("miracl_core.schemes")
class HPKEReceiver(_Context):
    """The receiving side of a series of HPKE messages, from `HPKE.receiver`.

    It may be shared between threads. It cannot be copied or pickled, and a forked child cannot open
    with it, as that would accept a replay.

    Example:
        >>> from miracl_core.schemes import HPKE
        >>> hpke = HPKE("X25519", kdf="HKDF-SHA256", aead="AES-128-GCM")
        >>> sk, pk = hpke.keygen()
        >>> sender = hpke.sender(pk)
        >>> receiver = hpke.receiver(sk, sender.enc)
        >>> receiver.open(sender.seal(b"hello"))
        b'hello'
        >>> receiver.export(b"reply key", 32) == sender.export(b"reply key", 32)
        True
    """

    __slots__ = ()

    @step
    def open(self, ct: BytesLike, *, aad: BytesLike = b"") -> bytes:
        """Decrypt the next message, in the order in which they were sealed.

        Args:
            ct: The result of the sender's `seal`.
            aad: The associated data that `seal` was given.

        Returns:
            The message.

        Raises:
            DecryptionError: The ciphertext is altered, out of order, or not for this receiver. It
                does not count, so the right one can still be opened.
            InvalidParameter: The AEAD is "export-only", or this receiver is closed by an interrupt
                or from before a fork.
        """
        return self._next(lambda cipher, nonce: cipher.decrypt(nonce, ct, aad=aad))


def new_context(side: type[_Side], schedule: Schedule, enc: bytes) -> _Side:
    """Make an `HPKESender` or an `HPKEReceiver`, which users cannot call."""
    return side._of(schedule, enc)  # noqa: SLF001 (this is the one way in)
