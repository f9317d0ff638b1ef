"""List what bears on some words, for the terminal or as JSON."""

from collections.abc import Callable
from typing import Any

from tablelaw.rulebook import Rulebook
from tablelaw.text import printable, wrapped
from tablelaw.tools.explain.question import Question

Showing = Callable[[str], str]
"""Gives the command that shows a clause or an option."""


def matches_lines(question: Question, showing: Showing) -> list[str]:
    if not question.matches:
        return []
    if question.subject:
        lines = ["", *wrapped(f'What else bears on "{question.words}", best first:')]
    else:
        lines = wrapped(f'What bears on "{question.words}", best first:')
    for match in question.matches:
        lines += ["", *wrapped(f"{match.subject}  {match.text}", f"  {match.kind}  ")]
        lines.append(printable(f"          {showing(match.subject)}"))
    if question.unknown:
        lines += ["", *wrapped(f"The rulebook never says: {', '.join(question.unknown)}.")]
    return lines


def matches_json(book: Rulebook, question: Question, showing: Showing) -> dict[str, Any]:
    matches = [
        {"kind": match.kind, "name": match.subject, "text": match.text, "command": showing(match.subject)}
        for match in question.matches
    ]
    asked = {"words": question.words, "unknown_words": question.unknown}
    return {"format": 1, "game": book.id, **asked, "matches": matches}
