"""What a judge has learnt of an engine, as plain data that can be copied to a worker."""

from collections import Counter
from copy import copy
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple, Self

from tablelaw.judge.result import Failure, Script
from tablelaw.rules.steps import Step


class Evidence(NamedTuple):
    step: Step
    script: Script | None = None
    place: str | None = None

    @property
    def loaded(self) -> bool:
        return self.script is not None and self.script.start is not None


class Adoption(NamedTuple):
    """A house value that the judge goes on with because it explains a step."""

    usual: Any
    """The value that it replaced."""
    evidence: tuple[Evidence, ...]
    failures: tuple[Failure, ...]
    """What the first such step is without it."""
    confirmed: int = 0
    """Refusals do not count, since any fault that refuses too much may look like a house rule."""
    contradicted: int = 0


@dataclass
class Knowledge:
    fixed: dict[str, Any]
    """Every option that is not left to inference, with the value that steps are judged under."""
    alive: int
    """The open readings that explain every step so far."""
    dealt: bool = False
    """Whether the options that come from an opening state have been read."""
    narrowing: list[Evidence] = field(default_factory=list)
    relaxed: set[str] = field(default_factory=set)
    """The open options on which the engine contradicts itself."""
    adoptions: dict[str, Adoption] = field(default_factory=dict)
    abandoned: set[str] = field(default_factory=set)
    """The options whose adopted value proved wrong."""
    refuted: set[frozenset[tuple[str, Any]]] = field(default_factory=set)
    """Changes of house values that an earlier step rules out."""
    searches: Counter[str] = field(default_factory=Counter)
    memory: dict[Any, tuple[Evidence, ...]] = field(default_factory=dict)
    """A few right steps of each kind, which a house value must explain too."""
    records: dict[int, int] = field(default_factory=dict)
    """The most piles in each row and the highest value of each number. Those steps are remembered too."""
    odd_deals: set[int] = field(default_factory=set)
    """The invariants and rows of `positions` that the engine's deals already break."""
    failures: dict[str, Failure] = field(default_factory=dict)
    akin: dict[str, tuple[frozenset[str], frozenset[str]]] = field(default_factory=dict)
    """For a change of reading, the causes that its two steps would be on their own, and its options."""
    disputed: set[str] = field(default_factory=set)
    """The failures that came from comparing a step with the tables, which a house value may undo."""

    def copy(self) -> Self:
        return type(self)(**{f.name: copy(getattr(self, f.name)) for f in fields(self)})
