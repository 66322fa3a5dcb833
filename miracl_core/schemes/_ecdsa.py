"""ECDSA (FIPS 186-5, section 6; SEC 1, section 4.1), with RFC 6979's nonces."""

from __future__ import annotations

from .._algebra import internal
from .._base import hashes
from .._base.arguments import BytesLike, Rng, as_bytes
from .._base.errors import InvalidEncoding, InvalidParameter
from .._base.published import published
from ._ecdsa_base import OPENSSL_HASH
from ._ecdsa_recovery import KeyRecovery
from ._keys import PublicKeyLike, SecretKeyLike
from ._signature_mistakes import read_pair_with_advice
from ._signatures import as_digest, verifying_key, write_pair


@published("miracl_core.schemes")
class ECDSA(KeyRecovery):
    """ECDSA signatures (FIPS 186-5), made deterministic by the nonces of RFC 6979.

    A secret key is a big-endian scalar as long as the order. A public key is a point in the curve's
    standard format, compressed or not.

    Args:
        curve: A Weierstrass, Edwards or binary curve, such as "P-256", by name or as a `Curve`.
        hash: "sha1", "sha224", "sha256", "sha384", "sha512", or "sha3_224" to "sha3_512". The
            default is "sha256", "sha384" or "sha512", by the curve's security level. OpenSSL's
            default is "sha256" on every curve.
        encoding: "der", or "raw" for r and then s, each as long as the order.
        low_s: Whether to make and accept only the lower of s and -s, as Bitcoin and Ethereum do. It
            needs a Weierstrass or binary curve.
        hedged: Whether to add 32 random bytes to each nonce, against fault attacks (RFC 6979,
            section 3.6).

    Attributes:
        curve: The `Curve` object.
        hash: The name of the hash in use.

    Raises:
        InvalidParameter: The hash or encoding is unknown, or the curve has the wrong form.

    Example:
        >>> from miracl_core.schemes import ECDSA
        >>> ecdsa = ECDSA("P-256")
        >>> sk, pk = ecdsa.keygen()
        >>> sig = ecdsa.sign(sk, b"hello")
        >>> ecdsa.verify(pk, b"hello", sig), ecdsa.verify(pk, b"hullo", sig)
        (True, False)
    """

    def sign_digest(self, sk: SecretKeyLike, digest: BytesLike, *, rng: Rng | None = None) -> bytes:
        """Sign a message that you have already hashed.

        Args:
            sk: The signer's secret key, as bytes or from `load_secret`.
            digest: The hash of the message: 20, 28, 32, 48 or 64 bytes. If it is too long for the
                curve, its start is used.
            rng: A source of random bytes for tests, as in `sign`.

        Returns:
            The signature, in the scheme's encoding.

        Raises:
            InvalidKey: The secret key is malformed, out of range, or for another scheme or curve.
            InvalidParameter: The digest has another length, or a deterministic scheme was given an
                `rng`.

        Example:
            >>> import hashlib
            >>> from miracl_core.schemes import ECDSA
            >>> ecdsa = ECDSA("P-256")
            >>> sk, pk = ecdsa.keygen()
            >>> ecdsa.verify(pk, b"hello", ecdsa.sign_digest(sk, hashlib.sha256(b"hello").digest()))
            True
        """
        return self._sign(sk, as_digest(digest), rng)

    def _sign(self, sk: SecretKeyLike, digest: bytes, rng: Rng | None = None) -> bytes:
        """Sign a digest of any length, as test vectors need."""
        r, s, _ = self._numbers(sk, digest, rng)
        return self._write(r, s)

    def sign(self, sk: SecretKeyLike, msg: BytesLike, *, rng: Rng | None = None) -> bytes:
        """Sign a message with ECDSA.

        Args:
            sk: The signer's secret key, as bytes or from `load_secret`.
            msg: The message, which is hashed with `self.hash`.
            rng: An object with `randbytes(n)`, for repeatable tests. By default the operating
                system's randomness is used. Only a hedged scheme and `compat.ECDSA` draw any.

        Returns:
            The signature, in the scheme's encoding.

        Raises:
            InvalidKey: The secret key is malformed, out of range, or for another scheme or curve.
            InvalidParameter: A deterministic scheme was given an `rng`.
        """
        return self._sign(sk, self._digest(msg), rng)

    def verify_digest(self, pk: PublicKeyLike, digest: BytesLike, sig: BytesLike) -> bool:
        """Check a signature on a message that you have already hashed.

        Hash the message yourself: anyone can forge a signature on a digest of their choosing.

        Args:
            pk: The signer's public key, as bytes or from `load_public`.
            digest: The hash of the message: 20, 28, 32, 48 or 64 bytes.
            sig: The signature, in the scheme's encoding.

        Returns:
            True if the signature is valid. A malformed key or signature gives False, not an error.

        Raises:
            InvalidKey: The key may be good but cannot be used: it is the content of a key file
                (pass `keyfiles.load(data).public`), or was loaded for another scheme or curve.
            InvalidParameter: The digest has another length.

        Example:
            >>> from hashlib import sha256
            >>> from miracl_core.schemes import ECDSA
            >>> ecdsa = ECDSA("secp256k1")
            >>> sk, pk = ecdsa.keygen()
            >>> ecdsa.verify_digest(pk, sha256(b"hello").digest(), ecdsa.sign(sk, b"hello"))
            True
        """
        return self._verify_vartime(pk, as_digest(digest), as_bytes(sig))

    def _verify_vartime(self, pk: PublicKeyLike, digest: bytes, sig: bytes) -> bool:
        """Verify a digest of any length, as test vectors need."""
        e = self._as_scalar(digest)
        if (key := verifying_key(self._public, pk)) is None:
            return False
        try:
            r, s = self._read(sig)
        except InvalidEncoding:
            return False
        (steps, table), (point, rows), size = self._steps, internal.key_handles(key), len(e)
        return steps.ecdsa_verify_vartime(table, point, rows, e, r.to_bytes(size), s.to_bytes(size))

    def verify(self, pk: PublicKeyLike, msg: BytesLike, sig: BytesLike) -> bool:
        """Check an ECDSA signature.

        A signature does not name its hash, and is valid only under the one that made it. OpenSSL's
        default is "sha256" on every curve, while ours follows the curve.

        Args:
            pk: The signer's public key, as bytes or from `load_public`.
            msg: The message, which is hashed with `self.hash`.
            sig: The signature, in the scheme's encoding.

        Returns:
            True if the signature is valid. A malformed key or signature gives False, not an error.

        Raises:
            InvalidKey: The key may be good but cannot be used: it is the content of a key file
                (pass `keyfiles.load(data).public`), or was loaded for another scheme or curve.
            InvalidParameter: The scheme was given no `hash`, and the signature is valid only under
                OpenSSL's default.
        """
        data = as_bytes(msg)
        if self._verify_vartime(pk, self._digest(data), as_bytes(sig)):
            return True
        if self._names_openssl and self.verify_digest(pk, hashes.digest(OPENSSL_HASH, data), sig):
            raise InvalidParameter(
                f"the signature is valid under {OPENSSL_HASH}, OpenSSL's default, and not under "
                f"{self.hash}, this curve's: say which you accept, with hash="
            )
        return False

    def der_to_raw(self, sig: BytesLike) -> bytes:
        """Convert a signature from DER to the raw encoding, whichever the scheme itself uses.

        Args:
            sig: A strict DER SEQUENCE of the INTEGERs r and s.

        Returns:
            r and then s, big-endian and each as long as a secret key: 64 bytes in all on P-256.

        Raises:
            InvalidEncoding: It is not strict DER, or r or s is too long for the curve.

        Example:
            >>> from miracl_core.schemes import ECDSA
            >>> raw = ECDSA("P-256").der_to_raw(bytes.fromhex("3006020105020107"))
            >>> raw == (5).to_bytes(32) + (7).to_bytes(32)
            True
        """
        return write_pair(*read_pair_with_advice(as_bytes(sig), self._size, "der"), "raw")

    def raw_to_der(self, sig: BytesLike) -> bytes:
        """Convert a signature from the raw encoding to DER, whichever the scheme itself uses.

        Args:
            sig: r and then s, big-endian and each as long as a secret key.

        Returns:
            A DER SEQUENCE of the INTEGERs r and s, as OpenSSL and X.509 use.

        Raises:
            InvalidEncoding: It has the wrong length.

        Example:
            >>> from miracl_core.schemes import ECDSA
            >>> ECDSA("P-256").raw_to_der((5).to_bytes(32) + (7).to_bytes(32)).hex()
            '3006020105020107'
        """
        return write_pair(*read_pair_with_advice(as_bytes(sig), self._size, "raw"), "der")
