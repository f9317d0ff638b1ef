"""Describes an engine, starts it, and starts it afresh after a fault."""

from __future__ import annotations

import os
import shlex
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from time import monotonic
from typing import TYPE_CHECKING, Any, Self

from tablelaw_reference.errors import InputError

from tablelaw import stopping
from tablelaw.engines.class_adapter import Local
from tablelaw.engines.protocol import (
    PROTOCOL,
    TIMEOUT,
    VERSION,
    EngineFault,
    Message,
    check_envelope,
    read_hello,
)
from tablelaw.engines.request_log import Traffic
from tablelaw.engines.timeouts import GRACE, REPLY_TIMEOUT, START_TIMEOUT
from tablelaw.text import printable

if TYPE_CHECKING:
    from tablelaw.engines.process import Process


@dataclass(frozen=True)
class Launch:
    """How to start an engine. `label` is how a user would name it at the end of a command line."""

    label: str
    argv: tuple[str, ...] = ()
    class_name: str = ""
    factory: Callable[[], Any] | None = None
    log: str | None = None
    """The path of the file in which every request and reply is recorded."""

    @classmethod
    def command(cls, argv: Sequence[str | os.PathLike[str]]) -> Self:
        words = tuple(os.fspath(word) for word in argv)
        if not words or not words[0]:
            raise InputError("the engine's command is empty. Give it after --, as in: -- node engine.js")
        return cls(printable(f"-- {shlex.join(words)}"), argv=words)

    @classmethod
    def named(cls, name: str) -> Self:
        """An engine class given as `module:Class` or `path/to/file.py:Class`, run in a child process."""
        place, _, path = name.rpartition(":")
        if not (_is_dotted(path) and (_is_dotted(place) or place.endswith(".py"))):
            raise InputError(
                f"{name!r} does not name an engine. Give a Python class as module:Class or "
                "path/to/file.py:Class, or a command after --, as in: -- node engine.js"
            )
        return cls(printable(shlex.quote(name)), class_name=name)

    @classmethod
    def local(cls, factory: Callable[[], Any], label: str | None = None) -> Self:
        """An engine that `factory` creates in this process."""
        if label is None:
            path = getattr(factory, "__qualname__", "")
            label = f"{factory.__module__}:{path}" if _is_dotted(path) else "ENGINE"
        return cls(label, factory=factory)

    @property
    def name(self) -> str:
        return self.label.removeprefix("-- ")

    def start(self, game_id: str, options: Mapping[str, Any], timeout: float = REPLY_TIMEOUT) -> Engine:
        request = {"cmd": "start", "protocol": VERSION, "game": game_id, "options": dict(options)}
        try:
            return Engine(self, request, timeout)
        except EngineFault as fault:
            lines = [f"the engine {self.name} did not start: {fault.message.removeprefix('start failed: ')}"]
            if fault.log:
                lines += ["Its last output:", *(f"  {line}" for line in fault.log)]
            raise InputError("\n".join(lines)) from None


class Engine:
    """A connection to an engine. After an EngineFault, the next request goes to a restarted engine."""

    def __init__(self, launch: Launch, start: Message, timeout: float) -> None:
        self._launch, self._start, self._timeout = launch, start, timeout
        self._traffic = Traffic(launch.log)
        self.may_be_late = 0
        """How many more replies will be accepted after their timeout has passed."""
        self.late = 0
        self._served = 0
        """The number of requests answered since the last `start`."""
        self.renewing = False
        """For an engine class in a child process: whether to send `start` again before the next request. That
        makes a new instance of the class without restarting the process."""
        self._run: Process | Local | None = None
        self._last_log: tuple[str, ...] = ()
        self.hello = read_hello(self._ask(start), launch.name)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._end(gently=exception[0] is None)

    def ask(self, request: Message, error_allowed: bool = False) -> Message:
        """Send a request and return its reply. Raise EngineFault if the reply lacks a required field.

        With `error_allowed`, an `error` reply becomes `{"skipped": True}`, and the engine is not restarted.
        """
        if self._run is None or self.renewing:
            self._ask(self._start)
        return self._ask(request, error_allowed)

    def log(self) -> tuple[str, ...]:
        """The last lines that the engine printed, even if it has since ended."""
        return self._run.log() if self._run else self._last_log

    def restart(self) -> None:
        """Have the next request go to a fresh process, or to a new instance of a class."""
        if self._launch.class_name and self._run:
            self.renewing = True
        else:
            self._end(gently=True)

    def close(self) -> None:
        self._end(gently=True)

    def _ask(self, request: Message, error_allowed: bool = False) -> Message:
        stopping.check()
        self.renewing, answered = False, False
        try:
            if self._run is None:
                self._last_log = ()
                self._run = _begin(self._launch)
            if request is self._start:
                reply = self._exchange(self._run, request, max(self._timeout, START_TIMEOUT))
                check_envelope("start", reply)
                read_hello(reply, self._launch.name)
                self._served = 0
            else:
                reply, answered = self._exchange(self._run, request, self._timeout), True
                if error_allowed and reply.get("error") and reply.get("clause") != PROTOCOL:
                    reply = {"skipped": True}
                check_envelope(request["cmd"], reply)
                self._served += 1
        except EngineFault as fault:
            self._traffic.record("fault", f"{fault.clause}: {fault.message}")
            if fault.clause == TIMEOUT:
                self.may_be_late = 0
            # After an error reply from an engine class, keep its process and only make a new instance. But if
            # the instance failed on its first request after `start`, the state of the class's module may be
            # corrupt, so end the process.
            if self._launch.class_name and answered and self._served:
                assert self._run and not isinstance(self._run, Local)
                self.renewing, self._last_log = True, self._run.take_log()
            else:
                self._end(gently=False)
            # If the fault came from a signal that killed the engine, raise Stop and do not blame the engine.
            stopping.check()
            raise EngineFault(fault.clause, fault.message, self._last_log) from None
        except BaseException:
            # The reply may still arrive, and would be mistaken for the reply to the next request.
            self._end(gently=False)
            raise
        return reply

    def _exchange(self, run: Process | Local, request: Message, timeout: float) -> Message:
        self._traffic.record("request", request)
        began = monotonic()
        reply = run.ask(request, timeout, GRACE * self._timeout if self.may_be_late else 0.0)
        if self.may_be_late and monotonic() - began > timeout and not isinstance(run, Local):
            self.may_be_late, self.late = self.may_be_late - 1, self.late + 1
        self._traffic.record("reply", reply)
        return reply

    def _end(self, gently: bool) -> None:
        run, self._run = self._run, None
        if run:
            run.end(gently)
            self._last_log = run.log()


def _begin(launch: Launch) -> Process | Local:
    if launch.factory is not None:
        return Local(launch.factory)
    # Imported here, not at the top, because the child process that runs class_process.py also imports this
    # package, and should start quickly.
    from tablelaw.engines.process import Process

    if launch.argv:
        return Process(launch.argv)
    # A fixed hash seed makes a case reproducible on a class that iterates over sets. -P keeps the user's
    # files from shadowing the modules that the child process imports.
    environment = {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8", **os.environ}
    return Process(
        [sys.executable, "-P", "-u", "-m", "tablelaw.engines.class_process", launch.class_name], environment
    )


def _is_dotted(name: str) -> bool:
    return all(part.isidentifier() for part in name.split("."))
