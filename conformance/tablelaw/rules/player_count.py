"""Choose the number of players, for a rulebook in which that number is an option."""

from typing import Any

from tablelaw.rulebook import Rulebook


def with_default_players(book: Rulebook) -> Rulebook:
    return book.seated(book.options["players"].default) if book.seat_counts else book


def reseated(book: Rulebook, opening: Any) -> Rulebook | None:
    """Return the rulebook for the number of players in `opening`, an engine's deal as JSON.

    Return None if that number is the default or is not allowed, or if `book` is not for the default number.
    """
    sides = opening.get("players") if isinstance(opening, dict) else None
    count = len(sides) if isinstance(sides, list) else None
    if count in book.seat_counts and count != book.players and book is with_default_players(book):
        return book.seated(count)
    return None


def is_player_count(book: Rulebook, option: str) -> bool:
    """Whether `option` sets the number of players, and thereby the number of slots in a state."""
    return option == "players" and bool(book.seat_counts)
