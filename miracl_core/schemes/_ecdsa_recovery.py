"""Recovering public keys from ECDSA signatures (SEC 1, section 4.1.6), and the recovery id.

The id names the nonce's point R. Its lowest bit is the parity of R's y, and the rest is the number
of times that the order was taken from R's x to leave r. On a binary curve that parity is the one
that SEC 1 compresses y to, of y/x.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from .._algebra import internal
from .._base.arguments import BytesLike, Rng, as_bytes, as_int
from .._base.errors import InvalidEncoding, InvalidParameter
from ._ecdsa_base import ECDSABase
from ._keys import SecretKeyLike
from ._signatures import as_digest

_MAX_COFACTOR = 256
_FIRST_V = 27
_FROM_V = (
    "; of Ethereum's v pass v - 27, or (v - 35) % 2 under EIP-155; "
    "of Bitcoin's header byte h pass (h - 27) % 4"
)


class KeyRecovery(ECDSABase):
    """The part of `ECDSA` that finds a public key from a signature."""

    def _keys(self, e: bytes, x: int, s: int, parities: Iterable[int]) -> Iterator[bytes]:
        """Yield the key (sR - eG) / r for each R of the subgroup with this x and these parities."""
        curve, group = self.curve, self.curve.G1
        if x >= curve.Fp.order:
            return
        w = curve.Fr(x).inverse()
        for parity in parities:
            if (y := internal.equation(group).lift(curve.Fp(x), parity)) is None:
                return
            point = internal.point(group, (curve.Fp(x), y))
            if point.in_subgroup():
                key = point * (w * s) - self._times_generator(w * curve.Fr.from_bytes(e))
                if not key.is_identity():
                    yield self._write_point(key)

    def sign_recoverable_digest(
        self, sk: SecretKeyLike, digest: BytesLike, *, rng: Rng | None = None
    ) -> tuple[bytes, int]:
        """Sign a message that you have already hashed, and give the signature's recovery id.

        Args:
            sk: The signer's secret key, as bytes or from `load_secret`.
            digest: The hash of the message: 20, 28, 32, 48 or 64 bytes.
            rng: A source of random bytes for tests, as in `sign`.

        Returns:
            The signature that `sign_digest` makes, and its id, as from `sign_recoverable`.

        Raises:
            InvalidKey: The secret key is malformed, out of range, or for another scheme or curve.
            InvalidParameter: The digest has another length, or a deterministic scheme was given an
                `rng`.

        Example:
            >>> from hashlib import sha256
            >>> from miracl_core.schemes import ECDSA
            >>> ecdsa = ECDSA("secp256k1")
            >>> sk, pk = ecdsa.keygen()
            >>> sig, recovery_id = ecdsa.sign_recoverable_digest(sk, sha256(b"hello").digest())
            >>> ecdsa.recover_key(b"hello", sig, recovery_id) == pk
            True
        """
        r, s, nonce = self._numbers(sk, as_digest(digest), rng)
        # The signature makes this point public. To negate s is to sign with its negative.
        point, order = self._times_generator(self.curve.Fr.from_bytes(nonce)), self.curve.order
        is_negated = self._low_s & (2 * int.from_bytes(s) > order)
        parity = internal.equation(point.group).sign(point.x, point.y)
        return self._write(r, s), 2 * (int(point.x) // order) + (parity ^ is_negated)

    def sign_recoverable(
        self, sk: SecretKeyLike, msg: BytesLike, *, rng: Rng | None = None
    ) -> tuple[bytes, int]:
        """Sign a message, and give the recovery id with which `recover_key` finds the public key.

        Args:
            sk: The signer's secret key, as bytes or from `load_secret`.
            msg: The message, which is hashed with `self.hash`.
            rng: A source of random bytes for tests, as in `sign`.

        Returns:
            The signature that `sign` makes, and its id, which allows for `low_s`. The id is the
            parity of the nonce point's y, plus twice the quotient of its x by the order. On
            secp256k1 it is from 0 to 3, and above 1 only by a chance of about 2^-128. On a curve
            with a cofactor it can be larger. On a binary curve the parity is that of y/x.

        Raises:
            InvalidKey: The secret key is malformed, out of range, or for another scheme or curve.
            InvalidParameter: A deterministic scheme was given an `rng`.

        Example:
            >>> from miracl_core.schemes import ECDSA
            >>> ecdsa = ECDSA("secp256k1", encoding="raw", low_s=True)
            >>> sk, pk = ecdsa.keygen()
            >>> sig, recovery_id = ecdsa.sign_recoverable(sk, b"hello")
            >>> ecdsa.recover_key(b"hello", sig, recovery_id) == pk
            True
        """
        return self.sign_recoverable_digest(sk, self._digest(msg), rng=rng)

    def recover_key_digest(self, digest: BytesLike, sig: BytesLike, recovery_id: int) -> bytes:
        """Find the public key that a signature on a digest and its recovery id name.

        Args:
            digest: The hash of the message: 20, 28, 32, 48 or 64 bytes.
            sig: The signature, in the scheme's encoding and without the id.
            recovery_id: The id, as in `recover_key`. For Ethereum's v of 27 or 28, pass v - 27.

        Returns:
            The key, encoded as `keygen` encodes it. Compare it with the one that you expect.

        Raises:
            InvalidEncoding: The signature is malformed or out of range, or has no key with this id.
            InvalidParameter: The digest has another length, or the id is out of range.

        Example:
            >>> from hashlib import sha256
            >>> from miracl_core.schemes import ECDSA
            >>> ecdsa = ECDSA("secp256k1")
            >>> sk, pk = ecdsa.keygen()
            >>> sig, recovery_id = ecdsa.sign_recoverable(sk, b"hello")
            >>> ecdsa.recover_key_digest(sha256(b"hello").digest(), sig, recovery_id) == pk
            True
        """
        curve, number = self.curve, as_int(recovery_id, "recovery_id")
        count = 2 * max(2, -(-curve.Fp.order // curve.order))
        if not 0 <= number < count:
            hint = _FROM_V * (number >= _FIRST_V > count)
            raise InvalidParameter(f"a recovery id on {curve.name} is from 0 to {count - 1}{hint}")
        e, (r, s) = self._as_scalar(as_digest(digest)), self._read(as_bytes(sig), advises=True)
        for key in self._keys(e, r + number // 2 * curve.order, s, [number % 2]):
            return key
        raise InvalidEncoding(f"no public key has this signature with the recovery id {number}")

    def recover_key(self, msg: BytesLike, sig: BytesLike, recovery_id: int) -> bytes:
        """Find the public key that a signature and its recovery id name.

        Any message gives some key, under which the signature is valid. So the result proves
        nothing until you compare it with the key or address that you expect. Ethereum hashes with
        Keccak-256, and Bitcoin with SHA-256 twice, so their signatures need `recover_key_digest`.

        Args:
            msg: The message, which is hashed with `self.hash`.
            sig: The signature, in the scheme's encoding and without the id.
            recovery_id: The id from `sign_recoverable`: from 0 to 3, or more on a curve with a
                cofactor.

        Returns:
            The key, encoded as `keygen` encodes it.

        Raises:
            InvalidEncoding: The signature is malformed or out of range, or has no key with this id.
            InvalidParameter: The id is out of range.
        """
        return self.recover_key_digest(self._digest(msg), sig, recovery_id)

    def recover_digest(self, digest: BytesLike, sig: BytesLike) -> list[bytes]:
        """Find every public key under which a signature on a digest is valid.

        Args:
            digest: The hash of the message: 20, 28, 32, 48 or 64 bytes.
            sig: The signature, in the scheme's encoding.

        Returns:
            The keys, usually two, in the same order as from `recover`.

        Raises:
            InvalidEncoding: The signature is malformed, or r or s is out of range.
            InvalidParameter: The digest has another length, or the curve's cofactor is over 256.

        Example:
            >>> from hashlib import sha256
            >>> from miracl_core.schemes import ECDSA
            >>> ecdsa = ECDSA("secp256k1")
            >>> sk, pk = ecdsa.keygen()
            >>> pk in ecdsa.recover_digest(sha256(b"hello").digest(), ecdsa.sign(sk, b"hello"))
            True
        """
        curve = self.curve
        if curve.cofactor > _MAX_COFACTOR:
            raise InvalidParameter(f"the cofactor of {curve.name} is too large to recover keys")
        e, (r, s) = self._as_scalar(as_digest(digest)), self._read(as_bytes(sig), advises=True)
        xs = range(r, curve.Fp.order, curve.order)
        return [key for x in xs for key in self._keys(e, x, s, (0, 1))]

    def recover(self, msg: BytesLike, sig: BytesLike) -> list[bytes]:
        """Find every public key under which a signature is valid (SEC 1, section 4.1.6).

        Args:
            msg: The message, which is hashed with `self.hash`.
            sig: The signature, in the scheme's encoding.

        Returns:
            The keys, usually two, encoded as `keygen` encodes them. They are in the order of the
            nonce point's x, and for each x the even y comes first, or on a binary curve the even
            y/x.

        Raises:
            InvalidEncoding: The signature is malformed, or r or s is out of range.
            InvalidParameter: The curve's cofactor is over 256.

        Example:
            >>> from miracl_core.schemes import ECDSA
            >>> ecdsa = ECDSA("P-256")
            >>> sk, pk = ecdsa.keygen()
            >>> pk in ecdsa.recover(b"hello", ecdsa.sign(sk, b"hello"))
            True
        """
        return self.recover_digest(self._digest(msg), sig)
