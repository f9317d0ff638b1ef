"""The reference interpreter of rule tables. It knows no game. The public API is in `tablelaw`."""

from .chance import Chance, Seeded
from .errors import InputError, RulebookError
from .interpreter import Interpreter
from .model import (
    Condition,
    Effect,
    Expression,
    Move,
    Reading,
    Row,
    Rulebook,
    State,
    is_over,
    result_of,
    winner_of,
)
from .options import parse_options

__all__ = [
    "Chance",
    "Condition",
    "Effect",
    "Expression",
    "InputError",
    "Interpreter",
    "Move",
    "Reading",
    "Row",
    "Rulebook",
    "RulebookError",
    "Seeded",
    "State",
    "is_over",
    "parse_options",
    "result_of",
    "winner_of",
]
