"""A position in which some parts were filled in automatically, and other ways to fill in those parts."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from tablelaw_reference import State
from tablelaw_reference.model import Kind, Slot

from tablelaw.compiled.game import Game
from tablelaw.rulebook import Rulebook
from tablelaw.rules.compare_states import cards_in, replaced
from tablelaw.rules.invariants import words
from tablelaw.tools.ask.typed_position import CardChoices, fitting, piles_of, zone_of
from tablelaw.tools.ask.validity import faults

_MAX_TRIES = 150
"""How many other ways to fill in a position are tried before it is rejected as invalid."""
_SMALL_NUMBERS = range(14)


class CardPlace(NamedTuple):
    slot: int
    pile: Any
    height: int


@dataclass(frozen=True)
class Position:
    state: State
    free: frozenset[int] = frozenset()
    """The indexes of the slots that the user did not specify."""
    unsure: dict[CardPlace, CardChoices] = field(default_factory=dict)
    """The cards that the user specified only in part, each with the cards that it could be."""


def resting(book: Rulebook, kind: Kind, state: State) -> list[Slot]:
    """List the zones that hold the spare cards of a kind, meaning those that a position needs nowhere else.
    That is the zone that the kind names as `rest`, or else the fullest pile or bag that no player owns."""
    slots = [slot for slot in book.slots if slot.field.kind is kind]
    if kind.rest:
        return [slot for slot in slots if slot.field.name == kind.rest]
    shared = [slot for slot in slots if slot.owner is None and slot.field.shape in ("pile", "bag")]
    return sorted((s for s in shared if state[s.index]), key=lambda slot: -len(state[slot.index]))[:1]


def repaired(game: Game, position: Position) -> Position:
    """Adjust the slots that the user left out until the position is valid.
    If no valid position is found, return the one that breaks the fewest rows."""
    book = game.book
    best = (len(faults(game, position.state)), 0, position.state)
    waiting, seen = [best], {position.state}
    while waiting and best[0]:
        state = heapq.heappop(waiting)[-1]
        named = {word for row in faults(game, state) for word in words(book, row)}
        slots = [slot for slot in book.slots if slot.index in position.free and slot.field.name in named]
        for other in (one for slot in slots for one in _resized(game, replace(position, state=state), slot)):
            if other in seen:
                continue
            seen.add(other)
            entry = (len(faults(game, other)), len(seen), other)
            best = min(best, entry)
            if not best[0] or len(seen) > _MAX_TRIES:
                return replace(position, state=best[-1])
            heapq.heappush(waiting, entry)
    return replace(position, state=best[-1])


def variations(game: Game, position: Position, slot: Slot) -> Iterator[State]:
    """Yield states that vary the unspecified contents of one slot. Some of these states are invalid."""
    state, kind = position.state, slot.field.kind
    if kind:
        spots = {spot: choices for spot, choices in position.unsure.items() if spot.slot == slot.index}
        if slot.index in position.free and slot not in resting(game.book, kind, state):
            for at, pile in piles_of(slot, state[slot.index]).items():
                heights = range(len(pile)) if slot.field.shape == "bag" else range(len(pile))[-1:]
                spots |= {
                    CardPlace(slot.index, at, height): fitting(slot, list(kind.cards)) for height in heights
                }
        for number, (spot, choices) in enumerate(spots.items()):
            swaps = _swapped(game, position, spot, choices)
            # A bag has no order, so only its first place gets every replacement card. Its other places
            # get three each, unless the user specified them in part.
            many = number == 0 or spot in position.unsure or slot.field.shape != "bag"
            yield from swaps if many else (one for one, _ in zip(swaps, range(3), strict=False))
    if slot.index in position.free:
        yield from _resized(game, position, slot)


def _sources(game: Game, position: Position, slot: Slot) -> list[Slot]:
    """List the zones that `slot` may trade cards with, which are other zones that the user left out.
    The zones of spare cards come first, and those of the player to move come last."""
    book, kind = game.book, slot.field.kind
    assert kind
    homes, mover = resting(book, kind, position.state), position.state[book.turn]
    zones = [one for one in book.slots if one.field.kind is kind and one.field.shape != "grid"]
    free = [one for one in zones if one.index in position.free and one is not slot]
    if slot.owner not in (None, mover):
        # `slot` is another player's. If a trade changed the cards of the player to move as well, the
        # effect of that change would be mistaken for an effect of `slot`.
        free = [one for one in free if one.owner != mover]
    return sorted(free, key=lambda one: (one not in homes, one.owner == mover))


def _changed(state: State, slot: Slot, at: Any, pile: tuple[str, ...]) -> State:
    piles = piles_of(slot, state[slot.index]) | {at: pile}
    return replaced(state, slot.index, zone_of(slot, piles, state[slot.index]))


def _first_pile(state: State, slot: Slot) -> tuple[str, ...]:
    return piles_of(slot, state[slot.index]).get(0, ())


def _swapped(game: Game, position: Position, spot: CardPlace, choices: CardChoices) -> Iterator[State]:
    state, slot = position.state, game.book.slots[spot.slot]
    pile = piles_of(slot, state[slot.index])[spot.pile]
    old = pile[spot.height]
    wanted = set(choices) - {old}
    for source in _sources(game, position, slot):
        held = _first_pile(state, source) if fitting(source, [old]) else ()
        for at, card in enumerate(held):
            if card in wanted:
                wanted.remove(card)
                taken = _changed(state, source, 0, replaced(held, at, old))
                yield _changed(taken, slot, spot.pile, replaced(pile, spot.height, card))


def _resized(game: Game, position: Position, slot: Slot) -> Iterator[State]:
    """Yield states with another value for a variable, or with more or fewer cards in a zone."""
    state = position.state
    if not slot.field.kind:
        yield from (replaced(state, slot.index, value) for value in _values(game, state, slot))
        return
    sources = _sources(game, position, slot)
    if slot.field.shape != "grid" and (own := _first_pile(state, slot)):
        for source in sources:
            for cards in dict.fromkeys([own[:1], own]):
                if fitting(source, cards) == cards:
                    left = _changed(state, slot, 0, own[len(cards) :])
                    yield _changed(left, source, 0, cards + _first_pile(state, source))
    piles = piles_of(slot, state[slot.index])
    empty = not any(cards_in(slot, state[slot.index]))
    stocked = [one for one in sources if _first_pile(state, one)]
    # For a grid, take from two zones, so that each player's cards are tried.
    for source in stocked[: 2 if slot.field.shape == "grid" else 1]:
        held = _first_pile(state, source)
        cards = fitting(slot, list(dict.fromkeys(held)))
        for card in cards if empty and slot.field.shape != "grid" else cards[-1:]:
            at = held.index(card)
            taken = _changed(state, source, 0, held[:at] + held[at + 1 :])
            for place in _places(slot, state[slot.index]):
                yield _changed(taken, slot, place, (card, *piles.get(place, ())))


def _places(slot: Slot, zone: Any) -> list[Any]:
    if slot.field.shape != "grid":
        return [0]
    return [(x, y) for x, line in enumerate(zone) for y, card in enumerate(line) if not card]


def _values(game: Game, state: State, slot: Slot) -> list[Any]:
    variable = slot.field
    edges = game.evaluate(variable.edges, state, slot.owner or 0) if variable.edges else ()
    by_shape = {"choice": variable.values, "seat": range(game.book.players), "number": _SMALL_NUMBERS}
    values = dict.fromkeys([*edges, *by_shape.get(variable.shape, ())])
    return [value for value in values if value != state[slot.index]]
