"""DSA (FIPS 186-4, section 4), with RFC 6979's nonces."""

from __future__ import annotations

import hmac

# A package comes before its modules, or a thread that imports it meanwhile can deadlock.
from .. import modular as _modular  # noqa: F401
from .._backends.interface.modular import MAX_BITS
from .._base import hashes
from .._base.arguments import BytesLike, Rng, as_bytes, as_int
from .._base.errors import InvalidKey, InvalidParameter
from .._base.published import published
from .._params.primality import ROUNDS
from ..modular._primes import OWN_KEY_ROUNDS
from ..modular._ring import Ring, to_bytes
from . import _group_der, _groups
from ._group_der import GroupKey
from ._groups import PrimeGroup
from ._keys import KeyPair, PublicKeyLike, SecretKeyLike
from ._modular_scheme import MIN_NEW_BITS, ModularScheme, require
from ._scheme import or_false
from ._signatures import (
    ENCODINGS,
    as_digest,
    leftmost_bits,
    nonces,
    read_pair,
    verifying_key,
    write_pair,
)

_MAX_ORDER_BITS = 512


class _Domain:
    """A validated group, with the arithmetic modulo p and modulo q."""

    def __init__(self, group: PrimeGroup, backend: str, p_rounds: int) -> None:
        if group.q.bit_length() > _MAX_ORDER_BITS:
            raise InvalidParameter(f"for DSA, q has at most {_MAX_ORDER_BITS} bits")
        self.field = _groups.validated(group, backend, p_rounds)
        self.group, self.g, self.scalars = group, to_bytes(group.g), Ring(group.q, backend)

    def is_scalar(self, secret: bytes) -> bool:
        """Say whether bytes as long as q are above 0 and below q, and show no more."""
        is_reduced = hmac.compare_digest(self.scalars.reduce(secret), secret)
        return is_reduced and not hmac.compare_digest(secret, bytes(len(secret)))

    def public_key(self, x: bytes) -> bytes:
        y = self.field.pow(self.g, x)
        return _group_der.write_public(GroupKey(_group_der.DSA, self.group, y))


_Key = tuple[_Domain, bytes]


