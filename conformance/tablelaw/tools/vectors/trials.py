"""Search the tables for positions and moves that could become vectors.
Each one covers a situation that a check tries to reach: see generate/situations.py."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from random import Random

from tablelaw_reference import Move, RulebookError, Seeded, State, is_over

from tablelaw.compiled.game import Game
from tablelaw.generate.boundary_positions import at_boundaries, with_two_endings
from tablelaw.generate.edit_positions import Editor
from tablelaw.generate.probes import near_misses, targets
from tablelaw.generate.situations import QUOTA, Quotas, Situation, of_move, of_probe
from tablelaw.generate.table_walk import Visit, walk_tables
from tablelaw.rules.moves import canonical, carry, outside
from tablelaw.rules.valid_positions import in_slots, is_position
from tablelaw.tools.vectors.expected_answers import Trial

PROBED = 2
"""How many rows to probe in each state. Probing more would take longer than the walk over the states."""
LONGEST = 3
"""The most moves in a trial. A trial needs several only to reach a state that not every engine can load:
a finished game, or one in which an `optional` variable has left its starting value."""


def situations(game: Game, trial: Trial) -> list[Situation]:
    """List the situations of the last move: none if it breaks several rows, or an earlier move is illegal."""
    state, last = trial.state, trial.moves[-1]
    with suppress(RulebookError):
        for move in trial.moves[:-1]:
            if outside(game, state, move) or game.objections(state, move):
                return []
            state = game.apply(state, move, Seeded(0))[0]
        broken = game.objections(state, last)
        if len(broken) < 2 and not outside(game, state, last):
            return of_probe(game, state, last, broken[0]) if broken else of_move(game, state, last)[1]
    return []


def can_be_loaded(game: Game, state: State) -> bool:
    counts = (slot for slot in game.book.slots if slot.field.optional and not slot.field.kind)
    return all(state[slot.index] == slot.field.start for slot in counts) and is_position(game, state, True)


def trial_of(game: Game, visit: Visit, move: Move) -> Trial | None:
    """Build a trial that ends in `move`, and starts at the latest state that every engine can load."""
    for start, moves in islice(visit.backward(), LONGEST):
        if can_be_loaded(game, start.state):
            return packed(game, Trial(start.state, (*moves, move)))
    return None


def packed(game: Game, trial: Trial) -> Trial | None:
    """Put the empty piles last in each row of piles, so that every engine numbers the piles alike."""
    state = tuple(
        in_slots((*filter(None, value), ()), len(blank) - 1) if slot.field.shape == "row" else value
        for slot, value, blank in zip(game.book.slots, trial.state, game.blank(), strict=True)
    )
    first = carry(game, trial.moves[0], trial.state, state)
    return Trial(state, (canonical(game, state, first), *trial.moves[1:])) if first else None


def search(game: Game, quotas: Quotas, visits: int, seed: int) -> Iterator[Trial]:
    """Yield trials that each cover a situation which `quotas` has not yet counted often enough."""
    random, rows = Random(seed), targets(game.book)

    def tried(visit: Visit, move: Move, met: list[Situation]) -> Iterator[Trial]:
        if quotas.short(met) and (trial := trial_of(game, visit, move)):
            quotas.meet(met)
            yield trial

    def visited(visit: Visit) -> Iterator[Trial]:
        if visit.previous and visit.move:
            yield from tried(visit.previous, visit.move, of_move(game, visit.previous.state, visit.move)[1])
        ended = is_over(visit.state)
        for name, row in rows if ended else random.sample(rows, min(PROBED, len(rows))):
            for move in near_misses(game, visit.state, (name, row), True, random)[:2]:
                yield from tried(visit, move, of_probe(game, visit.state, move, row))

    for visit in islice(walk_tables(game, seed), visits):
        if visit.previous and visit.move:
            met = of_move(game, visit.previous.state, visit.move)[1]
            is_rare = any(one[0] == QUOTA and not quotas.count(one) for one in met)
            for other in _varied(game, visit, quotas, random) if is_rare else ():
                yield from visited(other)
        yield from visited(visit)


def _varied(game: Game, last: Visit, quotas: Quotas, random: Random) -> Iterator[Visit]:
    """Go back from `last` to a state that can be edited, vary that state, and replay the moves since."""
    editor = Editor(game, partial(is_position, game))
    for visit, moves in last.backward():
        if moves and editor.valid(visit.state):
            break
    else:
        return
    for state, made in at_boundaries(editor, visit.state, moves, quotas, random):
        yield from _played(game, state, made)
    for state in with_two_endings(editor, visit.state, moves, quotas, random) if is_over(last.state) else ():
        yield from _played(game, state, moves)


def _played(game: Game, state: State, moves: Sequence[Move]) -> Iterator[Visit]:
    visit = Visit(state)
    for move in moves:
        if not game.objections(visit.state, move):
            yield (visit := Visit(game.apply(visit.state, move, Seeded(0))[0], visit, move))
