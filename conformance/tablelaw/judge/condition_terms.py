"""Evaluate the condition under which a fault happens, and list the operands that it may use.

A condition is an expression of the table language on the state before a move, with the move's parameters.
It may also use `move`, which is the type of move, `is_legal()` and `fires('CLAUSE')`.
"""

import ast
import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from functools import lru_cache
from itertools import combinations
from typing import Any

from tablelaw_reference import Expression, Move, RulebookError, Seeded, State
from tablelaw_reference.errors import suggestion
from tablelaw_reference.model import Call, Draw, Effect, Let, MoveCards
from tablelaw_reference.syntax import parse

from tablelaw.compiled.game import Game, compiled
from tablelaw.rulebook import Rulebook
from tablelaw.rules.invariants import words_in
from tablelaw.rules.steps import Step

NO_VALUE = object()
_OF_THE_MOVE = re.compile(r"""\bfires\(\s*['"]?([\w.-]+)['"]?\s*\)|\bis_legal\(\s*\)""")


def holds(game: Game, condition: str, step: Step) -> bool:
    """Whether a condition holds for a step. An `or` branch that cannot be evaluated counts as false."""
    if step.before and step.move:
        state, move = step.before, step.move
        condition = _filled(condition, move[0], lambda clause: clause in _fired(game, state, move))
    for part in _alternatives(condition):
        with suppress(RulebookError):
            if game.reference().evaluate(part, step.before or step.after or (), step.move or 0):
                return True
    return False


def mistake_in(book: Rulebook, condition: str) -> str | None:
    """Return an error message if the condition, or one of its `or` branches, is invalid for every move."""
    if unknown := set(_OF_THE_MOVE.findall(condition)) - {"", *book.clauses}:
        return f"unknown clause {min(unknown)}.{suggestion(min(unknown), book.clauses)}"
    parts = {name: _alternatives(_filled(condition, name, bool)) for name in book.moves}
    for forms in zip(*parts.values(), strict=True):
        mistakes = [_mistake(book, form, name) for name, form in zip(parts, forms, strict=True)]
        if all(mistakes):
            return mistakes[0]
    return None


def value_of(game: Game, operand: str, step: Step) -> Any:
    state, move = step.before, step.move
    assert state and move
    if operand == "move":
        return move[0]
    if found := _OF_THE_MOVE.fullmatch(operand):
        return found[1] in _fired(game, state, move)
    if not _mistake(game.book, _expression(operand), move[0]):
        with suppress(RulebookError):
            return game.evaluate(_expression(operand), state, move)
    return NO_VALUE


def operands(game: Game, steps: Sequence[Step]) -> list[str]:
    """List the expressions that a condition on these steps may test, such as `player` or `len(pile)`."""
    book, found = game.book, dict[str, None]()
    bags = {name for name, field in book.fields.items() if field.shape == "bag"}
    for name, move in book.moves.items():
        some = [step for step in steps if step.move_type == name]
        traits = [(param, key) for param, kind in move.kinds.items() for key in kind.attributes]
        for text in _looked_at(book, name) if some else ():
            values = {value for step in some if isinstance(value := value_of(game, text, step), Hashable)}
            zones = [value for value in values if isinstance(value, tuple)]
            cards = {card for zone in zones for card in zone} if zones else values
            keys = [
                key for kind in book.kinds.values() if cards & kind.cards.keys() for key in kind.attributes
            ]
            more = [f"len({text})"] if zones else [text, *(f"{text}.{key}" for key in keys)]
            if zones and keys:
                more += [f"count({text}, {param})" for param in move.kinds]
                more += [f"sum(one.{key} == {param}.{key} for one in {text})" for param, key in traits]
            if zones and keys and bags.isdisjoint(words_in(book, [_expression(text)])):
                more += [f"top({text}).{key}" for key in keys]
                more += [f"({param}.{key} == top({text}).{key})" for param, key in traits]
            found |= dict.fromkeys(more if values - {NO_VALUE} else ())
    return list(found)


