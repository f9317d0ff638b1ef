"""Find which variables the effect rows write and read, and which of the writes a check cannot observe."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from tablelaw_reference import Expression
from tablelaw_reference.model import Add, Choose, Draw, Effect, End, Field, MoveCards, Set

from tablelaw.compiled.game import live_rows
from tablelaw.rulebook import Rulebook
from tablelaw.rules.invariants import words, words_in


def written(book: Rulebook, row: Effect) -> list[Field]:
    match row.verb:
        case Set(targets) | Add(targets):
            named = list(targets)
        case Choose(target):
            named = [target]
        case _:
            return []
    names = (str(one.source).rpartition(".")[2].strip() for one in named)
    return [book.fields[name] for name in names if name in book.fields]


def uncompared(book: Rulebook, steps_fired: Iterable[Sequence[int]]) -> dict[Effect, str]:
    """Find the rows whose effect was never checked, and map each to a sentence that says why.

    In a finished game, only `final` variables are compared. So if a clause wrote another variable only in
    steps that ended the game, nothing checked it. `steps_fired` has the fired rows' indexes for each step.
    """
    last: dict[tuple[str, str], Effect] = {}
    earlier: set[tuple[str, str]] = set()
    for fired_rows in steps_fired:
        rows = [book.effects[index] for index in fired_rows]
        writes = {(row.clause, f.name): row for row in rows for f in written(book, row) if not f.final}
        if any(isinstance(row.verb, End) for row in rows):
            last |= writes
        else:
            earlier |= writes.keys()
    return {
        row: f"it changed `{name}` only as a game ended, when only variables with `final: true` are compared"
        for (clause, name), row in sorted(last.items())
        if (clause, name) not in earlier
    }


@lru_cache(maxsize=256)
def read_by_conditions(book: Rulebook, move_type: str) -> frozenset[str]:
    """The names that can affect whether a move of this type is legal, including through `can()`."""
    return _through_can(book, {word for row in book.moves[move_type].require for word in words(book, row)})


@lru_cache(maxsize=256)
def read_by_effects(book: Rulebook, move_type: str, unseen: frozenset[str]) -> frozenset[str]:
    """The names that can affect what a move does. `unseen` are variables that the engine does not report,
    so a row that writes only those is ignored."""
    found = set[str]()
    for row in (row for top in book.moves[move_type].effects for row in top.walk()):
        shown = [field.name not in unseen for field in written(book, row)]
        if not shown or any(shown) or row.otherwise:
            found |= words_in(book, _expressions([row.when, row.each, row.verb and vars(row.verb)]))
    return _through_can(book, found)


@lru_cache(maxsize=256)
def asked_with_can(book: Rulebook, move_type: str, options: frozenset[tuple[str, Any]]) -> set[str]:
    """The move types that this type's conditions ask about with `can()`, under the given options."""
    live = live_rows(book, dict(options))
    asking = (words(book, row) for row in book.moves[move_type].require if row in live)
    return {word for said in asking if "can" in said for word in said} & book.moves.keys()


def idle_rows(book: Rulebook, fired: Sequence[int], changed: Sequence[bool]) -> set[int]:
    """Return the indexes of the fired rows that had no effect. `changed` has a flag for each slot."""
    names = {slot.field.name for slot in book.slots if changed[slot.index]}
    idle = set[int]()
    for index in fired:
        top = book.effects[index]
        inner = [row for row in top.walk() if row.index in fired]
        writes = [all(names & place for place in places) for row in inner if (places := _places(book, row))]
        # If neither `top` nor the fired rows nested in it changed anything, then `top` had no effect.
        # Count the nested rows too, but only those that have the same clause as `top`.
        if writes and not any(writes):
            idle |= {row.index for row in inner if row.clause == top.clause}
    return idle


@lru_cache(maxsize=4096)
def _places(book: Rulebook, row: Effect) -> list[set[str]]:
    """For each place that a row writes to, return the names of the zones or variables that it may be.
    For example, a row that moves cards gives two sets: one for its `from` and one for its `to`."""
    if isinstance(row.verb, MoveCards | Draw):
        zones = {name for name, field in book.fields.items() if field.kind}
        return [words_in(book, [place]) & zones or zones for place in (row.verb.source, row.verb.target)]
    names = {"result"} if isinstance(row.verb, End) else {field.name for field in written(book, row)}
    return [names] if names else []


def _through_can(book: Rulebook, found: set[str]) -> frozenset[str]:
    asked = (book.moves[name] for name in found & book.moves.keys() if "can" in found)
    more = {word for move in asked for row in move.require for word in words(book, row)}
    return frozenset(found) if more <= found else _through_can(book, found | more)


def _expressions(part: Any) -> Iterator[Expression]:
    if isinstance(part, Expression):
        yield part
    elif isinstance(part, dict | list | tuple):
        for inner in part.values() if isinstance(part, dict) else part:
            yield from _expressions(inner)
