"""Find the clauses that answer a question, with SQLite's full-text search."""

import re
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tablelaw_reference import InputError, Reading

from tablelaw.cases.examples import example_paths
from tablelaw.rulebook import Rulebook
from tablelaw.rules.wording import clause_text, fitting_rulings, meaning, plain_text
from tablelaw.text import printable
from tablelaw.yaml_json import read_yaml

NEAR_BEST = 0.35
"""A match that scores below this fraction of the best score is dropped: it shares only a stray word."""
FILLER = """
    a about actually allowed already am an and any anybody anyone are as at be been being but by can could d
    did do does ever exactly for from get gets got had happen happens has have he her him his how i if in
    instead into is it its just legal let like ll m may me mean mine my now of ok okay on onto or our re
    really s she should so somebody someone still supposed that the their them then there they this to us ve
    want wants was we were what whats when where which who why will with would you your
"""


class Passage(NamedTuple):
    clause: str
    text: str
    is_remark: bool = False
    """Whether the text is a ruling or describes an option. Such text is shown if it matches well."""


class Match(NamedTuple):
    subject: str
    """The id of the matching clause."""
    text: str
    remark: str
    """Shown under the clause: whichever of its rulings and options best matches the question, if any does."""


def search(book: Rulebook, options: Reading, question: str) -> tuple[list[Match], list[str]]:
    """Return the clauses that match a question best, and the question's words that the rulebook never uses.

    If more than half of the words are never used, no clause matches.
    Each sentence and keyword is ranked alone, so that a long clause does not win on scattered words. A clause
    scores its best passage in full, the second by half, the third by a third, and so on.
    """
    words, about = list(dict.fromkeys(_words(question))), _examples(book)
    passages = [one for name in book.clauses for one in _passages(book, name, options, about[name])]
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("CREATE VIRTUAL TABLE passages USING fts5(text, tokenize=porter)")
        database.executemany(
            "INSERT INTO passages VALUES (?)", ([" ".join(_words(p.text))] for p in passages)
        )

        def hits(words: list[str]) -> list[tuple[int, float]]:
            sql = "SELECT rowid - 1, -rank FROM passages(?) ORDER BY rank, rowid"
            return database.execute(sql, [" OR ".join(f'"{word}"' for word in words)]).fetchall()

        unknown = [word for word in words if not hits([word])]
        if not words or 2 * len(unknown) > len(words):
            return [], unknown
        found = hits(words)
    scores, counts, remarks = defaultdict[str, float](float), Counter[str](), dict[str, str]()
    for at, score in found:
        clause, text, is_remark = passages[at]
        counts[clause] += 1
        scores[clause] += score / counts[clause]
        if is_remark and score >= found[0][1] / 2:
            remarks.setdefault(clause, text)
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    kept = (name for name in ranked if scores[name] >= NEAR_BEST * scores[ranked[0]])
    return [Match(name, clause_text(book, name, options), remarks.get(name, "")) for name in kept], unknown


def _examples(book: Rulebook) -> dict[str, list[str]]:
    """Map each clause to the descriptions of its examples."""
    found = defaultdict(list)
    for path in example_paths(book):
        with suppress(InputError, LookupError, TypeError):
            example = read_yaml(path)
            found[example["clause"]].append(str(example["about"]))
    return found


def _passages(book: Rulebook, name: str, options: Reading, examples: list[str]) -> Iterator[Passage]:
    clause = book.clauses[name]
    wordings = (said for one in clause.wordings for said in (one.text, one.add) if said)
    texts = [clause_text(book, name, options), plain_text(book, name, options), *wordings, *examples]
    sentences = (sentence for text in texts for sentence in re.split(r"[.?] ", text))
    yield from (
        Passage(name, text) for text in (name.split(".")[-1], *clause.keywords.split(","), *sentences)
    )
    for text in fitting_rulings(clause, book.defaults | dict(options)):
        yield Passage(name, printable(text), True)
    for option in (option for option in book.options.values() if option.clause == name):
        usual = meaning(option, options.get(option.name, option.default)) or option.source or ""
        yield Passage(name, printable(f"The option {option.name}: {option.question} {usual}").strip(), True)


@cache
def _synonyms() -> dict[str, str]:
    return dict(read_yaml(Path(__file__).with_name("synonyms.yaml")))


def _words(text: str) -> list[str]:
    text, filler = text.casefold(), FILLER.split()
    for word, others in _synonyms().items():
        text = re.sub(rf"\b(?:{others})\b", word, text)
    return [word for word in re.findall(r"[^\W_]+", text) if word not in filler]
