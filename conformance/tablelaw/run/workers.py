"""Play the games of a round in this process, or share them among several."""

import multiprocessing
import pickle
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import lru_cache
from multiprocessing.util import Finalize
from typing import Any

from tablelaw_reference import InputError

from tablelaw import stopping
from tablelaw.engines import Launch
from tablelaw.engines.timeouts import MAY_BE_LATE
from tablelaw.judge.standard import Standard
from tablelaw.live.round_data import GameReport, RoundStart
from tablelaw.live.session import Session
from tablelaw.run.one_game import play_game

PlayGames = Callable[[Session, RoundStart, range], Iterator[GameReport]]

_arguments: tuple[Any, ...] = ()


def in_this_process(session: Session, start: RoundStart, numbers: range) -> Iterator[GameReport]:
    return (play_game(session, start, number) for number in numbers)


@contextmanager
def workers(jobs: int, standard: Standard, launch: Launch, timeout: float) -> Iterator[PlayGames]:
    """Yields a function that plays some games and gives their reports in order."""
    if jobs == 1:
        yield in_this_process
        return
    # Forking is safe only on Linux. Elsewhere a class or factory has to be importable.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    arguments = standard, launch, timeout
    pool = ProcessPoolExecutor(jobs, context, _begin, arguments)

    def play(session: Session, start: RoundStart, numbers: range) -> Iterator[GameReport]:
        # The first game is a round by itself. Playing it here shows early how fast the engine is.
        if numbers == range(1):
            yield from in_this_process(session, start, numbers)
            return
        packed = pickle.dumps(start)
        try:
            for report, signalled in pool.map(_play, [packed] * len(numbers), numbers):
                yield report
                # A worker that got a signal would return only empty games from now on.
                if signalled:
                    raise BrokenProcessPool
        except BrokenProcessPool:
            stopping.check()
            raise InputError("a worker process ended abruptly. Try again with --jobs 1.") from None

    try:
        # The workers must exist before the first engine does, or they would hold its pipes open.
        pool.submit(int).result()
        yield play
    finally:
        pool.shutdown(cancel_futures=True)


def _begin(*arguments: Any) -> None:
    global _arguments
    _arguments = arguments
    stopping.as_worker()


@lru_cache(maxsize=1)
def _session() -> Session:
    session = Session(*_arguments)
    session.engine.may_be_late = MAY_BE_LATE
    Finalize(None, session.engine.close, exitpriority=1)
    return session


@lru_cache(maxsize=1)
def _unpacked(packed: bytes) -> RoundStart:
    return pickle.loads(packed)  # type: ignore[no-any-return]


def _play(packed: bytes, number: int) -> tuple[GameReport, bool]:
    start = _unpacked(packed)
    report = GameReport()
    with stopping.until(start.deadline):
        report = play_game(_session(), start, number)
    return report, stopping.signalled()
