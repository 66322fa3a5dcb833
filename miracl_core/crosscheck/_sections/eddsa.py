"""EdDSA (RFC 8032), whose verification is in sections 5.1.7 and 5.2.7."""

from collections.abc import Iterator
from itertools import count

from ..._algebra import internal
from ..._algebra.point import Point
from ..._cases import points
from ..._cases.encodings import flipped
from ..._cases.stream import Stream
from ...schemes import EdDSA
from ...schemes._internal import eddsa_challenge
from .._contracts import Contract
from .._conventions import Conventions
from .._operation import Edge, Family, Operation, each, on_bytes
from .scheme_inputs import LONG, decoded, long_message, nonzero, xored

_Signed = tuple[bytes, bytes, bytes]


class _Verifying:
    """Signs with a chosen secret a and nonce k, under whatever bytes stand for A and R."""

    def __init__(self, eddsa: EdDSA) -> None:
        self._eddsa, self._curve, self._group = eddsa, eddsa.curve, eddsa.curve.G1
        self._order, self._size = eddsa.curve.order, len(bytes(eddsa.curve.G1.generator))

    def _bytes(self, n: int) -> bytes:
        return n.to_bytes(self._size, "little")

    def _drawn(self, stream: Stream) -> tuple[int, Point]:
        k = nonzero(stream, self._order)
        return k, internal.fixed_generator(self._group) * k

    def _signed(self, a: int, pk: bytes, k: int, r: bytes, msg: bytes = b"") -> _Signed:
        s = k + a * eddsa_challenge(self._eddsa, r, pk, msg)
        return pk, msg, r + self._bytes(s % self._order)

    def _blind_to_torsion(self, a: int, pk: bytes, k: int, r: bytes) -> _Signed:
        """Choose a message whose challenge is a multiple of the cofactor."""
        messages = (i.to_bytes(2) for i in count())
        cofactor, eddsa = self._curve.cofactor, self._eddsa
        msg = next(m for m in messages if eddsa_challenge(eddsa, r, pk, m) % cofactor == 0)
        return self._signed(a, pk, k, r, msg)

    def ranges(self, stream: Stream) -> Iterator[Edge]:
        (a, key), (k, point), order = self._drawn(stream), self._drawn(stream), self._order
        pk, msg, sig = self._signed(a, bytes(key), k, r := bytes(point))
        s = int.from_bytes(sig[self._size :], "little")
        for bit in range(order.bit_length(), 8 * self._size):
            yield f"bit {bit} of S set", (pk, msg, r + self._bytes(s | 1 << bit))
            moved = s + -((s - 2**bit) // order) * order
            yield f"S plus a multiple of L, up to bit {bit}", (pk, msg, r + self._bytes(moved))
        # Only under a key of small order can a case choose its S.
        identity = bytes(self._group.identity)
        yield "S is L, and A and R the identity", (identity, msg, identity + self._bytes(order))
        yield "S is 0", (pk, msg, r + self._bytes(0))
        yield "all zeros", (pk, msg, bytes(2 * self._size))

    def _noncanonical(self) -> dict[str, bytes]:
        """Return the other spellings of points of small order (section 5.1.3, steps 1 and 4)."""
        p, sign = self._curve.p, 1 << 8 * self._size - 1
        found = {
            "y = p + 1": p + 1,
            "x = -0 and y = 1": sign + 1,
            "x = -0 and y = -1": sign + p - 1,
        }
        return {name: self._bytes(n) for name, n in (found | {"y = p": p}).items()}

    def encodings(self, stream: Stream) -> Iterator[Edge]:
        (a, key), (k, point) = self._drawn(stream), self._drawn(stream)
        pk, r = bytes(key), bytes(point)
        for name, data in self._noncanonical().items():
            yield f"A has {name}", self._blind_to_torsion(0, data, k, r)
            yield f"R has {name}", self._signed(a, pk, 0, data)
            if name.endswith(" 1"):
                s = self._signed(a, pk, 0, bytes(self._group.identity))[2][self._size :]
                yield f"R has {name}, and is hashed as the identity", (pk, b"", data + s)
        for bit in range(self._curve.p.bit_length(), 8 * self._size - 1)[::6]:
            yield f"bit {bit} of A set", self._signed(a, xored(pk, -1, 1 << bit % 8), k, r)
            yield f"bit {bit} of R set", self._signed(a, pk, k, xored(r, -1, 1 << bit % 8))
        # A decoder that ignores a failure may leave the identity in the point's place.
        nowhere = next(y for y in map(self._bytes, count(2)) if decoded(self._group, y) is None)
        yield "A is not on the curve", self._signed(0, nowhere, k, r)
        yield "R is not on the curve", self._signed(a, pk, 0, nowhere)
        yield "a byte appended to the key", self._signed(a, pk + b"\0", k, r)
        _, msg, sig = self._signed(a, pk, k, r)
        yield "a byte appended to the key, and not hashed", (pk + b"\0", msg, sig)
        yield "a key that is a byte short", (pk[:-1], msg, sig)
        yield "no signature", (pk, msg, b"")

    def equations(self, stream: Stream) -> Iterator[Edge]:
        (a, key), (k, point) = self._drawn(stream), self._drawn(stream)
        pk, r = bytes(key), bytes(point)
        yield "the sign of R flipped", self._signed(a, pk, k, bytes(-point))
        yield "the sign of A flipped", self._signed(a, bytes(-key), k, r)
        for index in (0, self._size // 2, self._size - 2):
            yield f"byte {index} of R altered", self._signed(a, pk, k, flipped(r, index))
        opposite = internal.point(self._group, (point.x, -point.y))
        yield "the y of R negated", self._signed(a, pk, k, bytes(opposite))

    def torsion(self, stream: Stream) -> Iterator[Edge]:
        (a, key), (k, point) = self._drawn(stream), self._drawn(stream)
        pk, r = bytes(key), bytes(point)
        yield "A is the identity", self._signed(0, bytes(self._group.identity), k, r)
        for name, t in points.small_order(self._group).items():
            yield f"R plus {name}", self._signed(a, pk, k, bytes(point + t))
            yield f"A plus {name}", self._blind_to_torsion(a, bytes(key + t), k, r)
            yield f"A is {name}", self._blind_to_torsion(0, bytes(t), k, r)
            yield f"A is {name}, and S is wrong", self._blind_to_torsion(0, bytes(t), k + 1, r)

    def extremes(self, stream: Stream) -> Iterator[Edge]:
        (a, key), (k, point) = self._drawn(stream), self._drawn(stream)
        pk, r, g = bytes(key), bytes(point), self._group.generator
        yield "R is the identity", self._signed(a, pk, 0, bytes(self._group.identity))
        yield "R is A", self._signed(a, pk, a, pk)
        yield "A and R are G", self._signed(1, bytes(g), 1, bytes(g))
        yield "A is -G", self._signed(-1, bytes(-g), k, r)
        yield f"a message of {LONG} bytes", self._signed(a, pk, k, r, long_message(stream))
        tries = (self._signed(a, pk, k, r, i.to_bytes(4)) for i in count())
        used = (self._order.bit_length() + 7) // 8
        pk, msg, sig = next(case for case in tries if not any(case[2][self._size + used - 1 :]))
        yield "S ends with a zero byte", (pk, msg, sig)
        yield "S without its last byte, which is zero", (pk, msg, sig[:-1])

    def _holds_with_cofactor(self, pk: bytes, msg: bytes, sig: bytes) -> bool:
        r, s = sig[: self._size], int.from_bytes(sig[self._size :], "little")
        key, point = decoded(self._group, pk), decoded(self._group, r)
        if key is None or point is None or len(sig) != 2 * self._size or s >= self._order:
            return False
        h, e = self._curve.cofactor, eddsa_challenge(self._eddsa, r, pk, msg)
        return (h * s % self._order) * self._group.generator == h * point + e * (h * key)

    def also(self, pk: bytes, msg: bytes, sig: bytes) -> list[bool]:
        """The RFC allows the equation with the cofactor, which accepts the most."""
        return [True] if self._holds_with_cofactor(pk, msg, sig) else []

    def leans_on(self, pk: bytes, msg: bytes, sig: bytes) -> Iterator[Contract]:
        if (len(pk), len(sig)) != (self._size, 2 * self._size):
            yield Contract.CHECKS_LENGTH
        r, p, sign = sig[: self._size], self._curve.p, 1 << 8 * self._size - 1
        if r == bytes(self._group.identity) and self._eddsa.verify(pk, msg, sig):
            yield Contract.SMALL_R
        for data in (pk, r):
            is_negative, y = divmod(int.from_bytes(data, "little"), sign)
            if p <= y < 1 << p.bit_length() or (is_negative and y in (1, p - 1)):
                yield Contract.CHECKS_CANONICAL


def operations(conventions: Conventions) -> Iterator[Operation]:
    if not internal.facts(curve := conventions.curve).has_eddsa:
        return
    eddsa, size = EdDSA(curve), len(bytes(curve.G1.generator))  # A seed is as long as a point.
    cases = _Verifying(eddsa)

    def signed(stream: Stream) -> tuple[bytes, ...]:
        (sk, pk), msg = eddsa.keygen(stream), stream.randbytes(32)
        return pk, msg, eddsa.sign(sk, msg)

    def forgeries(stream: Stream) -> Iterator[Edge]:
        pk, msg, sig = signed(stream)
        s = int.from_bytes(sig[size:], "little") + curve.order
        yield "the order added to S", (pk, msg, sig[:size] + s.to_bytes(size, "little"))
        yield "another message", (pk, msg + b"\0", sig)
        yield "a byte appended", (pk, msg, sig + b"\0")
        yield "a bit of R flipped", (pk, msg, flipped(sig, 0))

    def messages(stream: Stream) -> Iterator[Edge]:
        """These fill a block of the hash, or nearly so, in the nonce or the challenge."""
        sk = eddsa.keygen(stream).secret
        for n in (47, 48, 64, 79, 80, 96, LONG) if size == 32 else (11, 12, 68, 69, LONG):
            yield f"{n} bytes", (sk, long_message(stream, n))

    def leans_on(sk: bytes, msg: bytes = b"") -> list[Contract]:
        return [] if len(sk) == size else [Contract.CHECKS_LENGTH]

    seed_aim = "a seed that is taken for a scalar, or whose length is not checked"
    message_aim = "a message that is cut, or hashed wrongly at the end of a block"
    seeds = {"all ones": b"\xff" * size, "a byte appended": bytes(size + 1)}
    yield on_bytes(
        "eddsa.public_key",
        "sk",
        eddsa.public_key,
        [
            Family(
                "edge",
                seed_aim,
                lambda s: each({"all zeros": bytes(size), "a byte short": bytes(size - 1)}),
            ),
            Family("key", seed_aim, lambda s: each(seeds)),
        ],
        lambda s: (eddsa.keygen(s).secret,),
        leans_on=leans_on,
    )
    yield on_bytes(
        "eddsa.sign",
        "sk msg",
        eddsa.sign,
        [
            Family(
                "edge",
                message_aim,
                lambda s: (
                    (f"{n} bytes", (eddsa.keygen(s).secret, s.randbytes(n))) for n in (0, 200)
                ),
            ),
            Family("size", message_aim, messages),
        ],
        lambda s: (eddsa.keygen(s).secret, s.randbytes(32)),
        leans_on=leans_on,
    )
    yield on_bytes(
        "eddsa.verify",
        "pk msg sig",
        eddsa.verify,
        [
            Family(
                "edge", "an unchecked range of S, or part of the signature or message", forgeries
            ),
            Family("range", "a missing or inexact check that S is below L", cases.ranges),
            Family("encoding", "a missing step in decoding A or R", cases.encodings),
            Family("compare", "a comparison of only a part of R", cases.equations),
            Family("torsion", "a crash or a skipped equation at a small order", cases.torsion),
            Family("rare", "a valid signature refused for a rare value", cases.extremes),
        ],
        signed,
        leans_on=cases.leans_on,
        also=cases.also,
    )
