"""Put clauses and options into words."""

import re
import shlex
from collections import Counter
from collections.abc import Iterable
from math import prod
from typing import Any

from tablelaw_reference import Reading
from tablelaw_reference.model import Basis

from tablelaw.option_values import spell
from tablelaw.rulebook import Clause, Option, Rulebook, Wording
from tablelaw.text import fill, printable

_SUM = re.compile(r"\{(\w{1,60}(?: [+*] \w{1,60}){1,20})\}", re.ASCII)

MALFORMED = "engine.malformed"
ENGINE_CLAUSES = {
    "engine.crash": "The engine answers every request without crashing.",
    "engine.timeout": "The engine answers in time.",
    "engine.protocol": "The engine's replies follow the protocol and the game's schemas.",
    "engine.stuck": "A game that is not over can go on.",
    "engine.refusal": "A refused move changes nothing.",
    MALFORMED: "A malformed move is refused, is skipped or gives an error, and changes nothing.",
    "engine.seed": "The same seed and the same accepted moves give the same game.",
    "engine.load": "After `load` the engine is in the position that it was given.",
    "engine.legal": "`legal` lists exactly the moves that `apply` accepts, and changes nothing.",
    "engine.view": "`view` changes nothing.",
}


def clause_text(book: Rulebook, clause_id: str, options: Reading | None = None) -> str:
    if clause_id not in book.clauses:
        return ENGINE_CLAUSES.get(clause_id, "")
    clause = book.clauses[clause_id]
    return _worded(clause.text, clause.wordings, book.defaults | dict(options or {}))


def plain_text(book: Rulebook, clause_id: str, options: Reading) -> str:
    """The text of a clause on the rules sheet for players. It is empty if the sheet omits the clause."""
    usual = clause_text(book, clause_id, options)
    return _worded(usual, book.clauses[clause_id].plain, book.defaults | dict(options))


def warnings(book: Rulebook, reading: Reading) -> list[str]:
    whole = book.defaults | dict(reading)
    return [text for clause in book.clauses.values() if (text := _worded("", clause.warning, whole))]


def fitting_rulings(clause: Clause, reading: Reading) -> dict[str, Basis]:
    """The clause's `settled` rulings that apply under a full reading, each with its basis."""
    return {text: clause.settled[text] for text, when in clause.settled_when.items() if _fits(when, reading)}


def _worded(usual: str, wordings: Iterable[Wording], reading: Reading) -> str:
    fitting = [one for one in wordings if _fits(one, reading)]
    text = next((one.text for one in fitting if one.text is not None), usual)
    whole = " ".join([text, *(one.add for one in fitting if one.add)])
    whole = _SUM.sub(lambda found: _total(found, reading), whole)
    return printable(fill(whole, {name: value_text(value) for name, value in reading.items()})).strip()


def _total(found: re.Match[str], reading: Reading) -> str:
    """Evaluate a placeholder such as `{2 * size + 1}`. It is left as written if a factor is not a number."""
    total = 0
    for term in found[1].split(" + "):
        factors = [int(word) if word.isdigit() else reading.get(word) for word in term.split(" * ")]
        numbers = [factor for factor in factors if type(factor) is int]
        if len(numbers) < len(factors):
            return found[0]
        total += prod(numbers)
    return str(total)


def _fits(wording: Wording, reading: Reading) -> bool:
    excepted = wording.unless and wording.unless.items() <= reading.items()
    return wording.when.items() <= reading.items() and not excepted


def headline(book: Rulebook, clause_id: str, options: Reading | None = None) -> str:
    """The first sentence of a clause."""
    return re.split(r"(?<=[.!?])\s", clause_text(book, clause_id, options), maxsplit=1)[0]


def value_text(value: Any) -> str:
    """Format an option's value for use in a sentence."""
    if not isinstance(value, list | tuple):
        return spell(value)
    items = (f"{item}×{count}" if count > 1 else str(item) for item, count in Counter(value).items())
    return ", ".join(items) or "empty"


def short_value(value: Any) -> str:
    """Format an option's value as it is typed on the command line, shortening a long list."""
    if isinstance(value, list | tuple) and len(value) > 10:
        return printable(f"{spell(value[:6])},… ({len(value)} in all)")
    return printable(spell(value))


def meaning(option: Option, value: Any) -> str:
    """The rulebook's description of an option's value. It is empty for a number or a list option."""
    return printable(str(option.meanings.get(value, ""))) if option.meanings else ""


def set_flags(options: Reading) -> str:
    pairs = (printable(f"{name}={spell(value)}") for name, value in options.items())
    return " ".join(f"--set {shlex.quote(pair)}" for pair in pairs)
