"""Play an action that takes several moves to its end, and rate how visibly two outcomes differ."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from tablelaw_reference import State

from tablelaw.compiled.game import Game
from tablelaw.generate.selfplay import Keyed
from tablelaw.rulebook import Rulebook
from tablelaw.rules.compare_states import differences
from tablelaw.rules.valid_positions import is_position
from tablelaw.tools.explain.find_position import SceneOutcome, differ

Line = list[SceneOutcome]
"""One outcome for each of the games that are compared. Each game has another value of the option."""

NOTICED = 2
_MOST_MOVES, _MOST_CHOICES = 3, 8


def visibility(book: Rulebook, one: SceneOutcome, other: SceneOutcome) -> int:
    """Rate how visibly two outcomes differ: 0 if they are equal, and NOTICED if a player would see it.
    Return 1 if the later moves remove the difference, or it is only in an unfinished action's variables."""
    if not differ(book, one.after, other.after):
        return 0
    if one.last is None or other.last is None:
        return NOTICED
    slots = [book.slots[index] for index in differences(book, one.last, other.last)]
    lasting = slots and not (one.pending or other.pending)
    return NOTICED if lasting or any(s.field.kind or s.field.name == "result" for s in slots) else 1


def noticed(book: Rulebook, outcomes: Sequence[SceneOutcome]) -> int:
    """Count the pairs of outcomes that a player would notice are different."""
    return sum(visibility(book, *pair) == NOTICED for pair in combinations(outcomes, 2))


def followed(games: Sequence[Game], outcomes: Sequence[SceneOutcome], seed: int) -> Line:
    """Where an outcome stops in the middle of an action of several moves, play on.
    Stop when no further move increases the number of pairs of outcomes that visibly differ."""
    book = games[0].book
    line = [one._replace(pending=_pending(games[at], one.after)) for at, one in enumerate(outcomes)]
    for _ in range(_MOST_MOVES):
        better = max([line, *_continuations(games, line, seed)], key=lambda one: noticed(book, one))
        if better is line:
            break
        line = better
    return line


def _pending(game: Game, state: State | None) -> bool:
    return state is not None and not is_position(game, state) and is_position(game, state, played=True)


def _continuations(games: Sequence[Game], line: Line, seed: int) -> Iterator[Line]:
    """Yield copies of `line` with one more move made in each game whose action is unfinished.
    All those games get the same move, so that any difference between them comes from the option."""
    waiting = {at: one.last for at, one in enumerate(line) if one.pending and one.last}
    if not waiting:
        return
    first, *others = (games[at].legal(state) for at, state in waiting.items())
    for move in [move for move in first if all(move in legal for legal in others)][:_MOST_CHOICES]:
        longer = list(line)
        for at, state in waiting.items():
            after, fired = games[at].apply(state, move, Keyed(seed))
            longer[at] = line[at]._replace(
                fired=(*line[at].fired, *fired),
                then=(*line[at].then, (move, after)),
                pending=_pending(games[at], after),
            )
        yield longer
