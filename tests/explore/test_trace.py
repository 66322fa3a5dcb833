"""Traces of pairings, comparing a port's with them, and the textbook pairings."""

import json
from functools import cache

import pytest
from support import textbook
from support.curves import IS_DEEP, PAIRING

import miracl_core as mc
from miracl_core._params import catalog
from miracl_core.explore import (
    frobenius,
    tate_pairing,
    toy_curve,
    trace_pairing,
    twist,
    untwist,
    weil_pairing,
)

# test_families.py has the curves that are not BN or BLS.
FIRST = [name for name in PAIRING if catalog.find(name).pairing.constants]
FAMILIES = FIRST if IS_DEEP else ["BN158", "ALT_BN128", "BLS12381", "BLS24479", "BLS48286"]


def points(curve):
    return 3 * curve.G1.generator, 5 * curve.G2.generator


@pytest.mark.parametrize("name", FAMILIES)
def test_a_trace_ends_in_the_pairing(name, backend):
    curve = mc.curve(name, backend=backend)
    P, Q = points(curve)
    trace = trace_pairing(P, Q)
    assert trace.value == curve.pair(P, Q)
    assert trace.stages[-1].value == curve.pair(P, Q).to_field()
    assert trace.steps[-1].accumulator == curve.miller_loop(P, Q)
    f = 1
    for step in trace.steps:
        f = (f * f if step.kind == "double" else f) * step.line
        assert step.accumulator == f
    assert all(step.point == step.multiple * Q for step in (*trace.steps[:3], *trace.steps[-3:]))
    bits = [step.bit for step in trace.steps if step.kind == "double"]
    assert bits == [*reversed(range(len(bits)))]


@pytest.mark.parametrize(("family", "seed"), [("BN", -2), ("BLS12", 4), ("BLS24", 46)])
def test_each_stage_is_what_its_formula_says(family, seed):
    curve = mc.define_pairing_curve(f"traced {family}", family=family, seed=seed)
    trace = trace_pairing(*points(curve))
    names = {"f": trace.steps[-1].accumulator, "x": seed, "p": curve.p, "r": curve.order}
    for stage in trace.stages:
        source = stage.formula.replace("^", "**").replace("/", "//").replace("3(", "3*(")
        names[stage.name] = eval(source, {}, names)
        assert stage.value == names[stage.name]


def port_trace(curve, bug=None, at=None):
    """A port unlike us: binary digits, affine points, vertical lines, and a conjugation last."""
    P, Q = points(curve)
    x, y, count = P.x, P.y, 6 * curve.seed + 2 if curve.family == "BN" else curve.seed
    kinds = [k for bit in f"{abs(count):b}"[1:] for k in ["double", "add"][: 1 + int(bit)]]
    kinds += ["negate"] * (count < 0 and bug != "sign")
    kinds += ["add-psi", "subtract-psi2"] * (curve.family == "BN")
    T, f, steps = Q, curve.GT.field.one, []
    for i, kind in enumerate(kinds):
        if kind == "negate":
            T, f, line = -T, 1 / f, None
        else:
            U = {"double": T, "add": Q, "add-psi": curve.p * Q, "subtract-psi2": -(curve.p**2) * Q}[
                kind
            ]
            (tx, ty), (ux, uy) = untwist(T), untwist(U)
            slope = 3 * tx**2 / (2 * ty) if kind == "double" else (uy - ty) / (ux - tx)
            T = T + U + (Q if (bug, at) == ("point", i) else curve.G2.identity)
            line = (y - ty - slope * (x - tx) + ((bug, at) == ("line", i))) / (x - untwist(T)[0])
            f = (f * f if kind == "double" and (bug, at) != ("accumulator", i) else f) * line
        record = {"point": [hexes(T.x), hexes(T.y)], "line": line and hexes(line)}
        steps.append({"kind": kind, "accumulator": hexes(f)} | record)
    stages = [{"name": "unitary", "value": hexes(f ** (curve.p**6 - 1))}]
    stages += [
        {"name": "result", "value": hexes(curve.final_exp(f).to_field() ** (1 + (bug == "power")))}
    ]
    return {"steps": steps, "stages": stages}


