"""A set of vectors: its header, and its cases in order."""

from __future__ import annotations

import copy
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from .._algebra import internal
from .._algebra.curve import Curve
from .._base.arguments import as_bool
from .._base.errors import InvalidParameter
from .._base.published import published
from .._cases.kinds import INVALID, Json
from .._cases.stream import Stream
from .._registry import curve as find_curve
from ._conventions import Conventions, read_conventions, whole_number
from ._formats import covered
from ._limits import Limits
from ._operation import Edge, Family, Operation
from ._sections import SECTIONS, SUITE

FORMAT, VERSION = "miracl-core-vectors", 2
_RANDOM_AIM = "a fault that nearly any input shows, such as a wrong constant or formula"
DEFAULT_COUNT, MAX_COUNT, MAX_SEED = 8, 100_000, 256


class _Vector(NamedTuple):
    id: str
    section: str
    op: str
    reason: str
    valid: bool
    inputs: dict[str, Any]
    output: Any


@published("miracl_core.crosscheck")
class Case(_Vector):
    """One test vector: an operation, its inputs and the right output.

    It is a named tuple of the attributes from `id` to `output`, which never change for a case.

    Values are as in the JSON files. An integer is a hex string such as "0x1f", an element of an
    extension is a list of those, a point is a list of coordinates or "infinity", and bytes are hex
    without "0x". An element of RISTRETTO255 or DECAF448 is the bytes of its encoding.

    Attributes:
        id: The case's unique name, such as "fp.add/edge-3" or "fp.add/random-0".
        section: The layer that it tests, such as "fp", "g1" or "pairing".
        op: The operation, such as "fp.add".
        reason: Why these inputs were chosen, or "random".
        valid: False if the operation must refuse the inputs.
        inputs: The inputs, by name.
        output: The right answer, or "invalid" if the case is not valid.
        aim: The fault that the case was built to provoke.
        contracts: What a port must offer for the case to be fair to it, such as "long-tag".
        alternatives: The other right answers, such as the other square root.

    Example:
        >>> from miracl_core import crosscheck
        >>> case = next(c for c in crosscheck.Vectors("BN254", sections=["fp"]) if not c.valid)
        >>> case.id, case.inputs, case.output
        ('fp.inverse/edge-0', {'a': '0x0'}, 'invalid')
    """

    aim: str = ""
    contracts: tuple[str, ...] = ()
    alternatives: tuple[Any, ...] = ()


class Pending(NamedTuple):
    """A case whose answer, which may be slow, is not yet worked out."""

    id: str
    section: str
    operation: Operation
    reason: str
    values: Sequence[Any]
    aim: str

    @property
    def contracts(self) -> tuple[str, ...]:
        return tuple(sorted({str(name) for name in self.operation.leans_on(*self.values)}))

    @property
    def label(self) -> str:
        """The id without the operation, such as "edge-3"."""
        return self.id.partition("/")[2]

    def solved(self) -> Case:
        operation = self.operation
        inputs, output = operation.write(self.values), operation.answer(self.values)
        valid = output != INVALID
        case = Case(self.id, self.section, operation.name, self.reason, valid, inputs, output)
        case.aim, case.contracts = self.aim, self.contracts
        case.alternatives = operation.alternatives(self.values, output)
        return case


