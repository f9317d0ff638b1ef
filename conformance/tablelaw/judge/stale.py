"""The variables that an engine omits, of which the suite loses count once the engine goes its own way."""

from typing import NamedTuple

from tablelaw_reference import Rulebook

from tablelaw.judge.step import Outcome
from tablelaw.rules.invariants import words
from tablelaw.rules.steps import Step
from tablelaw.rules.variables import read_by_conditions, read_by_effects


class Stale(NamedTuple):
    """Of one game. They stay stale until it is left."""

    names: frozenset[str] = frozenset()

    def after(self, book: Rulebook, step: Step) -> "Stale":
        """After a step that did not go as the tables have it."""
        fields = (book.slots[index].field for index in step.omitted)
        return Stale(self.names | {field.name for field in fields if field.optional and not field.kind})

    def may_explain(self, book: Rulebook, step: Step, outcome: Outcome) -> bool:
        """Whether a disagreement could come of the suite's own count."""
        if not (self.names and step.move) or outcome.fault == "conservation":
            return False
        if outcome.fault == "invariant":
            return all(self.names & words(book, row) for row in outcome.broken)
        if outcome.fault == "state":
            return bool(self.names & read_by_effects(book, step.move[0], self.names))
        return bool(self.names & read_by_conditions(book, step.move[0]))
