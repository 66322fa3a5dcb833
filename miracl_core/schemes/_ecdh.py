"""Elliptic-curve Diffie-Hellman: SEC 1, section 3.3.1, and X25519 and X448 of RFC 7748."""

from __future__ import annotations

from .._algebra import internal
from .._algebra.curve import Curve
from .._algebra.field import FieldElement
from .._base.arguments import Rng, random_bytes
from .._base.errors import InvalidEncoding, InvalidKey
from .._base.published import published
from ._curve_keys import CurveKeys, clamped
from ._keys import PUBLIC, SECRET, KeyPair, PublicKey, PublicKeyLike, SecretKey, SecretKeyLike, Use


class _Ladder:
    """RFC 7748's function, on little-endian bytes. It takes any u, of the curve or its twist."""

    def __init__(self, curve: Curve) -> None:
        self._curve, self.size = curve, internal.element_size(curve.Fp)
        self.use = internal.facts(curve).rfc7748_name, curve

    def _big_endian(self, data: bytes) -> bytes:
        if len(data) != self.size:
            raise InvalidEncoding(f"it is {self.size} bytes, got {len(data)}")
        return data[::-1]

    def _read_scalar(self, data: bytes) -> bytes:
        curve = self._curve
        top, low = curve.p.bit_length() - 1, curve.cofactor.bit_length() - 1
        return clamped(self._big_endian(data), top, low, curve.backend)

    def _read_u(self, data: bytes) -> bytes:
        u = int.from_bytes(self._big_endian(data)) % (1 << self._curve.p.bit_length())
        return u.to_bytes(self.size)

    def scalar(self, key: SecretKeyLike) -> bytes:
        return SECRET.open(key, self.use, self._read_scalar)

    def point(self, key: PublicKeyLike) -> bytes:
        """Return a public key's u, big-endian."""
        return PUBLIC.open(key, self.use, self._read_u)

    def multiply(self, key: SecretKeyLike, u: bytes) -> bytes:
        # The scalar is a multiple of both cofactors, so the product is never the point (0, 0).
        if (x := internal.ladder(self._curve, u, self.scalar(key))) is None:
            raise InvalidKey("the peer's key has small order, so the shared secret would be zero")
        return x[::-1]


