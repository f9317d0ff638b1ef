"""Turn a table's expression into Python source that can only read the state."""

from __future__ import annotations

import ast
import keyword
import re
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from . import functions
from .errors import RulebookError, suggestion
from .model import Field, Reading, Rulebook

MAX_TEXT = 4_000
MAX_NODES = 20_000
"""Of one expression, with its named expressions written out."""
MAX_DEPTH = 60

_VARIES = object()
_KEYWORD_FIELD = re.compile(rf"(?<=[\w\])])\.({'|'.join(keyword.kwlist)})\b")
_KEYWORD_MOVE = re.compile(rf"\bcan\(\s*({'|'.join(keyword.kwlist)})\s*\)")
_ESCAPE = "__keyword"
_COMPARISONS = {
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
# The unary signs keep `+` and `%` to numbers: on lists and text they could build without bound.
_ARITHMETIC = {
    ast.Add: "({} - -{})",
    ast.Sub: "({} - {})",
    ast.Mult: "times({}, {})",
    ast.FloorDiv: "({} // {})",
    ast.Mod: "(+{} % {})",
}
_CONSUMERS = ("any", "all", "sum", "min", "max")


@dataclass(frozen=True)
class Code:
    """Python source, and what is known of it before it runs."""

    text: str
    uses: frozenset[str] = frozenset()
    """The locals that it reads. `s` is the state and `O` the options that are not fixed."""
    value: Any = _VARIES
    seat: bool = False
    """It stands for a player's side of the table, and its text is that player's number."""
    field: Field | None = None
    path: tuple[Code, ...] = ()
    """With `field`: the slot, then the indexes within it."""

    @property
    def constant(self) -> bool:
        return self.value is not _VARIES


Scope = Mapping[str, Code]


def local(name: str) -> Code:
    return Code(name, frozenset([name]))


STATE = local("s")


class Mistake(Exception):
    """What is wrong with an expression; the caller knows where it stands."""


@lru_cache(maxsize=4096)
def parse(text: str) -> ast.expr:
    if len(text) > MAX_TEXT:
        raise Mistake(f"an expression has at most {MAX_TEXT:,} characters")
    text = _KEYWORD_MOVE.sub(rf"can(\1{_ESCAPE})", _KEYWORD_FIELD.sub(rf".\1{_ESCAPE}", text))
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(f"(\n{text}\n)", mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise Mistake(f"it is no expression ({getattr(error, 'msg', 'nested too deeply')})") from None


class Translator:
    """Translates the expressions of one rulebook, with the fixed options folded in."""

    def __init__(self, book: Rulebook, fixed: Reading, can: Callable[[str], Code]) -> None:
        self.book, self.fixed, self.can = book, fixed, can
        plain = {card: bare for kind in book.kinds.values() for card, bare in kind.plain.items()}
        self.namespace = functions.namespace(plain)
        self.attributes: dict[str, dict[Any, Any]] = {}
        for kind in book.kinds.values():
            for card, attributes in kind.cards.items():
                for name, value in attributes.items():
                    self.attributes.setdefault(name, {None: None})[card] = value
        self.namespace |= {f"a_{name}": table for name, table in self.attributes.items()}
        self.options_read: set[str] = set()
        self.remembering = False
        """Whether a named expression is worked out once for each state and kept in the local `known`."""
        self._serial = self._nodes = self._depth = 0
        self._inside: list[str] = []

    def translate(self, source: Any, scope: Scope, place: str, test: bool = False) -> Code:
        """With `test`, only the truth of the value matters."""
        if not isinstance(source, str):
            return self.literal(source)
        outer, self._nodes = self._nodes, 0
        try:
            return self.visit(parse(source), scope, test, seat=False)
        except (Mistake, functions.OverLimit) as error:
            raise RulebookError(f"{place}: in `{' '.join(source.split())[:120]}`: {error}") from None
        finally:
            self._nodes = outer

    def fresh(self) -> Code:
        self._serial += 1
        return local(f"v{self._serial}")

    def literal(self, value: Any) -> Code:
        value = _frozen(value)
        if value is None or isinstance(value, int | str):
            return Code(f"({value!r})" if isinstance(value, int) and value < 0 else repr(value), value=value)
        name = self.fresh().text
        self.namespace[name] = value
        return Code(name, value=value)

    def join(self, template: str, *parts: Code, binds: frozenset[str] = frozenset()) -> Code:
        """Fill a template, and work out the value now if nothing in it can change."""
        code = Code(
            template.format(*(p.text for p in parts)), frozenset().union(*(p.uses for p in parts)) - binds
        )
        if len(code.text) > 10 * MAX_NODES:
            raise Mistake("it is too long once its names are written out")
        if code.uses:
            return code
        self.namespace["meter"][0] = functions.MAX_WORK
        try:
            return self.literal(eval(code.text, self.namespace))
        except functions.OverLimit:
            raise
        except Exception:
            # It may stand behind a guard. If it is ever reached, the error names its row.
            return code

    def visit(self, node: ast.expr, scope: Scope, test: bool = False, seat: bool = False) -> Code:
        self._nodes += 1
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
                return self._option(name.removesuffix(_ESCAPE))
            case ast.Attribute(value=owner, attr=name):
                return self._attribute(self.visit(owner, scope, seat=True), name.removesuffix(_ESCAPE))
            case ast.Subscript(value=ast.Name(id="players"), slice=index):
                return replace(self.visit(index, scope), seat=True, field=None)
            case ast.Subscript(value=items, slice=ast.Slice(lower=lower, upper=upper, step=None)):
                ends = [self.visit(end or ast.Constant(None), scope) for end in (lower, upper)]
                return self.join("({})[{}:{}]", self.visit(items, scope), *ends)
            case ast.Subscript(value=items, slice=index):
                return self._item(self.visit(items, scope), self.visit(index, scope))
            case ast.BoolOp(op=op, values=values):
                return self._logic(isinstance(op, ast.Or), [self.visit(v, scope, test) for v in values], test)
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return self.join("(not {})", self.visit(operand, scope, True))
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return self.join("(-{})", self.visit(operand, scope))
            case ast.BinOp(left=left, op=op, right=right) if type(op) in _ARITHMETIC:
                return self.join(_ARITHMETIC[type(op)], self.visit(left, scope), self.visit(right, scope))
            case ast.Compare(left=left, ops=ops, comparators=others):
                template = "({}" + "".join(f" {_COMPARISONS[type(op)]} {{}}" for op in ops) + ")"
                return self.join(template, *(self.visit(part, scope) for part in [left, *others]))
            case ast.IfExp(test=condition, body=body, orelse=orelse):
                asked = self.visit(condition, scope, True)
                if asked.constant:
                    return self.visit(body if asked.value else orelse, scope, test)
                branches = self.visit(body, scope, test), asked, self.visit(orelse, scope, test)
                return self.join("({} if {} else {})", *branches)
            case ast.List(elts=items) | ast.Tuple(elts=items):
                return self.join(f"build(({'{}, ' * len(items)}))", *(self.visit(i, scope) for i in items))
            case ast.ListComp() | ast.GeneratorExp():
                return self._loop("build", node, scope)
            case ast.Call(func=ast.Name(id=name), args=args, keywords=[]):
                return self._call(name, args, scope, test)
        raise Mistake(f"`{ast.unparse(node)[:60]}` is not part of the table language")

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
            return self.join("distinct({})", self._everywhere(name))
        if name == "seats":
            return self.literal(tuple(range(book.players)))
        if name == "over":
            return self.join("({}[-1] is not None)", STATE)
        if name == "winner":
            return self.join("({0}[-1] and {0}[-1][0])", STATE)
        known = [*scope, *book.names, *book.fields, *book.options, *book.kinds, "seats", "over", "winner"]
        raise Mistake(f"unknown name {name}.{suggestion(name, set(known) - {'result'})}")

    def _option(self, name: str) -> Code:
        if name not in self.book.options:
            raise Mistake(f"unknown option {name}.{suggestion(name, self.book.options)}")
        self.options_read.add(name)
        if name in self.fixed:
            return self.literal(self.fixed[name])
        return Code(f"O[{name!r}]", frozenset("O"))

    def _slot(self, field: Field, slot: Code) -> Code:
        return replace(self.join("{}[{}]", STATE, slot), field=field, path=(slot,))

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
            names = list(owner.field.data["fields"])
            if name not in names:
                raise Mistake(f"{owner.field.name} has no field {name}.{suggestion(name, names)}")
            return self.join(f"{{}}[{names.index(name)}]", owner)
        if name not in self.attributes:
            raise Mistake(f"no card has an attribute {name}.{suggestion(name, self.attributes)}")
        return self.join(f"a_{name}[{{}}]", owner)

    def _item(self, items: Code, index: Code) -> Code:
        shape, path = items.field and items.field.shape, (*items.path, index)
        if shape == "grid" and len(path) == 3:
            return replace(self.join("square({}[{}], {}, {})", STATE, *path), field=items.field, path=path)
        code = self.join("({})[{}]", items, index)
        return (
            replace(code, field=items.field, path=path)
            if shape in ("row", "grid") and len(path) == 2
            else code
        )

    def _logic(self, either: bool, parts: list[Code], test: bool) -> Code:
        if test:
            if any(part.constant and bool(part.value) == either for part in parts):
                return self.literal(either)
            parts = [part for part in parts if not part.constant] or [self.literal(not either)]
        return self.join("(" + (" or " if either else " and ").join(["{}"] * len(parts)) + ")", *parts)

    def _loop(self, consumer: str, node: ast.ListComp | ast.GeneratorExp, scope: Scope) -> Code:
        template, parts, bound = "", [], set()
        for loop in node.generators:
            parts.append(self.visit(loop.iter, scope))
            targets = loop.target.elts if isinstance(loop.target, ast.Tuple) else [loop.target]
            names = {target.id: self.fresh() for target in targets if isinstance(target, ast.Name)}
            if not names or len(names) != len(targets) or loop.is_async:
                raise Mistake("a `for` takes one name, or several different ones")
            scope = {**scope, **names}
            bound |= {code.text for code in names.values()}
            template += f" for {', '.join(code.text for code in names.values())} in spend({{}})"
            template += " if {}" * len(loop.ifs)
            parts += [self.visit(condition, scope, True) for condition in loop.ifs]
        item = self.visit(node.elt, scope, consumer in ("any", "all"))
        return self.join(f"{consumer}({{}}{template})", item, *parts, binds=frozenset(bound))

    def _everywhere(self, kind: str) -> Code:
        zones = [slot for slot in self.book.slots if slot.field.kind is self.book.kinds[kind]]
        parts = [
            f"*flat(s[{z.index}])" if z.field.shape in ("row", "grid") else f"*s[{z.index}]" for z in zones
        ]
        return Code(f"({''.join(f'{part}, ' for part in parts)})", STATE.uses)

    def _call(self, name: str, args: list[ast.expr], scope: Scope, test: bool) -> Code:
        book = self.book
        if name in book.names:
            return self._expand(name, [self.visit(arg, scope, seat=True) for arg in args], scope, test)
        if name in ("can", "everywhere", "make"):
            what, known = ("move", book.moves) if name == "can" else ("kind", book.kinds)
            first = args[0].id.removesuffix(_ESCAPE) if args and isinstance(args[0], ast.Name) else ""
            if first not in known or (len(args) > 1) != (name == "make"):
                raise Mistake(f"{name}() takes the name of a {what}.{suggestion(first, known)}")
            if name == "everywhere":
                return self._everywhere(first)
            if name == "can":
                if "player" not in scope:
                    raise Mistake("can() needs a player, and there is none here")
                return self.can(first)
            cards = {
                tuple(v for v in a.values() if v is not None): c for c, a in book.kinds[first].cards.items()
            }
            values = [self.visit(arg, scope) for arg in args[1:]]
            return self.join(f"{{}}[{'{}, ' * len(values)}]", self.literal(cards), *values)
        if name not in functions.ARITY:
            callable_names = [*functions.ARITY, *book.names, "can", "everywhere", "make"]
            raise Mistake(f"unknown function {name}.{suggestion(name, callable_names)}")
        fewest, most = functions.ARITY[name]
        if not fewest <= len(args) <= most:
            raise Mistake(f"{name}() cannot take {len(args)} arguments")
        if name in _CONSUMERS and len(args) == 1:
            if isinstance(args[0], ast.ListComp | ast.GeneratorExp):
                return self._loop(name, args[0], scope)
            return self.join(f"{name}(spend({{}}))", self.visit(args[0], scope))
        return self.join(f"{name}({', '.join(['{}'] * len(args))})", *(self.visit(a, scope) for a in args))

    def _expand(self, name: str, args: list[Code] | None, scope: Scope, test: bool) -> Code:
        """Write a named expression out. It sees the names of the place that uses it."""
        formals, source, place = self.book.names[name]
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
        if not self.remembering or " for " not in code.text or code.field or code.seat:
            return code
        key = f"({self.fresh().text!r}, {''.join(f'{used}, ' for used in sorted(code.uses - {'s', 'O'}))})"
        return Code(f"(known[{key}] if {key} in known else known.setdefault({key}, {code.text}))", code.uses)


def _frozen(value: Any) -> Any:
    if isinstance(value, list | range):
        return tuple(map(_frozen, value))
    if isinstance(value, dict):
        return {key: _frozen(item) for key, item in value.items()}
    return value
