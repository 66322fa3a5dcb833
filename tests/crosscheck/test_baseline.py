"""Holding a port to its known differences."""

import json
import random
import xml.etree.ElementTree as ET
from pathlib import Path

import pytest
from support.command import PORT
from support.mutation import mutated, mutated_json

import miracl_core as mc
from miracl_core._cli import main
from miracl_core.crosscheck import Vectors, _baseline, check, crosscheck

pytestmark = pytest.mark.usefixtures("folder")

P, FILE = 2**192 - 2**64 - 1, Path("known.json")


def neg(a):
    """It is wrong for 0, refuses 1 and crashes on 2."""
    if a == 1:
        raise ValueError("no ones")
    return P - a + 0 // (a - 2)


def square(a):
    """It is wrong for most inputs."""
    return a * a


def right_neg(a):
    return -a % P


OWN = {"fp.neg": neg, "fp.square": square, "fp.add": lambda a, b: (a + b) % P}


def run(changes=(), **options):
    port = {op: f for op, f in (OWN | dict(changes)).items() if f}
    return crosscheck("NIST192", port, **{"baseline": FILE, "sections": "fp", "suite": 1} | options)


def listed():
    return json.loads(FILE.read_text(encoding="utf-8"))


@pytest.fixture(autouse=True)
def recorded(folder):
    return run(update_baseline=True)


def test_known_differences_pass_and_are_counted_apart(recorded):
    plain, held = run(baseline=None), run()
    assert (plain.ok, recorded.ok, held.ok) == (False, True, True)
    assert (held.known, held.failed, held.failures, held.notes) == (plain.failed, 0, [], [])
    assert held.passed == plain.passed
    assert listed()["operations"]["fp.neg"] == {
        "note": "",
        "crash": ["edge-2: 2"],
        "wrong": [listed()["operations"]["fp.neg"]["wrong"][0][:13] + ": 0"],
        "refused": ["edge-1: 1"],
    }


def test_a_new_difference_fails():
    report = run({"fp.neg": lambda a: 5 if a == P - 1 else neg(a)})
    assert not report
    assert {failure.inputs["a"] for failure in report.failures} == {hex(P - 1)}


def test_a_vanished_one_fails_in_every_form():
    report = run({"fp.neg": lambda a: P - 1 if a == 1 else neg(a)})
    assert (report.ok, report.failed, report.vanished) == (False, 0, ["fp.neg/edge-1"])
    assert "fp.neg/edge-1: it passes now" in str(report)
    assert report.to_json()["vanished"] == report.vanished
    assert ET.fromstring(report.to_junit()).find(".//failure").get("type") == "vanished"


@pytest.mark.parametrize(
    ("n", "remark"), [(0, "with another answer"), (1, 'as "refused"'), (2, 'as "crash"')]
)
def test_a_known_case_that_changes_fails(n, remark):
    (failure,) = run({"fp.neg": lambda a: 7 if a == n else neg(a)}).failures
    assert (failure.id, remark in failure.advice) == (f"fp.neg/edge-{n}", True)


@pytest.mark.parametrize(
    ("port", "how"),
    [(None, "lacks the operation"), (lambda a: NotImplemented, "no longer answers")],
)
def test_what_the_port_stops_answering_has_vanished(port, how):
    report = run({"fp.neg": port})
    assert (report.ok, len(report.vanished), how in str(report)) == (False, 3, True)
    assert ET.fromstring(report.to_junit())[0].get("failures") == "1"


NARROWER = [
    {"shard": (2, 3)},
    {"exclude": "fp.neg"},
    {"exclude": "fp.neg/*"},
    {"edges": False},
    {"count": 1},
    {"sections": "fr"},
]


@pytest.mark.parametrize("options", NARROWER, ids=str)
def test_a_narrower_run_passes_says_so_and_loses_nothing(options):
    before, more = FILE.read_bytes(), {"fr.add": lambda a, b: (a + b) % mc.curve("P-192").order}
    report = run(more, **options)
    assert (report.ok, "were not looked for" in str(report)) == (True, True)
    assert run(more, **options, update_baseline=True)
    assert FILE.read_bytes() == before


