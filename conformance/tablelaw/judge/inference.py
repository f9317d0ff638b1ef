"""Explain a step that no surviving reading explains: by a house value, or by a change of reading."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from typing import Any

from tablelaw_reference import Reading, RulebookError
from tablelaw_reference.options import spell

from tablelaw.compiled.game import compiled
from tablelaw.judge.blame import blame
from tablelaw.judge.house import fewest_changes
from tablelaw.judge.knowledge import Adoption, Evidence
from tablelaw.judge.readings import Branch
from tablelaw.judge.record import Record
from tablelaw.judge.result import Failure
from tablelaw.judge.step import Outcome, examine
from tablelaw.rules.steps import Step

CONFIRMED = 6
"""An adopted value is no longer put to the test once this many more steps need it than contradict it."""
MAX_CHANGES = 2
"""Of house values, to explain one move. A deal may need any number."""


class Inference:
    """Judges steps under other options than the judge's, and changes its knowledge if they fit better."""

    def __init__(self, judge: Record) -> None:
        self.judge, self.book, self.knows, self.readings = judge, judge.book, judge.knows, judge.readings
        self.game = compiled(judge.book, {})

    def adopt(self, evidence: Evidence, cause: str) -> bool:
        """Go on under the fewest other house values that explain this step and all earlier ones."""
        book, knows, step = self.book, self.knows, evidence.step
        tried = knows.searches[cause]
        knows.searches[cause] += 1
        if tried > 8 and tried % 8:
            return False
        free = {name for name, o in book.options.items() if o.kind == "house" or o.house}
        free -= self.judge.given.keys()
        steps = [step, *(earlier.step for earlier in knows.narrowing)]
        most = 1 if tried > 1 else MAX_CHANGES if step.move else len(book.options)
        searches = [(free, most, True)]
        sizes = {name for name in self.judge.given if not book.options[name].values}
        if step.move is None and sizes:
            # What was set or declared stays the standard, but a game of another size is judged as it is.
            searches.append((free | sizes, most, True))
        elif step.move and step.accepted and not self._explaining(step, {}, self.readings.every)[0]:
            # The engine may follow a house rule in a step in which it also leaves its reading.
            searches.append(({name for name in free if book.options[name].values}, 1, False))
        for names, most, jointly in searches:

            def trial(changes: Reading, jointly: bool = jointly) -> tuple[bool, Collection[str]]:
                return self._trial(step, changes, jointly)

            for changes in fewest_changes(book, knows.fixed, names - knows.abandoned, steps, trial, most):
                self._go_on_with(changes, evidence)
                return True
        return False

    def confirm(self, step: Step, evidence: Callable[[], Evidence]) -> bool:
        """Count a right step for each adopted value without which it would be wrong."""
        counted = False
        for name, adoption in self.knows.adoptions.items() if step.accepted else ():
            doubted = adoption.confirmed - adoption.contradicted < CONFIRMED
            if doubted and not self._right_without(name, step):
                shown = () if adoption.confirmed else self._failures(evidence(), {name: adoption.usual})
                self.knows.adoptions[name] = adoption._replace(
                    confirmed=adoption.confirmed + 1, failures=shown or adoption.failures
                )
                counted = True
        return counted

    def contradict(self, step: Step) -> tuple[bool, list[Evidence]]:
        """Count a wrong step against each adopted value without which it would be right.

        Gives whether there was any, and the steps that lose their explanation because one is given up.
        """
        knows, unexplained = self.knows, list[Evidence]()
        answered = step.move is None or step.accepted is not None
        names = [name for name in knows.adoptions if answered and self._right_without(name, step)]
        for name in names:
            adoption = knows.adoptions[name]
            knows.adoptions[name] = adoption._replace(contradicted=adoption.contradicted + 1)
            if adoption.contradicted + 1 >= adoption.confirmed:
                del knows.adoptions[name]
                knows.abandoned.add(name)
                knows.fixed |= {name: adoption.usual}
                if adoption.usual is None:
                    del knows.fixed[name]
                self._recount(knows.narrowing)
                unexplained += adoption.evidence
        return bool(names), unexplained

    def changed_reading(self, evidence: Evidence, cause: str) -> bool:
        """Deal with a step that is right only under readings that an earlier step ruled out.

        Either step may be a known fault that happens to fit a reading, and then says nothing of readings.
        """
        knows, readings, step = self.knows, self.readings, evidence.step
        if cause in knows.failures or (step.move and step.accepted is None):
            return False
        right = [b for b in self._branches(step, {}, readings.every) if not b.result.fault]

        def departures(branch: Branch[Outcome]) -> list[str]:
            names = [name for name in branch.read if name in readings.masks and name not in knows.fixed]
            names = [name for name in names if name not in knows.relaxed]
            return [n for n in names if branch.read[n] not in readings.values(n, knows.alive)] or names

        if not right or not (names := departures(nearest := min(right, key=lambda b: len(departures(b))))):
            return False
        name, mask = names[0], nearest.mask
        for earlier in knows.narrowing:
            if not (mask := self._explaining(earlier.step, {}, mask)[0]):
                break
        else:
            return False
        causes = {failure.id for failure in self._failures(earlier, {}, nearest.mask)}
        if causes & knows.failures.keys():
            self._recount([evidence, *(other for other in knows.narrowing if other is not earlier)])
            return True
        failure = self._contradiction(evidence, earlier, name, nearest.read[name])
        knows.akin[failure.id] = frozenset(causes | {cause}), frozenset(names)
        knows.relaxed.update(names)
        self._recount(knows.narrowing)
        failure = self.judge.located(failure, evidence)
        if failure.script and earlier.script:
            failure = replace(failure, script=replace(failure.script, before=(earlier.script,)))
        self.judge.record(failure)
        return True

    def withdraw(self, causes: Collection[str]) -> None:
        """Drop each change of reading that one of these causes accounts for."""
        knows = self.knows
        for failure, (akin, names) in list(knows.akin.items()):
            if not akin.isdisjoint(causes):
                del knows.akin[failure]
                knows.failures.pop(failure, None)
                knows.relaxed -= names

    def _contradiction(self, evidence: Evidence, earlier: Evidence, name: str, value: Any) -> Failure:
        step, alive, clause = evidence.step, self.knows.alive, self.book.options[name].clause
        usual = [spell(other) for other in self.readings.values(name, alive) if other != value]
        wrong = min(self._branches(step, {}, alive), key=lambda b: len(b.result.differing)).result
        message = f"the engine plays by {name}={spell(value)} here, which an earlier step rules out"
        message += f" ({earlier.place})" if earlier.place else ""
        message += f": there it played by {name}={' or '.join(usual)}" if usual else ""
        return Failure(
            id=f"{clause}/{name}/changed-reading",
            clause=clause,
            message=f"{message}. Either step may also be a plain fault that happens to fit a reading",
            step=step,
            should_accept=None if step.move is None else wrong.fault != "accepted",
            expected=wrong.expected,
            differing=wrong.differing,
            earlier=earlier.step,
        )

    def _branches(
        self, step: Step, changes: Reading, mask: int, often: bool = False
    ) -> list[Branch[Outcome]]:
        """Changes that are tried `often` are worth compiling the tables for."""
        given = {k: v for k, v in (self.knows.fixed | dict(changes)).items() if v is not None}
        game = compiled(self.book, given) if often else self.game
        try:
            return self.readings.branches(
                game, lambda game: examine(game, step), mask, given, self.knows.relaxed
            )
        except RulebookError:
            return []

    def _explaining(self, step: Step, changes: Reading, mask: int) -> tuple[int, set[str]]:
        """Those of some readings under which a step is right, and the options that were read."""
        right, read = 0, set[str]()
        for branch in self._branches(step, changes, mask):
            right |= 0 if branch.result.fault else branch.mask
            read |= branch.read.keys()
        return right, read

    def _right_without(self, name: str, step: Step) -> bool:
        found = self._branches(step, {name: self.knows.adoptions[name].usual}, self.knows.alive, often=True)
        return any(not branch.result.fault for branch in found)

    def _trial(self, step: Step, changes: Reading, jointly: bool) -> tuple[bool, set[str]]:
        knows, key = self.knows, frozenset(changes.items())
        mask, read = self._explaining(step, changes, self.readings.every)
        if not mask or key in knows.refuted:
            return False, read
        mask = mask if jointly else self.readings.every
        for earlier in self._binding(changes):
            mask, more = self._explaining(earlier.step, changes, mask)
            read |= more
            if not mask:
                return False, read
        remembered = [evidence for some in knows.memory.values() for evidence in some]
        for earlier in self._still_positions(remembered, changes):
            if not self._explaining(earlier.step, changes, self.readings.every)[0]:
                knows.refuted.add(key)
                return False, read
        return True, read

    def _binding(self, changes: Reading) -> Iterable[Evidence]:
        """The steps that must all be right under one reading: also those behind a value that is to change."""
        adoptions = [adoption for name, adoption in self.knows.adoptions.items() if name in changes]
        behind = [e for adoption in adoptions for e in adoption.evidence if e.step.accepted is not None]
        return self._still_positions(self.knows.narrowing + behind, changes)

    def _still_positions(self, earlier: Iterable[Evidence], changes: Reading) -> Iterable[Evidence]:
        """Leaves out what followed the load of a state that is no position under the changes."""
        for evidence in earlier:
            start = evidence.script.start if evidence.script and changes else None
            game = self.game.under(self.judge.reading | dict(changes))
            try:
                rows = game.violations(start) + game.unsettled(start) if start else []
            except RulebookError:
                continue
            if all(row.doubtful or row.edited for row in rows):
                yield evidence

    def _go_on_with(self, changes: dict[str, Any], evidence: Evidence) -> None:
        knows = self.knows
        earlier = list(self._binding(changes))
        for name in changes:
            adoption = knows.adoptions.get(name)
            if adoption is None:
                failures = self._failures(evidence, {k: v for k, v in changes.items() if k != name})
                knows.adoptions[name] = Adoption(knows.fixed.get(name), (evidence,), failures)
            elif changes[name] == adoption.usual:
                del knows.adoptions[name]
            else:
                knows.adoptions[name] = adoption._replace(evidence=(*adoption.evidence[-3:], evidence))
        knows.fixed |= changes
        knows.refuted.clear()
        knows.searches.clear()
        knows.odd_deals.clear()
        self._recount(earlier)

    def _failures(self, evidence: Evidence, changes: Reading, mask: int = 0) -> tuple[Failure, ...]:
        """What a step is under some changes, but short of the one that explains it."""
        found = self._branches(evidence.step, changes, mask or self.knows.alive)
        for branch in sorted(found, key=lambda b: len(b.result.differing)):
            if branch.result.fault:
                game = self.game.under(self.book.defaults | self.judge.reading | dict(branch.read))
                failure = self.judge.located(blame(game, evidence.step, branch.result)[0], evidence)
                return (
                    replace(
                        failure, reading=failure.reading | {k: v for k, v in changes.items() if v is not None}
                    ),
                )
        return ()

    def _recount(self, narrowing: Iterable[Evidence]) -> None:
        """Work the surviving readings out anew."""
        alive, kept = self.readings.every, []
        for earlier in narrowing:
            mask, _ = self._explaining(earlier.step, {}, alive)
            if mask and mask != alive:
                alive = mask
                kept.append(earlier)
        self.knows.alive, self.knows.narrowing = alive, kept
        self.judge.resume(self.knows)
