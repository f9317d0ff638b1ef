"""The functions that compiled expressions may call, and the meter (a work counter) that limits them."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import chain
from typing import Any

from tablelaw_reference.functions import (
    FUNCTIONS,
    Values,
    piles,
    same,
    slots,
    square,
    started,
    top,
)
from tablelaw_reference.sizes import CHARACTERS_PER_ITEM, MAX_LIST, OverLimit, size, whole, with_new_pile

from tablelaw.rulebook import Rulebook

MAX_WORK = 300_000
"""The limit on the items that one call of compiled code may loop over or build."""
_TOO_MUCH_WORK = f"it works through more than {MAX_WORK:,} items"


def with_pile(row: Values, index: int, pile: Values) -> Values:
    if not 0 <= index < len(row):
        raise ValueError(f"there is no pile {index}")
    changed = list(row)
    changed[index] = pile
    return with_new_pile(tuple(changed))


def with_square(grid: Values, across: int, along: int, cards: Values) -> Values:
    if not (0 <= across < len(grid) and 0 <= along < len(grid[across])):
        raise ValueError(f"there is no square {across}, {along}")
    if len(cards) > 1:
        raise ValueError(f"square {across}, {along} would hold {len(cards)} cards")
    line = grid[across]
    return (*grid[:across], (*line[:along], top(cards), *line[along + 1 :]), *grid[across + 1 :])


def as_pile(card: Any) -> Values:
    return () if card is None else (card,)


def without(bag: Values, card: Any) -> Values:
    if card not in bag:
        raise ValueError(f"{card!r} is not there to be moved")
    index = bag.index(card)
    return bag[:index] + bag[index + 1 :]


def times(left: int, right: int) -> int:
    return whole(+left * +right)


def named(value: Any) -> Any:
    """Check the size of a number when it is bound to a name."""
    # Compiled `+` and `-` do not check the size of their result. A number can grow huge by addition only if
    # it is stored under a name or in a list and added again, so it is checked when it is stored.
    return whole(value) if type(value) is int else value


def one_of(value: Any, allowed: Mapping[Any, Any], what: str) -> Any:
    if isinstance(value, tuple | dict) or value not in allowed:
        raise ValueError(f"{value!r:.60} is no {what}")
    return allowed[value]


def record(values: Any, kinds: Values) -> Any:
    """Validate a record. `kinds` has the cards that each field may hold, or None for a number field."""
    if values is None:
        return None
    if not isinstance(values, tuple) or len(values) != len(kinds):
        raise ValueError(f"{values!r:.60} is no such record")
    for value, cards in zip(values, kinds, strict=True):
        if value is not None and cards:
            one_of(value, cards, "card that this field holds")
    return tuple([v if v is None or cards else whole(v) for v, cards in zip(values, kinds, strict=True)])


class RecordedReading(dict[str, Any]):
    """Wraps a reading to record which options are looked up. Its keys are those options, by first look-up."""

    def __init__(self, reading: Mapping[str, Any]) -> None:
        self.reading = reading

    def __missing__(self, name: str) -> Any:
        self[name] = self.reading[name]
        return self[name]


def once_for_each_reading(work: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """Cache `work(options)`, by the values of the options that it reads."""
    known: deque[tuple[list[tuple[str, Any]], Any]] = deque(maxlen=16)

    def value(options: Mapping[str, Any]) -> Any:
        for read, result in known:
            # `options` may itself be a RecordedReading. A cache hit looks up the same options as `work` did,
            # so they are recorded even though `work` does not run.
            for name, given in read:
                if options[name] != given:
                    break
            else:
                return result
        result = work(noting := RecordedReading(options))
        known.appendleft((list(noting.items()), result))
        return result

    return value


def _is_plain(value: Any) -> bool:
    """Quickly test for a tuple of short strings, such as cards, whose `size` is simply its length."""
    try:
        return type(value) is tuple and max(map(str.__len__, value), default=0) < CHARACTERS_PER_ITEM
    except TypeError:
        return False


def namespace(book: Rulebook) -> dict[str, Any]:
    """Make the globals for compiled code, with a new work meter."""
    meter = [MAX_WORK]

    def spend(items: Any, weight: int = 1) -> Any:
        meter[0] -= len(items) * weight
        if meter[0] < 0:
            raise OverLimit(_TOO_MUCH_WORK)
        return items

    def pay(items: int) -> None:
        meter[0] -= items
        if meter[0] < 0:
            raise OverLimit(_TOO_MUCH_WORK)

    def weigh(value: Any) -> Any:
        """Charge the meter for a value's full size, including nested lists, and return the value."""
        pay(len(value) if type(value) is str or _is_plain(value) else size(value))
        return value

    def build(items: Iterable[Any]) -> Values:
        """Build a list, enforce the size limit and charge the meter. Any list that can grow comes here."""
        made = tuple(items)
        try:
            cost = len(made) if _is_plain(made) and len(made) <= MAX_LIST else size(made, MAX_LIST)
        except OverLimit:
            # Charge for the failure too, since a caller may ignore the error and try many more times.
            meter[0] -= max(len(made), MAX_LIST)
            raise
        pay(cost)
        return made

    functions: dict[str, Callable[..., Any]] = {
        "range": lambda *bounds: build(FUNCTIONS["range"](*bounds)),
        "repeat": lambda items, count: build(FUNCTIONS["repeat"](items, count)),
        "same": partial(same, book),
        "join": lambda *lists: build(chain.from_iterable(map(spend, lists))),
        "flat": lambda lists: tuple(filter(None, chain.from_iterable(map(spend, spend(lists))))),
        "pairs": lambda left, right: build(FUNCTIONS["pairs"](left, right)),
        **{name: FUNCTIONS[name] for name in ("sorted", "distinct", "count", "index")},
        "spend": spend,
        "weigh": weigh,
        "build": build,
    }
    simple: list[Callable[..., Any]] = [len, any, all, sum, min, max, abs, tuple, list, top, started, slots]
    simple += [piles, square, with_pile, with_square, as_pile, without, whole, times, named, one_of, record]
    functions |= {function.__name__: function for function in simple}
    return {"__builtins__": {}, "meter": meter, "Exception": Exception, "unique": dict.fromkeys, **functions}
