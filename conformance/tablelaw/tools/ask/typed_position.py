"""Read the parts of a position as a person types them: `ZONE=CARDS` and `VARIABLE=VALUE`."""

import re
from collections.abc import Sequence
from typing import Any

from tablelaw_reference import InputError, State
from tablelaw_reference.errors import suggestion
from tablelaw_reference.model import Field, Kind, Slot

from tablelaw.cases.case_format import located
from tablelaw.option_values import spell
from tablelaw.rulebook import Rulebook
from tablelaw.rules.lettercase import spelled
from tablelaw.tools.play.typed_moves import TRUTHS, cards_meant

CardChoices = tuple[str, ...]
"""The cards that may lie in one place, with the most likely card first."""

Piles = dict[Any, list[CardChoices]]
"""A zone's cards, bottom first, keyed by grid square or by pile index (0 if the zone has only one pile)."""

Given = dict[int, Any]
"""What the user specified, by slot index: `Piles` for a zone, or the value of a variable."""

_NOTHING = ("", "-", "none", "null", "empty")


def movers(book: Rulebook, parts: Sequence[str], usual: int | None) -> Sequence[int]:
    """List the seats whose turn it may be: the typed `turn`, or else `usual`, or else every seat."""
    turn = [part for part in parts if part.partition("=")[0].strip().lower() == "turn"]
    if turn:
        return [read_parts(book, turn, 0, ())[book.turn]]
    return range(book.players) if usual is None else [usual]


def read_parts(book: Rulebook, parts: Sequence[str], mover: int, blank: State) -> Given:
    given: Given = {}
    for part in parts:
        name, sign, text = part.partition("=")
        with located(f"--at {part!r:.80}"):
            if not sign:
                raise InputError(f"it takes ZONE=CARDS or VARIABLE=VALUE.{suggestion(name, book.fields)}")
            slot = _slot(book, name.strip(), mover)
            if slot.index in given:
                raise InputError(f"{slot.path} is given twice")
            if slot.field.kind:
                given[slot.index] = _piles(book, slot, text, blank[slot.index])
            else:
                given[slot.index] = _variable(book, slot.field, text.strip())
    return given


def piles_of(slot: Slot, value: Any) -> dict[Any, tuple[str, ...]]:
    """Split a zone's value into its piles, keyed in the same way as `Piles`."""
    if slot.field.shape == "grid":
        return {(x, y): (card,) for x, line in enumerate(value) for y, card in enumerate(line) if card}
    return dict(enumerate(value[:-1] if slot.field.shape == "row" else [value]))


def zone_of(slot: Slot, piles: dict[Any, Any], blank: Any) -> Any:
    """Build a zone's value from its piles. This is the inverse of `piles_of`."""
    if slot.field.shape == "grid":
        return tuple(
            tuple(next(iter(piles.get((x, y), ())), None) for y in range(len(line)))
            for x, line in enumerate(blank)
        )
    if slot.field.shape == "row":
        count = max(len(blank) - 1, max(piles, default=-1) + 1)
        return (*(tuple(piles.get(at, ())) for at in range(count)), ())
    return tuple(piles.get(0, ()))


def fitting(slot: Slot, cards: Sequence[str]) -> CardChoices:
    """Keep only the cards that the slot can hold."""
    kind, implied = slot.field.kind, slot.implied.items()
    assert kind
    return tuple(card for card in cards if implied <= kind.cards[card].items())


def _slot(book: Rulebook, name: str, mover: int) -> Slot:
    side, _, last = name.rpartition(".")
    field = book.fields.get(spelled(last, book.fields))
    if field is None:
        raise InputError(f"{book.id} has no zone or variable {last!r}.{suggestion(last, book.fields)}")
    if not field.owned:
        if side:
            raise InputError(f"{field.name} belongs to no player. Write {field.name}= alone.")
        return book.slots[field.base]
    seats = {"": mover, "me": mover, "other": (mover + 1) % book.players}
    seats |= {f"{word}{seat}": seat for seat in range(book.players) for word in ("", "players.")}
    if side.lower() not in seats:
        raise InputError(f"{side!r} is no player. Write other, or players.0 to players.{book.players - 1}.")
    return book.slots[field.base + seats[side.lower()]]


