"""Tell what was asked for: a clause, an option, or whatever bears on some words."""

import re
from typing import NamedTuple

from tablelaw_reference import InputError, Reading
from tablelaw_reference.errors import suggestion

from tablelaw.rulebook import Rulebook
from tablelaw.tools.explain.words import Match, bearing_on, unknown_words


class Question(NamedTuple):
    words: str
    subject: str | None
    """The clause or the option that the words name."""
    matches: list[Match]
    """What else bears on them."""
    unknown: list[str]


def looked_up(book: Rulebook, options: Reading, words: str) -> Question:
    words = words.strip()
    if subject := _named(book, words):
        matches = bearing_on(book, options, words) if words.isalpha() else []
        return Question(words, subject, [match for match in matches if match.subject != subject], [])
    unknown = unknown_words(book, options, words)
    # A misspelt name would otherwise be answered with whatever has its other half.
    meant_as_name = re.fullmatch(r"[\w-]+[._][\w-]+", words) or (unknown and len(words.split()) == 1)
    if not meant_as_name and (matches := bearing_on(book, options, words)):
        return Question(words, None, matches, unknown)
    hint = suggestion(words, [*book.clauses, *book.options]) or " `tablelaw rules` lists them."
    raise InputError(f"{book.id} has no clause or option {words!r}, and none that speaks of it.{hint}")


def _named(book: Rulebook, word: str) -> str | None:
    known = {
        **{clause.partition(".")[2].lower(): clause for clause in book.clauses if "." in clause},
        **{name.lower(): name for name in [*book.clauses, *book.options]},
    }
    return known.get(word.lower()) or known.get(word.lower().replace("-", "_"))
