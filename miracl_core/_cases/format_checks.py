"""Encodings that fail one check of their format, beyond those of `encodings.malformed`.

Nothing here knows a layout. An encoder takes any bytes for the coordinates, so it can write wrong
ones in their places, and the format's own parser says which changes touch its flags.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby, product
from operator import itemgetter

from .._algebra import internal
from .._algebra.formats import points as formats
from .._algebra.point import Group, Point
from .._base.errors import InvalidEncoding, MiraclError
from . import points, rare
from .fields import range_of

Labelled = Iterator[tuple[str, bytes]]


def _changed(data: bytes, index: int, mask: int) -> bytes:
    changed = bytearray(data)
    changed[index] ^= mask
    return bytes(changed)


def _numbers(point: Point) -> list[int]:
    return [n for coordinate in internal.coordinates(point) for n in internal.numbers(coordinate)]


class Form:
    """One form of one format: compressed, or not."""

    def __init__(self, group: Group, name: str, compressed: bool) -> None:
        self.group, self.name, self.compressed = group, name, compressed
        self.parse = formats.parser(group, name, False)
        self._width = internal.coefficient_size(group.field)
        self._degree, self._range = internal.number_count(group.field), range_of(group.field)

    def encode(self, point: Point) -> bytes:
        return point.to_bytes(self.name, compressed=self.compressed)

    def written(self, point: Point) -> bytes:
        """Return the encoding, or no bytes if the form has none for this point."""
        with suppress(MiraclError):
            return self.encode(point)
        return b""

    def _raw(self, numbers: list[int]) -> bytes:
        """Write any coefficients, or return no bytes if they do not fit."""
        degree = self._degree
        with suppress(MiraclError, OverflowError):
            pieces = [n.to_bytes(self._width) for n in numbers]
            xy = (b"".join(pieces[i : i + degree][::-1]) for i in range(0, len(pieces), degree))
            return formats.encoder(self.group, self.name, self.compressed)(tuple(xy))
        return b""

    def _is_parsed(self, data: bytes) -> bool:
        try:
            self.parse(data)
        except InvalidEncoding:
            return False
        return True

    def _places(self) -> list[tuple[int, str]]:
        """Return the index and name of each coordinate's coefficients; of many, only the outer."""
        degree = self._degree
        every = [divmod(i, degree) for i in range(len(_numbers(self.group.generator)))]
        return [(i, f"{'xy'[c]}[{j}]") for i, (c, j) in enumerate(every) if j in (0, 1, degree - 1)]

    def flags(self) -> Labelled:
        """Yield the combinations of flags, and the prefixes, that one flipped bit does not give."""
        group, good = self.group, self.encode(self.group.generator)
        subjects = {"G": good, "the identity": self.written(group.identity)}
        for end, index in (("first", 0), ("last", -1)):
            is_prefix = good[index] < 8 and not self._is_parsed(_changed(good, index, 0x08))
            masks = (0x03, 0x05, 0x06, 0x07, 0x08) if is_prefix else (0x60, 0xA0, 0xC0, 0xE0)
            if all(self._is_parsed(_changed(good, index, mask)) for mask in masks):
                continue
            for subject, data in subjects.items():
                for mask in masks if data else ():
                    name = f"{subject} with bits {mask:#04x} of its {end} byte flipped"
                    yield name, _changed(data, index, mask)
        if self.compressed:
            sign = int.from_bytes(good) ^ int.from_bytes(self.encode(-group.generator))
            for name, point in points.small_order(group).items():
                if point == -point and len(data := self.written(point)) == len(good):
                    yield f"{name}, with a sign", (int.from_bytes(data) ^ sign).to_bytes(len(data))

    def identities(self) -> Labelled:
        """Yield the identity with a stray bit at both ends of each coefficient, or resized."""
        if not (data := self.written(self.group.identity)):
            return
        step = len(data) // (len(data) // self._width or 1)
        for index in sorted(
            {1, *range(step - 1, len(data) - 1, step), *range(step, len(data), step)}
        ):
            if index < len(data):
                yield f"the identity with a bit set in byte {index}", _changed(data, index, 0x80)
        for end, index in (("first", 0), ("last", -1)) if len(data) > 1 else ():
            yield f"the identity with bit 0x10 of its {end} byte set", _changed(data, index, 0x10)
        yield "the identity with its last byte missing", data[:-1]
        yield "the identity with a byte appended", data + b"\0"

    def padding(self) -> Labelled:
        """Yield G with a bit set at both ends of each run of bytes that must be zero."""
        good = self.encode(self.group.generator)
        full = self._raw([256**self._width - 1] * len(_numbers(self.group.generator)))
        for is_zero, run in groupby(range(len(full)), lambda i: not full[i]):
            first, *rest = run
            for index in (first, rest[-1]) if is_zero and rest else ():
                yield (
                    f"G with a bit set in byte {index}, which is padding",
                    _changed(good, index, 1),
                )

    def ranges(self) -> Labelled:
        """Yield points with p added to one coefficient, where that is least and so leaves room."""
        group, limits = self.group, self._range
        known = [*rare.solved(group).values(), *points.small_order(group).values()]
        known += (k * group.generator for k in range(1, min(9, group.order)))
        members = [point for point in known if point.in_subgroup()]
        pools = {"curve": [*map(_numbers, known)], "subgroup": [*map(_numbers, members)]}
        for (i, place), (name, pool) in product(self._places(), pools.items()):
            ns = min(pool, key=itemgetter(i))
            if self.is_unreduced(
                data := self._raw([*ns[:i], limits.unreduced(ns[i]), *ns[i + 1 :]])
            ):
                change = f"{limits.modulus_name} {'added to' if ns[i] else 'for'} {place}"
                yield f"{change}, in a point of the {name}", data

    def zeros(self) -> Labelled:
        """Yield zeros with p for one coefficient, which a reader that reduces finds all zero."""
        blank = [0] * len(_numbers(self.group.generator))
        identity, zeros = self.written(self.group.identity), self._raw(blank)
        for i, place in self._places():
            data = self._raw([*blank[:i], self._range.modulus, *blank[i + 1 :]])
            if not self.is_unreduced(data):
                continue
            yield f"zeros, with {self._range.modulus_name} for {place}", data
            if len(identity) == len(zeros):
                flagged = bytes(a ^ b ^ c for a, b, c in zip(data, zeros, identity, strict=True))
                yield f"the identity, with {self._range.modulus_name} for {place}", flagged

    def off_curve(self) -> Labelled:
        """Yield G with one coefficient wrong, or with its coefficients in another order."""
        if self.compressed or internal.is_x_only(self.group):
            return
        ns, degree, p = _numbers(self.group.generator), self._degree, self._range.bound
        x, y = ns[:degree], ns[degree:]
        wrong = {
            f"G with 1 added to {place}": [*ns[:i], self._range.add(ns[i], 1) % p, *ns[i + 1 :]]
            for i, place in self._places()
        }
        wrong["G with x and y swapped"] = y + x
        wrong["G with 0 for x"] = [0] * degree + y
        wrong["G with 0 for y"] = x + [0] * degree
        if degree > 1:
            wrong["G with its coefficients in reverse"] = x[::-1] + y[::-1]
            wrong["G with y's constant term negated"] = [*x, -y[0] % p, *y[1:]]
        yield from ((name, data) for name, numbers in wrong.items() if (data := self._raw(numbers)))
        good = self.encode(self.group.generator)
        yield "only the first half of G", good[: (len(good) + 1) // 2]

    def is_unreduced(self, data: bytes) -> bool:
        """Say whether the length and flags are right, and some coefficient is not below p."""
        parsed = self.parse(data) if self._is_parsed(data) else ()
        body = b"".join(coordinate or b"" for coordinate in parsed[:2])
        pieces = (body[i : i + self._width] for i in range(0, len(body), self._width))
        return any(int.from_bytes(piece) >= self._range.bound for piece in pieces)
