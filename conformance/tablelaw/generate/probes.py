"""Choose probes: illegal moves that break exactly one row, preferably in a situation below its quota."""

from collections.abc import Iterable
from functools import lru_cache
from random import Random

from tablelaw_reference import Condition, Move, RulebookError, State

from tablelaw.compiled.game import Game
from tablelaw.generate.situations import Quotas, Situation, of_probe
from tablelaw.rulebook import Rulebook
from tablelaw.rules.moves import fair

MOVES_WEIGHED = 5
"""How many candidates to score for one probe. Scoring many more would take as long as an engine request."""
TEMPTING = 0.7
"""The share of probes that are chosen from the moves that meet their row's `tempting` condition, if it has
one. The rest are chosen from all moves that break the row, so that other faults can still be found."""

Target = tuple[str, Condition]
"""A type of move, and one of its `require` rows."""


@lru_cache(maxsize=16)
def targets(book: Rulebook) -> list[Target]:
    return [(name, row) for name, move_type in book.moves.items() for row in move_type.require]


def near_misses(
    game: Game, state: State, target: Target, plain: bool = False, random: Random | None = None
) -> list[Move]:
    """Moves that break only the target's row, and that every correct engine refuses.

    With `random`, return only a few. With `plain`, compare cards without their optional attributes.
    """
    name, row = target
    try:
        moves = game.near(state, name, row)
        if moves and random:
            if row.tempting and random.random() < TEMPTING:
                moves = [move for move in moves if game.evaluate(row.tempting, state, move)] or moves
            moves = random.sample(moves, min(len(moves), MOVES_WEIGHED))
        return [move for move in moves if fair(game, state, move, plain)]
    except RulebookError:
        return []


def grouped_misses(game: Game, state: State) -> list[list[Move]]:
    """The near misses in a state, as one list for each row that a move can break alone."""
    return [moves for target in targets(game.book) if (moves := near_misses(game, state, target))]


def probe(
    game: Game, state: State, quotas: Quotas, random: Random, among: Iterable[Target], plain: bool = False
) -> tuple[Move, list[Situation], Condition] | None:
    """Choose a probe for the first row in `among` that a move can break alone. Prefer rare situations."""
    for name, row in among:
        if moves := near_misses(game, state, (name, row), plain, random):
            weighed = [(move, of_probe(game, state, move, row)) for move in moves]
            return *max(weighed, key=lambda pair: quotas.lack(pair[1])), row
    return None
