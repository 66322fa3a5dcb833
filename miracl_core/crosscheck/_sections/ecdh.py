"""ECDH (SEC 1, section 3.3.1), and X25519 and X448 (RFC 7748)."""

from collections.abc import Iterator
from contextlib import suppress

from ..._algebra import internal
from ..._algebra.curve import Curve
from ..._base.errors import InvalidKey, MiraclError
from ..._cases import encodings, points
from ..._cases.stream import Stream
from ..._params.quotients import is_quotient
from ..._params.record import SEC1_FORMS
from ...schemes import ECDH
from .._contracts import Contract
from .._conventions import Conventions
from .._operation import Edge, Family, Operation, each, on_bytes
from . import scheme_inputs
from .scheme_inputs import nonzero, xored

_SECRET_AIM = "a secret key that is misread, or not checked"
_PEER_AIM = "a missing step in the validation of the peer's key"
_RESULT_AIM = "a result whose zeros are dropped or taken for a failure, or that is not reduced"


def _first_peers(ecdh: ECDH, named: dict[str, bytes], stream: Stream) -> Iterator[Edge]:
    return ((reason, (ecdh.keygen(stream).secret, data)) for reason, data in named.items())


def _outside(curve: Curve, stream: Stream) -> dict[str, bytes]:
    found = {"the identity": curve.G1.identity} | points.outside(curve.G1, stream)
    return {reason: bytes(point) for reason, point in found.items()}