def test_shards_find_everything_between_them_and_can_make_the_file():
    parts = [run({"fp.neg": right_neg}, shard=(i, 3)) for i in (1, 2, 3)]
    assert sorted(key for part in parts for key in part.vanished) == [
        f"fp.neg/edge-{i}" for i in range(3)
    ]
    before = FILE.read_bytes()
    FILE.unlink()
    assert all(run(shard=(i, 3), update_baseline=True) for i in (1, 2, 3))
    assert FILE.read_bytes() == before


@pytest.mark.parametrize("options", [{"seed": "other"}, {"count": 30}], ids=str)
def test_other_cases_may_differ_only_as_listed_ones_do(options):
    report = run(**options)
    assert (report.ok, "its answers to them were not compared" in str(report)) == (True, True)
    own = {int(c.inputs["a"], 16) for c in Vectors("P-192", sections="fp") if "a" in c.inputs}
    # The wrong answer for 0 excuses none for other inputs, nor do wrong squares excuse a crash.
    assert run({"fp.neg": lambda a: neg(a) + (a not in own)}, **options).failed
    report = run({"fp.square": lambda a: square(a) // (a in own)}, **options)
    assert list(report.verdicts["fp.square"]) == ["crash"]
    assert len(run({"fp.neg": right_neg}, **options).vanished) == 3


def test_a_case_that_is_drawn_onto_a_known_fault_is_known_by_its_answer():
    def sub(a, b):
        return (a - b) % p or p

    p, options = mc.curve("secp256k1").p, {"sections": "fp", "baseline": "b.json"}
    assert crosscheck("secp256k1", {"fp.sub": sub}, update_baseline=True, **options)
    report = crosscheck("secp256k1", {"fp.sub": sub}, seed="3", **options)
    assert (report.ok, "They are of fp.sub." in str(report)) == (True, True)
    own = {
        (int(case.inputs["a"], 16), int(case.inputs["b"], 16))
        for case in Vectors("secp256k1", sections="fp")
        if case.op == "fp.sub"
    }
    port = {"fp.sub": lambda a, b: sub(a, b) if (a, b) in own else p}
    assert crosscheck("secp256k1", port, seed="3", count=0, **options).failed


def test_an_update_says_that_a_higher_count_holds_for_all_operations():
    assert "count rose from 8 to 9" in str(run(count=9, update_baseline=True, exclude="fp.square"))


def test_an_entry_for_no_operation_has_vanished():
    edited(lambda d: d["operations"].update({"fp.negg": {"crash": ["edge-1"]}}))
    assert run().vanished == ["fp.negg/edge-1"]
    assert run(update_baseline=True)
    assert "fp.negg" not in listed()["operations"]


def test_an_update_keeps_notes_and_says_what_it_did():
    document = listed()
    document["note"] = "déjà vu"
    document["operations"]["fp.neg"]["note"] = ["two", "lines"]
    document["operations"]["g1.add"] = {"note": "elsewhere", "refused": ["edge-0: my words"]}
    FILE.write_text(json.dumps(document), encoding="utf-16")
    report = run({"fp.neg": right_neg}, update_baseline=True)
    assert (report.ok, "0 added, 0 changed, 3 removed" in str(report)) == (True, True)
    document["operations"]["fp.neg"] = {"note": ["two", "lines"]}
    assert listed() == document


def test_many_differences_are_packed():
    def refuse(a, b):
        raise ValueError

    report = run({"fp.add": refuse}, update_baseline=True, count=500)
    edges = report.known - run({"fp.add": None}, count=500).known - 500
    assert listed()["operations"]["fp.add"]["refused"] == [f"edge-0..{edges - 1} random-0..499"]
    assert FILE.stat().st_size < 25 * 600
    assert run({"fp.add": refuse}, count=500)


def edited(change):
    change(document := listed())
    FILE.write_text(json.dumps(document))


def test_an_entry_without_a_digest_stands_for_any_answer():
    edited(lambda d: d["operations"]["fp.neg"].update(wrong=["edge-0"]))
    assert run({"fp.neg": lambda a: neg(a) if a else 7})


def test_an_entry_for_no_case_has_vanished():
    edited(lambda d: d["operations"]["fp.neg"]["crash"].append("edge-9999"))
    assert "fp.neg/edge-9999: there is no such case" in str(run(shard=(1, 2)))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda d: d.pop("format"), "not a baseline"),
        (lambda d: d.update(version=2), "version 1 only"),
        (lambda d: d.update(curve="BN254"), "for 'BN254', not NIST192"),
        (lambda d: d.update(seed=0), '"seed" must be a string'),
        (lambda d: d.update(why="x"), "unknown key 'why'"),
        (lambda d: d["operations"].update({"a\nb": {}}), "not the name of an operation"),
        (lambda d: d["operations"]["fp.neg"].update(why="x"), "fp.neg: unknown key"),
        (lambda d: d["operations"]["fp.neg"].update(flood=["edge-1"]), "listed twice"),
        (lambda d: d["operations"]["fp.neg"].update(flood=["edge-9..8"]), "is not like"),
        (lambda d: d["operations"]["fp.neg"].update(flood=[1]), "list of strings"),
        (lambda d: d["operations"]["fp.neg"].update(flood=["a-0..9999999"]), "limited to 1000"),
    ],
)
def test_a_file_that_cannot_be_read_whole_is_not_replaced(change, message, monkeypatch):
    monkeypatch.setattr("miracl_core.crosscheck._baseline.MAX_CASES", 1000)
    edited(change)
    before = FILE.read_bytes()
    with pytest.raises(mc.MiraclError, match=message):
        run(update_baseline=True)
    assert FILE.read_bytes() == before


