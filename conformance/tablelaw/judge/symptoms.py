"""Judge the sampled steps again, under the conclusion."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from tablelaw_reference import Reading, RulebookError, State, is_over

from tablelaw.compiled.game import Game, compiled
from tablelaw.judge.blame import blame
from tablelaw.judge.conclusion import RIGHT, WRONG
from tablelaw.judge.evidence import Witness
from tablelaw.judge.referee import Judge, nearest
from tablelaw.judge.result import Failure, Script
from tablelaw.judge.step import examine
from tablelaw.rules.steps import Step


class Symptom(NamedTuple):
    """One wrong step, with the number that it stands for."""

    failure: Failure
    step: Step
    weight: float
    rows: tuple[int, ...]


class Right(NamedTuple):
    step: Step
    weight: float
    rows: tuple[int, ...]


class Review:
    """What the parts that make findings share."""

    def __init__(self, judge: Judge) -> None:
        self.judge, self.book, self.right = judge, judge.book, list[Right]()
        self.weighed = list(judge.seen.evidence.weighted(RIGHT, WRONG))

    def symptoms(self, witness: Witness, weight: float, fixed: Reading) -> list[Symptom]:
        """Judge a step. A right one that has any weight is kept, to tell the wrong ones from."""
        judge, step = self.judge, witness.step
        game = compiled(self.book, fixed).under(self.book.defaults)
        with suppress(RulebookError):
            branch = nearest(
                self.book,
                step,
                judge.readings.branches(game, lambda game: examine(game, step), judge.alive, fixed),
            )
            rows = tuple(branch.result.rows)
            if not branch.result.fault:
                self.right += [Right(step, weight, rows)] if weight else []
            elif self.fairly_reached(witness.script):
                game = game.under(self.book.defaults | judge.readings.pick(branch.mask) | dict(branch.read))
                return [
                    Symptom(self.located(f, witness), step, weight, rows)
                    for f in blame(game, step, branch.result)
                ]
        return []

    @cached_property
    def reading(self) -> dict[str, Any]:
        return {name: self.judge.decided[name] for name in self.book.options if name in self.judge.decided}

    @cached_property
    def _narrowed(self) -> dict[str, Any]:
        """With a value too for each option that has lost some, since those may allow the move."""
        judge, masks = self.judge, self.judge.readings.masks
        narrowed = (name for name in masks if not all(bits & judge.alive for bits in masks[name].values()))
        return self.reading | {name: judge.reading[name] for name in narrowed}

    def located(self, failure: Failure, witness: Witness) -> Failure:
        reading = self._narrowed if failure.kind == "accepted" else self.reading
        return replace(failure, reading=reading, script=witness.script, place=witness.place)

    def fairly_reached(self, script: Script | None) -> bool:
        """Not from a position that the house values found since then rule out."""
        return not (script and script.start and self.judge.steering.conclusion.usual) or self.regular(
            script.start
        )

    @cached_property
    def _odd_deals(self) -> set[int]:
        """The invariants and rows of `positions` that the engine's deals already break."""
        found = set[int]()
        for witness, _ in self.weighed:
            with suppress(RulebookError):
                found |= (
                    self.judge.flaws(witness.step.after)
                    if witness.step.before is None and witness.step.after
                    else set()
                )
        return found

    def regular(self, state: State | None) -> bool:
        """Whether a state has no flaw of its own, so that what goes wrong from it is a fault of its own."""
        decks = {kind.clause for kind in self.book.kinds.values()}

        def regular(game: Game) -> bool:
            assert state
            rows = [row for row in game.violations(state) if row.clause not in decks] + game.unsettled(state)
            return all(row.doubtful or row.edited or row.index in self._odd_deals for row in rows)

        try:
            return (
                state is None
                or is_over(state)
                or any(branch.result for branch in self.judge.branches(regular))
            )
        except RulebookError:
            return False


def line_of(place: str | None) -> int:
    """Of equally plain steps of a trace, the first is shown."""
    return int((place or "0").rpartition(":")[2])
