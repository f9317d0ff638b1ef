"""The public names, as a user calls them."""

import pytest
import tablelaw
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from hypothesis.stateful import invariant, run_state_machine_as_test

from tests.sample_engines import spite_faults
from tests.sample_engines.dialects import MATCH, SPITE
from tests.sample_engines.match import Match
from tests.sample_engines.spite import Spite

QUICK = settings(max_examples=25, deadline=None, suppress_health_check=list(HealthCheck))
BRIEF = settings(QUICK, max_examples=8, stateful_step_count=20, phases=[Phase.generate])


def test_every_public_name_is_there():
    assert all(getattr(tablelaw, name) for name in tablelaw.__all__)
    assert not hasattr(tablelaw, "explore_everything")


def test_a_game_is_played_to_its_end():
    rules = tablelaw.Rules(MATCH, options={"files": 2})
    state = rules.deal(7)
    assert rules.view(state, 0)["players"][1]["hand"] == [None] * 5
    while moves := rules.legal(state):
        state = rules.apply(state, moves[0])
    assert state["result"] and not rules.violations(state)


def test_an_illegal_move_names_its_clauses():
    rules = tablelaw.Rules(SPITE)
    state = rules.deal(7)
    with pytest.raises(tablelaw.IllegalMove, match="sm.turn") as caught:
        rules.apply(state, {"type": "pass", "player": 1 - state["turn"]})
    assert caught.value.clauses[0] == "sm.turn"
    with pytest.raises(tablelaw.InputError, match="move.to"):
        rules.apply(state, {"type": "discard", "player": 0, "card": "AS", "to": 9})


@pytest.mark.parametrize(
    ("game", "engine", "options"),
    [
        (SPITE, Spite, {}),
        (SPITE, Spite, {"recycle": "when-empty"}),
        (MATCH, Match, {"draw": "each-turn", "rows": 4}),
    ],
)
def test_an_independent_engine_agrees_with_the_strategies(game, engine, options):
    rules, other = tablelaw.Rules(game, options=options), engine(**options)

    @QUICK
    @given(tablelaw.positions(rules), st.data())
    def agrees(state, data):
        assert state["result"] is None and not rules.violations(state)
        other.new(0)
        other.load(state)
        assert other.apply(data.draw(tablelaw.illegal_moves(rules, state))) is False
        assert other.apply(data.draw(tablelaw.legal_moves(rules, state))) is True

    agrees()


class Machine(tablelaw.EngineMachine):
    game, make_engine = SPITE, Spite


def test_the_machine_passes_a_correct_engine_and_runs_its_users_invariants():
    hands = set()

    class Watched(Machine):
        @invariant()
        def hand_is_small(self):
            hands.add(len(self.state["players"][0]["hand"]))

    run_state_machine_as_test(Watched, settings=BRIEF)
    assert len(hands) > 1 and max(hands) <= 5


def test_the_machine_fails_a_faulty_engine_with_its_clause():
    class Faulty(Machine):
        make_engine = spite_faults.DiscardLandsElsewhere

    with pytest.raises(AssertionError, match="sm.discard"):
        run_state_machine_as_test(Faulty, settings=settings(BRIEF, report_multiple_bugs=False))
