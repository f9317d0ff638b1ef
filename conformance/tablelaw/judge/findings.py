"""From the conclusion to the findings: one for each cause, with when it happens."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import mean

from tablelaw_reference import Seeded, is_over

from tablelaw.judge.changed_readings import with_changed_readings
from tablelaw.judge.conditions import ENOUGH, Occasion, learn
from tablelaw.judge.evidence import SAMPLE, Witness
from tablelaw.judge.folding import folded, folded_departures
from tablelaw.judge.house_rules import house_rules, other_seating
from tablelaw.judge.referee import Judge
from tablelaw.judge.result import Failure, Spread
from tablelaw.judge.settings import read_options
from tablelaw.judge.step import examine
from tablelaw.judge.symptoms import Review, Right, Symptom, line_of
from tablelaw.rules.compare import census
from tablelaw.rules.steps import Step


def findings(judge: Judge, thorough: bool = True) -> list[Failure]:
    """Unless `thorough`, from fewer steps, and with no conditions: enough to tell which causes there are."""
    judge.settle()
    found = _Finder(judge, thorough).all()
    found = [
        replace(one, bound=one.convention.option in judge.given) if one.convention else one for one in found
    ]
    order = {clause: at for at, clause in enumerate(judge.book.clauses)}
    return sorted(found, key=lambda failure: (order.get(failure.clause, len(order)), failure.id))


def causes(judge: Judge) -> list[Failure]:
    return findings(judge, thorough=False)


def telling(judge: Judge, failure: Failure) -> bool:
    """Whether a failure names its own cause, and is no mere consequence or coincidence."""
    if failure.house:
        return (
            failure.spread is not None
            and failure.spread.wrong > 2
            and bool(failure.step and failure.step.accepted)
        )
    refused = failure.should_accept and failure.step and not failure.step.accepted
    # An ending, or what a move leaves pending, follows from all else in its step.
    ending = bool(failure.differing) and all(
        judge.book.slots[at].field.shape in ("result", "record") for at in failure.differing
    )
    return not (refused or ending or failure.earlier or failure.follows or ambiguous(judge, failure))


def ambiguous(judge: Judge, failure: Failure) -> bool:
    """Whether the rows of a wrong step turn on a reading that is still open."""
    if (step := failure.step) is None or not failure.spread:
        return False
    return len({tuple(branch.result.rows) for branch in judge.branches(lambda game: examine(game, step))}) > 1


class _Finder(Review):
    def __init__(self, judge: Judge, thorough: bool) -> None:
        super().__init__(judge)
        self.thorough, self.evidence = thorough, judge.seen.evidence

    def all(self) -> list[Failure]:
        judge = self.judge
        faults = [
            replace(f, reading=self.reading)
            for f in judge.seen.faults.values()
            if self.fairly_reached(f.script)
        ]
        faults = [*_merged_refusals(faults), *self._openings(), *other_seating(self)]
        if not judge.disputed:
            return faults
        symptoms, done = list[Symptom](), set[int]()
        for witness, weight in self.evidence.weighted(SAMPLE, SAMPLE) if self.thorough else self.weighed:
            if id(witness.step) not in done:
                done.add(id(witness.step))
                symptoms += self.symptoms(witness, weight, judge.fixed)
        # What follows a state that an earlier fault has spoilt is not compared, but no card may go.
        sound = [
            one for one in symptoms if one.failure.kind == "conservation" or self.regular(one.step.before)
        ]
        by_cause: dict[str, list[Symptom]] = defaultdict(list)
        for one in self._by_queries(
            sound if sound or faults or judge.steering.conclusion.usual else symptoms
        ):
            by_cause[one.failure.cause].append(one)
        found = [self._finding(cause, some) for cause, some in by_cause.items()]
        departures = [one for one in found if one.convention]
        found = with_changed_readings(self, [one for one in found if not one.convention])
        for query in (one.id for one in found if one.kind == "query"):
            faults = [replace(one, follows=query) if _after_a_query(one) else one for one in faults]
        return [
            *faults,
            *house_rules(self),
            *folded_departures(judge.game, departures),
            *folded(judge.game, found, self._joint),
        ]

    def _by_queries(self, symptoms: list[Symptom]) -> list[Symptom]:
        """Causes that show only after a query, more often than chance allows, are that query's."""
        for query in ("legal", "view"):
            others = {one.failure.cause for one in symptoms if query not in one.step.asked}
            ours = [one for one in symptoms if one.failure.cause not in others]
            steps = [one.step for one in self.right] + [one.step for one in symptoms]
            if ours and max(mean(query in step.asked for step in steps), 0.3) ** len(ours) < 1e-4:
                symptoms = [one for one in symptoms if one.failure.cause in others]
                symptoms += [one._replace(failure=_of_query(one.failure, query)) for one in ours]
        return symptoms

    def _finding(self, cause: str, symptoms: Sequence[Symptom]) -> Failure:
        plainest = min(
            (one.failure for one in symptoms),
            key=lambda f: (not f.script, *self.judge.clutter(f), line_of(f.place)),
        )
        right, steps = self._right_steps(symptoms), tuple(one.step for one in symptoms)
        zones = tuple(
            frozenset(self.book.slots[at].field.name for at in one.failure.differing + one.failure.beside)
            for one in symptoms
        )
        courses = {(one.step.move_type, one.rows) for one in symptoms}
        alike = [one for one in right if (one.step.move_type, one.rows) in courses]
        wrong, *others = (round(sum(one.weight for one in some)) for some in (symptoms, right, alike))
        covers = tuple(sorted({one.failure.id for one in symptoms}))
        after = frozenset.intersection(*map(self._just_before, symptoms))
        repairs = frozenset.intersection(*(one.failure.repairs for one in symptoms))
        return replace(
            plainest,
            id=cause,
            covers=covers,
            spread=Spread(
                wrong,
                others[0],
                others[1],
                steps,
                zones,
                repairs,
                after,
                wrong / max(self.judge.seen.moves, 1),
            ),
            when=self._when(steps, right) or self._wrong_count(plainest, steps),
        )

    def _just_before(self, symptom: Symptom) -> frozenset[str]:
        """A fault can leave an engine stuck, in a state that looks sound."""
        failure, found = symptom.failure, set[str]()
        for step in (
            reversed(failure.script.steps[:-1]) if failure.script and failure.kind == "refused" else ()
        ):
            if step.accepted:
                found |= {one.failure.cause for one in self.symptoms(Witness(step), 0, self.judge.fixed)}
                break
        return frozenset(found)

    def _right_steps(self, symptoms: Sequence[Symptom]) -> list[Right]:
        """Those that could have gone wrong in the same way."""
        if any(one.failure.kind != "accepted" for one in symptoms):
            types = {one.step.move_type for one in symptoms}
            made = [one for one in self.right if one.step.accepted and one.step.move_type in types]
            # Of a finished game only the result is compared, so it is no example of a right zone.
            ending = any(self.book.fields["result"].base in one.failure.differing for one in symptoms)
            if ending or any(one.failure.kind != "state" or _ends(one.step) for one in symptoms):
                return made
            return [one for one in made if not _ends(one.step)]
        rows = self.book.conditions
        broken = {(rows[one.rows[0]].clause, rows[one.rows[0]].that.source) for one in symptoms}
        refusals = (one for one in self.right if not one.step.accepted and len(one.rows) == 1)
        return [
            one for one in refusals if (rows[one.rows[0]].clause, rows[one.rows[0]].that.source) in broken
        ]

    def _when(self, wrong: Sequence[Step], right: Sequence[Right], enough: int = ENOUGH) -> str | None:
        return (
            learn(self.judge.game, _occasions(wrong), _occasions([one.step for one in right]), enough)
            if self.thorough
            else None
        )

    def _wrong_count(self, failure: Failure, steps: Sequence[Step]) -> str | None:
        """A deck of a wrong size is wrong in every deal, so its condition is that size."""
        for kind in self.book.kinds.values() if not steps[0].move and failure.kind == "invariant" else ():
            [size, *others] = {census(self.book, kind, step.after).total() for step in steps if step.after}
            if not others and size != census(self.book, kind, self.judge.game.deal(Seeded(0))[0]).total():
                return f"len(everywhere({kind.name})) == {size}"
        return None

    def _joint(self, failures: Sequence[Failure], enough: int) -> str | None:
        """One condition for several findings."""
        steps = [step for failure in failures if failure.spread for step in failure.spread.steps]
        types = {step.move_type for step in steps}
        right = [one for one in self.right if one.step.accepted and one.step.move_type in types]
        return self._when(steps, right, enough)

    def _openings(self) -> Iterator[Failure]:
        """What is wrong with the options that a deal shows."""
        for witness, _ in [one for one in self.weighed if one[0].step.before is None][:1]:
            assert witness.step.after
            values, wrong = read_options(self.book, self.judge.given, witness.step.after)
            for name, cause in wrong.items():
                clause = self.book.options[name].clause
                failure = self.located(
                    Failure(f"{clause}/{name}/deal", clause, f"the deal: {cause}", witness.step), witness
                )
                yield replace(failure, reading={k: v for k, v in failure.reading.items() if k not in values})


