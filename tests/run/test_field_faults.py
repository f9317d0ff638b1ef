"""Engines with several faults and house rules at once get one finding for each cause."""

from functools import partial

import pytest
import tablelaw
from tablelaw.cases.case_format import read_case
from tablelaw.report.result_messages import check_command
from tablelaw.report.result_terminal import result_text

from tests.reference.books import LEDUC, edited, toy
from tests.run.checks import checked, clauses, heads, inferred, verdict_on
from tests.sample_engines import combined as more
from tests.sample_engines import spite_faults as faults
from tests.sample_engines.combined import combined
from tests.sample_engines.dialects import MATCH, SPITE
from tests.sample_engines.lifelike import READING
from tests.sample_engines.match import Match
from tests.sample_engines.match_faults import (
    AnyCardDefends,
    AttacksOwnPiece,
    ExchangeKeepsTurn,
    FirstFreeFileUsed,
    SurpriseMovesOneSquare,
)
from tests.sample_engines.spite import CLASSIC, Spite

slow = pytest.mark.slow


@pytest.mark.slow
def test_a_king_that_cannot_start_a_pile_is_a_house_rule_and_no_limit():
    result = checked(SPITE, combined(more.KingCannotOpen, **CLASSIC), detect=True, games=8)
    assert (CLASSIC | {"wild_not": ("A",)}).items() <= inferred(result).items()
    assert not result.findings and "centre_piles" not in inferred(result)


@pytest.mark.slow
def test_a_refused_play_hides_no_house_rule_and_its_condition_is_told():
    result = checked(SPITE, combined(more.NoKingOnKing, **CLASSIC), detect=True, games=8)
    assert CLASSIC.items() <= inferred(result).items() and "wild_not" not in inferred(result)
    [head] = [failure for failure in result.failures if not failure.follows]
    assert "wild" in head.when or "'K'" in head.when
    assert "--profile classic" in check_command(result)
    assert head.clause == "sm.hand" and f"It happens when  {head.when}" in result_text(result)


@pytest.mark.thorough(every=2)
@slow
@pytest.mark.parametrize(
    ("fault", "rule"),
    [(more.NoKingOnKing, {"wild_not": ("A",)}), (more.NoDiscardOnEqualRank, {"discard_wild": False})],
)
def test_a_fault_that_refuses_moves_hides_no_house_rule_that_bars_others_like_them(fault, rule):
    result = checked(SPITE, combined(fault, **CLASSIC | rule), detect=True, games=16)
    assert (CLASSIC | rule).items() <= inferred(result).items()
    [head] = [failure for failure in result.failures if not failure.follows]
    assert head.when


def test_a_wrong_deck_hides_no_house_rule_and_is_still_tested_for_fairness():
    result = checked(
        SPITE, combined(more.ShortOfOne, first_hand="at-deal", **CLASSIC), options=CLASSIC, games=8
    )
    assert heads(result) == {"sm.deck/invariant-1/deal", "sm.draw/first_hand/house-rule"}
    assert "missing A♠" in result.failures[0].message
    assert result.coverage["sm.shuffle"]


@slow
@pytest.mark.parametrize("seed", [1, 2])
def test_an_engine_with_no_limit_on_piles_fails_the_clause(seed):
    result = checked(SPITE, combined(more.NoCentreLimit, **CLASSIC), detect=True, games=10, seed=seed)
    assert "sm.centre-limit" in clauses(result) and "centre_piles" not in inferred(result)


@slow
def test_the_ending_is_reached_behind_a_frequent_fault():
    engine = combined(faults.PlayedKingBecomesNumber, faults.WinsOneCardEarly, **CLASSIC)
    assert clauses(checked(SPITE, engine, options=CLASSIC, games=6)) == {"sm.deck", "sm.win"}


