"""Dicts and lists that remember the file and line from which each entry was read."""

from typing import Any


class _Placed:
    place = ""
    lines: dict[Any, int] = {}
    places: dict[Any, str] = {}
    """The file and line of each entry, for a table that was merged from several files."""

    def where(self, key: object) -> str:
        """The file and line of an entry."""
        if key in self.places:
            return self.places[key]
        return f"{self.place.rpartition(':')[0]}:{self.lines[key]}" if key in self.lines else self.place


class Table(_Placed, dict[Any, Any]):
    variant = ""
    """If this table comes from a variant (a rulebook that `extends` another), that variant's id."""


class Items(_Placed, list[Any]):
    pass
