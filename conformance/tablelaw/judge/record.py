"""What is known of one engine so far, and the tables under the readings that survive."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Any, Self, TypeVar

from tablelaw_reference import Move, Reading, Rulebook, RulebookError, State, is_over

from tablelaw.compiled.game import Game, compiled
from tablelaw.judge.knowledge import Evidence, Knowledge
from tablelaw.judge.mirror import Draw
from tablelaw.judge.readings import Branch, readings_of
from tablelaw.judge.result import Failure, Script
from tablelaw.judge.settings import given_options, starting_values
from tablelaw.judge.step import Outcome, examine
from tablelaw.judge.tally import WITNESSES, Tally, answer
from tablelaw.properties import properties
from tablelaw.rules.positions import is_position
from tablelaw.rules.steps import Step

T = TypeVar("T")


class Record:
    """The part of a judge that inference reads and changes."""

    def __init__(
        self,
        book: Rulebook,
        set_options: Reading,
        declared: Mapping[str, Any] | None = None,
        detect: bool = False,
    ) -> None:
        self.book, self.detect, self.readings = book, detect, readings_of(book)
        self.given, self.notes = given_options(book, set_options, declared or {})
        self.script: Callable[[], Script | None] = lambda: None
        """How to get to the step that is being judged."""
        self.news: list[Evidence | Failure] | None = None
        """If a list, it collects what another judge needs in order to learn the same."""
        self.exercised: Counter[Any] = Counter()
        """Steps by their type of move, their answer and their rows; other checks by their clause."""
        self.properties, self.tally = properties(book), Tally()
        self.moves = self.wrong = 0
        self.draws: Sequence[Draw] = ()
        """Those of the last step, if it was right."""
        self._bags = [slot.index for slot in book.slots if slot.field.shape == "bag"]
        self._counters = [slot.index for slot in book.slots if slot.field.shape in ("row", "number")]
        self.resume(Knowledge(starting_values(book, self.given), self.readings.every))

    def resume(self, knowledge: Knowledge) -> None:
        """Go on from this knowledge, or from a change to it."""
        self.knows = knowledge
        self.decided = self.readings.decided(knowledge.alive) | knowledge.fixed
        """The options that are beyond doubt."""
        self.reading = self.readings.pick(knowledge.alive) | knowledge.fixed
        self.game = compiled(self.book, knowledge.fixed).under(self.reading)
        usual = {} if self.detect else {name: one.usual for name, one in knowledge.adoptions.items()}
        self.standard = {
            name: value for name, value in (knowledge.fixed | usual).items() if value is not None
        }
        """What the properties are held to: in a check, no house value that was not asked for."""
        self._standard_game = compiled(self.book, self.standard).under(
            self.book.defaults | self.readings.pick(knowledge.alive)
        )

    def fork(self, knowledge: Knowledge) -> Self:
        """A judge of the same engine that starts from some knowledge, and collects its news."""
        other = copy(self)
        other.news, other.exercised, other.moves, other.wrong = [], Counter(), 0, 0
        other.tally = Tally()
        other.resume(knowledge.copy())
        return other

    def branches(self, work: Callable[[Game], T]) -> list[Branch[T]]:
        """Some work under every surviving reading."""
        return self.readings.branches(self.game, work, self.knows.alive, self.decided, self.knows.relaxed)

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

    def regular(self, state: State) -> bool:
        """Whether a state has no flaw of its own, so that what goes wrong from it is a fault of its own."""
        book = self.book
        decks = {kind.clause for kind in book.kinds.values()}

        def regular(game: Game) -> bool:
            rows = [row for row in game.violations(state) if row.clause not in decks] + game.unsettled(state)
            return all(row.index in self.knows.odd_deals or row.doubtful or row.edited for row in rows)

        try:
            return is_over(state) or any(branch.result for branch in self.branches(regular))
        except RulebookError:
            return False

    def stale(self, script: Script | None) -> bool:
        """Whether a position was loaded that house values adopted since then rule out."""
        start = script and script.start
        return bool(start and self.knows.adoptions and not self.regular(start))

    def count_properties(self, step: Step, evidence: Callable[[], Evidence]) -> None:
        for name, one in self.properties.items():
            if (held := answer(one, step, self._standard_game)) is not None:
                self.tally.steps[name] += 1
                if not held and len(self.tally.witnesses.get(name, ())) < WITNESSES:
                    self.tally.keep(name, [evidence()._replace(step=step)], self.breaks)

    def breaks(self, name: str, step: Step) -> bool:
        """Whether a step breaks a property under every surviving reading."""
        test, knows = partial(answer, self.properties[name], step), self.knows
        mask = self.readings.every if knows.relaxed else knows.alive
        return all(
            one.result is False
            for one in self.readings.branches(self._standard_game, test, mask, self.standard)
        )

    def outcomes(self, step: Step) -> list[Branch[Outcome]]:
        return self.branches(lambda game: examine(game, step))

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
        self.wrong += 1
        failure = Failure(f"{clause}/{cause}", clause, message, step, log=tuple(log), **details)
        failure = replace(failure, reading=self._known_options(), script=script or self.script(), place=place)
        if self.record(failure) and self.news is not None:
            self.news.append(failure)

    def located(self, failure: Failure, evidence: Evidence) -> Failure:
        return replace(failure, reading=self._known_options(), script=evidence.script, place=evidence.place)

    def _known_options(self) -> dict[str, Any]:
        return {name: self.decided[name] for name in self.book.options if name in self.decided}

    def record(self, failure: Failure) -> bool:
        """Keep a failure if it is the first of its cause, or makes a plainer case."""
        known = self.knows.failures.get(failure.id)
        kept = known and (failure.script is None or self._clutter(known) <= self._clutter(failure))
        if kept or self.stale(failure.script):
            return False
        self.knows.failures[failure.id] = failure
        return True

    def _clutter(self, failure: Failure) -> tuple[bool, int, int]:
        """A state that an earlier fault has spoilt makes the worst case, since it cannot be loaded."""
        before = failure.step.before if failure.step else None
        spoilt = before is not None and not self.is_position(before, own=True)
        return spoilt, len(failure.differing), failure.steps

    def tell(self, evidence: Evidence) -> None:
        """Put a step that changed the knowledge among the news."""
        if self.news is not None and not (self.news and self.news[-1] == evidence):
            self.news.append(evidence)
