"""Keystores of BLS secrets, in JSON (EIP-2335)."""

import hashlib
import hmac
import json
import os
import re
import unicodedata
import uuid
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from .._base import strict_json
from .._base.errors import InvalidEncoding, InvalidKey, InvalidParameter
from .._base.hex import parse_hex
from ..schemes import AES
from . import _bls, _passwords
from ._algorithm import Parts
from ._passwords import Derive, Password

_T = TypeVar("_T")

KDFS: dict[str, tuple[str, dict[str, int | str]]] = {
    "eip2335": ("scrypt", {"n": 2**18, "r": 8, "p": 1}),
    "eip2335-pbkdf2": ("pbkdf2", {"c": _passwords.ITERATIONS, "prf": "hmac-sha256"}),
}
"""Each format's function, and its parameters in a new file. Those of scrypt are the EIP's own."""
MAX_TEXT = 2**14
"""Characters in a field of metadata, so that what is read can be written, escaped, and read."""

_VERSION, _CHECKSUM, _CIPHER = 4, "sha256", "aes-128-ctr"
_SIZE, _BLOCK = 32, 16
"""Of a secret, a derived key, a checksum and a new salt; and of an AES key and an IV."""
_CONTROL_CODES = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)])
_TYPES = {int: "a whole number without quotes", str: "a string"}


def is_keystore(text: str) -> bool:
    """Say whether text is meant as a keystore of some version, and not as JSON around PEM."""
    return '"kdf' in text and re.search(r'"[Cc]rypto\\?"\s*+:', text) is not None


def _field(store: Any, place: str, kind: type[_T]) -> _T:
    """Return the value at a place such as "crypto.kdf.function"."""
    for name in place.split("."):
        if not isinstance(store, dict) or (store := store.get(name)) is None:
            raise InvalidKey(f"the keystore has no {place}")
    if isinstance(store, float) and store.is_integer():  # JSON has one type for 4 and 4.0.
        store = int(store)
    if type(store) is not kind:
        raise InvalidKey(f"the keystore's {place} is not {_TYPES[kind]}")
    return store


def _bytes(store: Any, place: str, size: int | None = None) -> bytes:
    data = parse_hex(_field(store, place, str), f"the keystore's {place}")
    if size not in (None, len(data)):
        raise InvalidKey(f"the keystore's {place} must be {size} bytes, got {len(data)}")
    return data


def _one_of(store: Any, place: str, *names: str) -> str:
    if (name := _field(store, place, str).lower()) not in names:
        shown = f" ({name})" if re.fullmatch(r"[a-z][a-z0-9-]{0,19}", name) else ""
        raise InvalidKey(
            f"the keystore's {place}{shown} is not supported, only {' and '.join(names)}"
        )
    return name


def _derivation(store: Any) -> Derive:
    def number(name: str) -> int:
        return _field(store, f"crypto.kdf.params.{name}", int)

    function = _one_of(store, "crypto.kdf.function", "scrypt", "pbkdf2")
    salt = _bytes(store, "crypto.kdf.params.salt")
    # Only 32 bytes are used, and with either function they do not depend on the length.
    if number("dklen") < _SIZE:
        raise InvalidKey(f"the keystore's dklen must be at least {_SIZE}")
    if function == "scrypt":
        n, r, p = map(number, "nrp")
        return _passwords.scrypt(salt, _SIZE, n, r, p, 'the format "eip2335-pbkdf2" needs none')
    _one_of(store, "crypto.kdf.params.prf", "hmac-sha256")
    return _passwords.pbkdf2(salt, _SIZE, number("c"), "sha256")


def _normalised(password: bytes) -> bytes:
    with suppress(UnicodeError):  # That error would hold the password.
        return unicodedata.normalize("NFKD", password.decode()).translate(_CONTROL_CODES).encode()
    raise InvalidKey("a keystore's password is text, and this one is not valid UTF-8")


def _checksum(derived: bytes, ciphertext: bytes) -> bytes:
    return hashlib.sha256(derived[_BLOCK:] + ciphertext).digest()


def _parsed(text: str) -> Any:
    try:
        store = strict_json.loads(text.lstrip("\ufeff"))
        if isinstance(store, str):  # Ethereum's key manager API passes keystores so.
            store = strict_json.loads(store)
    except InvalidParameter as error:
        raise InvalidEncoding(f"in the keystore: {error}") from None
    if isinstance(store, list):
        if len(store) > 1:
            raise InvalidKey(f"the input is a list of {len(store)}; give one keystore alone")
        (store,) = store
    if not isinstance(store, dict) or not store.keys() & {"crypto", "Crypto"}:
        raise InvalidKey("the keystore is inside other JSON; give it alone")
    if (version := _field(store, "version", int)) == 3:
        raise InvalidKey(
            "this is the keystore of an Ethereum account (Web3 Secret Storage, version 3), which "
            "is not supported; only those of validators are (EIP-2335, version 4)"
        )
    if version != _VERSION:
        raise InvalidKey(f"the keystore's version is not {_VERSION}, which is that of EIP-2335")
    return store


