"""Writing vectors as JSON, JSON Lines or a C header, one case at a time."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable, Iterator

from .._base.atomic import replacing
from .._base.errors import InvalidParameter
from .._base.files import Place
from ._c_header import c_header
from ._compact import compact_inputs
from ._suite import Case, Plan

Progress = Callable[[int, int], None]
"""Is told how many operations are done, and how many there are."""


def _records(plan: Plan, cases: Iterable[Case], blank: bool) -> Iterator[str]:
    operations = {op.name: op for _, op in plan.operations()}
    aims = {aim: number for number, aim in enumerate(plan.aims())}
    for case in cases:
        record = {"id": case.id, "op": case.op, "reason": case.reason, "valid": case.valid}
        record |= {"in": case.inputs, "out": None if blank else case.output}
        if plan.version > 1:
            record |= {
                "in": compact_inputs(operations[case.op], case.inputs),
                "aim": aims[case.aim],
            }
            record |= {"contracts": case.contracts} if case.contracts else {}
            record |= {"alternatives": case.alternatives} if case.alternatives and not blank else {}
        yield json.dumps(record)


def _json_lines(plan: Plan, cases: Iterable[Case], blank: bool) -> Iterator[str]:
    yield json.dumps(plan.header) + "\n"
    yield from (record + "\n" for record in _records(plan, cases, blank))


def _json(plan: Plan, cases: Iterable[Case], blank: bool) -> Iterator[str]:
    yield "{\n" + "".join(f' "{k}": {json.dumps(v)},\n' for k, v in plan.header.items())
    yield ' "cases": ['
    records = enumerate(_records(plan, cases, blank))
    yield from (f"{',' if i else ''}\n  {record}" for i, record in records)
    yield "\n ]\n}\n"


FORMATS = {"json": _json, "jsonl": _json_lines, "h": c_header}


def write(
    plan: Plan,
    place: Place,
    name: str | None,
    blank: bool,
    overwrite: bool,
    progress: Progress,
) -> int:
    if not name and not isinstance(place, int):
        name = os.path.splitext(place)[1][1:].lower()
    if name not in FORMATS:
        raise InvalidParameter("the format, or else the file's suffix, must be json, jsonl or h")
    written = 0

    def cases() -> Iterator[Case]:
        nonlocal written
        operations = plan.operations()
        for done, (section, operation) in enumerate(operations):
            progress(done, len(operations))
            for pending in plan.kept(section, operation):
                written += 1
                yield pending.solved()

    with replacing(place, overwrite=overwrite) as file:
        for text in FORMATS[name](plan, cases(), blank):
            file.write(text.encode("ascii"))
    return written
