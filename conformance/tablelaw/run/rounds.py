"""Play rounds of games until they find little that is new. After each, guess the engine's reading again."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import filterfalse
from math import inf
from operator import attrgetter

from tablelaw import stopping
from tablelaw.engines import Launch
from tablelaw.engines.protocol import CRASH, PROTOCOL, TIMEOUT
from tablelaw.engines.reference import ReferenceEngine
from tablelaw.generate.exploration_rates import game_seed
from tablelaw.generate.rulebook_policies import policy_names, short_of_goal
from tablelaw.generate.situations import QUOTA, Quotas
from tablelaw.judge.coverage import IN_ORDER
from tablelaw.judge.fairness import Fairness
from tablelaw.judge.record import Entry
from tablelaw.judge.result import Detail, Failure, Script
from tablelaw.judge.standard import Standard
from tablelaw.judge.verdict import findings
from tablelaw.live.long_game import play_long_game
from tablelaw.live.round_data import GameReport, RoundStart
from tablelaw.live.session import Session
from tablelaw.run import confirm_timeouts
from tablelaw.run.one_game import EARLY, VARIED
from tablelaw.run.workers import PlayGames, in_this_process

BUDGET = 17_000
"""A default check begins no new game after this many requests, even if play has not stalled."""
WITH_LOAD = 0.58
"""The share of BUDGET for an engine with `load`, since loading a position saves the moves that lead to it."""
STALLED = 1_500, 30
"""Play has stalled when, in the last 1,500 requests, it met a situation that was still below QUOTA fewer than
30 times. `generate/situations.py` explains situations and their quotas."""
MAX_ENGINE_ERRORS = {TIMEOUT: 4, CRASH: 40, PROTOCOL: 40, "renewal": 200}
"""Play ends after this many errors of one kind. Each restarts the engine, and this many restarts take about
as long as a whole check. A "renewal" is a cheap restart: a new instance of a class."""
DEALS = 500
"""The number of deals that the fairness tests need."""
GRACE = 2_000
"""With `fail_fast`, if the failures so far may only be side effects of another fault (see `is_root_cause`),
play on for up to this many requests to find that fault."""
SURE = 10
"""How many steps must point to an option's value before `fail_fast` trusts it. Fewer steps may fit a wrong
value by chance."""
MAX_ROUND = 16
"""The most games in a round. They cannot see each other's quota counts, so more games would repeat work."""
MAX_TIMEOUTS = 8
"""This many time-outs end even a run that was asked for a fixed number of games."""
CRASHING_ROWS = 3
"""Once probes of this many rows have crashed the engine, assume that most will, and probe only some games."""
FAILED_STARTS = 3
"""This many games in a row that fail at the deal end the run. One or two may be due to their seeds."""
DEALING_GAMES = 60
"""Extra deals for the fairness tests stop after this many games. If fewer than DEALS have been counted by
then, the engine's states seldom show what was drawn in a deal."""
RECENT = 0.25
"""The weight of a policy's latest game in the moving average `RoundStart.yields`. It is low, since how much
one game finds is mostly luck."""


def is_root_cause(failure: Failure) -> bool:
    """Whether a failure names its own cause, and is unlikely to be a consequence or a coincidence."""
    if failure.house:
        return failure.count > 2 and bool(failure.step and failure.step.accepted)
    if failure.count < SURE and any(id.endswith("/changed-reading") for id in failure.symptoms):
        return False
    return not failure.follows and failure.kind not in ("refused", "ending", "reading", "stuck")


