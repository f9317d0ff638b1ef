"""Check an engine: the one function behind the command, the pytest plugin and the public API."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from tablelaw_reference import InputError

from tablelaw import stopping
from tablelaw.cases.case_format import Case, read_case
from tablelaw.cases.examples import examples
from tablelaw.cases.known_failures_file import KnownFailures, read_known, updated, write_known
from tablelaw.cases.output_paths import check_outputs, inputs_among, outputs_among
from tablelaw.cases.saving import saved
from tablelaw.engines.engine_argument import AnyEngine
from tablelaw.engines.request_log import begin_traffic
from tablelaw.engines.timeouts import REPLY_TIMEOUT
from tablelaw.files import AnyPath
from tablelaw.judge.match_known_failures import excused
from tablelaw.judge.merge_results import both_held
from tablelaw.judge.only_clauses import clauses_named
from tablelaw.judge.result import Detail, Failure, Known, Result
from tablelaw.judge.standard import Standard
from tablelaw.live.session import Session
from tablelaw.rulebook import Rulebook
from tablelaw.rules.loading import load_rulebook
from tablelaw.rules.options import settings
from tablelaw.rules.wording import MALFORMED
from tablelaw.run import time_budget
from tablelaw.run.case_steps import run_examples
from tablelaw.run.check_stages import explore
from tablelaw.run.replay import (
    Replayed,
    Replayer,
    account,
    logging_launcher,
    not_run,
    read_cases,
    summary,
    unstarted,
)
from tablelaw.run.rounds import BUDGET

LISTED = 3 * BUDGET
"""The fewest requests in a run that writes known failures. It is several times the usual budget, so that the
list also covers what a check finds with other seeds."""


def check(
    game: AnyPath | Rulebook,
    engine: AnyEngine,
    *,
    profile: str | None = None,
    options: Mapping[str, Any] | None = None,
    seed: int | None = None,
    games: int | None = None,
    fail_fast: bool = False,
    timeout: float = REPLY_TIMEOUT,
    jobs: int = 1,
    detect: bool = False,
    cases: AnyPath | None = None,
    known_failures: AnyPath | None = None,
    write_known_failures: AnyPath | None = None,
    save_cases: AnyPath | None = None,
    progress: Callable[[int, int], None] | None = None,
    strict: bool = False,
    max_time: float | None = None,
    log: AnyPath | None = None,
    malformed: bool = False,
    only: str | Sequence[str] = (),
) -> Result:
    """Test an engine against a game's rules. The arguments are the flags of `tablelaw check`.

    `engine` is "reference", "module:Class", "file.py:Class", a class or factory, or a command's words.
    Failures are saved only if `save_cases` names a folder. Raises InputError for a wrong call.
    """
    schedule = time_budget.Schedule(max_time)
    book = game if isinstance(game, Rulebook) else load_rulebook(os.fspath(game))
    chosen = settings(book, profile, options)
    for name, value in (("games", games), ("jobs", jobs), ("timeout", timeout), ("max_time", max_time)):
        if value is not None and not 0 < value < float("inf"):
            raise InputError(f"{name} must be above 0, not {value}")
    paths = {
        "cases": cases,
        "save_cases": save_cases,
        "known_failures": known_failures,
        "write_known_failures": write_known_failures or None,
        "log": log or None,
    }
    check_outputs(outputs_among(paths), inputs_among(paths, [book], [engine]))
    launcher = logging_launcher(engine, book, log and begin_traffic(log))
    on_file = _known(book, known_failures, write_known_failures)
    known, seed = on_file.entries, on_file.seed if seed is None else seed
    reading = None if write_known_failures else on_file.reading
    named = clauses_named(book, [only] if isinstance(only, str) else only)
    listing = bool(write_known_failures)
    standard = Standard(
        book, chosen, detect=detect, strict=strict, known=known, listed=reading, listing=listing, only=named
    )
    malformed = MALFORMED in named if named else malformed
    launch, command = launcher(chosen), "detect" if detect else "check"
    replayer = Replayer(launcher, chosen, timeout, detect, strict, known=known, only=named)
    listed = _cases(book, cases) if cases else []
    listed = [case for case in listed if standard.judges(case.clause)]
    due = [entry for entry in known if standard.judges(entry.id.partition("/")[0])]
    # The user's cases may use the whole time budget, since one that is not run might hide a failure.
    with schedule.during(time_budget.SAVING):
        replays = replace(replayer, seek_in_games=True).replay_all(listed)
    of_known: dict[str, Replayed] = {}
    with schedule.during(time_budget.KNOWN_CASES):
        of_known = _replay_known(replayer, book, due, replays)
    notes = list(account(replays) if cases else ())
    if fail_fast and any(excused(one.result, known, ()).verdict == "fails" for one in replays):
        result = replace(summary(replays), command=command, notes=())
    else:
        # Turn `fail_fast` off if there are known failures, since `explore` would stop at those too.
        stop = fail_fast and not known and not listing
        explored = None
        with schedule.during(time_budget.SAVING):
            explored = explore(
                standard,
                launch,
                seed=seed,
                games=games,
                fail_fast=stop,
                timeout=timeout,
                jobs=jobs,
                then=lambda session: notes.extend(_run_examples(book, session)),
                malformed=malformed,
                progress=progress,
                least=LISTED if listing else 0,
                schedule=schedule,
            )
        result = explored or unstarted(book, chosen, command, launch.label)
        for one in replays:
            result = replace(result, properties=both_held(result, one.result))
    result = _with_replays(replace(result, notes=(*notes, *result.notes)), [*replays, *of_known.values()])
    if cases and (replays or not named):
        result = result.short_of(not_run(replays) if replays else [f"{cases} holds no case of {book.id}."])
    if save_cases:
        result = saved(result, save_cases, partial(_shown_by, replayer, schedule, result))
    passing = {
        entry.id for entry in known if entry.id in of_known and of_known[entry.id].passed and not entry.flaky
    }
    if write_known_failures and not stopping.signalled():
        known, passing = updated(known, result.failures, passing), set()
        write_known(write_known_failures, book, KnownFailures(known, result.reading, result.seed))
        usage = " Use it with the configuration that this run found." if detect else ""
        result = replace(
            result,
            failures=tuple(replace(failure, known=True) for failure in result.failures),
            notes=(*result.notes, f"Wrote the known failures to {write_known_failures}.{usage}"),
        )
    result = excused(result, known, passing) if known else result
    return result.interrupted() if stopping.signalled() else result


def _run_examples(book: Rulebook, session: Session) -> list[str]:
    if "load" not in session.features:
        return [Detail("The rulebook's examples were not run, since the engine has no `load`.")]
    return [Detail(run_examples(session, own))] if (own := examples(book)) else []


def _shown_by(
    replayer: Replayer, schedule: time_budget.Schedule, result: Result, case: Case
) -> Sequence[Failure]:
    """Replay a case and return its findings. If time has run out, return the whole run's findings instead, so
    that the case is saved as if the replay had shown its failure."""
    with schedule.during(time_budget.SAVING):
        return replayer.replay(case).result.findings
    return result.findings


def _known(book: Rulebook, given: AnyPath | None, rewritten: AnyPath | None) -> KnownFailures:
    if rewritten and os.path.isfile(rewritten):
        return read_known(rewritten, book)
    fresh = given and rewritten and os.path.abspath(given) == os.path.abspath(rewritten)
    return read_known(given, book) if given and not fresh else KnownFailures()


def _cases(book: Rulebook, folder: AnyPath) -> list[Case]:
    """Read this game's cases from a folder, which may hold those of other games too."""
    if not os.path.exists(folder):
        raise InputError(f"{folder}: no such folder of cases.")
    cases = (case for case in read_cases([folder], book) if case.book.id in book.lineage)
    return [case if case.book.id == book.id else read_case(case.path, book, inherited=True) for case in cases]


