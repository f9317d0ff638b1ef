"""Turn a rulebook's tables into typed rows. The tables must already fit their schemas."""

import ast
import re
from collections import Counter
from collections.abc import Collection
from itertools import product
from math import prod
from typing import Any

from . import model
from .errors import RulebookError, known
from .model import Basis, Condition, Effect, Expression, Field, Kind, MoveType, Slot, Tables
from .syntax import Mistake, parse
from .tables import Table

MAX_ROWS = 20_000
"""The limit on the rows of a rulebook, counted with every procedure call expanded."""
MAX_CARDS = 5_000

_SIGNATURE = r"(?a)([A-Za-z_]\w*)(?:\(((?:[A-Za-z_]\w*+,?)*)\))?"
_BUILT_IN = {"me", "other", "player", "players", "seats", "over", "winner", "options", "result"}


def build_tables(rules: Table, clauses: Table, options: Collection[str]) -> Tables:
    """Build the tables from the contents of rules.yaml, the clauses by id, and the option names."""
    return _Builder(rules, clauses, options).tables()


def basis_of(data: Any, usual: Basis, options: Collection[str]) -> Basis:
    if "basis" not in data:
        return usual
    if option := data.get("bound_by"):
        known(option, options, "option", data.where("bound_by"))
    return Basis(data["basis"], option)


def expression_at(table: Table, key: Any, default: Any = None) -> Expression:
    return Expression(_frozen(table.get(key, default)), table.where(key))


def optional_at(table: Table, key: str) -> Expression | None:
    return expression_at(table, key) if key in table else None


def expressions_in(table: Table) -> dict[str, Expression]:
    return {name: expression_at(table, name) for name in table}


def _frozen(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _frozen(item) for key, item in value.items()}
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _signatures(table: Any) -> dict[str, tuple[tuple[str, ...] | None, Any]]:
    """Parse each key: `f(a, b)` gives {"f": (("a", "b"), key)}, and a bare `f` gives {"f": (None, key)}."""
    found = {}
    for key in table:
        if len(str(key)) > 200 or not (match := re.fullmatch(_SIGNATURE, re.sub(r"\s+", "", str(key)))):
            raise RulebookError(f"{table.where(key)}: {key} is neither a name nor like name(a, b)")
        if match[1] in found:
            raise RulebookError(f"{table.where(key)}: {match[1]} is defined twice")
        formals = None if match[2] is None else tuple(re.findall(r"\w+", match[2]))
        if formals and len(set(formals)) < len(formals):
            raise RulebookError(f"{table.where(key)}: two parameters of {match[1]} have one name")
        found[match[1]] = formals, key
    return found


