"""Run a property test under Hypothesis, for an engine that may be slow and nondeterministic."""

import random
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, NamedTuple, Self
from unittest import SkipTest

import hypothesis
from hypothesis import HealthCheck, Phase, Verbosity, settings
from hypothesis import strategies as st

MAX_SHRINKS = 100
"""The most distinct examples to run after the first failure. Each may cost the engine a whole game."""


class Spent(BaseException):
    """Ends a test whose budget is spent. Hypothesis would treat a plain Exception as another failure."""


class ExampleFailed(AssertionError):
    """The engine failed an example. The code that raises this keeps the details of the failure."""


class Search(NamedTuple):
    seed: int | None
    how: settings
    name: str = "search"
    """The key under which Hypothesis stores this search's examples in its database."""

    @classmethod
    def own(cls, seed: int, examples: int, *phases: Phase) -> Self:
        """A search with fixed settings, so the user's Hypothesis settings do not change its examples."""
        how = settings(
            max_examples=examples,
            phases=phases,
            derandomize=False,
            database=None,
            verbosity=Verbosity.quiet,
            backend="hypothesis",
        )
        return cls(seed, how)

    def given(self, *strategies: st.SearchStrategy[Any]) -> Callable[[Callable[..., None]], None]:
        """Like `hypothesis.given`, but run the test at once and suppress `ExampleFailed`."""
        return lambda test: self._run(test, st.tuples(*strategies))

    def _run(self, test: Callable[..., None], examples: st.SearchStrategy[tuple[Any, ...]]) -> None:
        failed: dict[str, bool] = {}
        luck, shrinks = _GlobalRandom(), 0

        def once(example: tuple[Any, ...]) -> None:
            """Run each example once and cache the outcome, since an engine that shuffles may be flaky."""
            nonlocal shrinks
            if (key := repr(example)) not in failed:
                if shrinks > MAX_SHRINKS:
                    raise Spent
                try:
                    with luck:
                        test(*example)
                    failed[key] = False
                except ExampleFailed:
                    failed[key] = True
                shrinks += bool(shrinks or failed[key])
            if failed[key]:
                raise ExampleFailed

        def decorated() -> Callable[[], None]:
            once.__name__ = f"test_{self.name.encode().hex()}"
            wrapped = hypothesis.given(examples)(once)
            wrapped = wrapped if self.seed is None else hypothesis.seed(self.seed)(wrapped)
            # An engine may be as slow as its timeout allows.
            return settings(
                self.how,
                phases=[phase for phase in self.how.phases if phase != Phase.explain],
                deadline=None,
                suppress_health_check=list(HealthCheck),
                report_multiple_bugs=False,
            )(wrapped)

        # Within a user's own `@given` test, Hypothesis refuses to decorate another in the same thread.
        with ThreadPoolExecutor(1) as elsewhere:
            run = elsewhere.submit(decorated).result()
        try:
            with suppress(ExampleFailed, Spent, SkipTest):
                run()
        finally:
            luck.restore()


class _GlobalRandom:
    """Saves and restores the global random state of an in-process engine, since Hypothesis reseeds it."""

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
