"""ML-KEM, ML-DSA and NewHope, which are the same operations on every curve.

Their values are long, so the parameter set is an input, and the random cases share out the sets.
"""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial
from hashlib import shake_128, shake_256
from itertools import count
from typing import Any

from ..._backends.interface.lattices import (
    MLDSA_SETS,
    MLKEM_SETS,
    NEWHOPE_SHORT_SECRET,
    NEWHOPE_SIZES,
    MlDsaSet,
    MlKemSet,
)
from ..._backends.reference.lattices.ring import pack, unpack
from ..._cases.encodings import flipped
from ..._cases.kinds import BOOLEAN, BYTES, INTEGER, ListOf
from ..._cases.stream import Given, Stream
from ...schemes import MLDSA, MLKEM, NewHope
from .._contracts import Contract
from .._conventions import Conventions
from .._operation import Edge, Family, Operation
from . import mldsa_cases
from .scheme_inputs import LONG, long_message, xored

_PAIR = ListOf(BYTES, 2)
_operation = partial(Operation, is_shrinkable=False)

_SET_AIM = "a wrong constant in one parameter set"
_KEM_Q = 3329

_Draw = Callable[[int, Stream], tuple[Any, ...]]
"""Gives an operation's inputs for one parameter set."""


def _inputs(*names: str) -> dict[str, Any]:
    return {name: INTEGER if name == "set" else BYTES for name in names}


def _any_set(sets: Collection[int], draw: _Draw) -> Callable[[Stream], tuple[Any, ...]]:
    return lambda stream: draw([*sets][stream.below(len(sets))], stream)


def _each_set(sets: Collection[int], draw: _Draw, stream: Stream) -> Iterator[Edge]:
    return ((f"parameter set {number}", draw(number, stream)) for number in sets)


def _with_coefficient(data: bytes, index: int, value: int, bits: int) -> bytes:
    mask = (1 << bits) - 1 << index * bits
    number = int.from_bytes(data, "little") & ~mask | value << index * bits
    return number.to_bytes(len(data), "little")


def _is_unlucky(rho: bytes) -> bool:
    """Say whether the matrix's first entry needs more than the usual three blocks of SHAKE128."""
    return sum(n < _KEM_Q for n in unpack(shake_128(rho + bytes(2)).digest(3 * 168), 12)) < 256


def _lengths(
    sets: Mapping[int, MlKemSet | MlDsaSet], number: int, **parts: bytes
) -> list[Contract]:
    """Compare each part with the size of its name. A replay may name a set that there is not."""
    sizes = sets[number].sizes._asdict() if number in sets else {}
    fits = all(len(data) == sizes.get(name) for name, data in parts.items())
    return [] if fits else [Contract.CHECKS_LENGTH]


