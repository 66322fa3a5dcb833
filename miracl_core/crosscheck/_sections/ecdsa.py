"""ECDSA (SEC 1, section 4.1; FIPS 186-5, section 6): signing, verifying and recovering keys."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from ..._algebra import internal
from ..._algebra.field import FieldElement
from ..._algebra.point import Point
from ..._base import der
from ..._base.hashes import DIGEST_SIZES
from ..._cases.kinds import BYTES, INTEGER, INVALID, Json
from ..._cases.stream import Stream
from ..._params.record import SEC1_FORMS
from ...schemes import ECDSA
from ...schemes._internal import sign_any_digest, verify_any_digest, write_point
from ...schemes._scheme import redrawn
from .._contracts import Contract
from .._conventions import Conventions
from .._operation import STATE_AIM, Edge, Family, Operation, on_bytes, retried
from . import der_pairs
from .ecdsa_cases import Recovering, Signing, Verifying
from .scheme_inputs import is_hybrid, key_contracts, secret_contracts

_MAX_DIGEST = 256


def _x_mod_order(point: Point) -> FieldElement:
    """Return a point's x modulo the order, or 0 for the identity."""
    coordinates, field = internal.coordinates(point), point.group.curve.Fr
    return internal.reduced(field, [coordinates[0].to_bytes()]) if coordinates else field.zero


def _ecdsa_edges(ecdsa: ECDSA, stream: Stream) -> Iterator[Edge]:
    """Each digest is chosen to fit its signature, which lets a case pick the verifier's sum."""
    curve, g = ecdsa.curve, ecdsa.curve.G1.generator
    n, size, field = curve.order, internal.element_size(curve.Fr), curve.Fr
    d, u = (redrawn(lambda: field.random(stream)) for _ in range(2))

    def case(u1: Any, u2: Any, r: Any) -> tuple[bytes, bytes, int, int]:
        s = r / u2
        digest = (int(u1 * s) << 8 * size - n.bit_length()).to_bytes(size)
        return write_point(ecdsa, d * g), digest, int(r), int(s)

    def encoded(pk: bytes, digest: bytes, r: int, s: int) -> tuple[bytes, ...]:
        return pk, digest, der.sequence(der.integer(r), der.integer(s))

    sums = {"a valid signature": u, "the sum is a doubling": u * d, "a digest of 0": field.zero}
    found = {name: case(u1, u, _x_mod_order((u1 + u * d) * g)) for name, u1 in sums.items()}
    found["the sum is the identity"] = case(-u * d, u, field.one)
    pk, digest, r, s = found["a valid signature"]
    pairs = {"r = 0": (0, s), "s = 0": (r, 0), "r = s = 0": (0, 0), "s negated": (r, n - s)}
    pairs |= {"the order added to r": (r + n, s), "the order added to s": (r, s + n)}
    found |= {name: (pk, digest, *pair) for name, pair in pairs.items()}
    yield from ((name, encoded(*values)) for name, values in found.items())
    first, second = der.integer(r), der.integer(s)
    padded = der.value(der.INTEGER, b"\0", der.Reader(first).read())
    for name, sig in {
        "r padded with a zero": der.sequence(padded, second),
        "a byte after the SEQUENCE": der.sequence(first, second) + b"\0",
        "a third INTEGER": der.sequence(first, second, second),
        "a length in the long form": b"\x30\x82" + len(first + second).to_bytes(2) + first + second,
        "an indefinite length": b"\x30\x80" + first + second + b"\0\0",
    }.items():
        yield name, (pk, digest, sig)


def _digest_contracts(ecdsa: ECDSA, digest: bytes) -> list[Contract]:
    return [] if len(digest) in (32, DIGEST_SIZES[ecdsa.hash]) else [Contract.ANY_DIGEST]


def _with_low_s(ecdsa: ECDSA, sig: bytes) -> bytes | None:
    """Return the twin of a signature whose s is in range, but high."""
    order, pair = ecdsa.curve.order, der_pairs.numbers(sig)
    if ecdsa.curve.form in SEC1_FORMS and pair and order // 2 < pair[1] < order:
        return der_pairs.pair(pair[0], order - pair[1])
    return None


