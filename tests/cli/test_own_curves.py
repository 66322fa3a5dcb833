"""Every command that takes a curve takes it from a parameter file too."""

import argparse
import json
import os
import sys
from pathlib import Path

import pytest
from support.command import command, contents, needs_posix
from support.toolchains import need, output

import miracl_core as mc
from miracl_core._cli import _parser

NUMBERS = {
    "form": "weierstrass",
    "p": 65537,
    "a": 1,
    "b": 841,
    "order": 65981,
    "cofactor": 1,
    "generator": [0, 29],
}
BOTH = "--params plain.json --params pairing.json"
WRONG_PORT = """
import json, sys
for line in sys.stdin:
    request = json.loads(line)
    reply = {"operations": ["fp.neg"]} if request["op"] == "hello" else {"out": "0x7"}
    print(json.dumps(reply | {"id": request.get("id")}), flush=True)
"""


@pytest.fixture(autouse=True)
def _files(folder, monkeypatch):
    monkeypatch.delenv("MIRACL_CORE_BACKEND", raising=False)
    Path("plain.json").write_text(json.dumps(NUMBERS | {"name": "plain"}))
    Path("pairing.json").write_text('[{"name": "paired", "family": "BN", "seed": -55}]')


def printed(line, status=0, **variables):
    """Each runs in a new process, which knows no curve from an earlier line."""
    result = command(line, env=os.environ | variables)
    assert result.returncode == status, result.stderr
    return (result.stderr if status == 2 else result.stdout).decode()


def test_no_command_forgets_the_option():
    (commands,) = (a for a in _parser()._actions if isinstance(a, argparse._SubParsersAction))
    lacking = {
        name: [action.dest for action in parser._actions if "curve" in action.dest]
        for name, parser in commands.choices.items()
        if "--params" not in parser._option_string_actions
    }
    assert lacking == {"cert": [], "check": []}


def test_commands_compute_on_the_curves():
    E = mc.define_pairing_curve("paired here", family="BN", seed=-55)
    point = E.G2.generator.to_bytes().hex()
    rows = json.loads(printed(f"curves --json {BOTH} {BOTH}"))
    assert [row["name"] for row in rows] == [*mc.curve_names(), "plain", "paired"]
    assert json.loads(printed(f"info --json plain {BOTH}"))["p"] == "0x10001"
    assert printed(f"pair paired {BOTH}").strip() == E.GT.generator.to_bytes().hex()
    assert printed(f"hash paired m --dst d {BOTH}").strip() == bytes(E.G1.hash(b"m", b"d")).hex()
    assert printed(f"convert paired G2 {point} {BOTH}").strip() == point
    assert "paired" in printed(f"identify {point} {BOTH}")
    assert "2 passed" in printed(f"selftest plain paired {BOTH}")
    printed(f"vectors plain --sections fp --count 1 --out v.json {BOTH}")
    printed("check v.json")


def test_keys_need_the_file_and_not_the_builds_variable():
    printed(f"keygen plain --out key {BOTH}")
    printed(f"sign plain.json --key key --out sig {BOTH}")
    verify = "verify plain.json --key key.pub --signature sig"
    assert printed(f"{verify} {BOTH}").startswith("valid: ECDSA on plain")
    assert "--params" in printed(verify, 2, MIRACL_CORE_PARAMS="plain.json")


@needs_posix
@needs_posix
def test_the_replay_line_carries_the_file():
    need("bash")
    os.rename("plain.json", "-my file.json")
    words = ["crosscheck", "plain", "--params=-my file.json", "--sections=fp", "--no-edges"]
    report = printed([*words, "--", sys.executable, "-c", WRONG_PORT], 1)
    line = next(line for line in report.split("\n") if line.startswith("  replay "))
    words = output("bash", "-c", f"printf '%s\\0' {line}").split("\0")
    assert words[-2] == WRONG_PORT
    assert "fp.neg/replay" in printed(words[2:-1], 1)


@pytest.mark.parametrize(
    "line",
    [
        "vectors plain --force --out plain.json",
        "keygen plain --force --out plain.json",
        "keygen plain --force --out key --params key.pub",
        "sign pairing.json --key key --force --out plain.json",
        "crosscheck plain --junit plain.json",
    ],
)
def test_no_output_replaces_a_parameter_file(line):
    Path("key.pub").write_bytes(Path("plain.json").read_bytes())
    before = contents()
    assert "is also a parameter file" in printed(f"{line} {BOTH}", 2)
    assert contents() == before


def test_bad_files_are_named():
    Path("other.json").write_text('{"name": "plain", "family": "BN", "seed": 1}')
    assert "other.json: 'plain' already names" in printed(f"curves {BOTH} --params other.json", 2)
    assert "missing.json: " in printed("curves --params missing.json", 2)
    assert "standard input" in printed("curves --params -", 2)


@pytest.mark.builds
def test_the_setting_c_compiles_only_the_curve_that_is_used(needs_c):
    variables = {"MIRACL_CORE_CACHE": "cache", "CFLAGS": "-O0"}
    for setting, backend in (("auto", "python"), ("c", "c"), ("auto", "python")):
        text = printed(f"selftest plain --json {BOTH}", MIRACL_CORE_BACKEND=setting, **variables)
        (row,) = json.loads(text)
        assert (row.pop("kernel") == "python") == (backend == "python")
        assert row == {"curve": "plain", "backend": backend, "failures": []}
    assert len(os.listdir("cache")) == 2  # One asks the processor for its kernels.
