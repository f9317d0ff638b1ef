"""Get text onto a terminal safely: no escapes, no markup, and a progress bar only where one can be seen."""

from __future__ import annotations

import re
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import IO, TYPE_CHECKING

from tablelaw.engines.log import printable

if TYPE_CHECKING:
    from rich.console import Console

__all__ = ["WIDTH", "console", "counted", "fill", "joined", "printable", "progress", "wrapped"]

WIDTH = 100


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def fill(template: str, values: Mapping[str, str]) -> str:
    """Put values in for `{name}`. `str.format` would let a rulebook reach Python's attributes."""
    return re.sub(r"\{(\w+)\}", lambda match: values.get(match[1], match[0]), template)


def wrapped(text: str, lead: str = "", hang: int | None = None) -> list[str]:
    """Text after a lead. Further lines hang under its start, unless `hang` says how far in."""
    lead = printable(lead)
    lines = textwrap.wrap(
        printable(text),
        WIDTH,
        initial_indent=lead,
        subsequent_indent=" " * min(len(lead) if hang is None else hang, WIDTH * 2 // 3),
        break_long_words=False,
        break_on_hyphens=False,
    )
    return lines or [lead.rstrip()]


def joined(blocks: Iterable[list[str]]) -> str:
    """Blocks of lines with a blank line between them. Empty ones are left out."""
    return "\n\n".join("\n".join(block) for block in blocks if any(block))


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