@published("miracl_core.schemes")
class ECDH(CurveKeys):
    """Elliptic-curve Diffie-Hellman key agreement.

    On C25519 and X448 it is X25519 and X448 of RFC 7748, where any 32 or 56 little-endian bytes are
    a key. On other curves it follows SEC 1: a secret is a big-endian scalar as long as the order,
    and a public key is a point in the curve's standard format, compressed or not. On RISTRETTO255
    and DECAF448 both are as RFC 9496 writes them, so a secret is little-endian.

    Args:
        curve: Any curve but a broken one, such as "X25519" or "P-256", by name or as a `Curve`.

    Attributes:
        curve: The `Curve` object.

    Example:
        >>> from miracl_core import kdf
        >>> from miracl_core.schemes import ECDH
        >>> ecdh = ECDH("X25519")
        >>> alice, bob = ecdh.keygen(), ecdh.keygen()
        >>> shared = ecdh.exchange(alice.secret, bob.public)
        >>> shared == ecdh.exchange(bob.secret, alice.public)
        True
        >>> key = kdf.hkdf(shared, 32, info=b"my app")
    """

    def __init__(self, curve: str | Curve) -> None:
        super().__init__(curve)
        self._ladder = _Ladder(self.curve) if internal.facts(self.curve).rfc7748_name else None
        self._is_rfc9496 = internal.is_quotient(self.curve.G1)

    def _read_scalar(self, data: bytes) -> FieldElement:
        return super()._read_scalar(data[::-1] if self._is_rfc9496 else data)

    @property
    def _secret_use(self) -> Use:
        return self._ladder.use if self._ladder else super()._secret_use

    @property
    def _public_use(self) -> Use:
        return self._ladder.use if self._ladder else super()._public_use

    def keygen(self, rng: Rng | None = None) -> KeyPair:
        """Make a new key pair.

        Args:
            rng: An object with `randbytes(n)`, for repeatable tests. By default the operating
                system's randomness is used.

        Returns:
            A `KeyPair`: RFC 7748's 32 or 56 bytes each on C25519 and X448, and elsewhere a
            scalar and an encoded point. The scalar is big-endian, but for RFC 9496's groups.
        """
        if self._is_rfc9496:
            return self._pair(self._draw(rng).to_bytes()[::-1])
        if not self._ladder:
            return super().keygen(rng)
        return self._pair(random_bytes(rng, self._ladder.size))

    def public_key(self, secret: SecretKeyLike) -> bytes:
        """Return the public key of a secret key, encoded as `keygen` encodes it.

        Args:
            secret: A secret key, as bytes or from `load_secret`.

        Raises:
            InvalidKey: The secret key is malformed, out of range, or for another scheme or curve.

        Example:
            >>> from miracl_core.schemes import ECDH
            >>> sk, pk = ECDH("X25519").keygen()
            >>> ECDH("X25519").public_key(sk) == pk
            True
        """
        if not self._ladder:
            return super().public_key(secret)
        public = self._ladder.multiply(secret, self.curve.G1.generator.x.to_bytes())
        return PUBLIC.marked(self._public_use, public)

    def load_secret(self, data: SecretKeyLike) -> SecretKey:
        """Validate a secret key once, for use many times.

        Args:
            data: Any 32 bytes on C25519, or 56 on X448. Elsewhere, a big-endian scalar from 1 to
                the order less 1, as long as the order; little-endian on RISTRETTO255 and DECAF448.

        Returns:
            A `SecretKey`, which is accepted wherever the bytes are.

        Raises:
            InvalidKey: The secret key is malformed, out of range, or for another scheme or curve.

        Example:
            >>> from miracl_core.schemes import ECDH
            >>> ecdh = ECDH("X25519")
            >>> sk, peer = ecdh.keygen().secret, ecdh.keygen().public
            >>> ecdh.exchange(ecdh.load_secret(sk), peer) == ecdh.exchange(sk, peer)
            True
        """
        if not self._ladder:
            return super().load_secret(data)
        return SECRET.loaded(self._ladder.use, self._ladder.scalar(data))

    def load_public(self, data: PublicKeyLike) -> PublicKey:
        """Validate a public key once, for use many times.

        Except on Montgomery curves the key gets tables, which cost a few uses to make, and then
        make each use several times as fast.

        Args:
            data: Any 32 bytes on C25519, or 56 on X448. Elsewhere, a point of the prime-order
                subgroup other than the identity, compressed or not.

        Returns:
            A `PublicKey`, which is accepted wherever the bytes are.

        Raises:
            InvalidKey: The key is none of these, or is for another scheme or curve.

        Example:
            >>> from miracl_core.schemes import ECDH
            >>> ecdh = ECDH("X25519")
            >>> sk, peer = ecdh.keygen().secret, ecdh.keygen().public
            >>> ecdh.exchange(sk, ecdh.load_public(peer)) == ecdh.exchange(sk, peer)
            True
        """
        if not self._ladder:
            return super().load_public(data)
        return PUBLIC.loaded(self._ladder.use, self._ladder.point(data))

    def exchange(self, sk: SecretKeyLike, peer_pk: PublicKeyLike) -> bytes:
        """Compute the secret that you share with a peer.

        Args:
            sk: Your secret key, as bytes or from `load_secret`.
            peer_pk: The peer's public key, as bytes or from `load_public`.

        Returns:
            The shared point's x, at its full length: little-endian on C25519 and X448, and
            elsewhere big-endian. On RISTRETTO255 and DECAF448 it is the shared element's encoding.
            It is not uniformly random, so derive keys from it with `kdf.hkdf`.

        Raises:
            InvalidKey: A key is malformed or for another scheme or curve. Or the peer's key has
                small order or, except on C25519 and X448, is outside the prime-order subgroup.
        """
        if self._ladder:
            return self._ladder.multiply(sk, self._ladder.point(peer_pk))
        x = internal.shared_x(self._public(peer_pk), self._scalar(sk))
        return x[::-1] if self._is_rfc9496 else x
