"""Confirm each finding on the reference interpreter before it is reported."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from tablelaw_reference import InputError, Interpreter, RulebookError

from tablelaw.compiled.game import Game, compiled
from tablelaw.judge.referee import Judge
from tablelaw.judge.result import Failure
from tablelaw.judge.step import examine
from tablelaw.judge.tally import answer
from tablelaw.properties import Property
from tablelaw.rules.drawing import move_text
from tablelaw.rules.steps import Step


class SuiteError(InputError):
    """The compiled tables and the reference disagree. That is never the engine's fault."""


def confirm(judge: Judge, failure: Failure, of: Property | None = None) -> None:
    """Judge a failure's steps again on the reference: under the run's options, and under its own.

    `of` is the property that the step is said to break, if it is not said to differ from the tables.
    """
    book, own = judge.book, judge.standard | failure.reading
    for step in (failure.earlier, failure.step):
        # A crash, a view or a `load` is not compared with the tables.
        if step and step.after and (step.move or step.before is None):
            agree = partial(_agree, partial(answer, of, step) if of else partial(_outcome, step))
            found = judge.branches(agree) + judge.readings.branches(
                compiled(book, own), agree, judge.alive, own
            )
            if not all(branch.result for branch in found):
                what = move_text(book, step.move) if step.move else "the deal"
                raise SuiteError(
                    f"this is a bug in tablelaw, and says nothing of the engine: the compiled tables and the "
                    f"reference interpreter disagree on {failure.id} ({what}). Please report it."
                )


def _outcome(step: Step, game: Interpreter) -> object:
    outcome = examine(game, step)
    return outcome.fault, list(outcome.rows), outcome.expected


def _agree(ask: Callable[[Interpreter], object], game: Game) -> bool:
    # The tables need have no answer for a state that only a faulty engine gets into.
    with suppress(RulebookError):
        return ask(game) == ask(game.reference())
    return True
