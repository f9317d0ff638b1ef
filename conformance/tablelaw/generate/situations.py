"""The situations that a check tries to reach. Each follows from the tables, and has a quota of visits.

| for | a situation is | quota |
| --- | --- | --- |
| each type of move and seat | a row that is broken alone | QUOTA |
| | a comparison in a row at its boundary, beside it or far from it; a tested zone with 0 to 3 cards | QUOTA |
| each type of move | the sequence of rows that fire | QUOTA |
| | where the card and its copies lie, and how high the piles are | QUOTA |
| | the rows that fire, for each seat, with each result, and on each height of pile | ONCE |
| | each comparison again, for a move near an end of a grid | ONCE |
| | each kind of card that a row tells apart, and each value of a parameter | ONCE |
| each row with a `witness` | each card that alone makes the row refuse | ONCE |

Many situations cannot arise, and the tables do not say which. So there is no list of them. Instead, a move
is run on the tables before it is sent to the engine, which shows the situations that it would meet.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from random import Random
from typing import Any

from tablelaw_reference import Condition, Move, RulebookError, Seeded, State, is_over, result_of
from tablelaw_reference.chance import Cards
from tablelaw_reference.model import Kind

from tablelaw.compiled.game import Game
from tablelaw.rulebook import Rulebook
from tablelaw.rules.moves import named_rows, witnesses

QUOTA = 5
"""The usual quota. If a fault shows on half of the visits to a situation, five miss it 1 time in 32."""
ONCE = 1
"""The quota for kinds of situation that are too numerous to visit each one several times."""
DECIDING = 3
"""When a move ends the game, only this many of its last comparisons count. They decide the result."""
ANSWERS = 4
"""During an action of several moves, `Quotas.promise` scores at most this many of the legal next moves. Few
states have more."""
SHORT = 4
"""Each size of a pile or bag below this is a situation in which to check a player's view. Code that hides
cards tends to go wrong when a zone is nearly empty."""

Situation = tuple[Any, ...]
"""A tuple whose first item is the situation's quota. The other items identify it."""


class _NoChance(Seeded):
    """Always draws the last cards. It has no state, so a lookahead gives the same result in any process."""

    def draw(self, cards: Cards, count: int, *_: Any) -> tuple[Cards, Cards]:
        left = max(len(cards) - count, 0)
        return cards[left:], cards[:left]

    def choose(self, among: Sequence[Any], slot: int) -> Any:
        return among[0]


NO_CHANCE = _NoChance(0)


class Quotas:
    """Counts how often each situation is met, starting from the counts of earlier games."""

    def __init__(self, earlier: Counter[Situation], own: Counter[Situation]) -> None:
        self._counts, self._own = dict(earlier), own

    def count(self, situation: Situation) -> int:
        return self._counts.get(situation, 0)

    def short(self, situations: Iterable[Situation]) -> list[Situation]:
        count = self._counts.get
        return [one for one in situations if count(one, 0) < one[0]]

    def lack(self, situations: Iterable[Situation]) -> float:
        """Score some situations: 0 if all have reached their quota, and highest for those never met."""
        return sum(one[0] / (1 + self.count(one)) ** 2 for one in self.short(situations))

    def meet(self, situations: Iterable[Situation]) -> list[Situation]:
        """Count the situations that are still below their quota, and return them."""
        for one in (short := self.short(situations)):
            self._counts[one] = self.count(one) + 1
            self._own[one] += 1
        return short

    def promise(self, game: Game, state: State, move: Move, depth: int = 2) -> float:
        """Score a move by `lack`. If it begins an action of several moves, add the best follow-up's score."""
        after, situations = of_move(game, state, move)
        pending = depth and not is_over(after) and in_action(game.book, after)
        answers = game.legal(after)[:ANSWERS] if pending else ()
        return self.lack(situations) + max(
            (self.promise(game, after, one, depth - 1) for one in answers), default=0
        )


def of_move(game: Game, state: State, move: Move) -> tuple[State, list[Situation]]:
    """The state after a legal move, and the situations that it meets."""
    (after, fired), edges, kinds = game.watch(state, move, NO_CHANCE)
    name, seat, rows_fired, piles = move[0], move[1], hash(tuple(fired)), _piles(game, state, move)
    # `edges` lists the outcomes of the comparisons that the rows made. A finished game shows only its result,
    # so a fault in any but the last few comparisons would be invisible.
    edges = edges[-DECIDING:] if is_over(after) else edges
    details: list[Hashable] = [
        (rows_fired, seat),
        (rows_fired, result_of(after)),
        *kinds,
        *_values(game.book, move),
    ]
    details += [(rows_fired, at, len(pile)) for at, pile in piles.items()]
    for index in _of_shape(game.book, "record"):
        details += [(index, *part) for part in enumerate(state[index] or ())]
    for index in _of_shape(game.book, "grid"):
        if rows := _rows_near_an_end(state[index], after[index]):
            details += [(rows, edge) for edge in edges]
    details += [("adds", after[index] - state[index]) for index in _of_shape(game.book, "number")]
    return after, [
        (QUOTA, name, rows_fired),
        *[(QUOTA, name, seat, edge) for edge in dict.fromkeys(edges)],
        *[(QUOTA, name, twins) for twins in _copies(game.book, state, move, piles)],
        *[(ONCE, name, detail) for detail in details],
    ]


