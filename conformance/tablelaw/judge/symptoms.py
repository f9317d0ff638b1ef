"""Go through the graded steps game by game, and give each wrong one its symptom."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from tablelaw_reference import Move, Seeded, State

from tablelaw.judge.blame import blame
from tablelaw.judge.compare_step import examine
from tablelaw.judge.conventions import refusable
from tablelaw.judge.grading import Graded, cannot_arise, flaws, graded
from tablelaw.judge.infer_reading import Fit
from tablelaw.judge.record import Entry
from tablelaw.judge.result import Failure
from tablelaw.rulebook import Rulebook
from tablelaw.rules.compare_states import census, changes_nothing
from tablelaw.rules.moves import alike_but_for, canonical, legal_moves
from tablelaw.rules.steps import Step

STUCK = "engine.stuck"


class Wrong(NamedTuple):
    """One wrong step, or one failure that does not belong to a step."""

    failure: Failure
    """The failure, whose id names the symptom."""
    entry: Entry
    fails: bool = True
    """False for a departure from a convention that is not binding."""
    corrupt: bool = False
    """Whether an earlier wrong step left the game in a state that the rules do not allow."""
    after: frozenset[str] = frozenset()
    """The ids of earlier failures in the same game that changed the number of cards."""
    just_after: frozenset[str] = frozenset()
    """The ids of the failures that came just before this step, with no progress in the game since."""
    alternatives: frozenset[tuple[str, Any]] = frozenset()
    """Each (open option, other value) under which the step would be right."""

    @property
    def id(self) -> str:
        """The symptom's id. A departure's looks like `CLAUSE/OPTION/convention/refused`."""
        symptom, convention = self.failure.id, self.failure.convention
        if not convention:
            return symptom
        return f"{convention.id}/{'state' if convention.exact else symptom.rpartition('/')[2]}"

    def other_ids(self, book: Rulebook) -> set[str]:
        """Return the other ids that this step might be reported under, if a run had more steps like it."""
        failure, readings = self.failure, (changed_reading_id(book, name) for name, _ in self.alternatives)
        return {*failure.symptoms, *map(query_id, failure.step.asked if failure.step else ()), *readings}


def query_id(query: str) -> str:
    return f"engine.{query}/changes-state"


def changed_reading_id(book: Rulebook, option: str) -> str:
    return f"{book.options[option].clause}/{option}/changed-reading"


def wrong_steps(fit: Fit) -> Iterator[Wrong]:
    game = _Game(fit, None)
    for one in fit.steps:
        if one.entry.begins:
            yield from game.stuck()
            game = _Game(fit, one.step.before or one.step.after)
        yield from game.take(one)
    yield from game.stuck()
    for entry in fit.record.entries:
        if entry.fault and not entry.step and not cannot_arise(fit.game, entry):
            yield Wrong(entry.fault, entry)


class _Game:
    def __init__(self, fit: Fit, first: State | None) -> None:
        self.fit, self.book, self.game, self.first = fit, fit.book, fit.game, first
        self.has_moved = False
        self.diverged = self.off_the_rules = False
        """`diverged` is set once any step differs from the tables.
        `off_the_rules` is set once a step is a failure, or the engine plays on past the end of the game.
        """
        self.miscounted, self.latest = frozenset[str](), frozenset[str]()
        self.no_effect: dict[Move, Entry] = {}
        """The legal moves that were tried in the present state, with no effect."""
        self.refusals = frozenset[str]()

    def take(self, one: Graded) -> Iterator[Wrong]:
        step, found = one.step, list(self._symptoms(one))
        failing = frozenset(wrong.id for wrong in found if wrong.fails)
        for wrong in found:
            if wrong.failure.kind == "unanswered":
                wrong = wrong._replace(just_after=failing - {wrong.id})
            yield wrong._replace(just_after=self.latest) if wrong.failure.kind == "refused" else wrong
        self.diverged |= bool(one.fault)
        self.off_the_rules |= bool(failing) or any(wrong.failure.id.endswith("/plays-on") for wrong in found)
        if failing and step.before and step.after and self._count(step.before) != self._count(step.after):
            self.miscounted |= failing
        if (one.aspects or self.no_effect) and step.before and step.move and changes_nothing(self.book, step):
            if one.aspects and one.legal:
                self.no_effect[canonical(self.game, step.before, step.move)] = one.entry
                self.refusals |= failing
                yield from self._refused_in_every_way(one.entry) if not failing else ()
        elif step.accepted or one.aspects or step.after is None:
            self.no_effect, self.refusals, self.latest = {}, frozenset(), failing
            self.has_moved = True

    def stuck(self) -> Iterator[Wrong]:
        """Yield a failure if the game stopped where every legal move was refused, skipped or a no-op."""
        entry = max(self.no_effect.values(), key=lambda entry: entry.moves, default=None)
        if not (entry and entry.step and (state := entry.step.before)) or self._is_corrupt(state):
            return
        # An engine may avoid such states in its own play, so being stuck in a loaded one is no failure.
        if entry.played and entry.played.start and not self.has_moved:
            return
        fit = self.fit
        for branch in fit.readings.branches(
            self.game, lambda game: legal_moves(game, state), fit.alive, fit.fixed
        ):
            if not branch.result or any(
                canonical(self.game, state, move) not in self.no_effect for move in branch.result
            ):
                return
        message = "the game cannot go on: every legal move is refused, is skipped or changes nothing"
        failure = Failure(f"{STUCK}/no-move", STUCK, message, entry.step, should_accept=True, kind="stuck")
        yield Wrong(failure, entry, after=self.miscounted, just_after=self.latest | self.refusals)

    def _refused_in_every_way(self, entry: Entry) -> Iterator[Wrong]:
        """Yield a failure if the engine refused a move for every value of its `may_refuse` parameters."""
        step = entry.step
        assert step and step.before and step.move
        for row in refusable(self.game, step):
            others = alike_but_for(self.game, step.before, step.move, row.may_refuse or ())
            if row.may_refuse and all(
                canonical(self.game, step.before, move) in self.no_effect for move in others
            ):
                [failure, *_] = blame(self.game, step, examine(self.game, step))
                message = f"{failure.message}, with every `{'` and `'.join(row.may_refuse)}`"
                id = f"{failure.clause}/always-refused"
                yield Wrong(replace(failure, id=id, message=message, convention=None, kind="stuck"), entry)

    def _symptoms(self, one: Graded) -> Iterator[Wrong]:
        entry, step, standard = one.entry, one.step, self.fit.standard
        if not (one.aspects or entry.fault) or cannot_arise(self.game, entry):
            return
        if one.fault == "unworkable" and not self._is_the_engines_fault(step):
            return
        failures = blame(self.game, step, examine(self.game, step)) if one.aspects else []
        if fault := entry.fault:
            # An engine that crashes on one illegal move usually crashes on all, so they share one id.
            id = f"{fault.clause}/{'legal' if one.legal else 'illegal'}-move"
            failures.append(replace(fault, id=id, should_accept=one.legal, kind="unanswered"))
        corrupt = step.before is not None and self._is_corrupt(step.before)
        for failure in failures:
            failure = replace(
                failure, bound=bool(failure.convention and failure.convention.option in standard.given)
            )
            # Conservation of cards is required even in a corrupt state.
            counts = not corrupt or failure.kind == "conservation"
            alternatives = self._alternatives(one) if failure.kind != "unanswered" else frozenset()
            fails = not failure.departs(standard.strict)
            yield Wrong(failure, entry, fails, not counts, self.miscounted, alternatives=alternatives)

    def _is_the_engines_fault(self, step: Step) -> bool:
        """Whether the engine is why the tables raised an error. If the rulebook is, raise the error."""
        if self.diverged:
            return False
        game = self.game
        if step.before is None or step.move is None:
            game.violations(game.deal(Seeded(0))[0])
        elif not game.objections(step.before, step.move):
            game.violations(game.apply(step.before, step.move, Seeded(0))[0])
        return True

    def _is_corrupt(self, state: State) -> bool:
        assert self.first
        found = flaws(self.game, state) if self.diverged else set()
        return -1 in found or (self.off_the_rules and bool(found - flaws(self.game, self.first)))

    def _alternatives(self, one: Graded) -> frozenset[tuple[str, Any]]:
        fit = self.fit
        values = ((name, value) for name in one.read for value in fit.choices(name))
        return frozenset(
            (name, value)
            for name, value in values
            if not graded(self.book, fit.reading | {name: value}, one.entry).fault
        )

    def _count(self, state: State) -> list[int]:
        return [census(self.book, kind, state).total() for kind in self.book.kinds.values()]
