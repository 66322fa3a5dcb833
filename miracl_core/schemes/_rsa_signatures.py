"""RSA signatures, with PKCS #1 v1.5 or PSS padding (RFC 8017, sections 8 and 9)."""

from __future__ import annotations

from contextlib import suppress

from .._backends.interface.modular import MAX_BITS
from .._base import der
from .._base.arguments import BytesLike, Rng, as_bytes, as_int, random_bytes
from .._base.errors import InvalidEncoding, InvalidParameter
from .._base.hashes import DIGEST_SIZES, hash_name
from .._base.published import published
from . import _pss, _rsa_der
from ._keys import PublicKey, PublicKeyLike, SecretKeyLike
from ._rsa import RsaScheme
from ._rsa_keys import RsaPublic, check_size
from ._signatures import PKCS1, verifying_key


class _RsaSignature(RsaScheme):
    def _given(self, digest: BytesLike) -> bytes:
        if len(data := as_bytes(digest)) != self._hash_size:
            size = self._hash_size
            raise InvalidParameter(f"a {self.hash} digest is {size} bytes, got {len(data)}")
        return data

    def _encodes(self, key: RsaPublic, block: bytes, digest: bytes) -> bool:
        raise NotImplementedError

    def _verifying_key(self, pk: PublicKeyLike) -> RsaPublic | None:
        """Return None for a bad key. A good one that this scheme cannot use raises."""
        if (key := verifying_key(self._any_public, pk, PKCS1)) is not None:
            self._check_mark(key)
        elif not isinstance(pk, PublicKey):
            with suppress(InvalidEncoding):
                check_size(_rsa_der.read_public(as_bytes(pk))[0])
        return key

    def verify_digest(self, pk: PublicKeyLike, digest: BytesLike, sig: BytesLike) -> bool:
        """Check a signature on a message that you have already hashed.

        Args:
            pk: The signer's public key, as bytes or from `load_public`.
            digest: The message's hash under `self.hash`. Compute it yourself.
            sig: The signature, as long as the modulus.

        Returns:
            True if the signature is valid. A malformed key or signature gives False, not an error.

        Raises:
            InvalidKey: The key may be good but cannot be used, as in `verify`.
            InvalidParameter: The digest does not have the length of `self.hash`.

        Example:
            >>> from hashlib import sha256
            >>> from miracl_core.schemes import RSAPSS
            >>> pss = RSAPSS(hash="sha256")
            >>> sk, pk = pss.keygen(2048)
            >>> pss.verify_digest(pk, sha256(b"hello").digest(), pss.sign(sk, b"hello"))
            True
        """
        hashed, signature, key = self._given(digest), as_bytes(sig), self._verifying_key(pk)
        return key is not None and self._holds(key, hashed, signature)

    def _holds(self, key: RsaPublic, digest: bytes, signature: bytes) -> bool:
        return key.holds(signature) and self._encodes(key, key.power(signature), digest)

    def verify(self, pk: PublicKeyLike, msg: BytesLike, sig: BytesLike) -> bool:
        """Check an RSA signature.

        Args:
            pk: The signer's public key, as bytes or from `load_public`.
            msg: The message, which is hashed with `self.hash`.
            sig: The signature, as long as the modulus.

        Returns:
            True if the signature is valid. A malformed key or signature gives False, not an error.

        Raises:
            InvalidKey: The key may be good but cannot be used. It is PEM or PKCS #1 (pass
                `keyfiles.load(data).public`), was loaded for another algorithm, is not of 1024 to
                8192 bits, or has a mark for PSS that forbids this scheme, hash or salt.
        """
        return self.verify_digest(pk, self._digest(msg), sig)


