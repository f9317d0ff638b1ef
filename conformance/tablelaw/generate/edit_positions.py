"""Build positions from recipes, and simplify them. A change that gives an invalid position is skipped."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import product
from random import Random
from typing import Any, NamedTuple, TypeVar

from tablelaw_reference import State
from tablelaw_reference.model import Kind, Slot

from tablelaw.compiled.functions import with_pile, with_square, without
from tablelaw.compiled.game import Game
from tablelaw.rulebook import Rulebook
from tablelaw.rules.compare_states import replaced

T = TypeVar("T")
Test = Callable[[State], bool]
Spot = tuple[int, ...]
"""A place for cards: the index of a slot, then the index of a pile or the coordinates of a square."""
Base = Sequence[State]
"""The last few states before some move. A position is built from the latest one that may be edited."""
HISTORY = 4
"""The number of states in a `Base`. It is enough to go back to before an action that takes several moves."""

SIZES = ("empty", "one", "two", "few", "more", "nearly full", "full", "swapped")
"""The sizes that a `Change` can ask for. Most are near empty or near full, since faults cluster there.
`swapped` keeps the size and swaps a card."""
SMALL = 6
"""The largest size that `swept` gives a zone. Rows mostly compare a size with 0 or with a small limit."""
RUN = 14
"""The most cards that one `Change` adds to a zone, and the most distinct cards that `_grown` tries in order
to add one. 14 allows for one card of each rank in a deck with jokers."""
TARGETS = 8
"""When `_cut_to` moves cards out of a zone, it tries at most this many other spots as their destination. Each
try costs a check of all the invariants."""
ALIKE = 20
"""If `Change.card` is below this, `_grown` tries the same card first each time, so that a zone fills with
copies of one card. Ordinary play seldom brings those together."""
PICKS = 100
"""Integers drawn by Hypothesis stay below this.

