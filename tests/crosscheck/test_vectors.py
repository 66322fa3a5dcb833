"""Making vectors: what they hold, that they never change, and the three kinds of file."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from functools import cache
from unittest import mock

import jsonschema
import pytest
from support import textbook
from support.curves import ALL, IS_DEEP, IS_WIDE, ROOT, SAMPLE
from support.stored import DIGESTS, digests

import miracl_core as mc
from miracl_core.crosscheck import Vectors

SCHEMA = json.loads((ROOT / "docs" / "vectors.schema.json").read_text())
ON_C = ALL if IS_WIDE else SAMPLE
ON_PYTHON = ("C25519",) + ("BN158", "ED25519", "NIST224", "MNT159") * IS_WIDE
ON_PYTHON += ("BLS12381", "ALT_BN128", "BLS24479", "ED448", "SS512", "CP512") * IS_DEEP


@cache
def cases(name, section, **conventions):
    return list(Vectors(name, sections=section, count=2, conventions=conventions))


def of(op, name="BLS12381", section=None, **conventions):
    return [c for c in cases(name, section or op.split(".")[0], **conventions) if c.op == op]


@pytest.mark.unsampled
@pytest.mark.filterwarnings("ignore:.*bits of security")
@pytest.mark.parametrize(
    ("name", "backend"),
    [(n, "c") for n in ON_C] + [(n, "python") for n in ON_PYTHON],
    indirect=["backend"],
)
def test_suite_1_never_changes(name, backend):
    # These digests are a promise to users. Add those of a new section; never alter one.
    assert digests(mc.curve(name, backend=backend), 1) == DIGESTS[1][name]


@pytest.mark.unsampled
@pytest.mark.filterwarnings("ignore:.*bits of security")
@pytest.mark.parametrize(
    ("name", "backend"),
    [(n, "c") for n in (ALL if IS_WIDE else ["BLS12381", "ED448", "NIST256", "SS512"])]
    + [(n, "python") for n in ON_PYTHON if IS_WIDE],
    indirect=["backend"],
)
def test_suite_2_never_changes(name, backend):
    assert digests(mc.curve(name, backend=backend), 2) == DIGESTS[2][name]


@pytest.mark.parametrize("suite", DIGESTS)
def test_nor_does_a_suite_under_other_conventions(suite):
    conventions = {"tower": "2-6-12", "pairing_power": -3, "limb_bits": 28, "word": 32}
    found = digests("BN254", suite, seed="é", conventions=conventions)
    assert found == DIGESTS[suite]["BN254, otherwise"]


def test_cases_depend_on_the_seed_and_on_nothing_around_them():
    def some(**options):
        return {c.id: c for c in Vectors("NIST192", **options) if c.section == "g1"}

    few = some(count=2, sections=["g1"])
    assert few.items() < some(count=3, sections=["fp", "g1"]).items()
    assert some(count=2, edges=False) == {id: case for id, case in few.items() if "random" in id}
    assert some(count=2, seed="1")["g1.add/random-0"] != few["g1.add/random-0"]


def test_field_answers_are_those_of_plain_ints():
    p = mc.curve("BLS12381").p
    formulas = {
        "fp.add": lambda a, b: a + b,
        "fp.sub": lambda a, b: a - b,
        "fp.mul": lambda a, b: a * b,
        "fp.neg": lambda a: -a,
        "fp.square": lambda a: a * a,
        "fp.inverse": lambda a: pow(a, -1, p) if a else None,
        "fp.pow": lambda a, k: pow(a, k, p),
        "fp.reduce": lambda n: n,
        "fp.decode": lambda n: n if n < p else None,
    }
    for op, formula in formulas.items():
        assert of(op)
        for case in of(op):
            n = formula(*(int(value, 16) for value in case.inputs.values()))
            assert (case.valid, case.output) == (
                (False, "invalid") if n is None else (True, hex(n % p))
            )


def test_sums_are_those_of_the_textbook_and_include_the_exceptional_ones():
    G = mc.curve("BLS12381").G1

    def load(data):
        return None if data == "infinity" else tuple(G.field(int(n, 16)) for n in data)

    sums = [[*map(load, (*c.inputs.values(), c.output))] for c in of("g1.add") + of("g1.add_any")]
    assert all(textbook.add(G, p, q) == total for p, q, total in sums)
    finite = [(p, q) for p, q, _ in sums if p and q]
    assert {(p[0] == q[0], p[1] == q[1]) for p, q in finite} == {
        (x, y) for x in (0, 1) for y in (0, 1)
    }
    assert any(textbook.multiply(G, p, 3) is None for p, _ in finite)


@pytest.mark.parametrize(("bits", "limbs"), [(64, 6), (58, 7), (29, 14), (32, 13)])
def test_edges_sit_on_the_ports_own_limbs_in_both_forms(bits, limbs):
    p = mc.curve("BLS12381").p
    inputs = {int(case.inputs["a"], 16) for case in of("fp.add", limb_bits=bits, limbs=limbs)}
    for scale in (1, 2 ** (bits * limbs)):
        assert {2**bits - 1, 2 ** (5 * bits) - 1} <= {a * scale % p for a in inputs}


def test_limb_vectors_hold_the_numbers_they_should():
    p, conventions = mc.curve("BN254").p, {"word": 32, "limb_bits": 28}

    def rows(op):
        found = of(op, "BN254", **conventions)
        assert found
        for case in found:
            lists = (*case.inputs.values(), case.output)
            yield [sum(int(x, 16) << 28 * i for i, x in enumerate(limbs)) for limbs in lists]

    assert all(a + b == out for a, b, out in rows("limbs.add"))
    assert all(a - b == out for a, b, out in rows("limbs.sub"))
    assert all(a * b == out for a, b, out in rows("limbs.mul"))
    assert all(a == out for a, out in rows("limbs.normalise"))
    assert all((a - (out << 280)) % p == 0 for a, out in rows("limbs.montgomery_reduce"))


def test_every_kind_of_malformed_encoding_is_there():
    found = of("zcash.g1.decode", section="encodings")
    reasons = " | ".join(case.reason for case in found if not case.valid)
    for kind in ("missing", "appended", "p added", "flipped", "not on the curve", "order 3"):
        assert kind in reasons


@pytest.mark.parametrize(
    ("name", "format", "order"),
    [("SECP256K1", "sec1", "big"), ("NIST256", "sec1", "big"), ("ED25519", "rfc8032", "little")],
)
def test_a_decoder_that_reduces_would_accept_a_case(name, format, order):
    G, cases = mc.curve(name).G1, of(f"{format}.g1.decode", name, "encodings")
    found = [c for c in cases if c.reason.startswith("p added") and "the curve" not in c.reason]
    assert found
    for case in found:
        data = bytes.fromhex(case.inputs["data"])
        reduced = (int.from_bytes(data[-32:], order) - G.curve.p).to_bytes(32, order)
        assert not case.valid
        assert G.from_bytes(data[:-32] + reduced, format).in_subgroup()


def test_a_map_input_lands_in_the_isogenys_kernel():
    assert "infinity" in [case.output for case in of("map_to_curve.g1", section="maps")]


def test_scalars_get_both_montgomery_forms():
    r = mc.curve("BLS12381").order
    inputs = {int(case.inputs["a"], 16) for case in of("fr.add", limbs=6)}
    assert all(2**64 - 1 in {a * 2**bits % r for a in inputs} for bits in (256, 384))


def test_lenient_conventions():
    assert of("fp.inverse", inv0=True)[0][-3:] == (True, {"a": "0x0"}, "0x0")
    found = of("rfc8032.g1.decode", "ED25519", "encodings", subgroup_check=False)
    assert next(case for case in found if case.reason == "a point of order 8").valid


def test_schemes_on_a_curve_where_draws_meet_the_identity():
    curve = mc.define_pairing_curve("thirteen", family="BLS12", seed=-2)
    with mock.patch("miracl_core._registry._missing_from_c"):
        assert (
            sum(
                case.op == "mpin.verify"
                for case in Vectors(curve, sections=["bls", "mpin", "ibe"], count=40)
            )
            > 40
        )


def test_conventions_give_other_libraries_values():
    E = mc.curve("BLS12381")
    for name, conventions in {
        "miracl": {},
        "noble": {"tower": "2-6-12"},
        "py_ecc": {"tower": "polynomial", "pairing_power": -1},
    }.items():
        case = next(c for c in of("pairing.pair", **conventions) if c.reason == "e(G, G)")
        assert [int(n, 16) for n in case.output] == list(E.GT.generator.to_ints(name))


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"seed": 1}, TypeError, "str"),
        ({"seed": "x" * 257}, mc.InvalidParameter, "256"),
        ({"count": -1}, mc.InvalidParameter, "count"),
        ({"count": 0, "edges": False}, mc.InvalidParameter, "no cases"),
        ({"sections": []}, mc.InvalidParameter, "no cases"),
        ({"sections": ["fp24"]}, mc.InvalidParameter, "no section 'fp24'"),
        ({"sections": ["limbs"]}, mc.InvalidParameter, "word size"),
        ({"suite": 3}, mc.InvalidParameter, "suite"),
        ({"conventions": {"limb": 3}}, mc.InvalidParameter, "unknown convention"),
        ({"conventions": {"tower": "x"}}, mc.InvalidParameter, "2-6-12"),
        ({"conventions": {"pairing_power": 0}}, mc.InvalidParameter, "multiple of the order"),
        ({"conventions": {"limb_bits": 65}}, mc.InvalidParameter, "8 to 64"),
        ({"conventions": {"limbs": 3}}, mc.InvalidParameter, "from 4"),
        ({"conventions": {"word": 64}}, mc.InvalidParameter, "radix"),
    ],
)
def test_bad_options(options, error, message):
    with pytest.raises(error, match=message):
        Vectors("BN254", **options)


@pytest.mark.parametrize(("name", "blank"), [("BN158", False), ("C25519", True), ("K163", False)])
def test_json_and_json_lines_agree_and_fit_the_schema(tmp_path, name, blank):
    sections = None if IS_WIDE or name == "BN158" else ["fr", "g1", "encodings", "ecdh"]
    vectors = Vectors(name, count=1, edges=IS_DEEP or name == "C25519", sections=sections)
    count = vectors.write(tmp_path / "v.json", blank=blank)
    assert vectors.write(tmp_path / "v.JSONL", blank=blank) == count
    document = json.loads((tmp_path / "v.json").read_bytes())
    header, *records = map(json.loads, (tmp_path / "v.JSONL").read_bytes().splitlines())
    assert document == header | {"cases": records}
    assert len({record["id"] for record in records}) == count
    assert all((record["out"] is None) == blank for record in records)
    jsonschema.validate(document, SCHEMA)
    for change in ({"out": 5}, {"in": {"a": "0X1"}}, {"valid": True, "out": "invalid"}):
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate(header | {"cases": [records[0] | change]}, SCHEMA)


PRINTER = r"""
#include "v.h"
#include <stdio.h>
int main(void)
{
    for (size_t i = 0; mc_vectors_header[i]; i++) fputs(mc_vectors_header[i], stdout);
    for (size_t i = 0; i < MC_VECTOR_COUNT; i++) {
        const mc_vector *c = mc_vectors[i];
        printf("\n%s|%s|%d", c->id, c->reason, c->valid);
        for (const mc_vector_value *v = c->values; v->name; v++) {
            printf("|%s=", v->name);
            for (size_t j = 0; j < v->size; j++) printf("%02x", v->bytes[j]);
        }
    }
    return 0;
}
"""


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_the_c_header_compiles_and_holds_the_same_cases(tmp_path):
    seed, sections = '"*/ \\ ??/ é\n#error', ["g1", "encodings"]
    vectors = Vectors("NIST192", seed=seed, count=1, sections=sections, suite=1)
    vectors.write(tmp_path / "v.h")
    (tmp_path / "main.c").write_text(PRINTER)
    flags = ["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror"]
    subprocess.run(["cc", *flags, "main.c"], cwd=tmp_path, check=True)
    header, *lines = subprocess.check_output([tmp_path / "a.out"], text=True).split("\n")
    assert json.loads(header) == vectors.header

    def point(data):
        return "" if data == "infinity" else "".join(f"{int(n, 16):048x}" for n in data)

    for line, case in zip(lines, vectors, strict=True):
        id, reason, valid, *values = line.split("|")
        assert (id, reason, valid) == (case.id, case.reason, str(int(case.valid)))
        if case.op == "g1.neg":
            assert values == [f"p={point(case.inputs['p'])}", f"out={point(case.output)}"]
        elif case.op == "g1.msm":
            assert len(values) == 2 * len(case.inputs["points"]) + 1
        elif not case.valid:
            assert values == [f"data={case.inputs['data']}"]


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("stop", ["SIGTERM", "SIGKILL"])
def test_an_interrupted_run_leaves_the_good_file(tmp_path, stop):
    (path := tmp_path / "v.jsonl").write_text("good")
    command = ["-m", "miracl_core", "vectors", "BLS12381", "--count=100000", "--out", path]
    command.append("--force")
    with subprocess.Popen([sys.executable, *command]) as process:
        while process.poll() is None and sum(f.stat().st_size for f in tmp_path.iterdir()) < 1000:
            time.sleep(0.02)
        process.send_signal(getattr(signal, stop))
    assert path.read_text() == "good"
    if stop != "SIGKILL":
        assert (process.returncode, list(tmp_path.iterdir())) == (130, [path])


@pytest.mark.skipif(not os.path.exists("/dev/stdout"), reason="needs /dev/stdout")
def test_standard_output_is_appended_to_and_holds_only_vectors(tmp_path):
    (log := tmp_path / "log").write_text('"earlier"\n')
    words = ["vectors", "NIST192", "--sections=g1", "--format=jsonl", "--out=/dev/stdout"]
    with log.open("ab") as file:
        subprocess.run([sys.executable, "-m", "miracl_core", *words], stdout=file, check=True)
    earlier, header, *_ = map(json.loads, log.read_text().splitlines())
    assert (earlier, header["sections"]) == ("earlier", ["g1"])


def test_writing_errors_name_the_cause(tmp_path):
    vectors = Vectors("NIST192", sections="fp")
    with pytest.raises(mc.InvalidParameter, match="json, jsonl or h"):
        vectors.write(tmp_path / "v.txt")
    with pytest.raises(FileNotFoundError, match=r"nowhere.v\.json"):
        vectors.write(tmp_path / "nowhere" / "v.json")
    assert not list(tmp_path.iterdir())
