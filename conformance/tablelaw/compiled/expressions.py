"""Turn a table's expression into Python source that can only read the state."""

import ast
from collections.abc import Callable
from dataclasses import replace
from math import inf
from typing import Any

from tablelaw_reference import Expression
from tablelaw_reference.errors import RulebookError, suggestion
from tablelaw_reference.functions import ARITY
from tablelaw_reference.model import Field, Reading
from tablelaw_reference.sizes import OverLimit
from tablelaw_reference.syntax import Mistake, loop_names, parse

from tablelaw.compiled import functions
from tablelaw.compiled.folding import Code, Folder, Scope, compiled, local, weight
from tablelaw.rulebook import Rulebook

MAX_NODES = 20_000
"""The limit on the syntax nodes of one expression, with its named expressions expanded."""
MAX_DEPTH = 60

COMPARISONS = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.In: "in",
    ast.NotIn: "not in",
    ast.Is: "==",
    ast.IsNot: "!=",
}
# `a - -b` and `+a % b` work only on numbers. A plain `+` or `%` could build a huge list or string.
_ARITHMETIC = {
    ast.Add: "({} - -{})",
    ast.Sub: "({} - {})",
    ast.Mult: "times({}, {})",
    ast.FloorDiv: "({} // {})",
    ast.Mod: "(+{} % {})",
}
_CONSUMERS = ("any", "all", "sum", "min", "max")
_COUNTERS = ("len", "abs", "started", "count", "index")
_FLAT = ("range", "slots", "piles")
_OTHER_WORDS = {"true": "True", "false": "False", "null": "None", "none": "None"}

STATE = local("s")


