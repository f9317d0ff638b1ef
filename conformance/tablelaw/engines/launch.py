"""Describes an engine, starts it, and starts it afresh after a fault."""

import os
import shlex
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from time import monotonic
from typing import Any, Protocol, Self, runtime_checkable

from tablelaw_reference.errors import InputError

from tablelaw import stopping
from tablelaw.engines.classes import Local
from tablelaw.engines.protocol import (
    PROTOCOL,
    TIMEOUT,
    VERSION,
    EngineFault,
    Hello,
    Message,
    check_envelope,
    read_hello,
)
from tablelaw.engines.traffic import Traffic
from tablelaw.text import printable

START_TIMEOUT = 30.0
GRACE = 3
"""A reply that may be late is awaited for so many further timeouts."""


class _Run(Protocol):
    """An engine from its start to its end: a process, or an instance."""

    def ask(self, request: Message, timeout: float, grace: float = 0.0) -> Message: ...

    def log(self) -> tuple[str, ...]: ...

    def end(self, gently: bool) -> None: ...


@runtime_checkable
class _Host(Protocol):
    """A run that can go on after an exception, with a new instance of its class."""

    def take_log(self) -> tuple[str, ...]: ...


@dataclass(frozen=True)
class Launch:
    """How to start an engine. `label` is how a user would name it at the end of a command line."""

    label: str
    argv: tuple[str, ...] = ()
    class_name: str = ""
    factory: Callable[[], Any] | None = None
    log: str | None = None
    """The file that takes the traffic."""

    @classmethod
    def command(cls, argv: Sequence[str | os.PathLike[str]]) -> Self:
        """A program that speaks the protocol."""
        words = tuple(os.fspath(word) for word in argv)
        if not words or not words[0]:
            raise InputError("the engine's command is empty. Give it after --, as in: -- node engine.js")
        return cls(printable(f"-- {shlex.join(words)}"), argv=words)

    @classmethod
    def named(cls, name: str) -> Self:
        """`module:Class` or `path/to/file.py:Class`, run in a child process."""
        place, _, path = name.rpartition(":")
        if not (_is_dotted(path) and (_is_dotted(place) or place.endswith(".py"))):
            raise InputError(
                f"{name!r} does not name an engine. Give a Python class as module:Class or "
                "path/to/file.py:Class, or a command after --, as in: -- node engine.js"
            )
        return cls(printable(shlex.quote(name)), class_name=name)

    @classmethod
    def local(cls, factory: Callable[[], Any], label: str | None = None) -> Self:
        """A callable that makes an instance in this process."""
        if label is None:
            path = getattr(factory, "__qualname__", "")
            label = f"{factory.__module__}:{path}" if _is_dotted(path) else "ENGINE"
        return cls(label, factory=factory)

    def start(self, game_id: str, options: Mapping[str, Any], timeout: float = 5.0) -> "Engine":
        request = {"cmd": "start", "protocol": VERSION, "game": game_id, "options": dict(options)}
        name = self.label.removeprefix("-- ")
        try:
            traffic = Traffic(self.log) if self.log else None
            return Engine(partial(_begin, self), request, name, timeout, bool(self.class_name), traffic)
        except EngineFault as fault:
            lines = [f"the engine {name} did not start: {fault.message.removeprefix('start failed: ')}"]
            if fault.log:
                lines += ["Its last output:", *(f"  {line}" for line in fault.log)]
            raise InputError("\n".join(lines)) from None


class Engine:
    """A conversation with an engine. After a fault, the next request goes to a fresh one."""

    hello: Hello

    def __init__(
        self,
        begin: Callable[[], _Run],
        start: Message,
        name: str,
        timeout: float,
        hosted: bool = False,
        traffic: Traffic | None = None,
    ) -> None:
        self._begin, self._start, self._name, self._timeout = begin, start, name, timeout
        self._hosted, self._traffic = hosted, traffic
        self.may_be_late = 0
        """So many further replies are taken after their time."""
        self.late = 0
        self._served = 0
        """Requests answered since the last start."""
        self.renewing = False
        """Whether the next request goes to a new instance of a class, in the process that imported it."""
        self._run: _Run | None = None
        self._last_log: tuple[str, ...] = ()
        self.hello = read_hello(self._ask(start), name)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._end(gently=exception[0] is None)

    def ask(self, request: Message, error_allowed: bool = False) -> Message:
        """The reply, which has the fields that the request calls for. Raises EngineFault otherwise.

        An `error` that is allowed comes back as a skip, and the engine goes on.
        """
        if self._run is None or self.renewing:
            self._ask(self._start)
        return self._ask(request, error_allowed)

    def log(self) -> tuple[str, ...]:
        """The last lines that the engine printed, or that its ended run did."""
        return self._run.log() if self._run else self._last_log

    def restart(self) -> None:
        """Have the next request go to a fresh process, or to a new instance of a class."""
        if self._hosted and self._run:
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
                self._run = self._begin()
            if request is self._start:
                reply = self._exchange(self._run, request, max(self._timeout, START_TIMEOUT))
                check_envelope("start", reply)
                read_hello(reply, self._name)
                self._served = 0
            else:
                reply, answered = self._exchange(self._run, request, self._timeout), True
                if error_allowed and reply.get("error") and reply.get("clause") != PROTOCOL:
                    reply = {"skipped": True}
                check_envelope(request["cmd"], reply)
                self._served += 1
        except EngineFault as fault:
            if self._traffic:
                self._traffic.record("fault", f"{fault.clause}: {fault.message}")
            if fault.clause == TIMEOUT:
                self.may_be_late = 0
            # A class whose new instance fails at once may have corrupt its module too.
            if self._hosted and answered and self._served and isinstance(self._run, _Host):
                self.renewing, self._last_log = True, self._run.take_log()
            else:
                self._end(gently=False)
            # A signal kills the engines, and that is no fault of theirs.
            stopping.check()
            raise EngineFault(fault.clause, fault.message, self._last_log) from None
        except BaseException:
            # The reply may still come, and would be taken for the next request's.
            self._end(gently=False)
            raise
        return reply

    def _exchange(self, run: _Run, request: Message, timeout: float) -> Message:
        if self._traffic:
            self._traffic.record("request", request)
        began = monotonic()
        reply = run.ask(request, timeout, GRACE * self._timeout if self.may_be_late else 0.0)
        if self.may_be_late and monotonic() - began > timeout and not isinstance(run, Local):
            self.may_be_late, self.late = self.may_be_late - 1, self.late + 1
        if self._traffic:
            self._traffic.record("reply", reply)
        return reply

    def _end(self, gently: bool) -> None:
        run, self._run = self._run, None
        if run:
            run.end(gently)
            self._last_log = run.log()


def _begin(launch: Launch) -> _Run:
    if launch.factory is not None:
        return Local(launch.factory)
    # Imported late, since the host of a class imports this package too and should start quickly.
    from tablelaw.engines.process import Process

    if launch.argv:
        return Process(launch.argv)
    # A fixed hash seed lets a case repeat on a class that iterates over sets. -P keeps the user's files
    # from shadowing what the host imports.
    environment = {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8", **os.environ}
    return Process(
        [sys.executable, "-P", "-u", "-m", "tablelaw.engines.host", launch.class_name], environment
    )


def _is_dotted(name: str) -> bool:
    return all(part.isidentifier() for part in name.split("."))
