"""Read a trace as a stream, and judge it."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import lru_cache, partial
from time import monotonic
from typing import Any

import msgspec
from tablelaw_reference import InputError, Move, State

from tablelaw import stopping
from tablelaw.cases.case_format import check_format, located, rulebook_named
from tablelaw.files import CutOff, lines
from tablelaw.judge.merge_results import merged
from tablelaw.judge.record import Record
from tablelaw.judge.result import Failure, Result
from tablelaw.judge.standard import Standard
from tablelaw.judge.state_reader import StateReader
from tablelaw.judge.verdict import conclude
from tablelaw.option_values import option_name
from tablelaw.rulebook import Rulebook
from tablelaw.rules.face_down import WrongDeck
from tablelaw.rules.json_codec import Codec, ShapeError
from tablelaw.rules.lettercase import fold_keys, names_of, spelled
from tablelaw.rules.position_text import move_text
from tablelaw.rules.steps import Step
from tablelaw.schema_errors import validate
from tablelaw.yaml_json import MAX_DEPTH, TOO_DEEP, is_deeper

Options = Callable[[Rulebook, Mapping[str, Any]], dict[str, Any]]
"""Returns the options that the user set, given a rulebook and the options that a game declares."""

_KEYS = frozenset({"format", "game", "options", "state", "move", "accepted", "skipped"})
_MAX_GROUPS = 16
"""The most sets of options that are judged at once. A trace seldom has more than a few."""
_BATCH = 500
"""The most steps to keep in memory. The others wait in a temporary file."""
_decode = msgspec.json.Decoder().decode


def verify(
    paths: Sequence[str],
    options: Options = lambda book, declared: {},
    book: Rulebook | None = None,
    progress: Callable[[], None] = lambda: None,
    strict: bool = False,
) -> list[Result]:
    """Judge the traces, and return one result per rulebook. A trace that names `book` is read against it."""
    results: dict[str, Result] = {}
    shortfalls: dict[str, list[str]] = {}
    for path in paths:
        trace = _Trace(path, options, book, strict)
        for place, line in _lines(path, trace):
            trace.take(line, place)
            progress()
            if stopping.signalled():
                break
        found = trace.results()
        for result in found:
            game = result.book.id
            before = results.get(game)
            results[game] = (
                replace(merged(before, result), engine=f"{before.engine}, {path}") if before else result
            )
        if not any(result.moves for result in found):
            trace.shortfalls.append(f"{path} holds no move.")
        shortfalls.setdefault(found[0].book.id, []).extend(trace.shortfalls)
        if stopping.signalled():
            return [result.interrupted() for result in results.values()]
    return [result.short_of(shortfalls.get(game, ())) for game, result in results.items()]


def _lines(path: str, trace: "_Trace") -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield each line's place and object. Truncated JSON is an error, except on the last line."""
    broken, place, any_read = None, path, False
    try:
        for number, text in lines(path):
            if broken:
                raise broken
            place = f"{path}:{number}"
            try:
                # Files that were joined end to end have a byte order mark in the middle.
                line = _decode(text.lstrip("\ufeff"))
            except RecursionError:
                raise InputError(f"{place}: {TOO_DEEP}") from None
            except (ValueError, msgspec.DecodeError) as error:
                broken = InputError(
                    f"{place}: not valid JSON: {error}. A trace has one JSON object on each line."
                )
                if not any_read or "truncated" not in str(error):
                    raise broken from None
                continue
            if text.count("[") + text.count("{") > MAX_DEPTH and is_deeper(line, MAX_DEPTH):
                raise InputError(f"{place}: {TOO_DEEP}")
            if type(line) is not dict:
                raise InputError(f"{place}: expected a JSON object. A trace has one on each line.")
            if not _KEYS.issuperset(line):
                fold_keys(line, _KEYS, place, deep=False)
            any_read = True
            yield place, line
    except CutOff:
        if not any_read:
            raise
        trace.shortfalls.append(f"{place}: the file is cut off here. Only what came before was judged.")
    else:
        if broken:
            trace.warn(f"{place}: the last line is cut off. What came before it was judged.")


@lru_cache
def _misspelt(key: str) -> str | None:
    """Return the optional key that `key` resembles. Unknown keys are allowed, so a typo needs a warning."""
    return next(iter(get_close_matches(key, ("accepted", "options", "skipped"), 1, 0.8)), None)


@dataclass
class _Group:
    """The games of one trace that declare the same options, and so must keep to one reading."""

    record: Record
    reader: StateReader
    games: int = 0


