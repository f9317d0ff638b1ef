"""Add to the reference's tables what only the suite needs: options, wordings, profiles and policies."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from tablelaw_reference import InputError, RulebookError, Tables
from tablelaw_reference.errors import known
from tablelaw_reference.loader import basis_of, build_tables, expression_at, expressions_in, optional_at
from tablelaw_reference.model import Basis
from tablelaw_reference.tables import Table

from tablelaw.option_values import option_value, parse_options
from tablelaw.rulebook import Clause, Option, Policy, Profile, Rulebook, Source, Wording

MAX_PLAYERS = 16


def build_rulebook(files: dict[str, Table], folder: Path, builtin: bool = False) -> Rulebook:
    """Build a Rulebook. `files` maps "rules", "clauses" and "rulings" to the contents of those files.

    The rules must already include the hints and everything that is inherited from a parent.
    """
    rules, words, rulings = files["rules"], files["clauses"], files["rulings"]
    clauses, asked = words["clauses"], rulings.get("options", Table())
    tables, unreachable = build_tables(rules, clauses, asked), rules.get("unreachable", Table())
    options = {name: _option(tables, clauses, name, data, asked.where(name)) for name, data in asked.items()}
    book = Rulebook(
        **vars(replace(tables, seat_counts=_seat_counts(options.get("players")))),
        id=rules["id"],
        title=rules["title"],
        about=rules.get("about", ""),
        source=Source(**words["source"]) if "source" in words else None,
        folder=folder,
        builtin=builtin,
        unreachable={
            known(key, clauses, "clause", unreachable.where(key)): (
                expression_at(why, "when"),
                why["because"],
            )
            for key, why in unreachable.items()
        },
        policies={name: _policy(data) for name, data in rules.get("policies", {}).items()},
        options=options,
        requirements=tuple((expression_at(row, "that"), row["says"]) for row in rulings.get("require", ())),
        unlikely=tuple(expression_at(row, "when") for row in rulings.get("unlikely", ())),
    )
    for name, data in clauses.items():
        book.clauses[name] = _clause(book, data, clauses.where(name))
    for heading, listed in words.get("sheet", {}).items():
        place = words["sheet"].where(heading)
        book.sheet[heading] = tuple(known(name, clauses, "clause", place) for name in listed)
    for name, data in rulings.get("profiles", {}).items():
        book.profiles[name] = Profile(data.get("about", ""), parse_options(book, data["options"]))
    return book


def _seat_counts(option: Option | None) -> tuple[int, ...]:
    if not option or option.kind != "house" or option.items:
        return ()
    counts = option.values or range(option.range[0], option.range[1] + 1)
    return tuple(counts) if all(type(n) is int and 1 <= n <= MAX_PLAYERS for n in counts) else ()


def _policy(data: Table) -> Policy:
    aims = optional_at(data, "give_up"), optional_at(data, "goal")
    return Policy(data.get("about", ""), expressions_in(data["prefer"]), *aims)


def _clause(book: Rulebook, data: Table, place: str) -> Clause:
    def wording(entry: Any) -> Wording:
        when, unless = (parse_options(book, entry.get(key, {})) for key in ("when", "unless"))
        return Wording(when, unless, entry.get("text"), entry.get("add"))

    basis = basis_of(data, Basis(), book.options)
    rulings = [one if isinstance(one, dict) else {"text": one} for one in data.get("settled", ())]
    return Clause(
        place=place,
        text=data["text"],
        core=bool(data.get("core")),
        source=data.get("source"),
        settled={one["text"]: basis_of(one, basis, book.options) for one in rulings},
        wordings=tuple(map(wording, data.get("wording", ()))),
        basis=basis,
        keywords=data.get("keywords", ""),
        plain=tuple(map(wording, data.get("plain", ()))),
        warning=tuple(map(wording, data.get("warning", ()))),
        settled_when={one["text"]: wording(one) for one in rulings},
    )


def _option(tables: Tables, clauses: Table, name: str, data: Table, place: str) -> Option:
    values, items = data.get("values", {}), data.get("items", ())
    if isinstance(items, str):
        items = tables.kinds[known(items, tables.kinds, "kind", data.where("items"))].cards
    option = Option(
        name=name,
        kind=data["kind"],
        clause=known(data["clause"], clauses, "clause", data.where("clause")),
        place=place,
        question=data["question"],
        source=data.get("source"),
        default=next(iter(values), None),
        meanings=values,
        house=tuple(data.get("house", ())),
        also=data.get("also", {}),
        range=tuple(data.get("range", ())),
        items=tuple(items),
        read=optional_at(data, "read"),
        guess=optional_at(data, "guess"),
        or_any=optional_at(data, "or_any"),
        convention=data.get("basis") == "convention",
    )
    try:
        default = option_value(option, data["default"]) if "default" in data else option.default
    except InputError as error:
        raise RulebookError(f"{data.where('default')}: {error}") from None
    # Put the default first. `Option.open_values` follows the order of `meanings`, and of the values that fit
    # an engine equally well, the default is to be preferred.
    return replace(option, default=default, meanings=values and {default: values[default], **values})
