"""Find example positions (scenes) that show what a clause decides, or how an option's values differ."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from random import Random
from typing import Any

from tablelaw_reference import Move, Reading, Row, RulebookError, State, is_over
from tablelaw_reference.model import Call, Condition, Effect

from tablelaw.compiled.game import Game, game_for, live_rows
from tablelaw.generate.selfplay import Keyed
from tablelaw.rulebook import Option, Rulebook
from tablelaw.rules.compare_states import unequal
from tablelaw.rules.options import impossible
from tablelaw.rules.player_count import is_player_count
from tablelaw.rules.valid_positions import is_position
from tablelaw.rules.wording import short_value
from tablelaw.tools.explain.find_position import (
    Find,
    Scene,
    SceneOutcome,
    differ,
    outcome,
    reached,
    search,
    some,
)
from tablelaw.tools.explain.follow_action import NOTICED, followed, noticed, visibility
from tablelaw.tools.other_readings import (
    only_orders,
    possible_values,
    random_mix,
    single_changes,
    why_unreachable,
)
from tablelaw.tools.simulate.games import ending_clauses

VISITS = 6000
"""How many states to search under the requested options. A time limit would make the result vary."""
_OTHER_VISITS, _DEALS, _MIXED = 300, 60, 6

Seek = Callable[[dict[str, Any], int], list[Scene]]
"""A function that searches for scenes, given extra options to set and a number of states to visit."""


@dataclass(frozen=True)
class Explanation:
    book: Rulebook
    options: dict[str, Any]
    subject: str
    """The id of the clause, or the name of the option, that is explained."""
    scenes: tuple[Scene, ...]
    notes: tuple[str, ...] = ()


def explain(book: Rulebook, options: Reading, name: str) -> Explanation:
    """Explain the clause whose id is `name`, or the option of that name."""
    if name in book.options:
        scenes, alike = differing_values(book, options, book.options[name])
        notes = [f"No position was seen in which {one} and {other} differ." for one, other in alike]
        if only_orders(book, name):
            notes.append(
                "No one position shows this option: it only says if an engine keeps a pile in order."
            )
    else:
        scenes, notes = _clause_scenes(book, options, name)
    return Explanation(book, dict(options), name, tuple(scenes), tuple(notes))


def _anywhere(book: Rulebook, sides: Sequence[Reading], clause: str, seek: Seek) -> list[Scene]:
    """Call `seek` until it finds scenes: first with no extra option, then with one, then with random mixes.
    `sides` are the readings that the extra options are added to."""
    random, held = Random(0), sides[0]

    def hopeless(extra: Reading) -> bool:
        readings = [{**side, **extra} for side in sides]
        return any(impossible(book, r) for r in readings) or all(
            why_unreachable(book, clause, r) for r in readings
        )

    def tries() -> Iterator[tuple[dict[str, Any], int]]:
        changes = single_changes(book, held)
        if hopeless({}):
            yield from ((change, VISITS) for change in changes)
        else:
            yield {}, VISITS
            yield from ((change, _OTHER_VISITS) for change in changes)
        yield from ((random_mix(book, held, random), _OTHER_VISITS) for _ in range(_MIXED if changes else 0))

    def attempt(extra: dict[str, Any], length: int) -> list[Scene]:
        return [] if hopeless(extra) else seek(extra, length)

    for extra, length in tries():
        if scenes := attempt(extra, length):
            for name in list(extra) if len(extra) > 1 else ():
                fewer = {other: value for other, value in scenes[0].options.items() if other != name}
                scenes = attempt(fewer, length) or scenes
            return scenes
    return []


# Options


def differing_values(
    book: Rulebook, options: Reading, option: Option, shrink: bool = True
) -> tuple[list[Scene], list[tuple[str, str]]]:
    """Find scenes that tell an option's values apart. Also return the pairs of values that none does."""
    if only_orders(book, option.name):
        return [], []
    values = possible_values(book, option, options)
    if is_player_count(book, option.name):
        deals = {value: game_for(book, {**options, option.name: value}).deal(Keyed(0))[0] for value in values}
        dealt = [Scene({option.name: n}, 0, None, None, (SceneOutcome(deals[n], value=n),)) for n in values]
        return dealt, []
    scenes: list[Scene] = []
    alike: list[tuple[Any, Any]] = []

    def told_apart(among: Sequence[Scene], pair: tuple[Any, Any]) -> int:
        both = ([result for result in scene.outcomes if result.value in pair] for scene in among)
        return max((visibility(book, *two) for two in both if len(two) == 2), default=0)

    enough = NOTICED if shrink else 1
    for pair in combinations(values, 2):
        # Skip a value that behaves like an earlier one: the earlier one is compared in its place.
        if told_apart(scenes, pair) >= enough or any(value in pair for _, value in alike):
            continue

        def seek(extra: dict[str, Any], visits: int, pair: tuple[Any, Any] = pair) -> list[Scene]:
            readings = {value: {**options, **extra, option.name: value} for value in values}
            by_value = {value: game_for(book, r) for value, r in readings.items() if not impossible(book, r)}
            return _scenes_for_pair(option, by_value, pair, extra, visits, shrink)

        found = _anywhere(book, [{**options, option.name: value} for value in pair], option.clause, seek)
        scenes += found
        # If the best scene for this pair has a low `visibility`, settle for that in the later pairs too.
        enough = min(enough, told_apart(scenes, pair) or enough)
        alike += [] if told_apart(scenes, pair) else [pair]
    needed = list(scenes)
    for scene in scenes:
        others = [other for other in needed if other is not scene]
        if all(told_apart(others, pair) >= told_apart([scene], pair) for pair in combinations(values, 2)):
            needed = others
    return needed, [(short_value(one), short_value(other)) for one, other in alike]


