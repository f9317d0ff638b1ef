"""From a judge's findings to a result: the options, the coverage and the verdict."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from operator import methodcaller
from typing import Any

from tablelaw_reference import Rulebook
from tablelaw_reference.model import Slot
from tablelaw_reference.options import spell

from tablelaw.compiled.game import live_rows
from tablelaw.judge.confirm import confirm
from tablelaw.judge.conventions import of_row
from tablelaw.judge.evidence import moves_to
from tablelaw.judge.findings import findings
from tablelaw.judge.redrawn import refuse_if_unreadable
from tablelaw.judge.referee import Judge
from tablelaw.judge.result import Failure, Held, Result, Setting, Verdict
from tablelaw.rules.drawing import move_text
from tablelaw.rules.invariants import words_in
from tablelaw.rules.seating import usually_seated
from tablelaw.rules.variables import uncompared

IN_ORDER = 10


def conclude(judge: Judge, command: str, explored: bool, **fields: Any) -> Result:
    """Only a run that `explored`, and so chose its own moves, must have exercised the core clauses."""
    book, failures, counts = judge.book, tuple(findings(judge)), coverage(judge)
    held = {name: property_held(judge, name) for name in judge.properties}
    broken = {name: one.broken for name, one in held.items() if one.broken}
    for failure in failures:
        confirm(judge, failure)
        if failure.step and failure.kind in ("state", "conservation", "invariant") and not book.builtin:
            refuse_if_unreadable(judge.game, failure.step.before, failure.step.move)
    for name, failure in broken.items():
        confirm(judge, failure, judge.properties[name])
    # A broken property is nearly always a side of a failure that is known by its cause.
    for conventional in (False, True):
        if not any(bool(failure.convention) <= conventional for failure in failures):
            failures += tuple(one for one in broken.values() if bool(one.convention) == conventional)
    failed = {failure.clause for failure in failures}
    missed = [clause for clause in book.clauses if not counts[clause] and clause not in failed]
    beyond = unreachable(judge) if missed else {}
    features = fields.get("features", ())
    untested = {
        c: beyond.get(c) or _why_not_reached(book, c, features, explored, bool(failed)) for c in missed
    }
    untested |= {clause: why for clause, why in _uncompared(judge).items() if clause not in failed}
    skipped, unanswered = _skips(judge)
    untested |= {clause: why for clause, why in unanswered.items() if clause not in {*failed, *beyond}}
    reasons = (
        shortfalls(judge, beyond, failed) if explored else [] if judge.seen.moves else ["No move was judged."]
    )
    verdict: Verdict = "inconclusive" if reasons else "conforms"
    if counts[book.properties.get("hidden", "")] and "load" not in features and explored:
        fields["notes"] = (
            *fields.get("notes", ()),
            "Without `load`, a view was not tested for what it gives away beyond the cards that it shows.",
        )
    rivals = (
        f"{rival}={spell(value)} would explain the steps as well as {name}={spell(judge.fixed[name])} does."
        for name, rival, value in judge.steering.conclusion.rivals
    )
    fields["notes"] = (*judge.notes, *rivals, *fields.get("notes", ()))
    fails = not all(failure.departs(fields.get("strict", False)) for failure in failures)
    fields["reasons"] = (*(() if fails else reasons), *fields.get("reasons", ()))
    return Result(
        book=book,
        verdict=verdict,
        command=command,
        options=_settings(judge, counts),
        coverage={clause: counts[clause] for clause in book.clauses},
        untested=untested,
        shortfalls=tuple(reasons),
        properties=held,
        skipped=skipped,
        exercised=judge.seen.exercised,
        **{"moves": judge.seen.moves, **fields},
    ).with_findings(failures)


def property_held(judge: Judge, name: str) -> Held:
    one, tally = judge.properties[name], judge.seen.tally
    tally.keep(name, (), judge.breaks)
    if not tally.witnesses[name]:
        return Held(one.says, tally.steps[name])
    evidence = min(tally.witnesses[name], key=moves_to)
    step = evidence.step
    what = move_text(judge.book, step.move) if step.move else "the deal"
    failure = Failure(
        f"{one.clause}/property/{name}",
        one.clause,
        f"{what}: {name} is broken. It says that {one.says}.",
        step,
        convention=next((of_row(row) for row in judge.book.invariants if row.name == name), None),
    )
    known = {name: value for name, value in judge.decided.items() if judge.standard.get(name, value) == value}
    return Held(
        one.says,
        tally.steps[name],
        replace(failure, script=evidence.script, place=evidence.place, reading=known),
    )


def _skips(judge: Judge) -> tuple[dict[str, int], dict[str, str]]:
    """The probes skipped for each clause, and the clauses with a row whose probes were all skipped."""
    rows, counts, unanswered = judge.book.conditions, Counter[str](), {}
    answered = {
        (rows[index].origin, tempting) for index, tempting, skipped in judge.seen.probes if not skipped
    }
    for (index, _, skipped), count in judge.seen.probes.items():
        counts[rows[index].clause] += count * skipped
    for index, tempting, _ in judge.seen.probes:
        if answered.isdisjoint([(rows[index].origin, True), (rows[index].origin, tempting)]):
            unanswered[rows[index].clause] = (
                f"the engine skipped the moves that would break it ({counts[rows[index].clause]:,})"
            )
    return dict(sorted((+counts).items())), unanswered


def shortfalls(judge: Judge, beyond: dict[str, str], failed: Collection[str] = ()) -> list[str]:
    """Why the run cannot yet say that the engine conforms."""
    counts, reasons = coverage(judge), []
    refused = any(isinstance(kind, tuple) and not kind[1] and n for kind, n in judge.seen.exercised.items())
    if not refused:
        reasons.append("The engine never refused a move.")
    core = [clause for clause, data in judge.book.clauses.items() if data.core]
    if missed := [
        clause for clause in core if not counts[clause] and clause not in beyond and clause not in failed
    ]:
        unseen = _uncompared(judge)
        reasons += [f"{clause} is untested: {unseen[clause]}." for clause in missed if clause in unseen]
        if missed := [clause for clause in missed if clause not in unseen]:
            reasons.append(f"No step exercised {', '.join(missed)}. More games may reach it: raise --games.")
    return reasons


def coverage(judge: Judge) -> Counter[str]:
    """For each clause, the steps that could have shown it broken."""
    book, counts = judge.book, Counter[str]()
    acting = {row.clause for row in book.rows if row.section not in ("invariant", "position")}
    acting |= set(book.properties.values())
    always = {kind.clause for kind in book.kinds.values()} | {book.fields["turn"].clause}
    always |= {row.clause for row in book.invariants} - acting
    always |= {field.clause for field in book.fields.values()} - acting
    playing = any(isinstance(kind, tuple) and kind[0] and kind[1] for kind in judge.seen.exercised)
    for kind, steps in judge.seen.exercised.items():
        if isinstance(kind, str):
            counts[kind] += steps
            continue
        move_type, accepted, indexes = kind
        clauses = {(book.effects if accepted else book.conditions)[index].clause for index in indexes}
        if accepted:
            clauses.update(filter(None, (book.effects[index].arrives for index in indexes)))
            clauses |= always | {book.moves[move_type].clause} if move_type else set()
        elif len(clauses) > 1 or not playing:
            # Any one of several clauses would have made the engine refuse, or it refuses everything.
            continue
        counts.update(dict.fromkeys(clauses, steps))
    for clause in _uncompared(judge):
        del counts[clause]
    return counts


def _uncompared(judge: Judge) -> dict[str, str]:
    courses = (kind[2] for kind in judge.seen.exercised if isinstance(kind, tuple) and kind[1])
    return {row.clause: why for row, why in uncompared(judge.book, courses).items()}


def unreachable(judge: Judge) -> dict[str, str]:
    """The clauses that no game can exercise under the engine's options, each with the reason."""
    book, found = judge.book, {}
    alive = {row.clause for row in live_rows(book, judge.decided) if row.section != "position"}
    alive |= {move.clause for move in book.moves.values()} | {kind.clause for kind in book.kinds.values()}
    for clause in {row.clause for row in book.rows if row.section != "position"} - alive:
        own = [name for name, option in book.options.items() if option.clause == clause]
        values = ", ".join(f"{name}={spell(judge.decided[name])}" for name in own if name in judge.decided)
        found[clause] = f"it does not apply under {values or 'these options'}"
    for clause, (when, because) in book.unreachable.items():
        if all(branch.result for branch in judge.branches(methodcaller("evaluate", when))):
            found[clause] = f"under these options {because}"
    return found


