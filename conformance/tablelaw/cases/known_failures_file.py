"""Read, write and update a list of known failures."""

import os
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from tablelaw_reference import InputError
from tablelaw_reference.tables import Table

from tablelaw.cases.case_format import check_format
from tablelaw.cases.keep_comments import with_comments
from tablelaw.cases.migration import migrated, migrated_rate
from tablelaw.files import AnyPath, read_text, write_text
from tablelaw.judge.condition_terms import mistake_in
from tablelaw.judge.result import Failure, Known
from tablelaw.option_values import parse_options
from tablelaw.rulebook import Rulebook
from tablelaw.rules.lettercase import fold_keys
from tablelaw.schema_errors import validate
from tablelaw.yaml_json import dump_yaml, mappings_in, read_yaml

FORMAT = 2
_KEYS = ("format", "game", "seed", "reading", "failures")
_ENTRY = ("id", "case", "message", "note", "when", "steps", "rate", "flaky")


class KnownFailures(NamedTuple):
    entries: Sequence[Known] = ()
    reading: dict[str, Any] | None = None
    seed: int | None = None


def read_known(path: AnyPath, book: Rulebook) -> KnownFailures:
    data, start = read_yaml(path), f"{path}:1"
    if data is None:
        return KnownFailures()
    fold_keys(data, _KEYS, start, deep=False)
    check_format(data, start, FORMAT)
    listed = data.get("failures") if isinstance(data, Table) else None
    fold_keys(listed, (*_ENTRY, "loose"), start)
    validate(data, "known-failures", start)
    if data.get("game", book.id).lower() != book.id.lower():
        raise InputError(f"{data.where('game')}: these are failures in {data['game']}, not in {book.id}.")
    entries = []
    for at, written in enumerate(listed or ()):
        entry = _entry(written, data["failures"].where(at), path, book)
        entries += migrated(book, entry) if data["format"] == 1 else [entry]
    reading = None if data.get("reading") is None else parse_options(book, data["reading"])
    return KnownFailures(entries, reading, None if data.get("seed") is None else int(data["seed"]))


def _entry(data: Any, place: str, path: AnyPath, book: Rulebook) -> Known:
    if isinstance(data, str):
        return Known(data.strip(), place=place)
    if data.get("when") and (mistake := mistake_in(book, data["when"])):
        raise InputError(f"{data.where('when')}: when: {mistake}")
    entry = Known(**{key: data[key] for key in _ENTRY if data.get(key) not in (None, "")}, place=place)
    entry = entry._replace(id=entry.id.strip(), case=entry.case and _case_path(path, entry.case))
    return migrated_rate(entry, data["loose"]["rate"]) if data.get("loose") and not entry.when else entry


def _case_path(path: AnyPath, case: str) -> str:
    return os.path.normpath(Path(path).parent / case.strip().replace("\\", "/"))


def cases_listed_in(path: AnyPath) -> list[str]:
    """Return the case paths in a list of known failures for any game, or [] if the file is no such list."""
    with suppress(InputError):
        if os.path.isfile(path) and "failures" in read_text(path).lower():
            values = (pair for entry in mappings_in(read_yaml(path)) for pair in entry.items())
            return [_case_path(path, str(case)) for key, case in values if str(key).lower() == "case"]
    return []


def write_known(path: AnyPath, book: Rulebook, known: KnownFailures) -> None:
    """Write a list of known failures. If the file already exists, its comments are kept."""
    failures = []
    for entry in sorted(known.entries, key=lambda entry: entry.id):
        entry = entry._replace(
            case=entry.case and Path(os.path.relpath(entry.case, Path(path).parent)).as_posix()
        )
        failures.append({key: value for key in _ENTRY if (value := getattr(entry, key))})
    text = dump_yaml(dict(zip(_KEYS, (FORMAT, book.id, known.seed, known.reading, failures), strict=True)))
    if os.path.isfile(path):
        renamed = {id: entry.id for entry in known.entries for id in entry.formerly}
        text = with_comments(text, read_text(path), renamed)
    write_text(path, text)


def updated(entries: Sequence[Known], failures: Sequence[Failure], passing: Collection[str]) -> list[Known]:
    """Return the new list: this run's failures, plus the old entries that are not known to be fixed."""
    kept, fresh = [entry for entry in entries if entry.id not in passing], []
    for failure in failures:
        places = {entry.place for entry in entries if entry.names([failure.id])}
        earlier = [entry for entry in entries if entry.place in places]
        # Keep an entry as it is if a user has widened it: its id has a wildcard, or it has a `when` of the
        # user's own, which is one without `steps`.
        if failure.known and any("*" in entry.id or (entry.when and not entry.steps) for entry in earlier):
            continue
        kept = [entry for entry in kept if entry not in earlier or "*" in entry.id]
        fresh.append(
            (failure.entry or Known(failure.id))._replace(
                case=failure.case,
                message=failure.message,
                note=next((entry.note for entry in earlier if entry.note), None),
                flaky=failure.flaky,
                formerly=tuple(id for entry in earlier for id in entry.formerly),
            )
        )
    return kept + fresh
