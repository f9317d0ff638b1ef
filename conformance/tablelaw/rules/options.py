"""Combine options into a reading."""

from collections.abc import Mapping
from typing import Any

from tablelaw_reference import InputError, Reading, Rulebook, parse_options
from tablelaw_reference.errors import suggestion

from tablelaw.compiled.game import Game


def impossible(game: Game, options: Reading) -> str | None:
    """Why these options, with defaults for the rest, give no game. `game` must fix none of them."""
    game.assume(game.book.defaults | dict(options))
    for row in game.book.rulings.get("require", ()):
        if not game.evaluate(row["that"], (), row.where("that")):
            return str(row["says"])
    return None


def settings(
    book: Rulebook, profile: str | None = None, options: Mapping[str, Any] | None = None
) -> dict[str, Any]:
    """The options that a profile and single settings name; the latter win."""
    name = profile and profile.strip().lower()
    if name and name not in book.profiles:
        raise InputError(f"{book.id} has no profile {profile!r}.{suggestion(name, book.profiles)}")
    chosen = (book.profiles[name] if name else {}) | parse_options(book, options or {})
    if reason := impossible(Game(book, {}), chosen):
        raise InputError(f"these options give no game: {reason}")
    return chosen


def game_for(book: Rulebook, options: Reading | None = None) -> Game:
    """The game under some checked options, and defaults for the rest."""
    return Game(book, book.defaults | dict(options or {}))