class _Scalars:
    """The cases of a curve whose secrets are scalars below the order."""

    def __init__(self, ecdh: ECDH) -> None:
        self._ecdh, self._curve, self._group = ecdh, ecdh.curve, ecdh.curve.G1
        self._size = internal.element_size(ecdh.curve.Fr)
        self._is_quotient = is_quotient(ecdh.curve.form)
        self._step = -1 if self._is_quotient else 1
        self.key_families = [
            Family("edge", _SECRET_AIM, self._ends),
            Family("key", _SECRET_AIM, lambda s: each(self._bad_secrets())),
        ]
        self.exchange_families = [
            Family("edge", _PEER_AIM, self._peers),
            Family("key", _SECRET_AIM, self._secrets),
        ]
        if not self._is_quotient:
            self.key_families += [Family("rare", _RESULT_AIM, self._short_key)]
            self.exchange_families += [
                Family("check", _PEER_AIM, self._bad_peers),
                Family("rare", _RESULT_AIM, self._extremes),
            ]

    def _secret(self, k: int) -> bytes:
        return k.to_bytes(self._size)[:: self._step]

    def _ends(self, stream: Stream) -> list[Edge]:
        named = {"0": 0, "1": 1, "r - 1": self._curve.order - 1, "r": self._curve.order}
        return each((f"the key {name}", self._secret(k)) for name, k in named.items())

    def _bad_secrets(self) -> dict[str, bytes]:
        found = scheme_inputs.bad_secrets(self._curve.order, self._size)
        return {reason: sk[:: self._step] for reason, sk in found.items()}

    def _short_key(self, stream: Stream) -> Iterator[Edge]:
        if k := scheme_inputs.short_multiple(self._group):
            yield "a public key whose x starts with a zero byte", (self._secret(k),)

    def _peers(self, stream: Stream) -> Iterator[Edge]:
        group, named = self._group, _outside(self._curve, stream)
        if self._curve.form in SEC1_FORMS:
            bad = encodings.malformed(group, group.formats[0], False, stream)
            named |= {reason: bad[reason] for reason in bad if "curve" in reason}
        elif self._is_quotient:
            named |= encodings.malformed(group, group.formats[0], True, stream)
        return _first_peers(self._ecdh, named, stream)

    def _secrets(self, stream: Stream) -> Iterator[Edge]:
        pk = self._ecdh.keygen(stream).public
        for reason, (sk,) in [*self._ends(stream), *each(self._bad_secrets())]:
            yield reason, (sk, pk)

    def _bad_peers(self, stream: Stream) -> Iterator[Edge]:
        """The secret is odd, so that a point of order 2 does not end at the identity, and fail."""
        for reason, pk, _ in scheme_inputs.bad_keys(self._group, stream):
            yield reason, (self._secret(1 + 2 * stream.below(self._curve.order // 2)), pk)

    def _extremes(self, stream: Stream) -> Iterator[Edge]:
        order = self._curve.order
        k = nonzero(stream, order)
        for name, point in scheme_inputs.extreme_points(self._group).items():
            yield f"a result with {name}", (self._secret(k), bytes(point * pow(k, -1, order)))
            yield f"a peer's key with {name}", (self._secret(k), bytes(point))
        with suppress(MiraclError):  # Some formats have one form only.
            pk = (nonzero(stream, order) * self._group.generator).to_bytes(compressed=False)
            yield "a peer's key that is not compressed", (self._secret(k), pk)

    def leans_on(self, sk: bytes, pk: bytes | None = None) -> Iterator[Contract]:
        yield from scheme_inputs.secret_contracts(self._curve, sk[:: self._step])
        if pk is not None:
            yield from scheme_inputs.key_contracts(self._group, pk)


class _Clamped:
    """The cases of RFC 7748, whose secrets are any bytes, and whose keys are any u."""

    def __init__(self, ecdh: ECDH) -> None:
        self._ecdh, self._curve = ecdh, ecdh.curve
        self._size, self._bits = internal.element_size(ecdh.curve.Fp), ecdh.curve.p.bit_length()
        clamp_aim = "a bit of the secret that is clamped wrongly, or a secret reduced too early"
        u_aim = "a u that is not masked or reduced, is refused, or gives zero unnoticed"
        ends = {"all zeros": bytes(self._size), "all ones": b"\xff" * self._size}
        self.key_families = [
            Family("edge", clamp_aim, lambda s: each(ends)),
            Family("key", clamp_aim, lambda s: each(self._secrets())),
        ]
        self.exchange_families = [
            Family("edge", u_aim, self._peers),
            Family("key", clamp_aim, self._with_secrets),
            Family("check", u_aim, self._odd_peers),
            Family("rare", _RESULT_AIM, self._extremes),
        ]

    def _bytes(self, n: int) -> bytes:
        return n.to_bytes(self._size, "little")

    def _is_clamped(self, k: int) -> bool:
        return k.bit_length() == self._bits and k % self._curve.cofactor == 0

    def _secrets(self) -> dict[str, bytes]:
        order, top = self._curve.order, 8 * self._size
        found = {f"only bit {i} set": 1 << i for i in (0, 1, 2, 3, top - 3, top - 2, top - 1)}
        for turns in range(1, 2 * self._curve.cofactor):
            near = (d for d in range(-4, 5) if d and self._is_clamped(turns * order + d))
            found |= {f"the secret {turns}r {d:+}": turns * order + d for d in near}
        return {reason: self._bytes(k) for reason, k in found.items()} | {
            "a secret that is a byte short": b"\x55" * (self._size - 1),
            "a secret with a byte appended": b"\x55" * self._size + b"\0",
        }

    def _with_secrets(self, stream: Stream) -> Iterator[Edge]:
        pk, whole = self._ecdh.keygen(stream).public, self._curve.cofactor * self._curve.order
        yield from ((reason, (sk, pk)) for reason, sk in self._secrets().items())
        if self._is_clamped(whole):
            yield "a secret that is a multiple of the order", (self._bytes(whole), pk)

    def _peers(self, stream: Stream) -> Iterator[Edge]:
        curve, named = self._curve, _outside(self._curve, stream)
        us = {"u = p": curve.p, "u = p + 9": curve.p + 9, "all ones": 256**self._size - 1}
        us |= {"u = 1": 1, "u = -1": curve.p - 1}
        us["on the twist"] = next(
            u for u in range(2, 99) if not points.above(curve.G1, curve.Fp(u))
        )
        named |= {reason: self._bytes(u) for reason, u in us.items()}
        return _first_peers(self._ecdh, named, stream)

    def _odd_peers(self, stream: Stream) -> Iterator[Edge]:
        p, (sk, pk) = self._curve.p, self._ecdh.keygen(stream)
        us = {"u = p + 1": p + 1, "u = p + 2": p + 2, "u = -2": p - 2, "u = 2": 2}
        us |= {"the greatest u": 2**self._bits - 1, "u with one bit set": 2 ** (self._bits - 1)}
        found = {reason: self._bytes(u) for reason, u in us.items()}
        if self._bits % 8:
            masked = {"a valid key": pk, "u = p": self._bytes(p), "u = 1": self._bytes(1)}
            masked |= _outside(self._curve, stream)
            found |= {
                f"{name}, with the spare bit": xored(u, -1, 128) for name, u in masked.items()
            }
        found |= {"a key that is a byte short": pk[:-1], "a key with a byte appended": pk + b"\0"}
        return ((reason, (sk, u)) for reason, u in found.items())

    def _extremes(self, stream: Stream) -> Iterator[Edge]:
        curve, top = self._curve, 2 ** (self._bits - 1)
        k = top + curve.cofactor * stream.below(top // curve.cofactor)
        for name, point in scheme_inputs.extreme_points(curve.G1).items():
            yield f"a result with {name}", (self._bytes(k), bytes(point * pow(k, -1, curve.order)))

    def leans_on(self, sk: bytes, pk: bytes | None = None) -> list[Contract]:
        pk = bytes(self._curve.G1.generator) if pk is None else pk
        if {len(sk), len(pk)} != {self._size}:
            return [Contract.CHECKS_LENGTH]
        try:
            self._ecdh.exchange(sk, pk)
        except InvalidKey:
            return [Contract.CHECKS_ZERO]
        return []


def operations(conventions: Conventions) -> Iterator[Operation]:
    if internal.params(conventions.curve).is_broken:
        return
    curve, ecdh = conventions.curve, ECDH(conventions.curve)
    cases = _Clamped(ecdh) if internal.facts(curve).rfc7748_name else _Scalars(ecdh)
    yield on_bytes(
        "ecdh.public_key",
        "sk",
        ecdh.public_key,
        cases.key_families,
        lambda s: (ecdh.keygen(s).secret,),
        leans_on=cases.leans_on,
    )
    yield on_bytes(
        "ecdh.exchange",
        "sk pk",
        ecdh.exchange,
        cases.exchange_families,
        lambda s: (ecdh.keygen(s).secret, ecdh.keygen(s).public),
        leans_on=cases.leans_on,
        admits=lambda sk, pk: (
            curve.form not in SEC1_FORMS or not scheme_inputs.is_hybrid(curve.G1, pk)
        ),
    )
