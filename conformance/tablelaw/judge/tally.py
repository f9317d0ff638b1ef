"""Count the steps that meet each named property, and keep some that break it."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from tablelaw_reference import Interpreter, RulebookError

from tablelaw.judge.evidence import Witness
from tablelaw.properties import Property
from tablelaw.rules.steps import Step

WITNESSES = 6
"""Kept for each property. More than one, since a house value found later may clear a step."""


@dataclass
class Tally:
    steps: Counter[str] = field(default_factory=Counter)
    witnesses: dict[str, list[Witness]] = field(default_factory=dict)

    def keep(self, name: str, witnesses: Iterable[Witness], breaks: Callable[[str, Step], bool]) -> None:
        """Take in more witnesses, and drop those that no longer break the property."""
        known = [*self.witnesses.get(name, ()), *witnesses]
        self.witnesses[name] = [one for one in known if breaks(name, one.step)][:WITNESSES]


def answer(one: Property, step: Step, game: Interpreter) -> bool | None:
    try:
        return one.test(game, step)
    except RulebookError:
        # A row may lean on an earlier one, which is then the one that is broken.
        return None
