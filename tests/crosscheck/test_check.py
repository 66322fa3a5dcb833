"""Judging a file that a port filled in."""

import json
import re

import pytest

import miracl_core as mc
from miracl_core._cli import main
from miracl_core.crosscheck import Vectors, _check, check


@pytest.fixture(scope="module")
def text(tmp_path_factory):
    path = tmp_path_factory.mktemp("vectors") / "v.jsonl"
    Vectors("BN158", count=1, edges=False, sections=["fp", "g1", "encodings", "pairing"]).write(
        path
    )
    return path.read_text()


@pytest.fixture
def document(text):
    header, *cases = map(json.loads, text.splitlines())
    return header | {"cases": cases}


@pytest.fixture
def judge(tmp_path):
    def judge(content):
        content = json.dumps(content) if isinstance(content, dict) else content
        (tmp_path / "v").write_bytes(content.encode() if isinstance(content, str) else content)
        return check(tmp_path / "v")

    return judge


def case(document, op):
    return next(case for case in document["cases"] if case["op"] == op)


def diagnosis(failure):
    return re.split("The case was built|Each failure of", failure.advice)[0].strip()


def respelled(text, spell):
    header, cases = text.split("\n", 1)
    return header + "\n" + re.sub(r'"(0x)?([0-9a-f]{3,})"', lambda m: f'"{spell(m)}"', cases)


SAVED = {
    "as written": lambda text: text,
    "upper case": lambda text: respelled(text, lambda m: m[0][1:-1].upper()),
    "0x on all": lambda text: respelled(text, lambda m: "0x" + m[2]),
    "0x on none": lambda text: respelled(text, lambda m: m[2]),
    "leading zeros": lambda text: respelled(text, lambda m: ("000" if m[1] else "") + m[2]),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "CRLF and blank lines": lambda text: text.replace("\n", "\r\n\r\n"),
    "reordered": lambda text: "\n".join([(lines := text.splitlines())[0], *lines[:0:-1]]),
}


@pytest.mark.parametrize("how", SAVED)
def test_json_lines_as_people_save_them(judge, text, how):
    report = judge(SAVED[how](text))
    assert (report.ok, report.passed) == (True, text.count("\n") - 1)


@pytest.mark.parametrize("indent", [None, 2, "\t"])
def test_json_with_only_ids_and_outputs_in_any_layout(judge, document, indent):
    cases = [{"id": case["id"], "out": case["out"]} for case in document["cases"]]
    report = judge(json.dumps(document | {"cases": cases}, indent=indent, sort_keys=True))
    assert (report.ok, report.passed) == (True, len(cases))


def test_a_users_curve_needs_only_the_file(tmp_path):
    curve = mc.define_pairing_curve("a small one", family="BN", seed=-7010)
    count = Vectors(curve, count=1, sections=["g2", "pairing"], edges=False).write(
        tmp_path / "v.json"
    )
    assert check(tmp_path / "v.json").passed == count


def test_wrong_answers_name_the_lowest_layer(judge, document):
    E, (x, y) = mc.curve("BN158"), case(document, "g1.add")["out"]
    case(document, "g1.add")["out"] = [x, hex(E.p - int(y, 16))]
    case(document, "pairing.check")["out"] ^= True
    report = judge(document | {"cases": document["cases"][::-1]})
    assert (report.ok, report.failed, report.lowest_layer) == (False, 2, "g1")
    assert "its negative" in report.failures[0].advice
    assert "pairing.check/random-0" in str(report)


def test_an_unreduced_answer_is_wrong_and_the_other_root_is_right(judge, tmp_path):
    p = mc.curve("NIST192").p
    Vectors("NIST192", sections="fp", suite=1).write(tmp_path / "v.json")
    document = json.loads((tmp_path / "v.json").read_text())
    for root in (c for c in document["cases"] if c["op"] == "fp.sqrt" and c["valid"]):
        root["out"] = hex(-int(root["out"], 16) % p)
    assert judge(document)
    case(document, "fp.add")["out"] = hex(p)
    case(document, "fp.inverse").update(out="0x0", valid=True)
    assert [diagnosis(failure) for failure in judge(document).failures] == [
        "Theirs is the same value (not reduced modulo p). A final subtraction may be missing.",
        "It accepted what it must refuse.",
    ]


def test_advice_knows_the_declared_tower(judge, tmp_path):
    options = {"sections": "pairing", "count": 1, "edges": False}
    ours = next(c for c in Vectors("BN158", **options) if c.op == "pairing.pair")
    Vectors("BN158", **options, conventions={"tower": "2-6-12"}).write(tmp_path / "v.json")
    document = json.loads((tmp_path / "v.json").read_text())
    case(document, "pairing.final_exp")["out"] = ["5"] + ["0"] * 11
    case(document, "pairing.pair")["out"] = ours.output
    assert "pairing.pair/random-0 (random). It is not in the declared tower" in str(judge(document))


