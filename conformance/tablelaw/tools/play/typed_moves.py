"""Parse a move as a person types it, and format a move in the same notation."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from tablelaw_reference import InputError, Move, State
from tablelaw_reference.errors import suggestion
from tablelaw_reference.model import Kind, MoveType, Slot

from tablelaw.compiled.game import Game
from tablelaw.rulebook import Rulebook
from tablelaw.rules.compare_states import census, is_plain, replaced
from tablelaw.rules.json_codec import Codec
from tablelaw.rules.moves import canonical, outside
from tablelaw.rules.position_text import card_text

TRUTHS = {"yes": True, "y": True, "true": True, "no": False, "n": False, "false": False}


class UnknownMove(InputError):
    """The first word names no type of move."""


@lru_cache(maxsize=16)
def short_names(book: Rulebook) -> dict[str, str]:
    """Abbreviate each move type to its initials, or else to its shortest unambiguous prefix."""

    def initials(name: str) -> str:
        return "".join(word[:1] for word in re.split(r"[_-]", name.lower()))

    def shortest(name: str) -> str:
        others = [other.lower() for other in book.moves if other != name]
        tries = [initials(name)] if len(initials(name)) > 1 else []
        tries += [name.lower()[:end] for end in range(1, len(name))]
        free = (t for t in tries if not any(o.startswith(t) or initials(o) == t for o in others))
        return next(free, name.lower())

    return {name: shortest(name) for name in book.moves}


def asked(move_type: MoveType) -> list[str]:
    """List the parameters that a person types. Those marked `redundant` are worked out from the others."""
    return [name for name in move_type.params if name not in move_type.redundant]


def spelled(book: Rulebook, move: Move, short: bool = True) -> str:
    move_type = book.moves[move[0]]
    values = [move[move_type.position(name)] for name in asked(move_type)]
    words = [("yes" if value else "no") if isinstance(value, bool) else str(value) for value in values]
    return " ".join([short_names(book)[move[0]] if short else move[0], *words])


def usage(book: Rulebook, name: str) -> str:
    return " ".join([short_names(book)[name], *(param.upper() for param in asked(book.moves[name]))])


def distinct_moves(game: Game, state: State) -> list[Move]:
    """List the legal moves, merging moves that differ only in which empty pile they name."""
    return list(dict.fromkeys(canonical(game, state, move) for move in game.legal(state)))


def read_typed(game: Game, state: State, words: Sequence[str], allowed: Sequence[Move] | None = None) -> Move:
    """Parse words as a move, legal or not. The last parameters may be omitted if only one legal move fits.

    If `allowed` is given, it is used in place of the legal moves. If none of its moves fits the words,
    `_nearest` fills in the omitted parameters, as long as none of them is a card.
    """
    book = game.book
    move_type = book.moves[_type(book, words[0].lower())]
    names = list(move_type.params) if len(words) - 1 == len(move_type.params) else asked(move_type)
    wrong = InputError(f"Type it as: {usage(book, move_type.name)}")
    if len(words) - 1 > len(names):
        raise wrong
    typed = dict(zip(names, words[1:], strict=False))
    given = {name: _value(book, move_type, name, word) for name, word in typed.items()}

    for name, kind in move_type.kinds.items():
        # The position's cards may lack the optional attributes that were typed in the move.
        if name in given and is_plain(kind, census(book, kind, state)):
            given[name] = list(dict.fromkeys(kind.plain[card] for card in given[name]))

    def fits(move: Move, given: dict[str, Any]) -> bool:
        return move[0] == move_type.name and all(
            actual in value if name in move_type.kinds else value == actual
            for name, value in given.items()
            for actual in [move[move_type.position(name)]]
        )

    defaults = {
        name: cards_meant(book, move_type.kinds[name], str(value)) if name in move_type.kinds else value
        for name, value in move_type.defaults.items()
        if name in names and name not in given and (value is not None or name not in move_type.kinds)
    }
    full = defaults | given
    legal = [move for move in (game.legal(state) if allowed is None else allowed) if fits(move, full)]
    for name, kind in move_type.kinds.items():
        cards = list(dict.fromkeys(move[move_type.position(name)] for move in legal))
        if name in typed and len({kind.plain[card] for card in cards}) > 1:
            raise InputError(f"{typed[name]} could be {' or '.join(cards)}.")
    if legal and (len(full) == len(names) or len({canonical(game, state, move) for move in legal}) == 1):
        return legal[0]
    missing = set(names) - full.keys()
    if missing and (legal or allowed is None or missing & move_type.kinds.keys()):
        raise wrong
    return _nearest(game, state, move_type, full)


def _nearest(game: Game, state: State, move_type: MoveType, given: dict[str, Any]) -> Move:
    """Fill in the rest of an illegal move so that it passes as many `require` rows as it can.
    The move is then refused for what the person typed, and not for what was filled in."""
    values = (None if name in move_type.kinds else given.get(name) for name in move_type.params)
    moves: list[Move] = [(move_type.name, state[game.book.turn], *values)]
    for name, source in move_type.params.items():
        at, kind = move_type.position(name), move_type.kinds.get(name)
        if kind:
            cards = given.get(name, kind.cards)
            moves = [replaced(move, at, card) for move in moves for card in cards]
            continue
        domain = game.evaluate(source, state, moves[0])
        if name not in given:
            moves = [replaced(move, at, value) for move in moves for value in domain]
        if not moves or (
            name in given and not any(given[name] == v and type(given[name]) is type(v) for v in domain)
        ):
            known = ", ".join(map(str, domain))
            raise InputError(
                f"{name.upper()} is one of {known}." if known else f"There is no {name.upper()} to name."
            )

    def nearness(move: Move) -> tuple[int, int]:
        rows = game.objections(state, move)
        return (move_type.require.index(rows[0]) if rows else len(move_type.require)), -len(rows)

    return max((move for move in moves if not outside(game, state, move)), key=nearness, default=moves[0])


def _type(book: Rulebook, word: str) -> str:
    exact = [name for name, short in short_names(book).items() if word in (short, name.lower())]
    names = exact or [name for name in book.moves if name.lower().startswith(word.replace("-", "_"))]
    if len(names) > 1:
        raise InputError(f"{word} could be {' or '.join(names)}.")
    if not names:
        raise UnknownMove(f"{word[:40]} is no move.{suggestion(word, book.moves)}")
    return names[0]


@lru_cache(maxsize=256)
def cards_meant(book: Rulebook, kind: Kind, word: str, slot: Slot | None = None) -> list[str]:
    """List the cards that a word names.
    If it names none, list every card whose spelling or displayed text starts with the word."""
    spelling = _codec(book).spellings[slot.index] if slot else _codec(book).kinds[kind.name]
    try:
        card = spelling.one(word)
    except InputError:
        texts = [*spelling.allowed.items(), *((card_text(kind, card), card) for card in kind.cards)]
        whole = [card for text, card in texts if text.lower() == word.lower()]
        if begun := whole or [card for text, card in texts if text.lower().startswith(word.lower())]:
            return list(dict.fromkeys(begun))
        raise
    return [card, *(other for other in kind.cards if other != card == kind.plain[other])]


@lru_cache(maxsize=16)
def _codec(book: Rulebook) -> Codec:
    return Codec(book)


def _value(book: Rulebook, move_type: MoveType, name: str, word: str) -> Any:
    """Parse one parameter. For a card parameter, return a list of every card that the word may mean."""
    if name in move_type.kinds:
        return cards_meant(book, move_type.kinds[name], word)
    source = str(move_type.params[name].source)
    if re.search(r"\b(True|False)\b", source) and word.lower() in TRUTHS:
        return TRUTHS[word.lower()]
    return int(word) if re.fullmatch(r"-?[0-9]{1,18}", word) and f"'{word}'" not in source else word
