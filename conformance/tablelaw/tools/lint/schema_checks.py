"""Check a rulebook's move schema and state schema against its tables."""

import os
from collections.abc import Collection, Iterator
from typing import Any

from tablelaw_reference import InputError, Move, State
from tablelaw_reference.tables import Table

from tablelaw.rulebook import Rulebook
from tablelaw.rules.json_codec import Codec
from tablelaw.rules.variants import schema_path
from tablelaw.schema_errors import problem, read_schema
from tablelaw.tools.lint.remarks import Remark, from_error

_MAX_STATES = 40


class Schemas:
    """Compares the two schemas with the tables, and then validates moves and states from play with them."""

    def __init__(self, book: Rulebook) -> None:
        self.book, self.codec = book, Codec(book)
        self.read: dict[str, Table] = {}
        self.tried: set[Any] = set()
        self.faulted: set[str] = set()
        self.states = 0

    def mismatches(self) -> Iterator[Remark]:
        for what, compare in (("move", self._moves), ("state", self._state)):
            path = schema_path(self.book, what)
            if not os.path.lexists(path):
                yield self._remark(what, "there is no such file. --write-schemas writes it from the tables")
                continue
            try:
                self.read[what] = read_schema(path)
            except InputError as error:
                yield from_error(f"{what}-schema", str(error), path)
                continue
            for message in compare(self.read[what]):
                self.faulted.add(what)
                yield self._remark(what, message)

    def _remark(self, what: str, message: str) -> Remark:
        return Remark(f"{what}-schema", f"{schema_path(self.book, what)}:1", message)

    def try_move(self, move: Move) -> Iterator[Remark]:
        """Validate a move, but only if some parameter has a new value, since validation is slow."""
        marks = {(move[0], *pair) for pair in enumerate(move)}
        if "move" in self.read and not marks <= self.tried and move[0] not in self.faulted:
            self.tried |= marks
            yield from self._try("move", move[0], self.codec.write_move(move))

    def try_state(self, book: Rulebook, state: State) -> Iterator[Remark]:
        """Validate a state only if it shows something new: a slot that is empty or non-empty for the first
        time, or a new value of a `choice`, a `seat` or the result."""
        marks = {
            (slot.path, value if slot.field.shape in ("choice", "seat", "result") else bool(value))
            for slot, value in zip(book.slots, state, strict=True)
        }
        if "state" in self.read and not marks <= self.tried and self.states < _MAX_STATES:
            self.tried |= marks
            self.states += 1
            yield from self._try("state", "state", Codec(book).write_state(state))

    def _try(self, what: str, key: str, data: Any) -> Iterator[Remark]:
        if self.faulted & {what, key}:
            return
        try:
            cause = problem(data, self.read[what])
        except InputError as error:
            cause = str(error)
        if cause:
            self.faulted.add(key)
            given = f"the legal move {data}" if what == "move" else "a state that the tables give"
            yield self._remark(what, f"it refuses {given}: {cause}")

    def _moves(self, schema: Table) -> Iterator[str]:
        branches = _branches(schema)
        for name in branches.keys() - self.book.moves.keys():
            yield f"the tables have no move {name}"
        for name, move in self.book.moves.items() if branches else ():
            if name not in branches:
                yield f"it has no move {name}, which the tables have at {move.place}"
                continue
            fields = ["type", "player", *move.params]
            spare = [*move.defaults, *move.redundant]
            parts = [*_parts(schema, schema), *_parts(schema, branches[name])]
            yield from _compare(parts, fields, spare, move.defaults, f"of {name}")

    def _state(self, schema: Table) -> Iterator[str]:
        fields = self.book.fields.values()
        optional = [field.name for field in fields if field.optional]
        owned = [field.name for field in fields if field.owned]
        shared = [field.name for field in fields if not field.owned] + (["players"] if owned else [])
        parts = _parts(schema, schema)
        yield from _compare(parts, shared, optional, optional, "of the state")
        lists = [
            inner for part in parts for inner in _parts(schema, part.get("properties", {}).get("players"))
        ]
        if sides := [inner for part in lists for inner in _parts(schema, part.get("items"))]:
            yield from _compare(sides, owned, optional, optional, "of a player")


def _parts(root: Table, node: Any) -> list[Table]:
    """List a schema and all the schemas that it includes through `$ref`, `allOf` and `then`."""
    parts, waiting = list[Table](), [node]
    while waiting:
        part = waiting.pop()
        if isinstance(part, Table) and not any(part is known for known in parts):
            parts.append(part)
            target: Any = root if part.get("$ref", "").startswith("#/") else None
            for step in part.get("$ref", "").split("/")[1:]:
                target = target.get(step) if isinstance(target, dict) else None
            waiting += [target, part.get("then"), *part.get("allOf", ())]
    return parts


def _branches(schema: Table) -> dict[str, Table]:
    """Map each move type to its branch of the schema's `oneOf` or `anyOf`.
    A schema with no such branches is checked only by validating the moves that come up in play."""
    found: dict[str, Table] = {}
    for branch in [*schema.get("oneOf", ()), *schema.get("anyOf", ())]:
        for part in _parts(schema, branch):
            for named in _parts(schema, part.get("properties", {}).get("type")):
                found |= {str(name): part for name in named.get("enum", [named.get("const")]) if name}
    return found


def _compare(
    parts: list[Table], fields: Collection[str], spare: Collection[str], optional: Collection[str], of: str
) -> Iterator[str]:
    """Yield a message for each mismatch between the fields in the schema `parts` and the tables' `fields`.
    The schema need not require the fields in `spare`, and must not require those in `optional`."""
    required = [name for part in parts for name in part.get("required", ())]
    named = [*required, *(name for part in parts for name in part.get("properties", ()))]
    for name in dict.fromkeys([*named, *fields]):
        if name not in fields:
            yield f"the tables have no field {name} {of}"
        elif name not in named:
            yield f"it lacks the field {name} {of}"
        elif name in required and name in optional:
            yield f"it requires the field {name} {of}, which the tables let an engine leave out"
        elif name not in required and name not in spare:
            yield f"it does not require the field {name} {of}, which the tables need"
