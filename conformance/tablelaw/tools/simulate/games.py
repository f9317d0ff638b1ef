"""Play many seeded games, in several processes if asked, and note how each one ended."""

import json
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from itertools import islice
from typing import Any, NamedTuple, TextIO

from tablelaw_reference import Effect, Expression, InputError, is_over, winner_of

from tablelaw.compiled.game import Game, compiled
from tablelaw.generate.rulebook_policies import known_policy, policy_names
from tablelaw.generate.selfplay import Keyed, play_on
from tablelaw.rulebook import Rulebook
from tablelaw.rules.json_codec import Codec
from tablelaw.stopping import as_worker
from tablelaw.tools.simulate.option_use import OptionUse, deals_differ

CUT_OFF, STUCK = "cut off", "no legal move"
_BATCH = 10


@dataclass(frozen=True)
class Simulation:
    """The games to play under one reading. The seed and a game's number determine its deal."""

    book: Rulebook
    reading: dict[str, Any]
    policies: tuple[str, ...]
    """The name of the policy that plays each seat."""
    games: int
    seed: int
    limit: int
    """The number of moves after which a game is cut off."""
    counts: tuple[str, ...] = ()
    """Expressions to evaluate on each deal."""


class GameSummary(NamedTuple):
    starter: int
    moves: int
    ending: str
    """The clause that ended the game, `CUT_OFF` or `STUCK`."""
    winner: int | None
    held: tuple[bool, ...]
    """Whether each expression in `Simulation.counts` was true of the deal."""
    made: tuple[int, ...]
    """How many moves of each type were made."""
    differing_values: tuple[OptionUse, ...]
    """Where this game would go differently under other readings. A game of the first `Simulation` has one
    entry for each other simulation. Any other game has a single entry, for the first simulation's reading."""

    @property
    def finished(self) -> bool:
        return self.ending not in (CUT_OFF, STUCK)


def simulate(
    plans: Sequence[Simulation],
    jobs: int = 1,
    record: TextIO | None = None,
    tick: Callable[[int], None] = lambda games: None,
) -> list[list[GameSummary]]:
    """Play the games of each plan, and return them in order. The number of jobs does not affect them."""
    for source in plans[0].counts:
        Game(plans[0].book, {}).check_expression(_count(source))
    size = 1 if record else _BATCH if plans[0].limit else 50 * _BATCH
    batches = [
        (index, range(first, min(first + size, plan.games)))
        for index, plan in enumerate(plans)
        for first in range(0, plan.games, size)
    ]
    results: list[list[GameSummary]] = [[] for _ in plans]
    for (index, _), (games, trace) in zip(batches, _run(plans, batches, jobs, bool(record)), strict=True):
        results[index] += games
        if record:
            record.write(trace)
        tick(len(games))
    return results


def _run(
    plans: Sequence[Simulation], batches: list[tuple[int, range]], jobs: int, recording: bool
) -> Iterator[tuple[list[GameSummary], str]]:
    play = partial(_play_batch, plans, recording)
    if min(jobs, len(batches)) == 1:
        yield from map(play, batches)
        return
    pool = ProcessPoolExecutor(min(jobs, len(batches)), initializer=as_worker)
    try:
        yield from pool.map(play, batches)
    finally:
        pool.shutdown(cancel_futures=True)


def _play_batch(
    plans: Sequence[Simulation], recording: bool, batch: tuple[int, range]
) -> tuple[list[GameSummary], str]:
    (index, numbers), trace = batch, list[dict[str, Any]]()
    games = [compiled(plan.book, plan.reading) for plan in plans]
    rivals = games[:1] if index else games[1:]
    played = [_play(plans[index], games[index], rivals, n, trace if recording else None) for n in numbers]
    return played, "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in trace)


def _play(
    plan: Simulation, game: Game, rivals: Sequence[Game], number: int, trace: list[dict[str, Any]] | None
) -> GameSummary:
    book, seed = plan.book, f"{plan.seed}/{number}"
    state, fired = game.deal(Keyed(seed))
    starter, made = state[book.turn], dict.fromkeys(book.moves, 0)
    held = tuple(bool(game.evaluate(_count(source), state, starter)) for source in plan.counts)
    differing_values = tuple(OptionUse(deals_differ(game, rival, state, seed)) for rival in rivals)
    if trace is not None:
        name = book.id if book.builtin else str(book.folder.resolve())
        trace.append(
            {"format": 1, "game": name, "options": plan.reading, "state": _codec(book).write_state(state)}
        )
    for move, after, rows in islice(play_on(game, state, plan.policies, seed), plan.limit):
        for rival, noted in zip(rivals, differing_values, strict=True):
            noted.note(game, rival, state, move, plan.policies[state[book.turn]])
        state, fired = after, rows
        made[move[0]] += 1
        if trace is not None:
            trace.append({"move": _codec(book).write_move(move), "state": _codec(book).write_state(state)})
    moves = sum(made.values())
    ending = ending_clauses(book)[fired[-1]] if is_over(state) else CUT_OFF if moves == plan.limit else STUCK
    return GameSummary(starter, moves, ending, winner_of(state), held, tuple(made.values()), differing_values)


@cache
def _count(source: str) -> Expression:
    return Expression(source, "--count")


@lru_cache(maxsize=4)
def _codec(book: Rulebook) -> Codec:
    return Codec(book)


@lru_cache(maxsize=4)
def ending_clauses(book: Rulebook) -> dict[int, str]:
    """For each effect row, by index, the clause to report if that row ends the game. A row with a `when`
    gives its own. Any other gives that of the nearest enclosing row with a `when`, or else its own."""
    found = {}

    def descend(rows: Sequence[Effect], cause: str | None) -> None:
        for row in rows:
            own = row.clause if row.when else cause
            found[row.index] = own or row.clause
            descend(row.then + row.otherwise, own)

    for table in (book.setup, *(move.effects for move in book.moves.values())):
        descend(table, None)
    return found


def seat_policies(book: Rulebook, given: Sequence[str]) -> tuple[str, ...]:
    """Return a policy for each seat. `given` may name none, one for all seats, or one per seat."""
    names = [known_policy(book, name.strip()) for text in given for name in text.split(",")]
    if len(names) not in (0, 1, book.players):
        raise InputError(f"--policy takes one policy, or one for each of the {book.players} players")
    return tuple(names if len(names) > 1 else (names or policy_names(book)[:1]) * book.players)
