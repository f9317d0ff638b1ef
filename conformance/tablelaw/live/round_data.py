"""The input and the output of one game of a check."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf
from time import monotonic
from typing import Literal, NamedTuple

from tablelaw.generate.situations import Situation
from tablelaw.judge.fairness import Sample
from tablelaw.judge.record import Entry
from tablelaw.live.guessed_reading import Guess, Seen
from tablelaw.rules.steps import Step


class RareMove(NamedTuple):
    """A move that met a situation which the check still needs more visits to (see `generate/situations.py`).
    Positions like the one before this move may meet more such situations."""

    met: int
    """How often the rarest of the move's situations had been met at that time."""
    steps: Sequence[Step]
    """The last few accepted steps, ending with the move."""


@dataclass
class RoundStart:
    """The state of a run at the start of a round. Every game of the round gets the same."""

    seed: int
    guess: Guess
    fail_fast: bool = False
    met: Counter[Situation] = field(default_factory=Counter)
    rare_moves: list[RareMove] = field(default_factory=list)
    """The rare moves that `try_variations` has yet to start from, rarest first. They are divided among the
    games of the round."""
    numbers: range = range(0)
    yields: dict[int, float] = field(default_factory=dict)
    """For each policy, a moving average of the below-quota situations that its games met per request."""
    stalled: bool = False
    """Whether recent games met little that is new. If so, games aim at the policies' unmet goals, if any."""
    probes: Literal["all", "some", "none"] = "all"
    """Which games get probes. Fewer do once probes have crashed the engine, hung it or ended its games."""
    unanswered_probes: Counter[int] = field(default_factory=Counter)
    """For each row, how many of its probes got no answer."""
    saving_deals: bool = False
    """Whether `new` has crashed or timed out. If so, the engine is asked to deal only to begin a game."""
    deals: int = 0
    """How many extra deals each game makes for the fairness tests."""
    overtime: bool = False
    """Whether the budget is extended because a core clause is untested. Games then run longer."""
    deadline: float = inf

    @property
    def is_over(self) -> bool:
        return monotonic() >= self.deadline


@dataclass
class GameReport:
    policy: int = 0
    entries: Sequence[Entry] = ()
    checks: Counter[str] = field(default_factory=Counter)
    seen: Sequence[Seen] = ()
    guess: Guess | None = None
    """The guess at the engine's reading when the game ended."""
    met: Counter[Situation] = field(default_factory=Counter)
    rare_moves: list[RareMove] = field(default_factory=list)
    samples: list[Sample] = field(default_factory=list)
    requests: int = 0
    late: int = 0
    """How many replies came after the time-out."""
    engine_errors: Counter[str] = field(default_factory=Counter)
    unanswered_probes: Counter[int] = field(default_factory=Counter)
    probe_damage: str | None = None
    """The clause of the failure, if a probe crashed or hung the engine or changed the game's result."""
