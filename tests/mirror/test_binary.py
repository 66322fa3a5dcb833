"""The C of binary curves, on the cases that its formulas treat apart, and on unusual fields.

On a tiny curve every point and scalar is tried. The answers come from the textbook's formulas.
"""

import itertools
import random

import pytest
from support import builds, kernels, mirror, rare_shapes, textbook
from support.curves import BINARY, IS_WIDE

import miracl_core as mc
from miracl_core._backends.reference.curves.group import WINDOW
from miracl_core._codegen.options import Options
from miracl_core._params import catalog
from miracl_core._params.groups import g1_params
from miracl_core._params.koblitz import Expansion, eigenvalue
from miracl_core._registry import instance

pytestmark = pytest.mark.usefixtures("needs_c")

KERNELS = ("portable", "clmul")
KOBLITZ = [name for name in BINARY if name.startswith("K")]
BUILDS = [
    (Options(16, checked=True, small=True), "portable"),
    (Options(64), "clmul"),
    (Options(32, checked=True), "portable"),
    (Options(64), "portable"),
]


def shapes():
    """Return (name, options, kernel). The quick profile has each shape on two builds in turn."""
    pairs = itertools.product(enumerate(rare_shapes.BINARY), enumerate(BUILDS))
    return [
        pytest.param(name, options, kernel, id=f"{name}-{options.word}-{kernel}")
        for (i, name), (j, (options, kernel)) in pairs
        if IS_WIDE or kernel == "clmul" or j == (0, 0, 3, 2)[i]
    ]


@pytest.mark.builds
@pytest.mark.parametrize(("name", "options", "kernel"), shapes())
def test_fields_and_curves_of_other_shapes(name, options, kernel, monkeypatch):
    if not IS_WIDE:
        mirror.keep_to_fixed_examples(monkeypatch)
    params = rare_shapes.find(name)
    built = builds.compiled(params, options, kernel=kernel)
    mirror.check_curve((built, instance(params, "python")), options.word)


def every_point(G):
    """Return the whole curve in affine form, by trying each x."""
    found = [None, (G.field.zero, G.b.sqrt())]
    for x in map(G.field, range(1, G.field.order)):
        if not (c := x + G.a + G.b / x**2).trace():
            found += [(x, x * c.half_trace()), (x, x * c.half_trace() + x)]
    assert len(found) == G.cofactor * G.order
    return found


def check_sums(G, points):
    """Results are read as coordinates, since the invalid (0 : 0 : 0) equals every point."""
    for a, b in itertools.product(points, repeat=2):
        total = textbook.lift(G, a) + textbook.lift(G, b) + G.generator
        expected = textbook.add(G, textbook.add(G, a, b), textbook.affine(G.generator))
        assert textbook.affine(total) == expected


def check_multiples(G, a, count):
    """Try the ladder, and for a member each method that takes only proven points."""
    point, expected, g = textbook.lift(G, a), None, textbook.affine(G.generator)
    is_member = textbook.multiply(G, a, G.order) is None
    assert point.in_subgroup() == is_member
    fixed = point.precompute() if is_member else None
    for k in range(count):
        products = [G._element(G._ops.mul(point._value, k.to_bytes(2), False), False)]
        if is_member:
            products += [k * point, k * fixed, G.msm([point], [k])]
        for product in products:
            assert textbook.affine(product + G.generator) == textbook.add(G, expected, g), k
        expected = textbook.add(G, expected, a)


def check_whole_curve(G):
    points = every_point(G)
    check_sums(G, points)
    for a in points:
        check_multiples(G, a, len(points) + 2)


@pytest.mark.builds
@pytest.mark.parametrize(("options", "kernel"), BUILDS[:2])
def test_every_point_and_scalar_of_a_tiny_curve(options, kernel):
    check_whole_curve(builds.compiled(rare_shapes.find("binary-tiny"), options, kernel=kernel).G1)


