"""Showing, plotting and recognising the values of binary curves."""

import random

import pytest
from matplotlib.figure import Figure
from support.curves import BINARY

import miracl_core as mc
from miracl_core import explore

TOY = explore.toy_curve("binary")


def test_the_toy_never_changes():
    assert (TOY.Fp.polynomial, TOY.G1.a, TOY.G1.b, TOY.order) == ((7, 1, 0), 0, 1, 29)
    assert bytes(TOY.G1.generator).hex() == "020c"


def test_elements_are_shown_as_polynomials_or_as_bits():
    E = mc.curve("B233")
    assert str(explore.show(TOY.Fp(0b1011))) == "TOY_BINARY.Fp: z^3 + z + 1"
    assert str(explore.show(E.Fp.zero)) == "B233.Fp: 0"
    assert str(explore.show(E.G1.b)) == "B233.Fp: 0x66647e...8f90ad"
    assert "y^2 + x*y = x^3 + x^2 + 0x66647e...8f90ad over GF(2^233)" in str(explore.show(E.G1))
    assert "GF(2^233), modulo z^233 + z^74 + 1" in str(explore.show(E))
    assert "z<sup>233</sup> + z<sup>74</sup> + 1" in E.Fp._repr_html_()
    assert "z^{3} + z + 1" in explore.show(TOY.Fp(0b1011))._repr_latex_()


def test_every_point_is_plotted():
    ax = explore.plot_points(TOY, TOY.G1.generator, ax=Figure().subplots())
    drawn = {tuple(xy) for dots in ax.collections[:2] for xy in dots.get_offsets().tolist()}
    assert drawn == {(int(P.x), int(P.y)) for P in explore.all_points(TOY)[1:]}
    assert ax.get_title() == "TOY_BINARY.G1, over GF(128)"
    with pytest.raises(mc.InvalidParameter, match="is binary"):
        explore.plot_multiples(TOY.G1.generator)


@pytest.mark.parametrize("name", BINARY)
def test_points_are_identified(name):
    P = mc.curve(name).G1.random(random.Random(name))
    whole = P.to_bytes(compressed=False)
    assert explore.identify(whole)[0] == (name, "G1", "sec1", P)
    assert explore.identify(whole[1:])[0].value == explore.identify(whole[::-1])[0].value == P
    assert (name, "G1", "sec1", P) in explore.identify(bytes(P))


def test_differences_are_explained():
    E = mc.curve("K163")
    P, a = E.G1.generator, E.G1.generator.x
    assert explore.explain(bytes(-P), P).matches[0].relation == "its negative"
    assert explore.explain([int(P.x), int(P.x + P.y)], P).matches[0].relation == "its negative"
    assert explore.explain(bytes(a)[::-1], a).matches[0] == ("the same value", "little-endian")
    assert explore.explain([int(1 / a)], a).matches[0].relation == "its inverse"
    assert not explore.explain([int(a) ^ 2], a)


@pytest.mark.parametrize(("name", "label"), [("K163", "Fp"), ("SS2_379", "Fp4")])
def test_an_element_is_recognised_by_its_own_ints(name, label):
    a = getattr(mc.curve(name), label).random(random.Random(name))
    assert explore.explain(a.to_ints(), a).matches[0] == ("the same value", "")
    assert explore.explain((1 / a).to_ints(), a).matches[0] == ("its inverse", "")
    assert not explore.explain((a + 1).to_ints(), a)
    assert not explore.explain([2 * bit for bit in (a / a.field(2)).to_ints()], a)


def test_what_a_program_asks_for_is_counted():
    E, counts = explore.counting("K163", inner=False)
    P = 5 * E.G1.hash(b"abc", b"tag") + E.G1.generator
    assert counts.to_dict() == {"g1_add": 1, "g1_mul": 1, "g1_hash": 1}
    assert P.x.half_trace() == mc.curve("K163").Fp(int(P.x)).half_trace()
