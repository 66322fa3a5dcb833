"""Holding a run to a baseline, and bringing the baseline up to date.

A baseline *recorded* the cases of its own seed and count, and those must differ exactly as listed.
Any other case may differ only as a listed one does that is *like* it.
"""

import os
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from .._base.errors import InvalidParameter
from .._cases.kinds import BOOLEAN, Json
from . import _baseline
from ._baseline import Baseline, Difference, split_label
from ._offer import base_name
from ._report import Failure, Tally
from ._spelling import is_misspelt
from ._suite import Pending, Plan

MUTANT = "mutant"


def load(path: str, curve: str, seed: str, is_update: bool) -> Baseline | None:
    """Read a baseline, and check that it suits a run. One that is to be updated may be missing."""
    if is_update and os.path.exists(path) and not os.path.isfile(path):
        raise InvalidParameter(f"{path} is not a regular file")
    if (baseline := _baseline.read(path)) is None:
        if not is_update:
            raise InvalidParameter(f"{path} is missing or empty; --update-baseline makes it")
        if not os.path.isdir(os.path.dirname(os.path.realpath(path))):
            raise InvalidParameter(f"{path}: there is no such folder")
    elif baseline.curve != curve:
        raise InvalidParameter(f"{path} is a baseline for {baseline.curve!r:.70}, not {curve}")
    elif is_update and baseline.seed != seed:
        raise InvalidParameter(f"{path} can be updated only with its seed, {baseline.seed!r:.70}")
    return baseline


class _Recorded(NamedTuple):
    fingerprint: int
    contracts: frozenset[str]


def _fingerprint(case: Pending) -> int:
    return hash(repr(case.operation.write(case.values)))


