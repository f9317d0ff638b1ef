"""Combine options into a reading."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from tablelaw_reference import InputError, Interpreter, Reading
from tablelaw_reference.errors import suggestion

from tablelaw.option_values import parse_options
from tablelaw.rulebook import Rulebook
from tablelaw.rules.player_count import with_default_players


def impossible(book: Rulebook, options: Reading) -> str | None:
    """Return why these options cannot be used together, or None if they can. Unset options take defaults."""
    book = with_default_players(book)
    return _impossible(book, tuple((book.defaults | dict(options)).items()))


@lru_cache(maxsize=1024)
def _impossible(book: Rulebook, reading: tuple[tuple[str, Any], ...]) -> str | None:
    game = Interpreter(book, dict(reading))
    return next((says for that, says in book.requirements if not game.evaluate(that)), None)


def unlikely(book: Rulebook, reading: Reading) -> bool:
    return any(map(Interpreter(book, reading).evaluate, book.unlikely))


def settings(
    book: Rulebook, profile: str | None = None, options: Mapping[str, Any] | None = None
) -> dict[str, Any]:
    """Combine a profile with individual options, which override it. Raise InputError if the profile is
    unknown, or if the resulting values cannot be used together."""
    name = profile and profile.strip().lower()
    if name and name not in book.profiles:
        raise InputError(f"{book.id} has no profile {profile!r}.{suggestion(name, book.profiles)}")
    chosen = (book.profiles[name].options if name else {}) | parse_options(book, options or {})
    if reason := impossible(book, chosen):
        raise InputError(f"these options give no game: {reason}")
    return chosen
