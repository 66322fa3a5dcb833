"""BLS signatures (draft-irtf-cfrg-bls-signature): signing, aggregation and possession."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable
from typing import Any

from .._algebra import internal
from .._algebra.curve import Curve
from .._algebra.expand import as_tag
from .._algebra.hash_choice import as_hash, chosen_hash
from .._algebra.point import Group, Point
from .._algebra.threads import each, thread_count
from .._base.arguments import BytesLike, as_bytes, as_list
from .._base.errors import InvalidKey, InvalidParameter
from .._base.published import published
from ._bls_threshold import ThresholdSigning
from ._keys import PublicKeyLike, SecretKeyLike
from ._scheme import finite, or_false, total

_TAGS = {"basic": "NUL", "aug": "AUG", "pop": "POP"}
_BATCH_COEFFICIENT_SIZE = 16
# Neither is as short as a key of BLS12381, so whoever sends one of those cannot cause an error.
_KEY_FILE = re.compile(rb'0x[0-9a-f]{96}\s*+\Z|(?=.{300})\s*+\{.*"checksum"\s*+:', re.S)


def _verdict(check: Callable[[], bool], keys: Iterable[PublicKeyLike]) -> bool:
    """Run a verification. False would blame the signature for a good key in its file's form."""
    if or_false(check):
        return True
    if any(isinstance(key, bytes | bytearray) and _KEY_FILE.match(key) for key in keys):
        raise InvalidKey("this is the content of a key file: pass keyfiles.load(data).public")
    return False


def _aggregated(points: list[Point], group: Group, what: str) -> Point:
    if not points:
        raise InvalidParameter(f"there are no {what} to aggregate")
    return total(points, group)


