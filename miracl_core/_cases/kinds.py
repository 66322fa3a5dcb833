"""The kinds of value in a case, and their JSON.

Answers are compared as normal JSON, never as field elements, which would hide an unreduced one.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

from .._algebra import internal
from .._algebra.field import Field, FieldElement
from .._algebra.formats.gt import Format
from .._algebra.gt import GTGroup
from .._algebra.point import Group
from .._base.arguments import int_or_none
from .._base.errors import InvalidEncoding, MiraclError
from .._params.integers import byte_length

Json: TypeAlias = Any

INVALID = "invalid"
"""The output of a case that must be refused."""
INFINITY = "infinity"

_MAX_DIGITS = 4096
_NUMBER = re.compile(rf"\s*-?(?:0[xX])?[0-9a-fA-F]{{1,{_MAX_DIGITS}}}\s*", re.ASCII)
_HEX = re.compile("[0-9a-f]*")
_FEW = 16


@contextmanager
def placed(place: str) -> Iterator[None]:
    """Put the place in a document before what is wrong there."""
    try:
        yield
    except (MiraclError, TypeError) as error:
        raise InvalidEncoding(f"{place}: {error}") from None


def is_word(data: Json, word: str) -> bool:
    return isinstance(data, str) and data.strip().lower() == word


def _list(data: Json, length: int | None, what: str) -> list[Json]:
    if not isinstance(data, list) or length not in (None, len(data)):
        raise InvalidEncoding(f"expected a list of {length or 'any number of'} {what}")
    return data


def map_once(function: Callable[[Any], Any], values: Iterable[Any]) -> list[Any]:
    """Map a list. A long one repeats a few objects, each of which is mapped once."""
    items = list(values)
    if len(items) <= _FEW:
        return [function(item) for item in items]
    keys = list(map(id, items))
    results = {key: function(item) for key, item in dict(zip(keys, items, strict=True)).items()}
    return list(map(results.__getitem__, keys))


class Kind(ABC):
    """A type of value. `str` gives its short name, such as "list of G1"."""

    @abstractmethod
    def __str__(self) -> str: ...

    def describe(self) -> dict[str, Json]:
        """Return the type as `miracl-core ops --json` gives it."""
        return {"type": str(self)}

    @abstractmethod
    def to_plain(self, data: Json) -> Any:
        """Return normal JSON as a port of Python functions takes it, in objects of its own."""

    @abstractmethod
    def from_plain(self, value: Any) -> Json:
        """Return the normal JSON of what such a port gave."""

    @abstractmethod
    def write(self, value: Any) -> Json: ...

    @abstractmethod
    def load(self, data: Json) -> Any:
        """Return the value of normal JSON."""

    @abstractmethod
    def normal(self, data: Json) -> Json:
        """Return JSON as `write` spells it, from any fair spelling."""

    @abstractmethod
    def flat(self, data: Json) -> list[bytes]:
        """Return the byte strings that stand for normal JSON in a C header."""

    def simpler(self, data: Json) -> Iterator[Json]:
        """Yield values that are closer to trivial, the closest first."""
        return iter(())


class Boolean(Kind):
    def __str__(self) -> str:
        return "boolean"

    def to_plain(self, data: Json) -> Any:
        return data

    def from_plain(self, value: Any) -> Json:
        if not isinstance(value, int) or value not in (0, 1):  # RFC 9380's sgn0 gives an int.
            raise InvalidEncoding("expected True or False")
        return bool(value)

    def write(self, value: object) -> Json:
        return bool(value)

    def load(self, data: Json) -> Any:
        return data

    def normal(self, data: Json) -> Json:
        if not isinstance(data, bool) and not (is_word(data, "true") or is_word(data, "false")):
            raise InvalidEncoding("expected true or false")
        return data is True or is_word(data, "true")

    def flat(self, data: Json) -> list[bytes]:
        return [bytes([data])]


class Integer(Kind):
    """With a width, it is that many bytes of two's complement in a C header."""

    def __init__(self, width: int = 0) -> None:
        self.width = width

    def __str__(self) -> str:
        return "integer"

    def to_plain(self, data: Json) -> Any:
        return self.load(data)

    def from_plain(self, value: Any) -> Json:
        if (n := int_or_none(value)) is None:
            raise InvalidEncoding("expected an int")
        return self.normal(hex(n))

    def write(self, value: int) -> Json:
        return hex(value)

    def load(self, data: Json) -> int:
        return int(data, 16)

    def normal(self, data: Json) -> Json:
        if not isinstance(data, str):
            raise InvalidEncoding("a number must be a hex string, as JSON numbers lose digits")
        if not _NUMBER.fullmatch(data):
            raise InvalidEncoding(f"expected a hex number of at most {_MAX_DIGITS} digits")
        return hex(int(data, 16))

    def flat(self, data: Json) -> list[bytes]:
        n = self.load(data)
        size = self.width or byte_length(n) or 1
        return [(n % 256**size).to_bytes(size)]

    def simpler(self, data: Json) -> Iterator[Json]:
        n = self.load(data)
        bits = n.bit_length()
        smaller = [0, 1, 2, 3, 1 << bits >> 1]
        for cut in (bits >> i for i in range(1, bits.bit_length())):
            smaller += [n >> cut, n % (1 << bits - cut), n >> cut << cut]
        return map(hex, dict.fromkeys(m for m in smaller if 0 <= m < n))


