"""What the tables mean: a plain walk over their rows.

The tables are assumed to be well formed, because the suite rejects malformed ones when it loads them.
Hints that only guide a check, such as `tempting`, `arrives` and policies, are ignored here.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from .chance import Cards, Chance
from .errors import RulebookError
from .expressions import UNBOUND, Evaluator, Names, Place, Unbound, located
from .functions import top
from .model import (
    Add,
    Call,
    Choose,
    Condition,
    Create,
    Draw,
    Effect,
    End,
    Expression,
    Field,
    Let,
    Move,
    MoveCards,
    MoveType,
    Reading,
    Set,
    Slot,
    State,
    Tables,
)
from .sizes import size, whole, with_new_pile

MAX_SIZE = 200
"""The limit on the number of piles that a row zone declares, and on each dimension of a grid."""


class Interpreter:
    """Plays a rulebook under one reading. It keeps no game state and has no randomness of its own."""

    def __init__(self, book: Tables, options: Reading) -> None:
        self.book, self.options = book.under(options), options

    def blank(self) -> State:
        """The state before the set-up: every zone is empty, and every variable has its starting value."""
        return tuple(self._empty(slot.field) for slot in self.book.slots)

    def deal(self, chance: Chance) -> tuple[State, list[int]]:
        """The opening state, and the indexes of the rows that fired."""
        return _Effects(self, self.blank(), chance).run(self.book.setup, {})

    def legal(self, state: State) -> list[Move]:
        ask, seats = _Conditions(self, state), range(self.book.players)
        return [move for kind in self.book.moves.values() for seat in seats for move in ask.moves(kind, seat)]

    def objections(self, state: State, move: Move) -> list[Condition]:
        """The rows that a move breaks, in table order. Each parameter must be in its declared domain."""
        return _Conditions(self, state).broken(self.book.moves[move[0]].require, self._names(move))

    def apply(
        self, state: State, move: Move, chance: Chance, also: int | None = None
    ) -> tuple[State, list[int]]:
        """Return the next state and the fired rows' indexes. `also` indexes an optional row to run too."""
        return _Effects(self, state, chance, also).run(self.book.moves[move[0]].effects, self._names(move))

    def view(self, state: State, player: int) -> State:
        """The state with None for each card that is hidden from a player."""
        return tuple(_masked(slot, state[slot.index], player) for slot in self.book.slots)

    def violations(self, state: State) -> list[Condition]:
        """The invariants that do not hold."""
        return _Conditions(self, state).broken(self.book.invariants, {})

    def unsettled(self, state: State) -> list[Condition]:
        """Return the broken rows of `positions`, the table that says which states an engine may load."""
        return _Conditions(self, state).broken(self.book.positions, {})

    def evaluate(self, expression: Expression, state: State = (), subject: Move | int = 0) -> Any:
        """Evaluate an expression. `subject` is a player, or a move whose player and parameters it can use."""
        names = self._names(subject) if isinstance(subject, tuple) else {"player": subject}
        return _Conditions(self, state).value(expression, names)

    def _names(self, move: Move) -> Names:
        return _names(self.book.moves[move[0]], move)

    def _empty(self, field: Field) -> Any:
        sizes = [self.evaluate(side) for side in field.size]
        if not all(isinstance(side, int) and 0 <= side <= MAX_SIZE for side in sizes):
            raise RulebookError(f"{field.place}: a size must be a whole number up to {MAX_SIZE}")
        if field.shape == "grid":
            return ((None,) * sizes[1],) * sizes[0]
        if field.shape == "row":
            return ((),) * (sizes[0] + 1)
        return () if field.kind else field.start


def _names(kind: MoveType, move: Move) -> Names:
    return dict(zip(["player", *kind.params], move[1:], strict=True))


