"""Where the interpreter gets its random outcomes."""

from collections.abc import Sequence
from random import Random
from typing import Any, Protocol

Cards = tuple[str, ...]


class Chance(Protocol):
    def draw(
        self, cards: Cards, count: int, source: int, target: int, state: Sequence[Any]
    ) -> tuple[Cards, Cards]:
        """Draw up to `count` of `cards`, and return (drawn, left). `source` and `target` index `state`."""

    def choose(self, among: Sequence[Any], slot: int) -> Any:
        """Choose one of `among` as the value of the variable in `slot`."""

    def create(self, usual: Cards, others: Sequence[Cards], slot: int) -> Cards:
        """Choose the cards that the set-up creates in `slot`: `usual`, or one of `others`."""


class Seeded:
    """Takes random outcomes from a seeded generator, for playing games."""

    def __init__(self, seed: int | str | Random) -> None:
        self.random = seed if isinstance(seed, Random) else Random(seed)

    def draw(
        self, cards: Cards, count: int, source: int, target: int, state: Sequence[Any]
    ) -> tuple[Cards, Cards]:
        left, fraction = list(cards), self.random.random
        drawn = [left.pop(int(fraction() * len(left))) for _ in range(min(count, len(left)))]
        return tuple(drawn), tuple(left)

    def choose(self, among: Sequence[Any], slot: int) -> Any:
        return self.random.choice(among)

    def create(self, usual: Cards, others: Sequence[Cards], slot: int) -> Cards:
        return usual