@published("miracl_core.schemes")
class RSAPKCS1(_RsaSignature):
    """RSA signatures with PKCS #1 v1.5 padding (RFC 8017), which are deterministic.

    A secret key is PKCS #8 DER and a public key SubjectPublicKeyInfo DER, of 1024 to 8192 bits.
    There is no v1.5 encryption, which cannot be made safe: use `RSAOAEP`.

    Args:
        hash: "sha1", "sha224", "sha256", "sha384", "sha512", or "sha3_224" to "sha3_512".
        backend: "c" or "python". The default is `miracl_core.backend()`.

    Attributes:
        hash: The name of the hash in use.
        backend: The backend in use, "c" or "python".

    Raises:
        InvalidParameter: The hash is unknown.

    Example:
        >>> from miracl_core.schemes import RSAPKCS1
        >>> rsa = RSAPKCS1()
        >>> sk, pk = rsa.keygen(2048)
        >>> sig = rsa.sign(sk, b"hello")
        >>> rsa.verify(pk, b"hello", sig), len(sig)
        (True, 256)
    """

    def __init__(self, *, hash: str = "sha256", backend: str | None = None) -> None:
        super().__init__(hash, backend)
        self._algorithm = der.sequence(der.oid(_pss.HASH_OIDS[hash]), der.value(der.NULL))

    def _block(self, key: RsaPublic, digest: bytes) -> bytes:
        """Pad a digest (section 9.2).

        The longest DigestInfo is 83 bytes, so every key has room for the 8 bytes of least padding.
        """
        info = der.sequence(self._algorithm, der.value(der.OCTET_STRING, digest))
        return b"\0\1" + (b"\0" + info).rjust(key.size - 2, b"\xff")

    def _encodes(self, key: RsaPublic, block: bytes, digest: bytes) -> bool:
        # Nothing is parsed, since lax parsers have let signatures be forged for a small exponent.
        return block == self._block(key, digest)

    def sign_digest(self, sk: SecretKeyLike, digest: BytesLike) -> bytes:
        """Sign a message that you have already hashed.

        Args:
            sk: The signer's secret key, as bytes or from `load_secret`.
            digest: The message's hash under `self.hash`.

        Returns:
            The signature, as long as the modulus.

        Raises:
            InvalidKey: The key is not valid, or is marked for PSS alone.
            InvalidParameter: The digest does not have the length of `self.hash`.

        Example:
            >>> from hashlib import sha256
            >>> from miracl_core.schemes import RSAPKCS1
            >>> rsa = RSAPKCS1(hash="sha256")
            >>> sk, _ = rsa.keygen(2048)
            >>> rsa.sign_digest(sk, sha256(b"hello").digest()) == rsa.sign(sk, b"hello")
            True
        """
        key = self._secret(sk)
        return key.sign(self._block(key.public, self._given(digest)))

    def sign(self, sk: SecretKeyLike, msg: BytesLike) -> bytes:
        """Sign a message. The same key and message always give the same signature.

        Args:
            sk: The signer's secret key, as bytes or from `load_secret`.
            msg: The message, which is hashed with `self.hash`.

        Returns:
            The signature, as long as the modulus.

        Raises:
            InvalidKey: The key is not valid, or is marked for PSS alone.
        """
        return self.sign_digest(sk, self._digest(msg))