BREAKS = {
    "no second law": ("law.h", "F(is_zero)(&r->x) & F(is_zero)(&r->z)", "0"),
    "no last multiple": ("ladder.h", "&special, F(is_zero)(&high.z)", "&special, 0"),
    "no multiple at infinity": ("ladder.h", "&special, F(is_zero)(&low.z)", "&special, 0"),
    "one halving": ("equation.h", "G(COFACTOR) == 4", "0"),
    "unsigned digits": ("koblitz.h", "((value[i] ^ sign) - sign)", "value[i]"),
}


@pytest.mark.builds
@pytest.mark.parametrize("fault", BREAKS)
def test_an_unhandled_case_is_caught(fault, tmp_path):
    file, old, new = BREAKS[fault]
    sources = builds.altered_sources(tmp_path, f"binary/{file}", old, new)
    G = builds.compiled(rare_shapes.find("binary-tiny"), Options(), sources).G1
    with pytest.raises(AssertionError):
        check_whole_curve(G)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("name", BINARY)
def test_the_point_of_order_2(name, kernel):
    """The first addition law fails for two points that differ by it, and the ladder's x is 0."""
    G = kernels.installed(name, kernel).G1
    n, g = (G.field.zero, G.b.sqrt()), textbook.affine(G.generator)
    point, shifted = textbook.lift(G, n), textbook.add(G, g, n)
    check_sums(G, [None, n, g, shifted, textbook.negate(G, shifted)])
    assert (point, point.in_subgroup()) == (-point, False)
    assert [textbook.affine(k * point) for k in (1, 2, G.order, G.order + 1)] == [n, None, n, None]
    assert textbook.affine(G.order * textbook.lift(G, shifted)) == n
    assert not textbook.lift(G, shifted).in_subgroup()

    terms, total = [point, G.generator, textbook.lift(G, shifted)] * 4, 4 * 10 * G.generator
    for method in (G.msm, G.msm_vartime):
        assert bytes(method(terms, [5] * 12)) == bytes(total)

    data = b"\2" + bytes(G.field.zero)
    assert point.to_bytes(compressed=True) == data
    assert textbook.affine(G.from_bytes(data, check_subgroup=False)) == n
    for refused, options in ((data, {}), (b"\3" + data[1:], {"check_subgroup": False})):
        with pytest.raises((mc.InvalidPoint, mc.InvalidEncoding)):
            G.from_bytes(refused, **options)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("name", KOBLITZ)
def test_frobenius_equals_the_ladder(name, kernel):
    """The longest expansions are those of the corners of the split's cell."""
    E, rng = kernels.installed(name, kernel), random.Random(name)
    ops, base, params = E.G1._ops, E.G1.random(rng), catalog.find(name)
    tau = eigenvalue(2 * params.a - 1, params.field_bits, E.order)
    (a, b), (c, d) = g1_params(params).split.basis
    corners = [(a + i * c) // 2 + (b + i * d) // 2 * tau for i in (1, -1)]
    edges = [k + step for k in (0, *corners) for step in (-1, 0, 1, tau, -tau)]
    for k in (*edges, *(rng.randrange(E.order) for _ in range(10))):
        products = (ops.mul(base._value, bytes(E.Fr(k)), proven) for proven in (True, False))
        assert len({bytes(E.G1._element(product, True)) for product in products}) == 1, k


@pytest.mark.parametrize("window", [3, WINDOW])
@pytest.mark.parametrize("mu", [1, -1])
def test_the_expansion_of_every_short_number(mu, window):
    expansion, bits = Expansion(mu, window), 6
    for number in itertools.product(range(-(2 ** (bits - 1)), 2 ** (bits - 1)), repeat=2):
        c = d = 0
        for digit in reversed(expansion.digits(number, expansion.length(bits))):
            for _ in range(window):
                c, d = -2 * d, c + mu * d
            sign, value = -1 if digit < 0 else 1, expansion.values[abs(digit)]
            c, d = c + sign * value[0], d + sign * value[1]
        assert (c, d) == number
