"""The pictures of textbook curves show the right points, and refuse what cannot be drawn."""

import io
import random

import pytest

import miracl_core as mc
from miracl_core import explore
from miracl_core.explore import toy_curve
from miracl_core.explore._real import RealCurve
from miracl_core.textbook import GF, EllipticCurve

C = EllipticCurve(GF(23), -4, 1)
MINUS = "\N{MINUS SIGN}"


@pytest.fixture
def figure():
    return pytest.importorskip("matplotlib.figure").Figure()


def names(ax):
    return {text.get_text(): tuple(text.xy) for text in ax.texts if hasattr(text, "xy")}


def dots(ax):
    return {c.get_label(): {tuple(xy) for xy in c.get_offsets()} for c in ax.collections}


def place(P):
    return int(P.x), int(P.y)


def test_both_sides_show_the_same_sum(figure):
    real, finite = explore.plot_group_law(C, C(-2, -1), C(0, 1), ax=figure.subplots(1, 2))
    expected = {"P": (-2, -1), "Q": (0, 1), f"{MINUS}(P + Q)": (3, 4), "P + Q": (3, -4)}
    assert names(real) == expected
    assert names(finite) == {name: (x % 23, y % 23) for name, (x, y) in expected.items()}
    assert real.get_title() == f"y² = x³ {MINUS} 4x + 1, over the reals"
    assert dots(finite)["the curve"] == {*map(place, C.points()[1:])}
    assert dots(finite)["chord: y = x + 1"] == {(x, (x + 1) % 23) for x in range(23)}
    curve = [xy for line in real.lines if line.get_zorder() == 2 for xy in line.get_xydata()]
    assert [y * y for _, y in curve] == pytest.approx(
        [x**3 - 4 * x + 1 for x, _ in curve], abs=1e-9
    )
    figure.savefig(io.BytesIO(), format="svg")


@pytest.mark.parametrize(("j", "k", "count"), [(2, 7, 4), (7, 7, 3), (7, -7, 2), (7, None, 3)])
def test_points_off_the_real_curve_are_replaced_and_it_is_said(figure, j, k, count):
    E = toy_curve("weierstrass")
    P, Q = j * E.G1.generator, k and k * E.G1.generator
    real, finite = explore.plot_group_law(E, P, Q, ax=figure.subplots(1, 2))
    assert "points of its own" in real.get_title()
    assert (len(names(real)), names(real).keys()) == (count, names(finite).keys())
    assert all(y * y == pytest.approx(x**3 - x + 9) for x, y in names(real).values())


def test_every_real_curve_has_its_roots_and_an_example():
    rng = random.Random(1)
    pairs = [(0, 1), (0, -1), (1, 0), (-1, 0), (-3, 1), (-2047, 1), (1, 2047), (-48, 127)]
    for a, b in pairs + [(rng.randint(-99, 99), rng.randint(-99, 99)) for _ in range(12)]:
        real = RealCurve(a, b)
        assert len(real.roots) == (3 if 4 * a**3 + 27 * b**2 < 0 else 1)
        for is_double in (False, True):
            P, Q = real.example(is_double, False)
            R = real.third(P, Q)
            assert len({P, Q, R}) == 3 - is_double
            assert R[1] ** 2 == pytest.approx(real.cubic(R[0]))


def test_plot_points_takes_a_textbook_curve(figure):
    P = C(11, 0)
    ax = explore.plot_points(C, P, ax=figure.subplots())
    assert names(ax) == {"P": (11, 0)}
    assert "tangent, to infinity" in ax.get_legend_handles_labels()[1]


def test_multiples(figure):
    P = C.extension(2)(6, 3)
    ax = explore.plot_multiples(P, ax=figure.subplots())
    assert [*names(ax).values()] == [place(n * P) for n in range(1, 15)]
    assert (len(ax.patches), len(dots(ax)["other points"])) == (13, 15)


@pytest.mark.parametrize(("r", "degree"), [(3, 2), (5, 4), (2, 2)])
def test_the_petals_are_the_subgroups(figure, r, degree):
    curve = C.extension(degree)
    ax = explore.plot_torsion(curve, r, ax=figure.subplots())
    sizes = {label: len(places) for label, places in dots(ax).items()}
    assert sizes.pop("over the base field (G1)") == r - 1
    # For r = 2, the two other points are each other's conjugates, and their trace is the first.
    assert sizes.pop("of trace zero (G2)", 0) == (r - 1) * (r > 2)
    assert sum(sizes.values()) == ((r - 1) ** 2 if r > 2 else 2)
    petals = [patch.get_path() for patch in ax.patches]
    every = [xy for places in dots(ax).values() for xy in places]
    assert [sum(map(petal.contains_point, every)) for petal in petals] == [r - 1] * (r + 1)


def test_the_marked_petals_hold_the_right_points(figure):
    curve = C.over(GF(23, modulus=[1, 0, 1], name="i"))
    ax = explore.plot_torsion(curve, 3, ax=figure.subplots())
    held = {kind: {n for n, xy in names(ax).items() if xy in xys} for kind, xys in dots(ax).items()}
    assert held["over the base field (G1)"] == {"(12, 5)", "(12, 18)"}
    assert held["of trace zero (G2)"] == {"(7, 11i)", "(7, 12i)"}


