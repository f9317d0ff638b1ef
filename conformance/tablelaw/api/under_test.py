"""Test an engine for one property at a time, with Hypothesis drawing the positions and the games."""

import os
import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

import hypothesis
from tablelaw_reference import InputError, Interpreter, Seeded, State
from tablelaw_reference.errors import suggestion

from tablelaw import property_tests
from tablelaw.api.rules import Json
from tablelaw.engines.engine_argument import AnyEngine, launch_of
from tablelaw.engines.protocol import CRASH, PROTOCOL, TIMEOUT
from tablelaw.engines.timeouts import REPLY_TIMEOUT
from tablelaw.files import AnyPath
from tablelaw.generate.edit_positions import Base
from tablelaw.generate.exploration_rates import Plan, ordinary_plan
from tablelaw.generate.hypothesis_runner import ExampleFailed, Search
from tablelaw.generate.table_walk import played_bases
from tablelaw.judge.record import Record
from tablelaw.judge.result import Failure
from tablelaw.judge.standard import Standard
from tablelaw.judge.verdict import conclude, findings, property_held
from tablelaw.live.choose_moves import Player
from tablelaw.live.session import Session
from tablelaw.properties import Property, answer, properties
from tablelaw.report.result_terminal import failure_text, property_text
from tablelaw.rulebook import Rulebook
from tablelaw.rules.face_down import hidden_again
from tablelaw.rules.loading import load_rulebook
from tablelaw.rules.options import settings
from tablelaw.rules.steps import Step
from tablelaw.run.shrink import shrunk

LONGEST = 1_000
"""The most steps in a game."""
ORDINARY = 30
"""How many engine requests `holds` spends on ordinary games (those that Hypothesis does not draw), for each
of Hypothesis's `max_examples`.

With the default `max_examples`, this is enough for a card of each rank to reach each place.
"""


class JsonStep(NamedTuple):
    """A move within one game, and the engine's answer."""

    before: Json
    move: Json
    accepted: bool
    after: Json


@contextmanager
def under_test(
    game: AnyPath | Rulebook,
    engine: AnyEngine,
    *,
    profile: str | None = None,
    options: Mapping[str, Any] | None = None,
    seed: int | None = None,
    timeout: float = REPLY_TIMEOUT,
) -> Iterator["EngineUnderTest"]:
    """Start an engine, given in any form that `check` accepts. Raises InputError for a bad argument."""
    book = game if isinstance(game, Rulebook) else load_rulebook(os.fspath(game))
    chosen = settings(book, profile, options)
    launch = launch_of(engine, book, chosen)
    with Session(Standard(book, chosen), launch, timeout) as session:
        yield EngineUnderTest(session, seed, launch.label)


def _within_reach(game: Interpreter, state: State, one: Property) -> bool:
    """Whether `state` has a legal move on which a faulty engine could break the property."""
    steps = (Step(state, move, True, game.apply(state, move, Seeded(0))[0]) for move in game.legal(state))
    return any(answer(one, step, game) is not None for step in steps)


