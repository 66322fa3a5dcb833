"""Which cases a port is asked, in order. They are made ahead while the port works."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import count

from ._exclusions import Exclusions
from ._limits import Limits
from ._offer import Offer
from ._operation import Operation
from ._session import Question
from ._suite import Pending, Plan

_AHEAD = 2048


class Turn:
    """A case, with the names for which the caller spares it, the port lacks it, and it is asked."""

    def __init__(self, case: Pending, is_in_shard: bool) -> None:
        self.case, self.is_in_shard = case, is_in_shard
        self.spared: list[str] = []
        self.lacked: list[str] = []
        self.asked: list[str] = []
        self._question: Question | None = None

    def question(self) -> Question:
        self._question = self._question or Question(self.case)
        return self._question


class Agenda:
    """A `name` is that of an operation or of a variant. `only` is the one to take, if not all."""

    def __init__(
        self,
        plan: Plan,
        offer: Offer,
        is_excluded: Exclusions,
        shard: tuple[int, int],
        only: str | None,
    ) -> None:
        self.plan, self.offer, self.shard, self.only = plan, offer, shard, only
        self._is_excluded, self._theirs = is_excluded, offer.limits
        if plan.limits.max_terms:  # The caller's limit on terms overrides the port's.
            self._theirs = Limits(lacks=offer.limits.to_json()["lacks"])
        self._ahead: deque[Turn | None] = deque()
        self._coming: Iterator[Turn | None] = iter(())

    def is_wanted(self, name: str) -> bool:
        return self.only in (None, name) and not self._is_excluded(name)

    def names(self, operation: Operation) -> list[str]:
        return [name for name in self.offer.names(operation) if self.is_wanted(name)]

    def turn(self, case: Pending, names: Iterable[str], is_in_shard: bool = True) -> Turn:
        turn, operation, values = Turn(case, is_in_shard), case.operation, case.values
        for name in names:
            if (
                not is_in_shard
                or self._is_excluded(f"{name}/{case.label}")
                or not self.plan.limits.allow(operation, values, name)
            ):
                turn.spared.append(name)
            elif not self._theirs.allow(operation, values, name):
                turn.lacked.append(name)
            else:
                turn.asked.append(name)
        return turn

    def _turns(self) -> Iterator[Turn | None]:
        (index, total), numbers = self.shard, count()
        for section, operation in self.plan.operations():
            names = self.names(operation)
            for case in self.plan.cases(section, operation) if names else ():
                yield self.turn(case, names, next(numbers) % total == index - 1)
            yield None

    def start(self) -> list[tuple[str, Operation]]:
        """Return the operations. `next_turn` then gives the cases of each, and None after them."""
        self._coming = self._turns()
        return self.plan.operations()

    def next_turn(self) -> Turn | None:
        return self._ahead.popleft() if self._ahead else next(self._coming)

    def work_ahead(self) -> bool:
        """Make one more case and its answer, unless enough are waiting. Say whether it did."""
        for turn in self._coming if len(self._ahead) < _AHEAD else ():
            self._ahead.append(turn)
            if turn and turn.asked:
                turn.question().output()
            return True
        return False
