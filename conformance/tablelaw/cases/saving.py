"""Turn a failure into a case, and save it without overwriting any existing file."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any

from tablelaw_reference import InputError, State
from tablelaw_reference.model import Slot

from tablelaw.cases.case_format import Case, Play, read_case, write_case
from tablelaw.cases.short_form import complete, shorten
from tablelaw.files import AnyPath
from tablelaw.judge.result import Failure, Result, Script
from tablelaw.rulebook import Rulebook
from tablelaw.rules.compare_states import normal, unequal
from tablelaw.rules.face_down import without_guesses
from tablelaw.rules.json_codec import Codec
from tablelaw.rules.moves import objection
from tablelaw.rules.options import impossible
from tablelaw.rules.steps import Step

_SEEDS = 1 << 31  # The protocol allows only seeds below this.
_FEW = 12  # A bag with more cards than this is saved as its gains and losses, which is easier to read.

Replay = Callable[[Case], Sequence[Failure]]


def fingerprint(book: Rulebook, state: State) -> str:
    """Hash a deal. Two deals that differ only in ways that the rules ignore get the same hash."""
    text = repr([normal(slot, state[slot.index]) for slot in book.slots])
    return sha256(text.encode(errors="replace")).hexdigest()[:10]


def case_of(result: Result, failure: Failure) -> Case:
    book, script, step = result.book_of(failure), failure.script or Script(), failure.step
    free = {name for name, option in book.options.items() if len(option.open_values) > 1}
    options = {k: v for k, v in failure.reading.items() if k in free or v != book.options[k].default}
    # `failure.house` holds the house rules that would explain the failure. Add them if no game is possible
    # without them, as when many players need a smaller deal.
    options |= failure.house if impossible(book, options) else {}
    named = {name for name, setting in result.options.items() if setting.source in ("set", "declared")}
    # `unmeant` lists the options that a replay must infer again instead of setting. After `detect`, house
    # rules count as intended, so they stay set. After `check` they are faults that may get fixed, so they are
    # inferred again.
    unmeant = [name for name in options if name not in named and (name in free or result.command != "detect")]
    # If the engine cannot load a position, the step's face-down cards are only tablelaw's guesses, and the
    # case writes them as null.
    guessed = step.face_down if step and "load" not in result.features else frozenset()
    head = Case(book, failure.clause, options=options, face_down=guessed)
    if script.check in ("fair", "malformed"):
        script = Script(seed=(result.seed or 0) % _SEEDS, check=script.check)
    elif script.seed is None and script.start is None and step and step.before:
        script = replace(script, start=step.before, steps=(step,) if step.move else ())
    case = _body(head, script)
    first = script.steps[0].before if script.steps else None
    is_answered = step and not script.check and (step.before or "seed" not in result.features)
    return replace(
        case,
        id=failure.id,
        ids=(failure.id,),
        message=failure.message,
        inferred=tuple(name for name in unmeant if book.options[name].kind != "read"),
        deal=fingerprint(book, first) if first and script.start is None else "",
        before=tuple(_body(head, game) for game in script.before),
        earlier=_recorded(head, failure.earlier) if failure.earlier else None,
        check=script.check,
        answer=_answer(book, step) if step and is_answered else {},
    )


def _body(head: Case, script: Script) -> Case:
    plays = []
    for step in script.steps:
        assert step.move
        because = objection(head.game, step.before, step.move) if step.before else None
        plays.append(Play(step.move, because is None, because, asked=step.asked))
    seed = (script.seed or None) if script.start else script.seed
    return replace(head, seed=seed, state=script.start, moves=tuple(plays))


def _recorded(head: Case, step: Step) -> Case:
    script = Script(start=step.before, steps=(step,) if step.move else ())
    return replace(_body(head, script), answer=_answer(head.book, step))


def _answer(book: Rulebook, step: Step) -> dict[str, Any]:
    answer: dict[str, Any] = {"accepted": step.accepted} if step.move else {}
    if after := (step := without_guesses(book, step)).after:
        slots = unequal(book, step.before, after) if step.before else range(len(book.slots))
        if changed := {
            book.slots[at].path: _change(book, book.slots[at], step.before, after) for at in slots
        }:
            answer["changed"] = changed
    return answer


def _change(book: Rulebook, slot: Slot, before: State | None, after: State) -> Any:
    """The new value of a zone or a variable. For a large bag, only the cards that it gained and lost."""
    value = after[slot.index]
    if before is None or slot.field.shape != "bag" or len(value) <= _FEW:
        return Codec(book).write_slot(slot, value)
    old, new = Counter[str](before[slot.index]), Counter[str](value)
    changes = {"gains": new - old, "loses": old - new}
    return {
        key: Codec(book).write_slot(slot, sorted(cards.elements())) for key, cards in changes.items() if cards
    }


def _repeatable(result: Result, failure: Failure, replay: Replay) -> tuple[Case, bool]:
    """Replay several forms of a failure's case. Return the first that still fails, and whether the failure is
    flaky, which means that no form failed again.

    A position shortened with `rest` is tried before one that lists every card. For each of these, a case that
    leaves the open options to be inferred is tried before one that sets them.
    """
    case = case_of(result, failure)
    house = tuple(
        name
        for name in case.inferred
        if case.options[name] not in case.book.options[name].open_values
        # If the finding departs from a convention, that convention's option stays inferred. Setting the
        # option would make the convention binding, and turn the departure into a failure.
        or (failure.convention and name == failure.convention.option)
    )
    strict = replace(case, inferred=house)
    runnable = _can_run(result, case)
    if case.check == "fair":
        return case, False
    if not runnable and not case.check:
        # The engine lacks the `load` or `seed` that the case needs, so a replay looks for the failure in new
        # games. Leave the options to be inferred again: the fault may have made this run infer them wrongly.
        return replace(case, every=failure.every), False
    if not runnable or failure.clause == "engine.timeout":
        return strict, False
    forms = [case, strict]
    if case.state:
        form = shorten(case.game, case.state)
        reread = complete(case.game, form["state"], form["rest"]) if "rest" in form else case.state
        forms = [replace(one, state=reread) for one in forms] + [replace(one, in_full=True) for one in forms]
    nearly = None
    for one in (one for at, one in enumerate(forms) if one not in forms[:at]):
        found = replay(one)
        if any(failure.id in again.symptoms for again in found):
            return one, False
        nearly = nearly or (one if found else None)
    return nearly or strict, not nearly


def saved(result: Result, folder: AnyPath, replay: Replay) -> Result:
    """Save a case for each finding that has none, and return the result with their paths."""
    failures, notes = [], []
    for failure in result.findings:
        try:
            failures.append(failure if failure.case else _saved(result, failure, folder, replay))
        except InputError as error:
            failures.append(failure)
            notes.append(f"warning: the case of {failure.id} was not saved: {error}")
    return replace(result, notes=(*result.notes, *notes)).with_findings(failures)


def _saved(result: Result, failure: Failure, folder: AnyPath, replay: Replay) -> Failure:
    """Save a case under an unused name, or reuse an earlier run's file that still shows the failure."""
    case, flaky = _repeatable(result, failure, replay)
    for name in _names(case):
        if not os.path.lexists(path := Path(folder, f"{name}.yaml")):
            write_case(case, path)
            break
        with suppress(InputError):
            old = read_case(path, case.book)
            alike = old.book is case.book and old.id == case.id and _meant(old) == _meant(case)
            untried = flaky or not _can_run(result, old) or old.check == "fair"
            if alike and (untried or any(map(old.is_shown_by, replay(old)))):
                break
    return replace(failure, case=str(path), flaky=flaky)


def _meant(case: Case) -> dict[str, Any]:
    options = case.book.options
    return {name: value for name, value in case.options.items() if value not in options[name].open_values}


def _can_run(result: Result, case: Case) -> bool:
    return ("load" if case.state else "seed") in result.features


def _names(case: Case) -> Iterator[str]:
    clause, cause = (
        re.sub(r"[^A-Za-z0-9._-]+", "-", text)[:100].strip(".-") for text in (case.clause, case.id)
    )
    yield clause or "case"
    yield cause or "case"
    yield from (f"{cause or 'case'}-{number}" for number in count(2))
