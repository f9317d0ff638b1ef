"""The errors that the user must fix, as opposed to bugs in tablelaw."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any


class InputError(Exception):
    """A wrong call or unreadable input. The message names the place and the cause."""


class RulebookError(InputError):
    """A mistake in a rulebook's tables."""


def suggestion(word: object, words: Iterable[str]) -> str:
    """Return a hint for an unknown word: " Did you mean x?", " Known: x, y." or an empty string."""
    names = sorted(words)
    if near := get_close_matches(str(word).lower(), names, n=3):
        return f" Did you mean {' or '.join(near)}?"
    return f" Known: {', '.join(names)}." if 0 < len(names) <= 30 else ""


def known(name: Any, names: Any, what: str, place: str) -> Any:
    """Return `name` if it is one of `names`, and otherwise raise a RulebookError with a suggestion."""
    if name in names:
        return name
    if twins := [other for other in names if str(other).lower() == str(name).lower()]:
        raise RulebookError(f"{place}: unknown {what} {name!r}. It is declared as {twins[0]!r}.")
    raise RulebookError(f"{place}: unknown {what} {name}.{suggestion(name, map(str, names))}")
