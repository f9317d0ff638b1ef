"""`tablelaw replay`."""

import os
from typing import Any

import click
from tablelaw_reference import InputError

from tablelaw import stopping
from tablelaw.cases.case_format import Case
from tablelaw.cases.output_paths import CASES, case_files
from tablelaw.cli.configuration import Configuration, find_configuration
from tablelaw.cli.name_engine import ENGINES, WithEngine, engine_named, names_engine
from tablelaw.cli.protect_inputs import check_paths
from tablelaw.cli.shared_flags import (
    game_flag,
    game_options,
    log_flag,
    report_flags,
    split_sets,
    strict_flag,
    timeout_flag,
    with_defaults,
)
from tablelaw.cli.write_reports import finish
from tablelaw.engines.request_log import begin_traffic
from tablelaw.engines.timeouts import REPLY_TIMEOUT
from tablelaw.report.progress import Progress
from tablelaw.rules.loading import load_rulebook
from tablelaw.rules.options import settings
from tablelaw.run.replay import Replayer, logging_launcher, read_cases, summary


@click.command("replay", cls=WithEngine, epilog=ENGINES)
@click.argument("words", nargs=-1, metavar="CASE... ENGINE")
@game_options
@game_flag
@strict_flag
@timeout_flag
@report_flags
@log_flag
def command(
    words: tuple[str, ...],
    argv: list[str] | None,
    profile: str | None,
    sets: tuple[str, ...],
    game: str | None,
    **given: Any,
) -> None:
    """Run cases, or folders of them, against an engine.

    Each is judged under its own options, unless the engine declares others or you set them.
    """
    configuration, paths = find_configuration(), list(words)
    named = [paths.pop()] if paths and argv is None and names_engine(paths[-1]) else []
    if len(paths) > 1 and argv is None and not named and not os.path.exists(paths[-1]):
        engine_named([path for path in paths[1:] if not path.endswith(".yaml")], None, "reference")
    if not paths:
        raise InputError(f"name a case, or a folder of them such as {CASES}.")
    by_game: dict[str, list[Case]] = {}
    for case in read_cases(paths, load_rulebook(game) if game else configuration.rulebook()):
        by_game.setdefault(case.book.id, []).append(case)
    if not by_game:
        raise InputError(f"{', '.join(paths)}: there is no case here.")
    usual = {"timeout": REPLY_TIMEOUT, "strict": False}
    values = with_defaults(given, {key: configuration.values.get(key, usual[key]) for key in usual})
    books = [cases[0].book for cases in by_game.values()]
    engines = {book.id: engine_named(named, argv, configuration.of(book).get("engine")) for book in books}
    check_paths(values, books, engines.values(), case_files(paths))
    # A case has its own options, so the configuration's options are ignored.
    values["names"] = {book.id: Configuration().run_name(book, profile, split_sets(sets)) for book in books}
    log = begin_traffic(values["log"]) if "log" in values else None
    results = []
    with Progress("Replaying", sum(map(len, by_game.values()))) as progress:
        for book, cases in zip(books, by_game.values(), strict=True):
            launcher = logging_launcher(engines[book.id], book, log)
            options = settings(book, profile, split_sets(sets))
            replayer = Replayer(
                launcher, options, values["timeout"], strict=values["strict"], seek_in_games=True
            )
            results.append(summary(replayer.replay_all(cases, progress.tick)))
    finish([one.interrupted() if stopping.signalled() else one for one in results], values)
