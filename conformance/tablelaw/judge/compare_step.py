"""Compare one step with the tables under one reading."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from operator import is_not
from typing import Literal, NamedTuple

from tablelaw_reference import Condition, Interpreter, Move, RulebookError, State, Tables, is_over, model

from tablelaw.compiled.game import Game
from tablelaw.judge.reported_draws import Draw, ReportedDraws, ReportedSizes
from tablelaw.rules.compare_states import differences, replaced, unconserved, unequal
from tablelaw.rules.invariants import holds, result_invariants, words
from tablelaw.rules.moves import corrected, optional_rows
from tablelaw.rules.steps import Step


class Outcome(NamedTuple):
    fault: Literal[
        "", "accepted", "refused", "changed", "conservation", "state", "invariant", "unworkable", "unfair"
    ]
    """Empty if the engine did as the tables say. `changed` means that it refused, but changed the state."""
    rows: Sequence[int] = ()
    """The rows that fired, or the rows that the move breaks."""
    move: Move | None = None
    """The move as judged. It differs from the step's if the engine ignored a redundant parameter."""
    expected: State | None = None
    found: State | None = None
    """The engine's state, with the variables that it omits filled in."""
    differing: tuple[int, ...] = ()
    broken: Sequence[Condition] = ()
    """The invariants that held before the step and no longer do."""
    draws: Sequence[Draw] = ()
    legal: bool = True
    optional: bool = False
    """Whether an optional row ran."""


def examine(game: Interpreter, step: Step, also: int | None = None) -> Outcome:
    """Compare a step with the tables. `also` is the index of an optional row to run.

    The step is `unworkable` if the tables raise an error. `symptoms.py` decides whose fault that is.
    """
    try:
        return _examine(game, step, also)
    except RulebookError:
        return Outcome("unworkable", move=step.move)


def _examine(game: Interpreter, step: Step, also: int | None) -> Outcome:
    before, move, after = step.before, step.move, step.after
    if before is None or move is None:
        assert after is not None
        return _examine_deal(game, step, after)
    broken = [row.index for row in game.objections(before, move)]
    if after and not step.accepted and (slots := _changed(game.book, before, after)):
        return Outcome("changed", broken, move, before, after, slots, legal=not broken)
    if broken:
        if step.accepted and (meant := corrected(game, before, move)):
            outcome = _examine_effect(game, step, before, meant, after) if after else Outcome("", (), meant)
            if not outcome.fault:
                return outcome
        return Outcome("accepted" if step.accepted else "", broken, move, legal=False)
    if step.accepted and after:
        outcome = _examine_effect(game, step, before, move, after, also)
        # If an optional row is not a convention, the engine is right whether or not it runs the row.
        rows = optional_rows(game.book.moves[move[0]]) if outcome.differing and also is None else ()
        others = (_examine(game, step, row.index) for row in rows if not row.basis.convention)
        return next((other for other in others if not other.fault), outcome)
    unanswered = step.accepted is None and after is None
    return Outcome("" if step.accepted or unanswered else "refused", (), move)


def _changed(book: Tables, before: State, after: State) -> tuple[int, ...]:
    """Return the slots that a refused move changed. In a finished game, cards may move between zones, but
    losing or gaining a card still counts as a change."""
    if is_over(before) and unconserved(book, before, after):
        return differences(book, before, after) or unequal(book, before, after)
    return differences(book, before, after)


def completed(book: Tables, step: Step, expected: State) -> State:
    """The engine's state, with the tables' value for each variable that it omits."""
    assert step.after is not None
    found = list(step.after)
    for index in step.omitted:
        if not book.slots[index].field.kind:
            found[index] = expected[index]
    return tuple(found)


def _examine_deal(game: Interpreter, step: Step, after: State) -> Outcome:
    broken = _violations(game, after)
    draws_seen = ReportedDraws(game.book, after, {row.clause for row in broken})
    try:
        expected, fired = game.deal(draws_seen)
    except RulebookError:
        if not broken:
            raise
        return Outcome("invariant", found=after, broken=broken)
    found = completed(game.book, step, expected)
    differing = differences(game.book, expected, found)
    draws = draws_seen.checked(expected, dealing=True) if differing else draws_seen.draws
    if differing:
        # A pile of the wrong size has another top card, which may decide who starts. To blame only the size,
        # deal again with the engine's sizes.
        with suppress(RulebookError):
            dealt, rows = game.deal(sizes := ReportedSizes(game.book, after, draws_seen.excused))
            whole = completed(game.book, step, other := sizes.corrected(dealt))
            if 0 < len(fewer := differences(game.book, other, whole)) < len(differing):
                expected, fired, found, differing = other, rows, whole, fewer
    fault: Literal["", "state", "invariant"] = "state" if differing else "invariant" if broken else ""
    return Outcome(fault, fired, None, expected, found, differing, broken, draws)


