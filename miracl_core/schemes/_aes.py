"""AES in the modes of NIST SP 800-38A, which hide a message but do not authenticate it."""

# A cipher and its streams are one unit, and start and finish a message by the same code.
# ruff: noqa: SLF001

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar, NamedTuple

from .._backends.interface.symmetric import Mode
from .._base.arguments import BytesLike, as_bytes
from .._base.errors import InvalidParameter
from .._base.published import published
from ._cipher import BLOCK, Chain, CipherStream, Keyed, refusal, uncopied


class Variant(NamedTuple):
    mode: Mode
    segment: int = BLOCK
    has_iv: bool = True
    keeps_empty: bool = False
    """The empty message is not padded."""

    @property
    def needs_blocks(self) -> bool:
        return self.mode in (Mode.ECB, Mode.CBC)


class Modes(Keyed):
    """AES in one of the modes that a subclass lists."""

    _VARIANTS: ClassVar[Mapping[str, Variant]]

    def __init__(self, key: BytesLike, mode: str, padding: str | None, backend: str | None) -> None:
        # Neither value is echoed, as a key may have been passed in its place.
        if not isinstance(mode, str) or mode.upper() not in self._VARIANTS:
            raise InvalidParameter(f"mode must be one of {', '.join(self._VARIANTS)}")
        if padding is not None and not (isinstance(padding, str) and padding.lower() == "pkcs7"):
            raise InvalidParameter("padding must be 'pkcs7' or None")
        self._mode, self._padding = mode.upper(), padding and padding.lower()
        self._variant = self._VARIANTS[self._mode]
        if padding and not self._variant.needs_blocks:
            raise InvalidParameter(f"{self._mode} takes any length, and so no padding")
        super().__init__(key, backend)
        self._name += f"-{self._mode}"

    def __repr__(self) -> str:
        return f"<{self._name}{', padded' if self._padding else ''}>"

    def _chain(self, iv: BytesLike | None, decrypt: bool) -> Chain:
        variant, iv = self._variant, b"" if iv is None else as_bytes(iv)
        if variant.has_iv and len(iv) != BLOCK:
            raise InvalidParameter(f"the IV of {self._mode} is {BLOCK} bytes, got {len(iv)}")
        if iv and not variant.has_iv:
            raise InvalidParameter(f"{self._mode} takes no IV: pass None or b''")
        start = iv or bytes(BLOCK)
        return Chain(self._ops, self._key, variant.mode, variant.segment, decrypt, start)

    def _finish(self, chain: Chain, decrypt: bool, data: bytes, size: int) -> bytes:
        """Process the end of a message of `size` bytes in all."""
        if self._variant.keeps_empty and not size:
            return b""
        if self._padding and not decrypt:
            missing = BLOCK - size % BLOCK
            return chain.feed(data + bytes([missing]) * missing)
        if self._variant.needs_blocks and size % BLOCK:
            if decrypt:
                raise refusal()
            raise InvalidParameter(
                f"without padding, {self._mode} takes a multiple of {BLOCK} bytes, got {size}"
            )
        output = chain.feed(data)
        if not self._padding:
            return output
        if not output or not (length := self._ops.padding_length(output[-BLOCK:])):
            raise refusal()
        return output[:-length]

    def encrypt(self, iv: BytesLike | None, data: BytesLike) -> bytes:
        """Encrypt a whole message. Never use an IV twice with one key.

        Args:
            iv: 16 bytes, which for CBC and CFB must be unpredictable. For CTR it is the first
                counter, and no counter may recur under a key. A mode with no IV takes None.
            data: The message. Without padding, ECB and CBC take only multiples of 16 bytes.

        Returns:
            The ciphertext, as long as the message with its padding. The IV is not included.

        Raises:
            InvalidParameter: The IV or the length of the message does not suit the mode.
        """
        data = uncopied(data)
        return self._finish(self._chain(iv, False), False, data, len(data))

    def decrypt(self, iv: BytesLike | None, data: BytesLike) -> bytes:
        """Decrypt a whole message. Changes to the ciphertext are not detected.

        Check a MAC first: whoever learns which paddings are refused can read the message.

        Args:
            iv: The 16 bytes that `encrypt` was given, or None in a mode with no IV.
            data: The ciphertext.

        Returns:
            The message, without its padding.

        Raises:
            DecryptionError: The length or the padding is wrong.
            InvalidParameter: The IV does not suit the mode.
        """
        data = uncopied(data)
        return self._finish(self._chain(iv, True), True, data, len(data))

    def encryptor(self, iv: BytesLike | None) -> CipherStream:
        """Start to encrypt one message in pieces.

        Args:
            iv: 16 bytes, chosen as for `encrypt`, or None in a mode with no IV.

        Returns:
            A `CipherStream`: pass the pieces to `update`, and then call `finalize`.

        Raises:
            InvalidParameter: The IV does not suit the mode.

        Example:
            >>> import os
            >>> from miracl_core.schemes import AES
            >>> aes, iv = AES(os.urandom(32), mode="CTR"), os.urandom(16)
            >>> stream = aes.encryptor(iv)
            >>> ct = stream.update(b"meet ") + stream.update(b"at noon") + stream.finalize()
            >>> aes.decrypt(iv, ct)
            b'meet at noon'
        """
        return _ModeStream(self, iv, False)

    def decryptor(self, iv: BytesLike | None) -> CipherStream:
        """Start to decrypt one message in pieces.

        Args:
            iv: The 16 bytes that it was encrypted with, or None in a mode with no IV.

        Returns:
            A `CipherStream`: pass the pieces to `update`, and then call `finalize`.

        Raises:
            InvalidParameter: The IV does not suit the mode.

        Example:
            >>> import os
            >>> from miracl_core.schemes import AES
            >>> aes, iv = AES(os.urandom(32), mode="CTR"), os.urandom(16)
            >>> ct, stream = aes.encrypt(iv, b"meet at noon"), aes.decryptor(iv)
            >>> stream.update(ct[:5]) + stream.update(ct[5:]) + stream.finalize()
            b'meet at noon'
        """
        return _ModeStream(self, iv, True)


