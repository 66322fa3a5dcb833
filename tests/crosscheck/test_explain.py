"""Recognising another library's bytes."""

import io
import json

import pytest
from support import textbook

import miracl_core as mc
from miracl_core._cli import main
from miracl_core.crosscheck import crosscheck
from miracl_core.explore import explain, identify

E, BN, ETH = (mc.curve(name) for name in ("BLS12381", "BN254", "ALT_BN128"))
P, Q = 5 * E.G1.generator, 7 * E.G2.generator
g = E.pair(P, Q)
OUTSIDE = textbook.any_point(E.G1, 1)


def packed(ints, order="big", scale=1):
    return b"".join((n * scale % E.p).to_bytes(48, order) for n in ints)


def coordinates(point):
    return [*point.x.to_ints(), *point.y.to_ints()]


def swapped(ints):
    return [ints[i ^ 1] for i in range(len(ints))]


SAME = "the same value"
CASES = {
    "inverse": (bytes(g.inverse()), g, "its inverse", ""),
    "cube": (bytes(g**3), g, "its cube", ""),
    "cube root": (bytes(g), g**3, "its cube root", ""),
    "inverse cube": (bytes(g**-3), g, "its inverse's cube", ""),
    "BN's power": (ETH.GT.generator.to_bytes("mcl"), ETH.GT.generator, SAME, "'arkworks'"),
    "BN's power, raw": (
        [n * 2**256 % ETH.p for n in ETH.GT.generator.to_ints("noble")],
        ETH.GT.generator,
        "its power 2x",
        "2-6-12",
    ),
    "BN's power, as ints": (ETH.GT.generator.to_ints("noble"), ETH.GT.generator, SAME, "'noble'"),
    "py_ecc": (g.to_ints("py_ecc"), g, SAME, "format='py_ecc'"),
    "py_ecc's tower": ((g**-3).to_ints("py_ecc"), g**-1, "its inverse", "in py_ecc"),
    "inverse, as text": (g.inverse().to_bytes("amcl") + b"\n", g, "its inverse", "extra byte"),
    "tower": (packed(g.to_ints("noble"), scale=2**384), g, SAME, "(2-6-12), Montgomery"),
    "Miller value": (E.miller_loop(P, Q).to_ints(), g, "a Miller value that leads to the same", ""),
    "swapped": (packed(swapped(coordinates(Q)), "little"), Q, SAME, "little-endian, highest"),
    "swapped ints": (swapped(coordinates(Q)), Q, SAME, "swapped: that of i first"),
    "little-endian": (packed(coordinates(P), "little"), P, SAME, "little-endian"),
    "Montgomery": (packed(coordinates(P), "little", 2**406), P, SAME, "R = 2^406"),
    "Montgomery element": (packed([9], scale=2**384), E.Fp(9), SAME, "R = 2^384"),
    "conjugate": ([1, E.p - 2], E.Fp2(1, 2), "its conjugate", ""),
    "top conjugate": (g.inverse().to_ints(), g.to_field(), "its conjugate", ""),
    "Frobenius": ((g**E.p).to_ints(), g.to_field(), "its p-th power", ""),
    "cleared": (bytes(OUTSIDE.clear_cofactor()), OUTSIDE, "the point with its cofactor", ""),
    "negated": (bytes(-Q).hex().upper(), Q, "its negative", "'zcash'"),
    "format": (P.to_bytes("mcl"), P, SAME, "'mcl'"),
    "flags": ((int(P.x) | 3 << 381).to_bytes(48), P, "the same x", ""),
    "cofactor": (bytes(OUTSIDE), OUTSIDE.clear_cofactor(), "the point before its cofactor", ""),
    "plain cofactor": (bytes(OUTSIDE), E.cofactor * OUTSIDE, "the point before multiplication", ""),
    "other BN254": (bytes(5 * ETH.G1.generator), 5 * BN.G1.generator, "a value of ALT_BN128", ""),
    "other BN254 in G2": (bytes(BN.G2.generator), ETH.G2.generator, "a value of BN254", ""),
    "other BN254 in GT": (bytes(BN.GT.generator), ETH.GT.generator, "a value of BN254", ""),
}