def _replay_known(
    replayer: Replayer, book: Rulebook, known: Sequence[Known], done: Sequence[Replayed]
) -> dict[str, Replayed]:
    """Replay each known failure's case. A case that now shows only other faults does not count as fixed."""
    replays, found = {os.path.realpath(one.case.path): one for one in done}, {}
    for entry in known:
        if entry.case and os.path.isfile(entry.case):
            one = replays.get(os.path.realpath(entry.case)) or replayer.replay(
                read_cases([entry.case], book)[0]
            )
            own = tuple(replace(f, known=True) for f in one.result.findings if entry.names(f.symptoms))
            # `cases/migration.py` can split an entry of an older list into several that share one case. The
            # known failure that the case shows then counts for each of those entries.
            own = own or tuple(f for f in one.result.findings if f.known and one.case.is_shown_by(f))
            if own or (one.passed and not _took_another_reading(one)):
                found[entry.id] = one._replace(result=one.result.with_findings(own))
    return found


def _took_another_reading(one: Replayed) -> bool:
    """Whether the replay inferred a non-default value for an open option that the case does not set. If so,
    the case may pass only because of that value, and the fault may still be there."""
    options = one.result.book.options
    return any(
        source == "inferred"
        and options[name].kind == "open"
        and value != options[name].default
        and name not in one.case.options
        for name, (value, source) in one.result.options.items()
    )


def _with_replays(result: Result, replays: Sequence[Replayed]) -> Result:
    """Add the findings of replays to a result. A finding that already has a saved case keeps that case."""
    failures = {failure.id: failure for failure in result.findings}
    for one in reversed(replays):
        for failure in one.result.findings:
            met = failures.get(failure.id)
            failures[failure.id] = (
                replace(met, case=failure.case, known=met.known and failure.known) if met else failure
            )
    failed = {failure.clause for failure in failures.values()}
    untested = {clause: why for clause, why in result.untested.items() if clause not in failed}
    return replace(result, untested=untested).with_findings(failures.values())