def _masked(slot: Slot, value: Any, player: int) -> Any:
    visible = slot.field.visible
    if visible in ("all", "either") or (visible == "owner" and slot.owner == player):
        return value

    def mask(pile: Cards) -> tuple[Any, ...]:
        shown = pile[-1:] if visible == "top" else ()
        return (None,) * (len(pile) - len(shown)) + shown

    return tuple(map(mask, value)) if slot.field.shape == "row" else mask(value)


class _Conditions(Evaluator):
    """Tests conditions on one state, and finds the legal moves from them."""

    def __init__(self, game: Interpreter, state: State) -> None:
        super().__init__(game.book, game.options, state)

    def holds(self, row: Condition, names: Names) -> bool:
        return bool((row.when and not self.value(row.when, names)) or self.value(row.that, names))

    def broken(self, rows: Sequence[Condition], names: Names) -> list[Condition]:
        found: list[Condition] = []
        for row in rows:
            try:
                if not self.holds(row, names):
                    found.append(row)
            except RulebookError:
                # A row may assume that the rows above it hold, so ignore its error if one of them is broken.
                if not found:
                    raise
        return found

    def moves_of(self, move_type: str, player: int) -> Iterator[Names]:
        kind = self.book.moves[move_type]
        return (_names(kind, move) for move in self.moves(kind, player))

    def moves(self, kind: MoveType, player: int) -> Iterator[Move]:
        return self._pick(kind, {"player": player} | dict.fromkeys(kind.params, UNBOUND), kind.require)

    def _pick(self, kind: MoveType, names: Names, rows: Sequence[Condition]) -> Iterator[Move]:
        """Choose the parameters one by one, and test each row as soon as it can be evaluated.

        A row that needs a parameter which is not chosen yet is deferred. A row that raises an error after
        a deferred row is deferred too, because it may assume that the deferred row holds.
        """
        waiting: list[Condition] = []
        for row in rows:
            try:
                if not self.holds(row, names):
                    return
            except Unbound:
                waiting.append(row)
            except RulebookError:
                if not waiting:
                    raise
                waiting.append(row)
        picked = {name: value for name, value in names.items() if value is not UNBOUND}
        if param := next((name for name in names if name not in picked), None):
            for value in self.items(kind.params[param], picked):
                yield from self._pick(kind, {**names, param: value}, waiting)
            return
        with located(kind.place):
            self.step(sum(map(size, names.values())))
        yield (kind.name, *names.values())

    def items(self, expression: Expression, names: Names) -> list[Any]:
        with located(expression.place):
            return list(self.value(expression, names))


class _Ended(Exception):
    """The game has ended, so no later row runs."""


