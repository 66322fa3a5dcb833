"""Identity-based encryption: FullIdent of Boneh and Franklin (ePrint 2001/090, section 4.2).

No standard fixes its bytes on these curves. docs/ibe.md does, and they must never change.
"""

from __future__ import annotations

import hashlib

from .._algebra import internal
from .._algebra.curve import Curve
from .._algebra.field import FieldElement
from .._algebra.gt import GTElement
from .._algebra.point import Point
from .._backends.select import bitwise
from .._base.arguments import BytesLike, Rng, as_bytes, random_bytes
from .._base.errors import InvalidEncoding, InvalidPoint
from .._base.published import published
from ._cipher import refusal
from ._keys import PUBLIC, SECRET, KeyPair, PublicKey, PublicKeyLike, SecretKeyLike
from ._scheme import AuthorityScheme, finite, redrawn, standard_point

_PREFIX = "MIRACL-CORE-IBE-V01-"


@published("miracl_core.schemes")
class IBE(AuthorityScheme):
    """Identity-based encryption: Boneh and Franklin's FullIdent.

    Anyone with the authority's public key can encrypt to a name, before its owner has a key. The
    authority issues that key with `extract`, and so can decrypt everything. A ciphertext does not
    say who made it. No standard fixes the bytes, so they are this package's own, and every later
    release will read them.

    Args:
        curve: A pairing curve, such as "BLS12381", by name or as a `Curve`.

    Attributes:
        curve: The `Curve` object.

    Raises:
        InvalidParameter: The curve has no pairing.

    Example:
        >>> from miracl_core.schemes import IBE
        >>> ibe = IBE("BLS12381")
        >>> master, authority = ibe.keygen()
        >>> ct = ibe.encrypt(authority, b"alice@example.org", b"hello")
        >>> ibe.decrypt(ibe.extract(master, b"alice@example.org"), ct), len(ct)
        (b'hello', 85)
    """

    def __init__(self, curve: str | Curve) -> None:
        super().__init__(curve)
        self._seed_size = internal.suite(self.curve).level // 4
        self._point_size = len(self.curve.G1.generator.to_bytes())

    def _identity(self, identity: BytesLike) -> Point:
        group = self.curve.G2
        # Only a tiny curve can hash to the identity, for which everyone has the key.
        return finite(group.hash(identity, f"{_PREFIX}H1-{group.hash_suite}_RO_".encode()))

    def _masked(self, data: bytes, label: str, key: bytes) -> bytes:
        mask = hashlib.shake_256(f"{_PREFIX}{label}".encode() + key).digest(len(data))
        return bitwise(self.curve.backend).xor(data, mask)

    def _mask_seed(self, data: bytes, value: GTElement) -> bytes:
        return self._masked(data, "H2", bytes(value))

    def _exponent(self, seed: bytes, msg: bytes) -> FieldElement:
        return self.curve.Fr.hash(seed + msg, f"{_PREFIX}H3".encode())

    def _mask_message(self, data: bytes, seed: bytes) -> bytes:
        return self._masked(data, "H4", seed)

    def _public(self, key: PublicKeyLike) -> Point:
        return PUBLIC.open(
            key,
            self._use,
            lambda data: finite(standard_point(self.curve.G1, data)),
            self._public_use,
        )

    def keygen(self, rng: Rng | None = None) -> KeyPair:
        """Make the authority's keys.

        Args:
            rng: An object with `randbytes(n)`, for repeatable tests. By default the operating
                system's randomness is used.

        Returns:
            A `KeyPair` of the master secret, a big-endian scalar, and the public key, a point of
            G1.
        """
        secret = redrawn(lambda: self.curve.Fr.random(rng)).to_bytes()
        return KeyPair(SECRET.marked(self._secret_use, secret), self.public_key(secret))

    def public_key(self, secret: SecretKeyLike) -> bytes:
        """Return the authority's public key, an encoded point of G1.

        Args:
            secret: The master secret, as bytes or from `load_secret`.

        Raises:
            InvalidKey: The secret key is malformed, out of range, or for another scheme or curve.

        Example:
            >>> from miracl_core.schemes import IBE
            >>> master, authority = IBE("BLS12381").keygen()
            >>> IBE("BLS12381").public_key(master) == authority
            True
        """
        point = self._scalar(secret) * self.curve.G1.generator
        return PUBLIC.marked(self._public_use, point.to_bytes())

    def extract(self, master: SecretKeyLike, identity: BytesLike) -> bytes:
        """Issue the secret key of an identity.

        Args:
            master: The authority's master secret, as bytes or from `load_secret`.
            identity: The owner's name, as any bytes.

        Returns:
            The key for `decrypt`, an encoded point of G2. It is the same each time.

        Raises:
            InvalidKey: The secret key is malformed, out of range, or for another scheme or curve.
        """
        return (self._scalar(master) * self._identity(identity)).to_bytes()

    def load_public(self, data: PublicKeyLike) -> PublicKey:
        """Validate the authority's public key once, and give it tables, for use many times.

        Args:
            data: The public key, a point of G1 as `keygen` writes it.

        Returns:
            A `PublicKey`, which is accepted wherever the bytes are.

        Raises:
            InvalidKey: The key is malformed, the identity, outside the prime-order subgroup, or for
                another scheme or curve.

        Example:
            >>> from miracl_core.schemes import IBE
            >>> ibe = IBE("BLS12381")
            >>> master, authority = ibe.keygen()
            >>> ct = ibe.encrypt(ibe.load_public(authority), b"alice", b"hello")
            >>> ibe.decrypt(ibe.extract(master, b"alice"), ct)
            b'hello'
        """
        return PUBLIC.loaded(self._use, self._public(data).precompute())

    def encrypt(
        self,
        pk: PublicKeyLike,
        identity: BytesLike,
        msg: BytesLike,
        *,
        rng: Rng | None = None,
    ) -> bytes:
        """Encrypt a message to an identity.

        Args:
            pk: The authority's public key, as bytes or from `load_public`.
            identity: The receiver's name, byte for byte as the authority will give it to `extract`.
            msg: The message, of any length.
            rng: An object with `randbytes(n)`, for repeatable tests. By default the operating
                system's randomness is used.

        Returns:
            The ciphertext. It is longer than the message by a point of G1 and a seed of 32, 48 or
            64 bytes: by 80 bytes on BLS12381.

        Raises:
            InvalidKey: The key is malformed, the identity, outside the prime-order subgroup, or for
                another scheme or curve.
        """
        key, point, message = self._public(pk), self._identity(identity), as_bytes(msg)

        def draw() -> tuple[bytes, FieldElement]:
            seed = random_bytes(rng, self._seed_size)
            return seed, self._exponent(seed, message)

        seed, r = redrawn(draw, all)
        u = r * internal.fixed_generator(self.curve.G1)
        v = self._mask_seed(seed, self.curve.pair(r * key, point))
        return u.to_bytes() + v + self._mask_message(message, seed)

    def decrypt(self, sk: SecretKeyLike, ct: BytesLike) -> bytes:
        """Decrypt a message with an identity's key.

        Args:
            sk: The key from `extract`, as bytes or from `load_secret`.
            ct: The ciphertext from `encrypt`.

        Returns:
            The message.

        Raises:
            InvalidKey: The key is not a point of G2 other than the identity.
            DecryptionError: The ciphertext is malformed or altered, or is for another identity or
                authority.
        """
        key, data = self._issued(sk), as_bytes(ct)
        start = self._point_size + self._seed_size
        try:
            u = finite(standard_point(self.curve.G1, data[: self._point_size]))
        except (InvalidEncoding, InvalidPoint):
            u = None
        if u is not None and len(data) >= start:
            # A symmetric pairing uses the lines of its first point, and a loaded key has them.
            pair = (key, u) if internal.family(self.curve).is_symmetric else (u, key)
            seed = self._mask_seed(data[self._point_size : start], self.curve.pair(*pair))
            message = self._mask_message(data[start:], seed)
            if self._exponent(seed, message) * internal.fixed_generator(self.curve.G1) == u:
                return message
        raise refusal()
