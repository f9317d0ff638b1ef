"""Load a rulebook, and refuse at once one whose expressions do not compile."""

from itertools import product
from pathlib import Path

from tablelaw_reference import Rulebook, read_rulebook
from tablelaw_reference.plausible import known

from tablelaw.compiled.game import Game


def load_rulebook(game: str | Path) -> Rulebook:
    """The rulebook with this id, or in this folder."""
    book = read_rulebook(game)
    if not book.builtin:
        check_expressions(book)
    return book


MAX_TERMS = 200_000
"""Of all expressions and rows, with every name and procedure written out."""


def check_expressions(book: Rulebook) -> None:
    """Compile every expression, so that a mistake shows now and not in the middle of a run."""
    game = Game(book, {}, MAX_TERMS)
    game.compile_all()
    tables = [field.data for field in book.fields.values()] + [o.data for o in book.options.values()]
    tables += [
        *book.policies.values(),
        *book.rules.get("unreachable", {}).values(),
        *book.rulings.get("require", ()),
    ]
    for table, key in product(tables, ("slots", "edges", "read", "guess", "give_up", "when", "that")):
        game.check_expression(table.get(key), table.where(key))
    for move in book.moves.values():
        for name, source in move.params.items():
            game.check_expression(source, move.data["params"].where(name), move.name)
        for row in move.require:
            game.check_expression(row.data.get("tempting"), row.place, move.name)
    for policy in book.policies.values():
        for name, source in policy["prefer"].items():
            known(name, book.moves, "move", policy["prefer"].where(name))
            game.check_expression(source, policy["prefer"].where(name), name)
    game.blank()
