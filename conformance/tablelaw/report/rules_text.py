"""Format a rulebook under the chosen options as JSON, as text for a terminal, and as Markdown."""

from collections import defaultdict
from dataclasses import asdict
from typing import Any

from tablelaw_reference import Reading

from tablelaw.compiled.game import live_rows
from tablelaw.report.markdown import code, escaped, table
from tablelaw.report.result_json import json_options, json_value
from tablelaw.report.result_messages import path_word
from tablelaw.rulebook import Clause, Option, Rulebook
from tablelaw.rules.refusal_reasons import in_words
from tablelaw.rules.wording import (
    clause_text,
    fitting_rulings,
    meaning,
    set_flags,
    short_value,
    value_text,
    warnings,
)
from tablelaw.text import joined, printable, wrapped

KINDS = {
    "open": (
        "Open questions",
        "The source is silent, unclear or at odds with itself. An engine may keep to any one reading.",
    ),
    "house": (
        "House rules",
        "The source is clear, and many people play otherwise. A variant conforms once it is set or declared.",
    ),
    "read": (
        "Read from the deal",
        "The source leaves these out. They are read from an engine's opening state.",
    ),
}
BASES = {
    "stated": "The source says it. An engine that differs fails.",
    "implied": "The source does not say it, and makes no sense otherwise. An engine that differs fails.",
    "convention": (
        "The source is silent, and the tables had to choose. An engine that differs departs from it, "
        "which fails only a strict run."
    ),
}
ABOUT_BASES = " ".join(
    ["Each clause and ruling has a basis.", *(f"({kind}) {about}" for kind, about in BASES.items())]
)


def citation(book: Rulebook) -> str:
    source = book.source
    return f"Source: {source.title}, in {source.language}. {source.about}".strip() if source else ""


def binding(clause: Clause) -> str:
    """Return a sentence that names the option which, once set, makes the clause's convention binding.
    Return an empty string if there is no such option."""
    option = clause.basis.option
    return f"It binds an engine for which {option} is set or declared." if option else ""


def rulings(clause: Clause, reading: Reading | None = None) -> list[str]:
    """List a clause's rulings with their bases: all of them, or only those that apply under `reading`."""
    settled = clause.settled if reading is None else fitting_rulings(clause, reading)
    return [f"{text} ({basis.name})" for text, basis in settled.items()]


def basis_json(clause: Clause) -> dict[str, Any]:
    settled = [{"text": text, "basis": basis.name} for text, basis in clause.settled.items()]
    return {"basis": clause.basis.name, "rulings": settled}


def option_groups(book: Rulebook) -> list[tuple[str, str, list[Option]]]:
    """For each kind of option that the rulebook has: a title, what the kind means, and the options."""
    groups = [(*KINDS[kind], [o for o in book.options.values() if o.kind == kind]) for kind in KINDS]
    return [group for group in groups if group[2]]


def remark(option: Option, value: Any) -> str:
    if value == option.default:
        return "default"
    return "house rule" if option.kind == "open" and value not in option.open_values else ""


def extent(option: Option) -> str:
    if option.items:
        return f"A list, by default {value_text(option.default)}."
    low, high = option.range
    return f"A number from {low:,} to {high:,}, by default {option.default}."


def refusals(book: Rulebook, chosen: Reading) -> dict[str, list[str]]:
    """Map each clause to sentences that say which moves its rows refuse, and when."""
    live = set(live_rows(book, book.defaults | dict(chosen)))
    moves: dict[tuple[str, str], list[str]] = defaultdict(list)
    for name, move in book.moves.items():
        for row in move.require:
            if row in live:
                moves[row.clause, in_words(book, row, chosen)].append(name)
    found = defaultdict(list)
    for (clause, why), names in moves.items():
        refused = "any move" if set(names) == set(book.moves) else ", ".join(dict.fromkeys(names))
        found[clause].append(f"Refuses {refused}: {why}.")
    return found


def rules_json(book: Rulebook, chosen: Reading) -> dict[str, Any]:
    return {
        "format": 1,
        "game": book.id,
        "title": book.title,
        "about": book.about,
        "warnings": warnings(book, chosen),
        "source": asdict(book.source) if book.source else None,
        "options": {name: _option_json(option, chosen) for name, option in book.options.items()},
        "clauses": {
            clause: {
                "text": clause_text(book, clause, chosen),
                "core": data.core,
                "source": data.source or "",
                "settled": list(data.settled),
                **basis_json(data),
            }
            for clause, data in book.clauses.items()
        },
        "profiles": {name: json_options(one.options) for name, one in book.profiles.items()},
    }


def _option_json(option: Option, chosen: Reading) -> dict[str, Any]:
    return {
        "value": json_value(chosen.get(option.name, option.default)),
        "source": "set" if option.name in chosen else "default",
        "kind": option.kind,
        "clause": option.clause,
        "question": option.question,
        "values": list(option.values),
    }


