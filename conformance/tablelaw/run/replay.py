"""Run cases against an engine, each in a fresh process and under its own options."""

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial, reduce
from pathlib import Path
from time import monotonic
from typing import Any, NamedTuple

from tablelaw_reference import InputError, Seeded

from tablelaw import stopping
from tablelaw.cases.case_format import Case, case_paths, read_case
from tablelaw.cases.examples import contradictions, walk
from tablelaw.engines import Launch
from tablelaw.engines.engine_argument import AnyEngine, launch_of
from tablelaw.engines.protocol import TIMEOUT
from tablelaw.engines.timeouts import REPLY_TIMEOUT
from tablelaw.files import AnyPath, read_text
from tablelaw.judge.merge_results import merged
from tablelaw.judge.record import Record
from tablelaw.judge.result import Known, Result
from tablelaw.judge.standard import Standard
from tablelaw.judge.verdict import conclude
from tablelaw.live.rerun import NO_LOAD, NO_SEED
from tablelaw.live.session import Session
from tablelaw.option_values import parse_options
from tablelaw.rulebook import Rulebook
from tablelaw.rules.options import impossible
from tablelaw.rules.player_count import with_default_players
from tablelaw.run import confirm_timeouts
from tablelaw.run.case_steps import NotRun, run_case
from tablelaw.run.check_stages import explore
from tablelaw.run.rounds import BUDGET
from tablelaw.text import counted

REACHED = 5
"""The evidence needed to call a fault fixed if only ordinary games can show it. The engine must get this many
steps right that resemble the case's last step. The run must also be long enough that the fault, at its saved
rate, would have shown this many times."""
MOST_REQUESTS = 75_000
"""The most requests to spend looking for a case's failure. No run that saves a case is this long."""
LEAST_MOVES = 3_000
"""The fewest moves to play. In a shorter run, an engine's house rules may still look like faults."""
MARGIN = 3
"""Play this many times the moves in which the fault should show REACHED times. The margin is needed because a
case's saved rate (`Case.every`) is estimated from few steps."""


class Replayed(NamedTuple):
    case: Case
    result: Result
    not_run: str | None
    stalled: bool = False

    @property
    def passed(self) -> bool:
        return not self.not_run and not self.result.findings


def read_cases(paths: Iterable[AnyPath], book: Rulebook | None = None) -> list[Case]:
    files = [file for path in paths for file in (_in_folder(path) if os.path.isdir(path) else [Path(path)])]
    return [read_case(file, book) for file in dict.fromkeys(files)]


def _in_folder(folder: AnyPath) -> list[Path]:
    """The case files in a folder, without any list of known failures that lies beside them."""
    return [path for path in case_paths(folder) if not re.search("(?mi)^failures:", read_text(path))]


def logging_launcher(
    engine: AnyEngine, book: Rulebook, log: AnyPath | None
) -> Callable[[Mapping[str, Any]], Launch]:
    """Return a function that gives the engine's `Launch` for some options, logging its traffic to `log`."""
    return lambda options: replace(launch_of(engine, book, options), log=os.fspath(log) if log else None)


def unstarted(book: Rulebook, options: Mapping[str, Any], command: str, label: str = "") -> Result:
    """The result of a run that was stopped before the engine had answered."""
    return conclude(Record(Standard(book, options)), command, False, engine=label, label=label)


