"""AES and key derivation, which are the same operations on every curve."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import product

from ... import kdf
from ..._cases.encodings import flipped
from ..._cases.kinds import BYTES, INTEGER
from ..._cases.stream import Stream
from ...schemes import AES, AESGCM
from .._contracts import Contract
from .._conventions import Conventions
from .._operation import Edge, Family, Operation
from . import ghash
from .scheme_inputs import long_message, xored

_KEY_SIZES = (16, 24, 32)
_SIZES = (
    1,
    15,
    *(16 * blocks + i for blocks in (2, 3, 4, 6, 8, 12, 16, 32) for i in (0, 17)),
    4097,
)
"""Libraries take these many blocks at a time, and then single blocks, and then single bytes."""
_SIZE_AIM = "a wrong step between the wide loop, the loop on single blocks and the tail"
_MAX_OUTPUT, _MAX_ITERATIONS = 2**14, 2**10


def _key(stream: Stream) -> bytes:
    return stream.randbytes(_KEY_SIZES[stream.below(3)])


def _block_operation(verb: str, backend: str) -> Operation:
    def keys(stream: Stream) -> Iterator[Edge]:
        return (
            (f"a key of {n} bytes", (stream.randbytes(n), stream.randbytes(16))) for n in _KEY_SIZES
        )

    def table(stream: Stream) -> Iterator[Edge]:
        """The key is zero, so in these blocks each byte meets the first S-box of an encryption."""
        for start in range(0, 256, 16):
            block = bytes(range(start, start + 16))
            if verb == "decrypt":
                block = AES(bytes(16), mode="ECB", backend=backend).encrypt(None, block)
            yield f"the S-box from {start:#04x}", (bytes(16), block)

    def lengths(stream: Stream) -> Iterator[Edge]:
        return ((f"a key of {n} bytes", (bytes(n), bytes(16))) for n in (0, 15, 20, 33))

    return Operation(
        f"aes.block.{verb}",
        {"key": BYTES, "data": BYTES},
        BYTES,
        lambda key, data: getattr(AES(key, mode="ECB", backend=backend), verb)(None, data),
        [
            Family("edge", "a wrong key schedule for one size of key", keys),
            Family("table", "one wrong entry in the S-box or its inverse", table),
            Family("check", "a key that is padded or cut to a right length", lengths),
        ],
        lambda s: (_key(s), s.randbytes(16)),
        leans_on=lambda key, data: [] if len(key) in _KEY_SIZES else [Contract.CHECKS_LENGTH],
        admits=lambda key, data: len(data) == 16,
        is_shrinkable=False,
    )


def _mode_operations(mode: str, backend: str) -> Iterator[Operation]:
    def cipher(key: bytes) -> AES:
        return AES(key, mode=mode, padding="pkcs7" if mode == "CBC" else None, backend=backend)

    def message(stream: Stream, size: int | None = None) -> tuple[bytes, bytes, bytes]:
        size = stream.below(49) if size is None else size
        return _key(stream), stream.randbytes(16), stream.randbytes(size)

    def messages(stream: Stream) -> Iterator[Edge]:
        yield from ((f"a message of {n} bytes", message(stream, n)) for n in (0, 16, 17))
        for size in (4, 8, 16) if mode == "CTR" else ():
            key, iv, data = message(stream, 33)
            yield f"a carry out of {8 * size} bits", (key, iv[size:] + b"\xff" * size, data)

    def ciphertext(stream: Stream) -> tuple[bytes, bytes, bytes]:
        key, iv, data = message(stream)
        return key, iv, cipher(key).encrypt(iv, data)

    def paddings(stream: Stream) -> Iterator[Edge]:
        key, iv, _ = message(stream)
        unpadded = AES(key, mode="CBC", backend=backend)
        for reason, data in {
            "a whole block of padding": b"\x10" * 16,
            "no blocks": b"",
            "padding of length 0": bytes(16),
            "padding of length 17": b"\x11" * 32,
            "a wrong first byte of padding": b"\x0f" + b"\x10" * 15,
        }.items():
            yield reason, (key, iv, unpadded.encrypt(iv, data))

    def sizes(stream: Stream) -> Iterator[Edge]:
        for n in (33, 257) if mode == "CFB8" else _SIZES:
            yield (
                f"a message of {n} bytes",
                (_key(stream), stream.randbytes(16), long_message(stream, n)),
            )

    def long_ciphertexts(stream: Stream) -> Iterator[Edge]:
        for reason, (key, iv, data) in sizes(stream):
            yield reason, (key, iv, cipher(key).encrypt(iv, data))

    def carries(stream: Stream) -> Iterator[Edge]:
        for size, before in product((1, 2, 4, 8, 12, 16), (3, 8, 13)):
            iv = stream.randbytes(16 - size) + (256**size - before).to_bytes(size)
            reason = f"a carry out of {8 * size} bits, after {before} blocks"
            yield reason, (_key(stream), iv, long_message(stream, 16 * 17 + 1))

    def each_padding(stream: Stream) -> Iterator[Edge]:
        key, iv, _ = message(stream)
        unpadded = AES(key, mode="CBC", backend=backend)
        found = {f"padding of length {n}": bytes([n]) * 16 for n in range(1, 16)}
        found |= {
            f"a wrong byte {i} of padding": xored(b"\x10" * 16, i, 128) for i in (1, 7, 8, 14)
        }
        found["a wrong first byte of short padding"] = bytes(15) + b"\2"
        found["padding of length 255"] = b"\xff" * 256
        found["a length of 129, which is 1 in seven bits"] = bytes(15) + b"\x81"
        yield from (
            (reason, (key, iv, unpadded.encrypt(iv, data))) for reason, data in found.items()
        )
        yield "a byte after the last block", (key, iv, cipher(key).encrypt(iv, b"") + b"\1")

    def leans_on(key: bytes, iv: bytes, data: bytes) -> list[Contract]:
        wraps = mode == "CTR" and int.from_bytes(iv[-4:]) + (len(data) - 1) // 16 >= 2**32
        return [Contract.WIDE_COUNTER] if wraps else []

    name, inputs = f"aes.{mode.lower()}", dict.fromkeys(("key", "iv", "data"), BYTES)
    operation = partial(
        Operation,
        leans_on=leans_on,
        admits=lambda key, iv, data: len(key) in _KEY_SIZES and len(iv) == 16,
        is_shrinkable=False,
    )
    short = Family("edge", "a wrong first or last block, or a wrong step to the next", messages)
    encrypting = [short, Family("size", _SIZE_AIM, sizes)]
    decrypting = [short, Family("size", _SIZE_AIM, long_ciphertexts)]
    if mode == "CTR":
        encrypting += [Family("carry", "a carry of the counter lost in a wide loop", carries)]
    if mode == "CBC":
        aim = "a byte of padding that is not checked, or a wrong bound on its length"
        decrypting[:1] = [Family("edge", aim, paddings), Family("padding", aim, each_padding)]
    yield operation(
        f"{name}.encrypt",
        inputs,
        BYTES,
        lambda key, iv, data: cipher(key).encrypt(iv, data),
        encrypting,
        message,
    )
    if mode not in ("OFB", "CTR"):
        yield operation(
            f"{name}.decrypt",
            inputs,
            BYTES,
            lambda key, iv, data: cipher(key).decrypt(iv, data),
            decrypting,
            ciphertext,
        )


def _gcm_operations(backend: str) -> Iterator[Operation]:
    def encrypt(key: bytes, nonce: bytes, aad: bytes, msg: bytes) -> bytes:
        return AESGCM(key, backend=backend).encrypt(nonce, msg, aad=aad)

    def message(stream: Stream, *sizes: int) -> tuple[bytes, ...]:
        sizes = sizes or (12, stream.below(33), stream.below(49))
        return _key(stream), *map(stream.randbytes, sizes)

    def messages(stream: Stream) -> Iterator[Edge]:
        yield "nothing to encrypt or authenticate", message(stream, 12, 0, 0)
        yield "associated data alone", message(stream, 12, 17, 0)
        yield from ((f"a nonce of {n} bytes", message(stream, n, 16, 17)) for n in (0, 8, 16))

    def sealed(stream: Stream, *sizes: int) -> tuple[bytes, ...]:
        key, nonce, aad, msg = message(stream, *sizes)
        return key, nonce, aad, encrypt(key, nonce, aad, msg)

    def forgeries(stream: Stream) -> Iterator[Edge]:
        key, nonce, aad, tag = sealed(stream, 12, 5, 0)
        yield "an empty message", (key, nonce, aad, tag)
        yield "the tag cut to 12 bytes", (key, nonce, aad, tag[:12])
        yield "no tag", (key, nonce, aad, b"")
        yield "the tag's last bit flipped", (key, nonce, aad, flipped(tag, -1))
        yield "a zero after the associated data", (key, nonce, aad + b"\0", tag)

    def sizes(stream: Stream) -> Iterator[Edge]:
        for n in _SIZES:
            key, nonce, data = _key(stream), stream.randbytes(12), long_message(stream, n)
            yield f"a message of {n} bytes", (key, nonce, b"", data)
            yield f"associated data of {n} bytes", (key, nonce, data, b"a")
        yield "13 bytes of associated data, as in TLS", message(stream, 12, 13, 16)
        yield from ((f"a nonce of {n} bytes", message(stream, n, 0, 17)) for n in (11, 13, 17, 128))

    def solved(stream: Stream) -> Iterator[Edge]:
        """A nonce of one block is hashed to the first counter, so it can be solved for."""
        key = _key(stream)
        h = AES(key, mode="ECB", backend=backend).encrypt(None, bytes(16))
        preimage, data = ghash.preimages(h), long_message(stream, 16 * 17 + 1)
        for size, before in product((1, 4, 16), (1, 2, 5, 9, 14)):
            counter = stream.randbytes(16 - size) + (256**size - before).to_bytes(size)
            reason = f"{8 * size} low bits of the counter are ones after {before - 1} blocks"
            yield reason, (key, preimage(counter, 128), b"", data)
        for name, value in (("zeros", bytes(16)), ("ones", b"\xff" * 16)):
            yield f"a hash of all {name}", (key, bytes(12), preimage(value, 128 << 64), b"")

    def encrypted(cases: Callable[[Stream], Iterable[Edge]], stream: Stream) -> Iterator[Edge]:
        return ((reason, (*values[:3], encrypt(*values))) for reason, values in cases(stream))

    def tags(stream: Stream) -> Iterator[Edge]:
        key, nonce, aad, ct = sealed(stream, 12, 17, 17)
        for i in range(16):
            yield f"byte {i} of the tag altered", (key, nonce, aad, xored(ct, i - 16, 1 << i % 8))
        twice = xored(xored(ct, -1, 128), -9, 128)
        yield "one change in both halves of the tag", (key, nonce, aad, twice)
        yield "the ciphertext's last byte altered", (key, nonce, aad, flipped(ct, -17))
        yield "the associated data's last byte altered", (key, nonce, flipped(aad, -1), ct)
        yield "a tag of 15 bytes", (key, nonce, aad, encrypt(key, nonce, aad, b"")[:15])

    inputs = dict.fromkeys(("key", "nonce", "aad", "data"), BYTES)
    operation = partial(
        Operation,
        leans_on=lambda key, nonce, aad, data: (
            [] if len(nonce) in (0, 12) else [Contract.ANY_NONCE]
        ),
        admits=lambda key, nonce, aad, data: len(key) in _KEY_SIZES,
        is_shrinkable=False,
    )
    carry_aim = "a counter that does not wrap at 32 bits, or a hash at an end of its range"
    tag_aim = "a tag that is compared in part, or does not cover all the input"
    encrypting = [
        Family("edge", "an empty input or an unusual nonce that is mishandled", messages),
        Family("size", _SIZE_AIM, sizes),
        Family("carry", carry_aim, solved),
    ]
    yield operation("aes.gcm.encrypt", inputs, BYTES, encrypt, encrypting, message)
    yield operation(
        "aes.gcm.decrypt",
        inputs,
        BYTES,
        lambda key, nonce, aad, ct: AESGCM(key, backend=backend).decrypt(nonce, ct, aad=aad),
        [
            Family("edge", tag_aim, forgeries),
            Family("tag", tag_aim, tags),
            Family("size", _SIZE_AIM, partial(encrypted, sizes)),
            Family("carry", carry_aim, partial(encrypted, solved)),
        ],
        sealed,
    )


def aes_operations(conventions: Conventions) -> Iterator[Operation]:
    backend = conventions.curve.backend
    yield from (_block_operation(verb, backend) for verb in ("encrypt", "decrypt"))
    for mode in ("CBC", "CFB", "CFB8", "OFB", "CTR"):
        yield from _mode_operations(mode, backend)
    yield from _gcm_operations(backend)


def kdf_operations(conventions: Conventions) -> Iterator[Operation]:
    def texts(stream: Stream, *sizes: int) -> list[bytes]:
        return [stream.randbytes(size) for size in sizes]

    def first_hkdf(s: Stream) -> Iterator[Edge]:
        yield "no salt or info", (*texts(s, 32, 0, 0), 32)
        yield "a salt longer than a block", (*texts(s, 32, 65, 8), 33)
        yield "more than 255 digests", (*texts(s, 32, 16, 8), 255 * 32 + 1)

    def hkdf_sizes(s: Stream) -> Iterator[Edge]:
        yield from (
            (f"{n} bytes", (*texts(s, 32, 16, 8), n)) for n in (1, 64, 254 * 32 + 1, 255 * 32)
        )
        yield "no key material", (*texts(s, 0, 16, 8), 32)
        yield "a salt of one block", (*texts(s, 32, 64, 8), 32)
        yield "a long info", (*texts(s, 32, 16, 257), 65)

    def first_kdf2(s: Stream) -> Iterator[Edge]:
        yield "no info", (*texts(s, 32, 0), 32)
        yield "two digests", (*texts(s, 32, 8), 33)

    def kdf2_sizes(s: Stream) -> Iterator[Edge]:
        yield from ((f"{n} bytes", (*texts(s, 32, 8), n)) for n in (1, 64, 256 * 32 + 1))
        yield "a secret with leading zeros", (bytes(31) + b"\1", b"", 32)
        yield "a long secret and info", (*texts(s, 257, 257), 33)

    def first_pbkdf2(s: Stream) -> Iterator[Edge]:
        yield "one iteration", (*texts(s, 8, 16), 1, 32)
        yield "a password longer than a block", (*texts(s, 65, 16), 2, 33)
        yield "no iterations", (*texts(s, 8, 16), 0, 32)

    def pbkdf2_sizes(s: Stream) -> Iterator[Edge]:
        yield "257 digests", (*texts(s, 8, 16), 2, 256 * 32 + 1)
        yield from ((f"{n} iterations", (*texts(s, 8, 16), n, 33)) for n in (256, 257))
        yield from ((f"a password of {n} bytes", (*texts(s, n, 16), 2, 32)) for n in (0, 64))
        yield from ((f"a salt of {n} bytes", (*texts(s, 8, n), 2, 32)) for n in (0, 52, 61, 257))
        yield "zeros inside the password and salt", (b"a\0b", b"c\0d" * 6, 2, 32)

    def families(
        first: Callable[[Stream], Iterable[Edge]], sizes: Callable[[Stream], Iterable[Edge]]
    ) -> list[Family]:
        return [
            Family("edge", "an empty or long input mishandled, or a missing limit", first),
            Family("size", "a counter that overflows, or a fault at the end of a block", sizes),
        ]

    yield Operation(
        "kdf.hkdf",
        {"ikm": BYTES, "salt": BYTES, "info": BYTES, "length": INTEGER},
        BYTES,
        lambda ikm, salt, info, length: kdf.hkdf(ikm, length, salt=salt, info=info),
        families(first_hkdf, hkdf_sizes),
        lambda s: (*texts(s, 32, 16, 8), 1 + s.below(80)),
        admits=lambda ikm, salt, info, length: 0 < length <= _MAX_OUTPUT,
    )
    yield Operation(
        "kdf.kdf2",
        {"secret": BYTES, "info": BYTES, "length": INTEGER},
        BYTES,
        lambda secret, info, length: kdf.kdf2(secret, length, info=info),
        families(first_kdf2, kdf2_sizes),
        lambda s: (*texts(s, 32, 8), 1 + s.below(80)),
        admits=lambda secret, info, length: 0 < length <= _MAX_OUTPUT,
    )
    yield Operation(
        "kdf.pbkdf2",
        {"password": BYTES, "salt": BYTES, "iterations": INTEGER, "length": INTEGER},
        BYTES,
        lambda password, salt, count, length: kdf.pbkdf2(password, salt, length, iterations=count),
        families(first_pbkdf2, pbkdf2_sizes),
        lambda s: (*texts(s, 8, 16), 1 + s.below(10), 1 + s.below(80)),
        leans_on=lambda password, salt, count, length: [] if count else [Contract.CHECKS_RANGE],
        admits=lambda password, salt, count, length: (
            0 < length <= _MAX_OUTPUT and 0 <= count <= _MAX_ITERATIONS
        ),
    )
