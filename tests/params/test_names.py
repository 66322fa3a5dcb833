"""No name or format picks one BN254 for someone who means the other."""

import re

import pytest
from support.process import python

import miracl_core as mc
from miracl_core import big, crosscheck, explore, keyfiles, schemes
from miracl_core._cli import main

BOTH = r"BN254 is MIRACL's curve and ALT_BN128 is Ethereum's"


@pytest.mark.parametrize("name", ["bn254", "Bn254", "BN-254", "bn_254", "BN 254", "bn256", "bn245"])
def test_other_spellings_are_refused(name):
    with pytest.raises(mc.UnknownCurve, match=BOTH):
        mc.curve(name)


def test_exact_names_and_aliases_stay():
    assert mc.curve("BN254") is mc.curve("bn254n") is mc.curves.BN254
    assert mc.curve("BN254").p == 0x2523648240000001BA344D80000000086121000000000013A700000000000013
    assert mc.curve("alt_bn128") is mc.curve("bn128") is mc.curve("bn254s")


def test_the_names_of_miracl_cores_python_edition():
    same = "bn254cx bls12381 bls12383 bls12443 bn462 ed25519 ed448 c25519 nist256 nist384 nist521"
    assert [mc.curve(name).name for name in same.split()] == same.upper().split()
    assert mc.curve("sec256k1") is mc.curve("SECP256K1")


def test_a_later_alias_may_be_a_users_curve(monkeypatch):
    monkeypatch.setattr("miracl_core._registry._defined", {})
    numbers = {"p": 17, "a": 2, "b": 2, "order": 19, "cofactor": 1, "generator": (5, 1)}
    assert mc.define_curve("sec256k1", form="weierstrass", **numbers) is mc.curve("sec256k1")


def test_sm9_is_described_and_its_advice_works(monkeypatch):
    with pytest.raises(mc.UnknownCurve, match="256-bit BN curve") as caught:
        mc.curve("SM9")
    monkeypatch.setattr("miracl_core._registry._defined", {})
    seed = re.search(r'define_pairing_curve\("SM9", family="BN", seed=(\w+)\)', str(caught.value))
    curve = mc.define_pairing_curve("SM9", family="BN", seed=int(seed[1], 16))
    assert curve.p == 0xB640000002A3A6F1D603AB4FF58EC74521F2934B1A7AEEDBE56F9B27E351457D


@pytest.mark.parametrize("name", ["SS1024", "ss-1024"])
def test_ss1024_is_described(name):
    with pytest.raises(mc.UnknownCurve, match=r"order is composite.* use SS512 or .* SSP1536"):
        mc.curve(name)


@pytest.mark.parametrize(
    "call",
    [
        lambda name: schemes.BLS(name, scheme="basic"),
        lambda name: explore.compare_curves([name]),
        keyfiles.Key.generate,
        crosscheck.Vectors,
        big.LazyField,
        explore.counting,
    ],
)
def test_whatever_takes_a_name_refuses_it(call):
    with pytest.raises(mc.MiraclError, match=BOTH):
        call("bn254")


def test_commands_and_builds_refuse_it(tmp_path, capsys):
    for words in (["pair"], ["export-c", "--word", "32", "--out", str(tmp_path)]):
        assert main([*words, "bn254"]) == 2
        assert "ALT_BN128" in capsys.readouterr().err
    result = python(mc.__path__[0] + "/../build_curves.py", "--curves", "bn254", "--emit", tmp_path)
    assert (result.returncode, "ALT_BN128" in result.stderr) == (2, True)
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("format", ["arkworks", "noble"])
def test_a_library_with_the_other_bn254_is_not_written_for(format, capsys):
    group = mc.curve("BN254").GT
    for write in (group.generator.to_bytes, group.generator.to_ints):
        with pytest.raises(mc.InvalidParameter, match=f"{format} .* ALT_BN128"):
            write(format)
    assert main(["pair", "BN254", "--to", format]) == 2
    assert "ALT_BN128" in capsys.readouterr().err
    assert group.formats == ("miracl", "ietf", "mcl", "amcl", "miracl-python")
    assert format in mc.curve("ALT_BN128").GT.formats


def test_what_was_written_for_them_still_reads():
    """arkworks' bytes are mcl's, and noble's are those with each coefficient reversed."""
    g = mc.curve("BN254").GT.generator
    little = g.to_bytes("mcl")
    big_endian = b"".join(little[i : i + 32][::-1] for i in range(0, len(little), 32))
    for format, data in (("arkworks", little), ("noble", big_endian)):
        assert g.group.from_bytes(data, format) == g
        assert ("BN254", "GT", format, g) in explore.identify(data)
        assert ("the same value", f"format={format!r}") in explore.explain(data, g).matches


@pytest.mark.parametrize("name", ["sect163r1", "sect239k1"])
def test_no_other_curve_is_suggested_for_one_of_sec_2(name):
    with pytest.raises(mc.UnknownCurve, match="NIST did not adopt"):
        mc.curve(name)
