"""The checks of `lint` that play games: dead ends, broken invariants, and rows and moves never seen."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from random import Random
from typing import Any

from tablelaw_reference import InputError, Move, Reading, State, is_over
from tablelaw_reference.model import Condition, Effect, Let

from tablelaw.compiled.game import Game, game_for
from tablelaw.generate.rulebook_policies import policy_names
from tablelaw.generate.selfplay import Keyed, play_on
from tablelaw.generate.table_walk import walk_tables
from tablelaw.judge.drawn_twice import ADVICE, moved_again
from tablelaw.rulebook import Rulebook
from tablelaw.rules.moves import outside
from tablelaw.rules.options import impossible
from tablelaw.rules.player_count import is_player_count
from tablelaw.rules.position_text import position_lines
from tablelaw.rules.reads_and_writes import uncompared
from tablelaw.rules.wording import set_flags
from tablelaw.tools.explain.explanation import differing_values
from tablelaw.tools.explain.find_position import some
from tablelaw.tools.lint.remarks import NOTE, UNCOMPARED, Remark, from_error
from tablelaw.tools.lint.schema_checks import Schemas
from tablelaw.tools.other_readings import random_mix, single_changes

_MOVES, _VISITS, _MIXED = 150, 200, 4
"""For each game, `_MOVES` is the most moves to play and `_VISITS` is how many extra positions to visit.
`_MIXED` is how many random mixes of option values to try."""


def by_play(
    book: Rulebook, options: Reading, count: int, seed: int, schemas: Schemas, unread: Collection[str]
) -> list[Remark]:
    """Play `count` games under the requested options, and a tenth as many under each other reading tried."""
    random = Random(seed)
    others = [*(profile.options for profile in book.profiles.values()), *single_changes(book, options)]
    others += [random_mix(book, options, random) for _ in range(_MIXED)]
    # Also try the smallest and the largest number of players.
    counts = [count for count in book.seat_counts if not impossible(book, {**options, "players": count})]
    others += [{"players": count} for count in sorted({min(counts), max(counts)})] if counts else []
    readings = [{**other, **options} for other in others]
    readings = [
        one
        for one in readings
        if not impossible(book, one) and game_for(book, one) is not game_for(book, options)
    ]
    watch = _Watch(book, options, schemas, random)
    for at, reading in enumerate([dict(options), *readings]):
        try:
            for number in range(max(count // 10, 1) if at else count):
                watch.game(game_for(book, reading), reading, f"{seed}/{at}/{number}")
        except InputError as error:
            remark = from_error("row-error", str(error), book.folder / "rules.yaml")
            watch.note(remark.kind, remark.place, remark.message, reading)
    remarks = list(watch.found.values())
    if any(remark.kind == "row-error" for remark in remarks):
        return remarks
    # `_idle_values` searches only positions that keep the invariants, so skip it if an invariant is wrong.
    sound = all(remark.kind != "broken-invariant" for remark in remarks)
    try:
        return [*remarks, *watch.unseen(), *(_idle_values(book, options, unread) if sound else ())]
    except InputError as error:
        return [*remarks, from_error("row-error", str(error), book.folder / "rules.yaml")]


def _idle_values(book: Rulebook, options: Reading, unread: Collection[str]) -> Iterator[Remark]:
    for name, option in book.options.items():
        for one, other in () if name in unread else differing_values(book, options, option, shrink=False)[1]:
            message = f"no position was seen in which {name}={one} and {name}={other} differ"
            yield Remark(NOTE, option.place, message)


class _Watch:
    """Plays games, and records each mistake's first occurrence and which rows fired or refused a move."""

    def __init__(self, book: Rulebook, options: Reading, schemas: Schemas, random: Random) -> None:
        self.book, self.options, self.schemas, self.random = book, options, schemas, random
        self.found: dict[Any, Remark] = {}
        self.seen: set[int] = set()
        """The `origin` of each row that has fired or refused a move.
        A row of a procedure is copied for each call, and all its copies have the same `origin`."""
        self.steps_fired: set[tuple[int, ...]] = set()
        self.samples: dict[str, Move] = {}
        self.positions = 0
        self.effects = {
            name: {row.origin for top in move.effects for row in top.walk() if not isinstance(row.verb, Let)}
            for name, move in book.moves.items()
        }

    def note(
        self,
        kind: str,
        place: str,
        message: str,
        reading: Reading,
        state: State | None = None,
        advice: str = "",
    ) -> None:
        if (kind, place) not in self.found:
            under = f" (with {set_flags(reading)})" if reading else ""
            book = self.book.under(reading)
            lines = position_lines(book, state, marked=[book.turn]) if state else []
            lines += [advice] if advice else []
            self.found[kind, place] = Remark(kind, place, "\n".join([message + under, *lines]))

    def game(self, game: Game, reading: Reading, seed: str) -> None:
        policy = self.random.choice(policy_names(self.book))
        state = self._step(game, reading, game.blank(), None, seed)
        plies = play_on(game, state, [policy] * game.book.players, seed)
        for number in range(_MOVES):
            for row in game.violations(state):
                message = f"play breaks this invariant of {row.clause}"
                self.note("broken-invariant", row.place, message, reading, state)
            self.found |= {remark: remark for remark in self.schemas.try_state(game.book, state)}
            if not self._look(game, state) and not is_over(state):
                message = "play reaches a position with no legal move and no result"
                self.note("dead-end", self.book.place, message, reading, state)
            if not (ply := next(plies, None)):
                break
            self._step(game, reading, state, ply.move, f"{seed}/{number}")
            state = ply.after
        # An edited position may be unreachable in a real game, so use it only to see which rows can fire.
        for visit in islice(walk_tables(game, seed), _VISITS):
            moves = self._look(game, visit.state)
            for move in some([move for move in moves if self._has_unseen(move[0])], self.random, 1):
                self._fired(game.apply(visit.state, move, Keyed(seed))[1])

    def unseen(self) -> Iterator[Remark]:
        """Yield a note on each row that never fired or refused a move, each move that was never legal, and
        each row whose effect a check cannot compare. One call is enough for a procedure's row to count."""
        rows = [row for row in self.book.rows if row.section not in ("invariant", "position")]
        rows = [row for row in rows if not (isinstance(row, Effect) and isinstance(row.verb, Let))]
        optional = {row.origin for top in self.book.effects.values() if top.optional for row in top.walk()}
        for row in {row.origin: row for row in rows}.values():
            if row.origin not in self.seen | optional:
                did = "refuse a move" if isinstance(row, Condition) else "fire"
                message = f"this row of {row.clause} was not seen to {did} in {self.positions:,} positions"
                yield Remark(NOTE, row.place, message)
        for row, why in uncompared(self.book, sorted(self.steps_fired)).items():
            yield Remark(UNCOMPARED, row.place, f"a check leaves {row.clause} untested: {why}")
        for name in self.book.moves:
            if name not in self.samples:
                message = f"the move {name} was not seen to be legal in {self.positions:,} positions"
                yield Remark(NOTE, self.book.moves[name].place, message)

    def _look(self, game: Game, state: State) -> list[Move]:
        """Return the legal moves. Also probe one row that has not yet been seen to refuse a move."""
        self.positions += 1
        moves = game.legal(state)
        for move in some(moves, self.random, 1):
            self.samples[move[0]] = move
            self.found |= {remark: remark for remark in self.schemas.try_move(move)}
        name = self.random.choice(list(self.book.moves))
        waiting = [row for row in self.book.moves[name].require if row.origin not in self.seen]
        if waiting:
            old = self.samples.get(name)
            old = old if old and old[1] < game.book.players else None
            tries = game.near(state, name, self.random.choice(waiting))[:1]
            for move in tries + ([old] if old and not outside(game, state, old) else []):
                self.seen |= {row.origin for row in game.objections(state, move)}
        return moves if not is_over(state) else []

    def _has_unseen(self, name: str) -> bool:
        return not self.effects[name] <= self.seen

    def _fired(self, indexes: Sequence[int]) -> None:
        rows = [self.book.effects[index] for index in indexes]
        self.seen.update(row.origin for row in rows)
        self.steps_fired.add(tuple(indexes))

    def _step(self, game: Game, reading: Reading, state: State, move: Move | None, seed: str) -> State:
        after, fired = game.apply(state, move, Keyed(seed)) if move else game.deal(Keyed(seed))
        self._fired(fired)
        for one in moved_again(game, state, move, partial(Keyed, seed)):
            if ("drawn-card-moves", one.row.place) not in self.found:
                needed = self._needed(reading, state, move, seed, one.slot)
                self.note("drawn-card-moves", one.row.place, one.message, needed, advice=ADVICE)
        return after

    def _needed(self, reading: Reading, state: State, move: Move | None, seed: str, slot: int) -> Reading:
        """Reduce `reading` to the options that are needed to repeat a `drawn-card-moves` mistake, in which
        the step draws a card into `slot` and then moves it again. The user's own options always stay."""
        for name in [name for name in reading if name not in self.options]:
            fewer = {other: value for other, value in reading.items() if other != name}
            if is_player_count(self.book, name) or impossible(self.book, fewer):
                continue
            game = game_for(self.book, fewer)
            # A state reached under one reading need not be valid under another.
            with suppress(InputError):
                if move and (game.violations(state) or move not in game.legal(state)):
                    continue
                moved = moved_again(game, state, move, partial(Keyed, seed))
                reading = fewer if any(one.slot == slot for one in moved) else reading
        return reading
