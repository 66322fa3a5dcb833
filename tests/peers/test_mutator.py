"""The mutator of benchmarks/mutants.py: each mutant makes its one change, if it is on."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

MUTATOR = Path(__file__).parents[2] / "benchmarks" / "mutants"

PROGRAM = """package main

import "math/bits"

type N struct{ n int }

func (z *N) Add(a int) *N { z.n += a; return z }
func (z *N) Sub(a int) *N { z.n = z.n - a; return z }
func (z *N) Clear()       { z.n = 0 }

func main() {
	z, one, calls := N{100}, uint64(1), 0
	count := func() bool { calls++; return true }
	z.Clear()
	z.Add(7).
		Sub(2)
	sum, _ := bits.Add64(one|2, 4*(1+1), one)
	if z.n < 5 && count() {
		calls = 10
	}
	print(z.n, sum, calls, one != 1)
}
"""
# What it prints, without spaces: 5, 12, 0 and false if no mutant is on.
PRINTED = {
    None: "5120false",
    "7:33 += to -=": "-91210false",
    "8:39 - to +": "9120false",
    "14:4 drop Clear": "105120false",
    "16:3 Sub to Add": "9120false",
    "15:4 Add to Sub": "-91210false",
    "17:12 carry 0": "5110false",
    "17:26 | to &": "590false",
    "18:2 guard false": "5120false",
    "18:2 guard true": "51210false",
    "18:13 && to ||": "51210false",
    "18:9 < to <=": "51210false",
    "21:29 != to ==": "5120true",
}


def test_each_mutant_makes_its_own_change(tmp_path):
    if not shutil.which("go"):
        pytest.skip("go is not installed")

    def run(*command, stdin=None, **variables):
        variables |= {"CGO_ENABLED": "0", "GOFLAGS": "-buildvcs=false"}
        options = {"cwd": tmp_path, "env": os.environ | variables, "input": stdin, "text": True}
        result = subprocess.run(command, capture_output=True, check=False, **options)
        assert result.returncode == 0, result.stderr
        return result.stdout + result.stderr

    (tmp_path / "go.mod").write_text("module toy\n\ngo 1.26\n")
    (tmp_path / "main.go").write_text(PROGRAM)
    shutil.copytree(MUTATOR / "mutant", tmp_path / "mutant")
    run("go", "build", "-C", MUTATOR, "-o", tmp_path / "mutator")
    keys = [json.loads(line)["key"] for line in run("./mutator", "list", "toy").splitlines()]
    run("./mutator", "plant", "toy/mutant", "toy", stdin="\n".join(keys))
    run("go", "build")

    printed = {
        key.removeprefix("toy/main.go:"): run("./toy", MUTANT=str(n)) for n, key in enumerate(keys)
    }
    assert {None: run("./toy"), **printed} == PRINTED

    # A trace leaves out a guard that is false anyway, and takes in all the others.
    (trace := tmp_path / "trace").write_bytes(bytes(1 << 16))
    run("./toy", MUTANT_TRACE=str(trace))
    idle = [key for key, acts in zip(keys, trace.read_bytes(), strict=False) if not acts]
    assert idle == ["toy/main.go:18:2 guard false"]
