"""Limit a verdict to some clauses, for an engine that is half written."""

from collections.abc import Sequence
from contextlib import suppress
from fnmatch import fnmatchcase

from tablelaw_reference import InputError, RulebookError
from tablelaw_reference.errors import suggestion

from tablelaw.compiled.game import Game
from tablelaw.judge.blame import culprit
from tablelaw.judge.compare_step import examine
from tablelaw.judge.result import Failure
from tablelaw.rulebook import Rulebook
from tablelaw.rules.wording import MALFORMED


def clauses_named(book: Rulebook, patterns: Sequence[str]) -> tuple[str, ...]:
    """Expand `--only` patterns. They can match the rulebook's clauses and the clause on malformed moves."""
    every, named = [*book.clauses, MALFORMED], set[str]()
    for pattern in patterns:
        if not (found := {one for one in every if fnmatchcase(one.lower(), pattern.strip().lower())}):
            raise InputError(f"--only: {book.id} has no clause {pattern!r}.{suggestion(pattern, every)}")
        named |= found
    return tuple(one for one in every if one in named)


def clauses_broken(game: Game, failure: Failure) -> set[str]:
    """Return the clause that a failure is blamed on, and any others that it certainly breaks."""
    step, clauses = failure.step, {failure.clause}
    with suppress(RulebookError):
        if step and step.before and step.move and failure.kind in ("accepted", "unanswered"):
            broken = {row.clause for row in game.objections(step.before, step.move)}
            # Accepting a move that breaks several clauses violates them all, but a crash could be due to any.
            sure = failure.kind == "accepted" or len(broken) == 1
            clauses |= (broken if sure else set()) if broken else {game.book.moves[step.move[0]].clause}
        elif step and failure.kind == "conservation":
            clauses.add(culprit(game, step, examine(game, step))[0])
    return clauses
