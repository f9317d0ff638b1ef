"""Judge step after step: narrow the readings, adopt house values, and keep one failure per cause."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from tablelaw_reference import Rulebook, RulebookError, State, is_over
from tablelaw_reference.functions import started
from tablelaw_reference.options import spell

from tablelaw.judge.blame import changed_by_refusal, without_consequences
from tablelaw.judge.disputes import review, settle
from tablelaw.judge.inference import Inference
from tablelaw.judge.knowledge import Evidence
from tablelaw.judge.readings import Branch
from tablelaw.judge.record import Record
from tablelaw.judge.result import Failure
from tablelaw.judge.settings import read_options
from tablelaw.judge.step import Outcome, completed
from tablelaw.rules.steps import Step

REMEMBERED = 2
"""Right steps of each kind."""


class Judge(Record):
    """Holds one engine to one rulebook. It prints nothing and asks the engine nothing."""

    def judge(self, step: Step, place: str | None = None) -> State:
        """Judge a step, and give the state to go on from."""
        self.moves += step.move is not None
        wrong = self.wrong

        def evidence() -> Evidence:
            return Evidence(step, self.script(), place)

        state = self._weigh(step, evidence, counted=True)
        if step.accepted is not None:
            self.count_properties(
                step._replace(after=completed(self.book, step, state)) if step.omitted else step, evidence
            )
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
        # An ending follows from all else in its step.
        ending = self.book.fields["result"].base in failure.differing
        return not (refused or failure.earlier or ending)

    def ambiguous(self, failure: Failure) -> bool:
        """Whether the rows of a wrong step turn on a reading that is still open."""
        if failure.step is None or failure.id not in self.knows.disputed:
            return False
        return len({tuple(branch.result.rows) for branch in self.outcomes(failure.step)}) > 1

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
            return settle(self, evidence(), found, self.learn) or self._weigh(step, evidence, counted)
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
        for index in self._bags if not is_over(after) else ():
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
        for index in self._counters if step.accepted and not is_over(after) else ():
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
