"""Driving a port through a set of vectors: checking the options, and starting the run."""

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Any

from .._algebra.curve import Curve
from .._base.arguments import as_bool, as_list
from .._base.errors import InvalidParameter
from .._cases.kinds import Json
from .._registry import curve as find_curve
from . import _baseline, _known
from ._agenda import Agenda
from ._conventions import whole_number
from ._exclusions import Exclusions
from ._judge import Jury
from ._offer import Offer, base_name
from ._port import PortFault
from ._replay import Replays, read_request, replayed
from ._report import Report, Tally, printable
from ._run import Run, Stop
from ._sections import SUITE
from ._session import DEFAULT_TIMEOUT, Functions, FunctionSession, ProcessSession, Session
from ._soak import soak
from ._spelling import is_misspelt
from ._suite import DEFAULT_COUNT, Plan, every_operation
from ._writers import Progress

_UNITS = {"": 1, "s": 1, "m": 60, "h": 3600}
_MAX_DURATION = 30 * 86_400

Path = str | os.PathLike[str]


def _seconds(duration: float | str) -> float:
    if isinstance(duration, str):
        found = re.fullmatch(r"\s*(\d{1,9}(?:\.\d{1,9})?)\s*([smh]?)\s*", duration.lower())
        duration = float(found[1]) * _UNITS[found[2]] if found else 0
    if isinstance(duration, bool) or not 0 < duration <= _MAX_DURATION:
        raise InvalidParameter("a duration is like 90s, 10m or 1.5h, over 0 and at most 30 days")
    return duration


