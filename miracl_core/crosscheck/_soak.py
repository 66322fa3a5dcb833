"""Asking a port mutants of its cases until the time is up."""

import heapq
import time
from collections.abc import Iterator
from functools import partial
from itertools import count

from .._cases.stream import Stream
from ._agenda import Agenda
from ._known import MUTANT
from ._mutate import Mutator
from ._operation import Operation
from ._run import Run
from ._session import Question
from ._suite import FORMAT, Pending
from ._writers import Progress

_AIM = "a fault near an edge case that the case itself does not reach"


def _mutants(agenda: Agenda, section: str, op: Operation, name: str) -> Iterator[Pending | None]:
    """Yield an operation's mutants, or None for one that is unfair. Each has its own stream."""
    plan, (index, total) = agenda.plan, agenda.shard
    labels = FORMAT, MUTANT, plan.seed, plan.curve.name, op.name

    def is_fair(case: Pending) -> bool:
        return bool(agenda.turn(case, [name]).asked)

    parents = filter(is_fair, plan.cases(section, op))
    mutator = Mutator(op, parents, plan.conventions.radix, Stream(*labels))
    for number in count(index - 1, total):
        found = mutator.mutant(Stream(*labels, str(number)))
        case = Pending(f"{op.name}/{MUTANT}-{number}", section, op, *found, _AIM) if found else None
        yield case if case and is_fair(case) else None


def _is_worth_mutating(run: Run, section: str, name: str) -> bool:
    """One that has failed has said enough, and one that is known to hang would take all day."""
    counts, known = run.jury.tally.of(section, name), run.jury.known
    hangs = known and any(d.kind == "timeout" for d in known.listed(name).values())
    is_answered = counts["passed"] > 0 or run.agenda.shard[1] > 1  # A shard may have no case of it.
    return is_answered and not counts["failed"] and not hangs


def _saved(run: Run, name: str, question: Question, folder: str) -> str:
    try:
        return run.replays.saved(name, question, folder)
    except OSError as error:
        run.jury.tally.notes.append(f"No replay file could be saved: {error}")
        return run.replays.line(name, question, is_planned=False)


def soak(run: Run, seconds: float, folder: str, progress: Progress | None) -> None:
    """Ask mutants, with an equal share of the time for each operation until it fails."""
    agenda, jury = run.agenda, run.jury
    wanted = [(s, op, name) for s, op in agenda.plan.operations() for name in agenda.names(op)]
    queue = [
        (0.0, place, name, _mutants(agenda, section, operation, name))
        for place, (section, operation, name) in enumerate(wanted)
        if _is_worth_mutating(run, section, name)
    ]
    start, asked, shown = time.monotonic(), 0, -1
    while queue and (now := time.monotonic()) < start + seconds:
        if progress and shown < int(now - start):
            progress(shown := int(now - start), int(seconds) + 1)
        spent, place, name, mutants = heapq.heappop(queue)
        if (case := next(mutants)) and (reply := run.ask(name, question := Question(case))):
            asked += 1
            if jury.is_failure(name, question, reply):
                question, reply = run.simplest(name, question, reply)
                jury.fail(name, question, reply, partial(_saved, run, name, question, folder))
                continue
        # The floor moves on where the clock is coarse.
        heapq.heappush(queue, (spent + max(time.monotonic() - now, 1e-5), place, name, mutants))
    jury.tally.notes.append(f"After the usual cases, {asked} mutants were asked.")
