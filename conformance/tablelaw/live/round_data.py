"""What a game of a check starts from, and what it brings back."""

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
    """A move that met a situation which was short. Others may lie near its position."""

    met: int
    """How often the rarest of them had then been met."""
    steps: Sequence[Step]
    """The last few that were accepted."""


@dataclass
class RoundStart:
    """It is the same for every game of a round."""

    seed: int
    guess: Guess
    fail_fast: bool = False
    met: Counter[Situation] = field(default_factory=Counter)
    rare_moves: list[RareMove] = field(default_factory=list)
    """Those that have not been varied, the best first. The round's games share them out."""
    numbers: range = range(0)
    """Of the round's games."""
    yields: dict[int, float] = field(default_factory=dict)
    """For each policy, the steps toward the quotas that a request has lately brought."""
    stalled: bool = False
    """Ordinary games meet little that is new, so only the policies' goals are left to aim at."""
    probes: Literal["all", "some", "none"] = "all"
    """Fewer, once they have cost the engine a game."""
    harmful: Counter[int] = field(default_factory=Counter)
    """For each row, the probes of it that got no answer."""
    saving_deals: bool = False
    """The engine fails to deal, so deals are spent only on games."""
    deals: int = 0
    """Extra ones for the tests of fairness, with each game."""
    overtime: bool = False
    """A core clause is still unmet, so games are played to their end."""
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
    """As the game left it."""
    met: Counter[Situation] = field(default_factory=Counter)
    rare_moves: list[RareMove] = field(default_factory=list)
    samples: list[Sample] = field(default_factory=list)
    requests: int = 0
    late: int = 0
    """Replies that came after their time."""
    engine_errors: Counter[str] = field(default_factory=Counter)
    harmful: Counter[int] = field(default_factory=Counter)
    harmed: str | None = None
    """The clause under which a probe cost the engine its game."""
