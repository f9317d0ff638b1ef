"""Turn the recorded steps of a run into a `Result`. The verdict comes from an exact check of the readings.
Grouping the wrong steps into findings only explains it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from tablelaw.compiled.game import Game, compiled
from tablelaw.judge.blame import blame, what_of
from tablelaw.judge.confirm import confirm
from tablelaw.judge.conventions import of_row
from tablelaw.judge.coverage import MORE_GAMES, Coverage
from tablelaw.judge.drawn_twice import refuse_if_unreadable
from tablelaw.judge.findings import Finding, diagnose
from tablelaw.judge.grading import Graded, compared, is_wrong
from tablelaw.judge.infer_reading import Fit, best_fit
from tablelaw.judge.only_clauses import clauses_broken
from tablelaw.judge.option_findings import located, of_options
from tablelaw.judge.record import Entry, Record
from tablelaw.judge.result import Detail, Failure, Held, Result, Setting, Unreached
from tablelaw.judge.standard import Standard
from tablelaw.judge.symptoms import Wrong, wrong_steps
from tablelaw.properties import Property, answer, properties
from tablelaw.rules.face_down import deck_options
from tablelaw.rules.invariants import words_in
from tablelaw.rules.player_count import with_default_players
from tablelaw.spool import Spool
from tablelaw.text import counted

_NO_READING = ("", "unanswered", "unworkable", "stuck")
"""The kinds of failure that do not depend on the reading. Each of them fails the run by itself."""


def passes(standard: Standard, entry: Entry, game: Game) -> bool:
    """Whether a step is right under one reading, or is only a departure from a convention."""
    assert entry.step
    if not is_wrong(outcome := compared(game, entry)):
        return True
    conventions = [failure.convention for failure in blame(game, entry.step, outcome)]
    return not standard.strict and all(one and one.option not in standard.given for one in conventions)


def fitted(record: Record) -> tuple[Fit, Spool[Wrong], bool]:
    """Return the best fit, the steps that are wrong under it, and whether any reading passes every step."""
    standard, fit = record.standard, best_fit(record, record.entries)
    meant, wrong = standard.meant(fit.fixed, fit.read), record.spool(wrong_steps(fit))
    failing = (one for one in wrong if one.fails and not one.corrupt and one.failure.kind not in _NO_READING)
    if meant == fit.fixed and not any(failing):
        return fit, wrong, True
    # The best fit is only a guess, so every reading is tried.
    entries = (_marked_as_reached(one) for one in fit.cheapest_first() if one.fault != "unworkable")
    if allowed := fit.agreeing(partial(passes, standard), entries, fit.readings.every, meant):
        fit = best_fit(record, record.entries, allowed, meant)
        return fit, record.spool(wrong_steps(fit)), True
    return fit, wrong, False


def _marked_as_reached(one: Graded) -> Entry:
    """If the step is wrong, mark its game's loaded position as valid. Otherwise a reading could excuse the
    step just by making that position invalid (see `cannot_arise`)."""
    played = one.entry.played
    return one.entry._replace(played=played._replace(reached=True)) if one.aspects and played else one.entry


def findings(record: Record) -> list[Failure]:
    """Return the failures and departures of a record, without searching for their conditions."""
    fit, wrong, _ = fitted(record)
    return _in_order(fit, diagnose(fit, _judged(fit, wrong), thorough=False)[0])


def _judged(fit: Fit, wrong: Iterable[Wrong]) -> Iterable[Wrong]:
    only = set(fit.standard.only)
    return (one for one in wrong if only & clauses_broken(fit.game, one.failure)) if only else wrong


def conclude(record: Record, command: str, explored: bool, **fields: Any) -> Result:
    """Judge a record. If `explored`, the run chose its own moves, so it must test every core clause."""
    (fit, wrong, allowed), standard, book = fitted(record), record.standard, record.standard.book
    found, left_out = diagnose(fit, _judged(fit, wrong), thorough=True)
    tests = {name: test for name, test in properties(book).items() if standard.judges(test.clause)}
    failures, held = _in_order(fit, found), _held(fit, tests)
    for failure in failures:
        confirm(book, fit.reading | failure.reading, failure)
        if failure.step and failure.kind in ("state", "conservation", "invariant") and not book.builtin:
            refuse_if_unreadable(fit.game, failure.step.before, failure.step.move)
    # A broken property nearly always repeats another finding, so list it only when there is no other.
    for departure in (False, True):
        if not any(bool(failure.convention) <= departure for failure in failures):
            failures += [
                one.broken for one in held.values() if one.broken and bool(one.broken.convention) == departure
            ]
    coverage, features = Coverage(fit), fields.get("features", ())
    moves = sum(bool(one.step.move) and one.step.after is not None for one in fit.steps)
    every = diagnose(fit, wrong, thorough=False)[0] if standard.only else found
    untested, shortfalls = _untested(coverage, found, every, failures, features if explored else None)
    shortfalls += [] if moves else ["No move was judged."]
    notes = [*standard.notes, *fields.pop("notes", ())]
    if explored and coverage.counts[book.properties.get("hidden", "")] and "load" not in features:
        notes.append(
            "Without `load`, a view was not tested for what it gives away beyond the cards that it shows."
        )
    face_down = tuple(dict.fromkeys(book.slots[at].field.name for at in sorted(coverage.face_down)))
    if left_out:
        notes.append(
            Detail(f"{counted(left_out, 'step')} in states that the rules do not know could not be compared.")
        )
    options = _settings(coverage, failures)
    result = Result(
        book=book,
        verdict="conforms" if allowed or standard.only else "fails",
        command=command,
        options=options,
        reading=_to_list(fit, options),
        coverage={clause: coverage.counts[clause] for clause in filter(standard.judges, book.clauses)},
        untested=untested,
        properties=held,
        skipped=coverage.skipped()[0],
        exercised=coverage.exercised,
        only=standard.only,
        face_down=face_down,
        strict=standard.strict,
        notes=tuple(notes),
        **{"moves": moves, **fields},
    )
    return result.with_findings(failures).short_of(shortfalls)


def _in_order(fit: Fit, found: Sequence[Finding]) -> list[Failure]:
    order = {clause: at for at, clause in enumerate(fit.book.clauses)}
    house = (failure for failure in of_options(fit) if fit.standard.judges(failure.clause))
    failures = {failure.id: failure for failure in (*house, *(one.as_failure() for one in found))}
    return sorted(failures.values(), key=lambda failure: (order.get(failure.clause, len(order)), failure.id))


def property_held(record: Record, name: str, test: Property) -> Held:
    return _held(best_fit(record, record.entries), {name: test})[name]


def _held(fit: Fit, tests: Mapping[str, Property]) -> dict[str, Held]:
    """Check the properties. A step breaks one only if it does so under every reading that fits the engine."""
    book, meant = fit.book, fit.standard.meant(fit.fixed, fit.read)
    reading = book.defaults | fit.readings.pick(fit.alive) | meant
    game, steps, broken = compiled(book, meant).under(reading), Counter[str](), dict[str, Entry]()
    last, answers = None, dict[str, bool | None]()
    for one in fit.steps:
        entry, step = one.entry, one.step
        if step.after is None or step.accepted is None or one.fault == "unfair":
            continue
        unchanged, last = last == step.after, step.after
        for name, test in tests.items():
            if not (test.of_state and unchanged):
                answers[name] = answer(test, step, game)
            steps[name] += answers[name] is not None
            if answers[name] is False and (name not in broken or entry.nearness < broken[name].nearness):
                found = fit.readings.branches(game, partial(answer, test, step), fit.alive, meant)
                broken |= {name: entry} if all(branch.result is False for branch in found) else {}
    held = {name: Held(test.says, steps[name]) for name, test in tests.items()}
    for name, entry in broken.items():
        assert entry.step
        test = tests[name]
        convention = next((of_row(row) for row in book.invariants if row.name == name), None)
        message = f"{what_of(book, entry.step)}: {name} is broken. It says that {test.says}."
        id = f"{test.clause}/property/{name}"
        wrong = Wrong(Failure(id, test.clause, message, entry.step, convention=convention), entry)
        failure = replace(located(fit, wrong, [wrong], 1), every=0)
        confirm(book, reading, failure, test)
        decided = {k: v for k, v in failure.reading.items() if reading[k] == v}
        known = any(one.names([id]) for one in fit.standard.known)
        held[name] = held[name]._replace(
            broken=replace(failure, reading=decided, symptoms=frozenset([id]), known=known)
        )
    return held


def _untested(
    coverage: Coverage,
    found: Sequence[Finding],
    every: Sequence[Finding],
    failures: Sequence[Failure],
    features: Sequence[str] | None,
) -> tuple[dict[str, str], list[str]]:
    """Return the reason why each untested clause is untested, and the reasons for an inconclusive verdict.

    `features` is None if the run did not choose its own moves. Untested clauses then leave the verdict alone.
    `found` has the findings to report. `every` also has those under the clauses that `--only` leaves out.
    """
    failed, counts = {failure.clause for failure in failures}, coverage.counts
    missed = [clause for clause in coverage.book.clauses if not counts[clause] and clause not in failed]
    beyond, blocked = coverage.unreachable() if missed else {}, coverage.blocked(every)
    # Each later reason is more specific, and replaces an earlier one.
    untested = dict.fromkeys(missed, "no step exercised it")
    if features is not None:
        untested = {one: coverage.why_not_reached(one, features, bool(failed)) for one in missed}
    untested |= {one: f"it is blocked by the failure {blocked[one]}" for one in missed if one in blocked}
    untested |= coverage.uncompared | coverage.skipped()[1]
    untested |= {one: beyond[one] for one in missed if one in beyond}
    # A finding may include wrong steps that break other clauses. Those clauses must not show as passed.
    for finding in reversed(found):
        clauses = sorted(
            {one.failure.clause for one in finding.wrong if one.fails} & coverage.book.clauses.keys()
        )
        untested |= dict.fromkeys(clauses, f"some of its steps show {finding.id}")
    standard = coverage.fit.standard
    judged = filter(standard.judges, coverage.book.clauses)
    untested = {clause: untested[clause] for clause in judged if clause in untested and clause not in failed}
    if features is None:
        return untested, []
    if not standard.only:
        return untested, coverage.shortfalls({*failed, *beyond, *blocked}, features)
    # Each `--only` clause must be tested, unless the options make it unreachable.
    # If they make all of the clauses unreachable, none is excused.
    due = [clause for clause in untested if clause not in beyond or set(standard.only) <= beyond.keys()]
    texts, hopeless = {one: f"{one} is untested: {untested[one]}." for one in due}, {*beyond, *blocked}
    return untested, [
        texts[one] if one in hopeless else Unreached(f"{texts[one]} {MORE_GAMES}") for one in due
    ]


def _settings(coverage: Coverage, failures: Sequence[Failure]) -> dict[str, Setting]:
    fit, standard, book = coverage.fit, coverage.fit.standard, coverage.book
    in_order = (
        words_in(book, (slot.field.unordered for slot in coverage.piles_in_order())) & book.options.keys()
    )
    shown = fit.decided | {name: fit.reading[name] for name in in_order}
    # No open value is inferred for an option if the engine switches between values or follows none.
    unfit = {one.id.split("/")[1] for one in failures if one.kind == "reading"}
    unfit |= {
        one.convention.option
        for one in failures
        if one.convention and one.convention.option and not one.house
    }
    hiding = {book.slots[at].field.kind for at in coverage.face_down}
    unseen = {name for kind in hiding if kind for name in deck_options(book, kind)}
    unasked, settings = standard.unasked(fit.fixed, fit.read), {}
    for name, option in book.options.items():
        inferred = (name in fit.read and name not in unseen) or (
            name in shown and (len(option.open_values) > 1 or shown[name] != option.default)
        )
        if name == "players" and book is not with_default_players(book):
            shown[name], inferred = book.players, standard.detect
        if name in standard.given:
            settings[name] = standard.given[name]
        elif (
            inferred and name not in unasked and (name not in unfit or shown[name] not in option.open_values)
        ):
            settings[name] = Setting(shown[name], "inferred")
        else:
            settings[name] = Setting(option.default, "default")
    return settings


def _to_list(fit: Fit, settings: Mapping[str, Setting]) -> dict[str, Any]:
    """Return the reading to store with known failures: house values, and open options with a known value."""
    options = fit.book.options
    return {
        name: value
        for name, value in fit.reading.items()
        if value not in options[name].open_values
        or (len(options[name].open_values) > 1 and settings[name].source != "default")
    }
