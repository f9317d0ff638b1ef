"""Draw positions, moves and differences as lines of plain text."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from tablelaw_reference import Move, State
from tablelaw_reference.model import Kind, Slot

from tablelaw.rulebook import Rulebook
from tablelaw.rules.json_codec import FACE_DOWN
from tablelaw.text import WIDTH, counted, fill, printable

LABEL = 11
INDENT = 4
"""The number of columns that a drawing leaves free, so that the caller can indent it."""
BIG_BAG = 12
"""A bag with more cards than this is drawn as a count."""
DEEP_PILE = 4
"""A pile in a row zone with more cards than this is drawn as its top two cards and a count."""


def position_lines(
    book: Rulebook, state: State, *, marked: Collection[int] = (), only: Collection[int] | None = None
) -> list[str]:
    """Draw a state, unindented. `marked` slots are drawn in full. `only` limits which slots are drawn."""
    slots = shown_slots(book, state, marked, only)
    owners = dict.fromkeys(slot.owner for slot in slots if slot.owner is not None)
    shared = [slot for slot in slots if slot.owner is None]
    # Shared row zones and grids come first, since in a real game they lie between the players.
    first = [slot for slot in shared if slot.field.shape in ("row", "grid")]

    def text(slot: Slot) -> str:
        return slot_text(book, slot.index, state[slot.index], full=slot.index in marked)

    def alone(slot: Slot) -> list[str]:
        if slot.field.shape == "grid":
            return _under(slot_name(slot), _grid_lines(slot, state[slot.index]))
        return labelled(slot_name(slot), text(slot))

    lines = [line for slot in first for line in alone(slot)]
    for owner in sorted(owners):
        own = [slot for slot in slots if slot.owner == owner]
        cells = [f"{slot.field.name} {text(slot)}" for slot in own if slot.field.shape != "grid"]
        lines += labelled(f"player {owner}", *cells) if cells else []
        lines += [line for slot in own if slot.field.shape == "grid" for line in alone(slot)]
    return lines + [line for slot in shared if slot not in first for line in alone(slot)]


def change_lines(
    book: Rulebook, state: State, slots: Collection[int], full: Collection[int] = ()
) -> list[str]:
    """Draw the given slots of a state, even if they are empty or back at their starting value."""
    idle = set(slots) - {slot.index for slot in shown_slots(book, state)}
    return position_lines(book, state, marked={*idle, *full}, only=slots)


def shown_slots(
    book: Rulebook, state: State, marked: Collection[int] = (), only: Collection[int] | None = None
) -> list[Slot]:
    """Choose the slots to draw. Unless they are `marked`, skip empty optional zones, and variables that
    are None or have their starting value."""

    def idle(slot: Slot) -> bool:
        value = state[slot.index]
        if slot.field.kind:
            return slot.field.optional and not any(value)
        # Always draw a variable of type `choice`. A reader will assume that a number which is not shown is 0,
        # but cannot guess the value of a choice.
        return slot.field.shape != "choice" and value in (None, slot.field.start)

    slots = [slot for slot in book.slots if only is None or slot.index in only]
    return [slot for slot in slots if slot.index in marked or not idle(slot)]


def slot_name(slot: Slot) -> str:
    return slot.field.name if slot.owner is None else f"player {slot.owner} {slot.field.name}"


def slot_text(book: Rulebook, slot_index: int, value: Any, *, full: bool = False) -> str:
    """One slot's value on one line. With `full`, no card is left out."""
    slot = book.slots[slot_index]
    shape = slot.field.shape
    if not slot.field.kind:
        return printable(_variable_text(book, slot, value))
    if shape == "grid":
        squares = [(x, y) for x, line in enumerate(value) for y, card in enumerate(line) if card]
        return _squares_text(slot, value, squares) or "-"
    if shape == "row":
        piles = [_fanned(slot, pile, full) for pile in value[:-1]]
        return ("    " if any(len(pile) > 1 for pile in value) else "  ").join(piles) or "-"
    if not value:
        return "-"
    if set(value) <= {None, FACE_DOWN}:
        return f"{len(value)} hidden"
    if shape == "bag":
        big = len(value) > BIG_BAG and not full
        return counted(len(value), "card") if big else cards_text(slot, in_order(slot, value))
    if full and len(value) > 1:
        return f"{cards_text(slot, value)} ({len(value)} cards, top last)"
    return f"{cards_text(slot, value[-1:])} ({len(value)} left)"


def difference_lines(book: Rulebook, expected: State, found: State, slots: Iterable[int]) -> list[str]:
    lines = []
    for index in slots:
        name = slot_name(book.slots[index])
        ours, theirs = difference(book, index, expected[index], found[index])
        lines += labelled("expected", f"{name}  {ours}") + labelled("engine", f"{name}  {theirs}")
    return lines