def _filled(condition: str, move_type: str, fires: Callable[[str | None], bool]) -> str:
    text = _OF_THE_MOVE.sub(lambda found: str(fires(found[1])), condition)
    return re.sub(r"""(?<![\w.'"])move(?=\s*(==|!=|in\b|not\b))""", repr(move_type), text)


@lru_cache(maxsize=4096)
def _alternatives(text: str) -> list[Expression]:
    with suppress(SyntaxError, ValueError, RecursionError, RulebookError):
        if isinstance(tree := parse(text), ast.BoolOp) and isinstance(tree.op, ast.Or):
            return [Expression(part, "") for part in tree.values]
    return [Expression(text, "")]


@lru_cache(maxsize=4096)
def _expression(text: str) -> Expression:
    return Expression(text, "")


@lru_cache(maxsize=1024)
def _fired(game: Game, state: State, move: Move) -> set[str | None]:
    """The clauses that a legal move fires, plus None to mark it as legal. Empty for an illegal move."""
    with suppress(RulebookError):
        if not game.objections(state, move):
            return {
                None,
                *(game.book.effects[index].clause for index in game.apply(state, move, Seeded(0))[1]),
            }
    return set()


@lru_cache(maxsize=8192)
def _mistake(book: Rulebook, expression: Expression, move_type: str) -> str | None:
    try:
        compiled(book, {}).check_expression(expression, move_type)
    except RulebookError as error:
        return str(error).lstrip(": ")
    return None


@lru_cache(maxsize=256)
def _looked_at(book: Rulebook, name: str) -> list[str]:
    move = book.moves[name]
    numbers = [param for param in move.params if param not in move.kinds]
    found = ["move", "is_legal()", "player", *move.params]
    found += [f"fires({row.clause!r})" for top in move.effects for row in top.walk()]
    found += [f"({one} == {two})" for one, two in combinations(numbers, 2)]
    found += [
        key for key, field in book.fields.items() if field.shape in ("number", "choice") and not field.owned
    ]
    tests = [one for row in move.require for one in (row.that, row.tempting) if one]
    for node in (
        node for tree in [*_trees(tests, {}), *_read_by(move.effects, {})] for node in ast.walk(tree)
    ):
        if isinstance(node, ast.Compare | ast.BinOp):
            found.append(f"({ast.unparse(node)})")
        elif isinstance(node, ast.Name | ast.Attribute | ast.Subscript | ast.Call):
            found.append(ast.unparse(node))
    return list(dict.fromkeys(found))


def _read_by(rows: Iterable[Effect], bound: dict[str, ast.expr]) -> Iterator[ast.expr]:
    """Yield each row's `when`, source and target. Names bound by `let` or a call are replaced by values."""
    for row in rows:
        verb, inner = row.verb, bound
        yield from _trees([row.when] if row.when else [], bound)
        if isinstance(verb, MoveCards | Draw):
            yield from _trees([verb.source, verb.target], bound)
        elif isinstance(verb, Let | Call):
            values = verb.values if isinstance(verb, Let) else verb.arguments
            texts = {name: one for name, one in values.items() if isinstance(one.source, str | ast.expr)}
            inner = bound | dict(zip(texts, _trees(texts.values(), bound), strict=True))
            # Long values are not substituted, because each substitution may double an expression's length.
            inner = {name: tree for name, tree in inner.items() if len(ast.unparse(tree)) < 80}
            bound = inner if isinstance(verb, Let) else bound
        yield from _read_by(row.then, inner)
        yield from _read_by(row.otherwise, bound)


def _trees(expressions: Iterable[Expression], bound: dict[str, ast.expr]) -> Iterator[ast.expr]:
    class WrittenOut(ast.NodeTransformer):
        def visit_Name(self, node: ast.Name) -> ast.expr:
            return bound.get(node.id, node)

    for source in (one.source for one in expressions if isinstance(one.source, str | ast.expr)):
        yield WrittenOut().visit(deepcopy(parse(source) if isinstance(source, str) else source))
