"""MIRACL Core's seeded generator: subtract-with-borrow (Marsaglia and Zaman, 1991), then hashed."""

from __future__ import annotations

import hashlib
import struct

from .._base.arguments import BytesLike, as_bytes, as_int
from .._base.errors import InvalidParameter
from .._base.published import published
from .._base.stateful import Stateful, step

_WORDS, _LAG, _WORD_MASK = 21, 15, 2**32 - 1
_WARM_UP = 10_000
_STEPS_PER_BLOCK = 128


@published("miracl_core.compat")
class Rng(Stateful):
    """MIRACL Core's seeded random generator, for replaying its test vectors.

    Passed as `rng=`, it makes M-Pin, ECIES, NewHope, secret sharing and the schemes of `compat`
    draw what MIRACL Core draws from the same seed. For real secrets, pass no `rng`.

    It never gives the same draw twice: it cannot be copied, a forked child is refused, and a draw
    that is interrupted either takes nothing or closes it.

    Args:
        seed: One byte or more.

    Raises:
        InvalidParameter: The seed is empty.

    Example:
        >>> from miracl_core import compat
        >>> ecdh = compat.ECDH("NIST256")
        >>> ecdh.keygen(compat.Rng(b"a seed")) == ecdh.keygen(compat.Rng(b"a seed"))
        True
    """

    def __init__(self, seed: BytesLike) -> None:
        if not (data := as_bytes(seed)):
            raise InvalidParameter("the seed must not be empty")
        super().__init__("compat.Rng")
        self._words = [0] * _WORDS
        self._borrow = self._position = 0
        self._unread = bytearray()
        for word in struct.unpack("<8I", hashlib.sha256(data).digest()):
            self._absorb(word)

    def __repr__(self) -> str:
        return "<compat.Rng>"

    def _absorb(self, word: int) -> None:
        following = 1
        for i in range(_WORDS):
            self._words[8 * i % _WORDS] ^= word
            word, following = following, (word - following) & _WORD_MASK
        self._borrow = self._position = 0
        for _ in range(_WARM_UP):
            self._step()

    def _step(self) -> int:
        words = self._words
        self._position = (self._position + 1) % _WORDS
        if self._position == 0:
            for i in range(_WORDS):
                lagged = words[(i + _LAG) % _WORDS]
                words[i] = (lagged - words[i] - self._borrow) & _WORD_MASK
                if words[i] != lagged:
                    self._borrow = int(words[i] > lagged)
        return words[self._position]

    @step
    def randbytes(self, n: int) -> bytes:
        """Return the next bytes of the sequence, which is the same however it is cut into draws.

        Args:
            n: How many bytes, 0 or more.

        Raises:
            InvalidParameter: The number is negative, or the generator is closed by an interrupt or
                from before a fork.

        Example:
            >>> from miracl_core import compat
            >>> rng = compat.Rng(b"a seed")
            >>> rng.randbytes(3) + rng.randbytes(5) == compat.Rng(b"a seed").randbytes(8)
            True
        """
        if (n := as_int(n, "n")) < 0:
            raise InvalidParameter("n must not be negative")
        self._begin_change()
        while len(self._unread) < n:
            pool = bytes(self._step() & 0xFF for _ in range(_STEPS_PER_BLOCK))
            self._unread += hashlib.sha256(pool).digest()
        data = bytes(self._unread[:n])
        del self._unread[:n]
        return data
