"""Looking for a simpler input on which a port fails too."""

from collections.abc import Iterator, Mapping
from itertools import islice

from .._cases.kinds import INVALID, Json
from ._limits import size
from ._operation import Operation
from ._session import Question, Reply, Session

_MAX_REQUESTS, _MAX_CANDIDATES = 200, 2000
_FEW = 16

Inputs = dict[str, Json]


def _shorter(operation: Operation, inputs: Mapping[str, Json]) -> Iterator[Inputs]:
    """Cut all lists alike: to a half, by ever smaller ends, and then by single items."""
    names = operation.lists
    length = max((len(inputs[name]) for name in names), default=0)
    cuts = [(length // 2, length), (0, length // 2)]
    cuts += [(length - (length >> i), length) for i in range(2, length.bit_length())]
    cuts += [(i, i + 1) for i in range(length if length <= _FEW else 0)]
    for start, end in dict.fromkeys(cuts):
        if start < end:
            yield {**inputs, **{name: inputs[name][:start] + inputs[name][end:] for name in names}}


def _simpler(operation: Operation, inputs: Mapping[str, Json], name: str) -> Iterator[Inputs]:
    kind, data = operation.inputs[name], inputs[name]
    if name not in operation.lists or len(data) <= _FEW:
        yield from ({**inputs, name: simpler} for simpler in kind.simpler(data))


def shrunk(session: Session, name: str, question: Question, reply: Reply) -> tuple[Question, Reply]:
    """Shorten the lists, and simplify one input at a time, while the answer stays wrong.

    A simpler case leans on no contract that the first did not, so it is as fair to the port.
    """
    first, operation = question.case, question.case.operation
    if reply.verdict or question.output() == INVALID or not operation.is_shrinkable:
        return question, reply
    contracts, is_refusal = set(first.contracts), reply.got == INVALID

    def candidates() -> Iterator[Inputs]:
        start = None
        while start is not question:
            start = question
            for key in (None, *operation.inputs):
                before = question
                for inputs in (
                    _simpler(operation, before.inputs, key)
                    if key
                    else _shorter(operation, before.inputs)
                ):
                    yield inputs
                    if question is not before:
                        break
                if key is None and question is not before:
                    break

    # All that is tried has about as many terms as halving the first case down to nothing would.
    terms = size(operation, first.values) + _FEW * _MAX_REQUESTS
    requests, tried = _MAX_REQUESTS, []
    for inputs in islice(candidates(), _MAX_CANDIDATES):
        if inputs in tried:
            continue
        values = operation.load(inputs)
        if not requests or (terms := terms - size(operation, values)) < 0:
            break
        tried.append(inputs)
        case = first._replace(values=values, reason=f"shrunk from: {first.reason}")
        if not operation.admits(*values) or not contracts.issuperset(case.contracts):
            continue
        if (simpler := Question(case)).output() == INVALID:
            continue
        requests -= 1
        if (answer := session.ask(name, simpler)).is_breakdown:
            break
        # A refusal is another fault than a wrong value, and must not take its place.
        is_alike = not answer.verdict and (answer.got == INVALID) == is_refusal
        if is_alike and not simpler.is_right(answer.got):
            question, reply = simpler, answer
    return question, reply