class Known:
    """The known differences of one run. A `name` is that of an operation or of a variant."""

    def __init__(self, path: str, plan: Plan, tally: Tally, is_update: bool) -> None:
        self._path, self._plan, self._tally, self.is_update = path, plan, tally, is_update
        self._baseline = self._load()
        self._made_by = plan.with_every_family(self._baseline.seed, self._baseline.count)
        self._is_own_seed = self._baseline.seed == plan.seed
        self._recorded: dict[str, dict[str, _Recorded]] = {}
        self._redrawn: dict[str, set[str]] = {}
        self._right: dict[str, dict[str, Json]] = {}
        self._met: set[tuple[str, str]] = set()
        self._changes: dict[tuple[str, str], Difference | None] = {}
        self._compared = 0
        self._alike: Counter[str] = Counter()

    def _load(self) -> Baseline:
        curve, seed = self._plan.curve.name, self._plan.seed
        found = load(self._path, curve, seed, self.is_update)
        return found or Baseline(curve, seed, self._plan.count)

    def listed(self, name: str) -> dict[str, Difference]:
        return self._baseline.operations.get(name, {})

    def _recorded_cases(self, case: Pending) -> dict[str, _Recorded]:
        """Make again the cases that the baseline recorded of this case's operation."""
        if (name := case.operation.name) not in self._recorded:
            self._recorded[name] = {
                own.label: _Recorded(_fingerprint(own), frozenset(own.contracts))
                for own in self._made_by.cases(case.section, case.operation)
            }
        return self._recorded[name]

    def _is_recorded(self, case: Pending) -> bool:
        family, number = split_label(case.label)
        if family == MUTANT:
            return False
        if self._is_own_seed:
            return self.is_update or family != "random" or number < self._baseline.count
        own = self._recorded_cases(case).get(case.label)
        return own is not None and own.fingerprint == _fingerprint(case)

    def _models(self, name: str, case: Pending) -> set[str]:
        """Return the listed cases that this one may be like.

        For a mutant that is any. Otherwise they are of its family, and drawn from the seed: that a
        port fails on 0 says nothing of the inputs that it draws.
        """
        if (family := split_label(case.label)[0]) == MUTANT:
            return set(self.listed(name))
        found = {label for label in self.listed(name) if split_label(label)[0] == family}
        if family == "random" or not found:
            return found
        if (op := case.operation.name) not in self._redrawn:
            ours = self._plan.cases(case.section, case.operation)
            self._redrawn[op] = {c.label for c in ours if not self._is_recorded(c)}
        return found & self._redrawn[op]

    def _answers(self, name: str, case: Pending) -> dict[str, Json]:
        """Return the right answer to each listed case of this one's operation."""
        if name not in self._right:
            own, listed = self._made_by.cases(case.section, case.operation), self.listed(name)
            self._right[name] = {
                c.label: c.operation.answer(c.values) for c in own if c.label in listed
            }
        return self._right[name]

    def _is_alike(self, name: str, case: Pending, found: Difference, expected: Json) -> bool:
        listed, contracts = self.listed(name), set(case.contracts)
        models = {label for label in self._models(name, case) if listed[label].kind == found.kind}
        if case.operation.output is BOOLEAN:
            # To refuse a valid signature is one fault, and to accept a forgery another.
            models = {label for label in models if listed[label].covers(found)}
        elif found.digest and not models and split_label(case.label)[0] != "random":
            # An edge case can be drawn onto a known fault, and then has both its answers.
            same = [label for label, other in listed.items() if other[:2] == found[:2]]
            models = {label for label in same if self._answers(name, case).get(label) == expected}
        return any(
            (own := self._recorded_cases(case).get(label)) is not None
            and own.contracts <= contracts
            for label in models
        )

    def pass_over(self, name: str, case: Pending) -> None:
        """Note a case that the caller left out. What is listed of it stands."""
        if case.label in self.listed(name):
            self._met.add((name, case.label))

    def _vanish(self, name: str, label: str, how: str) -> None:
        self._compared += 1
        self._changes[name, label] = None
        if not self.is_update:
            self._tally.vanished[f"{name}/{label}"] = how

    def agrees(self, name: str, case: Pending, how: str) -> None:
        """Note a case that shows no difference, as it passed or the port did not answer it."""
        if case.label in self.listed(name):
            self._met.add((name, case.label))
            if self._is_recorded(case):
                self._vanish(name, case.label, how)

    def excuses(self, name: str, case: Pending, failure: Failure) -> bool:
        """Say whether a failure is known. In an update, every one but a mutant's is from now on."""
        self.pass_over(name, case)
        found, listed = Difference.of(failure), self.listed(name).get(case.label)
        if not self.listed(name) and not self.is_update:
            return False
        if not self._is_recorded(case):
            if is_alike := self._is_alike(name, case, found, failure.expected):
                self._alike[name] += 1
            return is_alike
        self._compared += listed is not None
        if listed and listed.covers(found):
            self._changes[name, case.label] = listed._replace(reason=listed.reason or found.reason)
            return True
        self._changes[name, case.label] = found
        return self.is_update

    def remark(self, name: str, case: Pending, failure: Failure) -> str:
        """Say how a failure that is not excused stands to what is listed of its case."""
        if (listed := self.listed(name).get(case.label)) is None:
            return ""
        if listed.kind == Difference.of(failure).kind and listed.digest:
            return "The baseline lists this case with another answer."
        return f'The baseline lists this case as "{listed.kind}".'

    def sweep(
        self, offered: Callable[[str], bool | None], is_excluded: Callable[[str], bool]
    ) -> None:
        """Find the listed cases that can never be asked.

        `offered` says whether the port has an operation, or None if the run did not go through it.
        """
        operations = {op.name: (section, op) for section, op in self._plan.operations()}
        for name, listed in self._baseline.operations.items():
            left = [label for label in listed if (name, label) not in self._met]
            left = [label for label in left if not is_excluded(f"{name}/{label}")]
            if base_name(name) not in operations and is_misspelt(name):
                for label in left:
                    self._vanish(name, label, "no curve has this operation")
            if not left or (has := offered(name)) is None:
                continue
            cases = self._made_by.cases(*operations[base_name(name)]) if has else ()
            real, how = {case.label for case in cases}, "there is no such case"
            for label in left:
                if label not in real:
                    self._vanish(name, label, how if has else "the port lacks the operation")

    def conclude(self, only: str | None = None, *, is_idle: bool = False) -> None:
        """Say in the report what was not compared exactly, and update the file if asked to.

        `is_idle` says that the port was asked cases, and skipped them all.
        """
        operations, notes = self._baseline.operations.items(), self._tally.notes
        total = sum(len(listed) for name, listed in operations if only in (None, name))
        if left := total - self._compared:
            notes.append(
                f"Of the baseline's {total} differences, {left} were not looked for, as this run "
                "did not ask those cases with the same inputs."
            )
        if self._alike:
            notes.append(
                f"The baseline is of seed {self._baseline.seed!r:.70} and count "
                f"{self._baseline.count}. In {self._alike.total()} other cases the port differs as "
                "in a listed one, so they count as known, but its answers to them were not "
                f"compared. They are of {', '.join(self._alike)}."
            )
        # A run that compared nothing, as with a misspelt list of operations, must not empty it.
        has_compared = any(n["passed"] or n["known"] for n in self._tally.counts.values())
        if self.is_update and (only or has_compared) and not is_idle:
            self._update()

    def _update(self) -> None:
        """Write what the run found over the file as it is now, and leave the rest."""
        baseline = self._load()
        if baseline.count < self._plan.count:
            self._tally.notes.append(
                f"The baseline's count rose from {baseline.count} to {self._plan.count}, for all "
                "operations: update any that this run left out with that count too."
            )
            baseline.count = self._plan.count
        added = changed = removed = 0
        for (name, label), found in self._changes.items():
            listed = baseline.operations.setdefault(name, {})
            old = listed.pop(label, None)
            if found:
                listed[label] = found
            added += bool(found and not old)
            removed += bool(old and not found)
            changed += bool(old and found and old[:2] != found[:2])
        _baseline.write(baseline, self._path)
        self._tally.notes.append(
            f"Updated {self._path}: {added} added, {changed} changed, {removed} removed."
        )