class Bytes(Kind):
    def __str__(self) -> str:
        return "bytes"

    def to_plain(self, data: Json) -> Any:
        return self.load(data)

    def from_plain(self, value: Any) -> Json:
        if not isinstance(value, bytes | bytearray | memoryview):
            raise InvalidEncoding("expected bytes")
        return value.hex()

    def write(self, value: bytes) -> Json:
        return value.hex()

    def load(self, data: Json) -> bytes:
        return bytes.fromhex(data)

    def normal(self, data: Json) -> Json:
        digits = "".join(data.lower().split()).removeprefix("0x") if isinstance(data, str) else "?"
        if len(digits) % 2 or not _HEX.fullmatch(digits):
            raise InvalidEncoding("expected bytes, as an even number of hex digits")
        return digits

    def flat(self, data: Json) -> list[bytes]:
        return [self.load(data)]

    def simpler(self, data: Json) -> Iterator[Json]:
        sizes = dict.fromkeys((0, 2, len(data) // 4 * 2, len(data) - 2))
        return (data[:size] for size in sizes if 0 <= size < len(data))


class ListOf(Kind):
    def __init__(self, item: Kind, length: int | None = None) -> None:
        self.item, self.length = item, length

    def __str__(self) -> str:
        return f"list of {self.length} {self.item}" if self.length else f"list of {self.item}"

    def describe(self) -> dict[str, Json]:
        return {"type": "list", "of": self.item.describe(), "length": self.length}

    def to_plain(self, data: Json) -> Any:
        return [self.item.to_plain(item) for item in data]

    def from_plain(self, value: Any) -> Json:
        items = list(value) if isinstance(value, tuple) else value
        return map_once(self.item.from_plain, _list(items, self.length, "values"))

    def write(self, value: Any) -> Json:
        return map_once(self.item.write, value)

    def load(self, data: Json) -> Any:
        return map_once(self.item.load, data)

    def normal(self, data: Json) -> Json:
        return map_once(self.item.normal, _list(data, self.length, "values"))

    def flat(self, data: Json) -> list[bytes]:
        return [piece for item in data for piece in self.item.flat(item)]

    def simpler(self, data: Json) -> Iterator[Json]:
        for i, item in enumerate(data):
            for smaller in self.item.simpler(item):
                yield [*data[:i], smaller, *data[i + 1 :]]


class Element(Kind):
    """A number, or a list of coefficients over Fp. `tower` orders those of the top field."""

    def __init__(self, field: Field, tower: Format | None = None) -> None:
        self.field, self._tower = field, tower
        number = Integer(internal.coefficient_size(field))
        self._count = internal.number_count(field)
        self._shape = number if self._count == 1 else ListOf(number, self._count)

    def __str__(self) -> str:
        return internal.label(self.field)

    def describe(self) -> dict[str, Json]:
        label, exponents = internal.label(self.field), self.field.polynomial
        modulus = {"polynomial": list(exponents)} if exponents else {}
        return {"type": "element", "field": label, "degree": self._count, **modulus}

    def to_plain(self, data: Json) -> Any:
        return self._shape.to_plain(data)

    def from_plain(self, value: Any) -> Json:
        return self._shape.from_plain(value)

    def write(self, value: Any) -> Json:
        ints = internal.numbers(value)
        ints = self._tower.write(self.field.curve, ints) if self._tower else ints
        return self._shape.write(ints[0] if self._count == 1 else ints)  # type: ignore[arg-type]

    def load(self, data: Json) -> Any:
        if self.field.polynomial:
            return self._binary(numbers(data))
        return self.field.from_ints(self.in_our_tower(numbers(data)))

    def _binary(self, ints: list[int]) -> FieldElement:
        """A call of GF(2^m) refuses a number that is too long."""
        checked = [int(self.field.curve.Fp(n)) for n in ints]
        return internal.of_numbers(self.field, checked)

    def in_our_tower(self, ints: list[int]) -> list[int]:
        return self._tower.read(self.field.curve, ints) if self._tower else ints

    def normal(self, data: Json) -> Json:
        return self._shape.normal(data)

    def flat(self, data: Json) -> list[bytes]:
        return [b"".join(self._shape.flat(data))]

    def simpler(self, data: Json) -> Iterator[Json]:
        return self._shape.simpler(data)


class Target(Element):
    """A value of GT, written as the field element that it is."""

    def __init__(self, group: GTGroup, tower: Format) -> None:
        super().__init__(group.field, tower)
        self._group = group

    def __str__(self) -> str:
        return "GT"

    def describe(self) -> dict[str, Json]:
        return super().describe() | {"group": "GT"}

    def write(self, value: Any) -> Json:
        return super().write(value.to_field())

    def load(self, data: Json) -> Any:
        element: FieldElement = super().load(data)
        return self._group(element)

    def simpler(self, data: Json) -> Iterator[Json]:
        simplest = [self.write(g) for g in (self._group.identity, self._group.generator)]
        return iter(simplest[: simplest.index(data)] if data in simplest else simplest)


class PointOf(Kind):
    """Affine [x, y], or [x] on a Montgomery curve, or "infinity"."""

    def __init__(self, group: Group) -> None:
        self._group = group
        self._shape = ListOf(Element(group.field), 1 if internal.is_x_only(group) else 2)

    def __str__(self) -> str:
        return internal.label(self._group)

    def describe(self) -> dict[str, Json]:
        return self._shape.describe() | {"type": "point", "group": str(self)}

    def to_plain(self, data: Json) -> Any:
        return None if data == INFINITY else self._shape.to_plain(data)

    def from_plain(self, value: Any) -> Json:
        return self.normal(INFINITY) if value is None else self._shape.from_plain(value)

    def write(self, value: Any) -> Json:
        return self._shape.write(internal.coordinates(value)) or INFINITY

    def load(self, data: Json) -> Any:
        if data == INFINITY:
            return self._group.identity
        return self._group(*self._shape.load(data), check_subgroup=False)

    def normal(self, data: Json) -> Json:
        if is_word(data, INFINITY):
            return self.write(self._group.identity)
        return self._shape.normal(data)

    def flat(self, data: Json) -> list[bytes]:
        return [b"" if data == INFINITY else b"".join(self._shape.flat(data))]

    def simpler(self, data: Json) -> Iterator[Json]:
        simplest = [self.write(k * self._group.generator) for k in range(3)]
        return iter(simplest[: simplest.index(data)] if data in simplest else simplest)


class Encoded(PointOf):
    """An element of a group of RFC 9496. It has no coordinates, and so is its encoding."""

    def describe(self) -> dict[str, Json]:
        return BYTES.describe() | {"group": str(self)}

    def to_plain(self, data: Json) -> Any:
        return BYTES.to_plain(data)

    def from_plain(self, value: Any) -> Json:
        return self.normal(INFINITY) if value is None else BYTES.from_plain(value)

    def write(self, value: Any) -> Json:
        return BYTES.write(value.to_bytes())

    def load(self, data: Json) -> Any:
        return self._group.from_bytes(BYTES.load(data))

    def normal(self, data: Json) -> Json:
        return self.write(self._group.identity) if is_word(data, INFINITY) else BYTES.normal(data)

    def flat(self, data: Json) -> list[bytes]:
        return BYTES.flat(data)


def kind_of(group: Group) -> PointOf:
    return Encoded(group) if internal.is_quotient(group) else PointOf(group)


def numbers(data: Json) -> list[int]:
    """Return the numbers in the normal JSON of an element or a finite point, in order."""
    return [int(data, 16)] if isinstance(data, str) else [n for x in data for n in numbers(x)]


BOOLEAN, INTEGER, BYTES = Boolean(), Integer(), Bytes()
