"""Guess each card that an engine reports as face down, so that the judge sees complete states.

The face-down places are filled with the cards of the deck that are not face up. When a step reveals a card,
the guess for the state before that step is rearranged, so that the card lies where it came from.
"""

from collections import Counter
from collections.abc import Callable, Collection
from itertools import chain, islice, permutations

from tablelaw_reference import InputError, Move, Seeded, State
from tablelaw_reference.model import Create, Kind, Slot

from tablelaw.compiled.game import Game
from tablelaw.rulebook import Rulebook
from tablelaw.rules.codec import FACE_DOWN
from tablelaw.rules.compare import census, unconserved
from tablelaw.rules.invariants import words_in
from tablelaw.rules.steps import Step

ORDERS = 120
"""The most orders to try for the cards that one step takes off face-down piles. Five cards have 120."""

Piles = dict[tuple[Slot, int], list[str]]
"""The cards of each pile or bag of one kind, keyed by slot and by index in a row zone (0 in other zones)."""


class WrongDeck(Exception):
    """A deal with face-down cards does not have the cards that the options call for."""

    def __init__(self, kind: Kind, message: str) -> None:
        self.clause, self.message = kind.clause, message


def deck_options(book: Rulebook, kind: Kind) -> list[str]:
    """The names of the options that decide which cards of a kind the set-up creates."""
    zones = {name for name, field in book.fields.items() if field.kind is kind}
    verbs = (row.verb for row in book.effects.values() if isinstance(row.verb, Create))
    read = words_in(book, (verb.cards for verb in verbs if zones & words_in(book, [verb.target])))
    return [name for name in book.options if name in read]


def hidden_again(book: Rulebook, state: State, slots: Collection[int]) -> State:
    """The state with the guessed cards in `slots` turned back into FACE_DOWN."""

    def pile(slot: Slot, cards: tuple[str, ...]) -> tuple[str, ...]:
        top = cards[-1:] if slot.field.visible == "top" else ()
        return (FACE_DOWN,) * (len(cards) - len(top)) + top

    values = list(state)
    for slot in map(book.slots.__getitem__, slots):
        value = state[slot.index]
        is_row = slot.field.shape == "row"
        values[slot.index] = tuple(pile(slot, one) for one in value) if is_row else pile(slot, value)
    return tuple(values)


def without_guesses(book: Rulebook, step: Step) -> Step:
    before, after = (
        state and hidden_again(book, state, step.face_down) for state in (step.before, step.after)
    )
    return step._replace(before=before, after=after)


def filled(book: Rulebook, shown: State, whole: State) -> State:
    """Fill the face-down places of `shown` with the unseen cards of `whole`, in place where possible."""
    for kind in _hiding(book, shown):
        piles, earlier = _piles(book, kind, shown), _piles(book, kind, whole)
        left = Counter(chain(*earlier.values())) + _on_grids(book, kind, whole)
        for card in _face_up(book, kind, shown).elements():
            left[card if left[card] > 0 else kind.plain[card]] -= 1
        for key in sorted(piles, key=lambda key: key[0].field.shape == "bag"):
            cards, old = piles[key], earlier.get(key, [])
            holes = [at for at, card in enumerate(cards) if card == FACE_DOWN]
            # `Guesser._arranged` puts the cards that leave a bag at its front, so read from the back.
            stayed = (card for card in reversed(old) if left[card] > 0)
            for at in holes:
                card = next(stayed, "") if key[0].field.shape == "bag" else "".join(old[at : at + 1])
                if card and left[card] > 0:
                    cards[at] = card
                    left[card] -= 1
        # If there are more places than cards, invent cards, so that the conservation property fails.
        spare, made_up = iter(sorted(left.elements())), min(left, default=next(iter(kind.cards)))
        for cards in piles.values():
            cards[:] = [next(spare, made_up) if card == FACE_DOWN else card for card in cards]
        shown = _with_piles(shown, piles)
    return shown


