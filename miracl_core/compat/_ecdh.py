"""MIRACL Core's Diffie-Hellman: its keys, and big-endian bytes on every curve."""

from __future__ import annotations

from .._algebra.curve import Curve
from .._algebra.point import Point
from .._base.published import published
from ..schemes._curve_keys import MiraclKeys
from ..schemes._keys import PublicKeyLike, SecretKeyLike


@published("miracl_core.compat")
class ECDH(MiraclKeys):
    """MIRACL Core's elliptic-curve Diffie-Hellman key agreement.

    A secret is big-endian and as long as p, and a public key is an uncompressed point in the format
    "miracl". On C25519 and X448, keys and shared secrets are RFC 7748's with the bytes reversed.
    Unlike MIRACL Core, it refuses a peer's key that is outside the prime-order subgroup.

    Args:
        curve: A Weierstrass, Edwards or Montgomery curve, by name or as a `Curve`.

    Attributes:
        curve: The `Curve` object.

    Example:
        >>> from miracl_core import compat
        >>> ecdh = compat.ECDH("NIST256")
        >>> alice, bob = ecdh.keygen(), ecdh.keygen()
        >>> ecdh.exchange(alice.secret, bob.public) == ecdh.exchange(bob.secret, alice.public)
        True
    """

    def __init__(self, curve: str | Curve) -> None:
        super().__init__(curve)
        self._require_form("weierstrass", "edwards", "montgomery")

    def _shared(self, sk: SecretKeyLike, peer_pk: PublicKeyLike) -> Point:
        return self._public(peer_pk) * self._scalar(sk)

    def exchange(self, sk: SecretKeyLike, peer_pk: PublicKeyLike) -> bytes:
        """Compute the secret that you share with a peer, as MIRACL Core's `ecpsvdp_dh` does.

        Args:
            sk: Your secret key, as bytes or from `load_secret`.
            peer_pk: The peer's public key, as bytes or from `load_public`.

        Returns:
            The shared point's x, big-endian and as long as p. It is not uniformly random, so derive
            keys from it with a KDF.

        Raises:
            InvalidKey: A key is malformed or for another scheme or curve, or the peer's is the
                identity or outside the prime-order subgroup.
        """
        return self._shared(sk, peer_pk).x.to_bytes()

    def exchange_point(
        self, sk: SecretKeyLike, peer_pk: PublicKeyLike, *, compressed: bool = False
    ) -> bytes:
        """Compute the whole point that you share with a peer, where `exchange` gives only its x.

        Args:
            sk: Your secret key, as bytes or from `load_secret`.
            peer_pk: The peer's public key, as bytes or from `load_public`.
            compressed: Whether to write only x and the sign of y.

        Returns:
            The shared point, in the format "miracl". On a Montgomery curve that is x alone.

        Raises:
            InvalidKey: A key is malformed or for another scheme or curve, or the peer's is the
                identity or outside the prime-order subgroup.

        Example:
            >>> from miracl_core import compat
            >>> ecdh = compat.ECDH("NIST256")
            >>> alice, bob = ecdh.keygen(), ecdh.keygen()
            >>> point = ecdh.exchange_point(alice.secret, bob.public)
            >>> len(point), point[1:33] == ecdh.exchange(bob.secret, alice.public)
            (65, True)
        """
        return self._shared(sk, peer_pk).to_bytes("miracl", compressed=compressed)
