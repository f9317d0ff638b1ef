"""Say when a fault happens: the simplest condition that holds in its wrong steps and in no right one.

A condition is an expression of the table language on the state before a move, with the move's parameters.
It may also use `move`, which is the type of move, and `fires('CLAUSE')`.
"""

import ast
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, reduce
from itertools import combinations
from operator import or_
from typing import Any

from tablelaw_reference import Expression, Move, Rulebook, RulebookError, Seeded, State
from tablelaw_reference.errors import suggestion
from tablelaw_reference.model import Draw, MoveCards, MoveType
from tablelaw_reference.syntax import parse

from tablelaw.compiled.game import Game, compiled

ENOUGH = 10
"""Wrong steps. Fewer are told from the right ones by nonsense."""
MAX_TERMS = 3
MAX_RIGHT = 1_500

Occasion = tuple[State, Move]

_FIRES = r"""\bfires\(\s*['"]?([\w.-]+)['"]?\s*\)"""


def holds(game: Game, condition: str, state: State, move: Move | None) -> bool:
    """False too where it has no value, as on a move without a parameter that it names. No move is a deal."""
    with suppress(RulebookError):
        if not move:
            return bool(game.reference().evaluate(Expression(condition, ""), state))
        text = _filled(condition, move[0], lambda clause: clause in _fired(game, state, move))
        return bool(game.reference().evaluate(Expression(text, ""), state, move))
    return False


def mistake_in(book: Rulebook, condition: str) -> str | None:
    """Why a condition can hold of no move."""
    if unknown := set(re.findall(_FIRES, condition)) - book.clauses.keys():
        return f"unknown clause {min(unknown)}.{suggestion(min(unknown), book.clauses)}"
    mistakes = []
    for name in book.moves:
        try:
            compiled(book, {}).check_expression(Expression(_filled(condition, name, bool), ""), name)
            return None
        except RulebookError as error:
            mistakes.append(str(error).lstrip(": "))
    return mistakes[0]


def _filled(condition: str, move_type: str, fires: Callable[[str], bool]) -> str:
    text = re.sub(_FIRES, lambda found: str(fires(found[1])), condition)
    return re.sub(r"""(?<![\w.'"])move(?=\s*(==|!=|in\b|not\b))""", repr(move_type), text)


def learn(
    game: Game, wrong: Sequence[Occasion], right: Sequence[Occasion], enough: int = ENOUGH
) -> str | None:
    if len(wrong) < enough or not right:
        return None
    types = sorted({move[0] for _, move in wrong})
    # A term applies only if every type of move that goes wrong has it.
    operands = [
        text
        for text in _operands(game.book, types[0])
        if all(text in _operands(game.book, name) for name in types)
    ]
    # That two cards are alike says less than what they are, where they always are the same.
    operands = [text for text in operands if not _compares_a_constant(game, text, wrong)]
    right = right[:: len(right) // MAX_RIGHT + 1]
    # For each term that is true of every wrong step, a bit for each right step of which it is not.
    excluded: dict[str, int] = {}
    for operand in operands:
        ours = {_value(game, operand, *occasion) for occasion in wrong}
        if _NONE not in ours:
            theirs = [_value(game, operand, *occasion) for occasion in right]
            for term, test in _terms(operand, ours, set(theirs) - {_NONE}):
                excluded[term] = _bits(value is _NONE or not test(value) for value in theirs)
    excluded[f"move == {types[0]!r}" if len(types) == 1 else f"move in {types}"] = _bits(
        move[0] not in types for _, move in right
    )
    # Of terms that exclude the same steps, the shortest stays.
    terms = {bits: term for term, bits in sorted(excluded.items(), key=lambda one: -_length(one[0])) if bits}
    strongest, everything = sorted(terms, key=int.bit_count, reverse=True)[:60], (1 << len(right)) - 1
    # Each further term is a further chance for nonsense, and needs as many wrong steps again.
    for count in range(1, min(len(wrong) // enough + 1, MAX_TERMS) + 1):
        fitting = (
            sorted(map(terms.__getitem__, some), key=len)
            for some in combinations(strongest, count)
            if reduce(or_, some) == everything
        )
        if best := min(map(" and ".join, fitting), key=_length, default=None):
            return best
    return None


def _compares_a_constant(game: Game, operand: str, wrong: Sequence[Occasion]) -> bool:
    found = re.fullmatch(r"\((\w+\.\w+) == top\(.+\)", operand)
    return found is not None and len({_value(game, found[1], *occasion) for occasion in wrong}) == 1


def _length(condition: str) -> int:
    """A term that the tables have is likelier to be the fault's own than a value that its steps share."""
    return len(condition) + 8 * len(re.findall(r"""[=!<>]= ['\dN-]""", condition))


def _bits(truths: Iterable[bool]) -> int:
    return int("".join("01"[truth] for truth in truths), 2)


_NONE = object()


def _terms(operand: str, ours: set[Any], theirs: set[Any]) -> Iterator[tuple[str, Callable[[Any], bool]]]:
    """Those that are true of all the values in the wrong steps."""
    if len(ours) == 1:
        [only] = ours
        text = f"{operand} == {only!r}" if type(only) is not bool else operand if only else f"not {operand}"
        yield text, lambda value: bool(value == only)
    if all(type(value) is int for value in ours | theirs):
        if len(ours) > 1:
            # As wide as the right steps allow, so that it holds of the same fault in other games.
            low = max((value + 1 for value in theirs if value < min(ours)), default=min(ours))
            high = min((value - 1 for value in theirs if value > max(ours)), default=max(ours))
            yield f"{operand} >= {low}", lambda value: bool(value >= low)
            yield f"{operand} <= {high}", lambda value: bool(value <= high)
    elif len(ours) > 1 and len(others := theirs - ours) == 1:
        yield f"{operand} != {min(others)!r}", lambda value: value not in others


@lru_cache(maxsize=2 * MAX_RIGHT)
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
            found += [text, *(f"{text}.{key}" for key in attributes)]
            # A card is text, so these would count its letters.
            one_card = text.startswith(("top(", *(f"{name}[" for name in book.names)))
            if not (one_card or text in move.params or text.rpartition(".")[2] in attributes):
                found += [f"len({text})", *(f"top({text}).{key}" for key in attributes)]
                found += [f"count({text}, {param})" for param in move.kinds]
                found += [
                    f"({param}.{key} == top({text}).{key})" for param in move.kinds for key in attributes
                ]
    return dict.fromkeys(text for text in dict.fromkeys(found) if _sensible(book, move, text))


def _sensible(book: Rulebook, move: MoveType, text: str) -> bool:
    if re.fullmatch(_FIRES, text):
        return True
    try:
        compiled(book, {}).check_expression(_expression(text), move.name)
    except RulebookError:
        return False
    return True
