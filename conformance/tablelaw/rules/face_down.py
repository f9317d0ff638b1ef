"""Guess each card that an engine reports as face down, so that the judge sees complete states.

The face-down places are filled with the cards of the deck that are not face up. When a step reveals a card,
the guess for the state before that step is rearranged, so that the card lies where it came from.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from itertools import chain, islice, permutations

from tablelaw_reference import InputError, Move, Seeded, State
from tablelaw_reference.model import Create, Kind, Slot

from tablelaw.compiled.game import Game
from tablelaw.rulebook import Rulebook
from tablelaw.rules.compare_states import census, is_plain, plain_census, replaced, unconserved
from tablelaw.rules.invariants import words_in
from tablelaw.rules.json_codec import FACE_DOWN
from tablelaw.rules.steps import Step

ORDERS = 120
"""The limit on the permutations to try when one step takes several face-down cards. 5! is 120."""

Piles = dict[tuple[Slot, int], list[str]]
"""The cards in each pile or bag that holds one kind of card. A key is (slot, index of the pile). The index
is 0 unless the slot is a row zone."""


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
    """Replace each FACE_DOWN in `shown` with a card from the complete state `whole`.

    Only cards that are not face up in `shown` are used. Where possible, each stays where it is in `whole`.
    """
    for kind in _hiding(book, shown):
        piles, earlier = _piles(book, kind, shown), _piles(book, kind, whole)
        left = Counter(chain(*earlier.values())) + _on_grids(book, kind, whole)
        for card in _face_up(book, kind, shown).elements():
            left[card if left[card] > 0 else kind.plain[card]] -= 1
        for key in sorted(piles, key=lambda key: key[0].field.shape == "bag"):
            cards, old = piles[key], earlier.get(key, [])
            holes = [at for at, card in enumerate(cards) if card == FACE_DOWN]
            # Refill a bag from the end of its old contents. If the step took cards out of the bag,
            # `_Arrangement` has moved those cards to the front.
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
    """Guesses face-down cards. `named` lists the options that were set. For any other option, the value
    in `game` is only an assumption."""

    def __init__(self, game: Game, named: Collection[str]) -> None:
        self.game, self.book, self.named = game, game.book, named
        self.last: State = ()
        """The last state that the engine reported, with no guesses in it."""

    def dealt(self, shown: State) -> State:
        """Guess a deal's face-down cards. Raise WrongDeck if its deck is not the one that the options give.
        Raise InputError instead if the cause may be an option that the user has to give with --set."""
        usual, whole = self.game.deal(Seeded(0))[0], self.filled_from_the_deck(shown)
        for kind in _hiding(self.book, shown):
            has, due = plain_census(self.book, kind, whole), plain_census(self.book, kind, usual)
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
            plain = is_plain(kind, up)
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

        If several guesses can explain the revealed cards, use the first for which `fits(before, after)` is
        true. If it is true for none, use the first guess.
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
        self, kind: Kind, before: State, last: State, move: Move | None, shown: State
    ) -> list[State]:
        """List the rearrangements of `before` that put each revealed card where it may have come from."""
        named = [part for part in (move or ())[2:] if part in kind.cards]

        def tried(drawn: Counter[str]) -> _Arrangement:
            one = _Arrangement(self.book, kind, before, last, shown)
            if (missing := one.put_back(drawn, named)) and self._own_choices(kind):
                what = f"the engine turns up {missing[0]}, and the options leave no such card"
                raise self._wrong_deck(kind, what)
            return one

        first = tried(Counter())
        # With no `sources`, no face-down place seems to have lost a card. But a pile may have been drawn from
        # and then refilled. So for each bag that gained cards, also try assuming that they were face down.
        gains = [] if first.sources else first.gains
        others = [tried(drawn) for gain in gains for drawn in (gain, gain + Counter(named))]
        return [state for one in (first, *others) for state in one.states()]

    def _own_choices(self, kind: Kind) -> list[str]:
        """List the `deck_options` that were not set and would normally be read from the engine's deal.
        They cannot be read from a deal that has face-down cards, so their values are unknown."""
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


class _Arrangement:
    """Rearranges the guessed cards of one kind in `before`, the state before a step.

    `last` and `shown` are the states that the engine reported before and after the step.
    """

    def __init__(self, book: Rulebook, kind: Kind, before: State, last: State, shown: State) -> None:
        self.kind, self.before = kind, before
        self.piles, was, now = (_piles(book, kind, state) for state in (before, last, shown))
        bags = [key for key in now if key[0].field.shape == "bag"]
        for key in (key for key in bags if FACE_DOWN in was[key]):
            known = [card for card in was[key] if card != FACE_DOWN]
            self.piles[key] = [*sorted((Counter(self.piles[key]) - Counter(known)).elements()), *known]
            was[key] = sorted(was[key], key=FACE_DOWN.__ne__)
        self.free = [(key, at) for key in was for at, card in enumerate(was[key]) if card == FACE_DOWN]
        """The face-down places whose cards may still be swapped."""
        self.revealed = _face_up(book, kind, shown) - _face_up(book, kind, last)
        in_piles = [spot for spot in self.free if spot[0] not in bags]
        self.vacated = [(key, at) for key, at in reversed(in_piles) if at >= len(now.get(key, ()))]
        for key, at in (spot for spot in in_piles if spot not in self.vacated):
            if now[key][at] != FACE_DOWN and self._lay((key, at), now[key][at]):
                self.revealed -= Counter([now[key][at]])
        gains = (Counter(card for card in now[key] if card != FACE_DOWN) - Counter(was[key]) for key in bags)
        self.gains = list(filter(None, gains))
        """The face-up cards that each bag gained. `revealed` is only a net count, so it misses such a card
        if the same step turned an identical card face down."""
        in_bags = (spot for spot in self.free if spot[0] in bags)
        self.sources = self.vacated + sorted(in_bags, key=lambda spot: spot[0][0].field.name != kind.rest)
        """The places that a revealed card may have come from, the likeliest first."""

    def put_back(self, drawn: Counter[str], named: list[str]) -> list[str]:
        """Change the guesses so that the cards that the step turned up lie in `sources` before the step.
        Return the cards of `revealed` that could not be placed there."""
        # Begin with the cards that most surely were face down: `revealed`, then `drawn` (which the caller
        # assumes were face down), then the other cards that bags gained, then `named` (those in the move).
        sure, missing = self.revealed | drawn, []
        parts = self.revealed, sure - self.revealed, sum(self.gains, Counter[str]()) - sure
        for number, card in enumerate([*chain(*(sorted(part.elements()) for part in parts)), *named]):
            if self.sources and self._lay(self.sources[0], card):
                del self.sources[0]
            elif number < self.revealed.total():
                missing.append(card)
        return missing

    def states(self) -> Iterator[State]:
        """The state before the step, for each order of the cards that the step took off the piles."""
        for order in islice(permutations([self.piles[key][at] for key, at in self.vacated]), ORDERS):
            for (key, at), card in zip(self.vacated, order, strict=True):
                self.piles[key][at] = card
            yield _with_piles(self.before, self.piles)

    def _lay(self, spot: tuple[tuple[Slot, int], int], card: str) -> bool:
        """Find `card` among the guesses and swap it into `spot`. Return whether it was found."""
        piles, near = self.piles, sorted(self.free, key=lambda other: (other != spot, other[0] != spot[0]))
        # A guess may lack the card's optional attributes, such as its suit.
        for wanted in (card, self.kind.plain[card]):
            for key, at in (other for other in near if piles[other[0]][other[1]] == wanted):
                piles[key][at], piles[spot[0]][spot[1]] = piles[spot[0]][spot[1]], card
                self.free.remove(spot)
                return True
        return False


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
        is_row = slot.field.shape == "row"
        values[slot.index] = replaced(values[slot.index], at, tuple(cards)) if is_row else tuple(cards)
    return tuple(values)
