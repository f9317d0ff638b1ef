"""What `lint` says of a place in a rulebook, as text and as JSON."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from tablelaw.report.text import counted, printable

NOTE = "not-seen"
"""The one kind of remark that is no mistake."""


class Remark(NamedTuple):
    kind: str
    place: str
    """`file:line`."""
    message: str

    @property
    def mistake(self) -> bool:
        return self.kind != NOTE

    @property
    def file(self) -> str:
        return self.place.rpartition(":")[0]

    @property
    def line(self) -> int:
        return int(self.place.rpartition(":")[2])


def from_error(kind: str, text: str, file: object) -> Remark:
    """An error's message, which begins with its place. One that has no line gets the first of `file`."""
    if match := re.match(r"(.*?:[0-9]+): (.*)", text, re.DOTALL):
        return Remark(kind, match[1], match[2])
    return Remark(kind, f"{file}:1", text.removeprefix(f"{file}: "))


def in_order(remarks: Iterable[Remark]) -> list[Remark]:
    """Each once, the mistakes first."""
    return sorted(dict.fromkeys(remarks), key=lambda one: (not one.mistake, one.file, one.line, one.message))


def remark_lines(remarks: Sequence[Remark]) -> list[str]:
    lines = []
    for remark in remarks:
        first, *others = remark.message.split("\n")
        lines.append(f"{remark.place}: {'mistake' if remark.mistake else 'note'}: {first} [{remark.kind}]")
        lines += [f"    {line}" for line in others]
    mistakes = sum(remark.mistake for remark in remarks)
    total = counted(mistakes, "mistake") if mistakes else "No mistake found"
    if notes := len(remarks) - mistakes:
        total += f", and {counted(notes, 'note')}. What was not seen may still be possible"
    return [*map(printable, lines), f"{total}."]


def remarks_json(game: str, remarks: Sequence[Remark]) -> dict[str, Any]:
    def listed(mistake: bool) -> list[dict[str, Any]]:
        chosen = [one for one in remarks if one.mistake == mistake]
        return [
            {"kind": one.kind, "file": one.file, "line": one.line, "message": one.message} for one in chosen
        ]

    return {"format": 1, "game": game, "mistakes": listed(True), "notes": listed(False)}
