"""One invariant at a time: whether it holds, and what it reads."""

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
    """The words of some expressions, and of the named expressions that they use."""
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
    """Those that speak of how the game ended."""
    return frozenset(row for row in book.invariants if words(book, row) & {"over", "winner"})


@lru_cache(maxsize=16)
def outlast_the_game(book: Tables) -> frozenset[Condition]:
    """Those that a finished game must keep: on its result, or on all its cards wherever they lie."""
    anywhere = (row for row in book.invariants if words(book, row).isdisjoint([*book.fields, "can"]))
    return result_invariants(book).union(anywhere)


@lru_cache(maxsize=1024)
def hides_others(book: Tables, move_type: str, row: Condition) -> bool:
    """A row that bars every move makes `can` false, so a row that asks it may hold for that alone."""
    return row.section == "always" and any("can" in words(book, one) for one in book.moves[move_type].require)
