"""Run Hypothesis: for its examples, or for the smallest one that fails."""

import random
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar
from unittest import SkipTest

import hypothesis
from hypothesis import HealthCheck, Phase, Verbosity, settings
from hypothesis.strategies import SearchStrategy

T = TypeVar("T")

MAX_SHRINKS = 100
"""Tries after the first failure. Each may cost the engine a whole game."""


class _Fails(Exception):
    pass


class _Enough(BaseException):
    """Ends the shrinking. Hypothesis would take an Exception for another failure."""


def examples(strategy: SearchStrategy[T], seed: int, count: int) -> list[T]:
    """Drawn up front, so that no answer of an engine changes them and any worker can take any."""
    drawn: list[T] = []
    search(strategy, lambda example: bool(drawn.append(example)), seed, own_settings(count))  # type: ignore[func-returns-value]
    return drawn


def own_settings(count: int) -> settings:
    """Nothing of the user's settings changes what a seed gives."""
    phases = [Phase.generate, Phase.shrink]
    return settings(
        max_examples=count,
        phases=phases,
        derandomize=False,
        database=None,
        verbosity=Verbosity.quiet,
        backend="hypothesis",
    )


def search(
    strategy: SearchStrategy[T],
    fails: Callable[[T], bool],
    seed: int | None,
    how: settings,
    name: str = "search",
) -> None:
    """Look for an example that fails, and shrink it. `name` is its key in the example database.

    Each example is tried once, since an engine that shuffles need not give the same answer twice.
    """
    answers: dict[str, bool] = {}
    luck, shrinks = _Luck(), 0

    def test(example: T) -> None:
        nonlocal shrinks
        if (key := repr(example)) not in answers:
            if shrinks > MAX_SHRINKS:
                raise _Enough
            with luck:
                answers[key] = fails(example)
            shrinks += bool(shrinks or answers[key])
        if answers[key]:
            raise _Fails

    def decorated() -> Callable[[], None]:
        test.__name__ = f"test_{name.encode().hex()}"
        wrapped = hypothesis.given(strategy)(test)
        wrapped = wrapped if seed is None else hypothesis.seed(seed)(wrapped)
        # An engine may be as slow as its timeout allows.
        return settings(
            how,
            phases=[phase for phase in how.phases if phase != Phase.explain],
            deadline=None,
            suppress_health_check=list(HealthCheck),
            report_multiple_bugs=False,
        )(wrapped)

    # Within a user's own `@given` test, Hypothesis refuses to decorate another in the same thread.
    with ThreadPoolExecutor(1) as elsewhere:
        run = elsewhere.submit(decorated).result()
    with suppress(_Fails, _Enough, SkipTest):
        run()
    luck.restore()


class _Luck:
    """The global generators as an engine in this process left them, before Hypothesis reseeds them."""

    def __init__(self) -> None:
        self.__exit__()

    def restore(self) -> None:
        for put, state in self.saved:
            put(state)

    __enter__ = restore

    def __exit__(self, *exception: object) -> None:
        self.saved: list[tuple[Any, Any]] = [(random.setstate, random.getstate())]
        if numpy := sys.modules.get("numpy.random"):
            self.saved.append((numpy.set_state, numpy.get_state()))
