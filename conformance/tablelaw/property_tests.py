"""The property tests. Hypothesis draws each example, and the engine runs inside the test.

`check`, `under_test` and the pytest plugin all run these tests. Each caller passes a `Trial`, which says what
counts as wrong: a failure not seen before, a broken property, or the one failure that is being shrunk.
"""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import NamedTuple

from tablelaw_reference import State

from tablelaw.generate.edit_positions import Base, Editor, Recipe
from tablelaw.generate.exploration_rates import Plan
from tablelaw.generate.hypothesis_runner import Search
from tablelaw.generate.strategies import parts_of, plans, recipes
from tablelaw.judge.result import Script
from tablelaw.live.choose_moves import Player
from tablelaw.live.loaded_positions import position_for, try_position
from tablelaw.live.rerun import rerun
from tablelaw.live.session import Session

FROM_A_POSITION = (1, 6, 12)
"""How many steps a test may play from a loaded position. Some actions take several moves to finish."""


class Trial(NamedTuple):
    session: Session
    asserting: Callable[[int], AbstractContextManager[Player]]
    """Takes a seed, and yields a Player. On exit it raises AssertionError if the engine made a wrong step."""
    search: Search


def test_positions(trial: Trial, bases: Sequence[Base]) -> None:
    """With `load`: from any valid position, the engine answers legal and illegal moves as the tables do."""
    session = trial.session

    @trial.search.given(recipes(session.book), plans(FROM_A_POSITION))
    def test(recipe: Recipe, plan: Plan) -> None:
        with trial.asserting(plan.seed) as player:
            if position := position_for(session, recipe, bases):
                try_position(player, position, plan)


def test_games(trial: Trial, lengths: Sequence[int]) -> None:
    """With `seed`: the engine answers as the tables do in any game. A failure shrinks to a short game."""

    @trial.search.given(plans(lengths))
    def test(plan: Plan) -> None:
        with trial.asserting(plan.seed) as player:
            if trial.session.new(plan.seed):
                player.play(plan)


def test_parts_of_a_position(trial: Trial, script: Script, editor: Editor) -> None:
    """Replay a failure's moves from its starting position with fewer cards in play, so that Hypothesis finds
    the cards that matter."""
    assert script.start

    @trial.search.given(parts_of(editor, script.start))
    def test(position: State) -> None:
        with trial.asserting(0):
            rerun(trial.session, replace(script, start=position))
