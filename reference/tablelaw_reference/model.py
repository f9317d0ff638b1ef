"""A rulebook as typed values. docs/tables.md says what each part means."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

State = tuple[Any, ...]
"""One value for each slot of the rulebook, the result last.

A pile or a bag is a tuple of cards, and a card is its usual spelling. A row is a tuple of piles
with one more empty pile at its end, which stands for "a new pile". A grid is a tuple of lines of
cards and None. A record is a tuple or None. The result is None or `(winner,)`.
"""

Move = tuple[Any, ...]
"""The type, the player, then the parameters in the order of the table."""

Reading = Mapping[str, Any]
"""A value for each of some options."""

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
    """Text, a part of some parsed text, or a constant that stands for itself."""
    place: str
    """Its file and line."""


@dataclass(frozen=True, eq=False)
class Attribute:
    values: tuple[Any, ...]
    optional: bool
    notation: Mapping[str, Any]
    """Its whole entry in the table, for those who read and draw cards."""


@dataclass(frozen=True, eq=False)
class Kind:
    """A kind of card or piece."""

    name: str
    clause: str
    place: str
    attributes: dict[str, Attribute]
    rest: str | None
    cards: dict[str, dict[str, Any]]
    """Every card that can be spelled, with its attributes; an optional one that is absent is None."""
    plain: dict[str, str]
    """Each card without its optional attributes."""


@dataclass(frozen=True, eq=False)
class Field:
    """A zone or a variable. One that players own fills a slot for each, from `base` on."""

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
    """A row's slots, or a grid's two sides."""
    start: Any = None
    values: tuple[Any, ...] = ()
    parts: dict[str, Kind | None] = field(default_factory=dict)
    """The fields of a record: each a card of a kind, or else a number."""
    edges: Expression | None = None
    final: bool = False
    """Whether the variable still counts once the game is over."""
    unordered: Expression | None = None
    """Under which options an engine may keep the cards below a pile's top in no order."""


@dataclass(frozen=True, eq=False)
class Slot:
    """One place in a state."""

    index: int
    field: Field
    owner: int | None

    @property
    def path(self) -> str:
        return self.field.name if self.owner is None else f"players.{self.owner}.{self.field.name}"

    @property
    def implied(self) -> dict[str, Any]:
        """The attributes that every card here has."""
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
    """Names the arguments for the row's `then`, which is the body of a procedure."""

    arguments: dict[str, Expression]


Verb = Let | MoveCards | Draw | Create | Set | Add | Choose | End | Call


@dataclass(frozen=True)
class Basis:
    """What a rule rests on."""

    name: str = "stated"
    """`stated` by the source, `implied` by it, or a `convention` where it is silent."""
    option: str | None = None
    """A convention binds an engine for which this option is set."""

    @property
    def convention(self) -> bool:
        return self.name == "convention"


@dataclass(frozen=True, eq=False)
class Row:
    """One row of a table. A shared row or a procedure's stands once for each use."""

    index: int
    id: str
    clause: str
    section: str
    place: str
    origin: int
    """The index of the first row that was made from the same entry of the file."""
    basis: Basis


@dataclass(frozen=True, eq=False)
class Condition(Row):
    that: Expression
    when: Expression | None
    """An invariant holds wherever this is false."""
    name: str
    """An invariant's name as a property."""
    says: str
    tempting: Expression | None
    edited: bool
    doubtful: tuple[str, ...]
    reason: str | None = None
    """Why it refuses a move, with expressions in braces."""
    witness: tuple[str, Expression] | None = None
    """The reason speaks of the first legal move of this type of which the expression holds."""


@dataclass(frozen=True, eq=False)
class Effect(Row):
    verb: Verb | None
    when: Expression | None
    each: tuple[str, Expression] | None
    arrives: str | None
    leaves_open: tuple[str, ...]
    """Of a convention: what an engine may have otherwise once the row has run."""
    optional: bool
    """The tables leave it out, and an engine may run it."""
    may_refuse: tuple[str, ...] | None
    """An engine may refuse a move in which it runs, though not for every value of these parameters."""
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
    """The parameters that are cards."""
    defaults: dict[str, Any]
    redundant: tuple[str, ...]
    automatic: bool
    """Whether an engine may make it by itself where no other move is legal."""
    require: tuple[Condition, ...]
    effects: tuple[Effect, ...]

    def position(self, param: str) -> int:
        """Where a parameter stands in a move."""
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
    """Every row by its index. No condition has the index of an effect."""
    properties: dict[str, str]
    """The clauses behind `result`, and behind `hidden` and `fair` where the game has them."""
    option_names: frozenset[str]
    seat_counts: tuple[int, ...]
    """The values of the option `players`, if it sets the number of players."""
    seatings: dict[int, Any]
    """The same tables for each number of players so far. They differ in their slots, and share the rows."""

    @cached_property
    def plain_cards(self) -> dict[str, str]:
        """Each card of any kind without its optional attributes."""
        return {card: bare for kind in self.kinds.values() for card, bare in kind.plain.items()}

    def seated(self, players: int) -> Self:
        self.seatings.setdefault(self.players, self)
        if players not in self.seatings:
            fields, slots = laid_out(self.fields.values(), players)
            self.seatings[players] = replace(self, players=players, fields=fields, slots=slots)
        seated: Self = self.seatings[players]
        return seated

    def under(self, options: Reading) -> Self:
        """The rulebook for the number of players that some options name, or else this one."""
        return self.seated(options["players"]) if "players" in options and self.seat_counts else self

    @property
    def rows(self) -> list[Row]:
        return sorted([*self.conditions.values(), *self.effects.values()], key=lambda row: row.index)

    @property
    def turn(self) -> int:
        """The slot of the player who has the decision."""
        return self.fields["turn"].base


def laid_out(fields: Iterable[Field], players: int) -> tuple[dict[str, Field], tuple[Slot, ...]]:
    """Give each field its slots: one, or one for each player."""
    placed, slots = {}, list[Slot]()
    for one in fields:
        placed[one.name] = one = replace(one, base=len(slots))
        owners = range(players) if one.owned else [None]
        slots += [Slot(one.base + (owner or 0), one, owner) for owner in owners]
    return placed, tuple(slots)
