"""The errors that are the user's to mend."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(Exception):
    """A wrong call or unreadable input. The message names the place and the cause."""


class RulebookError(InputError):
    """A mistake in a rulebook's tables."""


def suggestion(word: object, known: Iterable[str]) -> str:
    """A sentence, with a leading space, that offers the nearest known words or lists them all."""
    names = sorted(known)
    if near := get_close_matches(str(word).lower(), names, n=3):
        return f" Did you mean {' or '.join(near)}?"
    return f" Known: {', '.join(names)}." if 0 < len(names) <= 30 else ""
