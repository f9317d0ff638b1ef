"""Judge step after step: narrow the readings, adopt house values, and keep one failure per cause."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import replace
from typing import Any, TypeVar

from tablelaw_reference import Game, Move, Reading, Rulebook, RulebookError, State
from tablelaw_reference.functions import started
from tablelaw_reference.options import spell

from tablelaw.judge.blame import blame, changed_by_refusal, without_consequences
from tablelaw.judge.compare import unequal
from tablelaw.judge.inference import Inference
from tablelaw.judge.knowledge import Evidence, Knowledge
from tablelaw.judge.mirror import Draw, Mirror
from tablelaw.judge.readings import Branch, compiled, readings_of
from tablelaw.judge.settings import given_options, read_options, starting_values
from tablelaw.judge.step import Outcome, completed, examine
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

    def flaws(self, state: State, edited: bool = False) -> set[int]:
        """The invariants and rows of `positions` that a state breaks under some surviving reading."""
        found = self.branches(lambda game: game.unsettled(state) + game.violations(state))
        return {row.index for b in found for row in b.result if edited or not row.data.get("edited")}

    def is_position(self, state: State, edited: bool = False, doubtful: bool = True) -> bool:
        """Whether the engine can be put into a state, whichever of the readings it plays by."""
        try:
            flaws = self.flaws(state, edited) if state[-1] is None else None
        except RulebookError:
            return False
        return flaws is not None and all(doubtful and "doubtful" in self.book.rows[i].data for i in flaws)

    def judge(self, step: Step, place: str | None = None) -> State:
        """Judge a step, and give the state to go on from."""
        self.moves += step.move is not None
        wrong, state = self.wrong, self._weigh(step, place, self.script, counted=True)
        if self.wrong == wrong or self.draws:
            return state
        # The order of arrival is lost, and the engine's own may foretell its draws.
        return tuple(tuple(sorted(v)) if index in self._bags else v for index, v in enumerate(state))

    def learn(self, news: Iterable[Evidence | Failure]) -> None:
        """Take in what a judge found that began with the same knowledge."""
        for item in news:
            if isinstance(item, Failure):
                self.record(item)
            elif not self._stale(item.script):
                self._weigh(item.step, item.place, lambda script=item.script: script, counted=False)  # type: ignore[misc]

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
        failure = self.located(failure, Evidence(step, script or self.script(), place))  # type: ignore[arg-type]
        if self.record(failure) and self.news is not None:
            self.news.append(failure)

    def located(self, failure: Failure, evidence: Evidence) -> Failure:
        reading = {name: self.decided[name] for name in self.book.options if name in self.decided}
        return replace(failure, reading=reading, script=evidence.script, place=evidence.place)

    def record(self, failure: Failure) -> bool:
        """Keep a failure if it is the first or the plainest of its cause."""
        known = self.knows.failures.get(failure.id)
        if (
            known and (len(known.differing), known.steps) <= (len(failure.differing), failure.steps)
        ) or self._stale(failure.script):
            return False
        self.knows.failures[failure.id] = failure
        return True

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
        return not (failure.earlier or (failure.should_accept and failure.step and not failure.step.accepted))

    def _stale(self, script: Script | None) -> bool:
        """Whether a position was loaded that house values adopted since then rule out."""
        start = script and script.start
        return bool(start and self.knows.adoptions and not self._regular(start))

    def review(self) -> None:
        """After a change of house values, judge each failure again."""
        knows = self.knows
        for failure in list(knows.failures.values()):
            if failure.id in knows.disputed or self._stale(failure.script):
                del knows.failures[failure.id]
            if failure.id in knows.disputed and failure.step:
                knows.disputed.discard(failure.id)
                with suppress(RulebookError):
                    found = self.branches(lambda game, step=failure.step: examine(game, step))  # type: ignore[misc]
                    if all(branch.result.fault for branch in found):
                        self._dispute(
                            self._blamed(Evidence(failure.step, failure.script, failure.place), found)
                        )

    def _weigh(
        self, step: Step, place: str | None, script: Callable[[], Script | None], counted: bool
    ) -> State:
        knows, before, after = self.knows, step.before, step.after
        assert after is not None
        self.draws = ()
        if before is None and not knows.dealt:
            self._read_options(Evidence(step, script(), place))
        if before is not None and not step.accepted:
            after = completed(self.book, step, before) if step.omitted else after
            if after != before and (failure := changed_by_refusal(self.book, step._replace(after=after))):
                self.wrong += 1
                if self.record(self.located(failure, Evidence(step, script(), place))):
                    self._tell(Evidence(step, script(), place))
                return after
        try:
            found = self.branches(lambda game: examine(game, step))
        except RulebookError:
            # The tables need have no answer for a state that only a faulty engine gets into.
            if knows.failures or knows.adoptions:
                return after
            raise
        right = [branch for branch in found if not branch.result.fault]
        if not right:
            return self._disagree(Evidence(step, script(), place), found, after, counted)
        if step.accepted is None and before is not None:
            return after
        outcome = right[0].result
        if len(right) < len(found):
            self._narrow(Evidence(step, script(), place), right)
        rows = tuple(outcome.rows)
        for other in right[1:]:
            rows = tuple(index for index in rows if index in other.result.rows)
        kind = step.move and step.move[0], step.accepted is not False, rows
        self.exercised[kind] += counted
        if len(knows.memory.get(kind, ())) < REMEMBERED:
            self._remember(kind, Evidence(step, script(), place))
        if knows.adoptions and Inference(self).confirm(step, lambda: Evidence(step, script(), place)):
            self._tell(Evidence(step, script(), place))
        for index in self._counters if step.accepted and after[-1] is None else ():
            size = after[index] if type(after[index]) is int else started(after[index])
            if (
                size > knows.records.get(index, 0)
                and not (evidence := Evidence(step, script(), place)).loaded
            ):
                knows.records[index], knows.memory[index] = size, (Evidence(step),)
                self._tell(evidence)
        self.draws = outcome.draws
        # Bags go on in the order of arrival, so that nothing depends on how the engine lists them.
        ordered, state = outcome.expected or before, list(outcome.found or after)
        for index in self._bags if ordered and state[-1] is None else ():
            state[index] = ordered[index]  # type: ignore[index]
        return tuple(state)

    @contextmanager
    def _quiet(self) -> Iterator[None]:
        """For steps that a judge who takes in the news will come to by itself."""
        news, self.news = self.news, None
        try:
            yield
        finally:
            self.news = news

    def _tell(self, evidence: Evidence) -> None:
        if self.news is not None and not (self.news and self.news[-1] == evidence):
            self.news.append(evidence)

    def _remember(self, kind: Any, evidence: Evidence) -> None:
        if not evidence.loaded:
            self.knows.memory[kind] = (*self.knows.memory.get(kind, ()), Evidence(evidence.step))
            self._tell(evidence)

    def _narrow(self, evidence: Evidence, right: Sequence[Branch[Outcome]]) -> None:
        alive = 0
        for branch in right:
            alive |= branch.mask
        if alive != self.knows.alive:
            self.knows.alive = alive
            self.knows.narrowing.append(evidence)
            self.resume(self.knows)
            self._tell(evidence)

    def _read_options(self, evidence: Evidence) -> None:
        assert evidence.step.after
        values, wrong = read_options(self.book, self.given, evidence.step.after)
        self.knows.dealt = True
        self.knows.fixed |= values
        self.resume(self.knows)
        self._tell(evidence)
        for name, cause in wrong.items():
            clause, self.wrong = self.book.options[name].clause, self.wrong + 1
            failure = Failure(f"{clause}/{name}/deal", clause, f"the deal: {cause}", evidence.step)
            failure = self.located(failure, evidence)
            self.record(
                replace(failure, reading={k: v for k, v in failure.reading.items() if k not in values})
            )

    def _disagree(
        self, evidence: Evidence, found: list[Branch[Outcome]], after: State, counted: bool
    ) -> State:
        step, knows = evidence.step, self.knows
        outcome = min(found, key=_distance).result
        after = outcome.found or (self._after_illegal(step) if step.accepted else after)
        if self._in_doubt(evidence, outcome):
            return after
        self.wrong += 1
        if step.before is None:
            with suppress(RulebookError):
                knows.odd_deals |= self.flaws(after)
        elif knows.failures and not self._regular(step.before):
            return after
        failures = self._blamed(evidence, found)
        inference = Inference(self)
        if outcome.fault != "conservation":
            if inference.adopt(evidence, failures[0].id):
                self._tell(evidence)
                return self._weigh(step, evidence.place, lambda: evidence.script, counted)
            if inference.changed_reading(evidence, failures[0].id):
                self._tell(evidence)
                return after
        contradicts, unexplained = inference.contradict(step)
        if unexplained:
            self._tell(evidence)
            with self._quiet():
                after = self._weigh(step, evidence.place, lambda: evidence.script, counted)
                self.learn(unexplained)
            return after
        inference.withdraw([failure.id for failure in failures])
        if self._dispute(failures) or contradicts:
            self._tell(evidence)
        return after

    def _blamed(self, evidence: Evidence, found: list[Branch[Outcome]]) -> list[Failure]:
        nearest = min(found, key=_distance)
        self.game.assume(self.readings.pick(nearest.mask) | dict(nearest.read))
        try:
            return [self.located(f, evidence) for f in blame(self.game, evidence.step, nearest.result)]
        finally:
            self.game.assume(self.reading)

    def _dispute(self, failures: Sequence[Failure]) -> bool:
        kept = [failure.id for failure in failures if self.record(failure)]
        self.knows.disputed.update(kept)
        return bool(kept)

    def _after_illegal(self, step: Step) -> State:
        """An engine that lets an illegal move through will have counted it as it counts any other."""
        assert step.before and step.move and step.after
        try:
            expected, _ = self.game.apply(step.before, step.move, Mirror(self.book, step.after))
        except RulebookError:
            expected = step.before
        return completed(self.book, step, expected)

    def _in_doubt(self, evidence: Evidence, outcome: Outcome) -> bool:
        """Whether the engine merely put right a position that no game may reach."""
        if not (evidence.script and evidence.script.start and outcome.expected and outcome.found):
            return False
        rows = (self.book.rows[index] for index in self.flaws(evidence.script.start))
        doubted = {name for row in rows for name in row.data.get("doubtful", ())}
        slots = unequal(self.book, outcome.expected, outcome.found)
        return any(self.book.slots[index].field.name in doubted for index in slots)

    def _regular(self, state: State) -> bool:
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


def _as_house_rule(book: Rulebook, failure: Failure, name: str, value: Any) -> Failure:
    """One cause, whichever step first showed it, under its option's clause or a broken invariant's."""
    clause = failure.clause if "/invariant-" in failure.id else book.options[name].clause
    reading = {other: known for other, known in failure.reading.items() if other != name}
    message = f"{failure.message}; {name}={spell(value)} would explain it"
    cause = f"{book.options[name].clause}/{name}/house-rule"
    return replace(failure, id=cause, clause=clause, message=message, house={name: value}, reading=reading)


def _distance(branch: Branch[Outcome]) -> tuple[int, int]:
    """A reading under which the move is legal, and few zones differ, is the engine's likeliest."""
    outcome = branch.result
    return outcome.fault == "accepted", len(outcome.differing)
