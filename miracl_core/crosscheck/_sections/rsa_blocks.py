"""RSA's padded blocks (RFC 8017) with SHA-256, each wrong in one part alone or valid but rare."""

from collections.abc import Iterator
from hashlib import sha256
from itertools import count

from ..._base import der
from ..._cases.stream import Stream
from ...schemes import RSAOAEP, RSAPSS
from ...schemes._internal import rsa_masked
from ...schemes._pss import HASH_OIDS
from .modular_keys import rsa_keys
from .scheme_inputs import xored

_SIZE, _HASH_SIZE = 256, 32
_BODY = _SIZE - _HASH_SIZE - 1
"""The length of DB, the masked part of a block of PSS or OAEP."""


def pkcs1(msg: bytes) -> Iterator[tuple[str, bytes]]:
    """Section 9.2: 00 01, then bytes of ff, then 00 and the DigestInfo."""

    def padded(info: bytes, filler: bytes = b"\xff") -> bytes:
        return b"\0\1" + (b"\0" + info).rjust(_SIZE - 2, filler)

    digest, oid = sha256(msg).digest(), der.oid(HASH_OIDS["sha256"])
    null, hashed = der.value(der.NULL), der.octet_string(digest)
    algorithm = der.sequence(oid, null)
    info = der.sequence(algorithm, hashed)
    good, start = padded(info), _SIZE - len(info)
    for reason, (index, mask) in {
        "a first byte of 1": (0, 1),
        "the block type 0": (1, 1),
        "the block type 2": (1, 3),
        "a wrong first byte of padding": (2, 1),
        "a wrong last byte of padding": (start - 2, 1),
        "a zero in the padding": (10, 0xFF),
        "a separator of 1": (start - 1, 1),
        "no separator": (start - 1, 0xFF),
        "a wrong first byte of the digest": (-_HASH_SIZE, 1),
        "a wrong last byte of the digest": (-1, 1),
    }.items():
        yield reason, xored(good, index, mask)
    for i in range(len(info) - _HASH_SIZE):
        yield f"a wrong byte {i} of the DigestInfo", xored(good, start + i, 1)
    yield "zeros as padding", padded(info, b"\0")
    yield "a block that starts a byte late", b"\0" + good[:2] + good[3:]
    for reason, bad in {
        "no DigestInfo": digest,
        "8 bytes of padding, and garbage after the digest": info.ljust(_SIZE - 11, b"\x55"),
        "garbage in the NULL": der.sequence(der.sequence(oid, der.value(der.NULL, b"U")), hashed),
        "a value after the NULL": der.sequence(der.sequence(oid, null, null), hashed),
        "a value after the digest": der.sequence(algorithm, hashed, null),
        "a length in the long form": b"\x30\x81" + info[1:],
        "a digest that is a byte short": der.sequence(algorithm, der.octet_string(digest[:-1])),
        "a digest with a byte appended": der.sequence(algorithm, der.octet_string(digest + b"\0")),
    }.items():
        yield reason, padded(bad)


def pss(scheme: RSAPSS, msg: bytes, stream: Stream) -> Iterator[tuple[str, int, bytes]]:
    """Section 9.1.2: DB is zeros, 01 and the salt. Each block comes with the index of its key."""

    def block(salt: bytes, body: tuple[int, int] = (0, 0), seal: tuple[int, int] = (0, 0)) -> bytes:
        """`body` and `seal` are the index and the mask of a change to DB, and to H."""
        h = xored(sha256(bytes(8) + sha256(msg).digest() + salt).digest(), *seal)
        masked = rsa_masked(scheme, xored((b"\1" + salt).rjust(_BODY, b"\0"), *body), h)
        return bytes([masked[0] & 0x7F]) + masked[1:] + h + b"\xbc"

    salt, separator = stream.randbytes(_HASH_SIZE), -_HASH_SIZE - 1
    found = {
        "a salt of zeros": block(bytes(_HASH_SIZE)),
        "a salt that starts like padding": block(b"\0\1" + salt[2:]),
        "a wrong first byte of padding": block(salt, body=(0, 0x40)),
        "a wrong second byte of padding": block(salt, body=(1, 0x80)),
        "a wrong last byte of padding": block(salt, body=(separator - 1, 1)),
        "a separator of 0": block(salt, body=(separator, 1)),
        "a separator of 3": block(salt, body=(separator, 2)),
        "a wrong first byte of H": block(salt, seal=(0, 1)),
        "a wrong last byte of H": block(salt, seal=(-1, 1)),
        "a last byte of cc": block(salt)[:-1] + b"\xcc",
        "no separator and no salt": block(b"", body=(-1, 1)),
    }
    found |= {f"a salt of {n} bytes": block(stream.randbytes(n)) for n in (0, 31, 33)}
    yield from ((reason, 0, data) for reason, data in found.items())
    for index, reason in enumerate(("the top bit set", "a 1 in the byte before the block")):
        n = rsa_keys()[index].n
        # Under the odd key all 2,048 bits count, so a block serves only if its top bit was clear.
        for candidate in (stream.randbytes(_HASH_SIZE) for _ in count()):
            data = block(candidate)
            is_whole = rsa_masked(scheme, data[:1], data[_BODY:-1]) == b"\0"
            if is_whole and (number := int.from_bytes(data) | 1 << n.bit_length() - 1) < n:
                yield reason, index, number.to_bytes(_SIZE + index)
                break


def oaep(scheme: RSAOAEP, stream: Stream) -> Iterator[tuple[str, bytes]]:
    """Section 7.1.2: DB is the hash of the label (here empty), zeros, 01 and the message."""

    def block(body: bytes) -> bytes:
        masked = rsa_masked(scheme, body, seed := stream.randbytes(_HASH_SIZE))
        return b"\0" + rsa_masked(scheme, seed, masked) + masked

    def padded(msg: bytes) -> bytes:
        return sha256().digest() + (b"\1" + msg).rjust(_BODY - _HASH_SIZE, b"\0")

    good = padded(b"abc")
    for reason, body in {
        "a message that starts with 00 01": padded(b"\0\1a"),
        "a message that starts with 01": padded(b"\1a"),
        "a message of zeros": padded(bytes(3)),
        "the longest message": padded(b"\1" * (_BODY - _HASH_SIZE - 1)),
        "a wrong first byte of the label's hash": xored(good, 0, 1),
        "a wrong last byte of the label's hash": xored(good, _HASH_SIZE - 1, 1),
        "a wrong first byte of padding": xored(good, _HASH_SIZE, 0x80),
        "a wrong last byte of padding": xored(good, -5, 2),
        "a separator of 81": xored(good, -4, 0x80),
    }.items():
        yield reason, block(body)
    yield "a first byte of 80", xored(block(good), 0, 0x80)
    yield (
        "a masked seed that starts with a zero",
        next(b for b in iter(lambda: block(good), None) if not b[1]),
    )
