"""What the C gives away: by branches and addresses, by dividing, and by what it leaves behind."""

import re
from itertools import cycle, product
from pathlib import Path

import pytest
from support import kernels, rare_shapes
from support.curves import ALL, IS_WIDE, LARGEST, QUOTIENTS, SAMPLE
from support.process import python
from support.toolchains import BOARDS, STRICT, compiler, cortex_m, export, need, output

from miracl_core._codegen.compiler import optimisation
from miracl_core._codegen.curve_source import curve_source, symbol
from miracl_core._codegen.modules import MODULES, module_source
from miracl_core._codegen.options import Options, identifier
from miracl_core._codegen.sources import CSRC

HERE = Path(__file__).parent
PRINTER = CSRC / "export" / "selftest" / "print.c"
EXPORTED = ("ED25519", "C25519", "BN254", "RISTRETTO255", "K233")
# Between them, every template, map and form of modulus.
CURVES = ("BLS12381", "BN158", "NIST224", "ED448", "JUBJUB", "C25519", "MNT159", "verticals")
CURVES += ("BANDERSNATCH", *QUOTIENTS, "B163", "K233", "eta-7")
# It adds Fp8, Fp16 and an even order, and is slow under Valgrind.
HIGHEST_TOWER = "BLS48286"
BUILDS = [(name, level) for name in ("gcc", "clang", "ziglang") for level in ("-O2", "-O3")]
PROBES = ("modules", "lattice")

secrets, wide = pytest.mark.secrets, pytest.mark.wide


def package_runs():
    """Return (probe, build) pairs. The quick profile has one build for each, and no high tower."""
    if not IS_WIDE:
        members = {name: rare_shapes.find(name).member for name in SAMPLE}
        names = [name for name, member in members.items() if not member or member.k < 24]
        return list(
            zip(
                [*PROBES, *names, "verticals"],
                cycle(b for b in BUILDS if b[0] != "ziglang"),
            )
        )
    others = [name for name in ALL if name not in (*CURVES, HIGHEST_TOWER, *LARGEST)]
    return [
        *product([*PROBES, *CURVES], BUILDS),
        *product([HIGHEST_TOWER], [("gcc", "-O2"), ("ziglang", "-O3")]),
        *product([*others, "full-CP", "full-KSS18"], [("gcc", "-O2")]),
    ]