@pytest.mark.parametrize(
    ("curve", "r", "full", "title"),
    [
        (C, 3, 1, "GF(23): 3 points"),
        (C, 7, 0, "GF(23): only O"),
        (toy_curve("supersingular"), None, 12, "GF(43²): 121 points"),
    ],
)
def test_missing_subgroups_are_empty_petals(figure, curve, r, full, title):
    ax = explore.plot_torsion(curve, r, ax=figure.subplots())
    assert (len(ax.patches), len(ax.lines)) == (full, (r or 11) + 1 - full)
    assert ax.get_title().endswith(title)


def test_each_miller_line_meets_its_points(figure):
    G = toy_curve("supersingular").G1.generator
    panels = explore.plot_miller(G, ax=figure.subplots(1, 5))
    for ax, (m, n) in zip(panels, [(1, 1), (2, 2), (4, 1), (5, 5)], strict=False):
        on_line = dots(ax)["line"] & dots(ax)["the curve"]
        assert on_line == {place(k * G) for k in (m, n, -m - n)}
        assert names(ax)[f"{m + n}P"] == place((m + n) * G)
        (vertical,) = (line for line in ax.lines if line.get_label() == "vertical")
        assert vertical.get_xdata()[0] == int(((m + n) * G).x)
    assert panels[-1].get_title() == "add, to 11P = O\nx + 39"


def test_a_miller_loop_may_pass_through_infinity(figure):
    panels = explore.plot_miller(C(11, 0), 5, ax=figure.subplots(1, 3))
    titles = [ax.get_title().split("\n")[0] for ax in panels]
    assert titles == ["double, to 2P = O", "double, to 4P = O", "add, to 5P"]


LARGE = EllipticCurve(GF(4099), 1, 1)


@pytest.mark.parametrize(
    ("plot", "arguments", "error", "message"),
    [
        ("group_law", lambda: [LARGE], mc.InvalidParameter, "below 4096"),
        ("group_law", lambda: [mc.curve("NIST256")], mc.InvalidParameter, "below 4096"),
        ("group_law", lambda: [C.extension(2)], mc.InvalidParameter, "over Fp"),
        ("group_law", lambda: [toy_curve("edwards")], mc.InvalidParameter, "textbook.convert"),
        ("group_law", lambda: [C, C.identity], mc.InvalidPoint, "infinity"),
        ("group_law", lambda: [C, None, C(0, 1)], TypeError, "give P"),
        ("group_law", lambda: [C, toy_curve("BN").G1.generator], TypeError, "different curves"),
        ("group_law", lambda: ["BN254"], TypeError, "got str"),
        ("multiples", lambda: [toy_curve("BLS12").G1.generator], mc.InvalidParameter, "is 128"),
        ("multiples", lambda: [toy_curve("BN").G2.generator], mc.InvalidParameter, "over Fp"),
        ("multiples", lambda: [(0, 1)], TypeError, "got tuple"),
        ("miller", lambda: [LARGE(0, 1)], mc.InvalidParameter, "below 4096"),
        ("miller", lambda: [C(0, 1), 2**10**6], mc.InvalidParameter, "is 12"),
        ("miller", lambda: [C(0, 1), 1], mc.InvalidParameter, "at least 2"),
        ("torsion", lambda: [C], TypeError, "needs r"),
        ("torsion", lambda: [C, 6], mc.InvalidParameter, "a prime"),
        ("torsion", lambda: [C, 23], mc.InvalidParameter, "characteristic"),
        ("torsion", lambda: [toy_curve("BN")], mc.InvalidParameter, "at most 31"),
        ("torsion", lambda: [toy_curve("weierstrass")], mc.InvalidParameter, "no pairing"),
    ],
)
def test_refusals(plot, arguments, error, message):
    with pytest.raises(error, match=message):
        getattr(explore, f"plot_{plot}")(*arguments())


def test_the_axes_must_match_the_panels(figure):
    with pytest.raises(TypeError, match="2 panels"):
        explore.plot_group_law(C, ax=figure.subplots())
    with pytest.raises(mc.InvalidParameter, match="3 panels, but ax has 2"):
        explore.plot_miller(C(0, 1), ax=figure.subplots(1, 2))


def test_no_petal_is_called_g2_where_every_trace_is_zero(figure):
    curve = EllipticCurve(GF(7), 0, 2).twist().extension(2)
    ax = explore.plot_torsion(curve, 3, ax=figure.subplots())
    assert ax.get_legend_handles_labels()[1] == ["the others"]


def test_what_is_no_axes_is_refused():
    C = EllipticCurve(GF(23), 1, 1)
    with pytest.raises(TypeError, match="matplotlib's axes, got int"):
        explore.plot_multiples(C(3, 10), ax=3)
    with pytest.raises(TypeError, match="matplotlib's axes, got int"):
        explore.plot_group_law(C, ax=[1, 2])
