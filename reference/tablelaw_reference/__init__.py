"""The interpreter of rule tables. It knows no game. The public API is in `tablelaw`."""

from .chance import Chance, Seeded
from .codec import Codec, ShapeError
from .errors import InputError, RulebookError
from .interpreter import Game
from .loader import builtin_games, load_rulebook
from .model import Move, Reading, Row, Rulebook, State
from .options import game_for, parse_options, settings

__all__ = [
    "Chance",
    "Codec",
    "Game",
    "InputError",
    "Move",
    "Reading",
    "Row",
    "Rulebook",
    "RulebookError",
    "Seeded",
    "ShapeError",
    "State",
    "builtin_games",
    "game_for",
    "load_rulebook",
    "parse_options",
    "settings",
]