class Guesser:
    """Guesses the face-down cards of one game at a time. `game` uses defaults for options not in `named`."""

    def __init__(self, game: Game, named: Collection[str]) -> None:
        self.game, self.book, self.named = game, game.book, named
        self.last: State = ()
        """The last state that the engine reported, with no guesses in it."""

    def dealt(self, shown: State) -> State:
        """Fill in a deal. A wrong deck raises WrongDeck, or InputError if the user must name the deck."""
        usual, whole = self.game.deal(Seeded(0))[0], self.filled_from_the_deck(shown)
        for kind in _hiding(self.book, shown):
            has, due = (
                Counter(map(kind.plain.get, census(self.book, kind, one).elements()))
                for one in (whole, usual)
            )
            if has.total() != due.total():
                what = f"the deal has {has.total()} {kind.name}, and the options give {due.total()}"
                raise self._wrong_deck(kind, what)
            if has != due:
                raise self._wrong_deck(kind, f"the deal shows {kind.name} that the options do not give")
        return whole

    def filled_from_the_deck(self, shown: State) -> State:
        usual = self.game.deal(Seeded(0))[0]
        for kind in _hiding(self.book, shown):
            piles, up = _piles(self.book, kind, usual), _face_up(self.book, kind, shown)
            plain = all(kind.plain[card] == card for card in up)
            cards = iter(sorted(kind.plain[card] if plain else card for card in chain(*piles.values())))
            usual = _with_piles(usual, {key: list(islice(cards, len(old))) for key, old in piles.items()})
        return filled(self.book, shown, usual)

    def loaded(self, shown: State, position: State) -> State:
        self.last = shown
        return filled(self.book, shown, position)

    def moved(
        self, before: State, move: Move | None, shown: State, fits: Callable[[State, State], bool]
    ) -> tuple[State, State]:
        """Return the filled-in states before and after a move. `move` is None if it was not accepted.

        If the cards could have come off a pile in several orders, the first order that `fits` is used.
        """
        last, self.last = self.last, shown
        down = [slot.index for slot in self.book.slots if _has_holes(slot, last) or _has_holes(slot, shown)]
        if all(last[at] == shown[at] for at in down) and not (down and unconserved(self.book, last, shown)):
            return before, tuple(before[at] if at in down else value for at, value in enumerate(shown))
        choices = [before]
        for kind in _hiding(self.book, last):
            choices = [one for state in choices for one in self._arranged(kind, state, last, move, shown)]
        pairs = ((state, filled(self.book, shown, state)) for state in choices)
        first = next(pairs)
        return (
            first if len(choices) == 1 else next((one for one in chain([first], pairs) if fits(*one)), first)
        )

    def _arranged(
        self,
        kind: Kind,
        before: State,
        last: State,
        move: Move | None,
        shown: State,
        first: Counter[str] | None = None,
    ) -> list[State]:
        """Arrange `before` so that revealed cards lie where they came from. `first` are known to be such."""
        book = self.book
        piles, was, now = (_piles(book, kind, state) for state in (before, last, shown))
        for key, cards in was.items():
            if key[0].field.shape == "bag" and FACE_DOWN in cards:
                known = [card for card in cards if card != FACE_DOWN]
                piles[key] = [*sorted((Counter(piles[key]) - Counter(known)).elements()), *known]
                was[key] = sorted(cards, key=FACE_DOWN.__ne__)
        free = [(key, at) for key, cards in was.items() for at, card in enumerate(cards) if card == FACE_DOWN]

        def lay(spot: tuple[tuple[Slot, int], int], card: str) -> bool:
            """Swap `card` into a face-down place. It also matches a guess without optional attributes."""
            near = sorted(free, key=lambda other: (other != spot, other[0] != spot[0]))
            for wanted in (card, kind.plain[card]):
                for key, at in (other for other in near if piles[other[0]][other[1]] == wanted):
                    piles[key][at], piles[spot[0]][spot[1]] = piles[spot[0]][spot[1]], card
                    free.remove(spot)
                    return True
            return False

        new = _face_up(book, kind, shown) - _face_up(book, kind, last)
        in_piles = [spot for spot in free if spot[0][0].field.shape != "bag"]
        vacated = [(key, at) for key, at in reversed(in_piles) if at >= len(now.get(key, ()))]
        for key, at in in_piles:
            if (key, at) not in vacated and now[key][at] != FACE_DOWN and lay((key, at), now[key][at]):
                new -= Counter([now[key][at]])
        # `new` misses a revealed card if an equal card was hidden in the same step, so look in the bags too.
        bags = (key for key in now if key[0].field.shape == "bag")
        shown_in = {key: Counter(card for card in now[key] if card != FACE_DOWN) for key in bags}
        gains = [gain for key, cards in shown_in.items() if (gain := cards - Counter(was[key]))]
        arrived, sure = sum(gains, Counter[str]()), new | (first or Counter())
        named = [part for part in (move or ())[2:] if part in kind.cards]
        sources = vacated + sorted(
            (spot for spot in free if spot not in in_piles),
            key=lambda spot: spot[0][0].field.name != kind.rest,
        )
        for number, card in enumerate(
            [*chain(*(sorted(part.elements()) for part in (new, sure - new, arrived - sure))), *named]
        ):
            if sources and lay(sources[0], card):
                del sources[0]
            elif number < new.total() and self._own_choices(kind):
                raise self._wrong_deck(
                    kind, f"the engine turns up {card}, and the options leave no such card"
                )
        states = []
        for order in islice(permutations([piles[key][at] for key, at in vacated]), ORDERS):
            for (key, at), card in zip(vacated, order, strict=True):
                piles[key][at] = card
            states.append(_with_piles(before, piles))
        # If a pile was refilled between two draws, the earlier draw came from the face-down cards. Try each.
        for gain in gains if first is None and not sources else ():
            for drawn in (gain, gain + Counter(named)):
                states += self._arranged(kind, before, last, move, shown, drawn)
        return states

    def _own_choices(self, kind: Kind) -> list[str]:
        """The deck options that are not named, and that would be read from a deal with every card face up."""
        options = self.book.options
        return [
            name for name in deck_options(self.book, kind) if options[name].read and name not in self.named
        ]

    def _wrong_deck(self, kind: Kind, what: str) -> Exception:
        unread = f"{what}. The deck cannot be read while cards are face down"
        if own := self._own_choices(kind):
            return InputError(f"{unread}, so name it: {' '.join(f'--set {name}=…' for name in own)}")
        names = ", ".join(deck_options(self.book, kind))
        return WrongDeck(
            kind, f"{unread}. If it is meant, --set the right ones of {names}" if names else what
        )


