"""Properties that Hypothesis drives, as a user calls them."""

import random
import re
import sys
from contextlib import contextmanager

import pytest
import tablelaw
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st
from hypothesis.database import InMemoryExampleDatabase
from hypothesis.stateful import invariant, run_state_machine_as_test
from tablelaw.generate.hypothesis_runner import Search

from tests.sample_engines import spite_faults
from tests.sample_engines.dialects import SPITE, Dialect
from tests.sample_engines.spite import Spite


@contextmanager
def in_force(**changes):
    settings.register_profile("changed", settings(), **changes)
    settings.load_profile("changed")
    try:
        yield
    finally:
        settings.load_profile("seeded")


def with_features(make, *features):
    return lambda: Dialect(make(), features)


@pytest.mark.slow
def test_a_correct_engine_keeps_the_named_properties_and_the_users_own():
    def stocks_never_grow(step):
        seat = step.move["player"]
        assert len(step.after["players"][seat]["stock"]) <= len(step.before["players"][seat]["stock"])

    with tablelaw.under_test(SPITE, Spite, seed=1) as engine, in_force(max_examples=30):
        assert all(
            engine.holds(what) for what in ("conservation", "card-total", "stock-only-win", stocks_never_grow)
        )
        with pytest.raises(AssertionError, match="BROKEN <lambda>"):
            engine.holds(lambda step: step.accepted)
        with pytest.raises(tablelaw.InputError, match="Did you mean card-total"):
            engine.holds("card-totals")


def test_a_broken_property_is_shown_in_a_position_with_only_the_cards_that_matter():
    with tablelaw.under_test(SPITE, spite_faults.WinsOneCardEarly, seed=1) as engine:
        with pytest.raises(AssertionError, match="BROKEN stock-only-win") as caught:
            engine.holds("stock-only-win")
        with in_force(max_examples=10):
            engine.holds("conservation")
    assert set(re.findall(r"(\d+) left", str(caught.value))) <= {"1", "2"}
    assert int(re.search(r"draw +(\d+) cards", str(caught.value))[1]) > 90


@pytest.mark.parametrize("features", [(), ("seed",), ("load",)], ids=["bare", "seed", "load"])
def test_a_lost_pile_is_found_whatever_the_engine_can_do(features):
    engine = with_features(spite_faults.CompletedPileVanishes, *features)
    with (
        tablelaw.under_test(SPITE, engine, seed=1) as tested,
        in_force(phases=[Phase.generate]),
        pytest.raises(AssertionError, match="BROKEN conservation"),
    ):
        tested.holds("conservation")


def test_a_property_that_no_step_could_have_broken_does_not_pass():
    with (
        tablelaw.under_test(SPITE, Spite) as engine,
        in_force(phases=[Phase.explicit]),
        pytest.raises(AssertionError, match="could not be tested"),
    ):
        engine.holds("conservation")


def test_a_failure_is_found_again_from_the_example_database():
    database = InMemoryExampleDatabase()
    with tablelaw.under_test(SPITE, spite_faults.RefusalEatsCard) as engine:
        for phase in (Phase.generate, Phase.reuse):
            with (
                in_force(derandomize=False, database=database, phases=[phase]),
                pytest.raises(AssertionError, match="BROKEN"),
            ):
                engine.holds("conservation")


@pytest.mark.thorough
@pytest.mark.slow
def test_positions_shrink_to_a_plain_one():
    def has_a_discard(state):
        return any(state["players"][0]["discards"])

    state = find(tablelaw.positions(tablelaw.Rules(SPITE)), has_a_discard, random=random.Random(1))
    assert len(state["draw"]) >= 97


@pytest.mark.slow
def test_check_runs_inside_a_given_test():
    @settings(max_examples=2, suppress_health_check=[])
    @given(st.integers(0, 9))
    def inner(seed):
        assert not tablelaw.check(SPITE, Spite, seed=seed, games=1).failures

    inner()


def test_an_engine_in_this_process_keeps_its_own_luck():
    drawn = []
    Search.own(0, 20, Phase.generate).given(st.integers(0, 99))(lambda _: drawn.append(random.random()))
    assert len({*drawn, random.random()}) == len(drawn) + 1 > 10


BRIEF = settings(max_examples=3, stateful_step_count=30, report_multiple_bugs=False)


@pytest.mark.slow
def test_the_machine_takes_a_command_and_says_when_it_deals_again():
    seen = set()

    class Served(tablelaw.EngineMachine):
        game, options = SPITE, {"stock_size": 1, "stock_opens": True}
        command = [sys.executable, "-m", "tablelaw", "serve", SPITE, "--plain"]

        @invariant()
        def watch(self):
            seen.add((self.deals, self.state["result"] is None))

    run_state_machine_as_test(Served, settings=settings(BRIEF, max_examples=4))
    assert {(1, True), (2, True)} <= seen


def test_the_steps_that_the_machine_prints_can_be_pasted():
    class Faulty(tablelaw.EngineMachine):
        game, make_engine = SPITE, spite_faults.RefusalEatsCard

    with pytest.raises(AssertionError) as caught:
        run_state_machine_as_test(Faulty, settings=settings(BRIEF, max_examples=10, phases=[Phase.generate]))
    engine = spite_faults.RefusalEatsCard()
    exec("\n".join(note for note in caught.value.__notes__ if note.startswith("engine.")), {"engine": engine})
    assert tablelaw.Rules(SPITE).violations(engine.state()) == ["sm.deck"]
