"""The verdict of `verify`, and what to say of a signature that is good under other options."""

import argparse
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, product
from typing import NamedTuple

from .._base.errors import InvalidEncoding, InvalidParameter
from .._base.hex import parse_hex
from .._base.text import as_text
from ..keyfiles import Key, _bls
from ..keyfiles._pem import from_base64
from ..schemes import BLS, EdDSA
from .signers import Signer, choose
from .unchecked import stated_hash, unchecked_kind

_OPENSSL_HASH = "sha256"
"""What `openssl dgst` signs with by default, on every curve."""
_TEXT = "the signature's file holds text, and must hold the bytes themselves"


class Reading(NamedTuple):
    """One way in which a signature may have been made."""

    signer: Signer
    options: str
    """What the command would need for it, or "" if it counts as valid as the command stands."""


class Verdict(NamedTuple):
    is_valid: bool
    signer: Signer
    hint: str | None


def readings(key: Key, args: argparse.Namespace) -> list[Reading]:
    """Return the readings that the options allow, and then those to try only for a hint."""
    asked = choose(key, args)
    choices = {
        "hash": (args.hash, choose(key, _with(args, {"hash": None})).hash, _OPENSSL_HASH),
        "padding": (args.padding, "pkcs1" if args.padding == "pss" else "pss"),
        "encoding": (args.encoding, "der" if args.encoding == "raw" else "raw"),
        "salt_length": (args.salt_length, None),
    }
    found = [Reading(asked, "")]
    for values in product(*map(dict.fromkeys, choices.values())):
        changes = {k: v for k, v in zip(choices, values, strict=True) if v != getattr(args, k)}
        if not changes or ("hash" in changes and changes["hash"] == asked.hash):
            continue
        with suppress(InvalidParameter):  # The key does not take these options.
            signer = choose(key, _with(args, changes))
            is_allowed = args.hash is None and changes.keys() == {"hash"}
            found.append(Reading(signer, "" if is_allowed else _as_options(changes)))
    return sorted(found, key=lambda reading: len(reading.options))


def _with(args: argparse.Namespace, changes: Mapping[str, object]) -> argparse.Namespace:
    return argparse.Namespace(**{**vars(args), **changes})


def _as_options(changes: Mapping[str, object]) -> str:
    flags = {f"--{name.replace('_', '-')}": value for name, value in changes.items()}
    return " and ".join(f"with {f} {v}" if v else f"without {f}" for f, v in flags.items())


def _repairs(key: Key, signature: bytes) -> Iterator[tuple[str, bytes]]:
    """Yield each usual mistake in a signature's file, with the bytes that undo it."""
    with suppress(InvalidEncoding):
        text = as_text(signature)
        if decoded := from_base64(text):
            yield f"once decoded from base64: {_TEXT}", decoded
        yield f"once decoded from hex: {_TEXT}", parse_hex(text, "the signature")
    if signature.endswith(b"\n"):
        yield "without the line end that follows it", signature[:-1]
    if signature.endswith(b"\r\n"):
        yield "without the line end that follows it", signature[:-2]
    if key.algorithm == "EC":
        yield "without its last byte, which may be a recovery id or a hash type", signature[:-1]
        yield "without its first byte, which may be a recovery id", signature[1:]
    if key.algorithm in ("EC", "DSA"):
        half = len(signature) // 2
        yield (
            "with r and s in the other byte order",
            signature[:half][::-1] + signature[half:][::-1],
        )
    if key.algorithm.startswith("RSA"):
        yield "with its bytes in the other order", signature[::-1]


def _other_schemes(key: Key) -> Iterator[tuple[str, BLS | EdDSA]]:
    """Yield the other schemes that take this key and the whole data."""
    if key.curve and key.algorithm == _bls.NAME:
        for name in ("basic", "aug"):
            yield f'schemes.BLS("{key.curve.name}", scheme="{name}")', BLS(key.curve, scheme=name)
    elif key.curve and key.algorithm in ("Ed25519", "Ed448"):
        yield f'schemes.EdDSA("{key.algorithm}", prehash=True)', EdDSA(key.curve, prehash=True)


def _doubt(key: Key, asked: Signer, signature: bytes) -> str | None:
    """Say why a signature that fits no reading may be a good one all the same."""
    if not signature:
        return "the signature's file is empty"
    if signature.isascii() or signature.startswith((b"\xef\xbb\xbf", b"\xff\xfe")):
        return _TEXT
    if (hash := stated_hash(key, signature)) not in (None, asked.hash):
        return f"it says that it was made with --hash {hash}"
    if key.curve and key.curve.name == "SECP256K1" and len(signature) == 64:
        return "if it is a signature of BIP 340, which was not checked, use schemes.Schnorr"
    return None


def judge(
    key: Key, tried: Sequence[Reading], messages: Mapping[str | None, bytes], signature: bytes
) -> Verdict:
    """`messages` holds what each reading's signer takes, by its hash.

    Raise `InvalidParameter` for a signature of a kind that we cannot check.
    """
    asked = tried[0].signer
    for repair, data in chain([("", signature)], _repairs(key, signature)):
        for signer, options in tried:
            if signer.verify(key.public, messages[signer.hash], data):
                if changes := " and ".join(filter(None, (options, repair))):
                    return Verdict(False, asked, f"it verifies {changes}")
                return Verdict(True, signer, None)
    for name, scheme in _other_schemes(key):
        if scheme.verify(key.public, messages[None], signature):
            return Verdict(
                False, asked, f"it verifies with {name}, which this command does not use"
            )
    if kind := unchecked_kind(key, signature):
        raise InvalidParameter(f"{kind}, which was not checked: it is not supported")
    return Verdict(False, asked, _doubt(key, asked, signature))
