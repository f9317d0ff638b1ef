"""Find the clauses that answer a question, with SQLite's full-text search."""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from tablelaw_reference import InputError, Reading

from tablelaw.cases.examples import example_paths
from tablelaw.rulebook import Rulebook
from tablelaw.rules.wording import clause_text, fitting_rulings, meaning, plain_text
from tablelaw.text import printable
from tablelaw.yaml_json import read_yaml

SHOWN = 3
NEAR_BEST = 0.35
"""A match that scores below this fraction of the best score is dropped: it shares only a stray word."""
WEIGHTS = 3.0, 1.5, 0.5
"""The weights of a word in a clause's name or keywords, in its text, and in any other text about it."""
FILLER = """
    a about allowed am an and any anybody anyone are as at be been by can could did do does for from get
    gets had happen happens has have he her his how i if in instead is it its just let like may me mine my
    of on onto or our s she should so somebody someone that the their them there they this to us was we what
    when where which who why will with would you your
"""


class Match(NamedTuple):
    subject: str
    """The id of the matching clause."""
    text: str
    remark: str
    """The ruling or the option of the clause that fits the question best, if any does."""


def search(book: Rulebook, options: Reading, question: str) -> tuple[list[Match], list[str]]:
    """Return the best clauses, and the words the rulebook lacks. If it lacks most words, nothing matches."""
    words, names = _words(question), list(book.clauses)
    phrases, about = [*dict.fromkeys(words), *map(" ".join, pairwise(words))], _examples(book)
    remarks = [(name, text) for name in names for text in _remarks(book, name, options)]
    with closing(sqlite3.connect(":memory:")) as database:
        clauses = _Index(database, "clauses", [_texts(book, name, options, about[name]) for name in names])
        unknown = [word for word in dict.fromkeys(words) if not clauses.hits([word])]
        if not words or 2 * len(unknown) > len(set(words)):
            return [], unknown
        ranked = clauses.hits(phrases)
        found = _Index(database, "remarks", [("", text, "") for _, text in remarks]).hits(phrases)
    best = dict(remarks[at] for at, score in reversed(found) if score >= found[0][1] / 2)
    hits = (names[at] for at, score in ranked if score >= NEAR_BEST * ranked[0][1])
    return [Match(name, clause_text(book, name, options), best.get(name, "")) for name in hits], unknown


class _Index:
    def __init__(self, database: sqlite3.Connection, name: str, rows: list[tuple[str, str, str]]) -> None:
        self.database, self.name = database, name
        database.execute(f"CREATE VIRTUAL TABLE {name} USING fts5(name, shown, rest, tokenize=porter)")
        texts = ([" ".join(_words(text)) for text in row] for row in rows)
        database.executemany(f"INSERT INTO {name} VALUES (?, ?, ?)", texts)

    def hits(self, phrases: list[str]) -> list[tuple[int, float]]:
        """Return the index and score of each entry that contains any of the phrases, best first."""
        sql = f"SELECT rowid - 1, -bm25({self.name}, ?, ?, ?) FROM {self.name}(?) ORDER BY 2 DESC, 1"
        return self.database.execute(sql, (*WEIGHTS, " OR ".join(f'"{one}"' for one in phrases))).fetchall()


def _examples(book: Rulebook) -> dict[str, list[str]]:
    """Map each clause to the descriptions of its examples."""
    found = defaultdict(list)
    for path in example_paths(book):
        with suppress(InputError, LookupError, TypeError):
            example = read_yaml(path)
            found[example["clause"]].append(str(example["about"]))
    return found


def _texts(book: Rulebook, name: str, options: Reading, examples: list[str]) -> tuple[str, str, str]:
    clause = book.clauses[name]
    wordings = (said for one in clause.wordings for said in (one.text, one.add) if said)
    rest = [plain_text(book, name, options), *wordings, *_remarks(book, name, options), *examples]
    return f"{name.split('.')[-1]} {clause.keywords}", clause_text(book, name, options), " ".join(rest)


def _remarks(book: Rulebook, name: str, options: Reading) -> Iterator[str]:
    yield from map(printable, fitting_rulings(book.clauses[name], book.defaults | dict(options)))
    for option in (option for option in book.options.values() if option.clause == name):
        usual = meaning(option, options.get(option.name, option.default)) or option.source or ""
        yield printable(f"The option {option.name}: {option.question} {usual}").strip()


@cache
def _synonyms() -> dict[str, str]:
    return dict(read_yaml(Path(__file__).with_name("synonyms.yaml")))


def _words(text: str) -> list[str]:
    text, filler = text.casefold(), FILLER.split()
    for word, others in _synonyms().items():
        text = re.sub(rf"\b(?:{others})\b", word, text)
    return [word for word in re.findall(r"[^\W_]+", text) if word not in filler]
