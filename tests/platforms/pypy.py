"""The package on PyPy. `.ci/pypy` names this file, and pytest does not find it alone."""

import gc
import os
import sys

import pytest
from support.stored import DATA, DIGESTS, digests

import miracl_core as mc
from miracl_core import keyfiles, schemes
from miracl_core._cli import main


@pytest.mark.parametrize("name", ["NIST256", "ED25519", "BLS12381"])
def test_the_c_gives_the_stored_vectors(name):
    assert (sys.implementation.name, mc.curve(name).backend) == ("pypy", "c")
    assert digests(name, 1) == DIGESTS[1][name]


@pytest.mark.parametrize("size", [0, 1, 100_000])
def test_aes(size):
    key, nonce, msg = bytes(range(16)), bytes(12), os.urandom(size)
    sealed = schemes.AESGCM(key, backend="c").encrypt(nonce, msg)
    assert sealed == schemes.AESGCM(key, backend="python").encrypt(nonce, msg)
    assert schemes.AESGCM(key, backend="c").decrypt(nonce, sealed) == msg


def test_sharing():
    shares = mc.sharing.split(b"a secret", threshold=2, count=3, backend="c")
    for backend in ("c", "python"):
        assert mc.sharing.combine(shares, threshold=2, backend=backend) == b"a secret"


def test_pbkdf2_with_sha_3():
    """The value is CPython's."""
    assert mc.kdf.pbkdf2(b"a", b"b", 4, iterations=2, hash="sha3_256").hex() == "3e563c4d"


def test_values_that_c_reaches_through_pointers_outlive_a_collection(monkeypatch):
    """An array of pointers does not keep its targets alive, and here nothing else holds them."""
    E = mc.curve("BN254")
    P, Q = E.G1.generator, E.G2.generator
    expected, collections = E.pair(P, Q) ** 14, []

    def collecting(function):
        def call(*arguments):
            collections.append(gc.collect())
            # These would take the place of whatever was freed.
            _ = [(k * P, k * Q) for k in range(20, 40)]
            return function(*arguments)

        return call

    monkeypatch.setattr(E._ops.pairing, "_miller", collecting(E._ops.pairing._miller))
    product = E.multi_pair((k * P, k * Q) for k in (1, 2, 3))
    assert (product, len(collections)) == (expected, 1)


def test_no_file_is_left_for_the_collector_to_close(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    gc.collect()
    gc.disable()
    try:
        before = set(os.listdir("/proc/self/fd"))
        for line in (
            "keygen P-256 --out k",
            "sign k.pub --key k --out s",
            "verify k.pub --key k.pub --signature s",
            "vectors P-256 --count 1 --sections fp --out v.json",
            "check v.json --junit v.xml",
            "export-c C25519 --word 32 --out c",
        ):
            assert main(line.split()) == 0
        keyfiles.read("k").save("copy")
        assert mc.crosscheck.check(DATA / "vectors_v1.jsonl")
        assert set(os.listdir("/proc/self/fd")) == before
    finally:
        gc.enable()
