"""Say when a fault happens: the simplest condition that holds in its wrong steps and in no right one.

A condition is an expression of the table language on the state before a move, with the move's parameters.
It may also use `move`, which is the type of move, and `fires('CLAUSE')`.
"""

import ast
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import combinations
from typing import Any

from tablelaw_reference import Expression, Move, Rulebook, RulebookError, Seeded, State
from tablelaw_reference.model import Draw, MoveCards, MoveType
from tablelaw_reference.syntax import parse

from tablelaw.compiled.game import Game, compiled

ENOUGH = 10
"""Wrong steps. Fewer are told from the right ones by nonsense."""
MAX_TERMS = 3

Occasion = tuple[State, Move]

_FIRES = r"""\bfires\(\s*['"]?([\w.-]+)['"]?\s*\)"""


def holds(game: Game, condition: str, state: State, move: Move) -> bool:
    """False too where the condition has no value, as on a move without a parameter that it names."""
    with suppress(RulebookError):
        text = re.sub(_FIRES, lambda found: str(found[1] in _fired(game, state, move)), condition)
        text = re.sub(r"(?<![\w.'\"])move(?=\s*(==|!=|in\b|not\b))", repr(move[0]), text)
        return bool(game.reference().evaluate(Expression(text, ""), state, move))
    return False


def learn(game: Game, wrong: Sequence[Occasion], right: Sequence[Occasion]) -> str | None:
    if len(wrong) < ENOUGH or not right:
        return None
    types = sorted({move[0] for _, move in wrong})
    # A term applies only if every type of move that goes wrong has it.
    operands = [
        text
        for text in _operands(game.book, types[0])
        if all(text in _operands(game.book, name) for name in types)
    ]
    excluded: dict[str, frozenset[int]] = {}
    for operand in operands:
        ours = {_value(game, operand, *occasion) for occasion in wrong}
        if _NONE not in ours:
            theirs = [_value(game, operand, *occasion) for occasion in right]
            for term, test in _terms(operand, ours, set(theirs) - {_NONE}):
                excluded[term] = frozenset(
                    at for at, value in enumerate(theirs) if value is _NONE or not test(value)
                )
    if len(types) == 1 or {move[0] for _, move in right} - set(types):
        term = f"move == {types[0]!r}" if len(types) == 1 else f"move in {types}"
        excluded[term] = frozenset(at for at, (_, move) in enumerate(right) if move[0] not in types)
    everything, terms = (
        frozenset(range(len(right))),
        sorted(excluded, key=lambda term: (-len(excluded[term]), len(term))),
    )
    for count in range(1, MAX_TERMS + 1):
        # Each further term is a further chance for nonsense, and needs as many wrong steps again.
        if len(wrong) >= ENOUGH * max(count - 1, 1):
            fitting = (
                some
                for some in combinations(terms[: 400 // count**2], count)
                if everything == frozenset().union(*map(excluded.__getitem__, some))
            )
            if best := min(fitting, key=lambda some: len("".join(some)), default=None):
                return " and ".join(sorted(best, key=len))
    return None


_NONE = object()


def _terms(operand: str, ours: set[Any], theirs: set[Any]) -> Iterator[tuple[str, Callable[[Any], bool]]]:
    """Those that are true of all the values in the wrong steps."""
    if len(ours) == 1:
        [only] = ours
        text = f"{operand} == {only!r}" if type(only) is not bool else operand if only else f"not {operand}"
        yield text, lambda value: bool(value == only)
    if all(type(value) is int for value in ours | theirs):
        low, high = min(ours), max(ours)
        if low < high:
            yield f"{operand} >= {low}", lambda value: bool(value >= low)
            yield f"{operand} <= {high}", lambda value: bool(value <= high)
    elif len(ours) > 1 and len(others := theirs - ours) == 1:
        yield f"{operand} != {min(others)!r}", lambda value: value not in others


def _fired(game: Game, state: State, move: Move) -> set[str]:
    return {game.book.effects[index].clause for index in game.apply(state, move, Seeded(0))[1]}


def _value(game: Game, operand: str, state: State, move: Move) -> Any:
    try:
        if clause := re.fullmatch(_FIRES, operand):
            return clause[1] in _fired(game, state, move)
        value = game.evaluate(_expression(operand), state, move)
    except RulebookError:
        return _NONE
    return _NONE if isinstance(value, tuple | dict) else value


@lru_cache(maxsize=4096)
def _expression(text: str) -> Expression:
    return Expression(text, "")


@lru_cache(maxsize=256)
def _operands(book: Rulebook, name: str) -> dict[str, None]:
    """What the rows of a type of move look at: its parameters, the zones that it touches, and its rules."""
    move = book.moves[name]
    effects = [row for top in move.effects for row in top.walk()]
    attributes = {key: None for kind in book.kinds.values() for key in kind.attributes}
    found = ["player", *(param for param in move.params if param not in move.kinds)]
    found += [f"{param}.{key}" for param, kind in move.kinds.items() for key in kind.attributes]
    found += [
        key for key, field in book.fields.items() if field.shape in ("number", "choice") and not field.owned
    ]
    found += [f"fires({clause!r})" for clause in dict.fromkeys(row.clause for row in effects)]
    sources = [row.that for row in move.require] + [row.when for row in effects if row.when]
    sources += [row.tempting for row in move.require if row.tempting]
    sources += [
        place
        for row in effects
        if isinstance(row.verb, MoveCards | Draw)
        for place in (row.verb.source, row.verb.target)
    ]
    for node in (
        node for one in sources if isinstance(one.source, str) for node in ast.walk(parse(one.source))
    ):
        if isinstance(node, ast.Compare):
            found.append(f"({ast.unparse(node)})")
        elif isinstance(node, ast.Name | ast.Attribute | ast.Subscript | ast.Call):
            text = ast.unparse(node)
            found += [
                text,
                f"len({text})",
                *(f"{card}.{key}" for card in (text, f"top({text})") for key in attributes),
            ]
            found += [f"count({text}, {param})" for param in move.kinds]
    return dict.fromkeys(text for text in dict.fromkeys(found) if _sensible(book, move, text))


def _sensible(book: Rulebook, move: MoveType, text: str) -> bool:
    if re.fullmatch(_FIRES, text):
        return True
    # A card is text, so these would count its letters.
    single = "|".join(
        [*move.params, "top", *(rf".*\.{key}" for kind in book.kinds.values() for key in kind.attributes)]
    )
    if re.match(rf"(len|top|count)\(({single})\b", text):
        return False
    try:
        compiled(book, {}).check_expression(_expression(text), move.name)
    except RulebookError:
        return False
    return True