def _examine_effect(
    game: Interpreter, step: Step, before: State, move: Move, after: State, also: int | None = None
) -> Outcome:
    book = game.book
    draws_seen = ReportedDraws(book, after)
    expected, fired = game.apply(before, move, draws_seen, also)
    found = completed(book, step, expected) if step.omitted else after
    differing = differences(book, expected, found)
    # A move may keep drawing until it gets a certain card. A bag does not show which card was drawn last,
    # so try each card as the last.
    for last in _drawn_one_by_one(book, move, after) if differing else ():
        other, also_fired = game.apply(before, move, retry := ReportedDraws(book, after, last=last), also)
        if not differences(book, other, whole := completed(book, step, other)):
            draws_seen, expected, fired, found, differing = retry, other, also_fired, whole, ()
            break
    for at in _unordered(book):
        if expected[at] != found[at] and not (is_over(expected) or is_over(found)):
            expected, differing = _reordered(game, at, before, expected, found, differing)
    draws = draws_seen.checked(expected) if differing or is_over(found) else draws_seen.draws
    # The tables only move cards, so a state that equals the expected one cannot have lost any.
    if (differing or is_over(found)) and unconserved(book, before, found):
        return Outcome("conservation", fired, move, expected, found, differing, draws=draws)
    broken: list[Condition] = []
    due = is_over(found) or not (differing or _still_hold(game, before, expected, found))
    if due and (broken := _violations(game, found)):
        earlier = _violations(game, before)
        broken = [row for row in broken if row not in earlier]
    fault: Literal["", "state", "invariant"] = "state" if differing else "invariant" if broken else ""
    return Outcome(fault, fired, move, expected, found, differing, broken, draws, optional=also in fired)


@lru_cache(maxsize=16)
def _unordered(book: Tables) -> list[int]:
    return [slot.index for slot in book.slots if slot.field.unordered]


def _reordered(
    game: Interpreter, at: int, before: State, expected: State, found: State, differing: tuple[int, ...]
) -> tuple[State, tuple[int, ...]]:
    """Compare the pile in slot `at`, which an option may make unordered. Return `expected` and `differing`.

    In an unordered pile, the buried cards may be in any order, and any of them may be the next to turn up.
    """
    ours, theirs, unordered = expected[at], found[at], game.book.slots[at].field.unordered
    assert unordered
    alike = sorted(ours) == sorted(theirs) and (ours[-1] == theirs[-1] or len(ours) < len(before[at]))
    if alike and game.evaluate(unordered):
        return replaced(expected, at, theirs), tuple(one for one in differing if one != at)
    return expected, tuple(sorted({*differing, at}))


def _drawn_one_by_one(book: Tables, move: Move, after: State) -> list[str]:
    """If the move draws cards in a loop, return the cards that could have been the last one drawn."""
    loops = (row for top in book.moves[move[0]].effects for row in top.walk() if row.each)
    if not any(isinstance(row.verb, model.Draw) for loop in loops for row in loop.walk()):
        return []
    bags = [slot.index for slot in book.slots if slot.field.shape == "bag"]
    return sorted({card for index in bags for card in after[index]})


def _still_hold(game: Interpreter, before: State, expected: State, found: State) -> bool:
    """A fast check of only the invariants that read a slot which the step wrote."""
    try:
        rows = _readers(game.book, tuple(map(is_not, before, expected)))
        return all(holds(game, row, found) for row in rows)
    except RulebookError:
        return False


@lru_cache(maxsize=1024)
def _readers(book: Tables, written: tuple[bool, ...]) -> list[Condition]:
    """List the invariants that read a field which the step wrote, or that call `can`, which may read any.

    A call of `everywhere` does not count as a read, since a right step never adds or removes a card.
    """
    fields = {slot.field.name for slot in book.slots if written[slot.index]}
    return [row for row in book.invariants if not words(book, row).isdisjoint(fields | {"can"})]


def _violations(game: Interpreter, state: State) -> list[Condition]:
    if not is_over(state):
        return game.violations(state)
    # Only invariants about the result are checked: the others may raise an error on a finished game.
    rows = [row for row in game.book.invariants if row in result_invariants(game.book)]
    return [row for row in rows if not holds(game, row, state)]


def played_on(game: Game, step: Step, outcome: Outcome) -> Outcome | None:
    """If the engine plays on where the tables end the game, compare the step again without the ending."""
    if (
        not (step.before and step.after and outcome.expected and is_over(outcome.expected))
        or step.leaves_game_over
    ):
        return None
    last = game.book.effects[outcome.rows[-1]]
    for row in (at for at in reversed(outcome.rows) if last in game.book.effects[at].walk()):
        with suppress(RulebookError):
            expected, fired, _ = game.apply_traced(
                step.before, outcome.move, ReportedDraws(game.book, step.after), row
            )
            if not is_over(expected):
                found = completed(game.book, step, expected)
                rows, differing = [*outcome.rows, *fired], differences(game.book, expected, found)
                return outcome._replace(rows=rows, expected=expected, found=found, differing=differing)
    return None
