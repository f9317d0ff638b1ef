"""The short form of a position: it lists some cards, and `rest` names a zone for all the others."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any

from tablelaw_reference import InputError, Seeded, State
from tablelaw_reference.errors import suggestion
from tablelaw_reference.model import Kind, Slot

from tablelaw.compiled.game import Game
from tablelaw.rulebook import Rulebook
from tablelaw.rules.compare_states import census, is_plain, size_of, unequal
from tablelaw.rules.face_down import Guesser, hidden_again
from tablelaw.rules.json_codec import Codec
from tablelaw.rules.lettercase import spelled


def complete(game: Game, listed: Mapping[Any, Any], rest: Mapping[str, str]) -> State:
    """Expand a short form to a full state. Raises InputError, with no file and line, if it is invalid."""
    book, codec = game.book, Codec(game.book, face_down=True)
    whole = codec.write_state(game.blank())
    _overlay(book, whole, listed)
    state = codec.read_state(whole)
    for name in rest:
        if name not in book.kinds:
            raise InputError(f"rest: {name!r} is no kind of card.{suggestion(name, book.kinds)}")
    dealt, _ = game.deal(Seeded(0))
    if codec.face_down:
        state = Guesser(game, book.options).filled_from_the_deck(state)
    for name, kind in book.kinds.items():
        spare = _spare(kind, census(book, kind, dealt), census(book, kind, state))
        zone = rest.get(name, kind.rest)
        if spare and zone is None:
            raise InputError(f"rest: name a zone for the {len(spare)} {name} that the state does not list")
        if zone is not None:
            state = _parked(book, state, kind, zone, spare)
    return state


def shorten(game: Game, state: State) -> dict[str, Any]:
    """Return a case's `state` and `rest` keys, or only a full `state` if no short form reproduces it."""
    book = game.book
    rest = {name: kind.rest for name, kind in book.kinds.items() if kind.rest}
    fullest = {name: _fullest(book, kind, state) for name, kind in book.kinds.items()}
    forms = [{"state": _listed(game, state, zones), "rest": zones} for zones in (rest, rest | fullest)]
    for form in sorted(forms, key=lambda form: len(str(form))):
        try:
            again = complete(game, form["state"], form["rest"])
        except InputError:
            continue
        # `unequal` ignores the order of the piles in a row of piles. Moves name a pile by its number, so here
        # that order must be the same too.
        rows = [slot.index for slot in book.slots if slot.field.shape == "row"]
        if not unequal(book, state, again) and all(state[at] == again[at] for at in rows):
            return form
    return {"state": Codec(book).write_state(state)}


def with_nulls(game: Game, state: State, face_down: Collection[int]) -> dict[str, Any]:
    """Return a case's `state` and `rest` keys, with null for each face-down card that is listed."""
    rest = {name: kind.rest for name, kind in game.book.kinds.items() if kind.rest}
    return {"state": _listed(game, hidden_again(game.book, state, face_down), rest), "rest": rest}


def _fullest(book: Rulebook, kind: Kind, state: State) -> str:
    slots = [slot for slot in book.slots if slot.field.kind is kind]
    slot = max(slots, key=lambda slot: size_of(slot, state), default=None)
    return "" if slot is None else slot.field.name if slot.field.implies else slot.path


def _listed(game: Game, state: State, rest: Mapping[str, str]) -> dict[str, Any]:
    book, codec, blank = game.book, Codec(game.book), game.blank()
    listed: dict[str, Any] = {}
    for slot in book.slots:
        value = state[slot.index]
        parked = slot.field.kind and rest.get(slot.field.kind.name) in (slot.field.name, slot.path)
        if parked or (value == blank[slot.index] and slot.index != book.turn):
            continue
        written = codec.write_slot(slot, value)
        if slot.field.shape == "grid":
            written = {f"{x},{y}": c for x, line in enumerate(written) for y, c in enumerate(line) if c}
        holder = listed
        if slot.owner is not None:
            holder = listed.setdefault("players", [{} for _ in range(book.players)])[slot.owner]
        holder[slot.field.name] = written
    return listed


