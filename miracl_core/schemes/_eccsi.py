"""ECCSI, the identity-based signatures of RFC 6507, whose names are used here."""

from __future__ import annotations

from typing import NamedTuple

from .._algebra import internal
from .._algebra.curve import Curve
from .._algebra.field import FieldElement
from .._algebra.point import Point
from .._base.arguments import BytesLike, Rng, as_bytes
from .._base.errors import InvalidEncoding
from .._base.hashes import digest
from .._base.published import published
from ._curve_keys import CurveKeys
from ._keys import SECRET, PublicKeyLike, SecretKey, SecretKeyLike
from ._scheme import or_false, redrawn
from ._signatures import verifying_key


class _SigningKey(NamedTuple):
    ssk: FieldElement
    pvt: bytes
    hs: bytes


@published("miracl_core.schemes")
class ECCSI(CurveKeys):
    """ECCSI, the identity-based signatures of RFC 6507.

    An authority makes its keys with `keygen`, and issues a signing key for each identity with
    `extract`. A verifier needs only the authority's public key and the signer's identity. Points
    are uncompressed, in SEC 1's format.

    Args:
        curve: A Weierstrass curve, by name or as a `Curve`. The RFC's example uses "P-256".

    Attributes:
        curve: The `Curve` object.
        hash: "sha256", "sha384" or "sha512", by the curve's security level.

    Raises:
        InvalidParameter: The curve has another form.

    Example:
        >>> from miracl_core.schemes import ECCSI
        >>> eccsi = ECCSI("P-256")
        >>> master, authority = eccsi.keygen()
        >>> sk = eccsi.extract(master, b"sensor 7")
        >>> eccsi.verify(authority, b"sensor 7", b"21 C", eccsi.sign(sk, b"21 C"))
        True
    """

    _format, _compressed = "sec1", False

    def __init__(self, curve: str | Curve) -> None:
        super().__init__(curve)
        self._require_form("weierstrass")
        self.hash, self._size = self._hash_name(None), internal.element_size(self.curve.Fp)
        self._use = f"ECCSI on {self.curve.name}", self.curve

    def _hash(self, *parts: bytes) -> bytes:
        return digest(self.hash, b"".join(parts))

    def _number(self, data: bytes) -> FieldElement:
        return internal.reduced(self.curve.Fr, [data])

    def _hs(self, kpak: Point, identity: bytes, pvt: Point) -> bytes:
        g, kpak_bytes, pvt_bytes = map(self._write_point, (self.curve.G1.generator, kpak, pvt))
        return self._hash(g, kpak_bytes, identity, pvt_bytes)

    def _uncompressed(self, data: bytes) -> Point:
        if len(data) != 2 * self._size + 1:
            raise InvalidEncoding("it is cut short, or too long")
        return self._read_point(data)

    def _read_signing_key(self, data: bytes) -> _SigningKey:
        """Read a signing key, and validate it as section 5.1.2 requires."""
        start, size = internal.element_size(self.curve.Fr), 2 * self._size + 1
        pvt, kpak = (self._uncompressed(data[i : i + size]) for i in (start, start + size))
        ssk, hs = self._read_scalar(data[:start]), self._hs(kpak, data[start + 2 * size :], pvt)
        if not ssk or self._times_generator(ssk) != kpak + pvt * self._number(hs):
            raise InvalidEncoding("its SSK and PVT do not belong to its KPAK and identity")
        return _SigningKey(ssk, data[start : start + size], hs)

    def load_secret(self, data: SecretKeyLike) -> SecretKey:
        """Validate a master secret or a signing key once, for use many times.

        Args:
            data: The master secret from `keygen`, or a signing key from `extract`. Their lengths
                tell them apart.

        Returns:
            A `SecretKey`, which is accepted wherever the bytes are.

        Raises:
            InvalidKey: The key is malformed or for another scheme or curve, or the parts of a
                signing key do not belong together.

        Example:
            >>> from miracl_core.schemes import ECCSI
            >>> eccsi = ECCSI("P-256")
            >>> master, authority = eccsi.keygen()
            >>> key = eccsi.load_secret(eccsi.extract(master, b"sensor 7"))
            >>> eccsi.verify(authority, b"sensor 7", b"21 C", eccsi.sign(key, b"21 C"))
            True
        """
        if isinstance(data, SecretKey):
            is_master = not SECRET.is_loaded_for(data, self._use)
        else:
            is_master = len(as_bytes(data)) <= internal.element_size(self.curve.Fr)
        if is_master:
            return super().load_secret(data)
        return SECRET.loaded(self._use, SECRET.open(data, self._use, self._read_signing_key))

    def extract(
        self, master: SecretKeyLike, identity: BytesLike, *, rng: Rng | None = None
    ) -> bytes:
        """Issue a new signing key for an identity (RFC 6507, section 5.1.1).

        Args:
            master: The authority's master secret, as bytes or from `load_secret`.
            identity: The signer's name, as any bytes.
            rng: An object with `randbytes(n)`, for repeatable tests. By default the operating
                system's randomness is used.

        Returns:
            The signing key, which is secret: the RFC's SSK, PVT and KPAK, and the identity, joined.

        Raises:
            InvalidKey: The secret key is malformed, out of range, or for another scheme or curve.
        """
        ksak, name = self._scalar(master), as_bytes(identity)
        kpak = self._times_generator(ksak)

        def attempt() -> bytes:
            pvt = self._times_generator(v := self._draw(rng))
            ssk = ksak + (hs := self._number(self._hs(kpak, name, pvt))) * v
            points = self._write_point(pvt) + self._write_point(kpak)
            return ssk.to_bytes() + points + name if hs and ssk else b""

        return redrawn(attempt)

    def sign(self, sk: SecretKeyLike, msg: BytesLike, *, rng: Rng | None = None) -> bytes:
        """Sign a message in the name of an identity (RFC 6507, section 5.2.1).

        Args:
            sk: The signing key from `extract`, as bytes or from `load_secret`.
            msg: The message itself, of any length.
            rng: An object with `randbytes(n)`, for repeatable tests. By default the operating
                system's randomness is used. Two signatures from the same draws give the key away.

        Returns:
            The signature: the RFC's r, s and PVT, joined, which is 129 bytes on P-256.

        Raises:
            InvalidKey: The signing key is malformed, or its parts do not belong together.
        """
        key, message = SECRET.open(sk, self._use, self._read_signing_key), as_bytes(msg)

        def attempt() -> bytes:
            x = self._times_generator(j := self._draw(rng)).x
            r = x.to_bytes()
            divisor = self._number(self._hash(key.hs, r, message)) + self._number(r) * key.ssk
            if not x or not divisor:
                return b""
            s = int(j / divisor)
            s = s if s < 256**self._size else self.curve.order - s
            return r + s.to_bytes(self._size) + key.pvt

        return redrawn(attempt)

    def verify(
        self, pk: PublicKeyLike, identity: BytesLike, msg: BytesLike, sig: BytesLike
    ) -> bool:
        """Check that an identity signed a message (RFC 6507, section 5.2.2).

        Args:
            pk: The authority's public key, as bytes or from `load_public`.
            identity: The signer's name, as it was given to `extract`.
            msg: The message that was signed.
            sig: The signature from `sign`.

        Returns:
            True if the signature is valid. A malformed key or signature gives False, not an error.

        Raises:
            InvalidKey: The key may be good but cannot be used: it is the content of a key file
                (pass `keyfiles.load(data).public`), or was loaded for another scheme or curve.
        """
        name, message, data, size = as_bytes(identity), as_bytes(msg), as_bytes(sig), self._size
        r, s = data[:size], int.from_bytes(data[size : 2 * size])
        if (kpak := verifying_key(self._public, pk)) is None:
            return False

        def check() -> bool:
            pvt = self._uncompressed(data[2 * size :])
            if not any(r) or not 0 < s < self.curve.order:
                return False
            hs = self._hs(kpak, name, pvt)
            y = pvt * self._number(hs) + kpak
            he = self._number(self._hash(hs, r, message))
            return (self._times_generator(he * s) + y * (self._number(r) * s)).x.to_bytes() == r

        return or_false(check)