def difference(book: Rulebook, slot_index: int, expected: Any, found: Any) -> tuple[str, str]:
    """Draw the expected and the found value of a slot so that the difference between them is visible."""
    slot = book.slots[slot_index]
    shape = slot.field.shape
    if shape == "grid":
        sizes = [f"{len(grid)} files, {len(grid[0]) if grid else 0} rows" for grid in (expected, found)]
        if sizes[0] != sizes[1]:
            return sizes[0], sizes[1]
        squares = [
            (x, y) for x, line in enumerate(expected) for y, card in enumerate(line) if card != found[x][y]
        ]
        return _squares_text(slot, expected, squares), _squares_text(slot, found, squares)
    big = shape == "bag" and max(len(expected), len(found)) > BIG_BAG
    ours, theirs = (
        counted(len(value), "card") if big else slot_text(book, slot_index, value, full=True)
        for value in (expected, found)
    )
    if shape == "row" and max(len(ours), len(theirs)) > WIDTH // 2:
        return _odd_piles(slot, expected, found), _odd_piles(slot, found, expected)
    if shape == "bag":
        wanted, held = Counter(expected), Counter(found)
        odd = {"missing": wanted - held, "extra": held - wanted}
        said = [
            f"{word} {cards_text(slot, in_order(slot, odd[word].elements()))}"
            for word in odd
            if odd[word] and FACE_DOWN not in odd[word]
        ]
        theirs += f"  ({'; '.join(said)})" if said else ""
    return ours, theirs


def move_text(book: Rulebook, move: Move) -> str:
    move_type = book.moves[move[0]]
    values = {
        name: card_text(move_type.kinds[name], value) if name in move_type.kinds else _plain(value)
        for name, value in zip(move_type.params, move[2:], strict=True)
    }
    if move_type.says:
        return printable(f"player {move[1]} {fill(str(move_type.says), values)}")
    params = ", ".join(f"{name} {value}" for name, value in values.items())
    return printable(f"player {move[1]} makes the move {move[0]}" + (f" ({params})" if params else ""))


def card_text(kind: Kind, card: str | None, implied: Collection[str] = ()) -> str:
    """Draw a card with the `shown` glyphs of its attributes, omitting the `implied` attributes."""
    if card is None or card not in kind.cards:
        return FACE_DOWN if card is None else printable(str(card))
    attributes = kind.attributes
    glyphs = [
        str(attributes[name].notation.get("shown", {}).get(value, value))
        for name, value in kind.cards[card].items()
        if value is not None and name not in implied
    ]
    return printable("".join(glyphs) or card)


def in_order(slot: Slot, cards: Iterable[str | None]) -> list[str | None]:
    """Sort cards in the order in which their kind lists them, so that equal bags look equal."""
    assert slot.field.kind
    places: dict[str | None, int] = {card: place for place, card in enumerate(slot.field.kind.cards)}
    return sorted(cards, key=lambda card: places.get(card, len(places)))


def labelled(label: str, *cells: str) -> list[str]:
    """Lay out cells after a label, and wrap them onto further lines if they are too wide."""
    room = WIDTH - INDENT - max(LABEL, len(label) + 1)
    lines: list[str] = []
    for cell in map(printable, cells):
        if lines and len(lines[-1]) + 3 + len(cell) <= room:
            lines[-1] += "   " + cell
            continue
        while len(cell) > room and (cut := cell.rfind(" ", 1, room + 1)) > 0:
            lines.append(cell[:cut].rstrip())
            cell = cell[cut:].lstrip()
        lines.append(cell)
    return _under(label, lines)


def _under(label: str, lines: Sequence[str]) -> list[str]:
    head = f"{printable(label)} ".ljust(LABEL)
    return [((" " * len(head) if number else head) + line).rstrip() for number, line in enumerate(lines)]


def cards_text(slot: Slot, cards: Iterable[str | None]) -> str:
    assert slot.field.kind
    return " ".join(card_text(slot.field.kind, card, slot.field.implies) for card in cards)


def _fanned(slot: Slot, pile: Sequence[str | None], full: bool) -> str:
    if len(pile) > DEEP_PILE and not full:
        return f"…{cards_text(slot, pile[-2:])} ({len(pile)})"
    return cards_text(slot, pile) or "-"


def _odd_piles(slot: Slot, row: Any, other: Any) -> str:
    """Draw the piles of `row` that have no equal pile in `other`."""
    odd = Counter(row) - Counter(other)
    piles = [f"pile {at}: {cards_text(slot, pile)}" for at, pile in enumerate(row) if pile and pile in odd]
    return "; ".join(piles) or "no such pile"


def _squares_text(slot: Slot, grid: Any, squares: Iterable[tuple[int, int]]) -> str:
    return "; ".join(
        f"{cards_text(slot, [grid[x][y]]) if grid[x][y] else 'nothing'} on file {x}, row {y}"
        for x, y in squares
    )


def _grid_lines(slot: Slot, grid: Any) -> list[str]:
    """Draw a grid, with row 0 at the bottom."""
    cells = [[cards_text(slot, [card]) if card else "·" for card in line] for line in grid]
    width = max([2, *(len(cell) for line in cells for cell in line)]) + 1
    rows = range(len(cells[0]) if cells else 0)
    lines = [f"row {y:<3}" + "".join(line[y].rjust(width) for line in cells) for y in reversed(rows)]
    return [*lines, "file   " + "".join(str(x).rjust(width) for x in range(len(cells)))]


def _variable_text(book: Rulebook, slot: Slot, value: Any) -> str:
    shape = slot.field.shape
    if shape == "result":
        return (
            "not over" if value is None else "nobody wins" if value[0] is None else f"player {value[0]} wins"
        )
    if shape == "seat" and value is not None:
        return f"player {value}"
    if shape == "record" and value is not None:
        return ", ".join(
            f"{name} {card_text(kind, part) if part and kind else _plain(part)}"
            for (name, kind), part in zip(slot.field.parts.items(), value, strict=True)
        )
    return _plain(value)


def _plain(value: Any) -> str:
    return "none" if value is None else ("yes" if value else "no") if isinstance(value, bool) else str(value)