def hexes(a):
    return [f"{n:X}" for n in a.to_ints()]


@cache
def ours(name):
    return trace_pairing(*points(mc.curve(name)))


@pytest.mark.parametrize("name", ["BLS12381", "BN254", "ALT_BN128"])
def test_a_right_port_agrees_whatever_way_it_takes(needs_c, name):
    assert ours(name).first_difference(port_trace(mc.curve(name))) is None
    assert ours(name).first_difference(ours(name).to_json()) is None


@pytest.mark.parametrize(
    ("bug", "at", "part", "words"),
    [
        ("point", 7, "point", "At step 7"),
        ("line", 0, "line", "does not remove"),
        ("accumulator", 40, "accumulator", "At step 40 (double"),
        ("sign", None, "loop", "negative seed"),
        ("power", None, "result", "its square"),
    ],
)
def test_the_first_wrong_step_is_found(needs_c, bug, at, part, words):
    found = ours("BLS12381").first_difference(port_trace(mc.curve("BLS12381"), bug, at))
    assert (found.step, found.part) == (at, part)
    assert words in str(found)


@pytest.fixture
def small():
    trace = trace_pairing(*points(toy_curve("BLS12")))
    return trace, json.loads(json.dumps(trace.to_json()))


def test_stages_are_exact_and_a_loop_that_was_not_seen_is_not_vouched_for(small):
    trace, document = small
    result = document["stages"][-1]["value"]
    result[0] = hex(int(result[0], 16) + 727)
    assert "loop is right, but the stage result" in str(trace.first_difference(document))
    for step in document["steps"]:
        del step["accumulator"]
    assert "Either it is wrong, or the stage result" in str(trace.first_difference(document))


def test_a_trace_is_read_as_people_save_it(small, tmp_path):
    trace, document = small
    (path := tmp_path / "t.json").write_text(
        json.dumps(document, indent=1), "utf-16", newline="\r\n"
    )
    for theirs in (path, path.read_bytes(), "\ufeff" + json.dumps(document)):
        assert trace.first_difference(theirs) is None


def test_other_towers_inputs_and_short_traces(needs_c):
    trace = ours("BLS12381")
    document, curve = trace.to_json() | {"stages": [], "curve": "bls12-381"}, mc.curve("BLS12381")
    for record, step in zip(document["steps"], trace.steps, strict=True):
        ints = curve.GT(step.accumulator, check_subgroup=False).to_ints("noble")
        record.update(line=None, accumulator=[*map(hex, ints)])
    assert trace.first_difference(document | {"tower": "2-6-12"}) is None
    assert "2-6-12" in str(trace.first_difference(document))
    whole = trace.to_json()
    assert "cut short" in str(trace.first_difference(whole | {"steps": whole["steps"][:-1]}))
    assert trace.first_difference(trace_pairing(-trace.P, trace.Q).to_json()).part == "p"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"steps": []}, "no .steps. with a value"),
        ({"steps": [{"kind": "double"}]}, "no .steps. with a value"),
        ({"steps": [{"kind": "double", "acc": []}]}, r"steps\[0\]: expected an object with only"),
        ({"steps": [{"kind": [], "line": []}]}, r'steps\[0\]: "kind" must be'),
        ({"steps": [{"kind": "add", "line": []}]}, "to itself"),
        ({"steps": [{"kind": "double", "line": [1] * 12}]}, r'steps\[0\], "line": .*hex string'),
        ({"steps": [{}] * 5000}, "at most 4096"),
        ({"stages": [{"name": "easy"}]}, "unitary, cyclotomic"),
        ({"curve": "BN254"}, "for the curve 'BN254'"),
        ({"stage": []}, "unknown key 'stage'"),
        ({"version": 2}, "version 1"),
        ({"start": 2}, "1 or -1"),
        ({"tower": []}, "miracl or 2-6-12"),
    ],
)
def test_an_unreadable_trace_names_the_cause(small, change, message):
    trace, document = small
    with pytest.raises(mc.InvalidEncoding, match=message):
        trace.first_difference(document | change)


