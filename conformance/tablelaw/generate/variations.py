"""Aim at the situations that are short: vary the position before some moves that met a new one."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from operator import ne
from random import Random
from typing import NamedTuple

from tablelaw_reference import Move, RulebookError, Seeded, State, is_over, result_of

from tablelaw.compiled.game import Game
from tablelaw.generate.positions import PICKS, Change, Editor, random_changes
from tablelaw.generate.situations import ONCE, Quotas, Situation, of_move

EACH = 2
"""Positions for each pair of endings that give different results."""
TRIES = 40
"""Random changes in search of one under which they do."""


class Pair(NamedTuple):
    first: tuple[int, ...]
    second: tuple[int, ...]
    """The last rows that lead to each ending."""
    differ: bool


def at_boundaries(
    editor: Editor, base: State, moves: Sequence[Move], quotas: Quotas, random: Random
) -> Iterator[tuple[State, list[Move]]]:
    """Sweep each slot that the moves change, and give the variations that meet a situation which is short."""
    game = editor.game
    after = (_tried(game, base, moves) or (base,))[0]
    for slot in (slot for slot in game.book.slots if base[slot.index] != after[slot.index]):
        for state in editor.swept(
            base, slot, random.randrange(PICKS), {part for move in moves for part in move}
        ):
            if (tried := _tried(game, state, moves)) and quotas.lack(tried[2]) >= ONCE:
                yield state, tried[1]


def _tried(
    game: Game, state: State, moves: Sequence[Move]
) -> tuple[State, list[Move], list[Situation]] | None:
    """On the tables. In place of a move that has become illegal, the most like it is made."""
    made, situations = list[Move](), list[Situation]()
    with suppress(RulebookError):
        for move in moves:
            alike = [other for other in game.legal(state) if other[0] == move[0]]
            if not alike:
                break
            made.append(min(alike, key=lambda other: sum(map(ne, other, move))))
            state, met = of_move(game, state, made[-1])
            situations += met
    return (state, made, situations) if made else None


def with_two_endings(
    editor: Editor, base: State, moves: Sequence[Move], quotas: Quotas, random: Random
) -> Iterator[State]:
    """Those in which a second ending falls on the last move, so that the engine must take them in order."""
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
