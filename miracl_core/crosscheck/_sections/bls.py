"""BLS signatures, in each scheme and with signatures in each group."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product

from ..._algebra import internal
from ..._algebra.curve import Curve
from ..._algebra.point import Group, Point
from ..._cases import points
from ..._cases.kinds import BOOLEAN, BYTES, INTEGER, Json, ListOf
from ..._cases.stream import Stream
from ...schemes import BLS
from .._contracts import Contract
from .._conventions import Conventions
from .._operation import Edge, Family, Operation, each, on_bytes
from .bls_cases import Cases
from .scheme_inputs import decoded, long_message, point_sizes, secret_contracts

_LIST = ListOf(BYTES)
_MAX_TERMS = 256
_verdict = partial(Operation, is_verdict=True, is_shrinkable=False)

_SECRET_AIM = "a secret key that is misread, or not checked"
_CHECK_AIM = "a missing step of KeyValidate, or a missing subgroup test of the signature"
_ENCODING_AIM = "a key or signature that is decoded laxly, or whose error is ignored"
_SUM_AIM = "an exceptional addition in a running sum, or a term lost at the end of a long one"


def _is_key(point: Point) -> bool:
    return not point.is_identity() and point.in_subgroup()


def _decoded(group: Group, listed: Sequence[bytes]) -> list[Point]:
    """Read points of the whole curve, or none if one is malformed."""
    found = {data: decoded(group, data) for data in set(listed)}
    terms = [point for data in listed if (point := found[data]) is not None]
    return terms if len(terms) == len(listed) else []


class _Inputs:
    def __init__(self, bls: BLS, signatures: str) -> None:
        self.bls, groups = bls, (bls.curve.G1, bls.curve.G2)
        self.signed_in, self.keys_in = groups if signatures == "G1" else groups[::-1]

    def _misfits(self, pks: Sequence[bytes], sigs: Sequence[bytes]) -> list[tuple[Group, bytes]]:
        """Return the points that lack the length of their default form."""
        listed = [(self.keys_in, pk) for pk in pks] + [(self.signed_in, sig) for sig in sigs]
        return [(group, data) for group, data in listed if len(data) != point_sizes(group)[0]]

    def admits(self, pks: Sequence[bytes], sigs: Sequence[bytes]) -> bool:
        """No point is in a longer form. We refuse one, and many libraries read it."""
        misfits = self._misfits(pks, sigs)
        longer = (decoded(g, data) for g, data in misfits if len(data) > point_sizes(g)[0])
        return max(len(pks), len(sigs)) <= _MAX_TERMS and all(point is None for point in longer)

    def leans_on(self, pks: Sequence[bytes], sigs: Sequence[bytes]) -> list[Contract]:
        return [Contract.CHECKS_LENGTH] if self._misfits(pks, sigs) else []

    def unchecked_sum(self, sigs: Sequence[bytes]) -> list[Json]:
        """The draft's Aggregate has no subgroup test, so a sum without one is right too."""
        terms = _decoded(self.signed_in, sigs)
        return [BYTES.write(bytes(sum(terms, self.signed_in.identity)))] if terms else []

    def secret(self, stream: Stream) -> bytes:
        return self.bls.keygen(stream).secret

    def secrets(self, stream: Stream) -> list[Edge]:
        r, size = self.bls.curve.order, internal.element_size(self.bls.curve.Fr)
        named = {"the key 0": 0, "the key 1": 1, "the key r - 1": r - 1, "the key r": r}
        return each((name, k.to_bytes(size)) for name, k in named.items())

    def messages(self, stream: Stream) -> Iterator[Edge]:
        yield "an empty message", (self.secret(stream), b"")
        yield "a zero byte in the message", (self.secret(stream), b"a\0b")
        yield from ((reason, (sk, b"abc")) for reason, (sk,) in self.secrets(stream))

    def signed(self, stream: Stream, msg: bytes | None = None) -> tuple[bytes, bytes, bytes]:
        sk, pk = self.bls.keygen(stream)
        msg = stream.randbytes(32) if msg is None else msg
        return pk, msg, self.bls.sign(sk, msg)

    def forgeries(self, stream: Stream) -> Iterator[Edge]:
        keys, signatures = self.keys_in, self.signed_in
        pk, msg, sig = self.signed(stream)
        yield "a valid signature", (pk, msg, sig)
        yield "another message", (pk, msg + b"\0", sig)
        yield "the signature negated", (pk, msg, bytes(-signatures.from_bytes(sig)))
        yield "a byte appended to the signature", (pk, msg, sig + b"\0")
        yield (
            "the identity as key and signature",
            (bytes(keys.identity), msg, bytes(signatures.identity)),
        )
        for name, t in list(points.small_order(keys).items())[:1]:
            yield f"the key plus {name}", (bytes(keys.from_bytes(pk) + t), msg, sig)
        for name, t in list(points.small_order(signatures).items())[:1]:
            yield f"the signature plus {name}", (pk, msg, bytes(signatures.from_bytes(sig) + t))

    def aggregated(
        self, stream: Stream, msg: bytes | None = None
    ) -> tuple[list[bytes], list[bytes], bytes]:
        pks, msgs, sigs = zip(*(self.signed(stream, msg) for _ in range(2)), strict=True)
        return list(pks), list(msgs), self.bls.aggregate(sigs)

    def aggregates(self, stream: Stream) -> Iterator[Edge]:
        pks, msgs, sig = self.aggregated(stream)
        yield "the messages swapped", (pks, msgs[::-1], sig)
        yield "one message twice", self.aggregated(stream, b"abc")
        yield "no keys", ([], [], bytes(self.signed_in.identity))
        yield (
            "the identity among the keys",
            ([*pks, bytes(self.keys_in.identity)], [*msgs, b""], sig),
        )
        keys = self.keys_in
        for name, t in list(points.small_order(keys).items())[:1]:
            moved = bytes(keys.from_bytes(pks[-1]) + t)
            yield f"the last key plus {name}", ([*pks[:-1], moved], msgs, sig)

    def summands(self, stream: Stream) -> list[Edge]:
        point = self.signed_in.random(stream)
        sig, negated = bytes(point), bytes(-point)
        return each(
            {"none": [], "one": [sig], "one twice": [sig, sig], "two that cancel": [sig, negated]}
        )


