"""Split a step into aspects, so that what is wrong in one hides nothing in another."""

from collections.abc import Hashable
from contextlib import suppress

from tablelaw_reference import Interpreter, RulebookError

from tablelaw.judge.conventions import departed_from
from tablelaw.judge.mirror import Mirror
from tablelaw.judge.step import Outcome, completed, examine
from tablelaw.rules.compare import differences, unconserved
from tablelaw.rules.moves import family
from tablelaw.rules.steps import Step

Aspect = tuple[str | None, Hashable]
"""The first of the types of move that share rows, or None for a deal; and what is wrong in it."""
Aspects = frozenset[Aspect]

NO_ANSWER: Aspects = frozenset([("", "no answer")])


def wrong_aspects(game: Interpreter, step: Step, outcome: Outcome) -> Aspects:
    """The answer, each zone and variable, the result and each invariant's clause, if it is wrong."""
    if not outcome.fault:
        return frozenset()
    book, differing = game.book, outcome.differing
    if convention := departed_from(book, step, outcome):
        return frozenset([("", convention)])
    # An invariant that a wrong move breaks is no cause of its own, but a deal can have a wrong deck too.
    broken = () if step.move and differing else outcome.broken
    wrong: set[Hashable] = {("invariant", row.clause) for row in broken}
    if outcome.fault == "accepted":
        assert step.before and step.move and step.after
        wrong |= {("accepted", book.conditions[index].clause) for index in outcome.rows}
        # Under a reading that allows the move its effect counts, so here it must count too.
        with suppress(RulebookError):
            expected, _ = game.apply(step.before, step.move, Mirror(book, step.after))
            differing = differences(book, expected, completed(book, step, expected))
    if outcome.fault == "refused" and step.move:
        # A refusal does not say which row the engine got wrong, and it may be one that other moves share.
        return frozenset([(family(book, step.move[0]), "refused")])
    if step.before and step.after and unconserved(book, step.before, step.after):
        wrong.add("conservation")
    wrong |= {("state", book.slots[index].field.name) for index in differing}
    return frozenset((family(book, step.move[0]) if step.move else None, aspect) for aspect in wrong)


def aspects_of(step: Step, game: Interpreter) -> Aspects:
    try:
        return wrong_aspects(game, step, examine(game, step))
    except RulebookError:
        return NO_ANSWER
