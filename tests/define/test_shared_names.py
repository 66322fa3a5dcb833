"""A user's curve may bear a name that became built in, and keeps every value that it had."""

import base64
import json
import pickle

import pytest
from support import builds, namesakes
from support.curves import ROOT
from support.stored import DATA

import miracl_core as mc
from miracl_core import _registry, explore, keyfiles, schemes
from miracl_core._cli import main
from miracl_core._codegen.choice import select
from miracl_core._codegen.options import Options
from miracl_core._define.records import from_record
from miracl_core._params import catalog
from miracl_core.crosscheck import Vectors, check

pytestmark = pytest.mark.filterwarnings("ignore:.*is not compiled in")

STORED = json.loads((DATA / "own_curves_v1.json").read_bytes())
EXAMPLE = ROOT / "docs" / "examples" / "my_curves.json"


@pytest.fixture(autouse=True)
def _names_of_its_own(monkeypatch):
    monkeypatch.setattr(_registry, "_defined", {})
    monkeypatch.setattr(_registry, "_missing_from_c", lambda params: None)


def define(stored, **change):
    return namesakes.define(STORED["curves"][stored]["arguments"] | change)


def test_only_the_first_releases_names_are_reserved():
    assert sorted(filter(catalog.is_reserved, catalog.by_key())) == STORED["reserved"]


@pytest.mark.parametrize("name", STORED["curves"])
def test_values_and_pickles_are_what_they_were(name):
    stored, built_in = STORED["curves"][name], mc.curve(name)
    loaded = pickle.loads(base64.b64decode(stored["pickle"]))
    assert mc.curve(name) is built_in
    own = define(name)
    assert namesakes.outputs(own) == stored["outputs"]
    assert loaded == namesakes.values(own)
    assert mc.curve(name.lower()) is own is pickle.loads(pickle.dumps(own))
    assert getattr(mc.curves, name) is built_in is pickle.loads(pickle.dumps(built_in))
    assert len({own.G1.generator, built_in.G1.generator, own.Fp(2), built_in.Fp(2)}) == 4
    assert mc.curve_names().count(name) == 1
    with pytest.raises(TypeError, match="different curves with one name"):
        own.G1.generator + built_in.G1.generator


@pytest.mark.parametrize(
    ("name", "sections"),
    [("BLS12377", ["maps", "pairing", "bls"]), ("BABYJUBJUB", ["ecdh", "maps"])],
)
def test_vector_files_are_what_they_were(name, sections, tmp_path):
    stored = DATA / f"own_{name.lower()}_v1.jsonl"
    report = check(stored)
    assert (report.ok, report.passed) == (True, stored.read_bytes().count(b'{"id": '))
    options = {"seed": "kept", "count": 1, "edges": False, "sections": sections, "suite": 1}
    Vectors(name, **options).write(tmp_path / "built-in", format="jsonl")
    define(name)
    Vectors(name, **options).write(tmp_path / "own", format="jsonl")
    assert (tmp_path / "own").read_bytes() == stored.read_bytes()
    assert check(tmp_path / "built-in").ok


def test_a_file_for_a_built_in_curve_that_we_lack_is_not_judged_as_a_users(tmp_path):
    path = tmp_path / "vectors.json"
    Vectors("STARK", count=1, edges=False, sections=["fp"]).write(path)
    path.write_text(path.read_text().replace('"STARK"', '"LATER"'))
    with pytest.raises(mc.InvalidEncoding, match="no such built-in curve"):
        check(path)


def test_a_copy_of_a_built_in_record_is_a_users_curve():
    copy = from_record(json.loads(catalog.find("GRUMPKIN").json))
    assert not catalog.facts(copy).is_built_in


def test_an_alias_may_be_taken():
    own = define("STARK", name="stark-curve")
    assert mc.curve("Stark Curve") is own
    assert mc.curve("STARK") is mc.curves.STARK is not own


def test_a_key_file_finds_the_users_curve_first():
    pem = STORED["curves"]["STARK"]["public_key"]
    assert keyfiles.load(pem).curve is mc.curves.STARK
    own = define("STARK")
    assert keyfiles.load(pem).curve is own


def test_keys_do_not_pass_to_the_other_curve():
    ours, theirs = schemes.ECDH(mc.curves.BLS12377), schemes.ECDH(define("BLS12377"))
    secret = ours.keygen().secret
    for key in (secret, ours.load_secret(secret)):
        with pytest.raises(mc.InvalidKey, match="another curve of the same name"):
            theirs.public_key(key)


def test_identify_still_finds_the_built_in_curve():
    define("BLS12377")
    point = mc.curves.BLS12377.G2.generator
    assert explore.identify(bytes(point))[0].value == point


def test_a_build_takes_the_name_for_the_users_curve():
    assert [(c.name, c.built_in) for c in select("BLS12377", [EXAMPLE])] == [
        ("BLS12377", False),
        ("FRIENDLY256", False),
    ]
    assert [c.built_in for c in select("", [EXAMPLE]) if c.name == "BLS12377"] == [True, False]


@pytest.mark.builds
def test_both_are_compiled_in(needs_c, monkeypatch):
    own, built_in = define("BABYJUBJUB")._params, catalog.find("BABYJUBJUB")
    library = builds.library([built_in, own], Options(), level="-O0")
    assert library.records() == [built_in.json, own.json]
    monkeypatch.setattr(_registry, "load", lambda: library)
    for name in ("_compiled_in", "_library_for"):
        monkeypatch.setattr(_registry, name, getattr(_registry, name).__wrapped__)
    for name in ("_defined", "_curves"):
        monkeypatch.setattr(_registry, name, {})
    found = mc.curve("BABYJUBJUB"), mc.curves.BABYJUBJUB
    assert [(curve._params, curve.backend) for curve in found] == [(own, "c"), (built_in, "c")]
    assert mc.curve_names().index("BABYJUBJUB") == len(catalog.entries()) - 1


def test_an_export_keeps_the_users_names_and_refuses_a_clash(tmp_path, capsys):
    file = tmp_path / "own.json"
    file.write_text(json.dumps(STORED["curves"]["STARK"]["arguments"]))
    words = ["export-c", "--word", "32", "--params", str(file), "--out"]
    assert main([*words, str(tmp_path / "one"), "STARK"]) == 0
    assert "mc_stark_g1_mul" in (tmp_path / "one/include/mc_curve_stark.h").read_text()
    assert main([*words, str(tmp_path / "two"), "stark-curve"]) == 2
    assert "two curves of one name" in capsys.readouterr().err
