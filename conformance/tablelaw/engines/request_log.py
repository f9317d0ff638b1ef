"""Record every request and reply as JSON Lines."""

import json
import os
from typing import Any

from tablelaw_reference.errors import InputError

from tablelaw.streams import tell
from tablelaw.text import printable


def begin_traffic(path: str | os.PathLike[str]) -> str:
    """Empty the `--log` file, which every engine of a run then appends to. Return its absolute path."""
    try:
        os.makedirs(os.path.dirname(os.path.realpath(path)), exist_ok=True)
        open(path, "w").close()
    except OSError as error:
        raise InputError(f"{path}: cannot write the log: {error.strerror}") from None
    return os.path.abspath(path)


class Traffic:
    """Appends requests and replies to the `--log` file. Each line is one unbuffered write, so that no line is
    lost if tablelaw is killed, and the lines of parallel workers do not mix."""

    def __init__(self, path: str | None) -> None:
        self._path = path

    def record(self, key: str, value: Any) -> None:
        if self._path is None:
            return
        line = json.dumps({"worker": os.getpid(), key: value}, separators=(",", ":")) + "\n"
        try:
            with open(self._path, "ab", buffering=0) as file:
                file.write(line.encode())
        except OSError as error:
            # A failure to write the log must not end the run.
            tell(printable(f"warning: {self._path}: the log ends here: {error.strerror}"))
            self._path = None
