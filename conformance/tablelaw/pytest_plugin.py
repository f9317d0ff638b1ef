"""The pytest plugin. Every pytest run loads it, so it imports the suite only when its options are used."""

from __future__ import annotations

import re
from collections.abc import Generator
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from _pytest.terminal import TerminalReporter

_FLAGS = {
    "game": ("GAME", str, "Test an engine against this game, with a test for each clause."),
    "engine": ("ENGINE", str, "reference, module:Class, file.py:Class, or a command as one quoted string."),
    "profile": ("NAME", str, "Start from a named set of options."),
    "seed": ("N", int, "Make the run repeatable."),
    "games": ("N", int, "The number of games to play."),
    "jobs": ("N", int, "Play in N processes."),
    "max-time": ("SECONDS", float, "End the run within about this time."),
    "timeout": ("SECONDS", float, "How long to wait for each reply."),
    "cases": ("DIR", str, "Run the cases in this folder first."),
    "save-cases": ("DIR", str, "Save each failure in this folder."),
    "known-failures": ("FILE", str, "Expect the failures in this list."),
}
# When run from a subfolder of its root directory, pytest prints a test id with `../` in front.
_ID = re.compile(r"(?:.*[/\\])?tablelaw::(.+)")
_WANTED = pytest.StashKey[list[str]]()


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("tablelaw", "checking a game engine")
    group.addoption("--tablelaw", action="store_true", help="Test the game and engine in the configuration.")
    for name, (metavar, kind, text) in _FLAGS.items():
        group.addoption(f"--tablelaw-{name}", metavar=metavar, type=kind, help=text)
    group.addoption("--tablelaw-strict", action="store_true", default=None, help="Fail for a departure too.")
    group.addoption(
        "--tablelaw-set",
        action="append",
        metavar="OPTION=VALUE",
        help="Set one option. Separate the items of a list with commas.",
    )


@pytest.hookimpl(tryfirst=True)
def pytest_collection(session: pytest.Session) -> None:
    """Remove tablelaw's test ids from the arguments, since pytest would look for files with those names."""
    config = session.config
    config.stash[_WANTED] = [found[1] for word in config.args if (found := _ID.fullmatch(str(word)))]
    if config.stash[_WANTED]:
        config.args = [word for word in config.args if not _ID.fullmatch(str(word))]


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(
    collector: pytest.Collector,
) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
    report = yield
    option, wanted = collector.config.option, collector.config.stash.get(_WANTED, [])
    if isinstance(collector, pytest.Session) and (
        wanted or option.tablelaw or option.tablelaw_game or option.tablelaw_engine
    ):
        from tablelaw.api.pytest_clauses import Clauses

        report.result.append(
            Clauses.from_parent(collector, name="tablelaw", nodeid="tablelaw", wanted=wanted)
        )
    return report


def pytest_terminal_summary(terminalreporter: TerminalReporter) -> None:
    """Print a summary of the properties and their step counts, with one section for each test function."""
    reports = [
        one for some in terminalreporter.stats.values() for one in some if getattr(one, "when", "") == "call"
    ]
    lines: dict[str, list[str]] = {}
    for report in sorted(reports, key=lambda one: one.nodeid):
        for key, line in report.user_properties:
            if key == "tablelaw":
                lines.setdefault(report.nodeid.rpartition("property:")[0].rstrip("[:"), []).append(line)
    for test, shown in lines.items():
        terminalreporter.section(f"properties: {test}".removesuffix(": "))
        terminalreporter.line("\n".join(shown))
