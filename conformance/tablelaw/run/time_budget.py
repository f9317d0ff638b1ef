"""Share a time budget among the stages of a check."""

from contextlib import AbstractContextManager
from math import inf
from time import monotonic

from tablelaw import stopping

KNOWN_CASES, PLAY, EXAMPLES, SHRINKING, SAVING = 0.3, 0.75, 0.82, 0.93, 1.0
"""The fraction of the time budget by which each stage must end."""


class Schedule:
    def __init__(self, seconds: float | None = None) -> None:
        self.seconds, self._began = seconds, monotonic()

    def end_of(self, stage: float) -> float:
        return inf if self.seconds is None else self._began + stage * self.seconds

    def during(self, stage: float, parts: int = 1) -> AbstractContextManager[None]:
        """Stop the block when the stage must end. With `parts=3`, it gets a third of the remaining time."""
        now = monotonic()
        return stopping.until(now + (self.end_of(stage) - now) / parts)
