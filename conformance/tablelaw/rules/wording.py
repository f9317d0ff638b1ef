"""Put clauses and options into words."""

import re
import shlex
from collections import Counter
from typing import Any

from tablelaw_reference import Reading, Rulebook
from tablelaw_reference.model import Option, Wording
from tablelaw_reference.options import spell

from tablelaw.text import fill, printable

ENGINE_CLAUSES = {
    "engine.crash": "The engine answers every request without crashing.",
    "engine.timeout": "The engine answers in time.",
    "engine.protocol": "The engine's replies follow the protocol and the game's schemas.",
    "engine.refusal": "A refused move changes nothing.",
    "engine.seed": "The same seed and the same accepted moves give the same game.",
    "engine.load": "After `load` the engine is in the position that it was given.",
    "engine.legal": "`legal` lists exactly the moves that `apply` accepts, and changes nothing.",
    "engine.view": "`view` changes nothing.",
}


def clause_text(book: Rulebook, clause_id: str, options: Reading | None = None) -> str:
    """A clause under some options, and defaults for the rest."""
    if clause_id not in book.clauses:
        return ENGINE_CLAUSES.get(clause_id, "")
    reading = book.defaults | dict(options or {})
    clause = book.clauses[clause_id]
    fitting = [one for one in clause.wordings if _fits(one, reading)]
    text = next((one.text for one in fitting if one.text), clause.text)
    whole = " ".join([text, *(one.add for one in fitting if one.add)])
    return printable(fill(whole, {name: value_text(value) for name, value in reading.items()})).strip()


def _fits(wording: Wording, reading: Reading) -> bool:
    excepted = wording.unless and wording.unless.items() <= reading.items()
    return wording.when.items() <= reading.items() and not excepted


def headline(book: Rulebook, clause_id: str, options: Reading | None = None) -> str:
    """The first sentence of a clause."""
    return re.split(r"(?<=[.!?])\s", clause_text(book, clause_id, options), maxsplit=1)[0]


def value_text(value: Any) -> str:
    """An option's value within a sentence."""
    if not isinstance(value, list | tuple):
        return spell(value)
    items = (f"{item}×{count}" if count > 1 else str(item) for item, count in Counter(value).items())
    return ", ".join(items) or "empty"


def short_value(value: Any) -> str:
    """An option's value as it is typed, or the start of a long list."""
    if isinstance(value, list | tuple) and len(value) > 10:
        return printable(f"{spell(value[:6])},… ({len(value)} in all)")
    return printable(spell(value))


def meaning(option: Option, value: Any) -> str:
    """What the rulebook says that a value means; nothing for a number or a list."""
    return printable(str(option.meanings.get(value, ""))) if option.meanings else ""


def set_flags(options: Reading) -> str:
    """The options as they are typed in a shell."""
    pairs = (printable(f"{name}={spell(value)}") for name, value in options.items())
    return " ".join(f"--set {shlex.quote(pair)}" for pair in pairs)
