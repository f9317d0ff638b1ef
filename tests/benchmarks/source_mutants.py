"""Faulty engines made by one change to the syntax tree of an independent engine."""

import ast
import json
import sys
from functools import cache, partial
from pathlib import Path

from tests.benchmarks import oracle
from tests.benchmarks.mutants import Ids, Mutant, altered, replaced, replacements
from tests.sample_engines.dialects import MATCH, SPITE
from tests.sample_engines.match import Match
from tests.sample_engines.spite import Spite

ENGINES = {SPITE: Spite, MATCH: Match}
FEATURE_OF = {"load": "load", "legal": "legal", "candidates": "legal", "view": "view", "reseed": "seed"}
SETTINGS = {"DEFAULTS", "CLASSIC", "SKIP_BO", "PLAYABLE", "seeded"}
"""These choose a reading or a feature, which the benchmark does itself."""
DROPPABLE = ast.Assign | ast.AugAssign | ast.Expr | ast.Return | ast.If
MAX_TURNS = 10_000


@cache
def source_mutants(game):
    original, ids, mutants = ENGINES[game], Ids("source"), []
    tree = ast.parse(Path(sys.modules[original.__module__].__file__).read_text(encoding="utf-8"))
    for place, node in mutable_nodes(tree):
        for operator, new in changes(node):
            before, after = (ast.unparse(n).partition("\n")[0] for n in (node, new))
            mutants.append(
                Mutant(
                    id=ids.name(place, operator, before, after),
                    game=game,
                    origin="source",
                    about=f"{place}, line {node.lineno}: {before} -> {after}",
                    build=partial(build, original.__name__, tree, node, new),
                    original=partial(engine, original),
                    live=partial(live, game, node.lineno),
                    feature=FEATURE_OF.get(place),
                )
            )
    return mutants


def engine(kind, reading):
    return kind(**reading)


def mutable_nodes(scope):
    """Each node that play may depend on, with the name of its function or constant."""
    for statement in scope.body:
        match statement:
            case ast.ClassDef():
                yield from mutable_nodes(statement)
            case ast.Assign(targets=[ast.Name(id=name)], value=value) if name not in SETTINGS:
                yield from ((name, node) for node in ast.walk(value))
            case ast.FunctionDef(name=name, args=args, body=body):
                parts = [*args.defaults, *(part for part in body if not is_aside(part))]
                nodes = [node for part in parts for node in ast.walk(part)]
                checks = [
                    node.value for node in nodes if isinstance(node, ast.keyword) and node.arg == "strict"
                ]
                yield from ((name, node) for node in nodes if node not in checks)


def is_aside(statement):
    """A docstring, or the check of the constructor's arguments."""
    match statement:
        case ast.Expr(value=ast.Constant()) | ast.If(body=[ast.Raise()]):
            return True
    return False


def changes(node):
    yield from replacements(node)
    # Without its one `return`, a function is only a crash at the first call.
    if isinstance(node, DROPPABLE) and not (isinstance(node, ast.Return) and node.value):
        yield "drop", ast.Pass()
    # The other tests are negated by `replacements`.
    tests = isinstance(node, ast.If | ast.IfExp | ast.While)
    if tests and not isinstance(node.test, ast.Compare | ast.UnaryOp):
        yield "negate", altered(node, test=ast.UnaryOp(ast.Not(), node.test))


def turns():
    yield from range(MAX_TURNS)
    raise RuntimeError(f"a loop ran {MAX_TURNS} times")


class Bounded(ast.NodeTransformer):
    """Makes an endless loop a crash, without a clock. Endless recursion is one already."""

    def visit_While(self, node):
        self.generic_visit(node)
        node.body.insert(0, ast.parse("next(_turns_left)").body[0])
        return [ast.parse("_turns_left = _turns()").body[0], node]


def build(class_name, tree, old, new):
    namespace = {"__name__": "mutant", "_turns": turns}
    try:
        source = ast.unparse(Bounded().visit(replaced(tree, old, new)))
        exec(compile(source, "<mutant>", "exec"), namespace)
    except Exception:
        return None
    return partial(engine, namespace[class_name])


def live(game, line, reading):
    return line in covered(game, json.dumps(reading))


@cache
def covered(game, reading):
    """The lines of the original that a short run of the oracle carries out."""
    file, lines = sys.modules[ENGINES[game].__module__].__file__, set()

    def trace(frame, event, argument):
        if frame.f_code.co_filename != file:
            return None
        lines.add(frame.f_lineno)
        return trace

    original, previous = partial(engine, ENGINES[game]), sys.gettrace()
    sys.settrace(trace)
    try:
        oracle.compare(game, original, original, json.loads(reading), oracle.SHORT)
    finally:
        sys.settrace(previous)
    return lines
