"""Encryption to a point: ECIES, and HPKE (RFC 9180)."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ..._algebra import internal
from ..._algebra.formats import points as formats
from ..._algebra.point import Point
from ..._base.errors import InvalidKey
from ..._cases import points
from ..._cases.encodings import flipped
from ..._cases.stream import Stream
from ...schemes import ECDH, ECIES, HPKE
from ...schemes._internal import ecies_sealed, hpke_sealed
from .._contracts import Contract
from .._conventions import Conventions
from .._operation import Edge, Family, Operation, each, on_bytes
from .scheme_inputs import extreme_points, long_message, point_from, unreduced, xored

_TAG_SIZE = 16
_USUAL_INPUT = 66
"""RFC 9180, section 7.2.1, recommends a limit of 64 bytes, and a key on P-521 needs 66."""
_POINT_AIM = "a sender's point that is not validated, or a shared secret that loses its zeros"


def _bad_points(point: Point, format: str) -> dict[str, bytes]:
    """Return bad forms of an uncompressed point, which a lax receiver takes for one with its x."""
    data = point.to_bytes(format, compressed=False)
    moved = formats.encode(point.group, format, (point.x, point.y + 1), False)
    found = {"a y that is off the curve": moved, "a first byte of 5": b"\5" + data[1:]}
    return found | dict(unreduced(point, data))


def _small_point(scheme: ECIES | HPKE) -> Point:
    point = point_from(scheme.curve.G1, 1)
    return scheme.curve.G1.generator if point is None else point


def _decryption(name: str, scheme: ECIES | HPKE, *families: Family) -> Operation:
    def sealed(stream: Stream, size: int = 20) -> tuple[bytes, ...]:
        (sk, pk), info, aad = scheme.keygen(stream), stream.randbytes(8), stream.randbytes(8)
        ct = scheme.encrypt(pk, stream.randbytes(size), info=info, aad=aad, rng=stream)
        return sk, ct, info, aad

    def ciphertexts(stream: Stream) -> Iterator[Edge]:
        yield from ((f"a message of {size} bytes", sealed(stream, size)) for size in (0, 16))
        sk, ct, info, aad = sealed(stream)
        yield "the last byte missing", (sk, ct[:-1], info, aad)
        yield "a bit of the point flipped", (sk, flipped(ct, 1), info, aad)
        yield "a bit of the tag flipped", (sk, flipped(ct, -1), info, aad)
        yield "info and aad swapped", (sk, ct, aad, info)

    def tags(stream: Stream) -> Iterator[Edge]:
        sk, ct, info, aad = sealed(stream, 0)
        for index in (0, 7, 8):
            yield (
                f"byte {index} of the tag altered",
                (sk, xored(ct, index - _TAG_SIZE, 128), info, aad),
            )
        yield "no tag", (sk, ct[:-_TAG_SIZE], info, aad)
        yield "no bytes", (sk, b"", info, aad)
        yield "a zero after the associated data", (sk, ct, info, aad + b"\0")
        yield "a zero after info", (sk, ct, info + b"\0", aad)

    def sizes(stream: Stream) -> Iterator[Edge]:
        sk, pk = scheme.keygen(stream)
        for size in (0, 257):
            info, aad = long_message(stream, size), long_message(stream, size)
            ct = scheme.encrypt(pk, stream.randbytes(size + 15), info=info, aad=aad, rng=stream)
            yield f"info and aad of {size} bytes", (sk, ct, info, aad)

    def decrypt(sk: bytes, ct: bytes, info: bytes, aad: bytes) -> bytes:
        return scheme.decrypt(sk, ct, info=info, aad=aad)

    def admits(sk: bytes, ct: bytes, info: bytes, aad: bytes) -> bool:
        try:
            scheme.load_secret(sk)
        except InvalidKey:
            return False
        return True

    tag_aim = "a part of the input that the tag's check does not cover"
    edges = [
        Family("edge", tag_aim, ciphertexts),
        Family("tag", tag_aim, tags),
        Family("size", "a length that is encoded wrongly when it is 0, or over a byte", sizes),
        *families,
    ]
    return on_bytes(f"{name}.decrypt", "sk ct info aad", decrypt, edges, sealed, admits=admits)


def _ecies_points(ecies: ECIES, stream: Stream) -> Iterator[Edge]:
    """Under the secret 1 the shared point is the sender's, so a bad one still has a right tag."""
    group, point = ecies.curve.G1, _small_point(ecies)
    one = (1).to_bytes(len(ecies.keygen(stream).secret))
    found = {f"V with {name}": (v, point) for name, v in _bad_points(point, "miracl").items()}
    others = {f"a point with {name}": p for name, p in extreme_points(group).items()}
    for name, other in (others | points.outside(group, stream)).items():
        found[f"V is {name}"] = other.to_bytes("miracl", compressed=False), other
    for reason, (v, shared) in found.items():
        yield reason, (one, ecies_sealed(ecies, v, shared, b"abc" + b"\x0d" * 13), b"", b"")


