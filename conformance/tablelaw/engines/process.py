"""Talks to an engine in a child process, and ends that process together with its descendants."""

import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from time import monotonic

import psutil

from tablelaw import stopping
from tablelaw.engines import pipes
from tablelaw.engines.protocol import CRASH, PROTOCOL, TIMEOUT, EngineFault, Message, ReplyReader
from tablelaw.engines.stderr_log import Log

_SECONDS_TO_EXIT = 1.0  # The longest wait for an engine to exit, or for its last output.
# How often to check whether a silent engine has exited. Waiting for its pipes to close is not enough, because
# a child of the engine may keep them open.
_SECONDS_BETWEEN_LOOKS = 0.05
_RUNNERS = {".py": "python", ".js": "node", ".mjs": "node", ".java": "java", ".jar": "java -jar"}

# Requests are encoded as ASCII, so that they mean the same in whatever encoding an engine reads them.
_encode = json.JSONEncoder(separators=(",", ":")).encode


class Process:
    """One run of an engine's command."""

    def __init__(self, argv: Sequence[str], environment: dict[str, str] | None = None) -> None:
        self._log = Log()
        self._reader = ReplyReader(self._log)
        self._replies: list[Message] = []
        self._open = {pipes.OUTPUT, pipes.ERRORS}
        self._descendants: set[psutil.Process] = set()
        with stopping.starting_process():
            self._child = child = _spawn(argv, environment)
            stopping.killers.add(self._kill)
            self._watcher = _watch(child.pid)
        assert child.stdin and child.stdout and child.stderr
        self._pipes = pipes.connect(child.stdin, child.stdout, child.stderr)

    def ask(self, request: Message, timeout: float, grace: float = 0.0) -> Message:
        cmd = request["cmd"]
        if cmd != "start":
            self._receive(0)
        if self._replies:
            raise EngineFault(PROTOCOL, "the engine sent more than one reply to a request")
        self._pipes.send(_encode(request).encode() + b"\n")
        self._reader.near_miss = False
        deadline = monotonic() + timeout + grace
        while True:
            heard = self._receive(_SECONDS_BETWEEN_LOOKS)
            if self._replies:
                break
            stopping.check()
            late = monotonic() > deadline
            if pipes.OUTPUT not in self._open or ((late or not heard) and self._died()):
                raise self._death(cmd)
            if late:
                raise self._silence(cmd, timeout)
        if len(self._replies) > 1:
            # If the last reply reports an error, that is more useful than "more than one reply".
            if self._replies[-1].get("error"):
                return self._replies.pop()
            raise EngineFault(PROTOCOL, "the engine sent more than one reply to a request")
        if cmd == "start":
            self._note_descendants()
        return self._replies.pop()

    def log(self) -> tuple[str, ...]:
        return self._log.last()

    def take_log(self) -> tuple[str, ...]:
        """Return the log so far, including any output that is waiting in the pipes, and start a new log."""
        deadline = monotonic() + _SECONDS_TO_EXIT
        while self._receive_log(0) and monotonic() < deadline:
            pass
        lines, self._log = self._log.last(), Log()
        self._reader = ReplyReader(self._log)
        return lines

    def end(self, gently: bool) -> None:
        """Kill the engine and its children. With `gently`, first give it a moment to exit by itself."""
        try:
            if gently:
                self._note_descendants()
                self._pipes.close_input()
                self._await_exit()
        finally:
            self._kill()
            stopping.process_ended(self._kill)
            if self._watcher:
                with self._watcher:
                    self._watcher.kill()
            try:
                self._child.wait()
                self._drain()
            finally:
                self._pipes.close()

    def _receive(self, seconds: float) -> bool:
        chunks = self._pipes.receive(seconds)
        if not chunks:
            return False
        if not all(chunks.values()):
            self._open -= {stream for stream, data in chunks.items() if not data}
        try:
            if pipes.OUTPUT in chunks:
                self._replies += self._reader.feed(chunks[pipes.OUTPUT] or b"\n")
        finally:
            if pipes.ERRORS in chunks:
                self._log.write(chunks[pipes.ERRORS])
        return True

    def _receive_log(self, seconds: float) -> bool:
        del self._replies[1:]
        with suppress(EngineFault):
            return self._receive(seconds)
        return True

    def _drain(self) -> None:
        deadline = monotonic() + _SECONDS_TO_EXIT
        while self._open and monotonic() < deadline:
            self._receive_log(_SECONDS_BETWEEN_LOOKS)

    def _await_exit(self) -> None:
        deadline = monotonic() + _SECONDS_TO_EXIT
        while self._child.poll() is None and monotonic() < deadline:
            self._receive_log(0.002)

    def _died(self) -> bool:
        return self._child.poll() is not None

    def _death(self, cmd: str) -> EngineFault:
        self._await_exit()
        status = self._child.returncode
        if status is None:
            how = "closed its output"
        elif status < 0:
            how = f"was killed by signal {-status} ({signal.strsignal(-status)})"
        else:
            how = f"exited with status {status}"
        return EngineFault(CRASH, f"the engine {how} before it answered {cmd}")

    def _silence(self, cmd: str, timeout: float) -> EngineFault:
        message = f"the engine did not answer {cmd} within {timeout:g} s"
        with suppress(EngineFault):
            if self._reader.feed(b"\n"):
                return EngineFault(TIMEOUT, f"{message}: its reply must end with a newline")
        if self._reader.near_miss:
            message += ": a line of its output looks like a reply, but is not one JSON object on one line"
        elif cmd == "start":
            message += ": it must read a line, write a line of JSON, and flush its output"
        return EngineFault(TIMEOUT, message)

    def _note_descendants(self) -> None:
        """Record the engine's descendant processes for `_kill`. Once the engine has died, those outside its
        process group can no longer be found."""
        if self._child.returncode is None:
            with suppress(psutil.Error):
                self._descendants.update(psutil.Process(self._child.pid).children(recursive=True))

    def _kill(self) -> None:
        self._note_descendants()
        with suppress(OSError):
            if sys.platform == "win32":
                self._child.kill()
            else:
                os.killpg(self._child.pid, signal.SIGKILL)
        for descendant in list(self._descendants):
            with suppress(psutil.Error):
                descendant.kill()


def _spawn(argv: Sequence[str], environment: dict[str, str] | None) -> subprocess.Popen[bytes]:
    # On Windows, only `shutil.which` resolves `npx` to `npx.cmd`.
    program = shutil.which(argv[0]) or argv[0]
    try:
        return subprocess.Popen(
            [program, *argv[1:]],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            bufsize=0,
            env=environment,
            start_new_session=True,
        )
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise EngineFault(CRASH, f"cannot run {argv[0]}: {cause}. {_advice(argv)}") from None


def _watch(group: int) -> subprocess.Popen[bytes] | None:
    """Start a watchdog shell. If tablelaw dies, the shell's input closes, and the shell then kills the
    engine's process group."""
    if sys.platform == "win32":
        return None
    return subprocess.Popen(
        ["/bin/sh", "-c", f"read _; kill -s KILL -- -{group}"],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )


def _advice(argv: Sequence[str]) -> str:
    program = argv[0]
    if not os.path.isfile(program):
        if " " in program and len(argv) == 1 and not os.path.isabs(program):
            return "Give the command as separate words, without quotes around all of it."
        return "Check its spelling, and that it is installed or built."
    if runner := _RUNNERS.get(os.path.splitext(program)[1]):
        return f"Try: -- {runner} {shlex.join(argv)}"
    if not os.path.dirname(program):
        return f"Try: -- ./{shlex.join(argv)}"
    return "Check that it is a program, and executable."