@published("miracl_core.schemes")
class RSAPSS(_RsaSignature):
    """RSA signatures with PSS padding (RFC 8017), which are randomised by a salt.

    A secret key is PKCS #8 DER and a public key SubjectPublicKeyInfo DER, of 1024 to 8192 bits. A
    key that is marked for PSS alone may name a hash, which must be this scheme's, and a least salt
    length, which is then the default. What its mark forbids raises `InvalidKey`, even in `verify`.

    Args:
        hash: "sha1", "sha224", "sha256", "sha384", "sha512", or "sha3_224" to "sha3_512". MGF1 uses
            it too.
        salt_length: The only length of salt to make or accept, in bytes. By default a new salt is
            as long as the digest, and any length is accepted.
        backend: "c" or "python". The default is `miracl_core.backend()`.

    Attributes:
        hash: The name of the hash in use.
        salt_length: The length of a new salt, unless the key's mark sets the default.
        backend: The backend in use, "c" or "python".

    Raises:
        InvalidParameter: The hash is unknown, or the salt length is not from 0 to 1024.

    Example:
        >>> from miracl_core.schemes import RSAPSS
        >>> pss = RSAPSS()
        >>> sk, pk = pss.keygen(2048)
        >>> pss.verify(pk, b"hello", pss.sign(sk, b"hello"))
        True
    """

    def __init__(
        self, *, hash: str = "sha256", salt_length: int | None = None, backend: str | None = None
    ) -> None:
        length = DIGEST_SIZES[hash_name(hash)] if salt_length is None else salt_length
        self.salt_length = as_int(length, "salt_length")
        if not 0 <= self.salt_length <= MAX_BITS // 8:
            raise InvalidParameter(f"salt_length must be from 0 to {MAX_BITS // 8} bytes")
        self._is_salt_fixed = salt_length is not None
        options = {"salt_length": self.salt_length} if self._is_salt_fixed else {}
        super().__init__(hash, backend, **options)

    def _check_mark(self, key: RsaPublic) -> None:
        """Refuse only a mark that is not supported. Signing and verifying check what it allows."""
        _pss.restriction(key.mark)

    def _salt_length(self, key: RsaPublic) -> int:
        """Return the length of a new salt, or raise if the key forbids this scheme's options."""
        if (least := _pss.restriction(key.mark)) is None:
            return self.salt_length
        # With such a key, OpenSSL by default verifies no other length than the least.
        length = self.salt_length if self._is_salt_fixed else least.salt_length
        least.check(self.hash, length)
        return length

    def _holds(self, key: RsaPublic, digest: bytes, signature: bytes) -> bool:
        self._salt_length(key)
        return super()._holds(key, digest, signature)

    def _room(self, key: RsaPublic) -> int:
        """Return the longest salt. A block has one bit less than the modulus."""
        return (key.bits + 6) // 8 - self._hash_size - 2

    def _block(self, key: RsaPublic, digest: bytes, salt: bytes) -> bytes:
        seal = self._digest(bytes(8) + digest + salt)
        masked = self._masked((b"\1" + salt).rjust(self._room(key) + 1, b"\0"), seal)
        return (int.from_bytes(masked + seal + b"\xbc") % (1 << key.bits - 1)).to_bytes(key.size)

    def _encodes(self, key: RsaPublic, block: bytes, digest: bytes) -> bool:
        """Take out the salt, which follows zeros and a 1, and encode again."""
        if (room := self._room(key)) < 0:
            return False
        end = key.size - 1 - self._hash_size
        unmasked = int.from_bytes(self._masked(block[end - room - 1 : end], block[end:-1]))
        # The mask also covers the spare bits of the first byte, which are no part of the block.
        padded = unmasked % (1 << key.bits - 1 - 8 * (self._hash_size + 1))
        salt = padded.to_bytes(room + 1).lstrip(b"\0")[1:]
        if self._is_salt_fixed and len(salt) != self.salt_length:
            return False
        if block != self._block(key, digest, salt):
            return False
        if least := _pss.restriction(key.mark):
            least.check(self.hash, len(salt))
        return True

    def sign_digest(self, sk: SecretKeyLike, digest: BytesLike, *, rng: Rng | None = None) -> bytes:
        """Sign a message that you have already hashed.

        Args:
            sk: The signer's secret key, as bytes or from `load_secret`.
            digest: The message's hash under `self.hash`.
            rng: An object with `randbytes(n)`, for repeatable tests. By default the operating
                system's randomness is used.

        Returns:
            The signature, as long as the modulus.

        Raises:
            InvalidKey: The key is not valid, or its mark forbids this hash or salt length.
            InvalidParameter: The digest does not have the length of `self.hash`, or the salt is too
                long for the key.

        Example:
            >>> from hashlib import sha256
            >>> from miracl_core.schemes import RSAPSS
            >>> pss = RSAPSS(hash="sha256")
            >>> sk, pk = pss.keygen(2048)
            >>> pss.verify(pk, b"hello", pss.sign_digest(sk, sha256(b"hello").digest()))
            True
        """
        key, hashed = self._secret(sk), self._given(digest)
        if (room := self._room(key.public)) < (length := self._salt_length(key.public)):
            raise InvalidParameter(f"with this key and hash, salt_length is at most {room}")
        return key.sign(self._block(key.public, hashed, random_bytes(rng, length)))

    def sign(self, sk: SecretKeyLike, msg: BytesLike, *, rng: Rng | None = None) -> bytes:
        """Sign a message, with a fresh salt.

        Args:
            sk: The signer's secret key, as bytes or from `load_secret`.
            msg: The message, which is hashed with `self.hash`.
            rng: An object with `randbytes(n)`, for repeatable tests. By default the operating
                system's randomness is used.

        Returns:
            The signature, as long as the modulus.

        Raises:
            InvalidKey: The key is not valid, or its mark forbids this hash or salt length.
            InvalidParameter: The salt is too long for the key: with a digest and 2 bytes more, it
                must fit in the modulus.
        """
        return self.sign_digest(sk, self._digest(msg), rng=rng)
