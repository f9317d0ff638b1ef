"""Search for the house values under which a step is right, and all that came before it."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from typing import Any

from tablelaw_reference import InputError, Reading, Rulebook
from tablelaw_reference.options import option_value

from tablelaw.compiled.game import compiled
from tablelaw.rules.options import impossible
from tablelaw.rules.steps import Step

MAX_TRIALS = 2_000

Trial = Callable[[Reading], tuple[bool, Collection[str]]]
"""Whether some changed options will do, and the options that were read to tell."""


def alternatives(book: Rulebook, fixed: Reading, name: str, steps: Sequence[Step]) -> list[Any]:
    """The other values of an option. Those of a number or a list are worked out from the states."""
    option = book.options[name]
    values = list(option.values if option.kind == "house" else option.house)
    game = compiled(book, {}).under(book.defaults | dict(fixed))
    for state in (s for step in steps for s in (step.after, step.before) if s):
        guesses: Any = ()
        with suppress(InputError):
            if option.read:
                guesses = [game.evaluate(option.read, state)]
            elif option.guess:
                guesses = game.evaluate(option.guess, state)
        for guess in guesses:
            with suppress(InputError):
                values.append(option_value(option, guess))
    return [value for value in dict.fromkeys(values) if value != fixed.get(name)]


def fewest_changes(
    book: Rulebook, fixed: Reading, free: Collection[str], steps: Sequence[Step], trial: Trial, most: int
) -> Iterator[dict[str, Any]]:
    """Sets of up to `most` changes to the `free` options that pass the trial, the smallest first."""
    values: dict[str, list[Any]] = {}
    queue: list[dict[str, Any]] = [{}]
    queued = set()
    for changes in queue:
        passed, read = trial(changes)
        if passed and changes:
            if not impossible(book, dict(fixed) | changes):
                yield changes
            continue
        for name in book.options if len(changes) < most else ():
            if name in read and name in free and name not in changes:
                if name not in values:
                    values[name] = alternatives(book, fixed, name, steps)
                for value in values[name]:
                    key = frozenset([*changes.items(), (name, value)])
                    if key not in queued and len(queue) < MAX_TRIALS:
                        queued.add(key)
                        queue.append(changes | {name: value})
