"""Decide what the user asked `explain` about: a clause, an option, or words to search for."""

import re
from typing import NamedTuple

from tablelaw_reference import InputError, Reading
from tablelaw_reference.errors import suggestion

from tablelaw.rulebook import Rulebook
from tablelaw.tools.explain.text_search import Match, search

SHOWN = 3
"""How many clauses are shown for a question."""


class Question(NamedTuple):
    words: str
    subject: str | None
    """The clause or option that the words name, if any."""
    matches: list[Match]
    """The other clauses that match the words."""
    unknown: list[str]


def looked_up(book: Rulebook, options: Reading, words: str) -> Question:
    words = words.strip()
    matches, unknown = search(book, options, words)
    if subject := _named(book, words):
        others = [match for match in matches if match.subject != subject and words.isalpha()]
        return Question(words, subject, others[:SHOWN], [])
    # A misspelt name is an error. Otherwise it would match any clause that contains part of the name.
    if matches and not re.fullmatch(r"[\w-]+[._][\w-]+", words) and not (unknown and len(words.split()) == 1):
        return Question(words, None, matches[:SHOWN], unknown)
    hint = suggestion(words, [*book.clauses, *book.options]) or " `tablelaw rules` lists them."
    raise InputError(f"nothing in {book.id} fits {words!r}.{hint}")


def _named(book: Rulebook, word: str) -> str | None:
    known = {
        **{clause.partition(".")[2].lower(): clause for clause in book.clauses if "." in clause},
        **{name.lower(): name for name in [*book.clauses, *book.options]},
    }
    return known.get(word.lower()) or known.get(word.lower().replace("-", "_"))
