"""Driving a port, well-behaved or not."""

import io
import json
import re
import shlex
import subprocess
import sys
import time
import xml.etree.ElementTree as ET
from pathlib import Path

import pytest
from support.curves import ROOT

import miracl_core as mc
from miracl_core._cli import main
from miracl_core.crosscheck import Vectors, _pipes, _port, _run, crosscheck

PORT = [sys.executable, "-I", str(Path(__file__).with_name("unruly_port.py"))]


def drive(*arguments, **options):
    return crosscheck("NIST192", [*PORT, *arguments], **options)


@pytest.fixture(params=[_pipes.Pipes, _pipes.ThreadedPipes], ids=["native", "threaded"])
def each_transport(request, monkeypatch):
    monkeypatch.setattr(_pipes, "Pipes", request.param)


def size(limb_bits):
    vectors = Vectors("NIST192", sections="fp", conventions={"limb_bits": limb_bits})
    return sum(case.op in ("fp.add", "fp.mul") for case in vectors)


@pytest.mark.usefixtures("each_transport")
@pytest.mark.parametrize("mode", ["right", "chatter", "nulls"])
def test_a_right_port_passes_on_its_own_radix_and_the_rest_is_skipped(mode):
    report = drive(mode)
    assert (report.ok, report.passed, report.lowest_layer) == (True, size(48), None)
    assert {"fp.sub", "g1.add"} <= set(report.skipped_operations)
    assert "fp.add" not in report.skipped_operations


@pytest.mark.parametrize(("mode", "is_state"), [("stale", True), ("wrong for large a", False)])
def test_a_failure_that_earlier_requests_cause_is_named(mode, is_state):
    failure = drive(mode, edges=False).failures[0]
    assert ("kept between calls" in failure.detail) == is_state
    assert ("shrunk" in failure.reason) != is_state


def test_the_callers_conventions_win():
    assert drive("right", conventions={"limb_bits": 16}).passed == size(16) != size(48)


def test_skipped_cases_are_counted():
    report = drive("skip")
    assert report.ok
    assert report.passed < report.skipped == size(48) - report.passed


def test_a_run_that_compared_nothing_fails():
    report = drive("nothing")
    assert not report
    assert "nothing was compared" in str(report)
    assert "no operation of this curve in suite 1: fp.sum" in str(report)
    assert ET.fromstring(report.to_junit())[0].get("errors") == "1"


def test_shards_share_out_all_cases():
    whole = drive("wrong for large a")
    parts = [drive("wrong for large a", shard=(i, 3)) for i in (1, 2, 3)]
    assert sum(part.passed for part in parts) == whole.passed
    assert sum(part.failed for part in parts) == whole.failed
    assert all(abs(3 * (part.passed + part.failed) - size(48)) < 3 for part in parts)


def test_the_first_failure_is_shrunk_and_its_command_replays_it(capsys):
    report = drive("wrong for large a", edges=False, conventions={"limb_bits": 32})
    failure = report.failures[0]
    assert (report.lowest_layer, failure.op, failure.inputs["b"]) == ("fp", "fp.mul", "0x0")
    assert failure.inputs["a"] == hex(2**100)
    assert (failure.expected, failure.got) == ("0x0", "0x1")
    _, *words = shlex.split(failure.replay)
    assert main(["--json", *words]) == 1
    replayed = json.loads(capsys.readouterr().out)
    assert [(f["inputs"], f["got"]) for f in replayed["failures"]] == [(failure.inputs, "0x1")]
    assert main([*words[:-1], "right"]) == 0


@pytest.mark.parametrize(
    ("mode", "verdict", "detail"),
    [
        ("crash", "crash", "status 1; on stderr: the stack broke"),
        ("flood", "flood", "a line of over 1049"),
        ("garbage", "garbage", r"\xff debug: here"),
        ("deep", "garbage", "not a JSON object"),
        ("wrong id", "garbage", 'the same "id"'),
    ],
)
@pytest.mark.usefixtures("each_transport")
def test_a_broken_port_gets_a_verdict_and_is_started_again(mode, verdict, detail):
    report = drive(mode, edges=False, count=1, sections="fp")
    assert report.verdicts == {"fp.add": {verdict: 1}, "fp.mul": {verdict: 1}}
    assert detail in report.failures[0].detail


def test_crashes_in_one_operation_hide_no_other_and_come_first(monkeypatch):
    monkeypatch.setattr(_run, "OPERATION_BREAKDOWNS", 4)
    report = drive("crash in add", sections="fp")
    assert list(report.verdicts["fp.add"].items()) == [("crash", 4), ("mismatch", 7)]
    assert list(report.verdicts["fp.mul"]) == ["mismatch"]
    assert (report.stopped, report.operations["fp.add"]["skipped"] > 0) == ("", True)
    assert "The rest of fp.add was skipped" in str(report)
    kept = [f["verdict"] for f in report.to_json()["failures"] if f["op"] == "fp.add"]
    assert (kept[0], kept[-1], len(kept)) == ("crash", "mismatch", 5)
    assert "fp.add: 4 crash, 7 mismatch" in str(report)
    assert ET.fromstring(report.to_junit()).find(".//failure").get("type") == "crash"
    assert all(words in str(report) for words in ("panic: first words", "last words"))
    assert len(str(report)) < 6000
    if sys.platform != "win32":  # There a thread reads each pipe, and one may lag.
        assert "status 2; on stderr: panic: first words" in report.failures[0].detail


