"""Stops on Ctrl-C or a termination signal, and leaves no process behind."""

import atexit
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from types import FrameType

_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
_SECONDS_TO_UNWIND = 3.0

# What must be ended however this process ends. They run in signal handlers, so none may block.
killers: set[Callable[[], None]] = set()

_received = 0
_guarded_pid = 0
_held: list[int] | None = None
_unwound = threading.Event()


def check() -> None:
    """Raise the interruption again, if a library swallowed it."""
    if _received:
        raise KeyboardInterrupt


@contextmanager
def guard() -> Iterator[None]:
    """Turn a signal into exit status 128 + its number, whatever became of the exception it raised."""
    global _received, _guarded_pid
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    hook = sys.unraisablehook
    # An interruption that lands in a finaliser or a collector's callback would be printed there.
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
    """Make this process end its engines and leave quietly on any of the signals: a pool's initializer."""
    for number in _SIGNALS:
        signal.signal(number, _on_signal)


@contextmanager
def starting_process() -> Iterator[None]:
    """Hold signals back while a process is started and its killer is added to `killers`."""
    global _held
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    for number in _SIGNALS:
        # Without a handler, a program that uses the suite as a library would die and leave its engines.
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, _on_signal)
    _held = []
    try:
        yield
    finally:
        held, _held = _held, None
        if held:
            _on_signal(held[0], None)


def _on_signal(number: int, frame: FrameType | None) -> None:
    global _received
    if _held is not None:
        _held.append(number)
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
    raise KeyboardInterrupt


def _leave_unless_unwound(number: int) -> None:
    if not _unwound.wait(_SECONDS_TO_UNWIND):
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
        # The signal may have landed in the middle of that module's import.
        with suppress(AttributeError, OSError):
            for worker in multiprocessing.active_children():
                worker.terminate()


atexit.register(_kill_engines)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=killers.clear)