class Rounds:
    """Plays a check's games. All games of a round start from one guess, so `--jobs` changes no result."""

    def __init__(
        self, session: Session, seed: int, wanted: int | None, fail_fast: bool, least: int = 0
    ) -> None:
        """Play `wanted` games. With None, play at least `least` requests, then stop when little is new."""
        self.session, self.guessed, self.record = session, session.guessed, session.record
        self.wanted, self.least = wanted, least
        self.start = RoundStart(seed, self.guessed.guess, fail_fast)
        self.remarks: list[str] = []
        self.unanswered: list[Failure] = []
        """The failure for a time-out that happened once, at a step that could not be repeated."""
        self._first_timeout: list[Entry] = []
        self._met = -1
        """How many kinds of wrong step had been seen when `_look_for_failures` last ran. That method judges
        the record again when the number grows. It starts at -1, so that the first call counts as growth."""
        self.fairness = Fairness(session.book, "seed" in session.features)
        self.games = self.spent = self.failed_starts = self.stalls = 0
        self.engine_errors: Counter[str] = Counter()
        self.probe_damage: Counter[str] = Counter()
        self._reports: list[GameReport] = []
        self._face_down = self._unfair = self.is_control = self.was_cut = False
        self._first_failed, self.failed_fast = 0, False
        self._progress = [(0, 0)]
        """A pair for each round: the requests so far, and how often a situation was met below its quota."""

    @property
    def budget(self) -> int:
        return max(self._usual, self.least)

    @property
    def _usual(self) -> int:
        return round(BUDGET * (WITH_LOAD if "load" in self.session.features else 1))

    def _look_for_failures(self) -> None:
        """With `fail_fast`, decide whether to stop, and set `failed_fast`. Judging the record is slow, so do
        it only if a new kind of wrong step has shown, or if a failure has already been found."""
        met, self._met = self._met, len(self.guessed.guess.met)
        if not self.start.fail_fast or not (met < self._met or self._first_failed):
            return
        found = findings(self.record)
        failures = [one for one in found if not one.departs(self.record.standard.strict)]
        self._first_failed = (self._first_failed or self.spent) if failures else 0
        overdue = bool(failures) and self.spent > self._first_failed + GRACE
        unsure = any(one.house and one.count < SURE for one in found if one not in failures)
        self.failed_fast = overdue or (any(map(is_root_cause, failures)) and not unsure)

    @property
    def _tests_fairness(self) -> bool:
        clause = self.session.book.properties.get("fair")
        return clause is not None and self.record.standard.judges(clause) and not self._face_down

    @property
    def broken_off(self) -> bool:
        return self.engine_errors[TIMEOUT] >= MAX_TIMEOUTS or self.failed_starts >= FAILED_STARTS

    def play_all(self, play: PlayGames, progress: Callable[[int, int], None] | None = None) -> None:
        session, counted = self.session, self.session.requests

        def tell() -> None:
            spent = min(self.spent + session.requests - counted, self.budget)
            if progress:
                progress(*((self.games, self.wanted) if self.wanted else (spent, self.budget)))

        # Report progress before each request, since one game of a slow engine takes minutes.
        session.pulse = tell if progress else session.pulse
        while numbers := self.next_round():
            with stopping.until():
                for report in play(session, self.start, numbers):
                    self.add_report(report)
                    counted = session.requests
                    tell()
            self.was_cut = self.start.is_over
            self.end_round()

    def next_round(self) -> range:
        start, met = self.start, self.guessed.guess.met
        if self.failed_fast or self.broken_off or self.was_cut or stopping.signalled():
            return range(0)
        # Rounds grow to an eighth of the games so far, since the guess changes most in the first games.
        size = min(max(1, self.games // 16 * 2, 2 * (self.games > 1)), MAX_ROUND)
        if self.wanted is not None:
            size = min(size, self.wanted - self.games)
        elif self._is_done():
            size = 0
        elif self.games:
            size = min(size, 1 + max(self.budget - self.spent, 0) * self.games // self.spent)
        start.guess = self.guessed.guess
        start.saving_deals = "engine.crash/new" in met or "engine.timeout/new" in met
        costly = self.probe_damage["engine.refusal"] or len(start.unanswered_probes) >= CRASHING_ROWS
        start.probes = "none" if self.probe_damage[TIMEOUT] else "some" if costly else "all"
        start.stalled = self.wanted is None and self._has_stalled()
        # When a long run passes the point where a default run would end, reset the quotas. That keeps the mix
        # of steps the same, so a known failure's rate is comparable between the two.
        if size > 0 and (self.spent - self._progress[0][0] >= self._usual or self._is_complete()):
            start.met, start.yields, start.stalled, self._progress = Counter(), {}, False, [(self.spent, 0)]
        # Spread the fairness tests' extra deals over `games` games, fewer than a run has. With --max-time
        # they come fastest, since a run that ends without them is inconclusive. With --games they come
        # slowest, so that a short run stays short.
        games = 4 if start.deadline < inf else 30 if self.wanted else 10
        start.deals = min(self._deals_due, DEALS // games)
        start.rare_moves = sorted(start.rare_moves, key=attrgetter("met"))[: VARIED * MAX_ROUND]
        start.numbers = range(self.games, self.games + size)
        return start.numbers

    @property
    def _deals_due(self) -> int:
        sampled = self._tests_fairness and not (self._unfair or self.start.saving_deals)
        return max(DEALS - self.fairness.deals, 0) if sampled and self.games < DEALING_GAMES else 0

    def _has_stalled(self) -> bool:
        (requests, few), (spent, met) = STALLED, self._progress[-1]
        earlier = [then for at, then in self._progress if at <= spent - requests]
        tried = self.games >= 2 * len(policy_names(self.session.book))
        return tried and bool(earlier) and met - earlier[-1] < few

    def _is_complete(self) -> bool:
        goals = short_of_goal(self.session.book, Quotas(self.start.met, Counter()))
        due = goals or self._deals_due or any(rare.met == 1 for rare in self.start.rare_moves)
        return self._has_stalled() and not due

    def _is_done(self) -> bool:
        too_many_errors = any(
            self.engine_errors[clause] >= most for clause, most in MAX_ENGINE_ERRORS.items()
        )
        return (
            too_many_errors or self.spent >= self.budget or (self.spent >= self.least and self._is_complete())
        )

    def add_report(self, report: GameReport) -> None:
        # Do not count a game if the run was stopped before its deal.
        if not (report.engine_errors or report.requests > 1) and (stopping.signalled() or self.start.is_over):
            return
        self._reports.append(report)
        self.games += 1
        self.stalls += report.late
        self.spent += report.requests
        self.engine_errors += report.engine_errors
        self.failed_starts = self.failed_starts + 1 if report.engine_errors and report.requests <= 3 else 0

    def end_round(self) -> None:
        del self.start.rare_moves[: VARIED * sum(number >= EARLY for number in self.start.numbers)]
        for report in self._reports:
            for entry in report.entries:
                self.record.entries.append(entry)
                self._face_down |= bool(entry.step and entry.step.face_down)
            self.record.checks += report.checks
            self.guessed.absorb(report.seen, report.guess or self.guessed.guess)
            self.start.met.update(report.met)
            met = sum(count for one, count in report.met.items() if one[0] == QUOTA)
            gain = met / max(report.requests, 1)
            # Count a policy's first game as 0. Its `gain` comes from common situations, which any policy
            # would have met.
            earlier = self.start.yields.get(report.policy)
            self.start.yields[report.policy] = (
                0 if earlier is None else (1 - RECENT) * earlier + RECENT * gain
            )
            self.start.rare_moves += report.rare_moves
            self.probe_damage.update([report.probe_damage] if report.probe_damage else [])
            self.start.unanswered_probes.update(report.unanswered_probes)
            for sample in report.samples:
                self.fairness.add(sample)
        self._reports = []
        if self._face_down:
            self.record.checks[self.session.book.properties.get("fair", "")] = 0
        met = sum(min(count, QUOTA) for one, count in self.start.met.items() if one[0] == QUOTA)
        self._progress.append((self.spent, met))
        with stopping.until(self.start.deadline):
            self._confirm_first_timeout()
        self.guessed.guess_again()
        self._look_for_failures()
        self._test_fairness()

    def run_extra_steps(self, steps: Callable[[Session], None]) -> None:
        """Deal a game and run `steps` on the session, counting any time-outs."""
        session = self.session
        earlier, late = session.engine_errors[TIMEOUT], session.engine.late
        try:
            if session.new(game_seed(self.start.seed, "then")):
                steps(session)
        finally:
            self.engine_errors[TIMEOUT] += session.engine_errors[TIMEOUT] - earlier
            self.stalls += session.engine.late - late
            self._confirm_first_timeout()
        self._test_fairness()

    def _confirm_first_timeout(self) -> None:
        """Count a single time-out only if it happens again, at the same step or later in the run."""
        record = self.record
        if self.engine_errors[TIMEOUT] == 1 and not self._first_timeout:
            self._first_timeout = list(filter(confirm_timeouts.is_timeout, record.entries))
            record.entries = record.spool(filterfalse(confirm_timeouts.is_timeout, record.entries))
            self.unanswered = list(map(confirm_timeouts.as_failure, self._first_timeout))
            again = (
                confirm_timeouts.times_out_again(self.session, self._first_timeout[0])
                if self._first_timeout
                else False
            )
            self.engine_errors[TIMEOUT] += bool(again)
            if not again:
                del self.probe_damage[TIMEOUT]
            if again is False:
                self.stalls, self.unanswered = self.stalls + 1, []
        if self.engine_errors[TIMEOUT] > 1 and self.unanswered:
            record.entries.append(self._first_timeout[0]._replace(begins=True))
            self.unanswered = []

    def _test_fairness(self) -> None:
        book, checks = self.session.book, self.record.checks
        clause = book.properties.get("fair")
        if not clause or self._face_down or self._unfair or self.failed_fast or stopping.signalled():
            return
        # Do not test the order of a pile marked `unordered` for fairness until right steps have uncovered
        # IN_ORDER buried cards. Until then, it is not known whether the engine keeps such piles in order.
        unsettled = [
            slot.index for slot in book.slots if slot.field.unordered and self.guessed.uncovered < IN_ORDER
        ]
        alarm = self.fairness.alarm([*self.guessed.orderless, *unsettled])
        checks[clause] = self.fairness.deals if self.fairness.is_tested else 0
        self._unfair = alarm is not None
        if alarm and self._tables_look_unfair():
            checks[clause] = 0
            self.remarks.append(
                f"{clause} cannot be weighed: the tables' own draws look biased once they are read from the "
                "states, as when a drawn card moves again within its step."
            )
        elif alarm:
            self.session.fault(
                clause, alarm.cause, alarm.message, script=Script(self.start.seed, check="fair")
            )
            self.failed_fast = self.start.fail_fast

    def _tables_look_unfair(self) -> bool:
        """Whether the reference engine also looks biased, in a longer run. If so, the engine is not to blame.
        Built-in games skip this run, since the project's own tests cover them."""
        book, reading = self.session.book, self.guessed.reading
        if book.builtin or self.is_control:
            return False
        launch = Launch.local(partial(ReferenceEngine, book, reading))
        with Session(Standard(book, reading), launch) as session:
            # Give the reference engine more games than the engine under test had, so that an equally large
            # bias is enough to fail the fairness tests.
            control = Rounds(session, self.start.seed, 20 + 3 * self.games, fail_fast=True)
            control.is_control, session.features = True, frozenset(["seed"])
            control.play_all(in_this_process)
            for seed in range(3):
                if not control._unfair:
                    control.run_extra_steps(partial(play_long_game, seed=seed, fairness=control.fairness))
            return control._unfair

    def notes(self) -> tuple[str, ...]:
        notes = list(self.remarks)
        if self.fairness.deals and not (self._unfair or self._face_down):
            notes.append(Detail(self.fairness.note()))
        if self.start.probes != "all":
            which = "further games" if self.start.probes == "none" else "two games in three"
            notes.append(f"Illegal moves cost the engine its games, so {which} went without them.")
        if self.stalls and self.engine_errors[TIMEOUT] <= 1 and not self.unanswered:
            notes.append(confirm_timeouts.NOTE)
        if self.was_cut:
            notes.append("Play was ended early by --max-time. A longer run may find more.")
        if self.broken_off:
            notes.append("The run was broken off, since the engine kept hanging or could not deal.")
        return tuple(notes)

    def shortfalls(self) -> list[str]:
        """What the run could not test, though it was asked to."""
        reasons = [confirm_timeouts.UNANSWERED] if self.unanswered else []
        if self._tests_fairness and self.was_cut and self.fairness.deals < DEALS:
            reasons.append(
                f"--max-time cut the tests of fairness short: {self.fairness.deals} of {DEALS} deals."
            )
        return reasons
