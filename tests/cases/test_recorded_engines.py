"""Games of public engines, whose faults and house rules were read from their source, and small traces."""

from pathlib import Path

import pytest
from tablelaw.rules.options import settings
from tablelaw.run.verify import verify

from tests.run.checks import heads, house, inferred

TRACES = Path(__file__).parent / "traces"
OPENS = {"stock_opens": True, "discard_opens": True}
AT_DEAL = {"first_hand": "at-deal"}
REAL = {
    "nuno-py": (
        OPENS | AT_DEAL | {"wilds": 12, "stock_size": 13, "hand_size": 4},
        {"sm.win/state", "engine.refusal/state"},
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


def test_the_order_of_games_changes_no_finding():
    assert heads(verified("aces-first")) == heads(verified("king-first")) != set()
