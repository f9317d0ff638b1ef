"""Confirm each finding on the reference interpreter before it is reported."""

from functools import partial

from tablelaw_reference import InputError, Interpreter, Reading

from tablelaw.compiled.game import compiled
from tablelaw.judge.blame import what_of
from tablelaw.judge.compare_step import examine
from tablelaw.judge.result import Failure
from tablelaw.properties import Property, answer
from tablelaw.rulebook import Rulebook
from tablelaw.rules.steps import Step


class SuiteError(InputError):
    """The compiled tables and the reference disagree. That is never the engine's fault."""


def confirm(book: Rulebook, reading: Reading, failure: Failure, of: Property | None = None) -> None:
    """Raise SuiteError if the compiled tables and the reference interpreter disagree on a failure's steps.

    The tables are tried with the options compiled in, and with the options looked up at run time.
    For a broken property, pass the property as `of`. Its answers are then what is compared.
    """
    for step in (failure.earlier, failure.step):
        # A crash, a view or a `load` is not compared with the tables.
        if step and step.after and (step.move or step.before is None):
            ask = partial(answer, of, step) if of else partial(_outcome, step)
            games = compiled(book, {}).under(reading), compiled(book, reading)
            if any(ask(game) != ask(game.reference()) for game in games):
                raise SuiteError(
                    "this is a bug in tablelaw, and says nothing of the engine: the compiled tables and the "
                    f"reference interpreter disagree on {failure.id} ({what_of(book, step)}). "
                    "Please report it."
                )


def _outcome(step: Step, game: Interpreter) -> object:
    outcome = examine(game, step)
    return outcome.fault, list(outcome.rows), outcome.expected
