"""Hybrid public-key encryption (RFC 9180): the DHKEMs, the key schedule, and the four modes."""

from __future__ import annotations

from .._algebra import internal
from .._algebra.curve import Curve
from .._backends.select import bitwise
from .._base.arguments import BytesLike, Rng, as_bytes, random_bytes
from .._base.errors import InvalidKey, InvalidParameter
from .._base.hashes import DIGEST_SIZES
from .._base.published import published
from .._params import catalog
from .._params.record import name_key
from ._cipher import refusal
from ._ecdh import ECDH
from ._gcm import AESGCM
from ._hpke_context import NONCE_SIZE, HPKEReceiver, HPKESender, LabelledKdf, Schedule, new_context
from ._keys import PUBLIC, SECRET, KeyPair, PublicKey, PublicKeyLike, SecretKey, SecretKeyLike
from ._scheme import CurveScheme

# Sections 7.2 and 7.3.
_KDFS = {"HKDF-SHA256": (1, "sha256"), "HKDF-SHA384": (2, "sha384"), "HKDF-SHA512": (3, "sha512")}
_AEADS = {"AES-128-GCM": (1, 16), "AES-256-GCM": (2, 32), "export-only": (0xFFFF, 0)}
_MIN_SECRET_SIZE = 32


def _named(given: str, names: list[str], role: str) -> str:
    """Find a name in a list, ignoring case and separators. A KDF may go by its hash alone."""
    for name in names if isinstance(given, str) else ():
        if name_key(given) in (name_key(name), name_key(name).removeprefix("HKDF")):
            return name
    raise InvalidParameter(f"{role} must be one of {', '.join(names)}")


class _KemDH(ECDH):
    """ECDH with the keys of a DHKEM (section 7.1.1), whose NIST points are uncompressed.

    A key is opened as a loaded ECDH key together with the public bytes, which the KEM hashes.
    """

    _compressed = False

    def __init__(self, curve: Curve) -> None:
        super().__init__(curve)
        self.is_rfc7748 = self._ladder is not None
        self.use = f"HPKE on {self.curve.name}", self.curve

    def pair(self, secret: bytes) -> KeyPair:
        return self._pair(secret)

    def open_secret(self, key: SecretKeyLike) -> tuple[SecretKey, bytes]:
        def read(data: bytes) -> tuple[SecretKey, bytes]:
            return (secret := self.load_secret(data)), self.public_key(secret)

        return SECRET.open(key, self.use, read, self._secret_use)

    def open_public(self, key: PublicKeyLike) -> tuple[PublicKey, bytes]:
        def read(data: bytes) -> tuple[PublicKey, bytes]:
            if self.is_rfc7748:
                return self.load_public(data), data
            point = self._public(data)  # Not `load_public`, whose tables one use would not repay.
            return PUBLIC.loaded(self._public_use, point), self._write_point(point)

        return PUBLIC.open(key, self.use, read, self._public_use)


