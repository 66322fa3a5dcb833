"""The ways that bytes or ints may hold bare field elements, whether or not a format does so."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple, TypeAlias

from ..._base.errors import InvalidEncoding
from ..._base.hex import parse_hex
from ..field import Field
from .gt import TOWERS, Format

Theirs: TypeAlias = bytes | Sequence[int]
Notes: TypeAlias = tuple[str, ...]

MAX_SIZE = 2**14
"""The most bytes that are looked at. The longest value's hex text has under half as many."""
HEX = "as hex text"
UNREDUCED = "not reduced modulo p"
_RADIXES = (64, 32, 52, 56, 58, 60, 62, 26, 28, 29, 30)


class Layout(NamedTuple):
    notes: Notes
    """How bytes hold the coefficients, or how ints depart from ours: lowest first, in our tower."""
    ints: list[int]
    """Each element's coefficients in our order, reduced; in GF(2^m), the int of its bits."""


def spellings(data: bytes) -> list[tuple[Notes, bytes]]:
    """Return the bytes, and then what they spell if they are hex text."""
    with suppress(InvalidEncoding, UnicodeDecodeError):
        if spelt := parse_hex(data.decode("ascii"), "the text"):
            return [((), data), ((HEX,), spelt)]
    return [((), data)]


def _words(field: Field, theirs: bytes, count: int) -> Iterator[tuple[Notes, list[int]]]:
    for text, data in spellings(theirs):
        for start, body in ((text, data), ((*text, "after one byte"), data[1:])):
            width, rest = divmod(len(body), count)
            if not rest and field._width <= width <= field._width + 32:
                pieces = [body[i : i + width] for i in range(0, len(body), width)]
                yield (*start, "big-endian"), [int.from_bytes(piece) for piece in pieces]
                yield (*start, "little-endian"), [int.from_bytes(piece[::-1]) for piece in pieces]


def _numbers(field: Field, ints: list[int], count: int) -> Iterator[tuple[Notes, list[int]]]:
    if field.polynomial and len(ints) == count * (m := field.polynomial[0]) and {*ints} <= {0, 1}:
        # They are bits, as an element's `to_ints` gives them.
        yield (), [sum(ints[i * m + e] << e for e in range(m)) for i in range(count)]
    if len(ints) != count:
        return
    yield (), ints
    if all(0 <= n < 256**field._width for n in ints):
        turned = [int.from_bytes(n.to_bytes(field._width), "little") for n in ints]
        yield ("each number in the other byte order",), turned


def _orders(field: Field, ints: list[int], are_bytes: bool) -> Iterator[tuple[Notes, list[int]]]:
    degree, curve = field._numbers, field.curve
    # Our ints are lowest first and our bytes highest first, so for bytes neither goes unsaid.
    orders: dict[Notes, list[int]] = {
        ("lowest coefficient first",) if are_bytes and degree > 1 else (): ints
    }
    if degree > 1 and hasattr(curve, "Fp2") and (degree > 2 or not are_bytes):
        orders["Fp2 coefficients swapped: that of i first",] = [
            ints[i ^ 1] for i in range(len(ints))
        ]
    if degree > 2 or (degree == 2 and are_bytes):
        orders["highest coefficient first",] = [
            ints[i - i % degree * 2 + degree - 1] for i in range(len(ints))
        ]
    towers: dict[Notes, Format] = {(): TOWERS["miracl"]}
    if degree == curve.embedding_degree and degree % 12 == 0:
        towers["another tower order (2-6-12)",] = TOWERS["2-6-12"]
    if degree == 12:
        towers["a polynomial in w, as in py_ecc",] = TOWERS["polynomial"]
    for (order, vector), (name, tower) in product(orders.items(), towers.items()):
        yield (*order, *name), tower.read(curve, vector)


def _binary_orders(
    field: Field, ints: list[int], are_bytes: bool
) -> Iterator[tuple[Notes, list[int]]]:
    if not field.base:
        yield (), ints
        return
    orders: dict[Notes, list[int]] = {
        ("lowest coefficient first",) if are_bytes else (): ints,
        ("highest coefficient first",): ints[::-1],
    }
    yield from orders.items()
    for order, vector in orders.items() if field._numbers == 4 else ():
        # Our basis is 1, s, t, st, where t^2 = s + t and t^3 = s + t + st.
        one, t, square, cube = vector
        ours = [one, square ^ cube, t ^ square ^ cube, cube]
        yield (*order, "the basis 1, t, t^2, t^3 of classic MIRACL"), ours


def _scales(field: Field) -> dict[Notes, int]:
    p, bits = field.characteristic, field.characteristic.bit_length()
    exponents = dict.fromkeys(radix * -(-bits // radix) for radix in _RADIXES)
    return {(): 1} | {(f"Montgomery form with R = 2^{e}",): pow(2, -e, p) for e in exponents}


def layouts(field: Field, theirs: Theirs, elements: int) -> list[Layout]:
    """Return each way to read so many elements, those with the fewest departures first."""
    p, count = field.characteristic, elements * field._numbers
    if isinstance(theirs, bytes):
        sources = list(_words(field, theirs, count))
    else:
        sources = list(_numbers(field, list(theirs), count))
    if field.polynomial:  # Nobody keeps its elements in Montgomery form, or leaves them unreduced.
        return [
            Layout((*words, *order), vector)
            for words, ints in sources
            if all(map(field._is_reduced, ints))
            for order, vector in _binary_orders(field, ints, isinstance(theirs, bytes))
        ]
    found = []
    for (form, scale), (words, ints) in product(_scales(field).items() if sources else (), sources):
        reduced = () if all(0 <= n < p for n in ints) else (UNREDUCED,)
        for order, vector in _orders(field, ints, isinstance(theirs, bytes)):
            notes = (*words, *order, *form, *reduced)
            found.append(Layout(notes, [n * scale % p for n in vector]))
    return sorted(found, key=lambda layout: len(layout.notes))
