"""Find a rulebook's folder, read its tables, and reject a rulebook with a mistake when it is loaded."""

import copyreg
import os
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from tablelaw_reference import Expression, InputError, RulebookError
from tablelaw_reference.errors import known, suggestion
from tablelaw_reference.tables import Table

from tablelaw.compiled.game import Game
from tablelaw.rulebook import Rulebook
from tablelaw.rules.build_rulebook import build_rulebook
from tablelaw.rules.merge_tables import entries, table_of, with_hints
from tablelaw.rules.quoted_keys import unquote_keys
from tablelaw.rules.refusal_reasons import reason_expressions
from tablelaw.rules.sanity_checks import check_book, check_scalars
from tablelaw.rules.variants import extended
from tablelaw.schema_errors import validate
from tablelaw.yaml_json import mappings_in, read_yaml

TABLES = ("rules", "clauses", "rulings", "hints")
_HEAD = ("format", "id", "title", "extends", "without")
MAX_PARENTS = 8
MAX_ENTRIES = 50_000
"""The limit on the values in one file, because validating a file against its schema is slow."""
MAX_TERMS = 200_000
"""The limit on the terms in all expressions and rows, with every named expression and procedure expanded."""


def builtin_games() -> dict[str, Path]:
    folder = Path(str(files("tablelaw_spec"))) / "games"
    return {path.name: path for path in sorted(folder.iterdir()) if (path / "rules.yaml").is_file()}


def folder_named(game: str | Path) -> Path:
    """Return a rulebook's folder, given either that folder or the path of its rules.yaml."""
    return Path(game).parent if Path(game).name == "rules.yaml" else Path(game)


def load_rulebook(game: str | Path) -> Rulebook:
    """The rulebook with this id, or in this folder."""
    games = builtin_games()
    if isinstance(game, str) and game.lower() in games:
        return _builtin(games[game.lower()])
    folder = folder_named(game)
    if not os.path.isdir(folder):
        starting = [name for name in games if str(game) and name.startswith(str(game).lower())]
        hint = f" Did you mean {starting[0]}?" if starting else suggestion(game, games)
        raise InputError(f"{game} is neither a game nor a rulebook's folder.{hint}")
    tables = read_tables(folder)
    parent = _parent(folder, tables["rules"])
    book = replace(build_rulebook(tables, folder), parent=parent)
    check_book(book, tables)
    check_expressions(book)
    return book


def _parent(folder: Path, rules: Table) -> Rulebook | None:
    if "extends" not in rules:
        return None
    home = _parent_folder(folder, rules)
    parent = _builtin(home) if home in builtin_games().values() else load_rulebook(home)
    if rules["id"] in parent.lineage:
        raise RulebookError(f"{rules.where('id')}: a variant needs an id of its own, not its parent's")
    return parent


@cache
def _builtin(folder: Path) -> Rulebook:
    return build_rulebook(read_tables(folder), folder, builtin=True)


def read_tables(folder: Path, heirs: tuple[Path, ...] = ()) -> dict[str, Table]:
    """Read the rules (with their hints), the clauses and the rulings, each merged with the parent's.

    `heirs` are the folders of the variants whose `extends` led here, kept to detect a circular or long chain.
    """
    if folder in builtin_games().values():
        # The project's tests validate the built-in rulebooks, so a run skips that cost.
        tables = {name: read_yaml(folder / f"{name}.yaml") for name in TABLES}
    else:
        tables = {name: read_table(folder, name) for name in TABLES}
    rules = tables["rules"] = with_hints(tables["rules"], tables.pop("hints"))
    if "extends" in rules:
        parent, heirs = _parent_folder(folder, rules), (*heirs, folder.resolve())
        if parent.resolve() in heirs:
            raise RulebookError(f"{rules.where('extends')}: `extends` leads in a circle, back to {parent}")
        if len(heirs) > MAX_PARENTS:
            raise RulebookError(f"{rules.where('extends')}: a chain has at most {MAX_PARENTS} parents")
        tables = extended(read_tables(parent, heirs), tables)
        for name, table in tables.items():
            if table:
                validate(table, name, table.place)
    unquote_keys(tables)
    return tables


