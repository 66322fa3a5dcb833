"""`full=True` shortens nothing, and what is shortened without it gets shorter."""

import re

import pytest

import miracl_core as mc
from miracl_core import big, explore, poly
from miracl_core.explore import show, toy_curve

CURVES = {
    "toy BN": lambda: toy_curve("BN"),
    "toy BLS12": lambda: toy_curve("BLS12"),
    "BN158": lambda: mc.curve("BN158"),
}


@pytest.fixture(params=CURVES, scope="module")
def trace(request):
    curve = CURVES[request.param]()
    return explore.trace_pairing(curve.G1.generator, curve.G2.generator)


def forms(value):
    display = show(value, full=True)
    return str(display), display.to_html(), display.to_latex()


def numbers(text):
    return {int(n, 0) for n in re.findall(r"0x[0-9a-f]+|[1-9]\d*", text)}


def test_no_kind_of_value_has_a_gap(trace):
    curve = trace.P.group.curve
    F, log = explore.watch_limbs(curve, word=16)
    a = sum([F(-1)] * 20, F(1))
    values = [curve, curve.Fp, curve.Fp12, curve.G1, curve.G2, curve.GT, trace.P, trace.Q]
    values += [trace, trace.value, trace.steps[0], trace.stages[0], trace.Q.x, a, log]
    values += [poly.Polynomial(curve.Fp2, [trace.Q.x] * 40), big.Layout(256).from_int(-(3**150))]
    values += [explore.compare_curves([curve]), explore.counting(toy_curve("BN"))[1]]
    for value in values:
        assert not any(re.search(r"\.\.\.|ldots|<details", text) for text in forms(value)), value


def test_a_full_trace_has_every_coefficient(trace):
    p = trace.P.group.curve.p
    elements = [a for step in trace.steps for a in (step.point.x, step.line, step.accumulator)]
    wanted = {n for a in (*elements, *(s.value for s in trace.stages)) for n in a.to_ints()}
    for shown in map(numbers, forms(trace)):
        assert {n for n in wanted - {0, 1, p - 1} if not {n, p - n} & shown} == set()


def test_a_full_log_has_every_limb():
    F, log = explore.watch_limbs("BN254")
    limbs = set(F(3**150).limbs)
    assert len(limbs) > 2
    assert all(limbs <= numbers(text) for text in forms(log))


@pytest.mark.parametrize("kind", ["BN", "BLS12", "supersingular"])
def test_a_toy_trace_is_whole_without_asking(kind):
    curve = toy_curve(kind)
    trace = explore.trace_pairing(curve.G1.generator, curve.G2.generator)
    assert str(trace) == str(show(trace)) == str(show(trace, full=True))
    assert all(f" {step.point} " in str(trace) for step in trace.steps)


def test_the_repr_of_a_small_pairing_repeats_no_digits():
    g = toy_curve("BN").GT.generator
    assert repr(g) == f"<TOY_BN.GT {g.to_bytes('miracl').hex()}>"
