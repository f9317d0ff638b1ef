"""Show the progress of a long command on standard error."""

import sys
from math import inf
from time import monotonic
from typing import Self

from tablelaw.streams import tell

MEASURING = 4.0
"""How many seconds pass before the length of a run is estimated."""
LONG = 120.0
"""If a run is estimated to take more seconds than this, the estimate is printed."""
FIRST_LINE, LONGEST_SILENCE = 10.0, 30.0
"""When stderr is not a terminal: the seconds until the first line, and the longest gap between lines."""


class Progress:
    """On a terminal, one line that is rewritten and finally erased. Elsewhere, a line now and then.

    `advice` is printed once if the run will be long. The run is known to end within `limit` seconds.
    """

    def __init__(self, description: str, total: int = 0, advice: str = "", limit: float = inf) -> None:
        self._description, self._total, self._advice, self._limit = description, total, advice, limit
        self._terminal = bool(sys.stderr and sys.stderr.isatty())
        self._began, self._done, self._due = monotonic(), 0, 0.0 if self._terminal else FIRST_LINE

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._show("", keep=False)

    def tick(self, count: int = 1) -> None:
        self.update(self._done + count, self._total)

    def update(self, done: int, total: int) -> None:
        """Report that `done` units of `total` are finished. `total` is 0 if it is unknown."""
        self._done, seconds = done, monotonic() - self._began
        share = min(max(done / total, seconds / self._limit), 1) if total else 0
        if self._advice and share and seconds >= MEASURING:
            if (whole := seconds / share) > LONG:
                self._show(f"This will take about {whole / 60:.0f} minutes. {self._advice}", keep=True)
            self._advice = ""
        if seconds >= self._due:
            self._due = seconds + (0.1 if self._terminal else min(seconds, LONGEST_SILENCE))
            how_far = f"{int(100 * share)}%" if total else f"{done:,} done"
            self._show(f"{self._description}: {how_far} after {seconds:.0f} s", keep=False)

    def _show(self, line: str, keep: bool) -> None:
        if self._terminal:
            tell(f"\r{line:<50}", end="\n" if keep else "\r")
        elif line:
            tell(line)
