"""EdDSA (RFC 8032): Ed25519 with its ctx and ph forms, and Ed448 with its ph form."""

from __future__ import annotations

import hashlib
from typing import NamedTuple

from .._algebra import internal
from .._algebra.curve import Curve
from .._algebra.field import FieldElement
from .._algebra.formats.point_codecs import Rfc8032
from .._algebra.point import Point
from .._base.arguments import BytesLike, Rng, as_bool, as_bytes, random_bytes
from .._base.cached import cached_property
from .._base.errors import InvalidEncoding, InvalidParameter
from .._base.published import published
from ._curve_keys import clamped
from ._keys import PUBLIC, SECRET, KeyPair, PublicKey, PublicKeyLike, SecretKey, SecretKeyLike, Use
from ._scheme import CurveScheme, finite
from ._signatures import verifying_key

_MAX_CONTEXT = 255


class _Expanded(NamedTuple):
    scalar: FieldElement
    prefix: bytes
    public: bytes
    clamped: bytes
    """The scalar before it was reduced, big-endian."""


class _Public:
    """A public key's point, and its bytes, which every verification hashes."""

    def __init__(self, point: Point) -> None:
        self.point = point

    @cached_property
    def encoded(self) -> bytes:
        return bytes(self.point)


@published("miracl_core.schemes")
class EdDSA(CurveScheme):
    """Ed25519 and Ed448 signatures (RFC 8032), which are deterministic.

    A secret key is the RFC's seed, not a scalar. Keys have 32 bytes and signatures 64 on Ed25519,
    and 57 and 114 on Ed448.

    Args:
        curve: "Ed25519" or "Ed448", by name or as a `Curve`.
        prehash: Whether to use Ed25519ph or Ed448ph. `sign` and `verify` still take the message
            itself, and hash it.
        context: Up to 255 bytes that bind signatures to one purpose. On Ed25519 without `prehash`,
            one that is not empty selects Ed25519ctx.

    Attributes:
        curve: The `Curve` object.

    Raises:
        InvalidParameter: The curve is another, or the context is too long.

    Example:
        >>> from miracl_core.schemes import EdDSA
        >>> eddsa = EdDSA("Ed25519")
        >>> sk, pk = eddsa.keygen()
        >>> sig = eddsa.sign(sk, b"hello")
        >>> eddsa.verify(pk, b"hello", sig), len(sig)
        (True, 64)
    """

    def __init__(
        self, curve: str | Curve, *, prehash: bool = False, context: BytesLike | None = None
    ) -> None:
        self._prehash = as_bool(prehash, "prehash")
        self._context = b"" if context is None else as_bytes(context)
        super().__init__(curve, prehash=self._prehash, context=self._context)
        if not internal.facts(self.curve).has_eddsa:
            raise InvalidParameter(f"EdDSA is defined on ED25519 and ED448, not {self.curve.name}")
        if len(self._context) > _MAX_CONTEXT:
            raise InvalidParameter(f"a context is at most {_MAX_CONTEXT} bytes")
        self._is_448 = self.curve.p.bit_length() == 448
        self._size = 57 if self._is_448 else 32
        self._use = f"EdDSA on {self.curve.name}", self.curve
        name = b"SigEd448" if self._is_448 else b"SigEd25519 no Ed25519 collisions"
        domain = name + bytes([self._prehash, len(self._context)]) + self._context
        self._domain = domain if self._is_448 or self._prehash or self._context else b""

    def _hash(self, *parts: bytes, size: int = 114) -> bytes:
        """Hash the parts in turn: to join them would copy a message, which may be large."""
        if self._is_448:
            shake = hashlib.shake_256()
            for part in parts:
                shake.update(part)
            return shake.digest(size)
        sha = hashlib.sha512()
        for part in parts:
            sha.update(part)
        return sha.digest()

    def _hashed_number(self, *parts: bytes) -> bytes:
        """Return a nonce or a challenge, big-endian and not yet reduced."""
        return self._hash(self._domain, *parts)[::-1]

    def _commitment(self, xy: bytes) -> bytes:
        width = len(xy) // 2
        return Rfc8032.pack(xy[:width], xy[width:], self._size)

    def _message(self, msg: BytesLike) -> bytes:
        return self._hash(as_bytes(msg), size=64) if self._prehash else as_bytes(msg)

    def _expand(self, seed: bytes) -> _Expanded:
        curve, size = self.curve, self._size
        if len(seed) != size:
            is_pair = len(seed) == 2 * size and not seed.isalnum()  # Hex text is as long.
            hint = ": pass only the seed, its first half" * is_pair
            raise InvalidEncoding(f"it is {size} bytes, got {len(seed)}{hint}")
        digest, low = self._hash(seed), curve.cofactor.bit_length() - 1
        bits = clamped(digest[:size][::-1], curve.p.bit_length() - 1, low, curve.backend)
        scalar = internal.reduced(curve.Fr, [bits])
        public = bytes(internal.fixed_generator(curve.G1) * scalar)
        return _Expanded(scalar, digest[size:], public, bits)

    @property
    def _secret_use(self) -> Use:
        return self._use

    def _secret(self, key: SecretKeyLike) -> _Expanded:
        return SECRET.open(key, self._use, self._expand)

    def _read_public(self, data: bytes) -> _Public:
        return _Public(finite(self.curve.G1.from_bytes(data)))

    def _public(self, key: PublicKeyLike) -> _Public:
        return PUBLIC.open(key, self._use, self._read_public, self._public_use)

    def _pair(self, secret: bytes) -> KeyPair:
        return KeyPair(SECRET.marked(self._secret_use, secret), self.public_key(secret))

    def keygen(self, rng: Rng | None = None) -> KeyPair:
        """Make a new key pair.

        Args:
            rng: An object with `randbytes(n)`, for repeatable tests. By default the operating
                system's randomness is used.

        Returns:
            A `KeyPair` of a seed and a point, each 32 bytes on Ed25519 and 57 on Ed448.
        """
        return self._pair(random_bytes(rng, self._size))

    def public_key(self, secret: SecretKeyLike) -> bytes:
        """Return the public key of a secret key: 32 bytes on Ed25519, and 57 on Ed448.

        Args:
            secret: The seed, as bytes or from `load_secret`.

        Raises:
            InvalidKey: The seed has the wrong length, or is a key for another scheme or curve.
        """
        return PUBLIC.marked(self._public_use, self._secret(secret).public)

    def load_secret(self, data: SecretKeyLike) -> SecretKey:
        """Expand a secret key once, so that signing need not derive its public key each time.

        Args:
            data: The seed: 32 bytes on Ed25519, and 57 on Ed448. Of libsodium's 64-byte secret key,
                pass the first half.

        Returns:
            A `SecretKey`, which is accepted wherever the bytes are.

        Raises:
            InvalidKey: The seed has the wrong length, or is a key for another scheme or curve.

        Example:
            >>> from miracl_core.schemes import EdDSA
            >>> eddsa = EdDSA("Ed25519")
            >>> sk, pk = eddsa.keygen()
            >>> eddsa.verify(pk, b"hello", eddsa.sign(eddsa.load_secret(sk), b"hello"))
            True
        """
        return SECRET.loaded(self._use, self._secret(data))

    def load_public(self, data: PublicKeyLike) -> PublicKey:
        """Validate a public key once, and give it tables that make verification faster.

        Args:
            data: The public key: 32 bytes on Ed25519, and 57 on Ed448.

        Returns:
            A `PublicKey`, which is accepted wherever the bytes are.

        Raises:
            InvalidKey: The key is malformed, the identity, outside the prime-order subgroup, or for
                another scheme or curve.

        Example:
            >>> from miracl_core.schemes import EdDSA
            >>> eddsa = EdDSA("Ed25519")
            >>> sk, pk = eddsa.keygen()
            >>> eddsa.verify(eddsa.load_public(pk), b"hello", eddsa.sign(sk, b"hello"))
            True
        """
        return PUBLIC.loaded(self._use, _Public(self._public(data).point.precompute()))

    def _x25519_use(self) -> Use:
        """Return the mark of X25519's keys, of which only the name is compared."""
        if self._is_448:
            raise InvalidParameter("only Ed25519 keys are X25519 keys, and this scheme is Ed448")
        return "X25519", self.curve

    def to_x25519_secret(self, sk: SecretKeyLike) -> bytes:
        """Convert an Ed25519 secret key to a secret of `ECDH("X25519")`, as libsodium does.

        Args:
            sk: The seed, as bytes or from `load_secret`.

        Returns:
            The first 32 bytes of the seed's SHA-512, clamped. They can forge signatures, so guard
            them as you do the seed.

        Raises:
            InvalidKey: The seed has the wrong length, or is a key for another scheme or curve.
            InvalidParameter: The scheme is Ed448.

        Example:
            >>> from miracl_core.schemes import ECDH, EdDSA
            >>> eddsa = EdDSA("Ed25519")
            >>> sk, pk = eddsa.keygen()
            >>> ECDH("X25519").public_key(eddsa.to_x25519_secret(sk)) == eddsa.to_x25519_public(pk)
            True
        """
        return SECRET.marked(self._x25519_use(), self._secret(sk).clamped[::-1])

    def to_x25519_public(self, pk: PublicKeyLike) -> bytes:
        """Convert an Ed25519 public key to a key of `ECDH("X25519")`, as libsodium does.

        Args:
            pk: The public key, as bytes or from `load_public`.

        Returns:
            u = (1 + y) / (1 - y) of RFC 7748, section 4.1, in 32 little-endian bytes.

        Raises:
            InvalidKey: The key is malformed, the identity, outside the prime-order subgroup, or for
                another scheme or curve.
            InvalidParameter: The scheme is Ed448.
        """
        use, y = self._x25519_use(), self._public(pk).point.y
        return PUBLIC.marked(use, ((1 + y) / (1 - y)).to_bytes()[::-1])

    def sign(self, sk: SecretKeyLike, msg: BytesLike) -> bytes:
        """Sign a message. The same key and message always give the same signature.

        Args:
            sk: The signer's secret key, as bytes or from `load_secret`.
            msg: The message itself, even with `prehash`.

        Returns:
            The signature: 64 bytes on Ed25519, and 114 on Ed448.

        Raises:
            InvalidKey: The seed has the wrong length, or is a key for another scheme or curve.
        """
        key, message = self._secret(sk), self._message(msg)
        curve, nonce = self.curve, self._hashed_number(key.prefix, message)
        steps = internal.signing_ops(curve)
        commitment = self._commitment(steps.eddsa_commit(internal.generator_table(curve.G1), nonce))
        challenge = self._hashed_number(commitment, key.public, message)
        s = steps.eddsa_respond(internal.handle(curve.Fr, key.scalar), nonce, challenge)
        return commitment + s[::-1].ljust(self._size, b"\0")

    def verify(self, pk: PublicKeyLike, msg: BytesLike, sig: BytesLike) -> bool:
        """Check an EdDSA signature.

        The check is strict: encodings must be canonical, S below the order and the key in the
        prime-order subgroup, and the equation must hold without the cofactor. Honest signatures
        always pass.

        Args:
            pk: The signer's public key, as bytes or from `load_public`.
            msg: The message itself, even with `prehash`.
            sig: The signature: 64 bytes on Ed25519, and 114 on Ed448.

        Returns:
            True if the signature is valid. A malformed key or signature gives False, not an error.

        Raises:
            InvalidKey: The key may be good but cannot be used: it is the content of a key file
                (pass `keyfiles.load(data).public`), or was loaded for another scheme or curve.
        """
        curve, message, data = self.curve, self._message(msg), as_bytes(sig)
        commitment, s = data[: self._size], int.from_bytes(data[self._size :], "little")
        key = verifying_key(self._public, pk)
        if key is None or len(data) != 2 * self._size or s >= curve.order:
            return False
        xy = internal.signing_ops(curve).eddsa_recommit_vartime(
            internal.generator_table(curve.G1),
            *internal.key_handles(key.point),
            s.to_bytes(internal.element_size(curve.Fr)),
            self._hashed_number(commitment, key.encoded, message),
        )
        return self._commitment(xy) == commitment
