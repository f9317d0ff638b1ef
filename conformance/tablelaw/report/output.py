"""Write a report to a file, or for `-` to standard output."""

import json
import os
import sys
from typing import Any

from tablelaw.files import write_text


def write_json(data: Any, path_or_dash: str | os.PathLike[str]) -> None:
    """Write to a file, or for `-` to standard output. The text is ASCII, so any encoding keeps it."""
    write_output(json.dumps(data, indent=2) + "\n", path_or_dash)


def write_output(text: str, path_or_dash: str | os.PathLike[str]) -> None:
    """Write to a file, or for `-` to standard output."""
    if path_or_dash == "-":
        sys.stdout.write(text)
    else:
        write_text(path_or_dash, text)
