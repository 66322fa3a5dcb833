"""Conversions between the package's own curves and values, and the textbook's."""

from functools import lru_cache
from typing import overload

from .._algebra import internal
from .._algebra.curve import Curve
from .._algebra.field import Field, FieldElement
from .._algebra.gt import GTElement, GTGroup
from .._algebra.point import Group
from .._algebra.point import Point as GroupPoint
from .._base.arguments import as_bool
from .._base.errors import InvalidParameter
from .._registry import define_curve
from ._arguments import unexpected
from ._curve import EllipticCurve
from ._element import Element
from ._field import GF
from ._forms import Form
from ._integers import is_prime
from ._point import Point, as_point
from ._towers import top_field, twisted, untwisted


@lru_cache(maxsize=32)
def _curve(curve: Curve, is_over_top: bool) -> EllipticCurve:
    form = Form(curve)
    field = top_field(curve).field if is_over_top else form.field
    return EllipticCurve(field, *form.coefficients)._with_source(curve)


def _field(field: Field) -> GF:
    if field.degree == 1:
        return GF(field.characteristic)
    if field.polynomial:
        raise InvalidParameter(f"{field.name} is a binary field, which is not converted")
    internal.require_pairing(field.curve)
    return top_field(field.curve).field


def _element(a: FieldElement) -> Element:
    field = _field(a.field)
    return field(int(a)) if field.degree == 1 else top_field(a.field.curve).flattened(a)


def _point(P: GroupPoint, is_moved: bool) -> Point:
    source = P.group.curve
    curve = _curve(source, is_moved)
    if P.is_identity():
        return curve.identity
    if is_moved:
        return curve(*map(_element, untwisted(P)))
    if source.form == "montgomery":
        return curve.lift_x(Form(source).short_x(_element(P.x)))
    x, y = _element(P.x), _element(P.y)
    return curve(*Form(source).from_edwards(x, y)) if source.form == "edwards" else curve(x, y)


@overload
def convert(value: Curve | Group, *, distort: bool = False) -> EllipticCurve: ...
@overload
def convert(value: GroupPoint, *, distort: bool = False) -> Point: ...
@overload
def convert(value: Field | GTGroup) -> GF: ...
@overload
def convert(value: FieldElement | GTElement) -> Element: ...
def convert(value: object, *, distort: bool = False) -> EllipticCurve | Point | GF | Element:
    """Return a curve, group, field or value of the package as the textbook has it.

    A curve and its G1 become a curve over GF(p), in Weierstrass form. A Montgomery point has only
    an x, so it becomes the one of P and -P that `lift_x` gives. G2 is untwisted, onto the same
    curve over the top field. GT, and every extension in the tower, become that one field.

    Args:
        value: A `Curve`, its G1, G2, GT or a field, or a member of one. It should be no secret, as
            nothing here runs in constant time.
        distort: Where G2 is G1, whether to take a point as `Curve.pair` takes its second: through
            the curve's distortion map.

    Raises:
        InvalidParameter: The group is ristretto255 or decaf448, whose elements are not points; the
            curve or field is binary; or there is nothing to distort.

    Example:
        >>> from miracl_core import explore, textbook
        >>> E = explore.toy_curve("BLS12")
        >>> P, Q = textbook.convert(E.G1.generator), textbook.convert(E.G2.generator)
        >>> textbook.ate_pairing(P, Q, E.order) ** 3 == textbook.convert(E.GT.generator)
        True
    """
    distort = as_bool(distort, "distort")
    if isinstance(value, Curve | Group | GroupPoint):
        group = value.group if isinstance(value, GroupPoint) else value
        group = group.G1 if isinstance(group, Curve) else group
        if distort and not internal.family(group.curve).is_symmetric:
            raise InvalidParameter(f"{group.curve.name} has no distortion map")
        is_moved = distort or group is not group.curve.G1
        if isinstance(value, GroupPoint):
            return _point(value, is_moved)
        return _curve(group.curve, is_moved)
    if not isinstance(value, Field | GTGroup | FieldElement | GTElement):
        raise TypeError(
            f"expected a curve, group, field or value of one, got {type(value).__name__}"
        )
    if distort:
        raise InvalidParameter("only a curve or a point can be distorted")
    if isinstance(value, Field | GTGroup):
        return _field(value.field if isinstance(value, GTGroup) else value)
    return _element(value.to_field() if isinstance(value, GTElement) else value)


