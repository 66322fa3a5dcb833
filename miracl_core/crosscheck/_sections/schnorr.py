"""Schnorr signatures on secp256k1 (BIP 340)."""

from collections.abc import Iterator
from itertools import count

from ..._algebra import internal
from ..._cases import points
from ..._cases.encodings import flipped
from ..._cases.stream import Stream
from ...schemes import Schnorr
from ...schemes._internal import schnorr_challenge
from ...schemes._schnorr import SECP256K1_OID
from .._contracts import Contract
from .._conventions import Conventions
from .._operation import Edge, Family, Operation, each, on_bytes
from .scheme_inputs import LONG, bad_secrets, long_message, nonzero, secret_contracts

_SIZE = 32
_LENGTHS = (0, 1, 31, 33, 55, 56, 64, 100, LONG)
"""A message follows whole blocks in both hashes, so 55 and 56 are where its padding spills."""

_Signed = tuple[bytes, bytes, bytes]


class _Cases:
    """Signs with a chosen secret d and nonce k, under whatever bytes stand for the key and r."""

    def __init__(self, schnorr: Schnorr) -> None:
        self._schnorr, self._group = schnorr, schnorr.curve.G1
        self._n, self._p = schnorr.curve.order, schnorr.curve.p
        self._half = (self._n + 1) // 2  # The x of G / 2 starts with 11 zero bytes.

    def _even(self, k: int) -> tuple[int, bytes]:
        point = internal.fixed_generator(self._group) * k
        return self._n - k if point.y.sign() else k, point.x.to_bytes()

    def _drawn(self, stream: Stream) -> tuple[int, bytes]:
        return self._even(nonzero(stream, self._n))

    def _signed(self, d: int, pk: bytes, k: int, r: bytes, msg: bytes) -> _Signed:
        s = k + d * schnorr_challenge(self._schnorr, r, pk, msg)
        return pk, msg, r + (s % self._n).to_bytes(_SIZE)

    def signed(self, stream: Stream, size: int = _SIZE) -> _Signed:
        return self._signed(*self._drawn(stream), *self._drawn(stream), long_message(stream, size))

    def secrets(self, stream: Stream) -> list[Edge]:
        n, (d, _) = self._n, self._drawn(stream)
        named = {"the key 0": 0, "the key 1": 1, "the key r - 1": n - 1, "the key r": n}
        named |= {"a key with an even y": d, "a key with an odd y": n - d}
        named["a key whose x starts with zeros"] = self._half
        return each({name: k.to_bytes(_SIZE) for name, k in named.items()} | bad_secrets(n, _SIZE))

    def signing_keys(self, stream: Stream) -> Iterator[Edge]:
        for reason, (sk,) in self.secrets(stream):
            yield reason, (sk, stream.randbytes(_SIZE), stream.randbytes(_SIZE))

    def signing_sizes(self, stream: Stream) -> Iterator[Edge]:
        sk, aux = self._schnorr.keygen(stream).secret, stream.randbytes(_SIZE)
        yield from ((f"{n} bytes", (sk, long_message(stream, n), aux)) for n in _LENGTHS)
        for name, data in (("zeros", bytes(_SIZE)), ("ones", b"\xff" * _SIZE)):
            yield f"a message and aux of all {name}", (sk, data, data)

    def short_signatures(self, stream: Stream) -> Iterator[Edge]:
        sk, aux = self._schnorr.keygen(stream).secret, stream.randbytes(_SIZE)
        key, wanted = self._schnorr.load_secret(sk), {"r": 0, "s": _SIZE}
        while wanted:
            sig = self._schnorr.sign(key, msg := stream.randbytes(_SIZE), aux=aux)
            for name in [name for name, start in wanted.items() if not sig[start]]:
                del wanted[name]
                yield f"{name} starts with a zero byte", (sk, msg, aux)

    def checks(self, stream: Stream) -> Iterator[Edge]:
        """No r or s can be made to fail its range alone: that would take a small hash or x."""
        (d, pk), (k, r), msg = self._drawn(stream), self._drawn(stream), stream.randbytes(_SIZE)
        n, p, field = self._n, self._p, self._group.field
        yield "R has an odd y", self._signed(d, pk, -k, r, msg)
        yield "signed for the key with an odd y", self._signed(-d, pk, k, r, msg)
        for index in (0, 15, 31):
            yield f"byte {index} of r altered", self._signed(d, pk, k, flipped(r, index), msg)
        gap = next(x for x in count(1) if points.above(self._group, field(x)) is None)
        for name, x in {"0": 0, "1": 1, "p": p, "no point's x": gap}.items():
            yield (
                f"R is the identity, and r is {name}",
                self._signed(d, pk, 0, x.to_bytes(_SIZE), msg),
            )
        # A decoder that ignores a failure may leave the identity in the key's place.
        for name, x in {"0": 0, "no point's x": gap, "p": p, "p + 1": p + 1}.items():
            yield f"the key is {name}", self._signed(0, x.to_bytes(_SIZE), k, r, msg)
        sig = self._signed(d, pk, k, r, msg)[2]
        s = int.from_bytes(sig[_SIZE:])
        for name, bad in {"0": 0, "the order": n, "all ones": 2**256 - 1, "negated": n - s}.items():
            yield f"s is {name}", (pk, msg, r + bad.to_bytes(_SIZE))
        yield "the message's last bit flipped", (pk, flipped(msg, -1), sig)
        yield "a zero after the message", (pk, msg + b"\0", sig)
        yield "a byte appended to the signature", (pk, msg, sig + b"\0")
        yield "a zero before s", (pk, msg, r + b"\0" + sig[_SIZE:])
        yield "no signature", (pk, msg, b"")
        yield "a byte appended to the key", (pk + b"\0", msg, sig)
        d, pk = self._even(self._half)
        yield "a key with a leading zero left out", (pk[1:], *self._signed(d, pk, k, r, msg)[1:])

    def extremes(self, stream: Stream) -> Iterator[Edge]:
        key, nonce, short, g = (
            self._drawn(stream),
            self._drawn(stream),
            self._even(self._half),
            self._even(1),
        )
        for reason, (secret, commitment) in {
            "the key starts with zeros": (short, nonce),
            "r starts with zeros": (key, short),
            "the key is G": (g, nonce),
            "R is the key": (key, key),
        }.items():
            yield reason, self._signed(*secret, *commitment, stream.randbytes(_SIZE))
        for name, data in (("zeros", bytes(_SIZE)), ("ones", b"\xff" * _SIZE)):
            yield f"a message of all {name}", self._signed(*key, *nonce, data)
        tries = (self._signed(*key, *nonce, i.to_bytes(_SIZE)) for i in count())
        pk, msg, sig = next(case for case in tries if not case[2][_SIZE])
        yield "s starts with a zero byte", (pk, msg, sig)
        yield "s with its leading zero left out", (pk, msg, sig[:_SIZE] + sig[_SIZE + 1 :])

    def sizes(self, stream: Stream) -> Iterator[Edge]:
        return ((f"{n} bytes", self.signed(stream, n)) for n in _LENGTHS)


