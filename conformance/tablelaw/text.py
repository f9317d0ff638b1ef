"""Helpers for text: strip unsafe characters, pluralise, fill in templates and wrap lines."""

import re
import textwrap
from collections.abc import Iterable, Mapping

WIDTH = 100

_ESCAPE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)")


def printable(text: str) -> str:
    """One line of text, without terminal escapes, control characters or invisible marks."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else " " * c.isspace() for c in _ESCAPE.sub("", text))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def fill(template: str, values: Mapping[str, str]) -> str:
    """Substitute values for `{name}`. `str.format` is unsafe here: it would evaluate `{name.__class__}`."""
    return re.sub(r"\{(\w+)\}", lambda match: values.get(match[1], match[0]), template)


def wrapped(text: str, lead: str = "", hang: int | None = None) -> list[str]:
    """Wrap text after the prefix `lead`. Later lines are indented by `hang`, or else by the lead's width."""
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


def indented(lines: Iterable[str]) -> list[str]:
    return [f"  {line}" if line else "" for line in lines]


def joined(blocks: Iterable[list[str]]) -> str:
    """Join blocks of lines with a blank line between them, leaving out empty blocks."""
    return "\n\n".join("\n".join(block) for block in blocks if any(block))
