"""Users' own curves, and the same validation applied to the built-in ones."""

import json
import subprocess

import pytest
from support import builds, textbook
from support.curves import AFFORDABLE, BINARY, ETA, QUOTIENTS, ROOT

import miracl_core as mc
from miracl_core import big
from miracl_core._codegen.choice import select
from miracl_core._codegen.curve_source import curve_source
from miracl_core._codegen.options import Options
from miracl_core._codegen.sources import CSRC
from miracl_core._define.records import from_json, from_record, read_parameter_file
from miracl_core._define.validate import validate
from miracl_core._params import catalog
from miracl_core._params.primality import is_probable_prime

EXAMPLE = ROOT / "docs" / "examples" / "my_curves.json"


def arguments(name):
    params = catalog.find(name)
    keys = ("form", "p", "a", "b", "order", "cofactor", "generator")
    return {key: getattr(params, key) for key in keys}


@pytest.mark.parametrize(
    "name", [name for name in AFFORDABLE if name not in QUOTIENTS + BINARY + ETA]
)
def test_built_in_records_are_valid(name):
    """tests/algebra checks RFC 9496's forms, which users cannot define, and binary curves."""
    assert validate(catalog.find(name)).name == name


def test_primality():
    primes = [n for n in range(2000) if n > 1 and all(n % q for q in range(2, n))]
    assert [n for n in range(-3, 2000) if is_probable_prime(n)] == primes
    # Chernick's Carmichael numbers, and a strong pseudoprime to every base up to 23.
    carmichael = [(6 * k + 1) * (12 * k + 1) * (18 * k + 1) for k in (35, 45, 51, 55, 56, 100)]
    assert not any(map(is_probable_prime, [*carmichael, 149491 * 747451 * 34233211]))
    assert is_probable_prime(2**521 - 1)


@pytest.mark.parametrize("name", ["NIST192", "ED25519", "C25519"])
def test_a_defined_curve_runs_at_once_in_python(name, monkeypatch):
    curve = mc.define_curve(f"my {name}", **arguments(name))
    assert curve.backend == "python"
    assert curve is mc.curve(f"MY-{name}") is mc.define_curve(f"my {name}", **arguments(name))
    ours, theirs = 99 * curve.G1.generator, 99 * mc.curve(name).G1.generator
    assert ours.to_bytes("miracl") == theirs.to_bytes("miracl")
    assert ours != theirs
    monkeypatch.setenv("CC", "no-such-compiler")
    with pytest.raises(mc.InvalidParameter, match=f"cannot compile my {name}"):
        mc.curve(curve, backend="c")
    with pytest.raises(mc.InvalidParameter, match="already names a different curve"):
        mc.define_curve(f"my {name}", **arguments("NIST224"))


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("NIST192", {"p": 2**192 - 1}, "p is not a prime"),
        ("NIST192", {"p": 3}, "at least 5"),
        ("NIST192", {"p": 2**2203 - 1}, "limit is 2048 bits"),
        ("NIST192", {"order": 2**192}, "not an odd prime"),
        ("NIST192", {"order": 2**127 - 1}, "does not have that order"),
        ("NIST192", {"cofactor": 2}, "Hasse"),
        ("NIST192", {"cofactor": -1}, "Hasse"),
        ("NIST192", {"b": 2}, "singular"),
        ("NIST192", {"b": 5}, "not on the curve"),
        ("NIST192", {"generator": (1, 2, 3)}, "list of two"),
        ("NIST192", {"form": "hessian"}, "form must be"),
        ("C25519", {"a": 2}, "singular"),
        ("ED25519", {"a": 2, "b": 2}, "singular"),
        ("ED25519", {"a": 0}, "singular"),
        ("ED25519", {"b": 4}, "non-square b"),
        ("ED25519", {"generator": (0, 1)}, "is the identity"),
        ("ED25519", {"generator": (0, -1)}, "does not have that order"),
    ],
)
def test_bad_curves(name, change, cause):
    with pytest.raises(mc.InvalidParameter, match=cause):
        mc.define_curve("bad", **arguments(name) | change)
    with pytest.raises(mc.UnknownCurve):
        mc.curve("bad")


@pytest.mark.parametrize("name", ["", "- _", "p-256", "x" * 65, "two\nlines"])
def test_bad_names(name):
    with pytest.raises(mc.InvalidParameter, match="name"):
        mc.define_curve(name, **arguments("NIST192"))


