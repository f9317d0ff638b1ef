"""Refuse tables that fit their schemas, but that YAML has read otherwise than their writer meant."""

from math import prod
from typing import Any

from .documents import Items, Table
from .errors import RulebookError, suggestion
from .model import Kind, Rulebook

MAX_SPELLINGS = 50_000

_KEYED_BY_VALUE: dict[str, list[tuple[str | None, ...]]] = {
    "rules": [("names", None), *(("kinds", None, "attributes", None, key) for key in ("also", "shown"))],
    "rulings": [("options", None, "values"), ("options", None, "also")],
}
"""The paths of the mappings whose keys may be numbers, true or false. None stands for any key."""


def check_scalars(data: Any, file: str, path: tuple[Any, ...] = ()) -> None:
    """A schema takes 2.0 for a whole number, and every key for text."""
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
        check_scalars(value, file, (*path, key))


def known(name: Any, names: Any, what: str, place: str) -> Any:
    if name in names:
        return name
    if twins := [other for other in names if str(other).lower() == str(name).lower()]:
        raise RulebookError(f"{place}: unknown {what} {name!r}. It is declared as {twins[0]!r}.")
    raise RulebookError(f"{place}: unknown {what} {name}.{suggestion(name, map(str, names))}")


def check_attributes(attributes: Table) -> None:
    if prod(len(a["values"]) + len(a.get("also", ())) for a in attributes.values()) > MAX_SPELLINGS:
        raise RulebookError(f"{attributes.place}: a kind has at most {MAX_SPELLINGS:,} spellings")
    for attribute in attributes.values():
        for other, value in attribute.get("also", {}).items():
            known(value, attribute["values"], "value", attribute["also"].where(other))
        for key in ("shown", "red"):
            for value in attribute.get(key, ()):
                known(value, attribute["values"], "value", attribute.where(key))


def check_namesakes(kinds: dict[str, Kind]) -> None:
    """An expression knows a card by its spelling alone."""
    met: dict[tuple[str, str], Any] = {}
    for kind in kinds.values():
        for card, attributes in kind.cards.items():
            for name, value in attributes.items():
                if met.setdefault((card, name), value) != value:
                    raise RulebookError(f"{kind.data.place}: {card} has another {name} in an earlier kind")


def check_turn(book: Rulebook) -> None:
    turn = book.fields["turn"]
    if turn.shape != "seat" or turn.owned or turn.optional:
        raise RulebookError(f"{turn.data.place}: turn must have `type: seat`, no owner, and not be optional")
