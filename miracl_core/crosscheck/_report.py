"""The verdict on a port, as text, JSON and JUnit XML. What a port wrote stays text in each."""

from __future__ import annotations

import json
import re
import xml.etree.ElementTree as ET
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from .._base.frozen import Unstored
from .._base.published import published
from ._compact import compact
from ._contracts import Contract

VERDICTS = ("crash", "timeout", "flood", "garbage", "mismatch")
"""In the order in which they are reported."""
_SHOWN, _SHOWN_PROSE, _SHOWN_VANISHED = 600, 2000, 20
_PLAIN = 2**16
"""No element is this long in JSON, nor is any input of suite 1."""
_KEPT_PER_OPERATION = len(VERDICTS)


def printable(text: str, limit: int = _SHOWN) -> str:
    """Return one line that no terminal, log or XML parser will take for anything else."""
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:limit])
    return shown + ("..." if len(text) > limit else "")


def is_junit(head: bytes) -> bool:
    """Say whether a file starts as `Report.to_junit` starts one."""
    start = rb'<\?xml [^>]*>\s*<testsuites>\s*<testsuite name="[^"]+ against [^"]*" tests="'
    return re.match(start, head) is not None


@published("miracl_core.crosscheck")
class Failure(NamedTuple):
    """A case that a port got wrong. `str` lays it out, with a line for each part.

    Attributes:
        id: The case's name, such as "fp.add/edge-3".
        section: The layer that it tests, such as "fp".
        op: The operation, such as "fp.add".
        reason: Why these inputs were chosen.
        verdict: "mismatch" for a wrong answer; or "crash", "timeout", "flood" (too much output) or
            "garbage" (a malformed reply).
        inputs: The inputs by name, as in a `Case`. `crosscheck` may have shrunk them to simpler
            ones that fail too.
        expected: The right output, or "invalid" if the inputs must be refused.
        got: The port's output, "invalid" if it refused, or None if it gave none that can be read.
        detail: What the port said or did, or "".
        advice: The likely cause, and what the case was built to provoke.
        replay: A command line that asks the port this case alone. For Python functions it is the
            call that does so, and from `check` it is "".

    Example:
        >>> import json, pathlib
        >>> from miracl_core import crosscheck
        >>> crosscheck.Vectors("NIST256", sections=["fp"], count=1, edges=False).write("v.json")
        16
        >>> file = pathlib.Path("v.json")
        >>> answers = json.loads(file.read_text())
        >>> answers["cases"][0]["out"] = "invalid"
        >>> _ = file.write_text(json.dumps(answers))
        >>> failure = crosscheck.check(file).failures[0]
        >>> failure.id, failure.verdict, failure.advice[:23]
        ('fp.add/random-0', 'mismatch', 'It refused valid input.')
    """

    id: str
    section: str
    op: str
    reason: str
    verdict: str
    inputs: dict[str, Any]
    expected: Any
    got: Any
    detail: str = ""
    advice: str = ""
    replay: str = ""

    def __str__(self) -> str:
        rows = {
            "case": printable(f"{self.id} ({self.reason})"),
            "verdict": printable(self.verdict),
            "input": printable(json.dumps(_compacted(self.inputs, _SHOWN))),
            "expected": printable(json.dumps(self.expected)),
            "got": "" if self.got is None else printable(json.dumps(self.got)),
            "detail": _quoted(self.detail),
            "advice": printable(self.advice, _SHOWN_PROSE),
            "replay": _pasteable(self.replay),
        }
        return "\n".join(f"  {key:<9}{text}" for key, text in rows.items() if text)


def _compacted(inputs: dict[str, Any], most: int) -> dict[str, Any]:
    """Make compact the inputs that have over `most` characters."""
    return {name: compact(x) if len(json.dumps(x)) > most else x for name, x in inputs.items()}


def _pasteable(line: str) -> str:
    """Return a command as one printable line, which bash and zsh read as the same words.

    Whatever cannot be printed stands in single quotes, which are closed around its bytes' escapes.
    """

    def escaped(character: str) -> str:
        is_stray_byte = "\udc80" <= character <= "\udcff"
        data = character.encode(errors="surrogateescape" if is_stray_byte else "surrogatepass")
        return "'$'" + "".join(f"\\x{byte:02x}" for byte in data) + "''"

    return "".join(c if c.isprintable() else escaped(c) for c in line)


