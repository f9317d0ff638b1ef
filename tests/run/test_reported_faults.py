"""Faults that plain play does not meet: late moves, long games, two endings, logs and seeds in views."""

from functools import partial
from unittest.mock import patch

import pytest
import tablelaw

from tests.run.checks import checked, clauses, heads, named
from tests.sample_engines import reported
from tests.sample_engines.dialects import FEATURES, MATCH, SPITE, Dialect
from tests.sample_engines.spite import CLASSIC

slow = pytest.mark.slow
SHORT = CLASSIC | {"stock_size": 4}


def spite(kind, features=(), **arguments):
    return checked(SPITE, partial(kind, **SHORT), features, SHORT, **arguments)


@pytest.mark.parametrize("kind", [reported.TakesADiscardTwice, reported.TakesAMoveThatWasLegal], ids=named)
def test_a_move_that_is_sent_twice_or_late_must_be_refused(kind):
    assert clauses(spite(kind, games=2)) == {"sm.turn"}


@slow
@pytest.mark.parametrize(
    "game, kind, options",
    [
        (SPITE, reported.SpiteWithAShortHistory, CLASSIC),
        (MATCH, reported.MatchWithAShortHistory, {"empty_deck": "reshuffle"}),
    ],
    ids=["spite", "match"],
)
def test_one_game_has_thousands_of_moves(game, kind, options):
    with patch("tablelaw.run.rounds.BUDGET", 1_000), patch("tablelaw.run.check_stages.OVERTIME", ()):
        assert heads(checked(game, partial(kind, **options), (), options)) == {"engine.crash/legal-move"}


@slow
@pytest.mark.parametrize(
    "kind, features, found",
    [
        (reported.NoViewAfterTheEnd, ("view",), {"engine.crash/view"}),
        (reported.ShowsItsSeed, ("seed", "view"), {"sm.hidden/holds-the-seed"}),
        (reported.LogNamesTheDrawnCard, FEATURES, {"sm.hidden/follows-hidden-cards"}),
        (reported.Logging, FEATURES, set()),
        (reported.NumbersTwins, FEATURES, set()),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_a_view_is_asked_for_everywhere_and_gives_nothing_away(kind, features, found):
    assert heads(spite(kind, features, games=8)) == found


@slow
def test_a_probe_that_crashes_the_engine_stops_no_other():
    found = heads(spite(reported.CrashesOutOfTurnAndPlaysOn, games=10))
    assert {"engine.crash/illegal-move", "sm.over/always-1/accepted"} <= found


@slow
@pytest.mark.thorough(every=3)
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_property_is_held_to_ordinary_games_too(seed):
    def engine():
        return Dialect(reported.LosesAThirdJack(**CLASSIC))

    with (
        tablelaw.under_test(SPITE, engine, options=CLASSIC, seed=seed) as tested,
        pytest.raises(AssertionError, match="conservation is broken"),
    ):
        tested.holds("conservation")


@slow
@pytest.mark.thorough(every=10)
@pytest.mark.parametrize("seed", range(1, 11))
def test_a_position_is_found_in_which_two_endings_are_due(seed):
    options = {"draw": "refill", "empty_deck": "end"}
    engine = partial(reported.PointsOverrideAFallenKing, **options)
    assert "mc.king-lost" in clauses(checked(MATCH, engine, ("load",), options, seed=seed, fail_fast=True))
