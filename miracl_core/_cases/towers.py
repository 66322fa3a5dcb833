"""Elements of extension fields at the limits of lazy reduction, and in their subfields.

Coefficients are chosen in the basis of a `Kind`, which is the one that the port computes in.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from .._algebra import internal
from .._algebra.field import Field, FieldElement
from .._algebra.formats.gt import TOWERS
from .fields import Labelled, Radix
from .kinds import Element, Integer, Json, ListOf, numbers
from .stream import Stream

Operands = Iterator[tuple[str, tuple[FieldElement, ...]]]

_MIXTURES = 6


class Sextic(Element):
    """An element of Fp6 = Fp2[v]/(v^3 - xi), which we hold in Fp12 with v = w^2.

    Its coefficients are the first half of those in the 2-6-12 tower, where the rest are 0.
    """

    def __init__(self, field: Field) -> None:
        super().__init__(field, TOWERS["2-6-12"])
        self._shape = ListOf(Integer(internal.coefficient_size(field)), 6)

    def __str__(self) -> str:
        return "Fp6"

    def describe(self) -> dict[str, Json]:
        return super().describe() | {"field": str(self), "degree": 6}

    def holds(self, *values: FieldElement) -> bool:
        """Say whether these elements of Fp12 are in Fp6."""
        return all(self.load(self.write(value)) == value for value in values)

    def write(self, value: Any) -> Json:
        return super().write(value)[:6]

    def in_our_tower(self, ints: list[int]) -> list[int]:
        return super().in_our_tower(ints + [0] * 6)


class Basis:
    """Makes the elements of a kind from their coefficients."""

    def __init__(self, kind: Element, radix: Radix) -> None:
        self._kind, self.p = kind, kind.field.characteristic
        self.degree = len(numbers(kind.write(kind.field.one)))
        self.montgomery_unit = pow(radix.montgomery(self.p), -1, self.p)

    def element(self, ints: Sequence[int]) -> FieldElement:
        return self._kind.field.from_ints(self._kind.in_our_tower(list(ints)))

    def held(self, ints: Sequence[int]) -> FieldElement:
        """Return the element that has these coefficients in Montgomery form."""
        return self.element([n * self.montgomery_unit for n in ints])

    def dense(self, stream: Stream) -> list[int]:
        return [1 + stream.below(self.p - 1) for _ in range(self.degree)]

    def random(self, stream: Stream) -> FieldElement:
        return self.element([stream.below(self.p) for _ in range(self.degree)])


def plain_edges(basis: Basis, stream: Stream) -> list[Labelled]:
    """Return 0, 1, -1, the greatest element, and one on each axis."""
    dense, rest = basis.dense(stream), [0] * (basis.degree - 1)
    named = {str(n): [n, *rest] for n in (0, 1, -1)} | {"every coefficient -1": [-1] * basis.degree}
    for i in range(basis.degree):
        named[f"only coefficient {i}"] = [n * (i == j) for j, n in enumerate(dense)]
    return [(name, basis.element(ints)) for name, ints in named.items()]


def _halves(basis: Basis) -> dict[str, list[int]]:
    """Return the greatest coefficients with each half of each level empty, and with none."""
    full, places = basis.p - 1, range(basis.degree)
    named = {"every coefficient is greatest": [full] * basis.degree}
    for size in (size for size in (1, 2, 3, 4, 6) if basis.degree % (2 * size) == 0):
        for side, name in enumerate(("even", "odd")):
            ints = [full * (i // size % 2 == side) for i in places]
            named[f"the {name} blocks of {size} are greatest, and the rest 0"] = ints
    return named


def _mixture(basis: Basis, stream: Stream) -> list[int]:
    p = basis.p
    extremes = 0, 1, p // 2, p // 2 + 1, (1 << p.bit_length() - 1) - 1, p - 1, p - 1
    return [extremes[stream.below(len(extremes))] for _ in range(basis.degree)]


def extremes(basis: Basis, stream: Stream) -> Operands:
    """Yield elements whose coefficients, and Karatsuba's sums of them, are extreme."""
    named, p, dense = _halves(basis), basis.p, basis.dense(stream)
    named |= {f"mixture {i} of extremes": _mixture(basis, stream) for i in range(_MIXTURES)}
    for size in (size for size in (1, 2, 6) if size < basis.degree and basis.degree % size == 0):
        block, count = dense[:size], basis.degree // size
        named[f"blocks of {size} are equal"] = block * count
        for name, total in (("p", p), ("p - 1", p - 1)):
            ints = ((block + [total - n for n in block]) * count)[: basis.degree]
            named[f"blocks of {size} sum in pairs to {name}"] = ints
    return ((f"{name}, in Montgomery form", (basis.held(ints),)) for name, ints in named.items())


