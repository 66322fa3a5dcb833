"""The values that PARI/GP computed, on every built-in curve that has a file of them."""

import json
import os
from pathlib import Path

import pytest
from support.curves import IS_WIDE

import miracl_core as mc
from miracl_core._algebra import internal
from miracl_core._define.records import read_parameter_file
from miracl_core._params import catalog
from miracl_core._registry import instance

FOLDER = Path(os.environ.get("MIRACL_CORE_VECTORS", "")) / "computed"
NAMES = [name for name in catalog.entries() if (FOLDER / f"{name}.json").exists()]
PAIRING = [name for name in NAMES if catalog.find(name).pairing]
BINARY = [name for name in NAMES if catalog.find(name).polynomial]


def on_backends(names):
    """SS2_1223 takes Python longer than any other curve, so there it waits for the wide profile."""
    cases = [(name, backend) for name in names for backend in ("c", "python")]
    cases = [case for case in cases if IS_WIDE or case != ("SS2_1223", "python")]
    return pytest.mark.parametrize(("name", "backend"), cases, indirect=["backend"])


def load(vectors, name, backend):
    answers = json.loads((vectors / "computed" / f"{name}.json").read_text())
    return mc.curve(name, backend=backend), answers


def read(group, text, check_subgroup=False):
    return group.from_bytes(bytes.fromhex(text), "miracl", check_subgroup=check_subgroup)


def written(point):
    if point.is_identity():
        return None
    forms = {"uncompressed": False, "compressed": True}
    return {key: point.to_bytes("miracl", compressed=form).hex() for key, form in forms.items()}


def number(case, key):
    return int(case[key], 16)


def check_group(group, answers):
    assert written(group.generator) == answers["generator"]
    for case in answers["mul"]:
        point, k = read(group, case["P"]), number(case, "k")
        assert written(k * point) == case["out"]
        if point.in_subgroup():
            point = read(group, case["P"], check_subgroup=True)
            assert written(group.curve.Fr(k) * point) == case["out"]
            assert written(k * point.precompute()) == case["out"]
    for case in answers["add"]:
        assert written(read(group, case["P"]) + read(group, case["Q"])) == case["out"]
    for case in answers["mul2"]:
        points = [read(group, case[key], check_subgroup=True) for key in "PQ"]
        assert written(group.msm(points, [number(case, key) for key in "ab"])) == case["out"]
    for case in answers["outside_subgroup"] or ():
        for text in case.values():
            assert written(read(group, text)) == case
            assert read(group, text).clear_cofactor().in_subgroup()
            with pytest.raises(mc.InvalidPoint):
                read(group, text, check_subgroup=True)
    for case in answers["decode"]:
        if case["valid"]:
            assert written(read(group, case["bytes"])) == case["out"], case["note"]
        elif (group.curve.name, case["note"]) == ("BABYJUBJUB", "x has no point"):
            # The note is wrong: the point exists, and is refused as it is outside the subgroup.
            x, y = int((point := read(group, case["bytes"])).x), int(point.y)
            assert (168700 * x * x + y * y - 1 - 168696 * (x * y) ** 2) % group.curve.p == 0
            with pytest.raises(mc.InvalidPoint):
                read(group, case["bytes"], check_subgroup=True)
        else:
            with pytest.raises((mc.InvalidEncoding, mc.InvalidPoint)):
                read(group, case["bytes"])


def check_pairing(E, answers):
    values = []
    for case in answers["pairing"]:
        P, Q = read(E.G1, case["P"], True), read(E.G2, case["Q"], True)
        values.append(value := E.pair(P, Q))
        assert value.to_bytes("miracl").hex() == case["out"]
    assert E.pair(P.precompute(), Q) == E.pair(P, Q.precompute()) == value
    assert E.final_exp(E.miller_loop(P, Q)) == value
    for case in answers["product"]:
        pairs = [(read(E.G1, case[f"P{i}"]), read(E.G2, case[f"Q{i}"])) for i in (1, 2)]
        assert E.multi_pair(pairs).to_bytes().hex() == case["out"]
    for case in answers["pow"]:
        power = values[int(case["base"])] ** number(case, "k")
        assert power == read(E.GT, case["out"], check_subgroup=True)
    for case in answers["final_exp"]:
        f = E.GT.field.from_bytes(bytes.fromhex(case["f"]))
        assert E.final_exp(f).to_bytes().hex() == case["out"]
    for text in answers["outside_subgroup"]:
        with pytest.raises(mc.InvalidPoint):
            read(E.GT, text, check_subgroup=True)


@on_backends(NAMES)
def test_points(vectors, name, backend):
    E, answers = load(vectors, name, backend)
    for group in internal.point_groups(E):
        check_group(group, answers[internal.label(group).lower()])


@pytest.mark.parametrize("name", BINARY)
def test_binary_fields(vectors, name, backend):
    E, answers = load(vectors, name, backend)
    formulas = {"mul": lambda a, b: a * b, "square": lambda a: a * a, "inverse": lambda a: 1 / a}
    for op, formula in (formulas | {"sqrt": mc.FieldElement.sqrt}).items():
        for case in answers["field"][op]:
            operands = (E.Fp(number(case, key)) for key in "ab" if key in case)
            assert formula(*operands) == number(case, "out")
    for case in answers["field"]["solve"]:
        assert (a := E.Fp(number(case, "a"))).trace() == case["trace"]
        assert case["trace"] or (a.half_trace() + E.Fp(number(case, "out"))) in (0, 1)


@on_backends(PAIRING)
def test_pairings(vectors, name, backend):
    E, answers = load(vectors, name, backend)
    check_pairing(E, answers["gt"])


def rfc5091_curve(folder, backend, p, order, generator):
    """Read y^2 = x^3 + 1 from a parameter file. In C it is compiled on demand."""
    record = {"version": 2, "name": "RFC 5091", "form": "weierstrass", "p": p, "a": 0, "b": 1}
    record |= {"order": order, "cofactor": (int(p, 16) + 1) // int(order, 16)}
    pairing = {"family": "supersingular", "tower": [{"degree": 2, "non_residue": [-1]}]}
    path = folder / "rfc5091.json"
    path.write_text(json.dumps(record | {"generator": generator, "pairing": pairing}))
    (params,) = read_parameter_file(path)
    return instance(params, backend)


@pytest.fixture
def rfc5091(vectors):
    return json.loads((vectors / "public" / "rfc5091" / "rfc5091.json").read_text())


def test_rfc5091_sections_7_1_and_7_3(rfc5091, tmp_path, backend):
    product, pairing = rfc5091["point_multiply"], rfc5091["pairing"]
    E = rfc5091_curve(tmp_path, backend, pairing["p"], pairing["q"], pairing["A"])

    def point(case, key):
        return E.G1(*(int(c, 16) for c in case[key]))

    assert number(product, "l") * point(product, "A") == point(product, "lA")
    value = E.pair(point(pairing, "A"), point(pairing, "B"))
    assert value.to_ints() == [int(c, 16) for c in pairing["e"]]


def test_the_curve_of_rfc5091_section_7_4(vectors, rfc5091, tmp_path, backend):
    given = rfc5091["bf_parameters"]
    E = rfc5091_curve(tmp_path, backend, given["p"], given["q"], given["P"])
    answers = json.loads((vectors / "computed" / "RFC5091.json").read_text())
    check_group(E.G1, answers["g1"])
    check_pairing(E, answers["gt"])
