"""Say why a row refuses a move, by filling in the row's `reason` template from the position."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from tablelaw_reference import Condition, Expression, Move, Reading, RulebookError, State
from tablelaw_reference.errors import known

from tablelaw.compiled.game import Game
from tablelaw.rulebook import Rulebook
from tablelaw.rules.moves import witnesses
from tablelaw.rules.position_text import card_text
from tablelaw.rules.wording import headline, value_text
from tablelaw.text import printable

_PLACEHOLDER = re.compile(r"\{([^{}|]+)(?:\|([^{}]+))?\}")
"""Matches `{expression}` or `{expression|words}`. The words are used when there is no position."""


def reason(game: Game, state: State, move: Move, row: Condition) -> str:
    """Say why `row` refuses `move`. For a row with no `reason`, this is the first sentence of its clause."""
    return reasons(game, state, move, row)[0]


def reasons(game: Game, state: State, move: Move, row: Condition) -> list[str]:
    """Like `reason`, but with one sentence for each legal move that fits the row's `witness`."""

    def filled(text: str, subject: Move) -> str:
        def said(found: re.Match[str]) -> str:
            return _said(game.book, game.evaluate(_expression(found, row), state, subject))

        return printable(_PLACEHOLDER.sub(said, text))

    # A faulty engine's state may be one in which the placeholders have no value.
    with suppress(RulebookError):
        if row.reason and (
            subjects := witnesses(game, state, row, game.legal(state)) if row.witness else [move]
        ):
            return [filled(row.reason, subject) for subject in subjects]
    return [headline(game.book, row.clause, {**game.options, **game.fixed})]


def in_words(book: Rulebook, row: Condition, options: Reading | None = None) -> str:
    """Describe in general words, with no position, when a row refuses a move."""
    reading = book.defaults | dict(options or {})

    def general(found: re.Match[str]) -> str:
        name = found[1].strip()
        return found[2] or (value_text(reading[name]) if name in reading else name.upper())

    if not row.reason:
        return printable(f"it does not hold that {row.that.source}")
    return printable(_PLACEHOLDER.sub(general, row.reason))


def reason_expressions(book: Rulebook) -> Iterator[tuple[Expression, str]]:
    """Yield each expression of a `reason` or `witness`, with the move type whose parameters it can use."""
    for name, move_type in book.moves.items():
        for row in move_type.require:
            seen = name
            if row.witness:
                seen = known(row.witness[0], book.moves, "move", row.place)
                yield row.witness[1], seen
            yield from ((_expression(found, row), seen) for found in _PLACEHOLDER.finditer(row.reason or ""))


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
