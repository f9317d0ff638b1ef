"""A step of a game, as an engine answered it."""

from typing import NamedTuple

from tablelaw_reference import Move, State, is_over


class Step(NamedTuple):
    """A move and the engine's answer to it. A step with no move is a deal."""

    before: State | None
    move: Move | None
    accepted: bool | None
    """None if the engine skipped the move, or never answered."""
    after: State | None
    """None if the engine never answered, or gave a state that cannot be read."""
    omitted: frozenset[int] = frozenset()
    """The optional slots that the engine left out of `after`."""
    asked: tuple[str, ...] = ()
    """The queries, `legal` or `view`, that were sent to the engine since the previous step."""
    uncounted: frozenset[str] = frozenset()
    """Variables that the engine does not report, and whose values the suite can no longer work out by itself,
    because an earlier step of this game was wrong."""
    doubted: frozenset[str] = frozenset()
    """The zones and variables in which this game's loaded position had values that play may never reach.
    A difference from the tables in one of them is not held against the engine."""
    face_down: frozenset[int] = frozenset()
    """The slots in which the engine hides some cards. `before` and `after` hold guesses for those cards."""

    @property
    def move_type(self) -> str | None:
        return self.move[0] if self.move else None

    @property
    def leaves_game_over(self) -> bool:
        return self.after is not None and is_over(self.after)