def _element_back(a: Element, field: Field) -> FieldElement:
    a = _field(field)(a)
    if field.degree == 1:
        return field(int(a))
    if (found := top_field(field.curve).stacked(a, field)) is None:
        raise InvalidParameter(f"this element is outside {field.name}")
    return found


def _point_back(P: Point, group: Group, check_subgroup: bool) -> GroupPoint:
    source = group.curve
    curve = _curve(source, group is not source.G1)
    curve._joined(P.curve)  # Another field of this size would give any of the point's conjugates.
    P = curve(P)
    if not P:
        return group.identity
    if group is not source.G1:
        x, y = (_element_back(c, source.GT.field) for c in (P.x, P.y))
        return group(*twisted(source, x, y), check_subgroup=check_subgroup)
    coordinates = Form(source).from_short(P.x, P.y)
    return group(*map(int, coordinates), check_subgroup=check_subgroup)


@overload
def convert_back(value: Point, target: Group, *, check_subgroup: bool = True) -> GroupPoint: ...
@overload
def convert_back(value: Element, target: GTGroup, *, check_subgroup: bool = True) -> GTElement: ...
@overload
def convert_back(value: Element, target: Field) -> FieldElement: ...
def convert_back(
    value: Point | Element, target: Group | GTGroup | Field, *, check_subgroup: bool = True
) -> GroupPoint | GTElement | FieldElement:
    """Return a textbook point or element as a member of one of the package's groups or fields.

    Args:
        value: A point or an element, of the curve or field that `convert(target)` gives.
        target: G1, G2, GT or a field of a `Curve`.
        check_subgroup: Whether to refuse a value outside the subgroup of prime order.

    Raises:
        InvalidPoint: The value is not in the group.
        InvalidParameter: It is not in the field.

    Example:
        >>> from miracl_core import explore, textbook
        >>> E = explore.toy_curve("edwards")
        >>> P = textbook.convert(E.G1.generator)
        >>> textbook.convert_back(5 * P, E.G1) == 5 * E.G1.generator
        True
    """
    if isinstance(target, Group):
        return _point_back(as_point(value), target, check_subgroup)
    if not isinstance(target, GTGroup | Field):
        raise TypeError(f"expected G1, G2, GT or a field of a curve, got {type(target).__name__}")
    if not isinstance(value, Element):
        raise unexpected("a textbook element", value)
    if isinstance(target, Field):
        return _element_back(value, target)
    return target(_element_back(value, target.field), check_subgroup=check_subgroup)


def define_subgroup(name: str, generator: Point) -> Curve:
    """Return the subgroup that a point generates as a `Curve`, by way of `define_curve`.

    Args:
        name: The name of the new curve.
        generator: A point over a prime field, whose order is an odd prime that divides the number
            of points once.

    Raises:
        InvalidParameter: The point is not of that kind, or `define_curve` refuses the name.

    Example:
        >>> from miracl_core import textbook
        >>> C = textbook.EllipticCurve(textbook.GF(23), 1, 1)
        >>> E = textbook.define_subgroup("seven of 28", 4 * C(3, 10))
        >>> E.order, E.cofactor
        (7, 4)
    """
    curve = as_point(generator).curve
    if curve.field.degree > 1:
        raise InvalidParameter("define_curve takes only a curve over a prime field")
    order = generator.order()
    if order == 2 or not is_prime(order):
        raise InvalidParameter(f"the point's order is {order}: take a multiple of odd prime order")
    return define_curve(
        name,
        form="weierstrass",
        p=curve.field.characteristic,
        a=int(curve.a),
        b=int(curve.b),
        order=order,
        cofactor=curve.order() // order,
        generator=(int(generator.x), int(generator.y)),
    )
