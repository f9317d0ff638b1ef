"""Tell a step that only departs from a convention of the tables from one that breaks the source's rules."""

from collections import ChainMap
from typing import NamedTuple

from tablelaw_reference import Rulebook, State
from tablelaw_reference.model import Row

from tablelaw.compiled.game import Game
from tablelaw.judge.step import Outcome, examine
from tablelaw.rules.compare import unconserved
from tablelaw.rules.steps import Step


class Convention(NamedTuple):
    clause: str
    option: str | None
    """Setting this option makes it binding."""

    @property
    def id(self) -> str:
        return "/".join(filter(None, [self.clause, self.option, "convention"]))


def of_clause(book: Rulebook, clause: str) -> Convention | None:
    basis = book.clauses[clause].basis
    return Convention(clause, basis.option) if basis.convention else None


def of_option(book: Rulebook, name: str) -> Convention | None:
    """The convention that an option's own value is."""
    convention = of_clause(book, book.options[name].clause)
    return convention if convention and convention.option == name else None


def of_row(row: Row) -> Convention | None:
    return Convention(row.clause, row.basis.option) if row.basis.convention else None


def departed_from(book: Rulebook, step: Step, outcome: Outcome) -> Convention | None:
    """The convention of a wrong step in which nothing is wrong but what the source leaves open."""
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
    left = {name for at in outcome.differing for name in _unlike(book, at, outcome.expected, outcome.found)}
    last = None
    for row in map(book.effects.__getitem__, reversed(outcome.rows)):
        free = set(row.leaves_open if row.basis.convention else ())
        if opened := {name for name in left if {name, name.partition(".")[0]} & free}:
            left, last = left - opened, row
    return of_row(last) if last and not left else None


def _unlike(book: Rulebook, index: int, expected: State, found: State) -> list[str]:
    """A slot's name, or the fields in which two records differ."""
    field, ours, theirs = book.slots[index].field, expected[index], found[index]
    if not (field.parts and ours and theirs):
        return [field.name]
    return [f"{field.name}.{part}" for part, a, b in zip(field.parts, ours, theirs, strict=True) if a != b]


def with_another_value(game: Game, step: Step, outcome: Outcome) -> Convention | None:
    """The option with a value in `or_any` under which a step with a wrong state is right."""
    book = game.book
    fired = {book.effects[index].clause for index in outcome.rows} if outcome.fault == "state" else set()
    for name, option in book.options.items():
        for value in game.evaluate(option.or_any) if option.or_any and option.clause in fired else ():
            if not examine(game.under(ChainMap({name: value}, game.options)), step).fault:  # type: ignore[arg-type]
                return Convention(option.clause, name)
    return None
