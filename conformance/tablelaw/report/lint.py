"""Format the remarks of `lint` as text and as JSON."""

from collections.abc import Sequence
from typing import Any

from tablelaw.text import counted, printable
from tablelaw.tools.lint.remarks import Remark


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
