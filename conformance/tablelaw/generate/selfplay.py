"""Deal and play seeded games by a rulebook's policies."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from tablelaw_reference import Move, Seeded, State, is_over
from tablelaw_reference.chance import Cards

from tablelaw.compiled.game import Game
from tablelaw.generate.rulebook_policies import choose


class Keyed(Seeded):
    """A `Chance` with a separate random sequence for each slot, so that draws for one slot do not affect
    those for another. Under two readings, one seed then draws the same cards until the games diverge."""

    def __init__(self, seed: int | str) -> None:
        self.seed = seed
        self.calls: Counter[int] = Counter()
        self.used = False
        """Whether any card has been drawn or any value chosen."""

    def draw(
        self, cards: Cards, count: int, source: int, target: int, state: Sequence[Any]
    ) -> tuple[Cards, Cards]:
        self._turn_to(target)
        self.used |= bool(cards and count)
        return super().draw(cards, count, source, target, state)

    def choose(self, among: Sequence[Any], slot: int) -> Any:
        self._turn_to(slot)
        self.used = True
        return super().choose(among, slot)

    def _turn_to(self, slot: int) -> None:
        self.calls[slot] += 1
        self.random = Random(f"{self.seed}/{slot}/{self.calls[slot]}")


class Ply(NamedTuple):
    """A legal move, the state after it, and the rows that it fired."""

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
