"""Check an installed package, with nothing but it: python installed.py BACKEND [CURVE...]

The curves, by default all, must be on that backend, and the others on the Python one.
"""

import json
import os
import subprocess
import sys
import sysconfig
import tempfile
import warnings
from pathlib import Path

from support.stored import DIGESTS, digests

import miracl_core as mc

SOURCE = Path(__file__).resolve().parents[1]
PACKAGE = Path(mc.__file__).resolve().parent


def files(folder):
    built = ("*.pyc", "_extension.*", "not_built.txt")
    found = (path for path in folder.rglob("*") if not any(map(path.match, built)))
    return {path.relative_to(folder) for path in found if path.is_file()}


def check_files():
    assert PACKAGE.parent == Path(sysconfig.get_path("platlib")).resolve(), PACKAGE
    wanted = files(SOURCE / "miracl_core") | {"csrc" / path for path in files(SOURCE / "csrc")}
    assert wanted <= files(PACKAGE), f"pyproject.toml leaves out {wanted - files(PACKAGE)}"


def check_command(backend, names):
    command = [Path(sysconfig.get_path("scripts"), "miracl-core"), "selftest", "--json", *names]
    result = subprocess.run(command, capture_output=True, check=False)
    assert (result.returncode, result.stderr) == (0, b""), result
    rows = [(row["curve"], row["backend"], row["failures"]) for row in json.loads(result.stdout)]
    assert rows == [(name, backend, []) for name in names], rows


def check_modules(name):
    """One curve's vectors reach all the C that belongs to no curve, but for secret sharing."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*bits of security")
        assert digests(name, 2) == DIGESTS[2][name]
    shares = mc.sharing.split(b"a secret", threshold=2, count=3)
    assert mc.sharing.combine(shares, threshold=2, backend="python") == b"a secret"


def check_fallback(names, reason, warned=1):
    """These curves run in Python after so many warnings, or under the setting `c` not at all."""
    code = f"import miracl_core as mc; print(*(mc.curve(name).backend for name in {names}))"
    for backend, printed, count in (("auto", [b"python"] * len(names), warned), ("c", [], 1)):
        env = os.environ | {"MIRACL_CORE_BACKEND": backend}
        result = subprocess.run(
            [sys.executable, "-c", code], env=env, capture_output=True, check=False
        )
        assert (result.stdout.split(), result.stderr.count(reason)) == (printed, count), result


def check_on_demand():
    """A user's curve compiles with no setuptools, whether or not there is an extension."""
    sys.modules["setuptools"] = sys.modules["distutils"] = None  # Importing either now fails.
    slow = mc.define_pairing_curve("installed", family="BN", seed=-55)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as cache:
        os.environ["MIRACL_CORE_CACHE"] = cache
        fast = mc.curve(slow, backend="c")
        # The other library asks the processor for its kernels.
        assert (fast.backend, len(os.listdir(cache))) == ("c", 2)
    values = [bytes(E.pair(5 * E.G1.generator, 7 * E.G2.generator)) for E in (slow, fast)]
    assert values[0] == values[1]


def main(backend, *chosen):
    names = list(chosen or mc.curve_names())
    assert mc.backend() == backend
    check_files()
    check_command(backend, names)
    if backend == "c":
        check_modules(names[0])
        if chosen:
            left_out = [name for name in mc.curve_names() if name not in chosen]
            check_fallback(left_out[:2], b"is not compiled in", warned=2)  # One for each curve.
    else:
        check_fallback(names[:2], b"built with MIRACL_CORE_BACKEND=python")
    check_on_demand()
    if sysconfig.get_config_var("Py_GIL_DISABLED"):
        assert not sys._is_gil_enabled()
    print(f"{len(names)} of the curves pass on the {backend} backend, in Python {sys.version}")


if __name__ == "__main__":
    os.chdir(tempfile.gettempdir())  # In a checkout, `python -c` would import that.
    main(*sys.argv[1:])
