"""Schnorr signatures with x-only keys on secp256k1 (BIP 340)."""

from __future__ import annotations

import hashlib
from contextlib import suppress
from typing import NamedTuple

from .._algebra import internal
from .._algebra.curve import Curve
from .._algebra.field import FieldElement
from .._algebra.point import Point
from .._backends.select import bitwise
from .._base.arguments import BytesLike, Rng, as_bytes, random_bytes
from .._base.errors import InvalidEncoding, InvalidKey, InvalidParameter, InvalidPoint
from .._base.published import published
from ._keys import PUBLIC, SECRET, KeyPair, PublicKey, PublicKeyLike, SecretKey, SecretKeyLike
from ._scheme import CurveScheme, finite, redrawn
from ._signatures import verifying_key

SECP256K1_OID = "1.3.132.0.10"
_SIZE = 32
_ZERO, _ONE = bytes(_SIZE), (1).to_bytes(_SIZE)
_AUX, _NONCE, _CHALLENGE = (
    2 * hashlib.sha256(b"BIP0340/" + tag).digest() for tag in (b"aux", b"nonce", b"challenge")
)
"""What each tagged hash starts with."""
_WHOLE_POINT = "it is a whole point, as ECDSA's keys are: pass Schnorr.x_only(key)"


class _Even(NamedTuple):
    """A secret scalar whose multiple of the generator has an even y, and that point's x."""

    scalar: FieldElement
    x: bytes


class _Public(NamedTuple):
    point: Point
    x: bytes


def _hash(tag: bytes, fixed: bytes, message: bytes = b"") -> bytes:
    state = hashlib.sha256(tag + fixed)
    state.update(message)  # To join it would copy a message, which may be large.
    return state.digest()


def _is_whole_point(data: bytes) -> bool:
    return (len(data), data[:1]) in ((33, b"\2"), (33, b"\3"), (65, b"\4"))


