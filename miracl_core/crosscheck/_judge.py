"""Comparing one answer with the right one, and saying how it differs."""

from collections.abc import Callable

from .._algebra.point import Point
from .._base.errors import MiraclError
from .._cases.fields import range_of
from .._cases.kinds import BYTES, INFINITY, INVALID, Element, Encoded, Json, numbers
from .._params.integers import centred
from ..explore import Explanation, explain
from ._known import Known
from ._operation import Operation
from ._report import Failure, Tally
from ._session import Question, Reply
from ._suite import Pending


def failure_of(name: str, question: Question, reply: Reply) -> Failure:
    """Return the failure of a case, under the name of its operation or of a variant."""
    case, verdict = question.case, reply.verdict or "mismatch"
    values = question.inputs, question.output(), reply.got
    return Failure(
        f"{name}/{case.label}", case.section, name, case.reason, verdict, *values, reply.detail
    )


def _line(explanation: Explanation) -> str:
    return " ".join(str(explanation).split()) if explanation else ""


def _element_advice(kind: Element, expected: Json, got: Json) -> str:
    p, value, ints = range_of(kind.field).bound, kind.load(expected), numbers(got)
    if not all(0 <= n < p for n in ints):
        return _line(explain(ints, value))
    # Small numbers are related in many ways by chance.
    if all(abs(centred(n, p)) < 2**16 for n in ints + numbers(expected)):
        return ""
    declared, ours = explain(kind.in_our_tower(ints), value), explain(ints, value)
    if ours and (not declared or len(ours.matches[0].layout) < len(declared.matches[0].layout)):
        return f"It is not in the declared tower. Read in ours: {_line(ours)}"
    return _line(declared)


def _relation(failure: Failure, operation: Operation) -> str:
    expected, got, kind = failure.expected, failure.got, operation.output
    if got is None or INVALID in (expected, got):
        return ""
    if isinstance(kind, Element):
        return _element_advice(kind, expected, got)
    if kind is BYTES and operation.name.endswith(".encode"):
        found = explain(BYTES.load(got), *operation.load(failure.inputs))
        # Formats share layouts, so a wrong sign in this one often reads as another format too.
        own = f"format={operation.name.partition('.')[0]!r}"
        return next((str(match) for match in found.matches if own in match.layout), _line(found))
    if isinstance(kind, Encoded):
        return _line(explain(BYTES.load(got), kind.load(expected)))
    if isinstance(value := kind.load(expected), Point) and got != INFINITY:
        return _line(explain(numbers(got), value))
    return ""


def relation(failure: Failure, operation: Operation) -> str:
    """Say how a wrong value is related to the right one, if it is. This may be slow."""
    try:
        return _relation(failure, operation)
    except MiraclError:  # The answer is too long, or too far from any value, to be explained.
        return ""


def _refusal(failure: Failure) -> str:
    if failure.got is None or INVALID not in (failure.expected, failure.got):
        return ""
    return (
        "It refused valid input." if failure.got == INVALID else "It accepted what it must refuse."
    )


class Jury:
    """Counts the outcome of each case, and holds it to the baseline if there is one."""

    def __init__(self, tally: Tally, known: Known | None) -> None:
        self.tally, self.known = tally, known

    def pass_over(self, name: str, case: Pending, *, is_counted: bool = True) -> None:
        """Note a case that is not asked, through no choice of the port's."""
        self.tally.of(case.section, name)["skipped"] += is_counted
        if self.known:
            self.known.pass_over(name, case)

    def skip(self, name: str, case: Pending) -> None:
        """Note a case that the port does not answer."""
        self.tally.of(case.section, name)["skipped"] += 1
        if self.known:
            self.known.agrees(name, case, "the port no longer answers it")

    def is_failure(self, name: str, question: Question, reply: Reply) -> bool:
        """Count an answer that is right or known to differ. Any other is for `fail`."""
        case, counts = question.case, self.tally.of(question.case.section, name)
        if not reply.verdict and question.is_right(reply.got):
            counts["passed"] += 1
            if self.known:
                self.known.agrees(name, case, "it passes now")
            return False
        if self.known and self.known.excuses(name, case, failure_of(name, question, reply)):
            counts["known"] += 1
            return False
        return True

    def fail(self, name: str, question: Question, reply: Reply, replay: Callable[[], str]) -> None:
        """Count a failure. If the report keeps it, add the advice and the line that replays it."""
        case, failure = question.case, failure_of(name, question, reply)
        is_first = not self.tally.of(case.section, name)["mismatch"]
        if not self.tally.count(failure, case.contracts):
            return
        sentences = (
            _refusal(failure) or (relation(failure, case.operation) if is_first else ""),
            self.known.remark(name, case, failure) if self.known else "",
            f"The case was built to provoke {case.aim}.",
        )
        self.tally.keep(failure._replace(advice=" ".join(filter(None, sentences)), replay=replay()))
