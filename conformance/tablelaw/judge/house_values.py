"""List the house values worth trying for an option. Numeric values are derived from the engine's states."""

from collections.abc import Iterable
from contextlib import suppress
from math import gcd
from typing import Any

from tablelaw_reference import InputError
from tablelaw_reference.functions import started

from tablelaw.compiled.game import Game
from tablelaw.judge.grading import Graded, graded
from tablelaw.option_values import option_value
from tablelaw.rulebook import Option

MOST = 48
"""The most values to try for an option. If the states suggest more, the middle ones are dropped."""


def candidates(game: Game, option: Option, steps: Iterable[Graded], wrong: Iterable[Graded]) -> list[Any]:
    slots = game.book.slots
    if rows := [
        s.index for s in slots if s.field.shape == "row" and option.name in (n.source for n in s.field.size)
    ]:
        return _limits(game, option, rows, steps)
    if option.values:
        # Try the later, more permissive values first. `Fit` switches to an earlier one if that fits too.
        return list(reversed(option.values if option.kind == "house" else option.house))
    found = set[Any]()
    for one in (one for one in wrong if option.name in one.read):
        for state in filter(None, (one.step.after, one.step.before)):
            with suppress(InputError):
                guesses = [game.evaluate(option.read, state)] if option.read else []
                for guess in guesses or (game.evaluate(option.guess, state) if option.guess else ()):
                    with suppress(InputError):
                        found.add(option_value(option, guess))
    values = sorted(found)
    values = values if len(values) <= MOST else values[: MOST // 2] + values[-MOST // 2 :]
    # Several numbers may fit equally well, and people choose round ones.
    return sorted(values, key=lambda n: (-gcd(n, 1000), abs(n - option.default))) if option.range else values


def _limits(game: Game, option: Option, rows: list[int], steps: Iterable[Graded]) -> list[int]:
    """Guess the engine's limit on the number of piles in a zone. Return one guess or none."""
    slots, most = set[int](), 0
    for one in steps:
        for row in (one.step.after[at] for at in rows if one.step.after):
            slots |= set() if one.step.move else {len(row) - 1}
            most = max(most, started(row))
    # If every deal shows, say, four empty piles and play never uses more, the limit is four.
    if len(slots) == 1 and min(slots) >= max(most, option.range[0]):
        return list(slots)
    # Otherwise try the most piles seen in play. Accept that limit if it alone explains a refused move.
    book, reading = game.book, {**game.options, option.name: most}
    refusals = (one for one in steps if option.name in one.read and not one.step.accepted and one.step.after)
    for one in (graded(book, reading, one.entry) for one in refusals if most >= option.range[0]):
        if not one.legal and {book.conditions[index].clause for index in one.rows} == {option.clause}:
            return [most]
    return []