def _scheme_operations(curve: Curve, scheme: str, signatures: str) -> Iterator[Operation]:
    bls = BLS(curve, scheme=scheme, signatures=signatures)
    name, inputs = f"bls.{scheme}-{signatures.lower()}", _Inputs(bls, signatures)
    cases = Cases(bls, scheme, signatures)

    def aggregate_contracts(pks: list[bytes], msgs: list[bytes], sig: bytes) -> Iterator[Contract]:
        yield from inputs.leans_on(pks, [sig])
        if len(pks) != len(msgs):
            yield Contract.CHECKS_COUNTS
        if scheme == "basic" and len(set(msgs)) < len(msgs):
            yield Contract.DISTINCT_MESSAGES

    yield Operation(
        f"{name}.public_key",
        {"sk": BYTES},
        BYTES,
        bls.public_key,
        [Family("edge", _SECRET_AIM, inputs.secrets), Family("key", _SECRET_AIM, cases.secrets)],
        lambda s: (inputs.secret(s),),
        leans_on=partial(secret_contracts, curve),
    )
    yield Operation(
        f"{name}.sign",
        {"sk": BYTES, "msg": BYTES},
        BYTES,
        bls.sign,
        [
            Family("edge", f"a message that is read as text, or {_SECRET_AIM}", inputs.messages),
            Family("key", _SECRET_AIM, cases.signing_secrets),
            Family("size", "a message that is cut, or whose length overflows", cases.long_messages),
        ],
        lambda s: (inputs.secret(s), s.randbytes(32)),
        leans_on=lambda sk, msg: secret_contracts(curve, sk),
    )
    yield on_bytes(
        f"{name}.verify",
        "pk msg sig",
        bls.verify,
        [
            Family("edge", "a wrong equation, or a missing check of a point", inputs.forgeries),
            Family("check", _CHECK_AIM, cases.checks),
            Family("encoding", _ENCODING_AIM, cases.encodings),
            Family("domain", "the tag or the prefix of another scheme", cases.domains),
            Family("rare", "a valid key or message that is treated apart", cases.extremes),
        ],
        inputs.signed,
        leans_on=lambda pk, msg, sig: inputs.leans_on([pk], [sig]),
        admits=lambda pk, msg, sig: inputs.admits([pk], [sig]),
    )
    yield Operation(
        f"{name}.aggregate",
        {"sigs": _LIST},
        BYTES,
        bls.aggregate,
        [
            Family("edge", "an empty sum allowed, or an exceptional addition", inputs.summands),
            Family("sum", _SUM_AIM, cases.sums),
            Family("check", _ENCODING_AIM, cases.bad_sums),
        ],
        lambda s: ([bytes(inputs.signed_in.random(s)) for _ in range(3)],),
        leans_on=partial(inputs.leans_on, []),
        admits=partial(inputs.admits, []),
        also=inputs.unchecked_sum,
    )
    yield _verdict(
        f"{name}.aggregate_verify",
        {"pks": _LIST, "msgs": _LIST, "sig": BYTES},
        BOOLEAN,
        bls.aggregate_verify,
        [
            Family("edge", "a missing check of the lists, or of a key in them", inputs.aggregates),
            Family("check", f"{_CHECK_AIM}, in one place of a list", cases.aggregate_checks),
            Family(
                "list", "entries that are wrongly merged, paired or refused", cases.aggregate_lists
            ),
            Family("size", "a pair lost at the end of a batch", cases.long_aggregates),
        ],
        inputs.aggregated,
        leans_on=aggregate_contracts,
        admits=lambda pks, msgs, sig: inputs.admits(pks, [sig]),
    )
    if scheme == "pop":
        yield from _possession_operations(name, bls, inputs, cases)


