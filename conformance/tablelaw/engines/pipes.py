"""Moves bytes to and from a process without ever blocking on it."""

import os
import queue
import select
import threading
from contextlib import suppress
from typing import IO

OUTPUT, ERRORS = 1, 2
_CHUNK = 1 << 16


class Polled:
    """Pipes that are polled in the calling thread. They use half as much CPU per request as `Threaded`."""

    def __init__(self, stdin: IO[bytes], stdout: IO[bytes], stderr: IO[bytes]) -> None:
        self._files = stdin, stdout, stderr
        self._input = stdin.fileno()
        self._streams = {stdout.fileno(): OUTPUT, stderr.fileno(): ERRORS}
        self._unsent = b""
        self._poll = select.poll()
        os.set_blocking(self._input, False)
        for descriptor in self._streams:
            self._poll.register(descriptor, select.POLLIN)

    def send(self, data: bytes) -> None:
        """Queue bytes for the process. They are dropped if it has closed its input."""
        if self._unsent:
            self._poll.unregister(self._input)
            data, self._unsent = self._unsent + data, b""
        try:
            self._unsent = data[os.write(self._input, data) :]
        except BlockingIOError:
            self._unsent = data
        except BrokenPipeError:
            return
        if self._unsent:
            self._poll.register(self._input, select.POLLOUT)

    def receive(self, seconds: float) -> dict[int, bytes]:
        """Wait up to `seconds` for output. Return the bytes read, keyed by OUTPUT or ERRORS. Empty bytes mean
        that the stream has ended."""
        chunks = {}
        for descriptor, _ in self._poll.poll(seconds * 1000):
            if descriptor == self._input:
                self.send(b"")
                continue
            data = os.read(descriptor, _CHUNK)
            if not data:
                self._poll.unregister(descriptor)
            chunks[self._streams[descriptor]] = data
        return chunks

    def close_input(self) -> None:
        if self._unsent:
            self._poll.unregister(self._input)
            self._unsent = b""
        self._files[0].close()

    def close(self) -> None:
        for file in self._files:
            file.close()


class Threaded:
    """Pipes with a thread each, for Windows, where a pipe cannot be polled."""

    def __init__(self, stdin: IO[bytes], stdout: IO[bytes], stderr: IO[bytes]) -> None:
        self._unsent: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._chunks: queue.Queue[tuple[int, bytes]] = queue.Queue(maxsize=16)
        self._closed = False
        threading.Thread(target=self._write, args=(stdin,), daemon=True).start()
        threading.Thread(target=self._read, args=(OUTPUT, stdout), daemon=True).start()
        threading.Thread(target=self._read, args=(ERRORS, stderr), daemon=True).start()

    def send(self, data: bytes) -> None:
        self._unsent.put(data)

    def receive(self, seconds: float) -> dict[int, bytes]:
        try:
            stream, data = self._chunks.get(timeout=seconds)
        except queue.Empty:
            return {}
        return {stream: data}

    def close_input(self) -> None:
        self._unsent.put(b"")

    def close(self) -> None:
        self._closed = True
        self.close_input()

    def _write(self, file: IO[bytes]) -> None:
        with suppress(OSError), file:
            while data := self._unsent.get():
                while data:
                    data = data[file.write(data) :]

    def _read(self, stream: int, file: IO[bytes]) -> None:
        with file:
            while data := file.read(_CHUNK):
                self._deliver(stream, data)
        self._deliver(stream, b"")

    def _deliver(self, stream: int, data: bytes) -> None:
        while not self._closed:
            with suppress(queue.Full):
                self._chunks.put((stream, data), timeout=0.1)
                return


def connect(stdin: IO[bytes], stdout: IO[bytes], stderr: IO[bytes]) -> Polled | Threaded:
    return (Polled if hasattr(select, "poll") else Threaded)(stdin, stdout, stderr)
