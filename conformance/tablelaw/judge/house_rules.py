"""Make a finding of each house value that nobody asked for."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from tablelaw_reference import Reading
from tablelaw_reference.options import spell

from tablelaw.judge.conventions import of_clause
from tablelaw.judge.evidence import Witness, moves_to
from tablelaw.judge.result import Failure, Spread
from tablelaw.judge.symptoms import Review, Symptom, line_of
from tablelaw.rules.seating import usually_seated
from tablelaw.text import counted


def house_rules(review: Review) -> Iterator[Failure]:
    """In a check, each value that nobody asked for is one failure, shown by a step that needs it."""
    judge = review.judge
    anyway = {
        id(w.step): aspects
        for w, _, aspects in judge.weigher.wrong_under(review.weighed, judge.fixed, judge.alive)
    }
    for name, usual in judge.steering.conclusion.usual.items():
        if judge.detect and name not in judge.given:
            continue
        without = {k: v for k, v in (judge.fixed | {name: usual}).items() if v is not None}
        needing = [
            (w, weight)
            for w, weight, aspects in judge.weigher.wrong_under(review.weighed, without, judge.alive)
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
        if new := [one.failure for witness, _ in needing for one in _new(review, witness, without)]:
            spread, covers = (
                Spread(round(sum(weight for _, weight in needing))),
                tuple(sorted({f.id for f in new})),
            )
            yield _house_rule(review, replace(new[0], spread=spread, covers=covers), name, usual)


def other_seating(review: Review) -> Iterator[Failure]:
    """The same for the number of players, which every deal shows, and which no step is weighed for."""
    judge, book = review.judge, review.book
    usual = usually_seated(book).players
    if book.players == usual or judge.detect or "players" in {*judge.given, *judge.weigher.held}:
        return
    deals = [(witness, weight) for witness, weight in review.weighed if witness.step.before is None]
    if deals:
        witness = min((witness for witness, _ in deals), key=lambda one: (not one.script, line_of(one.place)))
        message = f"the deal: it is for {counted(book.players, 'player')}, not {usual}"
        spread = Spread(round(sum(weight for _, weight in deals)))
        failure = review.located(Failure("", "", message, witness.step, spread=spread), witness)
        yield replace(_house_rule(review, failure, "players", usual), reading=failure.reading)


def _new(review: Review, witness: Witness, fixed: Reading) -> list[Symptom]:
    """A step's symptoms under other options that it does not have under the conclusion too."""
    anyway = [
        (one.failure.cause, one.failure.differing) for one in review.symptoms(witness, 0, review.judge.fixed)
    ]
    return [
        one
        for one in review.symptoms(witness, 0, fixed)
        if (one.failure.cause, one.failure.differing) not in anyway
    ]


def _house_rule(review: Review, failure: Failure, name: str, usual: Any) -> Failure:
    """Under its option's clause or a broken invariant's. A size that was set is a plain fault."""
    value, clause = review.judge.fixed[name], review.book.options[name].clause
    reading = {k: v for k, v in failure.reading.items() if k != name}
    if name in review.judge.given:
        return replace(failure, id=failure.cause, covers=(failure.id,), reading=reading | {name: usual})
    convention = of_clause(review.book, clause)
    return replace(
        failure,
        id=f"{clause}/{name}/house-rule",
        clause=failure.clause if failure.kind == "invariant" else clause,
        message=f"{failure.message}; {name}={spell(value)} would explain it",
        house={name: value},
        reading=reading,
        kind="house",
        covers=(f"{clause}/{name}/house-rule", *failure.covers),
        convention=convention if convention and convention.option == name else None,
    )
