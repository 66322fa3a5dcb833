"""Keys that are a scalar and its multiple of G1's generator: the standard's, and MIRACL Core's."""

from __future__ import annotations

from .._algebra import internal
from .._algebra.field import FieldElement
from .._algebra.point import Point
from .._backends.select import bitwise
from .._base.arguments import BytesLike, Rng, as_bytes
from .._base.errors import InvalidEncoding, InvalidKey
from . import _miracl_scalars
from ._keys import PUBLIC, SECRET, KeyPair, PublicKey, PublicKeyLike, SecretKeyLike
from ._scheme import CurveScheme, finite, redrawn


def clamped(data: bytes, top: int, low: int, backend: str) -> bytes:
    """Set bit `top` of a big-endian number, and clear all above it and the `low` lowest."""
    size = len(data)
    keep, bit = ((1 << top) - (1 << low)).to_bytes(size), (1 << top).to_bytes(size)
    return bitwise(backend).mask(data, keep, bit)


class CurveKeys(CurveScheme):
    """The base of schemes whose secret is a scalar, and whose public key is a point of G1.

    A public key is written as `_format` and `_compressed` say, and read compressed or not.
    """

    _format: str | None = None
    _compressed: bool | None = None

    def _write_point(self, point: Point) -> bytes:
        data = point.to_bytes(self._format, compressed=self._compressed)
        return PUBLIC.marked(self._public_use, data)

    def _read_point(self, data: bytes) -> Point:
        return finite(self.curve.G1.from_bytes(data, self._format))

    def _read_scalar(self, data: bytes) -> FieldElement:
        try:
            return super()._read_scalar(data)
        except InvalidEncoding as error:
            hint = "; an EdDSA seed is no scalar" * internal.facts(self.curve).has_eddsa
            raise InvalidEncoding(f"{error}{hint}") from None

    def _public(self, key: PublicKeyLike) -> Point:
        return PUBLIC.open(key, self._public_use, self._read_point)

    def _times_generator(self, k: FieldElement) -> Point:
        return internal.fixed_generator(self.curve.G1) * k

    def _draw(self, rng: Rng | None) -> FieldElement:
        return redrawn(lambda: self.curve.Fr.random(rng))

    def _pair(self, secret: bytes) -> KeyPair:
        return KeyPair(SECRET.marked(self._secret_use, secret), self.public_key(secret))

    def keygen(self, rng: Rng | None = None) -> KeyPair:
        """Make a new key pair.

        Args:
            rng: An object with `randbytes(n)`, for repeatable tests. By default the operating
                system's randomness is used.

        Returns:
            A `KeyPair`. The secret is a big-endian scalar as long as the order, and the public key
            an encoded point.
        """
        return self._pair(self._draw(rng).to_bytes())

    def public_key(self, secret: SecretKeyLike) -> bytes:
        """Return the public key of a secret key, encoded as `keygen` encodes it.

        Args:
            secret: A secret key, as bytes or from `load_secret`.

        Raises:
            InvalidKey: The secret key is malformed, out of range, or for another scheme or curve.

        Example:
            >>> from miracl_core.schemes import ECDSA
            >>> ecdsa = ECDSA("secp256k1")
            >>> sk, pk = ecdsa.keygen()
            >>> ecdsa.public_key(sk) == pk
            True
        """
        return self._write_point(self._times_generator(self._scalar(secret)))

    def load_public(self, data: PublicKeyLike) -> PublicKey:
        """Validate a public key once, for use many times.

        Except on Montgomery curves the key gets tables, which cost a few uses to make, and then
        make each use several times as fast.

        Args:
            data: The public key, a point in the format that `keygen` writes, compressed or not.

        Returns:
            A `PublicKey`, which is accepted wherever the bytes are.

        Raises:
            InvalidKey: The key is malformed, the identity, outside the prime-order subgroup, or for
                another scheme or curve.

        Example:
            >>> from miracl_core.schemes import ECDSA
            >>> ecdsa = ECDSA("secp256k1")
            >>> sk, pk = ecdsa.keygen()
            >>> ecdsa.verify(ecdsa.load_public(pk), b"hello", ecdsa.sign(sk, b"hello"))
            True
        """
        return PUBLIC.loaded(self._public_use, self._public(data).precompute())


class MiraclKeys(CurveKeys):
    """The base of schemes with MIRACL Core's keys.

    A secret is as long as a coordinate, and may exceed the order. A point is written uncompressed.
    """

    _format, _compressed = "miracl", False

    def _read_scalar(self, data: bytes) -> FieldElement:
        return _miracl_scalars.read(self.curve, data)

    def _draw(self, rng: Rng | None) -> FieldElement:
        return redrawn(lambda: _miracl_scalars.draw_below_order(self.curve, rng))

    @property
    def _is_clamped(self) -> bool:
        """Whether secrets are clamped: on built-in Edwards and Montgomery curves only.

        MIRACL Core's rule needs a cofactor of 4 or 8, which a user's curve need not have.
        """
        return self.curve.form != "weierstrass" and internal.facts(self.curve).is_built_in

    def derive_key(self, raw: BytesLike) -> KeyPair:
        """Return the key pair that MIRACL Core makes from your own random bytes.

        Nothing is hashed: the bytes are the secret, clamped on the built-in Edwards and Montgomery
        curves.

        Args:
            raw: Uniformly random bytes, as many as a secret from `keygen` has: 32 on P-256.

        Raises:
            InvalidKey: The length is wrong, or the secret is zero modulo the order.

        Example:
            >>> from miracl_core import compat
            >>> int.from_bytes(compat.ECDH("NIST256").derive_key((5).to_bytes(32)).secret)
            5
        """
        curve, secret = self.curve, as_bytes(raw)
        if len(secret) != (size := _miracl_scalars.size(curve)):
            raise InvalidKey(f"a secret on {curve.name} is {size} bytes, got {len(secret)}")
        if self._is_clamped:
            low = curve.cofactor.bit_length() - 1
            secret = clamped(secret, 8 * size - low + 1, low, curve.backend)
        return self._pair(secret)

    def keygen(self, rng: Rng | None = None) -> KeyPair:
        """Make a new key pair, as MIRACL Core does.

        Args:
            rng: An object with `randbytes(n)`, for repeatable tests. By default the operating
                system's randomness is used. `compat.Rng(seed)` gives MIRACL Core's key for that
                seed.

        Returns:
            A `KeyPair`. The secret is big-endian and as long as p, and the public key is an
            uncompressed point in the format "miracl".
        """
        if self._is_clamped:
            return self.derive_key(
                _miracl_scalars.draw_bits(rng, 8 * internal.element_size(self.curve.Fp))
            )
        return self.derive_key(_miracl_scalars.write(self._draw(rng)))
