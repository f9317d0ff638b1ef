"""Measure values, and enforce the limits on their size."""

from typing import Any

from .syntax import MAX_NUMBER

MAX_LIST = 5_000
MAX_NESTING = 64
MAX_PILES = 1_000
CHARACTERS_PER_ITEM = 50


class OverLimit(ValueError):
    """An expression went past one of the limits on size or work."""


def whole(number: Any) -> int:
    if not isinstance(number, int):
        raise ValueError(f"{number!r:.60} is no number")
    if abs(number) > MAX_NUMBER:
        raise OverLimit(f"a number is over {MAX_NUMBER:,}")
    return +number


def size(value: Any, most: int | None = None) -> int:
    """Count the items in a value, including nested ones. Raise OverLimit if there are more than `most`.

    A list that contains the same list twice takes no more memory, but takes twice as long to compare, hash
    or print. So a nested list is counted each time that it occurs.
    """
    items, level = 0, [value]
    for _ in range(MAX_NESTING + 1):
        inner: list[Any] = []
        for part in level:
            if type(part) is str:
                items += len(part) // CHARACTERS_PER_ITEM
            elif type(part) is int:
                whole(part)
            elif isinstance(part, tuple | dict):
                inner += part if isinstance(part, tuple) else (*part, *part.values())
                if most and len(inner) > most:
                    break
        items, level = items + len(inner), inner
        if most and items > most:
            raise OverLimit(f"a list has more than {most:,} items")
        if not level:
            return items
    raise OverLimit(f"lists are nested more than {MAX_NESTING} deep")


def with_new_pile(row: tuple[Any, ...]) -> tuple[Any, ...]:
    """Make a row zone end in an empty pile. Piles are never removed, so this also limits their number."""
    if not row[-1]:
        return row
    if len(row) > MAX_PILES:
        raise OverLimit(f"a row has more than {MAX_PILES:,} piles")
    return (*row, ())
