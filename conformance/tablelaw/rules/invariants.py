"""One invariant at a time: whether it holds, and what it reads."""

import re
from functools import lru_cache

from tablelaw_reference import Condition, Interpreter, Rulebook, State


def holds(game: Interpreter, row: Condition, state: State) -> bool:
    return bool((row.when and not game.evaluate(row.when, state)) or game.evaluate(row.that, state))


def words(book: Rulebook, row: Condition) -> set[str]:
    """The words of a row, and of the named expressions that it uses."""
    found, waiting = set[str](), [row.that, *([row.when] if row.when else [])]
    while waiting:
        new = set(re.findall(r"\w+", str(waiting.pop().source))) - found
        found |= new
        waiting += [book.names[word][1] for word in new if word in book.names]
    return found


@lru_cache(maxsize=16)
def result_invariants(book: Rulebook) -> frozenset[Condition]:
    """Those that speak of how the game ended."""
    return frozenset(row for row in book.invariants if words(book, row) & {"over", "winner"})


@lru_cache(maxsize=16)
def outlast_the_game(book: Rulebook) -> frozenset[Condition]:
    """Those that a finished game must keep: on its result, or on all its cards wherever they lie."""
    anywhere = (row for row in book.invariants if words(book, row).isdisjoint([*book.fields, "can"]))
    return result_invariants(book).union(anywhere)
