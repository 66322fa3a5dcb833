"""`print` shows a small curve's values as a book does, and a real curve's as their repr."""

import re

import pytest

import miracl_core as mc
from miracl_core import explore
from miracl_core.explore import toy_curve


def test_small_values():
    E = toy_curve("supersingular")
    P = E.G1.generator
    values = P, 2 * P, 0 * P, E.pair(P, P), E.GT.identity, E.Fp2(0, -1), E.Fp(0), E.Fr(14)
    assert [*map(str, values)] == ["(4, 5)", "(13, 24)", "O", "26 + 20*i", "1", "42*i", "0", "3"]
    assert f"{P}, {[2 * P]}" == "(4, 5), [TOY_SUPERSINGULAR.G1(13, 24)]"
    assert str(toy_curve("edwards").G1.identity) == "(0, 1)"
    assert str(toy_curve("montgomery").G1.generator) == "x = 5"


def test_a_printed_polynomial_is_the_element_and_so_is_the_repr():
    E = toy_curve("BN")
    names = {"i": E.Fp2(0, 1), "j": E.Fp4(0, 1), "w": E.Fp12(0, 1, 0), "TOY_BN": E}
    g, Q = E.GT.generator, E.G2.generator
    assert eval(str(g).replace("^", "**"), names) == g.to_field()
    assert eval(str(Q), names) == (Q.x, Q.y)
    assert [eval(repr(point), names) for point in (E.G1.generator, Q)] == [E.G1.generator, Q]


@pytest.mark.parametrize("kind", ["BN", "supersingular"])
def test_multiples_are_shown_reduced_and_stored_as_they_are(kind):
    E = toy_curve(kind)
    trace = explore.trace_pairing(E.G1.generator, E.G2.generator)
    shown = [int(m) for m in re.findall(r"(\d+)\*[PQ] ", str(trace))]
    assert [m * E.G2.generator for m in shown] == [step.point for step in trace.steps]
    assert max(shown) < E.order
    assert f"multiple     {shown[-1]}\n" in str(trace.steps[-1])
    last = {"BN": 8 + 103 - 103**2, "supersingular": 10}[kind]
    assert int(trace.to_json()["steps"][-1]["multiple"], 16) == trace.steps[-1].multiple == last


def test_a_real_curve_prints_its_reprs():
    E = mc.curve("BN158")
    trace = explore.trace_pairing(E.G1.generator, E.G2.generator)
    values = [E, E.Fp(3), E.Fr(3), trace.P, trace.Q, trace.value, trace, trace.steps[0]]
    assert [*map(str, values)] == [*map(repr, values)]
    assert repr(mc.curve("C25519").G1.generator) == "C25519.G1(0x9)"


@pytest.mark.parametrize("inner", [True, False])
def test_printing_is_not_counted(inner):
    E, counts = explore.counting(toy_curve("BN"), inner=inner)
    values = 5 * E.G2.generator, E.GT.generator
    counts.reset()
    assert all(map(str, values))
    assert counts.to_dict() == {}
