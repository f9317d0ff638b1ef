"""A rulebook as typed values. docs/tables.md says what each part means."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

State = tuple[Any, ...]
"""One value for each Slot (a zone or a variable, or one player's copy of it). The result comes last.

A pile or a bag is a tuple of cards, and a card is a string in its usual spelling. A row zone is a tuple
of piles that ends with an extra empty pile, which stands for "a new pile". A grid is a tuple of lines of
cards and None. A record is a tuple or None. The result is None or `(winner,)`.
"""

Move = tuple[Any, ...]
"""The move's type, the player, then the parameters in the order in which the rulebook lists them."""

Reading = Mapping[str, Any]
"""Option values by option name. A full reading has a value for every option."""

ZONE_SHAPES = ("pile", "bag", "row", "grid")


def result_of(state: State) -> tuple[int | None] | None:
    return state[-1]  # type: ignore[no-any-return]


def is_over(state: State) -> bool:
    return state[-1] is not None


def winner_of(state: State) -> int | None:
    return state[-1] and state[-1][0]  # type: ignore[no-any-return]


@dataclass(frozen=True, eq=False)
class Expression:
    source: str | ast.expr | Any
    """The expression's text, a node of an already parsed expression, or a constant value."""
    place: str
    """The file and line at which the expression is written."""


@dataclass(frozen=True, eq=False)
class Attribute:
    values: tuple[Any, ...]
    optional: bool
    notation: Mapping[str, Any]
    """The attribute's whole entry in the rulebook, for the code that parses and displays cards."""


@dataclass(frozen=True, eq=False)
class Kind:
    """A kind of card or piece."""

    name: str
    clause: str
    place: str
    attributes: dict[str, Attribute]
    rest: str | None
    cards: dict[str, dict[str, Any]]
    """The attribute values of every card, by its spelling. An absent optional attribute is None."""
    plain: dict[str, str]
    """Maps each card to its spelling without the optional attributes."""


@dataclass(frozen=True, eq=False)
class Field:
    """A zone or a variable. `base` is its index in the state. A per-player field has one slot per player."""

    name: str
    clause: str
    place: str
    shape: str
    base: int
    owned: bool = False
    optional: bool = False
    kind: Kind | None = None
    visible: str = "all"
    implies: dict[str, list[Any]] = field(default_factory=dict)
    size: tuple[Expression, ...] = ()
    """The number of piles that a row zone starts with, or the two dimensions of a grid."""
    start: Any = None
    values: tuple[Any, ...] = ()
    parts: dict[str, Kind | None] = field(default_factory=dict)
    """The fields of a record, each with the kind of card that it holds, or None if it holds a number."""
    edges: Expression | None = None
    final: bool = False
    """Whether the variable is still compared once the game is over."""
    unordered: Expression | None = None
    """A condition on the options. When it is true, the order of the cards below the top one is ignored."""


@dataclass(frozen=True, eq=False)
class Slot:
    """One element of the state tuple: a shared zone or variable, or one player's copy of it."""

    index: int
    field: Field
    owner: int | None

    @property
    def path(self) -> str:
        return self.field.name if self.owner is None else f"players.{self.owner}.{self.field.name}"

    @property
    def implied(self) -> dict[str, Any]:
        """The attribute values that every card in this slot has."""
        return {name: values[self.owner or 0] for name, values in self.field.implies.items()}


@dataclass(frozen=True)
class Let:
    values: dict[str, Expression]


@dataclass(frozen=True)
class MoveCards:
    cards: Expression
    """`top`, `all`, or one card."""
    source: Expression
    target: Expression


@dataclass(frozen=True)
class Draw:
    count: Expression
    source: Expression
    target: Expression


@dataclass(frozen=True)
class Create:
    cards: Expression
    or_any: Expression
    target: Expression


@dataclass(frozen=True)
class Set:
    values: dict[Expression, Expression | dict[str, Expression]]


@dataclass(frozen=True)
class Add:
    amounts: dict[Expression, Expression]


@dataclass(frozen=True)
class Choose:
    variable: Expression
    among: Expression


@dataclass(frozen=True)
class End:
    winner: Expression


@dataclass(frozen=True)
class Call:
    """A procedure call. The procedure's rows are in `Effect.then`, and can use these arguments by name."""

    arguments: dict[str, Expression]


Verb = Let | MoveCards | Draw | Create | Set | Add | Choose | End | Call


@dataclass(frozen=True)
class Basis:
    """Where a rule's authority comes from."""

    name: str = "stated"
    """`stated` by the source, `implied` by it, or a `convention` where it is silent."""
    option: str | None = None
    """The option that, when it is set, makes a convention binding on the engine."""

    @property
    def convention(self) -> bool:
        return self.name == "convention"


@dataclass(frozen=True, eq=False)
class Row:
    """One row of a table. A shared row, or a row of a procedure, gives a separate Row for each use."""

    index: int
    id: str
    clause: str
    section: str
    place: str
    origin: int
    """The index of the first Row built from the same YAML entry, and so the same for all its uses."""
    basis: Basis


@dataclass(frozen=True, eq=False)
class Condition(Row):
    that: Expression
    when: Expression | None
    """The row is tested only where this is true, and counts as holding everywhere else."""
    name: str
    """For an invariant, the name of the property that checks it."""
    says: str
    tempting: Expression | None
    edited: bool
    doubtful: tuple[str, ...]
    reason: str | None = None
    """A template that says why the row refuses a move, with expressions in braces."""
    witness: tuple[str, Expression] | None = None
    """A move type and a condition. The first legal move that matches both supplies `reason`'s parameters."""


@dataclass(frozen=True, eq=False)
class Effect(Row):
    verb: Verb | None
    when: Expression | None
    each: tuple[str, Expression] | None
    arrives: str | None
    leaves_open: tuple[str, ...]
    """For a convention: the zones and variables in which an engine may differ once the row has run."""
    optional: bool
    """Whether the interpreter skips the row by default, although an engine may run it."""
    may_refuse: tuple[str, ...] | None
    """Unless None, an engine may refuse the move, but not for every value of the parameters listed here."""
    then: tuple[Effect, ...]
    otherwise: tuple[Effect, ...]

    def walk(self) -> Iterator[Effect]:
        yield self
        for row in self.then + self.otherwise:
            yield from row.walk()


@dataclass(frozen=True, eq=False)
class MoveType:
    name: str
    clause: str
    place: str
    says: str | None
    params: dict[str, Expression]
    kinds: dict[str, Kind]
    """The kind of each parameter that is a card."""
    defaults: dict[str, Any]
    redundant: tuple[str, ...]
    automatic: bool
    """Whether an engine may make this move unasked when no other move is legal."""
    require: tuple[Condition, ...]
    effects: tuple[Effect, ...]

    def position(self, param: str) -> int:
        """The index of a parameter in the move tuple."""
        return 2 + list(self.params).index(param)


@dataclass(frozen=True, eq=False)
class Tables:
    """The rules of a game: all that the interpreter needs."""

    place: str
    players: int
    kinds: dict[str, Kind]
    fields: dict[str, Field]
    slots: tuple[Slot, ...]
    names: dict[str, tuple[tuple[str, ...] | None, Expression]]
    """Each named expression, with its formal parameters."""
    setup: tuple[Effect, ...]
    moves: dict[str, MoveType]
    invariants: tuple[Condition, ...]
    positions: tuple[Condition, ...]
    conditions: dict[int, Condition]
    effects: dict[int, Effect]
    """`conditions` and `effects` hold every row by its index. No index occurs in both."""
    properties: dict[str, str]
    """The clause to cite for `result`, and for `hidden` and `fair` if the game has those properties."""
    option_names: frozenset[str]
    seat_counts: tuple[int, ...]
    """The allowed numbers of players, if the option `players` chooses among them. Otherwise empty."""
    seatings: dict[int, Any]
    """A cache of `seated`: maps a number of players to a copy of these tables with slots for that many."""

    @cached_property
    def plain_cards(self) -> dict[str, str]:
        """Maps every card, of any kind, to its spelling without the optional attributes."""
        return {card: bare for kind in self.kinds.values() for card, bare in kind.plain.items()}

    def seated(self, players: int) -> Self:
        self.seatings.setdefault(self.players, self)
        if players not in self.seatings:
            fields, slots = laid_out(self.fields.values(), players)
            self.seatings[players] = replace(self, players=players, fields=fields, slots=slots)
        seated: Self = self.seatings[players]
        return seated

    def under(self, options: Reading) -> Self:
        """The tables for the number of players in `options`, or these tables if `options` sets none."""
        return self.seated(options["players"]) if "players" in options and self.seat_counts else self

    @property
    def rows(self) -> list[Row]:
        return sorted([*self.conditions.values(), *self.effects.values()], key=lambda row: row.index)

    @property
    def turn(self) -> int:
        """The index of the slot that says whose turn it is."""
        return self.fields["turn"].base


def laid_out(fields: Iterable[Field], players: int) -> tuple[dict[str, Field], tuple[Slot, ...]]:
    """Give each field its slots: one, or one for each player."""
    placed, slots = {}, list[Slot]()
    for one in fields:
        placed[one.name] = one = replace(one, base=len(slots))
        owners = range(players) if one.owned else [None]
        slots += [Slot(one.base + (owner or 0), one, owner) for owner in owners]
    return placed, tuple(slots)
