"""Accept number and boolean keys in quotes, which is how JavaScript's YAML libraries write them."""

import re
from collections.abc import Iterator
from typing import Any

from tablelaw_reference.tables import Table

from tablelaw.rules.merge_tables import entries, table_of


def unquote_keys(tables: dict[str, Table]) -> None:
    """Convert quoted keys to numbers and booleans, in place. The tables must already fit their schemas."""
    rules = tables["rules"]
    for kind in rules["kinds"].values():
        for attribute in kind["attributes"].values():
            if "shown" in attribute:
                values = {str(value): value for value in attribute["values"]}
                attribute["shown"] = _renamed(attribute["shown"], values)
    for name, value in rules.get("names", {}).items():
        if isinstance(value, Table):
            # A mapping under `names` is used only for look-ups, so it can safely hold both "1" and 1.
            twins = [(_unquoted(key), item, place) for key, item, place in entries(value)]
            rules["names"][name] = table_of(twins + entries(value), value.place)
    for option in tables["rulings"].get("options", {}).values():
        if quoted := {key: _unquoted(key) for key in option.get("values", ()) if _unquoted(key) != key}:
            named = [option.get("default"), *option.get("house", ()), *option.get("also", {}).values()]
            said = [value for value in named if _unquoted(value) in quoted.values()]
            is_text = isinstance(said[0], str) if said else not quoted.keys().isdisjoint(_texts(tables))
            if not is_text:
                option["values"] = _renamed(option["values"], quoted)


def _unquoted(key: Any) -> Any:
    if isinstance(key, str) and re.fullmatch("0|-?[1-9][0-9]{0,17}", key):
        return int(key)
    return {"true": True, "false": False}.get(key, key)


def _renamed(table: Table, keys: dict[str, Any]) -> Table:
    return table_of(((keys.get(key, key), item, place) for key, item, place in entries(table)), table.place)


def _texts(data: Any, listed: bool = False) -> Iterator[str]:
    """Yield the strings that the tables use as text: list items, and quoted words in expressions."""
    if isinstance(data, str):
        yield from [data] if listed else re.findall(r"""['"](-?\w+)['"]""", data)
    for inner in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
        yield from _texts(inner, isinstance(data, list))
