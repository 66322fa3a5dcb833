"""The signatures of DSA and ECDSA, a DER SEQUENCE of r and s, with one rule broken at a time."""

from collections.abc import Iterator

from ..._base import der
from ..._base.errors import InvalidEncoding

DER_AIM = "a reader of signatures that lacks one rule of DER (X.690, sections 8 and 10)"
RANGE_AIM = "a missing or inexact check that r and s are above 0 and below the order"


def _content(n: int) -> bytes:
    return n.to_bytes((n if n >= 0 else ~n).bit_length() // 8 + 1, signed=True)


def pair(r: int, s: int) -> bytes:
    """Write two integers of any size and sign."""
    return der.sequence(*(der.value(der.INTEGER, _content(n)) for n in (r, s)))


def numbers(sig: bytes) -> tuple[int, int] | None:
    """Return r and s, or None unless the bytes are DER."""
    try:
        with der.Reader(sig) as outer, outer.enter() as inner:
            return inner.integer(), inner.integer()
    except InvalidEncoding:
        return None


def out_of_range(r: int, s: int, order: int) -> Iterator[tuple[str, bytes]]:
    """Yield a signature in forms that verify if a number is reduced, cut, or loses its sign."""
    beyond = 256 ** ((order.bit_length() + 7) // 8)
    for name, n in (("r", r), ("s", s)):
        for change, m in {
            "plus the order": n + order,
            "minus the order": n - order,
            "with a minus sign": -n,
            "with a 1 in the byte beyond the order's": n + beyond,
        }.items():
            yield f"{name} {change}", pair(m, s) if name == "r" else pair(r, m)


def _headers(tag: int, content: bytes) -> Iterator[tuple[str, bytes]]:
    """Yield a value under each wrong tag and length."""
    size, good = len(content), der.value(tag, content)
    lengths = {
        "a length with a leading zero": b"\x82" + size.to_bytes(2),
        "a length that overflows 32 bits": b"\x85" + (2**32 + size).to_bytes(5),
        "a length that overflows 64 bits": b"\x89" + (2**64 + size).to_bytes(9),
    }
    if size < 0x7F:
        lengths["a short length in the long form"] = bytes([0x81, size])
        lengths["a length one too great"] = bytes([size + 1])
        lengths["a length one too small"] = bytes([size - 1])
    elif 0x80 <= size < 0x100:
        lengths["a long length in the short form"] = bytes([size])
    yield from ((name, bytes([tag]) + length + content) for name, length in lengths.items())
    yield "an indefinite length", bytes([tag, 0x80]) + content + b"\0\0"
    for name, bit in {"number": 1, "constructed bit": 0x20, "class": 0x80}.items():
        yield f"a tag with the wrong {name}", bytes([tag ^ bit]) + good[1:]
    yield "a tag in the long form", bytes([tag | 0x1F, tag & 0x1F]) + good[1:]


def _with_each(r: int, s: int, index: int, value: bytes) -> bytes:
    return (
        der.sequence(value, der.integer(s)) if index == 0 else der.sequence(der.integer(r), value)
    )


def misframed(r: int, s: int) -> Iterator[tuple[str, bytes]]:
    """Yield a signature with each fault in its tags, lengths and number of parts."""
    body, good = der.integer(r) + der.integer(s), pair(r, s)
    yield from ((f"the SEQUENCE with {name}", bad) for name, bad in _headers(der.SEQUENCE, body))
    for index, n in enumerate((r, s)):
        for name, bad in [*_headers(der.INTEGER, _content(n)), ("no content", b"\2\0")]:
            yield f"{'rs'[index]} with {name}", _with_each(r, s, index, bad)
    yield "a zero byte after s, inside the SEQUENCE", der.sequence(body, b"\0")
    yield "a NULL after s, inside the SEQUENCE", der.sequence(body, b"\5\0")
    yield "a NULL after the SEQUENCE", good + b"\5\0"
    yield "a SEQUENCE in a SEQUENCE", der.sequence(good)
    yield "no s", der.sequence(der.integer(r))
    yield "only the tag of s", der.sequence(der.integer(r), b"\2")
    yield "an empty SEQUENCE", der.sequence()
    yield "a length that is cut short", b"\x30\x82\1"
    yield from ((f"only the first {size} bytes", good[:size]) for size in (0, 1, len(good) - 1))


def mispadded(r: int, s: int) -> Iterator[tuple[str, bytes]]:
    """Yield a signature with a zero too many before each number, and without one that it needs."""
    for index, n in enumerate((r, s)):
        content = _content(n)
        if content[0]:
            forms = {"a needless zero": b"\0" + content}
        else:
            forms = {"two zeros": b"\0" + content, "no zero before its top bit": content[1:]}
        for name, bad in forms.items():
            yield f"{'rs'[index]} with {name}", _with_each(r, s, index, der.value(der.INTEGER, bad))


def has_top_bit(n: int) -> bool:
    """Say whether DER puts a zero before a number."""
    return n.bit_length() % 8 == 0
