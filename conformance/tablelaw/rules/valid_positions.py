"""Decide which states can be loaded into an engine."""

from typing import Any

from tablelaw_reference import State, is_over

from tablelaw.compiled.game import Game


def is_position(game: Game, state: State, played: bool = False, doubtful: bool = False) -> bool:
    """Whether a state can be loaded: it is unfinished, and it satisfies `invariants` and `positions`.

    `played` says that play reached the state, so the `positions` rows marked `edited` do not apply to it.
    With `doubtful`, the state may also break the rows that have a `doubtful` key.
    """
    return (
        not is_over(state)
        and all((played and row.edited) or (doubtful and row.doubtful) for row in game.unsettled(state))
        and not game.violations(state)
    )


def in_slots(row: tuple[Any, ...], slots: int) -> tuple[Any, ...]:
    """Add or drop empty piles, so that the row zone has `slots` piles if possible."""
    piles = list(row[:-1])
    while len(piles) > slots and () in piles:
        del piles[len(piles) - 1 - piles[::-1].index(())]
    return (*piles, *[()] * (slots - len(piles)), ())
