"""The values of an option that an engine's steps suggest, and how well its refusals attest one."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from tablelaw_reference import InputError, Move, Reading, Rulebook, State
from tablelaw_reference.functions import started
from tablelaw_reference.model import Option
from tablelaw_reference.options import option_value

from tablelaw.compiled.game import compiled
from tablelaw.judge.conditions import ENOUGH
from tablelaw.judge.evidence import SAMPLE, Evidence
from tablelaw.rules.steps import Step


class HouseValues:
    def __init__(self, book: Rulebook, evidence: Evidence) -> None:
        self.book, self.evidence = book, evidence

    def others(
        self, option: Option, fixed: Reading, wrong: Sequence[Step], steps: Sequence[Step]
    ) -> list[Any]:
        """The other values of an option. Those of a number or a list are worked out from the states."""
        values = list(option.values if option.kind == "house" else option.house)
        if any(
            option.name == size.source
            for field in self.book.fields.values()
            if field.shape == "row"
            for size in field.size
        ):
            values = self._limits(option, fixed, steps)
        elif option.items and not (option.read or option.guess):
            values = [] if all(step.accepted for step in wrong) else self._barred(option, fixed)
        elif not option.values:
            values = [value for step in wrong for value in self._guesses(option, fixed, step)]
        return [value for value, _ in Counter(values).most_common(24) if value != fixed.get(option.name)]

    def _barred(self, option: Option, fixed: Reading) -> list[Any]:
        """The items of a list that each explain a refusal, and those that each explain many."""
        usual = self.book.defaults | dict(fixed) | {option.name: ()}
        counts = {item: self._explained(usual, option.name, (item,)) for item in option.items}
        return [tuple(item for item in counts if counts[item] >= least) for least in (1, ENOUGH)]

    def is_attested(self, usual: Reading, name: str, value: Any) -> bool:
        """Such a value is true of the engine, even where a fault refuses other moves of the same type."""
        option = self.book.options[name]
        parts = [(item,) for item in value] if option.items else [value] if option.values else []
        explained = (self._explained(usual, name, part, of_made_types=True) for part in parts)
        return bool(parts) and all(count >= ENOUGH for count in explained)

    def _explained(self, usual: Reading, name: str, value: Any, of_made_types: bool = False) -> int:
        """The states in which a value bars a move that was refused; none if it bars one that was made."""
        game = compiled(self.book, {})
        without, under = game.under(usual), game.under({**usual, name: value})

        def barred(state: State, move: Move) -> bool:
            with suppress(InputError):
                return not without.objections(state, move) and bool(under.objections(state, move))
            return False

        steps = [witness.step for witness, _ in self.evidence.weighted(SAMPLE, SAMPLE)]
        moves = [(step.accepted, step.before, step.move) for step in steps if step.before and step.move]
        made, refused = ([(s, m) for got, s, m in moves if got is answer] for answer in (True, False))
        types = {move[0] for _, move in made} if of_made_types else self.book.moves
        states = {state for state, move in refused if move[0] in types and barred(state, move)}
        return 0 if not states or any(barred(*one) for one in made) else len(states)

    def _guesses(self, option: Option, fixed: Reading, step: Step) -> list[Any]:
        game, values = compiled(self.book, {}).under(self.book.defaults | dict(fixed)), []
        for state in filter(None, (step.after, step.before)):
            with suppress(InputError):
                guesses = (
                    [game.evaluate(option.read, state)]
                    if option.read
                    else game.evaluate(option.guess, state)
                    if option.guess
                    else ()
                )
                for guess in guesses:
                    with suppress(InputError):
                        values.append(option_value(option, guess))
        return values

    def _limits(self, option: Option, fixed: Reading, steps: Sequence[Step]) -> list[Any]:
        """A deal's slots fix a limit on piles. If a row grows past them, only a refusal shows one."""
        rows = [s.index for s in self.book.slots if any(size.source == option.name for size in s.field.size)]
        states = [(step.before is None, step.after) for step in steps if step.after]
        slots = {len(state[row]) - 1 for dealt, state in states if dealt for row in rows}
        most = max(started(state[row]) for _, state in states for row in rows)
        if len(slots) == 1 and min(slots) >= max(most, option.range[0]):
            return list(slots)
        game = compiled(self.book, {}).under(self.book.defaults | dict(fixed) | {option.name: most})
        for step in steps if option.range[0] <= most else ():
            with suppress(InputError):
                if (
                    step.before
                    and step.move
                    and not step.accepted
                    and {row.clause for row in game.objections(step.before, step.move)} == {option.clause}
                ):
                    return [most]
        return []
