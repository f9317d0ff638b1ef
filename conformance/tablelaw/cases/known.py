"""Known failures: their file, and what they do to a verdict."""

import os
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from tablelaw_reference import InputError, Rulebook
from tablelaw_reference.errors import suggestion
from tablelaw_reference.tables import Items, Table

from tablelaw.cases.files import FORMAT, check_format
from tablelaw.documents import dump_yaml, read_yaml
from tablelaw.files import AnyPath, write_text
from tablelaw.judge.result import Failure, Result
from tablelaw.rules.lettercase import fold_keys

_KEYS = ("format", "game", "failures")
_ENTRY = ("id", "case", "message", "note")


class Known(NamedTuple):
    id: str
    case: str | None = None
    """The path of its saved case, from the current folder."""
    message: str | None = None
    note: str | None = None
    place: str = ""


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
    return [_entry(entry, entries.where(at), path) for at, entry in enumerate(entries)]


def _check_keys(data: Any, keys: Sequence[str], place: str) -> None:
    if not isinstance(data, Table):
        raise InputError(f"{place}: expected a mapping with the keys {', '.join(keys)}.")
    fold_keys(data, keys, place, deep=False)
    for key in data:
        if key not in keys:
            raise InputError(f"{data.where(key)}: unknown key {key!r}.{suggestion(key, keys)}")


def _entry(entry: Any, place: str, path: AnyPath) -> Known:
    if isinstance(entry, str):
        return Known(entry, place=place)
    _check_keys(entry, _ENTRY, place)
    if not entry.get("id"):
        raise InputError(f'{place}: the key "id" is missing.')
    for key, value in entry.items():
        if not isinstance(value, str | None):
            raise InputError(f"{entry.where(key)}: {key}: expected text. Put it in quotes.")
    case = entry.get("case") and os.path.normpath(Path(path).parent / entry["case"].replace("\\", "/"))
    return Known(entry["id"], case, entry.get("message"), entry.get("note"), place)


def write_known(path: AnyPath, book: Rulebook, entries: Sequence[Known]) -> None:
    failures = []
    for entry in sorted(entries, key=lambda entry: entry.id):
        case = entry.case and Path(os.path.relpath(entry.case, Path(path).parent)).as_posix()
        values = zip(_ENTRY, (entry.id, case, entry.message, entry.note), strict=True)
        failures.append({key: value for key, value in values if value})
    write_text(path, dump_yaml({"format": FORMAT, "game": book.id, "failures": failures}))


def updated(entries: Sequence[Known], failures: Sequence[Failure], passing: Collection[str]) -> list[Known]:
    """The list after a run: its failures, and those listed before that are not shown to be mended."""
    kept = {entry.id: entry for entry in entries}
    met = {
        failure.id: kept.get(failure.id, Known(failure.id))._replace(
            case=failure.case, message=failure.message
        )
        for failure in failures
    }
    return list(({id: entry for id, entry in kept.items() if id not in passing} | met).values())


def excused(result: Result, entries: Sequence[Known], passing: Collection[str]) -> Result:
    """The result under a list. `passing` holds the ids whose saved cases replay and pass."""
    listed = {entry.id.lower() for entry in entries}
    failures = tuple(replace(failure, known=failure.id.lower() in listed) for failure in result.failures)
    met = {failure.id.lower() for failure in failures}
    absent = [entry for entry in entries if entry.id.lower() not in met]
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
        reasons=(result.reasons + mended) if fails else reasons,
        notes=result.notes + unmet,
    )