@dataclass
class Driver:
    """The arguments of `crosscheck`. The caller's mistakes raise, and the port's are reported."""

    curve: str | Curve
    command: Sequence[Path] | Functions
    seed: str = "0"
    count: int = DEFAULT_COUNT
    sections: Iterable[str] | None = None
    conventions: Mapping[str, object] | None = None
    edges: bool = True
    suite: int = SUITE
    max_terms: int | None = None
    lacks: Iterable[str] = ()
    exclude: Iterable[str] = ()
    baseline: Path | None = None
    update_baseline: bool = False
    duration: float | str | None = None
    replay_dir: Path = "."
    shard: tuple[int, int] = (1, 1)
    timeout: float = DEFAULT_TIMEOUT
    replay: Mapping[str, Json] | Path | None = None
    progress: Progress | None = None

    def __post_init__(self) -> None:
        if isinstance(self.command, str | bytes):
            raise TypeError("the command is a list of arguments, not one string")
        self._words: list[str] = []
        if not isinstance(self.command, Mapping):
            self._words = [os.fspath(w) for w in as_list(self.command, "the command's words")]
        if not (self._words or (isinstance(self.command, Mapping) and self.command)):
            raise InvalidParameter("the command is empty")
        if len(self.shard) != 2:
            raise InvalidParameter("a shard is a pair (i, n)")
        total = whole_number(self.shard[1], "the number of shards", 1, 10_000)
        self.shard = whole_number(self.shard[0], "the shard", 1, total), total
        if not 0 < self.timeout <= 86_400:
            raise InvalidParameter("the timeout must be over 0 and at most 86400 seconds")
        self._seconds = None if self.duration is None else _seconds(self.duration)
        # As lists, since a copy of the driver reads them again.
        self.exclude, self.lacks = (
            [x] if isinstance(x, str) else [*x] for x in (self.exclude, self.lacks)
        )
        if self.sections is not None and not isinstance(self.sections, str):
            self.sections = [*self.sections]
        self._curve, self._is_excluded = find_curve(self.curve), Exclusions(self.exclude)
        self._overrides = {k: v for k, v in (self.conventions or {}).items() if v is not None}
        self._plan: Callable[..., Plan] = partial(
            Plan,
            self._curve,
            seed=self.seed,
            count=self.count,
            edges=self.edges,
            suite=self.suite,
            max_terms=self.max_terms,
            lacks=self.lacks,
        )
        self._plan(sections=["fp"], conventions=self._overrides)
        self._check_baseline()
        self._request = self.replay
        if isinstance(self.replay, str | os.PathLike):
            self._request = read_request(self.replay)

    def _check_baseline(self) -> None:
        is_update = as_bool(self.update_baseline, "update_baseline")
        if is_update and self.baseline is None:
            raise InvalidParameter("there is no baseline to update: name its file")
        if is_update and (self.replay is not None or self.duration is not None):
            raise InvalidParameter("a baseline is updated from the usual cases, not others")
        if self.baseline is not None:
            _known.load(os.fspath(self.baseline), self._curve.name, self.seed, is_update)

    def _session(self) -> Session:
        if isinstance(self.command, Mapping):
            return FunctionSession(self.command)
        return ProcessSession(self._curve, self._words, self.timeout, self._overrides)

    def _planned(self, offer: Offer, sections: Iterable[str] | None) -> Plan:
        return self._plan(sections=sections, conventions={**offer.conventions, **self._overrides})

    def _check_names(self, plan: Plan, offer: Offer) -> list[str]:
        """Raise if a name matches nothing, or return notes where a port may give such names."""
        self._is_excluded.check(plan, offer.names)
        if isinstance(self.command, Mapping):
            operations = chain(plan.operations(), every_operation(plan.conventions))
            if unknown := offer.unmatched(op for _, op in operations) or offer.wildcards:
                raise InvalidParameter(f"{plan.curve.name} has no operation {unknown[0]!r:.80}")
            return []
        unknown = offer.unmatched(op for _, op in plan.operations())
        misspelt = [*filter(is_misspelt, unknown)]
        # Ports of suite 1 have always passed with such names, and a later suite may have them.
        if misspelt and 1 < offer.suite <= SUITE:
            raise Stop(f"the port declares what no curve has: {', '.join(misspelt)}")
        if self.sections is not None or self.suite < SUITE:
            unknown = misspelt  # The others may be of a part that the caller left out.
        notes = []
        if offer.unknown_keys:
            notes.append(f'Ignored in the reply to "hello": {", ".join(offer.unknown_keys)}')
        if unknown:
            where = f" in suite {offer.suite}" * (offer.suite < SUITE)
            notes.append(f"Declared, but no operation of this curve{where}: {', '.join(unknown)}")
        return notes

    def operations(self, baseline: Path | None) -> tuple[dict[str, str], list[str]]:
        """Return the section of each operation and variant of a port or baseline, and any notes."""
        with closing(session := self._session()):
            try:
                offer = session.hello()
            except PortFault as fault:
                raise InvalidParameter(f'the port failed at "hello": {fault}') from None
        plan = self._planned(offer, self.sections)
        try:
            notes = self._check_names(plan, offer)
        except Stop as stop:
            raise InvalidParameter(printable(str(stop))) from None
        known = None if baseline is None else _baseline.read(os.fspath(baseline))
        listed = [name for name, cases in known.operations.items() if cases] if known else []
        found = {
            name: section
            for section, op in plan.operations()
            for name in (*offer.names(op), *(n for n in listed if base_name(n) == op.name))
            if not self._is_excluded(name)
        }
        if not found:
            raise InvalidParameter("the port has none of these operations")
        return found, notes

    def _run(
        self, session: Session, offer: Offer, tally: Tally, only: tuple[str, str] | None
    ) -> Run:
        is_replay = self.replay is not None
        plan = self._planned(offer, ["fp"] if is_replay else [only[0]] if only else self.sections)
        known = None
        if self.baseline is not None and not is_replay:
            known = _known.Known(os.fspath(self.baseline), plan, tally, self.update_baseline)
        if not is_replay and not only:
            tally.notes += self._check_names(plan, offer)
        replays, name = Replays(plan, session, self._overrides), only[1] if only else None
        agenda = Agenda(plan, offer, self._is_excluded, self.shard, name)
        return Run(agenda, session, Jury(tally, known), replays)

    def _ask(self, run: Run) -> None:
        if self.replay is not None:
            name, case = replayed(run.agenda.plan, self._request)
            if isinstance(self.command, Mapping) and name not in self.command:
                raise InvalidParameter(f"there is no function for {name!r:.80}")
            run.replay(name, case)
            return
        run.cases(self.progress)
        if self._seconds:
            soak(run, self._seconds, os.fspath(self.replay_dir), self.progress)

    def _go(self, run: Run) -> None:
        self._ask(run)
        if fault := run.session.finish(run.jury.tally.notes):
            raise Stop(fault)
        if known := run.jury.known:
            known.sweep(run.offered, self._is_excluded)
            known.conclude(run.agenda.only, is_idle=run.is_idle())

    def report(self, only: tuple[str, str] | None = None) -> Report:
        """Run the port: on all cases, or on those of one section's operation or variant."""
        session, tally = self._session(), Tally()
        name = session.name
        with closing(session):
            try:
                name = (offer := session.hello()).name
                self._go(self._run(session, offer, tally, only))
            except PortFault as fault:
                tally.stopped = f'the port failed at "hello": {fault}'
            except Stop as stop:
                tally.stopped = str(stop)
        return Report(self._curve.name, name, tally)


