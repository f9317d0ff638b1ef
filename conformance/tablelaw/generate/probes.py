"""Illegal moves to try. The best breaks exactly one row, in circumstances that are new."""

from collections.abc import Sequence
from functools import lru_cache
from math import inf
from random import Random

from tablelaw_reference import Condition, Move, Rulebook, RulebookError, State

from tablelaw.compiled.game import Game
from tablelaw.generate.novelty import Fact, Novelty, probed
from tablelaw.rules.moves import fair

MOVES_WEIGHED = 5

Target = tuple[str, Condition]
"""A type of move, and one of its `require` rows."""


@lru_cache(maxsize=16)
def targets(book: Rulebook) -> list[Target]:
    return [(name, row) for name, move_type in book.moves.items() for row in move_type.require]


def least_probed(
    book: Rulebook, novelty: Novelty, random: Random, turn: int, below: float = inf
) -> list[Target]:
    """The rows probed less often than `below` in this seat's turns, roughly the rarest first."""
    counts = {target: novelty.count(probed(*target, turn)) for target in targets(book)}
    wanted = [target for target, count in counts.items() if count < below]
    return sorted(wanted, key=lambda target: (3 + counts[target]) * (0.2 + random.random()))


def near_misses(
    game: Game, state: State, target: Target, plain: bool = False, random: Random | None = None
) -> list[Move]:
    """Moves that break one row alone, and that every correct engine refuses. With `random`, only a few.

    With `plain`, cards count only by the attributes that all of them have.
    """
    name, row = target
    try:
        moves = game.near(state, name, row)
        if moves and random:
            if row.tempting and random.random() < 0.7:
                moves = [move for move in moves if game.evaluate(row.tempting, state, move)] or moves
            moves = random.sample(moves, min(len(moves), MOVES_WEIGHED))
        return [move for move in moves if fair(game, state, move, plain)]
    except RulebookError:
        return []


def grouped_misses(game: Game, state: State) -> list[list[Move]]:
    """For each row that a move can break alone, the moves that do."""
    return [moves for target in targets(game.book) if (moves := near_misses(game, state, target))]


def probe(
    game: Game, state: State, novelty: Novelty, random: Random, among: Sequence[Target], plain: bool = False
) -> tuple[Move, list[Fact], Condition] | None:
    """The least familiar near miss of the first of some rows that has any."""
    for target in among:
        if moves := near_misses(game, state, target, plain, random):
            weighed = [(move, novelty.of_probe(game, state, move, target[1])) for move in moves]
            return *max(weighed, key=lambda pair: novelty.score(pair[1])), target[1]
    return None