def test_a_damaged_file_is_refused_or_survives_being_written_again():
    def entries(baseline):
        found = baseline.operations.items()
        return {(op, label, *d[:2]) for op, listed in found for label, d in listed.items()}

    rng, data, survivors = random.Random(0), FILE.read_bytes(), 0
    for _ in range(200):
        FILE.write_bytes(rng.choice([mutated, mutated_json])(data, rng))
        try:
            baseline = _baseline.read(str(FILE))
        except mc.InvalidEncoding:
            continue
        if baseline:
            FILE.write_bytes(_baseline.to_bytes(baseline))
            assert entries(_baseline.read(str(FILE))) == entries(baseline)
            survivors += 1
    assert 0 < survivors < 200


def test_an_update_that_cannot_be_right_changes_nothing():
    def interrupted(a):
        raise KeyboardInterrupt

    before = FILE.read_bytes()
    with pytest.raises(mc.InvalidParameter, match="only with its seed, '0'"):
        run(seed="1", update_baseline=True)
    with pytest.raises(KeyboardInterrupt):
        run({"fp.add": lambda a, b: 1, "fp.square": interrupted}, update_baseline=True)
    for mode in ("no curve", "nothing"):
        assert not crosscheck("P-192", [*PORT, mode], baseline=FILE, update_baseline=True)
    assert (FILE.read_bytes(), list(Path().iterdir())) == (before, [FILE])


def test_check_shares_the_baseline():
    Vectors("P-192", sections="fp", suite=1).write("v.json", blank=True)
    document = json.loads(Path("v.json").read_text())
    for case in document["cases"]:
        if case["op"] == "fp.square":
            case["out"] = hex(square(int(case["in"]["a"], 16)))
    Path("v.json").write_text(json.dumps(document))
    assert not check("v.json")
    assert check("v.json", baseline=FILE, exclude="fp.neg")
    assert len(check("v.json", baseline=FILE).vanished) == 3
    words = ["check", "v.json", "--baseline", str(FILE)]
    assert [main(words), main([*words, "--update-baseline"]), main(words)] == [1, 0, 0]


def test_the_command(capsys):
    words, port = ["crosscheck", "P-192", "--sections=fp"], ["--", *PORT, "wrong for large a"]
    assert main([*words, "--baseline=b.json", *port]) == 2
    assert "--update-baseline makes it" in capsys.readouterr().err
    assert main([*words, "--baseline=b.json", "--update-baseline", *port]) == 0
    assert main([*words, "--baseline=b.json", *port]) == 0
    assert main([*words, "--baseline=b.json", *port[:-1], "right"]) == 1
    assert main([*words, "--baseline=x", "--update-baseline", "--junit=x", *port]) == 2
