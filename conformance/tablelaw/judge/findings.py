"""Group the wrong steps into findings, one per symptom, and find the condition under which each happens."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

from tablelaw_reference import RulebookError, Seeded

from tablelaw.judge.condition_terms import holds, value_of
from tablelaw.judge.failure_conditions import Cover, cover, extended
from tablelaw.judge.infer_reading import Fit
from tablelaw.judge.match_known_failures import independent, is_excused, shows
from tablelaw.judge.option_findings import as_changed_reading, located, plainest
from tablelaw.judge.result import Failure, Known
from tablelaw.judge.symptoms import Wrong, changed_reading_id, query_id
from tablelaw.option_values import spell
from tablelaw.rules.compare_states import census
from tablelaw.rules.moves import first_like
from tablelaw.rules.reads_and_writes import asked_with_can
from tablelaw.rules.steps import Step
from tablelaw.spool import Spool

SHOWN_PARTS = 3
"""The most `or` branches that a reported condition may have. A longer one would explain nothing."""
CHANCE = 1e-4
"""If a symptom shows only after a `legal` or `view` request, that request is blamed, provided that the
probability of a coincidence is below this."""


class Finding:
    """The wrong steps that are reported together."""

    def __init__(self, fit: Fit, id: str, wrong: Iterable[Wrong], thorough: bool) -> None:
        self.fit, self.id, self.thorough = fit, id, thorough
        self.wrong = fit.record.spool(wrong)
        self.own = len(self.wrong)
        """The number of wrong steps at creation, before any were added from other symptoms."""
        self.example = plainest(fit, self.wrong)
        self.failure = self.example.failure
        self.follows: str | None = None
        self.alternative: tuple[str, Any] | None = None
        self.find_condition()

    def find_condition(self) -> None:
        self.cover = self.conditions(self.wrong)
        self.when = str(self.cover) if not self.cover.left and len(self.cover.parts) <= SHOWN_PARTS else None

    def conditions(self, wrong: Spool[Wrong]) -> Cover:
        step = self.failure.step
        if not (self.thorough and step and step.move and self.right):
            return Cover([], len(wrong))
        return cover(
            self.fit.game,
            self.fit.record.spool(filter(None, (one.failure.step for one in wrong))),
            self.right,
        )

    @cached_property
    def right(self) -> Spool[Step]:
        """The steps in which the engine could have made this finding's mistake, but was right."""
        book, kind, ours = self.fit.book, self.failure.kind, self.example.entry.step
        steps = (
            one
            for one in self.fit.steps
            if not one.fault and not one.entry.fault and one.step.accepted is not None
        )
        if not ours or kind == "stuck":
            return Spool()
        if not ours.move:
            return self.fit.record.spool(one.step for one in steps if not one.step.move)
        if kind == "accepted" or self.failure.should_accept is False and kind != "unanswered":
            assert ours.before
            row = first_like(book, self.fit.game.objections(ours.before, ours.move)[0])
            steps = (
                one
                for one in steps
                if not one.legal and {first_like(book, book.conditions[at]) for at in one.rows} == {row}
            )
        elif kind != "unanswered":
            steps = (one for one in steps if one.legal is (kind != "changed"))
        if kind == "state" and not any(
            one.entry.step and one.entry.step.leaves_game_over for one in self.wrong
        ):
            # In a finished game the zones are not compared, so such a step does not show that they are right.
            steps = (one for one in steps if not one.step.leaves_game_over)
        return self.fit.record.spool(one.step for one in steps if one.step.move)

    def as_failure(self) -> Failure:
        fit, failure, count = self.fit, self.failure, len(self.wrong)
        ids = {id for one in self.wrong for id in (one.id, one.failure.id, *one.other_ids(fit.book))}
        is_of_steps = bool(self.example.entry.step) and failure.kind != "stuck"
        failure = replace(
            located(fit, self.example, self.wrong, self.own),
            id=self.id,
            clause=failure.convention.clause if failure.convention else failure.clause,
            symptoms=frozenset({self.id, *ids}),
            count=count,
            alike=self._alike() if is_of_steps else None,
            when=self.when or self._size_of_deck(),
            follows=self.follows,
            known=bool(fit.standard.known)
            and is_excused(fit, self.id, self.wrong, len(self.right), self.conditions),
        )
        if self.alternative:
            failure = as_changed_reading(fit, failure, *self.alternative)
        elif self.id in map(query_id, queries := ("legal", "view")):
            query = next(query for query in queries if query_id(query) == self.id)
            message = f"{failure.message}, but only after `{query}`, which must change nothing"
            failure = replace(
                failure, clause=f"engine.{query}", kind="query", message=message, convention=None
            )
        return replace(failure, entry=self._entry(failure))

    def _alike(self) -> int:
        """Count the right steps that resemble the wrong ones.

        Such a step has the same type of move as a wrong one. If the failure's clause fired in every wrong
        step, it must have fired in the right step too.
        """
        game, acts = self.fit.game, f"fires({self.failure.clause!r})"
        steps = self.fit.record.spool(one.failure.step for one in self.wrong if one.failure.step)
        types = {step.move_type for step in steps}
        always = all(step.move and value_of(game, acts, step) is True for step in steps)
        return sum(
            step.move_type in types and (not always or value_of(game, acts, step)) for step in self.right
        )

    def _entry(self, failure: Failure) -> Known:
        if failure.kind in ("query", "reading") or not self.right:
            return Known(self.id, failure.when)
        found = self.cover
        if self.fit.standard.listing:
            found = extended(self.fit.game, found, (one.failure.step for one in self.wrong), self.right)
        if not found.left:
            return Known(self.id, str(found), self.own)
        outside = (one for one in self.wrong if not found.holds(self.fit.game, one.failure.step))
        left = sum(1 for _ in independent(outside))
        return Known(self.id, str(found) or None, left, float(f"{left / (left + len(self.right)):.3g}"))

    def _size_of_deck(self) -> str | None:
        """If all the wrong deals have the same wrong number of cards, return a condition that says so."""
        book, step = self.fit.book, self.failure.step
        for kind in (
            book.kinds.values() if step and not step.move and self.failure.kind == "invariant" else ()
        ):
            deals = (one.failure.step and one.failure.step.after for one in self.wrong)
            [size, *others] = {census(book, kind, deal).total() for deal in deals if deal}
            with suppress(RulebookError):
                if not others and size != census(book, kind, self.fit.game.deal(Seeded(0))[0]).total():
                    return f"len(everywhere({kind.name})) == {size}"
        return None


