"""Say why a row refuses a move: its `reason`, filled in from the position."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from tablelaw_reference import Condition, Expression, Move, Reading, RulebookError, State
from tablelaw_reference.errors import known

from tablelaw.compiled.game import Game
from tablelaw.rulebook import Rulebook
from tablelaw.rules.drawing import card_text
from tablelaw.rules.wording import headline, value_text
from tablelaw.text import printable

_PLACEHOLDER = re.compile(r"\{([^{}|]+)(?:\|([^{}]+))?\}")
"""An expression, and perhaps the words that stand for it where there is no position."""


def reason(game: Game, state: State, move: Move, row: Condition) -> str:
    """Why `row`, which `move` breaks, refuses it. A row that gives no reason quotes its clause."""
    return reasons(game, state, move, row)[0]


def reasons(game: Game, state: State, move: Move, row: Condition) -> list[str]:
    """The same, with one for each move that is a witness."""

    def filled(text: str, subject: Move) -> str:
        def said(found: re.Match[str]) -> str:
            return _said(game.book, game.evaluate(_expression(found, row), state, subject))

        return printable(_PLACEHOLDER.sub(said, text))

    # A faulty engine's state may be one in which the placeholders have no value.
    with suppress(RulebookError):
        if row.reason and (subjects := _subjects(game, state, move, row)):
            return [filled(row.reason, subject) for subject in subjects]
    return [headline(game.book, row.clause, {**game.options, **game.fixed})]


def in_words(book: Rulebook, row: Condition, options: Reading | None = None) -> str:
    """When a row refuses a move, in any position."""
    reading = book.defaults | dict(options or {})

    def general(found: re.Match[str]) -> str:
        name = found[1].strip()
        return found[2] or (value_text(reading[name]) if name in reading else name.upper())

    if not row.reason:
        return printable(f"it does not hold that {row.that.source}")
    return printable(_PLACEHOLDER.sub(general, row.reason))


def reason_expressions(book: Rulebook) -> Iterator[tuple[Expression, str]]:
    """Those in all reasons, each with the type of move whose parameters it sees."""
    for name, move_type in book.moves.items():
        for row in move_type.require:
            seen = name
            if row.witness:
                seen = known(row.witness[0], book.moves, "move", row.place)
                yield row.witness[1], seen
            yield from ((_expression(found, row), seen) for found in _PLACEHOLDER.finditer(row.reason or ""))


def _subjects(game: Game, state: State, move: Move, row: Condition) -> list[Move]:
    """The moves whose parameters the reason may speak of."""
    if not row.witness:
        return [move]
    name, wanted = row.witness
    return [one for one in game.legal(state) if one[0] == name and game.evaluate(wanted, state, one)]


def _expression(found: re.Match[str], row: Condition) -> Expression:
    return Expression(found[1].strip(), row.place)


def _said(book: Rulebook, value: Any) -> str:
    if isinstance(value, tuple):
        return " or ".join(_said(book, item) for item in value) or "nothing"
    if isinstance(value, bool):
        return "yes" if value else "no"
    kind = next(
        (kind for kind in book.kinds.values() if isinstance(value, str) and value in kind.cards), None
    )
    return card_text(kind, value) if kind else "nothing" if value is None else str(value)