def test_small_numbers_get_no_advice(judge, tmp_path):
    Vectors("NIST521", sections="fp", count=0, suite=1).write(tmp_path / "v.json")
    document = json.loads((tmp_path / "v.json").read_text())
    next(c for c in document["cases"] if c["out"] == "0x1")["out"] = "0x2"
    assert [diagnosis(failure) for failure in judge(document).failures] == [""]
    assert check(tmp_path / "v", exclude=["fp.add/*"])


def test_a_refusal_is_as_good_as_a_false_verdict(judge, tmp_path):
    Vectors("BN158", sections="mpin", count=1, suite=1).write(tmp_path / "v.json")
    document = json.loads((tmp_path / "v.json").read_text())
    for record in (c for c in document["cases"] if c["op"] == "mpin.verify"):
        record["out"] = "invalid"
    assert [failure.expected for failure in judge(document).failures] == [True]


def test_a_huge_count_with_few_cases_stops_at_once(judge, document):
    assert "lacks fp.add/random-1" in judge(document | {"count": 100_000}).stopped


def test_null_is_skipped_but_something_must_be_compared(judge, document):
    for record in document["cases"][1:]:
        record["out"] = None
    report = judge(document)
    assert (report.ok, report.passed) == (True, 1)
    assert len(report.skipped_operations) == len(document["cases"]) - 1
    document["cases"][0]["out"] = None
    assert not judge(document)
    assert "nothing was compared" in str(judge(document))


@pytest.mark.parametrize("out", [{}, {"out": None}])
def test_a_refusal_or_a_skip_may_be_written_as_in_the_protocol(judge, document, out):
    case(document, "fp.mul").update(out, error="no")
    case(document, "fp.add").update(out, skip=True)
    case(document, "fp.sub").update(error=None, skip=False)
    case(document, "fp.neg").update(out, error="")
    report = judge(document)
    assert {(f.op, f.got, f.detail) for f in report.failures} == {
        ("fp.mul", "invalid", "it said: no"),
        ("fp.neg", "invalid", "it said: "),
    }
    assert report.skipped_operations == ["fp.add"]


def test_a_file_cut_at_a_line_end_fails(judge, text):
    report = judge(text[: text.rindex("\n", 0, -1)])
    assert (report.ok, report.failed) == (False, 0)
    assert "lacks pairing.check/random-0" in report.stopped


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda d: d["cases"][1].update(out=5), r'case 2 \(fp.sub/random-0\), "out".*hex string'),
        (lambda d: d["cases"][0].update(out="0xg"), "case 1 .*hex number"),
        (lambda d: case(d, "g1.add").update(out=["0x1"]), "g1.add.*a list of 2"),
        (lambda d: d["cases"][0]["in"].update(a="0x1"), "case 1 .*not the inputs"),
        (lambda d: d["cases"].append(d["cases"][2]), "also at case 3"),
        (lambda d: d["cases"].append({"id": "x"}), "no case with the id 'x'"),
        (lambda d: d["cases"].insert(3, []), 'case 4: expected an object with an "id"'),
        (lambda d: d.update(version=3), "the header: .*versions 1 and 2 only"),
        (lambda d: d.update(count="1"), "the header: count"),
        (lambda d: d.update(sections=5), "the header"),
        (lambda d: d.pop("seed"), '"seed" is missing'),
        (lambda d: d.pop("format"), "the header: it is missing"),
        (lambda d: d["curve"].update(b="0x1"), "the header"),
    ],
)
def test_unreadable_content_is_placed(judge, document, change, message):
    change(document)
    with pytest.raises(mc.InvalidEncoding, match=message):
        judge(document)


def test_unreadable_text_is_placed(judge, text, monkeypatch):
    for content, message in (
        (text[:-9], f"line {text.count(chr(10))}, column"),
        (b"", "line 1, column 1"),
        (b'{"a": \xff}', "line 1, column 7"),
        ("{}".encode("utf-16")[:-1], "byte 4"),
        ("[" * 100_000, "nested too deeply"),
        (text.replace('"valid"', '"id"', 1), "line 2: the key 'id' appears twice"),
    ):
        with pytest.raises(mc.InvalidEncoding, match=message):
            judge(content)
    monkeypatch.setattr(_check, "MAX_FILE_SIZE", 100)
    with pytest.raises(mc.InvalidEncoding, match="limit is 100"):
        judge(text)


def test_the_commands(tmp_path, capsys):
    path, junit = str(tmp_path / "v.json"), tmp_path / "report.xml"
    write = ["vectors", "P-192", "--seed=s", "--sections=G1, maps", "--limb-bits=28", "--out", path]
    assert (main(write), main(["check", path])) == (0, 0)
    assert (main([*write, "--blank", "--force"]), main(["check", path, "--junit", str(junit)])) == (
        0,
        1,
    )
    assert "nothing was compared" in junit.read_text()
    assert main(["check", path + "x"]) == 2
    assert "No such file" in capsys.readouterr().err
