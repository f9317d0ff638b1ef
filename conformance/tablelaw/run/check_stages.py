"""A whole check: rounds of games, the verdict, then the smallest case of each failure."""

import secrets
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from time import monotonic

from tablelaw.engines import Launch
from tablelaw.engines.timeouts import MAY_BE_LATE, REPLY_TIMEOUT
from tablelaw.judge.result import Failure, Result, Unreached
from tablelaw.judge.standard import Standard
from tablelaw.judge.verdict import conclude
from tablelaw.live.long_game import play_long_game
from tablelaw.live.malformed import try_malformed
from tablelaw.live.session import OtherPlayerCount, Session
from tablelaw.rules.player_count import with_default_players
from tablelaw.rules.wording import MALFORMED
from tablelaw.run import time_budget
from tablelaw.run.rounds import BUDGET, Rounds, is_root_cause
from tablelaw.run.shrink import shrunk
from tablelaw.run.workers import PlayGames, workers
from tablelaw.streams import tell

MAX_SHRUNK = 40
"""The most findings to shrink. Nobody reads more than this before fixing some."""
OVERTIME = (1.3, 2, 3)
"""While a core clause is untested, play goes on to 1.3, then 2, then 3 times the usual budget."""


def explore(
    standard: Standard,
    launch: Launch,
    *,
    seed: int | None = None,
    games: int | None = None,
    fail_fast: bool = False,
    timeout: float = REPLY_TIMEOUT,
    jobs: int = 1,
    then: Callable[[Session], None] | None = None,
    progress: Callable[[int, int], None] | None = None,
    least: int = 0,
    schedule: time_budget.Schedule | None = None,
    malformed: bool = False,
) -> Result:
    """Test an engine. `then` is called with the session after the games, and may run more steps.

    Play goes on for at least `least` requests, even if it meets nothing new. Raises Stop if the run is
    stopped before the engine has started.
    """
    began, schedule = monotonic(), schedule or time_budget.Schedule()
    if seed is None:
        seed = secrets.randbelow(2**31)
        if progress:
            # Print the seed now, so that a run which is killed can be repeated.
            tell(f"Checking with --seed {seed}")
    with ExitStack() as stack:

        def played(standard: Standard) -> tuple[Rounds, PlayGames]:
            play = stack.enter_context(workers(jobs, standard, launch, timeout))
            run = Rounds(
                stack.enter_context(Session(standard, launch, timeout)), seed, games, fail_fast, least
            )
            run.session.engine.may_be_late = MAY_BE_LATE
            run.start.deadline = schedule.end_of(time_budget.PLAY)
            run.play_all(play, progress)
            return run, play

        try:
            run, play = played(replace(standard, book=with_default_players(standard.book)))
        except OtherPlayerCount as seating:
            stack.close()
            run, play = played(replace(standard, book=standard.book.seated(*seating.args)))
        further = [then] if then else []
        further += [partial(try_malformed, seed=seed % 2**31)] if malformed else []
        whole = games is None and not (run.was_cut or standard.only)
        further += [partial(play_long_game, seed=seed, fairness=run.fairness)] if whole else []
        for steps in further if not run.failed_fast and not run.broken_off else ():
            with schedule.during(time_budget.EXAMPLES):
                run.run_extra_steps(steps)
        result = _concluded(run, launch, malformed)
        for factor in OVERTIME:
            if games is None and any(isinstance(reason, Unreached) for reason in result.shortfalls):
                run.least, run.start.overtime, so_far = max(least, round(factor * BUDGET)), True, run.games
                run.play_all(play, progress)
                result = _concluded(run, launch, malformed) if run.games > so_far else result
        run.session.engine.may_be_late = 0
        failures = result.failures
        if fail_fast and failures:
            failures = (replace(max(failures, key=is_root_cause), follows=None),)
        found = _all_shrunk(run.session, [*failures, *result.departures], schedule)
    return replace(result, seconds=monotonic() - began).with_findings(found)


def _concluded(run: Rounds, launch: Launch, malformed: bool) -> Result:
    hello = run.session.engine.hello
    result = conclude(
        run.record,
        "detect" if run.record.standard.detect else "check",
        True,
        engine=hello.name,
        label=launch.label,
        features=tuple(sorted(hello.features)),
        seed=run.start.seed,
        games=run.games,
        notes=run.notes(),
        unanswered=tuple(run.unanswered),
    ).short_of(run.shortfalls())
    if (sent := run.record.checks[MALFORMED]) or any(one.clause == MALFORMED for one in result.failures):
        return replace(result, coverage=result.coverage | {MALFORMED: sent})
    if not run.record.standard.judges(MALFORMED):
        return result
    why = (
        "no refusal of a malformed move showed the game" if malformed else "malformed moves need --malformed"
    )
    result = replace(result, untested=result.untested | {MALFORMED: why})
    return result.short_of([f"No malformed move could be tested: {why}."] if malformed else [])


def _all_shrunk(session: Session, failures: list[Failure], schedule: time_budget.Schedule) -> list[Failure]:
    """Shrink the failures, giving each an equal share of the time that is left."""
    count = min(len(failures), MAX_SHRUNK)
    for at in range(count):
        with schedule.during(time_budget.SHRINKING, parts=count - at):
            failures[at] = shrunk(session, failures[at])
    return failures