@published("miracl_core.schemes")
class DSA(ModularScheme[_Key, _Key]):
    """DSA signatures (FIPS 186-4), made deterministic by the nonces of RFC 6979.

    It is here for existing keys and signatures: FIPS 186-5 no longer approves it for signing. A
    secret key is PKCS #8 DER and a public key SubjectPublicKeyInfo DER. Each states its group, with
    a p of 1024 to 8192 bits and a q of 160 to 512.

    Args:
        hash: "sha1", "sha224", "sha256", "sha384", "sha512", or "sha3_224" to "sha3_512".
        encoding: "der", or "raw" for r and then s, each as long as q.
        backend: "c" or "python". The default is `miracl_core.backend()`.

    Attributes:
        hash: The name of the hash in use.
        backend: The backend in use, "c" or "python".

    Raises:
        InvalidParameter: The hash or encoding is unknown.

    Example:
        >>> from miracl_core.schemes import DSA
        >>> dsa = DSA()
        >>> sk, pk = dsa.keygen()
        >>> dsa.verify(pk, b"hello", dsa.sign(sk, b"hello"))
        True
    """

    def __init__(
        self, *, hash: str = "sha256", encoding: str = "der", backend: str | None = None
    ) -> None:
        self.hash, self._encoding = hashes.hash_name(hash), encoding
        if encoding not in ENCODINGS:
            raise InvalidParameter('encoding must be "der" or "raw"')
        super().__init__("DSA", backend, hash=hash, encoding=encoding)

    def _domain(self, key: GroupKey, p_rounds: int) -> _Domain:
        try:
            return _Domain(key.group, self.backend, p_rounds)
        except InvalidParameter as error:
            raise InvalidKey(f"the DSA key's group is not valid: {error}") from None

    def _read_secret(self, data: bytes) -> _Key:
        key = _group_der.read_secret(data, [_group_der.DSA])
        domain = self._domain(key, OWN_KEY_ROUNDS)
        x = key.value.rjust(domain.scalars.size, b"\0")
        require(domain.is_scalar(x), "a secret DSA key is above 0 and below q")
        return domain, x

    def _read_public(self, data: bytes) -> _Key:
        key = _group_der.read_public(data, [_group_der.DSA])
        # A composite p could harm only the signer, and each round costs several verifications.
        domain = self._domain(key, 0)
        is_member = _groups.is_member(domain.field, key.group, int.from_bytes(key.value))
        require(is_member, "the public DSA key does not have the order q")
        return domain, key.value

    def generate_group(self, bits: int = 2048, *, rng: Rng | None = None) -> PrimeGroup:
        """Make a group that many keys may share, by `keygen(group=...)`.

        Args:
            bits: The length of p, from 2048 to 8192.
            rng: An object with `randbytes(n)`, for repeatable tests. By default the operating
                system's randomness is used.

        Returns:
            A `PrimeGroup` with a q of 256 bits. No seed is kept from which others could repeat its
            generation.

        Raises:
            InvalidParameter: The length is out of range.

        Example:
            >>> from miracl_core.schemes import DSA
            >>> dsa = DSA()
            >>> group = dsa.generate_group()
            >>> alice, bob = dsa.keygen(group=group), dsa.keygen(group=group)
        """
        if not MIN_NEW_BITS <= (bits := as_int(bits, "bits")) <= MAX_BITS:
            raise InvalidParameter(f"bits must be from {MIN_NEW_BITS} to {MAX_BITS}")
        return _groups.generate(bits, rng, self.backend)

    def keygen(
        self, bits: int | None = None, *, group: PrimeGroup | None = None, rng: Rng | None = None
    ) -> KeyPair:
        """Make a new key pair, in a new group or in one that you give.

        Args:
            bits: The length of p in a new group, from 2048, the default, to 8192.
            group: A group to use instead, such as `generate_group` returns. It is validated.
            rng: An object with `randbytes(n)`, for repeatable tests. By default the operating
                system's randomness is used.

        Returns:
            A `KeyPair` of PKCS #8 DER and SubjectPublicKeyInfo DER.

        Raises:
            InvalidParameter: The length is out of range, the group is not valid, or both are given.
        """
        if group is None:
            made = self.generate_group(MIN_NEW_BITS if bits is None else bits, rng=rng)
            domain = _Domain(made, self.backend, 0)
        elif not isinstance(group, PrimeGroup):
            raise TypeError(f"group must be a PrimeGroup, got {type(group).__name__}")
        elif bits is not None:
            raise InvalidParameter("give bits or a group, not both")
        else:
            domain = _Domain(group, self.backend, ROUNDS)
        x = _groups.random_exponent(domain.group.q, rng)
        secret = _group_der.write_secret(GroupKey(_group_der.DSA, domain.group, x))
        return KeyPair(secret, domain.public_key(x))

    def public_key(self, secret: SecretKeyLike) -> bytes:
        """Return the public key of a secret key, as SubjectPublicKeyInfo DER.

        Args:
            secret: A secret key, as PKCS #8 DER or from `load_secret`.

        Raises:
            InvalidKey: The key is malformed or out of range, or its group is not valid.

        Example:
            >>> from miracl_core.schemes import DSA
            >>> sk, pk = DSA().keygen()
            >>> DSA().public_key(sk) == pk
            True
        """
        domain, x = self._secret(secret)
        return domain.public_key(x)

    def sign_digest(self, sk: SecretKeyLike, digest: BytesLike) -> bytes:
        """Sign a message that you have already hashed.

        Args:
            sk: The signer's secret key, as bytes or from `load_secret`.
            digest: The hash of the message: 20, 28, 32, 48 or 64 bytes. If it is longer than q, its
                first bits are used.

        Returns:
            The signature, in the scheme's encoding.

        Raises:
            InvalidKey: The key is malformed or out of range, or its group is not valid.
            InvalidParameter: The digest has another length.

        Example:
            >>> from hashlib import sha256
            >>> from miracl_core.schemes import DSA
            >>> dsa = DSA(hash="sha256")
            >>> sk, pk = dsa.keygen()
            >>> dsa.verify(pk, b"hello", dsa.sign_digest(sk, sha256(b"hello").digest()))
            True
        """
        (domain, x), digest = self._secret(sk), as_digest(digest)
        scalars, q = domain.scalars, domain.group.q
        z = to_bytes(leftmost_bits(digest, q))
        candidates = filter(domain.is_scalar, nonces(q, x, digest, self.hash, b"", self.backend))
        while True:
            k = next(candidates)
            r = scalars.reduce(domain.field.pow(domain.g, k))
            s = scalars.mul_add(scalars.pow_vartime(k, q - 2), scalars.mul_add(x, r, z))
            if any(r) and any(s):
                return write_pair(r, s, self._encoding)

    def sign(self, sk: SecretKeyLike, msg: BytesLike) -> bytes:
        """Sign a message. The same key and message always give the same signature.

        Args:
            sk: The signer's secret key, as bytes or from `load_secret`.
            msg: The message, which is hashed with `self.hash`.

        Returns:
            The signature, in the scheme's encoding.

        Raises:
            InvalidKey: The key is malformed or out of range, or its group is not valid.
        """
        return self.sign_digest(sk, hashes.digest(self.hash, as_bytes(msg)))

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
            InvalidKey: The key is PEM (pass `keyfiles.load(data).public`), or was loaded for
                another scheme.
            InvalidParameter: The digest has another length.

        Example:
            >>> from hashlib import sha256
            >>> from miracl_core.schemes import DSA
            >>> dsa = DSA(hash="sha256")
            >>> sk, pk = dsa.keygen()
            >>> dsa.verify_digest(pk, sha256(b"hello").digest(), dsa.sign(sk, b"hello"))
            True
        """
        hashed, signature = as_digest(digest), as_bytes(sig)
        if (key := verifying_key(self._public, pk, None)) is None:
            return False
        domain, y = key

        def check() -> bool:
            q = domain.group.q
            r, s = map(int.from_bytes, read_pair(signature, domain.scalars.size, self._encoding))
            if not (0 < r < q and 0 < s < q):
                return False
            w = pow(s, -1, q)
            exponents = [to_bytes(u * w % q) for u in (leftmost_bits(hashed, q), r)]
            return int.from_bytes(domain.field.product([domain.g, y], exponents)) % q == r

        return or_false(check)

    def verify(self, pk: PublicKeyLike, msg: BytesLike, sig: BytesLike) -> bool:
        """Check a DSA signature.

        Args:
            pk: The signer's public key, as bytes or from `load_public`.
            msg: The message, which is hashed with `self.hash`.
            sig: The signature, in the scheme's encoding.

        Returns:
            True if the signature is valid. A malformed key or signature gives False, not an error.

        Raises:
            InvalidKey: The key is PEM (pass `keyfiles.load(data).public`), or was loaded for
                another scheme.
        """
        return self.verify_digest(pk, hashes.digest(self.hash, as_bytes(msg)), sig)
