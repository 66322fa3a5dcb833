"""Affine formulas straight from the books, with a branch for every special case.

Both backends use the same projective formulas, so they could share a mistake. These share none.
A point is (x, y) in field elements, or None at infinity. For an element of a group of RFC 9496, it
is any point of its class.
"""

import random

from miracl_core._params.quotients import is_quotient

from . import classes


def _form(group):
    return "edwards" if is_quotient(group.curve.form) else group.curve.form


def y_squared(group, x):
    a, b, form = group.a, group.b, group.curve.form
    if form == "edwards":
        return (1 - a * x**2) / (1 - b * x**2)
    return x**3 + a * x + b if form == "weierstrass" else (x**3 + a * x**2 + x) / b


def any_point(group, seed):
    """Return a point of the whole curve, as the package's own type."""
    rng = random.Random(seed)
    while group.curve.form == "binary":
        # With y = xv, the equation is v^2 + v = c.
        x = group.field.random(rng) or group.field.one
        if not (c := x + group.a + group.b / x**2).trace():
            return group(x, x * c.half_trace(), check_subgroup=False)
    while group.curve.form == "binary-supersingular":
        x = group.field.random(rng)
        if not (c := x**3 + x + group.b).trace():
            return group(x, c.half_trace(), check_subgroup=False)
    while not (square := y_squared(group, x := group.field.random(rng))).is_square():
        pass
    return group(x, square.sqrt(), check_subgroup=False)


def affine(point):
    group = point.group
    if is_quotient(group.curve.form):
        return classes.point_of(group, group.field.from_bytes(bytes(point)[::-1]))
    if point.is_identity() and group.curve.form != "edwards":
        return None
    if group.curve.form == "montgomery":
        return point.x, y_squared(group, point.x).sqrt()
    return point.x, point.y


def lift(group, point):
    if is_quotient(group.curve.form):
        return group.from_bytes(bytes(classes.s_of(group, point))[::-1])
    return group.identity if point is None else group(*point, check_subgroup=False)


def negate(group, point):
    if point is None:
        return None
    x, y = point
    if _form(group) == "binary":
        return x, x + y
    if _form(group) == "binary-supersingular":
        return x, y + 1
    return (-x, y) if _form(group) == "edwards" else (x, -y)


def _add_supersingular(group, first, second):
    (x1, y1), (x2, y2) = first, second
    if second == negate(group, first):
        return None
    slope = x1**2 + 1 if x1 == x2 else (y1 + y2) / (x1 + x2)
    x3 = slope**2 + x1 + x2
    return x3, slope * (x1 + x3) + y1 + 1


def _add_binary(group, first, second):
    (x1, y1), (x2, y2) = first, second
    if second == negate(group, first):
        return None
    slope = x1 + y1 / x1 if x1 == x2 else (y1 + y2) / (x1 + x2)
    x3 = slope**2 + slope + x1 + x2 + group.a
    return x3, slope * (x1 + x3) + x3 + y1


def add(group, first, second):
    if first is None or second is None:
        return first or second
    (x1, y1), (x2, y2), a, b, form = first, second, group.a, group.b, _form(group)
    if form == "binary":
        return _add_binary(group, first, second)
    if form == "binary-supersingular":
        return _add_supersingular(group, first, second)
    if form == "edwards":
        t = b * x1 * x2 * y1 * y2
        return (x1 * y2 + y1 * x2) / (1 + t), (y1 * y2 - a * x1 * x2) / (1 - t)
    if x1 == x2 and y1 == -y2:
        return None
    if x1 != x2:
        slope = (y2 - y1) / (x2 - x1)
    elif form == "weierstrass":
        slope = (3 * x1**2 + a) / (2 * y1)
    else:
        slope = (3 * x1**2 + 2 * a * x1 + 1) / (2 * b * y1)
    x3 = (slope**2 if form == "weierstrass" else b * slope**2 - a) - x1 - x2
    return x3, slope * (x1 - x3) - y1


def multiply(group, point, k):
    total = None
    for bit in f"{abs(k):b}":
        total = add(group, total, total)
        if bit == "1":
            total = add(group, total, point)
    return negate(group, total) if k < 0 else total
