"""A rulebook under a reading, ready to play."""

from collections.abc import Callable, Sequence
from math import inf
from traceback import walk_tb
from typing import Any

from tablelaw_reference.chance import Chance
from tablelaw_reference.errors import RulebookError
from tablelaw_reference.model import Move, Reading, Row, Rulebook, Slot, State

from tablelaw.compiled.compiler import Compiler
from tablelaw.compiled.effects import compile_effects

MAX_SIZE = 200
"""Of a row's slots, and of each side of a grid."""


class _Lazy(dict[Any, Any]):
    """Functions that are compiled when first asked for."""

    def __init__(self, make: Callable[[Any], Any]) -> None:
        self.make = make

    def __missing__(self, key: Any) -> Any:
        self[key] = made = self.make(key)
        return made


class Game:
    """The tables as functions of a state. It holds no state of its own, and no randomness.

    The options in `fixed` are folded into the code. Any other is looked up, when a row needs it, in
    the mapping last given to `assume`, which at first holds the defaults. `budget` bounds how much
    may be compiled.
    """

    def __init__(self, book: Rulebook, fixed: Reading, budget: float = inf) -> None:
        self.book, self.fixed = book, dict(fixed)
        self._compiler = compiler = Compiler(book, self.fixed, budget)
        moves = book.moves
        self._objections = _Lazy(lambda name: compiler.broken(moves[name].require, moves[name]))
        self._effects = _Lazy(self._compile_effects)
        self._doubted = _Lazy(lambda name: self._compile_effects(name, doubting=True))
        self._near = _Lazy(lambda key: compiler.near(moves[key[0]], book.rows[key[1]]))
        self._values = _Lazy(lambda key: compiler.value(key[0], key[1], moves.get(key[2]), player=True))
        self._policies = _Lazy(lambda name: compiler.preferences(book.policies[name]["prefer"]))
        self._legal = _Lazy(lambda _: compiler.legal())
        self._broken = _Lazy(lambda section: compiler.broken(getattr(book, section)))
        self.assume(book.defaults)

    def assume(self, options: Reading) -> None:
        self._compiler.namespace["O"] = options

    def blank(self) -> State:
        """The state before the set-up: empty zones, and variables at their start."""
        return tuple(self._blank(slot) for slot in self.book.slots)

    def deal(self, chance: Chance) -> tuple[State, list[int]]:
        """The opening state, and the indexes of the rows that fired."""
        return self._run(self._effects[None], self.blank(), None, chance)  # type: ignore[no-any-return]

    def legal(self, state: State) -> list[Move]:
        try:
            return self._legal[None](state)  # type: ignore[no-any-return]
        except Exception as error:
            raise self._located(error) from None

    def objections(self, state: State, move: Move) -> list[Row]:
        """The rows that a move breaks, in table order. Its parameters must be of the table's domains."""
        return [self.book.rows[index] for index in self._run(self._objections[move[0]], state, move)]

    def apply(self, state: State, move: Move, chance: Chance) -> tuple[State, list[int]]:
        """The state after a legal move, and the indexes of the rows that fired."""
        try:
            return self._effects[move[0]](state, move, chance)  # type: ignore[no-any-return]
        except Exception as error:
            raise self._located(error) from None

    def view(self, state: State, player: int) -> State:
        """The state with None for each card that is hidden from a player."""
        return tuple(_masked(slot, state[slot.index], player) for slot in self.book.slots)

    def violations(self, state: State) -> list[Row]:
        """The invariants that do not hold."""
        return [self.book.rows[index] for index in self._run(self._broken["invariants"], state)]

    def unsettled(self, state: State) -> list[Row]:
        """The rows of `positions` that do not hold."""
        return [self.book.rows[index] for index in self._run(self._broken["positions"], state)]

    def near(self, state: State, move_type: str, row: Row) -> list[Move]:
        """The moves of a type that break one row and no other."""
        return self._run(self._near[move_type, row.index], state)  # type: ignore[no-any-return]

    def doubt(
        self, state: State, move: Move | None, chance: Chance, row: int | None = None
    ) -> tuple[State, list[int], list[tuple[int, int, bool]]]:
        """`apply`, or `deal`, with row `row` left out or row `~row` forced; and every write."""
        wrote: list[tuple[int, int, bool]] = []
        after, fired = self._run(self._doubted[move and move[0]], state, move, chance, row, wrote)
        return after, fired, wrote

    def evaluate(self, source: Any, state: State, place: str, subject: Move | int = 0) -> Any:
        """An expression's value, as a player sees it or with the parameters of a move."""
        if not isinstance(source, str):
            return tuple(source) if isinstance(source, list) else source
        move_type = subject[0] if isinstance(subject, tuple) else None
        return self._run(self._values[source, place, move_type], state, subject)

    def preferences(self, policy: str, state: State, moves: Sequence[Move]) -> list[int]:
        """How much one of the rulebook's policies likes each move."""
        return self._run(self._policies[policy], state, moves)  # type: ignore[no-any-return]

    def compile_all(self) -> tuple[set[int], set[str]]:
        """Compile every row now. Gives those that matter under the fixed options, and the options read."""
        for name in self.book.moves:
            _ = self._objections[name], self._effects[name]
        _ = self._effects[None], self._legal[None], self._broken["invariants"], self._broken["positions"]
        return self._compiler.live, self._compiler.translator.options_read

    def check_expression(self, source: Any, place: str, move_type: str | None = None) -> None:
        """Raise if an expression outside the rows does not compile."""
        if isinstance(source, str):
            _ = self._values[source, place, move_type]

    def _compile_effects(self, name: str | None, doubting: bool = False) -> Any:
        move = self.book.moves[name] if name else None
        return compile_effects(self._compiler, move.effects if move else self.book.setup, move, doubting)

    def _blank(self, slot: Slot) -> Any:
        field = slot.field
        if field.shape in ("row", "grid"):
            sizes = field.data["size"] if field.shape == "grid" else [field.data.get("slots", 0)]
            counts = [self.evaluate(size, (), field.data.place) for size in sizes]
            if not all(isinstance(count, int) and 0 <= count <= MAX_SIZE for count in counts):
                raise RulebookError(f"{field.data.place}: a size must be a whole number up to {MAX_SIZE}")
            return ((None,) * counts[1],) * counts[0] if field.shape == "grid" else ((),) * (counts[0] + 1)
        return () if field.kind else field.data.get("start")

    def _run(self, function: Callable[..., Any], *args: Any) -> Any:
        try:
            return function(*args)
        except Exception as error:
            raise self._located(error) from None

    def _located(self, error: Exception) -> Exception:
        """An error from compiled code, as a mistake in the row that it came from."""
        places = self._compiler.places
        lines = [(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]
        ours = [places[name][line - 1] for name, line in lines if name in places]
        if isinstance(error, RulebookError) or not ours:
            return error
        cause = f"{error} is not known there" if isinstance(error, KeyError) else str(error)
        return RulebookError(f"{ours[-1]}: this row cannot be worked out: {cause[:200]}")


def _masked(slot: Slot, value: Any, player: int) -> Any:
    visible = slot.field.visible
    if visible in ("all", "either") or (visible == "owner" and slot.owner == player):
        return value

    def mask(pile: tuple[Any, ...]) -> tuple[Any, ...]:
        shown = pile[-1:] if visible == "top" else ()
        return (None,) * (len(pile) - len(shown)) + shown

    return tuple(map(mask, value)) if slot.field.shape == "row" else mask(value)
