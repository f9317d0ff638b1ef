"""Write to standard streams that may be closed or full."""

import os
import sys
from contextlib import suppress
from typing import TextIO


def tell(line: str, end: str = "\n") -> None:
    """Print a line to standard error. A failure to write it is ignored, so that the run goes on."""
    if sys.stderr:
        try:
            print(line, end=end, file=sys.stderr, flush=True)
        except OSError:
            abandon(sys.stderr)


def abandon(stream: TextIO) -> None:
    """Redirect a broken stream to the null device, so that Python's flush at exit does not complain."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
