"""Work out what every correct engine must answer to moves from a position, and under which readings."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import partial, reduce
from operator import and_
from typing import Any, NamedTuple

from tablelaw_reference import Move, Reading, RulebookError, Seeded, State, is_over
from tablelaw_reference.chance import Cards
from tablelaw_reference.model import Kind, Row, Slot

from tablelaw.compiled.game import Game
from tablelaw.judge.reading_masks import readings_of
from tablelaw.rules.compare_states import normal
from tablelaw.rules.invariants import holds
from tablelaw.rules.moves import fair, outside, pile_params


class Trial(NamedTuple):
    """A position, and the moves to make from it."""

    state: State
    moves: tuple[Move, ...]


class Expected(NamedTuple):
    accepted: bool
    slots: dict[int, Any]
    """The values that an engine must have after the move, by slot index.
    In a zone, None stands for any card, such as one that chance decides."""
    convention: bool


class _Favouring(Seeded):
    """A deterministic source of chance that draws cards in sorted order, starting from `first`."""

    def __init__(self, first: Any = "") -> None:
        self.first = first
        self.choices: set[Any] = set()
        """Every outcome that a draw or a random choice could have given so far."""

    def draw(
        self, cards: Cards, count: int, source: int, target: int, state: Sequence[Any]
    ) -> tuple[Cards, Cards]:
        order = sorted(cards, key=lambda card: (card < str(self.first), card))
        if count and len(set(cards)) > 1:
            self.choices.update(cards)
        return tuple(order[:count]), tuple(order[count:])

    def choose(self, among: Sequence[Any], slot: int) -> Any:
        self.choices.update(among)
        return self.first if self.first in among else among[0]


def answers(
    game: Game, trial: Trial, named: Collection[str], without: Kind | None = None, roughly: bool = False
) -> list[Expected] | None:
    """Return the required answer to each move of a trial, or None if correct engines may disagree.

    `named` has the options that the user set. A convention that belongs to one of them counts as a rule.
    The zones that hold cards of the kind `without` are left out of the answers.
    With `roughly`, only two outcomes of chance are tried, which is enough to compare two readings.
    """
    state, found = trial.state, []
    try:
        for number, move in enumerate(trial.moves, 1):
            # After a move, an engine may list its piles in another order, so pile indexes are unreliable.
            misnumbered = number > 1 and pile_params(game.book.moves[move[0]]) and not is_over(state)
            if misnumbered or outside(game, state, move):
                return None
            if broken := game.objections(state, move):
                if not fair(game, state, move, plain=True):
                    return None
                afters, convention = [state], all(_is_free(row, named) for row in broken)
            else:
                afters, convention = _outcomes(game, state, move, named, roughly)
            if not afters or (len(afters) > 1 and number < len(trial.moves)):
                return None
            convention = convention or any(_may_move_by_itself(game, one) for one in (state, afters[0]))
            slots = (slot for slot in game.book.slots if not without or slot.field.kind is not without)
            certain = {slot.index: one[0] for slot in slots if (one := _certain(game, slot, state, afters))}
            if game.book.fields["result"].base not in certain:
                return None
            found.append(Expected(not broken, certain, convention))
            state = afters[0]
    except RulebookError:
        return None
    return found


def _is_free(row: Row, named: Collection[str]) -> bool:
    return row.basis.convention and row.basis.option not in named


def _may_move_by_itself(game: Game, state: State) -> bool:
    automatic = [one for one in game.book.moves.values() if one.automatic]
    due = any(
        one.params or not game.objections(state, (one.name, state[game.book.turn])) for one in automatic
    )
    return due and [game.book.moves[move[0]].automatic for move in game.legal(state)] == [True]


def _outcomes(
    game: Game, state: State, move: Move, named: Collection[str], roughly: bool
) -> tuple[list[State], bool]:
    """Return the states that chance may give after a move, and whether they depend on a convention.

    A convention that belongs to an option in `named` does not count. Return no states if an `optional` row
    that is not a convention could fire, since an engine is then right whether it runs the row or not.
    """
    results = [game.apply(state, move, chance := _Favouring())]
    firsts = sorted(chance.choices, key=str)[-1 if roughly else 0 :]
    results += [game.apply(state, move, _Favouring(first)) for first in firsts]
    rows = [game.book.effects[index] for index in {index for _, fired in results for index in fired}]
    reached = [*game.book.moves[move[0]].effects, *(inner for row in rows for inner in row.then)]
    unsure = (inner for row in reached for other in row.otherwise for inner in other.walk())
    for row in {row for row in (*reached, *unsure) if row.optional}:
        if row.index in game.apply(state, move, _Favouring(), row.index)[1]:
            if not row.basis.convention:
                return [], False
            rows.append(row)
    return [after for after, _ in results], any(_is_free(row, named) for row in rows)


def _certain(game: Game, slot: Slot, before: State, afters: list[State]) -> tuple[Any] | None:
    """Return a 1-tuple of what all outcomes agree a slot holds, or None if nothing can be required of it."""
    field, values = slot.field, [after[slot.index] for after in afters]
    if any(map(is_over, afters)) and not (field.final or field.name == "result"):
        return None
    if field.optional and not (field.kind and all(values)):
        return None
    if field.shape not in ("bag", "pile"):
        return (normal(slot, values[0]),) if values.count(values[0]) == len(values) else None
    if len(set(map(len, values))) > 1:
        return None
    if field.shape == "bag":
        bags = set(values)
        known = sorted(reduce(and_, map(Counter, bags)).elements() if len(bags) > 1 else values[0])
        return ((*known, *[None] * (len(values[0]) - len(known))),)
    cards = [one[0] if len(set(one)) == 1 else None for one in zip(*values, strict=True)]
    if field.unordered and len(set(cards)) > 1:
        if values[0] == before[slot.index]:
            cards[:-1] = [None] * (len(cards) - 1)
        elif game.evaluate(field.unordered):
            cards = [None] * len(cards)
    return (tuple(cards),)


def valid_under(game: Game, state: State, fixed: Reading) -> int:
    """Return the readings under which a state is a valid position, as a bitmask (see `Readings`)."""
    readings = readings_of(game.book)
    mask = readings.every
    for row in (*game.book.invariants, *(row for row in game.book.positions if not row.edited)):
        found = readings.branches(game, partial(holds, row=row, state=state), mask, fixed)
        if not (mask := sum(branch.mask for branch in found if branch.result)):
            break
    return mask


def needs(
    game: Game, trial: Trial, reading: Reading, fixed: Reading, named: Collection[str], without: Kind | None
) -> tuple[dict[str, list[Any]], int]:
    """For each open option, find the values that give the same answers as `reading` in any combination.
    Return the lists that rule out some value, and the bitmask of the readings that they allow."""
    readings, valid = readings_of(game.book), valid_under(game, trial.state, fixed)
    work = partial(answers, trial=trial, named=named, without=without, roughly=True)
    wanted, found = work(game.under(reading)), {}
    masks = {name: values for name, values in readings.masks.items() if name not in fixed}
    own = {name: values[reading[name]] for name, values in masks.items()}
    for name, values in masks.items():
        others = reduce(and_, (mask for other, mask in own.items() if other != name), readings.every)
        found[name] = [
            value
            for value, mask in values.items()
            if value == reading[name]
            or (
                not others & mask & ~valid
                and all(one.result == wanted for one in readings.branches(game, work, others & mask, fixed))
            )
        ]
        own[name] = sum(values[value] for value in found[name])
    limited = {name: values for name, values in found.items() if len(values) < len(masks[name])}
    return limited, reduce(and_, own.values(), readings.every)
