"""Which kernel a curve takes: by the processor, real or emulated, and by MIRACL_CORE_KERNEL."""

import json
import pickle
import sys

import pytest
from support import kernels
from support.process import python
from support.toolchains import need

import miracl_core as mc
from miracl_core._base.requested import KERNELS, allowed_kernels, requested_kernel
from miracl_core._params import catalog

pytestmark = [pytest.mark.usefixtures("needs_c"), pytest.mark.uninstrumented]

NAMES = ("BLS12381", "NIST256", "K163")
# The digest is of twice each generator and of a pairing, so each curve's kernel really runs.
COMPUTE = f"""
import miracl_core as mc
from miracl_core._algebra.internal import facts
from miracl_core._cli.selftest import known_answer
for E in map(mc.curve, {NAMES}):
    print(E.kernel, known_answer(E) == facts(E).known_answer)
"""
ON_DEMAND = """
import miracl_core as mc
slow = mc.define_pairing_curve("mine", family="BN", seed=-55)
fast = mc.curve(slow, backend="c")
print(fast.kernel, bytes(fast.GT.generator) == bytes(slow.GT.generator))
"""
# QEMU's name for each, and the best kernel that it runs.
PROCESSORS = {
    "Nehalem": "portable",
    "Westmere": "clmul",
    "Haswell": "clmul",
    "Broadwell,-pclmulqdq": "portable",
    "Broadwell,-bmi2": "clmul",
    "Broadwell,-avx2": "adx",
    "Broadwell,-xsave": "adx",
    "Broadwell": "avx2",
}
# A build that runs the ADX kernel here is one for x86-64.
emulated = [pytest.mark.builds, pytest.mark.kernel("adx")]


def up_to(kernel):
    return KERNELS[: KERNELS.index(kernel) + 1]


def expected(limit):
    return "".join(f"{kernels.best(catalog.find(name), limit)} True\n" for name in NAMES)


def qemu(processor):
    need("qemu-x86_64")
    return "qemu-x86_64", "-cpu", processor


@pytest.mark.parametrize("kernel", [*KERNELS, "auto", ""])
def test_a_curve_takes_the_kernel_asked_for_or_its_next_best(kernel):
    result = python("-c", COMPUTE, MIRACL_CORE_KERNEL=f" {kernel.upper()} ")
    assert result.stdout == expected(kernel or "auto"), result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc/cpuinfo")
def test_the_processor_is_read_as_linux_reads_it():
    with open("/proc/cpuinfo", encoding="ascii") as file:
        flags = set(file.read().split())
    needs = ["pclmulqdq", "ssse3", "bmi2", "adx", "avx2"]
    count = 1 + sum({*needs[:n]} <= flags for n in (2, 4, 5))
    assert KERNELS[:count] == kernels.RUNNABLE


@pytest.mark.parametrize("processor", [pytest.param(name, marks=emulated) for name in PROCESSORS])
def test_an_emulated_processor_computes_on_its_best_kernel(processor):
    count = "from miracl_core._backends.native.library import load; print(load().kernel_count)"
    result = python("-c", COMPUTE + count, under=qemu(processor))
    best = PROCESSORS[processor]
    assert result.stdout == f"{expected(best)}{len(up_to(best))}\n", result.stderr


@pytest.mark.parametrize(
    ("processor", "forced", "words", "status", "start"),
    [
        pytest.param(*case, marks=emulated)
        for case in (
            ("Nehalem", "clmul", ["-c", COMPUTE], 1, "miracl_core.InvalidParameter: "),
            ("Haswell", "adx", ["-c", COMPUTE], 1, "miracl_core.InvalidParameter: "),
            ("Broadwell,-avx2", "avx2", ["-m", "miracl_core", "curves"], 2, "miracl-core: "),
        )
    ],
    ids=["clmul", "script", "command"],
)
def test_a_kernel_that_the_processor_lacks_is_refused(processor, forced, words, status, start):
    result = python(*words, under=qemu(processor), MIRACL_CORE_KERNEL=forced)
    *traceback, last = (line for line in result.stderr.splitlines() if not line.startswith("qemu"))
    assert (result.returncode, result.stdout, bool(traceback)) == (status, "", status == 1)
    assert last.startswith(f"{start}MIRACL_CORE_KERNEL={forced} needs an x86-64 processor with")
    assert last.endswith(f"the best kernel here is {PROCESSORS[processor]}")