class Translator(Folder):
    """Translates the expressions of one rulebook, with the fixed options folded in."""

    def __init__(
        self, book: Rulebook, fixed: Reading, can: Callable[[str, Code, bool], Code], budget: float = inf
    ) -> None:
        self.book, self.fixed, self.can = book, fixed, can
        super().__init__(functions.namespace(book), budget)
        self.attributes: dict[str, dict[Any, Any]] = {}
        for kind in book.kinds.values():
            for card, attributes in kind.cards.items():
                for name, value in attributes.items():
                    self.attributes.setdefault(name, {None: None})[card] = value
        self.namespace |= {f"a_{name}": table for name, table in self.attributes.items()}
        self._among = {name: tuple(dict.fromkeys(table.values())) for name, table in self.attributes.items()}
        self.options_read: set[str] = set()
        self.remembering = False
        """Whether generated code caches each named expression that has a loop, in its local dict `known`."""
        self._nodes = self._depth = 0
        self._inside: list[str] = []

    def translate(self, expression: Expression, scope: Scope, test: bool = False) -> Code:
        """Translate an expression. `test` says that only the truth of its value matters."""
        source, place = expression.source, expression.place
        outer, self._nodes = self._nodes, 0
        try:
            if not isinstance(source, str | ast.expr):
                return self.literal(source)
            return self.visit(parse(source) if isinstance(source, str) else source, scope, test)
        except (Mistake, OverLimit) as error:
            where = f" in `{' '.join(source.split())[:120]}`:" if isinstance(source, str) else ""
            raise RulebookError(f"{place}:{where} {error}") from None
        finally:
            self._nodes = outer

    def visit(self, node: ast.expr, scope: Scope, test: bool = False, seat: bool = False) -> Code:
        self._nodes += 1
        self.charge(1)
        if self._nodes > MAX_NODES or self._depth > MAX_DEPTH:
            raise Mistake("it is too long or too deep once its names are written out")
        self._depth += 1
        try:
            code = self._visit(node, scope, test)
        finally:
            self._depth -= 1
        if code.seat and not seat:
            raise Mistake("a player's side is no value; name one of its zones, as in me.ZONE")
        return code

    def _visit(self, node: ast.expr, scope: Scope, test: bool) -> Code:
        match node:
            case ast.Constant(value=None | int() | str() as value):
                return self.literal(value)
            case ast.Name(id=name):
                return self._name(name, scope, test)
            case ast.Attribute(value=ast.Name(id="options"), attr=name):
                return self._option(name)
            case ast.Attribute(value=owner, attr=name):
                return self._attribute(self.visit(owner, scope, seat=True), name)
            case ast.Subscript(value=ast.Name(id="players"), slice=index):
                return replace(self.visit(index, scope), seat=True, field=None)
            case ast.Subscript(value=items, slice=ast.Slice(lower=lower, upper=upper, step=None)):
                ends = [self.visit(end or ast.Constant(None), scope) for end in (lower, upper)]
                return self.join("spend(({})[{}:{}])", self.visit(items, scope), *ends)
            case ast.Subscript(value=items, slice=index):
                return self._item(self.visit(items, scope), self.visit(index, scope))
            case ast.BoolOp(op=op, values=values):
                return self.logic(isinstance(op, ast.Or), [self.visit(v, scope, test) for v in values], test)
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return self.join("(not {})", self.visit(operand, scope, True))
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return self.join("(-{})", self.visit(operand, scope))
            case ast.BinOp(left=left, op=op, right=right) if type(op) in _ARITHMETIC:
                terms = self.visit(left, scope), self.visit(right, scope)
                return replace(self.join(_ARITHMETIC[type(op)], *terms), single=True)
            case ast.Compare(left=left, ops=ops, comparators=others):
                return self._compare([left, *others], ops, scope)
            case ast.IfExp(test=condition, body=body, orelse=orelse):
                asked = self.visit(condition, scope, True)
                if asked.constant:
                    return replace(self.visit(body if asked.value else orelse, scope, test), among=())
                branches = self.visit(body, scope, test), asked, self.visit(orelse, scope, test)
                return self.join("({} if {} else {})", *branches)
            case ast.List(elts=items) | ast.Tuple(elts=items):
                return self.join(f"build(({'{}, ' * len(items)}))", *(self.visit(i, scope) for i in items))
            case ast.ListComp() | ast.GeneratorExp():
                return self._loop("build", node, scope)
            case ast.Call(func=ast.Name(id=name), args=args, keywords=[]):
                return self._call(name, args, scope, test)
            case ast.Call(
                func=ast.Name(id="can"), args=args, keywords=[ast.keyword(arg="player", value=seat)]
            ):
                player = self.join(f"range({self.book.players}).index({{}})", self.visit(seat, scope))
                return self._call("can", args, {**scope, "player": player}, test)
        try:
            shown = f"`{ast.unparse(node)[:60]}`"
        except (RecursionError, ValueError):
            shown = "this"
        raise Mistake(f"{shown} is not part of the table language")

    def _compare(self, nodes: list[ast.expr], ops: list[ast.cmpop], scope: Scope) -> Code:
        parts = [self.visit(node, scope) for node in nodes]
        paid = parts[:1]
        for at, op in enumerate(ops):
            left, right = parts[at : at + 2]
            searching = isinstance(op, ast.In | ast.NotIn)
            if searching or COMPARISONS[type(op)] in ("==", "!="):
                _check_among(left, getattr(nodes[at + 1], "elts", []) if searching else [nodes[at + 1]])
                _check_among(right, [] if searching else [nodes[at]])
            paid.append(self.weighed(right) if searching or not (left.single or right.single) else right)
        return self.join("({}" + "".join(f" {COMPARISONS[type(op)]} {{}}" for op in ops) + ")", *paid)

    def _name(self, name: str, scope: Scope, test: bool) -> Code:
        book = self.book
        if name in scope:
            return scope[name]
        if name in ("me", "other") and "player" in scope:
            player = scope["player"]
            following = "(1 - {})" if book.players == 2 else f"(({{}} + 1) % {book.players})"
            return replace(player if name == "me" else self.join(following, player), seat=True)
        if name in book.names:
            return self._expand(name, None, scope, test)
        if name in book.fields and name != "result":
            field = book.fields[name]
            if field.owned:
                raise Mistake(f"each player has a {name}; say whose, as in me.{name} or players[0].{name}")
            return self._slot(field, self.literal(field.base))
        if name in book.options:
            return self._option(name)
        if name in book.kinds:
            return self._function("distinct", [self._everywhere(name)])
        if name == "seats":
            return self.literal(tuple(range(book.players)))
        if name == "over":
            return self.join("({}[-1] is not None)", STATE)
        if name == "winner":
            return self.join("({0}[-1] and {0}[-1][0])", STATE)
        if name in _OTHER_WORDS:
            raise Mistake(f"unknown name {name}. In an expression it is {_OTHER_WORDS[name]}.")
        known = [*scope, *book.names, *book.fields, *book.options, *book.kinds, "seats", "over", "winner"]
        raise Mistake(f"unknown name {name}.{suggestion(name, set(known) - {'result'})}")

    def _option(self, name: str) -> Code:
        if name not in self.book.options:
            raise Mistake(f"unknown option {name}.{suggestion(name, self.book.options)}")
        self.options_read.add(name)
        code = self.literal(self.fixed[name]) if name in self.fixed else Code(f"O[{name!r}]", frozenset("O"))
        option = self.book.options[name]
        return replace(code, single=not option.items, among=option.values)

    def _slot(self, field: Field, slot: Code) -> Code:
        code = replace(self.join("{}[{}]", STATE, slot), field=field, path=(slot,))
        return replace(code, lying=bool(field.kind), single=not field.kind, among=field.values)

    def _attribute(self, owner: Code, name: str) -> Code:
        if owner.seat:
            owned = {field.name: field for field in self.book.fields.values() if field.owned}
            if name not in owned:
                raise Mistake(f"a player has no {name}.{suggestion(name, owned)}")
            slots = self.literal({seat: owned[name].base + seat for seat in range(self.book.players)})
            if owner.text == "player":
                return self._slot(owned[name], self.join(f"({owned[name].base} + {{}})", owner))
            return self._slot(owned[name], self.join("{}[{}]", slots, owner))
        if owner.field and owner.field.shape == "record":
            names = list(owner.field.parts)
            if name not in names:
                raise Mistake(f"{owner.field.name} has no field {name}.{suggestion(name, names)}")
            return self.join(f"{{}}[{names.index(name)}]", owner)
        if name not in self.attributes:
            raise Mistake(f"no card has an attribute {name}.{suggestion(name, self.attributes)}")
        return replace(self.join(f"a_{name}[{{}}]", owner), single=True, among=self._among[name])

    def _item(self, items: Code, index: Code) -> Code:
        shape, path = items.field and items.field.shape, (*items.path, index)
        if shape == "grid" and len(path) == 3:
            return replace(
                self.join("square({}[{}], {}, {})", STATE, *path), field=items.field, path=path, lying=True
            )
        code = replace(self.join("({})[{}]", items, index), lying=items.lying)
        return (
            replace(code, field=items.field, path=path)
            if shape in ("row", "grid") and len(path) == 2
            else code
        )

    def logic(self, either: bool, parts: list[Code], test: bool) -> Code:
        if test:
            if any(part.constant and bool(part.value) == either for part in parts):
                return self.literal(either)
            parts = [part for part in parts if not part.constant] or [self.literal(not either)]
        return self.join("(" + (" or " if either else " and ").join(["{}"] * len(parts)) + ")", *parts)

    def _loop(self, consumer: str, node: ast.ListComp | ast.GeneratorExp, scope: Scope) -> Code:
        template, parts, bound = "", [], set()
        for loop in node.generators:
            parts.append(self.visit(loop.iter, scope))
            names = {name: self.fresh() for name in loop_names(loop)}
            scope = {**scope, **names}
            bound |= {code.text for code in names.values()}
            template += f" for {', '.join(code.text for code in names.values())} in spend({{}})"
            template += " if {}" * len(loop.ifs)
            parts += [self.visit(condition, scope, True) for condition in loop.ifs]
        item = self.visit(node.elt, scope, consumer in ("any", "all"))
        if consumer in ("min", "max") and not item.single:
            item = self.weighed(item)
        cost = weight(sum(len(part.text) for part in [item, *parts]))
        template = template.replace("spend({})", f"spend({{}}, {cost})")
        return self.join(f"{consumer}({{}}{template})", item, *parts, binds=frozenset(bound))

    def _everywhere(self, kind: str) -> Code:
        zones = [slot for slot in self.book.slots if slot.field.kind is self.book.kinds[kind]]
        parts = [
            f"*flat(s[{z.index}])" if z.field.shape in ("row", "grid") else f"*s[{z.index}]" for z in zones
        ]
        return Code(f"spend(({''.join(f'{part}, ' for part in parts)}))", STATE.uses, flat=True)

    def _call(self, name: str, args: list[ast.expr], scope: Scope, test: bool) -> Code:
        book = self.book
        if name in book.names:
            return self._expand(name, [self.visit(arg, scope, seat=True) for arg in args], scope, test)
        if name in ("can", "everywhere", "make"):
            what, known = ("move", book.moves) if name == "can" else ("kind", book.kinds)
            first = args[0].id if args and isinstance(args[0], ast.Name) else ""
            fitting = {"can": len(args) <= 2, "everywhere": len(args) == 1, "make": len(args) > 1}[name]
            if first not in known or not fitting:
                raise Mistake(f"{name}() takes the name of a {what}.{suggestion(first, known)}")
            if name == "everywhere":
                return self._everywhere(first)
            if name == "can":
                if "player" not in scope:
                    raise Mistake("can() needs a player, and there is none here")
                moves = self.can(first, scope["player"], len(args) > 1)
                return self._any_move(first, moves, args[1], scope) if args[1:] else moves
            cards = {
                tuple(v for v in a.values() if v is not None): c for c, a in book.kinds[first].cards.items()
            }
            values = [self.visit(arg, scope) for arg in args[1:]]
            return self.join(f"{{}}[{'{}, ' * len(values)}]", self.literal(cards), *values)
        if name == "next":
            if len(args) != 1:
                raise Mistake("next() takes one player's number")
            return replace(
                self.join(f"((whole({{}}) + 1) % {book.players})", self.visit(args[0], scope)), single=True
            )
        if name not in ARITY:
            callable_names = [*ARITY, *book.names, "can", "everywhere", "make", "next"]
            raise Mistake(f"unknown function {name}.{suggestion(name, callable_names)}")
        fewest, most = ARITY[name]
        if not fewest <= len(args) <= most:
            raise Mistake(f"{name}() cannot take {len(args)} arguments")
        if name in _CONSUMERS and len(args) == 1:
            if isinstance(args[0], ast.ListComp | ast.GeneratorExp):
                return self._loop(name, args[0], scope)
            return self.join(f"{name}(weigh({{}}))", self.visit(args[0], scope))
        return self._function(name, [self.visit(arg, scope) for arg in args])

    def _function(self, name: str, values: list[Code]) -> Code:
        """Return the code that calls a built-in function. The items that it reads count toward MAX_WORK."""
        first, template = values[0], f"{name}({', '.join(['{}'] * len(values))})"
        match name:
            case "min" | "max":
                values = [value if value.single else self.weighed(value) for value in values]
            case "same" | "sorted" | "distinct":
                values = [self.weighed(value) for value in values]
            case "count" | "index":
                values = [self.weighed(first), values[1]]
            case "started" | "slots" | "piles":
                template = f"{name}(spend({{}}))"
            case "flat" if not first.field:
                template = f"build({template})"
        code = self.join(template, *values)
        return replace(
            code,
            single=name in _COUNTERS or code.single,
            flat=name in _FLAT or code.flat,
            lying=name == "top" and first.lying,
        )

    def _any_move(self, move_type: str, moves: Code, test: ast.expr, scope: Scope) -> Code:
        params = {name: self.fresh() for name in self.book.moves[move_type].params}
        holds, bound = self.visit(test, {**scope, **params}, True), [code.text for code in params.values()]
        loop = f"any({{}} for _, _, {', '.join(bound)} in spend({{}}, {weight(len(holds.text))}))"
        return self.join(loop, holds, moves, binds=frozenset(bound))

    def _expand(self, name: str, args: list[Code] | None, scope: Scope, test: bool) -> Code:
        """Inline a named expression. Its body can use the names in scope at the place that uses it."""
        formals, body = self.book.names[name]
        source, place = body.source, body.place
        if (formals is None) != (args is None) or len(formals or ()) != len(args or ()):
            raise Mistake(
                f"{name} is used as {name}{'' if formals is None else '(' + ', '.join(formals) + ')'}"
            )
        if name in self._inside:
            raise Mistake(f"{name} is defined by itself")
        if not isinstance(source, str):
            return self.literal(source)
        self._inside.append(name)
        try:
            inner = {**scope, **dict(zip(formals or (), args or (), strict=True))}
            code = self.visit(parse(source), inner, test, seat=True)
        except Mistake as error:
            raise RulebookError(f"{place}: in {name}: {error}") from None
        finally:
            self._inside.pop()
        if code.uses == {"O"} and "build(" in code.text and not code.seat:
            function = self.fresh().text
            work = eval(compiled(f"lambda O: {code.text}", "<options>", "eval"), self.namespace)
            self.namespace[function] = functions.once_for_each_reading(work)
            return replace(code, text=f"{function}(O)")
        if not self.remembering or " for " not in code.text or code.field or code.seat:
            return code
        key = f"({self.fresh().text!r}, {''.join(f'{used}, ' for used in sorted(code.uses - {'s', 'O'}))})"
        return Code(f"(known[{key}] if {key} in known else known.setdefault({key}, {code.text}))", code.uses)


def _check_among(code: Code, others: list[ast.expr]) -> None:
    """Reject a comparison with a constant that can never match, such as a misspelling, or 10 for '10'."""
    for other in others if code.among else ():
        if isinstance(other, ast.Constant) and isinstance(other.value, str | int):
            numbers = not isinstance(other.value, str) and all(not isinstance(v, str) for v in code.among)
            if other.value not in code.among and not numbers:
                values = [repr(value) for value in code.among if value is not None]
                listed = ", ".join(values[:20]) + ", …" * (len(values) > 20)
                raise Mistake(f"it can never be {other.value!r}; the values are {listed}")
