"""What users have stored opens in every later release. Never change a file of tests/data."""

import base64
import io
import json
import pickle

import pytest
from support import samples
from support.stored import DATA, LATER_PICKLES, PICKLES

import miracl_core as mc
from miracl_core.crosscheck import Vectors, check, crosscheck

STORED = {
    name: base64.b64decode(text)
    for file in (PICKLES, LATER_PICKLES)
    for name, text in json.loads(file.read_bytes()).items()
}
# How each file was made: its curve, edges and sections. Its name gives the suite and the format,
# and keeps a header from the formatter of C.
VECTORS = {
    "vectors_v1.json": (
        "BN158",
        False,
        "fp fr fp2 fp4 fp12 g1 g2 encodings maps pairing gt bls mpin ibe",
    ),
    "vectors_v1.jsonl": ("NIST256", False, "ecdh ecdsa eccsi aes kdf ecies hpke"),
    "vectors_v1.h.txt": ("C25519", True, "ecdh"),
    "vectors_v2.json": ("BN158", False, "fp fp6 g1 pairing"),
    "vectors_v2.jsonl": ("SECP256K1", True, "schnorr"),
    "vectors_v2.h.txt": ("C25519", True, "ecdh"),
}


def state(value):
    """Schemes and errors have no `==`, so they are compared by their repr and plain attributes."""
    if type(value).__eq__ is not object.__eq__:
        return type(value), value
    plain = str | bytes | int | mc.Curve | mc.schemes.PrimeGroup
    return type(value), repr(value), {k: v for k, v in vars(value).items() if isinstance(v, plain)}


@pytest.mark.parametrize("name", STORED)
def test_a_stored_pickle_opens(name):
    expected = samples.every()[name]
    assert state(pickle.loads(STORED[name])) == state(expected)
    assert state(pickle.loads(pickle.dumps(expected))) == state(expected)


def test_every_class_has_a_stored_pickle_or_refuses_to_make_one():
    def has_pickle(value):
        try:
            return bool(pickle.dumps(value))
        except TypeError:
            return False

    picklable = {name for name, value in samples.every().items() if has_pickle(value)}
    assert picklable == set(STORED), "add it to samples.storable, and run `python tests/record.py`"


def test_pickles_name_no_private_module_but_the_loader():
    named = set()

    class Reader(pickle.Unpickler):
        def find_class(self, module, name):
            named.add(f"{module}.{name}")
            return super().find_class(module, name)

    Reader(io.BytesIO(pickle.dumps(samples.storable()))).load()
    assert {name for name in named if "._" in name} == {"miracl_core._pickles.load"}
    # A restricted unpickler must allow each of these, so a new one needs a line in the changelog.
    others = {name for name in named if not name.startswith("miracl_core.")}
    assert others == {"builtins.str", "functools.partial"}


@pytest.mark.parametrize("file", [file for file in VECTORS if ".json" in file])
def test_a_stored_vector_file_still_passes(file):
    path = DATA / file
    report = check(path)
    assert (report.ok, report.skipped, report.skipped_operations) == (True, 0, [])
    assert report.passed == path.read_bytes().count(b'{"id": ')


@pytest.mark.filterwarnings("ignore:.*bits of security")
@pytest.mark.parametrize("file", VECTORS)
def test_a_vector_file_is_still_written_as_it_was(file, tmp_path):
    (curve, edges, sections), (name, format, *_) = VECTORS[file], file.split(".")
    options = {"edges": edges, "sections": sections.split(), "suite": int(name[-1])}
    Vectors(curve, seed="kept", count=1, **options).write(tmp_path / file, format=format)
    assert (tmp_path / file).read_bytes() == (DATA / file).read_bytes()


def test_a_stored_baseline_still_holds_a_port():
    p, options = mc.curve("NIST192").p, {"sections": "fp", "baseline": DATA / "baseline_v1.json"}
    faulty = {"fp.neg": lambda a: p - a, "fp.square": lambda a: a * a % p + a % 2}
    report = crosscheck("NIST192", faulty, **options)
    assert (report.ok, report.known > 12) == (True, True)
    mended = crosscheck("NIST192", faulty | {"fp.neg": lambda a: -a % p}, **options)
    assert (mended.ok, mended.vanished) == (False, ["fp.neg/edge-0"])


def test_a_stored_trace_is_still_followed():
    toy = mc.define_pairing_curve("stored toy", family="BN", seed=5)
    trace = mc.explore.trace_pairing(toy.G1.generator, toy.G2.generator)
    assert trace.first_difference(DATA / "trace_v1.json") is None
