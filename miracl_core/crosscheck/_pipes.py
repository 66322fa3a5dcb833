"""Writing to a child process and reading from it, without ever waiting past a deadline."""

import os
import queue
import selectors
import sys
import threading
from contextlib import suppress
from subprocess import Popen
from typing import IO, cast

OUT, ERR = 1, 2
_CHUNK = 2**16

Chunk = tuple[int, bytes]
"""`OUT` or `ERR`, and what came on it. No bytes mean that it has ended."""


def _streams(process: Popen[bytes]) -> tuple[IO[bytes], ...]:
    return cast(tuple[IO[bytes], ...], (process.stdin, process.stdout, process.stderr))


class PolledPipes:
    """The pipes on POSIX. No thread takes part, as waking one costs more than most cases do."""

    def __init__(self, process: Popen[bytes]) -> None:
        self._streams, self._selector = _streams(process), selectors.DefaultSelector()
        self._input, self._unsent = self._streams[0], memoryview(b"")
        os.set_blocking(self._input.fileno(), False)
        for number in (OUT, ERR):
            self._selector.register(self._streams[number], selectors.EVENT_READ, number)

    def _write(self) -> None:
        try:
            self._unsent = self._unsent[os.write(self._input.fileno(), self._unsent) :]
        except BlockingIOError:
            pass
        except BrokenPipeError:  # The port has gone, but what it wrote may still say why.
            self._unsent = memoryview(b"")

    def send(self, data: bytes) -> None:
        """Write what fits now, and the rest during `receive`."""
        if self._unsent:
            self._unsent = memoryview(bytes(self._unsent) + data)
            return
        self._unsent = memoryview(data)
        self._write()
        if self._unsent:
            self._selector.register(self._input, selectors.EVENT_WRITE, 0)

    def receive(self, seconds: float) -> list[Chunk]:
        """Return what has come, after waiting at most this long for something to happen."""
        chunks = []
        for key, _ in self._selector.select(seconds):
            if key.fileobj is self._input:
                self._write()
                is_done = not self._unsent
            else:
                chunks.append((key.data, data := os.read(key.fd, _CHUNK)))
                is_done = not data
            if is_done:
                self._selector.unregister(key.fileobj)
        return chunks

    def end_input(self) -> None:
        if self._unsent:
            self._selector.unregister(self._input)
            self._unsent = memoryview(b"")
        self._input.close()

    def close(self) -> None:
        self._selector.close()
        for stream in self._streams:
            stream.close()


class ThreadedPipes:
    """The same on Windows, which cannot poll a pipe. Each has a thread, which closes it."""

    def __init__(self, process: Popen[bytes]) -> None:
        streams = _streams(process)
        self._unsent: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        # The bound holds a flood back.
        self._chunks: queue.Queue[Chunk | MemoryError] = queue.Queue(16)
        threading.Thread(target=self._write, args=[streams[0]], daemon=True).start()
        for number in (OUT, ERR):
            threading.Thread(target=self._read, args=[number, streams[number]], daemon=True).start()

    def _write(self, stream: IO[bytes]) -> None:
        with suppress(OSError), stream:
            for data in iter(self._unsent.get, None):
                stream.write(data)
                stream.flush()

    def _read(self, number: int, stream: IO[bytes]) -> None:
        try:
            with suppress(OSError), stream:
                while data := os.read(stream.fileno(), _CHUNK):
                    self._chunks.put((number, data))
            self._chunks.put((number, b""))
        except MemoryError as error:  # Ours, and it must not pass for the port's silence.
            self._chunks.put(error)

    def send(self, data: bytes) -> None:
        self._unsent.put(data)

    def receive(self, seconds: float) -> list[Chunk]:
        try:
            chunk = self._chunks.get(timeout=seconds)
        except queue.Empty:
            return []
        if isinstance(chunk, MemoryError):
            raise chunk
        return [chunk]

    def end_input(self) -> None:
        self._unsent.put(None)

    close = end_input


Pipes: type[PolledPipes | ThreadedPipes] = ThreadedPipes if sys.platform == "win32" else PolledPipes
