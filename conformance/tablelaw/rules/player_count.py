"""Choose the number of players, for a rulebook in which that number is an option."""

from typing import Any

from tablelaw.rulebook import Rulebook


def with_default_players(book: Rulebook) -> Rulebook:
    """The rulebook for the default number of players."""
    return book.seated(book.options["players"].default) if book.seat_counts else book


def reseated(book: Rulebook, opening: Any) -> Rulebook | None:
    """The rulebook for a JSON deal that has an allowed, non-default number of players, or else None."""
    sides = opening.get("players") if isinstance(opening, dict) else None
    count = len(sides) if isinstance(sides, list) else None
    if count in book.seat_counts and count != book.players and book is with_default_players(book):
        return book.seated(count)
    return None


def is_player_count(book: Rulebook, option: str) -> bool:
    """Whether an option sets the number of players, in which case no state is valid for two of its values."""
    return option == "players" and bool(book.seat_counts)
