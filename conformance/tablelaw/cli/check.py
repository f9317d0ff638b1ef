"""`tablelaw check`, and the part of it that `detect` shares."""

from math import inf
from typing import Any

import click
from tablelaw_reference import InputError

from tablelaw.cases.output_paths import CASES
from tablelaw.cli import completion
from tablelaw.cli.configuration import find_configuration
from tablelaw.cli.name_engine import ENGINES, WithEngine, engine_named, names_engine
from tablelaw.cli.protect_inputs import check_paths
from tablelaw.cli.shared_flags import (
    REPORTS,
    flags,
    game_options,
    games_flag,
    log_flag,
    report_flags,
    seed_flag,
    split_sets,
    strict_flag,
    timeout_flag,
    with_defaults,
)
from tablelaw.cli.write_reports import finish
from tablelaw.report.progress import Progress
from tablelaw.rules.loading import builtin_games, load_rulebook
from tablelaw.run.check import check

checking_flags = flags(
    click.argument("words", nargs=-1, metavar="GAME ENGINE", shell_complete=completion.game_and_engine),
    game_options,
    seed_flag,
    games_flag,
    click.option("--fail-fast/--no-fail-fast", default=None, help="Stop at the first failure."),
    strict_flag,
    click.option("--malformed/--no-malformed", default=None, help="Also send moves that are malformed."),
    timeout_flag,
    click.option(
        "--max-time",
        type=click.FloatRange(0, min_open=True),
        metavar="SECONDS",
        help="End within about this time, with the verdict that the steps so far support.",
    ),
    click.option("--jobs", type=click.IntRange(1, 256), metavar="N", help="Play in N processes."),
    click.option("--cases", metavar="DIR", help="Run the cases in this folder first."),
    click.option("--save-cases", metavar="DIR", help=f"Where failures are saved; {CASES} by default."),
    click.option("--known-failures", metavar="FILE", help="Do not fail for the failures in this list."),
    click.option("--write-known-failures", metavar="FILE", help="Write this run's failures as such a list."),
    report_flags,
    log_flag,
)


def run(
    words: tuple[str, ...],
    argv: list[str] | None,
    profile: str | None,
    sets: tuple[str, ...],
    detect: bool,
    **given: Any,
) -> None:
    configuration, rest = find_configuration(), list(words)
    book = load_rulebook(rest.pop(0)) if rest and not names_engine(rest[0]) else configuration.rulebook()
    if book is None:
        raise InputError(f"name the game first: {', '.join(builtin_games())}, or a rulebook's folder.")
    configured = configuration.of(book)
    engine = engine_named(rest, argv, configured.get("engine"))
    options = configuration.options(book, profile, split_sets(sets))
    values: dict[str, Any] = {"save_cases": CASES} | with_defaults(given, configured)
    check_paths(values, [book], [engine])
    reports = {name: values.pop(name) for name in (*REPORTS, "name", "verbose") if name in values}
    reports["names"] = {book.id: configuration.run_name(book, profile, split_sets(sets))}
    is_planned = values.keys() & {"max_time", "games", "jobs"}
    advice = "" if is_planned else "--max-time SECONDS sets a budget, and --jobs N shares the work."
    with Progress("Checking", advice=advice, limit=values.get("max_time", inf)) as progress:
        result = check(book, engine, options=options, detect=detect, progress=progress.update, **values)
    finish([result], reports)


@click.command("check", cls=WithEngine, epilog=ENGINES)
@checking_flags
@click.option(
    "--only", multiple=True, metavar="CLAUSE", help="Judge only this clause or pattern. Repeatable."
)
def command(**arguments: Any) -> None:
    """Test an engine against a game's rules, and save each failure as a case.

    GAME is a game's id or a rulebook's folder. Defaults are read from tablelaw.toml, or from
    [tool.tablelaw] in pyproject.toml.
    """
    run(detect=False, **arguments)