@published("miracl_core.schemes")
class HPKE(CurveScheme):
    """Hybrid public-key encryption (RFC 9180), in all four of its modes.

    `encrypt` and `decrypt` handle one message, and `sender` and `receiver` a series. Their
    arguments select the mode: `psk` with `psk_id` adds a pre-shared key, and `sender_secret` on one
    side with `sender_public` on the other authenticates the sender. Keys are those of `ECDH`, with
    NIST points written uncompressed.

    Args:
        curve: "P-256", "P-384", "P-521", "X25519" or "X448", by name or as a `Curve`. It selects
            the KEM.
        kdf: "HKDF-SHA256", "HKDF-SHA384" or "HKDF-SHA512".
        aead: "AES-128-GCM", "AES-256-GCM", or "export-only" to derive secrets and encrypt nothing.
            There is no ChaCha20.

    Attributes:
        curve: The `Curve` object.

    Raises:
        InvalidParameter: The curve, KDF or AEAD is none of these.

    Example:
        >>> from miracl_core.schemes import HPKE
        >>> hpke = HPKE("X25519", kdf="HKDF-SHA256", aead="AES-128-GCM")
        >>> sk, pk = hpke.keygen()
        >>> ct = hpke.encrypt(pk, b"hello", info=b"my app")
        >>> hpke.decrypt(sk, ct, info=b"my app")
        b'hello'
    """

    def __init__(self, curve: str | Curve, *, kdf: str, aead: str) -> None:
        kdf, aead = _named(kdf, [*_KDFS], "kdf"), _named(aead, [*_AEADS], "aead")
        super().__init__(curve, kdf=kdf, aead=aead)
        if not (kem := internal.facts(self.curve).hpke):
            names = catalog.names_with(lambda facts: facts.hpke)
            raise InvalidParameter(f"HPKE is defined on {names}, not {self.curve.name}")
        (kem_id, kem_hash), (kdf_id, hash) = kem, _KDFS[kdf]
        aead_id, self._key_size = _AEADS[aead]
        self._dh, self._size = _KemDH(self.curve), internal.element_size(self.curve.Fp)
        self._enc_size = self._size if self._dh.is_rfc7748 else 2 * self._size + 1
        self._kem = LabelledKdf(kem_hash, b"KEM" + kem_id.to_bytes(2))
        ids = b"".join(n.to_bytes(2) for n in (kem_id, kdf_id, aead_id))
        self._kdf = LabelledKdf(hash, b"HPKE" + ids)

    # Keys

    def load_secret(self, data: SecretKeyLike) -> SecretKey:
        """Validate a secret key and derive its public key once, for use many times.

        Args:
            data: The secret key, from `keygen` here or in `ECDH` on the same curve.

        Returns:
            A `SecretKey`, which is accepted wherever the bytes are.

        Raises:
            InvalidKey: The secret key is malformed, out of range, or for another scheme or curve.

        Example:
            >>> from miracl_core.schemes import HPKE
            >>> hpke = HPKE("X25519", kdf="HKDF-SHA256", aead="AES-128-GCM")
            >>> sk, pk = hpke.keygen()
            >>> hpke.decrypt(hpke.load_secret(sk), hpke.encrypt(pk, b"hello"))
            b'hello'
        """
        return SECRET.loaded(self._dh.use, self._dh.open_secret(data))

    def load_public(self, data: PublicKeyLike) -> PublicKey:
        """Validate a public key once, for use many times.

        Args:
            data: A NIST point, compressed or not, or RFC 7748's 32 or 56 bytes.

        Returns:
            A `PublicKey`, which is accepted wherever the bytes are.

        Raises:
            InvalidKey: The key is malformed, or for another scheme or curve.

        Example:
            >>> from miracl_core.schemes import HPKE
            >>> hpke = HPKE("X25519", kdf="HKDF-SHA256", aead="AES-128-GCM")
            >>> sk, pk = hpke.keygen()
            >>> hpke.decrypt(sk, hpke.encrypt(hpke.load_public(pk), b"hello"))
            b'hello'
        """
        key, encoded = self._dh.open_public(data)
        return PUBLIC.loaded(self._dh.use, (self._dh.load_public(key), encoded))

    def public_key(self, secret: SecretKeyLike) -> bytes:
        """Return the public key of a secret key. A NIST point is written uncompressed.

        Args:
            secret: A secret key, as bytes or from `load_secret`.

        Raises:
            InvalidKey: The secret key is malformed, out of range, or for another scheme or curve.

        Example:
            >>> from miracl_core.schemes import HPKE
            >>> hpke = HPKE("X25519", kdf="HKDF-SHA256", aead="AES-128-GCM")
            >>> sk, pk = hpke.keygen()
            >>> hpke.public_key(sk) == pk
            True
        """
        return self._dh.open_secret(secret)[1]

    def derive_key(self, ikm: BytesLike) -> KeyPair:
        """Derive a key pair from secret key material (RFC 9180, section 7.1.3).

        Args:
            ikm: At least 32 secret bytes. The RFC asks for as many as a secret key has.

        Returns:
            A `KeyPair`, which is always the same for the same material.

        Raises:
            InvalidKey: The key material is too short.

        Example:
            >>> import os
            >>> from miracl_core.schemes import HPKE
            >>> hpke = HPKE("X25519", kdf="HKDF-SHA256", aead="AES-128-GCM")
            >>> ikm = os.urandom(32)
            >>> hpke.derive_key(ikm) == hpke.derive_key(ikm)
            True
        """
        if len(material := as_bytes(ikm)) < _MIN_SECRET_SIZE:
            raise InvalidKey(f"key material must be at least 32 bytes, got {len(material)}")
        curve, size, prk = self.curve, self._size, self._kem.extract(b"", b"dkp_prk", material)
        if self._dh.is_rfc7748:
            return self._dh.pair(self._kem.expand(prk, b"sk", b"", size))
        keep = ((1 << curve.order.bit_length()) - 1).to_bytes(size)
        for counter in range(256):
            candidate = self._kem.expand(prk, b"candidate", bytes([counter]), size)
            secret = bitwise(curve.backend).mask(candidate, keep, bytes(size))
            if internal.field_ops(curve.Fr).decode(secret) is not None and curve.Fr.from_bytes(
                secret
            ):
                return self._dh.pair(secret)
        raise InvalidKey("this key material gives no key")

    def keygen(self, rng: Rng | None = None) -> KeyPair:
        """Make a new key pair, by `derive_key` on random bytes.

        Args:
            rng: An object with `randbytes(n)`, for repeatable tests. By default the operating
                system's randomness is used.

        Returns:
            A `KeyPair`. The public key has 65, 97 or 133 bytes on the NIST curves, 32 on X25519 and
            56 on X448.
        """
        return self.derive_key(random_bytes(rng, self._size))

    # Contexts

    def _schedule(
        self, dh: list[bytes], keys: list[bytes], info: BytesLike, psk: BytesLike, psk_id: BytesLike
    ) -> Schedule:
        """Run the KEM's extraction and the key schedule (sections 4.1 and 5.1).

        `dh` has a second Diffie-Hellman value in the authenticated modes.
        """
        kem, kdf, psk, psk_id = self._kem, self._kdf, as_bytes(psk), as_bytes(psk_id)
        if bool(psk) != bool(psk_id):
            raise InvalidParameter("give both psk and psk_id, or neither")
        if 0 < len(psk) < _MIN_SECRET_SIZE:
            raise InvalidKey(f"a psk must be at least 32 random bytes, got {len(psk)}")
        prk = kem.extract(b"", b"eae_prk", b"".join(dh))
        shared = kem.expand(prk, b"shared_secret", b"".join(keys), DIGEST_SIZES[kem.hash])
        context = bytes([bool(psk) + 2 * (len(dh) - 1)]) + kdf.extract(b"", b"psk_id_hash", psk_id)
        context += kdf.extract(b"", b"info_hash", as_bytes(info))
        secret = kdf.extract(shared, b"secret", psk)
        exporter, backend = kdf.expand(secret, b"exp", context, len(secret)), self.curve.backend
        if not self._key_size:
            return Schedule(kdf, exporter, None, b"", backend)
        cipher = AESGCM(kdf.expand(secret, b"key", context, self._key_size), backend=backend)
        nonce = kdf.expand(secret, b"base_nonce", context, NONCE_SIZE)
        return Schedule(kdf, exporter, cipher, nonce, backend)

    def sender(
        self,
        pk: PublicKeyLike,
        *,
        info: BytesLike = b"",
        psk: BytesLike = b"",
        psk_id: BytesLike = b"",
        sender_secret: SecretKeyLike | None = None,
        rng: Rng | None = None,
    ) -> HPKESender:
        """Start to send a series of messages to the owner of a public key.

        Args:
            pk: The receiver's public key, as bytes or from `load_public`.
            info: Bytes that bind the keys to one purpose. The receiver must give the same.
            psk: A pre-shared key of at least 32 random bytes, or empty for none.
            psk_id: The name of `psk`. Give both or neither.
            sender_secret: Your own secret key, to prove to the receiver who you are.
            rng: An object with `randbytes(n)`, for repeatable tests. By default the operating
                system's randomness is used.

        Returns:
            An `HPKESender`, whose `enc` must be sent to the receiver.

        Raises:
            InvalidKey: A key is malformed or for another scheme or curve, or `psk` is too short.
            InvalidParameter: Only one of `psk` and `psk_id` is given.

        Example:
            >>> from miracl_core.schemes import HPKE
            >>> hpke = HPKE("X25519", kdf="HKDF-SHA256", aead="AES-128-GCM")
            >>> sk, pk = hpke.keygen()
            >>> sender = hpke.sender(pk, info=b"my app")
            >>> len(sender.enc), len(sender.seal(b"one"))
            (32, 19)
        """
        (receiver, receiver_bytes), (ephemeral, enc) = self._dh.open_public(pk), self.keygen(rng)
        dh, keys = [self._dh.exchange(ephemeral, receiver)], [enc, receiver_bytes]
        if sender_secret is not None:
            secret, public = self._dh.open_secret(sender_secret)
            dh, keys = [*dh, self._dh.exchange(secret, receiver)], [*keys, public]
        return new_context(HPKESender, self._schedule(dh, keys, info, psk, psk_id), enc)

    def receiver(
        self,
        sk: SecretKeyLike,
        enc: BytesLike,
        *,
        info: BytesLike = b"",
        psk: BytesLike = b"",
        psk_id: BytesLike = b"",
        sender_public: PublicKeyLike | None = None,
    ) -> HPKEReceiver:
        """Start to receive a series of messages from one `HPKESender`.

        Args:
            sk: The receiver's secret key, as bytes or from `load_secret`.
            enc: The sender's `enc`.
            info: The `info` that the sender gave.
            psk: The sender's pre-shared key, if it gave one.
            psk_id: The name of `psk`. Give both or neither.
            sender_public: The sender's public key, if it gave `sender_secret`.

        Returns:
            An `HPKEReceiver`. Arguments that differ from the sender's raise no error here, but make
            `open` fail and `export` give other bytes.

        Raises:
            DecryptionError: `enc` is malformed.
            InvalidKey: A key is malformed or for another scheme or curve, or `psk` is too short.
            InvalidParameter: Only one of `psk` and `psk_id` is given.

        Example:
            >>> from miracl_core.schemes import HPKE
            >>> hpke = HPKE("X25519", kdf="HKDF-SHA256", aead="AES-128-GCM")
            >>> sk, pk = hpke.keygen()
            >>> sender = hpke.sender(pk)
            >>> hpke.receiver(sk, sender.enc).open(sender.seal(b"one"))
            b'one'
        """
        (secret, public), enc = self._dh.open_secret(sk), as_bytes(enc)
        try:
            dh = [self._dh.exchange(secret, enc)] if len(enc) == self._enc_size else []
        except InvalidKey:
            dh = []
        if not dh:
            raise refusal()
        keys = [enc, public]
        if sender_public is not None:
            sender, sender_bytes = self._dh.open_public(sender_public)
            dh, keys = [*dh, self._dh.exchange(secret, sender)], [*keys, sender_bytes]
        return new_context(HPKEReceiver, self._schedule(dh, keys, info, psk, psk_id), enc)

    def encrypt(
        self,
        pk: PublicKeyLike,
        msg: BytesLike,
        *,
        info: BytesLike = b"",
        aad: BytesLike = b"",
        psk: BytesLike = b"",
        psk_id: BytesLike = b"",
        sender_secret: SecretKeyLike | None = None,
        rng: Rng | None = None,
    ) -> bytes:
        """Encrypt one message to the owner of a public key.

        Args:
            pk: The receiver's public key, as bytes or from `load_public`.
            msg: The message, of at most 2^36 - 32 bytes.
            info: Bytes that bind the keys to one purpose. The receiver must give the same.
            aad: Associated data, which the tag covers but the ciphertext does not contain.
            psk: A pre-shared key of at least 32 random bytes, or empty for none.
            psk_id: The name of `psk`. Give both or neither.
            sender_secret: Your own secret key, to prove to the receiver who you are.
            rng: An object with `randbytes(n)`, for repeatable tests. By default the operating
                system's randomness is used.

        Returns:
            The RFC's `enc`, which is as long as a public key, and then the encrypted message and
            its 16-byte tag.

        Raises:
            InvalidKey: A key is malformed or for another scheme or curve, or `psk` is too short.
            InvalidParameter: Only one of `psk` and `psk_id` is given, or the AEAD is "export-only".
        """
        sender = self.sender(
            pk, info=info, psk=psk, psk_id=psk_id, sender_secret=sender_secret, rng=rng
        )
        return sender.enc + sender.seal(msg, aad=aad)

    def decrypt(
        self,
        sk: SecretKeyLike,
        ct: BytesLike,
        *,
        info: BytesLike = b"",
        aad: BytesLike = b"",
        psk: BytesLike = b"",
        psk_id: BytesLike = b"",
        sender_public: PublicKeyLike | None = None,
    ) -> bytes:
        """Decrypt one message from `encrypt`.

        Args:
            sk: The receiver's secret key, as bytes or from `load_secret`.
            ct: The RFC's `enc`, and then the sealed message.
            info: The `info` that the sender gave.
            aad: The associated data that the sender gave.
            psk: The sender's pre-shared key, if it gave one.
            psk_id: The name of `psk`. Give both or neither.
            sender_public: The sender's public key, if it gave `sender_secret`.

        Returns:
            The message.

        Raises:
            DecryptionError: The ciphertext is malformed or altered, or was made for another key or
                with other arguments.
            InvalidKey: A key is malformed or for another scheme or curve, or `psk` is too short.
            InvalidParameter: Only one of `psk` and `psk_id` is given, or the AEAD is "export-only".
        """
        data, size = as_bytes(ct), self._enc_size
        receiver = self.receiver(
            sk, data[:size], info=info, psk=psk, psk_id=psk_id, sender_public=sender_public
        )
        return receiver.open(data[size:], aad=aad)