def rules_text(book: Rulebook, chosen: Reading, rows: bool = False) -> str:
    reading = book.defaults | dict(chosen)
    blocks = [[printable(book.title), *wrapped(book.about)]]
    blocks.append(wrapped(citation(book)) if book.source else [])
    blocks.append([line for kind, about in BASES.items() for line in wrapped(about, f"({kind})".ljust(14))])
    blocks.append(wrapped(set_flags(chosen), "With ") if chosen else [])
    blocks += [wrapped(text, "Beware: ", 0) for text in warnings(book, chosen)]
    refused = refusals(book, chosen) if rows else {}
    width = min(max(map(len, book.clauses)), 24)
    for clause, data in book.clauses.items():
        lines = wrapped(f"{clause_text(book, clause, chosen)} ({data.basis.name})", f"{clause:<{width}}  ")
        settled = [wrapped(text, " " * width + "  - ") for text in rulings(data, reading)]
        settled += [wrapped(text, " " * width + "  * ") for text in refused.get(clause, ())]
        settled += [wrapped(binding(data), " " * (width + 2))] if binding(data) else []
        settled += [wrapped(data.source, " " * width + "  Source: ")] if data.source else []
        blocks.append(lines + [line for more in settled for line in more])
    for title, about, options in option_groups(book):
        blocks.append([f"{title} (* marks the value above)", *wrapped(about)])
        blocks += [_option_lines(option, reading[option.name]) for option in options]
    profiles = [wrapped(one.about, f"  {name}  ") for name, one in book.profiles.items()]
    blocks.append(["Profiles", *(line for lines in profiles for line in lines)] if profiles else [])
    blocks.append(
        [f"To see one in a position: tablelaw explain {path_word(book.reference)} CLAUSE-OR-OPTION"]
    )
    return joined(blocks) + "\n"


def _option_lines(option: Option, chosen: Any) -> list[str]:
    lines = wrapped(f"{option.question} ({option.clause})", f"  {option.name}  ")
    if not option.values:
        return lines + wrapped(extent(option), f"    * {short_value(chosen) or value_text(chosen)}  ", 6)
    width = max(len(short_value(value)) for value in option.values)
    for value in option.values:
        lead = f"    {'*' if value == chosen else ' '} {short_value(value):<{width}}  "
        lines += wrapped(_remarked(option, value), lead)
    return lines


def _remarked(option: Option, value: Any) -> str:
    said = remark(option, value)
    return meaning(option, value) + (f" ({said})" if said else "")


def rules_markdown(book: Rulebook, chosen: Reading, rows: bool = False) -> str:
    command = f"tablelaw rules {path_word(book.reference)} {set_flags(chosen)}".strip()
    command += " --rows" if rows else ""
    refused = refusals(book, chosen) if rows else {}
    blocks = [
        [f"# {escaped(book.title)}"],
        [escaped(book.about)],
        [escaped(citation(book))] if book.source else [],
        [
            f"This page is the output of {code(f'{command} --markdown -')}.",
            "Options that the command does not set are at their defaults.",
            "With `--html FILE` it also draws each clause's examples, and lets you choose the readings.",
        ],
        *([f"> **Beware:** {escaped(text)}"] for text in warnings(book, chosen)),
        ["## Clauses"],
        ["A run that never exercises a core clause is inconclusive. Each clause and ruling has a basis:"],
        [f"- {kind}: {about}" for kind, about in BASES.items()],
    ]
    for clause, data in book.clauses.items():
        blocks += [[f"### {escaped(clause)}"], [escaped(clause_text(book, clause, chosen))]]
        names = [code(name) for name, option in book.options.items() if option.clause == clause]
        notes = [
            f"Basis: {data.basis.name}. {escaped(binding(data))}".strip(),
            *(["A core clause."] if data.core else []),
            *(f"Settled: {escaped(text)}" for text in rulings(data, book.defaults | dict(chosen))),
            *map(escaped, refused.get(clause, ())),
            *([f"Options: {', '.join(names)}."] if names else []),
            *([f"Source: {escaped(data.source)}"] if data.source else []),
        ]
        blocks.append([f"- {note}" for note in notes])
    for title, about, options in option_groups(book):
        blocks += [[f"## {title}"], [about]]
        blocks.append(table(["option", "question", "values", "the source"], list(map(_option_row, options))))
    if book.profiles:
        profiles = [
            [code(name), escaped(one.about), code(set_flags(one.options))]
            for name, one in book.profiles.items()
        ]
        blocks += [["## Profiles"], table(["profile", "what it is", "the same as"], profiles)]
    return joined(blocks) + "\n"


def _option_row(option: Option) -> list[str]:
    values = [f"{code(short_value(v))}: {escaped(_remarked(option, v))}" for v in option.values]
    return [
        code(option.name),
        escaped(option.question),
        "<br>".join(values) or escaped(extent(option)),
        escaped(option.source or ""),
    ]


def notice(book: Rulebook) -> list[str]:
    """Return the source's notice, if it has one, as lines to print after an answer about the rules."""
    return ["", *wrapped(book.source.notice)] if book.source and book.source.notice else []