def _parent_folder(folder: Path, rules: Table) -> Path:
    games, name = builtin_games(), rules["extends"]
    if name.lower() in games:
        return games[name.lower()]
    if not os.path.isfile(folder / name / "rules.yaml"):
        cause = f"{name} is neither a game nor a rulebook's folder.{suggestion(name, games)}"
        raise RulebookError(f"{rules.where('extends')}: {cause}")
    # Normalising `..` as text gives the wrong folder if the path goes through a symbolic link.
    short = Path(os.path.normpath(folder / name))
    return short if short.resolve() == (folder / name).resolve() else (folder / name).resolve()


def read_table(folder: Path, name: str) -> Table:
    """Read and validate one rulebook file. For a variant, check only the parts that need no parent."""
    path = folder / f"{name}.yaml"
    is_variant = _is_variant(folder)
    if name in ("rulings", "hints", *(["clauses"] if is_variant else [])) and not path.exists():
        return Table()
    table: Table = read_yaml(path)
    for one in mappings_in(table):
        if one.get("about", "") in (None, ""):
            one.pop("about", None)
    if _entries(table) > MAX_ENTRIES:
        raise RulebookError(f"{table.place}: a rulebook's file has at most {MAX_ENTRIES:,} values")
    validate(_head(table, name) if is_variant and isinstance(table, Table) else table, name, str(path))
    check_scalars(table, name)
    return table


def _is_variant(folder: Path) -> bool:
    with suppress(InputError):
        rules = read_yaml(folder / "rules.yaml")
        return isinstance(rules, Table) and "extends" in rules
    return False


def _head(table: Table, name: str) -> Table:
    """Strip a variant's file down to what can be validated before it is merged with its parent's."""
    if name == "rules":
        return table_of((entry for entry in entries(table) if entry[0] in _HEAD), table.place)
    stand_ins = {"clauses": {"c": {"text": "c"}}} if name == "clauses" else {}
    emptied = (
        (key, stand_ins.get(key, {}) if isinstance(value, Table) and key != "source" else value, place)
        for key, value, place in entries(table)
    )
    return table_of([*((key, value, table.place) for key, value in stand_ins.items()), *emptied], table.place)


def _entries(data: Any) -> int:
    inner = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    return 1 + sum(map(_entries, inner))


def check_expressions(book: Rulebook) -> None:
    """Compile every expression, so that a mistake shows now and not in the middle of a run."""
    game = Game(book, {}, MAX_TERMS)
    game.compile_all()
    game.check_optional_rows()
    for expression, move_type in loose_expressions(book):
        game.check_expression(expression, move_type)
    for policy in book.policies.values():
        for name, expression in policy.prefer.items():
            known(name, book.moves, "move", expression.place)
    game.blank()


def loose_expressions(book: Rulebook) -> list[tuple[Expression, str | None]]:
    """List the expressions that `Game.compile_all` may not compile, such as those of options and policies.
    Each comes with the move type whose parameters it can use, or with None."""
    alone = [
        *(one for field in book.fields.values() for one in (*field.size, field.edges, field.unordered)),
        *(one for option in book.options.values() for one in (option.read, option.guess, option.or_any)),
        *(one for policy in book.policies.values() for one in (policy.give_up, policy.goal)),
        *(one for one, _ in (*book.unreachable.values(), *book.requirements)),
        *book.unlikely,
    ]
    found: list[tuple[Expression | None, str | None]] = [(one, None) for one in alone]
    for name, move in book.moves.items():
        preferences = (policy.prefer.get(name) for policy in book.policies.values())
        found += [
            (one, name)
            for one in (*move.params.values(), *(row.tempting for row in move.require), *preferences)
        ]
    return [*((one, name) for one, name in found if one), *reason_expressions(book)]


@lru_cache(maxsize=8)
def _unpickled(reference: str, players: int) -> Rulebook:
    return load_rulebook(reference).seated(players)


# Rows compare by identity, so a rulebook is pickled by name, and a worker process loads it again.
copyreg.pickle(Rulebook, lambda book: (_unpickled, (book.reference, book.players)))
