"""Hold an engine to one property at a time, with Hypothesis drawing the positions and the games."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple

import hypothesis
from hypothesis import strategies as st
from tablelaw_reference import InputError, Interpreter, Rulebook, Seeded, State
from tablelaw_reference.errors import suggestion

from tablelaw.api.rules import Json
from tablelaw.engines.naming import AnyEngine, launch_of
from tablelaw.engines.protocol import CRASH, PROTOCOL, TIMEOUT
from tablelaw.files import AnyPath
from tablelaw.generate.plans import Plan, game_seed
from tablelaw.generate.positions import Base, Recipe
from tablelaw.generate.searching import examples, search
from tablelaw.generate.selfplay import played_bases
from tablelaw.generate.strategies import plans, recipes
from tablelaw.judge.record import Record
from tablelaw.judge.result import Failure
from tablelaw.judge.standard import Standard
from tablelaw.judge.verdict import conclude, findings, property_held
from tablelaw.properties import Property, answer, properties
from tablelaw.report.terminal import failure_text, property_text
from tablelaw.rules.loading import load_rulebook
from tablelaw.rules.options import settings
from tablelaw.rules.steps import Step
from tablelaw.run.loaded import position_for, try_position
from tablelaw.run.player import Player
from tablelaw.run.session import Session
from tablelaw.run.shrink import shrunk

LONGEST = 1_000
"""Steps of a game."""
ORDINARY = 30
"""Requests in ordinary games for each example. By default, enough for each rank to go to each place."""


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
    timeout: float = 5.0,
) -> Iterator["EngineUnderTest"]:
    """Start an engine, which is anything that `check` takes. Raises InputError for a wrong call."""
    book = game if isinstance(game, Rulebook) else load_rulebook(os.fspath(game))
    chosen = settings(book, profile, options)
    launch = launch_of(engine, book, chosen)
    with Session(Standard(book, chosen), launch, timeout) as session:
        yield EngineUnderTest(session, seed, launch.label)


def _within_reach(game: Interpreter, state: State, one: Property) -> bool:
    """Whether some legal move could break the property."""
    steps = (Step(state, move, True, game.apply(state, move, Seeded(0))[0]) for move in game.legal(state))
    return any(answer(one, step, game) is not None for step in steps)


class EngineUnderTest:
    def __init__(self, session: Session, seed: int | None, label: str) -> None:
        self._session, self._seed, self._label = session, seed, label
        # Positions must be valid for the engine, so a few games first show which rules it plays by.
        for number in range(4):
            self._try(Plan(150, number, policy=number / 4, probing=0.15))
        guess = session.steering.guess
        # The house values that these games show are kept: one position is too little to infer them.
        house = {k: v for k, v in guess.fixed.items() if v != session.record.standard.usual.get(k)}
        self._standard = replace(session.record.standard, listed=house)

    def holds(self, what: str | Callable[[JsonStep], object]) -> int:
        """Test a named property, or a function of a step that asserts or returns whether it holds.

        Gives the number of steps that could have broken it. Raises AssertionError if one does, or if
        there was no such step.
        """
        __tracebackhide__ = True
        session, how, game = self._session, hypothesis.settings(), self._session.steering.game
        name, test = self._named(what)
        steps, broken, unanswered = 0, list[Failure](), list[Failure]()
        bases = played_bases(game) if "load" in session.features else []
        if isinstance(what, str):
            bases = [base for base in bases if _within_reach(game, base[-1], test)] + bases

        def found(record: Record) -> list[Failure]:
            return [failure] if (failure := property_held(record, name, test).broken) else []

        def fails(example: tuple[Plan, Recipe | None]) -> bool:
            nonlocal steps
            with session.apart(self._standard, session.steering.fork(session.steering.guess)) as record:
                self._try(*example, bases)
            held = property_held(record, name, test)
            steps += held.steps
            broken.extend([held.broken] if held.broken else [])
            if any(entry.fault for entry in record.entries):
                unanswered.extend(one for one in findings(record) if one.clause in (CRASH, TIMEOUT, PROTOCOL))
            return bool(held.broken)

        kinds: list[st.SearchStrategy[tuple[Plan, Recipe | None]]] = []
        if "load" in session.features:
            kinds += [st.tuples(plans([1, 2, 6, 12]), recipes(session.book))] * 3
        if "seed" in session.features:
            kinds.append(st.tuples(plans([4, 16, 64, 250, LONGEST]), st.none()))
        if kinds:
            key = f"{session.book.id} {self._label} {name}"
            search(st.sampled_from(kinds).flatmap(lambda kind: kind), fails, self._seed, how, key)
        # Ordinary games, for an engine that can repeat nothing, and faults that need one card in one place.
        if not broken and hypothesis.Phase.generate in how.phases:
            enough = session.requests + ORDINARY * how.max_examples
            for number, plan in enumerate(examples(plans([LONGEST]), self._seed or 0, how.max_examples)):
                plan = plan._replace(seed=game_seed(plan.seed, number))
                if fails((plan, None)) or (kinds and steps and session.requests >= enough):
                    break
        if broken:
            failure = shrunk(session, min(reversed(broken), key=lambda one: one.steps), found)
            raise AssertionError(property_text(conclude(session.record, "check", False), name, failure))
        # A deal that crashes is tried again, but a move is lost with whatever it would have shown.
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

    def _try(self, plan: Plan, recipe: Recipe | None = None, bases: Sequence[Base] = ()) -> None:
        session = self._session
        if not session.new(plan.seed):
            return
        player = Player.alone(session, plan.seed)
        if recipe is None:
            player.play(plan)
        elif (built := position_for(session, recipe, bases)) and (state := session.adapt(built)):
            try_position(player, state, plan)

    def _named(self, what: str | Callable[[JsonStep], object]) -> tuple[str, Property]:
        book, codec = self._session.book, self._session.codec
        if isinstance(what, str):
            if what not in properties(book):
                raise InputError(f"{book.id} has no property {what!r}.{suggestion(what, properties(book))}")
            return what, properties(book)[what]

        def test(game: Interpreter, step: Step) -> bool | None:
            if not (step.before and step.move and step.after):
                return None
            before, after = codec.write_state(step.before), codec.write_state(step.after)
            try:
                answer = what(JsonStep(before, codec.write_move(step.move), bool(step.accepted), after))
            except AssertionError:
                return False
            return answer is None or bool(answer)

        name = getattr(what, "__name__", repr(what))
        return name, Property("your function holds of every step", name, test)
