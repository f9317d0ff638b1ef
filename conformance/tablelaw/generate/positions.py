"""Edit a position toward the edges, or toward plainness, keeping it valid at every turn."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from tablelaw_reference import Rulebook, State
from tablelaw_reference.model import Slot

from tablelaw.compiled.functions import with_pile, with_square
from tablelaw.compiled.game import Game

Test = Callable[[State], bool]
Spot = tuple[int, ...]
"""A slot, and within it a pile or a square."""

SIZES = ("empty", "one", "two", "few", "nearly full", "full", "more", "stirred")


class Edit(NamedTuple):
    """Bring a zone to a size, or give a variable one of its edge values."""

    slot: int
    size: str


def editable(book: Rulebook) -> list[int]:
    return [slot.index for slot in book.slots if slot.field.kind or slot.field.edges]


def _spots(slot: Slot, value: Any) -> list[Spot]:
    if slot.field.shape == "row":
        return [(slot.index, index) for index in range(len(value) - (() in value[:-1]))]
    if slot.field.shape == "grid":
        return [(slot.index, x, y) for x, line in enumerate(value) for y in range(len(line))]
    return [(slot.index,)]


def _cards(state: State, spot: Spot) -> tuple[str, ...]:
    value = state[spot[0]]
    for index in spot[1:]:
        value = value[index]
    return value if len(spot) < 3 else (value,) if value else ()


def _holding(state: State, spot: Spot, cards: tuple[str, ...]) -> State:
    slot, value = spot[0], cards
    if len(spot) == 2:
        value = with_pile(state[slot], spot[1], cards)
    elif len(spot) == 3:
        value = with_square(state[slot], spot[1], spot[2], cards)
    return (*state[:slot], value, *state[slot + 1 :])


class Editor:
    """Moves cards between zones. `valid` has the last word on every change."""

    def __init__(self, game: Game, valid: Test, random: Random) -> None:
        self.game, self.book, self.valid, self.random = game, game.book, valid, random
        self._focus = random.random(), random.choice([0.0, 0.999, random.random(), random.random()])

    def edited(self, state: State, edits: Sequence[Edit]) -> State:
        """As much of each edit as keeps the position valid."""
        for edit in edits:
            slot = self.book.slots[edit.slot]
            if not slot.field.kind:
                values = self._edges(state, slot)
                state = next(filter(self.valid, self.random.sample(values, len(values))), state)
            elif edit.size == "stirred":
                state = self.stirred(state, slot)
            elif slot.field.shape == "grid":
                state = self._crowded(state, slot, SIZES.index(edit.size))
            else:
                state = self._resized(state, self.random.choice(_spots(slot, state[slot.index])), edit.size)
        return state

    def stirred(self, state: State, slot: Slot) -> State:
        """The same sizes, with one card of a zone swapped for one from elsewhere."""
        spots = [spot for spot in _spots(slot, state[slot.index]) if _cards(state, spot)]
        for _ in range(4 if spots else 0):
            spot = self.random.choice(spots)
            sources = [other for other in self._others(state, spot) if _cards(state, other)]
            if not sources:
                break
            [other] = self.random.choices(sources, [len(_cards(state, source)) for source in sources])
            ours, theirs = list(_cards(state, spot)), list(_cards(state, other))
            here = self.random.randrange(len(ours)) if slot.field.shape == "bag" else -1
            there = self.random.randrange(len(theirs))
            ours[here], theirs[there] = theirs[there], ours[here]
            if self._fits(spot, ours) and self._fits(other, theirs):
                changed = _holding(_holding(state, spot, tuple(ours)), other, tuple(theirs))
                if self.valid(changed):
                    return changed
        return state

    def plainer(self, state: State, keeps: Test) -> State:
        """Put away every card that can go while `keeps` holds, and reset the variables that can be."""
        for _ in range(3):
            start = state
            for slot in self.book.slots:
                if slot.field.kind:
                    for spot in _spots(slot, state[slot.index]):
                        state = self._cleared(state, spot, keeps)
                elif slot.field.edges and slot.index != self.book.turn:
                    reset = (*state[: slot.index], slot.field.start, *state[slot.index + 1 :])
                    state = reset if reset != state and self.valid(reset) and keeps(reset) else state
            if state == start:
                break
        return state

    def _cleared(self, state: State, spot: Spot, keeps: Test) -> State:
        kind = self.book.slots[spot[0]].field.kind
        assert kind
        homes = [(slot.index,) for slot in self.book.slots if slot.field.name == kind.rest]
        held = 0 if spot in homes else len(_cards(state, spot))
        for length in sorted(
            {held, held - 1, held // 2, held // 4, 1} & set(range(1, held + 1)), reverse=True
        ):
            at = 0
            while at + length <= len(_cards(state, spot)):
                tries = (self._moved(state, spot, home, at, length) for home in homes)
                plainer = next((moved for moved in tries if moved and keeps(moved)), None)
                state, at = plainer or state, at if plainer else at + length
        return state

    def _edges(self, state: State, slot: Slot) -> list[State]:
        assert slot.field.edges
        values = self.game.evaluate(slot.field.edges, state, slot.owner or 0)
        return [(*state[: slot.index], value, *state[slot.index + 1 :]) for value in values]

    def _repairs(self, state: State) -> Iterator[State]:
        """The state, then with a variable changed, since a count or a phase may follow from the cards."""
        yield state
        for slot in self.book.slots:
            if slot.field.edges and slot.index != self.book.turn:
                yield from (other for other in self._edges(state, slot)[:2] if other != state)

    def _fits(self, spot: Spot, cards: Sequence[str]) -> bool:
        slot = self.book.slots[spot[0]]
        assert slot.field.kind
        return (len(spot) < 3 or len(cards) < 2) and all(
            slot.field.kind.cards[card][name] == value
            for name, value in slot.implied.items()
            for card in cards
        )

    def _others(self, state: State, spot: Spot) -> list[Spot]:
        """Where else a card from here could be. A grid offers its occupied squares."""
        kind = self.book.slots[spot[0]].field.kind
        spots = (
            s for slot in self.book.slots if slot.field.kind is kind for s in _spots(slot, state[slot.index])
        )
        return [other for other in spots if other != spot and (len(other) < 3 or _cards(state, other))]

    def _moved(self, state: State, source: Spot, target: Spot, at: int, count: int = 1) -> State | None:
        cards = _cards(state, source)
        arriving = _cards(state, target) + cards[at : at + count]
        if not self._fits(target, arriving):
            return None
        moved = _holding(_holding(state, source, cards[:at] + cards[at + count :]), target, arriving)
        return next(filter(self.valid, self._repairs(moved)), None)

    def _resized(self, state: State, spot: Spot, size: str) -> State:
        held = len(_cards(state, spot))
        sizes = {"empty": 0, "one": 1, "two": 2, "few": self.random.randint(3, 6), "more": held + 1}
        goal = sizes.get(size, held + 14)
        previous = state
        while len(_cards(state, spot)) < goal and (grown := self._grown(state, spot)):
            previous, state = state, grown
        if size == "nearly full":
            return previous
        misses = 0
        while (spare := len(_cards(state, spot)) - goal) > 0 and misses < 12:
            count = max(1, spare >> self.random.randint(0, 1 + misses // 3))
            targets = self._others(state, spot)
            moved = targets and self._moved(
                state, spot, self.random.choice(targets), goal + spare - count, count
            )
            state, misses = moved or state, misses + (not moved)
        return state

    def _grown(self, state: State, spot: Spot) -> State | None:
        """One more card, trying each different card once."""
        kind = self.book.slots[spot[0]].field.kind
        assert kind
        others = sorted(self._others(state, spot), key=lambda other: len(_cards(state, other)))
        offers = {
            kind.plain[card]: (other, at) for other in others for at, card in enumerate(_cards(state, other))
        }
        for other, at in self.random.sample(list(offers.values()), min(len(offers), 14)):
            if grown := self._moved(state, other, spot, at):
                return grown
        return None

    def _crowded(self, state: State, slot: Slot, count: int) -> State:
        """Add cards to a grid close to one square, where they can meet."""
        grid = state[slot.index]
        across, along = int(self._focus[0] * len(grid)), int(self._focus[1] * len(grid[0]))
        near = [(slot.index, across, y) for y in range(max(along - 2, 0), min(along + 3, len(grid[0])))]
        for spot in self.random.sample(near, min(count, len(near))):
            state = self._grown(state, spot) or state
        return state
