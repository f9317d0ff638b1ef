"""Limit a verdict to some clauses, for an engine that is half written."""

from collections.abc import Sequence
from contextlib import suppress
from fnmatch import fnmatchcase

from tablelaw_reference import InputError, RulebookError
from tablelaw_reference.errors import suggestion

from tablelaw.compiled.game import Game
from tablelaw.judge.blame import culprit
from tablelaw.judge.result import Failure
from tablelaw.judge.step import examine
from tablelaw.rulebook import Rulebook
from tablelaw.rules.wording import MALFORMED


def clauses_named(book: Rulebook, patterns: Sequence[str]) -> tuple[str, ...]:
    """Of the engine's own clauses, only that on malformed moves has steps that could pass it."""
    every, named = [*book.clauses, MALFORMED], set[str]()
    for pattern in patterns:
        if not (found := {one for one in every if fnmatchcase(one.lower(), pattern.strip().lower())}):
            raise InputError(f"--only: {book.id} has no clause {pattern!r}.{suggestion(pattern, every)}")
        named |= found
    return tuple(one for one in every if one in named)


def clauses_broken(game: Game, failure: Failure) -> set[str]:
    """Its own, and those that it is not blamed on but breaks as surely."""
    step, clauses = failure.step, {failure.clause}
    with suppress(RulebookError):
        if step and step.before and step.move and failure.kind in ("accepted", "unanswered"):
            broken = {row.clause for row in game.objections(step.before, step.move)}
            # A move that breaks several clauses gets through only if none of them is kept. A crash on it may
            # be that of any one.
            sure = failure.kind == "accepted" or len(broken) == 1
            clauses |= (broken if sure else set()) if broken else {game.book.moves[step.move[0]].clause}
        elif step and failure.kind == "conservation":
            clauses.add(culprit(game, step, examine(game, step))[0])
    return clauses
