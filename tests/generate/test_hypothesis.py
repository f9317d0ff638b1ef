"""What each part of the search is worth: Hypothesis's drawing, its shrinking, and the sweep of boundaries."""

from functools import partial

import pytest
from hypothesis import Phase
from tablelaw.rules.compare_states import cards_out

from tests.run.checks import checked, named
from tests.sample_engines import reported, spite_faults
from tests.sample_engines.dialects import MATCH, SPITE

slow = pytest.mark.slow
FREE = {"must_play": False}


def found(game, fault, options, seed=1):
    return checked(game, partial(fault, **options), ("load",), options, seed=seed, fail_fast=True).failures


@slow
@pytest.mark.thorough(every=2)
@pytest.mark.parametrize(
    "game, fault, options",
    [(SPITE, reported.FirstShortStockWins, FREE), (MATCH, reported.TotalsAreCapped, {})],
    ids=named,
)
def test_without_drawing_a_fault_that_needs_two_edges_at_once_is_missed(game, fault, options, monkeypatch):
    assert found(game, fault, options)
    monkeypatch.setattr("tablelaw.property_tests.test_positions", lambda *_: None)
    assert not found(game, fault, options)


@slow
@pytest.mark.parametrize(
    "features, fault, size",
    [
        (("load",), spite_faults.CompletedPileVanishes, lambda book, one: cards_out(book, one.script.start)),
        (("seed",), spite_faults.BuriedDiscardPlays, lambda _, one: one.steps),
    ],
    ids=["position", "game"],
)
def test_without_shrinking_cases_are_larger(features, fault, size, monkeypatch):
    def sizes():
        results = (checked(SPITE, fault, features, seed=seed, fail_fast=True) for seed in range(3))
        return [size(result.book, result.failures[0]) for result in results]

    shrunk = sizes()
    monkeypatch.setattr("tablelaw.run.shrink.PHASES", [Phase.generate])
    assert sum(shrunk) < sum(sizes())


RARE = [
    (SPITE, reported.CompletedPileHidesTheWin, FREE),
    (MATCH, reported.FarRowAttackerIsNotScored, {"last_row": "exit"}),
    (SPITE, reported.LastCardsAreNotDrawn, FREE),
    (SPITE, reported.FirstShortStockWins, FREE),
]


@slow
@pytest.mark.thorough
@pytest.mark.parametrize("game, fault, options", RARE, ids=named)
def test_a_fault_that_needs_a_rare_position_is_found_at_nine_seeds_of_ten(game, fault, options):
    assert sum(bool(found(game, fault, options, seed)) for seed in range(10)) >= 9


@slow
@pytest.mark.thorough(every=2)
@pytest.mark.parametrize("game, fault, options", RARE[:2], ids=named)
def test_a_sweep_finds_a_fault_at_a_boundary(game, fault, options, monkeypatch):
    monkeypatch.setattr("tablelaw.property_tests.test_positions", lambda *_: None)
    assert found(game, fault, options)