def _metadata(store: Any) -> dict[str, str]:
    names = (name for name in ("path", "description", "uuid") if store.get(name) is not None)
    found = {name: _field(store, name, str) for name in names}
    if any(len(text) > MAX_TEXT for text in found.values()):
        raise InvalidKey(f"a path, a description or a uuid is limited to {MAX_TEXT} characters")
    return found


def read(text: str, password: Password) -> Parts:
    """Decrypt a keystore. The password is asked for only if it can be of use."""
    store = _parsed(text)
    derive, metadata = _derivation(store), _metadata(store)
    _one_of(store, "crypto.checksum.function", _CHECKSUM)
    _one_of(store, "crypto.cipher.function", _CIPHER)
    checksum = _bytes(store, "crypto.checksum.message", _SIZE)
    iv = _bytes(store, "crypto.cipher.params.iv", _BLOCK)
    if not 0 < len(ciphertext := _bytes(store, "crypto.cipher.message")) <= _SIZE:
        raise InvalidKey(f"the keystore holds {len(ciphertext)} bytes, and a BLS secret is {_SIZE}")
    # The checksum leaves out the IV, so only the public key shows that the secret is the right one.
    if not store.get("pubkey"):
        raise InvalidKey("the keystore has no pubkey, which EIP-2335 requires of one with a key")
    public = _bytes(store, "pubkey", 48)
    derived = derive(_normalised(_passwords.to_open(password)))
    if not hmac.compare_digest(_checksum(derived, ciphertext), checksum):
        raise _passwords.wrong()
    # A writer that takes the secret for a number drops its leading zeros.
    secret = AES(derived[:_BLOCK], mode="CTR").decrypt(iv, ciphertext).rjust(_SIZE, b"\0")
    with suppress(InvalidKey):
        if (key := _bls.KEYS.from_secret(secret)).public == public:
            return replace(key, metadata=metadata)
    raise InvalidKey(
        "the password is right, but the keystore's pubkey does not match its secret: "
        "the pubkey or the iv is damaged, or the key is not on BLS12381"
    )


def write(key: Parts, format: str, password: Password) -> str:
    """Encrypt a secret, with a fresh salt and IV."""
    assert key.secret
    function, costs = KDFS[format]
    parameters = {"dklen": _SIZE, **costs, "salt": os.urandom(_SIZE).hex()}
    crypto = {"kdf": {"function": function, "params": parameters, "message": ""}}
    derived = _derivation({"crypto": crypto})(_passwords.to_lock(password, _normalised))
    iv = os.urandom(_BLOCK)
    ciphertext = AES(derived[:_BLOCK], mode="CTR").encrypt(iv, key.secret)
    checksum = _checksum(derived, ciphertext)
    crypto["checksum"] = {"function": _CHECKSUM, "params": {}, "message": checksum.hex()}
    crypto["cipher"] = {
        "function": _CIPHER,
        "params": {"iv": iv.hex()},
        "message": ciphertext.hex(),
    }
    store = {
        "crypto": crypto,
        "description": key.metadata.get("description", ""),
        "pubkey": key.public.hex(),
        "path": key.metadata.get("path", ""),
        "uuid": key.metadata.get("uuid") or str(uuid.uuid4()),
        "version": _VERSION,
    }
    return json.dumps(store, indent=2) + "\n"


def labelled(key: Parts, path: str | None, description: str | None) -> Parts:
    """Return the key with the metadata that is not None."""
    if key.algorithm != _bls.NAME or key.secret is None:
        raise InvalidParameter("only a private BLS key has metadata, which its keystore holds")
    given = {"path": path, "description": description}
    changes = {name: text for name, text in given.items() if text is not None}
    for name, text in changes.items():
        if not isinstance(text, str):
            raise TypeError(f"{name} must be a str, got {type(text).__name__}")
        if len(text) > MAX_TEXT:
            raise InvalidParameter(f"a {name} is limited to {MAX_TEXT} characters")
    if path and not re.fullmatch(r"m(/[0-9]{1,10})*", path):
        raise InvalidParameter('a path is as in EIP-2334, such as "m/12381/3600/0/0/0", or empty')
    return replace(key, metadata={**key.metadata, **changes})
