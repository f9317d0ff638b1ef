"""The functions that a table may call."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any

from .model import Tables
from .sizes import MAX_LIST

Values = tuple[Any, ...]


def top(pile: Sequence[Any]) -> Any:
    return pile[-1] if pile else None


def flat(lists: Values) -> Values:
    return tuple(filter(None, chain.from_iterable(lists)))


def started(row: Values) -> int:
    return len(row) - row.count(())


def piles(row: Values) -> Values:
    return tuple([index for index, pile in enumerate(row) if pile])


def slots(row: Values) -> Values:
    """Return the index of each pile in a row zone. If no pile is empty, add one index for a new pile."""
    last = len(row) - 1
    return tuple(range(last if row.index(()) < last else last + 1))


def square(grid: Values, across: int, along: int) -> Any:
    """The card on a square, or None if the square is empty or outside the grid."""
    return grid[across][along] if 0 <= across < len(grid) and 0 <= along < len(grid[across]) else None


def same(book: Tables, found: Values, wanted: Values) -> bool:
    """Whether two lists hold the same cards, ignoring optional attributes (suits) if one list has none."""
    if sorted(found) == sorted(wanted):
        return True
    plain = book.plain_cards
    lacking = any(all(plain[card] == card for card in cards) for cards in (found, wanted))
    return lacking and sorted(plain[card] for card in found) == sorted(plain[card] for card in wanted)


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "len": len,
    "sum": sum,
    "any": any,
    "all": all,
    "abs": abs,
    "min": min,
    "max": max,
    "top": top,
    "flat": flat,
    "started": started,
    "piles": piles,
    "slots": slots,
    "sorted": lambda items: tuple(sorted(items)),
    "distinct": lambda items: tuple(dict.fromkeys(items)),
    "count": lambda items, item: items.count(item),
    "index": lambda items, item: items.index(item),
    "join": lambda *lists: tuple(chain(*lists)),
    "pairs": lambda left, right: tuple(zip(left, right, strict=False)),
    # `range` and `repeat` stop just past MAX_LIST items, to save memory. The caller rejects such a list.
    "range": lambda *bounds: tuple(range(*bounds)[: MAX_LIST + 1]),
    "repeat": lambda items, count: tuple(items) * min(count, MAX_LIST // max(len(items), 1) + 1),
}

ARITY = {
    **dict.fromkeys(["len", "any", "all", "sum", "abs", "top", "started", "slots", "piles"], (1, 1)),
    **dict.fromkeys(["flat", "sorted", "distinct"], (1, 1)),
    **dict.fromkeys(["repeat", "same", "pairs", "count", "index"], (2, 2)),
    **dict.fromkeys(["min", "max", "join"], (1, 20)),
    "range": (1, 2),
}
"""The minimum and maximum number of arguments of each function in FUNCTIONS, and of `same`."""