def _piles(book: Rulebook, slot: Slot, text: str, blank: Any) -> Piles:
    def cards(words: str) -> list[CardChoices]:
        return [_card_choices(book, slot, word) for word in words.split() if word.lower() not in _NOTHING]

    if slot.field.shape == "row":
        return dict(enumerate(map(cards, text.split(","))))
    if slot.field.shape != "grid":
        return {0: cards(text.replace(",", " "))}
    squares: Piles = {}
    for word in re.sub(r"(?<=\d)\s*,\s*(?=\d+\s*:)", ",", text).split():
        if word.lower() in _NOTHING:
            continue
        if not (found := re.fullmatch(r"([0-9]{1,9}),([0-9]{1,9}):([^,;]+)[,;]?", word)):
            raise InputError(f"{word!r} is not FILE,ROW:PIECE")
        x, y = int(found[1]), int(found[2])
        if x >= len(blank) or y >= len(blank[x]):
            last = f"{len(blank) - 1},{len(blank[0]) - 1}" if blank else "none"
            raise InputError(f"there is no square {x},{y}. They go from 0,0 to {last}.")
        if (x, y) in squares:
            raise InputError(f"square {x},{y} is given twice")
        squares[x, y] = cards(found[3])
    return squares


def _card_choices(book: Rulebook, slot: Slot, word: str) -> CardChoices:
    kind = slot.field.kind
    assert kind
    if word in ("?", "??"):
        return fitting(slot, list(kind.cards))
    try:
        return fitting(slot, cards_meant(book, kind, word, slot)) or _none(kind, word)
    except InputError:
        return _none(kind, word)


def _none(kind: Kind, word: str) -> CardChoices:
    cards = list(dict.fromkeys(kind.plain.values()))
    listed = " ".join(cards if len(cards) <= 16 else [*cards[:8], "…", cards[-1]])
    raise InputError(f"{word!r} is none of the {kind.name} that can lie there. They are written {listed}.")


def _variable(book: Rulebook, field: Field, text: str) -> Any:
    if field.shape == "record":
        return None if text.lower() in _NOTHING else _record(book, field, text)
    if field.shape == "number":
        return _number(text)
    known: dict[str, Any] = {str(seat): seat for seat in range(book.players)}
    if field.shape == "result":
        known = {word: (seat,) for word, seat in known.items()} | {"nobody": (None,), "none": None}
    elif field.shape == "choice":
        known = {spell(value).lower(): value for value in field.values}
        known |= {word: truth for word, truth in TRUTHS.items() if spell(truth) in known}
    if text.lower() not in known:
        raise InputError(f"{field.name} is one of {', '.join(known)}")
    return known[text.lower()]


def _record(book: Rulebook, field: Field, text: str) -> tuple[Any, ...]:
    """Parse a record, typed either as its values in order or as pairs of a name and a value."""
    words = re.findall(r"[^\s,:={}]+", text)
    named = dict(zip(map(str.lower, words[::2]), words[1::2], strict=False))
    if len(words) == 2 * len(field.parts) and named.keys() == {name.lower() for name in field.parts}:
        words = [named[name.lower()] for name in field.parts]
    if len(words) != len(field.parts):
        form = " ".join(field.parts).upper()
        raise InputError(f"write it as {field.name}={form}, with - for a field that has no value")

    def part(word: str, kind: Kind | None) -> Any:
        if word.lower() in _NOTHING:
            return None
        return cards_meant(book, kind, word)[0] if kind else _number(word)

    return tuple(map(part, words, field.parts.values()))


def _number(word: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,18}", word):
        raise InputError(f"expected a whole number, not {word!r:.40}")
    return int(word)
