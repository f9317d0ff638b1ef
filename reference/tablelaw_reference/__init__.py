"""The interpreter of rule tables. It knows no game. The public API is in `tablelaw`."""

from .chance import Chance, Seeded
from .errors import InputError, RulebookError
from .loader import builtin_games, read_rulebook
from .model import Move, Reading, Row, Rulebook, State
from .options import parse_options

__all__ = [
    "Chance",
    "InputError",
    "Move",
    "Reading",
    "Row",
    "Rulebook",
    "RulebookError",
    "Seeded",
    "State",
    "builtin_games",
    "parse_options",
    "read_rulebook",
]
