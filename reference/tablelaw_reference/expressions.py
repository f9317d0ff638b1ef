"""Evaluate an expression by walking its syntax tree."""

import ast
import operator
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from .errors import RulebookError
from .functions import ARITY, FUNCTIONS, flat, same, square
from .model import Expression, Field, Reading, State, Tables, is_over, winner_of
from .sizes import MAX_LIST, OverLimit, size, whole
from .syntax import Mistake, loop_names, parse

MAX_STEPS = 5_000_000
"""The limit on the syntax nodes and list items that one call to the interpreter may process."""

Names = Mapping[str, Any]
"""The names in scope: `player`, a move's parameters, and names bound by `let`, `each`, `for` or a call."""

UNBOUND = object()
"""The placeholder for a move parameter that the search for legal moves has not chosen yet."""

_OPERATORS: dict[type[ast.AST], Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Is: operator.eq,
    ast.IsNot: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda item, items: item in items,
    ast.NotIn: lambda item, items: item not in items,
}


class Unbound(Exception):
    """The expression read a move parameter that is still UNBOUND."""


@dataclass(frozen=True)
class Side:
    """One player's zones and variables: the value of `me`, `other` or `players[N]`."""

    seat: int


@dataclass(frozen=True)
class Place:
    """A zone or a variable, or the part of a zone that `indexes` selects: a pile, a grid line or a square."""

    field: Field
    slot: int
    indexes: tuple[Any, ...] = ()


@dataclass(frozen=True)
class _Argument:
    """An argument of a named expression. It is evaluated lazily, in the caller's scope."""

    node: ast.expr
    names: Names


