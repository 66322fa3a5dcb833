"""`export-c`: what it writes, for which curves, and that it builds and tests itself."""

import json
import os
import re

import pytest
from support import rare_shapes
from support.curves import ALL
from support.exported import WIDE_LIBRARIES, selftest
from support.toolchains import export, need, output

from miracl_core._cli import main
from miracl_core._export import write_folder

pytestmark = pytest.mark.builds


@pytest.mark.parametrize(
    "curves",
    [["C25519"], ["ED25519", "BN158"], ["SS512"], ["MNT160"], ["K163"], ["SS2_379"]],
    ids="+".join,
)
def test_it_holds_only_the_headers_that_it_includes(curves, tmp_path):
    need("gcc")
    export(tmp_path, *curves, "--word=64")
    sources = [path.relative_to(tmp_path) for path in tmp_path.glob("*/*.c")]
    rules = output("gcc", "-MM", "-Iinclude", *sources, cwd=tmp_path)
    read = {(tmp_path / name).resolve() for name in re.findall(r"\S+\.[ch]\b", rules)}
    assert {path.resolve() for path in tmp_path.rglob("*.[ch]")} == read


def test_the_self_test_fails_on_a_broken_library(tmp_path):
    need("make", "cc")
    export(tmp_path, "ED25519", "--word=16", "--small")
    path = tmp_path / "src" / "core" / "group" / "edwards.h"
    path.write_text(path.read_text().replace("F(flip)(&r->t, &r->t);", ""))
    with pytest.raises(AssertionError, match=r"_fp ok\s+ed25519_g1 FAILED\s+self-test FAILED"):
        output("make", "-s", "CFLAGS=-O0", "check", cwd=tmp_path)


@pytest.mark.uninstrumented
def test_a_check_is_never_of_an_old_build(tmp_path):
    need("make", "cc")
    check = "make", "-s", "CFLAGS=-O0", "check"
    assert "passed" in output(*check, cwd=export(tmp_path, "C25519", "--word=64", "--small"))
    assert ".c" not in output("make", *check[2:], cwd=tmp_path)
    later = (tmp_path / "selftest" / "selftest").stat().st_mtime + 10
    os.utime(tmp_path / "src" / "core" / "kernels" / "portable" / "big.h", (later, later))
    assert "curve_c25519.c" in output("make", "-n", *check[2:], cwd=tmp_path)
    os.utime(tmp_path / "src" / "core" / "kernels" / "portable" / "big.h", (0, 0))
    with pytest.raises(AssertionError, match="Error 1"):
        output(*check, "CC=false", cwd=tmp_path)


@pytest.mark.uninstrumented
@pytest.mark.parametrize("word", [16, 32])
@pytest.mark.parametrize(
    "curves",
    [
        "ED448 C25519 NIST256 BN158 MNT159 B163",
        *(pytest.param(name, marks=pytest.mark.wide) for name in ("SS512", *WIDE_LIBRARIES)),
    ],
)
def test_the_exported_formulas_cannot_overflow(curves, word, tmp_path):
    """The checked build keeps bounds beside each element, so its values need more room."""
    need("make", "cc")
    export(tmp_path, *curves.split(), "--word", word, "--small")
    for path in (*tmp_path.glob("include/*.h"), *tmp_path.glob("src/*.[ch]")):
        text = path.read_text().replace("MC_CHECKED 0", "MC_CHECKED 1")
        text = re.sub(r"MC_STATIC_ASSERT\([FG]\(fits.*", "", text).replace(
            "_SIZE = ", "_SIZE = 2 * "
        )
        path.write_text(re.sub(r"int\d+_t mc_alignment", "int64_t mc_alignment", text))
    assert "passed" in output("make", "-s", "CFLAGS=-O0", "check", cwd=tmp_path)
    assert b"overflow is possible" in (tmp_path / "selftest" / "selftest").read_bytes()


@pytest.mark.wide
@pytest.mark.parametrize("part", range(6))
def test_every_curve_can_be_exported(part, tmp_path):
    options = (
        ("--word=16", "--small"),
        ("--word=32", "--modular-bits=8192"),
        ("--word=64", "--small"),
    )
    lines = selftest(tmp_path, *ALL[part::6], *options[part % 3])
    assert sum(line.endswith("_g1 ok") for line in lines) == len(ALL[part::6])


def test_g2_of_a_symmetric_pairing_has_every_name_of_another_g2(tmp_path):
    include = export(tmp_path, "SS512", "CP512", "--word=64") / "include"
    symmetric, other = ((include / f"mc_curve_{n}.h").read_text() for n in ("ss512", "cp512"))
    twins = re.findall(r"#define mc_ss512_g2_(\w+) mc_ss512_g1_\1\n", symmetric)
    assert set(twins) == set(re.findall(r"mc_cp512_g2_(\w+)", other)) >= {"t", "BYTES", "hash"}


@pytest.mark.parametrize(
    ("name", "word"),
    [
        ("verticals", 32),
        *(
            pytest.param(name, word, marks=pytest.mark.wide)
            for name, word in [("longest", 16), ("longest", 64), ("full-KSS18", 32)]
        ),
    ],
)
def test_a_users_curve_of_another_shape(name, word, tmp_path):
    (tmp_path / "mine.json").write_text(f"[{rare_shapes.find(name).json}]")
    lines = selftest(tmp_path / "out", name, f"--word={word}", "--params", tmp_path / "mine.json")
    assert lines[-2].endswith("_gt ok")


def test_users_binary_curves(tmp_path):
    records = ", ".join(rare_shapes.find(name).json for name in rare_shapes.BINARY)
    (tmp_path / "mine.json").write_text(f"[{records}]")
    lines = selftest(tmp_path / "out", "B163", "--word=16", "--params", tmp_path / "mine.json")
    assert sum(line.endswith("_g1 ok") for line in lines) == 1 + len(rare_shapes.BINARY)


def test_a_users_curve_with_any_name(tmp_path):
    name = '*/ "my" $(shell false) curve??/'
    (tmp_path / "mine.json").write_text(json.dumps([{"name": name, "family": "BN", "seed": 20}]))
    lines = selftest(
        tmp_path / "out", name, "--word=32", "--small", "--params", tmp_path / "mine.json"
    )
    assert lines[-2].endswith("_gt ok")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nonesuch"], "nonesuch"),
        ([""], "name is empty"),
        (["BN254", "--modular-bits=1024"], "2,048 to 8,192 bits"),
        (["BN254", "--params=missing.json"], "missing.json"),
    ],
)
def test_bad_arguments_write_nothing(arguments, cause, tmp_path, capsys):
    assert main(["export-c", *arguments, "--word=32", "--out", str(tmp_path / "out")]) == 2
    assert cause in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_nothing_is_overwritten(tmp_path, capsys):
    (tmp_path / "Makefile").write_text("mine")
    for out, cause in ((tmp_path, "not empty"), (tmp_path / "Makefile", "Not a directory")):
        assert main(["export-c", "ED25519", "--word=32", "--out", str(out)]) == 2
        assert cause in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize("name", ["new", "."])
def test_a_failed_write_leaves_nothing(name, tmp_path):
    with pytest.raises(IsADirectoryError):
        write_folder({"src/a": "", "b": "", "b/c": ""}, tmp_path / name)
    assert not list(tmp_path.iterdir())
