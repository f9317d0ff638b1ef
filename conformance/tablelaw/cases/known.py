"""Known failures: their file, and what they do to a verdict."""

import os
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, NamedTuple

from tablelaw_reference import InputError, Rulebook
from tablelaw_reference.errors import suggestion
from tablelaw_reference.tables import Items, Table

from tablelaw.cases.comments import with_comments
from tablelaw.cases.files import FORMAT, check_format
from tablelaw.compiled.game import game_for
from tablelaw.documents import dump_yaml, read_yaml
from tablelaw.files import AnyPath, read_text, write_text
from tablelaw.judge.conditions import ENOUGH, holds, mistake_in
from tablelaw.judge.result import Failure, Result
from tablelaw.rules.lettercase import fold_keys
from tablelaw.rules.moves import family

_KEYS = ("format", "game", "failures")
_TEXTS = ("id", "case", "message", "note", "when")
_ENTRY = (*_TEXTS, "loose", "flaky")
LEEWAY = 4
"""A loose entry excuses a failure up to this many times as frequent as it was."""


class Known(NamedTuple):
    id: str
    case: str | None = None
    """The path of its saved case, from the current folder."""
    message: str | None = None
    note: str | None = None
    place: str = ""
    when: str | None = None
    loose: dict[str, Any] | None = None
    """With no `when`: the `zones` that differed, and the `rate` at which it happened."""
    flaky: bool = False
    formerly: tuple[str, ...] = ()
    """The ids of the entries that it replaces, whose comments it takes."""

    def names(self, id: str) -> bool:
        return fnmatchcase(id.lower(), self.id.lower())


def read_known(path: AnyPath, book: Rulebook) -> list[Known]:
    data = read_yaml(path)
    if data is None:
        return []
    _check_keys(data, _KEYS, f"{path}:1")
    check_format(data, f"{path}:1")
    if data.get("format") != FORMAT or data["format"] is True:
        raise InputError(f"{data.where('format')}: expected `format: {FORMAT}`.")
    if str(data.get("game", book.id)).lower() != book.id.lower():
        raise InputError(f"{data.where('game')}: these are failures in {data['game']}, not in {book.id}.")
    entries = Items() if data.get("failures") is None else data["failures"]
    if not isinstance(entries, Items):
        raise InputError(f"{data.where('failures')}: failures: expected a list.")
    return [_entry(entry, entries.where(at), path, book) for at, entry in enumerate(entries)]


def _check_keys(data: Any, keys: Sequence[str], place: str) -> None:
    if not isinstance(data, Table):
        raise InputError(f"{place}: expected a mapping with the keys {', '.join(keys)}.")
    fold_keys(data, keys, place, deep=False)
    for key in data:
        if key not in keys:
            raise InputError(f"{data.where(key)}: unknown key {key!r}.{suggestion(key, keys)}")


def _entry(entry: Any, place: str, path: AnyPath, book: Rulebook) -> Known:
    if isinstance(entry, str):
        return Known(entry.strip(), place=place)
    _check_keys(entry, _ENTRY, place)
    if not entry.get("id"):
        raise InputError(f'{place}: the key "id" is missing.')
    for key, value in entry.items():
        if key in _TEXTS and not isinstance(value, str | None):
            raise InputError(f"{entry.where(key)}: {key}: expected text. Put it in quotes.")
    if not isinstance(entry.get("flaky"), bool | None):
        raise InputError(f"{entry.where('flaky')}: flaky: expected true or false.")
    match entry.get("loose"):
        case None:
            pass
        # A decimal comma leaves a smaller rate and one key more.
        case {"zones": [*_], "rate": int() | float() as rate, **others} if rate >= 0 and not others:
            pass
        case _:
            raise InputError(
                f"{entry.where('loose')}: loose: expected `zones`, a list, and `rate`, a number such as 0.25."
            )
    if entry.get("when") and (mistake := mistake_in(book, entry["when"])):
        raise InputError(f"{entry.where('when')}: when: {mistake}")
    case = entry.get("case") and _case_path(path, entry["case"])
    return Known(
        entry["id"].strip(),
        case,
        entry.get("message"),
        entry.get("note"),
        place,
        entry.get("when"),
        entry.get("loose"),
        entry.get("flaky") is True,
    )


def _case_path(path: AnyPath, case: str) -> str:
    return os.path.normpath(Path(path).parent / case.strip().replace("\\", "/"))


def cases_listed_in(path: AnyPath) -> list[str]:
    """The cases that a list of any game refers to. Any other file refers to none."""
    with suppress(InputError):
        if os.path.isfile(path) and "failures" in read_text(path).lower():
            _check_keys(data := read_yaml(path), _KEYS, str(path))
            entries = data["failures"] if isinstance(data.get("failures"), Items) else []
            values = (pair for entry in entries if isinstance(entry, Table) for pair in entry.items())
            return [_case_path(path, str(case)) for key, case in values if str(key).lower() == "case"]
    return []


