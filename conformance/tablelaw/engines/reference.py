"""The interpreter as an engine with every feature."""

from typing import Any

from tablelaw_reference import Interpreter, Reading, Seeded

from tablelaw.compiled.game import game_for
from tablelaw.rulebook import Rulebook
from tablelaw.rules.json_codec import Codec
from tablelaw.rules.moves import outside


class ReferenceEngine:
    """Plays a rulebook under `options` and the defaults. With `plain`, it uses no compiled code."""

    name = "reference"
    seeded = True

    def __init__(self, book: Rulebook, options: Reading | None = None, plain: bool = False) -> None:
        book = book.under(options or {})
        self.options = book.defaults | dict(options or {})
        self.game = Interpreter(book, self.options) if plain else game_for(book, options)
        self._codec = Codec(book)
        self.new(0)

    def new(self, seed: int) -> None:
        self._chance = Seeded(seed)
        self.position, _ = self.game.deal(self._chance)

    def state(self) -> dict[str, Any]:
        return self._codec.write_state(self.position)

    def apply(self, move: dict[str, Any]) -> bool:
        parsed = self._codec.read_move(move)
        if outside(self.game, self.position, parsed) or self.game.objections(self.position, parsed):
            return False
        self.position, _ = self.game.apply(self.position, parsed, self._chance)
        return True

    def load(self, state: dict[str, Any]) -> None:
        self.position = self._codec.read_state(state)

    def legal(self) -> list[dict[str, Any]]:
        return [self._codec.write_move(move) for move in self.game.legal(self.position)]

    def view(self, player: int) -> dict[str, Any]:
        return self._codec.write_state(self.game.view(self.position, player))