def _why_not_reached(
    book: Rulebook, clause: str, features: tuple[str, ...], explored: bool, failed: bool
) -> str:
    if not explored:
        return "no step exercised it"
    if clause == book.properties.get("hidden"):
        if "view" not in features:
            return "the engine has no `view`"
        return "the view is not in the state's shape, and no two positions could be loaded to compare it"
    if clause == book.properties.get("fair"):
        return "too few deals in a row could be weighed"
    if failed:
        return "no step that the engine got right exercised it"
    return "no game reached it" + ("" if "load" in features else "; with `load` a position would")


def unsettled_piles(judge: Judge, counts: Counter[str]) -> list[Slot]:
    """Those that may have no order, until enough of their cards have come up in the order that they had."""
    return [
        slot
        for slot in judge.book.slots
        if slot.field.unordered and slot.index not in judge.orderless and counts[slot.field.clause] < IN_ORDER
    ]


def _settings(judge: Judge, counts: Counter[str]) -> dict[str, Setting]:
    changed, settings = set(judge.steering.conclusion.usual), {}
    changed |= set() if judge.book is usually_seated(judge.book) else {"players"}
    # No step rules out that a pile has no order, but many make it unlikely.
    shown = (slot.field.unordered for slot in judge.book.slots if slot not in unsettled_piles(judge, counts))
    decided = {
        name: judge.reading[name] for name in words_in(judge.book, filter(None, shown)) & judge.reading.keys()
    } | judge.decided
    for name, option in judge.book.options.items():
        inferred = name in changed if len(option.open_values) == 1 else name in decided
        if option.kind == "read":
            inferred = judge.steering.dealt
        if name in judge.given:
            settings[name] = judge.given[name]
        elif inferred and (judge.detect or name not in changed):
            settings[name] = Setting(decided[name], "inferred")
        else:
            settings[name] = Setting(option.default, "default")
    return settings