@published("miracl_core.schemes")
class Schnorr(CurveScheme):
    """Schnorr signatures on secp256k1 (BIP 340), as in Bitcoin's Taproot and in Nostr.

    A secret key is a big-endian scalar of 32 bytes, as in ECDSA. A public key is x-only: the 32
    bytes of x, which stand for the point whose y is even. A signature has 64 bytes.

    Args:
        curve: "secp256k1", by name or as a `Curve`.

    Attributes:
        curve: The `Curve` object.

    Raises:
        InvalidParameter: The curve is another.

    Example:
        >>> from miracl_core.schemes import Schnorr
        >>> schnorr = Schnorr("secp256k1")
        >>> sk, pk = schnorr.keygen()
        >>> sig = schnorr.sign(sk, b"hello")
        >>> schnorr.verify(pk, b"hello", sig), len(pk), len(sig)
        (True, 32, 64)
    """

    def __init__(self, curve: str | Curve) -> None:
        super().__init__(curve)
        if internal.facts(self.curve).oid != SECP256K1_OID:
            raise InvalidParameter(f"BIP 340 is defined on SECP256K1, not {self.curve.name}")
        self._use = f"Schnorr on {self.curve.name}", self.curve
        self._bits = bitwise(self.curve.backend)

    def _even(self, k: FieldElement) -> _Even:
        """Choose between k and -k. Which it was is secret, so y's last bit goes into a product."""
        point = internal.fixed_generator(self.curve.G1) * k
        is_odd = self.curve.Fr.from_bytes(self._bits.mask(point.y.to_bytes(), _ONE, _ZERO))
        return _Even(k - (k + k) * is_odd, point.x.to_bytes())

    def _read_secret(self, data: bytes) -> _Even:
        return self._even(self._read_nonzero(data))

    def _secret(self, key: SecretKeyLike) -> _Even:
        return SECRET.open(key, self._use, self._read_secret, self._secret_use)

    def _read_public(self, data: bytes) -> _Public:
        if _is_whole_point(data):
            raise InvalidEncoding(_WHOLE_POINT)
        if len(data) != _SIZE:
            is_pair = len(data) == 2 * _SIZE and not data.isalnum()  # Hex text is as long.
            hint = "; of x and then y, pass only x" * is_pair
            raise InvalidEncoding(f"an x-only key is {_SIZE} bytes, got {len(data)}{hint}")
        with suppress(InvalidEncoding, InvalidPoint):
            return _Public(internal.decode(self.curve.G1, b"\2" + data, "sec1"), data)
        raise InvalidEncoding("it is not the x of a point of the curve")

    def _read_whole_point(self, data: bytes) -> Point:
        if len(data) == _SIZE:  # To pass these through could publish a secret.
            raise InvalidEncoding(f"{_SIZE} bytes are an x-only key already, or a secret")
        return finite(self.curve.G1.from_bytes(data))

    def _public(self, key: PublicKeyLike) -> _Public:
        return PUBLIC.open(key, self._use, self._read_public, self._public_use)

    def _challenge(self, r: bytes, public: bytes, message: bytes) -> FieldElement:
        return internal.reduced(self.curve.Fr, [_hash(_CHALLENGE, r + public, message)])

    def keygen(self, rng: Rng | None = None) -> KeyPair:
        """Make a new key pair.

        Args:
            rng: An object with `randbytes(n)`, for repeatable tests. By default the operating
                system's randomness is used.

        Returns:
            A `KeyPair` of a big-endian scalar and an x-only key, each 32 bytes.
        """
        secret = redrawn(lambda: self.curve.Fr.random(rng)).to_bytes()
        return KeyPair(SECRET.marked(self._secret_use, secret), self.public_key(secret))

    def public_key(self, secret: SecretKeyLike) -> bytes:
        """Return the x-only public key of a secret key, in 32 bytes.

        Args:
            secret: A secret key, as bytes or from `load_secret`.

        Raises:
            InvalidKey: The secret key is malformed, out of range, or for another scheme or curve.
        """
        return PUBLIC.marked(self._public_use, self._secret(secret).x)

    def x_only(self, public: BytesLike) -> bytes:
        """Convert a public key of ECDSA or of a key file to the x-only key of the same secret.

        Args:
            public: A point in SEC 1's format, of 33 or 65 bytes.

        Returns:
            The point's x, in 32 bytes.

        Raises:
            InvalidKey: The key is malformed, the identity, or for another curve.

        Example:
            >>> from miracl_core.schemes import ECDSA, Schnorr
            >>> sk, pk = ECDSA("secp256k1").keygen()
            >>> schnorr = Schnorr("secp256k1")
            >>> schnorr.x_only(pk) == schnorr.public_key(sk)
            True
        """
        point = PUBLIC.open(public, self._public_use, self._read_whole_point)
        return PUBLIC.marked(self._public_use, point.x.to_bytes())

    def load_secret(self, data: SecretKeyLike) -> SecretKey:
        """Validate a secret key once, so that signing need not derive its public key each time.

        Args:
            data: The secret key, a big-endian scalar of 32 bytes.

        Returns:
            A `SecretKey`, which this scheme accepts wherever it accepts the bytes.

        Raises:
            InvalidKey: The secret key is malformed, out of range, or for another scheme or curve.

        Example:
            >>> from miracl_core.schemes import Schnorr
            >>> schnorr = Schnorr("secp256k1")
            >>> sk, pk = schnorr.keygen()
            >>> schnorr.verify(pk, b"hello", schnorr.sign(schnorr.load_secret(sk), b"hello"))
            True
        """
        return SECRET.loaded(self._use, self._secret(data))

    def load_public(self, data: PublicKeyLike) -> PublicKey:
        """Validate a public key once, and give it tables that make verification faster.

        Args:
            data: The x-only public key, of 32 bytes.

        Returns:
            A `PublicKey`, which this scheme accepts wherever it accepts the bytes.

        Raises:
            InvalidKey: The key has the wrong length, is no point's x, or is for another curve.

        Example:
            >>> from miracl_core.schemes import Schnorr
            >>> schnorr = Schnorr("secp256k1")
            >>> sk, pk = schnorr.keygen()
            >>> schnorr.verify(schnorr.load_public(pk), b"hello", schnorr.sign(sk, b"hello"))
            True
        """
        point, x = self._public(data)
        return PUBLIC.loaded(self._use, _Public(point.precompute(), x))

    def sign(self, sk: SecretKeyLike, msg: BytesLike, *, aux: BytesLike | None = None) -> bytes:
        """Sign a message with BIP 340.

        Args:
            sk: The signer's secret key, as bytes or from `load_secret`.
            msg: The message, of any length. Bitcoin and Nostr sign a 32-byte hash as the message.
            aux: 32 bytes that go into the nonce, against faults and side channels. By default they
                are random. Fixed ones are safe too, and make signing deterministic.

        Returns:
            The signature, 64 bytes: the nonce point's x, and then s.

        Raises:
            InvalidKey: The secret key is malformed, out of range, or for another scheme or curve.
            InvalidParameter: `aux` is not 32 bytes.
        """
        key, message = self._secret(sk), as_bytes(msg)
        extra = random_bytes(None, _SIZE) if aux is None else as_bytes(aux)
        if len(extra) != _SIZE:
            raise InvalidParameter(f"aux is {_SIZE} bytes, got {len(extra)}")
        masked = self._bits.xor(key.scalar.to_bytes(), _hash(_AUX, extra))
        # A nonce of 0 would take a preimage of SHA-256, and then `_even` raises.
        k, r = self._even(internal.reduced(self.curve.Fr, [_hash(_NONCE, masked + key.x, message)]))
        return r + (k + self._challenge(r, key.x, message) * key.scalar).to_bytes()

    def verify(self, pk: PublicKeyLike, msg: BytesLike, sig: BytesLike) -> bool:
        """Check a BIP 340 signature.

        Args:
            pk: The signer's x-only public key, as bytes or from `load_public`.
            msg: The message that was signed.
            sig: The signature, 64 bytes. Taproot may add a byte for its hash type: leave that out.

        Returns:
            True if the signature is valid. A malformed key or signature gives False, not an error.

        Raises:
            InvalidKey: The key may be good but cannot be used: it is a whole point (pass
                `x_only(pk)`) or the content of a key file, or was loaded for another scheme.
        """
        curve, message, data = self.curve, as_bytes(msg), as_bytes(sig)
        if (key := verifying_key(self._public, pk)) is None:
            if not isinstance(pk, PublicKey) and _is_whole_point(as_bytes(pk)):
                raise InvalidKey(f"not a public key for {self._use[0]}: {_WHOLE_POINT}")
            return False
        r, s = data[:_SIZE], int.from_bytes(data[_SIZE:])
        if len(data) != 2 * _SIZE or s >= curve.order:
            return False
        e = self._challenge(r, key.x, message)
        point = internal.fixed_generator(curve.G1) * curve.Fr(s) + key.point * -e
        return not point.is_identity() and point.x.to_bytes() == r and point.y.sign() == 0
