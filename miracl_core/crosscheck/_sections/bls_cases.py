"""BLS signatures that fail one step of the IRTF's draft alone, and valid ones of rare shapes.

A pairing does not see a part of its G1 input that is outside the subgroup, so a key or signature
in G1 can fail its subgroup test and pass the equation. In G2 only parts that cancel can.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..._algebra import internal
from ..._algebra.point import Group, Point
from ..._cases import points
from ..._cases.stream import Stream
from ...schemes import BLS
from .._operation import Edge, cycled, each
from .scheme_inputs import LONG, bad_secrets, long_message, nonzero, respelled, unreduced

_PLACES = {"first": 0, "middle": 1, "last": 2}
_USUAL_BITS = 800
"""The most bits in a coordinate of G2 on a curve that gets long lists and searches."""


class _Key(NamedTuple):
    secret: int
    point: Point
    data: bytes


class Cases:
    """Signs with a chosen secret, under whatever bytes stand for its key."""

    def __init__(self, bls: BLS, scheme: str, signatures: str) -> None:
        self._bls, self._scheme, self._signatures, curve = bls, scheme, signatures, bls.curve
        groups = curve.G1, curve.G2
        self._signed_in, self._keys_in = groups if signatures == "G1" else groups[::-1]
        self._hash = lru_cache(64)(self._signed_in.hash)
        self._is_usual = curve.p.bit_length() * curve.G2.field.degree <= _USUAL_BITS
        self._no_signature = bytes(self._signed_in.identity)

    def _key(self, secret: int) -> _Key:
        secret %= self._bls.curve.order
        point = internal.fixed_generator(self._keys_in) * secret
        return _Key(secret, point, bytes(point))

    def _keys(self, stream: Stream, count: int) -> list[_Key]:
        return [self._key(nonzero(stream, self._bls.curve.order)) for _ in range(count)]

    def _with_room(
        self, stream: Stream, point_of: Callable[[_Key], Point]
    ) -> Iterator[tuple[_Key, str, bytes]]:
        """Yield a key whose point has room for p in its first coefficient, and the bytes with it.

        If an eighth of all points have that room, 64 draws nearly always find one.
        """
        p = self._bls.curve.p
        is_likely = self._is_usual and 8 * (2 ** p.bit_length() - p) > p
        for _ in range(64 if is_likely else 1):
            point = point_of(key := self._keys(stream, 1)[0])
            for name, data in unreduced(point, bytes(point)):
                if name.endswith("added to coefficient 0"):
                    yield key, name, data
                    return

    def _moved(self, key: _Key, t: Point) -> _Key:
        return _Key(key.secret, key.point + t, bytes(key.point + t))

    def _signature(self, key: _Key, msg: bytes) -> Point:
        prefix = key.data if self._scheme == "aug" else b""
        return self._hash(prefix + msg, self._bls.dst) * key.secret

    def _torsion(self, group: Group, stream: Stream) -> dict[str, Point]:
        """Return points whose order is prime to r."""
        found = dict(points.small_order(group))
        if not (t := group.order * points.any_point(group, stream)).is_identity():
            found["a point of the cofactor's subgroup"] = t
        return found if group is self._bls.curve.G1 else dict([*found.items()][:1])

    def _one_torsion(self, group: Group, stream: Stream) -> list[tuple[str, Point]]:
        return [*self._torsion(group, stream).items()][-1:]

    # One key.

    def secrets(self, stream: Stream) -> list[Edge]:
        curve = self._bls.curve
        return each(bad_secrets(curve.order, internal.element_size(curve.Fr)))

    def signing_secrets(self, stream: Stream) -> Iterator[Edge]:
        return ((reason, (sk, b"abc")) for reason, (sk,) in self.secrets(stream))

    def long_messages(self, stream: Stream) -> Iterator[Edge]:
        sk = self._bls.keygen(stream).secret
        return ((f"a message of {n} bytes", (sk, long_message(stream, n))) for n in (256, LONG))

    def _prove(self, key: _Key, msg: bytes) -> Point:
        assert self._bls.pop_dst
        return self._hash(key.data, self._bls.pop_dst) * key.secret

    def checks(self, stream: Stream, *, is_proof: bool = False) -> Iterator[Edge]:
        """Fail each step of KeyValidate, and the signature's subgroup test."""
        (key,), sign = self._keys(stream, 1), self._prove if is_proof else self._signature
        sig, nothing = sign(key, b"abc"), self._key(0)
        found = {
            "the identity as key": (nothing, sig),
            "the identity as signature": (key, self._signed_in.identity),
        }
        for name, t in self._torsion(self._keys_in, stream).items():
            moved = self._moved(key, t)
            found[f"the key plus {name}"] = moved, sign(moved, b"abc")
            alone = self._moved(nothing, t), self._signed_in.identity
            found[f"{name} as key, and the identity as signature"] = alone
        for name, t in self._torsion(self._signed_in, stream).items():
            found[f"the signature plus {name}"] = key, sig + t
        for reason, (signer, point) in found.items():
            yield reason, (signer.data, *[b"abc"] * (not is_proof), bytes(point))

    def encodings(self, stream: Stream, *, is_proof: bool = False) -> Iterator[Edge]:
        """Only some points leave room to add p, so this tries a few keys."""
        sign, found = self._prove if is_proof else self._signature, {}
        keys = self._keys(stream, 12 if self._is_usual else 1)
        for point_of in (lambda key: key.point, lambda key: sign(key, b"abc")):
            keys += [key for key, _, _ in self._with_room(stream, point_of)]
        for key in keys:
            sig = sign(key, b"abc")
            for name, data in respelled(key.point).items():
                if (reason := f"the key with {name}") not in found:
                    found[reason] = data, bytes(sign(key._replace(data=data), b"abc"))
                    if is_proof or self._scheme == "aug":
                        found[f"{reason}, hashed as it should be written"] = data, bytes(sig)
            for name, data in respelled(sig).items():
                found.setdefault(f"the signature with {name}", (key.data, data))
        found["no key"], found["no signature"] = (b"", bytes(sig)), (key.data, b"")
        for reason, (pk, data) in found.items():
            yield reason, (pk, *[b"abc"] * (not is_proof), data)

    def domains(self, stream: Stream) -> Iterator[Edge]:
        (key,), curve = self._keys(stream, 1), self._bls.curve
        sk = key.secret.to_bytes(internal.element_size(curve.Fr))
        for scheme in ("basic", "aug", "pop"):
            if scheme != self._scheme:
                sig = BLS(curve, scheme=scheme, signatures=self._signatures).sign(sk, b"abc")
                yield f"a signature of the scheme {scheme}", (key.data, b"abc", sig)
        prefix = b"" if self._scheme == "aug" else key.data
        sig = bytes(self._hash(prefix + b"abc", self._bls.dst) * key.secret)
        yield f"signed with{'' if prefix else 'out'} the key in front", (key.data, b"abc", sig)
        if self._scheme == "pop":
            yield "a proof of possession", (key.data, key.data, self._bls.prove_possession(sk))

    def extremes(self, stream: Stream) -> Iterator[Edge]:
        (key,), long = self._keys(stream, 1), long_message(stream)
        for reason, (signer, msg) in {
            "the key is the generator": (self._key(1), b"abc"),
            "the key is minus the generator": (self._key(-1), b"abc"),
            "an empty message": (key, b""),
            "the message is the key": (key, key.data),
            f"a message of {LONG} bytes": (key, long),
        }.items():
            yield reason, (signer.data, msg, bytes(self._signature(signer, msg)))

    # Sums of signatures.

    def sums(self, stream: Stream) -> list[Edge]:
        group = self._signed_in
        a, b, c = (group.random(stream) for _ in range(3))
        found = {
            "the identity alone": [group.identity],
            "the identity first": [group.identity, a],
            "the identity last": [a, group.identity],
            "a running sum that is the identity": [a, -a, b],
            "a running sum that is doubled": [a, b, a + b],
            "a running sum that is cancelled": [a, b, -(a + b)],
        }
        lists = {reason: [*map(bytes, terms)] for reason, terms in found.items()}
        count = 65 if self._is_usual else 9
        return each(lists | {f"{count} signatures": cycled([*map(bytes, (a, b, c))], count)})

    def bad_sums(self, stream: Stream) -> Iterator[Edge]:
        a, b = (self._signed_in.random(stream) for _ in range(2))
        for name, data in [*respelled(a).items()][-1:]:
            yield f"one signature, with {name}", ([data],)
            yield f"the first with {name}", ([data, bytes(b)],)
            yield f"the last with {name}", ([bytes(b), data],)
        for name, t in self._one_torsion(self._signed_in, stream):
            yield f"{name} added to one and taken from another", ([bytes(a + t), bytes(b - t)],)
        for _, name, data in self._with_room(stream, lambda key: a * key.secret):
            yield f"the last with {name}", ([bytes(b), data],)

    # Many keys, each with its message.

    def _aggregate(
        self, keys: Sequence[_Key], msgs: Sequence[bytes]
    ) -> tuple[list[bytes], list[bytes], bytes]:
        """Sign the pairs that there are, and keep any key or message that is left over."""
        total = sum(map(self._signature, keys, msgs), self._signed_in.identity)
        return [key.data for key in keys], [*msgs], bytes(total)

    def _with_bad_keys(self, keys: list[_Key], stream: Stream) -> Iterator[tuple[str, list[_Key]]]:
        torsion = self._one_torsion(self._keys_in, stream)
        for place, i in _PLACES.items():
            yield f"the {place} key is the identity", [*keys[:i], self._key(0), *keys[i + 1 :]]
            for name, t in torsion:
                moved = self._moved(keys[i], t)
                yield f"the {place} key plus {name}", [*keys[:i], moved, *keys[i + 1 :]]

    def _cancelling(self, keys: list[_Key], stream: Stream) -> Iterator[tuple[str, list[_Key]]]:
        for name, t in self._one_torsion(self._keys_in, stream):
            pair = [self._moved(keys[0], t), self._moved(keys[1], -t)]
            yield f"{name} added to one key and taken from another", pair

    def _with_bad_signature(self, values: Sequence[object], stream: Stream) -> Iterator[Edge]:
        *rest, data = values
        assert isinstance(data, bytes)
        sig = self._signed_in.from_bytes(data)
        yield "the identity as signature", (*rest, self._no_signature)
        yield "a byte appended to the signature", (*rest, data + b"\0")
        for name, t in self._one_torsion(self._signed_in, stream):
            yield f"the signature plus {name}", (*rest, bytes(sig + t))

    def _with_unreduced(
        self, signed: Callable[[_Key], tuple[list[bytes], object, bytes]], stream: Stream
    ) -> Iterator[Edge]:
        """`signed` gives the valid inputs whose last key is the given one."""
        for key, name, data in self._with_room(stream, lambda key: key.point):
            yield f"the last key with {name}", signed(key._replace(data=data))
        read = self._signed_in.from_bytes
        for key, name, data in self._with_room(stream, lambda key: read(signed(key)[2])):
            yield f"the signature with {name}", (*signed(key)[:2], data)

    def aggregate_checks(self, stream: Stream) -> Iterator[Edge]:
        keys, msgs = self._keys(stream, 3), [b"a", b"b", b"c"]
        for reason, bad in self._with_bad_keys(keys, stream):
            yield reason, self._aggregate(bad, msgs)
        yield "only the identity, as key and signature", self._aggregate([self._key(0)], [b"a"])
        if self._scheme == "pop":  # Only there can the keys of one message be added up.
            for reason, bad in self._cancelling(keys, stream):
                yield f"{reason}, on one message", self._aggregate(bad, [b"a", b"a"])
        yield from self._with_bad_signature(self._aggregate(keys[:2], msgs[:2]), stream)
        yield from self._with_unreduced(
            lambda key: self._aggregate([keys[0], key], msgs[:2]), stream
        )

    def aggregate_lists(self, stream: Stream) -> Iterator[Edge]:
        a, b, c = self._keys(stream, 3)
        shared = stream.randbytes(64)
        for reason, (keys, msgs) in {
            "one pair": ([a], [b"a"]),
            "the first and last messages equal": ([a, b, c], [b"a", b"b", b"a"]),
            "the last two messages equal": ([a, b, c], [b"a", b"b", b"b"]),
            "two empty messages": ([a, b], [b"", b""]),
            "messages that differ only in their zeros": ([a, b, c], [b"", b"\0", b"\0\0"]),
            "messages that differ only in byte 64": ([a, b], [shared + b"a", shared + b"b"]),
            "one key with two messages": ([a, b, a], [b"a", b"b", b"c"]),
            "one pair twice": ([a, a], [b"a", b"a"]),
            "opposite keys with two messages": ([a, self._key(-a.secret)], [b"a", b"b"]),
            "a key too many": ([a, b], [b"a"]),
            "a message too many": ([a], [b"a", b"b"]),
        }.items():
            yield reason, self._aggregate(keys, msgs)

    def long_aggregates(self, stream: Stream) -> Iterator[Edge]:
        """Libraries run Miller loops in batches of 8 or 16, so the last pair is on its own."""
        count = 17 if self._is_usual else 5
        keys, msgs = cycled(self._keys(stream, 3), count), [bytes([i]) for i in range(count)]
        pks, _, short = self._aggregate(keys, msgs[:-1])

        def ending(msg: bytes) -> tuple[list[bytes], list[bytes], bytes]:
            total = self._signed_in.from_bytes(short) + self._signature(keys[-1], msg)
            return pks, [*msgs[:-1], msg], bytes(total)

        yield f"{count} pairs", ending(msgs[-1])
        yield f"{count} pairs, of which the last did not sign", (pks, msgs, short)
        if self._scheme == "basic":
            yield f"{count} pairs, whose first and last messages are equal", ending(msgs[0])

    # Many keys, and one message.

    def _cosigned(self, keys: Sequence[_Key]) -> tuple[list[bytes], bytes, bytes]:
        total = self._key(sum(key.secret for key in keys))
        return [key.data for key in keys], b"abc", bytes(self._signature(total, b"abc"))

    def cosigner_checks(self, stream: Stream) -> Iterator[Edge]:
        a, b, _ = keys = self._keys(stream, 3)
        for reason, bad in (*self._with_bad_keys(keys, stream), *self._cancelling(keys, stream)):
            yield reason, self._cosigned(bad)
        yield "three keys that cancel", self._cosigned([a, b, self._key(-a.secret - b.secret)])
        for name, data in [*respelled(b.point).items()][-1:]:
            yield f"the last key with {name}", self._cosigned([a, b._replace(data=data)])
            yield (
                f"a key with {name}, which did not sign",
                self._cosigned([a, _Key(0, b.point, data)]),
            )
        yield from self._with_bad_signature(self._cosigned([a, b]), stream)
        yield from self._with_unreduced(lambda key: self._cosigned([a, key]), stream)

    def cosigner_sums(self, stream: Stream) -> Iterator[Edge]:
        a, b, c = self._keys(stream, 3)
        yield "one key", self._cosigned([a])
        yield "a running sum that is the identity", self._cosigned([a, self._key(-a.secret), b])
        yield (
            "a running sum that is doubled",
            self._cosigned([a, b, self._key(a.secret + b.secret)]),
        )
        keys = cycled([a, b, c], count := 129 if self._is_usual else 9)
        pks, msg, sig = self._cosigned(keys)
        yield f"{count} keys", (pks, msg, sig)
        yield f"{count} keys, of which the last did not sign", (pks, *self._cosigned(keys[:-1])[1:])
