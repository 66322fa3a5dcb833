"""RSA with SHA-256, which is the same operations on every curve."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache

from ..._cases.encodings import flipped
from ..._cases.stream import Given, Stream
from ...schemes import RSAOAEP, RSAPKCS1, RSAPSS, SecretKey, _rsa_der
from ...schemes._internal import oaep_block, rsa_secret
from ...schemes._rsa_keys import RsaSecret
from .._contracts import Contract
from .._conventions import Conventions
from .._operation import Edge, Family, Operation, on_bytes
from . import rsa_blocks
from .modular_keys import rsa_keys
from .scheme_inputs import long_message

_ODD_KEY = "a key of 2,049 bits, with e = 3"
_ODD_AIM = "a length that is rounded wrongly for a modulus of 8k + 1 bits"
_ZERO_AIM = "a result that loses its leading zero"
_NUMBER_AIM = "a missing check that the input is as long as the modulus, and below it"
_HASH_SIZE = 32


@cache
def _sk(index: int = 0) -> bytes:
    return _rsa_der.write_secret(rsa_keys()[index])


@cache
def _pk(index: int = 0) -> bytes:
    return _rsa_der.write_public(rsa_keys()[index].public)


def _index(key: bytes) -> int | None:
    """Say which of the two keys this is, secret or public. No other is admitted."""
    return next((index for index in (0, 1) if key in (_sk(index), _pk(index))), None)


def _is_fixed(key: bytes, *rest: bytes) -> bool:
    return _index(key) is not None


def _length_contracts(key: bytes, data: bytes) -> list[Contract]:
    return [] if len(data) == 256 + (_index(key) or 0) else [Contract.CHECKS_LENGTH]


def _with_leading_zero(draw: Callable[[], tuple[bytes, ...]], place: int) -> tuple[bytes, ...]:
    """Most numbers below the odd key's modulus have one."""
    return next(values for values in iter(draw, None) if not values[place][0])


def _bad_numbers(data: bytes) -> dict[str, bytes]:
    """Return what the odd key must refuse in place of a number that starts with a zero byte."""
    n, size = rsa_keys()[1].n, len(data)
    found = {"0": 0, "1": 1, "n - 1": n - 1, "n": n, "n added": int.from_bytes(data) + n}
    return {name: number.to_bytes(size) for name, number in found.items()} | {
        "a leading zero": data,
        "the leading zero left out": data[1:],
        "a byte appended": data + b"\0",
        "no bytes": b"",
    }


def _text(stream: Stream) -> bytes:
    return stream.randbytes(stream.below(65))


class _Keys:
    """Loads each key once, and makes signatures and ciphertexts of blocks that are not right."""

    def __init__(self, backend: str) -> None:
        self._scheme = RSAPKCS1(backend=backend)
        self.load: Callable[[bytes], SecretKey] = lru_cache(4)(self._scheme.load_secret)

    def _key(self, index: int) -> RsaSecret:
        return rsa_secret(self._scheme, self.load(_sk(index)))

    def power(self, data: bytes, index: int = 0) -> bytes:
        return self._key(index).public.power(data)

    def root(self, block: bytes, index: int = 0) -> bytes:
        return self._key(index).sign(block)


def _signature_operations(scheme: RSAPKCS1 | RSAPSS, keys: _Keys) -> Iterator[Operation]:
    def sign(sk: bytes, msg: bytes, salt: bytes = b"") -> bytes:
        if isinstance(scheme, RSAPSS):
            return scheme.sign(keys.load(sk), msg, rng=Given(lambda n: salt))
        return scheme.sign(keys.load(sk), msg)

    def message(stream: Stream, index: int = 0) -> tuple[bytes, ...]:
        return (_sk(index), _text(stream), stream.randbytes(32))[: 2 + is_pss]

    def signed(stream: Stream, index: int = 0) -> tuple[bytes, bytes, bytes]:
        inputs = message(stream, index)
        return _pk(index), inputs[1], sign(*inputs)

    def forgeries(stream: Stream) -> Iterator[Edge]:
        pk, msg, sig = signed(stream, 1)
        yield _ODD_KEY, (pk, msg, sig)
        yield "n added", (pk, msg, (int.from_bytes(sig) + rsa_keys()[1].n).to_bytes(len(sig)))
        pk, msg, sig = signed(stream)
        yield "another message", (pk, msg + b"\0", sig)
        yield "a zero before the signature", (pk, msg, b"\0" + sig)
        block = keys.power(sig)
        blocks = {"a wrong byte of padding": flipped(block, 100)}
        if is_pss:
            blocks["a wrong last byte"] = flipped(block, -1)
        else:
            blocks["a byte after the digest"] = block[:2] + block[3:] + b"\0"
        yield from ((reason, (pk, msg, keys.root(bad))) for reason, bad in blocks.items())

    def short_results(stream: Stream) -> Iterator[Edge]:
        tries = iter(lambda: message(stream, 1), None)
        yield "a signature with a leading zero", next(v for v in tries if not sign(*v)[0])

    def numbers(stream: Stream) -> Iterator[Edge]:
        pk, msg, sig = _with_leading_zero(lambda: signed(stream, 1), 2)
        return ((reason, (pk, msg, data)) for reason, data in _bad_numbers(sig).items())

    def paddings(stream: Stream) -> Iterator[Edge]:
        if isinstance(scheme, RSAPSS):
            blocks = rsa_blocks.pss(scheme, b"abc", stream)
        else:
            blocks = ((reason, 0, block) for reason, block in rsa_blocks.pkcs1(b"abc"))
        for reason, index, block in blocks:
            yield reason, (_pk(index), b"abc", keys.root(block, index))

    def leans_on(pk: bytes, msg: bytes, sig: bytes) -> Iterator[Contract]:
        yield from _length_contracts(pk, sig)
        if is_pss and any_salt.verify(pk, msg, sig) and not scheme.verify(pk, msg, sig):
            yield Contract.CHECKS_SALT

    is_pss, any_salt = isinstance(scheme, RSAPSS), RSAPSS(backend=scheme.backend)
    name, inputs = ("rsa.pss", "sk msg salt") if is_pss else ("rsa.pkcs1", "sk msg")
    yield on_bytes(
        f"{name}.sign",
        inputs,
        sign,
        [
            Family("edge", _ODD_AIM, lambda s: [(_ODD_KEY, message(s, 1))]),
            Family("rare", _ZERO_AIM, short_results),
        ],
        message,
        admits=lambda sk, msg, *salt: _is_fixed(sk) and all(len(s) == _HASH_SIZE for s in salt),
    )
    yield on_bytes(
        f"{name}.verify",
        "pk msg sig",
        scheme.verify,
        [
            Family("edge", "a missing check of the signature's range or padding", forgeries),
            Family("range", _NUMBER_AIM, numbers),
            Family("padding", "one part of the padded block that is not checked", paddings),
        ],
        signed,
        leans_on=leans_on,
        admits=_is_fixed,
    )


