"""Judging a vector file that a port has filled in."""

import os
import re
from collections.abc import Iterable
from typing import BinaryIO

from .._base import strict_json
from .._base.arguments import as_bool
from .._base.errors import InvalidEncoding, InvalidParameter
from .._base.files import read_within
from .._base.text import as_text
from .._cases.kinds import INVALID, Json, placed
from .._params import catalog
from .._params.record import parse
from .._registry import instance
from ._compact import read_inputs
from ._exclusions import Exclusions
from ._judge import Jury
from ._known import Known
from ._limits import Limits
from ._operation import Operation
from ._report import Report, Tally
from ._session import Question, Reply
from ._suite import FORMAT, VERSION, Pending, Plan

MAX_FILE_SIZE = 2**28
_MISSING = "the file lacks {}: was it cut short? To skip a case, leave it in with a null output"

_Placed = dict[str, tuple[str, dict[str, Json]]]
"""Each case by its id, with where it is in the file."""


def _is_lines(first: str) -> bool:
    try:
        header = strict_json.loads(first)
    except InvalidParameter:
        return False
    return isinstance(header, dict) and "cases" not in header


def _line(number: int, line: str) -> tuple[str, Json]:
    with placed(place := f"line {number}"):
        return place, strict_json.loads(line, number)


def _parse(text: str) -> tuple[Json, list[tuple[str, Json]]]:
    """Return the header, and each case with its place. The content says which form it is."""
    # Not splitlines, which would also split at separators that a JSON string may hold.
    ends = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    lines = [(number, line) for number, line in enumerate(ends, 1) if line.strip()]
    if lines and _is_lines(lines[0][1]):
        cases = [_line(number, line) for number, line in lines[1:]]
        return strict_json.loads(lines[0][1]), cases
    header = strict_json.loads(text)
    if not isinstance(header, dict) or not isinstance(header.get("cases"), list):
        raise InvalidEncoding('expected an object with a list of "cases", or JSON Lines')
    return header, [(f"case {number}", case) for number, case in enumerate(header["cases"], 1)]


def _plan(header: dict[str, Json]) -> Plan:
    if header.get("format") != FORMAT:
        raise InvalidEncoding(f'it is missing, or its "format" is not "{FORMAT}"')
    if header.get("version") not in (1, VERSION):
        raise InvalidEncoding(f"this release reads versions 1 and {VERSION} only")
    keys = ("seed", "count", "sections", "conventions", "edges", "suite")
    if missing := [key for key in ("curve", *keys) if header.get(key) is None]:
        raise InvalidEncoding(f'"{missing[0]}" is missing')
    if not catalog.facts(params := parse(header["curve"])).is_built_in:
        if params.built_in:
            raise InvalidEncoding(f"this release has no such built-in curve as {params.name!r:.70}")
        from .._define.records import from_record  # noqa: PLC0415 (slow to import)

        params = from_record(header["curve"])
    options = {
        key: header[key] for key in (*keys, "max_terms", "lacks") if header.get(key) is not None
    }
    return Plan(instance(params), **options)


def _check_seed(seed: str, text: str) -> None:
    """Refuse a seed with a byte that is not UTF-8, as that would change every case."""
    if any(stray in text for stray in set(re.findall("[\udc80-\udcff]", seed))):
        raise InvalidEncoding("the seed has a byte that is not UTF-8: save the file as UTF-8")


def _by_id(cases: list[tuple[str, Json]]) -> _Placed:
    found: _Placed = {}
    for place, case in cases:
        if not isinstance(case, dict) or not isinstance(case.get("id"), str):
            raise InvalidEncoding(f'{place}: expected an object with an "id"')
        if (key := case["id"].strip()) in found:
            raise InvalidEncoding(f"{place}: the id {key!r:.80} is also at {found[key][0]}")
        found[key] = place, case
    return found


def _answer(case: Pending, place: str, record: dict[str, Json]) -> tuple[Question, Reply]:
    question, operation = Question(case), case.operation
    with placed(f'{place} ({case.id}), "in"'):
        if "in" in record and read_inputs(operation, record["in"]) != question.inputs:
            raise InvalidEncoding("these are not the inputs that the header gives")
    with placed(f'{place} ({case.id}), "out"'):
        if (error := record.get("error")) is not None:  # The file's own answer may remain.
            return question, Reply(INVALID, f"it said: {error!s:.300}")
        return question, Reply(operation.normal_output(record["out"]))


