"""Fp, Fr and each level of the tower."""

import operator
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product

from ..._algebra import internal
from ..._algebra.field import Field, FieldElement
from ..._algebra.formats.gt import towers_of
from ..._cases import fields as cases
from ..._cases import powers, towers
from ..._cases.kinds import BOOLEAN, BYTES, INTEGER, Element, Kind, ListOf
from ..._cases.stream import Stream
from ..._cases.words import spread
from .._contracts import Contract
from .._conventions import Conventions
from .._operation import Edge, Family, Operation, cycled, each
from . import binary_field
from .prime_families import PrimeFamilies
from .tower_families import TowerFamilies

_Binary = Callable[[FieldElement, FieldElement], FieldElement]

# Each operation, and the b that makes it give a wanted result from a.
_BINARY: dict[str, tuple[_Binary, _Binary]] = {
    "add": (operator.add, lambda a, result: result - a),
    "sub": (operator.sub, lambda a, result: a - result),
    "mul": (operator.mul, lambda a, result: result / a),
}

_BATCH_LENGTHS = 2, 3, 4, 5, 8, 9, 16, 17, 33, 65, 129, 257, 1025
_MAX_BATCH_BYTES = 2**16
"""An answer is never compact, and must fit in a line of the protocol."""

_SPECIAL_AIM = "a wrong shortcut for 0, 1 or -1, or a result left equal to the modulus"
_LIMB_AIM = "a carry or borrow lost where an operand or the result is at the edge of a limb"
_SPARSE_AIM = "a wrong term for one coefficient, or an overflow where all of them are large"
_FULL_WORD_AIM = "an overflow in a sum of products of limbs that each fill a word"


@dataclass(frozen=True)
class _Level:
    """A field as the port has it, and the sources of its cases."""

    name: str
    kind: Element
    radix: cases.Radix
    draw: Callable[[Stream], FieldElement]
    edges: Callable[[Stream], list[cases.Labelled]]
    later_families: Callable[[str], list[Family]]
    suite: int = 1
    admits: Callable[..., bool] = lambda *elements: True

    @property
    def field(self) -> Field:
        return self.kind.field

    @property
    def edge_aim(self) -> str:
        return _LIMB_AIM if self.field.degree == 1 else _SPARSE_AIM


def _binary_operations(level: _Level) -> Iterator[Operation]:
    field, kind, radix = level.field, level.kind, level.radix

    def special_pairs(_: Stream) -> Iterator[Edge]:
        special = cases.specials(field)[: 7 if field.degree == 1 else 2]
        for (first, a), (second, b) in product(special, repeat=2):
            yield f"{first}, and {second}", (a, b)

    def edge_pairs(solve: _Binary, stream: Stream) -> Iterator[Edge]:
        if field.degree > 1:
            edges = [(name, value, field.one) for name, value in level.edges(stream)]
        else:
            edges = cases.boundaries(field, radix)
        for name, value, unit in edges:
            other = level.draw(stream) or field.one
            yield f"{name}, twice", (value, value)
            yield f"{name}, and the least value", (value, unit)
            yield f"the greatest value, and {name}", (-unit, value)
            yield f"the result is {name}", (other, solve(other, value))

    def extreme_pairs(stream: Stream) -> Iterator[Edge]:
        firsts, seconds = (cases.extreme_limbs(field, radix, stream) for _ in range(2))
        for (name, a), (_, b) in zip(firsts, seconds, strict=True):
            yield f"{name}, and another", (a, b)

    for op, (compute, solve) in _BINARY.items():
        families = [
            Family("edge", _SPECIAL_AIM, special_pairs),
            Family("edge", level.edge_aim, partial(edge_pairs, solve)),
        ]
        if field.degree == 1:
            families.append(
                Family("edge", _FULL_WORD_AIM if op == "mul" else _LIMB_AIM, extreme_pairs)
            )
        yield Operation(
            f"{level.name}.{op}",
            {"a": kind, "b": kind},
            kind,
            compute,
            families + level.later_families(op),
            lambda stream: (level.draw(stream), level.draw(stream)),
            suite=level.suite,
            admits=level.admits,
        )


