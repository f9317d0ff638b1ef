"""Judge step after step: narrow the readings, adopt house values, and keep one failure per cause."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from tablelaw_reference import Game, Move, Reading, Rulebook, RulebookError, State
from tablelaw_reference.functions import started
from tablelaw_reference.options import spell

from tablelaw.judge.blame import changed_by_refusal, without_consequences
from tablelaw.judge.disputes import review, settle
from tablelaw.judge.inference import Inference
from tablelaw.judge.knowledge import Evidence, Knowledge
from tablelaw.judge.mirror import Draw
from tablelaw.judge.readings import Branch, compiled, readings_of
from tablelaw.judge.settings import given_options, read_options, starting_values
from tablelaw.judge.step import Outcome, completed, examine, is_position
from tablelaw.result import Failure, Script, Step

T = TypeVar("T")

REMEMBERED = 2
"""Right steps of each kind."""


class Judge:
    """Holds one engine to one rulebook. It prints nothing and asks the engine nothing."""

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
        self.moves = self.wrong = 0
        self.draws: Sequence[Draw] = ()
        """Those of the last step, if it was right."""
        self._bags = [slot.index for slot in book.slots if slot.field.shape == "bag"]
        self._counters = [slot.index for slot in book.slots if slot.field.shape in ("row", "number")]
        self.resume(Knowledge(starting_values(book, self.given), self.readings.every))

    def resume(self, knowledge: Knowledge) -> None:
        """Go on from this knowledge, or from a change to it."""
        self.knows = knowledge
        self.game = compiled(self.book, knowledge.fixed)
        self.decided = self.readings.decided(knowledge.alive) | knowledge.fixed
        """The options that are beyond doubt."""
        self.reading = self.readings.pick(knowledge.alive) | knowledge.fixed
        self.game.assume(self.reading)

    def fork(self, knowledge: Knowledge) -> "Judge":
        """A judge of the same engine that starts from some knowledge, and collects its news."""
        other = copy(self)
        other.news, other.exercised, other.moves, other.wrong = [], Counter(), 0, 0
        other.resume(knowledge.copy())
        return other

    def branches(self, work: Callable[[Game], T]) -> list[Branch[T]]:
        """Some work under every surviving reading."""
        game, knows = self.game, self.knows
        try:
            return self.readings.branches(game, lambda: work(game), knows.alive, self.decided, knows.relaxed)
        finally:
            game.assume(self.reading)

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
            return all(
                row.index in self.knows.odd_deals or "doubtful" in row.data or row.data.get("edited")
                for row in rows
            )

        try:
            return state[-1] is not None or any(branch.result for branch in self.branches(regular))
        except RulebookError:
            return False

    def stale(self, script: Script | None) -> bool:
        """Whether a position was loaded that house values adopted since then rule out."""
        start = script and script.start
        return bool(start and self.knows.adoptions and not self.regular(start))

    def outcomes(self, step: Step) -> list[Branch[Outcome]]:
        return self.branches(lambda game: examine(game, step))

    def judge(self, step: Step, place: str | None = None) -> State:
        """Judge a step, and give the state to go on from."""
        self.moves += step.move is not None
        wrong = self.wrong
        state = self._weigh(step, lambda: Evidence(step, self.script(), place), counted=True)
        if self.wrong == wrong or self.draws:
            return state
        # The order of arrival is lost, and the engine's own may foretell its draws.
        return tuple(tuple(sorted(v)) if index in self._bags else v for index, v in enumerate(state))

    def learn(self, news: Iterable[Evidence | Failure]) -> None:
        """Take in what a judge found that began with the same knowledge."""
        for item in news:
            if isinstance(item, Failure):
                self.record(item)
            elif not self.stale(item.script):
                self._weigh(item.step, partial(Evidence, *item), counted=False)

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

    def failures(self) -> list[Failure]:
        knows = self.knows
        found = without_consequences(self.book, knows.failures)
        for name, adoption in knows.adoptions.items():
            if name in self.given:
                found |= {failure.id: failure for failure in adoption.failures}
            elif not self.detect:
                rules = (_as_house_rule(self.book, f, name, knows.fixed[name]) for f in adoption.failures)
                found |= {failure.id: failure for failure in rules}
        order = {clause: at for at, clause in enumerate(self.book.clauses)}
        return sorted(found.values(), key=lambda f: (order.get(f.clause, len(order)), f.id))

    def telling(self, failure: Failure) -> bool:
        """Whether a failure names its own cause, and is no mere consequence or coincidence."""
        if failure.house:
            return all(self.knows.adoptions[name].confirmed > 1 for name in failure.house)
        if self.ambiguous(failure):
            return False
        refused = failure.should_accept and failure.step and not failure.step.accepted
        return not (refused or failure.earlier or "/result/" in failure.id)

    def ambiguous(self, failure: Failure) -> bool:
        """Whether the rows of a wrong step turn on a reading that is still open."""
        if failure.step is None or failure.id not in self.knows.disputed:
            return False
        return len({tuple(branch.result.rows) for branch in self.outcomes(failure.step)}) > 1

    def tell(self, evidence: Evidence) -> None:
        """Put a step that changed the knowledge among the news."""
        if self.news is not None and not (self.news and self.news[-1] == evidence):
            self.news.append(evidence)

    def _weigh(self, step: Step, evidence: Callable[[], Evidence], counted: bool) -> State:
        """Most steps are no evidence of anything, so that is put together only when it is needed."""
        before, after = step.before, step.after
        assert after is not None
        self.draws = ()
        if before is None and not self.knows.dealt:
            self._read_options(evidence())
        if before is not None and not step.accepted:
            after = completed(self.book, step, before) if step.omitted else after
            if after != before and (failure := changed_by_refusal(self.book, step._replace(after=after))):
                self.wrong += 1
                if self.record(self.located(failure, evidence())):
                    self.tell(evidence())
                return after
        try:
            found = self.outcomes(step)
        except RulebookError:
            # The tables need have no answer for a state that only a faulty engine gets into.
            if self.knows.failures or self.knows.adoptions:
                return after
            raise
        right = [branch for branch in found if not branch.result.fault]
        if not right:
            return settle(self, evidence(), found) or self._weigh(step, evidence, counted)
        if step.accepted is None:
            return after
        if len(right) < len(found):
            self._narrow(evidence(), right)
        outcome = right[0].result
        rows = tuple(outcome.rows)
        for other in right[1:]:
            rows = tuple(index for index in rows if index in other.result.rows)
        kind = step.move and step.move[0], step.accepted, rows
        self.exercised[kind] += counted
        self._remember(step, kind, evidence)
        self.draws = outcome.draws
        # Bags go on in the order of arrival, so that nothing depends on how the engine lists them.
        ordered, state = outcome.expected or before or after, list(outcome.found or after)
        for index in self._bags if state[-1] is None else ():
            state[index] = ordered[index]
        return tuple(state)

    def _remember(self, step: Step, kind: Any, evidence: Callable[[], Evidence]) -> None:
        """Keep what speaks for or against house values in a right step."""
        knows, after = self.knows, step.after
        assert after
        if knows.adoptions and Inference(self).confirm(step, evidence):
            self.tell(evidence())
        if len(known := knows.memory.get(kind, ())) < REMEMBERED and not evidence().loaded:
            knows.memory[kind] = (*known, Evidence(step))
            self.tell(evidence())
        for index in self._counters if step.accepted and after[-1] is None else ():
            size = after[index] if type(after[index]) is int else started(after[index])
            if size > knows.records.get(index, 0) and not evidence().loaded:
                knows.records[index], knows.memory[index] = size, (Evidence(step),)
                self.tell(evidence())

    def _narrow(self, evidence: Evidence, right: Sequence[Branch[Outcome]]) -> None:
        alive = 0
        for branch in right:
            alive |= branch.mask
        if alive != self.knows.alive:
            self.knows.alive = alive
            self.knows.narrowing.append(evidence)
            self.resume(self.knows)
            self.tell(evidence)
            review(self)

    def _read_options(self, evidence: Evidence) -> None:
        assert evidence.step.after
        values, wrong = read_options(self.book, self.given, evidence.step.after)
        self.knows.dealt = True
        self.knows.fixed |= values
        self.resume(self.knows)
        self.tell(evidence)
        for name, cause in wrong.items():
            clause, self.wrong = self.book.options[name].clause, self.wrong + 1
            failure = Failure(f"{clause}/{name}/deal", clause, f"the deal: {cause}", evidence.step)
            failure = self.located(failure, evidence)
            self.record(
                replace(failure, reading={k: v for k, v in failure.reading.items() if k not in values})
            )


def _as_house_rule(book: Rulebook, failure: Failure, name: str, value: Any) -> Failure:
    """One cause, whichever step first showed it, under its option's clause or a broken invariant's."""
    clause = failure.clause if "/invariant-" in failure.id else book.options[name].clause
    reading = {other: known for other, known in failure.reading.items() if other != name}
    message = f"{failure.message}; {name}={spell(value)} would explain it"
    cause = f"{book.options[name].clause}/{name}/house-rule"
    return replace(failure, id=cause, clause=clause, message=message, house={name: value}, reading=reading)
