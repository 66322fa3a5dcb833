"""Building the libraries that `export-c` writes, and calling them."""

import ctypes
import os
from ctypes import c_size_t as size_t

from .toolchains import STRICT, export, need, output

CC, CFLAGS = os.environ.get("CC", "cc"), os.environ.get("CFLAGS", "")


def selftest(folder, *arguments):
    need("make", CC)
    variables = f"CC={CC}", f"CFLAGS=-O1 -fPIC {' '.join(STRICT)} {CFLAGS}"
    return output(
        "make", "-s", *variables, "check", "all", cwd=export(folder, *arguments)
    ).splitlines()


def load(folder, source):
    """Return an object file, with what it needs of the library, as a shared library."""
    name = folder / f"{source.replace('/', '-')}.so"
    files = f"{source}.o", "selftest/print.o", "libmiracl_core.a"
    output(CC, *CFLAGS.split(), "-shared", *files, "-o", name, cwd=folder)
    return ctypes.CDLL(str(name))


def call(function, size, *arguments):
    """Return what a function writes to its first argument, or None if its result is 0."""
    out = ctypes.create_string_buffer(size)
    arguments = [size_t(a) if isinstance(a, int) else a for a in arguments]
    return out.raw if function(out, *arguments) else None


def written(function, size, *arguments):
    function.restype = None
    return call(lambda *all: function(*all) or True, size, *arguments)


def sized(*strings):
    return [part for data in strings for part in (data, len(data))]


LIBRARIES = {
    "small": ("ED25519", "BN254", "C25519", "--word=32", "--small"),
    "quick": ("NIST521", "BLS12381", "X448", "--word=64"),
    # G2 is G1, and the order is far shorter than the prime.
    "SS512": ("SS512", "--word=64"),
    # G2 is over Fp3, and the loop runs on G1.
    "MNT159": ("MNT159", "--word=16", "--small"),
    # The order is a byte shorter than an element of the field.
    "binary": ("K233", "B163", "BN158", "--word=32"),
    "SS2_379": ("SS2_379", "--word=32", "--small"),
}
WIDE_LIBRARIES = {
    "SS2_1223": ("SS2_1223", "--word=64"),
    "SSP512": ("SSP512", "--word=16"),
    "SSP1536": ("SSP1536", "--word=32", "--small"),
    "CP512": ("CP512", "--word=32"),
    "MNT160": ("MNT160", "--word=64"),
    "MNT201": ("MNT201", "--word=32", "--small"),
    "MNT224": ("MNT224", "--word=64", "--small"),
    "KSS18511": ("KSS18511", "--word=32"),
    "BW6761": ("BW6761", "--word=64", "--small"),
}
