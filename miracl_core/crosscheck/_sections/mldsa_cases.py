"""ML-DSA signatures (FIPS 204) that fail one step of Algorithm 8 alone, or only just pass it.

Any bytes are a public key. Under one whose t1 is 0, the verifier's w is Az whatever the challenge.
So a case chooses z and the hints freely, and then hashes the challenge that fits them.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from hashlib import shake_256
from itertools import accumulate

from ..._backends.interface.lattices import MLDSA_Q, MLDSA_SETS
from ..._backends.reference.lattices.mldsa import RING, ReferenceMlDsa, decompose
from ..._backends.reference.lattices.ring import pack
from ..._cases.encodings import flipped
from ..._cases.stream import Stream
from .._operation import Edge

_MESSAGE = b"abc"

_BOUNDARIES = {
    "r0 is one too great": 1952,
    "r0 is the greatest allowed": 165,
    "the number of hints is one too great": 2246,
    "the number of hints is the greatest allowed": 3250,
    "z is one too great": 932,
    "z is the greatest allowed": 256,
}
"""Messages of four bytes at which one bound alone decides an attempt of ML-DSA-44, with a seed and
an `rnd` of zeros. They were found by trying each number in turn."""

_Signed = tuple[int, bytes, bytes, bytes, bytes]


def _key(number: int) -> bytes:
    return bytes(MLDSA_SETS[number].sizes.public)


@cache
def _columns(number: int) -> dict[int, list[list[int]]]:
    """Return the first and last columns of the key's matrix, as polynomials."""
    matrix = ReferenceMlDsa(MLDSA_SETS[number]).load_public(_key(number)).matrix
    return {j: [RING.inverse_ntt(row[j]) for row in matrix] for j in (0, -1)}


