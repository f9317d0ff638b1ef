"""Where the interpreter gets its random outcomes."""

from collections.abc import Sequence
from random import Random
from typing import Any, Protocol

Cards = tuple[str, ...]


class Chance(Protocol):
    def draw(
        self, cards: Cards, count: int, source: int, target: int, state: Sequence[Any]
    ) -> tuple[Cards, Cards]:
        """Up to `count` of the cards in slot `source`, for slot `target`; and those that are left."""

    def choose(self, among: Sequence[Any], slot: int) -> Any:
        """A value for a variable."""

    def create(self, usual: Cards, others: Sequence[Cards], slot: int) -> Cards:
        """The cards that the set-up puts in a slot."""


class Seeded:
    """Chance from a generator, for play."""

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
