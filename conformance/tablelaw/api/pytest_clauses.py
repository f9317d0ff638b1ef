"""One pytest test for each clause and each property, all from one check of the engine."""

import json
import tempfile
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any

import pytest
from filelock import FileLock
from tablelaw_reference import InputError
from tablelaw_reference.errors import suggestion

from tablelaw.cli.configuration import find_configuration
from tablelaw.cli.shared_flags import split_sets
from tablelaw.engines.engine_argument import AnyEngine
from tablelaw.files import AnyPath, write_text
from tablelaw.judge.result import Failure, Result
from tablelaw.properties import properties
from tablelaw.report import result_messages
from tablelaw.report.result_terminal import failure_text, property_lines, property_text
from tablelaw.rulebook import Rulebook
from tablelaw.rules.loading import load_rulebook
from tablelaw.rules.wording import ENGINE_CLAUSES
from tablelaw.run.check import check

ENGINE, VERDICT = "engine", "verdict"
PROPERTY = "property:"
_CUT_SHORT = "cut short:"
"""A key in `Outcomes` that names no test. It is present if an `engine.*` clause failed, or if the run was
inconclusive. Its message says why other clauses may be untested."""
_FLAGS = ("seed", "games", "jobs", "timeout", "cases", "save_cases", "known_failures", "strict", "max_time")

Outcomes = dict[str, list[str]]
"""Maps a test's name to [status, message]. A property's list has a third item, its line in the summary."""


def clause_tests(
    game: AnyPath | Rulebook | None = None,
    engine: AnyEngine | None = None,
    *,
    profile: str | None = None,
    options: Mapping[str, Any] | None = None,
    **arguments: Any,
) -> Callable[..., None]:
    """Return a pytest function with a test for each clause and each property. Assign it to a name that begins
    with `test`.

    The arguments are those of `check`. The configuration file fills in those that are left out.
    """
    run = _prepared(game, engine, profile, options or {}, arguments)

    @pytest.mark.parametrize("clause", run.tests())
    def test(request: pytest.FixtureRequest, clause: str) -> None:
        run.settle(
            request.node,
            request.node.nodeid.removesuffix(request.node.name) + request.node.originalname,
            clause,
        )

    return test


@dataclass
class _Run:
    book: Rulebook
    engine: AnyEngine
    arguments: dict[str, Any]
    outcomes: Outcomes = field(default_factory=dict)

    def tests(self) -> list[str]:
        return [*self.book.clauses, *(PROPERTY + name for name in properties(self.book)), ENGINE, VERDICT]

    def settle(self, item: pytest.Item, name: str, clause: str) -> None:
        self.outcomes = self.outcomes or self._shared(item.config, name)
        status, text, *counted = self.outcomes[clause]
        item.user_properties += [("tablelaw", line) for line in counted]
        if status == "untested" and _CUT_SHORT in self.outcomes and not _has_verdict(item.session, name):
            status, text = "failed", f"untested: {text}\n\n{self.outcomes[_CUT_SHORT][1]}"
        if status == "failed":
            pytest.fail(text, pytrace=False)
        elif status in ("known", "departs"):
            pytest.xfail(text)
        elif status == "untested":
            pytest.skip(f"untested: {text}")

    def _shared(self, config: pytest.Config, name: str) -> Outcomes:
        """Run the check once. Under pytest-xdist, the first worker runs it and saves it for the others."""
        worker = getattr(config, "workerinput", None)
        if worker is None:
            return self._explored(config)
        own = getattr(config.option, "basetemp", None)
        key = sha256(f"{worker['testrunuid']} {name}".encode()).hexdigest()[:20]
        path = (Path(own).parent if own else Path(tempfile.gettempdir())) / f"tablelaw-{key}.json"
        with FileLock(f"{path}.lock"):
            if not path.exists():
                write_text(path, json.dumps(self._explored(config)))
            return json.loads(path.read_text("utf-8"))  # type: ignore[no-any-return]

    def _explored(self, config: pytest.Config) -> Outcomes:
        flags = {name: config.getoption(f"tablelaw_{name}", None) for name in _FLAGS}
        try:
            given = self.arguments | {name: value for name, value in flags.items() if value is not None}
            return _outcomes(check(self.book, self.engine, **given))
        except InputError as error:
            cause = f"error: {error}"
        except Exception:
            cause = "error: tablelaw could not go on. This says nothing about the engine.\n"
            cause += traceback.format_exc()
        # Fail every test with the error, since any one of them may be the only test selected.
        return {test: ["failed", cause] for test in self.tests()}


