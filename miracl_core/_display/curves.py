"""Views of curves, and of their fields and groups."""

from typing import NamedTuple

from .._algebra import internal
from .._algebra.curve import Curve
from .._algebra.field import Field
from .._algebra.gt import GTGroup
from .._algebra.point import Group
from .._params.families import FAMILIES
from .._params.record import CurveParams
from .._params.security import security_bits
from .styles import Style
from .values import bit_terms, generator_name, power, terms, total, view


def _equation(group: Group, s: Style) -> str:
    a, b, one = group.a, group.b, group.field.one
    sides = {
        "weierstrass": ({"y^2": one}, {"x^3": one, "x": a, "": b}),
        "edwards": ({"x^2": a, "y^2": one}, {"": one, "x^2*y^2": b}),
        "montgomery": ({"y^2": b}, {"x^3": one, "x^2": a, "x": one}),
        "binary": ({"y^2": one, "x*y": one}, {"x^3": one, "x^2": a, "": b}),
        "binary-supersingular": ({"y^2": one, "y": one}, {"x^3": one, "x": a, "": b}),
    }["edwards" if internal.is_quotient(group) else group.curve.form]
    sums = (
        [term for name, c in side.items() for term in terms(c, s, name, True)] for side in sides
    )
    equation = s.math("{} = {}", *(total(side, s) for side in sums))
    return s.text("classes of points of ") + equation if internal.is_quotient(group) else equation


def _relation(field: Field, base: Field, s: Style) -> str:
    name, arity = generator_name(field), field.degree // base.degree
    lower = enumerate((field(0, 1, *[0] * (arity - 2)) ** arity).coefficients())
    return s.math(
        f"{internal.label(field)} = {internal.label(base)}[{name}], {name}^{arity} = {{}}",
        total([term for n, c in lower for term in terms(c, s, power(name, n), True)], s),
    )


def tower(field: Field, s: Style) -> list[str]:
    """Return the relation that defines each extension, from Fp up to this field."""
    return [*tower(field.base, s), _relation(field, field.base, s)] if field.base else []


def distorted(curve: Curve, s: Style) -> str:
    """Return the image of (x, y) under the distortion map of a symmetric pairing."""
    if not (distortion := internal.family(curve).distortion):  # The curve is over GF(2^m).
        return s.math("(x + s^2, y + s*x + t)")
    factors = zip("xy", map(curve.GT.field.from_ints, distortion), strict=True)
    return s.math("({}, {})", *(total(terms(c, s, name, True), s) for name, c in factors))


def _sized(n: int, s: Style) -> str:
    return s.number(n) + s.text(f" ({n.bit_length()} bits)")


def binary_field(exponents: tuple[int, ...], s: Style) -> str:
    modulus = total(bit_terms(sum(1 << e for e in exponents), s), s)
    return _binary_name(exponents[0], s) + s.text(", modulo ") + modulus


def _binary_name(m: int, s: Style) -> str:
    return s.text("GF") + s.math("({})", s.math(f"2^{m}"))


@view.register
def _field(field: Field, s: Style) -> str:
    if field.polynomial and not field.base:
        return s.labelled(s.text(field.name), binary_field(field.polynomial, s))
    prime = s.text("the integers modulo ") + _sized(field.characteristic, s)
    return s.labelled(s.text(field.name), s.lines(tower(field, s) or [prime]))


@view.register
def _group(group: Group, s: Style) -> str:
    field = group.field
    name = _binary_name(field.degree, s) if field.polynomial else s.math(internal.label(field))
    where = _equation(group, s) + s.text(" over ") + name
    return s.labelled(
        s.text(group.name), s.lines([where, s.text("order ") + _sized(group.order, s)])
    )


@view.register
def _targets(group: GTGroup, s: Style) -> str:
    where = s.text("the elements of ") + s.math(internal.label(group.field)) + s.text(" of order ")
    return s.labelled(s.text(group.name), where + _sized(group.order, s))


@view.register
def _curve(curve: Curve, s: Style) -> str:
    exponents, is_broken = curve.Fp.polynomial, internal.params(curve).is_broken
    rows = {
        "equation": _equation(curve.G1, s),
        **({"field": binary_field(exponents, s)} if exponents else {"p": _sized(curve.p, s)}),
        "order": _sized(curve.order, s),
        "cofactor": s.number(curve.cofactor),
    }
    if pairing := internal.params(curve).pairing:
        if pairing.seed is None:
            rows["family"] = s.text(pairing.family)
        else:
            rows["family"] = s.text(f"{pairing.family}, seed ") + s.number(pairing.seed)
        rows["tower"] = s.lines(tower(curve.GT.field, s))
        if pairing.twist:
            over = s.text(f", type {pairing.twist}, over ") + s.math(internal.label(curve.G2.field))
            rows["twist"] = _equation(curve.G2, s) + over
        if internal.family(curve).is_symmetric:
            rows["G2"] = s.text("G1, with the distortion map ") + distorted(curve, s)
    rows["security"] = s.text("broken" if is_broken else f"about {curve.security_bits} bits")
    rows["backend"] = s.text(curve.backend)
    return s.table(
        s.text(internal.title(curve)), [[s.text(key), cell] for key, cell in rows.items()]
    )


class Comparison(NamedTuple):
    curves: tuple[CurveParams, ...]


def _row(curve: CurveParams, s: Style) -> list[str]:
    bits, pairing = curve.field_bits, curve.pairing
    top = FAMILIES[pairing.family].k * bits if pairing else None
    numbers = (bits, curve.order.bit_length(), curve.cofactor, top, security_bits(curve))
    kind = pairing.family if pairing else curve.form.capitalize()
    return [s.text(curve.name), s.text(kind), *("" if n is None else s.number(n) for n in numbers)]


@view.register
def _comparison(comparison: Comparison, s: Style) -> str:
    header = ("curve", "kind", "field bits", "order bits", "cofactor", "GT bits", "security bits")
    rows = [_row(curve, s) for curve in comparison.curves]
    return s.table(s.text("Curves"), rows, [*map(s.text, header)])