In larger ranges it mixes in constants from imported modules, so a seed would not always give the same run.
"""


class Change(NamedTuple):
    """Bring a zone to a size, or give a variable one of its edge values."""

    slot: int
    size: str
    where: int
    """Picks the pile, the square or the value. `card` picks the cards to move. Both are below PICKS."""
    card: int


class Recipe(NamedTuple):
    base: float
    """Picks the position to start from, as a fraction of the way through the list of bases."""
    from_play: bool
    """If false, the base is first emptied of as many cards as possible."""
    changes: list[Change]
    keep: dict[int, int]
    """For some zones, the most cards to leave in each pile after the changes."""
    doubtful: bool = False
    """Whether the position may break those rows of the `positions` table that are marked `doubtful`."""


def editable(book: Rulebook) -> list[int]:
    return [slot.index for slot in book.slots if slot.field.kind or slot.field.edges]


def random_changes(book: Rulebook, random: Random, count: int) -> list[Change]:
    """Make random changes without Hypothesis, so that the result does not depend on its version."""
    slots, sizes = editable(book), [*SIZES, "empty", "empty", "one"]
    return [
        Change(random.choice(slots), random.choice(sizes), *random.choices(range(PICKS), k=2))
        for _ in range(count)
    ]


def _from(items: Sequence[T], pick: int) -> list[T]:
    """The items, rotated to begin at index `pick`."""
    at = pick % len(items) if items else 0
    return [*items[at:], *items[:at]]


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
    return replaced(state, slot, value)


def _slid(line: tuple[str | None, ...], end: int, gap: int) -> tuple[str | None, ...]:
    """Slide the cards of a grid line, keeping their spacing, until they are `gap` squares from one end."""
    at = [y for y, card in enumerate(line) if card] or [0]
    cards = line[at[0] : at[-1] + 1]
    room = len(line) - len(cards)
    before = room - min(gap, room) if end else min(gap, room)
    return (*[None] * before, *cards, *[None] * (room - before))


class Editor:
    """Edits positions by moving cards and setting variables. `valid` decides which edits are allowed."""

    def __init__(self, game: Game, valid: Test) -> None:
        self.game, self.book, self.valid = game, game.book, valid

    def built(self, recipe: Recipe, bases: Sequence[Base]) -> State | None:
        base = next(filter(self.valid, reversed(bases[int(recipe.base * len(bases))])), None)
        if base and not recipe.from_play:
            base = self.emptiest(base)
        return base and self.thinned(self.changed(base, recipe.changes), recipe.keep)

    def emptiest(self, state: State) -> State:
        return self.thinned(state, {slot.index: 0 for slot in self.book.slots if slot.field.kind})

    def thinned(self, state: State, keep: dict[int, int]) -> State:
        """Cut each pile to its size in `keep`. Take from the bottom or, if that is invalid, the top."""
        for index, most in keep.items():
            spots = [spot for spot in _spots(self.book.slots[index], state[index]) if _cards(state, spot)]
            for number, spot in enumerate(spots):
                held = len(_cards(state, spot))
                # For a grid, `most` is the number of occupied squares to keep.
                fewest = most if len(spot) < 3 else int(number < most)
                cuts = ((at, held - left) for left in range(fewest, held)[:SMALL] for at in {0, left})
                state = next(filter(None, (self._put_away(state, spot, *cut) for cut in cuts)), state)
        return state

    def changed(self, state: State, changes: Sequence[Change]) -> State:
        # Cards added to a grid go near the first change's square, so that they can interact.
        focus = changes[0].where if changes else 0
        for change in changes:
            slot = self.book.slots[change.slot]
            if not slot.field.kind:
                state = next(filter(self.valid, _from(self._edges(state, slot), change.where)), state)
            elif change.size == "swapped":
                state = self._swapped(state, slot, change)
            elif slot.field.shape == "grid":
                state = self._added_to_grid(state, slot, change, focus)
            else:
                state = self._resized(state, _from(_spots(slot, state[slot.index]), change.where)[0], change)
        return state

    def swept(self, state: State, slot: Slot, pick: int, needed: Collection[Any]) -> Iterator[State]:
        """Yield variations of one slot.

        A variable takes each of its `edges` values. A grid's cards slide to each end. A pile or bag shrinks
        through each small size: a pile loses its top card last, and a bag loses the `needed` cards last.
        """
        spot, shape = (slot.index,), slot.field.shape
        if slot.field.edges and slot.index != self.book.turn:
            yield from filter(self.valid, self._edges(state, slot))
        elif shape in ("pile", "bag"):
            if shape == "bag":
                state = _holding(state, spot, tuple(sorted(_cards(state, spot), key=needed.__contains__)))
            for goal in reversed(range(min(SMALL + 1, len(_cards(state, spot))))):
                state = self._cut_to(state, spot, goal, pick, low=True)
                if len(_cards(state, spot)) > goal:
                    return
                yield state
        elif shape == "grid":
            for end, gap in product((0, -1), range(3)):
                grid = tuple(_slid(line, end, gap) for line in state[slot.index])
                yield from filter(self.valid, [replaced(state, slot.index, grid)])

    def given(self, state: State, kind: Kind, seat: int, card: str, needed: Collection[Any]) -> State | None:
        """Give `card` to a player, in place of one that is not `needed`. The result may be invalid."""
        bags = [slot for slot in self.book.slots if slot.field.kind is kind and slot.field.shape == "bag"]
        for own, rest in product(bags, bags):
            spare = [one for one in state[own.index] if one not in needed] if own.owner == seat else []
            if spare and rest.field.name == kind.rest and rest is not own and card in state[rest.index]:
                state = _holding(state, (own.index,), (*without(state[own.index], spare[0]), card))
                return _holding(state, (rest.index,), (*without(state[rest.index], card), spare[0]))
        return None

    def placed(self, state: State, pick: int) -> State | None:
        """Add one card to the grid line that `pick` selects, on the first free square where that is valid."""
        grids = (slot.index for slot in self.book.slots if slot.field.shape == "grid")
        spots = ((at, pick % len(state[at]), y) for at in grids for y in range(len(state[at][0])))
        free = (spot for spot in spots if not _cards(state, spot))
        return next(filter(None, (self._grown(state, spot, pick) for spot in free)), None)

    def sizes(self, state: State) -> dict[Spot, int]:
        """The number of removable cards in each spot. A variable that could be reset counts as one."""
        sizes: dict[Spot, int] = {}
        for slot in self.book.slots:
            field, value = slot.field, state[slot.index]
            if field.kind and field.name != field.kind.rest:
                sizes |= {spot: len(_cards(state, spot)) for spot in _spots(slot, value)}
            elif field.edges and slot.index != self.book.turn:
                sizes[slot.index,] = int(value != field.start)
        return {spot: size for spot, size in sizes.items() if size}

    def keeping(self, state: State, marks: Sequence[Sequence[int]]) -> State:
        """Remove each card and reset each variable whose mark is 0, unless the result would be invalid.

        `marks` has a sequence for each spot in `sizes(state)`, with one mark for each card or variable.
        """
        for spot, kept in zip(self.sizes(state), marks, strict=True):
            field = self.book.slots[spot[0]].field
            if not field.kind:
                reset = replaced(state, spot[0], field.start)
                state = reset if not any(kept) and self.valid(reset) else state
            elif not any(kept) and (emptied := self._put_away(state, spot, 0, len(kept))):
                state = emptied
            else:
                for at in reversed(range(len(kept))):
                    state = state if kept[at] else self._put_away(state, spot, at, 1) or state
        return state

    def plainer(self, state: State, keeps: Test) -> State:
        """Remove cards from play and reset variables, for as long as `keeps` still holds."""
        start = None
        while state != start:
            start = state
            for slot in self.book.slots:
                for spot in _spots(slot, state[slot.index]) if slot.field.kind else ():
                    held = len(_cards(state, spot))
                    for cut in [(0, held), (0, held - 1), *((at, 1) for at in reversed(range(held)))]:
                        plainer = self._put_away(state, spot, *cut)
                        state = plainer if plainer and keeps(plainer) else state
                if slot.field.edges and slot.index != self.book.turn:
                    reset = replaced(state, slot.index, slot.field.start)
                    state = reset if reset != state and self.valid(reset) and keeps(reset) else state
        return state

    def _put_away(self, state: State, spot: Spot, at: int, count: int) -> State | None:
        """Move cards out of play, to the `rest` zone of their kind. Return None if that is not valid."""
        field = self.book.slots[spot[0]].field
        assert field.kind
        if field.name == field.kind.rest or count < 1 or at + count > len(_cards(state, spot)):
            return None
        homes = ((slot.index,) for slot in self.book.slots if slot.field.name == field.kind.rest)
        return next(filter(None, (self._moved(state, spot, home, at, count) for home in homes)), None)

    def _edges(self, state: State, slot: Slot) -> list[State]:
        assert slot.field.edges
        values = self.game.evaluate(slot.field.edges, state, slot.owner or 0)
        return [replaced(state, slot.index, value) for value in values]

    def _repairs(self, state: State) -> Iterator[State]:
        """Yield the state, then copies with one variable set to one of its first two `edges` values. After
        cards have moved, the state may be valid only if a variable changes to match them."""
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
        """The other spots that hold this kind of card. Of a grid, only the occupied squares count."""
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

    def _resized(self, state: State, spot: Spot, change: Change) -> State:
        held = len(_cards(state, spot))
        sizes = {"empty": 0, "one": 1, "two": 2, "few": 3 + change.card % 4, "more": held + 1}
        goal, previous = sizes.get(change.size, held + RUN), state
        while len(_cards(state, spot)) < goal and (grown := self._grown(state, spot, change.card)):
            previous, state = state, grown
        return previous if change.size == "nearly full" else self._cut_to(state, spot, goal, change.card)

    def _cut_to(self, state: State, spot: Spot, goal: int, pick: int, low: bool = False) -> State:
        """Move cards to other spots until `goal` are left. Take them from the top, or the bottom if `low`."""
        # A target may not have room for all the cards that must go. So go through the targets up to three
        # times, trying to give each one half of the remaining cards, then all of them, then an eighth.
        for parts in (2, 1, 8):
            if len(_cards(state, spot)) <= goal:
                break
            for target in _from(self._others(state, spot), pick)[:TARGETS]:
                if (spare := len(_cards(state, spot)) - goal) > 0:
                    count = -(-spare // parts)
                    at = 0 if low else goal + spare - count
                    state = self._moved(state, spot, target, at, count) or state
        return state

    def _offers(self, state: State, spot: Spot, pick: int) -> list[tuple[Spot, int]]:
        """For each distinct card, the fullest other spot that holds it, and the card's index there."""
        kind = self.book.slots[spot[0]].field.kind
        assert kind
        others = sorted(self._others(state, spot), key=lambda other: len(_cards(state, other)))
        offers = {
            kind.plain[card]: (other, at) for other in others for at, card in enumerate(_cards(state, other))
        }
        return _from([offers[card] for card in sorted(offers)], pick)[:RUN]

    def _grown(self, state: State, spot: Spot, pick: int) -> State | None:
        offers = self._offers(state, spot, pick + pick // ALIKE * len(_cards(state, spot)))
        return next(filter(None, (self._moved(state, other, spot, at) for other, at in offers)), None)

    def _swapped(self, state: State, slot: Slot, change: Change) -> State:
        """Swap the top card of a pile, or any card of a bag, for a card from elsewhere."""
        filled = [spot for spot in _spots(slot, state[slot.index]) if _cards(state, spot)]
        for spot in _from(filled, change.where)[:1]:
            for other, there in self._offers(state, spot, change.card):
                ours, theirs = list(_cards(state, spot)), list(_cards(state, other))
                here = change.where % len(ours) if slot.field.shape == "bag" else -1
                ours[here], theirs[there] = theirs[there], ours[here]
                if self._fits(spot, ours) and self._fits(other, theirs):
                    swapped = _holding(_holding(state, spot, tuple(ours)), other, tuple(theirs))
                    if self.valid(swapped):
                        return swapped
        return state

    def _added_to_grid(self, state: State, slot: Slot, change: Change, focus: int) -> State:
        """Add cards close together on one line of a grid. Half of the time, they go at an end of the line."""
        grid = state[slot.index]
        across, rows = focus % len(grid), len(grid[0])
        along = (0, rows - 1, *[focus // 4 % rows] * 2)[focus // len(grid) % 4]
        near = [(slot.index, across, y) for y in range(max(along - 2, 0), min(along + 3, rows))]
        for number, spot in enumerate(_from(near, change.where)[: 1 + SIZES.index(change.size)]):
            state = self._grown(state, spot, change.card + number * change.where) or state
        return state
