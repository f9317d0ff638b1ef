"""Faulty engines made by changing one row of a rulebook's tables."""

import ast
import json
import re
import shutil
import tempfile
from functools import cache, partial
from pathlib import Path

from tablelaw.compiled.game import live_rows
from tablelaw.engines.reference import ReferenceEngine
from tablelaw.option_values import parse_options
from tablelaw.rules.build_rulebook import build_rulebook
from tablelaw.rules.loading import load_rulebook, read_table, read_tables
from tablelaw.yaml_json import plain
from tablelaw_reference import Effect, InputError
from tablelaw_reference.syntax import parse

from tests.benchmarks.mutants import Ids, Mutant, replaced, replacements

ACTIVE = {"that", "use", "let", "move", "draw", "create", "set", "add", "choose", "winner", "do", "effects"}
"""A row with none of these only counts coverage."""
EXPRESSIONS = ("that", "when", "let", "draw", "create", "set", "add", "winner", "do", "from", "to")
BRANCHES = ("effects", "else")
UNTOLD = (*BRANCHES, "clause", "reason", "witness")
"""Keys that are no part of a mutant's id or description."""
# The schema allows no empty list of rows, so a dropped effect leaves this behind.
NO_EFFECT = {"let": {"dropped": 0}}


@cache
def table_mutants(game):
    book, ids, mutants = load_rulebook(game), Ids("table"), []
    tables = read_tables(book.folder)
    played = list(played_rows(tables["rules"]))
    # Several rows may stand on one line, so each gets a place of its own to be known by.
    for number, (_, _, row) in enumerate(played):
        row.place += f"#{number}"
    rows = build_rulebook(tables, book.folder).rows
    for place, path, row in played:
        sources = tables["rules"]["shared"][row["use"]] if "use" in row else [row]
        copies = [copy for copy in rows if any(copy.place == source.place for source in sources)]
        clauses = {copy.clause for copy in copies}
        inner = [inner for copy in copies if isinstance(copy, Effect) for inner in copy.walk()]
        nested = {name for copy in inner for name in (copy.clause, copy.arrives) if name}
        # The loader's ids count rows, and would change with the rows before this one.
        text = json.dumps({key: row[key] for key in sorted(row) if key not in UNTOLD})
        for operator, change, new in changes(book, plain(row)):
            mutants.append(
                Mutant(
                    id=ids.name(place, operator, text, change),
                    game=game,
                    origin="table",
                    about=f"{Path(row.place).name.partition('#')[0]} {change}",
                    build=partial(build, book, path, new),
                    original=partial(engine, book),
                    live=partial(live, book, {copy.index for copy in copies if "let" not in row}),
                    clauses=tuple(sorted(clauses)),
                    nested=tuple(sorted(nested - clauses)),
                )
            )
    return mutants


def engine(book, reading):
    return ReferenceEngine(book, parse_options(book, reading))


def live(book, rows, reading):
    return not rows or not rows.isdisjoint(
        row.index for row in live_rows(book, book.defaults | parse_options(book, reading))
    )


def build(book, path, new):
    rules = table = plain(read_table(book.folder, "rules"))
    for key in path[:-1]:
        table = table[key]
    table[path[-1]] = new
    with tempfile.TemporaryDirectory() as folder:
        for file in book.folder.glob("*.yaml"):
            shutil.copy(file, folder)
        (Path(folder) / "rules.yaml").write_text(json.dumps(rules, ensure_ascii=False), encoding="utf-8")
        try:
            return partial(engine, load_rulebook(Path(folder)))
        except InputError:
            return None


def played_rows(rules):
    """Each row that affects play: the name of its table, its path, and the row."""
    for section in ("setup", "always", "after"):
        yield from rows_in(section, (section,), rules.get(section, ()))
    for section in ("shared", "procedures"):
        for name, table in rules.get(section, {}).items():
            yield from rows_in(name.partition("(")[0], (section, name), table)
    for name, move in rules["moves"].items():
        for part in ("require", "effects"):
            yield from rows_in(name, ("moves", name, part), move.get(part, ()))


def rows_in(place, path, table):
    for at, row in enumerate(table):
        if ACTIVE & row.keys():
            yield place, (*path, at), row
        for branch in BRANCHES:
            yield from rows_in(place, (*path, at, branch), row.get(branch, ()))


def changes(book, row):
    """Each operator with its description and the changed row."""
    shown = ", ".join(f"{key}: {row[key]}" for key in row if key not in UNTOLD)
    if "that" in row or "use" in row:
        clause = row.get("clause") or book.properties["result"]
        yield "drop", f"drops the row {{{shown}}}", {"clause": clause, "that": "True"}
    elif "let" not in row:
        yield "drop", f"drops the row {{{shown}}}", NO_EFFECT
    if "when" in row:
        always = {key: value for key, value in row.items() if key not in ("when", "else")}
        yield "drop", f"drops the condition {row['when']}", always
    for name in row["set"] if len(row.get("set", ())) > 1 else ():
        kept = {key: value for key, value in row["set"].items() if key != name}
        yield "drop", f"does not set {name}", row | {"set": kept}
    for name in row.get("add", ()):
        for other in other_seats(name):
            added = {other if key == name else key: value for key, value in row["add"].items()}
            yield "misdirect", f"adds to {other}, not to {name}", row | {"add": added}
    for key in EXPRESSIONS:
        if key in row:
            for operator, change, value in [*rewritten(row[key]), *redirected(book, key, row[key])]:
                yield operator, f"{key}: {change}", row | {key: value}


def rewritten(value):
    if isinstance(value, dict):
        for key, inner in value.items():
            for operator, change, new in rewritten(inner):
                yield operator, f"{key}: {change}", value | {key: new}
    elif isinstance(value, str | int):
        tree = parse(str(value))
        for node in ast.walk(tree):
            for operator, new in replacements(node):
                text = ast.unparse(replaced(tree, node, new))
                yield operator, f"{value} -> {text}", text


def redirected(book, key, value):
    """Changes that need to know what a key means: another count, another winner, another zone."""
    operator, others = "misdirect", []
    if key == "draw" and isinstance(value, str):
        operator, others = "number", [f"({value}) + 1", f"({value}) - 1"]
    elif key == "winner":
        others = ["0"] if value is None else [f"None if ({value}) == None else 1 - ({value})", "None"]
    elif key in ("from", "to"):
        others = other_seats(value) + (other_zones(book, value) if key == "to" else [])
    return [(operator, f"{value} -> {other}", other) for other in others]


def other_seats(text):
    if found := re.match(r"(me|other)\.", text):
        return [("other." if found[1] == "me" else "me.") + text[found.end() :]]
    found = re.match(r"players\[([^\]]+)\]", text)
    return [f"players[1 - ({found[1]})]{text[found.end() :]}"] if found else []


def other_zones(book, text):
    """The other piles and bags for the same kind of card, that are shared or have the same owner."""
    owner, name = re.match(r"((?:me|other|players\[[^\]]+\])\.)?(\w+)", text).groups()
    kind = book.fields[name].kind if name in book.fields else None
    return [
        (owner if field.owned else "") + field.name
        for field in book.fields.values()
        if field.kind is kind and field.shape in ("pile", "bag") and field.name != name
        if owner or not field.owned
    ]
