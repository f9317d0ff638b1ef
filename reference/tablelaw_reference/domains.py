"""The parameters of a move: which values they take, and which of them name piles."""

import ast
from functools import lru_cache

from .expressions import parse
from .interpreter import Game
from .model import Move, MoveType, State


@lru_cache(maxsize=256)
def pile_params(move_type: MoveType) -> dict[int, str]:
    """For each parameter that indexes a row of piles, its position in the move and that row."""
    found = {}
    for name, source in move_type.params.items():
        match parse(source) if isinstance(source, str) else None:
            case ast.Call(func=ast.Name(id="slots" | "piles"), args=[row]):
                found[move_type.position(name)] = ast.unparse(row)
    return found


def named_rows(game: Game, state: State, move: Move) -> dict[int, tuple[tuple[str, ...], ...]]:
    """The row of piles that each such parameter of a move indexes."""
    move_type = game.book.moves[move[0]]
    return {
        at: game.evaluate(row, state, move_type.data.place, move)
        for at, row in pile_params(move_type).items()
    }


def outside(game: Game, state: State, move: Move) -> str | None:
    """The first parameter with a value that the table does not give it, such as a square off the grid."""
    move_type = game.book.moves[move[0]]
    for name, source in move_type.params.items():
        if name not in move_type.kinds:
            value = move[move_type.position(name)]
            domain = game.evaluate(source, state, move_type.data.place, move)
            if not any(value == known and type(value) is type(known) for known in domain):
                return name
    return None


def canonical(game: Game, state: State, move: Move) -> Move:
    """The move with the first empty pile for whichever empty pile, or new one, it names."""
    values = list(move)
    for at, row in named_rows(game, state, move).items():
        if type(move[at]) is int and 0 <= move[at] < len(row) and not row[move[at]]:
            values[at] = row.index(())
    return tuple(values)


def carry(game: Game, move: Move, old: State, new: State) -> Move | None:
    """A move made in `old`, for a state whose piles stand in another order; None if its pile is not there."""
    values, rows = list(move), named_rows(game, new, move)
    for at, row in named_rows(game, old, move).items():
        if type(move[at]) is not int or not 0 <= move[at] < len(row) or row[move[at]] not in rows[at]:
            return None
        if rows[at][:-1][move[at] : move[at] + 1] != (row[move[at]],):
            values[at] = rows[at].index(row[move[at]])
    return tuple(values)
