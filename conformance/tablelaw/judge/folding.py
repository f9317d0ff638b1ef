"""Fold the symptoms of one cause under it. No finding is deleted."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from tablelaw_reference import RulebookError, Seeded

from tablelaw.compiled.game import Game, live_rows
from tablelaw.judge.conditions import ENOUGH, holds
from tablelaw.judge.conventions import of_row
from tablelaw.judge.result import Failure, Spread
from tablelaw.rules.invariants import words
from tablelaw.rules.moves import family
from tablelaw.rules.steps import Step

Joint = Callable[[Sequence[Failure], int], str | None]
"""Gives the condition that several findings share, if at least so many steps show it."""


def folded(game: Game, found: list[Failure], joint: Joint) -> list[Failure]:
    found = sorted(found, key=lambda failure: (-_spread(failure).wrong, failure.id))
    refusals = [failure for failure in found if failure.kind == "refused"]
    for name in game.book.moves:
        akin = [failure for failure in refusals if family(game.book, min(_types(failure))) == name]
        # Fewer steps show that refusals belong together than what it is that they share.
        if akin[1:] and joint(akin, 2):
            head, when = (
                min(akin, key=lambda one: list(game.book.moves).index(min(_types(one)))),
                joint(akin, ENOUGH),
            )
            joined = {
                one.id: replace(one, when=when, follows=None if one is head else head.id) for one in akin
            }
            found = [joined.get(one.id, one) for one in found]
    for at in reversed(range(len(found))):
        failure = found[at]
        heads = (other for other in found if other is not failure and not other.follows)
        if not failure.follows and (
            cause := next((one for one in heads if _follows(game, failure, one)), None)
        ):
            found = [
                replace(f, follows=cause.id) if f is failure or f.follows == failure.id else f for f in found
            ]
    return found


def folded_departures(game: Game, found: list[Failure]) -> list[Failure]:
    """Steps in which two conventions hold at once go with the one that is also departed from alone."""

    def holds_in(cause: Failure, step: Step) -> bool:
        with suppress(RulebookError):
            if step.before and step.move and step.accepted:
                fired = game.apply(step.before, step.move, Seeded(0))[1]
                return any(of_row(game.book.effects[at]) == cause.convention for at in fired)
        return False

    found = sorted(found, key=lambda failure: (_spread(failure).wrong, failure.id))
    for at, one in enumerate(found):
        steps, heads = _spread(one).steps, (head for head in found if head is not one and not head.follows)
        causes = (head.id for head in heads if steps and all(holds_in(head, step) for step in steps))
        found[at] = replace(one, follows=next(causes, None))
    return found


def _follows(game: Game, failure: Failure, cause: Failure) -> bool:
    ours, theirs = _spread(failure), _spread(cause)
    if cause.id in ours.after:
        return True
    if failure.kind == cause.kind == "accepted":
        # A clause that is not enforced at all is one cause, however many rows it has.
        return failure.clause == cause.clause and not (ours.right or theirs.right) and cause.id < failure.id
    if {failure.kind, cause.kind} == {"refused", "accepted"}:
        return bool(theirs.steps) and all(_through_can(game, step, cause) for step in ours.steps)
    if (
        not {failure.kind, cause.kind} <= {"state", "conservation", "invariant"}
        or failure.kind == "conservation" != cause.kind
    ):
        return False
    if not theirs.steps or not all(step.move for step in ours.steps):
        return False
    # Leaving out one and the same row gives the engine's state in the steps of both.
    if ours.repairs & theirs.repairs:
        return ours.wrong <= theirs.wrong
    # Every such move goes wrong, so no step could tell two causes apart.
    if not theirs.right and failure.kind == cause.kind == "state" and _types(failure) <= _types(cause):
        return ours.wrong <= theirs.wrong
    # The same cards change on the same occasions, in whichever zone they then lie.
    alike = failure.kind == "conservation" and failure.id.startswith(cause.id) and cause.when
    if not alike and not _touches(ours, theirs):
        return False
    if cause.when:
        occasions = [(step.before, step.move) for step in ours.steps if step.before and step.move]
        return bool(alike or ours.wrong <= theirs.wrong) and all(
            holds(game, cause.when, *one) for one in occasions
        )
    # With no condition to go by: it shows no more often, in steps like its own, than the cause does in any.
    our_rate, their_rate = (Spread(one.wrong, one.alike).rate for one in (ours, theirs))
    rare = ours.wrong < 3 or our_rate <= 3 * their_rate < 1.5
    return rare and ours.wrong < theirs.wrong and _types(failure) <= _types(cause)


def _touches(ours: Spread, theirs: Spread) -> bool:
    """Whether each of our steps is wrong where the cause is. An ending hides some of that, but not all."""
    return all(
        any((other & zones) - {"result"} if "result" in zones else other <= zones for other in theirs.zones)
        for zones in ours.zones
    )


def _through_can(game: Game, step: Step, cause: Failure) -> bool:
    """Whether a move's rows ask `can()` of another, which the cause makes the engine answer otherwise."""
    book, state, move = game.book, step.before, step.move
    assert state and move
    live = live_rows(book, cause.reading)
    asking = (words(book, row) for row in book.moves[move[0]].require if row in live)
    asked = {word for said in asking if "can" in said for word in said} & book.moves.keys()
    with suppress(RulebookError):
        if cause.kind == "accepted":
            rows = ((name, row) for name in asked for row in book.moves[name].require)
            others = [
                one for name, row in rows if row.clause == cause.clause for one in game.near(state, name, row)
            ]
        else:
            others = [other for other in game.legal(state) if other[0] in asked]
        return any(
            holds(game, cause.when, state, other) if cause.when else other[0] in _types(cause)
            for other in others
        )
    return False


def _spread(failure: Failure) -> Spread:
    return failure.spread or Spread(0)


def _types(failure: Failure) -> set[str]:
    return {step.move[0] for step in _spread(failure).steps if step.move}
