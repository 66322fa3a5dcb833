"""MIRACL Core's ECDSA: random nonces, a digest cut to whole bytes, and the signature c || d."""

from __future__ import annotations

from collections.abc import Iterator

from .._algebra import internal
from .._algebra.curve import Curve
from .._algebra.field import FieldElement
from .._base.arguments import Rng
from .._base.published import published
from ..schemes import _ecdsa, _miracl_scalars
from ..schemes._curve_keys import MiraclKeys


@published("miracl_core.compat")
class ECDSA(MiraclKeys, _ecdsa.ECDSA):
    """MIRACL Core's ECDSA signatures, with random nonces.

    Keys are those of `compat.ECDH`. A signature is raw: r and then s, which MIRACL Core calls c and
    d, each as long as p. The digest is cut to the bytes of p and not to the bits of the order,
    which departs from the standard on SECP160R1, ED25519 and BN254, among others.

    Never sign two messages with generators of one seed: a repeated nonce gives the key away.

    Args:
        curve: A Weierstrass or Edwards curve, by name or as a `Curve`.
        hash: "sha1", "sha224", "sha256", "sha384", "sha512", or "sha3_224" to "sha3_512". The
            default is "sha256", "sha384" or "sha512", by the curve's security level.

    Attributes:
        curve: The `Curve` object.
        hash: The name of the hash in use.

    Raises:
        InvalidParameter: The hash is unknown, or the curve has another form.

    Example:
        >>> from miracl_core import compat
        >>> ecdsa = compat.ECDSA("NIST256")
        >>> sk, pk = ecdsa.keygen()
        >>> sig = ecdsa.sign(sk, b"hello")
        >>> ecdsa.verify(pk, b"hello", sig), len(sig)
        (True, 64)
    """

    def __init__(self, curve: str | Curve, *, hash: str | None = None) -> None:
        super().__init__(curve, hash=hash, encoding="raw")
        self._require_form("weierstrass", "edwards")
        self._options, self._size = {"hash": self.hash}, _miracl_scalars.size(self.curve)

    def _as_number(self, digest: bytes) -> int:
        return int.from_bytes(digest[: internal.element_size(self.curve.Fp)])

    def _nonces(self, secret: FieldElement, e: bytes, rng: Rng | None) -> Iterator[bytes]:
        while True:
            # MIRACL Core draws a second value to blind its inversion. Ours needs none.
            nonce, _ = (_miracl_scalars.draw_below_order(self.curve, rng) for _ in range(2))
            yield nonce.to_bytes()

    def _write(self, r: bytes, s: bytes) -> bytes:
        return b"".join(_miracl_scalars.write(self.curve.Fr.from_bytes(n)) for n in (r, s))
