"""Compile rows into Python functions, one for each query, such as the legal moves or the broken rows."""

import ast
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import count, takewhile
from math import inf
from operator import methodcaller
from typing import Any

from tablelaw_reference import Condition, Expression
from tablelaw_reference.errors import RulebookError
from tablelaw_reference.model import MoveType, Reading
from tablelaw_reference.syntax import Mistake, parse

from tablelaw.compiled.expressions import Translator
from tablelaw.compiled.folding import Code, Scope, compiled, local, weight
from tablelaw.compiled.functions import MAX_WORK
from tablelaw.rulebook import Rulebook

PLAYER = replace(local("player"), single=True)
_WEIGHT = ", ?):"
"""The end of a loop header, `for x in spend(items, ?):`. Once the loop's body is written, `_source` replaces
the `?` with how much one iteration counts toward MAX_WORK."""
_FILES = count()

_NESTING = "A move has at most 45 to 90 conditions, by their order, and effects nest at most 40 deep."


class Compiler:
    """Writes functions line by line, and remembers which row each line came from.

    Each generated function takes `O`, the options that are not fixed, before its documented arguments.
    """

    def __init__(
        self, book: Rulebook, fixed: Reading, budget: float = inf, translator: type[Translator] = Translator
    ) -> None:
        self.book = book
        self.translator = translator(book, fixed, self._can, budget)
        self.translate = self.translator.translate
        self.namespace = self.translator.namespace
        self.places: dict[str, list[str]] = {}
        """For each generated file name, the rulebook file and line that each of its lines came from."""
        self.live: set[int] = set()
        """The indexes of the rows compiled so far that can fail or fire under the fixed options."""
        self._lines: list[tuple[str, str]] = []
        self._depth = 0
        self._listed: set[str] = set()
        self._asking: list[str] = []

    def emit(self, line: str, place: str = "") -> None:
        self.translator.charge(1 + len(line) // 50)
        self._lines.append(("    " * self._depth + line, place))

    def loop(self, target: Code, items: str) -> str:
        """Return the header of a `for` loop whose iterations count toward MAX_WORK."""
        return f"for {target.text} in spend({items}{_WEIGHT}"

    @contextmanager
    def block(self, header: str, place: str = "") -> Iterator[None]:
        self.emit(header, place)
        depth, self._depth = self._depth, self._depth + 1
        length = len(self._lines)
        yield
        if len(self._lines) == length:
            self.emit("...")
        self._depth = depth

    def function(self, params: str, body: Callable[[], object], place: str, metered: bool = True) -> Any:
        outer = self._lines, self._depth, self._listed
        self._lines, self._depth, self._listed = [], 0, set()
        try:
            with self.block(f"def function(O, {params}):"):
                if metered:
                    self.emit(f"meter[0] = {MAX_WORK}")
                body()
            name = f"<tables {next(_FILES)}>"
            self.places[name] = [where or place for _, where in self._lines]
            try:
                exec(compiled(_source([line for line, _ in self._lines]), name, "exec"), self.namespace)
            except (SyntaxError, RecursionError, MemoryError):
                raise RulebookError(f"{place}: the rows here are nested too deeply. {_NESTING}") from None
            return self.namespace.pop("function")
        except Mistake as error:
            raise RulebookError(f"{place}: {error}") from None
        finally:
            self._lines, self._depth, self._listed = outer

    def unpack(self, move: MoveType) -> Scope:
        """Emit code that unpacks the argument `move` into its player and parameters. Return their scope."""
        scope = {"player": PLAYER} | {name: self.translator.fresh() for name in move.params}
        self.emit(f"_, {', '.join(code.text for code in scope.values())} = move")
        return scope

    def condition(self, row: Condition, scope: Scope) -> Code:
        holds = self.translate(row.that, scope, test=True)
        if not row.when:
            return holds
        return self.translator.logic(
            True,
            [self.translator.join("(not {})", self.translate(row.when, scope, test=True)), holds],
            test=True,
        )

    def value(self, expression: Expression, move: MoveType | None = None) -> Any:
        """Compile `f(state, move)`, or `f(state, player)` if `move` is None, to evaluate one expression."""

        def body() -> None:
            scope = self.unpack(move) if move else {"player": PLAYER}
            self.emit(f"return {self.translate(expression, scope).text}")

        return self.function("s, move" if move else "s, player", body, expression.place)

    def preferences(self, table: Mapping[str, Expression]) -> Any:
        """Compile `f(state, moves)`, which scores each move with the expression for its type."""

        def body() -> None:
            self.emit("found = []; known = {}")
            with self.block("for move in moves:"):
                self.emit(f"score = 0; meter[0] = {MAX_WORK}")
                for name, liking in table.items():
                    with self.block(f"if move[0] == {name!r}:"):
                        scope = self.unpack(self.book.moves[name])
                        self.emit(f"score = whole({self.translate(liking, scope).text})", liking.place)
                self.emit("found.append(score)")
            self.emit("return found")

        self.translator.remembering = True
        try:
            return self.function("s, moves", body, self.book.place)
        finally:
            self.translator.remembering = False

    def broken(self, rows: Sequence[Condition], move: MoveType | None = None) -> Any:
        """Compile `f(state, move)`, which returns the indexes of the rows that do not hold."""

        def body() -> None:
            scope = self.unpack(move) if move else {}
            self.emit("found = []")
            for row in rows:
                holds = self.condition(row, scope)
                if holds.constant and holds.value:
                    continue
                self.live.add(row.index)
                with self.block("try:"):
                    self.emit(f"if not {holds.text}: found.append({row.index})", row.place)
                # A row may assume that the rows above it hold, so ignore its error if one of them is broken.
                with self.block("except Exception:"):
                    self.emit("if not found: raise", row.place)
            self.emit("return found")

        return self.function("s, move=None", body, (move or self.book).place)

    def legal(self) -> Any:
        """Compile `f(state)`, which returns every legal move."""

        def body() -> None:
            self.emit("found = []")
            for move in self.book.moves.values():
                self.emit("before = len(found)")
                self._search(move, "found.append({})")
                self.emit(f"listed_{move.name} = len(found) > before")
                self._listed.add(move.name)
            self.emit("return found")

        return self.function("s", body, self.book.place)

    def always_holds(self, move: MoveType, row: Condition) -> bool:
        """Whether the row's condition is constantly true under the fixed options."""
        holds = self.condition(
            row, {"player": PLAYER} | {name: self.translator.fresh() for name in move.params}
        )
        return bool(holds.constant and holds.value)

    def near(self, move: MoveType, row: Condition) -> Any:
        """Compile `f(state)`, which returns the moves of one type that break this row and no other."""

        def body() -> None:
            self.emit("found = []")
            self._search(move, "found.append({})", row)
            self.emit("return found")

        return self.function("s", body, move.place)

    def _can(self, name: str, player: Code, listing: bool) -> Code:
        """Return the code for `can(name)`. With `listing`, the code gives the legal moves, not a boolean."""
        move, function = self.book.moves[name], f"{'moves' if listing else 'can'}_{name}"
        if name in self._listed and player.text == PLAYER.text and not listing:
            return Code(f"listed_{name}", frozenset(["s", "player"]))
        if len(self._asking) > 10:
            raise RulebookError(f"{move.place}: can({name}) is nested too deeply")
        if name in self._asking:
            raise RulebookError(f"{move.place}: can({name}) depends on itself")
        if function not in self.namespace:
            self._asking.append(name)
            remembering, self.translator.remembering = self.translator.remembering, False
            try:
                self.namespace[function] = _remembering(
                    self.function("s, player", lambda: self._any(move, listing), move.place, metered=False)
                )
            finally:
                self._asking.pop()
                self.translator.remembering = remembering
        return Code(f"{function}(O, s, {player.text})", player.uses | {"s"})

    def _any(self, move: MoveType, listing: bool) -> None:
        self.emit("found = []")
        with self.block("for _ in spend((0,)" + _WEIGHT):
            self._search(move, "found.append({})" if listing else "return True", given=True)
        self.emit("return tuple(found)" if listing else "return False")

    def _search(
        self, move: MoveType, action: str, broken: Condition | None = None, given: bool = False
    ) -> None:
        """Emit nested loops over the parameters. Each row is tested as soon as its names are bound."""
        scope = {"player": PLAYER} | {name: self.translator.fresh() for name in move.params}
        if self._listed and not self._one_mover(move):
            self._listed = set()
        waiting = {row: self.condition(row, scope) for row in move.require}
        unbound = {code.text for code in scope.values()} - ({"player"} if given else set())
        depth = self._depth
        self.emit("".join(f"{name}_all = " for name in sorted(unbound)) + "None")
        parts = []
        for name, code in scope.items():
            self._test_rows(waiting, unbound, broken)
            single = code.text not in unbound or self._bind(move, name, scope, waiting, unbound, broken)
            unbound.discard(code.text)
            parts.append(code.text if single else f"weigh({code.text})")
        self._test_rows(waiting, unbound, broken)
        self.emit(action.format(f"({move.name!r}, {', '.join(parts)})"), move.place)
        self._depth = depth

    def _one_mover(self, move: MoveType) -> bool:
        """Whether an `always` row says `player == turn`. If so, all the moves that `legal` has listed belong
        to one player, and `can()` can be answered from them without another search."""
        always = [row.that.source for row in move.require if row.section == "always"]
        return "player == turn" in always

    def _open(self, header: str, place: str) -> None:
        self.emit(header, place)
        self._depth += 1

    def _attempt(self, name: str, text: str, otherwise: bool | None, place: str) -> None:
        """Emit `name = text`. If that raises, `name` is set to `otherwise`."""
        with self.block("try:"):
            self.emit(f"{name} = {text}", place)
        with self.block("except Exception:"):
            # `spend(())` raises if MAX_WORK is used up, so this `except` cannot swallow that error.
            self.emit("spend(())", place)
            self.emit(f"{name} = {otherwise}")

    def _test_rows(self, waiting: dict[Condition, Code], unbound: set[str], broken: Condition | None) -> None:
        passed: frozenset[str] = frozenset()
        for row, holds in list(waiting.items()):
            if holds.uses & unbound:
                passed |= holds.uses
                continue
            if passed and not broken and not holds.constant:
                # An earlier row needs a parameter that is not bound yet, and this row may assume that the
                # earlier one holds. Try this row now anyway, to prune the search. If it raises, test it again
                # after the earlier row.
                early = self.translator.fresh().text
                self._attempt(early, f"not {holds.text}", None, row.place)
                self._open(f"if not {early}:", row.place)
                waiting[row] = Code(f"({early} is False or {holds.text})", holds.uses | passed)
                continue
            del waiting[row]
            if broken:
                wanted = f"not {holds.text}" if row is broken else holds.text
                self._attempt("holds", wanted, row is not broken, row.place)
                self._open("if holds:", row.place)
            elif not (holds.constant and holds.value):
                self._open(f"if {holds.text}:", row.place)

    def _bind(
        self,
        move: MoveType,
        name: str,
        scope: Scope,
        waiting: dict[Condition, Code],
        unbound: set[str],
        broken: Condition | None,
    ) -> bool:
        """Emit the loop over a parameter, and return whether its value is known not to be a list.

        If a row has the form `param == X` or `param in X`, only the cards or players in X are tried.
        """
        target = scope[name].text
        for row in waiting if name == "player" or name in move.kinds else ():
            match parse(str(row.that.source)):
                case ast.Compare(
                    left=ast.Name(id=left), ops=[ast.In() | ast.Eq() as op], comparators=[right]
                ) if left == name and row is not broken:
                    source = self.translate(Expression(right, row.place), scope)
                    # X (`source`) cannot be evaluated yet if it reads an unbound parameter. Nor can it while
                    # an earlier row is untested, as it may rely on that row, unless it is a zone or variable.
                    if source.uses & unbound or (row is not next(iter(waiting)) and not source.field):
                        continue
                    # For a card, X must come from a zone. Any other X could name a card that is not in play.
                    if name != "player" and not source.lying:
                        continue
                    del waiting[row]
                    if isinstance(op, ast.In):
                        self._open(self.loop(scope[name], f"unique({source.text})"), row.place)
                    else:
                        self.emit(f"{target} = {source.text}", row.place)
                    # X may hold a value that is not a card or a player, such as None for an empty square.
                    every = move.kinds[name].cards if name in move.kinds else range(self.book.players)
                    self._open(f"if {target} in {self._set(every)}:", row.place)
                    return True
        values = move.params.get(name, Expression("seats", move.place))
        known = {key: code for key, code in scope.items() if code.text not in unbound}
        domain = self.translate(values, known)
        items = domain.text
        if not domain.constant and domain.uses <= {"s", "O"}:
            # The domain does not depend on the outer parameters, so it is computed only once.
            items = f"{target}_all or ({target}_all := {items})"
        self._open(self.loop(scope[name], items), values.place)
        return domain.flat or name in move.kinds

    def _set(self, values: Collection[Any]) -> str:
        self.translator.charge(len(values) // 20)
        return self.translator.literal(frozenset(values)).text


def _remembering(ask: Callable[[Any, Any, int], Any]) -> Callable[[Any, Any, int], Any]:
    """Cache the last result of a `can()` function, since many rows ask the same question."""
    last: tuple[Any, ...] = (None, None, None, None)

    def asked(options: Any, state: Any, player: int) -> Any:
        nonlocal last
        # While effects run, the state is a list that is changed in place, so the same object may hold another
        # position. The cached result is therefore used only if the state is a tuple.
        if not (state is last[0] and options is last[1] and player == last[2] and type(state) is tuple):
            last = state, options, player, ask(options, state, player)
        return last[3]

    return asked


def _source(lines: list[str]) -> str:
    """Join the lines into source code, and fill in the cost per iteration of each loop."""
    for at, line in enumerate(lines):
        if line.endswith(_WEIGHT):
            inside = " " * (len(line) - len(line.lstrip()) + 1)
            body = takewhile(methodcaller("startswith", inside), lines[at + 1 :])
            lines[at] = f"{line.removesuffix(_WEIGHT)}, {weight(sum(len(one.strip()) for one in body))}):"
    return "\n".join(lines)