@pytest.mark.parametrize("name", CASES)
def test_explain(name):
    theirs, expected, relation, layout = CASES[name]
    first = explain(theirs, expected).matches[0]
    assert first.relation.startswith(relation)
    assert layout in first.layout


@pytest.mark.parametrize(
    ("theirs", "expected"),
    [
        (bytes(2 * P), P),
        (bytes(g**5), g),
        (b"", Q),
        ([8], E.Fp(9)),
        (bytes(576), g),
        ([1] * 5, g),
        ([0, 2], 0 * P),
        ([5] + [0] * 11, g**0),
    ],
)
def test_unrelated_values_are_not_explained(theirs, expected):
    explanation = explain(theirs, expected)
    assert not explanation
    assert "No usual difference" in str(explanation)


def test_a_value_that_reads_alike_in_many_layouts_gets_one():
    assert explain(bytes(96), E.Fp2.zero).matches == (
        (SAME, "big-endian, lowest coefficient first"),
    )


@pytest.mark.parametrize(
    "name", ["BLS12381", "ALT_BN128", "BLS24479", "ED25519", "C25519", "NIST521"]
)
def test_identify_finds_every_format(name):
    curve = mc.curve(name)
    for label in ("G1", "G2", "GT")[: 3 if curve.family else 1]:
        group = getattr(curve, label)
        value = group.generator**3 if label == "GT" else 3 * group.generator
        for format in set(group.formats) - {"py_ecc"}:
            assert (name, label, format, value) in identify(value.to_bytes(format))


def test_identify_reads_unnamed_layouts_and_ranks_members_first():
    (found,) = identify(packed(coordinates(Q), "little", 2**384))
    assert (found.value, found.format) == (
        Q,
        "(little-endian, lowest coefficient first, Montgomery form with R = 2^384)",
    )
    flags = [f.value.in_subgroup() for k in range(1, 9) for f in identify(b"\2" + k.to_bytes(32))]
    assert set(flags) == {True, False}
    flags = [found.value.in_subgroup() for found in identify(b"\2" + (4).to_bytes(32))]
    assert flags == sorted(flags, reverse=True)
    assert identify(b"not a point") == identify(b"") == []


def test_a_format_that_fits_by_chance_does_not_hide_the_truth():
    truth, chance, *_ = identify(packed(coordinates(E.G1.generator), "little", 2**384))
    assert (truth.value, chance[1:3]) == (E.G1.generator, ("G2", "mcl"))


def test_bad_input():
    with pytest.raises(mc.InvalidEncoding, match="digit 3"):
        identify("00zz")
    with pytest.raises(mc.InvalidParameter, match="16384"):
        identify(bytes(16385))
    with pytest.raises(TypeError, match="got int"):
        explain(b"", 5)


def test_the_command(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(Q.to_bytes("mcl").hex().encode())))
    assert main(["identify", "-", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)[0]["value"] == bytes(Q).hex()
    assert main(["identify", bytes(g**-1).hex(), "--expect", "BLS12381", "gt", bytes(g).hex()]) == 0
    assert "its inverse" in capsys.readouterr().out
    assert (main(["identify", "0102"]), main(["identify", "xyz"])) == (1, 2)


@pytest.mark.parametrize("label", ["G1", "G2", "GT"])
@pytest.mark.parametrize(("ours", "theirs"), [("BN254", "ALT_BN128"), ("ALT_BN128", "BN254")])
def test_the_advice_tells_namesakes_apart(ours, theirs, label):
    expected, got = (getattr(mc.curve(name), label).generator for name in (ours, theirs))
    text = str(explain(got.to_bytes("miracl"), expected))
    assert f"a value of {theirs}.{label}" in text
    assert "BN254 is MIRACL's" in text
    assert "ALT_BN128 is Ethereum's" in text


def test_a_wrong_sign_is_explained_in_the_format_that_was_asked_for():
    def encode(p):
        return (-E.G1(*p)).to_bytes(format="zcash") if p else b"\xc0" + bytes(47)

    report = crosscheck("BLS12381", {"zcash.g1.encode": encode}, sections=["encodings"], suite=1)
    assert "its negative (format='zcash')" in str(report)
    assert "gnark" not in str(report)
