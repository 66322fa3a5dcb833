"""How the textbook's values look, and that they are values."""

import copy
import pickle
import xml.etree.ElementTree as ET
from html import unescape

import pytest
from support import samples
from support.classroom import costello
from support.process import python

import miracl_core as mc
from miracl_core import textbook
from miracl_core.textbook import GF, Divisor, EllipticCurve, line, miller

CLASSES = [name for name in textbook.__all__ if name[0].isupper()]


def test_formulas_are_written_as_in_a_book():
    P, Q = costello()
    u = Q.curve.field.generator
    shown = {
        Q: "(31*u^2 + 29, 35*u^3 + 11*u)",
        u**3 + u + 1: "u^3 + u + 1",
        u - u: "0",
        P.curve.identity: "O",
        EllipticCurve(u.field, u + 1, 0): "y^2 = x^3 + (u + 1)*x over GF(47^4)",
        Divisor({P: -2, P.curve.identity: 2}): "-2(45, 23) + 2(O)",
        textbook.vertical(Q): "x + 16*u^2 + 18",
        (u + 1) / textbook.vertical(P) ** 2: "(u + 1)/(x + 2)^2",
        line(P, P) ** 2 / line(P, -P) / line(2 * P, -2 * P): (
            "(y + 33*x + 43)^2/((x + 2)*(x + 35))"
        ),
    }
    assert [(repr(value), str(value)) for value in shown] == [(s, s) for s in shown.values()]
    assert Q._repr_latex_() == r"$\displaystyle (31\,u^{2} + 29, 35\,u^{3} + 11\,u)$"
    assert r"\text{ over } \mathbb{F}_{47^{4}}" in Q.curve._repr_latex_()
    assert "u<sup>2</sup> + 29" in Q._repr_html_()


def test_a_value_equals_what_it_is_shown_as():
    P, Q = costello()
    factor, pole = miller(P, Q, 17).steps[0].factor, line(P, P).leading_term(P.curve.identity)
    for value, shown, others in (
        (P, (45, 23), [(45, 24), (45, 23, 1), (), 0]),
        (Q, (Q.x, Q.y), [(Q.x, -Q.y)]),
        (17 * P, 0, [1, 47, (), (0, 0), None]),
        (Divisor(P) - Divisor(P), 0, [1]),
        (factor, factor.value, [-factor.value, None]),
        (factor**0, 1, [2]),
    ):
        assert (value == shown, shown == value, hash(value)) == (True, True, hash(shown))
        assert value not in others
    assert Divisor(P.curve.identity) != 0
    assert pole.coefficient == 1 != pole


def test_what_a_reader_may_type_by_mistake_gets_advice():
    (P, Q), E = costello(), mc.explore.toy_curve("BN")
    G = E.G1.generator
    for call in (
        lambda: P.x.field(G.x),
        lambda: P.x.field.embed(G.x),
        lambda: EllipticCurve(E.Fp, 0, 5),
        lambda: P.curve(G),
        lambda: P.curve.isomorphism(E),
        lambda: Divisor(G),
        lambda: textbook.discrete_log(G, G),
    ):
        with pytest.raises(TypeError, match=r"textbook\.convert"):
            call()
    with pytest.raises(TypeError, match=r"u\*\*2"):
        31 * Q.curve.field.generator ^ 2 + 29
    with pytest.raises(TypeError, match=r"C\.over\(K\)"):
        P.curve(Q.x, Q.y)
    with pytest.raises(TypeError, match=r"as in C\(3, 10\).*got list$"):
        P.curve([45, 23])


def test_coefficients_may_be_elements_of_the_prime_field():
    F = GF(7)
    K = GF(7, modulus=[-F(3), 0, F.one])
    assert (K.modulus, K([F(2), K(3)]).to_ints()) == ((4, 0, 1), [2, 3])
    for outside in (K.generator, GF(5)(1)):
        with pytest.raises(TypeError, match="different fields"):
            K([outside, 1])


@pytest.mark.parametrize(
    "P",
    [
        EllipticCurve(GF(5, 3), [0, 1], 1).generators()[0],
        textbook.convert(mc.explore.toy_curve("BLS12").G2.generator),
    ],
    ids=["over GF(5^3)", "converted"],
)
def test_multiples_are_reduced_over_extensions_too(P):
    assert repr(miller(P, P, 1000)).splitlines()[-1].split()[1] == f"{1000 % P.order()}P"


def test_a_small_table_is_whole_and_its_multiples_are_reduced():
    P, Q = costello()
    for count, last in ((17 * 2**12, "O"), (17 * 2**12 + 5, "5P"), (-3, "14P")):
        loop = miller(P, Q, count)
        rows = repr(loop).splitlines()[1:]
        assert (len(rows), rows[-1].split()[1]) == (len(loop.steps), last)
        assert rows[-1].endswith(repr(loop.term))
        assert loop._repr_html_().count("<tr>") == len(rows) + 1
        assert loop._repr_latex_().count(r"\\") == len(rows)


def test_a_large_table_is_cut_short():
    P = textbook.convert(mc.curve("NIST256").G1.generator)
    rows = repr(miller(P, 2 * P, 2**40 + 1)).splitlines()
    assert (len(rows), rows[7].split()) == (14, ["..."] * 6)
    assert max(map(len, rows)) < 140


@pytest.mark.parametrize("name", CLASSES)
def test_each_class_is_an_immutable_value_that_a_notebook_shows(name):
    value = samples.every()[f"miracl_core.textbook.{name}"]
    assert {value: 1}[copy.deepcopy(value)]
    for attribute in ("curve", "field", "value", "other"):
        with pytest.raises(AttributeError):
            setattr(value, attribute, 1)
    ET.fromstring(value._repr_html_().replace("&minus;", unescape("&minus;")))
    latex = value._repr_latex_()
    assert latex.count("{") == latex.count("}")


def test_pickles():
    P, Q = costello()
    for value in (Q, Q.x, P.curve.identity, Q.curve, GF(7), Divisor(P) - Divisor(P)):
        loaded = pickle.loads(pickle.dumps(value))
        assert (loaded, hash(loaded), repr(loaded)) == (value, hash(value), repr(value))
    E = mc.curve("NIST256")
    assert pickle.loads(pickle.dumps(textbook.convert(E.G1.generator))).order() == E.order
    for source in (E, 5):
        with pytest.raises(mc.InvalidEncoding):
            EllipticCurve(GF(E.p), 1, 1).__setstate__(source)
    with pytest.raises(TypeError, match="cannot be pickled"):
        pickle.dumps(line(P, Q))


def test_results_are_the_same_in_a_process_without_cffi():
    code = """
import sys
sys.modules["cffi"] = sys.modules["_cffi_backend"] = None
from miracl_core import explore, textbook
print(textbook.convert(explore.toy_curve("BN")).extension(2).generators())
"""
    result = python("-c", code, MIRACL_CORE_BACKEND="python", PYTHONHASHSEED="7")
    expected = textbook.convert(mc.explore.toy_curve("BN")).extension(2).generators()
    assert result.stdout == f"{expected}\n", result.stderr
