"""Deal and play seeded games by a rulebook's policies."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from tablelaw_reference import Move, Seeded, State, is_over
from tablelaw_reference.chance import Cards

from tablelaw.compiled.game import Game
from tablelaw.generate.policies import choose, policy_names
from tablelaw.generate.positions import Base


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
    """Opening states, then a few ways into each course that a move takes in some games under each policy."""
    openings: list[Base] = []
    leads: dict[Any, list[Base]] = {}
    for seed, policy in enumerate(policy_names(game.book) * 2):
        states = [game.deal(Seeded(seed))[0]]
        openings.append(states[:])
        for ply in islice(play_on(game, states[0], [policy] * game.book.players, seed), 500):
            leads.setdefault((ply.move[0], *ply.fired), []).append(states[-4:])
            states.append(ply.after)
    return [*openings[:4], *(some[len(some) * third // 3] for some in leads.values() for third in range(3))]
