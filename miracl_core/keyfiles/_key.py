"""A key, and writing it."""

from __future__ import annotations

import hmac
import os
from collections.abc import Mapping
from types import MappingProxyType

from .._algebra import internal
from .._algebra.curve import Curve
from .._base.arguments import BytesLike, MaybeNone, Rng, as_bool
from .._base.atomic import replacing
from .._base.frozen import Unstored, Value
from .._base.published import published
from ..schemes import PrimeGroup, _pss, _rsa_der
from . import _keystore, _kinds, _pem, _writing
from ._algorithm import Parts
from ._formats import ALGORITHMS
from ._lattices import LATTICES
from ._writing import NewPassword


@published("miracl_core.keyfiles")
class Key(Unstored, Value):
    """A validated private or public key, which can be written in the standard file formats.

    Get one from `load`, `read`, `Key.generate`, `Key.from_secret` or `Key.from_public`. Keys
    compare with `==`, and cannot be pickled. No repr or error shows a secret.

    The formats in which a key can be written are:

    - "pkcs8": any private key but BLS, and of ML-KEM and ML-DSA the seed if the key has it;
    - "spki": the public half of the same keys;
    - "sec1": a private EC key;
    - "pkcs1" and "pkcs1-public": a private RSA key, and its public half;
    - "traditional": a private DSA key, in OpenSSL's form;
    - "pkcs8-expanded" and "pkcs8-both": an ML-KEM or ML-DSA key expanded, or with its seed too;
    - "eip2335" and "eip2335-pbkdf2": a private BLS key, in a keystore under scrypt or PBKDF2;
    - "hex": the public half of a BLS key.

    A password encrypts PKCS#8 with AES-256-CBC, under 600,000 iterations of PBKDF2-HMAC-SHA256.
    It is text (taken as UTF-8), bytes, or a function that returns one. A secret that was read from
    an encrypted file is written in the clear only if the call says `password=False`. A keystore
    always needs a password.

    Example:
        >>> from miracl_core import keyfiles
        >>> from miracl_core.schemes import ECDSA
        >>> key = keyfiles.Key.generate("P-256")
        >>> signature = ECDSA(key.curve).sign(key.secret, b"hello")
        >>> peer = keyfiles.load(key.to_pem("spki"))
        >>> ECDSA(peer.curve).verify(peer.public, b"hello", signature)
        True
    """

    __slots__ = ("_parts",)
    _made_by = "keyfiles.load, Key.generate, Key.from_secret or Key.from_public"
    _parts: Parts

    @classmethod
    def _of(cls, parts: Parts) -> Key:
        self = object.__new__(cls)
        self._parts = parts
        return self

    @classmethod
    def generate(
        cls, curve: str | Curve, *, bits: int | None = None, rng: Rng | None = None
    ) -> Key:
        """Make a new private key.

        Args:
            curve: A curve or its name; "RSA"; "DSA"; a DH group's name, such as "ffdhe3072";
                "BLS"; or a parameter set, such as "ML-KEM-768" or "ML-DSA-65".
            bits: The length of the modulus, only for RSA (3,072 by default) and DSA (2,048).
            rng: A source of random bytes, for tests. By default, the operating system's.

        Returns:
            The private key, with its public half.

        Raises:
            InvalidParameter: No key file can hold a key on this curve, the group is unknown, or
                `bits` is out of range or does not apply.
            UnknownCurve: No curve has this name.

        Example:
            >>> from miracl_core import keyfiles
            >>> keyfiles.Key.generate("ED25519")
            <private Ed25519 key on ED25519>
        """
        return cls._of(_kinds.generate(curve, bits, rng))

    @classmethod
    def from_secret(cls, curve: str | Curve, secret: BytesLike) -> Key:
        """Make a private key from the secret bytes of a scheme.

        The secrets of RSA, DSA and DH are already DER, so give those to `load`.

        Args:
            curve: A Weierstrass or binary curve, ED25519, ED448, C25519 or X448, or its name;
                "BLS"; or a parameter set, such as "ML-KEM-768" or "ML-DSA-65".
            secret: A secret of EdDSA on ED25519 and ED448, and of ECDSA or ECDH on other curves;
                of `BLS` on BLS12381; or a lattice scheme's seed or expanded key.

        Returns:
            The private key, whose public half is derived.

        Raises:
            InvalidKey: The secret is not valid, or is known to be another scheme's.
            InvalidParameter: No key file can hold a key on this curve.
            UnknownCurve: No curve has this name.

        Example:
            >>> from miracl_core import keyfiles
            >>> from miracl_core.schemes import ECDSA
            >>> secret, public = ECDSA("P-256").keygen()
            >>> keyfiles.Key.from_secret("P-256", secret).public == public
            True
        """
        return cls._of(_kinds.from_secret(curve, secret))

    @classmethod
    def from_public(cls, curve: str | Curve, public: BytesLike) -> Key:
        """Make a public key from the public bytes of a scheme.

        Args:
            curve: A Weierstrass or binary curve, ED25519, ED448, C25519 or X448, or its name;
                "BLS"; or a parameter set, such as "ML-KEM-768" or "ML-DSA-65".
            public: A public key of the scheme that `from_secret` names. That of BLS is in G1.

        Returns:
            A key whose `secret` is None.

        Raises:
            InvalidKey: The bytes are not a valid public key.
            InvalidParameter: No key file can hold a key on this curve.
            UnknownCurve: No curve has this name.

        Example:
            >>> from miracl_core import keyfiles
            >>> from miracl_core.schemes import ECDSA
            >>> key = keyfiles.Key.from_public("P-256", ECDSA("P-256").keygen().public)
            >>> keyfiles.load(key.to_pem()) == key
            True
        """
        return cls._of(_kinds.from_public(curve, public))

    @property
    def algorithm(self) -> str:
        """The kind of key.

        It is "EC" (for ECDSA and ECDH), "Ed25519" or "Ed448" (EdDSA), "X25519" or "X448" (ECDH),
        "RSA", "RSA-PSS" (an RSA key that is marked as for PSS alone), "DSA", "DH", "BLS" (on
        BLS12381, with the public key in G1), or a parameter set such as "ML-KEM-768".
        """
        return self._parts.algorithm

    @property
    def curve(self) -> Curve | MaybeNone:
        """The key's curve, or None for RSA, DSA, DH, ML-KEM and ML-DSA."""
        return self._parts.curve

    @property
    def group(self) -> PrimeGroup | MaybeNone:
        """The group of a DSA or DH key, or None for any other."""
        return self._parts.group

    @property
    def parameter_set(self) -> int | MaybeNone:
        """The number that `MLKEM` or `MLDSA` takes for this key, or None for any other key."""
        return self._parts.parameter_set

    @property
    def metadata(self) -> Mapping[str, str]:
        """The "path", "description" and "uuid" that a keystore stated, or `with_metadata` gave.

        Nothing authenticates them, and `==` ignores them. A keystore that is written keeps them.
        """
        return MappingProxyType(self._parts.metadata)

    def with_metadata(self, *, path: str | None = None, description: str | None = None) -> Key:
        """Return a private BLS key with the path or description for its keystore.

        Args:
            path: Its place in EIP-2334's tree of keys, such as "m/12381/3600/0/0/0", or "". It is
                only a label, and derives nothing. None keeps what the key has.
            description: Any text of up to 16,384 characters, which is stored in the clear.

        Raises:
            InvalidParameter: The key is of another kind, the path is malformed, or a text too long.

        Example:
            >>> from miracl_core import keyfiles
            >>> key = keyfiles.Key.generate("BLS")
            >>> key.with_metadata(path="m/12381/3600/0/0/0").metadata["path"]
            'm/12381/3600/0/0/0'
        """
        return Key._of(_keystore.labelled(self._parts, path, description))

    @property
    def secret(self) -> bytes | MaybeNone:
        """The secret as the key's schemes take it, or None for a public key.

        For RSA, DSA and DH it is PKCS#8 in DER, whatever the file held.
        """
        return self._parts.secret

    @property
    def public(self) -> bytes:
        """The public half as the key's schemes take it. For RSA, DSA and DH it is SPKI in DER."""
        return self._parts.public

    def _identity(self) -> tuple[object, ...]:
        if self.algorithm == "RSA-PSS":  # One restriction has several encodings.
            return _rsa_der.read_public(self.public)[0], pss_restriction(self)
        curve = self._parts.curve
        return self.algorithm, curve and internal.params(curve), self.public

    def _bare_secret(self) -> bytes:
        """Return the secret without what `_identity` compares, or nothing for a public key."""
        if self.secret is None or self.curve:
            return self.secret or b""
        if self.algorithm.startswith("RSA"):  # n and e fix all but the primes' order and d's form.
            return b"private"
        if lattice := LATTICES.get(self.algorithm):  # A seed and its expanded key are one key.
            return lattice.expanded(self._parts)
        return ALGORITHMS[self.algorithm].write_private(self._parts)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Key):
            return NotImplemented
        same_secret = hmac.compare_digest(self._bare_secret(), other._bare_secret())
        return same_secret and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        return f"<{'public' if self.secret is None else 'private'} {description(self)}>"

    def to_der(self, format: str | None = None, *, password: NewPassword = None) -> bytes:
        """Return the key as DER.

        Args:
            format: One of the formats that `Key` lists. By default "pkcs8" for a private key, and
                "spki" for a public one.
            password: Encrypts PKCS#8, as `Key` describes. False asks for no encryption.

        Raises:
            InvalidKey: The format holds a private key, and this is a public one.
            InvalidParameter: The format does not suit the key; or the password is empty, is given
                with another format than PKCS#8, or is left out for a key that was read with one.

        Example:
            >>> from miracl_core import keyfiles
            >>> key = keyfiles.Key.generate("P-256")
            >>> keyfiles.load(key.to_der()) == key, len(key.to_der("spki"))
            (True, 91)
        """
        return _writing.labelled_der(self._parts, format, password)[1]

    def to_pem(self, format: str | None = None, *, password: NewPassword = None) -> str:
        """Return the key as PEM text.

        Args:
            format: One of the formats that `Key` lists. By default "pkcs8" for a private key, and
                "spki" for a public one.
            password: Encrypts PKCS#8, as `Key` describes. False asks for no encryption.

        Raises:
            InvalidKey: The format holds a private key, and this is a public one.
            InvalidParameter: The format does not suit the key; or the password is empty, is given
                with another format than PKCS#8, or is left out for a key that was read with one.

        Example:
            >>> from miracl_core import keyfiles
            >>> key = keyfiles.Key.generate("P-256")
            >>> key.to_pem("sec1").splitlines()[0]
            '-----BEGIN EC PRIVATE KEY-----'
        """
        return _pem.write(*_writing.labelled_der(self._parts, format, password))

    def to_text(self, format: str | None = None, *, password: NewPassword = None) -> str:
        """Return the text that `save` writes: a BLS key's keystore or hex, and otherwise PEM.

        Args:
            format: One of the formats that `Key` lists, with the defaults of `save`.
            password: Encrypts the key, as `Key` describes. False asks for no encryption.

        Raises:
            InvalidKey: The format holds a private key, and this is a public one.
            InvalidParameter: The format or the password does not suit the key, as in `save`.

        Example:
            >>> from miracl_core import keyfiles
            >>> key = keyfiles.Key.generate("BLS")
            >>> keystore = key.to_text("eip2335-pbkdf2", password="correct horse")
            >>> keyfiles.load(keystore, "correct horse") == key
            True
        """
        return _writing.text(self._parts, format, password)

    def save(
        self,
        path: str | os.PathLike[str],
        format: str | None = None,
        *,
        der: bool = False,
        overwrite: bool = False,
        password: NewPassword = None,
    ) -> None:
        """Write the key to a file, whole or not at all.

        A file with a secret is its owner's alone from the start: it has mode 0600, or on Windows a
        DACL that names one user.

        Args:
            path: The file to write.
            format: One of the formats that `Key` lists. By default "pkcs8" for a private key, and
                "spki" for a public one; for BLS, "eip2335" and "hex".
            der: Whether to write DER, and not PEM.
            overwrite: Whether to replace a file that has other content.
            password: Encrypts the key, as `Key` describes. False asks for no encryption.

        Raises:
            InvalidKey: The format holds a private key, and this is a public one.
            InvalidParameter: The format does not suit the key; or the password is empty, is given
                with a format that has none, or is left out for a keystore or for a key that was
                read with one.
            FileExistsError: The file has other content, and `overwrite` is false.

        Example:
            >>> from miracl_core import keyfiles
            >>> key = keyfiles.Key.generate("P-256")
            >>> key.save("key.pem")
            >>> key.save("key.pub", "spki")
            >>> keyfiles.read("key.pem") == key, keyfiles.read("key.pub")
            (True, <public EC key on NIST256>)
        """
        data = file_content(self, format, der, password)
        private = _writing.is_private(self._parts, format)
        with replacing(path, private=private, overwrite=as_bool(overwrite, "overwrite")) as file:
            file.write(data)


def key_of(parts: Parts) -> Key:
    """Make a key from parts that its algorithm has validated."""
    return Key._of(parts)  # noqa: SLF001 (the class's own file)


def file_content(key: Key, format: str | None, der: bool, password: NewPassword = None) -> bytes:
    """Return the bytes that `key.save` writes."""
    if as_bool(der, "der"):
        return key.to_der(format, password=password)
    return key.to_text(format, password=password).encode()


def pss_restriction(key: Key) -> _pss.Pss | None:
    """Return the hash and least salt length to which an RSA-PSS key is bound, if it is bound."""
    if key.algorithm != "RSA-PSS":
        return None
    return _pss.restriction(_rsa_der.read_public(key.public)[1])


def modulus_bits(key: Key) -> int:
    """Return the length of the modulus of an RSA, DSA or DH key."""
    return (key.group.p if key.group else _rsa_der.read_public(key.public)[0].n).bit_length()


def description(key: Key) -> str:
    """Return a key's kind in words, such as "EC key on NIST256" or "RSA key of 2048 bits"."""
    if key.parameter_set:
        return f"{key.algorithm} key"
    size = f"on {key.curve.name}" if key.curve else f"of {modulus_bits(key)} bits"
    return f"{key.algorithm} key {size}"
