"""Merge tables from several files, so that every entry keeps its own file and line."""

from collections.abc import Iterable
from typing import Any

from tablelaw_reference import RulebookError
from tablelaw_reference.tables import Items, Table

Entry = tuple[Any, Any, str]
"""One entry of a table: (key or index, value, "file:line")."""


def entries(data: Table | Items) -> list[Entry]:
    pairs = data.items() if isinstance(data, Table) else enumerate(data)
    return [(key, value, data.where(key)) for key, value in pairs]


def table_of(found: Iterable[Entry], place: str) -> Table:
    """Build a Table from entries. A repeated key keeps its first position and takes its last value."""
    table = Table()
    table.place, table.places = place, {}
    for key, value, where in found:
        table[key], table.places[key] = value, where
    return table


def items_of(found: Iterable[Entry], place: str) -> Items:
    items = Items()
    items.place, items.places = place, {}
    for _, value, where in found:
        items.places[len(items)] = where
        items.append(value)
    return items


def with_hints(rules: Table, hints: Table) -> Table:
    """Merge the sections of a folder's hints.yaml into those of its rules.yaml."""
    sections = entries(rules)
    for section, data, place in entries(hints):
        if section == "format":
            continue
        if isinstance(own := rules.get(section), Items) and isinstance(data, Items):
            data = items_of(entries(own) + entries(data), own.place)
        elif isinstance(own, Table) and isinstance(data, Table):
            for key in data:
                if key in own:
                    raise RulebookError(f"{data.where(key)}: {key} is also defined at {own.where(key)}")
            data = table_of(entries(own) + entries(data), own.place)
        elif section in rules:
            raise RulebookError(f"{place}: {section} has another form at {rules.where(section)}")
        sections.append((section, data, place))
    return table_of(sections, rules.place)
