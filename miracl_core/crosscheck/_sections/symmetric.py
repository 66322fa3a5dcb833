"""AES and key derivation, which are the same operations on every curve."""

from collections.abc import Iterator

from ... import kdf
from ..._cases.encodings import flipped
from ..._cases.kinds import BYTES, INTEGER
from ..._cases.stream import Stream
from ...schemes import AES, AESGCM
from .._conventions import Conventions
from .._operation import Edge, Operation

_KEY_SIZES = (16, 24, 32)


def _key(stream: Stream) -> bytes:
    return stream.randbytes(_KEY_SIZES[stream.below(3)])


def _block_operation(verb: str, backend: str) -> Operation:
    return Operation(
        f"aes.block.{verb}",
        {"key": BYTES, "data": BYTES},
        BYTES,
        lambda key, data: getattr(AES(key, mode="ECB", backend=backend), verb)(None, data),
        lambda s: ((f"a key of {n} bytes", (s.randbytes(n), s.randbytes(16))) for n in _KEY_SIZES),
        lambda s: (_key(s), s.randbytes(16)),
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

    name, inputs = f"aes.{mode.lower()}", dict.fromkeys(("key", "iv", "data"), BYTES)
    yield Operation(
        f"{name}.encrypt",
        inputs,
        BYTES,
        lambda key, iv, data: cipher(key).encrypt(iv, data),
        messages,
        message,
        is_shrinkable=False,
    )
    if mode not in ("OFB", "CTR"):
        yield Operation(
            f"{name}.decrypt",
            inputs,
            BYTES,
            lambda key, iv, data: cipher(key).decrypt(iv, data),
            paddings if mode == "CBC" else messages,
            ciphertext,
            is_shrinkable=False,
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

    inputs = dict.fromkeys(("key", "nonce", "aad", "data"), BYTES)
    yield Operation(
        "aes.gcm.encrypt", inputs, BYTES, encrypt, messages, message, is_shrinkable=False
    )
    yield Operation(
        "aes.gcm.decrypt",
        inputs,
        BYTES,
        lambda key, nonce, aad, ct: AESGCM(key, backend=backend).decrypt(nonce, ct, aad=aad),
        forgeries,
        sealed,
        is_shrinkable=False,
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

    yield Operation(
        "kdf.hkdf",
        {"ikm": BYTES, "salt": BYTES, "info": BYTES, "length": INTEGER},
        BYTES,
        lambda ikm, salt, info, length: kdf.hkdf(ikm, length, salt=salt, info=info),
        lambda s: [
            ("no salt or info", (*texts(s, 32, 0, 0), 32)),
            ("a salt longer than a block", (*texts(s, 32, 65, 8), 33)),
            ("more than 255 digests", (*texts(s, 32, 16, 8), 255 * 32 + 1)),
        ],
        lambda s: (*texts(s, 32, 16, 8), 1 + s.below(80)),
    )
    yield Operation(
        "kdf.kdf2",
        {"secret": BYTES, "info": BYTES, "length": INTEGER},
        BYTES,
        lambda secret, info, length: kdf.kdf2(secret, length, info=info),
        lambda s: [("no info", (*texts(s, 32, 0), 32)), ("two digests", (*texts(s, 32, 8), 33))],
        lambda s: (*texts(s, 32, 8), 1 + s.below(80)),
    )
    yield Operation(
        "kdf.pbkdf2",
        {"password": BYTES, "salt": BYTES, "iterations": INTEGER, "length": INTEGER},
        BYTES,
        lambda password, salt, count, length: kdf.pbkdf2(password, salt, length, iterations=count),
        lambda s: [
            ("one iteration", (*texts(s, 8, 16), 1, 32)),
            ("a password longer than a block", (*texts(s, 65, 16), 2, 33)),
            ("no iterations", (*texts(s, 8, 16), 0, 32)),
        ],
        lambda s: (*texts(s, 8, 16), 1 + s.below(10), 1 + s.below(80)),
    )
