"""Hold an engine to one property at a time, with Hypothesis drawing the positions and the games."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

import hypothesis
from hypothesis import strategies as st
from tablelaw_reference import InputError, Interpreter, Rulebook
from tablelaw_reference.errors import suggestion

from tablelaw.api.rules import Json
from tablelaw.engines.naming import AnyEngine, launch_of
from tablelaw.files import AnyPath
from tablelaw.generate.plans import Plan, game_seed
from tablelaw.generate.positions import Recipe
from tablelaw.generate.searching import examples, search
from tablelaw.generate.selfplay import played_bases
from tablelaw.generate.strategies import plans, recipes
from tablelaw.judge.confirm import confirm
from tablelaw.judge.referee import Judge
from tablelaw.judge.result import Failure
from tablelaw.judge.verdict import conclude, property_held
from tablelaw.properties import Property, properties
from tablelaw.report.terminal import property_text
from tablelaw.rules.loading import load_rulebook
from tablelaw.rules.options import settings
from tablelaw.rules.steps import Step
from tablelaw.run.loaded import position_for, try_position
from tablelaw.run.player import Player
from tablelaw.run.session import Session
from tablelaw.run.shrink import shrunk

GAMES = plans([4, 16, 64, 250, 1000, 1000])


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
    with Session(book, launch, chosen, timeout) as session:
        yield EngineUnderTest(session, seed, launch.label)


class EngineUnderTest:
    def __init__(self, session: Session, seed: int | None, label: str) -> None:
        self._session, self._seed, self._label = session, seed, label
        # Positions must be valid for the engine, so a few games first show which rules it plays by.
        for number in range(4):
            self._try((Plan(150, number, policy=number / 4, probing=0.15), None))
        self._judge = session.judge

    def holds(self, what: str | Callable[[JsonStep], object]) -> int:
        """Test a named property, or a function of a step that asserts or returns whether it holds.

        Gives the number of steps that could have broken it. Raises AssertionError if one does, or if
        there was no such step.
        """
        __tracebackhide__ = True
        session, how, judge = self._session, hypothesis.settings(), self._judge
        name, judge.properties = self._named(what)
        steps, broken = 0, list[Failure]()

        def found(judge: Judge) -> list[Failure]:
            return [failure] if (failure := property_held(judge, name).broken) else []

        def fails(example: tuple[Plan, Recipe | None]) -> bool:
            nonlocal steps
            session.use(judge.fork(judge.knows))
            self._try(example)
            steps += session.judge.tally.steps[name]
            broken.extend(failures := found(session.judge))
            return bool(failures)

        kinds: list[st.SearchStrategy[tuple[Plan, Recipe | None]]] = []
        if "load" in session.features:
            kinds += [st.tuples(plans([1, 2, 6, 12]), recipes(session.book))] * 3
        if "seed" in session.features:
            kinds.append(st.tuples(GAMES, st.none()))
        if kinds:
            key = f"{session.book.id} {self._label} {name}"
            search(st.sampled_from(kinds).flatmap(lambda kind: kind), fails, self._seed, how, key)
        else:
            # Nothing can be repeated, so nothing can be shrunk.
            games = enumerate(examples(GAMES, self._seed or 0, how.max_examples))
            any(fails((plan._replace(seed=game_seed(plan.seed, number)), None)) for number, plan in games)
        result = conclude(session.judge, "check", False)
        session.use(judge)
        if broken:
            confirm(
                judge, failure := shrunk(session, min(reversed(broken), key=lambda one: one.steps), found)
            )
            raise AssertionError(property_text(result, name, failure))
        if not steps:
            why = next(
                (f.message for f in judge.failures() if f.clause.startswith("engine.")), "Raise max_examples."
            )
            raise AssertionError(
                f"{name} could not be tested: no step was reached that could have broken it. {why}"
            )
        return steps

    def _try(self, example: tuple[Plan, Recipe | None]) -> None:
        session, (plan, recipe) = self._session, example
        if not session.new(plan.seed):
            return
        player = Player.alone(session, plan.seed)
        if recipe is None:
            player.play(plan)
        elif (built := position_for(session, recipe, played_bases(self._judge.game))) and (
            state := session.adapt(built)
        ):
            try_position(player, state, plan)

    def _named(self, what: str | Callable[[JsonStep], object]) -> tuple[str, dict[str, Property]]:
        book, codec = self._session.book, self._session.codec
        if isinstance(what, str):
            if what not in properties(book):
                raise InputError(f"{book.id} has no property {what!r}.{suggestion(what, properties(book))}")
            return what, {what: properties(book)[what]}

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
        return name, {name: Property(f"{name} is true of the step", name, test)}
