"""Views of elements, points, GT values, vectors, polynomials and limbs."""

from functools import singledispatch

from .._algebra import internal
from .._algebra.displayed import SMALL
from .._algebra.field import Field, FieldElement
from .._algebra.gt import GTElement
from .._algebra.point import Point
from .._algebra.vector.base import Vector
from .._algebra.vector.internal import owner, zero_flags
from .._params.integers import centred
from ..big import Big, Layout, LazyElement
from ..big._lazy import curve_name
from ..poly import Polynomial
from .styles import Plain, Style

_MOST_POWERS = 5
_CELL_WIDTH = len("0x123456...123456 + ...")


@singledispatch
def view(value: object, s: Style) -> str:
    raise TypeError(f"there is no display for a value of type {type(value).__name__}")


def generator_name(field: Field) -> str:
    """Return the letter that the manual gives the generator of an extension."""
    if field.polynomial:
        return "t" if field is field.curve.GT.field else "s"
    if field.degree > 2 and field.degree == field.curve.embedding_degree:
        return "w"
    return {2: "i", 4: "j", 8: "s", 16: "t", 3: "u", 6: "v"}[field.degree]


def power(name: str, exponent: int) -> str:
    return f"{name}^{exponent}" if exponent > 1 else name * exponent


def _basis(field: Field) -> list[str]:
    """Return the monomial of each coefficient over Fp2, or over Fp in a tower without Fp2."""
    if not field.base or field.degree == 2:
        return [""]
    powers = (power(generator_name(field), n) for n in range(field.degree // field.base.degree))
    return ["*".join(filter(None, (low, high))) for high in powers for low in _basis(field.base)]


def _signed(n: int, p: int, is_constant: bool = False) -> int:
    """Beside a large prime, or in a curve's definition, -1 says more than p - 1."""
    near = centred(n, p) if p > 2 else n
    return near if abs(near) < 2**32 < p >> 8 or (is_constant and abs(near) <= 3) else n


Term = tuple[bool, str]
"""Whether it is subtracted, and its markup."""


def _summands(terms: list[Term], s: Style) -> list[str]:
    signs = [("- " if minus else "+ ") if i else "-" * minus for i, (minus, _) in enumerate(terms)]
    found = [s.math(sign + "{}", term) for sign, (_, term) in zip(signs, terms, strict=True)]
    return found or [s.number(0)]


def total(terms: list[Term], s: Style) -> str:
    return " ".join(_summands(terms, s))


def _term(n: int, monomial: str, s: Style) -> Term:
    if abs(n) == 1 and monomial:
        return n < 0, s.math(monomial)
    return n < 0, s.math("{}" + f"*{monomial}" * bool(monomial), s.number(abs(n)))


def bit_terms(bits: int, s: Style) -> list[Term]:
    """Return a polynomial over GF(2) as its powers of z or, if they are many, as its bits."""
    if bits >= SMALL and bits.bit_count() > _MOST_POWERS:
        return [(False, s.number(bits))]
    exponents = (e for e in reversed(range(bits.bit_length())) if bits >> e & 1)
    return [_term(1, power("z", e), s) for e in exponents]


def _binary_terms(bits: int, s: Style, times: str) -> list[Term]:
    found = bit_terms(bits, s)
    if not times or not found:
        return found
    if bits == 1:
        return [_term(1, times, s)]
    return [(False, s.math(("({})*" if found[1:] else "{}*") + times, total(found, s)))]


def terms(a: FieldElement, s: Style, times: str = "", is_constant: bool = False) -> list[Term]:
    """Return a term for each coefficient of `_basis` that is not zero, each `times` a monomial."""
    if a.field.polynomial:
        based = zip(internal.numbers(a), ("", "s", "t", "s*t"), strict=False)
        named = ((bits, "*".join(filter(None, (name, times)))) for bits, name in based)
        return [term for bits, monomial in named for term in _binary_terms(bits, s, monomial)]
    ints, found = [_signed(n, a.field.characteristic, is_constant) for n in a.to_ints()], []
    basis = _basis(a.field)
    width = a.field.degree // len(basis)
    for i, monomial in enumerate(basis):
        coefficient = ints[width * i : width * (i + 1)]
        parts = [(n, name) for n, name in zip(coefficient, ("", "i"), strict=False) if n]
        factors = [*filter(None, (monomial, times))]
        if len(parts) == 2 and (factors or a.field.degree > 2):
            inner = total([_term(n, name, s) for n, name in parts], s)
            found.append((False, s.math("*".join(["({})", *factors]), inner)))
        else:
            found += [_term(n, "*".join(filter(None, (name, *factors))), s) for n, name in parts]
    return found


def element(a: FieldElement, s: Style) -> str:
    """Return a polynomial in the tower's generators, with a line for each term if they are long."""
    p, found = a.field.characteristic, terms(a, s)
    ints = internal.numbers(a)
    if len(ints) > 2 and any(abs(_signed(n, p)) >= 2**32 for n in ints):
        return s.lines(_summands(found, s))
    return total(found, s)


def glimpse(a: FieldElement, s: Style) -> str:
    """Return an element for a table's cell: whole if it fits, or else its first coefficient."""
    first, *rest = internal.numbers(a)
    if s.full or not any(rest) or len(element(a, Plain(full=False))) <= _CELL_WIDTH:
        return element(a, s)
    return s.math("{} + ...", s.number(_signed(first, a.field.characteristic)))


def coordinates(point: Point, s: Style) -> str:
    if internal.is_quotient(point.group):
        return s.text(f"the element with the encoding {bytes(point).hex()}")
    if not (xy := internal.coordinates(point)):
        return s.text("the point at infinity")
    shown = [element(c, s) for c in xy]
    if xy[0].field.degree == 1 or xy[0].field.order < 2**64:
        return s.math("({}, {})" if xy[1:] else "x = {}", *shown)
    return s.lines([s.math(f"{name} = {{}}", c) for name, c in zip("xy", shown, strict=True)])


def folded(a: FieldElement, s: Style) -> str:
    """Return a small element whole, for a table's cell, with two terms to a line."""
    summands = _summands(terms(a, s), s)
    return s.lines([" ".join(summands[i : i + 2]) for i in range(0, len(summands), 2)])


def bare(value: object, s: Style) -> str:
    """Return an element or a point as it would stand in a formula, and all else as its view."""
    if isinstance(value, GTElement):
        return element(value.to_field(), s)
    if isinstance(value, FieldElement):
        return element(value, s)
    if isinstance(value, Point):
        return coordinates(value, s) if internal.coordinates(value) else s.math("O")
    return view(value, s)


@view.register
def _element(a: FieldElement, s: Style) -> str:
    return s.labelled(s.text(a.field.name), element(a, s))


@view.register
def _point(point: Point, s: Style) -> str:
    return s.labelled(s.text(point.group.name), coordinates(point, s))


@view.register
def _target(g: GTElement, s: Style) -> str:
    return s.labelled(s.text(g.group.name), element(g.to_field(), s))


def _cell(item: FieldElement | Point | GTElement, s: Style) -> str:
    if isinstance(item, Point):
        return coordinates(item, s)
    return glimpse(item.to_field() if isinstance(item, GTElement) else item, s)


@view.register(Vector)
def _vector(vector: Vector[FieldElement | Point | GTElement], s: Style) -> str:
    rows = [
        [s.math("..."), ""] if i is None else [s.number(i), _cell(vector[i], s)]
        for i in s.some(range(len(vector)))
    ]
    return s.table(s.text(f"{owner(vector).name} vector of {len(vector)}"), rows)


@view.register
def _polynomial(f: Polynomial, s: Style) -> str:
    found: list[Term] = []
    vector = f.to_vector()
    for n in s.some([n for n, is_zero in enumerate(zero_flags(vector)) if not is_zero]):
        found += [(False, s.math("..."))] if n is None else terms(vector[n], s, power("X", n))
    return s.labelled(s.text(f"{f.field.name}[X]"), total(found, s))


def _limbs(title: str, limbs: tuple[int, ...], layout: Layout, s: Style) -> str:
    sized = ((i, limb, limb.bit_length()) for i, limb in enumerate(limbs))
    rows = [[*map(s.number, (*row, max(0, row[2] - layout.radix)))] for row in sized]
    title += f" in {layout.word}-bit words, {layout.radix} bits to a limb"
    return s.table(s.text(title), rows, [*map(s.text, ("limb", "value", "bits", "bits to carry"))])


@view.register
def _big(x: Big, s: Style) -> str:
    return _limbs("BIG" if len(x.limbs) == x.layout.limbs else "DBIG", x.limbs, x.layout, s)


@view.register
def _lazy(a: LazyElement, s: Style) -> str:
    title = f"{curve_name(a.field)}.Fp, word excess {a.word_excess} and field excess {a.excess},"
    return _limbs(title, a.limbs, a.field.layout, s)
