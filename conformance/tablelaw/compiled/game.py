"""A rulebook under a reading, ready to play."""

from collections import ChainMap
from collections.abc import Callable, Sequence
from functools import lru_cache
from math import inf
from traceback import walk_tb
from typing import Any

from tablelaw_reference import Condition, Expression, Interpreter
from tablelaw_reference.chance import Chance
from tablelaw_reference.errors import RulebookError
from tablelaw_reference.expressions import unworkable
from tablelaw_reference.model import Move, Reading, Row, State

from tablelaw.compiled.compiler import Compiler
from tablelaw.compiled.effects import compile_effects
from tablelaw.compiled.record_comparisons import Noted, Watching
from tablelaw.rulebook import Rulebook


class _Lazy(dict[Any, Any]):
    """A dict of functions, each of which is compiled when it is first looked up."""

    def __init__(self, make: Callable[[Any], Any]) -> None:
        self.make = make

    def __missing__(self, key: Any) -> Any:
        self[key] = made = self.make(key)
        return made


class Game(Interpreter):
    """Gives the same answers as the reference interpreter, from compiled code.

    The options in `fixed` are compiled in as constants. Any other option is looked up in `options` when a
    row needs it. `budget` limits the number of terms that may be compiled.
    """

    book: Rulebook

    def __init__(self, book: Rulebook, fixed: Reading, budget: float = inf) -> None:
        book = book.under(fixed)
        super().__init__(book, book.defaults)
        self.fixed = dict(fixed)
        self._compiler = compiler = Compiler(book, self.fixed, budget)
        moves = book.moves

        def effects(name: str | None, traced: bool = False) -> Any:
            move = moves[name] if name else None
            return compile_effects(compiler, move.effects if move else book.setup, move, traced)

        self._objections = _Lazy(lambda name: compiler.broken(moves[name].require, moves[name]))
        self._effects = _Lazy(effects)
        self._traced = _Lazy(lambda name: effects(name, traced=True))
        self._near = _Lazy(lambda key: compiler.near(moves[key[0]], key[1]))
        self._idle = _Lazy(lambda key: compiler.always_holds(moves[key[0]], key[1]))
        self._values = _Lazy(lambda key: compiler.value(key[0], moves.get(key[1])))
        self._policies = _Lazy(lambda name: compiler.preferences(book.policies[name].prefer))
        self._legal = _Lazy(lambda _: compiler.legal())
        self._broken = _Lazy(compiler.broken)
        self._watchers = watchers = _Lazy(lambda _: Compiler(book, self.fixed, translator=Watching))
        self._watched = _Lazy(lambda name: compile_effects(watchers[None], moves[name].effects, moves[name]))
        self._watched_rows = _Lazy(lambda key: watchers[None].broken(key[1], moves[key[0]]))

    def under(self, options: Reading) -> "Game":
        """A Game that shares this compiled code, with other values for the options that are not fixed."""
        other = object.__new__(Game)
        other.__dict__ = {**self.__dict__, "options": options}
        return other

    def reference(self) -> Interpreter:
        return Interpreter(self.book, ChainMap(self.fixed, self.options))  # type: ignore[arg-type]

    def deal(self, chance: Chance) -> tuple[State, list[int]]:
        return self._run(self._effects[None], self.blank(), None, chance)  # type: ignore[no-any-return]

    def legal(self, state: State) -> list[Move]:
        return self._run(self._legal[None], state)  # type: ignore[no-any-return]

    def objections(self, state: State, move: Move) -> list[Condition]:
        return [self.book.conditions[index] for index in self._run(self._objections[move[0]], state, move)]

    def apply(
        self, state: State, move: Move, chance: Chance, also: int | None = None
    ) -> tuple[State, list[int]]:
        if also is not None:
            return self.apply_traced(state, move, chance, ~also)[:2]
        return self._run(self._effects[move[0]], state, move, chance)  # type: ignore[no-any-return]

    def violations(self, state: State) -> list[Condition]:
        return [self.book.conditions[index] for index in self._run(self._broken[self.book.invariants], state)]

    def unsettled(self, state: State) -> list[Condition]:
        return [self.book.conditions[index] for index in self._run(self._broken[self.book.positions], state)]

    def evaluate(self, expression: Expression, state: State = (), subject: Move | int = 0) -> Any:
        move_type = subject[0] if isinstance(subject, tuple) else None
        return self._run(self._values[expression, move_type], state, subject)

    def near(self, state: State, move_type: str, row: Condition) -> list[Move]:
        """The moves of a type that break one row and no other."""
        return self._run(self._near[move_type, row], state)  # type: ignore[no-any-return]

    def always_holds(self, move_type: str, row: Condition) -> bool:
        return bool(self._idle[move_type, row])

    def apply_traced(
        self, state: State, move: Move | None, chance: Chance, row: int | None = None
    ) -> tuple[State, list[int], list[tuple[int, int, bool]]]:
        """Apply a move, or deal if `move` is None. Also return `(row, slot, cards moved in)` for each write.
        `row=i` skips the row with index i, and `row=~i` forces it to run, as `compile_effects` describes."""
        wrote: list[tuple[int, int, bool]] = []
        after, fired = self._run(self._traced[move and move[0]], state, move, chance, row, wrote)
        return after, fired, wrote

    def watch(
        self, state: State, move: Move, chance: Chance
    ) -> tuple[tuple[State, list[int]], list[Noted], list[Noted]]:
        """Like `apply`, but also return the comparisons that the move's rows made, as the two lists that
        `Watching.notes` describes. The next call clears and reuses both lists."""
        notes = self.watch_rows(state, move, self.book.moves[move[0]].require)
        return self._run(self._watched[move[0]], state, move, chance), *notes

    def watch_rows(
        self, state: State, move: Move, rows: Sequence[Condition]
    ) -> tuple[list[Noted], list[Noted]]:
        edges, kinds = self._watchers[None].translator.notes
        del edges[:], kinds[:]
        self._run(self._watched_rows[move[0], rows], state, move)
        return edges, kinds

    def preferences(self, policy: str, state: State, moves: Sequence[Move]) -> list[int]:
        """The score that one of the rulebook's policies gives to each move."""
        return self._run(self._policies[policy], state, moves)  # type: ignore[no-any-return]

    def compile_all(self) -> tuple[set[int], set[str]]:
        """Compile every row. Return the indexes of the rows that can fail or fire, and the options read.

        Both sets include whatever was compiled earlier, so use a new Game if they must be exact.
        """
        book = self.book
        for name in book.moves:
            _ = self._objections[name], self._effects[name]
        _ = (
            self._effects[None],
            self._legal[None],
            self._broken[book.invariants],
            self._broken[book.positions],
        )
        return self._compiler.live, self.options_read

    @property
    def options_read(self) -> set[str]:
        """The options that are read by the code that has been compiled so far."""
        return self._compiler.translator.options_read

    def check_optional_rows(self) -> None:
        """Raise if an optional row does not compile. The ordinary compiled code leaves such rows out."""
        for name, move in self.book.moves.items():
            if any(row.optional for top in move.effects for row in top.walk()):
                _ = self._traced[name]

    def check_expression(self, expression: Expression, move_type: str | None = None) -> None:
        """Raise if an expression outside the rows does not compile."""
        _ = self._values[expression, move_type]

    def _run(self, function: Callable[..., Any], *args: Any) -> Any:
        """Call compiled code, and turn an exception from it into a RulebookError that names the row."""
        try:
            return function(self.options, *args)
        except RulebookError:
            raise
        except Exception as error:
            places = ChainMap(*(one.places for one in (self._compiler, *self._watchers.values())))
            lines = [(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]
            if ours := [places[name][line - 1] for name, line in lines if name in places]:
                raise unworkable(ours[-1], error) from None
            raise


def game_for(book: Rulebook, options: Reading | None = None) -> Game:
    """Return the Game for `options`, which must already be validated. Unset options take their defaults."""
    return compiled(book, book.defaults | dict(options or {}))


def compiled(book: Rulebook, fixed: Reading) -> Game:
    """The Game for these fixed options. It is cached, so callers with equal options share its code."""
    return _compiled(book.under(fixed), tuple(sorted(fixed.items())))


@lru_cache(maxsize=128)
def _compiled(book: Rulebook, fixed: tuple[tuple[str, Any], ...]) -> Game:
    return Game(book, dict(fixed))


@lru_cache(maxsize=64)
def _live(book: Rulebook, fixed: tuple[tuple[str, Any], ...]) -> set[int]:
    return Game(book, dict(fixed)).compile_all()[0]


def live_rows(book: Rulebook, fixed: Reading) -> list[Row]:
    """The rows that can still refuse a move or fire once the options in `fixed` are known."""
    live = _live(book, tuple(sorted(fixed.items())))
    return [row for row in book.rows if row.index in live]