def _possession_operations(
    name: str, bls: BLS, inputs: _Inputs, cases: Cases
) -> Iterator[Operation]:
    no_key, no_signature = bytes(inputs.keys_in.identity), bytes(inputs.signed_in.identity)

    def proved(stream: Stream) -> tuple[bytes, bytes]:
        sk, pk = bls.keygen(stream)
        return pk, bls.prove_possession(sk)

    def proofs(stream: Stream) -> Iterator[Edge]:
        sk, pk = bls.keygen(stream)
        yield "another key's proof", (pk, proved(stream)[1])
        yield "a signature on the key, under the tag for messages", (pk, bls.sign(sk, pk))
        yield "the identity as key and proof", (no_key, no_signature)

    def cosigned(stream: Stream) -> tuple[list[bytes], bytes, bytes]:
        pks, _, sig = inputs.aggregated(stream, msg := stream.randbytes(32))
        return pks, msg, sig

    def cosignatures(stream: Stream) -> Iterator[Edge]:
        pks, msg, sig = cosigned(stream)
        yield "a key missing", (pks[:1], msg, sig)
        yield "each key twice", (pks * 2, msg, bls.aggregate([sig, sig]))
        yield "no keys", ([], msg, no_signature)
        yield "the identity among the keys", ([*pks, no_key], msg, sig)
        negated = bytes(-inputs.keys_in.from_bytes(pks[0]))
        yield "keys that cancel", ([pks[0], negated], msg, no_signature)

    def cosigner_contracts(pks: list[bytes], msg: bytes, sig: bytes) -> Iterator[Contract]:
        yield from inputs.leans_on(pks, [sig])
        # The draft validates only the sum, as each key has come with a proof of possession.
        keys = _decoded(inputs.keys_in, pks)
        if not all(map(_is_key, set(keys))) and _is_key(sum(keys, inputs.keys_in.identity)):
            yield Contract.CHECKS_KEYS

    yield Operation(
        f"{name}.prove_possession",
        {"sk": BYTES},
        BYTES,
        bls.prove_possession,
        [Family("edge", _SECRET_AIM, inputs.secrets), Family("key", _SECRET_AIM, cases.secrets)],
        lambda s: (inputs.secret(s),),
        leans_on=partial(secret_contracts, bls.curve),
    )
    yield _verdict(
        f"{name}.verify_possession",
        {"pk": BYTES, "proof": BYTES},
        BOOLEAN,
        bls.verify_possession,
        [
            Family("edge", "a proof that is not bound to its key and its own tag", proofs),
            Family("check", _CHECK_AIM, partial(cases.checks, is_proof=True)),
            Family("encoding", _ENCODING_AIM, partial(cases.encodings, is_proof=True)),
        ],
        proved,
        leans_on=lambda pk, proof: inputs.leans_on([pk], [proof]),
        admits=lambda pk, proof: inputs.admits([pk], [proof]),
    )
    yield _verdict(
        f"{name}.fast_aggregate_verify",
        {"pks": _LIST, "msg": BYTES, "sig": BYTES},
        BOOLEAN,
        bls.fast_aggregate_verify,
        [
            Family("edge", "keys that are merged, or whose sum is not validated", cosignatures),
            Family("check", f"{_CHECK_AIM}, in one place of a list", cases.cosigner_checks),
            Family("sum", _SUM_AIM, cases.cosigner_sums),
        ],
        cosigned,
        leans_on=cosigner_contracts,
        admits=lambda pks, msg, sig: inputs.admits(pks, [sig]),
    )