def test_a_baseline_holds_more_crashes_than_a_run_would_bear(tmp_path, monkeypatch):
    monkeypatch.setattr(_run, "OPERATION_BREAKDOWNS", 2)
    options = {"sections": "fp", "edges": False, "count": 3, "baseline": tmp_path / "b.json"}
    assert drive("crash", **options, update_baseline=True)
    report = drive("crash", **options)
    assert (report.ok, report.known, report.skipped) == (True, 6, 0)


def test_a_port_that_always_crashes_or_hangs_is_soon_given_up(monkeypatch, tmp_path):
    report = drive("always crash", sections="fp")
    assert (report.failed, "all 20 cases" in report.stopped) == (20, True)
    monkeypatch.setattr(_run, "RUN_TIMEOUTS", 3)
    reply = _port.Port.reply
    # Only "hello" gets the time that starting Python takes.
    monkeypatch.setattr(
        _port.Port, "reply", lambda self, s, *case: reply(self, 0.01 if case else s, *case)
    )
    report = drive("hang", sections="fp")
    assert report.verdicts == {"fp.add": {"timeout": 2}, "fp.mul": {"timeout": 1}}
    assert "timed out 3 times" in report.stopped
    # Each update keeps the timeouts that it found, so a few of them find all.
    options = {"sections": "fp", "edges": False, "count": 2, "baseline": tmp_path / "b.json"}
    assert "update again" in drive("hang", **options, update_baseline=True).stopped
    assert drive("hang", **options, update_baseline=True)
    report = drive("hang", **options)
    assert (report.ok, report.known) == (True, 4)


@pytest.mark.usefixtures("each_transport")
def test_a_crash_is_no_timeout_when_a_child_keeps_the_output_open():
    script = (
        'import subprocess, sys; input(); print(\'{"operations": ["fp.add"]}\'); input(); '
        "subprocess.Popen([sys.executable, '-S', '-c', 'input()'], stdout=sys.stdout); sys.exit(7)"
    )
    options = {"sections": "fp", "edges": False, "count": 1, "timeout": 2}
    (failure,) = crosscheck("P-192", [sys.executable, "-S", "-u", "-c", script], **options).failures
    assert (failure.verdict, failure.detail) == ("crash", "it exited with status 7")


@pytest.mark.usefixtures("each_transport")
@pytest.mark.parametrize("mode", ["leak", "slow leak"])
def test_a_bad_exit_fails_the_run_and_updates_nothing(mode, tmp_path):
    report = drive(mode, baseline=tmp_path / "b.json", update_baseline=True)
    assert (report.ok, report.failed, list(tmp_path.iterdir())) == (False, 0, [])
    assert "status 1; on stderr: 8 bytes leaked" in report.stopped


def test_known_differences_can_be_excluded():
    whole = drive("wrong for large a", count=0)
    assert whole.operations["fp.mul"]["failed"] == whole.failed > 5
    assert "fp.mul" in drive("wrong for large a", exclude=["*.mul"]).skipped_operations
    report = drive("wrong for large a", count=0, exclude=[whole.failures[1].id])
    assert (report.failed, report.skipped) == (whole.failed - 1, 1)


def test_json_numbers_are_refused():
    failure = drive("number").failures[0]
    assert (failure.verdict, "hex string" in failure.detail) == ("garbage", True)


@pytest.mark.parametrize(
    ("mode", "cause"),
    [
        ("no curve", "only P-256"),
        ("no list", "no list"),
        ("bad convention", "limb_bits"),
        ("no room", "radix"),
        ("bad contract", "unknown contract 'long-tags'; they are empty-list, "),
        ("bad variant", "a variant's name"),
    ],
)
def test_a_bad_hello(mode, cause):
    report = drive(mode)
    assert not report
    assert cause in report.stopped


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] not in "ZX"
    except OSError:
        return False


def all_end(file):
    """A killed process takes a moment to go. Left alone, these would run for a minute."""
    pids = file.read_text().split()
    for _ in range(200):
        if not any(map(is_running, pids)):
            return len(pids) == 2
        time.sleep(0.05)
    return False


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
class TestCleaningUp:
    def test_after_a_hang(self, tmp_path):
        request = {"op": "fp.add", "in": {"a": "1", "b": "2"}}
        report = drive("hang", tmp_path / "pids", timeout=3, replay=request)
        assert [failure.verdict for failure in report.failures] == ["timeout"]
        assert all_end(tmp_path / "pids")

    def test_a_port_that_will_not_leave(self, tmp_path):
        report = drive("linger", tmp_path / "pids", timeout=5)
        assert (report.ok, "did not exit when its input ended" in str(report)) == (True, True)
        assert all_end(tmp_path / "pids")

    def test_when_the_job_is_cancelled(self, tmp_path):
        pids = tmp_path / "pids"
        command = ["-m", "miracl_core", "crosscheck", "NIST192", "--", *PORT, "hang", pids]
        with subprocess.Popen([sys.executable, *command]) as process:
            while process.poll() is None and not (pids.exists() and pids.read_text()):
                time.sleep(0.02)
            process.terminate()
        assert process.returncode == 130
        assert all_end(pids)