@pytest.mark.parametrize("count", range(1, len(KERNELS) + 1))
def test_the_kernels_that_are_allowed(count):
    assert allowed_kernels("auto", count) == KERNELS[:count]
    for kernel in KERNELS[:count]:
        assert allowed_kernels(kernel, count) == up_to(kernel)
    for kernel in KERNELS[count:]:
        with pytest.raises(mc.InvalidParameter, match=f"={kernel} needs"):
            allowed_kernels(kernel, count)


@pytest.mark.parametrize(
    ("value", "ending"),
    [
        ("avx512", "got 'avx512'"),
        ("adx,avx2", "got 'adx,avx2'"),
        ("x" * 1000, f"got '{'x' * 40}'"),
        ("Python", "MIRACL_CORE_BACKEND chooses Python"),
    ],
    ids=lambda text: text[:10],
)
def test_an_unknown_kernel_is_refused(value, ending, monkeypatch):
    monkeypatch.setenv("MIRACL_CORE_KERNEL", value)
    with pytest.raises(mc.InvalidParameter, match=f"must be auto, portable, .*{ending}$"):
        requested_kernel()


def test_the_command_refuses_it_in_one_line():
    result = python("-m", "miracl_core", "curves", MIRACL_CORE_KERNEL="gpu")
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert result.stderr.startswith("miracl-core: MIRACL_CORE_KERNEL must be")


def test_the_python_backend_asks_nothing_of_the_processor():
    code = "import miracl_core as mc; print(mc.curve('NIST256').kernel)"
    result = python("-c", code, MIRACL_CORE_BACKEND="python", MIRACL_CORE_KERNEL=KERNELS[-1])
    assert result.stdout == "python\n", result.stderr


@pytest.mark.builds
@pytest.mark.kernel("adx")
def test_one_cache_serves_each_processor_and_each_request(tmp_path):
    """Machines may share a home. The library of the best kernel is compiled first."""
    params = mc.define_pairing_curve("choice", family="BN", seed=-55)._params
    variables = {"MIRACL_CORE_CACHE": tmp_path / "cache", "CFLAGS": "-O0"}
    for kernel in ("auto", *kernels.RUNNABLE):
        result = python("-c", ON_DEMAND, MIRACL_CORE_KERNEL=kernel, **variables)
        assert result.stdout == f"{kernels.best(params, kernel)} True\n", result.stderr
    result = python("-c", ON_DEMAND, under=qemu("Nehalem"), **variables)
    assert result.stdout == "portable True\n", result.stderr


def test_the_commands_name_the_kernel(run):
    kernel = mc.curve("NIST256").kernel
    assert json.loads(run("info NIST256 --json")[1])["kernel"] == kernel
    assert json.loads(run("selftest NIST256 --json")[1])[0]["kernel"] == kernel
    assert f"NIST256 c ({kernel}) ok" in " ".join(run("selftest NIST256")[1].split())


STORE = """
import pickle, miracl_core as mc
from miracl_core import crosscheck
E = mc.curve("BN158")
P, Q = 3 * E.G1.generator, 5 * E.G2.generator
print(pickle.dumps((E, P, Q, E.pair(P, Q), E.miller_loop(P, Q), E.Fr(7))).hex())
print(crosscheck.Vectors(E).header)
"""


@pytest.mark.parametrize("kernel", kernels.IN_USE[1:])
def test_nothing_stored_depends_on_the_kernel(kernel):
    ours, portable = (python("-c", STORE, MIRACL_CORE_KERNEL=k) for k in (kernel, "portable"))
    assert ours.stdout == portable.stdout != "", ours.stderr
    assert pickle.loads(bytes.fromhex(ours.stdout.split()[0]))[0] is mc.curve("BN158")
