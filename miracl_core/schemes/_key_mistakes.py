"""Naming the usual mistakes in a key that has been refused. None shows its bytes.

Those in a point's encoding are named by `Group.from_bytes`.
"""

import re
from collections.abc import Callable
from contextlib import suppress

from .._base.errors import InvalidEncoding, InvalidKey, MiraclError, with_advice

_FORM = re.compile(
    rb"""(?P<file>.*?(?:-----BEGIN\ |"crypto"\s*+:))  # PEM, or a keystore.
    | (?:\xef\xbb\xbf)?\s*+(?:
        (?P<hex>(?:0[xX])?[0-9a-fA-F]{32,}+\s*+\Z)
      | (?P<nostr>n(?:pub|sec)1[a-z0-9]{58}\s*+\Z)
      | (?P<base64>[\w+/-]{40}[\w+/\s-]*+={0,2}\s*+\Z)
    )
    # A SEQUENCE that starts as PKCS #8, SEC 1's key or SubjectPublicKeyInfo does.
    | (?P<der>\x30(?:[\0-\x7f]|\x81.|\x82..)(?:\x02\x01[\0\x01][\x30\x04]|\x30.\x06))""",
    re.S | re.X,
)
_TEXTS = {
    "hex": "it is hex text, which bytes.fromhex reads",
    "nostr": "it is Nostr's bech32 text, and must be decoded to its 32 bytes",
    "base64": "it is base64 text, which base64.b64decode reads",
}


def _form(data: bytes) -> str:
    match = _FORM.match(data)
    return (match and match.lastgroup) or ""


def of_text(data: bytes) -> str:
    """Return an error's ending if the data is the text of some bytes, and otherwise ""."""
    return f"; {text}" if (text := _TEXTS.get(_form(data))) else ""


def refusal(error: MiraclError, data: bytes, half: str, use: str, *, is_der: bool) -> InvalidKey:
    """Return the error for a "secret" or "public" key, raw or DER, whose reader raised `error`.

    If the data is text or a file, that replaces the reader's advice.
    """
    cause = error.args[0]

    def advice() -> str:
        form = _form(data)
        if form == "file" or (form == "der" and not is_der):
            return f"; it is the content of a key file: pass keyfiles.load(data).{half}"
        return of_text(data) or str(error).removeprefix(cause)

    return with_advice(InvalidKey(f"not a {half} key for {use}: {cause}"), advice)


def of_scalar(data: bytes, read: Callable[[bytes], object]) -> str:
    """Return an error's ending, if a usual repair would let `read` take a secret scalar."""
    repairs = {
        "it would be in range in the other byte order, though that may be chance": data[::-1],
        "it has an extra zero byte, as a signed number may": data.removeprefix(b"\0"),
        "if a leading zero byte was dropped, put it back": b"\0" + data,
    }
    for advice, repaired in repairs.items():
        with suppress(InvalidEncoding):
            read(repaired)
            return f"; {advice}"
    return ""
