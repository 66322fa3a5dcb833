"""BLS keys: deriving, writing and reading them."""

from __future__ import annotations

import hashlib
from typing import Any

from .. import kdf
from .._algebra import internal
from .._algebra.curve import Curve
from .._algebra.field import Field, FieldElement
from .._algebra.formats import points as formats
from .._algebra.point import Point
from .._backends.select import bitwise
from .._base.arguments import BytesLike, Rng, as_bytes, as_int, random_bytes
from .._base.errors import InvalidEncoding, InvalidKey, InvalidParameter
from ._keys import PUBLIC, SECRET, KeyBytes, KeyPair, PublicKey, PublicKeyLike, SecretKeyLike
from ._scheme import PairingScheme, finite, standard_point

SALT = b"BLS-SIG-KEYGEN-SALT-"
MIN_KEY_MATERIAL = 32


def hkdf_mod_r(
    scalars: Field, salt: bytes, ikm: bytes, info: bytes, length: int, hash: str
) -> FieldElement:
    okm = kdf.hkdf(ikm + b"\0", length, salt=salt, info=info + length.to_bytes(2), hash=hash)
    return internal.reduced(scalars, [okm])


def key_gen(scalars: Field, ikm: bytes, info: bytes, salt: bytes | None, hash: str) -> FieldElement:
    """KeyGen of draft-irtf-cfrg-bls-signature, version 5. None is the salt of version 4."""
    length = -(-3 * scalars.order.bit_length() // 16)
    if salt is None:
        salt = hashlib.new(hash, SALT).digest()
    while not (secret := hkdf_mod_r(scalars, salt, ikm, info, length, hash)):
        salt = hashlib.new(hash, salt).digest()
    return secret


def lamport_digest(parent: bytes, index: int, backend: str) -> bytes:
    """EIP-2333's parent_SK_to_lamport_PK: the key material of a child."""
    digest = hashlib.sha256()
    for ikm in (parent, bitwise(backend).xor(parent, b"\xff" * len(parent))):
        chunks = kdf.hkdf(ikm, 255 * 32, salt=index.to_bytes(4))
        for start in range(0, len(chunks), 32):
            digest.update(hashlib.sha256(chunks[start : start + 32]).digest())
    return digest.digest()


class _PublicBytes(KeyBytes):
    """A public key that remembers its format too, as another may read it as another point."""

    format: str


class BLSKeys(PairingScheme):
    """The base of `BLS`: its keys, the groups of keys and of signatures, and their encoding."""

    _format: str | None = None

    def __init__(self, curve: str | Curve, *, scheme: str, signatures: str, **options: Any) -> None:
        super().__init__(curve, scheme=scheme, signatures=signatures, **options)
        self._scheme, self._signatures = scheme, signatures
        groups = self.curve.G1, self.curve.G2
        self._signed_in, self._keys_in = groups if signatures == "G1" else groups[::-1]
        self._format = options.get("format", self._format)
        self.format = formats.resolve(self._signed_in, self._format)
        formats.resolve(self._keys_in, self._format)

    def _signature(self, data: BytesLike) -> Point:
        return standard_point(self._signed_in, as_bytes(data), self._format)

    def _write_scalar(self, secret: FieldElement) -> bytes:
        return secret.to_bytes()

    def _derive(self, ikm: bytes, info: bytes, salt: bytes | None) -> FieldElement:
        return key_gen(self.curve.Fr, ikm, info, salt, internal.suite(self.curve).hash)

    def _write_public(self, key: Point) -> bytes:
        group = self._keys_in
        data = PUBLIC.marked((group.name, group), key.to_bytes(self._format), _PublicBytes)
        assert isinstance(data, _PublicBytes)
        data.format = self.format
        return data

    def _public_bytes(self, secret: FieldElement) -> bytes:
        return self._write_public(secret * internal.fixed_generator(self._keys_in))

    def _key_pair(self, secret: FieldElement) -> KeyPair:
        data = SECRET.marked(self._secret_use, self._write_scalar(secret))
        return KeyPair(data, self._public_bytes(secret))

    def _public(self, key: PublicKeyLike) -> Point:
        group = self._keys_in
        written = key.format if isinstance(key, _PublicBytes) else self.format

        def read(data: bytes) -> Point:
            # Two formats may have one layout, and then either's keys will do.
            if written != self.format and (
                group.from_bytes(data, written).to_bytes(self._format) != data
            ):
                raise InvalidEncoding(f"it is in the {written} format, not in {self.format}")
            return finite(standard_point(group, data, self._format))

        return PUBLIC.open(key, (group.name, group), read)

    def _derived_pair(self, ikm: bytes, info: bytes, salt: BytesLike | None) -> KeyPair:
        return self._key_pair(self._derive(ikm, info, None if salt is None else as_bytes(salt)))

    def keygen(self, rng: Rng | None = None) -> KeyPair:
        """Make a new key pair, by `derive_key` on 32, 48 or 64 random bytes, by the curve's level.

        Args:
            rng: An object with `randbytes(n)`, for repeatable tests. By default the operating
                system's randomness is used.

        Returns:
            A `KeyPair` of a big-endian scalar and an encoded point.
        """
        return self.derive_key(random_bytes(rng, internal.suite(self.curve).level // 4))

    def derive_key(
        self, ikm: BytesLike, *, info: BytesLike = b"", salt: BytesLike | None = None
    ) -> KeyPair:
        """Derive a key pair from secret key material.

        This is the draft's KeyGen, and by default gives EIP-2333's master key too. Chia's keys need
        the salt in the example. `compat.BLS` follows an early draft instead, as MIRACL Core does.

        Args:
            ikm: At least 32 secret bytes; in `compat.BLS`, at most 64.
            info: A label, to derive several keys from one `ikm`. `compat.BLS` takes none.
            salt: HKDF's salt, used as it is. None means the hash of `b"BLS-SIG-KEYGEN-SALT-"`, as
                in EIP-2333. `compat.BLS` takes none.

        Returns:
            A `KeyPair`, which is always the same for the same arguments.

        Raises:
            InvalidKey: The key material is too short or too long.
            InvalidParameter: `compat.BLS` was given an `info` or a `salt`.

        Example:
            >>> from miracl_core.schemes import BLS
            >>> chia = BLS("BLS12381", scheme="aug")
            >>> chia.derive_key(bytes(range(32)), salt=b"BLS-SIG-KEYGEN-SALT-").secret.hex()
            '4a18022aa9097511134fcf6c024da289058c76d14de712ba264e50e306b6d6e3'
        """
        if len(material := as_bytes(ikm)) < MIN_KEY_MATERIAL:
            raise InvalidKey(f"key material must be at least 32 bytes, got {len(material)}")
        return self._derived_pair(material, as_bytes(info), salt)

    def derive_child(
        self, sk: SecretKeyLike, index: int, *, salt: BytesLike | None = None
    ) -> KeyPair:
        """Derive a child key pair from a secret key, as in EIP-2333's tree of keys.

        `compat.BLS` ends with its own key derivation, so its children are not EIP-2333's.

        Args:
            sk: The parent's secret key, as bytes or from `load_secret`.
            index: The child's number, from 0 to 2^32 - 1.
            salt: As in `derive_key`. With `b"BLS-SIG-KEYGEN-SALT-"` this is Chia's hardened child.

        Returns:
            The child's `KeyPair`.

        Raises:
            InvalidKey: The secret key is malformed, out of range, or for another scheme or curve.
            InvalidParameter: The index is out of range, or `compat.BLS` was given a `salt`.

        Example:
            >>> from miracl_core.schemes import BLS
            >>> bls = BLS("BLS12381", scheme="pop")
            >>> key = bls.keygen()
            >>> for index in (12381, 3600, 0):  # The path m/12381/3600/0.
            ...     key = bls.derive_child(key.secret, index)
            >>> len(key.public)
            48
        """
        if not 0 <= (index := as_int(index, "index")) < 2**32:
            raise InvalidParameter("index must be from 0 to 2**32 - 1")
        material = lamport_digest(self._scalar(sk).to_bytes(), index, self.curve.backend)
        return self._derived_pair(material, b"", salt)

    def public_key(self, secret: SecretKeyLike) -> bytes:
        """Return the public key of a secret key, or of a share from `split_key`.

        Args:
            secret: A secret key, as bytes or from `load_secret`.

        Raises:
            InvalidKey: The secret key is malformed, out of range, or for another scheme or curve.

        Example:
            >>> from miracl_core.schemes import BLS
            >>> bls = BLS("BLS12381", scheme="basic")
            >>> sk, pk = bls.keygen()
            >>> bls.public_key(sk) == pk
            True
        """
        return self._public_bytes(self._scalar(secret))

    def load_public(self, data: PublicKeyLike) -> PublicKey:
        """Validate a public key once, for use many times.

        A key in G2 also gets tables that make its pairings faster. This does not check a proof of
        possession.

        Args:
            data: The public key, a point as `keygen` writes it.

        Returns:
            A `PublicKey`, which is accepted wherever the bytes are.

        Raises:
            InvalidKey: The key is malformed, the identity, outside the prime-order subgroup, or for
                another scheme or curve.

        Example:
            >>> from miracl_core.schemes import BLS
            >>> bls = BLS("BLS12381", scheme="basic")
            >>> sk, pk = bls.keygen()
            >>> bls.verify(bls.load_public(pk), b"hello", bls.sign(sk, b"hello"))
            True
        """
        return PUBLIC.loaded(
            (self._keys_in.name, self._keys_in), internal.with_lines(self._public(data))
        )
