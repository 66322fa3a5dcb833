"""What RSA's signatures and encryption share: keys, a hash, and the mask MGF1 (RFC 8017)."""

from __future__ import annotations

from .._backends.interface.modular import MAX_BITS
from .._backends.select import bitwise
from .._base.arguments import BytesLike, Rng, as_bytes, as_int
from .._base.errors import InvalidKey, InvalidParameter
from .._base.hashes import DIGEST_SIZES, digest, hash_name
from . import _rsa_der
from ._keys import KeyPair, PublicKeyLike, SecretKeyLike
from ._modular_scheme import MIN_NEW_BITS, ModularScheme
from ._rsa_keys import RsaPublic, RsaSecret, generate


class RsaScheme(ModularScheme[RsaSecret, RsaPublic]):
    """The base of the three RSA schemes, which take each other's keys."""

    def __init__(self, hash: str, backend: str | None, **options: object) -> None:
        self.hash = hash_name(hash)
        self._hash_size = DIGEST_SIZES[hash]
        super().__init__("RSA", backend, hash=hash, **options)

    def _read_secret(self, data: bytes) -> RsaSecret:
        return RsaSecret(*_rsa_der.read_secret(data), self.backend)

    def _read_public(self, data: bytes) -> RsaPublic:
        return RsaPublic(*_rsa_der.read_public(data), self.backend)

    def _check_mark(self, key: RsaPublic) -> None:
        if key.mark is not None:
            raise InvalidKey(f"the key is only for PSS: use RSAPSS, not {type(self).__name__}")

    def _any_public(self, key: PublicKeyLike) -> RsaPublic:
        """Return a public key, whatever its mark."""
        return super()._public(key)

    # The mark is checked here, and not in reading, as a loaded key may be from another scheme.
    def _secret(self, key: SecretKeyLike) -> RsaSecret:
        secret = super()._secret(key)
        self._check_mark(secret.public)
        return secret

    def _public(self, key: PublicKeyLike) -> RsaPublic:
        public = self._any_public(key)
        self._check_mark(public)
        return public

    def keygen(self, bits: int = 3072, *, rng: Rng | None = None) -> KeyPair:
        """Make a new key pair, whose public exponent is 65537.

        Args:
            bits: The length of the modulus, an even number from 2048 to 8192.
            rng: An object with `randbytes(n)`, for repeatable tests. By default the operating
                system's randomness is used.

        Returns:
            A `KeyPair` of PKCS #8 DER and SubjectPublicKeyInfo DER, which all three RSA schemes
            take.

        Raises:
            InvalidParameter: The length is odd or out of range.
        """
        if not MIN_NEW_BITS <= (bits := as_int(bits, "bits")) <= MAX_BITS or bits % 2:
            raise InvalidParameter(f"bits must be even, and from {MIN_NEW_BITS} to {MAX_BITS}")
        key = generate(bits, rng, self.backend)
        return KeyPair(_rsa_der.write_secret(key), _rsa_der.write_public(key.public))

    def public_key(self, secret: SecretKeyLike) -> bytes:
        """Return the public key of a secret key, as SubjectPublicKeyInfo DER.

        A key that is marked for PSS alone keeps its mark.

        Args:
            secret: A secret key, as PKCS #8 DER or from `load_secret`.

        Raises:
            InvalidKey: The key is not valid, or is marked for PSS and this is another scheme.

        Example:
            >>> from miracl_core.schemes import RSAPSS
            >>> sk, pk = RSAPSS().keygen(2048)
            >>> RSAPSS().public_key(sk) == pk
            True
        """
        key = self._secret(secret).public
        return _rsa_der.write_public(key.numbers, key.mark)

    def _digest(self, data: BytesLike) -> bytes:
        return digest(self.hash, as_bytes(data))

    def _masked(self, data: bytes, seed: bytes) -> bytes:
        """Apply MGF1's mask (appendix B.2.1)."""
        counters = range(-(-len(data) // self._hash_size))
        mask = b"".join(digest(self.hash, seed + i.to_bytes(4)) for i in counters)
        return bitwise(self.backend).xor(data, mask[: len(data)])