def _unary(
    level: _Level, op: str, output: Kind, compute: Callable[[FieldElement], object], suite: int = 1
) -> Operation:
    field, is_root = level.field, op == "sqrt"

    def edges(stream: Stream) -> list[Edge]:
        found = level.edges(stream)
        if is_root:
            found += [(f"the square of {reason}", a * a) for reason, a in found[:12]]
        return each(found)

    aim = {
        "sqrt": "a root that is wrong, or wrongly refused or given, for a small or sparse element",
        "is_square": "a wrong verdict on 0, or on a small or sparse element",
        "sgn0": "a sign read from the Montgomery form, or from the wrong coefficient",
        "inverse": "a wrong inverse of 0, or of an element with long runs of zeros or ones",
        "frobenius": "a wrong constant for one coefficient",
    }
    if field.degree > 1:
        aim["inverse"] = (
            "a wrong inverse of 0, or a shortcut or test for 0 that skips a coefficient"
        )
    families = [Family("edge", aim.get(op, level.edge_aim), edges)]
    if op == "square" and field.degree == 1:
        extremes = partial(cases.extreme_limbs, field, level.radix)
        families.append(Family("edge", _FULL_WORD_AIM, lambda stream: each(extremes(stream))))
    if is_root:
        depth = (
            "a step too few or too many in Tonelli and Shanks's loop, or a wrong entry in its table"
        )
        families.append(Family("root", depth, lambda s: each(powers.two_power_roots(field, s))))
    return Operation(
        f"{level.name}.{op}",
        {"a": level.kind},
        output,
        compute,
        families + level.later_families(op),
        lambda stream: (level.draw(stream),),
        suite=max(suite, level.suite),
        leans_on=lambda a: [Contract.CHECKS_SQUARE] if is_root and not a.is_square() else [],
        admits=level.admits,
        either_sign=is_root,
    )


def _batch_inverse(name: str, kind: Element) -> Operation:
    field, longest = kind.field, _MAX_BATCH_BYTES // internal.element_size(kind.field)
    zero, one = field.zero, field.one

    def compute(values: list[FieldElement]) -> list[FieldElement]:
        inverses = {a: a and a.inverse() for a in set(values)}
        return [inverses[a] for a in values]

    def units(stream: Stream, count: int) -> list[FieldElement]:
        return [field.random(stream) or one for _ in range(count)]

    def short(stream: Stream) -> list[Edge]:
        a, b = units(stream, 2)
        named = {"no values": [], "one value": [a], "one value twice": [a, a]}
        return each(named | {"1 and -1": [one, -one], "a running product of 1": [a, 1 / a, b]})

    def zeros(stream: Stream) -> list[Edge]:
        a, b, c = units(stream, 3)
        named = {"0 alone": [zero], "all 0": [zero] * 3, "0 first": [zero, a, b]}
        named |= {"0 in the middle": [a, zero, b], "0 last": [a, b, zero]}
        named["0 twice in a row"] = [a, zero, zero, b, c]
        # Flags for the zeros may be packed in words.
        return each(named | {"0 in every fifth of 131": cycled([a, b, c, one, zero], 131)})

    def sizes(stream: Stream) -> list[Edge]:
        values = units(stream, 7)
        return each((f"{n} values", cycled(values, n)) for n in _BATCH_LENGTHS if n <= longest)

    def leans_on(values: list[FieldElement]) -> Iterator[Contract]:
        if not values:
            yield Contract.EMPTY_LIST
        if not all(values):
            yield Contract.BATCH_ZERO

    return Operation(
        f"{name}.batch_inverse",
        {"values": ListOf(kind)},
        ListOf(kind),
        compute,
        [
            Family("short", "an index that is off by one at an end of the running products", short),
            Family(
                "zero", "a 0 that joins the running product, and so spoils other results", zeros
            ),
            Family("size", "a value lost or misplaced where a long batch is cut in chunks", sizes),
        ],
        lambda stream: (units(stream, 3),),
        suite=2,
        leans_on=leans_on,
        admits=lambda values: len(values) <= max(longest, 131),
    )


