"""Check a player's view, whatever its shape, for wrong cards and for hidden cards that it reveals."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from tablelaw_reference import State
from tablelaw_reference.model import Slot

from tablelaw.compiled.game import Game
from tablelaw.rulebook import Rulebook
from tablelaw.rules.compare_states import cards_in
from tablelaw.rules.json_codec import Codec, ShapeError
from tablelaw.rules.position_text import slot_name

Shown = list[str | None]
"""A pile as a view shows it. None stands for any item that is not a card."""

SURE = 4
"""A view may show made-up cards in place of hidden ones. If this many are correct, it is a leak, not luck."""


class ViewCheck(NamedTuple):
    in_shape: bool
    fault: tuple[str, str] | None
    """The cause and the message, if the view is wrong."""


def read_view(game: Game, codec: Codec, state: State, player: int, view: Any) -> ViewCheck:
    """Check a view. It may list the players from seat 0 or from the viewer, so both orders are tried."""
    straight = _read(game, codec, state, player, view, 0)
    if straight.fault and player and not _read(game, codec, state, player, view, player).fault:
        return ViewCheck(False, None)
    return straight


def _read(game: Game, codec: Codec, state: State, player: int, view: Any, turned: int) -> ViewCheck:
    book, masked = game.book, game.view(state, player)
    zones = {slot: _zone(book, codec, slot, view, turned) for slot in book.slots if slot.field.kind}
    needed = [s for s in zones if not s.field.optional and s.field.visible not in ("nobody", "either")]
    in_shape = all(zones[slot] is not None for slot in needed)
    blanks = any(
        None in pile for s, piles in zones.items() if s.field.shape != "grid" for pile in piles or ()
    )
    for slot, piles in zones.items():
        if piles is None or (turned and slot.field.shape == "grid"):
            continue
        real, visible, name = state[slot.index], masked[slot.index], slot_name(slot)
        if player and slot.field.shape == "grid":
            # Players other than player 0 may see the grid from their own side, so try it flipped too.
            turns = piles, [line[::-1] for line in piles], [line[::-1] for line in piles[::-1]]
            piles = next((grid for grid in turns if _shows(slot, grid, real)), piles)
        if _shows(slot, piles, visible):
            continue
        shown = piles if slot.field.shape in ("row", "grid") else piles[0]
        evidence = f"\nshown    {_json(shown)}\nvisible  {_json(Codec(book).write_slot(slot, visible))}"
        if _shows(slot, piles, real):
            if blanks or sum(card is not None for pile in piles for card in pile) >= SURE:
                return ViewCheck(
                    in_shape, (f"{slot.field.name}-shown", f"shows hidden cards of {name}{evidence}")
                )
        elif in_shape and not _filler(slot, piles, real, visible, blanks):
            return ViewCheck(True, (f"{slot.field.name}-wrong", f"shows {name} wrongly{evidence}"))
    return ViewCheck(in_shape, None)


def _filler(slot: Slot, piles: list[Shown], real: Any, visible: Any, blanks: bool) -> bool:
    """Whether the wrong cards are only placeholders that the view makes up for hidden cards."""
    if visible == real or (slot.field.shape in ("pile", "bag") and len(piles[0]) > max(len(real), 1)):
        return False
    tops = [pile[-1:] for pile in piles]
    return not any(cards_in(slot, visible)) or (not blanks and _shows(slot, tops, visible))


def _json(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) < 200 else f"… {text[-200:]}"


def _zone(book: Rulebook, codec: Codec, slot: Slot, view: Any, turned: int) -> list[Shown] | None:
    """Return the piles that a view shows for a zone, or None if they are missing or in another shape."""
    holder = view
    if slot.owner is not None:
        sides = view.get("players") if isinstance(view, dict) else None
        if not isinstance(sides, list) or len(sides) != book.players:
            return None
        holder = sides[(slot.owner - turned) % book.players]
    value = holder.get(slot.field.name) if isinstance(holder, dict) else None
    piles = value if slot.field.shape in ("row", "grid") else [value]
    if not isinstance(piles, list) or not all(isinstance(pile, list) for pile in piles):
        return None
    return [[_card(codec.spellings[slot.index], item) for item in pile] for pile in piles]


def _card(spelling: Any, item: Any) -> str | None:
    try:
        return None if item is None else spelling.one(item)
    except ShapeError:
        return None


def _shows(slot: Slot, piles: list[Shown], value: Any) -> bool:
    """Whether every card shown is in `value`. A view may omit the bottom of a pile, but not lengthen it."""
    kind, shape = slot.field.kind, slot.field.shape
    assert kind

    def same(shown: str | None, card: str | None) -> bool:
        return shown is None or shown == card or (card is not None and shown == kind.plain[card])

    def top_of(shown: Shown, pile: Sequence[str | None]) -> bool:
        return (
            len(shown) <= max(len(pile), 1)
            and (bool(pile) or not any(shown))
            and all(map(same, reversed(shown), reversed(pile)))
        )

    if shape == "bag":
        held = Counter(filter(None, value))
        cards = Counter(filter(None, piles[0]))
        fits = cards <= held or cards <= Counter(kind.plain[card] for card in held.elements())
        return fits and len(piles[0]) <= max(len(value), 1)
    if shape == "pile":
        return top_of(piles[0], value)
    if shape == "grid":
        fits = list(map(len, piles)) == list(map(len, value))
        return not fits or all(all(map(same, shown, line)) for shown, line in zip(piles, value, strict=True))
    return all(any(top_of(shown, pile) for pile in value) for shown in piles)


def leaves(view: Any, path: str = "view") -> dict[str, Any]:
    """Map the path of each value in a view, such as `view.players.0.name`, to that value. Text is split into
    words, since one string may hold both a time of day and a card."""
    if isinstance(view, dict | list):
        found: dict[str, Any] = {f"{path} (size)": len(view)}
        for key, item in view.items() if isinstance(view, dict) else enumerate(view):
            found |= leaves(item, f"{path}.{key}")
        return found
    if isinstance(view, str) and len(words := re.findall(r"[^\s,;:\"'()\[\]{}]+", view)) > 1:
        return {f"{path} (word {at})": word for at, word in enumerate(words, 1)}
    return {path: view}


def hidden_cards(game: Game, state: State, player: int) -> dict[Slot, list[str]]:
    """For each zone, the cards that a player cannot see. Zones with fewer than three are left out."""
    masked, hidden, seen = game.view(state, player), {}, []
    for slot in game.book.slots:
        if (kind := slot.field.kind) and slot.field.shape in ("pile", "bag"):
            pairs = list(zip(state[slot.index], masked[slot.index], strict=True))
            seen.append(sorted(kind.plain[card] for card, shown in pairs if shown))
            if cards := sorted(kind.plain[card] for card, shown in pairs if shown is None):
                hidden[slot] = cards
    kinds = Counter(slot.field.kind for slot in hidden)
    # Also leave out a zone whose cards the player can deduce: one with the same cards as the player sees in
    # some zone, or the only zone that hides cards of its kind.
    return {s: c for s, c in hidden.items() if len(c) >= 3 and c not in seen and kinds[s.field.kind] > 1}


def spelled_out(codec: Codec, slot: Slot, cards: list[str], view: Any) -> str | None:
    """Return the path at which a view lists these cards consecutively, in any order, or None."""
    kind = slot.field.kind
    assert kind
    parts = ((path, item) for path, item in leaves(view).items() if not path.endswith("(size)"))
    stream = [
        (path, kind.plain[card]) for path, item in parts if (card := _card(codec.kinds[kind.name], item))
    ]
    for at in range(len(stream) - len(cards) + 1):
        if sorted(card for _, card in stream[at : at + len(cards)]) == cards:
            return stream[at][0]
    return None
