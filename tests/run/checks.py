"""Run a check on an independent engine, in this process."""

from tablelaw.engines import Launch
from tablelaw.rules.loading import load_rulebook
from tablelaw.rules.options import settings
from tablelaw.run.rounds import explore

from tests.engines import match, match_faults, spite, spite_faults
from tests.engines.dialects import MATCH, SPITE, Dialect

ENGINES = {SPITE: spite.Spite, MATCH: match.Match}
FAULTS = [(SPITE, fault) for fault in spite_faults.FAULTS] + [(MATCH, fault) for fault in match_faults.FAULTS]


def checked(game, make, features=(), options=None, dialect=None, seed=1, **arguments):
    """With None for `features`, the engine is taken as it is."""
    book = load_rulebook(game)
    launch = Launch.local(make if features is None else lambda: Dialect(make(), features, **dialect or {}))
    return explore(book, launch, settings(book, None, options), seed=seed, **arguments)


def clauses(result):
    return {failure.clause for failure in result.failures}


def inferred(result):
    return {name: got.value for name, got in result.options.items() if got.source == "inferred"}


def named(value):
    return getattr(value, "__name__", str(value).split("-")[0])
