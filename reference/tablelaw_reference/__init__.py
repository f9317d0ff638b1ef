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
    State,
    Tables,
    is_over,
    result_of,
    winner_of,
)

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
    "RulebookError",
    "Seeded",
    "State",
    "Tables",
    "is_over",
    "result_of",
    "winner_of",
]
