"""The mappings and lists of a file, which know the line of each entry."""

from typing import Any


class _Placed:
    place = ""
    lines: dict[Any, int] = {}
    places: dict[Any, str] = {}
    """The file and line of each entry, where they come from several files."""

    def where(self, key: object) -> str:
        """The file and line of an entry."""
        if key in self.places:
            return self.places[key]
        return f"{self.place.rpartition(':')[0]}:{self.lines[key]}" if key in self.lines else self.place


class Table(_Placed, dict[Any, Any]):
    variant = ""
    """The id of the rulebook that adds this to its parent's tables."""


class Items(_Placed, list[Any]):
    pass
