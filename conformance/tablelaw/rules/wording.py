"""Put clauses and options into words."""

import re
import shlex
from collections import Counter
from collections.abc import Mapping
from typing import Any

from tablelaw_reference import Reading, Rulebook
from tablelaw_reference.model import Option
from tablelaw_reference.options import option_value, spell

from tablelaw.text import fill, printable

ENGINE_CLAUSES = {
    "engine.crash": "The engine answers every request without crashing.",
    "engine.timeout": "The engine answers in time.",
    "engine.protocol": "The engine's replies follow the protocol and the game's schemas.",
    "engine.refusal": "A refused move changes nothing.",
    "engine.seed": "The same seed and the same accepted moves give the same game.",
    "engine.load": "After `load` the engine is in the position that it was given.",
    "engine.legal": "`legal` lists exactly the moves that `apply` accepts.",
}


def clause_text(book: Rulebook, clause_id: str, options: Reading | None = None) -> str:
    """A clause under some options, and defaults for the rest."""
    if clause_id not in book.clauses:
        return ENGINE_CLAUSES.get(clause_id, "")
    reading = book.defaults | dict(options or {})
    entries = [
        entry
        for when, entry in wordings(book, clause_id)
        if all(reading[name] in values for name, values in when.items())
    ]
    text = next((entry["text"] for entry in entries if "text" in entry), book.clauses[clause_id]["text"])
    whole = " ".join([text, *(entry["add"] for entry in entries if "add" in entry)])
    return printable(fill(whole, {name: value_text(value) for name, value in reading.items()})).strip()


def wordings(book: Rulebook, clause_id: str) -> list[tuple[dict[str, list[Any]], Mapping[str, str]]]:
    """A clause's other wordings, each with the values that every option in its `when` must have one of."""

    def values(option: Option, given: Any) -> list[Any]:
        several = isinstance(given, list) and not option.items
        return [option_value(option, value) for value in (given if several else [given])]

    return [
        ({name: values(book.options[name], given) for name, given in entry["when"].items()}, entry)
        for entry in book.clauses[clause_id].get("wording", ())
        if all(name in book.options for name in entry["when"])
    ]


def headline(book: Rulebook, clause_id: str, options: Reading | None = None) -> str:
    """The first sentence of a clause."""
    return re.split(r"(?<=[.!?])\s", clause_text(book, clause_id, options), maxsplit=1)[0]


def value_text(value: Any) -> str:
    """An option's value within a sentence."""
    if not isinstance(value, list | tuple):
        return spell(value)
    return ", ".join(f"{item}×{count}" if count > 1 else str(item) for item, count in Counter(value).items())


def short_value(value: Any) -> str:
    """An option's value as it is typed, or the start of a long list."""
    if isinstance(value, list | tuple) and len(value) > 10:
        return printable(f"{spell(value[:6])},… ({len(value)} in all)")
    return printable(spell(value))


def meaning(option: Option, value: Any) -> str:
    """What the rulebook says that a value means; nothing for a number or a list."""
    said = option.data.get("values")
    return printable(str(said.get(value, ""))) if isinstance(said, Mapping) and option.values else ""


def set_flags(options: Reading) -> str:
    """The options as they are typed in a shell."""
    pairs = (printable(f"{name}={spell(value)}") for name, value in options.items())
    return " ".join(f"--set {shlex.quote(pair)}" for pair in pairs)