def _equalities(level: _Level) -> Operation:
    field, kind, radix = level.field, level.kind, level.radix

    def special_results(stream: Stream) -> Iterator[Edge]:
        a = field.random(stream) or field.one
        results = cases.specials(field)[:4]
        results += [(f"1{form}", unit) for form, unit in cases.forms(field, radix).items() if form]
        for name, c in results:
            for op, (_, solve) in _BINARY.items():
                yield f"{op} gives {name}", (a, solve(a, c), c)
            yield f"neg gives {name}", (-c, a, c)

    def not_zero(_: Stream) -> Iterable[Edge]:
        zero, found = field.zero, cases.boundaries(field, radix)
        return ((f"0 is not {name}", (zero, zero, c)) for name, c, _ in found)

    def coefficients(stream: Stream) -> Iterator[Edge]:
        basis, a = towers.Basis(kind, radix), level.draw(stream) or field.one
        for op, (_, solve) in _BINARY.items():
            yield f"{op} gives 0", (a, solve(a, field.zero), field.zero)
        yield "neg gives c", (a, a, -a)
        for i in spread(range(basis.degree), 12):
            b, unit = level.draw(stream), basis.element([int(i == j) for j in range(basis.degree)])
            yield f"the sum differs from c in coefficient {i} alone", (a, b, a + b + unit)

    def factors_and_product(stream: Stream) -> tuple[FieldElement, ...]:
        a, b = level.draw(stream), level.draw(stream)
        return a, b, a * b

    unreduced = (
        "a result left as p in place of 0, which is right once written out but compares unequal"
    )
    families = [Family("near", "a comparison that overlooks a coefficient", coefficients)]
    if field.degree == 1:
        families = [
            Family("edge", unreduced, special_results),
            Family("edge", "a comparison that overlooks a limb", not_zero),
            *level.later_families("equalities"),
        ]
    return Operation(
        f"{level.name}.equalities",
        {"a": kind, "b": kind, "c": kind},
        ListOf(BOOLEAN, 4),
        lambda a, b, c: [result == c for result in (a + b, a - b, a * b, -a)],
        families,
        factors_and_product,
        suite=1 if field.degree == 1 else 2,
        admits=level.admits,
    )


