"""Test a single invariant, and find the names that a condition reads."""

import ast
import re
from collections.abc import Iterable
from functools import lru_cache

from tablelaw_reference import Condition, Expression, Interpreter, State, Tables


def holds(game: Interpreter, row: Condition, state: State) -> bool:
    return bool((row.when and not game.evaluate(row.when, state)) or game.evaluate(row.that, state))


def words(book: Tables, row: Condition) -> set[str]:
    return words_in(book, [row.that, row.when])


def words_in(book: Tables, expressions: Iterable[Expression | None]) -> set[str]:
    """Every word in the given expressions and, recursively, in the named expressions that they use."""
    found, waiting = set[str](), [one for one in expressions if one]
    while waiting:
        source = waiting.pop().source
        new = (
            set(re.findall(r"\w+", ast.unparse(source) if isinstance(source, ast.expr) else str(source)))
            - found
        )
        found |= new
        waiting += [book.names[word][1] for word in new if word in book.names]
    return found


@lru_cache(maxsize=16)
def result_invariants(book: Tables) -> frozenset[Condition]:
    return frozenset(row for row in book.invariants if words(book, row) & {"over", "winner"})


@lru_cache(maxsize=16)
def end_invariants(book: Tables) -> frozenset[Condition]:
    """Return the invariants that are still checked when the game is over."""
    # An invariant that names no zone or variable, and does not call `can()`, applies to any state.
    anywhere = (row for row in book.invariants if words(book, row).isdisjoint([*book.fields, "can"]))
    return result_invariants(book).union(anywhere)


@lru_cache(maxsize=1024)
def hides_others(book: Tables, move_type: str, row: Condition) -> bool:
    """Whether breaking `row` can hide that the move also breaks other rows."""
    # `always` rows apply to every move type, so a player who breaks one has no legal move and `can(x)` is
    # false. A row such as `not can(x)` then holds, even where it would otherwise have refused the move.
    return row.section == "always" and any("can" in words(book, one) for one in book.moves[move_type].require)