def _signed(
    number: int,
    places: Sequence[Sequence[int]] = (),
    value: int = 0,
    is_last: bool = False,
    context: bytes = b"",
) -> _Signed:
    """Sign with hints at these places, and a z that is 0 but for its first or last coefficient."""
    k, ell, _, _, strength, gamma1, gamma2, omega = MLDSA_SETS[number]
    buckets, places = (MLDSA_Q - 1) // (2 * gamma2), [*places, *[()] * (k - len(places))]
    w1 = b""
    for i, hinted in enumerate(places):
        parts = [(0, 0)] * 256
        if value:
            a = _columns(number)[-1 if is_last else 0][i]
            moved = [*(-x for x in a[1:]), a[0]] if is_last else a  # It is a times X^255.
            parts = [decompose(value * x % MLDSA_Q, gamma2) for x in moved]
        high = [r1 for r1, _ in parts]
        for j in set(hinted):
            high[j] = (high[j] + (1 if parts[j][1] > 0 else -1)) % buckets
        w1 += pack(high, (buckets - 1).bit_length())
    tr = shake_256(_key(number)).digest(64)
    mu = shake_256(tr + bytes([0, len(context) % 256]) + context + _MESSAGE).digest(64)
    rest, bits = [gamma1] * 255, gamma1.bit_length()
    zeros = pack([gamma1, *rest], bits) * (ell - 1)
    z = (
        zeros + pack([*rest, gamma1 - value], bits)
        if is_last
        else pack([gamma1 - value, *rest], bits) + zeros
    )
    hint = b"".join(map(bytes, places)).ljust(omega, b"\0") + bytes(accumulate(map(len, places)))
    return (
        number,
        _key(number),
        _MESSAGE,
        context,
        shake_256(mu + w1).digest(strength // 4) + z + hint,
    )


def _with_byte(case: _Signed, index: int, byte: int) -> _Signed:
    sig = bytearray(case[4])
    sig[index] = byte
    return (*case[:4], bytes(sig))


def hints(stream: Stream) -> Iterator[Edge]:
    for number, parameters in MLDSA_SETS.items():
        k, omega = parameters.k, parameters.omega
        before: list[Sequence[int]] = [()] * (k - 1)
        full, one = _signed(number, [*before, range(omega)]), _signed(number, [[5]])
        again, fallen = _signed(number, [[5], [], [5]]), _with_byte(one, -k + 1, 0)[4][-k - omega :]
        # The last hint does not fit, and is read from the first count, which is equal to it.
        *rest, over = _signed(number, [range(omega - 1), *before[1:], [0, omega - 1]])
        found = {
            "no hints": _signed(number),
            "all the hints that fit": full,
            "hints at 0 and 255, and at 0 in the next polynomial": _signed(number, [[0, 255], [0]]),
            "the last two hints out of order": _signed(number, [*before, [1, 3, 2]]),
            "a hint repeated": _signed(number, [*before, [7, 7]]),
            "a hint at 0 repeated": _signed(number, [[0, 0]]),
            "the first unused byte is not 0": _with_byte(one, -k - omega + 1, 6),
            "the last unused byte is not 0": _with_byte(one, -k - 1, 6),
            "a count that falls, and is passed over": _with_byte(one, -k + 1, 0),
            "a count that falls, so that a hint is read twice": (
                *again[:4],
                again[4][: -k - omega] + fallen,
            ),
            "a last count beyond omega": (*rest, over[: -k - 1] + over[-k:]),
            "a last count of 255": _with_byte(full, -1, 255),
        }
        yield from ((f"set {number}: {name}", case) for name, case in found.items())


def norms(stream: Stream) -> Iterator[Edge]:
    for number, parameters in MLDSA_SETS.items():
        bound = parameters.gamma1 - parameters.tau * parameters.eta
        for name, value, is_last in (
            ("the greatest allowed", bound - 1, False),
            ("the least allowed", 1 - bound, True),
            ("one too great", bound, True),
            ("one too small", -bound, False),
            ("the greatest that can be written", parameters.gamma1, False),
        ):
            reason = f"set {number}: the {'last' if is_last else 'first'} of z is {name}"
            yield reason, _signed(number, value=value, is_last=is_last)


def roundings(stream: Stream) -> Iterator[Edge]:
    """Solve for the z that puts one coefficient of w on a boundary. Set 87 rounds as 65 does."""
    for number in (44, 65):
        parameters, column = MLDSA_SETS[number], _columns(number)[0]
        gamma2, bound = parameters.gamma2, parameters.gamma1 - parameters.tau * parameters.eta
        inverses = [
            (i, j, pow(x, -1, MLDSA_Q)) for i, a in enumerate(column) for j, x in enumerate(a) if x
        ]
        for name, target in {
            "gamma2": gamma2,
            "gamma2 + 1": gamma2 + 1,
            "2 gamma2": 2 * gamma2,
            "2 gamma2 + 1": 2 * gamma2 + 1,
            "q - 1 - gamma2": MLDSA_Q - 1 - gamma2,
            "q - gamma2": MLDSA_Q - gamma2,
            "q - 1": MLDSA_Q - 1,
        }.items():
            solutions = ((i, j, target * inverse % MLDSA_Q) for i, j, inverse in inverses)
            i, j, value = next(solution for solution in solutions if solution[2] < bound)
            places: list[Sequence[int]] = [()] * i
            yield f"set {number}: a hint where w is {name}", _signed(number, [*places, [j]], value)


def checks(stream: Stream) -> Iterator[Edge]:
    for number, parameters in MLDSA_SETS.items():
        *rest, sig = _signed(number)
        for index in (0, parameters.strength // 4 - 1):
            yield (
                f"set {number}: byte {index} of the challenge altered",
                (*rest, flipped(sig, index)),
            )
    for size in (255, 256):
        yield f"a context of {size} bytes", _signed(44, context=b"c" * size)
    number, pk, msg, context, sig = _signed(44)
    yield "a signature without its last byte, which is 0", (number, pk, msg, context, sig[:-1])
    yield "a byte appended to the key", (number, pk + b"\0", msg, context, sig)


def attempts(stream: Stream) -> Iterator[Edge]:
    for reason, n in _BOUNDARIES.items():
        yield reason, (44, bytes(32), n.to_bytes(4), b"", bytes(32))
