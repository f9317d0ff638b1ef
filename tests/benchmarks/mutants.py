"""What both kinds of mutant share: their record, their ids, and small changes to an expression."""

import ast
import copy
import hashlib
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

FLIPS = {
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.Lt: [ast.LtE, ast.GtE],
    ast.LtE: [ast.Lt, ast.Gt],
    ast.Gt: [ast.GtE, ast.LtE],
    ast.GtE: [ast.Gt, ast.Lt],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
}
SWAPS = {ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Add, ast.Mod: ast.FloorDiv}


@dataclass(frozen=True)
class Mutant:
    """An engine with one change. It and its original are made from a whole reading."""

    id: str
    game: str
    origin: str
    """`table` or `source`."""
    about: str
    build: Callable
    """Gives the maker of the changed engine, or None if the change does not load."""
    original: Callable
    live: Callable
    """Whether the changed code runs under a reading."""
    clauses: tuple[str, ...] = ()
    nested: tuple[str, ...] = ()
    """The other clauses of what the changed row carries out."""
    feature: str | None = None
    """The optional feature that alone uses the changed code."""


class Ids:
    """Names a change by what it does, so that edits elsewhere in the file leave the name alone."""

    def __init__(self, origin):
        self.origin, self.seen = origin, Counter()

    def name(self, place, operator, *texts):
        key = place, operator, *texts
        self.seen[key] += 1
        digest = hashlib.sha256(repr((key, self.seen[key])).encode()).hexdigest()
        return f"{self.origin}/{place}/{operator}-{digest[:6]}"


def altered(node, **fields):
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def replacements(node):
    """Each operator that applies to this very node, with the node that it gives."""
    match node:
        case ast.Compare(ops=ops):
            for at, op in enumerate(ops):
                for flipped in FLIPS[type(op)]:
                    yield "compare", altered(node, ops=[*ops[:at], flipped(), *ops[at + 1 :]])
        case ast.Constant(value=bool(value)):
            yield "boolean", ast.Constant(not value)
        case ast.Constant(value=int(value)):
            yield "number", ast.Constant(value + 1)
            yield "number", ast.Constant(value - 1)
        case ast.BoolOp(op=op, values=values):
            yield "boolean", altered(node, op=ast.Or() if isinstance(op, ast.And) else ast.And())
            for at in range(len(values)):
                rest = values[:at] + values[at + 1 :]
                yield "boolean", altered(node, values=rest) if len(rest) > 1 else rest[0]
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            yield "negate", operand
        case ast.BinOp(op=op) | ast.AugAssign(op=op) if type(op) in SWAPS:
            yield "arithmetic", altered(node, op=SWAPS[type(op)]())


def replaced(tree, old, new):
    """A copy of the tree with another node in the place of one."""
    return copy.deepcopy(tree, {id(old): copy.deepcopy(new)})
