"""What a port declares and is then asked; ports in Python; shrinking, advice and replay."""

import json
import random
import shlex
import sys
import xml.etree.ElementTree as ET

import pytest
from support.made_up import TERMS, toy_section  # noqa: F401

import miracl_core as mc
from miracl_core._cli import main
from miracl_core.crosscheck import Vectors, _compact, _port, crosscheck, operation_tests

pytestmark = pytest.mark.usefixtures("folder")
toy = pytest.mark.usefixtures("toy_section")

# It logs each request. With "wrong" it errs in all, and otherwise only echoes.
RECORDER = """
import json, sys
for line in sys.stdin:
    request = json.loads(line)
    if request["op"] == "hello":
        reply = json.loads(sys.argv[1])
    else:
        print(line, end="", file=open("asked", "a"))
        msg = request["in"].get("msg")
        reply = {"out": msg} if isinstance(msg, str) and "echo" in line else {"skip": True}
        reply = {"id": request["id"]} | ({"error": "no"} if "wrong" in sys.argv else reply)
    print(json.dumps(reply), flush=True)
""".replace("\n", "\r")


def recorder(hello, *more):
    return [sys.executable, "-I", "-S", "-c", RECORDER, json.dumps(hello), *more]


def asked(hello, **options):
    open("asked", "w").close()
    report = crosscheck("P-192", recorder(hello), count=0, sections="toy", **options)
    assert not report.failed, str(report)
    with open("asked") as file:
        return {request["id"]: request for request in map(json.loads, file)}


def dot(xs, ys):
    if 13 in xs:
        raise ValueError
    return sum(x * y for x, y in zip(xs, ys, strict=True))


def run(port, **options):
    return crosscheck("P-192", port, **{"sections": "toy", "count": 1} | options)


@toy
def test_a_pattern_stands_for_the_ports_suite_and_a_name_for_any():
    def operations(hello):
        return {request["op"] for request in asked(hello, max_terms=9).values()}

    assert operations({"operations": ["toy.*"]}) == {"toy.dot", "toy.verify"}
    assert operations({"operations": ["toy.e*"], "suite": 3}) == {"toy.echo"}
    variants = operations({"operations": ["toy.echo", "*.dot#glv", "toy.echo#b", "toy.e*#c"]})
    assert variants == {"toy.echo", "toy.dot#glv", "toy.echo#b"}


@toy
def test_long_inputs_are_compact_only_for_a_port_that_asks():
    hello = {"operations": ["toy.dot", "toy.echo"]}
    plain, short = asked(hello), asked(hello | {"compact": True})
    assert len(plain["toy.dot/size-0"]["in"]["xs"]) == TERMS
    assert len(plain["toy.echo/size-0"]["in"]["msg"]) > _port.MAX_LINE  # And its echo was no flood.
    assert short["toy.dot/size-0"]["in"]["xs"] == {"cycle": ["0x2", "0x3", "0x2"], "length": TERMS}
    assert short["toy.echo/size-0"]["in"] == {"msg": {"cycle": "616263", "length": 699_999}}
    assert all(short[key] == plain[key] for key in plain if "size" not in key)


@toy
def test_a_large_case_gets_more_time(monkeypatch):
    allowed, reply = [], _port.Port.reply
    monkeypatch.setattr(
        _port.Port, "reply", lambda self, s, *case: allowed.append(s) or reply(self, s, *case)
    )
    asked({"operations": ["toy.dot"]}, timeout=30)
    assert [round(seconds) for seconds in allowed] == [30] * 5 + [1299]


@toy
def test_limits_from_the_port_and_the_caller():
    def labels(hello, **options):
        found = asked({"operations": ["toy.dot#a"]} | hello, **options)
        return " ".join(key.removeprefix("toy.dot#a/") for key in found)

    assert labels({"max_terms": 1, "lacks": ["empty-list:g1.*"]}) == "edge-0 edge-1 edge-2"
    hello = {"max_terms": 1, "lacks": ["zero-scalar:*.dot"]}
    assert labels(hello, max_terms=2, lacks="empty-list:*#a") == "edge-2 edge-3"