def extreme_products(basis: Basis, stream: Stream) -> Operands:
    """Yield factors whose unreduced sums of products are greatest, least, or cancel."""
    p, halves = basis.p, _halves(basis)
    for name, (a,) in extremes(basis, stream):
        yield f"{name}, and a mixture", (a, basis.held(_mixture(basis, stream)))
    # A product's least terms come from the same halves of its factors, or from opposite ones.
    for (first, x), (second, y) in product(list(halves.items())[:3], repeat=2):
        yield f"in Montgomery form {first}; and {second}", (basis.held(x), basis.held(y))
    for name, ints in list(halves.items())[3:]:
        yield f"in Montgomery form {name}, twice", (basis.held(ints), basis.held(ints))
    if basis.degree == 2:
        n = 1 + stream.below(p - 2)
        # n * n and (n + 1)(n - 1) differ by 1, so the borrow passes through every limb.
        for name, left, right in (
            ("1", (n, n + 1), (n, n - 1)),
            ("-1", (n + 1, n), (n - 1, n)),
            ("0", (n, n + 1), (n + 1, n)),
        ):
            yield (
                f"a0 * b0 - a1 * b1 is {name} before it is reduced",
                (basis.held(left), basis.held(right)),
            )
    for i in range(_MIXTURES):
        a, result = basis.element(basis.dense(stream)), basis.held(_mixture(basis, stream))
        yield f"the result is mixture {i} of extremes, in Montgomery form", (a, result / a)


def signs(basis: Basis, limb_units: Sequence[int], stream: Stream) -> Operands:
    """Yield elements whose sign is that of a coefficient after zeros, or of a near zero."""
    for i, parity in product(range(basis.degree), (0, 1)):
        first = 2 * stream.below(basis.p // 2 - 1) + 2 - parity
        ints = [0] * i + [first] + [1 + parity] * (basis.degree - 1 - i)
        yield (
            f"the first coefficient that is not 0 is {i}, of parity {parity}",
            (basis.element(ints),),
        )
    forms = {"": 1, " in Montgomery form": basis.montgomery_unit}
    for (form, scale), (i, unit) in product(forms.items(), enumerate(limb_units)):
        # It must be even, to differ from the next coefficient.
        evens = (n for k in range(1, 64) if (n := k * unit * scale % basis.p) % 2 == 0)
        ints = [next(evens, 2)] + [1] * (basis.degree - 1)
        yield f"coefficient 0 is even, and has only limb {i}{form}", (basis.element(ints),)


def conjugates(a: FieldElement, count: int) -> list[FieldElement]:
    """Return a and its next images under Frobenius, `count` in all."""
    images = [a]
    while len(images) < count:
        images.append(images[-1].frobenius())
    return images


def subfields(basis: Basis, stream: Stream) -> Iterator[Labelled]:
    """Yield an element of each subfield, and of norm 1 and of trace 0 over each largest one."""
    degree = basis.degree
    images = conjugates(basis.element(basis.dense(stream)), degree)
    for d in (d for d in range(1, degree) if degree % d == 0):
        name = f"Fp{d}" if d > 1 else "Fp"
        if trace := sum(images[d::d], images[0]):
            yield f"in {name}", trace
        if degree // d in (2, 3) and images[d] != images[0]:
            yield f"of norm 1 over {name}", images[d] / images[0]
            yield f"of trace 0 over {name}", images[d] - images[0]


def root_branches(basis: Basis, stream: Stream) -> Iterator[Labelled]:
    """Yield the elements for which a root by way of the norm takes a branch of its own."""
    p, field = basis.p, basis.element([0] * basis.degree).field
    non_residue = next(n for n in range(2, p) if pow(n, p // 2, p) != 1)
    for name, a in subfields(basis, stream):
        yield name, a
        yield f"{name}, times a non-square of Fp", a * non_residue
        yield f"the square of one {name}", a * a
    yield "the generator", field.from_ints(i == basis.degree // 2 for i in range(basis.degree))
