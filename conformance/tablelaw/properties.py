"""The named properties. Each is a function of one step, and is checked on every step that is judged.

A property returns True or False, or None for a step that could not have broken it.
"""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from tablelaw_reference import Condition, Interpreter, RulebookError, is_over

from tablelaw.rulebook import Rulebook
from tablelaw.rules.compare_states import differences, unconserved
from tablelaw.rules.invariants import end_invariants
from tablelaw.rules.steps import Step


def conservation(game: Interpreter, step: Step) -> bool | None:
    if step.before is None or step.after is None:
        return None
    return not unconserved(game.book, step.before, step.after)


def refusal_changes_nothing(game: Interpreter, step: Step) -> bool | None:
    if step.accepted or step.before is None or step.after is None:
        return None
    return not differences(game.book, step.before, step.after) and conservation(game, step)


def invariant(row: Condition, game: Interpreter, step: Step) -> bool | None:
    """Check one row of the rulebook's `invariants` on the state that the engine reports."""
    state = step.after
    if state is None or (is_over(state) and row not in end_invariants(game.book)):
        return None
    if row.when and not game.evaluate(row.when, state):
        return None
    return bool(game.evaluate(row.that, state))


class Property(NamedTuple):
    says: str
    clause: str
    test: Callable[[Interpreter, Step], bool | None]
    of_state: bool = False
    """Whether `test` reads only `step.after`."""


def answer(one: Property, step: Step, game: Interpreter) -> bool | None:
    try:
        return one.test(game, step)
    except RulebookError:
        # One invariant may be impossible to evaluate when an earlier one in the rulebook is broken. Only the
        # earlier one should be reported.
        return None


@lru_cache(maxsize=16)
def properties(book: Rulebook) -> dict[str, Property]:
    """Return the two properties that every game has, then each of the rulebook's invariants by its `id`."""
    cards = next(iter(book.kinds.values())).clause
    return {
        "conservation": Property("no card appears or vanishes", cards, conservation),
        "refusal-changes-nothing": Property(
            "a refused move leaves the state as it was", "engine.refusal", refusal_changes_nothing
        ),
        **{
            row.name: Property(row.says, row.clause, partial(invariant, row), True) for row in book.invariants
        },
    }