class Evaluator:
    """Evaluates expressions on `state`. A subclass that runs effects replaces `state` as it goes."""

    def __init__(self, book: Tables, options: Reading, state: State) -> None:
        self.book, self.options, self.state = book, options, state
        self.steps = 0

    def moves_of(self, move_type: str, player: int) -> Iterator[Names]:
        """For each legal move of this type, yield a mapping with `player` and the move's parameters."""
        raise NotImplementedError

    def value(self, expression: Expression, names: Names) -> Any:
        return self._work_out(self._value, expression, names)

    def place(self, expression: Expression, names: Names) -> Place:
        if not isinstance(place := self._work_out(self._walk, expression, names), Place):
            raise RulebookError(f"{expression.place}: this names no zone or variable")
        return place

    def read(self, place: Place) -> Any:
        held = self.state[place.slot]
        if len(place.indexes) == 2:
            return square(held, *place.indexes)
        return held[place.indexes[0]] if place.indexes else held

    def step(self, count: int = 1) -> None:
        self.steps += count
        if self.steps > MAX_STEPS:
            raise OverLimit(f"it takes more than {MAX_STEPS:,} steps")

    def _work_out(self, work: Callable[[ast.expr, Names], Any], expression: Expression, names: Names) -> Any:
        source = expression.source
        with located(expression.place):
            if isinstance(source, str):
                source = parse(source)
            return work(source, names) if isinstance(source, ast.expr) else source

    def _value(self, node: ast.expr, names: Names) -> Any:
        found = self._walk(node, names)
        if isinstance(found, Side):
            raise TypeError("a player's side is no value")
        value = self.read(found) if isinstance(found, Place) else found
        if isinstance(value, tuple | dict | str):
            self.step(size(value))
        return value

    def _built(self, value: Any) -> Any:
        """Enforce MAX_LIST on a value that was just built, and count its items toward MAX_STEPS."""
        self.step(size(value, MAX_LIST))
        return value

    def _walk(self, node: ast.expr, names: Names) -> Any:
        """Evaluate a node to a value, a Side or a Place."""
        self.step()
        match node:
            case ast.Constant(value=None | int() | str() as constant):
                return constant
            case ast.Name(id=name):
                return self._name(name, names)
            case ast.Attribute(value=ast.Name(id="options"), attr=name):
                return self.options[name]
            case ast.Attribute(value=owner, attr=name):
                return self._attribute(self._walk(owner, names), name)
            case ast.Subscript(value=ast.Name(id="players"), slice=index):
                return Side(range(self.book.players).index(self._value(index, names)))
            case ast.Subscript(value=items, slice=ast.Slice(lower=lower, upper=upper, step=None)):
                start, end = (self._value(bound, names) if bound else None for bound in (lower, upper))
                return self._value(items, names)[start:end]
            case ast.Subscript(value=items, slice=index):
                return self._item(self._walk(items, names), self._value(index, names))
            case ast.BoolOp(op=op, values=parts):
                for part in parts:
                    if bool(value := self._value(part, names)) == isinstance(op, ast.Or):
                        break
                return value
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return not self._value(operand, names)
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return -whole(self._value(operand, names))
            case ast.BinOp(left=left, op=op, right=right):
                return whole(
                    _OPERATORS[type(op)](whole(self._value(left, names)), whole(self._value(right, names)))
                )
            case ast.Compare(left=left, ops=ops, comparators=others):
                value = self._value(left, names)
                for comparison, other in zip(ops, others, strict=True):
                    previous, value = value, self._value(other, names)
                    if not _OPERATORS[type(comparison)](previous, value):
                        return False
                return True
            case ast.IfExp(test=test, body=body, orelse=orelse):
                return self._walk(body if self._value(test, names) else orelse, names)
            case ast.List(elts=parts) | ast.Tuple(elts=parts):
                return self._built(tuple(self._value(part, names) for part in parts))
            case ast.ListComp() | ast.GeneratorExp():
                return self._built(tuple(self._loop(node.elt, node.generators, names)))
            case ast.Call(func=ast.Name(id=name), args=args, keywords=[]):
                return self._call(name, args, names)
            case ast.Call(
                func=ast.Name(id="can"), args=args, keywords=[ast.keyword(arg="player", value=seat)]
            ):
                player = range(self.book.players).index(self._value(seat, names))
                return self._call("can", args, {**names, "player": player})
        raise Mistake("it is not part of the table language")

    def _name(self, name: str, names: Names) -> Any:
        """Resolve a name. The namespaces are searched in this order, so an earlier one shadows the rest."""
        book = self.book
        if name in names:
            if (named := names[name]) is UNBOUND:
                raise Unbound
            return self._walk(named.node, named.names) if isinstance(named, _Argument) else named
        if name in ("me", "other"):
            player = self._value(ast.Name("player"), names)
            return Side(player if name == "me" else (player + 1) % book.players)
        if name in book.names:
            return self._named(name, None, names)
        if name in book.fields and name != "result" and not book.fields[name].owned:
            return Place(book.fields[name], book.fields[name].base)
        if name in book.option_names:
            return self.options[name]
        if name in book.kinds:
            return tuple(dict.fromkeys(self._everywhere(name)))
        if name == "seats":
            return tuple(range(book.players))
        return {"over": is_over, "winner": winner_of}[name](self.state)

    def _attribute(self, owner: Any, name: str) -> Any:
        if isinstance(owner, Side) and self.book.fields[name].owned:
            return Place(self.book.fields[name], self.book.fields[name].base + owner.seat)
        if isinstance(owner, Place) and owner.field.shape == "record":
            return self.read(owner)[list(owner.field.parts).index(name)]
        card = self.read(owner) if isinstance(owner, Place) else owner
        for kind in self.book.kinds.values():
            if name in kind.attributes and (card is None or card in kind.cards):
                return card and kind.cards[card][name]
        raise KeyError(card)

    def _item(self, items: Any, index: Any) -> Any:
        if not isinstance(items, Place):
            return items[index]
        if len(items.indexes) < {"row": 1, "grid": 2}.get(items.field.shape, 0):
            return Place(items.field, items.slot, (*items.indexes, index))
        return self.read(items)[index]

    def _loop(self, result: ast.expr, loops: list[ast.comprehension], names: Names) -> Iterator[Any]:
        if not loops:
            yield self._value(result, names)
            return
        targets = loop_names(loops[0])
        for item in self._value(loops[0].iter, names):
            inner = {**names, **dict(zip(targets, item if targets[1:] else [item], strict=True))}
            if all(self._value(test, inner) for test in loops[0].ifs):
                yield from self._loop(result, loops[1:], inner)

    def _named(self, name: str, args: list[ast.expr] | None, names: Names) -> Any:
        formals, body = self.book.names[name]
        if (formals is None) != (args is None):
            raise Mistake(f"{name} is not used as it is defined")
        given = {formal: _Argument(arg, names) for formal, arg in zip(formals or (), args or (), strict=True)}
        return (
            self._walk(parse(body.source), {**names, **given})
            if isinstance(body.source, str)
            else body.source
        )

    def _call(self, name: str, args: list[ast.expr], names: Names) -> Any:
        if name in self.book.names:
            return self._named(name, args, names)
        match name, args:
            case "can", [ast.Name(id=move_type), *tests] if len(tests) < 2:
                moves = self.moves_of(move_type, self._value(ast.Name("player"), names))
                return any(all(self._value(test, {**names, **move}) for test in tests) for move in moves)
            case "next", [seat]:
                return (whole(self._value(seat, names)) + 1) % self.book.players
            case "everywhere", [ast.Name(id=kind)]:
                return self._everywhere(kind)
            case "make", [ast.Name(id=kind), *parts]:
                values = [self._value(part, names) for part in parts]
                card = "".join(map(str, values))
                if [v for v in self.book.kinds[kind].cards[card].values() if v is not None] != values:
                    raise KeyError(tuple(values))
                return card
            case "same", [left, right]:
                return same(self.book, self._value(left, names), self._value(right, names))
            case "any" | "all", [ast.ListComp() | ast.GeneratorExp() as loop]:
                # A generator lets `any` and `all` short-circuit.
                return FUNCTIONS[name](self._loop(loop.elt, loop.generators, names))
        if not ARITY[name][0] <= len(args) <= ARITY[name][1]:
            raise Mistake(f"{name}() cannot take {len(args)} arguments")
        return self._built(FUNCTIONS[name](*(self._value(arg, names) for arg in args)))

    def _everywhere(self, kind: str) -> tuple[str, ...]:
        cards: tuple[str, ...] = ()
        for slot in self.book.slots:
            if slot.field.kind is self.book.kinds[kind]:
                held = self.state[slot.index]
                cards += flat(held) if slot.field.shape in ("row", "grid") else held
        return cards


@contextmanager
def located(place: str) -> Iterator[None]:
    """Turn an evaluation error in the block into a RulebookError that cites `place`, a file and line."""
    try:
        yield
    except (
        ArithmeticError,
        AttributeError,
        LookupError,
        TypeError,
        ValueError,
        RecursionError,
        Mistake,
    ) as error:
        raise unworkable(place, error) from None


def unworkable(place: str, error: Exception) -> RulebookError:
    cause = f"{error} is not known there" if isinstance(error, KeyError) else str(error)
    return RulebookError(f"{place}: this row cannot be worked out: {cause[:200]}")
