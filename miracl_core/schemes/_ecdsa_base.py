"""What ECDSA's calls share: its options, its nonces, and the numbers of a signature."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import islice

from .._algebra import internal
from .._algebra.curve import Curve
from .._algebra.field import FieldElement
from .._backends.interface.curves import SigningOps, TableHandle
from .._base import hashes
from .._base.arguments import BytesLike, Rng, as_bool, as_bytes, random_bytes
from .._base.cached import cached_property
from .._base.errors import InvalidEncoding, InvalidParameter
from ._curve_keys import CurveKeys
from ._keys import SecretKeyLike
from ._signature_mistakes import read_pair_with_advice
from ._signatures import ENCODINGS, leftmost_bits, nonce_source, read_pair, write_pair

OPENSSL_HASH = "sha256"
_ATTEMPTS = 512


class ECDSABase(CurveKeys):
    """The base of `ECDSA`, whose docstring describes the options."""

    def __init__(
        self,
        curve: str | Curve,
        *,
        hash: str | None = None,
        encoding: str = "der",
        low_s: bool = False,
        hedged: bool = False,
    ) -> None:
        super().__init__(curve)
        self._require_form("weierstrass", "edwards", "binary")
        self.hash, self._encoding = self._hash_name(hash), encoding
        self._names_openssl = hash is None and self.hash != OPENSSL_HASH and encoding == "der"
        self._low_s, self._hedged = as_bool(low_s, "low_s"), as_bool(hedged, "hedged")
        if encoding not in ENCODINGS:
            raise InvalidParameter('encoding must be "der" or "raw"')
        if low_s and self.curve.form == "edwards":
            raise InvalidParameter("low_s needs a Weierstrass curve, where -s is as good as s")
        self._options = {
            "hash": self.hash,
            "encoding": encoding,
            "low_s": self._low_s,
            "hedged": self._hedged,
        }
        # A number of a signature has `_size` bytes, which MIRACL Core makes more than a scalar's.
        self._size = self._scalar_size = internal.element_size(self.curve.Fr)

    def _digest(self, msg: BytesLike) -> bytes:
        return hashes.digest(self.hash, as_bytes(msg))

    def _as_scalar(self, digest: bytes) -> bytes:
        if not digest:
            raise InvalidParameter("the digest is empty")
        return (self._as_number(digest) % self.curve.order).to_bytes(self._scalar_size)

    def _as_number(self, digest: bytes) -> int:
        return leftmost_bits(digest, self.curve.order)

    @cached_property
    def _steps(self) -> tuple[SigningOps, TableHandle]:
        return internal.signing_ops(self.curve), internal.generator_table(self.curve.G1)

    @cached_property
    def _nonce_source(self) -> Callable[[bytes], Iterator[bytes]]:
        return nonce_source(self.curve.order, self.hash, self.curve.backend)

    def _nonces(self, secret: FieldElement, e: bytes, rng: Rng | None) -> Iterator[bytes]:
        if self._hedged:
            return self._nonce_source(secret.to_bytes() + e + random_bytes(rng, 32))
        if rng is not None:
            raise InvalidParameter("only a scheme with hedged=True draws from an rng")
        return self._nonce_source(secret.to_bytes() + e)

    def _write(self, r: bytes, s: bytes) -> bytes:
        if self._low_s:
            s = min(s, (self.curve.order - int.from_bytes(s)).to_bytes(len(s)))
        return write_pair(r, s, self._encoding)

    def _read(self, sig: bytes, *, advises: bool = False) -> tuple[int, int]:
        read = read_pair_with_advice if advises else read_pair
        order, pair = self.curve.order, read(sig, self._size, self._encoding)
        r, s = map(int.from_bytes, pair)
        if not (0 < r < order and 0 < s < order):
            raise InvalidEncoding("r and s must be above 0 and below the order")
        if self._low_s and 2 * s > order:
            raise InvalidEncoding("s is over half the order")
        return r, s

    def _numbers(
        self, sk: SecretKeyLike, digest: bytes, rng: Rng | None
    ) -> tuple[bytes, bytes, bytes]:
        """Sign a digest of any length. Return r, s before it is made low, and the secret nonce."""
        secret, e, (steps, table) = self._scalar(sk), self._as_scalar(digest), self._steps
        value, size = internal.handle(self.curve.Fr, secret), len(e)
        for nonce in islice(self._nonces(secret, e, rng), _ATTEMPTS):
            if pair := steps.ecdsa_sign(table, value, e, nonce):
                return pair[:size], pair[size:], nonce
        raise InvalidParameter("no nonce works: the rng is broken, or the curve too small")
