"""Compare states, ignoring differences that do not matter.

Those are the order of the cards in a bag, the order of the piles in a row zone, and its empty piles.
In a pile that has an `unordered` condition, the order below the top card is always ignored here.
judge/compare_step.py evaluates that condition, and compares the order if the condition is false.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any

from tablelaw_reference import State, Tables, is_over
from tablelaw_reference.model import Kind, Slot

from tablelaw.rules.steps import Step


@lru_cache(maxsize=64)
def _sorted(cards: tuple[str, ...]) -> tuple[str, ...]:
    """Cached, because a large bag stays the same for many steps."""
    return tuple(sorted(cards))


def normal(slot: Slot, value: Any) -> Any:
    if slot.field.shape == "bag":
        return _sorted(value)
    if slot.field.unordered:
        return sorted(value), value[-1:]
    return tuple(sorted(filter(None, value))) if slot.field.shape == "row" else value


def differences(book: Tables, expected: State, found: State) -> tuple[int, ...]:
    """The slots that differ. In a finished game, only the result and the `final` variables are compared."""
    if expected == found:
        return ()
    if is_over(expected) != is_over(found):
        return (book.fields["result"].base,)
    slots = unequal(book, expected, found)
    if is_over(found):
        return tuple(
            at for at in slots if book.slots[at].field.final or book.slots[at].field.name == "result"
        )
    return slots


def unequal(book: Tables, expected: State, found: State) -> tuple[int, ...]:
    """The slots that differ. Unlike `differences`, this compares every slot of a finished game too."""
    pairs = zip(book.slots, expected, found, strict=True)
    return tuple([slot.index for slot, a, b in pairs if a != b and normal(slot, a) != normal(slot, b)])


def changes_nothing(book: Tables, step: Step) -> bool:
    """Whether a step leaves the state unchanged, ignoring the slots that the engine omits."""
    return bool(
        step.before and step.after and step.omitted.issuperset(unequal(book, step.before, step.after))
    )


def cards_in(slot: Slot, value: Any) -> Iterable[str]:
    return filter(None, chain.from_iterable(value)) if slot.field.shape in ("row", "grid") else value


def size_of(slot: Slot, state: Sequence[Any]) -> int:
    return len(list(cards_in(slot, state[slot.index])))


def census(book: Tables, kind: Kind, state: State) -> Counter[str]:
    """Count the copies of each card of this kind, across all zones."""
    return Counter(
        chain.from_iterable(cards_in(s, state[s.index]) for s in book.slots if s.field.kind is kind)
    )


def is_plain(kind: Kind, cards: Iterable[str]) -> bool:
    """Whether none of the cards has an optional attribute, as in an engine that has no suits."""
    return all(kind.plain[card] == card for card in cards)


def plain_census(book: Tables, kind: Kind, state: State) -> Counter[str]:
    """Like `census`, but without the optional attributes of the cards."""
    return Counter(kind.plain[card] for card in census(book, kind, state).elements())


def replaced(values: tuple[Any, ...], index: int, value: Any) -> tuple[Any, ...]:
    return (*values[:index], value, *values[index + 1 :])


def unconserved(book: Tables, before: State, after: State) -> Kind | None:
    """Return the first Kind that gained or lost a card between the two states, or None."""
    had: dict[Kind, list[str]] = {}
    has: dict[Kind, list[str]] = {}
    for slot, old, new in zip(book.slots, before, after, strict=True):
        if old != new and (kind := slot.field.kind):
            had.setdefault(kind, []).extend(cards_in(slot, old))
            has.setdefault(kind, []).extend(cards_in(slot, new))
    return next(
        (kind for kind in book.kinds.values() if kind in had and sorted(had[kind]) != sorted(has[kind])), None
    )


def cards_out(book: Tables, state: State) -> int:
    """Count the cards in play: those outside their kind's `rest` zone, which holds the spare cards."""
    return sum(size_of(s, state) for s in book.slots if s.field.kind and s.field.name != s.field.kind.rest)