def test_the_period_is_the_least_one_and_expands_to_the_same():
    rng = random.Random(1)
    for _ in range(2000):
        text = ("".join(rng.choices("ab", k=rng.randint(1, 9))) * 20)[: rng.randint(1, 20)]
        periods = [p for p in range(1, len(text) // 2 + 1) if text[p:] == text[:-p]]
        assert _compact._period(text) == min(periods, default=None)
    for data in ("ab" * 900 + "aa", "0x" + "1" * 2000, [["0x1", "0x2"]] * 7):
        assert _compact.compact(data) is data
    for data in (
        "a" * 2002,
        "aabbaa" * 400 + "aa",
        [["0x1"], "infinity", ["0x1"]] * 99 + [["0x1"]],
    ):
        assert len(json.dumps(short := _compact.compact(data))) < 70
        assert _compact._expanded(short) == data


@toy
@pytest.mark.parametrize(
    ("xs", "message"),
    [
        ({"cycle": ["1"], "length": 2**20 + 1}, "from 0 to 1048576"),
        ({"cycle": ["1"], "length": True}, "whole number"),
        ({"cycle": ["1" * 4000], "length": 2**20}, "written out"),
        ({"cycle": [], "length": 1}, "empty"),
        ({"cycle": ["1"]}, '"length"'),
        ({"cycle": "11", "length": 2}, "a list"),
    ],
)
def test_a_bad_compact_form(xs, message):
    with pytest.raises(mc.InvalidEncoding, match=message):
        run({"toy.dot": dot}, replay={"op": "toy.dot", "in": {"xs": xs, "ys": []}})


def test_functions_take_and_give_plain_values():
    E, seen = mc.curve("BN158"), []

    def neg(p):
        seen.append(p)
        return p and (p[0], [-c % E.p for c in p[1]])

    def in_place(p):
        if p:
            p[1][:] = neg(p)[1]
        return p

    port = {"g2.neg": neg, "g2.neg#a": in_place, "g2.neg#b": in_place}
    report = crosscheck(E, port, sections=["g2"], suite=1)
    assert (report.ok, list(report.operations)) == (True, list(port))
    assert None in seen
    assert [list(c.to_ints()) for c in (E.G2.generator.x, E.G2.generator.y)] in seen


@toy
@pytest.mark.parametrize(
    ("function", "verdict", "detail"),
    [
        (lambda msg: {}[msg], "crash", "in <lambda>"),
        (lambda msg: sys.exit(0), "crash", "SystemExit"),
        (lambda data: data, "crash", "unexpected keyword argument 'msg'"),
        (lambda msg: int("x"), "mismatch", "it said: invalid literal"),
        (lambda msg: msg.hex(), "garbage", "expected bytes"),
        (lambda msg: 1 << 99999, "garbage", "expected bytes"),
        (lambda msg: None, "garbage", "got None"),
    ],
)
def test_a_functions_verdicts(function, verdict, detail):
    report = run({"toy.echo": function}, edges=False, count=12)
    assert report.verdicts == {"toy.echo": {verdict: 12}}
    assert detail in report.failures[0].detail


@toy
@pytest.mark.parametrize(
    ("port", "options", "message"),
    [
        ({"toy.dots": dot}, {}, "no operation 'toy.dots'"),
        ({"toy.*": dot}, {}, "no operation"),
        ({"toy.dot": dot}, {"exclude": ["toy.dot", "toy.dots"]}, "'toy.dots' matches no"),
        ({"toy.dot": dot}, {"exclude": "toy.dot/edge-4"}, "matches no"),
        ({"toy.dot": dot}, {"exclude": "toy.dot#glv"}, "matches no"),
        ({"toy.dot": dot}, {"duration": "10 days"}, "like 90s"),
        ({"toy.dot": dot}, {"duration": 0}, "over 0"),
    ],
)
def test_a_name_that_matches_nothing_is_an_error(port, options, message):
    with pytest.raises(mc.InvalidParameter, match=message):
        run(port, **options)


def declaring(*names, suite, **options):
    port = recorder({"operations": ["fp.neg", *names], "suite": suite})
    return run(port, edges=False, **options)


@toy
@pytest.mark.parametrize("sections", [None, "toy"])
@pytest.mark.parametrize(
    "typo", ["fp.mull", "gl.*", "g1.multiply#v", "g1.hash_to_curve", "g1.decode", "g1.hash*"]
)
def test_a_misspelt_operation_fails_a_port_of_suite_2(typo, sections):
    report = declaring(typo, suite=2, sections=sections)
    assert report.stopped == f"the port declares what no curve has: {typo}"
    for suite in (1, 3):
        report = declaring(typo, suite=suite, sections=sections)
        assert (report.stopped, report.notes[0].endswith(f": {typo}")) == ("", True)


@toy
def test_an_operation_of_other_curves_is_only_noted():
    report = declaring("fp48.mul#v", "bls.pop-g?.*", suite=2, sections=None)
    assert report.stopped == ""
    assert report.notes[0] == "Declared, but no operation of this curve: fp48.mul#v, bls.pop-g?.*"


@toy
def test_a_misspelt_key_and_an_operation_that_is_always_skipped_are_noted():
    assert run(recorder({"operations": ["toy.echo", "toy.dot"], "suit": 2}), edges=False).notes == [
        'Ignored in the reply to "hello": suit',
        "The port skipped every case of toy.dot.",
    ]
    assert not run({"toy.dot": lambda xs, ys: dot(xs, ys) if xs else NotImplemented}).notes


@toy
def test_under_pytest_a_misspelt_operation_is_not_passed_over():
    with pytest.raises(mc.InvalidParameter, match=r"fp\.mull"):
        operation_tests("P-192", recorder({"operations": ["fp.add", "fp.mull"], "suite": 2}))


@toy
@pytest.mark.parametrize(
    ("out", "verdicts"), [("true", {}), ('"TRUE"', {}), ("1", {"toy.verify": {"garbage": 1}})]
)
def test_a_reply_is_judged_alike_however_it_is_spaced(out, verdicts):
    for gap in ("", " ", "  "):
        reply = f'{{"id":{gap}"toy.verify/random-0",{gap}"out":{gap}{out}}}'
        script = (
            f"""input(); print('{{"operations": ["toy.verify"]}}'); input(); print({reply!r})"""
        )
        report = run([sys.executable, "-I", "-S", "-u", "-c", script], edges=False)
        assert (report.ok, report.verdicts) == (not verdicts, verdicts)


def test_an_element_stays_a_list_in_a_reports_json():
    a = [hex(mc.curve("BLS12381").p - 1)] * 12
    request = {"op": "fp12.neg", "in": {"a": a}}
    report = crosscheck("BLS12381", {"fp12.neg": lambda a: a}, replay=request)
    assert report.to_json()["failures"][0]["inputs"] == {"a": a}


@toy
def test_a_long_case_that_was_shrunk_has_a_short_replay_line():
    port = {"toy.echo": lambda msg: msg + b"!" * (2500 < len(msg) <= 3000)}
    (failure,) = run(port).failures
    assert (len(failure.inputs["msg"]) < 6000, len(failure.replay) < 100) == (True, True)
    assert run(port, replay={"id": failure.id}).failed == 1


@toy
def test_an_exclusion_may_be_for_another_part_of_the_run():
    exclude = ["fp.add", "fp.add/edge-0", "toy*size-0", "toy.dot#a/random-7"]
    assert run({"toy.dot#a": dot}, exclude=exclude, edges=False)


@toy
def test_a_huge_failure_is_shrunk_cheaply_to_what_is_admitted_and_as_fair():
    terms = []

    def wrong(xs, ys):
        terms.append(len(xs))
        return dot(xs, ys) + (len(xs) > 2)

    (failure,) = run({"toy.dot": wrong}).failures
    assert failure.inputs == {"xs": ["0x0"] * 3, "ys": ["0x1"] * 3}
    assert failure.advice == "The case was built to provoke a lost term."
    assert sum(terms) < 2.1 * TERMS


@toy
def test_reports_are_compact_and_leave_out_absent_layers():
    report = run({"toy.dot": lambda xs, ys: dot(xs, ys) + (len(xs) == TERMS)}, sections=None)
    assert len(report.failures[0].inputs["xs"]) == TERMS
    for text in (str(report), json.dumps(report.to_json()["failures"]), report.to_junit().decode()):
        assert ('"cycle"' in text, "fp" in text, len(text) < 3000) == (True, False, True)
    assert len(ET.fromstring(report.to_junit())[0]) == 3


@toy
def test_failures_that_lean_on_contracts_say_how_to_declare_them():
    def strict(xs, ys):
        return dot(xs, ys) if xs and all(ys) else int("")

    advice = run({"toy.dot": strict}, max_terms=9).failures[0].advice
    assert advice.startswith("It refused valid input. The case was built to provoke a slip")
    lacks = advice.removesuffix(".").partition("--lacks ")[2].split(",")
    assert run({"toy.dot": strict}, lacks=lacks, max_terms=9).skipped == 3
    report = run({"toy.dot": lambda xs, ys: strict(xs, ys) + (7 in xs)}, max_terms=9)
    assert (report.failed, "lacks" in str(report)) == (3, False)


def replayed(failure, capsys):
    assert len(failure.replay) < 3000
    assert main(["--json", *shlex.split(failure.replay)[1:]]) == 1
    return json.loads(capsys.readouterr().out)["failures"][0]


@toy
def test_long_cases_have_short_replay_lines(capsys):
    port = recorder({"operations": ["toy.echo#v"], "compact": True}, "wrong")
    _, drawn = run(port, seed="-s", count=0, lacks="identity").failures
    assert replayed(drawn, capsys)["inputs"] == drawn.inputs
    request = {"op": "toy.echo#v", "in": {"msg": {"cycle": "0102", "length": 99_999}}}
    assert replayed(run(port, replay=request).failures[0], capsys)["inputs"] == request["in"]


def test_the_replay_line_has_the_conventions_and_a_programs_curve(capsys, monkeypatch):
    E = mc.define_pairing_curve("-one of mine", family="BN", seed=-7010)
    conventions = {"pairing_power": "10", "final_exp_power": "2x(6x^2+3x+1)", "inv0": True}
    conventions |= {"tower": "2-6-12", "g2_cofactor": "h", "hash": "sha512"}
    port = recorder({"operations": ["pairing.pair"]}, "wrong")
    options = {"sections": "pairing", "edges": False, "count": 1, "conventions": conventions}
    (failure,) = crosscheck(E, port, **options).failures
    monkeypatch.setattr("miracl_core._registry._defined", {})
    assert replayed(failure, capsys)["expected"] == failure.expected


def test_ops_lists_every_operation_with_its_types(capsys):
    assert main(["ops", "BN158"]) == 0
    text = capsys.readouterr().out
    assert "  g2.msm(points: list of G2, scalars: list of integer) -> G2\n" in text
    assert "  pairing.pair(p: G1, q: G2) -> GT\n" in text
    assert main(["ops", "BN158", "--json", "--sections=fp2,g2"]) == 0
    found = {op["name"]: op for op in json.loads(capsys.readouterr().out)["operations"]}
    vectors = Vectors("BN158", sections=["fp2", "g2"], count=1, edges=False)
    assert {op: list(found[op]["inputs"]) for op in found} == {c.op: [*c.inputs] for c in vectors}
    fp2 = {"type": "element", "field": "Fp2", "degree": 2}
    assert found["g2.neg"]["output"] == {"type": "point", "group": "G2", "of": fp2, "length": 2}


@toy
def test_ops_finds_the_contracts(capsys):
    assert main(["ops", "P-192", "--sections=toy", "--contracts"]) == 0
    assert "-> integer  [empty-list, zero-scalar]\n" in capsys.readouterr().out
