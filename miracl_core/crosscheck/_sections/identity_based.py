"""The identity-based schemes: M-Pin, encryption, and ECCSI's signatures (RFC 6507)."""

from collections.abc import Iterator

from ..._algebra import internal
from ..._algebra.point import Point
from ..._cases import points
from ..._cases.encodings import flipped, is_refused
from ..._cases.kinds import BOOLEAN, BYTES, INTEGER
from ..._cases.stream import Stream
from ...schemes import ECCSI, IBE, MPin, _miracl_scalars
from ...schemes._internal import set_challenge
from ...schemes._mpin import PINS
from .._contracts import Contract
from .._conventions import Conventions
from .._operation import Edge, Family, Operation, each, on_bytes, retried
from .scheme_inputs import nonzero, respelled, secret_contracts, unreduced, xored

_IDENTITIES = {"an empty identity": b"", "a zero byte": b"a\0b", "a long identity": b"x" * 300}
_IDENTITY_AIM = "an identity that is read as text, or cut"
_ISSUING = {"master": BYTES, "identity": BYTES}


def mpin_operations(conventions: Conventions) -> Iterator[Operation]:
    if not (curve := conventions.curve).family or internal.family(curve).is_symmetric:
        return
    mpin, size = MPin(curve), _miracl_scalars.size(curve)

    def is_scalar(data: bytes) -> bool:
        return len(data) == size and 0 < int.from_bytes(data) < curve.order

    def enrolled(stream: Stream, pin: int) -> tuple[bytes, bytes, int]:
        identity = stream.randbytes(16)
        return mpin.client_secret(mpin.master_secret(stream), identity), identity, pin

    @retried
    def transcript(stream: Stream, pin_error: int = 0) -> tuple[bytes, ...]:
        master, identity = mpin.master_secret(stream), stream.randbytes(16)
        token = mpin.extract_pin(mpin.client_secret(master, identity), identity, 1234)
        client, secret = mpin.client(identity, token, 1234 + pin_error), mpin.server_secret(master)
        u = client.commit(stream)
        y = mpin.server(secret, identity).challenge(u, rng=stream)
        return secret, identity, u, y, client.respond(y)

    def transcripts(stream: Stream) -> Iterator[Edge]:
        yield "a wrong PIN", transcript(stream, 1)
        *first, v = transcript(stream)
        for name, t in list(points.small_order(curve.G1).items())[:1]:
            moved = curve.G1.from_bytes(v, "miracl") + t
            yield f"the response plus {name}", (*first, moved.to_bytes("miracl", compressed=False))

    def written(point: Point) -> bytes:
        return point.to_bytes("miracl", compressed=False)

    def solved(stream: Stream) -> Iterator[Edge]:
        """With U = xA the right response is V = -(x + y)sA, for any x and y."""
        identity = stream.randbytes(16)
        s, x, y = (nonzero(stream, min(curve.order, 256**size)) for _ in range(3))
        secret = mpin.server_secret(s.to_bytes(size))
        a = curve.G1.from_bytes(mpin.client_secret((1).to_bytes(size), identity), "miracl")
        if a.is_identity():
            return
        u, v = x * a, -(x + y) * s * a
        found = {
            "the challenge 0": (written(u), 0, written(-x * s * a)),
            "U + yA is a doubling": (written(y * a), y, written(-2 * y * s * a)),
            "U + yA and V are the identity": (written(-y * a), y, written(0 * a)),
            "U is the identity": (written(0 * a), y, written(-y * s * a)),
            "V is the identity": (written(u), y, written(0 * a)),
            "V negated": (written(u), y, written(-v)),
            "V off the curve": (written(u), y, flipped(written(v), -1)),
        }
        for name, t in list(points.small_order(curve.G1).items())[:1]:
            found[f"U plus {name}"] = written(u + t), y, written(v)
        for name, data in unreduced(v, written(v)):
            found[f"V with {name}"] = written(u), y, data
        for reason, (commitment, challenge, response) in found.items():
            yield reason, (secret, identity, commitment, challenge.to_bytes(size), response)

    def verify(secret: bytes, identity: bytes, u: bytes, y: bytes, v: bytes) -> bool:
        server = mpin.server(secret, identity)
        set_challenge(mpin, server, u, y)
        return server.verify(v)

    yield Operation(
        "mpin.client_secret",
        _ISSUING,
        BYTES,
        mpin.client_secret,
        [
            Family(
                "edge",
                _IDENTITY_AIM,
                lambda s: ((r, (mpin.master_secret(s), i)) for r, i in _IDENTITIES.items()),
            )
        ],
        lambda s: (mpin.master_secret(s), s.randbytes(16)),
        admits=lambda master, identity: is_scalar(master),
    )
    yield Operation(
        "mpin.server_secret",
        {"master": BYTES},
        BYTES,
        mpin.server_secret,
        [
            Family(
                "edge",
                "a short scalar that is misread",
                lambda s: each({"the secret 1": (1).to_bytes(internal.element_size(curve.Fp))}),
            )
        ],
        lambda s: (mpin.master_secret(s),),
        admits=is_scalar,
    )
    yield Operation(
        "mpin.extract_pin",
        {"secret": BYTES, "identity": BYTES, "pin": INTEGER},
        BYTES,
        mpin.extract_pin,
        [
            Family(
                "edge",
                "a PIN that is mishandled at an end of its range",
                lambda s: ((f"the PIN {pin}", enrolled(s, pin)) for pin in (0, 9999, 10000)),
            )
        ],
        lambda s: enrolled(s, s.below(10000)),
        leans_on=lambda secret, identity, pin: [Contract.CHECKS_RANGE] if pin >= PINS else [],
        admits=lambda secret, identity, pin: (
            pin >= 0 and not is_refused(curve.G1, secret, "miracl")
        ),
    )
    yield Operation(
        "mpin.verify",
        dict.fromkeys(("secret", "identity", "u", "y", "v"), BYTES),
        BOOLEAN,
        verify,
        [
            Family("edge", "a wrong equation, or no subgroup test of the response", transcripts),
            Family("check", "a point that is not validated, or an exceptional sum", solved),
        ],
        transcript,
        admits=lambda secret, identity, u, y, v: (
            len(y) == size and not is_refused(curve.G2, secret, "miracl")
        ),
        is_verdict=True,
        is_shrinkable=False,
    )


