"""Merge a variant's tables into its parent's, and decide which of the parent's schemas still apply."""

import os
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from tablelaw_reference.errors import known
from tablelaw_reference.tables import Items, Table

from tablelaw.option_values import spell
from tablelaw.rulebook import Rulebook
from tablelaw.rules.merge_tables import entries, items_of, table_of
from tablelaw.yaml_json import mappings_in

_ROWS = {
    *(("rules", section) for section in ("setup", "always", "after", "invariants", "positions")),
    ("rules", "shared", None),
    ("rules", "moves", None, "require"),
    ("rules", "moves", None, "effects"),
    ("rulings", "require"),
    ("rulings", "unlikely"),
}
"""The paths of the lists to which a variant appends. It replaces any other list. None matches any key."""
_WHOLE = {("rules", "names"), ("rules", "procedures")}
_SOURCE = ("clauses", "source")
"""A variant's `source` replaces its parent's without merging, since the two describe different texts."""
DROPPED = "This variant does without this rule."


def extended(parent: dict[str, Table], own: dict[str, Table]) -> dict[str, Table]:
    """Merge `own` into `parent`, which is mutated. `own` is unvalidated, so validate the result."""
    rules, clauses = own["rules"], parent["clauses"]["clauses"]
    without = [known(name, clauses, "clause", rules.where("without")) for name in rules.get("without", ())]
    _drop_rows(parent["rules"], without)
    for table in mappings_in(rules):
        table.variant = rules["id"]
    cited = {str(table[key]) for data in (parent["rules"], rules) for table, key in citations(data)}
    for name in set(without) - cited:
        # No row refers to this dropped clause any more. An option still may, so keep a placeholder for it.
        clauses[name] = table_of([("text", DROPPED, rules.where("without"))], rules.where("without"))
    _drop_outdated_words(clauses, own, without)
    return {name: _merged(parent[name], own[name], (name,)) for name in parent}


def _drop_outdated_words(clauses: Table, own: dict[str, Table], without: Collection[str]) -> None:
    """Remove the parent's `plain` and `warning` texts for the rules that the variant changes."""
    changed = set(without)
    for name, clause in own["clauses"].get("clauses", {}).items():
        if isinstance(clause, Table) and clause.keys() & {"text", "wording"}:
            changed.add(name)
    names = own["rules"].get("names")
    redefined = {str(key).partition("(")[0] for key in names} if isinstance(names, Table) else set()
    for name, clause in clauses.items():
        if name in changed:
            clause.pop("plain", None)
        if name in changed or (changed | redefined).intersection(clause.get("warning_rests_on", ())):
            clause.pop("warning", None)


def citations(data: Any) -> Iterator[tuple[Table, str]]:
    """Yield the table and key of each entry that refers to a clause."""
    for table in mappings_in(data):
        yield from ((table, key) for key in ("clause", "arrives") if isinstance(table.get(key), str))


def _merged(old: Any, new: Any, path: tuple[Any, ...]) -> Any:
    if isinstance(old, Items) and isinstance(new, Items):
        is_rows = path in _ROWS or (*path[:2], None, *path[3:]) in _ROWS
        return items_of(entries(old) + entries(new), new.place) if is_rows else new
    if path == _SOURCE or not (isinstance(old, Table) and isinstance(new, Table)):
        return new

    def name(key: Any) -> str:
        return spell(key).partition("(")[0] if path in _WHOLE else spell(key)

    found = entries(old)
    spots = {name(key): at for at, key in enumerate(old)}
    for key, value, place in entries(new):
        if (at := spots.pop(name(key), None)) is None:
            found.append((key, value, place))
        elif path in _WHOLE:
            found[at] = key, value, place
        else:
            found[at] = found[at][0], _merged(found[at][1], value, (*path, key)), place
    return table_of(found, new.place or old.place)


def _drop_rows(rules: Table, clauses: Collection[str]) -> None:
    def drop(holder: Table, key: str, inherited: str | None = None) -> None:
        if key not in holder:
            return
        kept = []
        for at, row, place in entries(holder[key]):
            if (clause := row.get("clause", inherited)) not in clauses or "let" in row:
                kept.append((at, row, place))
                drop(row, "effects", clause)
                drop(row, "else", clause)
        holder[key] = items_of(kept, holder[key].place)

    for section in ("setup", "always", "after", "invariants", "positions"):
        drop(rules, section)
    for section in ("shared", "procedures"):
        for name in rules.get(section, ()):
            drop(rules[section], name)
    for move in rules["moves"].values():
        drop(move, "require")
        drop(move, "effects", move["clause"])


def schema_path(book: Rulebook, what: str) -> Path:
    """Return the path of the `state` or `move` schema."""
    own = book.folder / f"{what}.schema.json"
    # A variant with no schema uses its parent's, provided that its states or moves have the same form.
    if not os.path.lexists(own) and book.parent and _shape(book, what) == _shape(book.parent, what):
        inherited = schema_path(book.parent, what)
        return inherited if inherited.is_file() else own
    return own


def _shape(book: Rulebook, what: str) -> object:
    cards = {name: set(kind.cards) for name, kind in book.kinds.items()}
    moves = {name: (set(m.params), set(m.defaults), set(m.redundant)) for name, m in book.moves.items()}
    fields = {
        name: (f.shape, f.owned, f.optional, f.values, set(f.parts), f.kind and f.kind.name)
        for name, f in book.fields.items()
    }
    return book.players, cards, moves if what == "move" else fields