def _scenes_for_pair(
    option: Option,
    by_value: dict[Any, Game],
    pair: tuple[Any, Any],
    extra: dict[str, Any],
    visits: int,
    shrink: bool,
) -> list[Scene]:
    two = one, other = by_value[pair[0]], by_value[pair[1]]
    book = one.book
    for seed in range(_DEALS):
        if differ(book, one.deal(Keyed(seed))[0], other.deal(Keyed(seed))[0]):
            deals = (SceneOutcome(game.deal(Keyed(seed))[0], value=value) for value, game in by_value.items())
            return [Scene(extra, seed, None, None, tuple(deals))]

    def candidates(state: State, random: Random) -> list[Move]:
        try:
            ours, theirs = one.legal(state), other.legal(state)
        except RulebookError:
            # A state reached under one reading need not be valid under the other.
            return []
        return some(ours if ours == theirs else sorted(set(ours) ^ set(theirs), key=repr), random)

    # `shows` adds a main score, multiplied by `step`, to a tie-break that is always less than `step`.
    step = 4 * len(by_value) ** 2
    own = {at for at, row in book.effects.items() if option.clause in (row.clause, row.arrives)}

    def results(games: dict[Any, Game], state: State, move: Move, seed: int) -> list[SceneOutcome]:
        first = [outcome(game, state, move, seed)._replace(value=value) for value, game in games.items()]
        return followed(list(games.values()), first, seed) if shrink else first

    def shows(state: State, move: Move, seed: int) -> int:
        try:
            if not differ(
                book, outcome(one, state, move, seed).after, outcome(other, state, move, seed).after
            ):
                return 0
            able = {v: g for v, g in by_value.items() if v in pair or is_position(g, state, played=True)}
            found = results(able, state, move, seed)
        except RulebookError:
            return 0
        accepted = [result for result in found if result.after]
        by_own_clause = (
            any(result.because == option.clause for result in found)
            or len({frozenset(own.intersection(result.fired)) for result in accepted}) > 1
        )
        goes_on = not any(result.last and is_over(result.last) for result in found)
        sought = visibility(book, *(result for result in found if result.value in pair))
        # To break ties, prefer a scene in which the game does not end, since that would distract, and
        # one that does not start in the middle of an action of several moves.
        plain = 2 * goes_on + is_position(one, state)
        return step * (2 * sought + by_own_clause) + 4 * noticed(book, found) + plain

    find = search(two, candidates, shows, visits, shrink, good=step * (2 * NOTICED + 1))
    if not find or not (state := reached(two, find)):
        return []
    arising = {value: game for value, game in by_value.items() if reached([one, game], find)}
    return [Scene(extra, find.seed, state, find.move, tuple(results(arising, state, find.move, find.seed)))]


# Clauses


