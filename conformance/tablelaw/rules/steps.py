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
    """The variables whose values are unknown: the engine omits them, and the suite has lost track of them."""
    doubted: frozenset[str] = frozenset()
    """The zones and variables that were loaded with a possibly unreachable value. They may differ freely."""
    face_down: frozenset[int] = frozenset()
    """The slots in which the engine hides some cards. `before` and `after` hold guesses for those cards."""

    @property
    def move_type(self) -> str | None:
        return self.move[0] if self.move else None

    @property
    def leaves_game_over(self) -> bool:
        return self.after is not None and is_over(self.after)
