"""A guess at the engine's reading, kept up while it plays. It chooses moves and positions, and no verdict."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from copy import copy
from typing import Any, NamedTuple, Self, TypeVar

from tablelaw_reference import RulebookError, State, is_over
from tablelaw_reference.model import Effect

from tablelaw.compiled.game import Game, compiled
from tablelaw.judge.grading import compared, is_wrong
from tablelaw.judge.inference import best_fit
from tablelaw.judge.readings import Branch, readings_of
from tablelaw.judge.record import Entry, Record
from tablelaw.judge.reported_draws import Draw
from tablelaw.judge.standard import Standard
from tablelaw.rules.positions import is_position

T = TypeVar("T")


class Guess(NamedTuple):
    fixed: dict[str, Any]
    """A value for every option that is not open."""
    alive: int
    """The open readings that are left."""
    dealt: bool = False
    """Whether the options that come from a deal have been read."""
    met: frozenset[Hashable] = frozenset()
    """The ways in which steps have gone wrong."""


class Seen(NamedTuple):
    """A step, and what it looked like under the guess of its time."""

    entry: Entry
    kind: Hashable
    wrong: Hashable
    """How it went wrong, more broadly than its kind; None if it was right."""


class GuessedReading:
    def __init__(self, standard: Standard) -> None:
        self.standard, self.book, self.readings = standard, standard.book, readings_of(standard.book)
        self.wrong = self.surprises = 0
        """Wrong steps and faults, and those of them that show something new."""
        self.draws: Sequence[Draw] = ()
        """Those that the tables make in the last step."""
        self.seen: list[Seen] | None = None
        """A fork only collects its steps, and leaves it to its parent to guess again."""
        self.uncovered = 0
        """How often a card has come up in a pile that may have no order."""
        self._kinds: Counter[Hashable] = Counter()
        self._kept: list[Entry] = []
        self._in_doubt = False
        self._unsure = {row.index for row in self.book.effects.values() if _may_draw_otherwise(row)}
        self._unordered = [slot.index for slot in self.book.slots if slot.field.unordered]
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
        """The piles that the engine has shown to keep in no order."""

    def fork(self, guess: Guess) -> Self:
        """For one game, which this one can then `absorb`."""
        other = copy(self)
        other.seen, other.wrong, other.surprises = [], 0, 0
        other._take(guess)
        return other

    def absorb(self, seen: Sequence[Seen], guess: Guess) -> None:
        ours = self.guess
        for one in seen:
            self._keep(one)
        self._in_doubt |= not ours.alive & guess.alive
        fixed = ours.fixed if ours.dealt else guess.fixed
        self._take(
            Guess(
                fixed, ours.alive & guess.alive or ours.alive, ours.dealt or guess.dealt, ours.met | guess.met
            )
        )

    def guess_again(self) -> None:
        if self._in_doubt:
            self._in_doubt, fit = False, best_fit(Record(self.standard), self._kept)
            self._take(self.guess._replace(fixed=fit.fixed, alive=fit.alive))

    def branches(self, work: Callable[[Game], T]) -> list[Branch[T]]:
        """Some work under every reading that is left."""
        return list(self.readings.branches(self.game, work, self.alive, self.decided))

    def doubted(self, state: State) -> frozenset[str]:
        """What an engine may correct in a position, since no game may reach it."""
        found = self.branches(lambda game: game.unsettled(state) + game.violations(state))
        return frozenset(name for branch in found for row in branch.result for name in row.doubtful)

    def is_position(
        self, state: State, edited: bool = False, doubtful: bool = True, own: bool = False
    ) -> bool:
        """Whether the engine can be put into a state under every reading, or if its `own`, under one."""
        try:
            found = self.branches(lambda game: is_position(game, state, not edited, doubtful))
        except RulebookError:
            return False
        return (any if own else all)(branch.result for branch in found)

    def note(self, wrong: Hashable) -> None:
        self.wrong += 1
        if wrong not in self.guess.met:
            self.surprises += 1
            self.guess = self.guess._replace(met=self.guess.met | {wrong})

    def follow(self, entry: Entry) -> State:
        """Take in an answered step, and give the state to go on from."""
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
        # Bags go on in the order of arrival. After a wrong step that is lost, and the engine's own
        # order may foretell its draws.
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
        """The first few of each kind, and then ever fewer, so that a frequent kind weighs more."""
        step = seen.entry.step
        if step and step.before and step.after and not seen.wrong:
            self.uncovered += any(len(step.after[at]) < len(step.before[at]) for at in self._unordered)
        self._kinds.update([seen.kind, seen.wrong])
        count, in_doubt = (
            self._kinds[seen.kind],
            bool(seen.wrong) and self._kinds[seen.wrong] in (1, 8, 64, 512),
        )
        if count <= 4 or count.bit_count() == 1 or in_doubt:
            self._kept.append(seen.entry)
        self._in_doubt |= in_doubt

    def _uncovered(self, before: State, after: State) -> list[Draw]:
        """The next top of a pile that has no order is drawn at random."""
        shorter = (at for at in self.orderless if 0 < len(after[at]) < len(before[at]))
        return [Draw(tuple(sorted(after[at])), after[at][-1:], at, at) for at in shorter]


def _may_draw_otherwise(row: Effect) -> bool:
    """Once it has run, a right engine may draw at another moment, and so from other cards."""
    free = any(one.optional and not one.basis.convention for one in row.then)
    return free or (row.basis.convention and row.may_refuse is None)