def ibe_operations(conventions: Conventions) -> Iterator[Operation]:
    if not (curve := conventions.curve).family or internal.params(curve).is_broken:
        return
    ibe = IBE(curve)

    @retried
    def sealed(stream: Stream, size: int = 32) -> tuple[bytes, bytes]:
        (master, public), identity = ibe.keygen(stream), stream.randbytes(16)
        ct = ibe.encrypt(public, identity, stream.randbytes(size), rng=stream)
        return ibe.extract(master, identity), ct

    def ciphertexts(stream: Stream) -> Iterator[Edge]:
        yield from ((f"a message of {size} bytes", sealed(stream, size)) for size in (0, 137))
        sk, ct = sealed(stream)
        yield "the last byte missing", (sk, ct[:-1])
        for part, i in (("U", 1), ("V", -33), ("W", -1)):
            yield f"a bit of {part} flipped", (sk, flipped(ct, i))

    def checks(stream: Stream) -> Iterator[Edge]:
        sk, ct = sealed(stream, 0)
        start = len(bytes(curve.G1.generator))
        u, rest = curve.G1.from_bytes(ct[:start]), ct[start:]
        found = {f"U with {name}": data for name, data in respelled(u).items()}
        found |= {"U negated": bytes(-u), "U is the identity": bytes(curve.G1.identity)}
        # The pairing does not see this part, so the seed and the message come out right.
        for name, t in list(points.small_order(curve.G1).items())[:1]:
            found[f"U plus {name}"] = bytes(u + t)
        yield from ((reason, (sk, data + rest)) for reason, data in found.items())
        for name, end in {"no bytes": 0, "only U": start, "V a byte short": len(ct) - 1}.items():
            yield name, (sk, ct[:end])

    yield Operation(
        "ibe.extract",
        _ISSUING,
        BYTES,
        ibe.extract,
        [
            Family(
                "edge",
                _IDENTITY_AIM,
                lambda s: ((r, (ibe.keygen(s).secret, i)) for r, i in _IDENTITIES.items()),
            )
        ],
        lambda s: (ibe.keygen(s).secret, s.randbytes(16)),
        leans_on=lambda master, identity: secret_contracts(curve, master),
    )
    yield Operation(
        "ibe.decrypt",
        {"sk": BYTES, "ct": BYTES},
        BYTES,
        ibe.decrypt,
        [
            Family("edge", "a mask of the wrong length, or no check that U is rG", ciphertexts),
            Family("check", "a U that is not validated, or is compared in part", checks),
        ],
        sealed,
        admits=lambda sk, ct: not is_refused(curve.G2, sk, curve.G2.formats[0]),
        is_shrinkable=False,
    )