class _ModeStream(CipherStream):
    def __init__(self, cipher: Modes, iv: BytesLike | None, decrypt: bool) -> None:
        super().__init__(cipher._name, decrypt)
        self._cipher, self._chain = cipher, cipher._chain(iv, decrypt)
        self._held, self._size = b"", 0

    def _update(self, data: bytes) -> bytes:
        self._size += len(data)
        if not self._cipher._variant.needs_blocks:
            return self._chain.feed(data)
        data = self._held + data
        # Any whole block may turn out to be the last, which holds the padding.
        reserve = 1 if self._decrypt and self._cipher._padding else 0
        ready = max(len(data) - reserve, 0) // BLOCK * BLOCK
        self._held = data[ready:]
        return self._chain.feed(data[:ready])

    def _finalize(self) -> bytes:
        return self._cipher._finish(self._chain, self._decrypt, self._held, self._size)


@published("miracl_core.schemes")
class AES(Modes):
    """AES in the unauthenticated modes of NIST SP 800-38A.

    These modes hide a message but do not detect changes to it, so prefer `AESGCM`. A cipher may be
    shared between threads, and cannot be pickled.

    Args:
        key: 16, 24 or 32 bytes, for AES-128, AES-192 or AES-256.
        mode: "ECB", "CBC", "CFB" (or "CFB128"), "CFB8", "OFB" or "CTR". ECB takes no IV. CTR's
            counter is all 16 bytes, big-endian, and wraps to zero.
        padding: "pkcs7" lets ECB and CBC take any length, and not only whole blocks. The other
            modes need none, and refuse it.
        backend: "c" or "python". The default is `miracl_core.backend()`.

    Attributes:
        backend: The backend in use, "c" or "python".

    Raises:
        InvalidKey: The key has another length.
        InvalidParameter: The mode or padding is unknown, or they do not go together.

    Example:
        >>> import os
        >>> from miracl_core.schemes import AES
        >>> aes, iv = AES(os.urandom(32), mode="CBC", padding="pkcs7"), os.urandom(16)
        >>> ct = aes.encrypt(iv, b"meet at noon")
        >>> len(ct), aes.decrypt(iv, ct)
        (16, b'meet at noon')
    """

    _VARIANTS: ClassVar[Mapping[str, Variant]] = {
        "ECB": Variant(Mode.ECB, has_iv=False),
        "CBC": Variant(Mode.CBC),
        "CFB": Variant(Mode.CFB),
        "CFB128": Variant(Mode.CFB),
        "CFB8": Variant(Mode.CFB, 1),
        "OFB": Variant(Mode.OFB),
        "CTR": Variant(Mode.CTR),
    }

    def __init__(
        self, key: BytesLike, *, mode: str, padding: str | None = None, backend: str | None = None
    ) -> None:
        super().__init__(key, mode, padding, backend)
