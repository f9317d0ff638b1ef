"""Share a time budget among the stages of a check."""

from contextlib import AbstractContextManager
from math import inf
from time import monotonic

from tablelaw import stopping

KNOWN_CASES, PLAY, EXAMPLES, SHRINKING, SAVING = 0.3, 0.75, 0.82, 0.93, 1.0
"""The share of the time by which each stage has ended."""


class Schedule:
    def __init__(self, seconds: float | None = None) -> None:
        self.seconds, self._began = seconds, monotonic()

    def end_of(self, stage: float) -> float:
        return inf if self.seconds is None else self._began + stage * self.seconds

    def during(self, stage: float, parts: int = 1) -> AbstractContextManager[None]:
        """Ends the block when the first of so many equal parts of what is left of a stage is spent."""
        now = monotonic()
        return stopping.until(now + (self.end_of(stage) - now) / parts)