def _has_verdict(session: pytest.Session, name: str) -> bool:
    return any(item.nodeid in (f"{name}[{VERDICT}]", f"{name}::{VERDICT}") for item in session.items)


def _prepared(
    game: AnyPath | Rulebook | None,
    engine: AnyEngine | None,
    profile: str | None,
    options: Mapping[str, Any],
    arguments: Mapping[str, Any],
) -> _Run:
    configuration = find_configuration()
    book = (
        game if isinstance(game, Rulebook) else load_rulebook(str(game)) if game else configuration.rulebook()
    )
    configured = configuration.of(book) if book else {}
    engine = configured.get("engine") if engine is None else engine
    if book is None or engine is None:
        raise InputError(f"no {'engine' if book else 'game'} is named, here or in the configuration.")
    usual = {name: configured[key] for name in _FLAGS if (key := name.replace("_", "-")) in configured}
    return _Run(
        book, engine, {**usual, **arguments, "options": configuration.options(book, profile, options)}
    )


def _outcomes(result: Result) -> Outcomes:
    outcomes = {
        outcome.clause: _failing(result, outcome.failures)
        or [outcome.status, result_messages.departures_text(outcome) or outcome.reason]
        for outcome in result_messages.outcomes(result)
    }
    for (name, held), line in zip(
        result.properties.items(), property_lines(result, whole=False), strict=True
    ):
        status = result_messages.property_status(result, held)
        text = property_text(result, name, held.broken) if held.broken else "no step could have broken it"
        outcomes[PROPERTY + name] = [{"holds": "passed", "broken": "failed"}.get(status, status), text, line]
    # All the `engine.*` clauses share one test. A run does not count the steps that test these clauses, so a
    # separate test for one of them could fail or be skipped, but never pass.
    faults = [failure for failure in result.failures if failure.clause in ENGINE_CLAUSES]
    outcomes[ENGINE] = _failing(result, faults) or [
        "passed" if result.moves else "untested",
        "no move was made",
    ]
    lines = [
        f"{result.verdict.upper()}  {result_messages.tally(result)}",
        *result.reasons,
        result_messages.extent(result),
    ]
    if outcomes[ENGINE][0] == "failed":
        outcomes[_CUT_SHORT] = outcomes[ENGINE]
    elif result.verdict == "inconclusive":
        outcomes[_CUT_SHORT] = ["failed", "\n".join(lines)]
    return outcomes | {VERDICT: ["passed" if result.verdict == "conforms" else "failed", "\n".join(lines)]}


def _failing(result: Result, failures: Sequence[Failure]) -> list[str] | None:
    if texts := [failure_text(result, failure) for failure in failures if not failure.known]:
        return ["failed", "\n\n".join([*texts, result_messages.extent(result)])]
    return ["known", f"known failure: {', '.join(failure.id for failure in failures)}"] if failures else None


class Clauses(pytest.Collector):
    """Collects the tests that the `--tablelaw` command-line options ask for."""

    def __init__(self, *, wanted: Sequence[str], **arguments: Any) -> None:
        super().__init__(**arguments)
        self.wanted = wanted

    def collect(self) -> Iterator[pytest.Item]:
        option = self.config.option
        try:
            sets = split_sets(option.tablelaw_set or ())
            run = _prepared(option.tablelaw_game, option.tablelaw_engine, option.tablelaw_profile, sets, {})
        except InputError as error:
            raise self.CollectError(f"error: {error}") from None
        for name in self.wanted:
            if name not in run.tests():
                raise self.CollectError(f"error: there is no test {name}.{suggestion(name, run.tests())}")
        for clause in dict.fromkeys(self.wanted or run.tests()):
            yield _Clause.from_parent(self, name=clause, run=run)


class _Clause(pytest.Item):
    def __init__(self, *, run: _Run, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.run = run

    def runtest(self) -> None:
        self.run.settle(self, "tablelaw", self.name)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name
