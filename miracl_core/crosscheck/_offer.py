"""What a port offers, as it says in its reply to "hello"."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase

from .._base.errors import InvalidParameter
from .._cases.kinds import Json
from ._conventions import whole_number
from ._limits import Limits
from ._operation import Operation

_MAX_PATTERNS, _MAX_PATTERN = 2000, 80
KEYS = ("name", "operations", "suite", "compact", "max_terms", "lacks", "conventions")
_WILDCARDS = frozenset("*?[")
VARIANT = "#[A-Za-z0-9_.+-]+"


def base_name(name: str) -> str:
    """Return the operation whose cases a variant answers: "g1.mul" for "g1.mul#glv"."""
    return name.partition("#")[0]


@dataclass
class Offer:
    name: str
    patterns: Sequence[str]
    suite: int
    """Patterns stand for the operations of this suite, and names for any."""
    is_compact: bool
    limits: Limits
    conventions: Mapping[str, object]
    unknown_keys: Sequence[str]

    def __post_init__(self) -> None:
        self._by_base: dict[str, list[str]] = {}
        for pattern in self.patterns:
            self._by_base.setdefault(base_name(pattern), []).append(pattern)
        self.wildcards = [base for base in self._by_base if not _WILDCARDS.isdisjoint(base)]

    def _matching(self, operation: Operation) -> list[str]:
        wild = self.wildcards if operation.suite <= self.suite else ()
        bases = [operation.name, *(base for base in wild if fnmatchcase(operation.name, base))]
        return [pattern for base in bases for pattern in self._by_base.get(base, ())]

    def names(self, operation: Operation) -> list[str]:
        """Return the names under which the port answers an operation: its own, then variants'."""
        found = self._matching(operation)
        return sorted({operation.name + p.removeprefix(base_name(p)) for p in found})

    def unmatched(self, operations: Iterable[Operation]) -> list[str]:
        """Return the names and patterns that match none. It stops when all have matched."""
        left = set(self.patterns)
        for operation in operations:
            left.difference_update(self._matching(operation))
            if not left:
                break
        return [pattern for pattern in self.patterns if pattern in left]


def read_offer(reply: Mapping[str, Json], default_name: str) -> Offer:
    """Check all of a reply but the conventions' values, which depend on the curve."""
    patterns, lacks = reply.get("operations"), reply.get("lacks", [])
    if not isinstance(patterns, list) or not all(isinstance(p, str) for p in patterns):
        raise InvalidParameter('there is no list of "operations"')
    if len(patterns) > _MAX_PATTERNS or any(len(p) > _MAX_PATTERN for p in patterns):
        raise InvalidParameter(
            f"there are over {_MAX_PATTERNS} operations, or one has over {_MAX_PATTERN} characters"
        )
    for pattern in patterns:
        if not re.fullmatch(f"[^#]*({VARIANT})?", pattern):
            raise InvalidParameter(f"a variant's name is letters, digits and _.+-, not {pattern!r}")
    if not isinstance(is_compact := reply.get("compact", False), bool):
        raise InvalidParameter('"compact" must be true or false')
    if not isinstance(lacks, list):
        raise InvalidParameter('"lacks" must be a list')
    if not isinstance(conventions := reply.get("conventions", {}), dict):
        raise InvalidParameter("conventions must be an object")
    return Offer(
        str(reply.get("name", default_name)),
        tuple(patterns),
        whole_number(reply.get("suite", 1), "suite", 1, 10_000),
        is_compact,
        Limits(reply.get("max_terms"), lacks),
        conventions,
        [key for key in reply if key not in KEYS],
    )
