"""`tablelaw diff`."""

from functools import partial
from time import monotonic_ns

import pytest
from tablelaw.engines import Launch
from tablelaw.report.diff import comparison_json, comparison_text
from tablelaw.rules.loading import load_rulebook
from tablelaw.run.diff import compare

from tests.cli.commands import MATCH, SPITE, reported, run
from tests.sample_engines import match_faults, spite_faults
from tests.sample_engines.dialects import Dialect
from tests.sample_engines.match import Match
from tests.sample_engines.named import OpensWithTwo, OtherShuffle, Right, classic
from tests.sample_engines.spite import Spite


def compared(old, new, game=SPITE, games=4, options=None):
    return compare(
        load_rulebook(game), Launch.local(old), Launch.local(new), options or {}, seed=1, games=games
    )


def test_an_engine_does_not_part_from_itself(project):
    status, result = reported(
        "diff", MATCH, "--old", "reference", "--new", "reference", "--games", 2, "--seed", 1
    )
    assert (status, result["verdict"], result["moves"] > 20) == (0, "same", True)


@pytest.mark.parametrize(("old", "new", "side"), [(Right, OpensWithTwo, "old"), (OpensWithTwo, Right, "new")])
def test_the_rules_side_with_the_right_engine(old, new, side):
    found = compared(old, new)
    text, parting = comparison_text(found), comparison_json(found)["parting"]
    assert (found.status, parting["rules_side_with"], parting["move"]["card"][0]) == (1, side, "2")
    assert ("breaks sm.open" in text, f"side with the {side} engine" in text) == (True, True)


def test_the_rules_allow_both_readings_of_an_open_question():
    assert compared(Spite, partial(Spite, must_play=False)).difference.rules_side_with == "both"


def test_luck_alone_is_no_difference():
    found = compared(Right, classic(OtherShuffle, cards="numbers", drop_empty=True), games=2)
    assert (found.status, found.cut_short, found.moves > 200) == (0, 0, True)


def test_a_difference_is_found_beneath_different_luck():
    found = compared(
        classic(OtherShuffle, features=("load",)), classic(spite_faults.TwoOpensPile, features=())
    )
    assert found.difference.rules_side_with == "old"


def test_a_deal_that_no_shuffle_explains_is_a_difference():
    found = compared(Spite, spite_faults.UnevenStocks)
    assert (found.difference.number, found.difference.rules_side_with) == (0, "old")


def test_with_nothing_to_compare_it_is_inconclusive():
    found = compared(classic(features=()), classic(OtherShuffle, features=()))
    assert (found.status, "Give one of them `load`" in " ".join(comparison_text(found).split())) == (3, True)


@pytest.mark.thorough(every=2)
@pytest.mark.slow
@pytest.mark.parametrize(
    "fault",
    [
        spite_faults.LowerCardStarts,
        spite_faults.RefillLosesCards,
        spite_faults.SecondDealCrashes,
        spite_faults.LegalAnswersForPlayerZero,
        match_faults.AttackerWinsTies,
        match_faults.ExchangeDrawsNothing,
    ],
)
def test_a_fault_is_a_difference_unless_both_have_it(fault):
    game, right = (SPITE, Spite) if issubclass(fault, Spite) else (MATCH, Match)
    # Left open, the powers of a fight could make either outcome of one tie right.
    options = {"power": "card", "solid_bonus": 2} if game == MATCH else fault.settings
    assert (
        compared(partial(right, **fault.reading), fault, game, 10, options).difference.rules_side_with
        == "old"
    )
    unseeded = (
        lambda first=first: Dialect(fault(), ("load", "legal"), first_deal=first) for first in (0, 500)
    )
    assert compared(*unseeded, game).difference is None


class ShowsTheOtherHand(Spite):
    def view(self, player):
        return super().view(player) | {"players": self.state()["players"]}


class CountsInItsView(Spite):
    more = 0

    def view(self, player):
        return super().view(player) | {
            "left": len(self.draw) + self.more,
            "clock": monotonic_ns(),
            "id": id(self),
        }


class Miscounts(CountsInItsView):
    more = 1


def test_views_are_compared():
    leak = compared(Spite, ShowsTheOtherHand).difference
    assert leak.rules_side_with == "old" and leak.new.failures[0].clause == "sm.hidden"
    assert "view.left was " in compared(CountsInItsView, Miscounts).difference.what
    assert compared(CountsInItsView, CountsInItsView, games=1).status == 0


def test_a_second_engine_of_one_side_is_refused(project):
    done = run("diff", SPITE, "--old", "reference", "--new", "reference", "--new", "reference")
    assert done.exit_code == 2 and "--new is given twice" in done.stderr
