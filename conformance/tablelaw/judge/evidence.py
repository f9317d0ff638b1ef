"""What the steps of a run showed: a count of each kind of step, and a bounded sample of each.

Steps are picked by their hash, so merging is a union, and memory does not grow with a run.
"""

import marshal
from bisect import insort
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from functools import partial
from operator import itemgetter
from typing import NamedTuple
from zlib import crc32

from tablelaw.judge.result import Script
from tablelaw.rules.steps import Step

SAMPLE = 30
"""Steps kept of one kind."""


class Witness(NamedTuple):
    """A step, and how to get to it."""

    step: Step
    script: Script | None = None
    place: str | None = None


class Sort(NamedTuple):
    """Steps that are alike, as far as could be told when they were made."""

    move_type: str | None
    accepted: bool | None
    rows: tuple[int, ...]
    """Those that fired, or that the move breaks."""
    wrong: frozenset[Hashable] = frozenset()
    mark: Hashable = None
    """Sets apart a step that must not be lost among the others, such as one that ruled a reading out."""


@dataclass
class Group:
    count: int = 0
    sample: list[tuple[int, Witness]] = field(default_factory=list)
    """Those with the lowest hashes, in order."""
    first: Witness | None = None
    """The one that takes the fewest moves to reach."""

    def offer(self, rank: int, witness: Callable[[], Witness]) -> None:
        if (len(self.sample) < SAMPLE or rank < self.sample[-1][0]) and rank not in map(
            itemgetter(0), self.sample
        ):
            insort(self.sample, (rank, witness()), key=itemgetter(0))
            del self.sample[SAMPLE:]

    def witnesses(self, most: int) -> list[Witness]:
        return [witness for _, witness in self.sample[:most]]


class Evidence(dict[Sort, Group]):
    def add(self, sort: Sort, step: Step, witness: Callable[[], Witness]) -> int:
        """Gives the count of its sort."""
        group = self.get(sort) or self.setdefault(sort, Group())
        group.count += 1
        group.offer(crc32(marshal.dumps((step.before or step.after, step.move), 2)), witness)
        if sort.wrong and group.count == 1:
            group.first = witness()
        return group.count

    def absorb(self, other: "Evidence") -> None:
        for sort, theirs in other.items():
            group = self.setdefault(sort, Group())
            group.count += theirs.count
            group.first = min(filter(None, (group.first, theirs.first)), key=moves_to, default=None)
            for rank, witness in theirs.sample:
                group.offer(rank, partial(Witness, *witness))

    def weighted(self, right: int, wrong: int) -> Iterator[tuple[Witness, float]]:
        """So many steps of each sort, each with the number of steps that it stands for."""
        for sort, group in self.items():
            some = group.witnesses(wrong if sort.wrong else right)
            some += (
                [group.first]
                if group.first
                and not any(one.step is group.first.step for one in some)
                and group.count > len(some)
                else []
            )
            yield from ((witness, group.count / len(some)) for witness in some)


def moves_to(witness: Witness) -> int:
    return len(witness.script.steps) if witness.script else 0
