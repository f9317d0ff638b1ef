"""List the clauses that match a question, for the terminal or as JSON."""

from collections.abc import Callable
from typing import Any

from tablelaw.rulebook import Rulebook
from tablelaw.text import printable, wrapped
from tablelaw.tools.explain.question import Question

Showing = Callable[[str], str]
"""A function that returns the command line that explains a given clause or option."""


def matches_lines(question: Question, showing: Showing) -> list[str]:
    if not question.matches:
        return []
    if question.subject:
        lines = ["", *wrapped(f'Other rules on "{question.words}":')]
    else:
        lines = ["The rules that fit best:"]
    for match in question.matches:
        lines += ["", *wrapped(f"{match.subject}  {match.text}", "  ", 4)]
        lines += wrapped(match.remark, "    ") if match.remark else []
        lines.append(printable(f"    {showing(match.subject)}"))
    if question.unknown:
        lines += ["", *wrapped(f"The rulebook never says: {', '.join(question.unknown)}.")]
    return lines


def matches_json(book: Rulebook, question: Question, showing: Showing) -> dict[str, Any]:
    matches = [
        {
            "kind": "clause",
            "name": match.subject,
            "text": match.text,
            "remark": match.remark,
            "command": showing(match.subject),
        }
        for match in question.matches
    ]
    asked = {"words": question.words, "unknown_words": question.unknown}
    return {"format": 1, "game": book.id, **asked, "matches": matches}
