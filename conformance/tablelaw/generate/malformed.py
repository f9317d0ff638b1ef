"""Moves that the game's schema or a parameter's domain refuses. Each is a legal move with one flaw."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from tablelaw_reference import Move, State

from tablelaw.compiled.game import Game
from tablelaw.rules.codec import Codec


class Malformed(NamedTuple):
    key: str
    how: str
    """What is wrong with the key's value, such as `too-low`. It becomes part of the failure's id."""
    data: dict[str, Any]


def malformed(game: Game, codec: Codec, state: State, move: Move) -> Iterator[Malformed]:
    """Corrupt each key of a move, but leave `redundant` ones alone and never omit one with a default."""
    move_type, data = game.book.moves[move[0]], codec.write_move(move)
    for key, value in data.items():
        if key in move_type.redundant:
            continue
        wrong: dict[str, Any] = {"wrong-type": [value]}
        if key == "type" or key in move_type.kinds or type(value) is not int:
            wrong["unknown"] = "?"
        else:
            source = move_type.params.get(key)
            domain = game.evaluate(source, state, move) if source else range(game.book.players)
            numbers = [one for one in domain if type(one) is int]
            wrong |= {"too-low": min(numbers) - 1, "too-high": max(numbers) + 1, "fraction": value + 0.5}
        yield from (Malformed(key, how, data | {key: corrupt}) for how, corrupt in wrong.items())
        if key not in move_type.defaults:
            yield Malformed(key, "missing", {other: kept for other, kept in data.items() if other != key})
