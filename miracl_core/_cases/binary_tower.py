"""Elements of GF(q^2) and GF(q^4) at the edges, for q = 2^m, and near misses of their GT."""

from .._algebra import internal
from .._algebra.curve import Curve
from .._algebra.field import Field, FieldElement
from .binary import Named
from .stream import Stream

_BASIS = "1", "s", "t", "st"


def conjugate(a: FieldElement) -> FieldElement:
    """Return a's other conjugate over the level below, which adds 1 to the generator."""
    low, high = a.coefficients()
    return a.field(low + high, high)


def specials(field: Field) -> Named:
    """Return 0, the basis over GF(q), and the elements whose products need most reduction."""
    count, q = internal.number_count(field), field.curve.Fp.order
    named = {name: [int(i == j) for j in range(count)] for i, name in enumerate(_BASIS[:count])}
    named |= {"all ones": [q - 1] * count, "every top bit": [q // 2] * count}
    return {"0": field.zero} | {name: internal.of_numbers(field, n) for name, n in named.items()}


def sparse(field: Field, stream: Stream) -> Named:
    """Return elements with coefficients that are 0, or that cancel in Karatsuba's sums."""
    dense = internal.numbers(field.random(stream))
    named = {
        "equal coefficients": dense[:1] * len(dense),
        "equal halves": dense[len(dense) // 2 :] * 2,
    }
    for i, name in enumerate(_BASIS[: len(dense)]):
        named[f"only the term in {name}"] = [n * (i == j) for j, n in enumerate(dense)]
        named[f"no term in {name}"] = [n * (i != j) for j, n in enumerate(dense)]
    if len(dense) == 4:
        named["in the level below"] = [*dense[:2], 0, 0]
        named["shaped as a line's value"] = [*dense[:2], 1, 0]
    return {name: internal.of_numbers(field, numbers) for name, numbers in named.items()}


def subfields(curve: Curve, stream: Stream) -> Named:
    """Return elements of the top field's subfields, and one of norm 1. None of them is 0."""
    top = curve.GT.field
    named = {f"in {internal.label(f)}": top(f.random(stream) or 1) for f in (curve.Fp, curve.Fp2)}
    f = top.random(stream) or top.one
    return named | {"in GF(16)": top(0, 1), "of norm 1 over Fp2": conjugate(f) / f}
