"""The command `bench` has the right rows. Its times are not tested."""

import json
import random

import pytest

import miracl_core as mc
from miracl_core._algebra import internal
from miracl_core._cli import bench, main

POINTS = {"G1 multiplication": True, "G1 double multiplication": False}
PAIRINGS = POINTS | {
    "G2 multiplication": True,
    "G2 double multiplication": False,
    "GT power": True,
    "GT power, compressed": False,
    "Miller loop": True,
    "final exponentiation": False,
    "pairing": True,
    "one more pairing in a product": True,
}
NO_TRACES = {row: fixed for row, fixed in PAIRINGS.items() if "compressed" not in row}
SYMMETRIC = {row: fixed for row, fixed in NO_TRACES.items() if "G2" not in row}


@pytest.fixture(autouse=True)
def one_call_each(monkeypatch):
    monkeypatch.setattr(bench, "_ROUNDS", 1)
    monkeypatch.setattr(bench, "_BATCH_SECONDS", 0)
    monkeypatch.setattr(bench, "_MODULUS_BITS", ())


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("BN254", PAIRINGS),
        ("ED25519", POINTS),
        ("B163", POINTS),
        ("K571", POINTS),
        ("C25519", {"G1 multiplication": False}),
        ("SS512", SYMMETRIC),
        ("SS2_379", SYMMETRIC),
        ("CP512", NO_TRACES),
        ("MNT159", NO_TRACES),
    ],
)
def test_rows_and_which_have_precomputation(capsys, name, expected):
    spelling = "bn254n" if name == "BN254" else name.lower()
    assert main(["bench", spelling, "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert report["kernel"] == mc.curve(name).kernel
    rows = [row for row in report["rows"] if row["table"] == report["curve"] == name]
    assert {row["operation"]: row["precomputed_seconds"] is not None for row in rows} == expected
    assert all(isinstance(row["plain_seconds"], float) for row in rows)


@pytest.mark.parametrize(
    ("name", "expected"),
    [("SS512", [True, False]), ("MNT159", [True, False]), ("CP512", [False, True])],
)
def test_the_precomputed_point_is_the_one_that_the_loop_runs_on(name, expected):
    rows = {row.name: row for row in bench._curve_rows(mc.curve(name), random.Random(1))}
    assert [internal.has_table(point) for point in rows["pairing"].precomputed.args] == expected


def test_modular_and_rsa_rows(capsys, monkeypatch):
    monkeypatch.setattr(bench, "_MODULUS_BITS", (2048,))
    assert main(["bench", "C25519", "--json"]) == 0
    _, *rows = json.loads(capsys.readouterr().out)["rows"]
    assert [(r["table"], r["operation"], r["precomputed_seconds"] is not None) for r in rows] == [
        ("modular powers", "2048-bit power", True),
        ("modular powers", "2048-bit double power", False),
        ("RSA", "2048-bit sign", False),
        ("RSA", "2048-bit verify", False),
    ]


def test_text(capsys):
    assert main(["bench"]) == 0
    header, *lines = capsys.readouterr().out.split("\n\n")[1].splitlines()
    assert header.split() == ["BLS12381", "plain", "precomputed"]
    assert [line.split("  ")[0] for line in lines] == list(PAIRINGS)


def test_an_unknown_curve(capsys):
    assert main(["bench", "nonesuch"]) == 2
    assert "nonesuch" in capsys.readouterr().err
