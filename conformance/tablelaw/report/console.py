"""Terminal output: text without markup, and progress indicators."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from time import monotonic
from typing import IO, TYPE_CHECKING

from tablelaw.streams import tell
from tablelaw.text import printable

if TYPE_CHECKING:
    from rich.console import Console

FIRST_LINE, LONGEST_SILENCE = 10.0, 30.0
"""Without a terminal: the seconds before the first progress line, and the most between two lines."""


def console(stream: IO[str] | None = None) -> Console:
    from rich.console import Console

    class Plain(Console):
        def on_broken_pipe(self) -> None:
            # Rich would exit with status 1, which tablelaw uses to mean that the engine fails.
            raise BrokenPipeError

    return Plain(file=stream, markup=False, highlight=False, emoji=False, soft_wrap=True)


def _in_lines(description: str, total: int | None) -> Callable[..., None]:
    began, done, due = monotonic(), 0, FIRST_LINE

    def tick(n: int = 1) -> None:
        nonlocal done, due
        done += n
        if (seconds := monotonic() - began) >= due:
            due = seconds + min(seconds, LONGEST_SILENCE)
            how_far = f"{100 * done // total}%" if total else f"{done:,} done"
            with suppress(OSError):
                tell(f"{printable(description)}: {how_far} after {seconds:.0f} s")

    return tick


@contextmanager
def progress(description: str, total: int | None) -> Iterator[Callable[..., None]]:
    """Yield `tick(n=1)`, which shows progress on stderr: a temporary bar on a terminal, else plain lines."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield _in_lines(description, total)
        return
    from rich import progress as bars

    columns = (
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeElapsedColumn(),
    )
    # `auto_refresh=False` avoids a background thread, which would be unsafe when workers are forked.
    with bars.Progress(
        *columns,
        console=console(sys.stderr),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
        redirect_stderr=False,
    ) as bar:
        task, due = bar.add_task(printable(description), total=total), 0.0

        def tick(n: int = 1) -> None:
            nonlocal due
            bar.update(task, completed=bar.tasks[0].completed + n)
            if monotonic() >= due:
                bar.refresh()
                due = monotonic() + 0.1

        yield tick
