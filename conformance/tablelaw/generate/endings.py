"""Positions in which two endings fall on one move, so that an engine must take them in the rules' order."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from random import Random
from typing import NamedTuple

from tablelaw_reference import Move, RulebookError, Seeded, State, is_over, result_of

from tablelaw.compiled.game import Game
from tablelaw.generate.positions import PICKS, Change, Editor, random_changes
from tablelaw.generate.situations import Quotas

EACH = 2
"""Positions for each pair of endings that give different results."""
TRIES = 40
"""Random changes in search of one under which they do."""


class Pair(NamedTuple):
    first: tuple[int, ...]
    second: tuple[int, ...]
    """The last rows that lead to each ending."""
    differ: bool


def with_two_endings(
    editor: Editor, base: State, moves: Sequence[Move], quotas: Quotas, random: Random
) -> Iterator[State]:
    """Variations of a state from which some moves end the game. A second ending needs a zone to run out."""
    game = editor.game
    zones = [slot.index for slot in game.book.slots if slot.field.shape in ("pile", "bag")]
    for zone, size in product(zones, ("empty", "one", "two")):
        short = Change(zone, size, 0, random.randrange(PICKS))
        state = editor.changed(base, [short])
        if not (pair := _pair(game, state, moves)) or not quotas.short([(EACH, pair._replace(differ=True))]):
            continue
        # Some pairs can never differ, so the searches have a quota too.
        if not quotas.meet([(3 * EACH, *pair[:2])]):
            continue
        others = (editor.changed(state, [*random_changes(game.book, random, 2), short]) for _ in range(TRIES))
        differing = (one for one in others if (found := _pair(game, one, moves)) and found.differ)
        state = state if pair.differ else next(differing, state)
        quotas.meet([(EACH, _pair(game, state, moves))])
        yield state


def _pair(game: Game, state: State, moves: Sequence[Move]) -> Pair | None:
    """The moves' ending, and the one that they would come to without its row."""
    with suppress(RulebookError):
        for move in moves:
            if is_over(state) or game.objections(state, move):
                return None
            before, (state, fired) = state, game.apply(state, move, Seeded(0))
        if is_over(state):
            other, instead, _ = game.doubt(before, moves[-1], Seeded(0), fired[-1])
            if is_over(other):
                return Pair(tuple(fired[-2:]), tuple(instead[-2:]), result_of(other) != result_of(state))
    return None