class _Builder:
    def __init__(self, rules: Table, clauses: Table, options: Collection[str]) -> None:
        self.rules, self.clauses, self.options = rules, clauses, options
        self.procedures = _signatures(rules.get("procedures", {}))
        self.all_conditions: dict[int, Condition] = {}
        self.all_effects: dict[int, Effect] = {}
        self.row_count = 0
        self.numbers: Counter[tuple[str, str, str]] = Counter()
        self.origins: dict[int, int] = {}
        self.kinds = {name: self.kind(name, data) for name, data in rules["kinds"].items()}
        self.taken = _BUILT_IN | set(self.kinds)

    def tables(self) -> Tables:
        rules = self.rules
        fields, slots = self.fields()
        names = {}
        for name, (formals, key) in _signatures(rules.get("names", {})).items():
            names[self.claim(name, rules["names"].where(key))] = formals, expression_at(rules["names"], key)
        properties = {key: self.clause(rules["properties"], key) for key in rules["properties"]}
        setup = self.effects(rules["setup"], "setup", None)
        always = self.conditions(rules.get("always", ()), "always")
        after = self.effects(rules.get("after", ()), "after", properties["result"])
        return Tables(
            place=rules.where("moves"),
            players=rules["players"],
            kinds=self.kinds,
            fields=fields,
            slots=slots,
            names=names,
            setup=setup,
            moves={name: self.move(name, data, always, after) for name, data in rules["moves"].items()},
            invariants=self.conditions(rules.get("invariants", ()), "invariant"),
            positions=self.conditions(rules.get("positions", ()), "position"),
            conditions=self.all_conditions,
            effects=self.all_effects,
            properties=properties,
            option_names=frozenset(self.options),
            seat_counts=(),
            seatings={},
        )

    def claim(self, name: str, place: str) -> str:
        if name in self.taken:
            raise RulebookError(f"{place}: the name {name} is taken")
        self.taken.add(name)
        return name

    def clause(self, data: Table, key: str = "clause") -> str:
        return str(known(data[key], self.clauses, "clause", data.where(key)))

    def kind(self, name: str, data: Table) -> Kind:
        attributes = {
            key: model.Attribute(tuple(a["values"]), bool(a.get("optional")), a)
            for key, a in data["attributes"].items()
        }
        if sorted(order := data.get("order", attributes)) != sorted(attributes):
            raise RulebookError(f"{data.where('order')}: `order` lists each of {', '.join(attributes)} once")
        attributes = {key: attributes[key] for key in order}
        choices = [[*a.values, None] if a.optional else a.values for a in attributes.values()]
        if prod(map(len, choices)) > MAX_CARDS:
            raise RulebookError(f"{data.place}: a kind has at most {MAX_CARDS:,} different cards")
        cards, plain = {}, {}
        for values in product(*choices):
            card = "".join(str(value) for value in values if value is not None)
            if card in cards or not card:
                raise RulebookError(f"{data.place}: the spelling {card!r} does not name one card")
            cards[card] = dict(zip(attributes, values, strict=True))
            plain[card] = "".join(str(v) for key, v in cards[card].items() if not attributes[key].optional)
        return Kind(name, self.clause(data), data.place, attributes, data.get("rest"), cards, plain)

    def fields(self) -> tuple[dict[str, Field], tuple[Slot, ...]]:
        rules = self.rules
        fields = [self.field(*entry) for entry in [*rules["zones"].items(), *rules["variables"].items()]]
        clause = self.clause(rules["properties"], "result")
        result = Field("result", clause, rules["properties"].place, "result", 0)
        return model.laid_out([*fields, result], rules["players"])

    def field(self, name: str, data: Table) -> Field:
        shape = data.get("shape") or data["type"]
        sizes = data["size"] if shape == "grid" else [data.get("slots", 0)] if shape == "row" else []
        return Field(
            name=self.claim(name, data.place),
            clause=self.clause(data),
            place=data.place,
            shape=shape,
            base=0,
            owned="owner" in data,
            optional=bool(data.get("optional")),
            kind=self.kinds[known(data["holds"], self.kinds, "kind", data.place)]
            if "holds" in data
            else None,
            visible=data.get("visible", "all"),
            implies=data.get("implies", {}),
            size=tuple(Expression(_frozen(size), data.place) for size in sizes),
            start=data.get("start"),
            values=tuple(data.get("values", ())),
            parts={
                part: self.kinds.get(known(holds, ["number", *self.kinds], "type", data.place))
                for part, holds in data.get("fields", {}).items()
            },
            edges=optional_at(data, "edges"),
            final=bool(data.get("final")),
            unordered=optional_at(data, "unordered"),
        )

    def move(
        self, name: str, data: Table, always: tuple[Condition, ...], after: tuple[Effect, ...]
    ) -> MoveType:
        params = expressions_in(data.get("params", {}))
        for param, domain in params.items():
            if param in _BUILT_IN or param == "type":
                raise RulebookError(f"{domain.place}: the name {param} is taken")
        return MoveType(
            name=name,
            clause=self.clause(data),
            place=self.rules["moves"].where(name),
            says=data.get("says"),
            params=params,
            kinds={p: self.kinds[d.source] for p, d in params.items() if str(d.source) in self.kinds},
            defaults=data.get("defaults", {}),
            redundant=tuple(data.get("redundant", ())),
            automatic=bool(data.get("automatic")),
            require=always + self.conditions(data.get("require", ()), "require"),
            effects=self.effects(data.get("effects", ()), "effect", self.clause(data), name) + after,
        )

    def row(
        self, data: Table, clause: str, section: str, series: str, variant: str, group: str = ""
    ) -> model.Row:
        """Make a row with an id like `require-2`, numbered per clause so edits elsewhere keep the id."""
        series = f"{variant}.{series}" if variant else series
        index, self.row_count = self.row_count, self.row_count + 1
        if index >= MAX_ROWS:
            raise RulebookError(f"{data.place}: over {MAX_ROWS:,} rows once the procedures are written out")
        self.numbers[clause, series, group] += 1
        name = f"{series}-{self.numbers[clause, series, group]}"
        origin, basis = (
            self.origins.setdefault(id(data), index),
            basis_of(self.clauses[clause], Basis(), self.options),
        )
        return model.Row(
            index, name, clause, section, data.place, origin, basis_of(data, basis, self.options)
        )

    def conditions(self, table: Any, section: str) -> tuple[Condition, ...]:
        shared, rows = self.rules.get("shared", {}), []
        for entry in table:
            for data in (
                shared[known(entry["use"], shared, "shared rows", entry.place)] if "use" in entry else [entry]
            ):
                row = self.row(
                    data, self.clause(data), section, data.get("name", section), data.variant or entry.variant
                )
                self.all_conditions[row.index] = Condition(
                    **vars(row),
                    that=expression_at(data, "that"),
                    when=optional_at(data, "when"),
                    name=data.get("id", f"{row.clause}/{row.id}"),
                    says=str(data.get("says", data["that"])),
                    tempting=optional_at(data, "tempting"),
                    edited=bool(data.get("edited")),
                    doubtful=tuple(data.get("doubtful", ())),
                    reason=data.get("reason"),
                    witness=next(iter(expressions_in(data.get("witness", {})).items()), None),
                )
                rows.append(self.all_conditions[row.index])
        return tuple(rows)

    def effects(
        self,
        table: Any,
        section: str,
        inherited: str | None,
        group: str = "",
        calls: tuple[str, ...] = (),
        named: str = "",
        within: str = "",
    ) -> tuple[Effect, ...]:
        rows = []
        for data in table:
            clause = self.clause(data) if "clause" in data else inherited
            if clause is None and "let" not in data:
                raise RulebookError(f"{data.place}: this row needs a clause")
            series, variant = data.get("name", named), data.variant or within
            row = self.row(
                data, clause or self.rules["properties"]["result"], section, series or section, variant, group
            )
            called, verb, body = (
                self.call(data, calls) if "do" in data else ("", _verb_of(data), data.get("effects", ()))
            )
            self.all_effects[row.index] = Effect(
                **vars(row),
                verb=verb,
                when=optional_at(data, "when"),
                each=next(iter(expressions_in(data.get("each", {})).items()), None),
                arrives=self.clause(data, "arrives") if "arrives" in data else None,
                leaves_open=tuple(data.get("leaves_open", ())),
                optional=bool(data.get("optional")),
                may_refuse=tuple(data["may_refuse"]) if "may_refuse" in data else None,
                then=self.effects(body, section, clause, group, (*calls, called), series, variant),
                otherwise=self.effects(
                    data.get("else", ()), section, clause, group, (*calls, ""), series, variant
                ),
            )
            rows.append(self.all_effects[row.index])
        return tuple(rows)

    def call(self, data: Table, calls: tuple[str, ...]) -> tuple[str, model.Verb | None, Any]:
        """Parse a `do` row. Return the procedure's name, the Call verb, and the procedure's rows."""
        place = data.where("do")
        try:
            call = parse(data["do"])
        except Mistake as error:
            raise RulebookError(f"{place}: {error}") from None
        if not (isinstance(call, ast.Call) and isinstance(call.func, ast.Name)) or call.keywords:
            raise RulebookError(f"{place}: `do` takes a call, such as name() or name(a, b)")
        name = known(call.func.id, self.procedures, "procedure", place)
        formals, key = self.procedures[name]
        if name in calls or len(calls) > 40:
            raise RulebookError(f"{place}: {name} calls itself, or calls are nested too deeply")
        if len(call.args) != len(formals or ()):
            raise RulebookError(f"{place}: it is called as {name}({', '.join(formals or ())})")
        arguments = {
            formal: Expression(arg, place) for formal, arg in zip(formals or (), call.args, strict=True)
        }
        return name, model.Call(arguments), self.rules["procedures"][key]


def _verb_of(data: Table) -> model.Verb | None:
    source, target = expression_at(data, "from"), expression_at(data, "to")
    match data:
        case {"let": values}:
            return model.Let(expressions_in(values))
        case {"move": _}:
            return model.MoveCards(expression_at(data, "move"), source, target)
        case {"draw": _}:
            return model.Draw(expression_at(data, "draw"), source, target)
        case {"create": _}:
            return model.Create(expression_at(data, "create"), expression_at(data, "or_any", ()), target)
        case {"set": values}:
            return model.Set(
                {
                    Expression(name, values.where(name)): (
                        expressions_in(value) if isinstance(value, Table) else expression_at(values, name)
                    )
                    for name, value in values.items()
                }
            )
        case {"add": amounts}:
            return model.Add({Expression(name, e.place): e for name, e in expressions_in(amounts).items()})
        case {"choose": _}:
            return model.Choose(expression_at(data, "choose"), expression_at(data, "among"))
        case {"winner": _}:
            return model.End(expression_at(data, "winner"))
    return None
