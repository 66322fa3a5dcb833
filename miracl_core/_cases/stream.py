"""Reproducible random values."""

import hashlib
from collections.abc import Callable
from itertools import count


class Stream:
    """An `rng`. Block n is 1,088 bytes of SHAKE256 of the length-prefixed labels and then n."""

    def __init__(self, *labels: str) -> None:
        encoded = [label.encode(errors="surrogatepass") for label in labels]
        prefix = b"".join(len(label).to_bytes(8) + label for label in encoded)
        self._blocks = (hashlib.shake_256(prefix + n.to_bytes(8)).digest(1088) for n in count())
        self._unread = b""

    def randbytes(self, n: int) -> bytes:
        while len(self._unread) < n:
            self._unread += next(self._blocks)
        data, self._unread = self._unread[:n], self._unread[n:]
        return data

    def below(self, bound: int) -> int:
        return int.from_bytes(self.randbytes(bound.bit_length() // 8 + 17)) % bound


class Given:
    """An `rng` for a method that draws once, and whose draw is an input of the case."""

    def __init__(self, randbytes: Callable[[int], bytes]) -> None:
        self._randbytes = randbytes

    def randbytes(self, n: int) -> bytes:
        return self._randbytes(n)
