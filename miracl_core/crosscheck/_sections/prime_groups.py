"""DH and DSA, which are the same operations on every curve."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from hashlib import sha256

from ..._base.errors import InvalidKey, MiraclError
from ..._cases.kinds import BOOLEAN, BYTES
from ..._cases.stream import Stream
from ...modular import Modulus
from ...modular._ring import to_bytes
from ...schemes import DH, DSA, PrimeGroup, _group_der
from ...schemes._group_der import GroupKey
from ...schemes._signatures import read_pair, write_pair
from .._contracts import Contract
from .._conventions import Conventions
from .._operation import Edge, Family, Operation, each
from . import der_pairs
from .modular_keys import dsa_group
from .scheme_inputs import long_message, nonzero

_RARE_MESSAGES = {
    "r is a byte shorter in DER": 111,
    "s is a byte shorter in DER": 299,
    "the digest is not below q": 0,
    "the digest starts with a zero byte": 579,
    "the first nonce is not below q": 0,
    "the first two nonces are not below q": 63,
}
"""Found by trying each number in turn as a message of four bytes, under the fixed key."""


def _writers(algorithm: str, group: PrimeGroup) -> list[Callable[[int], bytes]]:
    """Return what make a secret key and a public key of a number."""

    def key(value: int) -> GroupKey:
        return GroupKey(algorithm, group, to_bytes(value))

    return [lambda x: _group_der.write_secret(key(x)), lambda y: _group_der.write_public(key(y))]


def _number(
    read: Callable[..., GroupKey], algorithm: str, group: PrimeGroup, data: bytes
) -> int | None:
    """Return the number in a key, or None unless it is good DER and of this group."""
    with suppress(MiraclError):
        if (key := read(data, [algorithm])).group == group:
            return int.from_bytes(key.value)
    return None


def dh_operations(conventions: Conventions) -> Iterator[Operation]:
    dh = DH("ffdhe2048", backend=conventions.curve.backend)
    p, (secret, public) = dh.group.p, _writers(_group_der.DH_PKCS3, dh.group)

    ring = Modulus(p, backend=dh.backend)
    x_of = partial(_number, _group_der.read_secret, _group_der.DH_PKCS3, dh.group)
    y_of = partial(_number, _group_der.read_public, _group_der.DH_PKCS3, dh.group)

    def drawn(stream: Stream) -> bytes:
        return secret(1 + stream.below(2**256))

    def peers(stream: Stream) -> Iterator[Edge]:
        yield "a shared secret that starts with zeros", (secret(1000), public(2))
        for reason, y in {"1": 1, "p - 1": p - 1, "p + 4": p + 4, "not a square": p - 4}.items():
            yield f"a peer's key that is {reason}", (drawn(stream), public(y))

    def secrets(stream: Stream) -> list[Edge]:
        named = {"q - 1": p // 2 - 1, "q": p // 2, "2039, whose key is 2^2039": 2039}
        return each((f"the secret {name}", secret(x)) for name, x in named.items())

    def ends(stream: Stream) -> Iterator[Edge]:
        named = {"0": 0, "p": p, "p + 1": p + 1, "p - 2, of order 2q": p - 2, "1 / 2": p // 2 + 1}
        for name, y in (named | {"4 + 2^2048": 4 + 2**2048}).items():
            yield f"a peer's key that is {name}", (drawn(stream), public(y))

    def results(stream: Stream) -> Iterator[Edge]:
        yield "a shared secret with one leading zero", (secret(2039), public(2))
        yield "a shared secret of one byte", (secret(2), public(3))
        yield "a shared secret that is 1 / 4", (secret(2), public(p // 2 + 1))

    def leans_on(sk: bytes, pk: bytes | None = None) -> Iterator[Contract]:
        """RFC 7919, section 5.1, asks a peer only for 1 < y < p - 1."""
        if not 0 < (x_of(sk) or 0) < p // 2:
            yield Contract.CHECKS_RANGE
        if pk is not None and 1 < (y := y_of(pk) or 0) < p - 1 and ring.pow(y, p // 2) != 1:
            yield Contract.CHECKS_SUBGROUP

    secret_aim, peer_aim = "a secret at an end of its range", "a missing check of the peer's key"
    yield Operation(
        "dh.public_key",
        {"sk": BYTES},
        BYTES,
        dh.public_key,
        [
            Family(
                "edge",
                secret_aim,
                lambda s: each({"the secret 1": secret(1), "the secret 0": secret(0)}),
            ),
            Family("key", secret_aim, secrets),
        ],
        lambda s: (drawn(s),),
        leans_on=leans_on,
        admits=lambda sk: x_of(sk) is not None,
        is_shrinkable=False,
    )
    yield Operation(
        "dh.exchange",
        {"sk": BYTES, "pk": BYTES},
        BYTES,
        dh.exchange,
        [
            Family("edge", f"a result that loses its zeros, or {peer_aim}", peers),
            Family("check", peer_aim, ends),
            Family("rare", "a result that loses its zeros, or is not reduced", results),
        ],
        lambda s: (drawn(s), dh.public_key(drawn(s))),
        leans_on=leans_on,
        admits=lambda sk, pk: None not in (x_of(sk), y_of(pk)),
        is_shrinkable=False,
    )


class _Solved:
    """DSA signatures with a chosen s, whose key is solved for (FIPS 186-4, section 4.7)."""

    _MESSAGE = b"abc"

    def __init__(self, backend: str) -> None:
        self._backend, self._z = backend, int.from_bytes(sha256(self._MESSAGE).digest())

    def power(self, base: int, exponent: int) -> int:
        return Modulus(dsa_group().p, backend=self._backend).pow(base, exponent)

    def _case(self, y: int, sig: bytes) -> tuple[bytes, bytes, bytes]:
        return _writers(_group_der.DSA, dsa_group())[1](y), self._MESSAGE, sig

    def _nonce(self, stream: Stream, suits: Callable[[int], bool] = bool) -> tuple[int, int]:
        group = dsa_group()
        value = self.power(group.g, k := nonzero(stream, group.q))
        while not suits(value % group.q):
            k, value = k + 1, value * group.g % group.p
        return k, value % group.q

    def _key(self, k: int, r: int, s: int) -> int:
        q = dsa_group().q
        return self.power(dsa_group().g, (s * k - self._z) * pow(r, -1, q) % q)

    def ranges(self, stream: Stream) -> Iterator[Edge]:
        q = dsa_group().q
        k, r = self._nonce(stream, lambda r: r + q < 2**256)
        found = dict(der_pairs.out_of_range(r, 2, q))
        # If 1 / s is taken to be 0, then g^0 y^0 = 1.
        found |= {"r = 1, s = q": der_pairs.pair(1, q), "r = s = 0": der_pairs.pair(0, 0)}
        y = self._key(k, r, 2)
        return ((reason, self._case(y, sig)) for reason, sig in found.items())

    def extremes(self, stream: Stream) -> Iterator[Edge]:
        q, (k, r) = dsa_group().q, self._nonce(stream, lambda r: r < 2**247)
        for name, s in {"1": 1, "q - 1": q - 1, "r": r, "the digest": self._z % q}.items():
            yield (
                f"a short r, and s is {name}",
                self._case(self._key(k, r, s), der_pairs.pair(r, s)),
            )
        yield "g^u1 y^u2 = 1", self._case(self._key(0, 1, 2), der_pairs.pair(1, 2))
        for bit in (0, 254):
            other = r ^ 1 << bit
            sig = der_pairs.pair(other, 2)
            yield f"r is wrong in bit {bit} alone", self._case(self._key(k, other, 2), sig)

    def keys(self, stream: Stream) -> Iterator[Edge]:
        p, q, (k, r) = dsa_group().p, dsa_group().q, self._nonce(stream)
        s = r * pow(2, -1, q) % q  # So u2 = 2, which hides a factor of -1.
        y, sig = self._key(k, r, s), der_pairs.pair(r, s)
        yield "y plus p", self._case(y + p, sig)
        yield "y negated, of order 2q", self._case(p - y, sig)
        yield "y = 1", self._case(1, der_pairs.pair(r, self._z * pow(k, -1, q) % q))
        yield "y = 0 and r = 0", self._case(0, der_pairs.pair(0, 1))

    def encodings(self, stream: Stream) -> Iterator[Edge]:
        for s, bits in ((0x41, 255), (0x81, 256)):
            k, r = self._nonce(stream, partial(_has_bits, bits))
            y, forms = self._key(k, r, s), [("valid DER", der_pairs.pair(r, s))]
            forms += der_pairs.mispadded(r, s)
            forms += der_pairs.misframed(r, s) if bits == 255 else ()
            yield from ((reason, self._case(y, sig)) for reason, sig in forms)


def _has_bits(bits: int, n: int) -> bool:
    return n.bit_length() == bits


def dsa_operations(conventions: Conventions) -> Iterator[Operation]:
    dsa = DSA(backend=conventions.curve.backend)
    load, load_public = lru_cache(4)(dsa.load_secret), lru_cache(4)(dsa.load_public)
    solved = _Solved(dsa.backend)

    def secret(x: int | None = None) -> bytes:
        group = dsa_group()
        x = Stream("dsa").below(group.q) if x is None else x
        return _writers(_group_der.DSA, group)[0](x)

    def signed(stream: Stream) -> tuple[bytes, bytes, bytes]:
        key, msg = load(secret()), stream.randbytes(stream.below(65))
        return dsa.public_key(key), msg, dsa.sign(key, msg)

    def forgeries(stream: Stream) -> Iterator[Edge]:
        (pk, msg, sig), q = signed(stream), dsa_group().q
        r, s = map(int.from_bytes, read_pair(sig, 32, "der"))
        yield "another message", (pk, msg + b"\0", sig)
        yield "a byte appended", (pk, msg, sig + b"\0")
        for reason, pair in {"s + q": (r, s + q), "r = 1, s = 0": (1, 0), "-s": (r, q - s)}.items():
            yield reason, (pk, msg, write_pair(to_bytes(pair[0]), to_bytes(pair[1]), "der"))

    def messages(stream: Stream) -> Iterator[Edge]:
        yield from ((reason, (secret(), n.to_bytes(4))) for reason, n in _RARE_MESSAGES.items())
        yield "a long message", (secret(), long_message(stream, 257))

    def y_of(pk: bytes) -> int | None:
        return _number(_group_der.read_public, _group_der.DSA, dsa_group(), pk)

    @lru_cache(4)
    def key_contracts(pk: bytes) -> tuple[Contract, ...]:
        y, group = y_of(pk) or 0, dsa_group()
        return () if 1 < y < group.p and solved.power(y, group.q) == 1 else (Contract.CHECKS_KEYS,)

    def verify(pk: bytes, msg: bytes, sig: bytes) -> bool:
        """Validating the group takes longer than the rest, so a good key is loaded once."""
        try:
            return dsa.verify(load_public(pk), msg, sig)
        except InvalidKey:
            return False

    yield Operation(
        "dsa.sign",
        {"sk": BYTES, "msg": BYTES},
        BYTES,
        lambda sk, msg: dsa.sign(load(sk), msg),
        [
            Family(
                "edge",
                "an empty message refused",
                lambda s: [("an empty message", (secret(), b""))],
            ),
            Family("rare", "a rare step of RFC 6979, or a wrong length in DER", messages),
        ],
        lambda s: (secret(), s.randbytes(s.below(65))),
        admits=lambda sk, msg: sk == secret(),
        is_shrinkable=False,
    )
    yield Operation(
        "dsa.verify",
        {"pk": BYTES, "msg": BYTES, "sig": BYTES},
        BOOLEAN,
        verify,
        [
            Family("edge", "a missing check of the message, of s, or of the DER", forgeries),
            Family("range", der_pairs.RANGE_AIM, solved.ranges),
            Family("rare", "a short number refused, or an r compared in part", solved.extremes),
            Family("key", "a missing step in the validation of the key", solved.keys),
            Family("der", der_pairs.DER_AIM, solved.encodings),
        ],
        signed,
        leans_on=lambda pk, msg, sig: key_contracts(pk),
        admits=lambda pk, msg, sig: y_of(pk) is not None,
        is_verdict=True,
        is_shrinkable=False,
    )
