"""How familiar a move is: the rows that it fires or breaks, and the circumstances in which it is made."""

from collections import Counter
from collections.abc import Hashable, Iterator

from tablelaw_reference import Game, Move, Row, RulebookError, Seeded, State
from tablelaw_reference.domains import named_rows
from tablelaw_reference.model import Kind

Fact = Hashable


class Novelty:
    """Counts facts on top of those that earlier games met."""

    def __init__(self, earlier: Counter[Fact]) -> None:
        self.earlier, self.own = earlier, Counter[Fact]()
        self._chance = Seeded(0)

    def count(self, fact: Fact) -> int:
        return self.earlier.get(fact, 0) + self.own.get(fact, 0)

    def score(self, facts: list[Fact]) -> float:
        """1 or more if a fact has never been met. The first fact weighs most."""
        rarities = [1 / (1 + self.count(fact)) ** 2 for fact in facts]
        return sum(rarities) + 2 * rarities[0]

    def meet(self, facts: list[Fact]) -> None:
        self.own.update(facts)

    def course(self, game: Game, state: State, move: Move) -> Fact:
        """The first fact of a move: its type and the rows that it fires."""
        return move[0], hash(tuple(game.apply(state, move, self._chance)[1]))

    def of_move(self, game: Game, state: State, move: Move) -> list[Fact]:
        try:
            after, fired = game.apply(state, move, self._chance)
        except RulebookError:
            return [move[0]]
        name, course = move[0], hash(tuple(fired))
        facts: list[Fact] = [(name, course), (name, course, move[1]), (name, course, after[-1])]
        for slot in game.book.slots:
            old, new, shape = state[slot.index], after[slot.index], slot.field.shape
            if shape == "record" and old:
                facts += [(name, slot.index, at, value) for at, value in enumerate(old)]
            elif old is not new and shape in ("pile", "bag") and len(new) < 3:
                facts.append((name, course, slot.field.name, len(new)))
            elif old is not new and shape == "number":
                facts.append((name, slot.field.name, new - old))
        return facts + [(name, *circumstance) for circumstance in _circumstances(game, state, move)]

    def of_probe(self, game: Game, state: State, move: Move, row: Row) -> list[Fact]:
        key = move[0], row.index
        phases = [state[slot.index] for slot in game.book.slots if slot.field.shape == "choice"]
        details = [("by", move[1]), ("in", *phases), *_circumstances(game, state, move)]
        return [key, *((*key, *detail) for detail in details)]


def _circumstances(game: Game, state: State, move: Move) -> Iterator[tuple[Hashable, ...]]:
    move_type = game.book.moves[move[0]]
    try:
        piles = [row[move[at]] for at, row in named_rows(game, state, move).items()]
    except (RulebookError, IndexError):
        piles = []
    for at, pile in enumerate(piles):
        yield "pile", at, min(len(pile), 13), bool(pile) and pile[-1] in pile[:-1]
    for at, param in enumerate(move_type.params, 2):
        if kind := move_type.kinds.get(param):
            yield param, "at", _whereabouts(game, kind, state, move[at], move[1])
            for name, value in kind.cards[move[at]].items():
                if not kind.data["attributes"][name].get("optional"):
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
