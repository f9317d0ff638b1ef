"""A translator whose code also records the outcome of each comparison in the rows."""

import ast
import operator
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from tablelaw_reference import Expression

from tablelaw.compiled.expressions import COMPARISONS, Translator
from tablelaw.compiled.folding import Code, Scope

FAR = 2
"""When two numbers are compared, their difference is recorded, clamped to the range -FAR to FAR."""

Noted = tuple[Hashable, ...]

_TESTS: dict[str, Callable[[Any, Any], Any]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "in": lambda item, items: item in items,
    "not in": lambda item, items: item not in items,
}


class Watching(Translator):
    """Records comparisons. Those inside a loop or `can()` are skipped, as most do not concern the move."""

    _place, _paused = "", False

    @cached_property
    def notes(self) -> tuple[list[Noted], list[Noted]]:
        """Return the two lists to which the generated code appends.

        `edges` gets `(place and text, outcome)` for each comparison or truth test. For two numbers, the
        outcome is their difference, clamped to FAR. `kinds` gets `(text, left, right)` for each comparison
        of a value whose possibilities the rulebook lists, such as a card's rank.
        """
        edges, kinds = list[Noted](), list[Noted]()

        def compared(where: str, text: str, sign: str, left: Any, right: Any) -> Any:
            outcome = result = _TESTS[sign](left, right)
            if type(right) is tuple:
                outcome, right = min(right.count(left), FAR) if "in" in sign else result, None
            elif type(left) is type(right) is int:
                outcome = FAR if left - right > FAR else -FAR if right - left > FAR else left - right
            edges.append((where, outcome))
            if text:
                kinds.append((text, left, right))
            return result

        def tested(where: str, value: Any) -> Any:
            edges.append((where, min(len(value), FAR + 1) if type(value) is tuple else bool(value)))
            return value

        self.namespace |= {"compared": compared, "tested": tested}
        return edges, kinds

    def translate(self, expression: Expression, scope: Scope, test: bool = False) -> Code:
        outer, self._place = self._place, expression.place
        try:
            return super().translate(expression, scope, test)
        finally:
            self._place = outer

    def _visit(self, node: ast.expr, scope: Scope, test: bool) -> Code:
        code = super()._visit(node, scope, test)
        if test and self._varies(code) and (code.field or code.text.isidentifier()):
            return self.join("tested({}, {})", self._where(node), code)
        return code

    def _compare(self, nodes: list[ast.expr], ops: list[ast.cmpop], scope: Scope) -> Code:
        if self._paused:
            return super()._compare(nodes, ops, scope)
        parts, tests = [self.visit(node, scope) for node in nodes], []
        for at, op in enumerate(ops):
            (left, right), sign = parts[at : at + 2], COMPARISONS[type(op)]
            if self._varies(left) or self._varies(right):
                node = ast.Compare(nodes[at], [op], [nodes[at + 1]])
                text = self.literal(ast.unparse(node) if left.among or right.among else "")
                tests.append(
                    self.join(
                        f"compared({{}}, {{}}, {sign!r}, {{}}, {{}})", self._where(node), text, left, right
                    )
                )
            else:
                tests.append(self.join(f"({{}} {sign} {{}})", left, right))
        return self.logic(False, tests, False)

    def _loop(self, consumer: str, node: ast.ListComp | ast.GeneratorExp, scope: Scope) -> Code:
        with self._pause():
            return super()._loop(consumer, node, scope)

    def _call(self, name: str, args: list[ast.expr], scope: Scope, test: bool) -> Code:
        if name != "can":
            return super()._call(name, args, scope, test)
        with self._pause():
            code = super()._call(name, args, scope, test)
        where = self._where(ast.Call(ast.Name(name), args, []))
        return self.join("tested({}, {})", where, code) if self._varies(code) else code

    def _varies(self, code: Code) -> bool:
        return not (self._paused or code.seat or code.uses <= {"O"})

    def _where(self, node: ast.expr) -> Code:
        return self.literal(f"{self._place}: {ast.unparse(node)}")

    @contextmanager
    def _pause(self) -> Iterator[None]:
        outer, self._paused = self._paused, True
        try:
            yield
        finally:
            self._paused = outer
