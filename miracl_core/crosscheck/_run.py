"""One run of a port through its cases."""

from collections import Counter
from dataclasses import dataclass, field

from ._agenda import Agenda, Turn
from ._judge import Jury, failure_of, relation
from ._offer import base_name
from ._replay import Replays
from ._session import SKIP, ProcessSession, Question, Reply, Session
from ._shrink import shrunk
from ._suite import Pending
from ._writers import Progress

# Each breakdown costs a restart, and each timeout a long wait. Known ones are not counted.
OPERATION_BREAKDOWNS, OPERATION_TIMEOUTS = 8, 2
RUN_TIMEOUTS, UNANSWERED = 5, 20
_NOT_ALONE = (
    "asked again, in a new process, it is right, so a replay may pass: "
    "look for state that is kept between calls, unset memory, or a race"
)


class Stop(Exception):
    """The run cannot go on. The message says why."""


@dataclass
class Run:
    """A `name` is that of an operation or of a variant."""

    agenda: Agenda
    session: Session
    jury: Jury
    replays: Replays
    _left: set[str] = field(default_factory=set)
    _breakdowns: Counter[str] = field(default_factory=Counter)
    _timeouts: Counter[str] = field(default_factory=Counter)
    _is_idle: dict[str, bool] = field(default_factory=dict)
    _has_answered: bool = False

    def offered(self, name: str) -> bool | None:
        """Say whether the port has an operation, or None if the run did not go through it."""
        for section, operation in self.agenda.plan.operations():
            if operation.name == base_name(name) and self.agenda.is_wanted(name):
                has = name in self.agenda.offer.names(operation)
                self.jury.tally.of(section, name)["absent"] = int(not has)
                return has
        return None

    def is_idle(self) -> bool:
        """Say whether the port was asked cases, and skipped them all."""
        return bool(self._is_idle) and all(self._is_idle.values())

    def _has_waited_enough(self) -> bool:
        return self._timeouts.total() >= RUN_TIMEOUTS

    def _broke(self, name: str, reply: Reply) -> None:
        """Leave an operation that keeps breaking the port, and stop if the port is beyond use."""
        self._breakdowns[name] += 1
        self._timeouts[name] += reply.verdict == "timeout"
        is_update = self.jury.known and self.jury.known.is_update
        # An update passes over the rest instead, so that it can write what it has found.
        if self._has_waited_enough() and not is_update:
            raise Stop(f"the run stopped when the port had timed out {RUN_TIMEOUTS} times")
        if not self._has_answered and self._breakdowns.total() >= UNANSWERED:
            hint = f"; if only {name} is broken, exclude it" * (len(self._breakdowns) == 1)
            raise Stop(
                f"the run stopped when the port had broken down in all {UNANSWERED} cases{hint}"
            )
        # An update has to find every crash, or the next run would meet new ones.
        has_crashed = self._breakdowns[name] >= OPERATION_BREAKDOWNS and not is_update
        if has_crashed or self._timeouts[name] >= OPERATION_TIMEOUTS:
            self._left.add(name)
            self.jury.tally.notes.append(
                f"The rest of {name} was skipped, as it broke the port {self._breakdowns[name]} "
                "times."
            )

    def ask(self, name: str, question: Question) -> Reply | None:
        """Return the port's reply, or None if it skipped the case, which is then counted."""
        if (reply := self.session.ask(name, question, self.agenda.work_ahead)).verdict == SKIP:
            self.jury.skip(name, question.case)
        self._is_idle[name] = self._is_idle.get(name, True) and reply.verdict == SKIP
        self._has_answered |= not reply.is_breakdown
        return None if reply.verdict == SKIP else reply

    def _passes_alone(self, name: str, question: Question) -> bool:
        if not isinstance(self.session, ProcessSession):
            return False
        self.session.close()
        return question.is_right(self.session.ask(name, question).got)

    def simplest(self, name: str, question: Question, reply: Reply) -> tuple[Question, Reply]:
        """Return a simpler case that fails too, or else this one."""
        if not reply.verdict and self._passes_alone(name, question):
            detail = f"{reply.detail}; {_NOT_ALONE}" if reply.detail else _NOT_ALONE
            return question, reply._replace(detail=detail)
        # Shrinking could end at a known difference, or hide the relation that explains a value.
        has_known = self.jury.known and self.jury.known.listed(name)
        if has_known or relation(failure_of(name, question, reply), question.case.operation):
            return question, reply
        return shrunk(self.session, name, question, reply)

    def _judge(self, name: str, question: Question) -> None:
        if (reply := self.ask(name, question)) is None:
            return
        known = self.jury.known
        listed = known.listed(name).get(question.case.label) if known else None
        is_failure = self.jury.is_failure(name, question, reply)
        if is_failure:
            is_first = not self.jury.tally.failures
            shown, answer = self.simplest(name, question, reply) if is_first else (question, reply)
            self.jury.fail(name, shown, answer, lambda: self.replays.line(name, shown))
        is_added = known and known.is_update and not (listed and listed.kind == reply.verdict)
        if reply.is_breakdown and (is_failure or is_added):
            self._broke(name, reply)

    def _take(self, turn: Turn) -> None:
        for name in turn.spared:
            self.jury.pass_over(name, turn.case, is_counted=turn.is_in_shard)
        for name in turn.lacked:
            self.jury.skip(name, turn.case)
        for name in turn.asked:
            if name in self._left or self._has_waited_enough():
                self.jury.pass_over(name, turn.case)
            else:
                self._judge(name, turn.question())

    def replay(self, name: str, case: Pending) -> None:
        """Ask one case as it is, whatever the port has declared."""
        reply = self.ask(name, question := Question(case))
        if reply and self.jury.is_failure(name, question, reply):
            is_planned = case.label != "replay"
            self.jury.fail(
                name, question, reply, lambda: self.replays.line(name, question, is_planned)
            )

    def cases(self, progress: Progress | None) -> None:
        operations = self.agenda.start()
        for done, (section, operation) in enumerate(operations):
            if progress:
                progress(done, len(operations))
            for name in (names := self.agenda.names(operation)):
                self.jury.tally.of(section, name)
            if not names and self.agenda.only is None:
                self.jury.tally.of(section, operation.name)["absent"] = 1
            while turn := self.agenda.next_turn():
                self._take(turn)
        if idle := [name for name, is_idle in self._is_idle.items() if is_idle]:
            self.jury.tally.notes.append(f"The port skipped every case of {', '.join(idle)}.")
            # Under pytest, a port that skips everything would otherwise get status 0.
            if self.agenda.only and self.agenda.shard[1] == 1:
                self.jury.tally.stopped = "nothing was compared"
        is_cut_short = self._left or self._has_waited_enough()
        if is_cut_short and self.jury.known and self.jury.known.is_update:
            self.jury.tally.stopped = "some operations timed out and were left: update again"
