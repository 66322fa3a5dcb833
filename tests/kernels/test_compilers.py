"""The kernels under other compilers, flags and targets than those of the installed build."""

import random
import re

import pytest
from support import kernels, mirror
from support.curves import IS_WIDE
from support.routine_cases import Aim, draw, shape
from support.routines import Routines
from support.toolchains import BOARD_FILES, STRICT, compiler, need, output

from miracl_core._algebra.curve import Curve
from miracl_core._codegen import on_demand
from miracl_core._codegen.curve_source import curve_source
from miracl_core._codegen.options import Options
from miracl_core._codegen.sources import CSRC
from miracl_core._params import catalog
from miracl_core._registry import instance

pytestmark = [pytest.mark.builds, pytest.mark.heavy, pytest.mark.uninstrumented]

BARE = ("-ffreestanding", "-nostdlibinc", f"-I{BOARD_FILES / 'bare'}")
NOT_GNU = ("-U__GNUC__", "-U__clang__", "-U__SIZEOF_INT128__", *BARE)


def assembly(folder, source, *flags):
    need("clang")
    (folder / "unit.c").write_text(source)
    return output("clang", *STRICT, *flags, f"-I{CSRC}", "-S", "-o", "-", "unit.c", cwd=folder)


@pytest.mark.parametrize(
    "flags",
    [
        ("--target=aarch64-linux-gnu", *BARE),
        ("--target=x86_64-linux-gnux32", *BARE),
        ("--target=x86_64-linux-gnu", *NOT_GNU),
    ],
    ids=["ARM64", "x32", "not-GNU"],
)
@pytest.mark.parametrize(
    ("name", "tuned"),
    [(name, k) for name in ("BLS12381", "K163") for k in kernels.held(catalog.find(name))[1:]],
)
def test_elsewhere_a_tuned_kernel_compiles_to_nothing(name, tuned, flags, tmp_path):
    source = curve_source(catalog.find(name), Options(64), kernel=tuned)
    # MSVC too warns of no unused inline function, which is all that word.h leaves.
    text = assembly(tmp_path, source, "-O2", "-Wno-unused-function", *flags)
    assert not re.search(r"^\w+:", text, re.M)


# Each leaves the routines fewer registers, or moves their constants.
FLAGS = ["-O0", "-O3 -fno-omit-frame-pointer -fstack-protector-all", "-O2 -flto"]


@pytest.mark.kernel("adx")
@pytest.mark.parametrize("flags", FLAGS)
@pytest.mark.parametrize("cc", ["gcc", "clang"])
def test_the_routines_are_right_under_other_flags(cc, flags, tmp_path):
    for name in ("4-words", "largest-for-2-terms", "8-words")[0 if IS_WIDE else 2 :]:
        (folder := tmp_path / name).mkdir()
        routines = Routines(shape(name), folder, cc=(*compiler(cc), *flags.split()))
        aim = Aim(shape(name), random.Random(1))
        for routine in [*routines.bodies] * 20:
            arguments, expected = draw(aim, routine)
            assert routines.call(*arguments) == expected, arguments


@pytest.mark.kernel("adx")
@pytest.mark.parametrize("name", ["NIST256", "K163"])
def test_the_branches_for_msvc_equal_python(name, monkeypatch, tmp_path):
    """Clang has MSVC's intrinsics built in, though its header for them suits only Windows."""
    need("clang")
    (tmp_path / "intrin.h").write_text(
        "__int64 _mul128(__int64, __int64, __int64 *);\n"
        "#define _addcarry_u64 __builtin_ia32_addcarryx_u64\n"
    )
    as_msvc = "-fms-extensions", "-D_MSC_VER=1930", "-D_M_X64", f"-I{tmp_path}", *NOT_GNU
    monkeypatch.setenv("CC", "clang")
    monkeypatch.setenv("CFLAGS", " ".join(("-O1", *as_msvc)))
    mirror.keep_to_fixed_examples(monkeypatch)
    params = catalog.find(name)
    built = Curve(params, "c", on_demand.compiled(params, "auto"), lambda: None)
    assert built.kernel == "portable"
    mirror.check_curve((built, instance(params, "python")))


WORD = '#define MC_WORD 64\n#include "word.h"\n'


@pytest.mark.parametrize(
    ("target", "macro", "product"),
    [("x86_64", "_M_X64", r"\bimulq\t%\w+$"), ("aarch64", "_M_ARM64", r"\bsmulh\b")],
)
def test_msvc_multiplies_by_the_processors_own_instruction(target, macro, product, tmp_path):
    source = WORD + "mc_dlimb f(mc_dlimb s, mc_limb a, mc_limb b) { return dlimb_mac(s, a, b); }\n"
    flags = f"--target={target}-pc-windows-msvc", "-O2", "-w", *NOT_GNU
    assert re.search(product, assembly(tmp_path, source, *flags), re.M)
    assert not re.search(product, assembly(tmp_path, source, *flags, f"-U{macro}"), re.M)


@pytest.mark.parametrize(
    "flags", [NOT_GNU, ("--target=x86_64-pc-windows-msvc", *BARE)], ids=["not-GNU", "clang-cl"]
)
def test_an_optimiser_cannot_see_through_the_barrier(flags, tmp_path):
    """A mask is never 5, which the compiler knows only of the one that has no barrier."""

    def is_call_kept(mask):
        source = WORD + f"void called(void);\nvoid f(int a) {{ if ({mask} == 5) called(); }}\n"
        return "called" in assembly(tmp_path, source, "-O3", "-w", *flags)

    assert is_call_kept("flag_mask(a & 1)")
    assert not is_call_kept("-(a & 1)")
