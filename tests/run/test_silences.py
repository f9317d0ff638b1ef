"""An engine conforms however it settles a silence of its source, and fails if it cheats there."""

from functools import partial

import pytest

from tests.run.checks import checked, clauses, house, inferred, named
from tests.sample_engines import fair, family_match, sharp_match, spite_faults
from tests.sample_engines.dialects import MATCH, SPITE
from tests.sample_engines.match import Match
from tests.sample_engines.match_faults import FIGHTS
from tests.sample_engines.spite import CLASSIC, Spite

pytestmark = pytest.mark.slow
EACH_TURN = FIGHTS | {"draw": "each-turn"}
REPLACING = FIGHTS | {"draw": "replace"}
FEW_CARDS = CLASSIC | {"copies": 3, "wilds": 4, "stock_size": 6}
features = pytest.mark.parametrize("features", [(), ("seed", "load", "legal")], ids=["bare", "loaded"])


def match(engine, reading, features):
    return checked(MATCH, partial(engine, **reading), features, games=6 if features else 24)


@pytest.mark.thorough(every=5)
@features
@pytest.mark.parametrize(
    "engine, reading, clause, values",
    [
        (fair.OwnStartSquares, FIGHTS, "mc.enter", {}),
        (Match, EACH_TURN | {"character_counts": True}, "mc.hand-limit", {"character_counts": True}),
        (Match, EACH_TURN | {"trim_at": "turn-end"}, "mc.hand-limit", {"trim_at": "turn-end"}),
        (Match, FIGHTS | {"press_margin": 3}, "mc.press", {}),
        (fair.PressesOnlyAfterACard, FIGHTS, "mc.press", {}),
        (fair.PressesWhileItHasPower, FIGHTS | {"rows": 6}, "mc.press", {}),
        (Match, FIGHTS | {"draw": "each-later-turn"}, None, {}),
        (Match, FIGHTS | {"draw": "refill-both"}, None, {}),
        (Match, REPLACING | {"end_at": "turn-end"}, "mc.exhaustion", {"end_at": "turn-end"}),
        (fair.ReshufflesAtOnce, FIGHTS | {"empty_deck": "reshuffle"}, "mc.exhaustion", {}),
        (fair.SurprisesWithACard, FIGHTS, "mc.surprise", {}),
        (fair.YieldsByItself, FIGHTS, "mc.defend", {}),
        (fair.DoublesTheDefence, FIGHTS, "mc.solid", {}),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_another_choice_is_a_reading_or_one_departure(engine, reading, clause, values, features):
    result = match(engine, reading, features)
    assert result.verdict == "conforms", [(one.id, one.count, one.message) for one in result.failures]
    # Ordinary games need not come to the point.
    shown = [(one.clause, one.house) for one in result.departures]
    assert shown == ([(clause, values)] if clause and (features or shown) else [])
    assert "solid_bonus" not in inferred(result) or engine is not fair.DoublesTheDefence


@pytest.mark.thorough(every=5)
@features
@pytest.mark.parametrize(
    "engine, reading",
    [
        (fair.NeverEntersAQueen, FIGHTS),
        (fair.PressesBackward, FIGHTS),
        (fair.SurpriseCostsTheHand, FIGHTS),
        (fair.NeverAsksTheDefender, FIGHTS),
        (fair.OneDrawsTwoForEachCard, REPLACING),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_a_cheat_inside_a_convention_of_the_match_fails(engine, reading, features):
    assert match(engine, reading, features).verdict == "fails"


@pytest.mark.thorough(every=3)
@pytest.mark.parametrize(
    "engine, target, verdict",
    [
        (fair.HasNoTarget, 100, "fails"),
        (Match, 200, "conforms"),
        (fair.LooksAtTheTargetAfterEveryMove, 200, "conforms"),
    ],
)
def test_only_the_number_of_the_target_is_a_convention(engine, target, verdict):
    result = checked(MATCH, partial(engine, target=target, scored_pieces="reserve"), ("seed", "load"))
    assert result.verdict == verdict and {one.clause for one in result.findings} == {"mc.target"}


@pytest.mark.thorough(every=2)
@pytest.mark.parametrize(
    "engine, played",
    [
        (family_match, {"end_at": "turn-end"}),
        (
            sharp_match,
            {"character_counts": True, "trim_at": "turn-end", "lost_pieces": "reserve", "target": 40},
        ),
    ],
    ids=["family", "sharp"],
)
def test_an_engine_written_from_the_source_alone_conforms(engine, played):
    result = checked(MATCH, engine.Adapter, None)
    assert result.verdict == "conforms", [(one.id, one.message) for one in result.failures]
    assert {pair for one in result.findings for pair in one.house.items()} <= played.items()


@pytest.mark.parametrize(
    "engine", [fair.TakesTheOtherPlayersCards, fair.TakesItsDiscardsIntoTheHand], ids=named
)
def test_a_short_draw_excuses_no_theft(engine):
    result = checked(SPITE, partial(engine, **FEW_CARDS), (), FEW_CARDS, games=14, fail_fast=True)
    assert result.verdict == "fails" and clauses(result) <= {"sm.draw", "sm.exhaustion", "sm.discard"}


def test_an_ace_may_rank_between_the_queen_and_the_king():
    result = checked(SPITE, partial(Spite, ace_rank="below-king"), games=12)
    assert (result.findings, inferred(result)["ace_rank"]) == ((), "below-king")


@pytest.mark.parametrize(
    "engine, values",
    [
        (fair.ReturnsEverySecondPile, {"recycle": "later"}),
        (fair.ReturnsPilesWhenLow, {"recycle": "later"}),
        (spite_faults.LowerCardStarts, {"starter": "lower-card"}),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_a_house_rule_of_real_engines_is_named(engine, values):
    result = checked(SPITE, partial(engine, **CLASSIC), (), CLASSIC, games=8)
    assert house(result) == values and all(one.house for one in result.findings)