def _sign(ecdsa: ECDSA) -> Operation:
    cases, size = Signing(ecdsa), internal.element_size(ecdsa.curve.Fr)

    def ones(stream: Stream) -> Iterator[Edge]:
        for length in (20, size, size + 1):
            yield f"{length} bytes of ones", (ecdsa.keygen(stream).secret, b"\xff" * length)

    def also(sk: bytes, digest: bytes) -> list[Json]:
        ours = operation.answer((sk, digest))
        low = ours != INVALID and _with_low_s(ecdsa, BYTES.load(ours))
        return [BYTES.write(low)] if low else []

    digest_aim = "a digest cut or reduced wrongly, in the equation or in RFC 6979's seed"
    operation = on_bytes(
        "ecdsa.sign",
        "sk digest",
        partial(sign_any_digest, ecdsa),
        [
            Family("edge", digest_aim, ones),
            Family("digest", digest_aim, cases.digests),
            Family("key", "a secret key that is misread, or not checked", cases.secrets),
            Family("rare", "a number written at the wrong length in DER", cases.short_numbers),
            Family("rare", "a writer of DER that drops only one zero byte", cases.shorter_numbers),
            Family("rare", "a wrong step after RFC 6979 rejects a nonce", cases.retries),
        ],
        lambda s: (ecdsa.keygen(s).secret, s.randbytes(32)),
        leans_on=lambda sk, digest: [
            *secret_contracts(ecdsa.curve, sk),
            *_digest_contracts(ecdsa, digest),
        ],
        admits=lambda sk, digest: 0 < len(digest) <= _MAX_DIGEST,
        also=also,
    )
    return operation


def _verify(ecdsa: ECDSA) -> Operation:
    cases, group = Verifying(ecdsa), ecdsa.curve.G1

    @retried
    def signed(stream: Stream) -> tuple[bytes, ...]:
        (sk, pk), digest = ecdsa.keygen(stream), stream.randbytes(32)
        return pk, digest, ecdsa.sign_digest(sk, digest)

    def leans_on(pk: bytes, digest: bytes, sig: bytes) -> Iterator[Contract]:
        yield from key_contracts(group, pk)
        yield from _digest_contracts(ecdsa, digest)
        # A verifier that refuses a high s is right whenever the signature is bad anyway.
        if _with_low_s(ecdsa, sig) and verify_any_digest(ecdsa, pk, digest, sig):
            yield Contract.HIGH_S

    first_aim = "an exceptional sum u1 G + u2 Q, or a missing check of r, s or their DER"
    return on_bytes(
        "ecdsa.verify",
        "pk digest sig",
        partial(verify_any_digest, ecdsa),
        [
            Family("edge", first_aim, partial(_ecdsa_edges, ecdsa)),
            Family("range", der_pairs.RANGE_AIM, cases.ranges),
            Family("compare", "a wrong comparison of the sum's x with r", cases.comparisons),
            Family("sum", "an exceptional step in the sum u1 G + u2 Q", cases.sums),
            Family("rare", "a valid r, s or key refused at the end of its range", cases.extremes),
            Family("digest", "a digest that is cut or reduced wrongly", cases.digests),
            Family("key", "a missing step in the validation of the key", cases.keys),
            Family("der", der_pairs.DER_AIM, cases.encodings),
            Family("state", STATE_AIM, cases.neighbours),
        ],
        signed,
        leans_on=leans_on,
        admits=lambda pk, digest, sig: 0 < len(digest) <= _MAX_DIGEST and not is_hybrid(group, pk),
    )


def _recover(ecdsa: ECDSA) -> Operation:
    cases = Recovering(ecdsa)

    def leans_on(digest: bytes, sig: bytes, number: int) -> list[Contract]:
        return [Contract.HIGH_S] if _with_low_s(ecdsa, sig) else []

    return Operation(
        "ecdsa.recover",
        {"digest": BYTES, "sig": BYTES, "id": INTEGER},
        BYTES,
        ecdsa.recover_key_digest,
        [
            Family("point", "a wrong or missing step in finding R from r and the id", cases.points),
            Family("sum", "an exceptional step in the key (sR - eG) / r", cases.sums),
            Family("range", der_pairs.RANGE_AIM, cases.ranges),
        ],
        cases.drawn,
        suite=2,
        leans_on=leans_on,
        admits=lambda digest, sig, number: len(digest) == 32 and 0 <= number < 4,
        is_shrinkable=False,
    )


def operations(conventions: Conventions) -> Iterator[Operation]:
    if (curve := conventions.curve).form not in (*SEC1_FORMS, "edwards"):
        return
    ecdsa = ECDSA(curve)
    yield _sign(ecdsa)
    yield _verify(ecdsa)
    if curve.form == "weierstrass" and curve.cofactor == 1 and curve.p < 2 * curve.order:
        yield _recover(ecdsa)