def _quoted(detail: str) -> str:
    """Keep the lines of a traceback. A bar starts each, so that no CI takes one for a command."""
    lines = detail[:_SHOWN_PROSE].replace("\r\n", "\n").replace("\t", "  ").split("\n")
    return f"\n{'':<11}| ".join(printable(line, _SHOWN_PROSE) for line in lines)


class Tally:
    """The results of a run as they come in, from which its `Report` is made.

    Attributes:
        counts: By section and operation, how many cases "passed", "failed", were "skipped" and
            differed as was "known", and how many got each verdict. "absent" is 1 for an operation
            that the port does not have.
        failures: A few failures of each operation, with one or more of each of its verdicts.
        contracts: For each operation, the sets of contracts that its failures lean on.
        vanished: The ids of known differences that are gone, each with how it went.
        notes: What else the reader should know.
        stopped: Why the run broke off or ended badly, or "".
    """

    def __init__(self) -> None:
        self.counts: dict[tuple[str, str], Counter[str]] = {}
        self.failures: dict[str, list[Failure]] = {}
        self.contracts: dict[str, set[frozenset[str]]] = {}
        self.vanished: dict[str, str] = {}
        self.notes: list[str] = []
        self.stopped = ""

    def of(self, section: str, op: str) -> Counter[str]:
        if (counts := self.counts.get((section, op))) is None:
            counts = self.counts[section, op] = Counter()
        return counts

    def count(self, failure: Failure, contracts: Iterable[str]) -> bool:
        """Count a failure, and say whether to `keep` it."""
        counts = self.of(failure.section, failure.op)
        counts.update(["failed", failure.verdict])
        self.contracts.setdefault(failure.op, set()).add(frozenset(contracts))
        return counts["failed"] <= _KEPT_PER_OPERATION or counts[failure.verdict] == 1

    def keep(self, failure: Failure) -> None:
        kept = self.failures.setdefault(failure.op, [])
        if len(kept) == _KEPT_PER_OPERATION:
            ((commonest, _),) = Counter(f.verdict for f in kept).most_common(1)
            kept.remove([f for f in kept if f.verdict == commonest][-1])
        kept.append(failure)
        kept.sort(key=lambda f: VERDICTS.index(f.verdict))


def _lacks_advice(op: str, leaned_on: set[frozenset[str]]) -> str:
    """Say how to declare the contracts that account for all of an operation's failures, if any."""
    names = []
    while leaned_on and all(leaned_on):
        counts = Counter(name for contracts in leaned_on for name in contracts)
        names.append(max(sorted(counts), key=counts.__getitem__))
        leaned_on = {contracts for contracts in leaned_on if names[-1] not in contracts}
    if not names:
        return ""
    meanings = " or ".join(f'{c} ("{c.meaning}")' for c in Contract if c in names)
    lacks = [f"{name}:{op}" for name in names]
    return (
        f" Each failure of {op} leans on the contract {meanings}. That is a bug, unless the "
        f'port says that it does not offer this. Then add "lacks": {json.dumps(lacks)} to its '
        f"hello, or give --lacks {','.join(lacks)}."
    )