@dataclass
class Replayer:
    """Replays cases. `launch` gives the engine for some options, and `options` are the user's."""

    launch: Callable[[Mapping[str, Any]], Launch]
    options: Mapping[str, Any]
    timeout: float = REPLY_TIMEOUT
    detect: bool = False
    strict: bool = False
    seek_in_games: bool = False
    """If the engine lacks the `load` or `seed` that a case needs, look for its failure in ordinary games."""
    known: Sequence[Known] = ()
    only: tuple[str, ...] = ()
    _runs: dict[Any, tuple[int, Result]] = field(default_factory=dict)
    _declared: dict[Any, dict[str, Any]] = field(default_factory=dict)

    def replay_all(self, cases: Sequence[Case], tick: Callable[[], None] = lambda: None) -> list[Replayed]:
        """Replay each case. A case that a signal or a deadline prevents counts as not run."""
        done: list[Replayed] = []
        with stopping.until():
            for case in cases:
                done.append(self.replay(case))
                tick()
        why = "the run was stopped before it"
        return done + [Replayed(case, unstarted(case.book, {}, "replay"), why) for case in cases[len(done) :]]

    def replay(self, case: Case) -> Replayed:
        """Replay a case. After a time-out, replay it again: the time-out counts only if it repeats."""
        first = self._replay(case)
        if all(failure.clause != TIMEOUT for failure in first.result.failures):
            return first
        second = self._replay(case)
        stalled = all(failure.clause != TIMEOUT for failure in second.result.failures)
        return second._replace(stalled=stalled)

    def _replay(self, case: Case) -> Replayed:
        book, began = case.book, monotonic()
        asked = {name: value for name, value in case.options.items() if name not in case.inferred}
        declared = self._declares(book, asked | dict(self.options))
        # Drop a value of the case if the engine declares another, or if the option is read from the deal.
        kept = {
            k: v
            for k, v in asked.items()
            if declared.get(k, v) == v and (k in declared or not _read(book, k))
        }
        options = kept | dict(self.options)
        if case.check == "fair":
            result = self._whole_run(case, options)
            not_run = result.untested.get(case.clause)
        else:
            result, not_run = self._one_session(case, options, declared | options)
            if self.seek_in_games and case.id and not_run in (NO_LOAD, NO_SEED):
                result, not_run = self._sought_in_games(case, options)
        found = [replace(failure, case=case.path) for failure in result.findings]
        not_run = None if found else not_run
        result = replace(
            result,
            verdict="inconclusive" if not_run else "conforms",
            reasons=(),
            shortfalls=(),
            seconds=monotonic() - began,
        )
        return Replayed(case, result.with_findings(found), not_run)

    def _declares(self, book: Rulebook, options: dict[str, Any]) -> dict[str, Any]:
        key = book.id, frozenset(options.items())
        if key not in self._declared:
            with self.launch(options).start(book.lineage[-1], options, self.timeout) as engine:
                self._declared[key] = {}
                for name, value in engine.hello.options.items():
                    # An invalid declared option is reported later, by the session.
                    with suppress(InputError):
                        self._declared[key] |= parse_options(book, {name: value})
        return self._declared[key]

    def _one_session(
        self, case: Case, options: dict[str, Any], named: dict[str, Any]
    ) -> tuple[Result, str | None]:
        book, launch, not_run = case.book, self.launch(options), None
        # A saved case has too few steps to infer house rules from. So hold the house options at their set or
        # default values, except those that the case's id names or that `_needed` returns.
        held = book.options.keys() - case.id.split("/") - _needed(case) if case.id else ()
        standard = replace(self._standard(with_default_players(book), options), held=frozenset(held))
        with Session(standard, launch, self.timeout) as session:
            try:
                other = _conflicting_options(case, named)
                if other and not case.id:
                    raise NotRun(f"it is written for another value of {' or '.join(other)}")
                # A case with `earlier` shows an engine that switched between two readings. A repaired engine
                # may keep to either one, so the case's expected answers are not checked.
                either = other or case.earlier or (self.detect and case.id)
                with session.playing():
                    run_case(session, case, expecting=not either)
            except NotRun as reason:
                not_run = str(reason)
            hello = session.engine.hello
            facts = {"engine": hello.name, "label": launch.label, "features": tuple(sorted(hello.features))}
            return conclude(session.record, "replay", False, games=1 + len(case.before), **facts), not_run

    def _standard(self, book: Rulebook, options: dict[str, Any]) -> Standard:
        return Standard(
            book, options, detect=self.detect, strict=self.strict, known=self.known, only=self.only
        )

    def _sought_in_games(self, case: Case, options: dict[str, Any]) -> tuple[Result, str | None]:
        """Play ordinary games until the case's failure shows, or until it would have if it were still there.

        The result is cached, so that cases with the same options share one run.
        """

        def settled(result: Result, times: int) -> bool:
            return any(case.is_shown_by(one) for one in result.findings) or (
                result.moves >= times * case.every and _like_its_last_step(case, result.exercised) >= REACHED
            )

        key, standard = (case.book.id, frozenset(options.items())), self._standard(case.book, options)
        # About two requests in three are moves.
        needed = round(1.5 * max(LEAST_MOVES, MARGIN * REACHED * case.every)) if case.every else BUDGET
        spent, result = self._runs.get(key, (0, None))
        for least in (min(needed, MOST_REQUESTS), MOST_REQUESTS):
            if result is None or (least > spent and not settled(result, MARGIN * REACHED)):
                result = explore(standard, self.launch(options), seed=0, timeout=self.timeout, least=least)
                # A run that was stopped early proves nothing, so it is not cached.
                stopping.check()
                spent, self._runs[key] = least, (least, result)
        assert result
        own = tuple(replace(one, follows=None) for one in result.findings if case.is_shown_by(one))
        properties = {name: held for name, held in result.properties.items() if own or held.holds}
        reached = settled(result, REACHED)
        result = replace(result, command="replay", properties=properties).with_findings(own)
        return result, None if reached else "ordinary games did not reach its cause often enough"

    def _whole_run(self, case: Case, options: dict[str, Any]) -> Result:
        """Replay a fairness case as a whole check, since bias shows only over many games."""
        standard = self._standard(case.book, options)
        run = partial(explore, standard, self.launch(options), seed=case.seed, timeout=self.timeout)
        result = run(fail_fast=True)
        if any(failure.clause != case.clause for failure in result.failures):
            result = run()
        stopping.check()
        own = tuple(failure for failure in result.failures if failure.clause == case.clause)
        return replace(result, command="replay").with_findings(own)


