"""Warn early that a check will take long, and show the elapsed part of a time budget as progress."""

from collections.abc import Callable
from time import monotonic

from tablelaw.streams import tell

MEASURING = 4.0
"""How many seconds of play to measure before estimating the length of the run."""
LONG = 120.0

Update = Callable[[int, int], None]
"""A progress callback, which takes the amount of work done and the total amount."""


def with_time_estimate(update: Update, jobs: int) -> Update:
    began: float | None = None
    measured = False

    def watched(done: int, total: int) -> None:
        nonlocal began, measured
        began = began or monotonic()
        if not measured and done and (seconds := monotonic() - began) >= MEASURING:
            measured = True
            if (whole := seconds * total / done / jobs) > LONG:
                advice = "--max-time SECONDS sets a budget, and --jobs N shares the work."
                said = f"At this engine's speed the run will take about {whole / 60:.0f} minutes. {advice}"
                tell(said)
        update(done, total)

    return watched


def against_the_clock(update: Update, seconds: float) -> Update:
    began = monotonic()

    def timed(done: int, total: int) -> None:
        update(int(100 * max(done / total, (monotonic() - began) / seconds)), 100)

    return timed
