"""Find a rulebook's folder and read its tables."""

import ast
import copyreg
import re
from collections import Counter
from dataclasses import replace
from functools import cache
from importlib.resources import files
from itertools import product
from math import prod
from pathlib import Path
from typing import Any

from .documents import Table
from .errors import InputError, RulebookError, suggestion
from .files import read_yaml
from .model import Field, Kind, MoveType, Option, Row, Rulebook, Slot
from .options import option_value, parse_options, spell
from .plausible import check_attributes, check_namesakes, check_scalars, check_turn, known
from .schemas import validate
from .syntax import Mistake, parse

MAX_ROWS = 20_000
"""With every call of a procedure written out."""
MAX_CARDS = 5_000
MAX_READINGS = 1_000_000
MAX_ENTRIES = 50_000
"""Values in one file. Checking one against its schema is slow."""

_SIGNATURE = re.compile(r"([A-Za-z_]\w*)(?:\(\s*((?:[A-Za-z_]\w*\s*,?\s*)*)\))?", re.ASCII)
_BUILT_IN = {"me", "other", "player", "players", "seats", "over", "winner", "options", "result"}


def builtin_games() -> dict[str, Path]:
    folder = Path(str(files("tablelaw_spec"))) / "games"
    return {path.name: path for path in sorted(folder.iterdir()) if (path / "rules.yaml").is_file()}


def read_rulebook(game: str | Path) -> Rulebook:
    """The rulebook with this id, or in this folder."""
    games = builtin_games()
    if isinstance(game, str) and game.lower() in games:
        return _builtin(games[game.lower()])
    folder = Path(game)
    if folder.name == "rules.yaml":
        folder = folder.parent
    try:
        found = folder.is_dir()
    except (OSError, ValueError):
        found = False
    if not found:
        starting = [name for name in games if str(game) and name.startswith(str(game).lower())]
        hint = f" Did you mean {starting[0]}?" if starting else suggestion(game, games)
        raise InputError(f"{game} is neither a game nor a rulebook's folder.{hint}")
    return _load(folder, builtin=False)


@cache
def _builtin(folder: Path) -> Rulebook:
    return _load(folder, builtin=True)


def _load(folder: Path, builtin: bool) -> Rulebook:
    names = ["rules", "clauses", *(["rulings"] if (folder / "rulings.yaml").exists() else [])]
    tables = {name: read_yaml(folder / f"{name}.yaml") for name in names}
    for name, table in tables.items():
        # The project's tests validate its own rulebooks, which spares every run the cost.
        if not builtin:
            if count_entries(table) > MAX_ENTRIES:
                raise RulebookError(f"{table.place}: a rulebook's file has at most {MAX_ENTRIES:,} values")
            validate(table, name, str(folder / f"{name}.yaml"))
            check_scalars(table, name)
    rulings = tables.get("rulings", Table())
    book = TableReader(tables["rules"], tables["clauses"]["clauses"], rulings).read(folder, builtin)
    if not builtin:
        check_turn(book)
        check_namesakes(book.kinds)
    return book


def count_entries(data: Any) -> int:
    inner = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    return 1 + sum(map(count_entries, inner))


def _signatures(table: Any) -> dict[str, tuple[tuple[str, ...] | None, Any, str]]:
    """Entries whose keys are `name` or `name(a, b)`."""
    found = {}
    for key, body in table.items():
        if len(str(key)) > 200 or not (match := _SIGNATURE.fullmatch(re.sub(r"\s+", "", str(key)))):
            raise RulebookError(f"{table.where(key)}: {key} is neither a name nor like name(a, b)")
        if match[1] in found:
            raise RulebookError(f"{table.where(key)}: {match[1]} is defined twice")
        formals = None if match[2] is None else tuple(re.findall(r"\w+", match[2]))
        if formals and len(set(formals)) < len(formals):
            raise RulebookError(f"{table.where(key)}: two parameters of {match[1]} have one name")
        found[match[1]] = formals, body, table.where(key)
    return found


