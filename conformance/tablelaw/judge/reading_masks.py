"""Represent a set of readings as a bitmask, and run a function under all the readings in a set."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from math import prod
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from tablelaw_reference import InputError, Reading

from tablelaw.compiled.game import Game
from tablelaw.rulebook import Rulebook

T = TypeVar("T")

MAX_BITS = 1 << 32
"""Limits the time to judge one step. The number of runs that `Readings.branches` makes for the step, times
the number of readings, may not exceed this."""


class Branch(NamedTuple, Generic[T]):
    """The result that a function gives under every reading in `mask`. `read` has the options that it read."""

    mask: int
    read: Reading
    result: T


class Readings:
    """Assigns one bit to each combination of values of a rulebook's open options."""

    def __init__(self, book: Rulebook) -> None:
        values = {name: o.open_values for name, o in book.options.items() if len(o.open_values) > 1}
        self.every = (1 << prod(map(len, values.values()))) - 1
        self._most = MAX_BITS // self.every.bit_length()
        self.masks: dict[str, dict[Any, int]] = {}
        run = 1
        for name, choices in values.items():
            period = run * len(choices)
            repeats = self.every.bit_length() // period
            self.masks[name] = {
                value: int(f"{((1 << run) - 1) << (run * at):0{period}b}" * repeats, 2)
                for at, value in enumerate(choices)
            }
            run = period

    def values(self, name: str, mask: int) -> list[Any]:
        return [value for value, bits in self.masks[name].items() if bits & mask]

    def decided(self, mask: int) -> dict[str, Any]:
        """The options on which all these readings agree."""
        return {name: left[0] for name in self.masks if len(left := self.values(name, mask)) == 1}

    def pick(self, mask: int, random: Random | None = None) -> dict[str, Any]:
        """Pick a reading from `mask`: at random if `random` is given, or else the nearest to the defaults."""
        reading = {}
        for name, masks in self.masks.items():
            left = self.values(name, mask)
            reading[name] = random.choice(left) if random else left[0]
            mask &= masks[reading[name]]
        return reading

    def branches(
        self, game: Game, work: Callable[[Game], T], mask: int, given: Reading
    ) -> Iterator[Branch[T]]:
        """Run `work` under all the readings in `mask`, with the options in `given` fixed.

        Readings that agree on every option that `work` reads share one run, and so one branch.
        """
        waiting: list[tuple[int, Reading]] = [(mask, {})]
        for _ in range(self._most):
            mask, chosen = waiting.pop()
            asked = _Asked(chosen)
            asked.mask, asked.context = mask, (self, given, waiting)
            result = work(game.under(asked))
            yield Branch(asked.mask, asked, result)
            if not waiting:
                return
        raise InputError(f"one step turns on too many open options. --set some of {', '.join(asked)}.")


class _Asked(dict[str, Any]):
    """A reading that chooses an option's value only when the tables look it up. It takes the first value left
    in `mask`, and adds the others to `waiting`, for `Readings.branches` to run later."""

    __slots__ = ("context", "mask")
    mask: int
    context: tuple[Readings, Reading, list[tuple[int, Reading]]]

    def __missing__(self, name: str) -> Any:
        readings, given, waiting = self.context
        if name in given:
            self[name] = given[name]
            return self[name]
        mask = self.mask
        for value in reversed(readings.values(name, mask)):
            if name in self:
                waiting.append((self.mask, dict(self)))
            self[name] = value
            self.mask = mask & readings.masks[name][value]
        return self[name]


@lru_cache(maxsize=16)
def readings_of(book: Rulebook) -> Readings:
    return Readings(book)
