"""Describe in words the rows that can refuse a move under a reading."""

import ast
from collections import defaultdict

from tablelaw_reference import Expression, Interpreter, Reading
from tablelaw_reference.syntax import parse

from tablelaw.rulebook import Rulebook
from tablelaw.rules.reasons import in_words


def refusals(book: Rulebook, chosen: Reading) -> dict[str, list[str]]:
    """Map each clause to sentences that say which moves its rows refuse, and when."""
    game = Interpreter(book, book.defaults | dict(chosen))
    moves: dict[tuple[str, str], list[str]] = defaultdict(list)
    for name, move in book.moves.items():
        for row in move.require:
            if _truth(game, row.that) is not True and (not row.when or _truth(game, row.when) is not False):
                moves[row.clause, in_words(book, row, chosen)].append(name)
    found = defaultdict(list)
    for (clause, why), names in moves.items():
        refused = "any move" if set(names) == set(book.moves) else ", ".join(dict.fromkeys(names))
        found[clause].append(f"Refuses {refused}: {why}.")
    return found


def _truth(game: Interpreter, expression: Expression) -> bool | None:
    """Return whether an expression is true if the options alone decide that, or else None."""
    book = game.book

    def truth(node: ast.expr) -> bool | None:
        match node:
            case ast.BoolOp(op=op, values=values):
                decisive, parts = isinstance(op, ast.Or), [truth(value) for value in values]
                return decisive if decisive in parts else None if None in parts else not decisive
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                inner = truth(operand)
                return None if inner is None else not inner
            case ast.Name(id=name) | ast.Call(func=ast.Name(id=name)) if name in book.names:
                formals, body = book.names[name]
                return None if book.option_names & set(formals or ()) else _truth(game, body)
        if all(one.id in book.option_names for one in ast.walk(node) if isinstance(one, ast.Name)):
            return bool(game.evaluate(Expression(node, expression.place)))
        return None

    source = expression.source
    return truth(parse(source)) if isinstance(source, str) else bool(source)
