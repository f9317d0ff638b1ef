"""Translate a move for an engine that has the same position with other card spellings or pile order."""

from typing import Any

from tablelaw_reference import Move, State

from tablelaw.compiled.game import Game
from tablelaw.rulebook import Rulebook
from tablelaw.rules.compare_states import census, replaced
from tablelaw.rules.moves import carry, outside


def without_optional(book: Rulebook, state: State) -> State:
    """Strip the optional attributes, such as suits, from every card in a state."""

    def plain(value: Any) -> Any:
        return tuple(map(plain, value)) if type(value) is tuple else book.plain_cards.get(value, value)

    pairs = zip(book.slots, state, strict=True)
    return tuple(plain(value) if slot.field.kind or slot.field.parts else value for slot, value in pairs)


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
            moves = [replaced(move, at, card) for card in twins]
            # Switch to a card that differs only in optional attributes, such as the suit, but only if `new`
            # has fewer copies of the move's card than `old` has.
            if present[move[at]] < census(book, kind, old)[move[at]]:
                move = min(moves, key=lambda one: len(game.objections(new, one)), default=move)
    return move
