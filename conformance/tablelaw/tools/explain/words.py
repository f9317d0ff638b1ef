"""Find the clauses, rulings and options that bear on some ordinary words."""

import re
from collections.abc import Iterator
from itertools import pairwise
from math import log
from typing import NamedTuple

from tablelaw_reference import Reading

from tablelaw.rulebook import Rulebook
from tablelaw.rules.wording import clause_text, meaning, short_value
from tablelaw.text import printable

_FILLER = """
    a about an and any are as at be by can could do does for from happen happens has have how i if in is
    it its may me my of on or s should so t that the their there this to was we what when where which who
    why will with would you your
"""
_ALIKE = {
    "empty": r"(?:runs?|ran|running) (?:out|dry)|exhaust\w*|used up",
    "win": r"won|winners?|victory",
    "lose": r"lost|losers?|loss",
    "start": r"beg[aiu]n(?:s|ning)?|starters?|go(?:es)? first",
    "end": r"finish\w*|game over",
    "tie": r"tied|tying|nobody(?= wins)",
    "other": r"opponents?|rivals?",
    "shuffle": r"reshuffl\w*",
    "draw": r"drew|drawn",
    "deal": r"dealt",
    "hide": r"hidden",
    "hold": r"held",
    "take": r"took|taken",
    "fight": r"fought",
    r"\1end": r"(\w{3,})en[cs]es?",
    r"\1ter": r"(\w{2,})tres?",
}
"""Forms that no ending tells, everyday words for the same thing, and British and American spellings."""
_NAME, _TEXT, _IN_PASSING = 2.0, 1.0, 0.4
"""What a word counts for, by where it stands."""
_THROUGH_OPTION = 0.5
"""The share of an option's score that its clause has at least."""
_NEAR_BEST = 0.3


class Match(NamedTuple):
    kind: str
    """`clause`, `ruling` or `option`."""
    subject: str
    """The clause or the option whose position shows it."""
    text: str


def bearing_on(book: Rulebook, options: Reading, words: str) -> list[Match]:
    """The best first. Nothing if the rulebook knows fewer than half of the words."""
    entries = {match: _weights(parts) for match, parts in _entries(book, options)}
    stems = _stems(words)
    having = {term: sum(term in weights for weights in entries.values()) for term in _terms(stems)}
    if 2 * sum(having[stem] > 0 for stem in stems) < len(stems):
        return []
    rarity = {term: log(1 + len(entries) / count) for term, count in having.items() if count}

    def score(weights: dict[str, float]) -> float:
        share = sum(stem in weights for stem in stems) / max(len(stems), 1)
        return share * sum(rarity[term] * weights.get(term, 0) for term in rarity)

    scores = {match: score(weights) for match, weights in entries.items()}
    for match in [match for match in entries if match.kind == "option"]:
        clause = book.options[match.subject].clause
        under = Match("clause", clause, clause_text(book, clause, options))
        scores[under] = max(scores[under], _THROUGH_OPTION * scores[match])
    # One word lists all that has it. Of several, a stray one is not enough.
    least = _NEAR_BEST * max(scores.values(), default=0) if len(stems) > 1 else 0
    return sorted((match for match in scores if scores[match] > least), key=lambda match: -scores[match])


def unknown_words(book: Rulebook, options: Reading, words: str) -> list[str]:
    """Those that are nowhere in the rulebook's wording."""
    known = {stem for _, parts in _entries(book, options) for _, text in parts for stem in _stems(text)}
    return list(dict.fromkeys(word for word in _words(words) if _stem(word) not in known))


def _entries(book: Rulebook, options: Reading) -> Iterator[tuple[Match, list[tuple[float, str]]]]:
    for name, clause in book.clauses.items():
        text = clause_text(book, name, options)
        otherwise = [clause.text, *(said for one in clause.wordings for said in (one.text, one.add) if said)]
        reasons = [row.reason for row in book.conditions.values() if row.clause == name and row.reason]
        remarks = re.sub(r"\{[^{}]*\}", "", " ".join([*otherwise, *reasons, *clause.settled]))
        yield (
            Match("clause", name, text),
            [(_NAME, name.split(".")[-1]), (_TEXT, text), (_IN_PASSING, remarks)],
        )
        yield from ((Match("ruling", name, printable(said)), [(_TEXT, said)]) for said in clause.settled)
    for name, option in book.options.items():
        values = [f"{short_value(value)}: {meaning(option, value)}" for value in option.values]
        remarks = " ".join([option.source or "", *values])
        parts = [(_NAME, name), (_TEXT, option.question), (_IN_PASSING, remarks)]
        yield Match("option", name, printable(option.question)), parts


def _weights(parts: list[tuple[float, str]]) -> dict[str, float]:
    weights: dict[str, float] = {}
    for weight, text in parts:
        for term in dict.fromkeys(_terms(_stems(text))):
            weights[term] = weights.get(term, 0) + weight
    return weights


def _terms(stems: list[str]) -> list[str]:
    """Each word, and each two that stand together."""
    return [*stems, *map(" ".join, pairwise(stems))]


def _stems(text: str) -> list[str]:
    return [_stem(word) for word in _words(text)]


def _words(text: str) -> list[str]:
    text, filler = text.casefold(), _FILLER.split()
    for word, others in _ALIKE.items():
        text = re.sub(rf"\b(?:{others})\b", word, text)
    return [word for word in re.findall(r"[^\W_]+", text) if word not in filler]


def _stem(word: str) -> str:
    """The same for a word's regular forms. It need not be a word itself."""
    word = re.sub(r"(?<=\w[^su])s$", "", word)
    word = re.sub(r"(?<=\w{3})(?:ing|ed)$", "", word)
    word = re.sub(r"(?<=\w{3})e$", "", word)
    return re.sub(r"([a-z])\1$", r"\1", re.sub(r"y$", "i", word))
