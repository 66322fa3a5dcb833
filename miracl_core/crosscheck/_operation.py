"""An operation: what it takes and gives, the right answer, and the inputs to try."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import cycle, islice
from typing import Any, NamedTuple, TypeVar

from .._base.cached import cached_property
from .._base.errors import InvalidEncoding, MiraclError
from .._cases.kinds import BOOLEAN, BYTES, INVALID, Json, Kind, ListOf, is_word
from .._cases.stream import Stream
from ._contracts import Contract

_T = TypeVar("_T")

Edge = tuple[str, Sequence[Any]]
"""A reason, and the inputs in order."""

STATE_AIM = "a value kept from the cases just before it, so it may pass when it is replayed alone"
"""The aim of cases that each differ from the last in one place, which a cache's key may omit."""


class Family(NamedTuple):
    """Edge cases of one kind. Those of one name share a stream and a numbering, in their order."""

    name: str
    """The word in their ids, as in "fp.mul/carry-3". Suite 1 has only "edge"."""
    aim: str
    """The fault that they are built to provoke, as words that follow "It was built to provoke"."""
    cases: Callable[[Stream], Iterable[Edge]]

    @property
    def suite(self) -> int:
        """The first suite that has them."""
        return 1 if self.name == "edge" else 2


@dataclass(frozen=True)
class Operation:
    name: str
    inputs: Mapping[str, Kind]
    output: Kind
    compute: Callable[..., Any]
    """Refuses its inputs by raising as the package does."""
    edges: Sequence[Family]
    uniform: Callable[[Stream], Sequence[Any]]
    suite: int = 1
    """The first suite that has it."""
    leans_on: Callable[..., Iterable[Contract]] = lambda *values: ()
    """Gives the contracts that a port must offer for these inputs to be fair."""
    admits: Callable[..., bool] = lambda *values: True
    """Says whether inputs meet what the manual promises of them, and `compute` does not check."""
    also: Callable[..., Iterable[Json]] = lambda *values: ()
    """Gives further answers that a standard allows for these inputs, as JSON."""
    either_sign: bool = False
    """The negative of the output is as good."""
    is_verdict: bool = False
    """To refuse the input is as good as to answer false."""
    is_shrinkable: bool = True
    """False where simpler inputs would break a condition that `compute` does not check."""

    @cached_property
    def lists(self) -> dict[str, int]:
        """The inputs that are lists of any length, each with its place among the inputs."""
        kinds = enumerate(self.inputs.items())
        return {name: i for i, (name, k) in kinds if isinstance(k, ListOf) and k.length is None}

    def write(self, values: Sequence[Any]) -> dict[str, Json]:
        pairs = zip(self.inputs.items(), values, strict=True)
        return {name: kind.write(value) for (name, kind), value in pairs}

    def load(self, inputs: Mapping[str, Json]) -> list[Any]:
        return [kind.load(inputs[name]) for name, kind in self.inputs.items()]

    def answer(self, values: Sequence[Any]) -> Json:
        try:
            return self.output.write(self.compute(*values))
        except (MiraclError, ZeroDivisionError):
            return INVALID

    def normal_inputs(self, data: Json) -> dict[str, Json]:
        if not isinstance(data, dict) or data.keys() != self.inputs.keys():
            raise InvalidEncoding(f"{self.name} takes an object with {', '.join(self.inputs)}")
        return {name: kind.normal(data[name]) for name, kind in self.inputs.items()}

    def normal_output(self, data: Json) -> Json:
        return INVALID if is_word(data, INVALID) else self.output.normal(data)

    def alternatives(self, values: Sequence[Any], output: Json) -> tuple[Json, ...]:
        """Return every right answer but `output`, which is ours."""
        answers = [output, *self.also(*values)]
        if self.is_verdict and False in answers:
            answers.append(INVALID)
        if self.either_sign and output != INVALID:
            answers.append(self.output.write(-self.output.load(output)))
        return tuple(answer for i, answer in enumerate(answers) if answer not in answers[:i])[1:]


def on_bytes(
    name: str,
    inputs: str,
    compute: Callable[..., object],
    edges: Sequence[Family],
    uniform: Callable[[Stream], Sequence[Any]],
    **options: Any,
) -> Operation:
    """Return an operation whose inputs are bytes, as is any output but a verdict."""
    is_verdict, kinds = name.endswith(".verify"), dict.fromkeys(inputs.split(), BYTES)
    options |= {"is_verdict": is_verdict, "is_shrinkable": False}
    return Operation(
        name, kinds, BOOLEAN if is_verdict else BYTES, compute, edges, uniform, **options
    )


def each(labelled: Mapping[str, Any] | Iterable[tuple[str, Any]]) -> list[Edge]:
    """Return the edges of an operation with one input."""
    return [(reason, (value,)) for reason, value in dict(labelled).items()]


def cycled(items: Sequence[_T], length: int) -> list[_T]:
    """Return a long list that repeats these items, and so is compact in files and requests."""
    return list(islice(cycle(items), length))


def retried(draw: Callable[..., tuple[bytes, ...]]) -> Callable[..., tuple[bytes, ...]]:
    """Wrap a draw of inputs to retry: on a toy curve it may meet the identity, and be refused."""

    def call(*arguments: object) -> tuple[bytes, ...]:
        for _ in range(100):
            with suppress(MiraclError):
                return draw(*arguments)
        return draw(*arguments)

    return call