def _ecies_paddings(ecies: ECIES, stream: Stream) -> Iterator[Edge]:
    (sk, v), g = ecies.keygen(stream), ecies.curve.G1.generator
    shared, v = ecies.curve.G1.from_bytes(v, "miracl"), g.to_bytes("miracl", compressed=False)
    for reason, blocks in {
        "padding of length 0": bytes(16),
        "padding of length 17": b"\x11" * 32,
        "a wrong first byte of padding": b"abc\x0c" + b"\x0d" * 12,
    }.items():
        yield reason, (sk, ecies_sealed(ecies, v, shared, blocks), b"", b"")


def ecies_operations(conventions: Conventions) -> Iterator[Operation]:
    if conventions.curve.form in ("weierstrass", "edwards"):
        ecies = ECIES(conventions.curve)
        yield _decryption(
            "ecies",
            ecies,
            Family("point", _POINT_AIM, partial(_ecies_points, ecies)),
            Family(
                "padding", "padding unchecked under a right tag", partial(_ecies_paddings, ecies)
            ),
        )


def _hpke_points(hpke: HPKE, stream: Stream) -> Iterator[Edge]:
    """Each has the tag that a receiver would find if it did not validate (section 7.1.4)."""
    curve, group = hpke.curve, hpke.curve.G1
    size = internal.element_size(curve.Fp)
    if internal.facts(curve).rfc7748_name:
        (sk, _), enc, exchange = (
            hpke.keygen(stream),
            hpke.keygen(stream).public,
            ECDH(curve).exchange,
        )
        small = {"u = 0": 0, "u = 1": 1, "u = p": curve.p}
        found = {name: (u.to_bytes(size, "little"), bytes(size)) for name, u in small.items()}
        odd = {
            "its top bit flipped": xored(enc, -1, 128),
            "u = p + 9": (curve.p + 9).to_bytes(size, "little"),
        }
        found |= {name: (u, exchange(sk, u)) for name, u in odd.items()}
    else:
        sk, point = (1).to_bytes(size), _small_point(hpke)
        bad = _bad_points(point, "sec1") | {"the compressed form": bytes(point)}
        found = {name: (enc, point.x.to_bytes()) for name, enc in bad.items()}
        for name, other in extreme_points(group).items():
            found[name] = other.to_bytes(compressed=False), other.x.to_bytes()
    for name, (enc, dh) in found.items():
        ct = hpke_sealed(hpke, enc, dh, hpke.public_key(sk), b"abc")
        yield f"enc with {name}", (sk, ct, b"", b"")


def _input_contracts(data: bytes) -> list[Contract]:
    return [Contract.LONG_INPUT] if len(data) > _USUAL_INPUT else []


def hpke_operations(conventions: Conventions) -> Iterator[Operation]:
    if not internal.facts(conventions.curve).hpke:
        return
    hpke = HPKE(conventions.curve, kdf="HKDF-SHA256", aead="AES-128-GCM")
    aim = "key material that is cut, or refused for its value"
    yield on_bytes(
        "hpke.derive_public",
        "ikm",
        lambda ikm: hpke.derive_key(ikm).public,
        [
            Family("edge", aim, lambda s: each({"all zeros": bytes(66)})),
            Family("size", aim, lambda s: each((f"{n} bytes", s.randbytes(n)) for n in (128, 257))),
        ],
        lambda s: (s.randbytes(66),),
        admits=lambda ikm: len(ikm) >= internal.element_size(conventions.curve.Fp),
        leans_on=_input_contracts,
    )
    opening = _decryption("hpke", hpke, Family("point", _POINT_AIM, partial(_hpke_points, hpke)))
    yield replace(opening, leans_on=lambda sk, ct, info, aad: _input_contracts(info))
