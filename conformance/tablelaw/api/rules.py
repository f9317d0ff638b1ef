"""The `Rules` class, which plays a game by its rulebook, with states and moves as JSON."""

import os
from collections.abc import Mapping
from random import Random
from typing import Any

from tablelaw_reference import InputError, Move, Seeded, State

from tablelaw.compiled.game import game_for
from tablelaw.rules.json_codec import Codec
from tablelaw.rules.loading import load_rulebook
from tablelaw.rules.moves import outside
from tablelaw.rules.options import settings
from tablelaw.rules.refusal_reasons import reason

Json = dict[str, Any]


class IllegalMove(ValueError):
    """`clauses` lists the clauses that the move breaks, in table order. `reason` explains the first."""

    def __init__(self, clauses: list[str], reason: str | None = None) -> None:
        super().__init__(clauses)
        self.clauses, self.reason = clauses, reason

    def __str__(self) -> str:
        return f"the move breaks {', '.join(self.clauses)}" + (f": {self.reason}" if self.reason else "")


class Rules:
    """A game's rules. `game` is an id or a rulebook's folder. Options that are not given have defaults.

    The object holds no position, and never modifies a state. It reads any spelling of a card, and writes
    the usual one. Raises InputError for a wrong name or value, or a malformed state or move.
    """

    def __init__(
        self,
        game: str | os.PathLike[str],
        *,
        profile: str | None = None,
        options: Mapping[str, Any] | None = None,
    ) -> None:
        book = load_rulebook(os.fspath(game))
        self._game = game_for(book, settings(book, profile, options))
        self._reader, self._writer = Codec(self._game.book), Codec(self._game.book)

    def __repr__(self) -> str:
        book = self._game.book
        changed = {name: value for name, value in self.options.items() if value != book.options[name].default}
        return f"Rules({book.reference!r}, options={changed})"

    @property
    def options(self) -> dict[str, Any]:
        """Every option with its value."""
        return dict(self._game.fixed)

    def deal(self, seed: int | Random = 0) -> Json:
        """The opening state."""
        return self._writer.write_state(self._game.deal(Seeded(seed))[0])

    def legal(self, state: Json) -> list[Json]:
        return list(map(self._writer.write_move, self._game.legal(self._reader.read_state(state))))

    def objections(self, state: Json, move: Json) -> list[str]:
        """The clauses that a move breaks, in table order; none if it is legal."""
        rows = self._game.objections(*self._read(state, move))
        return list(dict.fromkeys(row.clause for row in rows))

    def reason(self, state: Json, move: Json) -> str | None:
        """Why a move is refused, in words; None if it is legal."""
        position, parsed = self._read(state, move)
        rows = self._game.objections(position, parsed)
        return reason(self._game, position, parsed, rows[0]) if rows else None

    def apply(self, state: Json, move: Json, seed: int | Random = 0) -> Json:
        """The state after a move. `seed` decides any random draws. Raises IllegalMove."""
        if clauses := self.objections(state, move):
            raise IllegalMove(clauses, self.reason(state, move))
        return self._writer.write_state(self._game.apply(*self._read(state, move), Seeded(seed))[0])

    def view(self, state: Json, player: int) -> Json:
        """The state with None for each card that is hidden from a player."""
        if player not in range(self._game.book.players):
            raise InputError(f"there is no player {player!r}")
        return self._writer.write_state(self._game.view(self._reader.read_state(state), player))

    def violations(self, state: Json) -> list[str]:
        """The clauses whose invariants a state breaks."""
        rows = self._game.violations(self._reader.read_state(state))
        return list(dict.fromkeys(row.clause for row in rows))

    def _read(self, state: Json, move: Json) -> tuple[State, Move]:
        position, parsed = self._reader.read_state(state), self._reader.read_move(move)
        if param := outside(self._game, position, parsed):
            raise InputError(f"move.{param}: there is no {move[param]!r} in this position")
        return position, parsed