def _message_contracts(msg: bytes) -> list[Contract]:
    return [] if len(msg) == _SIZE else [Contract.ANY_DIGEST]


def _verifying_contracts(pk: bytes, msg: bytes, sig: bytes) -> list[Contract]:
    fits = (len(pk), len(sig)) == (_SIZE, 2 * _SIZE)
    return _message_contracts(msg) + ([] if fits else [Contract.CHECKS_LENGTH])


def operations(conventions: Conventions) -> Iterator[Operation]:
    if internal.facts(curve := conventions.curve).oid != SECP256K1_OID:
        return
    schnorr = Schnorr(curve)
    cases = _Cases(schnorr)
    key_aim = "a secret key that is misread, not checked, or not negated for an odd y"
    size_aim = "a message that is cut, padded or reduced"
    yield on_bytes(
        "schnorr.public_key",
        "sk",
        schnorr.public_key,
        [Family("key", key_aim, cases.secrets)],
        lambda s: (schnorr.keygen(s).secret,),
        suite=2,
        leans_on=lambda sk: secret_contracts(curve, sk),
    )
    yield on_bytes(
        "schnorr.sign",
        "sk msg aux",
        lambda sk, msg, aux: schnorr.sign(sk, msg, aux=aux),
        [
            Family("key", key_aim, cases.signing_keys),
            Family("size", size_aim, cases.signing_sizes),
            Family("rare", "a number written without its leading zeros", cases.short_signatures),
        ],
        lambda s: (schnorr.keygen(s).secret, s.randbytes(_SIZE), s.randbytes(_SIZE)),
        suite=2,
        leans_on=lambda sk, msg, aux: [*secret_contracts(curve, sk), *_message_contracts(msg)],
        admits=lambda sk, msg, aux: len(aux) == _SIZE,
    )
    yield on_bytes(
        "schnorr.verify",
        "pk msg sig",
        schnorr.verify,
        [
            Family("check", "a missing step of BIP 340's Verify", cases.checks),
            Family("rare", "a leading zero that is lost, or an exceptional sum", cases.extremes),
            Family("size", size_aim, cases.sizes),
        ],
        cases.signed,
        suite=2,
        leans_on=_verifying_contracts,
    )
