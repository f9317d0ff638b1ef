"""Print to a terminal: text as it is, and a progress bar only where one can be seen."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO, TYPE_CHECKING

from tablelaw.text import printable

if TYPE_CHECKING:
    from rich.console import Console


def console(stream: IO[str] | None = None) -> Console:
    """A console that prints text as it is, to standard output unless a stream is given."""
    from rich.console import Console

    class Plain(Console):
        def on_broken_pipe(self) -> None:
            # Rich would exit with 1, which means that the engine fails.
            raise BrokenPipeError

    return Plain(file=stream, markup=False, highlight=False, emoji=False, soft_wrap=True)


@contextmanager
def progress(description: str, total: int | None) -> Iterator[Callable[..., None]]:
    """Yields `tick(n=1)`. The bar is on standard error if that is a terminal, and leaves no trace."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda n=1: None
        return
    from time import monotonic

    from rich import progress as bars

    columns = (
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeElapsedColumn(),
    )
    # Without a thread of its own, the bar is safe beside workers that are forked.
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
