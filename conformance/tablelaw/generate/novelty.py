"""How familiar a move is: the rows that it fires or breaks, and the circumstances in which it is made."""

import ast
from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import suppress
from functools import lru_cache
from random import Random

from tablelaw_reference import (
    Expression,
    Move,
    Row,
    Rulebook,
    RulebookError,
    Seeded,
    State,
    is_over,
    result_of,
)
from tablelaw_reference.model import Kind, MoveType
from tablelaw_reference.syntax import parse

from tablelaw.compiled.game import Game
from tablelaw.rules.moves import named_rows

Fact = Hashable


class Novelty:
    """Counts facts on top of those that earlier games met."""

    def __init__(self, earlier: Counter[Fact], own: Counter[Fact]) -> None:
        self.earlier, self.own = earlier, own
        self._chance = Seeded(0)

    def count(self, fact: Fact) -> int:
        return self.earlier.get(fact, 0) + self.own.get(fact, 0)

    def score(self, facts: list[Fact]) -> float:
        """1 or more if a fact has never been met. The first fact weighs most."""
        rarities = [1 / (1 + self.count(fact)) ** 2 for fact in facts]
        return sum(rarities) + 2 * rarities[0]

    def meet(self, facts: list[Fact]) -> None:
        self.own.update(facts)

    def ahead(self, game: Game, state: State, move: Move, depth: int = 2) -> int:
        """How often a move's course has been met, or the rarest that settles what it leaves pending."""
        after, fired = game.apply(state, move, self._chance)
        count = self.count((move[0], hash(tuple(fired))))
        if depth and count and not is_over(after) and in_action(game.book, after):
            return min(
                [count, *(self.ahead(game, after, answer, depth - 1) for answer in game.legal(after)[:4])]
            )
        return count

    def pending(self, game: Game, state: State, move: Move) -> bool:
        """Whether a move begins or continues an action."""
        book = game.book
        return bool(_records(book)) and (
            in_action(book, state) or in_action(book, game.apply(state, move, self._chance)[0])
        )

    def of_move(self, game: Game, state: State, move: Move) -> list[Fact]:
        """The first fact is the move's course: its type and the rows that it fires."""
        after, fired = game.apply(state, move, self._chance)
        name, course = move[0], hash(tuple(fired))
        facts: list[Fact] = [(name, course), (name, course, move[1]), (name, course, result_of(after))]
        for slot in game.book.slots:
            old, new, shape = state[slot.index], after[slot.index], slot.field.shape
            if shape == "record" and old:
                facts += [(name, slot.index, at, value) for at, value in enumerate(old)]
            elif old is not new and shape in ("pile", "bag") and len(new) < 3:
                facts.append((name, course, slot.field.name, len(new)))
            elif old is not new and shape == "number":
                facts.append((name, slot.field.name, new - old))
        return facts + [(name, *circumstance) for circumstance in _circumstances(game, state, move)]

    def of_view(self, book: Rulebook, state: State, player: int) -> list[Fact]:
        stage = [state[s.index] for s in book.slots if s.field.shape == "choice"]
        key = "view", player == state[book.turn], *stage
        sizes = [(s.index, len(state[s.index])) for s in book.slots if s.field.shape in ("pile", "bag")]
        return [key, (*key, player), *(("view", player, *size) for size in sizes if size[1] < 4)]

    def of_probe(self, game: Game, state: State, move: Move, row: Row) -> list[Fact]:
        key = move[0], row.index
        phases = [state[slot.index] for slot in game.book.slots if slot.field.shape == "choice"]
        details = [("by", move[1]), ("in", *phases), *_circumstances(game, state, move)]
        return [probed(move[0], row, state[game.book.turn]), *((*key, *detail) for detail in details)]


def probed(name: str, row: Row, turn: int) -> Fact:
    """A row is counted for each seat on turn, since an engine may be right for one of them only."""
    return name, row.index, "turn", turn


def in_action(book: Rulebook, state: State) -> bool:
    """Whether a record holds something that further moves must settle."""
    return any(state[index] for index in _records(book))


def spread(moves: list[Move], random: Random) -> list[Move]:
    """A few of the moves, with every type among them."""
    shuffled = random.sample(moves, len(moves))
    return list(dict.fromkeys([*{move[0]: move for move in shuffled}.values(), *shuffled[:5]]))


@lru_cache(maxsize=16)
def _records(book: Rulebook) -> list[int]:
    return [slot.index for slot in book.slots if slot.field.shape == "record"]


@lru_cache(maxsize=256)
def _alternatives(move_type: MoveType) -> Expression:
    """An expression for which parts hold of each row that can be met in several ways."""
    rows = (parse(str(row.that.source)) for row in move_type.require)
    parts = [ast.unparse(part) for row in rows if isinstance(row, ast.BoolOp) for part in row.values]
    return Expression(f"[{', '.join(f'not ({part})' for part in parts)}]", move_type.place)


def _circumstances(game: Game, state: State, move: Move) -> Iterator[tuple[Hashable, ...]]:
    move_type = game.book.moves[move[0]]
    try:
        piles = [row[move[at]] for at, row in named_rows(game, state, move).items()]
    except (RulebookError, IndexError):
        piles = []
    with suppress(RulebookError):
        yield "by way of", game.evaluate(_alternatives(move_type), state, move)
    for at, pile in enumerate(piles):
        yield "pile", at, min(len(pile), 13), bool(pile) and pile[-1] in pile[:-1]
    for at, param in enumerate(move_type.params, 2):
        if kind := move_type.kinds.get(param):
            yield param, "at", _whereabouts(game, kind, state, move[at], move[1])
            for name, value in kind.cards[move[at]].items():
                if not kind.attributes[name].optional:
                    yield param, name, value, *([min(len(piles[-1]), 13)] if piles else [])
        else:
            yield param, move[at], move[1]


def _whereabouts(game: Game, kind: Kind, state: State, card: str, player: int) -> tuple[Hashable, ...]:
    """Where a card lies, and its twins: whose zone it is, and whether on top."""
    places: list[Hashable] = []
    for slot in game.book.slots:
        if slot.field.kind is kind and slot.owner is not None:
            value, shape = state[slot.index], slot.field.shape
            if shape == "bag":
                held = min(value.count(card), 2)
            else:
                piles = [value] if shape == "pile" else value
                held = sum({1 if pile[-1] == card else 2 for pile in piles if card in pile[-3:]})
            if held:
                places.append((slot.field.name, slot.owner == player, held))
    return tuple(places)