class TableReader:
    """Makes a rulebook of tables that fit their schemas. It compiles no expression."""

    def __init__(self, rules: Table, clauses: Table, rulings: Table) -> None:
        self.rules, self.clauses, self.rulings = rules, clauses, rulings
        self.procedures = _signatures(rules.get("procedures", {}))
        self.rows: list[Row] = []
        self.numbers: Counter[tuple[str, str]] = Counter()
        self.kinds = {name: self.kind(name, data) for name, data in rules["kinds"].items()}

    def read(self, folder: Path, builtin: bool) -> Rulebook:
        rules = self.rules
        fields, slots = self.fields()
        names = _signatures(rules.get("names", {}))
        for name, (_, _, place) in names.items():
            if name in _BUILT_IN or name in fields or name in self.kinds:
                raise RulebookError(f"{place}: the name {name} is taken")
        for key in rules["properties"]:
            self.clause(rules["properties"], key)
        for clause in rules.get("unreachable", {}):
            known(clause, self.clauses, "clause", rules["unreachable"].where(clause))
        options = {name: self.option(name, data) for name, data in self.rulings.get("options", {}).items()}
        if prod(len(option.open_values) for option in options.values()) > MAX_READINGS:
            raise RulebookError(f"{self.rulings.place}: the open options give over {MAX_READINGS:,} readings")
        setup = self.effects(rules["setup"], "setup", None)
        always = self.conditions(rules.get("always", ()), "always")
        after = self.effects(rules.get("after", ()), "after", rules["properties"]["result"])
        book = Rulebook(
            id=rules["id"],
            title=rules["title"],
            folder=folder,
            builtin=builtin,
            players=rules["players"],
            kinds=self.kinds,
            fields=fields,
            slots=slots,
            names=names,
            setup=setup,
            moves={name: self.move(name, data, always, after) for name, data in rules["moves"].items()},
            invariants=self.conditions(rules.get("invariants", ()), "invariant"),
            positions=self.conditions(rules.get("positions", ()), "position"),
            rows=tuple(self.rows),
            clauses=self.clauses,
            options=options,
            profiles={},
            rules=rules,
            rulings=self.rulings,
        )
        for clause in self.clauses.values():
            for wording in clause.get("wording", ()):
                parse_options(book, wording["when"])
        for row in book.positions:
            for name in row.data.get("doubtful", ()):
                known(name, fields, "zone or variable", row.place)
        profiles = self.rulings.get("profiles", {})
        return replace(
            book, profiles={name: parse_options(book, data["options"]) for name, data in profiles.items()}
        )

    def clause(self, data: Table, key: str = "clause") -> str:
        return str(known(data[key], self.clauses, "clause", data.where(key)))

    def kind(self, name: str, data: Table) -> Kind:
        attributes = data["attributes"]
        choices = [[*a["values"], *([None] if a.get("optional") else [])] for a in attributes.values()]
        if prod(map(len, choices)) > MAX_CARDS:
            raise RulebookError(f"{data.place}: a kind has at most {MAX_CARDS:,} different cards")
        check_attributes(attributes)
        cards, plain = {}, {}
        for values in product(*choices):
            card = "".join(str(value) for value in values if value is not None)
            if card in cards or not card:
                raise RulebookError(f"{data.place}: the spelling {card!r} does not name one card")
            cards[card] = dict(zip(attributes, values, strict=True))
            plain[card] = "".join(
                str(v) for key, v in cards[card].items() if not attributes[key].get("optional")
            )
        return Kind(name, self.clause(data), cards, plain, data)

    def fields(self) -> tuple[dict[str, Field], tuple[Slot, ...]]:
        rules = self.rules
        fields: dict[str, Field] = {}
        slots: list[Slot] = []
        for name, data in [*rules["zones"].items(), *rules["variables"].items()]:
            if name in fields or name in _BUILT_IN or name in self.kinds:
                raise RulebookError(f"{data.place}: the name {name} is taken")
            kind = (
                self.kinds[known(data["holds"], self.kinds, "kind", data.place)] if "holds" in data else None
            )
            field = Field(
                name,
                self.clause(data),
                data.get("shape") or data["type"],
                len(slots),
                "owner" in data,
                kind,
                data,
            )
            self.check_field(field)
            fields[name] = field
            owners = range(rules["players"]) if field.owned else [None]
            slots += [Slot(field.base + (owner or 0), field, owner) for owner in owners]
        for kind in self.kinds.values():
            homes = [
                name
                for name, field in fields.items()
                if field.kind is kind and field.shape in ("bag", "pile")
            ]
            if "rest" in kind.data:
                known(kind.data["rest"], homes, f"bag or pile of {kind.name}:", kind.data.where("rest"))
        properties = rules["properties"]
        fields["result"] = Field(
            "result", self.clause(properties, "result"), "result", len(slots), False, None, properties
        )
        return fields, (*slots, Slot(len(slots), fields["result"], None))

    def check_field(self, field: Field) -> None:
        data = field.data
        for attribute, values in data.get("implies", {}).items():
            assert field.kind
            attributes = field.kind.data["attributes"]
            allowed = attributes[known(attribute, attributes, "attribute", data.place)]["values"]
            if not field.owned or len(values) != self.rules["players"]:
                raise RulebookError(
                    f"{data.place}: `implies` needs `owner: player` and a value for each player"
                )
            for value in values:
                known(value, allowed, "value", data.place)
        for holds in data.get("fields", {}).values():
            known(holds, ["number", *self.kinds], "type", data.place)
        starts = {"choice": data.get("values"), "seat": range(self.rules["players"]), "record": [None]}
        if allowed := starts.get(field.shape):
            known(data["start"], allowed, "start", data.place)

    def option(self, name: str, data: Table) -> Option:
        values = tuple(data.get("values", ()))
        items = data.get("items", ())
        if isinstance(items, str):
            items = self.kinds[known(items, self.kinds, "kind", data.where("items"))].cards
        for value in [*data.get("house", ()), *data.get("also", {}).values()]:
            known(value, values, "value", data.place)
        if values and values[0] in data.get("house", ()):
            raise RulebookError(f"{data.place}: the first value is the default, so it is no house value")
        option = Option(
            name, data["kind"], self.clause(data), values[0] if values else None, values, tuple(items), data
        )
        if len({spell(value).lower() for value in values}) < len(values):
            raise RulebookError(f"{data.where('values')}: two values differ only in case or in quotes")
        try:
            return option if values else replace(option, default=option_value(option, data["default"]))
        except InputError as error:
            raise RulebookError(f"{data.where('default')}: {error}") from None

    def move(self, name: str, data: Table, always: tuple[Row, ...], after: tuple[Row, ...]) -> MoveType:
        params = dict(data.get("params", {}))
        for param in params:
            if param in _BUILT_IN or param == "type":
                raise RulebookError(f"{data['params'].where(param)}: the name {param} is taken")
        for key in ("redundant", "defaults"):
            for param in data.get(key, ()):
                known(param, params, "parameter", data.where(key))
        kinds = {param: self.kinds[domain] for param, domain in params.items() if str(domain) in self.kinds}
        require = always + self.conditions(data.get("require", ()), "require")
        effects = self.effects(data.get("effects", ()), "effect", self.clause(data), name) + after
        return MoveType(name, self.clause(data), params, kinds, require, effects, data)

    def add(self, data: Table, clause: str, section: str, group: str = "") -> Row:
        """Number a row within its clause, so that its id outlasts changes to other clauses."""
        if len(self.rows) >= MAX_ROWS:
            raise RulebookError(f"{data.place}: over {MAX_ROWS:,} rows once the procedures are written out")
        self.numbers[clause, section + group] += 1
        row = Row(len(self.rows), f"{section}-{self.numbers[clause, section + group]}", clause, section, data)
        self.rows.append(row)
        return row

    def conditions(self, table: Any, section: str) -> tuple[Row, ...]:
        shared = self.rules.get("shared", {})
        entries = [
            row
            for data in table
            for row in (
                shared[known(data["use"], shared, "shared rows", data.place)] if "use" in data else [data]
            )
        ]
        return tuple(self.add(data, self.clause(data), section) for data in entries)

    def effects(
        self, table: Any, section: str, inherited: str | None, group: str = "", calls: tuple[str, ...] = ()
    ) -> tuple[Row, ...]:
        rows = []
        for data in table:
            clause = self.clause(data) if "clause" in data else inherited
            if clause is None and "let" not in data:
                raise RulebookError(f"{data.place}: this row needs a clause")
            if "arrives" in data:
                self.clause(data, "arrives")
            row = self.add(data, clause or self.rules["properties"]["result"], section, group)
            name, formals, body = (
                self.call(data, calls) if "do" in data else ("", (), data.get("effects", ()))
            )
            then = self.effects(body, section, clause, group, (*calls, name))
            otherwise = self.effects(data.get("else", ()), section, clause, group, (*calls, ""))
            self.rows[row.index] = replace(row, then=then, otherwise=otherwise, formals=formals)
            rows.append(self.rows[row.index])
        return tuple(rows)

    def call(self, data: Table, calls: tuple[str, ...]) -> tuple[str, tuple[str, ...], Any]:
        place = data.where("do")
        try:
            call = parse(data["do"])
        except Mistake as error:
            raise RulebookError(f"{place}: {error}") from None
        if not (isinstance(call, ast.Call) and isinstance(call.func, ast.Name)) or call.keywords:
            raise RulebookError(f"{place}: `do` takes a call, such as name() or name(a, b)")
        name = known(call.func.id, self.procedures, "procedure", place)
        formals, body, _ = self.procedures[name]
        if name in calls or len(calls) > 40:
            raise RulebookError(f"{place}: {name} calls itself, or calls are nested too deeply")
        if len(call.args) != len(formals or ()):
            raise RulebookError(f"{place}: it is called as {name}({', '.join(formals or ())})")
        return name, formals or (), body


# A worker process reads the rulebook again, so that rows keep their identity there.
copyreg.pickle(Rulebook, lambda book: (read_rulebook, (book.reference,)))