def crosscheck(
    curve: str | Curve,
    command: Sequence[str | os.PathLike[str]] | Mapping[str, Callable[..., Any]],
    *,
    seed: str = "0",
    count: int = DEFAULT_COUNT,
    sections: Iterable[str] | None = None,
    conventions: Mapping[str, object] | None = None,
    edges: bool = True,
    suite: int = SUITE,
    max_terms: int | None = None,
    lacks: Iterable[str] = (),
    exclude: Iterable[str] = (),
    baseline: str | os.PathLike[str] | None = None,
    update_baseline: bool = False,
    duration: float | str | None = None,
    replay_dir: str | os.PathLike[str] = ".",
    shard: tuple[int, int] = (1, 1),
    timeout: float = DEFAULT_TIMEOUT,
    replay: Mapping[str, Json] | str | os.PathLike[str] | None = None,
    progress: Progress | None = None,
) -> Report:
    """Ask a port the cases of `Vectors`, and judge its answers.

    A port is a child process or a dict of Python functions. A process answers each line of JSON on
    its standard input with one on its standard output. To "hello" it gives its "operations", as
    names or patterns, and perhaps a "name" and its "conventions". To a case it gives the same
    "id", and one of "out", "error" and "skip". One that crashes, hangs or writes garbage is
    reported, and started again.

    A function takes an operation's inputs by name as ints, bytes and lists, with None for the point
    at infinity, and returns the same. It refuses by raising `ValueError`, and passes over a case
    by returning `NotImplemented`. Any other exception is reported as a crash.

    Args:
        curve: A curve, or its name.
        command: The port's program and arguments, as a list. No shell is used. Or its functions,
            by operation. A name such as "g1.mul#glv" is a variant, which gets the cases of g1.mul.
        seed: Text from which the random inputs follow.
        count: The number of random cases for each operation.
        sections: The sections to take, such as "fp" and "g1". By default, all.
        conventions: As for `Vectors`. They override those that the port declares.
        edges: Whether to include the edge cases, and the inputs that must be refused.
        suite: The version of the set of cases. Suite 2 has all of suite 1, and more.
        max_terms: Skip the cases that have a longer list. It overrides the port's own limit.
        lacks: Contracts that the port does not offer, as for `Vectors`, beside those it declares.
        exclude: Shell-style patterns of operations or case ids to skip, such as "g1.mul/edge-0".
        baseline: A file of known differences. The run then fails on new ones and on vanished ones.
        update_baseline: Whether to write what the run finds into that file, or make it.
        duration: How long to ask mutants of the cases after the cases themselves: a number of
            seconds, or text such as "90s", "10m" or "1.5h".
        replay_dir: The folder in which a mutant that fails is saved.
        shard: A pair (i, n), to take every nth case from the ith, counting from 1.
        timeout: The seconds that a process has for a reply, up to 86,400. A large case gets more.
        replay: One request to ask in place of all cases, as a failure gives it, or a file with one.
        progress: A function that is told how many operations are done, and how many there are.
            While mutants are asked, it is told seconds.

    Returns:
        A `Report`, which is true for a pass.

    Raises:
        InvalidEncoding: The baseline or the inputs of `replay` are malformed.
        InvalidParameter: An option is unknown or out of range, an exclusion or a function's name
            matches nothing, the baseline is missing, or the command cannot be started.
        UnknownCurve: No curve has this name.

    Example:
        >>> import sys
        >>> from miracl_core import crosscheck
        >>> adapter = '''
        ... import json, sys
        ... for line in sys.stdin:
        ...     request = json.loads(line)
        ...     if request["op"] == "hello":
        ...         reply = {"operations": ["fp.neg"]}
        ...     else:
        ...         a = int(request["in"]["a"], 16)
        ...         reply = {"id": request["id"], "out": hex(-a % (2**255 - 19))}
        ...     print(json.dumps(reply), flush=True)
        ... '''
        >>> command = [sys.executable, "-c", adapter]
        >>> report = crosscheck.crosscheck("ED25519", command, sections=["fp"])
        >>> report.ok, list(report.operations)
        (True, ['fp.neg'])
        >>> report = crosscheck.crosscheck("ED25519", {"fp.neg": lambda a: 2**255 - 19 - a})
        >>> report.ok, report.failures[0].inputs
        (False, {'a': '0x0'})
    """
    return Driver(**locals()).report()