@published("miracl_core.schemes")
class BLS(ThresholdSigning):
    """BLS signatures, which can be aggregated, as in the IRTF's draft "BLS Signatures".

    A secret key is a big-endian scalar as long as the order. Public keys and signatures are points
    in `format`, compressed if that is its usual form: 48 and 96 bytes on BLS12381 by default.

    Args:
        curve: A pairing curve, such as "BLS12381", by name or as a `Curve`.
        scheme: How aggregates are kept safe from rogue keys. "basic" refuses a repeated message
            (drand), "aug" signs the public key with the message (Chia), and "pop" needs a proof of
            possession for each key (Ethereum).
        signatures: The group of signatures, "G2" or "G1". Public keys are in the other. Points of
            G1 are never the longer. Where G2 is G1, both choices give the same bytes.
        dst: The domain separation tag for messages, if not the draft's.
        pop_dst: The tag for proofs of possession, if not the draft's. Only for "pop".
        hash: The hash that takes messages to the curve, if not that of its suite: any that
            `Group.hash` takes, such as "keccak256". The default tags then name it. Keys are derived
            with the suite's hash all the same.
        format: The format of public keys and signatures, which both groups must have. None means
            the curve's standard one.

    Attributes:
        curve: The `Curve` object.
        dst: The tag under which messages are hashed to the curve.
        pop_dst: The tag for proofs of possession, or None unless the scheme is "pop".
        hash: The name of the hash with which messages are hashed to the curve.
        format: The name of the format of public keys and signatures.

    Raises:
        InvalidParameter: The curve has no pairing, an option is unknown, a tag is empty, the two
            tags are equal, or `pop_dst` is given without "pop". Or `hash` is None, and a tag names
            another than the suite's; if `curve` is a `Curve`, signing or verifying raises that.

    Example:
        >>> from miracl_core.schemes import BLS
        >>> bls = BLS("BLS12381", scheme="basic")
        >>> sk, pk = bls.keygen()
        >>> sig = bls.sign(sk, b"hello")
        >>> bls.verify(pk, b"hello", sig), len(pk), len(sig)
        (True, 48, 96)
    """

    def __init__(
        self,
        curve: str | Curve,
        *,
        scheme: str,
        signatures: str = "G2",
        dst: BytesLike | None = None,
        pop_dst: BytesLike | None = None,
        hash: str | None = None,
        format: str | None = None,
    ) -> None:
        if not isinstance(scheme, str) or scheme not in _TAGS:
            raise InvalidParameter('scheme must be "basic", "aug" or "pop"')
        if signatures not in ("G1", "G2"):
            raise InvalidParameter('signatures must be "G1" or "G2"')
        tags = {
            k: as_tag(tag) for k, tag in (("dst", dst), ("pop_dst", pop_dst)) if tag is not None
        }
        names = {k: name for k, name in (("hash", hash), ("format", format)) if name is not None}
        super().__init__(curve, scheme=scheme, signatures=signatures, **tags, **names)
        self._given_hash = hash
        self.hash = internal.suite(self.curve).hash if hash is None else as_hash(hash)
        # A stored pickle calls this with a `Curve`, and must open even if its tag is refused.
        if isinstance(curve, str):
            for tag in tags.values():
                chosen_hash(hash, self.hash, tag)
        suite = f"{internal.suite_name(self._signed_in, self.hash)}_RO_{_TAGS[scheme]}_"
        self.dst = tags.get("dst", f"BLS_SIG_{suite}".encode())
        self.pop_dst = tags.get("pop_dst", f"BLS_POP_{suite}".encode()) if scheme == "pop" else None
        if pop_dst is not None:
            self._possession_tag()
        if self.dst == self.pop_dst:
            raise InvalidParameter("dst and pop_dst must differ, or a signature would be a proof")

    def _possession_tag(self) -> bytes:
        if self.pop_dst is None:
            raise InvalidParameter(
                f'only scheme="pop" has proofs of possession, not "{self._scheme}"; '
                "without them a rogue key can forge an aggregate on one message"
            )
        return self.pop_dst

    # Signatures

    def _signed_bytes(self, msg: bytes, public: Point) -> bytes:
        return public.to_bytes(self._format) + msg if self._scheme == "aug" else msg

    def _hash(self, signed: bytes) -> Point:
        return self._signed_in.hash(signed, self.dst, hash=self._given_hash)

    def _term(self, key: Point, msg: bytes) -> tuple[Point, Point]:
        return key, self._hash(self._signed_bytes(msg, key))

    def _signers(self, keys: list[Point], messages: list[bytes]) -> dict[bytes, list[int]]:
        """Return the indices of the keys that signed each message, which is then hashed once."""
        signers: dict[bytes, list[int]] = {}
        for i, (key, msg) in enumerate(zip(keys, messages, strict=True)):
            signers.setdefault(self._signed_bytes(msg, key), []).append(i)
        return signers

    def _keys_by_message(self, keys: list[Point], messages: list[bytes]) -> dict[bytes, Point]:
        """Add up the keys that signed each message (the draft's version 6, section 2.9).

        Keys that cancel would seem to have signed anything, so their sum is refused.
        """
        return {
            signed: finite(total([keys[i] for i in indices], self._keys_in))
            for signed, indices in self._signers(keys, messages).items()
        }

    def _holds(
        self, terms: Iterable[tuple[Point, Point]], signature: Point, threads: int = 1
    ) -> bool:
        """Say whether the product of e(key, hash) over the terms is e(generator, signature)."""
        pairs = [*terms, (internal.paired_generator(self._keys_in), -signature)]
        return self.curve.pairing_check(
            pairs if self._signatures == "G2" else [(h, k) for k, h in pairs], threads=threads
        )

    def sign(self, sk: SecretKeyLike, msg: BytesLike) -> bytes:
        """Sign a message. The same key and message always give the same signature.

        Args:
            sk: The signer's secret key, as bytes or from `load_secret`.
            msg: The message, which is hashed to the curve under `self.dst`. Under "aug", the public
                key is put before it.

        Returns:
            The signature, an encoded point: on BLS12381, 96 bytes in G2, or 48 in G1 (49 from
            `compat.BLS`).

        Raises:
            InvalidKey: The secret key is malformed, out of range, or for another scheme or curve.

        Example:
            >>> from miracl_core.schemes import BLS
            >>> bls = BLS("BLS12381", scheme="basic")
            >>> sk, pk = bls.keygen()
            >>> bls.verify(pk, b"hello", bls.sign(sk, b"hello"))
            True
        """
        secret, signed = self._scalar(sk), as_bytes(msg)
        if self._scheme == "aug":
            signed = self._public_bytes(secret) + signed
        return (secret * self._hash(signed)).to_bytes(self._format)

    def verify(self, pk: PublicKeyLike, msg: BytesLike, sig: BytesLike) -> bool:
        """Check a BLS signature on one message.

        Args:
            pk: The signer's public key, as bytes or from `load_public`.
            msg: The message, which is hashed to the curve under `self.dst`.
            sig: The signature, a point as `sign` writes it.

        Returns:
            True if the signature is valid. A malformed key or signature gives False, not an error.
            So do a key that is the identity, and a point outside its subgroup.

        Raises:
            InvalidKey: The key is the content of a key file: pass `keyfiles.load(data).public`.
        """
        return self.aggregate_verify([pk], [msg], sig)

    def aggregate(self, sigs: Iterable[BytesLike]) -> bytes:
        """Add signatures up into one, which is as long as each of them.

        Args:
            sigs: One or more signatures or aggregates, in any order. They are not verified.

        Returns:
            The aggregate, for `aggregate_verify` or `fast_aggregate_verify`.

        Raises:
            InvalidEncoding: A signature is malformed.
            InvalidPoint: A signature is off the curve or outside its subgroup.
            InvalidParameter: There are no signatures.
        """
        points = [self._signature(sig) for sig in sigs]
        return _aggregated(points, self._signed_in, "signatures").to_bytes(self._format)

    def aggregate_public(self, pks: Iterable[PublicKeyLike]) -> bytes:
        """Add public keys up into one, under which the aggregate of their signatures verifies.

        All must have signed the same message. Pass only keys that have passed `verify_possession`.
        With any other key, one signer can forge an aggregate for all.

        Args:
            pks: One or more public keys or sums of them, as bytes or from `load_public`, in any
                order.

        Returns:
            A public key, for `verify`.

        Raises:
            InvalidKey: A key is malformed, the identity or outside its subgroup, or the keys
                cancel.
            InvalidParameter: There are no keys, or the scheme is not "pop".

        Example:
            >>> from miracl_core.schemes import BLS
            >>> bls = BLS("BLS12381", scheme="pop")
            >>> pairs = [bls.keygen(), bls.keygen()]
            >>> committee = bls.aggregate_public(pk for _, pk in pairs)
            >>> sig = bls.aggregate(bls.sign(sk, b"block 7") for sk, _ in pairs)
            >>> bls.verify(committee, b"block 7", sig)
            True
        """
        self._possession_tag()
        key = _aggregated([self._public(pk) for pk in pks], self._keys_in, "keys")
        if key.is_identity():
            raise InvalidKey("the keys cancel, and their sum would seem to have signed anything")
        return self._write_public(key)

    def aggregate_verify(
        self,
        pks: Iterable[PublicKeyLike],
        msgs: Iterable[BytesLike],
        sig: BytesLike,
        *,
        threads: int = 1,
    ) -> bool:
        """Check an aggregate signature, in which each key signed its own message.

        Under "pop", pass only keys that have passed `verify_possession`. With any other key, one
        signer can forge an aggregate for all.

        Args:
            pks: The signers' public keys, as bytes or from `load_public`.
            msgs: One message for each key, in the same order. Under "basic" all must differ.
            sig: The result of `aggregate`.
            threads: How many threads share the work, from 1 to 1024. The Python backend uses one.

        Returns:
            True if the aggregate is valid. It is False for a malformed key or signature, for lists
            that are empty or of different lengths, and if the keys of one message cancel.

        Example:
            >>> from miracl_core.schemes import BLS
            >>> bls = BLS("BLS12381", scheme="basic")
            >>> alice, bob = bls.keygen(), bls.keygen()
            >>> sig = bls.aggregate([bls.sign(alice.secret, b"yes"), bls.sign(bob.secret, b"no")])
            >>> bls.aggregate_verify([alice.public, bob.public], [b"yes", b"no"], sig)
            True
        """
        threads = thread_count(threads, self.curve.backend)
        keys, sig = as_list(pks, "keys"), as_bytes(sig)
        messages = [as_bytes(msg) for msg in as_list(msgs, "messages")]
        if not keys or len(keys) != len(messages):
            return False
        if self._scheme == "basic" and len(set(messages)) < len(messages):
            return False

        def check() -> bool:
            points, signature = each(self._public, keys, threads), self._signature(sig)
            signers = self._keys_by_message(points, messages)
            hashes = each(self._hash, list(signers), threads)
            return self._holds(zip(signers.values(), hashes, strict=True), signature, threads)

        return _verdict(check, keys)

    def batch_verify(
        self, triples: Iterable[tuple[PublicKeyLike, BytesLike, BytesLike]], *, threads: int = 1
    ) -> bool:
        """Check many separate signatures at once, with one final exponentiation.

        Each equation is raised to a fresh 128-bit power from the operating system, so that errors
        cancel with probability 2^-128 (Bellare, Garay and Rabin, EUROCRYPT 1998). Signatures on one
        message share its hash and its pairing.

        Args:
            triples: A `(pk, msg, sig)` for each signature, as `verify` takes them.
            threads: How many threads share the work, from 1 to 1024. The Python backend uses one.

        Returns:
            True if there is at least one triple, and all are valid. To find a bad one, use
            `verify`.

        Example:
            >>> from miracl_core.schemes import BLS
            >>> bls = BLS("BLS12381", scheme="basic")
            >>> sk, pk = bls.keygen()
            >>> bls.batch_verify((pk, msg, bls.sign(sk, msg)) for msg in (b"one", b"two"))
            True
        """
        threads = thread_count(threads, self.curve.backend)
        rows: list[list[Any]] = [as_list(row, "a key, message and signature") for row in triples]
        batch = [(pk, as_bytes(msg), as_bytes(sig)) for pk, msg, sig in rows]

        def check() -> bool:
            keys = each(self._public, [pk for pk, _, _ in batch], threads)
            signatures = each(self._signature, [sig for _, _, sig in batch], threads)
            draws = (int.from_bytes(os.urandom(_BATCH_COEFFICIENT_SIZE)) for _ in batch)
            powers = [1 + draw % (self.curve.order - 1) for draw in draws]

            def weighed(signed: bytes) -> tuple[Point, Point]:
                indices, point = signers[signed], self._hash(signed)
                if len(indices) > 1:
                    some = [keys[i] for i in indices], [powers[i] for i in indices]
                    return self._keys_in.msm_vartime(*some), point
                # A lone power goes on the G1 side, where it is cheaper and spoils no table.
                key, power = keys[indices[0]], powers[indices[0]]
                return (power * key, point) if self._signatures == "G2" else (key, power * point)

            signers = self._signers(keys, [msg for _, msg, _ in batch])
            terms = each(weighed, list(signers), threads)
            signature = self._signed_in.msm_vartime(signatures, powers, threads=threads)
            return self._holds(terms, signature, threads)

        return bool(batch) and _verdict(check, (pk for pk, _, _ in batch))

    # Proofs of possession

    def prove_possession(self, sk: SecretKeyLike) -> bytes:
        """Prove that you hold the secret of a public key, by signing that key under `pop_dst`.

        Args:
            sk: The secret key, as bytes or from `load_secret`.

        Returns:
            The proof, as long as a signature, to be published with the public key.

        Raises:
            InvalidKey: The secret key is malformed, out of range, or for another scheme or curve.
            InvalidParameter: The scheme is not "pop".
        """
        tag, secret = self._possession_tag(), self._scalar(sk)
        point = self._signed_in.hash(self._public_bytes(secret), tag, hash=self._given_hash)
        return (secret * point).to_bytes(self._format)

    def verify_possession(self, pk: PublicKeyLike, proof: BytesLike) -> bool:
        """Check that the owner of a public key holds its secret.

        Args:
            pk: The public key, as bytes or from `load_public`.
            proof: The result of `prove_possession`.

        Returns:
            True if the proof is valid. A malformed key or proof gives False, not an error.

        Raises:
            InvalidParameter: The scheme is not "pop".
        """
        tag, proof = self._possession_tag(), as_bytes(proof)

        def check() -> bool:
            key = self._public(pk)
            point = self._signed_in.hash(key.to_bytes(self._format), tag, hash=self._given_hash)
            return self._holds([(key, point)], self._signature(proof))

        return _verdict(check, [pk])

    def fast_aggregate_verify(
        self, pks: Iterable[PublicKeyLike], msg: BytesLike, sig: BytesLike
    ) -> bool:
        """Check an aggregate signature in which all keys signed one message, with two pairings.

        Pass only keys that have passed `verify_possession`. With any other key, one signer can
        forge an aggregate for all.

        Args:
            pks: The signers' public keys, as bytes or from `load_public`.
            msg: The message that they all signed.
            sig: The result of `aggregate`.

        Returns:
            True if the aggregate is valid. It is False for a malformed key or signature, for no
            keys, and for keys that cancel.

        Raises:
            InvalidParameter: The scheme is not "pop".

        Example:
            >>> from miracl_core.schemes import BLS
            >>> bls = BLS("BLS12381", scheme="pop")
            >>> pairs = [bls.keygen(), bls.keygen()]
            >>> all(bls.verify_possession(pk, bls.prove_possession(sk)) for sk, pk in pairs)
            True
            >>> sig = bls.aggregate(bls.sign(sk, b"block 7") for sk, _ in pairs)
            >>> bls.fast_aggregate_verify([pk for _, pk in pairs], b"block 7", sig)
            True
        """
        self._possession_tag()
        keys, message, sig = list(pks), as_bytes(msg), as_bytes(sig)

        def check() -> bool:
            key = finite(total(map(self._public, keys), self._keys_in))
            return self._holds([self._term(key, message)], self._signature(sig))

        return _verdict(check, keys)