class _Trace:
    def __init__(self, path: str, options: Options, book: Rulebook | None, strict: bool) -> None:
        self.path, self.options, self.given, self.strict = path, options, book, strict
        self.books: dict[str, Rulebook] = {}
        self.groups: dict[Any, _Group] = {}
        self.done: dict[str, Result] = {}
        self.warnings: dict[str, None] = {}
        self.shortfalls: list[str] = []
        self.group: _Group | None = None
        self.state: State | None = None
        self.began = monotonic()

    def warn(self, text: str) -> None:
        self.warnings[f"warning: {text}"] = None

    def take(self, line: dict[str, Any], place: str) -> None:
        for key in line.keys() - _KEYS:
            if (meant := _misspelt(key)) and meant not in line:
                self.warn(f'{self.path}: the key "{key}" is not read. Did you mean "{meant}"?')
        if not isinstance(line.get("skipped"), bool | None):
            raise InputError(f"{place}: skipped: expected true or false.")
        if "game" in line and "move" not in line:
            self._start(line, place)
        elif self.group is None:
            raise InputError(f'{place}: a trace begins with a line that has "game" and "state".')
        elif line.get("skipped") is not True:
            self._step(self.group, line, place)

    def results(self) -> list[Result]:
        for key in sorted(self.groups):
            self._close(key)
        if not self.done:
            raise InputError(f"{self.path}: the trace is empty.")
        seconds = (monotonic() - self.began) / len(self.done)
        notes = sorted(self.warnings)
        return [replace(one, notes=(*one.notes, *notes), seconds=seconds) for one in self.done.values()]

    def _close(self, key: Any) -> None:
        group = self.groups.pop(key)
        result = conclude(group.record, "verify", False, engine=self.path, games=group.games)
        if before := self.done.get(result.book.id):
            self.warn(f"the games of {self.path} differ in their options. Those of one group are shown.")
        self.done[result.book.id] = merged(before, result) if before else result

    def _start(self, line: dict[str, Any], place: str) -> None:
        check_format(line, place)
        given = {} if line.get("options") is None else line["options"]
        shapes = type(line["game"]), type(given), type(line.get("state")), repr(line.get("format", 1))
        if shapes != (str, dict, dict, "1"):
            validate(line | {"options": given}, "trace", place)
        with located(place):
            if self.given and line["game"].lower() in self.given.lineage:
                self.books[line["game"]] = self.given
            elif line["game"] not in self.books:
                self.books[line["game"]] = rulebook_named(
                    line["game"], os.path.abspath(self.path), self.given
                )
            book = self.books[line["game"]]
            declared = {option_name(name): value for name, value in given.items()}
            seats = line["state"].get("players")
            key = book.id, repr(sorted(declared.items())), len(seats) if isinstance(seats, list) else 0
            if key not in self.groups:
                # Judge and drop the oldest group, or memory would grow if every game had other options.
                if len(self.groups) >= _MAX_GROUPS:
                    self._close(next(iter(self.groups)))
                standard = Standard(book, self.options(book, declared), declared, strict=self.strict)
                fold_keys(line["state"], names_of(book), place)
                standard = standard.seated_for(line["state"])
                self.groups[key] = _Group(Record(standard, _BATCH), StateReader(standard))
        group = self.group = self.groups[key]
        group.games, self.state = group.games + 1, None
        group.record.begin()
        self._add(group, Step(None, None, True, None), line["state"], place)

    def _step(self, group: _Group, line: dict[str, Any], place: str) -> None:
        accepted = line.get("accepted", True)
        if (type(accepted), type(line.get("move")), type(line.get("state"))) != (bool, dict, dict):
            validate({key: value for key, value in line.items() if key != "game"}, "trace", place)
        if self.state:
            move = _move(group.reader.codec, line["move"], place)
            self._add(group, Step(self.state, move, accepted, None), line["state"], place)
        else:
            # After a state that cannot be read, resume the game at the next state that can.
            with suppress(ShapeError, WrongDeck):
                self.state = self._read(group, Step(None, None, True, None), line["state"], place).after

    def _add(self, group: _Group, step: Step, data: dict[str, Any], place: str) -> None:
        try:
            entry = group.record.add(self._read(group, step, data, place), place=place)
        except WrongDeck as error:
            entry = group.record.add(None, Failure(f"{error.clause}/new", error.clause, error.message), place)
        except ShapeError as error:
            told = f"{move_text(group.record.standard.book, step.move)}: " if step.move else ""
            message = f"{told}the state cannot be read: {error}"
            failure = Failure("engine.protocol/new", "engine.protocol", message, step if step.move else None)
            entry = group.record.add(failure.step, failure, place)
        self.state = entry.step and entry.step.after

    def _read(self, group: _Group, step: Step, data: dict[str, Any], place: str) -> Step:
        read = partial(group.reader.answered, step=step) if step.move else group.reader.deal
        try:
            return read(data)
        except ShapeError:
            fold_keys(data, names_of(group.record.standard.book), place)
            return read(data)


def _move(codec: Codec, data: dict[str, Any], place: str) -> Move:
    if not all(map(str.islower, data)):
        fold_keys(data, names_of(codec.book), place)
    data["type"] = spelled(data.get("type"), codec.book.moves)
    with located(place):
        return codec.read_move(data)