def _oaep_operations(oaep: RSAOAEP, keys: _Keys) -> Iterator[Operation]:
    def encrypt(pk: bytes, msg: bytes, label: bytes, seed: bytes) -> bytes:
        return oaep.encrypt(pk, msg, label=label, rng=Given(lambda n: seed))

    def message(stream: Stream, size: int | None = None, index: int = 0) -> tuple[bytes, ...]:
        msg = _text(stream) if size is None else stream.randbytes(size)
        return _pk(index), msg, stream.randbytes(stream.below(9)), stream.randbytes(32)

    def messages(stream: Stream) -> Iterator[Edge]:
        yield from ((f"a message of {n} bytes", message(stream, n)) for n in (0, 190, 191))

    def sealed(stream: Stream, size: int | None = None, index: int = 0) -> tuple[bytes, ...]:
        inputs = message(stream, size, index)
        return _sk(index), encrypt(*inputs), inputs[2]

    def refusals(stream: Stream) -> Iterator[Edge]:
        yield _ODD_KEY, sealed(stream, 191, 1)
        sk, ct, label = sealed(stream, 0)
        yield "an empty message", (sk, ct, label)
        yield "another label", (sk, ct, label + b"\0")
        yield "a zero before the ciphertext", (sk, b"\0" + ct, label)
        yield "a first byte of 1", (sk, keys.power(flipped(keys.root(ct), 0)), label)
        for reason, rest in {"no separator": b"", "a separator of 2": b"\2\1"}.items():
            seed = stream.randbytes(32)
            block = oaep_block(oaep, label, rest.rjust(191, b"\0"), seed)
            yield reason, (sk, keys.power(block), label)

    def extremes(stream: Stream) -> Iterator[Edge]:
        tries = iter(lambda: message(stream, index=1), None)
        yield "a ciphertext with a leading zero", next(v for v in tries if not encrypt(*v)[0])
        for size in (191, 192):
            yield f"{_ODD_KEY}, and a message of {size} bytes", message(stream, size, 1)
        yield "a long label, and zeros", (_pk(), bytes(8), long_message(stream, 257), bytes(32))

    def numbers(stream: Stream) -> Iterator[Edge]:
        sk, ct, label = _with_leading_zero(lambda: sealed(stream, index=1), 1)
        return ((reason, (sk, data, label)) for reason, data in _bad_numbers(ct).items())

    def paddings(stream: Stream) -> Iterator[Edge]:
        for reason, block in rsa_blocks.oaep(oaep, stream):
            yield reason, (_sk(), keys.power(block), b"")

    yield on_bytes(
        "rsa.oaep.encrypt",
        "pk msg label seed",
        encrypt,
        [
            Family("edge", "a wrong limit on the message's length", messages),
            Family("rare", f"{_ZERO_AIM}, or a wrong length in the block", extremes),
        ],
        message,
        admits=lambda pk, msg, label, seed: _is_fixed(pk) and len(seed) == _HASH_SIZE,
    )
    yield on_bytes(
        "rsa.oaep.decrypt",
        "sk ct label",
        lambda sk, ct, label: oaep.decrypt(keys.load(sk), ct, label=label),
        [
            Family("edge", "a missing check of the length, the label or the padding", refusals),
            Family("range", _NUMBER_AIM, numbers),
            Family(
                "padding", "a part of the block unchecked, or a wrong separator found", paddings
            ),
        ],
        sealed,
        leans_on=lambda sk, ct, label: _length_contracts(sk, ct),
        admits=_is_fixed,
    )


def operations(conventions: Conventions) -> Iterator[Operation]:
    backend = conventions.curve.backend
    keys = _Keys(backend)
    yield from _signature_operations(RSAPKCS1(backend=backend), keys)
    yield from _signature_operations(RSAPSS(salt_length=32, backend=backend), keys)
    yield from _oaep_operations(RSAOAEP(backend=backend), keys)
