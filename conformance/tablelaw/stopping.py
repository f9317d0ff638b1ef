"""Stops on Ctrl-C, a termination signal or a deadline, and leaves no process behind."""

import atexit
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from math import inf
from time import monotonic
from types import FrameType

_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
_SECONDS_TO_UNWIND = 3.0
_SECONDS_TO_REPORT = 30.0

# One function per running engine, which kills it. They are called from signal handlers, so must not block.
killers: set[Callable[[], None]] = set()

_received = 0
_guarded_pid = 0
_held: list[int] | None = None
_unwound = threading.Event()
_deferring = _is_worker = False
_deadline = ContextVar("deadline", default=inf)


class Stop(KeyboardInterrupt):
    """Stops a run. It is raised only between an engine's answers, so every recorded step is complete."""


def signalled() -> bool:
    return bool(_received)


def check() -> None:
    """Raise Stop if a signal has arrived or the deadline has passed."""
    if _received or monotonic() >= _deadline.get():
        raise Stop


@contextmanager
def until(deadline: float = inf) -> Iterator[None]:
    """End the block quietly if it raises Stop. `check` raises Stop once `monotonic()` reaches `deadline`, or
    after a signal has arrived inside `deferred`."""
    token = _deadline.set(min(deadline, _deadline.get()))
    try:
        with suppress(Stop):
            yield
    finally:
        _deadline.reset(token)


@contextmanager
def deferred() -> Iterator[None]:
    """In this block, a signal kills the engines but raises no KeyboardInterrupt, so that the reports can
    still be written. Use it inside `guard`."""
    global _deferring
    _deferring, before = True, _deferring
    try:
        yield
    finally:
        _deferring = before


@contextmanager
def guard() -> Iterator[None]:
    """Handle signals during the block. If one arrived, exit afterwards with status 128 + its number, even if
    the block caught the KeyboardInterrupt."""
    global _received, _guarded_pid
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    hook = sys.unraisablehook
    # A signal's KeyboardInterrupt may be raised in a finaliser or a GC callback, where Python can only print
    # it. Silence such messages once a signal has arrived.
    sys.unraisablehook = lambda problem: None if _received else hook(problem)
    _guarded_pid = os.getpid()
    _unwound.clear()
    before = {n: signal.signal(n, _on_signal) for n in _SIGNALS if signal.getsignal(n) != signal.SIG_IGN}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler or signal.SIG_DFL)
        sys.unraisablehook = hook
        number, _received, _guarded_pid = _received, 0, 0
        _unwound.set()
        if number:
            _kill_engines()
            raise SystemExit(128 + number) from None


def as_worker() -> None:
    """Initialise a pool's worker, so that it kills its engines on a signal and exits with its parent."""
    global _is_worker
    _is_worker = True
    for number in _SIGNALS:
        # Leave an ignored signal ignored, such as SIGHUP under nohup.
        # Always handle SIGTERM, because the pool uses it to end its workers.
        if signal.getsignal(number) != signal.SIG_IGN or number == signal.SIGTERM:
            signal.signal(number, _on_signal)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := sys.modules["multiprocessing"].parent_process():
        parent.join()
        _leave(signal.SIGTERM)


@contextmanager
def starting_process() -> Iterator[None]:
    """Hold signals back while a process is started and its killer is added to `killers`."""
    global _held
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    for number in _SIGNALS:
        # When tablelaw is used as a library, a signal would kill Python and leave the engines running.
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, _on_signal)
    _held = []
    try:
        yield
    finally:
        held, _held = _held, None
        if held:
            _on_signal(held[0], None)


def process_ended(killer: Callable[[], None]) -> None:
    """Remove `killer` from `killers`. After the last one, undo the handlers that `starting_process` set."""
    killers.discard(killer)
    if not (killers or _guarded_pid or _is_worker) and threading.current_thread() is threading.main_thread():
        for number in (number for number in _SIGNALS if signal.getsignal(number) is _on_signal):
            signal.signal(number, signal.SIG_DFL)


def _on_signal(number: int, frame: FrameType | None) -> None:
    global _received
    if _held is not None:
        _held.append(number)
        return
    if _guarded_pid != os.getpid() and _deferring and _is_worker:
        _received = number
        _kill_engines()
        return
    if _guarded_pid != os.getpid():
        _kill_engines()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)
        os._exit(128 + number)
    if _received:
        _leave(_received)
    _received = number
    threading.Thread(target=_leave_unless_unwound, args=(number,), daemon=True).start()
    _kill_engines()
    _end_workers()
    if not _deferring:
        raise KeyboardInterrupt


def _leave_unless_unwound(number: int) -> None:
    if not _unwound.wait(_SECONDS_TO_REPORT if _deferring else _SECONDS_TO_UNWIND):
        _leave(number)


def _leave(number: int) -> None:
    _kill_engines()
    _end_workers()
    os._exit(128 + number)


def _kill_engines() -> None:
    for kill in list(killers):
        kill()


def _end_workers() -> None:
    if multiprocessing := sys.modules.get("multiprocessing"):
        # `multiprocessing` may be only half imported when the signal arrives.
        with suppress(AttributeError, OSError):
            for worker in multiprocessing.active_children():
                worker.terminate()


atexit.register(_kill_engines)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=killers.clear)