def of_probe(game: Game, state: State, move: Move, row: Condition) -> list[Situation]:
    """The situations that a probe meets, given the one row that it breaks."""
    edges, kinds = game.watch_rows(state, move, (row,))
    stage = tuple(state[index] for index in _of_shape(game.book, "choice"))
    details = [
        stage,
        *kinds,
        *_values(game.book, move),
        *_copies(game.book, state, move, _piles(game, state, move)),
    ]
    return [
        broken(row, state[game.book.turn]),
        *[(QUOTA, row.index, edge) for edge in dict.fromkeys(edges)],
        *[(ONCE, row.index, detail) for detail in details],
    ]


def of_witness(game: Game, state: State, row: Condition, legal: list[Move]) -> list[Situation]:
    """Return a situation if a row refuses only because one particular card can be played.

    For example, a player may not end the turn while a card fits. An engine may overlook one kind of card.
    """
    cards = {
        kind.plain[move[game.book.moves[move[0]].position(param)]]
        for move in witnesses(game, state, row, legal)
        for param, kind in game.book.moves[move[0]].kinds.items()
    }
    return [(ONCE, row.index, "witness", *cards)] if len(cards) == 1 else []


def broken(row: Condition, turn: int) -> Situation:
    return QUOTA, row.index, turn


def of_query(book: Rulebook, state: State, query: str) -> Situation:
    return (
        QUOTA,
        query,
        is_over(state),
        state[book.turn],
        *(state[index] for index in _of_shape(book, "choice")),
    )


def of_view(book: Rulebook, state: State, player: int) -> list[Situation]:
    stage = [state[index] for index in _of_shape(book, "choice")]
    sizes = [(index, len(state[index])) for index in _of_shape(book, "pile", "bag")]
    return [
        (QUOTA, "view", player, player == state[book.turn], *stage),
        *((ONCE, "view", player, *size) for size in sizes if size[1] < SHORT),
    ]


def in_action(book: Rulebook, state: State) -> bool:
    """Whether an action of several moves is under way: a `record` variable is not empty."""
    return any(state[index] for index in _of_shape(book, "record"))


def spread(moves: list[Move], random: Random) -> list[Move]:
    """One move of each type, and a few more."""
    shuffled = random.sample(moves, len(moves))
    return list(dict.fromkeys([*{move[0]: move for move in shuffled}.values(), *shuffled[:3]]))


@lru_cache(maxsize=128)
def _of_shape(book: Rulebook, *shapes: str) -> list[int]:
    return [slot.index for slot in book.slots if slot.field.shape in shapes]


def _rows_near_an_end(old: Any, new: Any) -> tuple[int, ...]:
    """Return which of a grid's rows 0, 1, -2 and -1 have a square that changed."""
    lines = [(one, two) for one, two in zip(old, new, strict=True) if one != two]
    return tuple(y for y in (0, 1, -2, -1) for one, two in lines if len(one) > 1 and one[y] != two[y])


def _values(book: Rulebook, move: Move) -> Iterator[Hashable]:
    move_type = book.moves[move[0]]
    for at, param in enumerate(move_type.params, 2):
        kind = move_type.kinds.get(param)
        yield (param, kind.plain[move[at]]) if kind else (param, move[at], move[1])


def _piles(game: Game, state: State, move: Move) -> dict[int, Cards]:
    """The piles that a move names, by parameter position. Empty if the move names a pile that is missing."""
    try:
        return {at: row[move[at]] for at, row in named_rows(game, state, move).items()}
    except (RulebookError, IndexError):
        return {}


def _copies(book: Rulebook, state: State, move: Move, piles: dict[int, Cards]) -> Iterator[Hashable]:
    """Yield where copies of the move's cards lie, since an engine may move the wrong copy of a card."""
    move_type = book.moves[move[0]]
    for at, pile in piles.items():
        yield at, len(pile).bit_length(), any(part in pile[:-1] for part in move[2:])
    for param, kind in move_type.kinds.items():
        yield from _copy_locations(book, kind, state, move[move_type.position(param)], move[1])


def _copy_locations(book: Rulebook, kind: Kind, state: State, card: str, player: int) -> Iterator[Hashable]:
    """Where the copies of a card lie: in whose zone, how many in a bag, and whether on top of a pile."""
    for slot in book.slots:
        if slot.field.kind is kind and slot.owner is not None:
            value, shape = state[slot.index], slot.field.shape
            if shape == "bag":
                held = min(value.count(card), 2)
            else:
                piles = [value] if shape == "pile" else value
                held = sum({1 if pile[-1] == card else 2 for pile in piles if card in pile})
            if held:
                yield slot.field.name, slot.owner == player, held
