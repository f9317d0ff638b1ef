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
    """How to bring an engine to a failure again."""

    seed: int | None = None
    """Of the game; None if the engine takes no seed."""
    start: State | None = None
    """The position to load; None to play from the deal."""
    steps: tuple[Step, ...] = ()
    """The moves to make, refused ones too. Of each, only `before` and `move` are needed."""
    before: tuple[Script, ...] = ()
    """Games to play first in the same process."""
    check: Check | None = None
    """What to ask beyond the moves. `fair` and `malformed` play games of their own."""


class Known(NamedTuple):
    """An entry in a list of known failures. docs/ci.md explains each key."""

    id: str
    when: str | None = None
    steps: int | None = None
    rate: float | None = None
    case: str | None = None
    """The path of its saved case, from the current folder."""
    message: str | None = None
    note: str | None = None
    flaky: bool = False
    place: str = ""
    """Its file and line."""
    formerly: tuple[str, ...] = ()
    """The ids, as they stand in the file, of the entries whose comments it takes."""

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
    """What the tables say of the step's move."""
    expected: State | None = None
    """The state that the tables give after the step."""
    differing: tuple[int, ...] = ()
    """The slots in which `expected` and the step's `after` differ."""
    reading: dict[str, Any] = field(default_factory=dict)
    """The options that it was judged under."""
    house: dict[str, Any] = field(default_factory=dict)
    """The house values that would explain it."""
    earlier: Step | None = None
    """A step in which the engine followed another reading than here."""
    log: tuple[str, ...] = ()
    script: Script | None = None
    place: str | None = None
    """In a trace, the file and line at which it first shows."""
    step_place: str | None = None
    """Those of `step`, which is chosen whatever the order of the games."""
    case: str | None = None
    """The file that it was saved to."""
    known: bool = False
    kind: str = ""
    """A `fault` of a step's outcome, or ending, unanswered, stuck, house, reading or query."""
    symptoms: frozenset[str] = frozenset()
    """Every id under which another run may report some of its steps."""
    count: int = 1
    """Of its wrong steps."""
    every: int = 0
    """It showed once in so many steps."""
    alike: int | None = None
    """The right steps in which it could have shown. None if it is no fault of a step."""
    when: str | None = None
    entry: Known | None = None
    """How a list would describe it."""
    follows: str | None = None
    """The id of the finding of which it may be a consequence."""
    flaky: bool = False
    """Its case did not fail again."""
    convention: Convention | None = None
    """The convention of the tables that it is against, if the source is silent."""
    bound: bool = False
    """The option of that convention was set or declared."""
    reason: str | None = None
    """Why the rules refuse the move that the engine accepted."""

    def departs(self, strict: bool) -> bool:
        """Whether it leaves the engine conforming."""
        return bool(self.convention) and not (self.bound or strict)

    @property
    def steps(self) -> int:
        """The number of moves in its case."""
        return len(self.script.steps) if self.script else 0


class Held(NamedTuple):
    """How a named property fared."""

    says: str
    steps: int
    """Those on which it was worked out and could have been false."""
    broken: Failure | None = None
    """A step that breaks it."""

    @property
    def holds(self) -> bool:
        return self.broken is None


class Detail(str):
    """A note that every run has, which only a verbose report prints."""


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
    """The engine as it is typed at the end of a command line."""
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
    """What the failures do not say of the verdict, such as why it is inconclusive."""
    shortfalls: tuple[str, ...] = ()
    """Why it would be inconclusive if it had no failure."""
    notes: tuple[str, ...] = ()
    """Warnings, and the weight of statistical evidence."""
    seconds: float = 0.0
    skipped: dict[str, int] = field(default_factory=dict)
    """For each clause, the probes that the engine skipped."""
    exercised: Mapping[Any, int] = field(default_factory=dict)
    """Right steps by their type of move, their answer, their rows and what they changed."""
    properties: dict[str, Held] = field(default_factory=dict)
    departures: tuple[Failure, ...] = ()
    """Findings against a convention. One that fails the run stands in `failures`."""
    unanswered: tuple[Failure, ...] = ()
    """A request that got no reply in time, only once, and could not be made again."""
    reading: dict[str, Any] = field(default_factory=dict)
    """The options that the engine was shown to play by, for a list of known failures."""
    only: tuple[str, ...] = ()
    """The clauses that the verdict is limited to, if it is."""
    face_down: tuple[str, ...] = ()
    """The zones in which the engine did not show every card."""
    date: str = field(default_factory=lambda: datetime.now(UTC).isoformat(timespec="seconds"), compare=False)
    strict: bool = False
    partial: bool = False
    """A signal ended the run."""

    @property
    def findings(self) -> tuple[Failure, ...]:
        return self.failures + self.departures

    def book_of(self, failure: Failure) -> Rulebook:
        """The cases or traces of one result may differ in their number of players."""
        return self.book.under(failure.reading)

    def with_findings(self, findings: Iterable[Failure]) -> Result:
        """With other failures and departures. Any failure makes it fail."""
        every = tuple(findings)
        failures = tuple(one for one in every if not one.departs(self.strict))
        departures = tuple(one for one in every if one.departs(self.strict))
        return replace(
            self, failures=failures, departures=departures, verdict="fails" if failures else self.verdict
        )

    def short_of(self, reasons: Iterable[str]) -> Result:
        """With further reasons why it cannot conform."""
        if not (more := tuple(reason for reason in reasons if reason not in self.shortfalls)):
            return self
        if self.verdict == "fails":
            return replace(self, shortfalls=self.shortfalls + more)
        return replace(
            self, verdict="inconclusive", shortfalls=self.shortfalls + more, reasons=self.reasons + more
        )

    def interrupted(self) -> Result:
        """As far as it got before a signal, which is never far enough to conform."""
        why = "A signal stopped the run before its end."
        verdict: Verdict = "fails" if self.verdict == "fails" else "inconclusive"
        return replace(self, partial=True, verdict=verdict, reasons=(why, *self.reasons))

    @property
    def status(self) -> int:
        """The command's exit status."""
        return {"conforms": 0, "fails": 1, "inconclusive": 3}[self.verdict]
