"""Tell a step that only departs from a convention of the tables from one that breaks the source's rules."""

from collections import ChainMap
from contextlib import suppress
from typing import NamedTuple

from tablelaw_reference import RulebookError, Seeded, State
from tablelaw_reference.model import Effect, Row

from tablelaw.compiled.game import Game
from tablelaw.judge.compare_step import Outcome, examine
from tablelaw.option_values import spell
from tablelaw.rulebook import Rulebook
from tablelaw.rules.compare_states import unconserved
from tablelaw.rules.moves import legal_moves, optional_rows
from tablelaw.rules.steps import Step


class Convention(NamedTuple):
    clause: str
    option: str | None
    """The option that makes the convention binding when it is set or declared."""
    exact: bool = False
    """Whether the tables reach the engine's state once they make the engine's choice, such as running an
    optional row. If so, all the steps with this departure share one id, whatever their symptoms."""
    instead: str = ""
    """What the engine did, in words. If set, it replaces the message about how the states differ."""

    @property
    def id(self) -> str:
        return "/".join(filter(None, [self.clause, self.option, "convention"]))


def of_clause(book: Rulebook, clause: str) -> Convention | None:
    basis = book.clauses[clause].basis
    return Convention(clause, basis.option) if basis.convention else None


def of_option(book: Rulebook, name: str) -> Convention | None:
    """Return the convention, if any, that an engine departs from by using another value of the option."""
    if book.options[name].convention:
        return Convention(book.options[name].clause, name)
    convention = of_clause(book, book.options[name].clause)
    return convention if convention and convention.option == name else None


def of_row(row: Row) -> Convention | None:
    return Convention(row.clause, row.basis.option) if row.basis.convention else None


def convention_of(game: Game, step: Step, outcome: Outcome) -> Convention | None:
    """Return the convention, if any, that makes this wrong step only a departure."""
    return (
        with_another_value(game, step, outcome)
        or _with_optional_row_or_forced_move(game, step, outcome)
        or _left_open(game.book, step, outcome)
        or next((of_row(row) for row in refusable(game, step) if outcome.fault == "refused"), None)
    )


def refusable(game: Game, step: Step) -> list[Effect]:
    """Return the rows that this move would fire and whose `may_refuse` lets an engine refuse the move."""
    with suppress(RulebookError):
        if step.before and step.move:
            rows = map(game.book.effects.__getitem__, game.apply(step.before, step.move, Seeded(0))[1])
            return [row for row in rows if row.may_refuse is not None and row.basis.convention]
    return []


def _with_optional_row_or_forced_move(game: Game, step: Step, outcome: Outcome) -> Convention | None:
    """Return the convention if the engine ran an optional row, or made the next, forced move by itself."""
    if not (outcome.fault == "state" and outcome.expected and step.move):
        return None

    def passes(step: Step, other: Outcome) -> bool:
        return not other.fault or convention_of(game, step, other) is not None

    match legal_moves(game, outcome.expected):
        case [forced] if game.book.moves[forced[0]].automatic and not game.book.moves[step.move[0]].automatic:
            later = step._replace(before=outcome.expected, move=forced)
            if passes(later, examine(game, later)):
                instead = f"the engine makes the forced move `{forced[0]}` by itself"
                return Convention(game.book.moves[forced[0]].clause, None, True, instead)
    for row in optional_rows(game.book.moves[step.move[0]]) if not outcome.optional else ():
        if (
            row.basis.convention
            and (other := examine(game, step, row.index)).optional
            and passes(step, other)
        ):
            return Convention(row.clause, row.basis.option, exact=True)
    return None


def _left_open(book: Rulebook, step: Step, outcome: Outcome) -> Convention | None:
    """Return the convention if everything wrong with the step is something that the source leaves open."""
    lost = step.before and step.after and unconserved(book, step.before, step.after)
    if lost or outcome.fault in ("changed", "unworkable"):
        return None
    if outcome.fault == "refused" and step.move:
        return of_clause(book, book.moves[step.move[0]].clause)
    broken = [book.conditions[at] for at in outcome.rows] if outcome.fault == "accepted" else outcome.broken
    if not all(row.basis.convention for row in broken):
        return None
    if not (outcome.differing and outcome.expected and outcome.found):
        return of_row(broken[0]) if broken else None
    mover = step.move[1] if step.move else None
    left = [
        names
        for at in outcome.differing
        for names in _unlike(book, at, outcome.expected, outcome.found, mover)
    ]
    last = None
    for row in map(book.effects.__getitem__, reversed(outcome.rows)):
        still = [names for names in left if names.isdisjoint(row.leaves_open if row.basis.convention else ())]
        left, last = still, row if len(still) < len(left) else last
    return of_row(last) if last and not left else None


def _unlike(book: Rulebook, index: int, expected: State, found: State, mover: int | None) -> list[set[str]]:
    """List the names that `leaves_open` could use to excuse a wrong slot, such as `pile` or `me.pile`.

    The list has one set of names. For a variable of type `record`, it has one for each field that differs.
    """
    slot, ours, theirs = book.slots[index], expected[index], found[index]
    sides = {(mover + 1) % book.players: "other", mover: "me"} if mover is not None else {}
    names = {slot.field.name, *([f"{sides[slot.owner]}.{slot.field.name}"] if slot.owner in sides else [])}
    if not (slot.field.parts and ours and theirs):
        return [names]
    parts = zip(slot.field.parts, ours, theirs, strict=True)
    return [{*names, f"{slot.field.name}.{part}"} for part, a, b in parts if a != b]


def with_another_value(game: Game, step: Step, outcome: Outcome) -> Convention | None:
    """Return the convention if the step is right once an option takes one of its `or_any` values."""
    book = game.book
    fired = {book.effects[index].clause for index in outcome.rows} if outcome.fault == "state" else set()
    for name, option in book.options.items():
        for value in game.evaluate(option.or_any) if option.or_any and option.clause in fired else ():
            if not examine(game.under(ChainMap({name: value}, game.options)), step).fault:  # type: ignore[arg-type]
                instead = f"the engine plays as if {name} were not {spell(game.options[name])}"
                return Convention(option.clause, name, True, instead)
    return None
