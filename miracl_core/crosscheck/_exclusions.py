"""The operations and cases that the caller excludes."""

import re
from collections.abc import Callable, Iterable, Iterator
from fnmatch import fnmatchcase, translate
from itertools import chain

from .._base.errors import InvalidParameter
from ._operation import Operation
from ._suite import DEFAULT_COUNT, Plan, every_operation


def _may_match_a_case(pattern: str, name: str) -> bool:
    """Rule out most operations without making their cases. An id has one slash."""
    if "/" in pattern:
        return fnmatchcase(name, pattern.partition("/")[0])
    start = re.split(r"[*?[]", pattern)[0]
    return start != pattern and name.startswith(start)


class Exclusions:
    """Shell-style patterns. Call it with the name of an operation or the id of a case."""

    def __init__(self, patterns: Iterable[str]) -> None:
        self._patterns = [patterns] if isinstance(patterns, str) else [*patterns]
        self._any = re.compile("|".join(map(translate, self._patterns)) or "(?!)")

    def __call__(self, name: str) -> bool:
        return self._any.match(name) is not None

    def check(self, plan: Plan, variants: Callable[[Operation], Iterable[str]]) -> None:
        """Refuse a pattern that matches nothing on the curve, even with other options."""
        whole = plan.with_every_family(plan.seed, max(plan.count, DEFAULT_COUNT))

        def candidates(pattern: str, operations: Iterable[tuple[str, Operation]]) -> Iterator[str]:
            named = [(s, op, n) for s, op in operations for n in {op.name, *variants(op)}]
            yield from (name for _, _, name in named)
            for section, operation, name in named:
                if _may_match_a_case(pattern, name):
                    yield from (f"{name}/{case.label}" for case in whole.cases(section, operation))

        for pattern in self._patterns:
            groups = plan.operations(), every_operation(plan.conventions)
            names = chain.from_iterable(candidates(pattern, group) for group in groups)
            if not any(fnmatchcase(name, pattern) for name in names):
                raise InvalidParameter(
                    f"the exclusion {pattern!r:.80} matches no operation or case of "
                    f"{plan.curve.name}; `miracl-core ops` lists the operations"
                )
