"""A running guess at the engine's reading. It guides the choice of moves and positions, never the verdict."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from copy import copy
from typing import Any, NamedTuple, Self, TypeVar

from tablelaw_reference import RulebookError, State, is_over
from tablelaw_reference.model import Effect

from tablelaw.compiled.game import Game, compiled
from tablelaw.judge.coverage import uncovered
from tablelaw.judge.grading import compared, is_wrong
from tablelaw.judge.infer_reading import best_fit
from tablelaw.judge.reading_masks import Branch, readings_of
from tablelaw.judge.record import Entry, Record
from tablelaw.judge.reported_draws import Draw
from tablelaw.judge.standard import Standard
from tablelaw.rules.valid_positions import is_position

T = TypeVar("T")


class Guess(NamedTuple):
    fixed: dict[str, Any]
    """A value for every option that is not open."""
    alive: int
    """A bitmask of the readings of the open options that still fit the engine's steps."""
    dealt: bool = False
    """Whether the options that can be read from a deal have been read."""
    met: frozenset[Hashable] = frozenset()
    """Each kind of wrong step or fault seen so far: a `Seen.wrong`, a failure id or (clause, move type)."""


class Seen(NamedTuple):
    """A step, and how it was classified under the guess at that time."""

    entry: Entry
    kind: Hashable
    wrong: Hashable
    """For a wrong step: its move type, its sort of fault, and the fields that differ or else its first row.
    Steps of several `kind`s may share this value. None if the step was right."""


