"""A port as a child process that exchanges JSON lines, within limits on time and size."""

import json
import time
from collections.abc import Callable, Sequence

from .._base import strict_json
from .._base.errors import InvalidEncoding, InvalidParameter
from .._base.system import start_group
from .._base.text import as_text
from .._cases.kinds import Json
from . import _pipes

MAX_LINE = 2**20
_HEAD, _TAIL = 700, 500
_GRACE, _TICK = 1.0, 0.002


class PortFault(Exception):
    """The port broke the protocol, and has been stopped."""

    def __init__(self, verdict: str, detail: str) -> None:
        super().__init__(f"{verdict}: {detail}")
        self.verdict, self.detail = verdict, detail


class Excerpt:
    """The start and the end of a long text. A panic names its cause first, and Python last."""

    def __init__(self) -> None:
        self._head, self._tail, self._size = b"", b"", 0

    def __bool__(self) -> bool:
        return bool(self._size)

    def add(self, data: bytes) -> None:
        room = _HEAD - len(self._head)
        self._head, self._tail = self._head + data[:room], (self._tail + data[room:])[-_TAIL:]
        self._size += len(data)

    def __str__(self) -> str:
        lost = self._size - len(self._head) - len(self._tail)
        gap = f" [... {lost} bytes ...] ".encode() if lost else b""
        return (self._head + gap + self._tail).decode(errors="replace").strip()


class Port:
    """A running port. It is asked one thing at a time, and we may work while it does."""

    def __init__(self, command: Sequence[str]) -> None:
        try:
            self._process, self._kill_group = start_group(command)
        except (OSError, ValueError) as error:
            raise InvalidParameter(f"cannot run {command[0]!r}: {error}") from None
        self._pipes, self._open = _pipes.Pipes(self._process), {_pipes.OUT, _pipes.ERR}
        self._unread, self._is_closed = bytearray(), False
        self._stderr, self._recent_stderr = Excerpt(), Excerpt()

    def _receive(self, seconds: float) -> None:
        for stream, data in self._pipes.receive(seconds):
            if not data:
                self._open.discard(stream)
            elif stream == _pipes.OUT:
                self._unread += data
            else:
                self._stderr.add(data)
                self._recent_stderr.add(data)

    def _drain(self, is_done: Callable[[], bool], seconds: float) -> None:
        """Wait for something, and read meanwhile so that the port is not held up."""
        deadline = time.monotonic() + seconds
        while not is_done() and time.monotonic() < deadline:
            self._receive(_TICK)
            self._unread.clear()

    def fault(self, verdict: str, detail: str) -> PortFault:
        self.close()
        if self._recent_stderr:
            detail += f"; on stderr: {self._recent_stderr}"
        elif self._stderr:
            detail += f"; earlier on stderr: {self._stderr}"
        return PortFault(verdict, detail)

    def _ending(self) -> str:
        self._drain(lambda: self._process.poll() is not None, _GRACE)
        if (status := self._process.poll()) is None:
            return "it closed its output"
        return (
            f"it was killed by signal {-status}"
            if status < 0
            else f"it exited with status {status}"
        )

    def send(self, request: dict[str, Json]) -> None:
        self._recent_stderr = Excerpt()
        self._pipes.send(json.dumps(request).encode() + b"\n")

    def meanwhile(self, work: Callable[[], bool]) -> None:
        """Do pieces of work until a reply has come, `work` has no more, or a second has passed."""
        deadline = time.monotonic() + _GRACE
        while work() and time.monotonic() < deadline:
            self._receive(0)
            if (
                b"\n" in self._unread
                or len(self._unread) > MAX_LINE
                or _pipes.OUT not in self._open
            ):
                return

    def _line(self, seconds: float, usual: bytes) -> bytes:
        """Return the next line, or what there is of it when the port's output ends."""
        deadline, searched, limit = time.monotonic() + seconds, 0, MAX_LINE
        while (end := self._unread.find(b"\n", searched)) < 0 and _pipes.OUT in self._open:
            searched = len(self._unread)
            if searched > limit and limit == MAX_LINE:
                # A long answer is no flood, even with each number padded to its field's size.
                limit += 4 * len(usual) + 600 * usual.count(b",")
            if searched > limit:
                raise self.fault("flood", f"it wrote a line of over {limit} bytes")
            if (left := deadline - time.monotonic()) <= 0:
                if self._process.poll():  # It has died, and a child of its own holds the pipe.
                    raise self.fault("crash", self._ending())
                detail = f"no whole line came in {seconds:g} s (does it flush its output?)"
                raise self.fault("timeout", detail)
            self._receive(left)
        line = bytes(self._unread[: end + 1 or None])
        del self._unread[: len(line)]
        return line

    def reply(self, seconds: float, expected: dict[str, Json] | None = None) -> dict[str, Json]:
        """Return the next reply. One that is spelt just as the expected one need not be parsed."""
        line = self._line(seconds, usual := json.dumps(expected).encode())
        if expected and line.rstrip(b"\r\n") in (usual, usual.replace(b" ", b"")):
            return expected
        try:
            reply = strict_json.loads(as_text(line))
        except (InvalidEncoding, InvalidParameter):
            reply = None
        if isinstance(reply, dict):
            # Many JSON libraries write null, or false, for a field that is not set.
            return {k: v for k, v in reply.items() if v is not None and (k, v) != ("skip", False)}
        if not line.endswith(b"\n"):
            raise self.fault("crash", self._ending())
        raise self.fault("garbage", f"this is not a JSON object: {line[:200]!r}")

    def finish(self, seconds: float) -> bool:
        """End the port's input, and say whether it exits in time.

        It raises `PortFault` if the port exits badly, as after a sanitizer's search for leaks.
        """
        self._recent_stderr = Excerpt()
        self._pipes.end_input()
        self._drain(lambda: self._process.poll() is not None, max(seconds, 2 * _GRACE))
        if status := self._process.poll():
            raise self.fault("crash", self._ending())
        return status == 0

    def close(self) -> None:
        """Kill the port, and any processes that it started."""
        if self._is_closed:
            return
        self._is_closed = True
        self._kill_group()
        self._process.kill()
        self._process.wait()
        try:
            self._drain(lambda: not self._open, _GRACE)
        finally:
            self._pipes.close()