def _has_holes(slot: Slot, state: State) -> bool:
    value = state[slot.index]
    return bool(slot.field.kind) and FACE_DOWN in (chain(*value) if slot.field.shape == "row" else value)


def _hiding(book: Rulebook, state: State) -> list[Kind]:
    return list({s.field.kind: None for s in book.slots if s.field.kind and _has_holes(s, state)})


def _face_up(book: Rulebook, kind: Kind, state: State) -> Counter[str]:
    cards = census(book, kind, state)
    del cards[FACE_DOWN]
    return cards


def _on_grids(book: Rulebook, kind: Kind, state: State) -> Counter[str]:
    grids = (state[s.index] for s in book.slots if s.field.kind is kind and s.field.shape == "grid")
    return Counter(card for grid in grids for card in chain(*grid) if card)


def _piles(book: Rulebook, kind: Kind, state: State) -> Piles:
    slots = (slot for slot in book.slots if slot.field.kind is kind and slot.field.shape != "grid")
    return {
        (slot, at): list(cards)
        for slot in slots
        for at, cards in enumerate(state[slot.index] if slot.field.shape == "row" else [state[slot.index]])
    }


def _with_piles(state: State, piles: Piles) -> State:
    values = list(state)
    for (slot, at), cards in piles.items():
        row = values[slot.index]
        values[slot.index] = (
            (*row[:at], tuple(cards), *row[at + 1 :]) if slot.field.shape == "row" else tuple(cards)
        )
    return tuple(values)
