"""Text, code and tables as Markdown."""

import re

from tablelaw.text import printable


def table(head: list[str], rows: list[list[str]]) -> list[str]:
    cells = [[cell.replace("|", "\\|") for cell in row] for row in [head, ["---"] * len(head), *rows]]
    return [f"| {' | '.join(row)} |" for row in cells]


def escaped(text: str) -> str:
    """Escape text so that Markdown shows it literally. An underscore inside a word needs no escape."""
    text = re.sub(r"[\\`*<>\[\]&~#]|(?<!\w)_|_(?!\w)", r"\\\g<0>", printable(text).strip())
    return re.sub(r"^(\d*)([-+.)])(?=\s|-)", r"\1\\\2", text)


def code(text: str) -> str:
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    gap = " " * (len(fence) > 1)
    return f"{fence}{gap}{text}{gap}{fence}" if text else ""
