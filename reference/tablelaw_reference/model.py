"""A rulebook as plain data."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .documents import Table

State = tuple[Any, ...]
"""One value for each slot of the rulebook, the result last.

A pile or a bag is a tuple of cards, and a card is its usual spelling. A row is a tuple of piles
with one more empty pile at its end, which stands for "a new pile". A grid is a tuple of lines of
cards and None. A record is a tuple or None. The result is None or `(winner,)`.
"""

Move = tuple[Any, ...]
"""The type, the player, then the parameters in the order of the table."""

Reading = Mapping[str, Any]

ZONE_SHAPES = ("pile", "bag", "row", "grid")


@dataclass(frozen=True, eq=False)
class Kind:
    """A kind of card or piece."""

    name: str
    clause: str
    cards: dict[str, dict[str, Any]]
    """Every card that can be spelled, with its attributes; an optional one that is absent is None."""
    plain: dict[str, str]
    """Each card without its optional attributes."""
    data: Table


@dataclass(frozen=True, eq=False)
class Field:
    """A zone or a variable. One that players own fills a slot for each, from `base` on."""

    name: str
    clause: str
    shape: str
    base: int
    owned: bool
    kind: Kind | None
    data: Table

    @property
    def visible(self) -> str:
        return str(self.data.get("visible", "all"))

    @property
    def optional(self) -> bool:
        return bool(self.data.get("optional"))


@dataclass(frozen=True, eq=False)
class Slot:
    """One place in a state."""

    index: int
    field: Field
    owner: int | None

    @property
    def path(self) -> str:
        return self.field.name if self.owner is None else f"players.{self.owner}.{self.field.name}"


@dataclass(frozen=True, eq=False)
class Row:
    """One row of a table. A procedure's rows stand once for each call, with the caller's clause."""

    index: int
    id: str
    clause: str
    section: str
    data: Table
    then: tuple[Row, ...] = ()
    otherwise: tuple[Row, ...] = ()
    formals: tuple[str, ...] = ()

    @property
    def place(self) -> str:
        return self.data.place

    def walk(self) -> Iterator[Row]:
        yield self
        for row in self.then + self.otherwise:
            yield from row.walk()


@dataclass(frozen=True, eq=False)
class MoveType:
    name: str
    clause: str
    params: dict[str, Any]
    kinds: dict[str, Kind]
    """The parameters that are cards."""
    require: tuple[Row, ...]
    effects: tuple[Row, ...]
    data: Table

    def position(self, param: str) -> int:
        """Where a parameter stands in a move."""
        return 2 + list(self.params).index(param)


@dataclass(frozen=True, eq=False)
class Option:
    name: str
    kind: str
    """`open`, `house`, or `read` from an engine's opening state."""
    clause: str
    default: Any
    values: tuple[Any, ...]
    """Empty for a number or a list."""
    items: tuple[str, ...]
    """What a list may hold."""
    data: Table

    @property
    def open_values(self) -> tuple[Any, ...]:
        """The values that conform without being asked for."""
        if self.kind != "open":
            return (self.default,)
        return tuple(value for value in self.values if value not in self.data.get("house", ()))


@dataclass(frozen=True, eq=False)
class Rulebook:
    """A game's folder, loaded."""

    id: str
    title: str
    folder: Path
    builtin: bool
    players: int
    kinds: dict[str, Kind]
    fields: dict[str, Field]
    slots: tuple[Slot, ...]
    names: dict[str, tuple[tuple[str, ...] | None, Any, str]]
    """Each named expression: its formal parameters, its text and its place."""
    setup: tuple[Row, ...]
    moves: dict[str, MoveType]
    invariants: tuple[Row, ...]
    positions: tuple[Row, ...]
    rows: tuple[Row, ...]
    clauses: Table
    options: dict[str, Option]
    profiles: dict[str, dict[str, Any]]
    rules: Table
    rulings: Table

    @property
    def turn(self) -> int:
        """The slot of the player who has the decision."""
        return self.fields["turn"].base

    @property
    def defaults(self) -> dict[str, Any]:
        return {name: option.default for name, option in self.options.items()}

    @property
    def properties(self) -> Mapping[str, str]:
        """The clauses behind `result`, and behind `hidden` and `fair` where the game has them."""
        return self.rules["properties"]  # type: ignore[no-any-return]

    @property
    def policies(self) -> Mapping[str, Table]:
        return self.rules.get("policies", {})  # type: ignore[no-any-return]

    @property
    def reference(self) -> str:
        """What to give as GAME to get this rulebook."""
        return self.id if self.builtin else str(self.folder)
