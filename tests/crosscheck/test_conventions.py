"""A port's hash and cofactor multipliers, and numbers that are given as formulas."""

import hashlib
import json
from unittest import mock

import pytest

import miracl_core as mc
from miracl_core import _cli, hashing
from miracl_core._algebra import expand
from miracl_core.crosscheck import Vectors

X = mc.curve("BN254").seed
USUAL = 2 * X * (6 * X * X + 3 * X + 1)


def declared(name="BN254", **conventions):
    return Vectors(name, sections="fp", conventions=conventions).header["conventions"]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("2x(6x^2+3x+1)", USUAL),
        (" 2 * x * (6*x**2 + 3*x + 1)\n", USUAL),
        ("2u·[6u² + 3u + 1]", USUAL),
        ("12Z^{3} + 6z²+2z", USUAL),
        ("\N{MINUS SIGN}x^2", -X * X),
        ("1 - x - -1", 2 - X),
        ("x^2/3*6", 2 * X * X),
        ("x¹⁰", X**10),
        ("10x", 10 * X),
        ("0x10 + 10", 26),
        ("10", 16),
        ("-0X1f", -31),
        ("abc", 0xABC),
    ],
)
def test_formulas_and_hex_strings(text, value):
    assert declared(pairing_power=text)["pairing_power"] == hex(value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "its end"),
        ("2x(", "its end"),
        ("(x", "closing bracket"),
        ("x)", "an operator"),
        ("x2", "an operator"),
        ("2 x 3", "an operator"),
        ("1.5", "an operator"),
        ("x^2^3", "an operator"),
        ("2y", "'y' where it needs a number or x"),
        ("__import__('os')", "'_'"),
        ("4/2x", "ambiguous"),
        ("1/3", "not a whole"),
        ("1/(x - x)", "divides by 0"),
        ("x^(-1)", "exponent"),
        ("9^999999999999", "bits"),
        ("(x^200)(x^200)", "bits"),
        ("(" * 17 + "x" + ")" * 17, "levels"),
        ("x+" * 500 + "1", "characters"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_formulas_name_the_cause(text, message):
    with pytest.raises(mc.InvalidParameter, match=f"pairing_power: .*{message}"):
        declared(pairing_power=text)


def test_the_command_line_is_decimal_and_takes_formulas(tmp_path):
    words = ["vectors", "BN254", "--sections=fr", "--count=1", "--no-edges"]
    words += ["--pairing-power=10", "--final-exp-power=-x", "--g2-cofactor=h", "--hash=sha512"]
    assert not _cli.main([*words, f"--out={tmp_path / 'v.json'}"])
    header = json.loads((tmp_path / "v.json").read_text())
    assert header["hash_suites"]["g2"] == "BN254G2_XMD:SHA-512_SVDW"
    assert header["conventions"] == declared(
        pairing_power=10, final_exp_power=-X, g2_cofactor=mc.curve("BN254").G2.cofactor
    ) | {"hash": "sha512"}


def test_defaults_stay_out_of_the_header():
    assert declared(hash="sha256") == declared()
    assert not {"hash", "g1_cofactor", "g2_cofactor"} & declared().keys()


@pytest.mark.parametrize(
    ("name", "conventions", "message"),
    [
        ("BLS12381", {"g1_cofactor": "(x - 1)/3"}, "does not take every point"),
        ("ED25519", {"g1_cofactor": 4}, "does not take every point"),
        ("ED25519", {"g1_cofactor": "x"}, "needs a number or h"),
        ("ED25519", {"g1_cofactor": 0}, "multiple of the order"),
        ("ED25519", {"g2_cofactor": 8}, "no separate G2"),
        ("RISTRETTO255", {"g1_cofactor": 8}, "no cofactor"),
        ("ED25519", {"hash": "md5"}, "one of"),
    ],
)
def test_bad_conventions(name, conventions, message):
    with pytest.raises(mc.InvalidParameter, match=message):
        declared(name, **conventions)


def test_a_hash_that_this_python_lacks_is_an_error_and_not_a_refusal():
    expand._digester.cache_clear()
    with (
        mock.patch.object(hashlib, "algorithms_available", {"sha256"}),
        pytest.raises(mc.InvalidParameter, match="lacks sm3"),
    ):
        declared(hash="sm3")


def test_answers_follow_the_hash_and_the_multipliers():
    E = mc.curve("BLS12381")
    conventions = {"hash": "shake_128", "g1_cofactor": "x - 1", "g2_cofactor": "h"}
    vectors = Vectors(
        E, sections=["g1", "g2", "maps"], count=1, edges=False, conventions=conventions
    )
    cases = {case.op: case for case in vectors}
    for label, G, m in (("g1", E.G1, E.seed - 1), ("g2", E.G2, E.G2.cofactor)):

        def load(data, G=G):
            xy = ([int(n, 16) for n in (c if isinstance(c, list) else [c])] for c in data)
            return G(*xy, check_subgroup=False)

        for op in ("clear_cofactor", "clear_sum"):
            case = cases[f"{label}.{op}"]
            assert load(case.output) == m * sum(map(load, case.inputs.values()))
        for op, count in (("encode_to_curve", 1), ("hash_to_curve", 2)):
            case = cases[f"{op}.{label}"]
            msg, dst = map(bytes.fromhex, case.inputs.values())
            us = hashing.hash_to_field(G.field, msg, dst, count, hash="shake_128")
            assert load(case.output) == m * sum(map(G.map2point, us))
