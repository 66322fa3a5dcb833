"""`--for`: asking mutants of the cases. The clock is a counter, so no test depends on speed."""

import gc
import json
import shlex
import sys
import tracemalloc
from itertools import count, islice
from pathlib import Path
from types import SimpleNamespace

import pytest
from support.curves import IS_WIDE
from support.made_up import toy_section  # noqa: F401

import miracl_core as mc
from miracl_core._cases.stream import Stream
from miracl_core._cli import main
from miracl_core.crosscheck import Vectors, _drive, _soak, crosscheck
from miracl_core.crosscheck._mutate import Mutator
from miracl_core.crosscheck._suite import Plan

pytestmark = pytest.mark.usefixtures("folder")

P = 2**192 - 2**64 - 1


@pytest.fixture(autouse=True)
def a_mutant_a_second(monkeypatch):
    monkeypatch.setattr(_soak, "time", SimpleNamespace(monotonic=count(0, 0.5).__next__))


@pytest.fixture(scope="module")
def usual():
    cases = Vectors("P-192", sections="fp", suite=1)
    return {int(case.inputs["a"], 16) for case in cases if case.op == "fp.neg"}


def run(port, duration=300, **options):
    return crosscheck("P-192", port, duration=duration, **{"sections": "fp", "suite": 1} | options)


@pytest.mark.parametrize(
    ("text", "seconds"), [("90s", 90), ("10m", 600), (" 1.5H", 5400), ("7", 7)]
)
def test_durations(text, seconds):
    assert _drive._seconds(text) == seconds


def test_mutants_follow_from_the_seed_and_shards_share_them_out():
    def seen(duration, **options):
        inputs = []
        report = run({"fp.neg": lambda a: inputs.append(a) or -a % P}, duration, **options)
        assert report.notes == [f"After the usual cases, {duration} mutants were asked."]
        return inputs[-duration:]

    whole = seen(60)
    assert seen(30) == whole[:30] != seen(30, seed="1")
    assert seen(30, shard=(2, 2)) == whole[1::2]
    assert len(set(whole)) > 45


def test_a_fault_beside_an_edge_case_is_found_saved_and_replayed(usual):
    rare = {a + 1 for a in usual} - usual
    port = {"fp.neg": lambda a: -a % P + (a in rare)}
    assert run(port, duration=None)
    (failure,) = run(port, replay_dir="found/here").failures
    assert failure.id.startswith("fp.neg/mutant-")
    (path,) = Path("found/here").iterdir()
    assert json.loads(path.read_text()) == {"op": "fp.neg", "in": failure.inputs}
    assert run(port, replay=path).failures[0].got == failure.got
    Path("file").touch()
    report = run(port, replay_dir="file")
    assert (report.failed, "No replay file" in str(report)) == (1, True)


def test_the_command(capsys):
    source = (
        "import json, sys\rfor q in map(json.loads, sys.stdin):\r"
        " bad = 'mutant-9' in q.get('id', '') or 'replay' in q.get('id', '')\r"
        f" out = hex(-int(q.get('in', {{'a': '0'}})['a'], 16) % {P} + bad)\r"
        " reply = {'id': q.get('id'), 'out': out, 'operations': ['fp.neg']}\r"
        " print(json.dumps(reply), flush=True)"
    )
    words = ["crosscheck", "P-192", "--json", "--sections=fp", "--for", "1m", "--"]
    assert main([*words, sys.executable, "-c", source]) == 1
    (failure,) = json.loads(capsys.readouterr().out)["failures"]
    assert "replay-fp.neg-" in failure["replay"]
    assert main(shlex.split(failure["replay"])[1:]) == 1
    assert failure["inputs"]["a"] in capsys.readouterr().out