class Plan:
    """Checked options, and the operations and cases that follow from them, without answers.

    The options are those of `Vectors`, which is its public face.
    """

    def __init__(
        self,
        curve: str | Curve,
        *,
        seed: str = "0",
        count: int = DEFAULT_COUNT,
        sections: Iterable[str] | None = None,
        conventions: Mapping[str, object] | None = None,
        edges: bool = True,
        suite: int = SUITE,
        max_terms: int | None = None,
        lacks: Iterable[str] = (),
    ) -> None:
        if not isinstance(seed, str):
            raise TypeError(f"the seed is a str, got {type(seed).__name__}")
        if len(seed) > MAX_SEED:
            raise InvalidParameter(f"the seed must be at most {MAX_SEED} characters")
        self.curve = find_curve(curve)
        self.seed, self._edges = seed, as_bool(edges, "edges")
        self.count = whole_number(count, "count", 0, MAX_COUNT)
        self._suite = whole_number(suite, "suite", 1, SUITE)
        self.limits = Limits(max_terms, lacks)
        self.conventions = read_conventions(self.curve, {} if conventions is None else conventions)
        wanted = (
            None if sections is None else [sections] if isinstance(sections, str) else [*sections]
        )
        self._operations = {
            section.name: found
            for section in SECTIONS
            if wanted is None or section.name in wanted
            if (found := [op for op in section.operations(self.conventions) if op.suite <= suite])
        }
        if missing := [name for name in wanted or () if name not in list(self._operations)]:
            hint = ": it needs a word size" if missing[0] == "limbs" else ""
            raise InvalidParameter(f"{self.curve.name} has no section {missing[0]!r:.40}{hint}")
        if not self._operations or not (edges or count):
            raise InvalidParameter("these options leave no cases")

    @property
    def version(self) -> int:
        """The version of its files. The first cannot say that some cases are left out."""
        return 1 if self._suite == 1 and not self.limits else VERSION

    @property
    def header(self) -> dict[str, Json]:
        """The header of a vector file, from which `check` can make the same plan."""
        curve = self.curve
        groups = {internal.label(group).lower(): group for group in internal.point_groups(curve)}
        return {
            "format": FORMAT,
            "version": self.version,
            "suite": self._suite,
            "seed": self.seed,
            "count": self.count,
            "edges": self._edges,
            "sections": list(self._operations),
            **(self.limits.to_json() if self.version > 1 else {}),
            "curve": json.loads(internal.params(curve).json),
            "conventions": self.conventions.to_json(),
            "formats": {
                label: covered(group.formats, self._suite) for label, group in groups.items()
            },
            "hash_suites": {
                label: internal.suite_name(group, self.conventions.hash)
                for label, group in groups.items()
            },
            **({"aims": self.aims()} if self.version > 1 else {}),
        }

    def operations(self) -> list[tuple[str, Operation]]:
        """Return each operation with its section's name, from the lowest layer up."""
        return [(name, op) for name, operations in self._operations.items() for op in operations]

    def with_every_family(self, seed: str, count: int) -> Plan:
        """Return a plan of the same operations, with all of their edge cases."""
        other = copy.copy(self)
        vars(other).update(seed=seed, count=count, _edges=True, _suite=SUITE)
        return other

    def _families(self, operation: Operation) -> list[Family]:
        families = [f for f in operation.edges if self._edges and f.suite <= self._suite]

        def uniform(stream: Stream) -> Iterator[Edge]:
            return (("random", operation.uniform(stream)) for _ in range(self.count))

        return [*families, Family("random", _RANDOM_AIM, uniform)]

    def aims(self) -> list[str]:
        """Return each aim once. A file's cases give theirs as a place in this list."""
        return list({f.aim: None for _, op in self.operations() for f in self._families(op)})

    def kept(self, section: str, operation: Operation) -> Iterator[Pending]:
        """Yield those of an operation's cases that are within the limits."""
        cases = self.cases(section, operation)
        return (case for case in cases if self.limits.allow(operation, case.values))

    def cases(self, section: str, operation: Operation) -> Iterator[Pending]:
        """Yield an operation's edge cases, and then its random ones."""
        # The "1" is the first suite's number. Later suites only add cases, so they keep it.
        labels = (FORMAT, "1", self.seed, self.curve.name, section, operation.name)
        families = self._families(operation)
        streams = {family.name: Stream(*labels, family.name) for family in families}
        numbers: Counter[str] = Counter()
        for name, aim, cases in families:
            for reason, values in cases(streams[name]):
                key = f"{operation.name}/{name}-{numbers[name]}"
                numbers[name] += 1
                yield Pending(key, section, operation, reason, values, aim)


def every_operation(conventions: Conventions) -> Iterator[tuple[str, Operation]]:
    """Yield a curve's operations of all suites. No section is set up before it is reached."""
    return ((section.name, op) for section in SECTIONS for op in section.operations(conventions))