def test_a_clause_whose_telling_probes_are_skipped_is_untested():
    class Shy(Spite):
        def apply(self, move):
            piles = self.discards[move["player"]]
            if (
                move["type"] == "play_discard"
                and move["card"] in piles[move["pile"]][:-1]
                and move["card"] != piles[move["pile"]][-1]
            ):
                return NotImplemented
            return super().apply(move)

    result = checked(SPITE, partial(Shy, **CLASSIC), options=CLASSIC, games=4)
    assert "skipped" in result.untested["sm.discard-top"] and result.skipped["sm.discard-top"]


def test_an_engine_that_refuses_everything_passes_only_what_its_deals_show():
    class Stubborn(Spite):
        def apply(self, move):
            return False

    result = checked(SPITE, Stubborn, games=3)
    assert {"sm.turn", "sm.open", "sm.build", "sm.over"} <= result.untested.keys()


@pytest.mark.slow
def test_a_view_may_not_make_a_hand_longer():
    class Padded(Spite):
        def view(self, player):
            view = super().view(player)
            view["players"][1 - player]["hand"] *= 2
            return view

    assert clauses(checked(SPITE, Padded, ("view",), games=2)) == {"sm.hidden"}


def test_a_query_that_changes_the_game_is_one_finding_and_its_case_fails_again(tmp_path):
    class Restless(Spite):
        def legal(self):
            self.stocks[1 - self.turn].reverse()
            return super().legal()

    result = tablelaw.check(
        SPITE, partial(Restless, **CLASSIC), options=CLASSIC, seed=1, games=2, save_cases=tmp_path
    )
    [finding] = [failure for failure in result.failures if not failure.follows]
    assert (finding.id, finding.flaky) == ("engine.legal/changes-state", False)
    assert "First, the query `legal`." in result_text(result)
    assert read_case(finding.case).moves[-1].asked == ("legal",)


def test_a_step_that_turns_on_seventeen_open_options_is_refused(tmp_path):
    names = [f"way{number}" for number in range(17)]
    option = {"kind": "open", "clause": "c", "question": "?", "values": {True: "yes", False: "no"}}
    moves = {"go": {"clause": "c", "effects": [{"set": {"n": " + ".join(names)}}]}}
    toy(tmp_path, {"options": dict.fromkeys(names, option)}, moves=moves)
    with pytest.raises(tablelaw.InputError, match="too many open options"):
        verify_one_move(tmp_path)


def verify_one_move(folder, **options):
    rules, move = tablelaw.Rules(folder, options=options), {"type": "go", "player": 0}
    lines = [
        {"game": str(folder), "state": rules.deal()},
        {"move": move, "state": rules.apply(rules.deal(), move)},
    ]
    return verdict_on([lines], folder)


def test_a_stale_state_schema_is_not_the_engines_fault(tmp_path):
    edited(LEDUC, tmp_path, '"required": [', '"required": ["gone", ', "state.schema.json")
    with pytest.raises(tablelaw.InputError, match="state.schema.json: it refuses the tables' own deal"):
        tablelaw.check(tmp_path, "reference", games=1)


@pytest.mark.slow
def test_a_wrong_ending_is_no_symptom_of_a_frequent_fault():
    engine = combined(faults.FirstFittingPileUsed, faults.WinsOneCardEarly, stock_size=8, **CLASSIC)
    result = checked(SPITE, engine, options=CLASSIC | {"stock_size": 8}, games=6)
    assert heads(result) == {"sm.build/to/ignored", "sm.win/ends-early"}


@pytest.mark.thorough(every=2)
@pytest.mark.parametrize(
    "fault, head",
    [
        (ExchangeKeepsTurn, "mc.turn/state"),
        (FirstFreeFileUsed, "mc.enter/file/ignored"),
        (AttacksOwnPiece, "mc.blocked/require-1/accepted"),
        (SurpriseMovesOneSquare, "mc.surprise/state"),
        (AnyCardDefends, "mc.defend/require-2/accepted"),
    ],
)
@slow
def test_one_cause_that_shows_in_several_zones_is_one_finding(fault, head):
    assert heads(checked(MATCH, partial(fault, **READING[MATCH]), games=12)) == {head}


