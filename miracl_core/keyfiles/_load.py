"""Finding the one key in what a user gives us."""

import os
import re
from contextlib import suppress
from dataclasses import replace

from .._base import ber
from .._base import der as _der
from .._base.arguments import BytesLike, as_bool, as_bytes
from .._base.errors import InvalidEncoding, InvalidKey, InvalidParameter, InvalidPoint
from .._base.pasted import is_pasted_key
from . import _bls, _encrypted, _keystore, _pem, _unsupported
from ._algorithm import Parts
from ._formats import FORMATS, PKCS8
from ._key import Key, key_of
from ._passwords import Password
from ._unsupported import advice

MAX_SIZE = _der.MAX_SIZE


def _key_block(blocks: list[_pem.Block]) -> _pem.Block:
    keys = [block for block in blocks if block.label.endswith(("PRIVATE KEY", "PUBLIC KEY"))]
    if len(keys) > 1:
        raise InvalidKey(f"the input holds {len(keys)} keys; give one of them alone")
    block = (keys or blocks)[0]
    if (text := advice(_unsupported.LABELS, block.label)) or not keys:
        raise InvalidKey(text or f"the input holds a {block.label} block, and no key")
    if block.is_encrypted:
        raise InvalidKey(_unsupported.LEGACY_PEM)
    return block


def _definite(data: bytes) -> bytes:
    """Rewrite BER as DER, unless it is a key in a format that must be DER: only PKCS#8 need not."""
    with suppress(InvalidEncoding):
        shape = _der.shape(rewritten := ber.as_der(data))
        if not any(re.fullmatch(f.shape, shape, re.S) for f in FORMATS if f is not PKCS8):
            return rewritten
    return data


def _read_der(data: bytes, password: Password) -> Parts:
    shape = _der.shape(data := _definite(data))
    if re.fullmatch(_encrypted.SHAPE, shape):
        return replace(PKCS8.read(_encrypted.decrypt(data, password)), was_encrypted=True)
    for format in FORMATS:
        if re.fullmatch(format.shape, shape, re.S):
            return format.read(data)
    names = ", ".join(format.name for format in FORMATS)
    raise InvalidKey(advice(_unsupported.SHAPES, shape) or f"this DER is none of {names}")


def _read_text(text: str, password: Password) -> Parts:
    if not text.strip():
        raise InvalidKey("the input is empty")
    if _keystore.is_keystore(text):
        return _keystore.read(text, password)
    if key := _bls.read_hex(text):
        return key
    if not (blocks := list(_pem.blocks(text))):
        raise InvalidKey(advice(_unsupported.TEXTS, text) or _unsupported.NOT_A_KEY)
    block = _key_block(blocks)
    key = _read_der(block.decode(), password)
    # Other wrong labels are harmless, but this one invites its owner to publish a secret.
    if key.secret is not None and block.label.endswith("PUBLIC KEY"):
        raise InvalidKey(f"the block is labelled {block.label}, but holds a private key")
    return key


def load(data: str | BytesLike, password: Password = None, *, private: bool = False) -> Key:
    """Read the one key in some bytes or text.

    The content decides the format, whatever its PEM label. PEM may be indented, have any line ends
    or none, and stand among other text, parameters or certificates.

    Args:
        data: PEM, DER, bare base64, an EIP-2335 keystore, or a BLS public key in hex, of at most
            1 MiB. For a path, use `read`.
        password: The password of an encrypted key: text (taken as UTF-8), bytes, or a function
            that returns one and is called only if it is needed.
        private: Whether to refuse a public key.

    Returns:
        The key, validated as its scheme would validate it.

    Raises:
        DecryptionError: The password is wrong.
        InvalidKey: There is no key or more than one; or the key is malformed, unsupported, not
            valid, or encrypted with no password given.

    Example:
        >>> from miracl_core import keyfiles
        >>> key = keyfiles.Key.generate("P-256")
        >>> keyfiles.load(key.to_pem(password="correct horse"), "correct horse") == key
        True
    """
    if isinstance(data, os.PathLike):
        raise TypeError("expected a key's bytes or text, got a path: use keyfiles.read")
    data, private = data if isinstance(data, str) else as_bytes(data), as_bool(private, "private")
    if len(data) > MAX_SIZE:
        raise InvalidKey(f"a key file is limited to {MAX_SIZE} bytes")
    try:
        inner = _pem.unwrap(data)
        key = _read_text(inner, password) if isinstance(inner, str) else _read_der(inner, password)
    except (InvalidEncoding, InvalidPoint) as error:
        raise InvalidKey(f"the key is malformed: {error}") from None
    if key.secret is None and private:
        raise InvalidKey("this is a public key, where a private key is needed")
    return key_of(key)


def read(path: str | os.PathLike[str], password: Password = None, *, private: bool = False) -> Key:
    """Read the one key in a file, as `load` reads its content.

    Args:
        path: A file of at most 1 MiB, in any form that `load` takes.
        password: The password of an encrypted key: text (taken as UTF-8), bytes, or a function
            that returns one and is called only if it is needed.
        private: Whether to refuse a public key.

    Returns:
        The key, validated as its scheme would validate it.

    Raises:
        DecryptionError: The password is wrong.
        InvalidKey: `load` refuses the content.
        InvalidParameter: The path looks like a key itself.
        OSError: The file cannot be read.

    Example:
        >>> from miracl_core import keyfiles
        >>> key = keyfiles.Key.generate("P-256")
        >>> key.save("key.pem")
        >>> keyfiles.read("key.pem", private=True) == key
        True
    """
    name = os.fspath(path)
    # An OSError would show the name, and so the key.
    if not isinstance(name, str) or is_pasted_key(name):
        raise InvalidParameter("expected the path of a file, got what looks like a key itself")
    with open(name, "rb") as file:
        return load(file.read(MAX_SIZE + 1), password, private=private)