def test_a_ports_text_stays_text():
    report = drive("markup")
    assert all(line.isprintable() and not line.startswith("::") for line in str(report).split("\n"))
    root = ET.fromstring(report.to_junit())
    tags = {"testsuites", "testsuite", "testcase", "failure", "skipped"}
    assert {node.tag for node in root.iter()} == tags
    assert r"</failure>]]><a href='x'>&\x1b[2J\x00\ud800" in root.find(".//failure").text
    assert root[0].get("failures") == "2"


def test_a_replay_line_stays_one_line_and_keeps_the_timeout():
    command = [PORT[0], "-X", "a\n::error::\x1b[2J", *PORT[1:], "wrong for large a"]
    report = crosscheck("NIST192", command, sections="fp", edges=False, timeout=19.5)
    assert all(line.isprintable() and not line.startswith("::") for line in str(report).split("\n"))
    assert "--timeout=19.5 " in report.failures[0].replay


def test_a_failure_from_a_reports_json_is_replayed_with_its_own_inputs():
    asked = []
    port = {"fp.neg": lambda a: asked.append(a) or 1}
    found = crosscheck("NIST192", port, sections="fp", edges=False, seed="other").to_json()
    failure = found["failures"][-1]
    asked.clear()
    assert not crosscheck("NIST192", port, replay=failure)
    assert asked == [int(failure["inputs"]["a"], 16)]


def test_an_answer_that_only_looks_like_an_int_is_garbage():
    class Array:
        def __index__(self):
            raise TypeError("only an array of one item is an index")

    report = crosscheck("NIST192", {"fp.neg": lambda a: Array()}, sections="fp", edges=False)
    assert list(report.verdicts["fp.neg"]) == ["garbage"]


@pytest.mark.parametrize(
    ("command", "options", "error", "message"),
    [
        ("python port.py", {}, TypeError, "list of arguments"),
        ([], {}, mc.InvalidParameter, "empty"),
        (PORT, {"shard": (1,)}, mc.InvalidParameter, "a pair"),
        (["./no-such-port"], {}, mc.InvalidParameter, "cannot run './no-such-port'"),
        (PORT, {"shard": (3, 2)}, mc.InvalidParameter, "from 1 to 2"),
        (PORT, {"lacks": ["x"]}, mc.InvalidParameter, "unknown contract.*long-tag"),
        (PORT, {"max_terms": 0}, mc.InvalidParameter, "max_terms"),
        (PORT, {"update_baseline": True}, mc.InvalidParameter, "no baseline to update"),
        (PORT, {"timeout": float("nan")}, mc.InvalidParameter, "timeout"),
        ([*PORT, "right"], {"replay": {"op": "x", "in": {}}}, mc.InvalidParameter, "no operation"),
        ([*PORT, "right"], {"replay": {"op": "fp.add", "in": {}}}, mc.InvalidEncoding, "a, b"),
    ],
)
def test_the_callers_mistakes_raise(command, options, error, message):
    with pytest.raises(error, match=message):
        crosscheck("NIST192", command, **options)


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_the_command_and_its_progress_bar(tmp_path, capsys, monkeypatch):
    junit = tmp_path / "report.xml"
    words = ["crosscheck", "P-192", "--shard=2/4", f"--junit={junit}", "--", *PORT, "right"]
    assert main(words) == 0
    assert capsys.readouterr().err == ""
    assert ET.parse(junit).find(".//testcase").attrib == {
        "classname": "NIST192.fp",
        "name": "fp.add",
    }
    assert (main(words[:2]), main([*words[:2], "--shard=2", *words[4:]])) == (2, 2)
    assert main([*words[:2], f"--junit={tmp_path}/no/x", "--", "./no-such-port"]) == 2
    assert "no/x: No such file" in capsys.readouterr().err
    monkeypatch.setattr("sys.stderr", terminal := Terminal())
    main(words)
    assert re.search(r"\[#+ +\] \d+/\d+", terminal.getvalue())


def test_a_failure_stays_one_when_nobody_reads_the_report():
    command = ["-m", "miracl_core", "crosscheck", "NIST192", "--", *PORT, "nothing"]
    with subprocess.Popen([sys.executable, *command], stdout=subprocess.PIPE) as process:
        process.stdout.close()
    assert process.returncode == 1


def test_the_guides_adapter_gets_the_guides_report():
    guide = (ROOT / "docs" / "porting.md").read_text(encoding="utf-8")
    source, shown = (
        re.search(f"```{kind}\n(.*?)```", guide, re.S)[1] for kind in ("python", "text")
    )
    report = crosscheck("ED25519", [sys.executable, "-c", source], sections="fp")
    assert shown.rstrip() in str(report)
    assert {failure.op for failure in report.failures} == {"fp.add", "fp.mul"}
