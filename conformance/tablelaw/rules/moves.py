"""Inspect moves: which parameters name piles, and which moves every correct engine must answer alike."""

import ast
from collections.abc import Collection
from functools import lru_cache

from tablelaw_reference import Interpreter, RulebookError
from tablelaw_reference.model import Condition, Effect, Expression, Move, MoveType, State
from tablelaw_reference.syntax import parse

from tablelaw.rulebook import Rulebook
from tablelaw.rules.compare_states import replaced


@lru_cache(maxsize=256)
def pile_params(move_type: MoveType) -> dict[int, Expression]:
    """Find the parameters that choose a pile. Map each one's index in the move tuple to its row zone."""
    found = {}
    for name, domain in move_type.params.items():
        # Such a parameter is declared as `slots(ZONE)` or `piles(ZONE)`.
        match parse(domain.source) if isinstance(domain.source, str) else None:
            case ast.Call(func=ast.Name(id="slots" | "piles"), args=[row]):
                found[move_type.position(name)] = Expression(ast.unparse(row), domain.place)
    return found


@lru_cache(maxsize=256)
def family(book: Rulebook, name: str) -> str:
    """Return the first move type that has a `shared` row in common with the type `name`, or else `name`.
    The first such type may be `name` itself."""
    rows = {row.origin for row in book.moves[name].require if row.section == "require"}
    return next(
        (other.name for other in book.moves.values() if any(row.origin in rows for row in other.require)),
        name,
    )


@lru_cache(maxsize=1024)
def first_like(book: Rulebook, row: Condition) -> Condition:
    """The first row, of any move type, with the same clause and the same condition as `row`."""
    rows = book.conditions.values()
    return next(one for one in rows if (one.clause, one.that.source) == (row.clause, row.that.source))


@lru_cache(maxsize=256)
def optional_rows(move_type: MoveType) -> list[Effect]:
    return [row for top in move_type.effects for row in top.walk() if row.optional]


def legal_moves(game: Interpreter, state: State) -> list[Move]:
    """The legal moves, or an empty list if the tables cannot be evaluated in this state."""
    try:
        return game.legal(state)
    except RulebookError:
        return []


def witnesses(game: Interpreter, state: State, row: Condition, legal: list[Move]) -> list[Move]:
    """Return the legal moves that match the row's `witness`. The row refuses a move because these exist."""
    assert row.witness
    name, wanted = row.witness
    return [move for move in legal if move[0] == name and game.evaluate(wanted, state, move)]


def alike_but_for(game: Interpreter, state: State, move: Move, params: Collection[str]) -> list[Move]:
    """The legal moves that equal `move` in everything except, possibly, the parameters `params`."""
    free = set(map(game.book.moves[move[0]].position, params))
    kept = [at for at in range(len(move)) if at not in free]
    return [
        other
        for other in legal_moves(game, state)
        if other[0] == move[0] and all(other[at] == move[at] for at in kept)
    ]


def named_rows(game: Interpreter, state: State, move: Move) -> dict[int, tuple[tuple[str, ...], ...]]:
    """For each parameter that chooses a pile, map its index in `move` to the piles that it chooses among."""
    move_type = game.book.moves[move[0]]
    return {at: game.evaluate(row, state, move) for at, row in pile_params(move_type).items()}


def outside(game: Interpreter, state: State, move: Move) -> str | None:
    """The first parameter whose value is outside its domain, such as a square off the grid, or None."""
    move_type = game.book.moves[move[0]]
    for name, source in move_type.params.items():
        if name not in move_type.kinds:
            value = move[move_type.position(name)]
            domain = game.evaluate(source, state, move)
            if not any(value == known and type(value) is type(known) for known in domain):
                return name
    return None


def canonical(game: Interpreter, state: State, move: Move) -> Move:
    """Normalise a move. Empty piles are interchangeable, so use the first one in place of any other."""
    values = list(move)
    for at, row in named_rows(game, state, move).items():
        if type(move[at]) is int and 0 <= move[at] < len(row) and not row[move[at]]:
            values[at] = row.index(())
    return tuple(values)


def carry(game: Interpreter, move: Move, old: State, new: State) -> Move | None:
    """Adapt a move in state `old` to `new`, which has the same piles in another order, by changing the
    move's pile indexes. Return None if a pile that the move names is missing from either state."""
    values, rows = list(move), named_rows(game, new, move)
    for at, row in named_rows(game, old, move).items():
        if type(move[at]) is not int or not 0 <= move[at] < len(row) or row[move[at]] not in rows[at]:
            return None
        if rows[at][:-1][move[at] : move[at] + 1] != (row[move[at]],):
            values[at] = rows[at].index(row[move[at]])
    return tuple(values)


def corrected(game: Interpreter, state: State, move: Move) -> Move | None:
    """Return a legal move that equals `move` except in its `redundant` parameters, or None."""
    move_type = game.book.moves[move[0]]
    ignored = {move_type.position(name) for name in move_type.redundant}
    for legal in game.legal(state) if ignored else ():
        if legal[0] == move[0] and all(legal[at] == move[at] for at in range(len(move)) if at not in ignored):
            return legal
    return None


def fair(game: Interpreter, state: State, move: Move, plain: bool = False) -> bool:
    """Whether every correct engine must refuse this illegal move.

    An engine may ignore `redundant` parameters, so it may accept a move that is wrong only in those.
    With `plain`, it may also accept one that is wrong only in a card's optional attributes, such as its suit.
    """
    if corrected(game, state, move):
        return False
    move_type = game.book.moves[move[0]]
    for param, kind in move_type.kinds.items() if plain else ():
        at = move_type.position(param)
        twins = (card for card in kind.cards if kind.plain[card] == kind.plain[move[at]])
        if any(not game.objections(state, replaced(move, at, card)) for card in twins):
            return False
    return True


def fair_to_ask(game: Interpreter, state: State, move: Move) -> bool:
    """Whether every correct engine must accept or refuse this move just as the tables do."""
    return not outside(game, state, move) and (not game.objections(state, move) or fair(game, state, move))


def objection(game: Interpreter, state: State, move: Move) -> str | None:
    """The first clause that a move breaks."""
    if outside(game, state, move):
        return game.book.moves[move[0]].clause
    return next((row.clause for row in game.objections(state, move)), None)
