"""A rulebook: the tables, with their options, their words, and the hints that guide a check."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tablelaw_reference.model import Basis, Expression, Reading, Tables


@dataclass(frozen=True, eq=False)
class Wording:
    """Under the options in `when`, but not under all in `unless`, a clause's text is replaced or added to."""

    when: Reading
    unless: Reading
    text: str | None
    add: str | None


@dataclass(frozen=True)
class Source:
    """The text that a rulebook transcribes."""

    title: str
    language: str
    about: str = ""
    notice: str = ""


@dataclass(frozen=True, eq=False)
class Clause:
    place: str
    text: str
    core: bool
    source: str | None
    settled: dict[str, Basis]
    wordings: tuple[Wording, ...]
    basis: Basis
    keywords: str = ""
    plain: tuple[Wording, ...] = ()
    """How the sheet for players words it."""
    warning: tuple[Wording, ...] = ()
    """What players should know of it before they begin."""
    settled_when: dict[str, Wording] = field(default_factory=dict)
    """The options under which each ruling applies."""


@dataclass(frozen=True, eq=False)
class Option:
    name: str
    kind: str
    """`open`, `house`, or `read` from an engine's opening state."""
    clause: str
    place: str
    question: str
    source: str | None
    default: Any
    meanings: dict[Any, Any]
    """Each value with its meaning. Empty for a number or a list."""
    house: tuple[Any, ...]
    also: dict[Any, Any]
    range: tuple[int, ...]
    items: tuple[str, ...]
    """What a list may hold."""
    read: Expression | None
    guess: Expression | None
    or_any: Expression | None = None
    """Further values that the source allows, and that the tables leave out by convention."""
    convention: bool = False
    """Whether the source allows every value of a house option, so that its default is only a convention."""

    @property
    def values(self) -> tuple[Any, ...]:
        return tuple(self.meanings)

    @property
    def open_values(self) -> tuple[Any, ...]:
        """The values that conform without being asked for."""
        if self.kind != "open":
            return (self.default,)
        return tuple(value for value in self.meanings if value not in self.house)


@dataclass(frozen=True, eq=False)
class Profile:
    about: str
    options: dict[str, Any]


@dataclass(frozen=True, eq=False)
class Policy:
    about: str
    prefer: dict[str, Expression]
    give_up: Expression | None
    goal: Expression | None = None


@dataclass(frozen=True, eq=False)
class Rulebook(Tables):
    """A game's folder, loaded."""

    id: str
    title: str
    about: str
    source: Source | None
    folder: Path
    builtin: bool
    unreachable: dict[str, tuple[Expression, str]]
    """Options under which a clause cannot matter, and why."""
    policies: dict[str, Policy]
    options: dict[str, Option]
    requirements: tuple[tuple[Expression, str], ...]
    """What the options must meet together, and the message when they do not."""
    unlikely: tuple[Expression, ...]
    """Options of which one of these holds are never inferred from refusals alone."""
    clauses: dict[str, Clause] = field(default_factory=dict)
    profiles: dict[str, Profile] = field(default_factory=dict)
    sheet: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The headings of the sheet for players, each with its clauses."""
    parent: Rulebook | None = None
    """The rulebook that this one extends."""

    @property
    def lineage(self) -> tuple[str, ...]:
        """Its id, its parent's, and so on. An engine is sent the last."""
        return (self.id, *(self.parent.lineage if self.parent else ()))

    @property
    def defaults(self) -> dict[str, Any]:
        """A value for every option. That of `players` is the number that this rulebook is laid out for."""
        usual = {name: option.default for name, option in self.options.items()}
        return usual | {"players": self.players} if self.seat_counts else usual

    @property
    def reference(self) -> str:
        """What to give as GAME to get this rulebook."""
        return self.id if self.builtin else str(self.folder)
