"""Naming the usual mistakes in a signature (r, s) that has been refused."""

from contextlib import suppress

from .._base.errors import InvalidEncoding
from ._key_mistakes import of_text
from ._signatures import read_pair

_BITCOIN_HEADERS = range(27, 43)
_LAST_BYTES = (0, 1, 2, 3, 27, 28, *range(35, 256))
"""Recovery ids, Ethereum's v, and its v on any chain under EIP-155."""
_ID_FIRST = "a recovery byte and then r and s, as in Bitcoin: pass sig[1:]"
_ID_LAST = "r, s and then a recovery byte, as in Ethereum: pass sig[:-1]"


def _is_der(data: bytes, size: int) -> bool:
    with suppress(InvalidEncoding):
        return bool(read_pair(data, size, "der"))
    return False


def _of_pair(data: bytes, size: int) -> str:
    if _is_der(data, size):
        return ""
    if _is_der(data[:-1], size):
        return "; it is DER and then one byte, such as Bitcoin's hash type: leave that out"
    if len(data) != 2 * size + 1:
        return of_text(data)
    if data[0] not in _BITCOIN_HEADERS:
        return f"; it looks like {_ID_LAST}"
    if data[-1] not in _LAST_BYTES:
        return f"; it looks like {_ID_FIRST}"
    return f"; it may be {_ID_LAST}; or {_ID_FIRST}; these give different keys"


def read_pair_with_advice(data: bytes, size: int, encoding: str) -> tuple[bytes, bytes]:
    """Do as `read_pair`, for callers that show its error. A verifier has no use for the advice."""
    try:
        return read_pair(data, size, encoding)
    except InvalidEncoding as error:
        raise InvalidEncoding(f"{error}{_of_pair(data, size)}") from None