def _overlay(book: Rulebook, whole: dict[str, Any], listed: Any, path: str = "state") -> None:
    if not isinstance(listed, dict):
        raise InputError(f"{path}: expected a mapping, not {listed!r:.60}")
    for name, value in listed.items():
        if name not in whole:
            raise InputError(f"{path}: unknown key {name!r}.{suggestion(name, whole)}")
        if name == "players":
            if not isinstance(value, list) or len(value) > book.players:
                raise InputError(f"state.players: expected a list of {book.players} mappings")
            for seat, side in enumerate(value):
                _overlay(book, whole[name][seat], side or {}, f"state.players.{seat}")
        elif book.fields[name].shape == "grid" and isinstance(value, dict):
            grid = whole[name]
            squares = {f"{x},{y}": (x, y) for x, line in enumerate(grid) for y in range(len(line))}
            for square, card in value.items():
                if (at := squares.get(str(square).replace(" ", ""))) is None:
                    raise InputError(f'{path}.{name}: {square!r} is not a square. The first is "0,0".')
                grid[at[0]][at[1]] = card
        else:
            whole[name] = value


def _spare(kind: Kind, deck: Counter[str], listed: Counter[str]) -> list[str]:
    """Return the cards of the deck that are not listed. A card may be listed without its optional attributes,
    and then matches a card of the deck that has them."""
    if listed and is_plain(kind, listed):
        deck = Counter(kind.plain[card] for card in deck.elements())
    left = deck - listed
    for card in (listed - deck).elements():
        twins = [c for c in sorted(+left) if kind.plain[c] == card or c == kind.plain[card]]
        if not twins:
            raise InputError(f"the state lists {card} more often than the {kind.name} of this game allow")
        left[twins[0]] -= 1
    return [card for card in kind.cards for _ in range(left[card])]


def in_cards(book: Rulebook, state: State, rest: Mapping[str, str], other: State) -> State | None:
    """Rebuild a position from the cards in `other`, such as an engine's own deal.

    Only the zone named in `rest` may change size. It loses the cards that `other` lacks, and gets the extra
    cards of `other` at its bottom. Return None if another zone needs a card that `other` lacks.
    """
    values = list(state)
    for name, kind in book.kinds.items():
        pool, zone = census(book, kind, other), rest.get(name, kind.rest)
        if pool == census(book, kind, state):
            continue
        homes = _homes(book, kind, zone) if zone else []
        for slot in [*(s for s in book.slots if s.field.kind is kind and s not in homes), *homes]:
            values[slot.index] = _taken(kind, state[slot.index], pool)
            held, had = (size_of(slot, one) for one in (values, state))
            if held < had and slot not in homes:
                return None
        for slot in homes:
            surplus = tuple(c for c in pool.elements() if slot.implied.items() <= kind.cards[c].items())
            pool -= Counter(surplus)
            values[slot.index] = _underneath(slot, surplus, values[slot.index])
        if pool.total():
            return None
    return tuple(values)


def _taken(kind: Kind, value: Any, pool: Counter[str]) -> Any:
    """Replace each card of a zone, top first, with the same card taken out of `pool`, or with one that
    differs only in optional attributes. A card that `pool` lacks is dropped."""
    items = []
    for item in reversed(value):
        if type(item) is not str:
            items.append(item and _taken(kind, item, pool))
        elif twins := [card for card in (item, *pool) if pool[card] and kind.plain[card] == kind.plain[item]]:
            pool[twins[0]] -= 1
            items.append(twins[0])
    return tuple(reversed(items))


def _underneath(slot: Slot, cards: tuple[str, ...], held: Any) -> Any:
    """Put cards at the bottom of a zone. In a row of piles, they go under the tallest pile."""
    if slot.field.shape != "row":
        return cards + held
    at = held.index(max(held, key=len))
    row = (*held[:at], cards + held[at], *held[at + 1 :])
    return (*row, ()) if row[-1] else row


def _homes(book: Rulebook, kind: Kind, zone: str) -> list[Slot]:
    homes: dict[str, list[Slot]] = {}
    for slot in book.slots:
        if slot.field.kind is kind and slot.field.shape != "grid":
            homes[slot.path] = [slot]
            if slot.owner is not None and (slot.field.implies or kind.rest == zone):
                homes.setdefault(slot.field.name, []).append(slot)
    zone = spelled(zone, homes)
    if zone not in homes:
        raise InputError(f"rest: {zone!r} is no zone of {kind.name}.{suggestion(zone, homes)}")
    return homes[zone]


def _parked(book: Rulebook, state: State, kind: Kind, zone: str, spare: list[str]) -> State:
    values = list(state)
    for slot in _homes(book, kind, zone):
        cards = tuple(c for c in spare if slot.implied.items() <= kind.cards[c].items())
        spare = [card for card in spare if card not in cards]
        held = values[slot.index]
        if slot.field.shape != "row":
            values[slot.index] = cards + held
        elif cards:
            at = held.index(())
            values[slot.index] = (*held[:at], cards, *(held[at + 1 :] or [()]))
    if spare:
        raise InputError(f"rest: {zone} cannot hold {spare[0]}")
    return tuple(values)
