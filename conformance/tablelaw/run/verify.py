"""Read a trace as a stream, and judge it."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import lru_cache
from time import monotonic
from typing import Any

import msgspec
from tablelaw_reference import InputError, Move, Rulebook, State

from tablelaw import stopping
from tablelaw.cases.files import check_format, located, rulebook_named
from tablelaw.files import CutOff, lines
from tablelaw.judge.merging import merged
from tablelaw.judge.referee import Judge
from tablelaw.judge.result import Result
from tablelaw.judge.verdict import conclude
from tablelaw.rules.codec import Codec, ShapeError
from tablelaw.rules.lettercase import fold_keys, names_of, spelled
from tablelaw.rules.steps import Step
from tablelaw.schemas import validate

Options = Callable[[Rulebook, Mapping[str, Any]], dict[str, Any]]
"""Gives the options that the user set, from a rulebook and those that a game declares."""

_KEYS = frozenset({"format", "game", "options", "state", "move", "accepted", "skipped"})
_MAX_JUDGES = 16
_decode = msgspec.json.Decoder().decode


def verify(
    paths: Sequence[str],
    options: Options = lambda book, declared: {},
    book: Rulebook | None = None,
    progress: Callable[[], None] = lambda: None,
    strict: bool = False,
) -> list[Result]:
    """One result for each game that the traces hold. `book` stands in for the rulebook with its id."""
    results: dict[str, Result] = {}
    idle: dict[str, list[str]] = {}
    for path in paths:
        trace = _Trace(path, options, book, strict)
        for place, line in _lines(path, trace.warn):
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
            idle.setdefault(found[0].book.id, []).append(f"{path} holds no move.")
        if stopping.signalled():
            return [result.interrupted() for result in results.values()]
    for game, reasons in idle.items():
        if results[game].verdict != "fails":
            results[game] = replace(results[game], verdict="inconclusive", reasons=tuple(reasons))
    return list(results.values())


def _lines(path: str, warn: Callable[[str], None]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Whether a line is broken or merely cut off shows only when it turns out to be the last."""
    broken, place, any_read = None, path, False
    try:
        for number, text in lines(path):
            if broken:
                raise broken
            place = f"{path}:{number}"
            try:
                # Files that were joined end to end have a byte order mark in the middle.
                line = _decode(text.lstrip("\ufeff"))
            except (ValueError, msgspec.DecodeError, RecursionError) as error:
                broken = InputError(
                    f"{place}: not valid JSON: {error}. A trace has one JSON object on each line."
                )
                if not any_read or "truncated" not in str(error):
                    raise broken from None
                continue
            if type(line) is not dict:
                raise InputError(f"{place}: expected a JSON object. A trace has one on each line.")
            if not _KEYS.issuperset(line):
                fold_keys(line, _KEYS, place, deep=False)
            any_read = True
            yield place, line
    except CutOff:
        if not any_read:
            raise
        warn(f"{place}: the file is cut off here. What came before was judged.")
    else:
        if broken:
            warn(f"{place}: the last line is cut off. What came before it was judged.")


@lru_cache
def _misspelt(key: str) -> str | None:
    """A line may have keys of its own, but a slip in one that has a default would change its meaning."""
    return next(iter(get_close_matches(key, ("accepted", "options", "skipped"), 1, 0.8)), None)


@dataclass
class _Group:
    """The games of one trace that declare the same options, and so must keep to one reading."""

    judge: Judge
    codec: Codec
    games: int = 0


class _Trace:
    def __init__(self, path: str, options: Options, book: Rulebook | None, strict: bool) -> None:
        self.path, self.options, self.given, self.strict = path, options, book, strict
        self.books: dict[str, Rulebook] = {}
        self.groups: dict[Any, _Group] = {}
        self.done: dict[str, Result] = {}
        self.warnings: dict[str, None] = {}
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
        for key in list(self.groups):
            self._close(key)
        if not self.done:
            raise InputError(f"{self.path}: the trace is empty.")
        seconds = (monotonic() - self.began) / len(self.done)
        return [
            replace(
                result,
                failures=tuple(sorted(result.failures, key=lambda f: int((f.place or "0").split(":")[-1]))),
                notes=(*result.notes, *self.warnings),
                seconds=seconds,
            )
            for result in self.done.values()
        ]

    def _close(self, key: Any) -> None:
        group = self.groups.pop(key)
        result = conclude(
            group.judge, "verify", False, engine=self.path, games=group.games, strict=self.strict
        )
        if before := self.done.get(result.book.id):
            self.warn(f"the games of {self.path} differ in their options. The first are shown.")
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
            declared = {name.strip().lower().replace("-", "_"): value for name, value in given.items()}
            key = book.id, repr(sorted(declared.items()))
            if key not in self.groups:
                # A trace may give every game options of its own, and memory must not grow with them.
                if len(self.groups) >= _MAX_JUDGES:
                    self._close(next(iter(self.groups)))
                judge = Judge(book, self.options(book, declared), declared)
                self.groups[key] = _Group(judge, Codec(judge.book, stream=True))
        self.group, self.state = self.groups[key], None
        self.group.games += 1
        if state := self._state(self.group, line["state"], place):
            self.state = self.group.judge.judge(
                Step(None, None, True, state, self.group.codec.omitted), place
            )

    def _step(self, group: _Group, line: dict[str, Any], place: str) -> None:
        accepted = line.get("accepted", True)
        if (type(accepted), type(line.get("move")), type(line.get("state"))) != (bool, dict, dict):
            validate({key: value for key, value in line.items() if key != "game"}, "trace", place)
        before, self.state = self.state, self._state(group, line["state"], place)
        if not (before or self.state):
            # A game that cannot be read may have seats, and so moves, that the tables lack.
            return
        move = _move(group.codec, line["move"], place)
        if before and self.state:
            self.state = group.judge.judge(
                Step(before, move, accepted, self.state, group.codec.omitted), place
            )

    def _state(self, group: _Group, data: dict[str, Any], place: str) -> State | None:
        try:
            return group.codec.read_state(data, self.state)
        except ShapeError:
            fold_keys(data, names_of(group.codec.book), place)
        if not group.judge.seen.faults and (judge := group.judge.for_deal(data)):
            group.judge, group.codec = judge, Codec(judge.book, stream=True)
        try:
            return group.codec.read_state(data, self.state)
        except ShapeError as error:
            group.judge.fault("engine.protocol", str(error).partition(":")[0], str(error), place=place)
            return None


def _move(codec: Codec, data: dict[str, Any], place: str) -> Move:
    if not all(map(str.islower, data)):
        fold_keys(data, names_of(codec.book), place)
    data["type"] = spelled(data.get("type"), codec.book.moves)
    with located(place):
        return codec.read_move(data)
