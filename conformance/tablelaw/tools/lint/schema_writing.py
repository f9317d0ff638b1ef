"""Write a rulebook's move schema and state schema from its tables.

`check` validates an engine's states against the schema, so the schema must accept all that the codec reads.
The schemas use only features that strict validators and type generators support: see docs/protocol.md.
"""

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from tablelaw_reference.model import Field, Kind, MoveType

from tablelaw.files import write_text
from tablelaw.rulebook import Rulebook
from tablelaw.rules.moves import pile_params

Json = dict[str, Any]

_DRAFT = "https://json-schema.org/draft/2020-12/schema"
_NULL = {"type": "null"}
_SHAPES = {
    "pile": "Cards in order, the top one last.",
    "bag": "Cards in any order.",
    "row": "Piles in any order, each with its top card last.",
    "grid": "Equally long lists, with null for an empty square.",
}


def write_missing_schemas(book: Rulebook) -> list[Path]:
    """Write the missing schema files and return their paths. An existing file is never overwritten."""
    written = []
    for what, make in (("move", _move_schema), ("state", _state_schema)):
        if not os.path.lexists(path := book.folder / f"{what}.schema.json"):
            id = f"urn:tablelaw:game:{book.id}:{what}"
            schema: Json = {"$schema": _DRAFT, "$id": id, "title": f"{book.title} {what}"}
            schema |= make(book)
            schema.setdefault("$defs", {}).update({name: _card(kind) for name, kind in book.kinds.items()})
            write_text(path, json.dumps(schema, indent=2, ensure_ascii=False) + "\n")
            written.append(path)
    return written


def _card(kind: Kind) -> Json:
    """Build a card's schema. It has no `enum`, because an engine may write a card in any letter case,
    and may send a card that is all digits as a JSON number."""
    parts = [
        f"{name} ({', '.join(map(str, data.values))}{', or left out' if data.optional else ''})"
        for name, data in kind.attributes.items()
    ]
    return {
        "description": f"A card is spelled as its {', then its '.join(parts)}.",
        "anyOf": [{"type": "string"}, {"type": "integer"}],
    }


def _seats(book: Rulebook) -> list[int]:
    return list(range(max(book.seat_counts, default=book.players)))


def _ref(name: str) -> Json:
    return {"$ref": f"#/$defs/{name}"}


def _or_null(schema: Json) -> Json:
    """Make a schema nullable with one flat `anyOf`, so that a validation error lists every alternative."""
    if "anyOf" not in schema:
        return {"anyOf": [schema, _NULL]}
    return schema if _NULL in schema["anyOf"] else schema | {"anyOf": [*schema["anyOf"], _NULL]}


def _list(items: Json) -> Json:
    return {"type": "array", "items": items}


def _object(properties: Json, required: Iterable[str]) -> Json:
    return {"type": "object", "required": list(required), "properties": properties}


def _move_schema(book: Rulebook) -> Json:
    def branch(move: MoveType) -> Json:
        params = {name: _param(book, move, name) for name in move.params}
        required = [name for name in params if name not in move.defaults]
        return _object({"type": {"const": move.name}} | params, required)

    head = {"type": {"enum": list(book.moves)}, "player": {"enum": _seats(book)}}
    return _object(head, head) | {"oneOf": list(map(branch, book.moves.values()))}


def _param(book: Rulebook, move: MoveType, name: str) -> Json:
    if name in move.kinds:
        return _ref(move.kinds[name].name)
    if row := pile_params(move).get(move.position(name)):
        return {"description": f"The index of a pile in {row.source}.", "type": "integer", "minimum": 0}
    source = move.params[name].source
    if isinstance(source, str) and source in book.names and source not in move.params:
        source = book.names[source][1].source
    if source and isinstance(source, tuple):
        return {"enum": list(source)}
    # Type generators treat a schema that has only a description as an object, so add `anyOf`.
    return {"description": f"One of {move.params[name].source}.", "anyOf": [True]}


def _state_schema(book: Rulebook) -> Json:
    """Build the state schema. Variables are in a subschema, since a finished game need not report them."""

    def holder(fields: list[Field]) -> Json:
        values = {f.name: _or_null(_value(book, f)) if f.optional else _value(book, f) for f in fields}
        return _object(values, [field.name for field in fields if not field.optional])

    def table(fields: list[Field]) -> Json:
        schema = holder([field for field in fields if not field.owned])
        if owned := [field for field in fields if field.owned]:
            size = {"minItems": min(book.seat_counts, default=book.players), "maxItems": len(_seats(book))}
            schema["properties"]["players"] = _list(holder(owned)) | size
        return schema

    fields = list(book.fields.values())
    lasting = [field for field in fields if field.kind or field.shape == "result"]
    schema = table(lasting)
    if any(field.owned for field in fields):
        schema["required"].append("players")
        schema["properties"].setdefault("players", True)
    ongoing = table([field for field in fields if field not in lasting])
    ongoing["properties"]["result"] = _NULL
    finished = {"type": "object", "properties": {"result": {"type": "object"}}}
    return schema | {
        "if": {"properties": {"result": _NULL}},
        "then": _ref("ongoing-game"),
        "$comment": "anyOf says again what if says, for generators of types, which skip if.",
        "anyOf": [_ref("ongoing-game"), _ref("finished-game")],
        # These keys cannot collide with the card kinds in `$defs`, whose names have no hyphen.
        "$defs": {"ongoing-game": ongoing, "finished-game": finished},
    }


def _value(book: Rulebook, field: Field) -> Json:
    seats = _seats(book)
    if field.kind:
        card = _ref(field.kind.name)
        items = {"row": _list(card), "grid": _list(_or_null(_card(field.kind)))}.get(field.shape, card)
        implied = "".join(f" Its cards leave out their {name}." for name in field.implies)
        return {"description": _SHAPES[field.shape] + implied} | _list(items)
    if field.shape == "result":
        return _or_null(_object({"winner": {"enum": [*seats, None]}}, ["winner"]))
    if field.shape == "record":
        parts = {
            name: _or_null(_card(kind) if kind else {"type": "integer"}) for name, kind in field.parts.items()
        }
        return _or_null(_object(parts, parts))
    if field.shape == "number":
        return {"type": "integer"}
    return {"enum": seats if field.shape == "seat" else list(field.values)}