def operations(conventions: Conventions) -> Iterator[Operation]:
    if not (curve := conventions.curve).family or internal.params(curve).is_broken:
        return
    bls, size = BLS(curve, scheme="basic"), internal.element_size(curve.Fr)

    def materials(stream: Stream) -> list[Edge]:
        found = {"all zeros": bytes(32), "a last byte of zero": stream.randbytes(32) + b"\0"}
        return each(found | {f"{n} bytes": long_message(stream, n) for n in (54, 55, 63, 257)})

    def parents(stream: Stream) -> Iterator[Edge]:
        yield "a parent with leading zeros", ((1).to_bytes(size), 1)
        yield "an index with four different bytes", (bls.keygen(stream).secret, 0x01020304)

    material_aim = "key material that is cut, padded, or allowed to be short"
    child_aim = "an index or a parent that is written at the wrong length or in the wrong order"
    yield Operation(
        "bls.derive_key",
        {"ikm": BYTES},
        BYTES,
        lambda ikm: bls.derive_key(ikm).secret,
        [
            Family(
                "edge",
                material_aim,
                lambda s: each((f"{n} bytes", s.randbytes(n)) for n in (0, 31, 32, 65)),
            ),
            Family("size", material_aim, materials),
        ],
        lambda s: (s.randbytes(32),),
    )
    yield Operation(
        "bls.derive_child",
        {"sk": BYTES, "index": INTEGER},
        BYTES,
        lambda sk, index: bls.derive_child(sk, index).secret,
        [
            Family(
                "edge",
                child_aim,
                lambda s: (
                    (f"index {i:#x}", (bls.keygen(s).secret, i)) for i in (0, 2**31, 2**32 - 1)
                ),
            ),
            Family("rare", child_aim, parents),
        ],
        lambda s: (bls.keygen(s).secret, s.below(2**32)),
        leans_on=lambda sk, index: secret_contracts(curve, sk),
        admits=lambda sk, index: 0 <= index < 2**32,
    )
    for group, scheme in product(("G2", "G1"), ("basic", "aug", "pop")):
        yield from _scheme_operations(curve, scheme, group)
