"""Observe an engine's steps, and keep the conclusion so far, by which the next ones are chosen."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field, replace
from functools import partial, reduce
from operator import or_
from typing import Any, Self, TypeVar

from tablelaw_reference import Move, Reading, Rulebook, RulebookError, State, is_over
from tablelaw_reference.functions import started

from tablelaw.compiled.game import Game, compiled
from tablelaw.judge.aspects import NO_ANSWER, wrong_aspects
from tablelaw.judge.blame import changed_by_refusal
from tablelaw.judge.conclusion import Conclusion, Weigher
from tablelaw.judge.conventions import departed_from
from tablelaw.judge.evidence import Evidence, Sort, Witness
from tablelaw.judge.mirror import Draw, Mirror
from tablelaw.judge.readings import Branch, readings_of
from tablelaw.judge.result import Failure, Script
from tablelaw.judge.settings import given_options, read_options, starting_values
from tablelaw.judge.stale import Stale
from tablelaw.judge.step import Outcome, completed, examine
from tablelaw.judge.tally import WITNESSES, Tally, answer
from tablelaw.properties import properties
from tablelaw.rules.compare import unequal
from tablelaw.rules.invariants import hides_others
from tablelaw.rules.positions import is_position
from tablelaw.rules.seating import reseated
from tablelaw.rules.steps import Step

T = TypeVar("T")


@dataclass
class Observations:
    """All that a judge has seen, as plain data that a worker can send back."""

    evidence: Evidence = field(default_factory=Evidence)
    faults: dict[str, Failure] = field(default_factory=dict)
    """Failures that no reading bears on, such as a crash, by their ids."""
    tally: Tally = field(default_factory=Tally)
    exercised: Counter[Any] = field(default_factory=Counter)
    """Right steps by their type of move, their answer and their rows; other checks by their clause."""
    probes: Counter[tuple[int, bool, bool]] = field(default_factory=Counter)
    """Moves that break one row: by the row, whether they are `tempting`, and whether they were skipped."""
    moves: int = 0


@dataclass(frozen=True)
class Steering:
    """What a game starts from. It decides which steps are made, and no finding."""

    conclusion: Conclusion
    dealt: bool = False
    """Whether the options that come from an opening state have been read."""
    known: frozenset[Hashable] = frozenset()
    """The wrong aspects and the faults that have been seen."""


class Judge:
    """Holds one engine to one rulebook. It prints nothing and asks the engine nothing."""

    def __init__(
        self,
        book: Rulebook,
        set_options: Reading,
        declared: Mapping[str, Any] | None = None,
        detect: bool = False,
    ) -> None:
        self.given, self.notes = given_options(book, set_options, declared or {})
        self.book = book = book.under({name: setting.value for name, setting in self.given.items()})
        self.detect, self.readings, self._named = detect, readings_of(book), (set_options, declared)
        self.script: Callable[[], Script | None] = lambda: None
        """How to get to the step that is being judged."""
        self.properties, self.weigher = properties(book), Weigher(book, self.given)
        self.seen, self.whole = Observations(), True
        """A fork has not seen the `whole` run, so it draws no conclusion."""
        self.wrong = self.surprises = 0
        """Wrong steps, and those of them that show something new."""
        self.draws: Sequence[Draw] = ()
        """Those that the tables make in the last step."""
        self._stale, self._last, self._excused = Stale(), State(), False
        self._conventions = {index for index, row in book.effects.items() if row.basis.convention}
        self._answered: tuple[State | None, Game] | None = None
        self._answers: dict[str, bool | None] = {}
        """Of the properties in the last state, which a refused move leaves as it was."""
        self._bags = [slot.index for slot in book.slots if slot.field.shape == "bag"]
        self._highest = {slot.index: 0 for slot in book.slots if slot.field.shape in ("row", "number")}
        self._settled, self.disputed = True, False
        """Whether any step has been wrong under the readings of its time."""
        self.steer(Steering(Conclusion(starting_values(book, self.given), self.readings.every)))

    def steer(self, steering: Steering) -> None:
        self.steering = steering
        self.fixed, self.alive, usual, _ = steering.conclusion
        self.decided = self.readings.decided(self.alive) | self.fixed
        """The options that are beyond doubt."""
        self.reading = self.readings.pick(self.alive) | self.fixed
        self.game = compiled(self.book, self.fixed).under(self.reading)
        self.orderless = [
            slot.index
            for slot in self.book.slots
            if slot.field.unordered and self.game.evaluate(slot.field.unordered)
        ]
        """The piles that the engine has shown to keep in no order."""
        self.standard = {
            k: v for k, v in (self.fixed | ({} if self.detect else usual)).items() if v is not None
        }
        """What the properties are held to: in a check, no house value that was not asked for."""
        self._standard_game = compiled(self.book, self.standard).under(
            self.book.defaults | self.readings.pick(self.alive)
        )

    def for_deal(self, opening: Any) -> "Judge | None":
        """The judge to go on with, if a first deal, as JSON, has a number of players that nobody named."""
        book = None if self.steering.dealt or "players" in self.given else reseated(self.book, opening)
        if book is None:
            return None
        other = Judge(book, *self._named, self.detect)
        other.seen.faults, other.weigher.held = self.seen.faults, self.weigher.held
        return other

    def fork(self, steering: Steering) -> Self:
        """A judge of one game of the same engine, whose observations this one can `absorb`."""
        other = copy(self)
        other.seen, other.whole, other.wrong, other.surprises = Observations(), False, 0, 0
        other._highest = dict.fromkeys(self._highest, 0)
        other.steer(steering)
        return other

    def absorb(self, seen: Observations, steering: Steering) -> None:
        ours, alive = self.seen, self.alive & steering.conclusion.alive
        ours.evidence.absorb(seen.evidence)
        ours.exercised.update(seen.exercised)
        ours.probes += seen.probes
        ours.moves += seen.moves
        ours.tally.steps += seen.tally.steps
        for failure in seen.faults.values():
            self._record(failure)
        for name, witnesses in seen.tally.witnesses.items():
            ours.tally.keep(name, witnesses, self.breaks)
        # While every step is right, the readings that are left are all that there is to conclude.
        self.disputed |= not alive or any(sort.wrong for sort in seen.evidence)
        self._settled = not self.disputed
        fixed = self.fixed if self.steering.dealt else steering.conclusion.fixed
        conclusion = self.steering.conclusion._replace(fixed=fixed, alive=alive or self.alive)
        self.steer(
            Steering(conclusion, self.steering.dealt or steering.dealt, self.steering.known | steering.known)
        )

    def settle(self) -> None:
        """Draw the conclusion from all the evidence so far."""
        if self.whole and not self._settled:
            self._settled = True
            self.steer(replace(self.steering, conclusion=self.weigher.conclude(self.seen.evidence)))

    def branches(self, work: Callable[[Game], T]) -> list[Branch[T]]:
        """Some work under every surviving reading."""
        return self.readings.branches(self.game, work, self.alive, self.decided)

    def allows(self, state: State, move: Move) -> bool | None:
        """Whether a move is legal; None if the surviving readings differ."""
        answers = {b.result for b in self.branches(lambda game: not game.objections(state, move))}
        return answers.pop() if len(answers) == 1 else None

    def flaws(self, state: State) -> set[int]:
        """The invariants and rows of `positions` that a state breaks under some surviving reading."""
        found = self.branches(lambda game: game.unsettled(state) + game.violations(state))
        return {row.index for branch in found for row in branch.result}

    def is_position(
        self, state: State, edited: bool = False, doubtful: bool = True, own: bool = False
    ) -> bool:
        """Whether the engine can be put into a state under every reading, or if its `own`, under one."""
        try:
            found = self.branches(lambda game: is_position(game, state, not edited, doubtful))
        except RulebookError:
            return False
        return (any if own else all)(branch.result for branch in found)

    def judge(self, step: Step, place: str | None = None) -> State:
        """Observe a step, and give the state to go on from."""

        def witness() -> Witness:
            return Witness(step, self.script(), place)

        self.seen.moves += step.move is not None
        self.draws, self._excused, wrong = (), False, self.wrong
        if step.before != self._last:
            self._stale = Stale()
        state = self._observe(step, witness)
        self._settled = not self.disputed
        if step.accepted is not None and not self._excused:
            self._count_properties(
                step._replace(after=completed(self.book, step, state)) if step.omitted else step, witness
            )
        if self.wrong > wrong or self._excused:
            # The order of arrival is lost, and the engine's own may foretell its draws.
            state = tuple(tuple(sorted(v)) if index in self._bags else v for index, v in enumerate(state))
        self._last = state
        return state

    def fault(
        self,
        clause: str,
        cause: str,
        message: str,
        step: Step | None = None,
        place: str | None = None,
        log: Sequence[str] = (),
        script: Script | None = None,
        **details: Any,
    ) -> None:
        """Record a failure that is no disagreement of a step with the tables."""
        failure = Failure(f"{clause}/{cause}", clause, message, step, log=tuple(log), **details)
        self._note({failure.id})
        self._record(replace(failure, script=script or self.script(), place=place))

    def breaks(self, name: str, step: Step) -> bool:
        """Whether a step breaks a property under every surviving reading."""
        test = partial(answer, self.properties[name], step)
        return all(
            one.result is False
            for one in self.readings.branches(self._standard_game, test, self.alive, self.standard)
        )

    def clutter(self, failure: Failure) -> tuple[bool, int, int]:
        """A state that an earlier fault has spoilt makes the worst case, since it cannot be loaded."""
        before = failure.step.before if failure.step else None
        return (
            before is not None and not self.is_position(before, own=True),
            len(failure.differing),
            failure.steps,
        )

    def _record(self, failure: Failure) -> None:
        known = self.seen.faults.get(failure.id)
        if not known or (failure.script and self.clutter(failure) < self.clutter(known)):
            self.seen.faults[failure.id] = failure

    def _note(self, wrong: set[Hashable] | frozenset[Hashable]) -> None:
        self.wrong += 1
        if not wrong <= self.steering.known:
            self.surprises += 1
            self.steering = replace(self.steering, known=self.steering.known | wrong)

    def _observe(self, step: Step, witness: Callable[[], Witness]) -> State:
        before, after = step.before, step.after
        assert after is not None
        if before is None and not self.steering.dealt:
            fixed = self.fixed | read_options(self.book, self.given, after)[0]
            self.steer(
                replace(self.steering, dealt=True, conclusion=self.steering.conclusion._replace(fixed=fixed))
            )
        if before is not None and not step.accepted:
            after = completed(self.book, step, before) if step.omitted else after
            if after != before and (failure := changed_by_refusal(self.book, step._replace(after=after))):
                self._note({failure.id})
                self._record(replace(failure, script=self.script(), place=witness().place))
                self._stale = self._stale.after(self.book, step)
                return after
        try:
            found = self.branches(lambda game: examine(game, step))
        except RulebookError:
            # The tables need have no answer for a state that only a faulty engine gets into.
            if not self.steering.known:
                raise
            self.seen.evidence.add(Sort(step.move_type, step.accepted, (), NO_ANSWER), step, witness)
            return after
        if right := [branch for branch in found if not branch.result.fault]:
            return self._right(step, right, len(right) < len(found), witness)
        return self._wrong(step, found, witness)

    def _right(
        self, step: Step, right: list[Branch[Outcome]], narrows: bool, witness: Callable[[], Witness]
    ) -> State:
        outcome, after = right[0].result, step.after
        assert after is not None
        rows = (
            tuple(index for index in outcome.rows if all(index in other.result.rows for other in right[1:]))
            if right[1:]
            else tuple(outcome.rows)
        )
        if step.before and step.move and not step.accepted and len(rows) == 1:
            row = self.book.conditions[rows[0]]
            tempting = bool(row.tempting and self.game.evaluate(row.tempting, step.before, step.move))
            if step.accepted is None or not hides_others(self.book, step.move[0], row):
                self.seen.probes[row.index, tempting, step.accepted is None] += 1
        if step.accepted is None:
            return after
        sort = Sort(step.move_type, step.accepted, rows)
        self.seen.exercised[sort[:3]] += 1
        if narrows:
            alive = reduce(or_, (branch.mask for branch in right))
            self.steer(replace(self.steering, conclusion=self.steering.conclusion._replace(alive=alive)))
            sort = sort._replace(mark=frozenset(self.decided.items()) | {alive})
        # A limit or a target that is lower than the highest value seen is ruled out by that step alone.
        for index, highest in self._highest.items() if step.accepted and not is_over(after) else ():
            if (size := after[index] if type(after[index]) is int else started(after[index])) > highest:
                self._highest[index] = size
                self.seen.evidence.add(Sort(None, None, (), mark=(index, size)), step, partial(Witness, step))
        # The way to a right step is kept only where it may have to be shown beside a wrong one.
        self.seen.evidence.add(
            sort, step, witness if narrows or self.whole or not step.move else partial(Witness, step)
        )
        self.draws = outcome.draws
        if step.before and step.accepted:
            if self._stale.names:
                self._stale = self._stale.refreshed(self.game, step._replace(move=outcome.move))
            # Where a convention holds, an engine may draw at another moment, and so from other cards.
            self.draws = (
                [*self.draws, *self._uncovered(step.before, after)]
                if self._conventions.isdisjoint(rows)
                else ()
            )
        # Bags go on in the order of arrival, so that nothing depends on how the engine lists them.
        ordered, state = outcome.expected or step.before or after, list(outcome.found or after)
        for index in self._bags if not is_over(after) else ():
            state[index] = ordered[index]
        if not step.accepted and step.omitted and step.before:
            return completed(self.book, step._replace(after=tuple(state)), step.before)
        return tuple(state)

    def _uncovered(self, before: State, after: State) -> list[Draw]:
        """The next top of a pile that has no order is drawn at random."""
        shorter = (at for at in self.orderless if 0 < len(after[at]) < len(before[at]))
        return [Draw(tuple(sorted(after[at])), after[at][-1:], at, at) for at in shorter]

    def _wrong(self, step: Step, found: list[Branch[Outcome]], witness: Callable[[], Witness]) -> State:
        branch = nearest(self.book, step, found)
        outcome, game = branch.result, self.game.under(self.readings.pick(branch.mask) | dict(branch.read))
        after = outcome.found or self._with_omitted(step)
        self.draws = outcome.draws
        self._excused = any(self._stale.may_explain(self.book, step, one.result) for one in found)
        if self._excused or self._in_doubt(outcome):
            return after
        if outcome.fault not in ("refused", "invariant"):
            self._stale = self._stale.after(self.book, step)
        wrong = wrong_aspects(game, step, outcome)
        self._note(wrong)
        if outcome.fault == "invariant" and outcome.expected:
            # Every row was compared, and did as it should.
            self.seen.exercised[step.move_type, True, tuple(outcome.rows)] += 1
        # What is wrong under one value of a number says little of the next, so each has a sample of its own.
        mark = frozenset((name, self.fixed[name]) for name in self.steering.conclusion.usual) or None
        count = self.seen.evidence.add(
            Sort(step.move_type, step.accepted, tuple(outcome.rows), wrong, mark), step, witness
        )
        self.disputed = True
        if count in (1, 4, 16, 64):
            self._settled = False
            self.settle()
        return after

    def _with_omitted(self, step: Step) -> State:
        """An engine that lets an illegal move through will have counted it as it counts any other."""
        assert step.before and step.move and step.after
        expected = step.before
        with suppress(RulebookError):
            if step.accepted:
                expected, _ = self.game.apply(step.before, step.move, Mirror(self.book, step.after))
        return completed(self.book, step, expected)

    def _in_doubt(self, outcome: Outcome) -> bool:
        """Whether the engine merely put right a position that no game may reach."""
        book, script = self.book, self.script()
        if (
            not (script and script.start and outcome.expected and outcome.found)
            or outcome.fault == "conservation"
        ):
            return False
        doubted = {name for index in self.flaws(script.start) for name in book.conditions[index].doubtful}
        return any(
            book.slots[at].field.name in doubted for at in unequal(book, outcome.expected, outcome.found)
        )

    def _count_properties(self, step: Step, witness: Callable[[], Witness]) -> None:
        tally, game = self.seen.tally, self._standard_game
        if self._answered != (step.after, game):
            self._answered, self._answers = (step.after, game), {}
        for name, one in self.properties.items():
            if not (one.of_state and name in self._answers):
                self._answers[name] = answer(one, step, game)
            if (held := self._answers[name]) is not None:
                tally.steps[name] += 1
                if not held and len(tally.witnesses.get(name, ())) < WITNESSES:
                    tally.keep(name, [witness()._replace(step=step)], self.breaks)


def nearest(book: Rulebook, step: Step, found: list[Branch[Outcome]]) -> Branch[Outcome]:
    """The likeliest reading: one under which it only departs, or the move is legal and few zones differ."""
    return min(
        found,
        key=lambda branch: (
            bool(branch.result.fault),
            bool(branch.result.fault) and not departed_from(book, step, branch.result),
            branch.result.fault == "accepted",
            len(branch.result.differing),
        ),
    )