def _judge(
    plan: Plan, theirs: _Placed, jury: Jury, is_excluded: Exclusions, limits: Limits
) -> None:
    def judge(section: str, operation: Operation) -> None:
        name, counts = operation.name, jury.tally.of(section, operation.name)
        for case in plan.kept(section, operation):
            if case.id not in theirs:
                # A port that died halfway leaves just such a file, and must not pass.
                jury.tally.stopped = _MISSING.format(case.id)
                return
            place, record = theirs.pop(case.id)
            if (
                is_excluded(case.id)
                or is_excluded(name)
                or not limits.allow(operation, case.values)
            ):
                jury.pass_over(name, case)
            elif record.get("error") is None and (record.get("out") is None or record.get("skip")):
                jury.skip(name, case)
            elif jury.is_failure(name, *(answer := _answer(case, place, record))):
                jury.fail(name, *answer, replay=str)
        if not counts["passed"] and not counts["failed"] and not counts["known"]:
            counts.update(absent=1, skipped=-counts["skipped"])

    for section, operation in plan.operations():
        judge(section, operation)
        if jury.tally.stopped:
            return
    for key, (place, _) in theirs.items():
        raise InvalidEncoding(f"{place}: the header gives no case with the id {key!r:.80}")


def check(
    path: str | os.PathLike[str],
    *,
    max_terms: int | None = None,
    lacks: Iterable[str] = (),
    exclude: Iterable[str] = (),
    baseline: str | os.PathLike[str] | None = None,
    update_baseline: bool = False,
) -> Report:
    """Judge the outputs that a port has written into a vector file.

    The right answers are worked out again from the file's header. A case whose output is null is
    skipped, but one that is missing fails the run, as the port may have died halfway.

    Args:
        path: A JSON or JSON Lines file from `Vectors.write`, of at most 256 MiB.
        max_terms: Skip the cases that have a longer list than this.
        lacks: Skip the cases that lean on these contracts, as for `Vectors`.
        exclude: Shell-style patterns of operations or case ids to skip, such as "g1.mul/edge-0".
        baseline: A file of known differences, as for `crosscheck`.
        update_baseline: Whether to write what is found into that file, or make it.

    Returns:
        A `Report`, which is true for a pass.

    Raises:
        InvalidEncoding: The file or the baseline is malformed, or the file's cases are not those of
            its header. The message gives the place and the cause.
        InvalidParameter: An option is out of range, an exclusion matches nothing, or the baseline
            is missing.
        OSError: The file cannot be read.

    Example:
        >>> from miracl_core import crosscheck
        >>> crosscheck.Vectors("NIST256", sections=["fp"], count=1, edges=False).write("v.json")
        16
        >>> crosscheck.check("v.json")
        <Report on NIST256: 16 passed, 0 failed, 0 skipped>
    """
    options = max_terms, lacks, exclude, baseline, update_baseline
    with open(path, "rb") as file:
        return check_file(file, os.fspath(path), *options)


def check_file(
    file: BinaryIO,
    name: str,
    max_terms: int | None,
    lacks: Iterable[str],
    exclude: Iterable[str],
    baseline: str | os.PathLike[str] | None,
    update_baseline: bool,
) -> Report:
    limits, is_excluded, tally = Limits(max_terms, lacks), Exclusions(exclude), Tally()
    if as_bool(update_baseline, "update_baseline") and baseline is None:
        raise InvalidParameter("there is no baseline to update: name its file")
    with placed(name):
        if (data := read_within(file, MAX_FILE_SIZE)) is None:
            raise InvalidEncoding(f"the limit is {MAX_FILE_SIZE} bytes")
        header, cases = _parse(text := as_text(data))
        with placed("the header"):
            plan = _plan(header)
            _check_seed(header["seed"], text)
    is_excluded.check(plan, lambda operation: ())
    known = None if baseline is None else Known(os.fspath(baseline), plan, tally, update_baseline)
    with placed(name):
        _judge(plan, _by_id(cases), Jury(tally, known), is_excluded, limits)
    if known and not tally.stopped:
        names = {op.name for _, op in plan.operations() if not is_excluded(op.name)}
        known.sweep(lambda op: op in names or None, is_excluded)
        known.conclude()
    return Report(plan.curve.name, name, tally)
