"""A conformance suite for game engines. The names in `__all__` are public, and nothing else is."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tablelaw_reference import InputError

    from tablelaw.api import IllegalMove, Rules
    from tablelaw.checking import check
    from tablelaw.machine import EngineMachine
    from tablelaw.pytest_clauses import clause_tests
    from tablelaw.result import Failure, Result
    from tablelaw.strategies import illegal_moves, legal_moves, positions

__all__ = [
    "EngineMachine",
    "Failure",
    "IllegalMove",
    "InputError",
    "Result",
    "Rules",
    "check",
    "clause_tests",
    "illegal_moves",
    "legal_moves",
    "positions",
]

# Imported on first use: the command and every pytest run import this package.
_HOMES = {
    "tablelaw.api": ("IllegalMove", "Rules"),
    "tablelaw.checking": ("check",),
    "tablelaw.machine": ("EngineMachine",),
    "tablelaw.pytest_clauses": ("clause_tests",),
    "tablelaw.result": ("Failure", "Result"),
    "tablelaw.strategies": ("illegal_moves", "legal_moves", "positions"),
    "tablelaw_reference": ("InputError",),
}


def __dir__() -> list[str]:
    return list(__all__)


if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(home), name)
        raise AttributeError(f"module 'tablelaw' has no attribute {name!r}")
