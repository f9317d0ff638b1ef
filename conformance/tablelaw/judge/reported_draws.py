"""A `Chance` that reads random outcomes from the engine's reported state, so that any shuffle is accepted."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from tablelaw_reference import State, Tables
from tablelaw_reference.chance import Cards
from tablelaw_reference.model import Kind

from tablelaw.rules.compare_states import cards_in, census, is_plain, size_of, unequal


class Draw(NamedTuple):
    """Cards taken at random from those of a slot."""

    among: Cards
    drawn: Cards
    source: int
    target: int
    read: bool = True
    """Whether the engine's state shows this draw. If not, `drawn` is a guess."""


class ReportedDraws:
    """Makes the tables draw the cards that the engine's state, `report`, shows.

    If those cards are not there to be drawn, others are drawn, and the two states then compare unequal.

    `excused` holds the clauses of the invariants that `report` breaks. If a deck's clause is among them, the
    engine's own cards are created, so that a wrong deck is not also reported as a wrong deal.
    A bag does not show the order in which cards were drawn into it, so they are drawn in sorted order, except
    that the card `last` comes at the end.
    """

    def __init__(self, book: Tables, report: State, excused: Collection[str] = (), last: str = "") -> None:
        self.book, self.report, self.excused, self.last = book, report, excused, last
        self.draws: list[Draw] = []
        self._uncreated: dict[str, Counter[str]] = {}

    def draw(
        self, cards: Cards, count: int, source: int, target: int, state: Sequence[Any]
    ) -> tuple[Cards, Cards]:
        slot = self.book.slots[target]
        if slot.field.shape == "pile":
            lacking = list(self.report[target][len(state[target]) :])
        else:
            lacking = list(cards_in(slot, self.report[target]))
            for card in cards_in(slot, state[target]):
                if card in lacking:
                    lacking.remove(card)
            lacking.sort()
            if self.last in lacking:
                lacking.append(lacking.pop(lacking.index(self.last)))
        # Of equal cards, take the latest to arrive. This keeps the order that the fairness tests rely on.
        left, drawn = list(reversed(cards)), list[str]()
        for card in lacking:
            if len(drawn) < count and card in left:
                left.remove(card)
                drawn.append(card)
        while len(drawn) < count and left:
            drawn.append(left.pop())
        self.draws.append(Draw(cards, tuple(drawn), source, target))
        return tuple(drawn), tuple(reversed(left))

    def checked(self, expected: State, dealing: bool = False) -> list[Draw]:
        """Return the draws, marked as guesses (`read=False`) from the first one whose source or target zone
        differs between `expected` and the engine's state.

        When `dealing`, only a draw's target is checked, since a later mistake may be why its source is wrong.
        """
        wrong, read, draws = set(unequal(self.book, expected, self.report)), True, []
        for draw in self.draws:
            read = read and draw.target not in wrong and (dealing or draw.source not in wrong)
            draws.append(draw._replace(read=read))
        return draws

    def choose(self, among: Sequence[Any], slot: int) -> Any:
        return self.report[slot] if self.report[slot] in among else among[0]

    def create(self, usual: Cards, others: Sequence[Cards], slot: int) -> Cards:
        zone = self.book.slots[slot]
        kind = zone.field.kind
        assert kind
        there = tuple(sorted(cards_in(zone, self.report[slot])))
        if kind.name not in self._uncreated:
            self._uncreated[kind.name] = census(self.book, kind, self.report)
        pool = self._uncreated[kind.name]
        wanted = next((cards for cards in others if tuple(sorted(cards)) == there), usual)
        cards = respelled(kind, wanted, pool)
        if kind.clause in self.excused:
            cards = there if zone.field.owned else tuple(sorted(pool.elements()))
        pool -= Counter(cards or ())
        return wanted if cards is None else cards


class ReportedSizes(ReportedDraws):
    """Deals as many cards to a pile or bag as the engine shows there, whatever number the tables ask for."""

    def __init__(self, book: Tables, report: State, excused: Collection[str]) -> None:
        super().__init__(book, report, excused)
        self._surplus: Counter[tuple[int, int]] = Counter()

    def draw(
        self, cards: Cards, count: int, source: int, target: int, state: Sequence[Any]
    ) -> tuple[Cards, Cards]:
        slots, count = self.book.slots, min(count, len(cards))
        if {slots[source].field.shape, slots[target].field.shape} <= {"pile", "bag"}:
            shown = size_of(slots[target], self.report) - size_of(slots[target], state)
            self._surplus[source, target] += max(shown, 0) - count
            count = max(shown, 0)
        return super().draw(cards, count, source, target, state)

    def corrected(self, dealt: State) -> State:
        """Undo the wrong sizes in `dealt`: move cards between the bottoms of each draw's source and target,
        until both have the sizes that the tables asked for."""
        state = list(dealt)
        for (source, target), surplus in self._surplus.items():
            giver, taker = (target, source) if surplus > 0 else (source, target)
            cards = state[giver][: abs(surplus)]
            state[giver], state[taker] = state[giver][len(cards) :], cards + state[taker]
        return tuple(state)


def respelled(kind: Kind, cards: Cards, pool: Counter[str]) -> Cards | None:
    """Return the cards of `pool` that match `cards`, or None if some are missing. If either side leaves out
    the optional attributes, as an engine with no suits does, those attributes are ignored."""
    if Counter(cards) <= pool:
        return cards
    if not (is_plain(kind, cards) or is_plain(kind, pool)):
        return None
    spare: dict[str, list[str]] = {}
    for card in sorted(pool.elements()):
        spare.setdefault(kind.plain[card], []).append(card)
    try:
        return tuple(spare[kind.plain[card]].pop() for card in cards)
    except (KeyError, IndexError):
        return None
