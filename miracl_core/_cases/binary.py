"""Elements of GF(2^m) at the edges, and inputs to the map of a binary curve.

Nothing carries here. Ports go wrong where bits are shifted from one word to the next: in a product,
in its reduction, and in spreading or gathering bits for a square or a root.
"""

from collections.abc import Iterator

from .._algebra import internal
from .._algebra.field import Field, FieldElement
from .._algebra.point import Group
from .stream import Stream

Named = dict[str, FieldElement]

_ATTEMPTS = 64


def modulus(field: Field) -> int:
    return sum(1 << e for e in field.polynomial or ())


def _every(step: int, pattern: int, bits: int) -> int:
    """Return a number of at most so many bits, which has the pattern again after each step."""
    return sum(pattern << at for at in range(0, bits, step)) % (1 << bits)


def specials(field: Field) -> Named:
    z, m = field(2), field.degree
    named = {"0": field.zero, "1": field.one, "z": z, "z + 1": z + 1, "the top bit": z ** (m - 1)}
    return named | {"all ones": field(field.order - 1), "z^m": z**m, "1/z": 1 / z}


def words(field: Field, size: int) -> Named:
    """Return elements whose bits stop or start at the border of words of this size."""
    m, full = field.degree, (1 << size) - 1
    named = {"the even bits": _every(2, 1, m), "the odd bits": _every(2, 2, m)}
    # A product by a table of multiples loses these, unless it adds them back.
    named["the top three bits of each word"] = _every(size, 7 << size - 3, m)
    named["the lowest bit of each word"] = _every(size, 1, m)
    named["full even words"] = _every(2 * size, full, m)
    named["full odd words"] = _every(2 * size, full << size, m)
    named["only the top word"] = field.order - (1 << (m - 1) // size * size)
    for i, at in enumerate(range(size, m, size), 1):
        named[f"the top bit of word {i - 1}"] = 1 << at - 1
        named[f"the lowest bit of word {i}"] = 1 << at
        named[f"{i} full words"] = (1 << at) - 1
    return {name: field(n) for name, n in named.items()}


def folded_powers(field: Field, size: int) -> dict[str, int]:
    """Return the e below 2m - 1 at which z^e, or a term that it is reduced to, meets a border."""
    m, *lower = field.polynomial or ()
    named = {"the last that needs no reduction": m - 1, "the first that needs it": m}
    named["the highest of any product"] = 2 * m - 2
    for e in lower:
        named[f"the last that z^{e} folds below z^m"] = 2 * m - e - 1
        named[f"the first that z^{e} folds onto z^m"] = 2 * m - e
    for at in range(m + -m % size, 2 * m, size):
        named[f"the top of word {at // size - 1}"] = at - 1
        named[f"the lowest of word {at // size}"] = at
    return {f"z^{e}, {name}": e for name, e in named.items() if e < 2 * m - 1}


def long_polynomials(field: Field, size: int) -> dict[str, int]:
    """Return polynomials as long as a product, at the edges of its reduction."""
    m, f = field.degree, modulus(field)
    bits = 2 * m - 1
    named = {"0": 0, "the polynomial": f, "the polynomial plus 1": f ^ 1}
    named["the polynomial, shifted to the top"] = f << m - 2
    named |= {"all ones": (1 << bits) - 1, "all ones from z^m up": (1 << bits) - (1 << m)}
    for at in range(m // size * size, bits, size):
        named[f"only word {at // size}, full"] = ((1 << size) - 1 << at) % (1 << bits)
    return named | {name: 1 << e for name, e in folded_powers(field, size).items()}


def traces(field: Field) -> Named:
    """Return elements that tell whether a port's trace reads exactly the right few bits."""
    counted = [e for e in range(field.degree) if field(1 << e).trace()]
    mask = sum(1 << e for e in counted)
    named = {"every bit that counts": mask, "every bit that does not count": field.order - 1 ^ mask}
    for e in counted[:_ATTEMPTS]:
        named[f"z^{e}, whose trace is 1"] = 1 << e
        named[f"z^{e} + 1"] = 1 << e ^ 1
        named[f"the bit above z^{e}"] = (2 << e) % field.order
    return {name: field(n) for name, n in named.items()}


def exceptional_inputs(group: Group) -> Named:
    """Return 0, and the u that the map sends to x = 0. There are two, if a has the trace 0."""
    if group.curve.form != "binary":  # There they are 0 and 1, if b is 0.
        return {"u = 0": group.field.zero, "u = 1": group.field.one}
    found, root = {"u = 0": group.field.zero}, group.a.half_trace()
    if not group.a.trace():
        found |= {"u^2 + u + a = 0": root, "u^2 + u + a = 0, the other root": root + 1}
    return found


def _candidates(group: Group, u: FieldElement) -> list[FieldElement]:
    """Return the three x that the map tries."""
    field = group.field
    if group.curve.form == "binary":
        return [field(n) / field(0b111) * (u * u + u + group.a) for n in (0b10, 0b11, 0b110)]
    c = ((u * u + u + group.b) / field(0b110)) ** (2 * field.order // 3)
    return [field(n) * c for n in (0b1, 0b10, 0b11)]


def branches(group: Group, stream: Stream) -> Iterator[tuple[str, FieldElement]]:
    """Yield a u of each sign for each set of the map's three x that have points."""
    field, seen = group.field, set()
    for _ in range(_ATTEMPTS):
        u = field.random(stream)
        xs = _candidates(group, u)
        fitting = tuple(f"x{i}" for i, x in enumerate(xs, 1) if internal.equation(group).holds(x))
        if fitting not in seen and all(xs):
            seen.add(fitting)
            for v in (u, u + 1):
                yield f"points have {' and '.join(fitting)}, and u has sign {v.sign()}", v
        if len(seen) == 4:  # Either one x has points, or all three.
            return