def diagnose(fit: Fit, wrong: Iterable[Wrong], thorough: bool) -> tuple[list[Finding], int]:
    """Group the wrong steps into findings. If `thorough`, also search for the condition of each.

    Also return how many steps were left out because an earlier fault had corrupted their state.
    """
    groups: dict[tuple[bool, bool, bool, str], Spool[Wrong]] = {}
    for one in wrong:
        # The key sorts likely root causes first. Their findings then absorb matching steps of later groups.
        key = one.corrupt, bool(one.failure.convention), one.failure.kind == "ending", one.id
        groups.setdefault(key, fit.record.spool()).append(one)
    found, left_out = _of_queries(fit, groups), 0
    for key in sorted(groups, key=lambda key: (key[:3], -len(groups[key]), key)):
        own: Spool[Wrong] = fit.record.spool()
        for one in groups[key]:
            home = next((other for other in found if shows(fit.game, one, other.id, other.when)), None)
            (home.wrong if home else own).append(one)
        if key[0]:
            left_out += len(own)
        elif own:
            _add(found, Finding(fit, key[3], own, thorough))
    for finding in found:
        others = (one for one in found if one is not finding and one.follows != finding.id)
        causes = (one for one in others if not one.failure.convention and _may_follow(finding, one))
        finding.follows = next((cause.follows or cause.id for cause in causes), None)
        for other in found if finding.follows else ():
            other.follows = finding.follows if other.follows == finding.id else other.follows
    return list(_with_changed_readings(fit, found)), left_out


def _add(found: list[Finding], new: Finding) -> None:
    """Add `new` to `found`, unless an existing finding is the same fault. In that case, merge the two."""
    for old in found:
        meets = (new.when and shows(new.fit.game, one, new.failure.id, new.when) for one in old.wrong)
        # A finding with no condition is the same fault if all its steps meet the condition of `new`.
        if old.id == new.id or (not old.when and not old.failure.convention and all(meets)):
            for one in new.wrong:
                old.wrong.append(one)
            old.find_condition()
            return
    found.append(new)


