"""An exported library's ristretto255 and decaf448 give the package's answers."""

import ctypes
from ctypes import c_size_t as size_t

import pytest
from support.curves import QUOTIENTS
from support.exported import load, selftest

import miracl_core as mc
from miracl_core._cases import encodings, quotients
from miracl_core._cases.stream import Stream

pytestmark = pytest.mark.builds


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("library")
    assert selftest(folder, *QUOTIENTS, "--word=32", "--small")[-1] == "self-test passed"
    return folder


@pytest.mark.parametrize("name", QUOTIENTS)
def test_decoding_and_derivation(name, folder):
    G, library = mc.curve(name).G1, load(folder, f"src/curve_{name.lower()}")
    value, out = (ctypes.c_int64 * 64)(), ctypes.create_string_buffer(len(bytes(G.identity)))

    def call(function, *arguments):
        return getattr(library, f"mc_{name.lower()}_g1_{function}")(*arguments)

    def encoded():
        assert call("to_bytes", out, value, 0) == len(out)
        return out.raw

    for data in quotients.uniform_inputs(G, Stream("export")).values():
        call("from_uniform_bytes", value, data)
        assert encoded() == (expected := bytes(G.from_uniform_bytes(data)))
        assert call("from_bytes", value, expected, size_t(len(expected))) == 1
        assert encoded() == expected
    for reason, data in encodings.malformed(G, "rfc9496", True, Stream("export")).items():
        call("generator", value)
        assert call("from_bytes", value, data, size_t(len(data))) == 0, reason
        assert not any(encoded())
