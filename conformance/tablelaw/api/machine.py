"""A Hypothesis state machine that checks a seeded engine against the rules."""

import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar

from hypothesis import note
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule
from tablelaw_reference import InputError

from tablelaw.engines import Launch
from tablelaw.engines.engine_argument import launch_of
from tablelaw.generate.exploration_rates import Plan
from tablelaw.generate.probes import grouped_misses
from tablelaw.generate.strategies import plans
from tablelaw.judge.standard import Standard
from tablelaw.judge.verdict import conclude
from tablelaw.live.choose_moves import Player
from tablelaw.live.session import Session
from tablelaw.report.result_terminal import failure_text
from tablelaw.rules.loading import load_rulebook
from tablelaw.rules.options import settings
from tablelaw.rules.position_text import move_text
from tablelaw.rules.steps import Step


class EngineMachine(RuleBasedStateMachine):
    """Subclass it, set `game` and `make_engine` or `command`, and add invariants on `self.state`."""

    game: ClassVar[str | os.PathLike[str]]
    make_engine: ClassVar[Callable[[], Any]]
    command: ClassVar[Sequence[str]] = ()
    profile: ClassVar[str | None] = None
    options: ClassVar[Mapping[str, Any]] = {}

    engine: Any
    """The instance that `make_engine` returned."""

    def __init__(self) -> None:
        super().__init__()
        if not hasattr(self, "game") or not (hasattr(self, "make_engine") or self.command):
            raise InputError(f"{type(self).__name__} must set `game`, and `make_engine` or `command`")
        book = load_rulebook(os.fspath(self.game))
        options = settings(book, self.profile, self.options)
        launch = launch_of(list(self.command), book, options) if self.command else Launch.local(self._make)
        self._session = Session(Standard(book, options), launch)
        self._deals, self._wrong = 0, -1
        if "seed" not in self._session.features:
            self.teardown()
            raise InputError(
                "Hypothesis must be able to repeat a game, so the engine needs `seeded = True`, or the "
                "feature `seed`. For any other engine, use tablelaw.under_test or tablelaw.check."
            )

    def _make(self) -> Any:
        self.engine = type(self).make_engine()
        return self.engine

    @property
    def state(self) -> Any:
        """The engine's state, as it reports it."""
        return self._session.reported if self.command else self.engine.state()

    @property
    def deals(self) -> int:
        """The number of games dealt so far. An invariant can use it to notice that a new game has begun."""
        return self._deals

    @initialize(plan=plans([0, 4, 16, 64, 150, 300]))
    def _begin(self, plan: Plan) -> None:
        """Start some way into a game, since Hypothesis runs only a few steps per example."""
        self._deal(plan.seed)
        Player.alone(self._session, plan.seed, probing=False).play(plan)
        self._hold(self._session.steps)

    @rule(pick=st.integers(0, 1023))
    def _legal_move(self, pick: int) -> None:
        session = self._session
        if session.state and (legal := session.guessed.game.legal(session.state)):
            self._hold([session.play(legal[pick % len(legal)])])
        else:
            note("# the game is over, so another is dealt")
            self._deal(pick)

    @rule(row=st.integers(0, 255), pick=st.integers(0, 1023))
    def _illegal_move(self, row: int, pick: int) -> None:
        session = self._session
        if session.state and (groups := grouped_misses(session.guessed.game, session.state)):
            moves = groups[row % len(groups)]
            self._hold([session.play(moves[pick % len(moves)])])

    def teardown(self) -> None:
        self._session.engine.close()

    def _deal(self, seed: int) -> None:
        note(f"engine.new({seed})")
        self._deals += 1
        self._session.new(seed)
        self._hold([])

    def _hold(self, made: Sequence[Step]) -> None:
        __tracebackhide__ = True
        session = self._session
        for move in (step.move for step in made if step.move):
            note(f"engine.apply({session.codec.write_move(move)!r})  # {move_text(session.book, move)}")
        wrong, self._wrong = self._wrong, session.guessed.wrong
        if wrong < self._wrong and (result := conclude(session.record, "check", False)).failures:
            raise AssertionError(failure_text(result, result.failures[0]))
