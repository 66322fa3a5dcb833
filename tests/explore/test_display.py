"""Displays and plots."""

import io
import random
import re
import sys
import xml.etree.ElementTree as ET

import pytest
from support.curves import ALL, fields

import miracl_core as mc
from miracl_core import big, explore, poly
from miracl_core.explore import compare_curves, show, toy_curve
from miracl_core.schemes import BLS

NAME = r"<img src=x>&$\href{a}{b}$ _^~%#}{} ``"


def parsed(html):
    return ET.fromstring(re.sub("&(middot|minus);", "*", html).replace("<br>", "<br/>"))


def samples(curve):
    P, Q = curve.G1.generator, curve.G2.generator
    trace, (F, log) = explore.trace_pairing(P, Q), explore.watch_limbs(curve)
    yield from (curve, curve.Fr, curve.Fp12, curve.G2, curve.GT, curve.Fr(0), P, 0 * P, Q, F(3))
    yield from (curve.GT.generator, trace, poly.Polynomial(curve.Fp2, [Q.x] * 40))
    yield from (compare_curves([curve]), trace.steps[0], trace.stages[0], log)
    yield from (big.Layout(256).from_int(-(2**200)), explore.counting(curve)[1])


def test_a_users_name_stays_text():
    curve = mc.define_pairing_curve(NAME, family="BN", seed=5)
    for i, value in enumerate(samples(curve)):
        root, latex = parsed(value._repr_html_()), value._repr_latex_()
        assert not root.findall(".//img")
        assert "mathjax_ignore" in root.get("class")
        assert (NAME in "".join(root.itertext())) == (NAME in str(show(value))) == (i < 14)
        bare = re.sub(r"\\[\\{}$&#%_]", "", latex)
        assert (bare.count("$"), bare.count("{")) == (2, bare.count("}"))
        assert not re.search(r"\\href|[%#~]|\\text\{[^}]*[\\_^&<]", bare)


@pytest.mark.parametrize("name", ["BLS12381", "BLS48581"])
def test_an_element_is_shown_as_the_polynomial_that_it_is(name):
    curve, generators = mc.curve(name), {}
    for field, letter in zip(fields(curve)[2:-1], "ijst", strict=False):
        generators[letter] = field(0, 1)
    generators["w"] = curve.GT.field(0, 1, 0)
    rng = random.Random(1)
    for field in fields(curve):
        sparse = [field.from_ints(rng.choices([0, 0, 1, -1, -7], k=field.degree)) for _ in range(9)]
        for a in (field.zero, field.random(rng), *sparse):
            text = str(show(a, full=True)).removeprefix(field.name).lstrip(":")
            assert a == eval(f"({text.replace('^', '**')})", {}, generators)


def test_long_numbers_are_short_but_can_be_had_whole(E):
    P, x = E.G1.generator, hex(int(E.G1.generator.x))
    assert str(show(P)) == "BLS12381.G1: (0x17f1d3...22c6bb, 0x8b3f48...c5e7e1)"
    details = parsed(P._repr_html_()).find(".//details")
    assert [node.text for node in details.iter("span")] == ["0x17f1d3...22c6bb", x]
    whole = show(show(P), full=True)
    assert all(x in text and "..." not in text for text in (str(whole), whole.to_html()))
    assert x in whole.to_latex()
    assert x not in P._repr_latex_()


def test_ipython_finds_the_plain_text():
    pretty = pytest.importorskip("IPython.lib.pretty").pretty
    assert all(pretty(value) == str(show(value)) for value in samples(toy_curve("BN")))


def test_formulas_have_real_exponents():
    E = toy_curve("BLS12")
    stage = explore.trace_pairing(E.G1.generator, E.G2.generator).stages[1]
    assert r"\mathrm{unitary}^{p^{2} + 1}" in stage._repr_latex_()
    assert "unitary<sup>p<sup>2</sup> + 1</sup>" in stage._repr_html_()


def test_long_lists_too():
    E = mc.curve("BLS12381")
    trace = explore.trace_pairing(E.G1.generator, E.G2.generator)
    rows = [
        len(parsed(show(trace, full=full).to_html()).find(".//tbody")) for full in (False, True)
    ]
    assert rows == [12, len(trace.steps)]