@published("miracl_core.crosscheck")
class Report(Unstored):
    """The verdict on a port, from `check` or `crosscheck`.

    It is true if `ok` is. `str` gives a table of the layers, and the first failure of the lowest.

    Attributes:
        curve: The curve's name.
        port: The name that the port gave, or else its command; from `check`, the file's path.
        failures: Up to five of each operation's failures, from the lowest layer up. They include
            each of its verdicts, with crashes first. A baseline's known differences are left out.
        vanished: The ids of the baseline's differences that the port no longer shows.
        notes: Sentences on what the run left out or did besides, such as updating a baseline.
        stopped: Why the run broke off or ended badly, or "" if it did not.

    Example:
        >>> from miracl_core import crosscheck
        >>> crosscheck.Vectors("NIST256", sections=["fp"], count=1, edges=False).write("v.json")
        16
        >>> report = crosscheck.check("v.json", exclude=["fp.sqrt"])
        >>> report.ok, report.passed, report.skipped_operations
        (True, 15, ['fp.sqrt'])
    """

    def __init__(self, curve: str, port: str, tally: Tally) -> None:
        self.curve, self.port = curve, port
        self.stopped, self.notes, self.vanished = tally.stopped, tally.notes, list(tally.vanished)
        self._counts, self._vanished = tally.counts, tally.vanished
        self.failures: list[Failure] = []
        for _, op in tally.counts:
            lacks = _lacks_advice(op, tally.contracts.get(op, set()))
            kept = tally.failures.get(op, ())
            self.failures += [f._replace(advice=(f.advice + lacks).strip()) for f in kept]

    def _total(self, key: str) -> int:
        return sum(counts[key] for counts in self._counts.values())

    @property
    def passed(self) -> int:
        """The number of cases that the port got right."""
        return self._total("passed")

    @property
    def failed(self) -> int:
        """The number of cases that the port got wrong, which may be more than `failures` holds."""
        return self._total("failed")

    @property
    def known(self) -> int:
        """The number of cases that differ as the baseline says. They neither pass nor fail."""
        return self._total("known")

    @property
    def skipped(self) -> int:
        """The number of cases passed over or excluded, in operations that the port has."""
        return self._total("skipped")

    @property
    def skipped_operations(self) -> list[str]:
        """The names of the operations that the port does not have, or that were excluded."""
        return [op for (_, op), counts in self._counts.items() if counts["absent"]]

    @property
    def operations(self) -> dict[str, dict[str, int]]:
        """For each operation that the port has, its counts of "passed", "failed" and "skipped"."""
        found = ((op, counts) for (_, op), counts in self._counts.items() if not counts["absent"])
        return {op: {key: n[key] for key in ("passed", "failed", "skipped")} for op, n in found}

    @property
    def verdicts(self) -> dict[str, dict[str, int]]:
        """For each operation with failures, how many got each verdict, with crashes first."""
        failing = ((op, counts) for (_, op), counts in self._counts.items() if counts["failed"])
        return {op: {v: counts[v] for v in VERDICTS if counts[v]} for op, counts in failing}

    @property
    def lowest_layer(self) -> str | None:
        """The lowest section with a failure, or None. Those above it inherit its faults."""
        return self.failures[0].section if self.failures else None

    @property
    def ok(self) -> bool:
        """Whether some case was compared, none failed or vanished, and the run ended well."""
        return not (self.failed or self.vanished or self._problem())

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return f"<Report on {self.curve}: {self._summary()}>"

    def _summary(self) -> str:
        more = {"known": self.known, "vanished": len(self.vanished)}
        counts = {"passed": self.passed, "failed": self.failed, "skipped": self.skipped}
        counts |= {key: n for key, n in more.items() if n}
        return ", ".join(f"{n} {key}" for key, n in counts.items())

    def _problem(self) -> str:
        is_idle = not (self.passed or self.failed or self.known or self.vanished)
        return self.stopped or ("nothing was compared" if is_idle else "")

    def _sections(self) -> dict[str, Counter[str]]:
        """Return the totals of each layer in which the port has some operation."""
        present = {section for (section, _), counts in self._counts.items() if not counts["absent"]}
        totals: dict[str, Counter[str]] = {}
        for (section, _), counts in self._counts.items():
            if section in present:
                totals.setdefault(section, Counter()).update(counts)
        return totals

    def _table(self) -> Iterator[str]:
        keys = ("passed", "failed", *["known"] * bool(self.known), "skipped")
        if sections := self._sections():
            yield f"{'layer':<10}{''.join(f'{key:>9}' for key in keys)}  operations skipped"
        for name, n in sections.items():
            yield f"{name:<10}{''.join(f'{n[key]:>9}' for key in keys)}  {n['absent']}"

    def _differences(self) -> Iterator[str]:
        firsts = {(f.op, f.verdict): f for f in reversed(self.failures)}
        if verdicts := self.verdicts:
            yield "The operations that differ, with the first case of each verdict:"
        for op, counts in verdicts.items():
            yield f"  {op}: {_by_verdict(counts)}"
            for f in (firsts[op, verdict] for verdict in counts):
                advice = "See above." if f is self.failures[0] else f.advice
                yield printable(f"    {f.verdict} in {f.id} ({f.reason}). {advice}", _SHOWN_PROSE)
                if f.verdict != "mismatch" and f is not self.failures[0]:
                    yield f"{'':<11}| {_quoted(f.detail)}"

    def _gone(self, op: str | None = None) -> Iterator[str]:
        ids = [key for key in self.vanished if op in (None, key.partition("/")[0])]
        if ids:
            yield "These known differences have vanished. If that is right, update the baseline:"
        yield from (f"  {key}: {self._vanished[key]}" for key in ids[:_SHOWN_VANISHED])
        if ids[_SHOWN_VANISHED:]:
            yield f"  and {len(ids) - _SHOWN_VANISHED} more"

    def __str__(self) -> str:
        lowest = f"The lowest layer that differs is {self.lowest_layer}."
        problem = self._problem()
        paragraphs: list[Iterable[str]] = [
            [f"{self.curve} against {printable(self.port, 80)}"],
            self._table(),
            [lowest, str(self.failures[0])] if self.failures else [],
            self._differences(),
            self._gone(),
            map(printable, self.notes),
            [f"FAILED: {_quoted(problem)}"] if problem else [],
            [self._summary()],
        ]
        return "\n\n".join(filter(None, map("\n".join, paragraphs)))

    def to_json(self) -> dict[str, Any]:
        """Return the attributes and properties as a dict that `json.dump` can write.

        An input of over 64 KiB that repeats is in the compact form, as in vector files.

        Example:
            >>> from miracl_core import crosscheck
            >>> port = {"fp.neg": lambda a: -a % (2**255 - 19)}
            >>> crosscheck.crosscheck("ED25519", port, sections=["fp"]).to_json()["ok"]
            True
        """
        names = ["curve", "port", "ok", "passed", "failed", "skipped", "known", "lowest_layer"]
        names += ["stopped", "notes", "operations", "verdicts", "skipped_operations", "vanished"]
        failures = [f._asdict() | {"inputs": _compacted(f.inputs, _PLAIN)} for f in self.failures]
        return {name: getattr(self, name) for name in names} | {"failures": failures}

    def _judge_junit(self, case: ET.Element, op: str, counts: Counter[str]) -> None:
        parts = [str(failure) for failure in self.failures if failure.op == op]
        parts += filter(None, ["\n".join(self._gone(op))])
        if not parts:
            if not counts["passed"] and not counts["known"]:
                ET.SubElement(case, "skipped")
            return
        if verdicts := {verdict: counts[verdict] for verdict in VERDICTS if counts[verdict]}:
            total = counts["failed"] + counts["passed"] + counts["known"]
            kind = next(iter(verdicts))
            message = f"{counts['failed']} of {total} cases differ: {_by_verdict(verdicts)}"
        else:
            kind, message = "vanished", "known differences have vanished"
        lines = (printable(line, len(line)) for line in "\n\n".join(parts).split("\n"))
        ET.SubElement(case, "failure", message=message, type=kind).text = "\n".join(lines)

    def to_junit(self) -> bytes:
        """Return JUnit XML in UTF-8, with one test case for each operation of the port's layers.

        Example:
            >>> from miracl_core import crosscheck
            >>> port = {"fp.neg": lambda a: -a % (2**255 - 19)}
            >>> report = crosscheck.crosscheck("ED25519", port, sections=["fp"])
            >>> b'name="fp.neg"' in report.to_junit()
            True
        """
        suite = ET.Element("testsuite", name=f"{self.curve} against {printable(self.port, 80)}")
        sections, gone = self._sections(), {key.partition("/")[0] for key in self.vanished}
        for (section, op), counts in self._counts.items():
            if section in sections or op in gone:
                case = ET.SubElement(
                    suite, "testcase", classname=f"{self.curve}.{section}", name=op
                )
                self._judge_junit(case, op, counts)
        if problem := self._problem():
            case = ET.SubElement(suite, "testcase", classname=self.curve, name="run")
            ET.SubElement(case, "error", message=printable(problem, _SHOWN_PROSE))
        suite.set("tests", str(len(suite)))
        for tag, attribute in (
            ("failure", "failures"),
            ("error", "errors"),
            ("skipped", "skipped"),
        ):
            suite.set(attribute, str(len(suite.findall(f"testcase/{tag}"))))
        if self.notes:
            ET.SubElement(suite, "system-out").text = "\n".join(map(printable, self.notes))
        root = ET.Element("testsuites")
        root.append(suite)
        ET.indent(root)
        document: bytes = ET.tostring(root, encoding="utf-8", xml_declaration=True)
        return document + b"\n"


def _by_verdict(counts: dict[str, int]) -> str:
    return ", ".join(f"{n} {verdict}" for verdict, n in counts.items())
