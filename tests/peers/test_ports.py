"""The adapters of docs/examples/ports differ from us as their baselines say, and only so."""

import json
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from support.curves import IS_WIDE, ROOT

from miracl_core.crosscheck import crosscheck

pytestmark = pytest.mark.peers

PORTS = ROOT / "docs" / "examples" / "ports"


def built(folder, program, how):
    if not (path := shutil.which(program, path=PORTS / folder)):
        pytest.skip(f"run: {how}")
    return [path]


def command(library):
    if library == "py_ecc":
        pytest.importorskip("py_ecc")
        return [sys.executable, PORTS / "py_ecc_port.py"]
    if library == "noble":
        if not (node := shutil.which("node")) or not (PORTS / "noble" / "node_modules").is_dir():
            pytest.skip("run: npm ci --prefix docs/examples/ports/noble")
        return [node, PORTS / "noble" / "port.js"]
    if library in ("gnark", "circl"):
        return built(library, f"{library}-port", f"go build -C docs/examples/ports/{library}")
    how = "cargo build --release --manifest-path docs/examples/ports/rust/Cargo.toml"
    return built("rust/target/release", {"blst": "blst-port", "crate": "rust-port"}[library], how)


class Port(NamedTuple):
    baseline: Path
    """It is named for the library and the curve."""
    shards: int
    """The default profile asks one case in so many."""
    least: int
    """Of all the cases at least so many pass, so that an adapter cannot quietly offer less."""

    def __str__(self):
        return self.baseline.stem


CASES = [
    Port(PORTS / "gnark/gnark-BLS12381.json", 1, 13_500),
    Port(PORTS / "gnark/gnark-ALT_BN128.json", 1, 12_500),
    Port(PORTS / "circl/circl-BLS12381.json", 1, 9000),
    Port(PORTS / "rust/blst-BLS12381.json", 1, 11_000),
    Port(PORTS / "rust/crate-BLS12381.json", 1, 6000),
    Port(PORTS / "rust/crate-BN254.json", 1, 5300),
    Port(PORTS / "noble/noble-BLS12381.json", 7, 9300),
    Port(PORTS / "noble/noble-ALT_BN128.json", 11, 7700),
    Port(PORTS / "noble/noble-NIST256.json", 3, 5200),
    Port(PORTS / "noble/noble-SECP256K1.json", 3, 5400),
    Port(PORTS / "noble/noble-ED25519.json", 3, 4800),
    Port(PORTS / "noble/noble-C25519.json", 1, 70),
    Port(PORTS / "py_ecc-BLS12381.json", 17, 5400),
    Port(PORTS / "py_ecc-ALT_BN128.json", 17, 3800),
]


@pytest.mark.parametrize("port", CASES, ids=str)
def test_a_port_differs_exactly_as_its_baseline_says(port):
    library, curve = str(port).split("-")
    shards = 1 if IS_WIDE else port.shards
    options = {"baseline": port.baseline, "shard": (1, shards), "timeout": 120}
    report = crosscheck(curve, command(library), **options)
    assert report.ok, str(report)
    assert report.passed >= port.least // shards


@pytest.mark.parametrize("port", CASES, ids=str)
def test_a_baseline_says_why_each_operation_differs(port):
    operations = json.loads(port.baseline.read_text(encoding="utf-8"))["operations"]
    assert [op for op, record in operations.items() if not record["note"]] == []


def test_a_default_run_finds_the_faults_of_gnark_crypto():
    report = crosscheck("BLS12381", command("gnark"))
    assert set(report.verdicts["pairing.final_exp"]) == {"mismatch"}
    wrong = [f for f in report.failures if f.op == "pairing.final_exp"]
    assert all(f.got != "invalid" and "has no term" in f.reason for f in wrong)

    assert set(report.verdicts["expand_message"]) == {"crash"}
    crashes = [f for f in report.failures if f.op == "expand_message"]
    assert all(int(f.inputs["length"], 16) < 32 for f in crashes)
    assert all("panic: runtime error: slice bounds" in f.detail for f in crashes)


def test_a_default_run_finds_the_wrong_product_of_circl():
    report = crosscheck("BLS12381", command("circl"))
    assert set(report.verdicts["pairing.product"]) == {"mismatch"}
    one = ["0x1", *["0x0"] * 11]
    wrong = [f for f in report.failures if f.op == "pairing.product"]
    assert all("infinity" in f.inputs["ps"] and f.got == one != f.expected for f in wrong)
