"""A rulebook: the tables, with their options, their clause texts, and the hints that guide a check."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tablelaw_reference.model import Basis, Expression, Reading, Tables


@dataclass(frozen=True, eq=False)
class Wording:
    """A clause's text for certain option values. `text` replaces the usual text, and `add` is appended.

    It applies to a reading that has all the values in `when`, unless it also has all those in `unless`.
    """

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
    """The texts that `tablelaw rules --sheet` prints for this clause, on the rules sheet for players."""
    warning: tuple[Wording, ...] = ()
    """Warnings about the clause that players should read before they begin."""
    settled_when: dict[str, Wording] = field(default_factory=dict)
    """`settled` holds rulings on questions that the clause's text leaves open. This maps each ruling's text
    to a Wording whose `when` and `unless` say under which readings the ruling is shown."""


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
    """Maps each value to its description. It is empty for a number or a list option."""
    house: tuple[Any, ...]
    also: dict[Any, Any]
    range: tuple[int, ...]
    items: tuple[str, ...]
    """The items that a list option may contain."""
    read: Expression | None
    guess: Expression | None
    or_any: Expression | None = None
    """Further values that the source does not rule out. Playing by one is a departure, not a failure."""
    convention: bool = False
    """For a house option: whether the default is only a convention, because the source allows any value."""

    @property
    def values(self) -> tuple[Any, ...]:
        return tuple(self.meanings)

    @property
    def open_values(self) -> tuple[Any, ...]:
        """The values that an engine may play by and still conform when the option is not set."""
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
    """A loaded rulebook: the interpreter's tables, and everything else in the game's folder."""

    id: str
    title: str
    about: str
    source: Source | None
    folder: Path
    builtin: bool
    unreachable: dict[str, tuple[Expression, str]]
    """Maps a clause id to a condition on the options, and the reason why the clause is then untestable."""
    policies: dict[str, Policy]
    options: dict[str, Option]
    requirements: tuple[tuple[Expression, str], ...]
    """The conditions that the options must meet together, each with its error message."""
    unlikely: tuple[Expression, ...]
    """Conditions that mark implausible readings. Such a reading is never inferred from refusals alone."""
    clauses: dict[str, Clause] = field(default_factory=dict)
    profiles: dict[str, Profile] = field(default_factory=dict)
    sheet: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The headings of the sheet for players, each with its clauses."""
    parent: Rulebook | None = None
    """The rulebook that this one extends."""

    @property
    def lineage(self) -> tuple[str, ...]:
        """The ids of this rulebook, its parent, and so on. The last id is the one sent to an engine."""
        return (self.id, *(self.parent.lineage if self.parent else ()))

    @property
    def defaults(self) -> dict[str, Any]:
        """The default of every option, except that `players` is the number that this object is set up for.
        `under` gives a separate Rulebook for each number of players."""
        usual = {name: option.default for name, option in self.options.items()}
        return usual | {"players": self.players} if self.seat_counts else usual

    @property
    def deck_clauses(self) -> set[str]:
        """The clauses that say which cards the game has."""
        return {kind.clause for kind in self.kinds.values()}

    @property
    def reference(self) -> str:
        """The GAME argument that loads this rulebook."""
        return self.id if self.builtin else str(self.folder)
