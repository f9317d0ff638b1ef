"""An engine conforms under each fair reading of the sources, and each house rule is named."""

from functools import partial

import pytest
from tablelaw.option_values import parse_options

from tests.run.checks import ENGINES, checked, inferred, named
from tests.sample_engines.dialects import FEATURES, MATCH, SPITE
from tests.sample_engines.match_faults import FIGHTS
from tests.sample_engines.spite import RANKS, Spite, rank

slow = partial(pytest.param, marks=pytest.mark.slow)

LENIENT = {"must_open": False, "must_play_wild": False, "king_rank": "low", "stock_order": "drawn"}
REPLACING = {"defence_symbol": "either", "draw": "replace", "empty_deck": "end-on-need", "one_of_type": True}
WITH_JOKERS = {
    "wild_not": ["A", "2", "7"],
    "jokers": 4,
    "top_rank": "K",
    "stock_size": 26,
    "first_hand": "at-deal",
    "starter": "any",
    "stock_opens": True,
    "discard_opens": True,
}


def assert_found(result, values):
    assert (result.verdict, result.findings) == ("conforms", ())
    assert {name: inferred(result).get(name) for name in values} == parse_options(result.book, values)


@pytest.mark.parametrize(
    ("game", "values", "features", "games"),
    [
        slow(SPITE, LENIENT, (), 8),
        slow(MATCH, FIGHTS | REPLACING | {"solid_bonus": 4}, (), 48),
        slow(MATCH, FIGHTS | REPLACING | {"solid_bonus": 5, "empty_deck": "end"}, FEATURES, 6),
        slow(MATCH, FIGHTS | {"solid_bonus": 6, "empty_deck": "end-on-need"}, (), None),
    ],
    ids=["spite", "match", "match-loaded", "match-refill"],
)
def test_an_undeclared_reading_conforms_and_is_inferred(game, values, features, games):
    assert_found(checked(game, partial(ENGINES[game], **values), features, games=games), values)


@pytest.mark.thorough(every=3)
@pytest.mark.parametrize(
    ("house", "games"),
    [
        slow({"discard_wild": False, "wild_not": ["A"], "stock_opens": True}, 5),
        slow({"wild_not": ["7"], "stock_opens": True}, 5),
        slow(WITH_JOKERS, 12),
    ],
    ids=["no-ace", "no-seven", "jokers"],
)
def test_detect_names_the_house_rules_of_a_bare_engine(house, games):
    result = checked(SPITE, partial(Spite, **house), detect=True, games=games)
    assert_found(result, house)
    usual = result.book.defaults
    assert {name for name, value in inferred(result).items() if value != usual[name]} == house.keys()


@pytest.mark.slow
def test_no_loaded_position_fails_an_engine_with_every_new_rule():
    house = WITH_JOKERS | {"discard_wild": False}
    result = checked(SPITE, partial(Spite, **LENIENT, **house), FEATURES, house, games=4)
    assert (result.verdict, result.findings) == ("conforms", ())


class LowestTurnsUp(Spite):
    def turn_up(self, stock):
        stock.sort(key=lambda card: RANKS.index(rank(card)), reverse=True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("engine", "found"), [(Spite, []), (LowestTurnsUp, ["sm.shuffle/biased-draw"])], ids=named
)
def test_a_drawn_stock_may_be_listed_sorted_but_must_turn_up_at_random(engine, found):
    house = {"stock_opens": True}
    result = checked(SPITE, partial(engine, stock_order="drawn", **house), options=house, games=30)
    assert [failure.id for failure in result.findings] == found
    assert found or "of the bound" in result.notes[0] and int(result.notes[0].split("%")[0].split()[-1]) < 100


@pytest.mark.parametrize(("size", "order"), [(1, None), (20, "fixed")])
def test_the_order_of_a_stock_is_inferred_only_from_cards_that_were_buried(size, order):
    house = {"stock_opens": True, "stock_size": size}
    result = checked(SPITE, partial(Spite, **house), options=house, games=8)
    assert result.coverage["sm.stock"] > 10 and inferred(result).get("stock_order") == order
