"""The variables that an engine omits, of which the suite loses count once the engine goes its own way."""

from contextlib import suppress
from typing import NamedTuple

from tablelaw_reference import Interpreter, Rulebook, RulebookError, Seeded

from tablelaw.judge.step import Outcome
from tablelaw.rules.invariants import words
from tablelaw.rules.steps import Step
from tablelaw.rules.variables import read_by_conditions, read_by_effects


class Stale(NamedTuple):
    """Of one game. Each stays stale until a move sets it afresh."""

    names: frozenset[str] = frozenset()

    def after(self, book: Rulebook, step: Step) -> "Stale":
        """After a step that did not go as the tables have it."""
        fields = (book.slots[index].field for index in step.omitted)
        return Stale(self.names | {field.name for field in fields if field.optional and not field.kind})

    def refreshed(self, game: Interpreter, step: Step) -> "Stale":
        """After a right move. A number is known again if the move gives the same from another count."""
        assert step.before and step.move
        before, move, stale = step.before, step.move, set[str]()
        for slot in (slot for slot in game.book.slots if slot.field.name in self.names):
            at, values = slot.index, set[object]()
            with suppress(RulebookError):
                for count in (before[at], before[at] + 1) if slot.field.shape == "number" else ():
                    values.add(game.apply((*before[:at], count, *before[at + 1 :]), move, Seeded(0))[0][at])
                if len(values) == 1:
                    continue
            stale.add(slot.field.name)
        return Stale(frozenset(stale))

    def may_explain(self, book: Rulebook, step: Step, outcome: Outcome) -> bool:
        """Whether a disagreement could come of the suite's own count."""
        if not (self.names and step.move) or outcome.fault == "conservation":
            return False
        if outcome.fault == "invariant":
            return all(self.names & words(book, row) for row in outcome.broken)
        if outcome.fault == "state":
            return bool(self.names & read_by_effects(book, step.move[0], self.names))
        return bool(self.names & read_by_conditions(book, step.move[0]))
