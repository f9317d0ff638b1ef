"""What a game of a check starts from, and what it brings back."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf
from time import monotonic
from typing import Literal

from tablelaw.generate.novelty import Fact
from tablelaw.generate.plans import Plan
from tablelaw.generate.positions import Base, Recipe
from tablelaw.judge.fairness import Sample
from tablelaw.judge.record import Entry
from tablelaw.rules.steps import Step
from tablelaw.run.steering import Guess, Seen

RARE = 40
"""What has been met less often than this is worth going back to."""


@dataclass
class RoundStart:
    """It is the same for every game of a round."""

    seed: int
    guess: Guess
    fail_fast: bool = False
    plans: Sequence[Plan] = ()
    recipes: Sequence[Recipe] = ()
    """Of the positions to load. Hypothesis drew these and the plans, and each game takes its share."""
    facts: Counter[Fact] = field(default_factory=Counter)
    policies: dict[str, float] = field(default_factory=dict)
    """How much each is worth playing."""
    leads: dict[Fact, Base] = field(default_factory=dict)
    """For each rare course of a move, the last states before it."""
    probes: Literal["all", "some", "none"] = "all"
    """Fewer, once they have cost the engine a game."""
    harmful: Counter[int] = field(default_factory=Counter)
    """For each row, the probes of it that got no answer."""
    frugal: bool = False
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
    policy: str = ""
    entries: Sequence[Entry] = ()
    checks: Counter[str] = field(default_factory=Counter)
    seen: Sequence[Seen] = ()
    guess: Guess | None = None
    """As the game left it."""
    facts: Counter[Fact] = field(default_factory=Counter)
    leads: dict[Fact, Base] = field(default_factory=dict)
    samples: list[Sample] = field(default_factory=list)
    played: Counter[Fact] = field(default_factory=Counter)
    """The courses and probes of the game itself, without the positions that followed it."""
    wrong: int = 0
    requests: int = 0
    positions: int = 0
    late: int = 0
    """Replies that came after their time."""
    mishaps: Counter[str] = field(default_factory=Counter)
    harmful: Counter[int] = field(default_factory=Counter)
    endings: dict[Fact, tuple[Step, ...]] = field(default_factory=dict)
    """For each course that ended a game for the first time, the last steps up to it."""
    harmed: str | None = None
    """The clause under which a probe cost the engine its game."""
