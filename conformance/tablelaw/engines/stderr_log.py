"""Keeps an engine's last output, in constant memory and safe to show."""

import io
from collections import deque

from tablelaw.text import printable

LINES = 20  # LINES and WIDTH bound the output that is kept. The terminal report shows only LOG_LINES of it.
WIDTH = 400


def excerpt(text: str, width: int = WIDTH) -> str:
    return printable(text[:width]).rstrip() + ("..." if len(text) > width else "")


class Log(io.BufferedIOBase):
    """A binary stream that keeps only its last LINES lines, each truncated."""

    # Bytes kept per line: WIDTH characters of up to 4 UTF-8 bytes each, and one character more, so that
    # `excerpt` can tell that the line was cut.
    _KEPT = 4 * (WIDTH + 1)

    def __init__(self) -> None:
        self._lines: deque[bytes] = deque(maxlen=LINES)
        self._unfinished = b""

    def writable(self) -> bool:
        return True

    def write(self, data: bytes, /) -> int:  # type: ignore[override]
        *lines, rest = (self._unfinished + data).rsplit(b"\n", LINES + 1)
        for line in lines[-LINES:]:
            self.add(line)
        self._unfinished = rest[: self._KEPT]
        return len(data)

    def add(self, line: bytes) -> None:
        """Add a whole line, such as a line of standard output that is not a reply. An unfinished line from
        `write` is left intact."""
        if line.strip():
            self._lines.append(line[: self._KEPT])

    def last(self) -> tuple[str, ...]:
        lines = (excerpt(line.decode(errors="replace")) for line in (*self._lines, self._unfinished))
        return tuple(filter(None, lines))[-LINES:]
