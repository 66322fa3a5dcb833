"""Field elements at the edges."""

import operator
from collections.abc import Callable, Iterator
from typing import NamedTuple

from .._algebra.field import Field, FieldElement
from . import binary, binary_tower
from .stream import Stream

Labelled = tuple[str, FieldElement]

_MIXTURES = 24


class Radix(NamedTuple):
    """How a port holds a number. Without a length, it has the fewest limbs that fit the prime."""

    bits: int = 64
    length: int | None = None

    def limbs(self, prime: int) -> int:
        return max(self.length or 0, -(-prime.bit_length() // self.bits))

    def montgomery(self, prime: int) -> int:
        return 1 << self.bits * self.limbs(prime)


class Range(NamedTuple):
    """The range of the numbers in an element's bytes, and what a lax reader reduces them by."""

    bound: int
    bound_name: str
    modulus: int
    modulus_name: str
    add: Callable[[int, int], int]

    @property
    def bits(self) -> int:
        return (self.bound - 1).bit_length()

    def unreduced(self, n: int) -> int:
        return self.add(n, self.modulus)


def range_of(field: Field) -> Range:
    if field.polynomial:
        return Range(
            field.curve.Fp.order, "2^m", binary.modulus(field), "the polynomial", operator.xor
        )
    return Range(field.characteristic, "p", field.characteristic, "p", operator.add)


def numbered(field: Field, n: int) -> FieldElement:
    """Return the element that an int names, in any field and however small that is."""
    return field(n % field.order)


def specials(field: Field) -> list[Labelled]:
    half = field.characteristic // 2
    named = {"0": 0, "1": 1, "2": 2, "-1": -1, "-2": -2, "-1/2": half, "1/2": half + 1}
    return [(name, field(n)) for name, n in named.items()]


def limb_patterns(prime: int, radix: Radix) -> dict[str, int]:
    """Return numbers below the prime at which carries start, stop or run through every limb."""
    bits, size = radix.bits, prime.bit_length()
    count, full = -(-size // bits), (1 << bits) - 1
    patterns = {"1": 1, "the modulus less 1": prime - 1, "all ones": (1 << size - 1) - 1}
    for i in range(1, count):
        edge = 1 << bits * i
        patterns[f"{i} full limbs"] = edge - 1
        patterns[f"a carry into limb {i}"] = edge
        patterns[f"just below the modulus from limb {i}"] = prime - prime % edge - 1
    for start, parity in enumerate(("even", "odd")):
        limbs = sum(full << bits * i for i in range(start, count, 2))
        patterns[f"full {parity} limbs"] = limbs % (1 << size - 1)
    return patterns


def forms(field: Field, radix: Radix) -> dict[str, FieldElement]:
    """Return the element that a port holds as 1, in each form that it may use."""
    if field.polynomial:
        return {"": field.one}
    p = field.characteristic
    found = {"": field.one, " in Montgomery form": 1 / field(radix.montgomery(p))}
    # Some ports give a scalar as many limbs as a coordinate, and some the fewest.
    if field is field.curve.Fr and (short := Radix(radix.bits)).limbs(p) < radix.limbs(p):
        found[" in the shortest Montgomery form"] = 1 / field(short.montgomery(p))
    return found


def boundaries(field: Field, radix: Radix) -> list[tuple[str, FieldElement, FieldElement]]:
    """Return prime-field elements that a port holds as limb patterns, each with its form's unit."""
    patterns, units = limb_patterns(field.characteristic, radix).items(), forms(field, radix)
    return [(name + form, n * unit, unit) for form, unit in units.items() for name, n in patterns]


def extreme_limbs(field: Field, radix: Radix, stream: Stream) -> Iterator[Labelled]:
    """Yield prime-field elements whose limbs are each near empty, half full or full, at random.

    Products of such limbs fill a word, which those of uniform limbs do once in 2^bits times.
    """
    size, half = field.characteristic.bit_length() - 1, 1 << radix.bits - 1
    limbs = 0, 1, half - 1, half, half + 1, 2 * half - 2, 2 * half - 1
    for form, unit in forms(field, radix).items():
        for i in range(_MIXTURES):
            n = sum(limbs[stream.below(len(limbs))] << at for at in range(0, size, radix.bits))
            yield f"mixture {i} of extreme limbs{form}", n % (1 << size) * unit


def _extension_edges(field: Field, radix: Radix, stream: Stream) -> Iterator[Labelled]:
    p, degree = field.characteristic, field.degree
    dense = field.random(stream).to_ints()

    def only(places: range) -> FieldElement:
        return field.from_ints(n * (i in places) for i, n in enumerate(dense))

    yield from specials(field)[:4]
    yield "every coefficient -1", field.from_ints([-1] * degree)
    ones = (1 << p.bit_length() - 1) - 1
    yield "all ones", field.from_ints([ones] * degree)
    unit = pow(radix.montgomery(p), -1, p)
    yield "all ones in Montgomery form", field.from_ints([ones * unit] * degree)
    yield "the modulus less 1 in Montgomery form", field.from_ints([-unit] * degree)
    for i in sorted({*range(min(degree, 4)), *range(0, degree, max(1, degree // 6)), degree - 1}):
        yield f"only coefficient {i}", only(range(i, i + 1))
    yield "the negative of only coefficient 0", -only(range(1))
    yield "no constant term", only(range(1, degree))
    if field.base and field.base.degree > 1:
        yield "in the level below", only(range(field.base.degree))


def edges(field: Field, radix: Radix, stream: Stream) -> list[Labelled]:
    if field.polynomial and field.base:
        return [*(binary_tower.specials(field) | binary_tower.sparse(field, stream)).items()]
    if field.polynomial:
        return [*(binary.specials(field) | binary.words(field, radix.bits)).items()]
    if field.degree > 1:
        return list(_extension_edges(field, radix, stream))
    return specials(field) + [(name, value) for name, value, _ in boundaries(field, radix)]
