"""What a run found, as plain values. The judge makes them and the reporters read them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from typing import Any, Literal, NamedTuple

from tablelaw_reference import State

from tablelaw.judge.conventions import Convention
from tablelaw.rulebook import Rulebook
from tablelaw.rules.steps import Step

Verdict = Literal["conforms", "fails", "inconclusive"]
Check = Literal["legal", "view", "seed", "fair", "malformed"]


@dataclass(frozen=True)
class Script:
    """The instructions that reproduce a failure on an engine."""

    seed: int | None = None
    """The game's seed. None if the moves are played from the deal of an engine that takes no seed."""
    start: State | None = None
    """The position to load; None to play from the deal."""
    steps: tuple[Step, ...] = ()
    """The moves to make, including refused ones. Only `before` and `move` of each step are needed."""
    before: tuple[Script, ...] = ()
    """Games to play first in the same process."""
    check: Check | None = None
    """An extra check to run besides the moves. `fair` and `malformed` play games of their own."""


class Known(NamedTuple):
    """An entry in a list of known failures. known-failures.schema.json describes the stored keys."""

    id: str
    when: str | None = None
    steps: int | None = None
    rate: float | None = None
    case: str | None = None
    """The path of its saved case, relative to the current folder."""
    message: str | None = None
    note: str | None = None
    flaky: bool = False
    place: str = ""
    """Its file and line."""
    formerly: tuple[str, ...] = ()
    """The ids that this entry had before. When the list is rewritten, their YAML comments move to it."""

    def names(self, ids: Iterable[str]) -> bool:
        return any(fnmatchcase(id.lower(), self.id.lower()) for id in ids)


@dataclass(frozen=True)
class Failure:
    """One symptom, with its smallest case."""

    id: str
    """Names the symptom, and is the same in every run."""
    clause: str
    message: str
    step: Step | None = None
    should_accept: bool | None = None
    """Whether the tables accept the step's move."""
    expected: State | None = None
    """The state that the tables give after the step."""
    differing: tuple[int, ...] = ()
    """The indexes at which `expected` and the step's `after` differ. Each is one zone or variable."""
    reading: dict[str, Any] = field(default_factory=dict)
    """The options that it was judged under."""
    house: dict[str, Any] = field(default_factory=dict)
    """The house rules, as option values, under which the engine would be right."""
    earlier: Step | None = None
    """If the engine switches between two values of an option: a step in which it used the other value."""
    log: tuple[str, ...] = ()
    script: Script | None = None
    place: str | None = None
    """In a trace, the file and line at which it first shows."""
    step_place: str | None = None
    """The file and line of `step`, which need not be the first step that shows the failure."""
    case: str | None = None
    """The path of its saved case."""
    known: bool = False
    kind: str = ""
    """What went wrong: a value of `Outcome.fault`, or "ending", "unanswered", "stuck", "house", "reading" or
    "query". Empty for any other failure, such as a wrong view."""
    symptoms: frozenset[str] = frozenset()
    """All the ids that another run might give to these wrong steps, since it may group them differently."""
    count: int = 1
    """The number of wrong steps."""
    every: int = 0
    """The failure shows once in this many steps, on average."""
    alike: int | None = None
    """The number of similar steps that the engine got right. None if the failure is not about one step."""
    when: str | None = None
    entry: Known | None = None
    """The entry that would describe it in a list of known failures."""
    follows: str | None = None
    """The id of another finding that may have caused this one."""
    flaky: bool = False
    """Whether its case passed when it was replayed."""
    convention: Convention | None = None
    """The convention that it departs from, if the source is silent on the point."""
    bound: bool = False
    """Whether the convention's option was set or declared, which makes the convention binding."""
    reason: str | None = None
    """Why the rules refuse the move that the engine accepted."""

    def departs(self, strict: bool) -> bool:
        """Whether this is only a departure, which does not stop the engine from conforming."""
        return bool(self.convention) and not (self.bound or strict)

    @property
    def steps(self) -> int:
        """The number of moves in its case."""
        return len(self.script.steps) if self.script else 0


class Held(NamedTuple):
    says: str
    steps: int
    """The number of steps on which the property was evaluated and could have been false."""
    broken: Failure | None = None
    """A step that breaks it."""

    @property
    def holds(self) -> bool:
        return self.broken is None


