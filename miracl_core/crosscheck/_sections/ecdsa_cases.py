"""ECDSA's cases, which are solved for and not signed.

A signature is valid if the x of R = u1 G + u2 Q is r, with u1 = e / s and u2 = r / s. So a case may
choose R, r, s and e and solve for the key Q, or choose Q, u1 and u2 and solve for the digest e.
Where it is free to, it has a low s, so that verifiers which insist on one get it too.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice, product, starmap

from ..._algebra import internal
from ..._algebra.point import Point
from ..._base.errors import MiraclError
from ..._cases import points
from ..._cases.fields import range_of
from ..._cases.stream import Stream
from ...schemes import ECDSA
from ...schemes._signatures import leftmost_bits, nonces
from .._operation import Edge
from . import der_pairs, scheme_inputs
from .der_pairs import pair
from .scheme_inputs import nonzero, point_from

_ATTEMPTS = 64

_SHORTER = {"NIST256": {"r": 350_065, "s": 196_951}, "SECP256K1": {"r": 57_306, "s": 81_651}}
"""The least digests that the key 1 signs with an r, or an s, below 2^239.

One signature in 2^17 has each, which is too rare to search for in every run.
"""

_Signed = tuple[bytes, bytes, bytes]


def _first(reason: str, tries: Iterable[_Signed | None]) -> list[Edge]:
    return [(reason, values) for values in islice(filter(None, tries), 1)]


class _Numbers:
    def __init__(self, ecdsa: ECDSA) -> None:
        self.ecdsa, self.curve, self.group = ecdsa, ecdsa.curve, ecdsa.curve.G1
        self.n, self.size = self.curve.order, internal.element_size(self.curve.Fr)

    def times_g(self, k: int) -> Point:
        return internal.fixed_generator(self.group) * (k % self.n)

    def r_of(self, point: Point) -> int:
        return 0 if point.is_identity() else int(point.x) % self.n

    def low(self, stream: Stream) -> int:
        return 1 + stream.below(self.n // 2)

    def nonce(self, stream: Stream, suits: Callable[[int], bool] = bool) -> tuple[int, Point]:
        """Draw k and kG, until r suits or it seems that none does."""
        for _ in range(_ATTEMPTS):
            point = self.times_g(k := nonzero(stream, self.n))
            if (r := self.r_of(point)) and suits(r):
                break
        return k, point

    def digest_of(self, e: int) -> bytes:
        return (e << 8 * self.size - self.n.bit_length()).to_bytes(self.size)

    def odd_digests(self, stream: Stream) -> dict[str, bytes]:
        n, size = self.n, self.size
        numbers = {"0": 0, "1": 1, "the order less 1": n - 1, "the order": n}
        numbers |= {"the order plus 1": n + 1, "all ones": 2 ** n.bit_length() - 1}
        found = {f"a digest of {name}": self.digest_of(e) for name, e in numbers.items()}
        for length in sorted({1, 20, max(size - 1, 1), size + 1, 48, 64, 2 * size + 1}):
            found[f"a digest of {length} bytes"] = stream.randbytes(length)
        for length in sorted({32, size + 1, 64}):
            digest = b"\0" + stream.randbytes(length - 1)
            found[f"a digest of {length} bytes that starts with a zero"] = digest
        return found


class Signing(_Numbers):
    def _secret(self, stream: Stream) -> bytes:
        return nonzero(stream, self.n).to_bytes(self.size)

    def digests(self, stream: Stream) -> Iterator[Edge]:
        sk = self._secret(stream)
        return ((reason, (sk, digest)) for reason, digest in self.odd_digests(stream).items())

    def secrets(self, stream: Stream) -> Iterator[Edge]:
        named = {"0": 0, "1": 1, "r - 1": self.n - 1, "r": self.n}
        found = {f"the key {name}": k.to_bytes(self.size) for name, k in named.items()}
        found |= scheme_inputs.bad_secrets(self.n, self.size)
        return ((reason, (sk, stream.randbytes(32))) for reason, sk in found.items())

    def short_numbers(self, stream: Stream) -> Iterator[Edge]:
        """Search for an r and an s of each length that DER treats in its own way."""
        sk, top = self._secret(stream), 8 * self.size
        shapes = {top: "has its top bit set", top - 8: "has a zero byte and then a set bit"}
        shapes[top - 9] = "is a byte shorter in DER"
        wanted = {(i, bits) for i in (0, 1) for bits in shapes if 0 < bits <= self.n.bit_length()}
        for _ in range(2 * scheme_inputs.search_limit(self.curve)):
            if not wanted:
                return
            with suppress(MiraclError):  # On a toy curve, no nonce may work.
                sig = self.ecdsa.sign_digest(sk, digest := stream.randbytes(32))
                for i, n in enumerate(der_pairs.numbers(sig) or ()):
                    if (key := (i, max(n.bit_length(), top - 9))) in wanted:
                        wanted.remove(key)
                        yield f"{'rs'[i]} {shapes[key[1]]}", (sk, digest)

    def shorter_numbers(self, _: Stream) -> Iterator[Edge]:
        for name, e in _SHORTER.get(self.curve.name, {}).items():
            yield (
                f"{name} is two bytes shorter in DER",
                ((1).to_bytes(self.size), self.digest_of(e)),
            )

    def retries(self, stream: Stream) -> Iterator[Edge]:
        """There are none to find where the order is just below a power of 2."""
        sk, wanted = self._secret(stream), {1: "the first nonce is", 2: "the first two nonces are"}
        for _ in range(4 * _ATTEMPTS if 100 * self.n < 99 << self.n.bit_length() else 0):
            digest = stream.randbytes(32)
            candidates = nonces(self.n, sk, digest, self.ecdsa.hash, b"", self.curve.backend)
            fits = [int.from_bytes(k) < self.n for k in islice(candidates, 3)]
            if True in fits and (which := wanted.pop(fits.index(True), None)):
                yield f"{which} not below the order", (sk, digest)
            if not wanted:
                return


class Verifying(_Numbers):
    def _solved(self, point: Point, r: int, s: int, digest: bytes) -> Iterator[_Signed]:
        """Yield the case whose sum is this point, unless its key would be the identity."""
        if r % self.n:
            w = pow(r, -1, self.n)
            key = point * (s * w % self.n) - self.times_g(leftmost_bits(digest, self.n) * w)
            if not key.is_identity():
                yield bytes(key), digest, pair(r, s)

    def _fitted(self, key: Point, u1: int, u2: int, total: Point | None = None) -> _Signed | None:
        """Return the case with this key, u1 and u2, if its s is low. `total` replaces their sum."""
        r = self.r_of(self.times_g(u1) + key * (u2 % self.n) if total is None else total)
        if r and u2 % self.n and 2 * (s := r * pow(u2, -1, self.n) % self.n) < self.n:
            return bytes(key), self.digest_of(u1 * s % self.n), pair(r, s)
        return None

    def _draws(self, stream: Stream) -> Iterator[tuple[int, int]]:
        return ((nonzero(stream, self.n), nonzero(stream, self.n)) for _ in range(_ATTEMPTS))

    def ranges(self, stream: Stream) -> Iterator[Edge]:
        n, (_, point) = self.n, self.nonce(stream)
        # A small number is still no longer than the order when the order is added to it.
        point = point if (small := point_from(self.group, 1)) is None else small
        for pk, digest, _ in self._solved(point, r := self.r_of(point), 2, stream.randbytes(32)):
            yield from ((name, (pk, digest, sig)) for name, sig in der_pairs.out_of_range(r, 2, n))
            yield "s is the order", (pk, digest, pair(r, n))
            # If 1 / 0 is 0, or the digest is, the sum is the identity, whose x may be read as 0.
            zeros = {"0": 0, "the order": n}
            for (r_name, r0), (s_name, s0) in product(zeros.items(), (zeros | {"1": 1}).items()):
                yield f"r is {r_name}, s is {s_name}, the digest 0", (pk, bytes(32), pair(r0, s0))

    def comparisons(self, stream: Stream) -> Iterator[Edge]:
        n, (p, bound, *_), (_, point) = self.n, range_of(self.curve.Fp), self.nonce(stream)
        found = {
            f"r differs from x in bit {bit} alone": (point, self.r_of(point) ^ 1 << bit)
            for bit in (0, n.bit_length() // 2, n.bit_length() - 2)
        }
        found["r is -x modulo the order"] = point, n - self.r_of(point)
        starts = ("just beyond the order", n + 1, 1), (f"nearly {bound}", p - 1, -1)
        for name, start, step in starts:
            if (far := point_from(self.group, start, step)) is not None:
                found[f"x is {name}"] = far, self.r_of(far)
                if int(far.x) > n:
                    found[f"x is {name}, and r is x unreduced"] = far, int(far.x)
        if (near := point_from(self.group, 1)) is not None:
            # To save an inversion, verifiers compare x with r and with r + n, in the field.
            x = int(near.x)
            for name, r in {
                f"r + n is x modulo {bound}": x + p - n,
                "r + n is x when it overflows": x + 256**self.size - n,
                f"r is x modulo {bound}": x + p,
            }.items():
                if 0 < r < n:
                    found[name] = near, r
        far = point_from(self.group, n + 1) if self.curve.Fp.polynomial else None
        while far is not None and int(far.x) ^ n == int(far.x) - n:  # The two sums must differ.
            far = point_from(self.group, int(far.x) + 1)
        if far is not None:
            found["r + n is x if they are added as polynomials"] = far, int(far.x) ^ n
        for reason, (total, r) in found.items():
            for values in self._solved(total, r, self.low(stream), stream.randbytes(32)):
                yield reason, values

    def sums(self, stream: Stream) -> Iterator[Edge]:
        n = self.n
        # Each gives the secret key, u1 and u2 from two random numbers.
        shapes: dict[str, Callable[[int, int], tuple[int, int, int]]] = {
            "u1 = 0": lambda a, b: (a, 0, b),
            "u1 = 1": lambda a, b: (a, 1, b),
            "u1 = -1": lambda a, b: (a, -1, b),
            "u2 = 1": lambda a, b: (a, b, 1),
            "u2 = -1": lambda a, b: (a, b, -1),
            "u1 = u2": lambda a, b: (a, b, b),
            "u1 = -u2": lambda a, b: (a, -b, b),
            "u1 is half as long as u2": lambda a, b: (a, b >> n.bit_length() // 2, b),
            "u2 is half as long as u1": lambda a, b: (a, b, b >> n.bit_length() // 2),
            "u1 G = u2 Q": lambda a, b: (a, a * b, b),
            "the key is G": lambda a, b: (1, a, b),
            "the key is -G": lambda a, b: (-1, a, b),
            "the key is 2G": lambda a, b: (2, a, b),
            "the key is G, and u1 = u2": lambda a, b: (1, a, a),
            "the key is -G, and the sum the identity until the last bits": lambda a, b: (
                -1,
                a ^ 5,
                a,
            ),
        }
        for reason, shape in shapes.items():
            numbers = starmap(shape, self._draws(stream))
            yield from _first(reason, (self._fitted(self.times_g(d), u, v) for d, u, v in numbers))
        for name, k in (("u1 G", 1), ("2 u1 G", 2)):
            tries = (
                self._fitted(self.times_g(d), -d * u, u, self.times_g(k * d * u))
                for d, u in self._draws(stream)
            )
            yield from _first(f"the sum is the identity, and r is the x of {name}", tries)

    def extremes(self, stream: Stream) -> Iterator[Edge]:
        n, (_, point) = self.n, self.nonce(stream)
        named = {"1": 1, "the greatest low one": n // 2, "the least high one": n // 2 + 1}
        named |= {"the order less 1": n - 1, "128": 128 % n}
        found = {f"s is {name}": (point, s) for name, s in named.items()}
        for name, start, step in (
            ("the least", 1, 1),
            ("the greatest", min(n, self.curve.Fp.order) - 1, -1),
        ):
            if (end := point_from(self.group, start, step)) is not None:
                found[f"r is {name} that can be, and s is 1"] = end, 1
        for reason, (total, s) in found.items():
            for values in self._solved(total, self.r_of(total), s, stream.randbytes(32)):
                yield reason, values
        for name, key in scheme_inputs.extreme_points(self.group).items():
            tries = (self._fitted(key, u1, u2) for u1, u2 in self._draws(stream))
            yield from _first(f"a key with {name}", tries)

    def digests(self, stream: Stream) -> Iterator[Edge]:
        _, point = self.nonce(stream)
        for reason, digest in self.odd_digests(stream).items():
            for values in self._solved(point, self.r_of(point), self.low(stream), digest):
                yield reason, values
        e = stream.below(self.n)
        for pk, _, sig in self._solved(point, self.r_of(point), 1, self.digest_of(e)):
            yield "the digest's last bit that counts is flipped", (pk, self.digest_of(e ^ 1), sig)

    def keys(self, stream: Stream) -> Iterator[Edge]:
        """With a digest of 0 and s = r the sum is the key itself, on whatever curve that lies."""
        group, (k, point) = self.group, self.nonce(stream, lambda r: 2 * r < self.n)
        found = [("a valid key, which is the sum", bytes(point), int(point.x))]
        with suppress(MiraclError):  # Some formats have one form only.
            found += [("a valid key, uncompressed", point.to_bytes(compressed=False), int(point.x))]
        for reason, pk, x in [*found, *scheme_inputs.bad_keys(group, stream)]:
            yield reason, (pk, bytes(32), pair(x % self.n, x % self.n))
        identities = {"the identity": bytes(group.identity)}
        if group.formats[0] in ("sec1", "miracl"):
            identities["the key (0, 0)"] = b"\4" + bytes(2 * internal.element_size(group.field))
        for reason, pk in identities.items():
            yield reason, (pk, self.digest_of(k), pair(self.r_of(point), 1))

    def neighbours(self, stream: Stream) -> Iterator[Edge]:
        (_, point), e = self.nonce(stream), stream.below(self.n)
        r, s = self.r_of(point), self.low(stream)
        for pk, digest, sig in self._solved(point, r, s, self.digest_of(e)):
            yield "a valid signature", (pk, digest, sig)
            yield "the same, with another digest", (pk, self.digest_of(e ^ 1), sig)
            negated = bytes(-self.group.from_bytes(pk))
            yield "the first again, with the key negated", (negated, digest, sig)

    def _with_top_bit(self, stream: Stream, is_set: bool) -> Point:
        """Walk to an R whose r has a zero before it in DER, or has none."""
        _, point = self.nonce(stream)
        for _ in range(2 * scheme_inputs.search_limit(self.curve)):
            if (r := self.r_of(point)) and der_pairs.has_top_bit(r) == is_set:
                break
            point += self.group.generator
        return point

    def encodings(self, stream: Stream) -> Iterator[Edge]:
        for has_top_bit in (False, True):
            point = self._with_top_bit(stream, has_top_bit)
            # s is nearly as long as r, so that on a long curve the SEQUENCE has a long length.
            r, s = self.r_of(point), 256 ** max(self.size - 2, 0) * (0x81 if has_top_bit else 0x41)
            for pk, digest, sig in self._solved(point, r, s, stream.randbytes(32)):
                yield "valid DER", (pk, digest, sig)
                forms = [*der_pairs.mispadded(r, s)]
                if not has_top_bit:
                    forms += der_pairs.misframed(r, s)
                    forms += [
                        ("r and s with no DER", r.to_bytes(self.size) + s.to_bytes(self.size))
                    ]
                yield from ((reason, (pk, digest, bad)) for reason, bad in forms)


class Recovering(_Numbers):
    """Cases of SEC 1, section 4.1.6, on a curve of prime order."""

    def _case(self, point: Point, s: int, digest: bytes) -> tuple[bytes, bytes, int]:
        turns, r = divmod(int(point.x), self.n)
        return digest, pair(r, s), 2 * turns + point.y.sign()

    def drawn(self, stream: Stream) -> tuple[bytes, bytes, int]:
        return self._case(self.nonce(stream)[1], self.low(stream), stream.randbytes(32))

    def points(self, stream: Stream) -> Iterator[Edge]:
        n, p, s, digest = self.n, self.curve.p, self.low(stream), stream.randbytes(32)
        found = scheme_inputs.extreme_points(self.group)
        if (near := point_from(self.group, 1)) is not None:
            found["the least x"] = near  # An x of 0 would only be an r that is out of range.
        if (far := point_from(self.group, n + 1)) is not None:
            found["the least x beyond the order"] = far
        for name, point in found.items():
            yield f"R has {name}", self._case(point, s, digest)
            yield f"R has {name}, and the other y", self._case(-point, s, digest)
        for turns in (0, 1):
            xs = range(turns * n + 1, min(p, turns * n + _ATTEMPTS))
            gaps = (x for x in xs if points.above(self.group, self.group.field(x)) is None)
            for x in islice(gaps, 1):
                yield f"no point has the x of id {2 * turns}", (digest, pair(x % n, s), 2 * turns)
        if near is not None:
            for name, modulus in (("modulo p", p), ("when it overflows", 256**self.size)):
                if 0 < (r := int(near.x) + modulus - n) < n:
                    yield f"r + n is the x of a point only {name}", (digest, pair(r, s), 2)

    def sums(self, stream: Stream) -> Iterator[Edge]:
        n, (k, point), digest = self.n, self.nonce(stream), stream.randbytes(32)
        s = leftmost_bits(digest, n) * pow(k, -1, n) % n
        if 2 * s > n:
            s, point = n - s, -point
        yield "sR = eG, so the key is the identity", self._case(point, s, digest)
        yield "sR = -eG, so the key is a doubling", self._case(-point, s, digest)
        digests = {"0": bytes(32), "all ones": b"\xff" * 32}
        if self.size <= 32:
            digests["the order"] = self.digest_of(n).ljust(32, b"\0")
        for name, odd in digests.items():
            yield f"a digest of {name}", self._case(point, self.low(stream), odd)
        for name, end in {"1": 1, "r": self.r_of(point), "the order less 1": n - 1}.items():
            yield f"s is {name}", self._case(point, end, digest)
        yield "R is G", self._case(self.group.generator, self.low(stream), digest)

    def ranges(self, stream: Stream) -> Iterator[Edge]:
        n, digest = self.n, stream.randbytes(32)
        if (point := point_from(self.group, 1)) is None:
            return
        r = self.r_of(point)
        found = dict(der_pairs.out_of_range(r, 2, n))
        found |= {"r is 0": pair(0, 2), "r is the order": pair(n, 2)}
        found |= {"s is 0": pair(r, 0), "s is the order": pair(r, n)}
        if (far := point_from(self.group, n + 1)) is not None:
            found["r is an x beyond the order"] = pair(int(far.x), 2)
        yield from ((reason, (digest, sig, 0)) for reason, sig in found.items())
        yield "r is 0, and x the order", (digest, pair(0, 2), 2)