def eccsi_operations(conventions: Conventions) -> Iterator[Operation]:
    if (curve := conventions.curve).form != "weierstrass":
        return
    eccsi, size = ECCSI(curve), internal.element_size(curve.Fp)

    @retried
    def signed(stream: Stream, *sizes: int) -> tuple[bytes, ...]:
        master, pk = eccsi.keygen(stream)
        identity, msg = (stream.randbytes(n) for n in sizes or (16, 32))
        sk = eccsi.extract(master, identity, rng=stream)
        return pk, identity, msg, eccsi.sign(sk, msg, rng=stream)

    def forgeries(stream: Stream) -> Iterator[Edge]:
        pk, identity, msg, sig = signed(stream)
        yield "another identity", (pk, identity + b"\0", msg, sig)
        yield "r = s = 0", (pk, identity, msg, bytes(2 * size) + sig[2 * size :])
        yield "a PVT off the curve", (pk, identity, msg, flipped(sig, -1))

    def checks(stream: Stream) -> Iterator[Edge]:
        yield "an empty identity and message", signed(stream, 0, 0)
        yield "a long identity and message", signed(stream, 257, 300)
        pk, identity, msg, sig = signed(stream)
        r, s, pvt = sig[:size], sig[size : 2 * size], sig[2 * size :]
        point = curve.G1.from_bytes(pvt, "sec1")
        found = {
            "s = 0": r + bytes(size) + pvt,
            "a bit of r flipped": flipped(sig, size - 1),
            "the PVT negated": r + s + (-point).to_bytes("sec1", compressed=False),
            "the PVT is (0, 0)": r + s + b"\4" + bytes(2 * size),
            "the PVT starts with 5": r + s + xored(pvt, 0, 1),
            "a byte appended": sig + b"\0",
        }
        if (negated := curve.order - int.from_bytes(s)) < 256**size:
            found["s negated, which gives the same x"] = r + negated.to_bytes(size) + pvt
        yield from ((reason, (pk, identity, msg, bad)) for reason, bad in found.items())
        yield "another message", (pk, identity, msg + b"\0", sig)

    def leans_on(pk: bytes, identity: bytes, msg: bytes, sig: bytes) -> Iterator[Contract]:
        if (len(pk), len(sig)) != (2 * size + 1, 4 * size + 1):
            yield Contract.CHECKS_LENGTH
        if int.from_bytes(sig[size : 2 * size]) >= curve.order:
            yield Contract.CHECKS_RANGE

    aim = "a missing step of verification (section 5.2.2), or an input left out of a hash"
    edges = [Family("edge", aim, forgeries), Family("check", aim, checks)]
    yield on_bytes(
        "eccsi.verify", "pk identity msg sig", eccsi.verify, edges, signed, leans_on=leans_on
    )