class GuessedReading:
    def __init__(self, standard: Standard) -> None:
        self.standard, self.book, self.readings = standard, standard.book, readings_of(standard.book)
        self.wrong = self.new_errors = 0
        """`wrong` counts the wrong steps and faults. `new_errors` counts those of a kind not seen before."""
        self.draws: Sequence[Draw] = ()
        """The random draws that the tables made in the last step."""
        self.seen: list[Seen] | None = None
        """In a copy made by `fork`, the steps to pass to the original's `absorb`. None in the original."""
        self.uncovered = 0
        """How many right steps uncovered a buried card in a pile that the rulebook marks `unordered`."""
        self._kinds: Counter[Hashable] = Counter()
        self._kept: list[Entry] = []
        self._needs_refit = False
        self._unsure = {row.index for row in self.book.effects.values() if _may_draw_otherwise(row)}
        self._bags = [slot.index for slot in self.book.slots if slot.field.shape == "bag"]
        self._take(Guess(standard.usual | standard.pinned, self.readings.every))

    def _take(self, guess: Guess) -> None:
        self.guess, self.alive = guess, guess.alive
        self.decided = self.readings.decided(self.alive) | guess.fixed
        self.reading = self.readings.pick(self.alive) | guess.fixed
        self.game = compiled(self.book, guess.fixed).under(self.reading)
        self.orderless = [
            slot.index
            for slot in self.book.slots
            if slot.field.unordered and self.game.evaluate(slot.field.unordered)
        ]
        """The slots whose piles are unordered under the guessed reading."""

    def fork(self, guess: Guess) -> Self:
        """A copy for one game. Pass the copy's steps and guess to `absorb` afterwards."""
        other = copy(self)
        other.seen, other.wrong, other.new_errors = [], 0, 0
        other._take(guess)
        return other

    def absorb(self, seen: Sequence[Seen], guess: Guess) -> None:
        ours = self.guess
        for one in seen:
            self._keep(one)
        self._needs_refit |= not ours.alive & guess.alive
        fixed, alive = ours.fixed if ours.dealt else guess.fixed, ours.alive & guess.alive or ours.alive
        self._take(Guess(fixed, alive, ours.dealt or guess.dealt, ours.met | guess.met))

    def guess_again(self) -> None:
        if self._needs_refit:
            self._needs_refit, fit = False, best_fit(Record(self.standard), self._kept)
            self._take(self.guess._replace(fixed=fit.fixed, alive=fit.alive))

    def branches(self, work: Callable[[Game], T]) -> list[Branch[T]]:
        """Run `work` under every reading that still fits the engine's steps."""
        return list(self.readings.branches(self.game, work, self.alive, self.decided))

    def doubted(self, state: State) -> frozenset[str]:
        """Return the fields that an engine may alter when it loads `state`: those listed under `doubtful` in
        the rows that `state` breaks. A real game may never reach a state that breaks such a row."""
        found = self.branches(lambda game: game.unsettled(state) + game.violations(state))
        return frozenset(name for branch in found for row in branch.result for name in row.doubtful)

    def is_position(
        self, state: State, edited: bool = False, doubtful: bool = True, own: bool = False
    ) -> bool:
        """Whether a state can be loaded under every reading that still fits the engine. With `own`, for a
        state from the engine's own game, one such reading is enough."""
        try:
            found = self.branches(lambda game: is_position(game, state, not edited, doubtful))
        except RulebookError:
            return False
        return (any if own else all)(branch.result for branch in found)

    def note(self, wrong: Hashable) -> None:
        self.wrong += 1
        if wrong not in self.guess.met:
            self.new_errors += 1
            self.guess = self.guess._replace(met=self.guess.met | {wrong})

    def follow(self, entry: Entry) -> State:
        """Update the guess with a step that the engine answered, and return the state to continue from."""
        step = entry.step
        assert step and step.after
        if step.before is None and not self.guess.dealt:
            read = self.standard.read_from(step.after)[0]
            self._take(self.guess._replace(fixed=self.guess.fixed | read | self.standard.pinned, dealt=True))
        found = self.branches(lambda game: compared(game, entry))
        right = [branch for branch in found if not is_wrong(branch.result)]
        outcome, state = (right or found)[0].result, list(step.after)
        kind: Hashable = step.move_type, step.accepted, tuple(outcome.rows), outcome.fault, outcome.differing
        if right and len(right) < len(found):
            self._take(self.guess._replace(alive=sum(branch.mask for branch in right)))
            kind = kind, self.alive
        self.draws = outcome.draws
        wrong = None
        if not right:
            fields = frozenset(self.book.slots[index].field.name for index in outcome.differing)
            self.note(wrong := (step.move_type, outcome.fault, fields or tuple(outcome.rows[:1])))
        elif step.before and step.accepted:
            plain = self._unsure.isdisjoint(outcome.rows) and not outcome.fault
            self.draws = [*self.draws, *self._uncovered(step.before, step.after)] if plain else ()
        # Keep the cards of each bag in the order in which they arrived. After a wrong step that order is
        # unknown, so sort them. The engine's own order is not used, since it may predict the engine's draws.
        for index in self._bags if not is_over(step.after) else ():
            arrived = outcome.expected or step.before or step.after
            state[index] = tuple(sorted(state[index])) if outcome.fault else arrived[index]
        if self.seen is None:
            self._keep(Seen(entry, kind, wrong))
            self.guess_again()
        else:
            self.seen.append(Seen(entry, kind, wrong))
        return tuple(state)

    def _keep(self, seen: Seen) -> None:
        """Keep a sample of the steps to infer the reading from: of each kind, the first four, then the 8th,
        the 16th and so on. The sample stays small, and a frequent kind still weighs more than a rare one."""
        if seen.entry.step and not seen.wrong:
            self.uncovered += len(uncovered(self.book, seen.entry.step))
        self._kinds.update([seen.kind, seen.wrong])
        count = self._kinds[seen.kind]
        needs_refit = bool(seen.wrong) and self._kinds[seen.wrong] in (1, 8, 64, 512)
        if count <= 4 or count.bit_count() == 1 or needs_refit:
            self._kept.append(seen.entry)
        self._needs_refit |= needs_refit

    def _uncovered(self, before: State, after: State) -> list[Draw]:
        """Treat each new top card of an unordered pile as a random draw."""
        shorter = (at for at in self.orderless if 0 < len(after[at]) < len(before[at]))
        return [Draw(tuple(sorted(after[at])), after[at][-1:], at, at) for at in shorter]


def _may_draw_otherwise(row: Effect) -> bool:
    """Whether the row lets a correct engine draw at another moment than the tables do. Such a draw may come
    from other cards, so the fairness tests leave it out."""
    free = any(one.optional and not one.basis.convention for one in row.then)
    return free or (row.basis.convention and row.may_refuse is None)
