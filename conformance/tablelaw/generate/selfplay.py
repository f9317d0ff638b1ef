"""Deal and play seeded games by a rulebook's policies."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import cycle, islice
from random import Random
from typing import Any, NamedTuple

from tablelaw_reference import Move, Seeded, State, is_over, winner_of
from tablelaw_reference.chance import Cards

from tablelaw.compiled.game import Game
from tablelaw.generate.policies import choose, policy_names
from tablelaw.generate.positions import Base, Editor
from tablelaw.rules.positions import is_position


class Keyed(Seeded):
    """Chance with a generator for each slot, so that two readings draw alike until they really differ."""

    def __init__(self, seed: int | str) -> None:
        self.seed = seed
        self.calls: Counter[int] = Counter()

    def draw(
        self, cards: Cards, count: int, source: int, target: int, state: Sequence[Any]
    ) -> tuple[Cards, Cards]:
        self._turn_to(target)
        return super().draw(cards, count, source, target, state)

    def choose(self, among: Sequence[Any], slot: int) -> Any:
        self._turn_to(slot)
        return super().choose(among, slot)

    def _turn_to(self, slot: int) -> None:
        self.calls[slot] += 1
        self.random = Random(f"{self.seed}/{slot}/{self.calls[slot]}")


class Ply(NamedTuple):
    """A legal move and what it led to."""

    move: Move
    after: State
    fired: list[int]


def play_on(game: Game, state: State, policies: Sequence[str], seed: int | str) -> Iterator[Ply]:
    """Play with one policy for each seat, until the game is over or no move is legal."""
    chance, random = Seeded(f"{seed}/chance"), Random(f"{seed}/policy")
    turn = game.book.turn
    while not is_over(state) and (moves := game.legal(state)):
        move = choose(game, policies[state[turn]], state, moves, random)
        state, fired = game.apply(state, move, chance)
        yield Ply(move, state, fired)


@lru_cache(maxsize=8)
def played_bases(game: Game) -> list[Base]:
    """Opening states, then a few ways into each course that a move takes in self-play, then into endings."""
    editor = Editor(game, partial(is_position, game))
    openings: list[Base] = []
    leads: dict[Any, list[Base]] = {}
    endings: list[Base] = []
    for seed, policy in enumerate(policy_names(game.book) * 4):
        states = [game.deal(Seeded(seed))[0]]
        openings.append(states[:])
        # With few cards in play, a game is soon near its end.
        near_end = seed % 2 and editor.valid(states[0])
        states = [editor.emptiest(states[0])] if near_end else states
        for ply in islice(
            play_on(game, states[0], [policy] * game.book.players, seed), 60 if near_end else 400
        ):
            leads.setdefault((ply.move[0], *ply.fired), []).append(states[-4:])
            endings += [states[-4:]] if winner_of(ply.after) is not None else []
            states.append(ply.after)
    found = [*openings[:4], *(some[len(some) * third // 3] for some in leads.values() for third in range(3))]
    return found + list(islice(cycle(endings), len(found) // 4))
