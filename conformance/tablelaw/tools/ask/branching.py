"""Evaluate a function under every reading, branching only on the options that the function reads."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from tablelaw_reference import Reading

from tablelaw.compiled.functions import RecordedReading
from tablelaw.compiled.game import Game
from tablelaw.rulebook import Rulebook

Found = TypeVar("Found")
Key = TypeVar("Key", bound=Hashable)

Choices = Mapping[str, Sequence[Any]]
"""The values to try for each of some options, with the default first."""


class Branch(NamedTuple, Generic[Found]):
    """A result that is the same under every reading that has these option values."""

    options: dict[str, Any]
    found: Found


def open_choices(book: Rulebook, fixed: Reading) -> dict[str, list[Any]]:
    """List the values of each open option that is not fixed, with the default first."""
    return {
        name: sorted(option.open_values, key=lambda value: value != option.default)
        for name, option in book.options.items()
        if option.kind == "open" and name not in fixed
    }


def branches(
    game: Game, choices: Choices, work: Callable[[Game], Found], decided: Reading | None = None
) -> Iterator[Branch[Found]]:
    """Run `work` under each combination of `choices`. Readings that agree on all that it reads share a run.
    A branch's `options` has every option that was read, even one that is not in `choices`."""
    usual, waiting = game.book.defaults, [dict(decided or {})]
    requirements = [that for that, _ in game.book.requirements]
    while waiting:
        start = waiting.pop()
        (reading := RecordedReading(usual)).update(start)
        under = game.under(reading)
        if all(under.evaluate(that) for that in requirements):
            found = work(under)
            yield Branch(dict(reading), found)
        read = list(reading.items())
        for at in range(len(start), len(read)):
            name = read[at][0]
            waiting += [{**dict(read[:at]), name: value} for value in reversed(choices.get(name, ())[1:])]


def grouped(
    found: Sequence[Branch[Found]], choices: Choices, key: Callable[[Found], Key]
) -> list[Branch[Key]]:
    """Merge the branches whose results have the same key.
    Each returned branch has the key as its result, and lists only the options that decide the key."""
    names = list(dict.fromkeys(name for one in found for name in one.options if name in choices))
    return _split([Branch(one.options, key(one.found)) for one in found], names, choices)


def _split(found: list[Branch[Key]], names: list[str], choices: Choices) -> list[Branch[Key]]:
    if all(one.found == found[0].found for one in found):
        return [Branch({}, one.found) for one in found[:1]]
    name, later = names[0], names[1:]
    if not any(name in one.options for one in found):
        return _split(found, later, choices)
    parts = {
        value: _split(fitting, later, choices)
        for value in choices[name]
        if (fitting := [one for one in found if one.options.get(name, value) == value])
    }
    first = next(iter(parts.values()))
    if all(part == first for part in parts.values()):
        return first
    return [Branch({name: value, **one.options}, one.found) for value in parts for one in parts[value]]
