"""Standard streams that may be closed or full."""

import os
import sys
from contextlib import suppress
from typing import TextIO


def tell(line: str) -> None:
    """Print to standard error. A run is worth more than such a line, so it goes on if nobody can read it."""
    if sys.stderr:
        try:
            print(line, file=sys.stderr, flush=True)
        except OSError:
            abandon(sys.stderr)


def abandon(stream: TextIO) -> None:
    """Python flushes once more as it exits, and would complain then."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