def _clause_scenes(book: Rulebook, options: Reading, clause: str) -> tuple[list[Scene], list[str]]:
    game = game_for(book, options)
    rows = [
        row
        for row in book.rows
        if row.clause == clause or (isinstance(row, Effect) and row.arrives == clause)
    ]
    in_moves = [row for row in rows if row.section in ("always", "require", "effect", "after")]
    granted = any(move.clause == clause for move in book.moves.values())
    dealt = game.deal(Keyed(0))[0]
    if in_moves or granted:

        def seek(extra: dict[str, Any], visits: int) -> list[Scene]:
            return _decided(game_for(book, {**options, **extra}), clause, in_moves, extra, visits)

        if scenes := _anywhere(book, [options], clause, seek):
            reason = why_unreachable(book, clause, options)
            notes = [f"Under the options asked for, the clause never applies: {reason}."] if reason else []
            return scenes, notes
    if clause == book.properties.get("hidden"):
        viewer = (dealt[book.turn] + 1) % book.players
        return [Scene({}, 0, None, None, (SceneOutcome(dealt),), viewer)], []
    if any(row.section == "setup" for row in rows):
        return [Scene({}, 0, None, None, (SceneOutcome(dealt),))], []
    if clause == book.properties.get("fair"):
        return [], ["No one position shows this clause: it is about how often each deal and draw comes up."]
    if reason := why_unreachable(book, clause, options):
        return [], [f"Under these options the clause never applies: {reason}."]
    if not in_moves:
        return [], ["No one position shows this clause: it decides no move, and holds in every position."]
    return [], ["No position was seen in which this clause decides a move under these options."]


def _decided(game: Game, clause: str, rows: Sequence[Row], extra: dict[str, Any], visits: int) -> list[Scene]:
    """Find a move that only this clause refuses, and a move whose outcome the clause affects."""
    live = set(live_rows(game.book, game.fixed))
    rows = [row for row in rows if row in live]
    conditions = [row for row in rows if isinstance(row, Condition)]
    effects = [row for row in rows if isinstance(row, Effect)]
    finds = [_refusal(game, conditions, visits)] if conditions else []
    if effects or any(move.clause == clause for move in game.book.moves.values()):
        acting = [
            r for r in effects if any(w in live and w.verb and not isinstance(w.verb, Call) for w in r.walk())
        ]
        finds.append(_effect(game, clause, acting or effects, bool(acting), visits))
    return [
        Scene(extra, find.seed, state, find.move, (outcome(game, state, find.move, find.seed),))
        for find in reversed(finds)
        if find and (state := reached([game], find))
    ]


def _refusal(game: Game, rows: Sequence[Row], visits: int) -> Find | None:
    moves = game.book.moves.values()
    asked = [(move.name, row) for move in moves for row in move.require if row in rows]

    def candidates(state: State, random: Random) -> list[Move]:
        name, row = random.choice(asked)
        return some(game.near(state, name, row), random, 8)

    def shows(state: State, move: Move, seed: int) -> int:
        broken = game.objections(state, move)
        if not broken or any(row.clause != rows[0].clause for row in broken):
            return 0
        # Prefer a move that breaks a later row, since the first rows only check that its cards are there.
        tempting = broken[0].tempting and game.evaluate(broken[0].tempting, state, move)
        earlier = game.book.moves[move[0]].require
        return 1 + bool(tempting) + sum(row in rows for row in earlier[: earlier.index(broken[0])])

    return search([game], candidates, shows, visits)


def _effect(game: Game, clause: str, rows: Sequence[Row], acting: bool, visits: int) -> Find | None:
    book, indexes = game.book, {row.index for row in rows}

    def shows(state: State, move: Move, seed: int) -> int:
        if game.objections(state, move):
            return 0
        after, fired = game.apply(state, move, Keyed(seed))
        ours = sorted(indexes.intersection(fired))
        # The end of a game hides a move's other effects, so prefer it only if this clause causes it.
        ends = is_over(after)
        own = ends and (fired[-1] in indexes or ending_clauses(book)[fired[-1]] == clause)
        merit = 5 if own else 1 if ends else 3
        if not acting:
            if not ours and book.moves[move[0]].clause != clause:
                return 0
            # No row of this clause changes the state, so prefer a move that visibly moves cards.
            return merit + any(book.slots[slot].field.kind for slot in unequal(book, state, after))
        seen = []
        for index in ours:
            try:
                without = game.apply_traced(state, move, Keyed(seed), index)[0]
            except RulebookError:
                without = None
            seen.append(differ(book, after, without))
        # A row that sets a variable to the value it already has shows no visible effect.
        return merit + all(seen) if any(seen) else 0

    return search([game], lambda state, random: some(game.legal(state), random), shows, visits)