class Detail(str):
    """A routine note, which only a verbose report prints."""


class Unreached(str):
    """A reason for an inconclusive verdict that playing more games may remove."""


class Setting(NamedTuple):
    value: Any
    source: Literal["set", "declared", "inferred", "default"]


@dataclass(frozen=True)
class Result:
    """The outcome of `check`, `detect`, `replay` or `verify`."""

    book: Rulebook
    verdict: Verdict
    command: str = "check"
    engine: str = ""
    """The engine's name, or the files judged."""
    label: str = ""
    """The engine as the user would type it at the end of a command line."""
    features: tuple[str, ...] = ()
    seed: int | None = None
    games: int = 0
    moves: int = 0
    options: dict[str, Setting] = field(default_factory=dict)
    failures: tuple[Failure, ...] = ()
    coverage: dict[str, int] = field(default_factory=dict)
    """For each clause, the steps that could have shown it broken."""
    untested: dict[str, str] = field(default_factory=dict)
    """The clauses that no step could have shown broken, each with the reason."""
    reasons: tuple[str, ...] = ()
    """Reasons for the verdict other than the failures, such as why it is inconclusive."""
    shortfalls: tuple[str, ...] = ()
    """The reasons why the run would be inconclusive if it had no failure."""
    notes: tuple[str, ...] = ()
    """Warnings and remarks, such as how near the fairness tests came to reporting a bias."""
    seconds: float = 0.0
    skipped: dict[str, int] = field(default_factory=dict)
    """For each clause, the probes that the engine skipped."""
    exercised: Mapping[Any, int] = field(default_factory=dict)
    """The number of right steps for each (move type, accepted, rows fired or broken, slots changed)."""
    properties: dict[str, Held] = field(default_factory=dict)
    departures: tuple[Failure, ...] = ()
    """The findings that only depart from a convention. Those that fail the run are in `failures`."""
    unanswered: tuple[Failure, ...] = ()
    """The requests that timed out just once and could not be repeated."""
    reading: dict[str, Any] = field(default_factory=dict)
    """The option values that the engine was seen to use. A list of known failures stores them."""
    only: tuple[str, ...] = ()
    """The clauses that `--only` limits the verdict to. Empty if there is no limit."""
    face_down: tuple[str, ...] = ()
    """The zones in which the engine did not show every card."""
    date: str = field(default_factory=lambda: datetime.now(UTC).isoformat(timespec="seconds"), compare=False)
    strict: bool = False
    partial: bool = False
    """Whether a signal ended the run early."""

    @property
    def findings(self) -> tuple[Failure, ...]:
        return self.failures + self.departures

    def book_of(self, failure: Failure) -> Rulebook:
        """Return the rulebook for a failure's number of players, which can vary within one result."""
        return self.book.under(failure.reading)

    def with_findings(self, findings: Iterable[Failure]) -> Result:
        """Return a copy with these findings. If any is more than a departure, the verdict becomes `fails`."""
        every = tuple(findings)
        failures = tuple(one for one in every if not one.departs(self.strict))
        departures = tuple(one for one in every if one.departs(self.strict))
        return replace(
            self, failures=failures, departures=departures, verdict="fails" if failures else self.verdict
        )

    def short_of(self, reasons: Iterable[str]) -> Result:
        """Return a copy with `reasons` added to the shortfalls. Unless it fails, it becomes inconclusive."""
        if not (more := tuple(reason for reason in reasons if reason not in self.shortfalls)):
            return self
        if self.verdict == "fails":
            return replace(self, shortfalls=self.shortfalls + more)
        return replace(
            self, verdict="inconclusive", shortfalls=self.shortfalls + more, reasons=self.reasons + more
        )

    def interrupted(self) -> Result:
        """Return a copy marked as stopped by a signal. Such a run can fail, but never conforms."""
        why = "A signal stopped the run before its end."
        verdict: Verdict = "fails" if self.verdict == "fails" else "inconclusive"
        return replace(self, partial=True, verdict=verdict, reasons=(why, *self.reasons))

    @property
    def status(self) -> int:
        """The exit status of the command."""
        return {"conforms": 0, "fails": 1, "inconclusive": 3}[self.verdict]