def _of_queries(fit: Fit, groups: dict[Any, Spool[Wrong]]) -> list[Finding]:
    """Blame `legal` or `view` for symptoms that show only after that query, and remove them from `groups`."""
    found = []
    for query in ("legal", "view"):
        keys = [
            key
            for key, some in groups.items()
            if all(query_id(query) in one.other_ids(fit.book) for one in some)
        ]
        share = sum(query in one.step.asked for one in fit.steps) / max(len(fit.steps), 1) if keys else 1
        # Assume that at least 30% of steps follow a query. Both queries and faults are more frequent in
        # rare positions, so the overall share would understate the chance of a coincidence.
        if max(share, 0.3) ** sum(len(groups[key]) for key in keys) < CHANCE:
            found.append(
                Finding(fit, query_id(query), (one for key in keys for one in groups.pop(key)), False)
            )
    return found


def _may_follow(finding: Finding, cause: Finding) -> bool:
    if all(cause.id in one.just_after for one in finding.wrong):
        return True
    if (
        finding.failure.kind == cause.failure.kind == "accepted"
        and finding.failure.clause == cause.failure.clause
    ):
        # A clause that is not enforced at all is one fault, however many rows it has.
        return not (finding.right or cause.right) and cause.id < finding.id
    if {finding.failure.kind, cause.failure.kind} == {"accepted", "refused"}:
        with suppress(RulebookError):
            return all(_asks_about(cause, one.failure.step) for one in finding.wrong)
    miscounted = all(cause.id in one.after for one in finding.wrong)
    return miscounted and not finding.when and bool(finding.right) and finding.failure.kind != "invariant"


def _asks_about(cause: Finding, step: Step | None) -> bool:
    """Whether `cause` can explain this step: whether its move is legal depends, through `can()`, on another
    move that `cause` gets wrong."""
    game, book = cause.fit.game, cause.fit.book
    assert step and step.before and step.move
    state, asked = step.before, asked_with_can(book, step.move[0], frozenset(cause.fit.fixed.items()))
    if cause.failure.kind == "accepted":
        rows = ((name, row) for name in asked for row in book.moves[name].require)
        others = [
            one
            for name, row in rows
            if row.clause == cause.failure.clause
            for one in game.near(state, name, row)
        ]
    else:
        others = [other for other in game.legal(state) if other[0] in asked]
    if cause.when:
        return any(holds(game, cause.when, Step(state, other, None, None)) for other in others)
    return any(cause.failure.step and cause.failure.step.move_type == other[0] for other in others)


def _with_changed_readings(fit: Fit, found: list[Finding]) -> Iterator[Finding]:
    """If another value of one option would fix several findings, merge them into one finding, which says that
    the engine switches between the option's values.

    The findings stay separate if each has its own condition (`when`), since that explains them better.
    """
    shared = {one: _alternatives(one) if not one.follows else set() for one in found}
    votes = Counter[tuple[str, Any]]()
    for one in (one for one in found if one.right and not one.when):
        votes.update(dict.fromkeys(shared[one], len(one.wrong)))
    options = list(fit.book.options)
    for alternative in sorted(
        votes,
        key=lambda alternative: (-votes[alternative], options.index(alternative[0]), spell(alternative[1])),
    ):
        parts, id = (
            [one for one in found if alternative in shared[one]],
            changed_reading_id(fit.book, alternative[0]),
        )
        if any(one.right and not one.when for one in parts):
            found = [one for one in found if one not in parts]
            joined = Finding(fit, id, (wrong for one in parts for wrong in one.wrong), False)
            joined.alternative = alternative
            for one in found:
                one.follows = id if one.follows in [part.id for part in parts] else one.follows
            yield joined
    yield from found


def _alternatives(finding: Finding) -> set[tuple[str, Any]]:
    shared = set() if finding.failure.convention else set(finding.example.alternatives)
    for one in finding.wrong:
        shared &= one.alternatives
    return shared
