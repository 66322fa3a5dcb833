"""The command line."""

import argparse
import io
import json

import pytest
from support.curves import ALL
from support.process import python

import miracl_core as mc
from miracl_core._cli import _commands, _parser, main, selftest


@pytest.fixture
def run(capsys):
    def run(*arguments):
        status = main(arguments)
        return status, *(text.strip() for text in capsys.readouterr())

    return run


def unexplained(parser):
    """Yield each command, argument and option whose help does not say what it is."""
    texts = {parser.prog: parser.description}
    for action in parser._actions:
        if action.help != argparse.SUPPRESS:
            texts[" ".join([parser.prog, *(action.option_strings or [action.dest])])] = action.help
        if isinstance(action, argparse._SubParsersAction):
            for command in action.choices.values():
                yield from unexplained(command)
    for name, text in texts.items():
        # A default alone, or a fragment such as "for RSA", leaves out the subject.
        words = (text or "").partition("default")[0].split()
        if len(words) < 2 or words[0] in ("for", "of", "as"):
            yield name


def test_everything_has_help():
    assert list(unexplained(_parser())) == []


def test_poor_help_is_found():
    parser = argparse.ArgumentParser("top", description="Do things.")
    command = parser.add_subparsers(help="the command").add_parser("go")
    command.add_argument("bare")
    command.add_argument("--size", help="default: the whole file")
    command.add_argument("--salt", help="for PSS")
    assert list(unexplained(parser)) == ["top go", "top go bare", "top go --size", "top go --salt"]


@pytest.mark.parametrize("name", [command.name for command in _commands()])
def test_each_command_prints_its_help(name, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([name, "--help"])
    assert capsys.readouterr().out.startswith(f"usage: miracl-core {name} ")


def test_curves(run):
    assert [line.split()[0] for line in run("curves")[1].splitlines()[1 : len(ALL) + 1]] == ALL
    assert json.loads(run("--json", "curves")[1]) == json.loads(run("curves", "--json")[1])


@pytest.mark.parametrize("name", ["BN254", "ED448", "C25519"])
def test_info(run, name):
    curve, facts = mc.curve(name), json.loads(run("info", name, "--json")[1])
    assert (facts["p"], facts["g1_generator"]) == (hex(curve.p), bytes(curve.G1.generator).hex())
    assert ("ALT_BN128" in run("info", name)[1]) == (name == "BN254")


def test_info_of_a_binary_curve(run):
    facts = json.loads(run("info", "sect233k1", "--json")[1])
    assert (facts["polynomial"], facts["p_bits"], facts["g1_b"]) == ([233, 74, 0], 233, ["0x1"])
    assert "p" not in facts
    assert "z^233 + z^74 + 1" in run("info", "K-233")[1]


def test_pair(run):
    E = mc.curve("BLS12381")
    p, q, g = 2 * E.G1.generator, 3 * E.G2.generator, E.GT.generator
    assert run("pair", "bls12-381") == (0, bytes(g).hex(), "")
    assert (
        run("pair", "BLS12381", "0X" + bytes(p).hex().upper(), bytes(q).hex(" "))[1]
        == bytes(g**6).hex()
    )
    points = (point.to_bytes("mcl").hex() for point in (p, q))
    result = json.loads(run("pair", "BLS12381", *points, "--from=mcl", "--to=blst", "--json")[1])
    assert result["value"] == (g**6).to_bytes("blst").hex()


@pytest.mark.parametrize("encoding", ["ascii", "utf-8-sig", "utf-16"])
def test_convert(run, monkeypatch, encoding):
    E = mc.curve("ALT_BN128")
    q, g = 3 * E.G2.generator, E.GT.generator
    data = io.BytesIO((bytes(q).hex() + "\r\n").encode(encoding))
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(data))
    converted = run("convert", "bn128", "g2", "-", "--to=arkworks", "--uncompressed")[1]
    assert converted == q.to_bytes("arkworks", compressed=False).hex()
    ints = run("convert", "bn128", "GT", bytes(g).hex(), "--to=py_ecc")[1]
    for text in (ints, str(tuple(g.to_ints("py_ecc")))):
        assert run("convert", "bn128", "GT", text, "--from=py_ecc")[1] == bytes(g).hex()


def test_hash(run):
    E = mc.curve("BLS12381")
    for options, value in (
        ("--group g2 --encode --to mcl", E.G2.encode("é".encode(), b"t").to_bytes("mcl")),
        ("--group Fr", bytes(E.Fr.hash("é".encode(), b"t"))),
        ("--group GT --to blst", E.GT.hash("é".encode(), b"t").to_bytes("blst")),
    ):
        assert run("hash", "BLS12381", "é", "--dst=t", *options.split())[1] == value.hex()
    result = json.loads(run("hash", "BLS12381", "0x00ff", "--hex", "--json")[1])
    assert result["value"] == bytes(E.G1.hash(b"\0\xff", result["dst"].encode())).hex()


def test_convert_checks_the_subgroup_unless_told_not_to(run):
    arguments = ("convert", "BLS12381", "G1", "80" + "00" * 47, "--to=sec1")
    assert run(*arguments)[0] == 2
    assert run(*arguments, "--no-subgroup-check")[:2] == (0, "02" + "00" * 48)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("info BLS1238", "did you mean"),
        ("pair NIST256", "no pairing"),
        ("pair BN254 00", "both P and Q"),
        ("pair BN254 0g 00", "P is not hex: digit 2"),
        ("pair BN254 00 000", "Q has an odd number"),
        ("pair BN254 --to blst", "no format 'blst'"),
        ("pair BN254 --from bogus", "no format 'bogus'"),
        ("hash NIST256 m --group G2", "no pairing"),
        ("hash BN254 m --group Fr --encode", "--encode is for G1 and G2"),
        ("hash BN254 m --dst=", "must not be empty"),
        ("convert ED25519 G2 00", "no pairing"),
        ("convert BLS12381 GT 1,x --from py_ecc", "list of ints"),
        ("selftest nonesuch", "no curve"),
    ],
)
def test_bad_input(run, arguments, cause):
    status, out, err = run(*arguments.split())
    assert (status, out) == (2, "")
    assert cause in err


def test_selftest(run, monkeypatch):
    status, out, _ = run("selftest", "BN158", "C25519", "PALLAS")
    assert (status, out.splitlines()[-1]) == (0, "3 passed, 0 failed")
    monkeypatch.setattr(selftest, "known_answer", lambda curve: "wrong")
    status, out, _ = run("selftest", "BN158", "--json")
    assert (status, json.loads(out)[0]["failures"]) == (1, ["known answer"])


def test_as_a_module():
    assert python("-m", "miracl_core", "--version").stdout == f"miracl-core {mc.__version__}\n"
    result = python("-m", "miracl_core")
    assert result.returncode == 2
    assert "usage" in result.stderr