def _like_its_last_step(case: Case, exercised: Mapping[Any, int]) -> int:
    """Count the steps that the engine got right and that resemble the case's last step.

    A refused move resembles it by breaking the same row, and an accepted move by firing the same clauses.
    """
    book, last = case.book, list(walk(case))[-1]
    if not (case.state and last.before and last.move):
        return sum(n for kind, n in exercised.items() if kind[:2] == (None, True))
    broken = case.game.objections(last.before, last.move)
    alike = [(kind[2], n) for kind, n in exercised.items() if kind[:2] == (last.move[0], not broken)]
    if broken:
        return sum(n for rows, n in alike if broken[0].index in rows)
    fired = {book.effects[index].clause for index in case.game.apply(last.before, last.move, Seeded(0))[1]}
    return sum(n for rows, n in alike if fired <= {book.effects[index].clause for index in rows})


def _needed(case: Case) -> set[str]:
    """Return the case's inferred options, except `players`, if no game is possible without them. For example,
    with many players the default deal may need more cards than there are."""
    others = set(case.inferred) - {"players"}
    rest = {name: value for name, value in case.options.items() if name not in others}
    return others if impossible(case.book, rest) else set()


def _read(book: Rulebook, name: str) -> bool:
    return book.options[name].kind == "read"


def _conflicting_options(case: Case, named: Mapping[str, Any]) -> list[str]:
    """Return the options in `named` whose values differ from the case's. For an example, which has no id,
    return none if the tables still give its expected answers under those values."""
    assumed = case.book.defaults | case.options
    other = [name for name, value in named.items() if assumed[name] != value]
    if other and not case.id and case.book.under(named) is case.book:
        moved = replace(case, options=case.options | dict(named))
        return other if contradictions(moved) != contradictions(case) else []
    return other


def account(replays: Sequence[Replayed]) -> tuple[str, ...]:
    """Notes that count the cases that passed, failed or were not run, and say why any was not run."""
    failed = sum(bool(one.result.failures) for one in replays)
    missed = [one for one in replays if one.not_run]
    tally = f"{len(replays) - failed - len(missed)} passed, {failed} failed, {len(missed)} not run"
    lines = [f"{one.case.path} was not run: {one.not_run}." for one in missed]
    if any(one.stalled for one in replays):
        lines.append(confirm_timeouts.NOTE)
    return f"{counted(len(replays), 'case')}: {tally}.", *lines


def summary(replays: Sequence[Replayed]) -> Result:
    """Merge the replays of one game's cases into one result, leaving out the cases that were not run."""
    ran = [one.result for one in replays if not one.not_run]
    result = reduce(merged, ran) if ran else replace(replays[0].result, coverage={}, games=0, moves=0)
    untested = {
        clause: "no case reached it" for clause in result.book.clauses if not result.coverage.get(clause)
    }
    return replace(
        result,
        untested={k: v for k, v in untested.items() if k not in {f.clause for f in result.findings}},
        notes=account(replays),
    ).short_of(not_run(replays) if ran else ["No case could be run."])


def not_run(replays: Sequence[Replayed]) -> list[str]:
    missed = sum(bool(one.not_run) for one in replays)
    return [f"{counted(missed, 'case')} could not be run. The notes say why."] if missed else []