class _Effects(_Conditions):
    """Runs effect rows in order, each on the state that the earlier rows produced."""

    def __init__(self, game: Interpreter, state: State, chance: Chance, also: int | None = None) -> None:
        super().__init__(game, state)
        self.chance, self.also = chance, also
        self.fired: list[int] = []

    def run(self, rows: Sequence[Effect], names: Names) -> tuple[State, list[int]]:
        with suppress(_Ended):
            self._rows(rows, names)
        return self.state, self.fired

    def _rows(self, rows: Sequence[Effect], names: Names) -> None:
        for row in rows:
            if isinstance(row.verb, Let):
                for name, expression in row.verb.values.items():
                    names = {**names, name: self.value(expression, names)}
            elif row.each:
                name, items = row.each
                for item in self.items(items, names):
                    self._row(row, {**names, name: item})
            else:
                self._row(row, names)

    def _row(self, row: Effect, names: Names) -> None:
        if (row.optional and row.index != self.also) or (row.when and not self.value(row.when, names)):
            self._rows(row.otherwise, names)
            return
        self.fired.append(row.index)
        with located(row.place):
            self.step()
            names = self._verb(row, names)
        self._rows(row.then, names)

    def _verb(self, row: Effect, names: Names) -> Names:
        """Carry out a row's verb. Return the names that are in scope for the row's nested rows."""
        value, place = self.value, self.place
        match row.verb:
            case MoveCards(what, source, target):
                start = place(source, names)
                left = list(self._cards(start))
                if what.source == "all":
                    cards, left = left, []
                elif what.source == "top":
                    cards = [left.pop()]
                else:
                    cards = [value(what, names)]
                    left.remove(cards[0])
                self._transfer(tuple(cards), place(target, names), start, tuple(left))
            case Draw(count, source, target):
                start, goal, wanted = place(source, names), place(target, names), whole(value(count, names))
                drawn, rest = self.chance.draw(
                    self._cards(start), max(wanted, 0), start.slot, goal.slot, self.state
                )
                self._transfer(drawn, goal, start, rest)
            case Create(usual, or_any, target):
                goal = place(target, names)
                assert goal.field.kind
                made = tuple(_one_of(card, goal.field.kind.cards) for card in value(usual, names))
                self._transfer(self.chance.create(made, value(or_any, names), goal.slot), goal)
                self._built(self._cards(goal))
            case Set(values):
                places = [place(variable, names) for variable in values]
                found = [
                    self._new(at.field, new, names) for at, new in zip(places, values.values(), strict=True)
                ]
                for at, new in zip(places, found, strict=True):
                    self._assign(at, new)
            case Add(amounts):
                for variable, amount in amounts.items():
                    self._assign(place(variable, names), value(variable, names) + whole(value(amount, names)))
            case Choose(variable, among):
                at = place(variable, names)
                self._assign(at, self.chance.choose(value(among, names), at.slot))
            case End(winner):
                seat = _one_of(value(winner, names), [None, *range(self.book.players)])
                self._store(self.book.fields["result"].base, (seat,))
                raise _Ended
            case Call(arguments):
                return {**names, **{name: value(argument, names) for name, argument in arguments.items()}}
        return names

    def _transfer(self, cards: Cards, target: Place, source: Place | None = None, left: Cards = ()) -> None:
        """Put `cards` on top of `target`, and leave only the cards `left` in `source`."""
        if source:
            self._lay(source, left)
        self._lay(target, self._cards(target) + cards)

    def _cards(self, place: Place) -> Cards:
        held = self.read(place)
        if place.field.shape == "grid":
            held = () if held is None else (held,)
        cards: Cards = held
        self.step(len(cards))
        return cards

    def _lay(self, place: Place, cards: Cards) -> None:
        zone = self.state[place.slot]
        match place.indexes:
            case ():
                zone = cards
            case (index,):
                self.step(len(zone))
                zone = with_new_pile(_replaced(zone, index, cards))
            case (across, along):
                if len(cards) > 1:
                    raise ValueError(f"square {across}, {along} would hold {len(cards)} cards")
                zone = _replaced(zone, across, _replaced(zone[across], along, top(cards)))
        self._store(place.slot, zone)

    def _new(self, field: Field, given: Expression | dict[str, Expression], names: Names) -> Any:
        if isinstance(given, dict):
            return tuple(self.value(given[part], names) for part in field.parts)
        return given.source if given.source in field.values else self.value(given, names)

    def _assign(self, variable: Place, value: Any) -> None:
        """Store a variable's value, if it is of the declared type."""
        field = variable.field
        if field.shape == "number":
            value = whole(value)
        elif field.shape != "record":
            value = _one_of(value, range(self.book.players) if field.shape == "seat" else field.values)
        elif value is not None:
            value = tuple(
                part if part is None else _one_of(part, kind.cards) if kind else whole(part)
                for part, kind in zip(value, field.parts.values(), strict=True)
            )
        self._store(variable.slot, value)

    def _store(self, slot: int, value: Any) -> None:
        self.state = _replaced(self.state, slot, value)


def _replaced(items: tuple[Any, ...], index: int, item: Any) -> tuple[Any, ...]:
    if not 0 <= index < len(items):
        raise IndexError(f"there is no place {index}")
    return (*items[:index], item, *items[index + 1 :])


def _one_of(value: Any, allowed: Any) -> Any:
    for one in allowed:
        if one == value:
            return one
    raise ValueError(f"{value!r:.60} is not allowed there")
