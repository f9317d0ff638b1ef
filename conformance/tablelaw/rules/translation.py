"""Translate a move for an engine that has the same position with other card spellings or pile order."""

from typing import Any

from tablelaw_reference import Move, State

from tablelaw.compiled.game import Game
from tablelaw.rulebook import Rulebook
from tablelaw.rules.compare import census
from tablelaw.rules.moves import carry, outside


def without_optional(book: Rulebook, state: State) -> State:
    """The state without the optional attributes of its cards."""

    def plain(value: Any, cards: dict[str, str]) -> Any:
        return (
            tuple(plain(inner, cards) for inner in value) if type(value) is tuple else value and cards[value]
        )

    def record(value: Any, holds: Any) -> Any:
        pairs = zip(value, holds.values(), strict=True)
        return tuple(plain(v, kind.plain) if kind else v for v, kind in pairs)

    return tuple(
        plain(value, slot.field.kind.plain)
        if slot.field.kind
        else record(value, slot.field.parts)
        if slot.field.shape == "record" and value
        else value
        for slot, value in zip(book.slots, state, strict=True)
    )


def translated(game: Game, move: Move, old: State, new: State) -> Move:
    """The move in state `new` that corresponds most closely to `move` in state `old`."""
    if old == new:
        return move
    book, move_type = game.book, game.book.moves[move[0]]
    move = (
        carry(game, move, old, new)
        or carry(game, move, without_optional(book, old), without_optional(book, new))
        or move
    )
    for param, kind in move_type.kinds.items():
        at, present = move_type.position(param), census(book, kind, new)
        if present.keys() != census(book, kind, old).keys() and not outside(game, new, move):
            twins = [card for card in sorted(present) if kind.plain[card] == kind.plain[move[at]]]
            moves = [(*move[:at], card, *move[at + 1 :]) for card in twins]
            # If `new` has at least as many copies of the card as `old`, its spelling has not changed.
            if present[move[at]] < census(book, kind, old)[move[at]]:
                move = min(moves, key=lambda one: len(game.objections(new, one)), default=move)
    return move