def test_bad_arguments(E, small):
    P, Q = points(E)
    for function in (trace_pairing, tate_pairing, weil_pairing):
        with pytest.raises(TypeError, match=r"BLS12381\.G2"):
            function(P, P)
        with pytest.raises(mc.InvalidPoint, match="subgroup"):
            function(textbook.any_point(E.G1, 1), Q)
        with pytest.raises(mc.InvalidParameter, match="no pairing"):
            function(mc.curve("NIST256").G1.generator, Q)
    with pytest.raises(mc.InvalidPoint, match="identity"):
        trace_pairing(0 * P, Q)
    with pytest.raises(mc.InvalidEncoding, match="Path"):
        small[0].first_difference("trace.json")


def some_curves():
    yield from (toy_curve("BN"), toy_curve("BLS12"))
    yield mc.define_pairing_curve("traced BLS24", family="BLS24", seed=46)
    yield mc.define_pairing_curve("an M twist", family="BLS12", seed=-2)


@pytest.mark.parametrize("curve", [*some_curves()], ids=lambda curve: curve.name)
def test_textbook_pairings(curve):
    P, Q, r = curve.G1.generator, curve.G2.generator, curve.order
    weil, tate, reverse = weil_pairing(P, Q), tate_pairing(P, Q), tate_pairing(Q, P)
    assert not any(g.is_identity() for g in (weil, tate, reverse))
    assert (weil_pairing(2 * P, 3 * Q), tate_pairing(2 * P, 3 * Q)) == (weil**6, tate**6)
    assert weil_pairing(Q, P) == weil**-1
    assert weil ** ((curve.GT.field.order - 1) // r) == tate / reverse
    assert weil_pairing(0 * P, Q) == tate_pairing(P, 0 * Q) == curve.GT.identity


@pytest.mark.parametrize(("pairing", "loops"), [(tate_pairing, 1), (weil_pairing, 2)])
def test_a_twin_counts_the_loops_of_the_textbook_pairings(pairing, loops):
    twin, counts = mc.explore.counting(toy_curve("BN"))
    value = pairing(twin.G1.generator, twin.G2.generator)
    assert counts.fp_inverse >= loops * (twin.order.bit_length() - 1)  # A slope for each doubling.
    P, Q = map(mc.textbook.convert, (twin.G1.generator, twin.G2.generator))
    assert mc.textbook.convert(value) == getattr(mc.textbook, pairing.__name__)(P, Q, twin.order)


def test_the_ate_pairing_is_the_known_power_of_tates(needs_c):
    # Hess, Smart and Vercauteren, ePrint 2006/110, theorem 1. Ours is the ate pairing's cube.
    E = mc.curve("BLS12381")
    (P, Q), x = points(E), E.seed
    c = sum(x ** (11 - i) * E.p**i for i in range(12))
    assert tate_pairing(Q, P) ** (3 * (x**12 - 1) // E.order) == E.pair(P, Q) ** c


@pytest.mark.parametrize("name", ["BN254", "BLS12381", "BLS24479", "BLS48581"])
def test_the_twist_and_frobenius(name):
    curve = mc.curve(name)
    P, Q = points(curve)
    x, y = untwist(Q)
    assert y**2 == x**3 + curve.G1.b
    assert (twist(curve, x, y), frobenius(Q), frobenius(P)) == (Q, curve.p * Q, P)
    R, trace = textbook.any_point(curve.G2, 1), curve.p + 1 - curve.cofactor * curve.order
    assert frobenius(frobenius(R)) + curve.p * R == trace * frobenius(R)
    with pytest.raises(mc.InvalidPoint, match="not the image"):
        twist(curve, P.x, P.y)