def on_kernels(runs):
    """Return (probe, kernel, compiler, level). A module has only portable code to probe.

    -O2 stands for the level that the package builds each kernel at.
    """
    cases = []
    for index, (probe, (cc, level)) in enumerate(runs):
        held = ["portable"] if probe in PROBES else kernels.held(rare_shapes.find(probe))
        # Four builds take turns too, and no kernel may keep to some of them.
        for kernel in kernels.spread(held, index + index // 4):
            cases.append((probe, kernel, cc, optimisation(kernel) if level == "-O2" else level))
    return cases


def written(folder, name, text):
    (folder / name).write_text(text)
    return folder / name


def module_files(folder, options, names=MODULES):
    return [written(folder, f"{name}.c", module_source(name, options)) for name in names]


def curve_file(folder, name, options, kernel):
    source = curve_source(rare_shapes.find(name), options, kernel=kernel)
    return written(folder, f"{name}-{kernel}.c", source)


def probe_sources(probe, folder, options, kernel="portable"):
    """Return the compiler's arguments for a probe, which is "modules", "lattice" or a curve."""
    if probe == "modules":
        others = [name for name in MODULES if name != "lattice"]
        return [HERE / "modules_probe.c", *module_files(folder, options, others)]
    if probe == "lattice":
        return [HERE / "lattice_probe.c", f"-DMC_WORD={options.word}"]
    return [
        HERE / "curve_probe.c",
        curve_file(folder, probe, options, kernel),
        # Valgrind hides ADX from a program that asks for it, but runs it.
        f"-DDESCRIPTOR={symbol(identifier(rare_shapes.find(probe)), kernel)}",
    ]


def check(folder, cc, level, *sources):
    """Compile a probe as the package is compiled, and run it for taint and for residue."""
    need("valgrind", "gcc")
    flags = [level, "-fno-tree-slp-vectorize"] if "curve_probe.c" in str(sources[0]) else [level]
    includes = [f"-I{CSRC}", "-include", HERE / "probe_flags.h", "-gdwarf-4", "-fPIC"]
    output(*compiler(cc), *STRICT, *flags, *includes, "-c", *sources, PRINTER, cwd=folder)
    # Binding a symbol at its first call would put the registers on the stack.
    output("gcc", *folder.glob("*.o"), "-Wl,-z,now", "-o", folder / "probe")
    log = folder / "valgrind.log"
    tainted = output("valgrind", f"--log-file={log}", "--error-limit=no", folder / "probe")
    assert tainted == "taint: leak()\ndone\n", log.read_text()[:4000]
    assert output(folder / "probe") == "residue: leak()\ndone\n"


@secrets
@pytest.mark.parametrize(("probe", "kernel", "cc", "level"), on_kernels(package_runs()))
def test_the_package_gives_nothing_away(probe, kernel, cc, level, tmp_path):
    check(tmp_path, cc, level, *probe_sources(probe, tmp_path, Options(64), kernel))


@secrets
@pytest.mark.parametrize("kernel", ["portable", "clmul"])
def test_nor_does_the_eta_t_pairing_with_a_cofactor(kernel, tmp_path):
    """This small curve takes the branches of SS2_1223, which is too slow under Valgrind."""
    sources = probe_sources("eta-7", tmp_path, Options(64), kernel)
    check(tmp_path, "gcc", optimisation(kernel), *sources)


def test_each_kernel_that_runs_here_is_probed():
    runs = [run for run in on_kernels(package_runs()) if run[0] not in PROBES]
    assert {kernel for _, kernel, *_ in runs} >= {*kernels.IN_USE} & {*kernels.RUNNABLE}


@secrets
@pytest.mark.parametrize("kernel", kernels.IN_USE)
def test_no_curve_of_the_installed_extension_leaves_a_residue(kernel, needs_c, tmp_path):
    need("gcc")
    output(
        "gcc",
        "-O2",
        "-shared",
        "-fPIC",
        "-Wl,-z,now",
        f"-I{CSRC}",
        HERE / "curve_probe.c",
        PRINTER,
        "-o",
        tmp_path / "probe.so",
    )
    program = """
import ctypes, shutil, sys
from miracl_core._backends.native.library import load
from miracl_core._params import catalog
for name in sys.argv[3:]:
    probe = ctypes.CDLL(shutil.copy(sys.argv[1], sys.argv[1] + name))
    descriptor = load().descriptors(catalog.find(name).json)[sys.argv[2]]
    address = int(load().ffi.cast("uintptr_t", descriptor))
    ctypes.c_void_p.in_dll(probe, "curve").value = address
    probe.main()
"""
    names = kernels.curves_with(kernel)
    result = python("-c", program, tmp_path / "probe.so", kernel, *names)
    assert result.stdout.split("done\n") == ["residue: leak()\n"] * len(names) + [""], result.stderr


@secrets
@wide
@pytest.mark.parametrize(
    "options", [Options(16), Options(32), Options(64, int128=False)], ids=["16", "32", "no-int128"]
)
@pytest.mark.parametrize(
    "probe", ["modules", "lattice", "BN158", "ED448", "MNT159", "SS512", "K163"]
)
def test_nor_does_it_on_other_words(probe, options, tmp_path):
    check(tmp_path, "gcc", "-O2", *probe_sources(probe, tmp_path, options))


@secrets
@pytest.mark.parametrize(
    ("cc", "level", "options"),
    [
        *(pytest.param(cc, level, "--word 32", marks=wide) for cc, level in BUILDS),
        ("gcc", "-Os", "--word 32 --small"),
        pytest.param("clang", "-Os", "--word 64 --small", marks=wide),
        pytest.param("gcc", "-Os", "--word 64", marks=wide),
    ],
)
def test_an_exported_library_gives_nothing_away(cc, level, options, tmp_path):
    library = export(tmp_path / "library", *EXPORTED, *options.split())
    sources = HERE / "export_probe.c", f"-I{library / 'include'}", *library.glob("src/*.c")
    check(tmp_path, cc, level, *sources)


@secrets
@pytest.mark.parametrize(
    ("name", "cc", "level", "options"),
    [
        # The first has the largest G2 for its GT, and the second the longest subgroup test.
        ("BW6761", "gcc", "-Os", "--word 64 --small"),
        ("KSS18511", "gcc", "-Os", "--word 64 --small"),
        *(
            pytest.param(name, cc, level, options, marks=wide)
            for name in ("SS512", "CP512", "MNT159", "MNT160", "BW6761", "KSS18511", "SS2_379")
            for cc, level, options in (
                ("gcc", "-O2", "--word 64"),
                ("clang", "-Os", "--word 32 --small"),
            )
        ),
    ],
)
def test_nor_does_another_shape_of_pairing(name, cc, level, options, tmp_path):
    """How deep a wipe must reach depends on the sizes of G1, G2 and GT."""
    library = export(tmp_path / "library", name, *options.split())
    stem = identifier(rare_shapes.find(name)).lower()
    defines = f"-DPAIRED=mc_{stem}", f'-DHEADER="mc_curve_{stem}.h"'
    sources = library / "src" / "hash.c", *library.glob("src/curve_*.c")
    probe = HERE / "export_pairing_probe.c"
    check(tmp_path, cc, level, probe, *defines, f"-I{library / 'include'}", *sources)


@secrets
@wide
@pytest.mark.parametrize(
    ("core", "level", "options"),
    [("m0", "-Os", ["--small"]), ("m4", "-Os", ["--small"]), ("m4", "-O3", [])],
)
def test_nor_does_it_on_a_cortex_m(core, level, options, tmp_path):
    # The Cortex-M0's code runs on the larger board, which has room for the probe.
    board = cortex_m(core, "mps2-an386", 256 * 1024)
    export(tmp_path, *EXPORTED, "--word", 32, *options)
    board.make(tmp_path, level, "libmiracl_core.a")
    flags = *board.flags.split(), *board.link.split(), level, "-DON_A_BOARD", f"-I{CSRC}"
    files = HERE / "export_probe.c", "board.o", "libmiracl_core.a"
    output(board.cc, *flags, "-Iinclude", *files, "-o", "probe", cwd=tmp_path)
    assert board.run(tmp_path / "probe")[:-1] == ["residue: leak()", "time: leak()", "done"]


def test_the_probes_call_every_function_of_the_package():
    """A probe names a descriptor for the last word of its type."""
    headers = "".join(path.read_text() for path in CSRC.glob("**/*interface.h"))
    functions = set()
    for body, kind in re.findall(r"typedef struct \{(.*?)\} mc_(\w+);", headers, re.S):
        names = re.findall(r"\(\*(\w+)\)\(", body)
        for each in re.findall(
            r"(?m)^ +mc_(?:unary|binary|predicate|relation|power|multiply) (.+);", body
        ):
            names += each.split(", ")
        owner = kind.removesuffix("_module").split("_")[-1].replace("signer", "mldsa")
        functions |= {(owner, name) for name in names}
    probes = "".join(path.read_text() for path in HERE.glob("*_probe.c"))
    checked = re.findall(r"CHECK\w*\(.*?([a-z]+)(?:->|\.)(\w+)\(", probes)
    checked += re.findall(r"CHECK\(vectors->each\(items, (items)->(\w+),", probes)
    assert {name for _, name in functions - set(checked)} == {
        # Every loop over vectors ends with `wipe_frames`.
        *("identity", "msm_vartime", "wipe_frames", "best_hardware", "best_kernel"),
        *("table_size", "scratch_size", "verify", "load_public"),
        *("ecdsa_verify_vartime", "eddsa_recommit_vartime"),
    }


def test_the_probe_calls_every_exported_function(tmp_path):
    need("cc")
    include = export(tmp_path, *EXPORTED, "--word=32") / "include"
    headers = "".join(path.read_text() for path in include.iterdir())
    functions = set(re.findall(r"^\w+ (mc_\w+)\(", headers, re.M))
    probe = output("cc", "-E", "-DON_A_BOARD", f"-I{CSRC}", f"-I{include}", HERE / "export_probe.c")
    checked = set(re.findall(r'judge\("[^"]*?(mc_\w+)\(', probe))
    unchecked = {
        name for name in functions - checked if not re.search("_g._(identity|generator)", name)
    }
    assert unchecked == {"mc_hash_size", "mc_hash_start", "mc_wipe"}


def slow_instructions(objdump, *objects):
    """Return the functions that divide, or that call the Cortex-M0's multiplication."""
    found = set()
    for block in output(objdump, "-dr", "--no-show-raw-insn", *objects).split("\n\n"):
        name = re.match(r"[0-9a-f]+ <(\w+)", block)
        if name and re.search(r"\t[isu]?div[bwlq]?\s|__u?(div|mod)|__aeabi_(\w*div|lmul)", block):
            found.add(name[1])
    return {name for name in found if "vartime" not in name}


CONTROL = """
long long product(long long a, int b) { return a * b; }
int ratio(int a, int b) { return a / b; }
"""


@secrets
@pytest.mark.parametrize(
    ("cc", "level"), [("gcc", "-Os"), pytest.param("clang", "-Oz", marks=wide)]
)
def test_nothing_divides_a_secret(cc, level, tmp_path):
    """At these levels a compiler keeps even divisions by constants."""
    need("objdump")
    sources = [
        curve_file(tmp_path, name, Options(64), kernel)
        for turn, name in enumerate((*CURVES, HIGHEST_TOWER))
        for kernel in kernels.spread(kernels.held(rare_shapes.find(name)), turn)
    ]
    sources += [*module_files(tmp_path, Options(64)), written(tmp_path, "control.c", CONTROL)]
    output(*compiler(cc), level, f"-I{CSRC}", "-c", *sources, cwd=tmp_path)
    assert slow_instructions("objdump", *tmp_path.glob("*.o")) == {"ratio"}


@secrets
@wide
@pytest.mark.parametrize(("word", "level"), [(32, "-Os"), (32, "-O3"), (16, "-Os")])
def test_a_cortex_m0_calls_no_routine_that_branches(word, level, tmp_path):
    board = BOARDS["Cortex-M0"]
    export(tmp_path, *EXPORTED, "NIST256", "--word", word)
    board.make(tmp_path, level, "libmiracl_core.a")
    control = written(tmp_path, "control.c", CONTROL)
    output(board.cc, *board.flags.split(), level, "-c", control, cwd=tmp_path)
    objects = tmp_path / "control.o", *tmp_path.glob("src/*.o")
    assert slow_instructions("arm-none-eabi-objdump", *objects) == {"product", "ratio"}