class EngineUnderTest:
    def __init__(self, session: Session, seed: int | None, label: str) -> None:
        self._session, self._seed, self._label = session, seed, label
        # Play a few games to infer the engine's reading. Generated positions must be valid under it.
        for number in range(4):
            if session.new(number):
                Player.alone(session, number).play(Plan(150, number, policy=number, probing=0.15))
        guess = session.guessed.guess
        # Keep the house rules that these games revealed. `holds` judges each of Hypothesis's examples
        # separately, and a single position gives too little evidence to infer them again.
        house = {k: v for k, v in guess.fixed.items() if v != session.record.standard.usual.get(k)}
        self._standard = replace(session.record.standard, listed=house)

    def holds(self, what: str | Callable[[JsonStep], object]) -> int:
        """Test a named property, or a function of a step that asserts or returns whether it holds.

        Returns the number of steps that could have broken the property. Raises AssertionError if one does,
        or if there was no such step.
        """
        __tracebackhide__ = True
        session, how, game = self._session, hypothesis.settings(), self._session.guessed.game
        name, test = self._named(what)
        steps, broken, unanswered = 0, list[Failure](), list[Failure]()

        def found(record: Record) -> list[Failure]:
            return [failure] if (failure := property_held(record, name, test).broken) else []

        @contextmanager
        def asserting(seed: int) -> Iterator[Player]:
            nonlocal steps
            with session.apart(self._standard, session.guessed.fork(session.guessed.guess)) as record:
                yield Player.alone(session, seed)
            held = property_held(record, name, test)
            steps += held.steps
            if any(entry.fault for entry in record.entries):
                unanswered.extend(one for one in findings(record) if one.clause in (CRASH, TIMEOUT, PROTOCOL))
            if held.broken:
                broken.append(held.broken)
                raise ExampleFailed

        def trial(kind: str, share: int) -> property_tests.Trial:
            some = hypothesis.settings(how, max_examples=max(1, how.max_examples * share // 4))
            # With a seed, turn off Hypothesis's database, whose saved failures would change the run.
            some = some if self._seed is None else hypothesis.settings(some, database=None)
            key = f"{session.book.id} {self._label} {name} {kind}"
            return property_tests.Trial(session, asserting, Search(self._seed, some, key))

        if "load" in session.features and session.opening:
            bases = self._bases
            near = [base for base in bases if isinstance(what, str) and _within_reach(game, base[-1], test)]
            property_tests.test_positions(trial("positions", 3), near + bases)
        if "seed" in session.features and not broken:
            property_tests.test_games(trial("games", 1), [4, 16, 64, 250, LONGEST])
        # Also play ordinary games, which Hypothesis does not draw. They need neither `load` nor `seed`, and
        # they find faults that only certain cards trigger.
        seed = secrets.randbits(31) if self._seed is None else self._seed
        enough = session.requests + ORDINARY * how.max_examples
        for number in range(how.max_examples if hypothesis.Phase.generate in how.phases else 0):
            if broken or (session.features & {"load", "seed"} and steps and session.requests >= enough):
                break
            plan = ordinary_plan(seed, number, LONGEST)
            with suppress(ExampleFailed), asserting(plan.seed) as player:
                if session.new(plan.seed):
                    player.play(plan)
        if broken:
            failure = shrunk(session, min(reversed(broken), key=lambda one: one.steps), found)
            raise AssertionError(property_text(conclude(session.record, "check", False), name, failure))
        # Fail if a move got no answer, since that move might have broken the property. A crash while dealing
        # is retried by `Session.new`, so it fails the test only if no step was tested at all.
        if lost := [one for one in unanswered if one.kind == "unanswered" or not steps]:
            failure = shrunk(session, min(lost, key=lambda one: one.steps))
            text = failure_text(conclude(session.record, "check", False), replace(failure, alike=None))
            raise AssertionError(f"{name} could not be tested where the engine gave no answer.\n\n{text}")
        if not steps:
            raise AssertionError(
                f"{name} could not be tested: no step was reached that could have broken it. "
                "Raise max_examples."
            )
        return steps

    @cached_property
    def _bases(self) -> list[Base]:
        """Starting points for generated positions: states from simulated games, converted to this engine's
        cards and numbers of piles."""
        adapted = (
            list(filter(None, map(self._session.adapt, base)))
            for base in played_bases(self._session.guessed.game)
        )
        return list(filter(None, adapted))

    def _named(self, what: str | Callable[[JsonStep], object]) -> tuple[str, Property]:
        book, codec = self._session.book, self._session.codec
        if isinstance(what, str):
            if what not in properties(book):
                raise InputError(f"{book.id} has no property {what!r}.{suggestion(what, properties(book))}")
            return what, properties(book)[what]

        def test(game: Interpreter, step: Step) -> bool | None:
            if not (step.before and step.move and step.after):
                return None
            before, after = (
                codec.write_state(hidden_again(book, state, step.face_down))
                for state in (step.before, step.after)
            )
            try:
                answer = what(JsonStep(before, codec.write_move(step.move), bool(step.accepted), after))
            except AssertionError:
                return False
            return answer is None or bool(answer)

        name = getattr(what, "__name__", repr(what))
        return name, Property("your function holds of every step", name, test)
