"""A rulebook as typed values. docs/tables.md says what each part means."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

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


MAX_PLAYERS = 16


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
    also: dict[Any, Any]
    shown: dict[Any, Any]
    red: tuple[Any, ...]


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
class Rulebook:
    """A game's folder, loaded."""

    id: str
    title: str
    about: str
    source: Source | None
    folder: Path
    builtin: bool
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
    unreachable: dict[str, tuple[Expression, str]]
    """Options under which a clause cannot matter, and why."""
    policies: dict[str, Policy]
    clauses: dict[str, Clause]
    options: dict[str, Option]
    requirements: tuple[tuple[Expression, str], ...]
    """What the options must meet together, and the message when they do not."""
    unlikely: tuple[Expression, ...]
    """Options of which one of these holds are never inferred from refusals alone."""
    profiles: dict[str, Profile]
    seatings: dict[int, Rulebook]
    """The same tables for each number of players so far. They differ in their slots, and share the rows."""
    parent: Rulebook | None = None
    """The rulebook that this one extends."""
    sheet: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The headings of the sheet for players, each with its clauses."""

    @cached_property
    def plain_cards(self) -> dict[str, str]:
        """Each card of any kind without its optional attributes."""
        return {card: bare for kind in self.kinds.values() for card, bare in kind.plain.items()}

    @cached_property
    def seat_counts(self) -> tuple[int, ...]:
        """The values of the option `players`, if it is a house option whose values are numbers of players."""
        option = self.options.get("players")
        if not option or option.kind != "house" or option.items:
            return ()
        counts = option.values or range(option.range[0], option.range[1] + 1)
        return tuple(counts) if all(type(n) is int and 1 <= n <= MAX_PLAYERS for n in counts) else ()

    def seated(self, players: int) -> Rulebook:
        self.seatings.setdefault(self.players, self)
        if players not in self.seatings:
            fields, slots = laid_out(self.fields.values(), players)
            self.seatings[players] = replace(self, players=players, fields=fields, slots=slots)
        return self.seatings[players]

    def under(self, options: Reading) -> Rulebook:
        """The rulebook for the number of players that some options name, or else this one."""
        return self.seated(options["players"]) if "players" in options and self.seat_counts else self

    @property
    def lineage(self) -> tuple[str, ...]:
        """Its id, its parent's, and so on. An engine is sent the last."""
        return (self.id, *(self.parent.lineage if self.parent else ()))

    @property
    def rows(self) -> list[Row]:
        return sorted([*self.conditions.values(), *self.effects.values()], key=lambda row: row.index)

    @property
    def turn(self) -> int:
        """The slot of the player who has the decision."""
        return self.fields["turn"].base

    @property
    def defaults(self) -> dict[str, Any]:
        """A value for every option. That of `players` is the number that this rulebook is laid out for."""
        usual = {name: option.default for name, option in self.options.items()}
        return usual | {"players": self.players} if self.seat_counts else usual

    @property
    def reference(self) -> str:
        """What to give as GAME to get this rulebook."""
        return self.id if self.builtin else str(self.folder)


def laid_out(fields: Iterable[Field], players: int) -> tuple[dict[str, Field], tuple[Slot, ...]]:
    """Give each field its slots: one, or one for each player."""
    placed, slots = {}, list[Slot]()
    for one in fields:
        placed[one.name] = one = replace(one, base=len(slots))
        owners = range(players) if one.owned else [None]
        slots += [Slot(one.base + (owner or 0), one, owner) for owner in owners]
    return placed, tuple(slots)