@pytest.mark.parametrize(("p", "order"), [(227, 19), (65831, 211)])
def test_a_cofactor_that_hasse_leaves_open_is_still_verified(p, order):
    """y^2 = x^3 + 1 has p + 1 points when p is 2 modulo 3."""
    cofactor = (p + 1) // order
    points = ((pow(y * y - 1, (2 * p - 1) // 3, p), y) for y in range(p))
    record = {"name": "small", "form": "weierstrass", "p": p, "a": 0, "b": 1, "order": order}
    for generator in points:
        try:
            from_record(record | {"cofactor": cofactor, "generator": generator})
            break
        except mc.InvalidParameter:
            continue
    else:
        pytest.fail("no generator was accepted")
    with pytest.raises(mc.InvalidParameter, match="cofactor"):
        from_record(record | {"cofactor": cofactor + 1, "generator": generator})


def test_weak_curves_get_honest_estimates():
    anomalous = {"form": "weierstrass", "p": 61, "a": 0, "b": 2, "order": 61, "cofactor": 1}
    assert mc.define_curve("anomalous", **anomalous, generator=(1, 8)).security_bits == 0


def test_a_derived_curve_matches_the_published_one():
    derived = mc.define_pairing_curve("derived 381", family="bls12", seed=-0xD201000000010000)
    published = mc.curve("BLS12381", backend="python")
    assert (derived.p, derived.order, derived.G1.b) == (published.p, published.order, 4)
    assert derived.G2.b.to_ints() == [4, 4]
    p, q = published.G1.generator, published.G2.generator
    value = derived.pair(derived.G1(int(p.x), int(p.y)), derived.G2(q.x.to_ints(), q.y.to_ints()))
    assert value.to_bytes() == published.GT.generator.to_bytes()


@pytest.mark.parametrize(
    ("family", "seed"),
    [("BN", -1), ("BN", -2), ("BN", 6), ("BLS12", -2), ("BLS12", 4), ("BLS24", 46)],
)
def test_tiny_pairing_curves(family, seed):
    curve = mc.define_pairing_curve(f"tiny {family} at {seed}.", family=family, seed=seed)
    p, q, g = curve.G1.generator, curve.G2.generator, curve.GT.generator
    assert not g.is_identity()
    for k in range(2, 14):
        assert curve.pair(k * p, (k + 1) * q).to_field() == g.to_field() ** (k * k + k)
        assert textbook.affine(k * q) == textbook.multiply(curve.G2, (q.x, q.y), k)
        for group in (curve.G1, curve.G2):
            point = textbook.any_point(group, k)
            is_member = textbook.multiply(group, textbook.affine(point), curve.order) is None
            assert point.in_subgroup() == is_member
            assert not textbook.multiply(
                group, textbook.affine(point.clear_cofactor()), curve.order
            )


@pytest.mark.parametrize(
    ("family", "seed", "cause"),
    [
        ("BN", 2, "not a prime"),
        ("BN", 0, "not be 0"),
        ("BN", 2**600, "limit is 2048"),
        ("BLS12", 5, "1 modulo 3"),
        ("BLS12", 1, "prime"),
        ("KSS16", 5, "family must be"),
    ],
)
def test_bad_seeds(family, seed, cause):
    with pytest.raises(mc.InvalidParameter, match=cause):
        mc.define_pairing_curve("bad", family=family, seed=seed)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"seed": 7}, "not the member"),
        ({"beta": 4}, "beta is a square"),
        ({"xi": [0, 0]}, "square or a cube"),
        ({"twist": "M"}, "not on the curve"),
        ({"sigma": 2}, "sigma"),
        ({"generator": [[1], [2]]}, "2 coefficients"),
    ],
)
def test_bad_towers(change, cause):
    record = json.loads(catalog.find("BN254").json) | {"name": "mine"}
    assert from_record(record).pairing == catalog.find("BN254").pairing
    with pytest.raises(mc.InvalidParameter, match=cause):
        from_record(record | {"pairing": record["pairing"] | change})


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_parameter_files_as_windows_saves_them(encoding, tmp_path):
    text = EXAMPLE.read_text().replace("\n", "\r\n").replace("0xbc92", "0XBC92")
    (tmp_path / "saved.json").write_bytes(text.encode(encoding))
    assert read_parameter_file(tmp_path / "saved.json") == read_parameter_file(EXAMPLE)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not valid JSON"),
        ("[]", "empty"),
        ("[3]", "curve 1: a curve must be a JSON object"),
        ("[" * 100_000, "nested too deeply"),
        (" " * 2**21, "limit"),
        ('{"name": "a", "name": "b"}', "appears twice"),
        ('{"name": "a", "family": "BN"}', "missing seed"),
        ('{"name": "a", "family": "BN", "seed": 5, "sede": 5}', "unknown key 'sede'"),
        ('{"name": "a", "family": "BN", "seed": 5e0}', "seed: expected an integer, got float"),
        ('{"name": "a", "family": "BN", "seed": "5f"}', "seed: expected a decimal number"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_parameter_files(text, cause):
    with pytest.raises(mc.InvalidParameter, match=cause):
        from_json(text)


def test_a_tower_beyond_the_proved_bounds_is_not_compiled(tmp_path):
    (tmp_path / "big.json").write_text('{"name": "big beta", "family": "BLS24", "seed": 46}')
    with pytest.raises(mc.InvalidParameter, match="Python backend only"):
        select("BN254", [tmp_path / "big.json"])


def test_the_example_prime_is_montgomery_friendly_at_every_word_size():
    record = json.loads(read_parameter_file(EXAMPLE)[0].json)
    assert int(record["p"], 16) == 48275 * 2**240 - 1
    params = from_record(record)
    curve = mc.define_curve(
        "friendly", **{key: getattr(params, key) for key in arguments("NIST192")}
    )
    assert {big.LazyField(curve, word).form for word in (16, 32, 64)} == {"montgomery-friendly"}


def test_a_name_stays_text_in_c(needs_c, tmp_path):
    name = '*/ "\\ ??/ %s é #error <b>'
    params = from_record({"name": name, "family": "BN", "seed": 5})
    assert builds.compiled(params, Options()).name == name
    (tmp_path / "curve.c").write_text(curve_source(params, Options()), encoding="ascii")
    command = ["cc", "-std=c99", "-pedantic", "-Werror", "-fsyntax-only", f"-I{CSRC}", "curve.c"]
    assert subprocess.run(command, cwd=tmp_path, check=False).returncode == 0
