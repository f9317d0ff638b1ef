"""Accept the names in a file in any letter case."""

from collections.abc import Iterable
from typing import Any

from tablelaw_reference import InputError
from tablelaw_reference.tables import Table

from tablelaw.rulebook import Rulebook
from tablelaw.yaml_json import mappings_in


def names_of(book: Rulebook) -> list[str]:
    """Every key that can occur in the JSON of a game's states and moves."""
    names = ["type", "player", "players", "winner", *book.fields, *book.kinds]
    names += [param for move in book.moves.values() for param in move.params]
    return names + [name for field in book.fields.values() for name in field.parts]


def spelled(word: Any, known: Iterable[str]) -> Any:
    """Correct the letter case of `word` to match one of `known`. With no match, return it unchanged."""
    names = list(known)
    if not isinstance(word, str) or word in names:
        return word
    return next((name for name in names if name.lower() == word.strip().lower()), word)


def fold_keys(data: Any, known: Iterable[str], place: str, deep: bool = True) -> None:
    """Correct the letter case of keys. This works in place, so that a Table keeps its line numbers."""
    exact = set(known)
    lower = {name.lower(): name for name in sorted(exact)}
    for one in mappings_in(data) if deep else [data] if isinstance(data, dict) else []:
        for key in [key for key in one if key not in exact and str(key).lower() in lower]:
            name = lower[key.lower()]
            if name in one:
                where = one.where(key) if isinstance(one, Table) else place
                raise InputError(f"{where}: {key!r} and {name!r} are the same key.")
            one[name] = one.pop(key)
            if isinstance(one, Table) and key in one.lines:
                one.lines[name] = one.lines[key]
