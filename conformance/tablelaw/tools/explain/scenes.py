"""Search for a position and a move that show something, and make the position as plain as it can be."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from tablelaw_reference import Condition, Move, State

from tablelaw.compiled.game import Game
from tablelaw.generate.positions import Editor
from tablelaw.generate.selfplay import Keyed
from tablelaw.generate.table_walk import Visit, walk_tables
from tablelaw.rulebook import Rulebook
from tablelaw.rules.compare import cards_out, differences, unequal
from tablelaw.rules.moves import outside
from tablelaw.rules.positions import is_position

_HITS, _LEAD = 10, 8
_MORE_VISITS, _HOPEFUL_VISITS = 600, 2400
"""After the first find that is good, and after the first of any worth."""


class SceneOutcome(NamedTuple):
    """The state after a move or a deal, or the clause that refuses the move."""

    after: State | None
    because: str | None = None
    value: Any = None
    """Of the option that is explained."""
    broken: Condition | None = None
    """The row that refuses the move. A move that names a place outside the game breaks none."""
    fired: tuple[int, ...] = ()
    then: tuple[tuple[Move, State], ...] = ()
    """The moves that carry on an action which the move left under way, each with the state after it."""
    pending: bool = False
    """Whether the action is under way even then."""

    @property
    def last(self) -> State | None:
        return self.then[-1][1] if self.then else self.after


@dataclass(frozen=True)
class Scene:
    """A position and a move, or with neither a deal, and what comes of it."""

    options: dict[str, Any]
    """What was set to find it, beyond the options asked for."""
    seed: int
    """For `Keyed`."""
    state: State | None
    move: Move | None
    outcomes: tuple[SceneOutcome, ...]
    viewer: int | None = None
    """The player whose view of the deal is the point."""


@dataclass(frozen=True)
class Find:
    """A move that is made some moves after a position, since no action can be edited half-way."""

    start: State
    lead: tuple[Move, ...]
    move: Move
    seed: int


def outcome(game: Game, state: State, move: Move, seed: int) -> SceneOutcome:
    if outside(game, state, move):
        return SceneOutcome(None, game.book.moves[move[0]].clause)
    if rows := game.objections(state, move):
        return SceneOutcome(None, rows[0].clause, broken=rows[0])
    after, fired = game.apply(state, move, Keyed(seed))
    return SceneOutcome(after, fired=tuple(fired))


def part(book: Rulebook, one: State | None, other: State | None) -> bool:
    """Whether two outcomes differ as the game means it. None is a refusal."""
    return one is not other if one is None or other is None else bool(differences(book, one, other))


def reached(games: Sequence[Game], find: Find) -> State | None:
    """The state in which the move is made, if all the games agree on the way to it."""
    if not all(is_position(game, find.start) for game in games):
        return None
    state = find.start
    for move in find.lead:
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
    """The smallest of the best finds. `shows` gives 0 for a move that shows nothing, more for better."""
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
        (plainer(merit, find) for find in spread), key=lambda f: cards_out(book, f.start) + len(f.lead)
    )


def _from_position(game: Game, visit: Visit, move: Move, seed: int) -> Find | None:
    lead: tuple[Move, ...] = ()
    while not is_position(game, visit.state):
        if visit.previous is None or visit.move is None or len(lead) >= _LEAD:
            return None
        lead = (visit.move, *lead)
        visit = visit.previous
    return Find(visit.state, lead, move, seed)


def some(moves: Sequence[Move], random: Random, most: int = 3) -> list[Move]:
    """A few moves of each type."""
    by_type: dict[str, list[Move]] = {}
    for move in moves:
        by_type.setdefault(move[0], []).append(move)
    return [move for alike in by_type.values() for move in random.sample(alike, min(most, len(alike)))]
