"""`tablelaw verify`."""

from collections.abc import Mapping
from typing import Any

import click
from tablelaw_reference import Rulebook

from tablelaw.cli import completion, judging
from tablelaw.cli.configuration import find_configuration
from tablelaw.cli.shared import game_options, split_sets
from tablelaw.report.console import progress
from tablelaw.rules.loading import load_rulebook
from tablelaw.rules.options import settings
from tablelaw.run.verify import verify


@click.command("verify")
@click.argument("traces", nargs=-1, required=True, metavar="TRACE...")
@game_options
@click.option(
    "--game",
    metavar="FOLDER",
    shell_complete=completion.games,
    help="The rulebook, if the traces name it only by its id.",
)
@judging.strict_flag
@judging.report_flags
def command(
    traces: tuple[str, ...], profile: str | None, sets: tuple[str, ...], game: str | None, **given: Any
) -> None:
    """Judge recorded games. A trace is JSON Lines, plain or gzipped."""
    configuration = find_configuration()
    values = judging.with_defaults(given, {"strict": configuration.values.get("strict", False)})

    def options(book: Rulebook, declared: Mapping[str, Any]) -> dict[str, Any]:
        """The configuration only fills in what a trace leaves out."""
        usual = configuration.options(book, profile, split_sets(sets))
        return {k: v for k, v in usual.items() if k not in declared} | settings(
            book, profile, split_sets(sets)
        )

    with progress("Verifying", None) as tick:
        results = verify(
            traces, options, load_rulebook(game) if game else configuration.rulebook(), tick, values["strict"]
        )
    judging.finish(results, values)