def mlkem_operations(conventions: Conventions) -> Iterator[Operation]:
    kem = partial(MLKEM, backend=conventions.curve.backend)

    def seeded(number: int, stream: Stream) -> tuple[int, bytes]:
        return number, stream.randbytes(64)

    def addressed(number: int, stream: Stream) -> tuple[int, bytes, bytes]:
        return number, kem(number).keygen(stream).public, stream.randbytes(32)

    def publics(stream: Stream) -> Iterator[Edge]:
        yield from _each_set(MLKEM_SETS, addressed, stream)
        number, pk, m = addressed(512, stream)
        yield "a coefficient of q - 1", (number, _with_coefficient(pk, 0, 3328, 12), m)
        yield "a coefficient of q", (number, _with_coefficient(pk, 0, 3329, 12), m)
        yield "a byte appended to the key", (number, pk + b"\0", m)

    def sent(number: int, stream: Stream) -> tuple[int, bytes, bytes]:
        sk, pk = kem(number).keygen(stream)
        return number, sk, kem(number).encapsulate(pk, rng=stream)[1]

    def ciphertexts(stream: Stream) -> Iterator[Edge]:
        yield from _each_set(MLKEM_SETS, sent, stream)
        number, sk, ct = sent(512, stream)
        yield "implicit rejection: the first byte altered", (number, sk, flipped(ct, 0))
        yield "implicit rejection: the last byte altered", (number, sk, flipped(ct, -1))
        yield "a byte missing", (number, sk, ct[:-1])

    def moduli(stream: Stream) -> Iterator[Edge]:
        """Section 7.2 of FIPS 203. Coefficients are packed in pairs, so an odd one differs."""
        for number, parameters in MLKEM_SETS.items():
            _, pk, m = addressed(number, stream)
            last = 256 * parameters.k - 1
            for i, value in ((1, _KEM_Q), (256, 4095), (last - 1, _KEM_Q), (last, _KEM_Q)):
                reason = f"set {number}: coefficient {i} is {value}"
                yield reason, (number, _with_coefficient(pk, i, value, 12), m)
        yield "a key that is a byte short", (number, pk[:-1], m)

    def extremes(stream: Stream) -> Iterator[Edge]:
        for number, parameters in MLKEM_SETS.items():
            for value in (0, _KEM_Q - 1):
                pk = pack([value] * 256, 12) * parameters.k + stream.randbytes(32)
                m = b"\xff" * 32 if value else bytes(32)
                yield f"set {number}: every coefficient is {value}", (number, pk, m)
        number, pk, m = addressed(768, stream)
        rho = next(filter(_is_unlucky, (i.to_bytes(32) for i in count())))
        yield "a matrix that needs a fourth block of SHAKE128", (number, pk[:-32] + rho, m)

    def rejections(stream: Stream) -> Iterator[Edge]:
        """Each flips the lowest bit of a coefficient, so the message still decrypts."""
        for number, (k, _, _, du, dv) in MLKEM_SETS.items():
            _, sk, ct = sent(number, stream)
            start = 256 * k * du
            bits = {"the first of u": 0, "the last of u": start - du, "the first of v": start}
            for name, bit in (bits | {"the last of v": 8 * len(ct) - dv}).items():
                yield (
                    f"set {number}: {name} altered",
                    (number, sk, xored(ct, bit // 8, 1 << bit % 8)),
                )
            yield f"set {number}: all ones", (number, sk, b"\xff" * len(ct))
        yield "all zeros", (number, sk, bytes(len(ct)))
        yield "a byte appended", (number, sk, ct + b"\0")

    def is_seed(number: int, sk: bytes, *rest: bytes) -> bool:
        return number in MLKEM_SETS and len(sk) == 64

    yield _operation(
        "mlkem.public_key",
        _inputs("set", "sk"),
        BYTES,
        lambda number, sk: kem(number).public_key(sk),
        [Family("edge", _SET_AIM, partial(_each_set, MLKEM_SETS, seeded))],
        _any_set(MLKEM_SETS, seeded),
        admits=is_seed,
    )
    yield _operation(
        "mlkem.encapsulate",
        _inputs("set", "pk", "m"),
        _PAIR,
        lambda number, pk, m: kem(number).encapsulate(pk, rng=Given(lambda n: m)),
        [
            Family("edge", f"{_SET_AIM}, or a key that is not checked", publics),
            Family("check", "a modulus check that misses some coefficients", moduli),
            Family("rare", "an overflow in a lazy sum, or a sampler that runs dry", extremes),
        ],
        _any_set(MLKEM_SETS, addressed),
        leans_on=lambda number, pk, m: _lengths(MLKEM_SETS, number, public=pk),
        admits=lambda number, pk, m: number in MLKEM_SETS and len(m) == 32,
    )
    yield _operation(
        "mlkem.decapsulate",
        _inputs("set", "sk", "ct"),
        BYTES,
        lambda number, sk, ct: kem(number).decapsulate(sk, ct),
        [
            Family("edge", f"{_SET_AIM}, or a wrong implicit rejection", ciphertexts),
            Family("check", "a comparison that misses a part of the ciphertext", rejections),
        ],
        _any_set(MLKEM_SETS, sent),
        leans_on=lambda number, sk, ct: _lengths(MLKEM_SETS, number, output=ct),
        admits=is_seed,
    )


def mldsa_operations(conventions: Conventions) -> Iterator[Operation]:
    dsa = partial(MLDSA, backend=conventions.curve.backend)

    def seeded(number: int, stream: Stream) -> tuple[int, bytes]:
        return number, stream.randbytes(32)

    def sign(number: int, sk: bytes, msg: bytes, context: bytes, rnd: bytes) -> bytes:
        return dsa(number).sign(sk, msg, context=context, rng=Given(lambda n: rnd))

    def unsigned(number: int, stream: Stream) -> tuple[Any, ...]:
        return number, *map(stream.randbytes, (32, stream.below(100), stream.below(9), 32))

    def messages(stream: Stream) -> Iterator[Edge]:
        yield from _each_set(MLDSA_SETS, unsigned, stream)
        number, sk, msg, _, rnd = unsigned(44, stream)
        yield "deterministic, and no message or context", (number, sk, b"", b"", bytes(32))
        for size in (255, 256):
            yield f"a context of {size} bytes", (number, sk, msg, stream.randbytes(size), rnd)

    def signed(number: int, stream: Stream) -> tuple[int, bytes, bytes, bytes, bytes]:
        _, sk, msg, context, rnd = unsigned(number, stream)
        return number, dsa(number).public_key(sk), msg, context, sign(number, sk, msg, context, rnd)

    def forgeries(stream: Stream) -> Iterator[Edge]:
        yield from _each_set(MLDSA_SETS, signed, stream)
        number, pk, msg, context, sig = signed(44, stream)
        yield "a zero after the context", (number, pk, msg, context + b"\0", sig)
        k, omega = MLDSA_SETS[number].k, MLDSA_SETS[number].omega
        body, places, ends = sig[: -omega - k], sig[-omega - k : -k], sig[-k:]
        for reason, altered in {
            "a byte appended": sig + b"\0",
            "the first two hints exchanged": body + places[1::-1] + places[2:] + ends,
            "the first hint repeated": body + places[:1] + places[:-1] + bytes(n + 1 for n in ends),
            "the hints' last byte altered": body + flipped(places, omega - 1) + ends,
        }.items():
            yield reason, (number, pk, msg, context, altered)

    def sizes(stream: Stream) -> Iterator[Edge]:
        """A message follows 66 bytes in SHAKE256, whose blocks have 136."""
        number, sk, _, _, rnd = unsigned(44, stream)
        for size in (69, 70, LONG):
            yield f"a message of {size} bytes", (number, sk, long_message(stream, size), b"", rnd)

    def is_seed(number: int, sk: bytes) -> bool:
        return number in MLDSA_SETS and len(sk) == 32

    def leans_on(number: int, pk: bytes, msg: bytes, context: bytes, sig: bytes) -> list[Contract]:
        return _lengths(MLDSA_SETS, number, public=pk, output=sig)

    yield _operation(
        "mldsa.public_key",
        _inputs("set", "sk"),
        BYTES,
        lambda number, sk: dsa(number).public_key(sk),
        [Family("edge", _SET_AIM, partial(_each_set, MLDSA_SETS, seeded))],
        _any_set(MLDSA_SETS, seeded),
        admits=is_seed,
    )
    yield _operation(
        "mldsa.sign",
        _inputs("set", "sk", "msg", "context", "rnd"),
        BYTES,
        sign,
        [
            Family("edge", f"{_SET_AIM}, or a wrong limit on the context", messages),
            Family("size", "a message that is cut, or hashed wrongly at the end of a block", sizes),
            Family("bound", "a bound that is off by one in the signing loop", mldsa_cases.attempts),
        ],
        _any_set(MLDSA_SETS, unsigned),
        admits=lambda number, sk, msg, context, rnd: is_seed(number, sk) and len(rnd) == 32,
    )
    yield _operation(
        "mldsa.verify",
        _inputs("set", "pk", "msg", "context", "sig"),
        BOOLEAN,
        lambda number, pk, msg, context, sig: dsa(number).verify(pk, msg, sig, context=context),
        [
            Family("edge", f"{_SET_AIM}, or hints that are read laxly", forgeries),
            Family("hint", "a missing rule of HintBitUnpack", mldsa_cases.hints),
            Family("bound", "a missing or inexact bound on z", mldsa_cases.norms),
            Family("rare", "a wrong boundary in Decompose or UseHint", mldsa_cases.roundings),
            Family("check", "a challenge compared in part, or a long context", mldsa_cases.checks),
        ],
        _any_set(MLDSA_SETS, signed),
        leans_on=leans_on,
        admits=lambda number, *rest: number in MLDSA_SETS,
        is_verdict=True,
    )


def _newhope_ranges(*packed: bytes) -> list[Contract]:
    """Each input starts with a polynomial."""
    greatest = max(max(unpack(data[:NEWHOPE_SHORT_SECRET], 14), default=0) for data in packed)
    return [Contract.CHECKS_RANGE] if greatest >= 12289 else []


def newhope_operations(conventions: Conventions) -> Iterator[Operation]:
    kem = NewHope(backend=conventions.curve.backend)

    def keygen(seed: bytes) -> tuple[bytes, bytes]:
        sk, pk = kem.keygen(Given(shake_256(seed).digest))
        return sk[:NEWHOPE_SHORT_SECRET], pk

    def addressed(stream: Stream) -> tuple[bytes, bytes]:
        return keygen(stream.randbytes(32))[1], stream.randbytes(32)

    def publics(stream: Stream) -> Iterator[Edge]:
        pk, seed = addressed(stream)
        yield "a coefficient of q", (pk[:32] + _with_coefficient(pk[32:], 0, 12289, 14), seed)

    def sent(stream: Stream) -> tuple[bytes, bytes]:
        sk, pk = keygen(stream.randbytes(32))
        return sk, kem.encapsulate(pk, rng=stream)[1]

    def ciphertexts(stream: Stream) -> Iterator[Edge]:
        sk, ct = sent(stream)
        yield "a coefficient of q - 1", (sk, _with_coefficient(ct, 0, 12288, 14))
        yield "a coefficient of q", (sk, _with_coefficient(ct, 0, 12289, 14))

    def last_public(stream: Stream) -> Iterator[Edge]:
        pk, seed = addressed(stream)
        for value in (12288, 12289):
            changed = pk[:32] + _with_coefficient(pk[32:], 1023, value, 14)
            yield f"a last coefficient of {value}", (changed, seed)

    def last_sent(stream: Stream) -> Iterator[Edge]:
        sk, ct = sent(stream)
        yield "a last coefficient of 12289", (sk, _with_coefficient(ct, 1023, 12289, 14))
        yield "all zeros", (sk, bytes(len(ct)))

    aim = "a missing or inexact check that each coefficient is below q"
    yield _operation(
        "newhope.keygen",
        _inputs("seed"),
        _PAIR,
        keygen,
        [Family("edge", "an empty seed refused", lambda stream: [("an empty seed", (b"",))])],
        lambda stream: (stream.randbytes(32),),
    )
    yield _operation(
        "newhope.encapsulate",
        _inputs("pk", "seed"),
        _PAIR,
        lambda pk, seed: kem.encapsulate(pk, rng=Given(shake_256(seed).digest)),
        [Family("edge", aim, publics), Family("check", aim, last_public)],
        addressed,
        leans_on=lambda pk, seed: _newhope_ranges(pk[32:]),
        admits=lambda pk, seed: len(pk) == NEWHOPE_SIZES.public,
    )
    yield _operation(
        "newhope.decapsulate",
        _inputs("sk", "ct"),
        BYTES,
        kem.decapsulate,
        [Family("edge", aim, ciphertexts), Family("check", aim, last_sent)],
        sent,
        leans_on=_newhope_ranges,
        admits=lambda sk, ct: (len(sk), len(ct)) == (NEWHOPE_SHORT_SECRET, NEWHOPE_SIZES.output),
    )
