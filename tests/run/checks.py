"""Run a check on an independent engine, in this process."""

import json
from random import Random

from tablelaw.engines import Launch
from tablelaw.judge.standard import Standard
from tablelaw.rules.loading import load_rulebook
from tablelaw.rules.options import settings
from tablelaw.run.check_stages import explore
from tablelaw.run.verify import verify

from tests.sample_engines import match, match_faults, spite, spite_faults
from tests.sample_engines.dialects import MATCH, SPITE, Dialect

ENGINES = {SPITE: spite.Spite, MATCH: match.Match}
FAULTS = [(SPITE, fault) for fault in spite_faults.FAULTS] + [(MATCH, fault) for fault in match_faults.FAULTS]


def checked(
    game, make, features=(), options=None, dialect=None, seed=1, detect=False, strict=False, **arguments
):
    """With None for `features`, the engine is taken as it is."""
    book = load_rulebook(game)
    launch = Launch.local(make if features is None else lambda: Dialect(make(), features, **dialect or {}))
    return explore(
        Standard(book, settings(book, None, options), detect=detect, strict=strict),
        launch,
        seed=seed,
        **arguments,
    )


def clauses(result):
    return {failure.clause for failure in result.failures}


def inferred(result):
    return {name: got.value for name, got in result.options.items() if got.source == "inferred"}


def named(value):
    return getattr(value, "__name__", str(value).split("-")[0])


def heads(result):
    return {failure.id for failure in result.failures if not failure.follows}


def house(result):
    return {name: value for failure in result.failures for name, value in failure.house.items()}


def recorded(make, seed):
    """The lines of a game in which the engine makes what it takes for legal moves."""
    engine, random, seen = make(), Random(seed), []
    engine.new(seed)
    lines = [{"game": SPITE, "state": engine.state()}]
    while len(lines) < 150 and (moves := engine.legal()):
        plays = [move for move in moves if move["type"] != "discard"]
        seen.append(random.choice(plays if plays and random.random() < 0.6 else moves))
        lines.append({"move": seen[-1], "accepted": engine.apply(seen[-1]), "state": engine.state()})
    return lines


def verdict_on(games, folder, **arguments):
    (folder / "t.jsonl").write_text("\n".join(json.dumps(line) for game in games for line in game))
    [result] = verify([str(folder / "t.jsonl")], **arguments)
    return result