def test_the_refusals_of_an_engine_that_a_fault_left_stuck_are_folded_under_it():
    class Sticks(Spite):
        def new(self, seed):
            self.stuck = False
            super().new(seed)

        def allows(self, move):
            return not self.stuck and super().allows(move)

        def begin_turn(self, player):
            self.stuck = len(self.draw) < 45 and bool(self.hands[1 - player])
            if not self.stuck:
                super().begin_turn(player)

    result = checked(SPITE, partial(Sticks, **CLASSIC), options=CLASSIC, games=3)
    assert len(heads(result)) == 1 and any(failure.kind == "refused" for failure in result.failures)


@pytest.mark.slow
def test_no_fault_in_play_is_explained_by_a_deck_that_the_deals_rule_out():
    result = checked(SPITE, combined(more.CompleteAtJack, **CLASSIC), options=CLASSIC, detect=True, games=3)
    assert heads(result) == {"sm.complete/state"} and "without_rank" not in inferred(result)


@slow
@pytest.mark.thorough(every=4)
@pytest.mark.parametrize("seed", [4, 3, 2, 1])
def test_a_duty_to_play_that_overlooks_one_card_is_found(seed):
    class OverlooksAKing(Spite):
        def stock_playable(self, player):
            return super().stock_playable(player) and not self.stocks[player][-1].startswith("K")

    assert clauses(checked(SPITE, OverlooksAKing, seed=seed, fail_fast=True)) == {"sm.must-play"}


@slow
def test_a_fault_that_breaks_a_listed_house_rule_once_does_not_hide_it():
    class ForgetsOnce(Spite):
        forgot = False

        def allows_play_hand(self, player, move):
            if (allowed := super().allows_play_hand(player, move)) or self.forgot:
                return allowed
            barred, self.rules["wild_not"] = self.rules["wild_not"], ()
            self.forgot = super().allows_play_hand(player, move)
            self.rules["wild_not"] = barred
            return self.forgot

    result = checked(SPITE, partial(ForgetsOnce, **CLASSIC, wild_not=("2", "7")), detect=True, games=20)
    assert inferred(result)["wild_not"] == ("2", "7") and "top_rank" not in inferred(result)
    assert result.failures and not any(failure.kind == "refused" for failure in result.failures)


@slow
def test_a_wrong_deal_is_not_explained_by_a_reading_that_makes_the_moves_wrong():
    class DealsSix(Match):
        opening_hand = 6

    result = checked(MATCH, partial(DealsSix, draw="replace"), games=4)
    assert inferred(result)["draw"] == "replace" and clauses(result) == {"mc.setup"}


@slow
@pytest.mark.thorough
def test_an_early_ending_is_not_blamed_on_a_rule_that_does_not_apply():
    reading = {"empty_deck": "reshuffle", "scored_pieces": "reserve", "files": 3, "rows": 4}
    result = checked(MATCH, partial(Match, **reading, target=8), options={"target": 1000}, games=6)
    assert "mc.target" in clauses(result) and "mc.exhaustion" not in clauses(result)


@slow
def test_the_shuffle_is_untested_if_another_fault_spoils_the_games_that_have_a_reshuffle():
    class DrawsTwoLate(Match):
        def draw_card(self, player):
            if len(self.draw) == 5:
                super().draw_card(player)
            super().draw_card(player)

        def reshuffle(self):
            pass

    result = checked(MATCH, partial(DrawsTwoLate, empty_deck="reshuffle", draw="refill"), games=25)
    assert "mc.shuffle" in {*result.untested, *clauses(result)}


@pytest.mark.parametrize(
    ("game", "engine", "options"), [(SPITE, Spite, {"stock_size": 10}), (MATCH, Match, {"rows": 5})]
)
def test_an_engine_that_deals_the_usual_size_fails_when_another_is_set(game, engine, options):
    result = checked(game, engine, options=options, games=1, fail_fast=True)
    assert [failure.step.move for failure in result.failures] == [None]
