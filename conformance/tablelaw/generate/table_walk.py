"""Explore states without an engine: play some moves, edit the state toward an edge case, and play on."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial
from itertools import count, islice
from random import Random
from typing import NamedTuple

from tablelaw_reference import InputError, Move, State

from tablelaw.cases.case_format import read_case
from tablelaw.cases.examples import example_paths, inherited_examples
from tablelaw.compiled.game import Game
from tablelaw.generate.edit_positions import HISTORY, Base, Editor, random_changes
from tablelaw.generate.rulebook_policies import policy_names
from tablelaw.generate.selfplay import Keyed, play_on
from tablelaw.generate.situations import QUOTA, Quotas, of_move
from tablelaw.rules.valid_positions import is_position

_LONG, _SHORT, _EDITS = 120, 14, 8
"""The most moves to play after a deal, the most to play after an edit, and the number of edits per deal.

With these values, most of the states visited come after an edit.
"""
_SCOUTED = 2_000
"""How many states `played_bases` visits. In the built-in games, that takes a second and is enough to meet
each kind of ending."""
_ROUNDS_UNAIDED = 25
"""After this many deals, `walk_tables` also plays from the positions of the rulebook's examples."""


class Visit(NamedTuple):
    """A state, with the visit and the move that led to it. A dealt or edited state has neither."""

    state: State
    previous: "Visit | None" = None
    move: Move | None = None

    def history(self) -> list[State]:
        return [visit.state for visit, _ in islice(self.backward(), HISTORY)][::-1]

    def backward(self) -> Iterator[tuple["Visit", tuple[Move, ...]]]:
        """Yield this visit and then each earlier one, with the moves that lead from it to this one."""
        visit, moves = self, tuple[Move, ...]()
        yield visit, moves
        while visit.previous and (move := visit.move):
            visit, moves = visit.previous, (move, *moves)
            yield visit, moves


def walk_tables(game: Game, seed: int | str) -> Iterator[Visit]:
    """Yield visits endlessly, in rounds that each begin with a deal."""
    book, random = game.book, Random(seed)
    policies, valid = policy_names(book), partial(is_position, game)

    def stretch(state: State, length: int) -> list[Visit]:
        visits = [Visit(state)]
        policy = random.choice(policies)
        for ply in islice(play_on(game, state, [policy] * book.players, random.getrandbits(32)), length):
            visits.append(Visit(ply.after, visits[-1], ply.move))
        return visits

    for number in count():
        if number == _ROUNDS_UNAIDED:
            for start in _example_positions(game):
                yield from stretch(start, _SHORT)
        visits = stretch(game.deal(Keyed(f"{seed}/{number}"))[0], random.randint(1, _LONG))
        yield from visits
        for _ in range(_EDITS):
            states = (visit.state for visit in random.sample(visits, len(visits)))
            if (state := next(filter(valid, states), None)) is None:
                break
            changes = random_changes(book, random, random.randint(1, 5))
            visits = stretch(Editor(game, valid).changed(state, changes), _SHORT)
            yield from visits


@lru_cache(maxsize=8)
def played_bases(game: Game) -> list[Base]:
    """Return states to build positions from: a deal, and the last few states before each move that meets a
    situation for the first or second time. Only situations with the full QUOTA count."""
    quotas, bases = Quotas(Counter(), Counter()), list[Base]([[game.deal(Keyed(0))[0]]])
    for visit in islice(walk_tables(game, 0), _SCOUTED):
        if (before := visit.previous) and visit.move:
            met = quotas.meet(of_move(game, before.state, visit.move)[1])
            if any(one[0] == QUOTA and quotas.count(one) <= 2 for one in met):
                bases.append(before.history())
    return bases


def _example_positions(game: Game) -> Iterator[State]:
    """The examples' positions that suit the game's options. Broken examples are left for `lint` to report."""
    sizes = [name for name, option in game.book.options.items() if not option.values]
    inherited = {case.path: case for case in inherited_examples(game.book)}
    for path in [*inherited, *example_paths(game.book)]:
        with suppress(InputError):
            case = inherited.get(path) or read_case(path, game.book)
            alike = case.book is game.book and all(case.game.options[n] == game.fixed[n] for n in sizes)
            if alike and case.state and is_position(game, case.state):
                yield case.state
