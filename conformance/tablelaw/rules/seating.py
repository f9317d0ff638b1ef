"""Choose among the forms of a rulebook whose number of players is an option."""

from typing import Any

from tablelaw.rulebook import Rulebook


def usually_seated(book: Rulebook) -> Rulebook:
    """The rulebook for the number of players that holds when nobody names one."""
    return book.seated(book.options["players"].default) if book.seat_counts else book


def reseated(book: Rulebook, opening: Any) -> Rulebook | None:
    """The rulebook for a deal, as JSON, that has another allowed number of players than the usual one."""
    sides = opening.get("players") if isinstance(opening, dict) else None
    count = len(sides) if isinstance(sides, list) else None
    if count in book.seat_counts and count != book.players and book is usually_seated(book):
        return book.seated(count)
    return None


def is_seating(book: Rulebook, option: str) -> bool:
    """Whether an option decides the number of players, so that no state suits two of its values."""
    return option == "players" and bool(book.seat_counts)
