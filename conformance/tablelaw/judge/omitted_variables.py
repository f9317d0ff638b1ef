"""Track the values of the variables that an engine leaves out of its states."""

from functools import partial

from tablelaw_reference import RulebookError, Seeded, State

from tablelaw.compiled.game import Game, compiled
from tablelaw.judge.compare_step import completed
from tablelaw.judge.reading_masks import readings_of
from tablelaw.judge.reported_draws import ReportedDraws
from tablelaw.judge.standard import Standard
from tablelaw.rulebook import Rulebook
from tablelaw.rules.compare_states import differences
from tablelaw.rules.steps import Step


class Omitted:
    """Works out the omitted variables of one game from the tables. After a step that no reading explains, a
    variable is unknown until a move sets it without using its old value."""

    def __init__(self, standard: Standard) -> None:
        self._standard, self._fixed, self._lost = standard, standard.usual, frozenset[str]()
        self._reading = standard.book.defaults | standard.usual
        """The most recent reading that reproduced the engine's state."""

    def filled_in(self, step: Step) -> Step:
        book = self._standard.book
        step = step._replace(uncounted=self._lost) if self._lost else step
        if step.after is None or not (names := _variables(book, step)):
            return step
        if step.before is None:
            self._fixed = self._fixed | self._standard.read_from(step.after)[0]
            self._reading |= self._fixed
        elif not step.accepted:
            self._lost = names if differences(book, step.before, step.after) else self._lost
            return step
        game = compiled(book, {}).under(self._reading)
        expected = _expected(step, game)
        if not _fits(book, step, expected):
            readings = readings_of(book)
            found = readings.branches(game, partial(_expected, step), readings.every, self._fixed)
            if not (fitting := next((one for one in found if _fits(book, step, one.result)), None)):
                self._lost = names
                return step._replace(after=completed(book, step, expected)) if expected else step
            self._reading, expected = self._reading | dict(fitting.read), fitting.result
        assert expected
        self._lost = frozenset(name for name in self._lost if not _is_set_afresh(game, step, name))
        return step._replace(after=completed(book, step, expected))


def _variables(book: Rulebook, step: Step) -> frozenset[str]:
    fields = (book.slots[index].field for index in step.omitted)
    return frozenset(field.name for field in fields if field.optional and not field.kind)


def _expected(step: Step, game: Game) -> State | None:
    """Apply the move even if it is illegal, since an engine that accepts it updates its variables too."""
    assert step.after
    chance = ReportedDraws(game.book, step.after)
    try:
        return (
            game.apply(step.before, step.move, chance) if step.before and step.move else game.deal(chance)
        )[0]
    except RulebookError:
        return None


def _fits(book: Rulebook, step: Step, expected: State | None) -> bool:
    return expected is not None and not differences(book, expected, completed(book, step, expected))


def _is_set_afresh(game: Game, step: Step, name: str) -> bool:
    """Whether the move sets a numeric variable to a value that does not depend on its previous value."""
    before, move = step.before, step.move
    assert before and move
    if game.book.fields[name].shape != "number":
        return False
    slots = [slot.index for slot in game.book.slots if slot.field.name == name]
    other = tuple(value + 1 if index in slots else value for index, value in enumerate(before))
    try:
        one, two = (game.apply(state, move, Seeded(0))[0] for state in (before, other))
    except RulebookError:
        return False
    return all(one[index] == two[index] for index in slots)
