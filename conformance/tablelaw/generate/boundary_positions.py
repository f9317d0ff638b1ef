"""Vary the position before a move that met a rare situation, to reach similar situations that a check still
needs. `situations.py` explains situations and their quotas."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, product, repeat
from operator import ne
from random import Random
from typing import NamedTuple

from tablelaw_reference import Move, RulebookError, Seeded, State, is_over, result_of

from tablelaw.compiled.game import Game
from tablelaw.generate.edit_positions import PICKS, Change, Editor, random_changes
from tablelaw.generate.probes import near_misses
from tablelaw.generate.situations import ONCE, Quotas, Situation, of_move

OTHER_CARDS = 8
"""The most other cards to try in place of a rare move's card. If more are legal, they mostly act alike."""
EACH = 2
"""How many positions to try for each pair of endings that apply at once and give different results."""
TRIES = 40
"""Random edits to try in search of a position in which two endings give different results."""


class Pair(NamedTuple):
    first: tuple[int, ...]
    second: tuple[int, ...]
    """`first` holds the last two rows that fire on the way to the ending that a move reaches. `second` holds
    those on the way to the ending that it reaches if the last row of `first` is skipped."""
    differ: bool


def at_boundaries(
    editor: Editor, base: State, moves: Sequence[Move], quotas: Quotas, random: Random
) -> Iterator[tuple[State, list[Move]]]:
    """Yield each variation of `base` that meets a situation below its quota, with the moves to make."""
    game, named = editor.game, {part for move in moves for part in move}
    after = (_tried(game, base, moves) or (base,))[0]
    changed = (slot for slot in game.book.slots if base[slot.index] != after[slot.index])
    swept = (state for slot in changed for state in editor.swept(base, slot, random.randrange(PICKS), named))
    for state, its_moves in chain(zip(swept, repeat(moves)), _with_other_cards(editor, base, moves, random)):
        if (tried := _tried(game, state, its_moves)) and quotas.lack(tried[2]) >= ONCE:
            yield state, tried[1]


def _with_other_cards(
    editor: Editor, base: State, moves: Sequence[Move], random: Random
) -> Iterator[tuple[State, Sequence[Move]]]:
    """Yield variations in which the last move uses another card, which is first given to the player."""
    game, earlier = editor.game, moves[:-1]
    before, used = (_tried(game, base, earlier) or (base,))[0], {part for move in earlier for part in move}
    types = [one for one in game.book.moves.values() if one.kinds]
    near = [
        move
        for one in types
        for row in one.require
        for move in near_misses(game, before, (one.name, row), random=random)
        if move[1] == moves[-1][1]
    ]
    found = 0
    for move in random.sample(near, len(near)):
        move_type = game.book.moves[move[0]]
        param, kind = next(iter(move_type.kinds.items()))
        give = partial(
            editor.given, kind=kind, seat=move[1], card=move[move_type.position(param)], needed=used
        )
        if found < OTHER_CARDS and (state := give(before)) and not game.objections(state, move):
            found += 1
            yield from ((start, [*earlier, move]) for start in [give(base)] if start and editor.valid(start))


def _tried(
    game: Game, state: State, moves: Sequence[Move]
) -> tuple[State, list[Move], list[Situation]] | None:
    """Make the moves on the tables. A move that is now illegal is replaced by the most similar legal one."""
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
    """Yield positions in which the last move meets the conditions of two endings, to test which one wins."""
    game = editor.game
    zones = [slot.index for slot in game.book.slots if slot.field.shape in ("pile", "bag")]
    for zone, size in product(zones, ("empty", "one", "two")):
        short = Change(zone, size, 0, random.randrange(PICKS))
        state = editor.changed(base, [short])
        if not (pair := _pair(game, state, moves)) or not quotas.short([(EACH, pair._replace(differ=True))]):
            continue
        # Some pairs of endings never give different results, so search at most 3 * EACH times for a pair.
        if not quotas.meet([(3 * EACH, *pair[:2])]):
            continue
        others = (editor.changed(state, [*random_changes(game.book, random, 2), short]) for _ in range(TRIES))
        differing = (one for one in others if (found := _pair(game, one, moves)) and found.differ)
        state = state if pair.differ else next(differing, state)
        quotas.meet([(EACH, _pair(game, state, moves))])
        yield state


def _pair(game: Game, state: State, moves: Sequence[Move]) -> Pair | None:
    """Return the ending that the moves reach, and the ending that they reach if its row is skipped."""
    with suppress(RulebookError):
        for move in moves:
            if is_over(state) or game.objections(state, move):
                return None
            before, (state, fired) = state, game.apply(state, move, Seeded(0))
        if is_over(state):
            other, instead, _ = game.apply_traced(before, moves[-1], Seeded(0), fired[-1])
            if is_over(other):
                return Pair(tuple(fired[-2:]), tuple(instead[-2:]), result_of(other) != result_of(state))
    return None
