"""From the conclusion to the findings: one for each cause, with when it happens."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from statistics import mean
from typing import Any, NamedTuple

from tablelaw_reference import Reading, RulebookError, State, is_over
from tablelaw_reference.options import spell

from tablelaw.compiled.game import Game, compiled
from tablelaw.judge.blame import blame
from tablelaw.judge.conclusion import RIGHT, WRONG
from tablelaw.judge.conditions import ENOUGH, Occasion, learn
from tablelaw.judge.evidence import SAMPLE, Witness, moves_to
from tablelaw.judge.folding import folded
from tablelaw.judge.referee import Judge, nearest
from tablelaw.judge.result import Failure, Script, Spread
from tablelaw.judge.settings import read_options
from tablelaw.judge.step import examine
from tablelaw.rules.steps import Step


class Symptom(NamedTuple):
    """One wrong step, with the number that it stands for."""

    failure: Failure
    step: Step
    weight: float
    rows: tuple[int, ...]


class Right(NamedTuple):
    step: Step
    weight: float
    rows: tuple[int, ...]


def findings(judge: Judge, thorough: bool = True) -> list[Failure]:
    """Unless `thorough`, from fewer steps, and with no conditions: enough to tell which causes there are."""
    judge.settle()
    found = _Finder(judge, thorough).all()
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


class _Finder:
    def __init__(self, judge: Judge, thorough: bool) -> None:
        self.judge, self.book, self.thorough = judge, judge.book, thorough
        self.evidence, self.right = judge.seen.evidence, list[Right]()
        self.weighed = list(self.evidence.weighted(RIGHT, WRONG))

    def all(self) -> list[Failure]:
        judge = self.judge
        faults = [
            replace(f, reading=self._reading)
            for f in judge.seen.faults.values()
            if self._fairly_reached(f.script)
        ]
        faults = [*_merged_refusals(faults), *self._openings()]
        if not judge.disputed:
            return faults
        symptoms, done = list[Symptom](), set[int]()
        for witness, weight in self.evidence.weighted(SAMPLE, SAMPLE) if self.thorough else self.weighed:
            if id(witness.step) not in done:
                done.add(id(witness.step))
                symptoms += self._symptoms(witness, weight, judge.fixed)
        # What follows a state that an earlier fault has spoilt is not compared, but no card may go.
        sound = [
            one for one in symptoms if one.failure.kind == "conservation" or self._regular(one.step.before)
        ]
        by_cause: dict[str, list[Symptom]] = defaultdict(list)
        for one in self._by_queries(
            sound if sound or faults or judge.steering.conclusion.usual else symptoms
        ):
            by_cause[one.failure.cause].append(one)
        found = [self._finding(cause, some) for cause, some in by_cause.items()]
        found = self._with_changed_readings(found)
        for query in (one.id for one in found if one.kind == "query"):
            faults = [replace(one, follows=query) if _after_a_query(one) else one for one in faults]
        return [
            *faults,
            *self._house_rules(),
            *folded(judge.game, found, self._joint),
        ]

    def _symptoms(self, witness: Witness, weight: float, fixed: Reading) -> list[Symptom]:
        """Judge a step. A right one that has any weight is kept, to tell the wrong ones from."""
        judge, step = self.judge, witness.step
        game = compiled(self.book, fixed).under(self.book.defaults)
        with suppress(RulebookError):
            branch = nearest(
                judge.readings.branches(game, lambda game: examine(game, step), judge.alive, fixed)
            )
            rows = tuple(branch.result.rows)
            if not branch.result.fault:
                self.right += [Right(step, weight, rows)] if weight else []
            elif self._fairly_reached(witness.script):
                game = game.under(self.book.defaults | judge.readings.pick(branch.mask) | dict(branch.read))
                return [
                    Symptom(self._located(f, witness), step, weight, rows)
                    for f in blame(game, step, branch.result)
                ]
        return []

    @cached_property
    def _reading(self) -> dict[str, Any]:
        return {name: self.judge.decided[name] for name in self.book.options if name in self.judge.decided}

    def _located(self, failure: Failure, witness: Witness) -> Failure:
        return replace(failure, reading=self._reading, script=witness.script, place=witness.place)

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
            (one.failure for one in symptoms), key=lambda f: (not f.script, *self.judge.clutter(f), _line(f))
        )
        right, steps = self._right_steps(symptoms), tuple(one.step for one in symptoms)
        zones = tuple(
            frozenset(self.book.slots[at].field.name for at in one.failure.differing) for one in symptoms
        )
        courses = {(one.step.move_type, one.rows) for one in symptoms}
        alike = [one for one in right if (one.step.move_type, one.rows) in courses]
        wrong, *others = (round(sum(one.weight for one in some)) for some in (symptoms, right, alike))
        covers = tuple(sorted({one.failure.id for one in symptoms}))
        return replace(
            plainest,
            id=cause,
            covers=covers,
            spread=Spread(wrong, others[0], others[1], steps, zones),
            when=self._when(steps, right),
        )

    def _right_steps(self, symptoms: Sequence[Symptom]) -> list[Right]:
        """Those that could have gone wrong in the same way."""
        if symptoms[0].failure.kind != "accepted":
            types = {one.step.move_type for one in symptoms}
            return [one for one in self.right if one.step.accepted and one.step.move_type in types]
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

    def _joint(self, failures: Sequence[Failure], enough: int) -> str | None:
        """One condition for the refusals of several types of move."""
        steps = [step for failure in failures if failure.spread for step in failure.spread.steps]
        types = {step.move_type for step in steps}
        return self._when(
            steps, [one for one in self.right if one.step.accepted and one.step.move_type in types], enough
        )

    def _openings(self) -> Iterator[Failure]:
        """What is wrong with the options that a deal shows."""
        for witness, _ in [one for one in self.weighed if one[0].step.before is None][:1]:
            assert witness.step.after
            values, wrong = read_options(self.book, self.judge.given, witness.step.after)
            for name, cause in wrong.items():
                clause = self.book.options[name].clause
                failure = self._located(
                    Failure(f"{clause}/{name}/deal", clause, f"the deal: {cause}", witness.step), witness
                )
                yield replace(failure, reading={k: v for k, v in failure.reading.items() if k not in values})

    def _house_rules(self) -> Iterator[Failure]:
        """In a check, each value that nobody asked for is one failure, shown by a step that needs it."""
        judge = self.judge
        for name, usual in judge.steering.conclusion.usual.items():
            if judge.detect and name not in judge.given:
                continue
            without = {k: v for k, v in (judge.fixed | {name: usual}).items() if v is not None}
            anyway = {
                id(w.step): aspects
                for w, _, aspects in judge.weigher.wrong_under(self.weighed, judge.fixed, judge.alive)
            }
            needing = [
                (w, weight)
                for w, weight, aspects in judge.weigher.wrong_under(self.weighed, without, judge.alive)
                if aspects != anyway.get(id(w.step))
            ]
            needing.sort(
                key=lambda one: (
                    id(one[0].step) in anyway,
                    not one[0].step.accepted,
                    not one[0].script,
                    moves_to(one[0]),
                )
            )
            if symptom := self._first_new([witness for witness, _ in needing], without):
                spread = Spread(round(sum(weight for _, weight in needing)))
                yield self._house_rule(replace(symptom.failure, spread=spread), name, usual)

    def _first_new(self, witnesses: Sequence[Witness], fixed: Reading) -> Symptom | None:
        """The first symptom under other options that is not there under the conclusion too."""
        for witness in witnesses:
            anyway = [
                (one.failure.id, one.failure.differing)
                for one in self._symptoms(witness, 0, self.judge.fixed)
            ]
            for one in self._symptoms(witness, 0, fixed):
                if (one.failure.id, one.failure.differing) not in anyway:
                    return one
        return None

    def _house_rule(self, failure: Failure, name: str, usual: Any) -> Failure:
        """Under its option's clause or a broken invariant's. A size that was set is a plain fault."""
        value, clause = self.judge.fixed[name], self.book.options[name].clause
        reading = {k: v for k, v in failure.reading.items() if k != name}
        if name in self.judge.given:
            return replace(failure, id=failure.cause, covers=(failure.id,), reading=reading | {name: usual})
        return replace(
            failure,
            id=f"{clause}/{name}/house-rule",
            clause=failure.clause if failure.kind == "invariant" else clause,
            message=f"{failure.message}; {name}={spell(value)} would explain it",
            house={name: value},
            reading=reading,
            kind="house",
        )

    def _with_changed_readings(self, found: list[Failure]) -> list[Failure]:
        """The last resort: steps that another value of an open option puts right, and nothing sets apart."""
        judge, readings = self.judge, self.judge.readings
        for name, masks in readings.masks.items():
            for value in (
                masks.keys() - set(readings.values(name, judge.alive)) if name not in judge.fixed else ()
            ):
                mask = readings.changed(judge.alive, name, value)
                mended = [
                    f for f in found if f.spread and not f.earlier and self._all_right(f.spread.steps, mask)
                ]
                if not any(f.spread and f.spread.right and not f.when for f in mended):
                    continue
                against = [
                    (w, weight)
                    for w, weight, _ in judge.weigher.wrong_under(self.weighed, judge.fixed, mask)
                    if self._all_right([w.step], judge.alive)
                ]
                steps = sum(f.spread.wrong for f in mended if f.spread)
                if against and min(steps**2, 30) * steps >= sum(weight for _, weight in against):
                    earlier = min((w for w, _ in against), key=lambda w: (not w.script, moves_to(w)))
                    changed = self._changed_reading(min(mended, key=judge.clutter), earlier, name, value)
                    found = [f for f in found if not any(f is one for one in mended)] + [
                        replace(changed, covers=tuple(id for f in mended for id in f.covers))
                    ]
        return found

    def _all_right(self, steps: Sequence[Step], mask: int) -> bool:
        weigher, fixed = self.judge.weigher, self.judge.fixed
        return all(
            any(b.mask & mask and not b.result for b in weigher.branches(step, fixed)) for step in steps
        )

    def _changed_reading(self, failure: Failure, earlier: Witness, name: str, value: Any) -> Failure:
        clause = self.book.options[name].clause
        usual = " or ".join(map(spell, self.judge.readings.values(name, self.judge.alive)))
        message = f"the engine plays by {name}={spell(value)} here, which another step rules out"
        message += f" ({earlier.place})" if earlier.place else ""
        message += f": there it played by {name}={usual}. "
        message += "Either step may also be a plain fault that happens to fit a reading"
        script = failure.script and earlier.script and replace(failure.script, before=(earlier.script,))
        reading = {k: v for k, v in failure.reading.items() if k != name}
        return replace(
            failure,
            id=f"{clause}/{name}/changed-reading",
            clause=clause,
            message=message,
            earlier=earlier.step,
            script=script or failure.script,
            reading=reading,
            when=None,
            spread=None,
            kind="reading",
        )

    def _fairly_reached(self, script: Script | None) -> bool:
        """Not from a position that the house values found since then rule out."""
        return not (script and script.start and self.judge.steering.conclusion.usual) or self._regular(
            script.start
        )

    @cached_property
    def _odd_deals(self) -> set[int]:
        """The invariants and rows of `positions` that the engine's deals already break."""
        found = set[int]()
        for witness, _ in self.weighed:
            with suppress(RulebookError):
                found |= (
                    self.judge.flaws(witness.step.after)
                    if witness.step.before is None and witness.step.after
                    else set()
                )
        return found

    def _regular(self, state: State | None) -> bool:
        """Whether a state has no flaw of its own, so that what goes wrong from it is a fault of its own."""
        decks = {kind.clause for kind in self.book.kinds.values()}

        def regular(game: Game) -> bool:
            assert state
            rows = [row for row in game.violations(state) if row.clause not in decks] + game.unsettled(state)
            return all(row.doubtful or row.edited or row.index in self._odd_deals for row in rows)

        try:
            return (
                state is None
                or is_over(state)
                or any(branch.result for branch in self.judge.branches(regular))
            )
        except RulebookError:
            return False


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
    return replace(failure, clause=clause, cause=f"{clause}/changes-state", kind="query", message=message)


def _occasions(steps: Sequence[Step]) -> list[Occasion]:
    return [(step.before, step.move) for step in steps if step.before and step.move]


def _line(failure: Failure) -> int:
    """Of equally plain steps of a trace, the first is shown."""
    return int((failure.place or "0").rpartition(":")[2])
