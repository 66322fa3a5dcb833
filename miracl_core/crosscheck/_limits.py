"""The cases that a port is spared: those with too many terms, or with a contract that it lacks."""

from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from typing import Any

from .._base.errors import InvalidParameter
from .._cases.kinds import Json
from ._contracts import Contract
from ._conventions import whole_number
from ._operation import Operation

_MAX_LACKS, _MAX_SPELLING = 2000, 160


def terms(operation: Operation, values: Sequence[Any]) -> int:
    """Return the length of the longest input that is a list of any length, or else 0."""
    return max(len(values[i]) for i in operation.lists.values()) if operation.lists else 0


def size(operation: Operation, values: Sequence[Any]) -> int:
    """Return a measure of the work in a case: its terms, and one more for each KiB of bytes."""
    return terms(operation, values) + sum(len(v) >> 10 for v in values if isinstance(v, bytes))


def _lack(text: object) -> tuple[str, str]:
    if not isinstance(text, str) or len(text) > _MAX_SPELLING:
        raise InvalidParameter(f"a contract is named by text of at most {_MAX_SPELLING} characters")
    name, colon, pattern = (part.strip() for part in text.partition(":"))
    if name not in list(Contract):
        raise InvalidParameter(f"unknown contract {name!r:.40}; they are {', '.join(Contract)}")
    if colon and not pattern:
        raise InvalidParameter(f"a pattern of operations must follow the colon, as in {name}:g1.*")
    return name, pattern or "*"


class Limits:
    """Checked values of `max_terms` and `lacks`. It is true if it can leave a case out."""

    def __init__(self, max_terms: object = None, lacks: Iterable[str] = ()) -> None:
        self.max_terms = (
            None if max_terms is None else whole_number(max_terms, "max_terms", 1, 2**64)
        )
        self._lacks = sorted(set(map(_lack, [lacks] if isinstance(lacks, str) else lacks)))
        if len(self._lacks) > _MAX_LACKS:
            raise InvalidParameter(f"lacks is limited to {_MAX_LACKS} items")
        self._lacked: dict[str, set[str]] = {}

    def __bool__(self) -> bool:
        return bool(self.max_terms or self._lacks)

    def to_json(self) -> dict[str, Json]:
        lacks = [name if pattern == "*" else f"{name}:{pattern}" for name, pattern in self._lacks]
        return {"max_terms": self.max_terms, "lacks": lacks}

    def allow(self, operation: Operation, values: Sequence[Any], variant: str = "") -> bool:
        """Say whether a case is fair. A variant, named in full, lacks what its operation does."""
        if self.max_terms and terms(operation, values) > self.max_terms:
            return False
        if (name := variant or operation.name) not in self._lacked:
            self._lacked[name] = {
                contract
                for contract, pattern in self._lacks
                if fnmatchcase(name, pattern) or fnmatchcase(operation.name, pattern)
            }
        lacked = self._lacked[name]
        return not lacked or lacked.isdisjoint(operation.leans_on(*values))
