"""A Hypothesis state machine that holds a seeded Python engine to the rules."""

import os
from collections.abc import Callable, Mapping
from random import Random
from typing import Any, ClassVar

from hypothesis import note
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule
from tablelaw_reference import InputError, Move

from tablelaw.api.strategies import near_misses
from tablelaw.engines import Launch
from tablelaw.generate.policies import choose, policy_names
from tablelaw.judge.verdict import conclude
from tablelaw.report.terminal import failure_text
from tablelaw.rules.drawing import move_text
from tablelaw.rules.loading import load_rulebook
from tablelaw.rules.options import settings
from tablelaw.run.session import Session


class EngineMachine(RuleBasedStateMachine):
    """Subclass it, set `game` and `make_engine`, and add invariants on `self.engine` or `self.state`."""

    game: ClassVar[str | os.PathLike[str]]
    make_engine: ClassVar[Callable[[], Any]]
    profile: ClassVar[str | None] = None
    options: ClassVar[Mapping[str, Any]] = {}

    engine: Any
    """The instance under test."""

    def __init__(self) -> None:
        super().__init__()
        if not (hasattr(self, "game") and hasattr(self, "make_engine")):
            raise InputError(f"{type(self).__name__} must set `game` and `make_engine`")
        book = load_rulebook(os.fspath(self.game))
        self._session = Session(book, Launch.local(self._make), settings(book, self.profile, self.options))
        if "seed" not in self._session.features:
            raise InputError(
                "Hypothesis must be able to repeat a game, so the engine needs `seeded = True`. "
                "For any other engine, use tablelaw.check."
            )

    def _make(self) -> Any:
        self.engine = type(self).make_engine()
        return self.engine

    @property
    def state(self) -> Any:
        """The engine's state, as it reports it."""
        return self.engine.state()

    @initialize(seed=st.integers(0, 2**31 - 1), policy=st.integers(0, 31), moves=st.integers(0, 300))
    def _deal(self, seed: int, policy: int, moves: int) -> None:
        """A run of Hypothesis is short, so it starts some way into a game."""
        session, random = self._session, Random(seed)
        names = policy_names(session.book)
        session.new(seed)
        self._hold()
        for _ in range(moves):
            game, state = session.judge.game, session.state
            if not state or not (legal := game.legal(state)):
                break
            session.play(choose(game, names[policy % len(names)], state, legal, random))
            self._hold()

    @rule(pick=st.integers(0, 1023))
    def _legal_move(self, pick: int) -> None:
        """Once the game is over, deals another."""
        session = self._session
        if session.state and (legal := session.judge.game.legal(session.state)):
            self._play(legal[pick % len(legal)])
        else:
            session.new(pick)
            self._hold()

    @rule(row=st.integers(0, 255), pick=st.integers(0, 1023))
    def _illegal_move(self, row: int, pick: int) -> None:
        session = self._session
        if session.state and (groups := near_misses(session.judge.game, session.state)):
            moves = groups[row % len(groups)]
            self._play(moves[pick % len(moves)])

    def teardown(self) -> None:
        self._session.engine.close()

    def _play(self, move: Move) -> None:
        note(f"# {move_text(self._session.book, move)}")
        self._session.play(move)
        self._hold()

    def _hold(self) -> None:
        __tracebackhide__ = True
        if failures := self._session.judge.failures():
            raise AssertionError(failure_text(conclude(self._session.judge, "check", False), failures[0]))
