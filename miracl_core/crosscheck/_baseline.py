"""A baseline: the file that lists the cases in which a port is known to differ."""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from .._base import strict_json
from .._base.atomic import replacing
from .._base.errors import InvalidEncoding, InvalidParameter
from .._base.files import read_within
from .._base.text import as_text
from .._cases.kinds import INVALID, Json, placed
from ._conventions import whole_number
from ._offer import VARIANT
from ._report import Failure
from ._suite import MAX_COUNT

FORMAT, VERSION = "miracl-core-baseline", 1
MAX_FILE_SIZE, MAX_CASES = 2**24, 2**20
KINDS = ("crash", "timeout", "flood", "garbage", "wrong", "accepted", "refused")
_KEYS = ("format", "version", "curve", "seed", "count", "note", "operations")
_CASES = re.compile(r"([a-z][a-z0-9_]*)-(\d{1,7})(?:\.\.(\d{1,7}))?(?:=([0-9a-f]{6}))?", re.ASCII)
_SPELLED_OUT, _WIDTH = 12, 90


class Difference(NamedTuple):
    kind: str
    """One of `KINDS`: a verdict, or which sort of mismatch."""
    digest: str = ""
    """Of the port's answer, if it gave one. Without it, a listed difference stands for any."""
    reason: str = ""

    @classmethod
    def of(cls, failure: Failure) -> "Difference":
        if failure.verdict != "mismatch":
            return cls(failure.verdict, "", failure.reason)
        if failure.got == INVALID:
            return cls("refused", "", failure.reason)
        digest = hashlib.sha256(json.dumps(failure.got).encode()).hexdigest()[:6]
        return cls("accepted" if failure.expected == INVALID else "wrong", digest, failure.reason)

    def covers(self, found: "Difference") -> bool:
        return self.kind == found.kind and self.digest in ("", found.digest)


def split_label(label: str) -> tuple[str, int]:
    family, _, number = label.rpartition("-")
    return family, int(number)


@dataclass
class Baseline:
    curve: str
    seed: str
    count: int
    note: Json = ""
    operations: dict[str, dict[str, Difference]] = field(default_factory=dict)
    """By operation or variant, and then by a case's label, such as "edge-3"."""
    notes: dict[str, Json] = field(default_factory=dict)


def _cases(line: Json, kind: str) -> Iterator[tuple[str, Difference]]:
    """Read a line such as "edge-3: its reason", or "edge-0..7 random-1=0a1b2c"."""
    if not isinstance(line, str):
        raise InvalidEncoding("expected a list of strings")
    words, _, reason = line.partition(":")
    for word in words.lower().replace(",", " ").split():
        if not (found := _CASES.fullmatch(word)) or int(found[3] or found[2]) < int(found[2]):
            raise InvalidEncoding(f"{word!r:.40} is not like edge-3, edge-3..7 or edge-3=0a1b2c")
        difference = Difference(kind, found[4] or "", reason.strip())
        for number in range(int(found[2]), int(found[3] or found[2]) + 1):
            yield f"{found[1]}-{number}", difference


def _operation(record: Json, room: int) -> dict[str, Difference]:
    if not isinstance(record, dict):
        raise InvalidEncoding("expected an object")
    if unknown := [key for key in record if key not in ("note", *KINDS)]:
        raise InvalidEncoding(f"unknown key {unknown[0]!r:.40}; they are note, {', '.join(KINDS)}")
    listed: dict[str, Difference] = {}
    for kind in KINDS:
        lines = record.get(kind, [])
        for line in lines if isinstance(lines, list) else [lines]:
            for label, difference in _cases(line, kind):
                if label in listed:
                    raise InvalidEncoding(f"{label} is listed twice")
                if len(listed) == room:
                    raise InvalidEncoding(f"a baseline is limited to {MAX_CASES} cases")
                listed[label] = difference
    return listed


def _parse(data: Json) -> Baseline:
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise InvalidEncoding(f'it is not a baseline, as its "format" is not "{FORMAT}"')
    if whole_number(data.get("version"), "version", 1, 10_000) != VERSION:
        raise InvalidEncoding(f"this release reads version {VERSION} only")
    if unknown := [key for key in data if key not in _KEYS]:
        raise InvalidEncoding(f'unknown key {unknown[0]!r:.40}; put your own words in "note"')
    for key, kind, what in (
        ("curve", str, "a string"),
        ("seed", str, "a string"),
        ("operations", dict, "an object"),
    ):
        if not isinstance(data.get(key), kind):
            raise InvalidEncoding(f'"{key}" must be {what}')
    count = whole_number(data.get("count"), "count", 0, MAX_COUNT)
    baseline, room = Baseline(data["curve"], data["seed"], count, data.get("note", "")), MAX_CASES
    for name, record in data["operations"].items():
        if not re.fullmatch(f"[a-z0-9_.-]+({VARIANT})?", name):
            raise InvalidEncoding(f"{name!r:.80} is not the name of an operation")
        with placed(name):
            baseline.operations[name] = _operation(record, room)
        baseline.notes[name] = record.get("note", "")
        room -= len(baseline.operations[name])
    return baseline


def read(path: str) -> Baseline | None:
    """Return the baseline in a file, or None if there is no file or it is empty."""
    try:
        with open(path, "rb") as file:
            data = read_within(file, MAX_FILE_SIZE)
    except FileNotFoundError:
        return None
    with placed(path):
        if data is None:
            raise InvalidEncoding(f"the limit is {MAX_FILE_SIZE} bytes")
        return _parse(strict_json.loads(text)) if (text := as_text(data)).strip() else None


def _word(family: str, first: int, last: int, digest: str) -> str:
    return f"{family}-{first}" + f"..{last}" * (last > first) + f"={digest}" * bool(digest)


def _lines(listed: Mapping[str, Difference]) -> list[str]:
    """Give a few cases a line each, with the reason. Pack many, with ranges."""
    rows = sorted((*split_label(label), d.digest, d.reason) for label, d in listed.items())
    if len(rows) <= _SPELLED_OUT:
        return [_word(f, n, n, digest) + f": {why}" * bool(why) for f, n, digest, why in rows]
    lines = [""]
    runs = groupby(enumerate(rows), lambda row: (row[1][0], row[1][1] - row[0], row[1][2]))
    for (family, _, digest), run in runs:
        numbers = [row[1] for _, row in run]
        word = _word(family, numbers[0], numbers[-1], digest)
        if len(lines[-1]) + len(word) > _WIDTH:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".lstrip()
    return lines


def to_bytes(baseline: Baseline) -> bytes:
    operations = {}
    for name, listed in sorted(baseline.operations.items()):
        record = {"note": baseline.notes.get(name, "")}
        for kind in KINDS:
            if found := {label: d for label, d in listed.items() if d.kind == kind}:
                record[kind] = _lines(found)
        if listed or record["note"]:
            operations[name] = record
    values = FORMAT, VERSION, baseline.curve, baseline.seed, baseline.count, baseline.note
    document = dict(zip(_KEYS, (*values, operations), strict=True))
    # A stray byte of a note is a surrogate by now, and is written as JSON's escape for that.
    text = json.dumps(document, indent=2, ensure_ascii=False) + "\n"
    return text.encode(errors="backslashreplace")


def write(baseline: Baseline, path: str) -> None:
    """Replace a file that `read` has just taken for a baseline, or make one."""
    data = to_bytes(baseline)
    if len(data) > MAX_FILE_SIZE or sum(map(len, baseline.operations.values())) > MAX_CASES:
        raise InvalidParameter(f"{path}: there are too many differences for a baseline")
    with replacing(path, overwrite=True) as file:
        file.write(data)
