"""Every planted fault is found and rightly blamed, with a small case."""

from functools import partial
from itertools import count

import pytest

from tests.run.checks import FAULTS, checked, clauses, inferred, named
from tests.sample_engines import spite_faults
from tests.sample_engines.dialects import FEATURES, SPITE, Dialect
from tests.sample_engines.spite import CLASSIC
from tests.stored.surface import RELEASED

SOME_QUICK = [pytest.param(*one, marks=pytest.mark.slow) if at % 7 else one for at, one in enumerate(FAULTS)]


def is_of_its_sort(failure, fault):
    return (bool(failure.convention), failure.departs(strict=False)) == (
        fault.convention,
        fault.departs,
    ) and fault.house.items() <= failure.house.items()


@pytest.mark.thorough(every=3)
@pytest.mark.parametrize(("game", "fault"), SOME_QUICK, ids=named)
def test_a_fault_is_found_with_no_feature_that_it_does_not_need(game, fault):
    check = partial(checked, game, fault, fault.needs, fault.settings, strict=fault.departs)
    result = check(fail_fast=True)
    assert result.verdict == "fails"
    assert clauses(result) <= set(fault.clauses)
    assert all(is_of_its_sort(failure, fault) for failure in result.failures)
    released = RELEASED["faults"].get(f"{game}/{fault.__name__}", fault.clauses[0])
    if fault.house:
        assert released in {name.partition("/")[0] for name in result.failures[0].symptoms}
    elif clauses(result) != {released}:
        # Which of several clauses shows first is luck. A whole run must name the pinned one.
        assert released in {
            name.partition("/")[0] for failure in check(games=40).failures for name in failure.symptoms
        }


@pytest.mark.thorough(every=8)
@pytest.mark.slow
@pytest.mark.parametrize(("game", "fault"), FAULTS, ids=named)
def test_with_load_a_case_is_one_move(game, fault):
    result = checked(game, fault, FEATURES, fault.settings, seed=2, fail_fast=True, strict=fault.departs)
    [failure] = result.failures
    assert failure.clause in {*fault.clauses, "engine.legal"}
    if failure.clause != "engine.seed":
        # A finished game cannot be loaded, so it takes a move to end it.
        assert failure.steps <= (2 if failure.clause.endswith(".over") else 1)


def test_a_position_keeps_only_what_matters():
    [failure] = checked(SPITE, spite_faults.BuriedTwinRemoved, FEATURES, fail_fast=True).failures
    book, start = checked(SPITE, spite_faults.NoTens, games=1).book, failure.script.start
    mover = failure.step.move[1]
    discards = [start[book.fields["discards"].base + seat] for seat in (mover, 1 - mover)]
    assert sorted(map(len, discards[0]))[-2:] == [0, 3]
    assert not any(discards[1])
    assert [len(start[book.fields["stock"].base + seat]) for seat in (0, 1)] == [1, 1]


@pytest.mark.slow
def test_with_seed_alone_a_case_is_a_short_game():
    [failure] = checked(SPITE, spite_faults.DiscardLandsElsewhere, ("seed",), games=8).failures
    assert failure.script.start is None
    assert failure.steps <= 6
    assert all(step.accepted for step in failure.script.steps)


def test_with_neither_a_case_is_the_recorded_step():
    [failure] = checked(SPITE, spite_faults.CompletedPileVanishes, fail_fast=True).failures
    assert failure.script.steps == (failure.step,)
    assert failure.script.start == failure.step.before


@pytest.mark.slow
def test_one_run_shows_every_fault_and_tells_them_from_house_rules():
    class Many(
        spite_faults.SecondDealCrashes,
        spite_faults.BuriedTwinRemoved,
        spite_faults.CompletedPileVanishes,
        spite_faults.MovesOutOfTurn,
    ):
        reading = CLASSIC | {"without_rank": "10", "first_hand": "at-deal", "hand_size": 6}

    lives = count(0, 1000)
    result = checked(SPITE, lambda: Dialect(Many(), (), first_deal=next(lives)), None, detect=True, games=40)
    assert clauses(result) == {"engine.crash", "sm.discard-top", "sm.deck", "sm.turn"}
    assert Many.reading.items() <= inferred(result).items()


@pytest.mark.slow
def test_two_faults_under_one_clause_have_different_conditions():
    faults = spite_faults.CompletedPileVanishes, spite_faults.BothTwinsLeaveHand
    first, second = ({f.when for f in checked(SPITE, fault, games=8).failures} for fault in faults)
    assert first and second and not first & second


@pytest.mark.slow
def test_a_wrong_deck_is_told_once():
    class ShortOfOne(spite_faults.Fault):
        def deck(self):
            return super().deck()[1:]

    assert [failure.id for failure in checked(SPITE, ShortOfOne, games=6).failures] == [
        "sm.deck/invariant-1/deal"
    ]


def test_a_fault_in_the_first_game_of_a_process_is_found():
    class ColdStart(spite_faults.DiscardLandsElsewhere):
        deals = 0

        def new(self, seed):
            self.deals += 1
            super().new(seed)

        def put_on_discards(self, player, card, to):
            super().put_on_discards(player, card, to + (self.deals > 1))

    assert clauses(checked(SPITE, ColdStart, games=3)) == {"sm.discard"}


@pytest.mark.slow
def test_a_wrong_step_does_not_make_the_shuffle_look_unfair():
    fault = spite_faults.RefillLosesCards
    assert clauses(checked(SPITE, fault, options=fault.settings, games=8)) == {"sm.deck"}
