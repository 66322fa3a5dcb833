"""Limb-level vectors, from the limb-exact model: only what every such port must agree on."""

from collections.abc import Iterator
from functools import partial

from ..._base.errors import InvalidParameter
from ..._cases import montgomery
from ..._cases.fields import Radix, limb_patterns
from ..._cases.kinds import Integer, ListOf
from ..._cases.stream import Stream
from ..._cases.words import Words
from ..._params.layout import LimbLayout, layout_with_radix
from ..._params.modulus import Modulus
from ...big import _kernels
from .._conventions import Conventions
from .._operation import Edge, Family, Operation
from .prime_families import QUOTIENT_AIM, ROW_AIM, WIDE_AIM, Solver

_EDGE_AIM = "a carry or a sign lost at the edge of a limb"


def operations(conventions: Conventions) -> Iterator[Operation]:
    if not conventions.word:
        return
    p, radix = conventions.curve.p, conventions.radix
    least = layout_with_radix(p.bit_length(), conventions.word, radix.bits)
    layout = LimbLayout(least.bits, least.word, least.radix, radix.length or least.limbs)
    if layout.limbs < least.limbs or not layout.columns_fit(1):
        raise InvalidParameter(f"limb-level vectors in this radix need {least.limbs} limbs")
    modulus, limbs = Modulus(p, layout), layout.to_limbs
    single, double = (ListOf(Integer(8), n * layout.limbs) for n in (1, 2))

    def pairs(stream: Stream) -> Iterator[Edge]:
        for name, n in limb_patterns(p, radix).items():
            yield f"{name}, twice", (limbs(n), limbs(n))
            yield f"1, and {name}", (limbs(1), limbs(n))

    def uniform(stream: Stream) -> tuple[_kernels.Limbs, _kernels.Limbs]:
        return limbs(stream.below(p)), limbs(stream.below(p))

    def combine(sign: int, a: _kernels.Limbs, b: _kernels.Limbs) -> _kernels.Limbs:
        return _kernels.combine(layout, 1, a, sign, b)

    def sums(stream: Stream) -> Iterator[Edge]:
        for reason, (a, b) in pairs(stream):
            yield f"the sum of {reason}", (combine(1, a, b),)
            yield f"the difference of {reason}", (combine(-1, a, b),)

    multiply = partial(_kernels.multiply, layout)

    def factors(solver: Solver, stream: Stream) -> Iterator[Edge]:
        found = solver(Words(p, Radix(radix.bits, layout.limbs)), stream)
        return ((reason, (limbs(a), limbs(b))) for reason, (a, b) in found)

    def products(stream: Stream) -> Iterator[Edge]:
        return ((f"the product of {reason}", (multiply(*ab),)) for reason, ab in pairs(stream))

    def solved_products(solver: Solver, stream: Stream) -> Iterator[Edge]:
        return ((reason, (multiply(*ab),)) for reason, ab in factors(solver, stream))

    def is_below(bound: int, a: _kernels.Limbs) -> bool:
        return all(0 <= limb < 1 << radix.bits for limb in a) and _kernels.value(layout, a) < bound

    edge = Family("edge", _EDGE_AIM, pairs)
    wide = Family("wide", WIDE_AIM, partial(factors, montgomery.wide_products))
    for name, output, compute, families in (
        ("add", single, partial(combine, 1), [edge]),
        ("sub", single, partial(combine, -1), [edge]),
        ("mul", double, multiply, [edge, wide]),
    ):
        yield Operation(
            f"limbs.{name}",
            {"a": single, "b": single},
            output,
            compute,
            families,
            uniform,
            admits=lambda a, b: is_below(p, a) and is_below(p, b),
        )
    yield Operation(
        "limbs.normalise",
        {"a": single},
        single,
        partial(_kernels.carry, layout),
        [Family("edge", _EDGE_AIM, sums)],
        lambda stream: (combine(1, *uniform(stream)),),
        # The limbs of a sum or a difference, whose carries still fit a signed word.
        admits=lambda a: all(abs(limb) <= 2 * ((1 << radix.bits) - 1) for limb in a),
    )
    yield Operation(
        "limbs.montgomery_reduce",
        {"a": double},
        single,
        partial(_kernels.montgomery, modulus),
        [
            Family("edge", _EDGE_AIM, products),
            Family("carry", ROW_AIM, partial(solved_products, montgomery.reduction_rows)),
            Family("quotient", QUOTIENT_AIM, partial(solved_products, montgomery.quotients)),
            Family("wide", WIDE_AIM, partial(solved_products, montgomery.wide_products)),
        ],
        lambda stream: (multiply(*uniform(stream)),),
        admits=partial(is_below, p * p),
    )
