"""List a rulebook's examples, play them on the tables, and report where the tables contradict them."""

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

from tablelaw_reference import Expression, InputError, Interpreter, Seeded, State

from tablelaw.cases.case_format import Case, Play, case_paths, read_case
from tablelaw.compiled.game import Game
from tablelaw.rulebook import Rulebook
from tablelaw.rules.json_codec import Codec
from tablelaw.rules.moves import objection
from tablelaw.rules.steps import Step


def example_paths(book: Rulebook) -> list[str]:
    return [str(path) for path in case_paths(book.folder / "examples")]


def examples(book: Rulebook) -> list[Case]:
    """Return the inherited examples, then the rulebook's own. Raises InputError if one is unreadable."""
    cases = [read_case(path, book) for path in example_paths(book)]
    for case in cases:
        if case.book.seatings is not book.seatings:
            raise InputError(f"{case.path}: this is an example of {case.book.id}, not of {book.id}.")
    return [*inherited_examples(book), *cases]


@lru_cache(maxsize=16)
def inherited_examples(book: Rulebook) -> tuple[Case, ...]:
    """Return the examples of the rulebooks that `book` extends, if they still hold under `book`'s rules."""
    kept = []
    for path in _ancestors_examples(book):
        with suppress(InputError):
            case = read_case(path, book, inherited=True)
            if not contradictions(case) and not _is_ruled_out(case):
                kept.append(case)
    return tuple(kept)


def _ancestors_examples(book: Rulebook) -> list[str]:
    return [*_ancestors_examples(book.parent), *example_paths(book.parent)] if book.parent else []


def _is_ruled_out(case: Case) -> bool:
    """Whether the case's position breaks a row of `positions`, the table that says which states an engine may
    be asked to load. Only the rows that an extending rulebook added count."""
    root = case.book
    while root.parent:
        root = root.parent
    usual = {row.place for row in root.positions}
    return any(row.place not in usual for row in case.game.unsettled(case.state)) if case.state else False


def walk(case: Case, game: Interpreter | None = None) -> Iterator[Step]:
    """Play a case on the tables. Yield its first state as a step with no move, then one step per move."""
    game, chance = game or case.game, Seeded(case.seed or 0)
    state = case.state or game.deal(chance)[0]
    yield Step(None, None, True, state)
    for play in case.moves:
        accepted = objection(game, state, play.move) is None
        after = game.apply(state, play.move, chance)[0] if accepted else state
        yield Step(state, play.move, accepted, after)
        state = after


def unmet(game: Game, expect: tuple[Expression, ...], state: State) -> list[Expression]:
    return [one for one in expect if not game.evaluate(one, state)]


def contradictions(case: Case) -> list[str]:
    """Where the tables disagree with a case, each as `file:line: cause`."""
    found = []
    try:
        for play, step in zip((None, *case.moves), walk(case), strict=True):
            found += _of_start(case, step) if play is None else _of_play(case.game, play, step)
            if play and play.accepted != step.accepted:
                break
    except InputError as error:
        found.append(str(error))
    return found


def _of_start(case: Case, step: Step) -> list[str]:
    assert step.after
    broken = case.game.violations(step.after)
    found = [f"{case.place}: the state breaks an invariant of {row.clause} ({row.place})" for row in broken]
    found += _of_state(case.game, case.expect, step.after)
    for player, paths in case.views.items():
        if int(player) >= case.book.players:
            found.append(f"{case.views.where(player)}: there is no player {player}")
            continue
        view = Codec(case.book).write_state(case.game.view(step.after, int(player)))
        for path, wanted in paths.items():
            if (seen := _at(view, str(path))) != json.dumps(wanted):
                found.append(f"{paths.where(path)}: by the tables player {player} sees {seen} at {path}")
    return found


def _at(data: Any, path: str) -> str:
    try:
        for key in path.split("."):
            data = data[int(key) if isinstance(data, list) else key]
    except (LookupError, TypeError, ValueError):
        return "nothing"
    return json.dumps(data)


def _of_play(game: Game, play: Play, step: Step) -> list[str]:
    assert step.before and step.after
    clause = objection(game, step.before, play.move)
    if play.accepted != step.accepted:
        answer = f"refuse this move under {clause}" if clause else "accept this move"
        return [f"{play.place}: the tables {answer}"]
    if play.because not in (None, clause):
        return [f"{play.place}: the tables refuse this move under {clause}, not {play.because}"]
    return _of_state(game, play.expect, step.after)


def _of_state(game: Game, expect: tuple[Expression, ...], state: State) -> list[str]:
    return [f"{one.place}: by the tables `{one.source}` is false" for one in unmet(game, expect, state)]
