"""Lay a position out as cards and squares, for templates/position.html.jinja to draw."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from tablelaw_reference import State
from tablelaw_reference.model import Slot

from tablelaw.rulebook import Rulebook
from tablelaw.rules.position_text import BIG_BAG, DEEP_PILE, card_text, in_order, shown_slots, slot_text


class Card(NamedTuple):
    text: str
    """The card as it is displayed, or an empty string for an empty square."""
    red: bool = False
    marked: bool = False


class Pile(NamedTuple):
    cards: list[Card]
    unseen: int = 0
    """How many more cards the pile holds than are displayed."""


class Zone(NamedTuple):
    """One slot to display. A variable uses `text`. For a grid, `piles` holds its rows, the highest first."""

    name: str
    shape: str
    marked: bool
    text: str
    piles: list[Pile]


Picture = list[tuple[str, list[Zone]]]
"""Groups of zones, each with its owner's name."""


def picture(
    book: Rulebook,
    state: State,
    other: State | None = None,
    marked: Collection[int] = (),
    only: Collection[int] | None = None,
    full: Collection[int] = (),
) -> Picture:
    """Lay out a state. In `marked` slots, highlight what differs from `other`. Show `full` piles whole."""
    groups: dict[str, list[Zone]] = {}
    for slot in sorted(shown_slots(book, state, {*marked, book.turn}, only), key=_order):
        value = state[slot.index]
        against = other[slot.index] if other is not None and slot.index in marked else value
        text = "" if slot.field.kind else slot_text(book, slot.index, value)
        piles = _piles(slot, value, against, slot.index in full)
        zone = Zone(slot.field.name, slot.field.shape, slot.index in marked, text, piles)
        groups.setdefault("" if slot.owner is None else f"player {slot.owner}", []).append(zone)
    return list(groups.items())


def _order(slot: Slot) -> int:
    return -1 if slot.owner is None else slot.owner


def _piles(slot: Slot, value: Any, other: Any, full: bool) -> list[Pile]:
    shape = slot.field.shape
    if not slot.field.kind:
        return []
    if shape == "grid":
        return _rows(slot, value, other)
    if shape == "row":
        # The piles in this zone have no order, so compare each with the most similar pile in `other`.
        nearest = [max(other, key=lambda rival: _common(pile, rival), default=()) for pile in value[:-1]]
        return [_pile(slot, pile, rival, DEEP_PILE) for pile, rival in zip(value, nearest, strict=False)]
    return [
        _bag(slot, value, other) if shape == "bag" else _pile(slot, value, other, len(value) if full else 1)
    ]


def _common(pile: Sequence[Any], other: Sequence[Any]) -> int:
    """How many cards two piles share from the bottom up."""
    pairs = enumerate(zip(pile, other, strict=False))
    return next((depth for depth, (ours, theirs) in pairs if ours != theirs), min(len(pile), len(other)))


def _pile(slot: Slot, pile: Sequence[Any], other: Sequence[Any], drawn: int) -> Pile:
    same = _common(pile, other)
    unseen = max(0, min(len(pile) - drawn, same))
    return Pile([_card(slot, pile[depth], depth >= same) for depth in range(unseen, len(pile))], unseen)


def _bag(slot: Slot, bag: Sequence[Any], other: Sequence[Any]) -> Pile:
    extra = Counter(bag) - Counter(other)
    rest = (Counter(bag) - extra).elements() if len(bag) <= BIG_BAG else ()
    cards = [_card(slot, card, False) for card in in_order(slot, rest)]
    cards += [_card(slot, card, True) for card in in_order(slot, extra.elements())]
    return Pile(cards, len(bag) - len(cards))


def _rows(slot: Slot, grid: Any, other: Any) -> list[Pile]:
    def square(x: int, y: int) -> Card:
        differs = x >= len(other) or y >= len(other[x]) or other[x][y] != grid[x][y]
        return _card(slot, grid[x][y], differs) if grid[x][y] else Card("", marked=differs)

    rows = reversed(range(len(grid[0]) if grid else 0))
    return [Pile([square(x, y) for x in range(len(grid))]) for y in rows]


def _card(slot: Slot, card: Any, marked: bool) -> Card:
    kind = slot.field.kind
    assert kind
    values = kind.cards.get(card, {})
    red = any(value in kind.attributes[name].notation.get("red", ()) for name, value in values.items())
    return Card(card_text(kind, card, slot.field.implies), red, marked)
