"""Find cards that the tables draw and move again in one step, which hides the draw from the judge."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from tablelaw_reference import InputError, Move, RulebookError, Seeded, State
from tablelaw_reference.chance import Cards, Chance
from tablelaw_reference.model import Draw, Effect

from tablelaw.compiled.game import Game
from tablelaw.rules.compare_states import cards_in

ADVICE = "Leave the card where it lands and cover it with another draw, or move it in a later move."
TRIES = 1_000
"""How many seeds to try for one step. Many are needed, because a row may move only certain rare cards."""


class MovedAgain(NamedTuple):
    slot: int
    draw: Effect
    row: Effect

    @property
    def message(self) -> str:
        return (
            f"this row moves a card that line {self.draw.place.rpartition(':')[2]} drew in the same step, "
            "so an engine's draw cannot be told from its state"
        )


class _RecordedDraws:
    """Wraps a `Chance` and records the cards drawn into each slot."""

    def __init__(self, chance: Chance) -> None:
        self.chance = chance
        self.drawn: dict[int, Counter[str]] = {}

    def draw(
        self, cards: Cards, count: int, source: int, target: int, state: Sequence[Any]
    ) -> tuple[Cards, Cards]:
        drawn, left = self.chance.draw(cards, count, source, target, state)
        self.drawn.setdefault(target, Counter()).update(drawn)
        return drawn, left

    def choose(self, among: Sequence[Any], slot: int) -> Any:
        return self.chance.choose(among, slot)

    def create(self, usual: Cards, others: Sequence[Cards], slot: int) -> Cards:
        return self.chance.create(usual, others, slot)


def moved_again(
    game: Game, state: State, move: Move | None, chance: Callable[[], Chance]
) -> list[MovedAgain]:
    """Find the cards that a step draws and then moves again. For each, return the slot and the two rows."""
    book, noting, found = game.book, _RecordedDraws(chance()), []
    after, _ = game.apply(state, move, noting) if move else game.deal(noting)
    for slot, drawn in noting.drawn.items():
        if drawn - Counter(cards_in(book.slots[slot], after[slot])):
            writes = game.apply_traced(state, move, chance())[2]
            rows = [(book.effects[index], arriving) for index, there, arriving in writes if there == slot]
            at = next(
                at for at, (row, arriving) in enumerate(rows) if arriving and isinstance(row.verb, Draw)
            )
            taking = next((row for row, arriving in rows[at:] if not arriving), rows[at][0])
            found.append(MovedAgain(slot, rows[at][0], taking))
    return found


def refuse_if_unreadable(game: Game, before: State | None, move: Move | None) -> None:
    """Raise InputError if this step can move a card that it drew. The judge cannot follow such a step."""
    for seed in range(TRIES):
        try:
            found = moved_again(game, before or game.blank(), move, partial(Seeded, seed))
        except RulebookError:
            continue
        if found:
            raise InputError(f"{found[0].row.place}: {found[0].message}. {ADVICE}")