@pytest.mark.parametrize(
    ("name", "facts"),
    [
        ("BLS12381", ["y^2 = x^3 + 4\n", "j^2 = 1 + i", "x^3 + 4 + 4*i, type M", "about 120 bits"]),
        ("BLS48581", ["j^2 = -1 - i", "t^2 = -s", "Fp48 = Fp16[w], w^3 = t", "over Fp8"]),
        ("BN254", ["not Ethereum's", "type D"]),
        ("NIST256", ["y^2 = x^3 - 3*x + 0x5ac635...d2604b"]),
        ("ED448", ["x^2 + y^2 = 1 - 39081*x^2*y^2"]),
        ("C25519", ["y^2 = x^3 + 486662*x^2 + x"]),
    ],
)
def test_a_curve_shows_its_facts(name, facts):
    text = str(show(mc.curve(name)))
    assert [fact for fact in facts if fact not in text] == []


def test_the_table_of_curves():
    rows = [
        [cell.text for cell in row] for row in parsed(compare_curves().to_html()).find(".//tbody")
    ]
    assert [row[0] for row in rows][: len(ALL)] == ALL
    assert ["BN254", "BN", "254", "254", "1", "3048", "100"] in rows


def test_keys_have_no_display():
    bls = BLS("BLS12381", scheme="basic")
    for secret in (pair := bls.keygen(), bls.load_secret(pair.secret)):
        assert not hasattr(secret, "_repr_html_")
        with pytest.raises(TypeError, match="no display"):
            show(secret)


@pytest.fixture
def ax():
    return pytest.importorskip("matplotlib.figure").Figure().subplots()


def drawn(ax):
    ax.figure.savefig(io.BytesIO(), format="svg")
    return {c.get_label(): {tuple(map(int, xy)) for xy in c.get_offsets()} for c in ax.collections}


@pytest.mark.parametrize(("j", "k"), [(2, 5), (3, 3)])
def test_the_line_goes_through_its_three_points(ax, j, k):
    E = toy_curve("weierstrass")
    P, Q = j * E.G1.generator, k * E.G1.generator
    sets = drawn(explore.plot_points(E, P, Q if j != k else None, ax=ax))
    line = next(points for label, points in sets.items() if label.startswith(("chord", "tangent")))
    assert line & sets["in the subgroup"] == {(int(R.x), int(R.y)) for R in (P, Q, -P - Q)}
    assert len(sets["in the subgroup"]) == E.order - 1


@pytest.mark.parametrize("kind", ["weierstrass", "edwards", "montgomery", "BLS12"])
def test_every_point_is_plotted_whatever_is_marked(ax, kind):
    E = toy_curve(kind)
    G = E.G1.generator
    for marked in [(), (G,)] + [(G, -G), (G, 0 * G)] * (kind != "montgomery"):
        ax.clear()
        sets = drawn(explore.plot_points(E, *marked, ax=ax))
        count = len(sets["in the subgroup"] | sets.get("outside it", set()))
        assert count == E.order * E.cofactor - (kind != "edwards")


def test_limb_plots(ax):
    F, log = explore.watch_limbs("ED25519", word=32)
    a = F(-1) + F(-1) + F(-1)
    bars = explore.plot_limbs(a, ax=ax).patches
    assert sum(bar.get_height() for bar in bars) == sum(limb.bit_length() for limb in a.limbs)
    ax.clear()
    assert list(explore.plot_excess(log, ax=ax).lines[0].get_ydata()) == [1, 1, 2, 1, 3]


def test_the_cost_plot(ax):
    curves = ["NIST256", "NIST521", mc.define_pairing_curve(NAME, family="BN", seed=5)]
    explore.plot_cost(curves, lambda E: E.Fp(2) * E.Fp(3), ax=ax)
    assert [1000 * bar.get_width() for bar in ax.patches] == pytest.approx([16, 81, 1])
    assert drawn(ax) == {}
    with pytest.raises(mc.InvalidParameter, match="NIST256 has no pairing"):
        explore.plot_cost(curves, ax=ax)
    with pytest.raises(mc.InvalidParameter, match="below 4096"):
        explore.plot_points(mc.curve("NIST256"), ax=ax)


def test_without_matplotlib_the_error_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    F, log = explore.watch_limbs("ED25519")
    for plot, arguments in {
        explore.plot_points: [toy_curve("BN")],
        explore.plot_group_law: [toy_curve("BN")],
        explore.plot_multiples: [toy_curve("BN").G1.generator],
        explore.plot_miller: [toy_curve("BN").G1.generator],
        explore.plot_torsion: [toy_curve("supersingular")],
        explore.plot_limbs: [F(1)],
        explore.plot_excess: [log],
        explore.plot_cost: [],
    }.items():
        with pytest.raises(ImportError, match=r"miracl_core\[plots\]"):
            plot(*arguments)