def write_known(path: AnyPath, book: Rulebook, entries: Sequence[Known]) -> None:
    """A list that is there already keeps its comments."""
    failures = []
    for entry in sorted(entries, key=lambda entry: entry.id):
        case = entry.case and Path(os.path.relpath(entry.case, Path(path).parent)).as_posix()
        values = zip(
            _ENTRY,
            (entry.id, case, entry.message, entry.note, entry.when, entry.loose, entry.flaky),
            strict=True,
        )
        failures.append({key: value for key, value in values if value})
    text = dump_yaml({"format": FORMAT, "game": book.id, "failures": failures})
    if os.path.isfile(path):
        renamed = {id: entry.id for entry in entries for id in entry.formerly}
        text = with_comments(text, read_text(path), renamed)
    write_text(path, text)


def updated(
    book: Rulebook, entries: Sequence[Known], failures: Sequence[Failure], passing: Collection[str]
) -> list[Known]:
    """The list after a run: its failures, and those listed before that are not shown to be mended."""
    kept = {entry.id: entry for entry in entries if entry.id not in passing}
    for failure in failures:
        # An entry that a person has widened stays as it is.
        if any(
            entry.id != failure.id and entry.names(failure.id) and _within(book, entry, failure)
            for entry in kept.values()
        ):
            continue
        earlier = [kept.pop(id) for id in failure.ids if id in kept]
        entry = Known(
            failure.id,
            failure.case,
            failure.message,
            next((one.note for one in earlier if one.note), None),
            flaky=failure.flaky,
            formerly=tuple(one.id for one in earlier),
        )
        when = next((one.when for one in earlier if one.when and _within(book, one, failure)), failure.when)
        if (spread := failure.spread) and spread.steps and spread.right and not when:
            entry = entry._replace(
                loose={"zones": sorted(frozenset().union(*spread.zones)), "rate": round(spread.share, 6)}
            )
        kept[failure.id] = entry._replace(when=when)
    return list(kept.values())


def _within(book: Rulebook, entry: Known, failure: Failure) -> bool:
    """Whether a failure is no wider than an entry says."""
    if not (spread := failure.spread):
        return True
    if entry.when:
        game = game_for(book, failure.reading)
        return all(
            holds(game, entry.when, step.before or step.after or (), step.move) for step in spread.steps
        )
    if entry.loose:
        elsewhere = sum(bool(zones) and zones.isdisjoint(entry.loose["zones"]) for zones in spread.zones)
        return elsewhere < 3 and (spread.wrong < ENOUGH or spread.share <= LEEWAY * entry.loose["rate"])
    return True


def _is_listed(book: Rulebook, entries: Sequence[Known], failure: Failure) -> bool:
    """An id of the released form names a row and one type of move, and stands for that row in all."""

    def row(id: str) -> list[str]:
        return [part for part in id.lower().split("/") if part not in map(str.lower, book.moves)]

    if any(entry.names(failure.id) and _within(book, entry, failure) for entry in entries):
        return True
    if failure.kind == "refused" and failure.step and failure.step.move:
        # A condition that was learnt on one type of move may hold on others that share its rows.
        akin = [
            f"{move.clause}/{name}/refused"
            for name, move in book.moves.items()
            if family(book, name) == family(book, failure.step.move[0])
        ]
        if any(
            entry.when and any(map(entry.names, akin)) and _within(book, entry, failure) for entry in entries
        ):
            return True
    plain = [entry for entry in entries if not entry.when and not entry.loose]
    covered = [id for id in failure.covers if id != failure.id or not failure.house]
    return any(id != failure.id for id in covered) and all(
        any(entry.names(id) or row(entry.id) == row(id) for entry in plain) for id in covered
    )


def _excused_with(entry: Known | None, symptom: Failure) -> bool:
    """A list that bounds a cause has its frequent symptoms too, so another such one is new."""
    frequent = symptom.spread and symptom.spread.wrong >= ENOUGH and not symptom.spread.after
    return not (entry and (entry.when or entry.loose) and frequent)


def excused(result: Result, entries: Sequence[Known], passing: Collection[str]) -> Result:
    """The result under a list. `passing` holds the ids whose saved cases replay and pass."""
    listed = {failure.id for failure in result.failures if _is_listed(result.book, entries, failure)}
    named = {f.id: entry for f in result.failures for entry in entries if any(map(entry.names, f.ids))}
    failures = tuple(
        replace(
            f,
            known=f.id in listed
            or (f.follows in listed and f.id not in named and _excused_with(named.get(f.follows or ""), f)),
        )
        for f in result.failures
    )
    wider = tuple(
        f"{named[f.id].place}: {f.id} now happens more widely than this entry says."
        for f in failures
        if f.id in named and not f.known
    )
    absent = [entry for entry in entries if not any(entry.names(id) for f in result.findings for id in f.ids)]
    mended = tuple(
        f"{entry.place}: the known failure {entry.id} is mended: its case passes. Take it off the list."
        for entry in absent
        if entry.id in passing
    )
    unmet = tuple(
        f"warning: the known failure {entry.id} was not met in this run."
        for entry in absent
        if entry.id not in passing
    )
    reasons = result.reasons or result.shortfalls
    fails = mended or not all(failure.known for failure in failures)
    return replace(
        result,
        failures=failures,
        verdict="fails" if fails else "inconclusive" if reasons else "conforms",
        reasons=(result.reasons + wider + mended) if fails else reasons,
        notes=result.notes + unmet,
    )
