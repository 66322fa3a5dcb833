"""Asking a port one case, be it a child process or Python functions."""

import json
import math
import reprlib
import traceback
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from .._algebra.curve import Curve
from .._base.cached import cached_property
from .._base.errors import InvalidEncoding, InvalidParameter
from .._base.system import command_line
from .._cases.kinds import INVALID, Json
from ._compact import compact_inputs
from ._conventions import read_conventions
from ._limits import size
from ._offer import Offer, read_offer
from ._port import Excerpt, Port, PortFault
from ._suite import Pending, Plan

PROTOCOL = 1
DEFAULT_TIMEOUT = 20.0
SKIP = "skip"
_SMALL = 16

Functions = Mapping[str, Callable[..., Any]]


class Reply(NamedTuple):
    got: Json
    """The port's answer as normal JSON, or None if it gave none."""
    detail: str = ""
    verdict: str = ""
    """Why it gave none: `SKIP`, or the verdict of a failure."""
    is_breakdown: bool = False
    """Whether the port had to be stopped."""


class Question:
    """A case, whose right answer is worked out once, and as late as can be."""

    def __init__(self, case: Pending) -> None:
        self.case, self.inputs = case, case.operation.write(case.values)
        self._output: Json = None

    def output(self) -> Json:
        if self._output is None:
            self._output = self.case.operation.answer(self.case.values)
        return self._output

    @cached_property
    def compact(self) -> dict[str, Json]:
        """The inputs, with those that are long and repeat in the compact form."""
        return compact_inputs(self.case.operation, self.inputs)

    @cached_property
    def patience(self) -> float:
        """The factor on the timeout. It lets a slow port through a long list, and ends a hang."""
        return math.sqrt(max(1, size(self.case.operation, self.case.values) / _SMALL))

    def is_right(self, got: Json) -> bool:
        operation, output = self.case.operation, self.output()
        return bool(got == output or got in operation.alternatives(self.case.values, output))


def _no_work() -> bool:
    return False


class ProcessSession:
    """A conversation with a process. One that breaks the protocol is started again."""

    def __init__(
        self, curve: Curve, command: Sequence[str], timeout: float, overrides: Mapping[str, object]
    ) -> None:
        self.command, self.name = command, command_line(command)
        self._curve, self.timeout, self._overrides = curve, timeout, overrides
        self._port: Port | None = None
        self._is_compact = False

    def _start(self) -> tuple[Port, dict[str, Json]]:
        port = self._port = Port(self.command)
        port.send({"op": "hello", "protocol": PROTOCOL, "curve": self._curve.name})
        if "error" in (reply := port.reply(self.timeout)):
            raise port.fault("refusal", str(reply["error"]))
        return port, reply

    def hello(self) -> Offer:
        port, reply = self._start()
        try:
            offer = read_offer(reply, self.name)
            read_conventions(self._curve, offer.conventions)
            conventions = {**offer.conventions, **self._overrides}
            section = "limbs" if conventions.get("word") else "fp"
            Plan(self._curve, sections=[section], conventions=conventions)
        except (InvalidParameter, TypeError) as error:
            raise port.fault("garbage", f"in its reply, {error}") from None
        self._is_compact = offer.is_compact
        return offer

    def ask(self, name: str, question: Question, work: Callable[[], bool] = _no_work) -> Reply:
        """Ask a case, and do pieces of `work` while the port does its own.

        It raises `PortFault` only if the port cannot be started again.
        """
        port = self._port or self._start()[0]
        key = f"{name}/{question.case.label}"
        sent = question.compact if self._is_compact else question.inputs
        port.send({"id": key, "op": name, "in": sent})
        expected = {"id": key, "out": question.output()}
        port.meanwhile(work)
        try:
            reply = port.reply(self.timeout * question.patience, expected)
            if reply.get("id") != key or len(reply.keys() & {"out", "error", "skip"}) != 1:
                detail = 'expected the same "id", and one of "out", "error" and "skip"; got '
                raise port.fault("garbage", detail + json.dumps(reply)[:200])
        except PortFault as fault:
            self._port = None
            return Reply(None, fault.detail, fault.verdict, is_breakdown=True)
        return _read(reply, question)

    def finish(self, notes: list[str]) -> str:
        """Return what is wrong with how the port left, if anything."""
        try:
            if self._port and not self._port.finish(self.timeout):
                notes.append("The port did not exit when its input ended, and was stopped.")
        except PortFault as fault:
            return f"after its last answer, {fault.detail}"
        return ""

    def close(self) -> None:
        """Stop the port. A later question starts it again."""
        if self._port:
            self._port.close()
        self._port = None


def _read(reply: Mapping[str, Json], question: Question) -> Reply:
    if "error" in reply:
        return Reply(INVALID, f"it said: {reply['error']!s:.300}")
    if "skip" in reply:
        return Reply(None, verdict=SKIP)
    if reply["out"] is question.output():
        return Reply(reply["out"])
    try:
        return Reply(question.case.operation.normal_output(reply["out"]))
    except InvalidEncoding as error:
        return Reply(None, f"{error}; got {json.dumps(reply['out'])[:200]}", "garbage")


class FunctionSession:
    """The same with functions in this process, which take and give plain values."""

    name = "Python functions"

    def __init__(self, functions: Functions) -> None:
        self._functions = dict(functions)
        for name, function in self._functions.items():
            if not isinstance(name, str) or not callable(function):
                raise TypeError("a port in Python maps the names of operations to functions")

    def hello(self) -> Offer:
        return read_offer({"operations": list(self._functions)}, self.name)

    def ask(self, name: str, question: Question, work: Callable[[], bool] = _no_work) -> Reply:
        operation = question.case.operation
        kinds = operation.inputs.items()
        arguments = {key: kind.to_plain(question.inputs[key]) for key, kind in kinds}
        try:
            value = self._functions[name](**arguments)
        except ValueError as error:
            return Reply(INVALID, f"it said: {error!s:.300}")
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # A panic in an extension from Rust is no `Exception`.
            frames = error.__traceback__ and error.__traceback__.tb_next
            text = "".join(traceback.format_exception(type(error), error, frames))
            (excerpt := Excerpt()).add(text.encode(errors="backslashreplace"))
            return Reply(None, str(excerpt), "crash")
        if value is NotImplemented:
            return Reply(None, verdict=SKIP)
        try:
            return Reply(operation.output.from_plain(value))
        except InvalidEncoding as error:
            return Reply(None, f"{error}; got {_shown(value)}", "garbage")

    def finish(self, notes: list[str]) -> str:
        return ""

    def close(self) -> None:
        pass


def _shown(value: object) -> str:
    try:
        return reprlib.repr(value)
    except ValueError:  # Python does not write a very long int in decimal.
        return f"a long {type(value).__name__}"


Session = ProcessSession | FunctionSession
