"""Games of public engines, whose faults and house rules were read from their source, and small traces."""

from pathlib import Path

import pytest
from tablelaw.report.result_terminal import result_text
from tablelaw.rules.options import settings
from tablelaw.run.verify import verify

from tests.run.checks import heads, house, inferred

TRACES = Path(__file__).parent / "traces"
OPENS = {"stock_opens": True, "discard_opens": True}
AT_DEAL = {"first_hand": "at-deal"}
REAL = {
    "nuno-py": (
        OPENS | AT_DEAL | {"wilds": 12, "stock_size": 13, "hand_size": 4},
        {"sm.win/ends-early", "engine.refusal/state"},
    ),
    "dnephin": (
        OPENS | AT_DEAL | {"discard_wild": False},
        {"sm.deck/invariant-2/deal", "sm.discard-top/require-1/accepted", "sm.discard-top/state"},
    ),
    "s1ryx": (
        OPENS | AT_DEAL | {"copies": 12, "wilds": 18, "stock_size": 30, "starter": "any"},
        {"sm.over/always-1/accepted"},
    ),
}


def verified(name, **arguments):
    [result] = verify([str(next(TRACES.glob(f"*/{name}.jsonl*")))], **arguments)
    return result


def faults(result):
    return heads(result) - {failure.id for failure in result.failures if failure.house}


@pytest.mark.slow
@pytest.mark.parametrize("name", REAL)
def test_a_real_engine_shows_its_house_rules_and_its_faults(name):
    result = verified(name)
    assert (house(result), faults(result)) == REAL[name]
    assert [one.clause for one in result.departures] == (["sm.exhaustion"] if name == "s1ryx" else [])
    assert (inferred(result).get("stock_order") == "drawn") == (name == "nuno-py")


def test_a_real_skip_bo_shows_three_faults():
    result = verified("skipbo-angular", options=lambda book, declared: settings(book, "skip-bo", None))
    assert heads(result) == {"sm.deck/conservation/changes", "sm.build/to/ignored", "sm.complete/state"}


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("deck-hides-house-rule", AT_DEAL),
        ("stock-hides-house-rule", {"stock_opens": True}),
        ("king-refused-centre-piles", {"wild_not": ("A",)}),
        ("three-players", {"players": 3}),
    ],
)
def test_a_fault_hides_no_house_rule(name, rules):
    result = verified(name)
    assert house(result).items() >= rules.items() and "centre_piles" not in house(result)


def test_a_pile_lost_late_breaks_conservation():
    assert not verified("pile-lost-late").properties["conservation"].holds


@pytest.mark.parametrize("names", [("aces-first", "king-first"), ("order-a", "order-b")])
def test_the_order_of_games_changes_no_finding(names):
    one, two = ([(f.id, f.count, f.when, f.message) for f in verified(name).failures] for name in names)
    assert one == two != []


OVER, GAINS = "sm.over/always-1/accepted", "sm.deck/conservation/gains"
SKIP_BO = OPENS | {"starter": "any", "recycle": "when-empty"}
TOLD_IN_FULL = {
    "draws-on-last-discard": (
        SKIP_BO | {"copies": 12, "wilds": 18, "recycle": "later"},
        {"sm.draw/state", OVER},
    ),
    "fresh-deck": (
        AT_DEAL | {"stock_opens": True, "refill": "turn-end", "copies": 12, "wilds": 17},
        {"sm.deck/conservation/loses", GAINS, "sm.win/ends-early"},
    ),
    "piles-return-twice": (SKIP_BO | AT_DEAL | {"copies": 18, "wilds": 27}, {GAINS}),
}


@pytest.mark.slow
@pytest.mark.parametrize("flags", [False, pytest.param(True, marks=pytest.mark.thorough)])
@pytest.mark.parametrize("name", TOLD_IN_FULL)
def test_a_real_engine_has_the_same_faults_with_its_house_rules_set_or_not(name, flags):
    rules, found = TOLD_IN_FULL[name]
    result = verified(name, options=lambda book, declared: rules if flags else {})
    assert (house(result), faults(result)) == ({} if flags else rules, found)
    assert all("len(draw) <= 5" in one.when for one in result.failures if one.id == GAINS)


@pytest.mark.parametrize(
    "name, found, unsaid",
    [
        ("order-a", {"sm.deck/invariant-1/deal", "sm.complete/state"}, "without_rank"),
        ("kings-never-wild", {"sm.hand/refused"}, "top_rank"),
        ("equal-ranks-deleted", {"sm.deck/conservation/loses"}, "house rule"),
        ("accepted-and-unreadable", {"sm.discard/require-1/accepted"}, "no answer"),
    ],
)
def test_a_small_trace_has_its_faults_and_no_word_of_another(name, found, unsaid):
    result = verified(name)
    assert faults(result) == found and unsaid not in result_text(result)


def test_a_condition_may_compare_two_parameters():
    assert [failure.when for failure in verified("one-index-for-two-piles").failures] == ["pile != to"]


def test_two_symptoms_under_one_convention_are_two_departures():
    result = verified("two-departures")
    assert (result.verdict, [one.id.split("/")[-1] for one in result.departures]) == (
        "conforms",
        ["ends-early", "plays-on"],
    )
