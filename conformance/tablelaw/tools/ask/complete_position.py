"""Build a complete position from the parts that the user specified."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from tablelaw_reference import InputError, State
from tablelaw_reference.model import Kind, Slot

from tablelaw.compiled.game import Game
from tablelaw.generate.selfplay import Keyed
from tablelaw.rules.compare_states import cards_in, census, plain_census, replaced
from tablelaw.rules.invariants import words
from tablelaw.rules.moves import legal_moves
from tablelaw.tools.ask.typed_position import (
    CardChoices,
    Given,
    Piles,
    fitting,
    movers,
    piles_of,
    read_parts,
    zone_of,
)
from tablelaw.tools.ask.unspecified_parts import CardPlace, Position, repaired, resting
from tablelaw.tools.ask.validity import faults, keeps, refusal

_TYPICAL_CARDS = 8
"""When a bag is filled in, only its first this many cards are picked by `_ordinary`.
Each pick lists the legal moves once for every candidate card."""


def position_of(game: Game, parts: Sequence[str], base: State | None = None, seed: int = 0) -> Position:
    """Build the position that the typed parts describe, on their own or as changes to `base`."""
    book = game.book
    if base and not parts:
        if broken := [row for row in faults(game, base) if row in book.invariants]:
            raise refusal(game, broken)
        return Position(base)
    errors, found = [], []
    for mover in movers(book, parts, base[book.turn] if base else None):
        try:
            given = read_parts(book, parts, mover, game.blank()) | {book.turn: mover}
            position = repaired(game, _filled(game, (_kept(game, base) if base else {}) | given, seed))
            if broken := faults(game, position.state):
                raise refusal(game, broken)
        except InputError as error:
            errors.append(error)
        else:
            found.append(position)
            if not _unusualness(game, position):
                break
    if not found:
        raise errors[0]
    return min(found, key=lambda position: _unusualness(game, position))


def _unusualness(game: Game, position: Position) -> int:
    """Score the `choice` variables that the user left out: 0 if each has its first listed value, which is
    best, and higher the later their values come in the list."""
    choices = [
        slot for slot in game.book.slots if slot.field.shape == "choice" and slot.index in position.free
    ]
    return sum(slot.field.values.index(position.state[slot.index]) for slot in choices)


def _kept(game: Game, base: State) -> Given:
    """Treat a state as if the user had typed it, except for the zones of spare cards (see `resting`)."""
    spare = {slot.index for kind in game.book.kinds.values() for slot in resting(game.book, kind, base)}
    return {
        slot.index: {at: [(card,) for card in pile] for at, pile in piles_of(slot, base[slot.index]).items()}
        if slot.field.kind
        else base[slot.index]
        for slot in game.book.slots
        if slot.index not in spare
    }


def _filled(game: Game, given: Given, seed: int) -> Position:
    book, blank = game.book, game.blank()
    dealt = _dealt(game, given[book.turn], seed)
    state = tuple(
        blank[slot.index] if slot.field.kind else given.get(slot.index, dealt[slot.index])
        for slot in book.slots
    )
    position = Position(state, frozenset(slot.index for slot in book.slots if slot.index not in given))
    pools = {kind: _pool(game, kind, dealt, given) for kind in book.kinds.values()}
    for kind, pool in pools.items():
        position = _with_given(game, position, kind, given, pool)
    for kind, pool in pools.items():
        position = _with_others(game, position, kind, dealt, pool)
    return position


def _dealt(game: Game, mover: int, seed: int) -> State:
    """Return a deal in which `mover` starts, or the last deal tried if a few attempts give none."""
    deals = []
    for attempt in range(4 * game.book.players):
        deals.append(game.deal(Keyed(f"{seed}/{attempt}"))[0])
        if deals[-1][game.book.turn] == mover:
            break
    return deals[-1]


def _pool(game: Game, kind: Kind, dealt: State, given: Given) -> Counter[str]:
    """Count the copies of each card of one kind in the game.
    Cards are spelled without their `optional` attributes, unless the user typed a card that has one."""
    zones = [given[slot.index] for slot in game.book.slots if slot.field.kind is kind and slot.index in given]
    places = [choices for piles in zones for pile in piles.values() for choices in pile]
    is_typed = any(all(kind.plain[card] != card for card in choices) for choices in places)
    return (census if is_typed else plain_census)(game.book, kind, dealt)


def _with_given(game: Game, position: Position, kind: Kind, given: Given, pool: Counter[str]) -> Position:
    """Place the cards that the user specified, and remove them from `pool`.
    The places with the fewest possible cards are filled first."""
    blank, whole = game.blank(), Counter(pool)
    slots = [slot for slot in game.book.slots if slot.field.kind is kind and slot.index in given]
    zones: dict[int, Piles] = {
        slot.index: {at: _built_up(game, slot, pile, whole) for at, pile in given[slot.index].items()}
        for slot in slots
    }
    places = {
        (index, at, height): choices
        for index, piles in zones.items()
        for at, pile in piles.items()
        for height, choices in enumerate(pile)
    }
    cards, unsure = {}, {}
    for (index, at, height), choices in sorted(
        places.items(), key=lambda item: _breadth(kind, item[1], whole)
    ):
        card = next((card for card in choices if pool[card]), None)
        if card is None:
            raise _too_many(kind, choices, whole)
        pool[card] -= 1
        cards[index, at, height] = card
        typed = height >= len(zones[index][at]) - len(given[index][at])
        if typed and _breadth(kind, choices, whole)[0] > 1:
            unsure[CardPlace(index, at, height)] = choices
    state = position.state
    for slot in slots:
        piles = {
            at: [cards[slot.index, at, height] for height in range(len(pile))]
            for at, pile in zones[slot.index].items()
        }
        state = replaced(state, slot.index, zone_of(slot, piles, blank[slot.index]))
    return replace(position, state=state, unsure=position.unsure | unsure)


def _breadth(kind: Kind, choices: CardChoices, whole: Counter[str]) -> tuple[int, int]:
    """Count the different cards among `choices` that the game has.
    The first count ignores `optional` attributes, and the second tells cards apart by them too."""
    cards = [card for card in choices if whole[card]]
    needed = {kind.plain[card] for card in cards}
    return len(needed), len(cards)


def _too_many(kind: Kind, choices: CardChoices, whole: Counter[str]) -> InputError:
    have = sum(whole[card] for card in choices)
    names = list(dict.fromkeys(kind.plain[card] for card in choices))
    name = choices[0] if len(choices) == 1 else " or ".join(names) if len(names) < 4 else kind.name
    if have:
        cause = f"it has too many of {name}, of which the game has {have}"
    else:
        cause = f"there is no {name} among the {kind.name} of this game"
    return InputError(f"this position cannot be: {cause} ({kind.clause})")


def _built_up(game: Game, slot: Slot, pile: list[CardChoices], whole: Counter[str]) -> list[CardChoices]:
    """Add beneath a typed pile the fewest cards that make it satisfy the invariants."""
    book, blank = game.book, game.blank()
    if slot.field.shape not in ("row", "pile") or not all(any(whole[card] for card in w) for w in pile):
        return pile
    rows = [row for row in book.invariants if slot.field.name in words(book, row) and keeps(game, row, blank)]

    def broken(places: list[CardChoices]) -> list[Any]:
        state = replaced(
            blank, slot.index, zone_of(slot, {0: [choices[0] for choices in places]}, blank[slot.index])
        )
        return [row for row in rows if not keeps(game, row, state)]

    kind = slot.field.kind
    assert kind
    cards = fitting(slot, [card for card in kind.cards if whole[card]])
    beneath: list[CardChoices] = []
    met = []
    for height in count():
        if not (now := broken(beneath + pile)):
            return beneath + pile
        met += now
        beneath.append(tuple(card for card in cards if not broken([*beneath, (card,)])))
        if not beneath[-1] or height > whole.total():
            break
    typed = " ".join(choices[0] for choices in pile)
    lead = f"this position cannot be: no pile in {slot.path} can end in {typed}"
    raise refusal(game, list(dict.fromkeys(met)), lead)


def _with_others(game: Game, position: Position, kind: Kind, dealt: State, pool: Counter[str]) -> Position:
    """Fill the unspecified zones to their dealt sizes, and put the rest of the pool with the spare cards."""
    book, blank, state = game.book, game.blank(), position.state
    free = [slot for slot in book.slots if slot.field.kind is kind and slot.index in position.free]
    homes = [slot for slot in resting(book, kind, dealt) if slot in free]
    spare = [card for slot in resting(book, kind, dealt) for card in cards_in(slot, dealt[slot.index])]
    likely = [card if card in pool else kind.plain[card] for card in spare] + list(pool)
    for slot in (slot for slot in free if slot not in homes):
        piles: dict[Any, list[str]] = {}
        for at, pile in piles_of(slot, dealt[slot.index]).items():
            laid = piles[at] = []
            for height, usual in enumerate(pile):
                choices = dict.fromkeys([usual, kind.plain[usual], *likely])
                cards = fitting(slot, [card for card in choices if pool[card]])
                seen = height < _TYPICAL_CARDS if slot.field.shape == "bag" else height == len(pile) - 1
                if cards and seen and slot.field.shape != "grid" and slot.owner in (None, state[book.turn]):
                    zones = {c: zone_of(slot, piles | {at: [*laid, c]}, blank[slot.index]) for c in cards}
                    cards = (_ordinary(game, {c: replaced(state, slot.index, zones[c]) for c in cards}),)
                laid += cards[:1]
                pool.subtract(cards[:1])
        state = replaced(state, slot.index, zone_of(slot, piles, blank[slot.index]))
    others = sorted(free, key=lambda slot: (slot.owner == state[book.turn], any(dealt[slot.index])))
    for slot in homes + [slot for slot in others if slot.field.shape != "grid"]:
        if cards := fitting(slot, list(pool.elements())):
            held = piles_of(slot, state[slot.index])
            held[0] = cards + held.get(0, ())
            state = replaced(state, slot.index, zone_of(slot, held, blank[slot.index]))
            pool.subtract(cards)
    if left := list(pool.elements()):
        raise InputError(f"this position cannot be: no zone is left for {' '.join(left):.60} ({kind.clause})")
    return replace(position, state=state)


def _ordinary(game: Game, states: dict[str, State]) -> str:
    """Pick a typical card. `states` maps each candidate card to the state that it would give.
    Return the first card whose state allows the most common list of move types."""

    found = {card: tuple(move[0] for move in legal_moves(game, state)) for card, state in states.items()}
    times = Counter(found.values())
    return max(found, key=lambda card: times[found[card]])
