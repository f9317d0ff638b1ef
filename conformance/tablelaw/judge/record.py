"""Record every step of a run as it was made. Judging never changes or drops a recorded step."""

import marshal
from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from math import inf
from operator import itemgetter
from typing import NamedTuple, TypeVar
from zlib import crc32

from tablelaw_reference import State

from tablelaw.judge.omitted_variables import Omitted
from tablelaw.judge.result import Failure, Script
from tablelaw.judge.standard import Standard
from tablelaw.rules.steps import Step
from tablelaw.spool import Spool

T = TypeVar("T")


class Played(NamedTuple):
    """One game played against a live engine."""

    seed: int
    seeded: bool
    start: State | None
    """The position that was loaded, if any."""
    steps: list[Step]
    reached: bool = False
    """Whether `start` counts as a valid position under every reading, so that no reading can excuse a wrong
    step by ruling it out. It is set once the engine has failed in a game from that position."""


class Entry(NamedTuple):
    """A step, or a failure under every reading, such as a crash. A move that crashed the engine has both."""

    step: Step | None
    fault: Failure | None = None
    begins: bool = False
    """Whether it is the first step of its game."""
    moves: int = 0
    """The number of moves in its game so far."""
    played: Played | None = None
    place: str | None = None
    """In a trace, the file and line."""

    @property
    def nearness(self) -> tuple[int, int]:
        """A sort key: the fewest moves first. Ties are broken by a hash, not by the order of the games."""
        return self.moves, rank(self.step)

    def script(self) -> Script | None:
        if self.played is None:
            return None
        seed, seeded, start, steps, _ = self.played
        return Script(seed if seeded or start or not self.moves else None, start, tuple(steps[: self.moves]))


class Record:
    """The entries of a run. With a `batch` size, the entries and the lists from `spool` are kept on disk."""

    def __init__(self, standard: Standard, batch: float = inf) -> None:
        self.standard, self._batch = standard, batch
        self.entries: Spool[Entry] = self.spool()
        self.checks: Counter[str] = Counter()
        """For each clause, the number of passed checks that are not steps, such as checks of a view."""
        self.begin()

    def spool(self, items: Iterable[T] = ()) -> Spool[T]:
        return Spool(items, self._batch)

    def begin(self, played: Played | None = None, doubted: frozenset[str] = frozenset()) -> None:
        """Start a game. `doubted` names the fields that were loaded with values that play may never reach."""
        self._played, self._doubted, self._moves, self._begins = played, doubted, 0, True
        self._omitted = Omitted(self.standard)

    def add(self, step: Step | None, fault: Failure | None = None, place: str | None = None) -> Entry:
        if step:
            step = self._omitted.filled_in(step._replace(doubted=self._doubted) if self._doubted else step)
            self._moves += step.move is not None
            if step.move and self._played:
                self._played.steps.append(step)
        entry = Entry(step, fault, self._begins and step is not None, self._moves, self._played, place)
        self._begins &= step is None
        self.entries.append(entry)
        return entry


def rank(step: Step | None) -> int:
    """Hash a step, the same way in every process. Choosing steps by hash makes their order irrelevant."""
    return crc32(marshal.dumps(step and step[:4], 2))


def sample(
    items: Iterable[T], most: int, step: Callable[[T], Step], kind: Callable[[T], Hashable]
) -> list[T]:
    """Sample up to `most` items of each kind, taking those whose steps have the lowest `rank`."""
    kept: dict[Hashable, list[tuple[int, T]]] = defaultdict(list)
    for item in items:
        some, its_rank = kept[kind(item)], rank(step(item))
        if (len(some) < most or its_rank < some[-1][0]) and its_rank not in map(itemgetter(0), some):
            insort(some, (its_rank, item), key=itemgetter(0))
            del some[most:]
    return [item for _, item in sorted((one for some in kept.values() for one in some), key=itemgetter(0))]
