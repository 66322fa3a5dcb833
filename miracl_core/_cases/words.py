"""A modulus as a port holds it, and the tools that solve for the limbs of a rare value."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from .._algebra.field import Field, FieldElement
from . import scalars
from .fields import Radix, forms

_T = TypeVar("_T")

Numbers = Iterator[tuple[str, tuple[int, ...]]]
"""Reasons, each with operands as a port holds them: numbers from 0 to below the modulus."""

FILLS = {"zeros": 0, "ones": 1}
"""A run of zeros is where a carry has passed through limbs, and one of ones where the next will."""


class Words:
    """An odd modulus p in limbs of `bits` bits: it takes `count` of the port's `length`."""

    def __init__(self, p: int, radix: Radix) -> None:
        self.p, self.bits, self.base = p, radix.bits, 1 << radix.bits
        self.count, self.length = Radix(radix.bits).limbs(p), radix.limbs(p)
        self.negated_inverse = pow(-p, -1, self.unit(self.length))

    def unit(self, index: int) -> int:
        """Return the weight of a limb."""
        return 1 << self.bits * index

    def limb(self, n: int, index: int) -> int:
        return (n >> self.bits * index) % self.base

    def repeated(self, limb: int, count: int) -> int:
        return limb * (self.unit(count) // (self.base - 1))


def held_forms(field: Field, radix: Radix) -> list[tuple[str, FieldElement, Words]]:
    """Return a prime field's `forms`, the plain one first, each with its unit and its limbs."""
    radices = radix, radix, Radix(radix.bits)
    return [
        (name, unit, Words(field.characteristic, own))
        for (name, unit), own in zip(forms(field, radix).items(), radices, strict=False)
    ]


def spread(items: Sequence[_T], most: int = 16) -> list[_T]:
    """Return all the items, or if there are too many, `most` at even steps from first to last."""
    if len(items) <= most:
        return list(items)
    return [items[i * (len(items) - 1) // (most - 1)] for i in range(most)]


def distinct(named: dict[str, int]) -> dict[str, int]:
    """Keep only the first name of each number."""
    return dict(scalars.distinct(named.items()))


def least_step(start: int, step: int, modulus: int, width: int) -> int | None:
    """Return the least x >= 0 for which (start + step * x) % modulus < width, if there is one.

    If no multiple of the step lies in the range wanted, the number of times that it wraps round
    the modulus solves the same problem modulo the step. So this runs as Euclid's algorithm does.
    """
    if start % modulus < width:
        return 0
    low, step, levels = -start % modulus, step % modulus, []
    while step and -low % step >= width:
        levels.append((low, step, modulus))
        low, step, modulus = (1 - low - width) % step, modulus % step, step
    if not step:
        return None
    x = -(-low // step)
    for low, step, modulus in reversed(levels):
        x = -(-(low + modulus * x) // step)
    return x


def step_to_run(start: int, step: int, bits: range, fill: int) -> int | None:
    """Return the least x >= 0 for which these bits of start + step * x all equal `fill`."""
    width = 1 << bits.start
    return least_step(start + fill * width, step, 1 << bits.stop, width)
