"""Inverting GCM's hash on one block (NIST SP 800-38D, section 6.4)."""

from collections.abc import Callable

_ONE, _REDUCER = 1 << 127, 0xE1 << 120


def _product(x: int, y: int) -> int:
    """Algorithm 1, in which a block's first bit is the constant term."""
    total = 0
    for i in range(128):
        if x & _ONE >> i:
            total ^= y
        y = y >> 1 ^ (_REDUCER if y & 1 else 0)
    return total


def preimages(key: bytes) -> Callable[[bytes, int], bytes]:
    """Return what finds the block that, followed by a block of lengths, has a given hash."""
    inverse, square = _ONE, int.from_bytes(key)
    for _ in range(127):
        square = _product(square, square)
        inverse = _product(inverse, square)

    def preimage(target: bytes, lengths: int) -> bytes:
        return _product(_product(int.from_bytes(target), inverse) ^ lengths, inverse).to_bytes(16)

    return preimage
