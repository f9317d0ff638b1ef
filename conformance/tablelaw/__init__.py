"""A conformance suite for game engines. The names in `__all__` are public, and nothing else is."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tablelaw_reference import InputError

    from tablelaw.api.machine import EngineMachine
    from tablelaw.api.pytest_clauses import clause_tests
    from tablelaw.api.rules import IllegalMove, Rules
    from tablelaw.api.strategies import illegal_moves, legal_moves, positions
    from tablelaw.api.under_test import under_test
    from tablelaw.judge.result import Failure, Result
    from tablelaw.run.check import check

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
    "under_test",
]

# The public names are imported lazily, because the command and every pytest run import this package.
_HOMES = {
    "tablelaw.api.rules": ("IllegalMove", "Rules"),
    "tablelaw.run.check": ("check",),
    "tablelaw.api.machine": ("EngineMachine",),
    "tablelaw.api.pytest_clauses": ("clause_tests",),
    "tablelaw.judge.result": ("Failure", "Result"),
    "tablelaw.api.strategies": ("illegal_moves", "legal_moves", "positions"),
    "tablelaw.api.under_test": ("under_test",),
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