def _merged_refusals(faults: list[Failure]) -> list[Failure]:
    """A refused move that is half made is one cause, whichever zone shows it. A forfeit is another."""
    halves = [failure for failure in faults if failure.kind == "half-made"]
    if not halves:
        return faults
    plainest = min(halves, key=lambda failure: (len(failure.differing), failure.steps, failure.id))
    merged = replace(plainest, id=f"{plainest.clause}/state", covers=tuple(sorted(f.id for f in halves)))
    return [merged, *(failure for failure in faults if failure.kind != "half-made")]


def _after_a_query(fault: Failure) -> bool:
    """Whether a query may be why a refusal seems to change the game, or a seed not to repeat it."""
    if fault.script and fault.script.check == "seed":
        return any(step.asked for step in fault.script.steps)
    return fault.kind == "half-made" and bool(fault.step and fault.step.asked)


def _of_query(failure: Failure, query: str) -> Failure:
    clause = f"engine.{query}"
    message = f"{failure.message}, but only after `{query}`, which must change nothing"
    return replace(
        failure,
        clause=clause,
        convention=None,
        cause=f"{clause}/changes-state",
        kind="query",
        message=message,
    )


def _ends(step: Step) -> bool:
    return step.after is not None and is_over(step.after)


def _occasions(steps: Sequence[Step]) -> list[Occasion]:
    return [(step.before, step.move) for step in steps if step.before and step.move]
