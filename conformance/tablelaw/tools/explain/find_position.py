"""Search for a position and a move that demonstrate something, and simplify the position."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from tablelaw_reference import Condition, Move, State

from tablelaw.compiled.game import Game
from tablelaw.generate.edit_positions import Editor
from tablelaw.generate.selfplay import Keyed
from tablelaw.generate.table_walk import Visit, walk_tables
from tablelaw.rulebook import Rulebook
from tablelaw.rules.compare_states import cards_out, differences, unequal
from tablelaw.rules.moves import outside
from tablelaw.rules.valid_positions import is_position

_HITS, _MAX_EARLIER_MOVES = 10, 8
_MORE_VISITS, _HOPEFUL_VISITS = 600, 2400
"""`search` stops at most `_MORE_VISITS` states after its first result that scores `good` or better, and at
most `_HOPEFUL_VISITS` states after its first result of any score."""


class SceneOutcome(NamedTuple):
    """The state after a move or a deal, or the clause that refuses the move."""

    after: State | None
    because: str | None = None
    value: Any = None
    """The value, for this outcome, of the option that is explained."""
    broken: Condition | None = None
    """The row that refuses the move. It is None for a move that names a place outside the game."""
    fired: tuple[int, ...] = ()
    then: tuple[tuple[Move, State], ...] = ()
    """If the move starts an action of several moves: the moves that follow, each with the state after it."""
    pending: bool = False
    """Whether the action is still unfinished after the moves in `then`."""

    @property
    def last(self) -> State | None:
        return self.then[-1][1] if self.then else self.after


@dataclass(frozen=True)
class Scene:
    """An example with its outcomes: a position and a move, or a deal if `state` and `move` are None."""

    options: dict[str, Any]
    """The options that were set to find this scene, in addition to those that the user asked for."""
    seed: int
    """The seed for the random draws in the outcomes, as passed to `Keyed`."""
    state: State | None
    move: Move | None
    outcomes: tuple[SceneOutcome, ...]
    viewer: int | None = None
    """The player whose view of the deal the scene shows, if it is about hidden cards."""


@dataclass(frozen=True)
class Find:
    """A search result: from `start`, play `earlier_moves` and then `move`, which is the move to show.
    `start` is a valid position, so the search can edit it to make the example simpler."""

    start: State
    earlier_moves: tuple[Move, ...]
    move: Move
    seed: int


def outcome(game: Game, state: State, move: Move, seed: int) -> SceneOutcome:
    if outside(game, state, move):
        return SceneOutcome(None, game.book.moves[move[0]].clause)
    if rows := game.objections(state, move):
        return SceneOutcome(None, rows[0].clause, broken=rows[0])
    after, fired = game.apply(state, move, Keyed(seed))
    return SceneOutcome(after, fired=tuple(fired))


def differ(book: Rulebook, one: State | None, other: State | None) -> bool:
    """Whether two resulting states differ in a way that matters to the game. None means a refused move."""
    return one is not other if one is None or other is None else bool(differences(book, one, other))


def reached(games: Sequence[Game], find: Find) -> State | None:
    """Play `find.earlier_moves` in every game, and return the state in which `find.move` is to be made.
    Return None if any game rejects the start or a move, or if the games reach different states."""
    if not all(is_position(game, find.start) for game in games):
        return None
    state = find.start
    for move in find.earlier_moves:
        first, *others = (outcome(game, state, move, find.seed).after for game in games)
        if first is None or any(after is None or unequal(games[0].book, first, after) for after in others):
            return None
        state = first
    return state


def search(
    games: Sequence[Game],
    candidates: Callable[[State, Random], Iterable[Move]],
    shows: Callable[[State, Move, int], int],
    visits: int,
    shrink: bool = True,
    good: int = 1,
) -> Find | None:
    """Search for the position and move that `shows` scores highest, preferring few cards and few moves.
    `shows` returns 0 for a move that demonstrates nothing."""
    random, book = Random(0), games[0].book
    walks = [walk_tables(game, number) for number, game in enumerate(games)]
    hits: list[tuple[int, Find]] = []

    def worth(find: Find) -> int:
        state = reached(games, find)
        if state is None or outside(games[0], state, find.move):
            return 0
        return shows(state, find.move, find.seed)

    def plainer(merit: int, find: Find) -> Find:
        editor = Editor(games[0], lambda state: is_position(games[0], state))
        return replace(
            find, start=editor.plainer(find.start, lambda s: worth(replace(find, start=s)) >= merit)
        )

    seed = 0
    while (seed := seed + 1) <= visits:
        visit = next(walks[seed // 100 % len(walks)])
        merits = {move: shows(visit.state, move, seed) for move in candidates(visit.state, random)}
        if any(merits.values()):
            find = _from_position(games[0], visit, max(merits, key=merits.__getitem__), seed)
            if find and (merit := worth(find)):
                if not shrink:
                    return find
                visits = visits if hits else seed + _HOPEFUL_VISITS
                visits = min(visits, seed + _MORE_VISITS) if merit >= good else visits
                hits.append((merit, find))
    if not hits:
        return None
    merit = max(merit for merit, _ in hits)
    best = [find for other, find in hits if other == merit]
    spread = islice(best, 0, None, len(best) // _HITS + 1)
    return min(
        (plainer(merit, find) for find in spread),
        key=lambda f: cards_out(book, f.start) + len(f.earlier_moves),
    )


def _from_position(game: Game, visit: Visit, move: Move, seed: int) -> Find | None:
    for start, moves in islice(visit.backward(), _MAX_EARLIER_MOVES + 1):
        if is_position(game, start.state):
            return Find(start.state, moves, move, seed)
    return None


def some(moves: Sequence[Move], random: Random, most: int = 3) -> list[Move]:
    """Sample at most `most` moves of each type."""
    by_type: dict[str, list[Move]] = {}
    for move in moves:
        by_type.setdefault(move[0], []).append(move)
    return [move for alike in by_type.values() for move in random.sample(alike, min(most, len(alike)))]
