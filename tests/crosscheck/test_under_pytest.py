"""A cross-check as a user's own tests."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from support.command import PORT

import miracl_core as mc
from miracl_core.crosscheck import operation_tests

pytestmark = pytest.mark.usefixtures("folder")

MODULE = f"""
import os
from miracl_core.crosscheck import operation_tests

P = 2**192 - 2**64 - 1
port = {{"fp.neg": lambda a: P - a, "fp.neg#mod": lambda a: -a % P}}
port["fp.sqrt"] = lambda a: NotImplemented
port["fp.sub"] = lambda a, b: 1 / 0
if os.path.exists("dropped"):
    del port["fp.neg"]
if os.path.exists("idle"):
    port["fp.neg"] = port["fp.sqrt"]
options = {{"sections": "fp", "suite": 1, "exclude": "fp.sub/*"}}
test_functions = operation_tests("P-192", port, baseline="known.json", **options)
test_command = operation_tests("P-192", {[*PORT, "wrong for large a"]!r}, **options)
"""


def outcomes(*words):
    Path("test_port.py").write_text(MODULE)
    Path("pytest.ini").touch()
    command = [sys.executable, "-m", "pytest", "-rA", "-p", "no:cacheprovider", *words]
    text = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    found = re.findall(r"^(PASSED|FAILED) test_port.py::test_(\S+)", text, re.M)
    return {name: outcome for outcome, name in found}, text


def test_one_test_for_each_operation_with_a_baseline_and_under_xdist(monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    monkeypatch.delenv("PYTEST_ADDOPTS", raising=False)
    found, text = outcomes("-p", "miracl_core.crosscheck.plugin", "--crosscheck-update")
    assert found == {
        "functions[fp.neg]": "PASSED",
        "functions[fp.neg#mod]": "PASSED",
        "functions[fp.sqrt]": "FAILED",
        "command[fp.add]": "PASSED",
        "command[fp.mul]": "FAILED",
    }
    assert ("1 skipped" in text, "  replay   miracl-core crosscheck" in text) == (True, True)
    assert '"edge-0=' in Path("known.json").read_text()
    before = Path("known.json").read_bytes()
    Path("idle").touch()
    idle, _ = outcomes("-p", "miracl_core.crosscheck.plugin", "--crosscheck-update", "-k", "neg")
    assert (idle["functions[fp.neg]"], Path("known.json").read_bytes()) == ("FAILED", before)
    Path("idle").rename("dropped")
    parallel, text = outcomes("-p", "xdist", "-n", "1")
    assert parallel == found | {"functions[fp.neg]": "FAILED"}
    assert "fp.neg/edge-0: the port lacks the operation" in text


@pytest.mark.parametrize(("mode", "message"), [("no curve", "only P-256"), ("nothing", "has none")])
def test_a_port_with_nothing_to_test_is_an_error(mode, message):
    with pytest.raises(mc.InvalidParameter, match=message):
        operation_tests("P-192", [*PORT, mode], sections="fp")