def _prime_operations(level: _Level) -> Iterator[Operation]:
    name, field, kind, radix = level.name, level.field, level.kind, level.radix
    p, size = field.characteristic, internal.element_size(field)

    def encodings(_: Stream) -> list[Edge]:
        named = cases.limb_patterns(p, radix) | {
            "0": 0,
            "the modulus": p,
            "all ones": 256**size - 1,
        }
        named |= {f"the modulus plus 2^{i}": p + (1 << i) for i in range(0, 8 * size, radix.bits)}
        return each((reason, n.to_bytes(size)) for reason, n in named.items() if n < 256**size)

    def long_bytes(_: Stream) -> list[Edge]:
        named = {"0": 0, "the modulus less 1": p - 1, "the modulus": p, "the modulus plus 1": p + 1}
        named |= {"all ones": 256**size - 1, "all ones, twice as long": 256 ** (2 * size) - 1}
        return each((reason, n.to_bytes(2 * size)) for reason, n in named.items())

    def special_powers(stream: Stream) -> Iterator[Edge]:
        exponents = {"0": 0, "1": 1, "the modulus less 2": p - 2, "the modulus less 1": p - 1}
        bases = [*cases.specials(field)[:4], ("an element", field.random(stream))]
        for (base, a), (exponent, k) in product(bases, exponents.items()):
            yield f"{base} to the power {exponent}", (a, k)

    yield Operation(
        f"{name}.pow",
        {"a": kind, "k": INTEGER},
        kind,
        operator.pow,
        [
            Family("edge", "a wrong shortcut for a base or an exponent of 0 or 1", special_powers),
            *level.later_families("pow"),
        ],
        lambda stream: (field.random(stream), stream.below(p)),
        leans_on=lambda a, k: [Contract.LONG_EXPONENT] * (k >= p),
        admits=lambda a, k: 0 <= k < max(2 * p * p, 2 * radix.montgomery(p)),
    )
    yield Operation(
        f"{name}.decode",
        {"data": BYTES},
        kind,
        field.from_bytes,
        [
            Family(
                "edge", "a missing or wrong check that a number is below the modulus", encodings
            ),
            *level.later_families("decode"),
        ],
        lambda stream: (field.random(stream).to_bytes(),),
        leans_on=lambda data: [Contract.CHECKS_RANGE] * (int.from_bytes(data) >= p),
        admits=lambda data: len(data) == size,
    )
    yield Operation(
        f"{name}.reduce",
        {"data": BYTES},
        kind,
        lambda data: field(int.from_bytes(data)),
        [
            Family("edge", "a subtraction too few, or high bytes that are dropped", long_bytes),
            *level.later_families("reduce"),
        ],
        lambda stream: (stream.randbytes(2 * size),),
        admits=lambda data: len(data) == 2 * size,
        is_shrinkable=False,
    )


def _level(label: str, conventions: Conventions) -> _Level | None:
    curve, radix, name = conventions.curve, conventions.radix, label.lower()
    if (field := getattr(curve, label, None)) is not None:
        kind = conventions.top if field.degree == curve.embedding_degree else Element(field)
        later = PrimeFamilies(field, radix) if field.degree == 1 else TowerFamilies(kind, radix)
        return _Level(name, kind, radix, field.random, partial(cases.edges, field, radix), later.of)
    if label == "Fp6" and "2-6-12" in towers_of(curve):
        sextic = towers.Sextic(curve.GT.field)
        basis, families = towers.Basis(sextic, radix), TowerFamilies(sextic, radix)
        edges = partial(towers.plain_edges, basis)
        return _Level(name, sextic, radix, basis.random, edges, families.of, 2, sextic.holds)
    return None


def operations(label: str, conventions: Conventions) -> Iterator[Operation]:
    if label == "Fp" and (base := conventions.curve.Fp).polynomial:
        yield from binary_field.operations(conventions)
        yield _batch_inverse("fp", Element(base))
        return
    if (above := getattr(conventions.curve, label, None)) and above.polynomial:
        yield from binary_field.extension_operations(above, conventions)
        return
    if (level := _level(label, conventions)) is None:
        return
    field, kind, unary = level.field, level.kind, partial(_unary, level)
    half = field(field.characteristic // 2 + 1)
    yield from _binary_operations(level)
    yield unary("neg", kind, operator.neg)
    yield unary("double", kind, lambda a: a + a, suite=2)
    yield unary("halve", kind, lambda a: a * half, suite=2)
    yield unary("square", kind, lambda a: a * a)
    yield unary("inverse", kind, lambda a: a if conventions.inv0 and not a else a.inverse())
    if field.degree <= 2:
        yield _batch_inverse(level.name, kind)
    if field.degree > 1 and not isinstance(kind, towers.Sextic):
        yield unary("frobenius", kind, FieldElement.frobenius)
    # Ports take roots only where they decompress points.
    if field.degree <= internal.point_groups(conventions.curve)[-1].field.degree:
        yield unary("is_square", BOOLEAN, FieldElement.is_square)
        yield unary("sqrt", kind, FieldElement.sqrt)
        yield unary("sgn0", BOOLEAN, FieldElement.sign)
    yield _equalities(level)
    if field.degree == 1:
        yield from _prime_operations(level)
