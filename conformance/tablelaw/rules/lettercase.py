"""Accept the names in a file in any letter case."""

from collections.abc import Iterable, Mapping
from typing import Any

from tablelaw_reference import InputError
from tablelaw_reference.tables import Table

from tablelaw.rulebook import Rulebook


def names_of(book: Rulebook) -> list[str]:
    """Every key that can occur in the JSON of a game's states and moves."""
    names = ["type", "player", "players", "winner", *book.fields, *book.kinds]
    names += [param for move in book.moves.values() for param in move.params]
    return names + [name for field in book.fields.values() for name in field.parts]


def spelled(word: Any, known: Iterable[str]) -> Any:
    """The known word that differs from this one only in case, or else the word itself."""
    names = list(known)
    if not isinstance(word, str) or word in names:
        return word
    return next((name for name in names if name.lower() == word.strip().lower()), word)


def fold_keys(data: Any, known: Iterable[str], place: str, deep: bool = True) -> None:
    """Correct the letter case of keys. This works in place, so that a Table keeps its line numbers."""
    exact = set(known)
    _fold(data, exact, {name.lower(): name for name in sorted(exact)}, place, deep)


def _fold(data: Any, exact: set[str], lower: Mapping[str, str], place: str, deep: bool) -> None:
    if isinstance(data, dict):
        for key in [key for key in data if key not in exact and str(key).lower() in lower]:
            name = lower[key.lower()]
            if name in data:
                where = data.where(key) if isinstance(data, Table) else place
                raise InputError(f"{where}: {key!r} and {name!r} are the same key.")
            data[name] = data.pop(key)
            if isinstance(data, Table) and key in data.lines:
                data.lines[name] = data.lines[key]
    if deep and isinstance(data, dict | list):
        for value in data.values() if isinstance(data, dict) else data:
            _fold(value, exact, lower, place, deep)