def test_a_mutant_may_differ_only_as_the_baseline_says(usual):
    options = {"baseline": "b.json"}
    assert run({"fp.neg": lambda a: -a % P + a % 2}, None, update_baseline=True, **options)
    report = run({"fp.neg": lambda a: -a % P + a % 2}, **options)
    assert (report.ok, "were not compared" in str(report)) == (True, True)
    report = run({"fp.neg": lambda a: (-a % P + a % 2) // (a in usual)}, **options)
    assert report.verdicts == {"fp.neg": {"crash": 1}}


def test_a_known_false_no_excuses_no_false_yes():
    """As a port that is known to refuse some signatures must still fail on a forgery."""
    cases = Vectors("P-192", sections="fp", suite=1)
    usual = {int(case.inputs["a"], 16) for case in cases if case.op == "fp.is_square"}

    def is_square(a):
        return pow(a, P // 2, P) == 1  # It is wrong for 0.

    assert run({"fp.is_square": is_square}, None, baseline="b.json", update_baseline=True).known
    assert run({"fp.is_square": is_square}, baseline="b.json")
    report = run({"fp.is_square": lambda a: is_square(a) or a not in usual}, baseline="b.json")
    assert [(failure.expected, failure.got) for failure in report.failures] == [(False, True)]


@pytest.mark.usefixtures("toy_section")
def test_mutants_are_admitted_fair_and_spare_the_keys_of_schemes():
    lists, signatures = [], set()

    def dot(xs, ys):
        lists.append((xs, ys))
        return int("") if 13 in xs else sum(x * y for x, y in zip(xs, ys, strict=True))

    port = {"toy.dot": dot, "toy.verify": lambda sig, msg: signatures.add(sig) or sig == msg}
    report = run(port, 1000, sections="toy", lacks=["zero-scalar", "empty-list"], max_terms=4)
    assert (report.ok, signatures) == (True, {b"a", b"same"})
    assert {len(xs) for xs, _ in lists} == {1, 2, 3, 4}
    assert not any(1 in xs or 0 in ys for xs, ys in lists)


@pytest.mark.filterwarnings("ignore:.*bits of security")
@pytest.mark.parametrize(
    ("name", "sections"),
    [("BN158", None if IS_WIDE else ["fp2", "g1", "gt"]), ("C25519", ["g1", "encodings"])]
    + [("K163", ["fp", "g1", "encodings", "maps"])]
    + [(name, None) for name in ("RISTRETTO255", "BANDERSNATCH", "NIST256") if IS_WIDE],
)
def test_every_kind_of_input_has_mutants_that_can_be_replayed(name, sections):
    plan = Plan(name, sections=sections, suite=2 if IS_WIDE else 1, count=2)
    for section, operation in plan.operations():
        stream, cases = Stream(operation.name), islice(plan.cases(section, operation), 50)
        mutator = Mutator(operation, cases, plan.conventions.radix, stream)
        found = [m[1] for _ in range(12) if (m := mutator.mutant(stream))]
        assert found, operation.name
        for values in found:
            inputs = operation.normal_inputs(operation.write(values))
            assert operation.answer(operation.load(inputs)) == operation.answer(values)
            if operation.name == "g1.mul":
                assert values[0].in_subgroup()
                assert 0 <= values[1] < plan.curve.order


@pytest.mark.memory
def test_memory_stays_flat():
    calls, sizes = count(), []

    def neg(a):
        if next(calls) % 1000 == 999:
            gc.collect()
            sizes.append(tracemalloc.get_traced_memory()[0])
        return -a % P + a % 2  # Half of the answers are known differences.

    order = mc.curve("P-192").order
    port = {"fp.neg": neg, "fr.neg#a": lambda a: -a % order}
    options = {"sections": ["fp", "fr"], "baseline": "b.json"}
    assert run(port, None, update_baseline=True, **options)
    tracemalloc.start()
    try:
        assert run(port, 8500, **options)
    finally:
        tracemalloc.stop()
    # One pointer kept for each mutant would be 48 kB.
    assert len(sizes) == 4
    assert sizes[-1] - sizes[0] < 10_000
