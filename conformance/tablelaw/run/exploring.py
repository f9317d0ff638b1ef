"""A whole check: rounds of games, the conclusion, then the smallest case of each failure."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from time import monotonic

from tablelaw_reference import Reading, Rulebook

from tablelaw.engines import Launch
from tablelaw.judge.confirm import confirm
from tablelaw.judge.findings import telling
from tablelaw.judge.referee import Judge
from tablelaw.judge.result import Failure, Result
from tablelaw.judge.verdict import conclude
from tablelaw.rules.seating import usually_seated
from tablelaw.run import stalls, timing
from tablelaw.run.rounds import BUDGET, Rounds
from tablelaw.run.session import OtherSeating, Session
from tablelaw.run.shrink import shrunk
from tablelaw.run.workers import workers

MAX_SHRUNK = 40


def explore(
    book: Rulebook,
    launch: Launch,
    options: Reading,
    *,
    seed: int | None = None,
    games: int | None = None,
    fail_fast: bool = False,
    timeout: float = 5.0,
    jobs: int = 1,
    detect: bool = False,
    then: Callable[[Session], None] | None = None,
    progress: Callable[[int, int], None] | None = None,
    effort: int = 1,
    strict: bool = False,
    until: Callable[[Judge], bool] = lambda judge: False,
    schedule: timing.Schedule | None = None,
) -> Result:
    """Test an engine. `then` may put it through steps of its own, once its readings are known.

    Raises Stop if it is stopped before the engine has started.
    """
    began, schedule = monotonic(), schedule or timing.Schedule()
    seed = secrets.randbelow(2**31) if seed is None else seed
    with ExitStack() as stack:

        def played(book: Rulebook) -> Rounds:
            play = stack.enter_context(workers(jobs, book, launch, options, timeout, detect))
            session = stack.enter_context(Session(book, launch, options, timeout, detect))
            run = Rounds(session, seed, games, fail_fast, effort * BUDGET, strict)
            session.engine.may_be_late = stalls.MAY_BE_LATE
            run.start.deadline = schedule.end_of(timing.PLAY)
            run.play_out(play, progress, until)
            return run

        try:
            run = played(usually_seated(book))
        except OtherSeating as seating:
            stack.close()
            run = played(book.seated(*seating.args))
        session = run.session
        if then and not run.failed_fast and not run.broken_off:
            with schedule.during(timing.EXAMPLES):
                run.go_on_with(then)
        session.engine.may_be_late = 0
        hello = session.engine.hello
        result = conclude(
            session.judge,
            "detect" if detect else "check",
            True,
            engine=hello.name,
            label=launch.label,
            features=tuple(sorted(hello.features)),
            seed=seed,
            games=run.games,
            notes=run.notes(),
            strict=strict,
        )
        first = [_most_telling(session.judge, result.failures)] if fail_fast and result.failures else None
        found = _all_shrunk(session, [*(first or result.failures), *result.departures], schedule)
        for failure in found:
            confirm(session.judge, failure)
    return replace(result, seconds=monotonic() - began).with_findings({one.id: one for one in found}.values())


def _most_telling(judge: Judge, failures: Sequence[Failure]) -> Failure:
    return replace(max(failures, key=partial(telling, judge)), follows=None)


def _all_shrunk(session: Session, failures: list[Failure], schedule: timing.Schedule) -> list[Failure]:
    """Each gets an equal share of the time that is left."""
    count = min(len(failures), MAX_SHRUNK)
    for at in range(count):
        with schedule.during(timing.SHRINKING, parts=count - at):
            failures[at] = shrunk(session, failures[at])
    return failures
