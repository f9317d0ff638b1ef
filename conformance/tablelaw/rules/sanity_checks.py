"""Reject tables that fit their schemas, but cannot be what their author meant."""

from math import prod
from typing import Any

from tablelaw_reference.errors import RulebookError, known
from tablelaw_reference.model import Field, Kind
from tablelaw_reference.syntax import MAX_TEXT
from tablelaw_reference.tables import Items, Table

from tablelaw.option_values import spell
from tablelaw.rulebook import Option, Rulebook

MAX_READINGS = 1_000_000
MAX_SPELLINGS = 50_000

_KEYED_BY_VALUE: dict[str, list[tuple[str | None, ...]]] = {
    "rules": [("names", None), *(("kinds", None, "attributes", None, key) for key in ("also", "shown"))],
    "hints": [("names", None)],
    "rulings": [("options", None, "values"), ("options", None, "also")],
}
"""The paths of the mappings whose keys may be numbers, true or false. None stands for any key."""


def check_scalars(data: Any, file: str, path: tuple[Any, ...] = ()) -> None:
    """Reject floats, and keys that are not text."""
    # The schemas miss these: 2.0 counts as an integer, and keys are turned into text before validation.
    if not isinstance(data, Table | Items):
        return
    by_value = any(
        len(path) == len(known) and all(want in (None, step) for want, step in zip(known, path, strict=True))
        for known in _KEYED_BY_VALUE.get(file, ())
    )
    entries: dict[Any, Any] = data if isinstance(data, Table) else dict(enumerate(data))
    for key, value in entries.items():
        if isinstance(value, float) or isinstance(key, float):
            number = value if isinstance(value, float) else key
            raise RulebookError(
                f"{data.where(key)}: YAML reads a number with a point here ({number}). "
                "Write a whole number, or put text in quotes."
            )
        if isinstance(data, Table) and not isinstance(key, str) and (key is None or not by_value):
            what = "null" if key is None else str(key).lower()
            raise RulebookError(f"{data.where(key)}: YAML reads this key as {what}. Put it in quotes.")
        if isinstance(key, str) and len(key) > MAX_TEXT:
            raise RulebookError(f"{data.where(key)}: a key has at most {MAX_TEXT:,} characters")
        check_scalars(value, file, (*path, key))


def check_book(book: Rulebook, tables: dict[str, Table]) -> None:
    """Refuse names and values that the tables use and do not declare."""
    rules = tables["rules"]
    met: dict[tuple[str, str], Any] = {}
    for kind in book.kinds.values():
        _check_kind(book, kind, rules["kinds"][kind.name])
        # An expression knows a card only by its spelling. So if two kinds have a card with the same
        # spelling, its attributes must be the same in both.
        for card, attributes in kind.cards.items():
            for name, value in attributes.items():
                if met.setdefault((card, name), value) != value:
                    raise RulebookError(f"{kind.place}: {card} has another {name} in an earlier kind")
    for field in book.fields.values():
        _check_field(book, field)
    for option in book.options.values():
        _check_option(option, tables["rulings"]["options"][option.name])
    if book.seat_counts and (default := book.options["players"].default) != book.players:
        raise RulebookError(
            f"{rules.where('players')}: this is {book.players}, but the default of the option `players` is "
            f"{default}. Make them the same."
        )
    if prod(len(option.open_values) for option in book.options.values()) > MAX_READINGS:
        raise RulebookError(
            f"{tables['rulings'].place}: the open options give over {MAX_READINGS:,} readings"
        )
    for name, move in rules["moves"].items():
        for key in ("redundant", "defaults"):
            for param in move.get(key, ()):
                known(param, book.moves[name].params, "parameter", move.where(key))
    taken = {"conservation", "refusal-changes-nothing"}
    for row in book.invariants:
        if row.name in taken:
            raise RulebookError(f"{row.place}: another property has the id {row.name}")
        taken.add(row.name)
    parts = [f"{name}.{part}" for name, field in book.fields.items() for part in field.parts]
    sides = [
        f"{side}.{name}" for name, field in book.fields.items() if field.owned for side in ("me", "other")
    ]
    # Only a convention may have `leaves_open` or `may_refuse`. Rows inherited from a parent are exempt from
    # that check, because a variant may turn its parent's convention into a binding rule.
    inherited = {row.place for row in book.parent.effects.values()} if book.parent else set()
    for effect in book.effects.values():
        for name in effect.leaves_open:
            known(name, [*book.fields, *parts, *sides], "zone or variable", effect.place)
        key = "leaves_open" if effect.leaves_open else "may_refuse" if effect.may_refuse is not None else ""
        if key and not effect.basis.convention and effect.place not in inherited:
            raise RulebookError(f"{effect.place}: only a row whose basis is a convention has `{key}`")
    for move in book.moves.values():
        for effect in (row for top in move.effects for row in top.walk()):
            for name in effect.may_refuse or ():
                known(name, move.params, "parameter", effect.place)
    for row in book.positions:
        for name in row.doubtful:
            known(name, book.fields, "zone or variable", row.place)


def _check_kind(book: Rulebook, kind: Kind, data: Table) -> None:
    if (
        prod(len(one.values) + len(one.notation.get("also", ())) for one in kind.attributes.values())
        > MAX_SPELLINGS
    ):
        raise RulebookError(f"{data['attributes'].place}: a kind has at most {MAX_SPELLINGS:,} spellings")
    for attribute in data["attributes"].values():
        for other, value in attribute.get("also", {}).items():
            known(value, attribute["values"], "value", attribute["also"].where(other))
        for key in ("shown", "red"):
            for value in attribute.get(key, ()):
                known(value, attribute["values"], "value", attribute.where(key))
    if kind.rest:
        homes = [
            name
            for name, field in book.fields.items()
            if field.kind is kind and field.shape in ("bag", "pile")
        ]
        known(kind.rest, homes, f"bag or pile of {kind.name}:", data.where("rest"))


def _check_field(book: Rulebook, field: Field) -> None:
    if field.name == "turn" and (field.shape != "seat" or field.owned or field.optional):
        raise RulebookError(f"{field.place}: turn must have `type: seat`, no owner, and not be optional")
    for name, values in field.implies.items():
        assert field.kind
        attribute = field.kind.attributes[known(name, field.kind.attributes, "attribute", field.place)]
        if not field.owned or len(values) != max(book.seat_counts, default=book.players):
            raise RulebookError(f"{field.place}: `implies` needs `owner: player` and a value for each player")
        for value in values:
            known(value, attribute.values, "value", field.place)
    if allowed := {
        "choice": field.values,
        "seat": range(min(book.seat_counts, default=book.players)),
        "record": [None],
    }.get(field.shape):
        known(field.start, allowed, "start", field.place)


def _check_option(option: Option, data: Table) -> None:
    for value in [*option.house, *option.also.values()]:
        known(value, option.values, "value", data.place)
    if option.default in option.house:
        raise RulebookError(f"{data.place}: {spell(option.default)} is the default, so it is no house value")
    if len({spell(value).lower() for value in option.values}) < len(option.values):
        raise RulebookError(f"{data.where('values')}: two values differ only in case or in quotes")
