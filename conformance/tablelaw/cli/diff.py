"""`tablelaw diff`."""

import secrets
import sys
from typing import Any

import click
from tablelaw_reference import InputError

from tablelaw.cli.configuration import find_configuration
from tablelaw.cli.protect_inputs import check_paths
from tablelaw.cli.shared_flags import (
    chosen,
    game_argument,
    game_options,
    games_flag,
    json_flag,
    seed_flag,
    timeout_flag,
    with_defaults,
)
from tablelaw.engines.engine_argument import launch_of
from tablelaw.engines.timeouts import REPLY_TIMEOUT
from tablelaw.report.diff import comparison_json, comparison_text
from tablelaw.report.output import deliver, json_text
from tablelaw.report.progress import Progress
from tablelaw.run.diff import GAMES, compare


def _once(context: click.Context, flag: click.Parameter, given: tuple[str, ...]) -> str:
    if len(given) > 1:
        raise InputError(
            f"--{flag.name} is given twice. For more engines, check each and use `tablelaw compare`."
        )
    return given[0] if given else ""


@click.command("diff")
@game_argument
@click.option(
    "--old", required=True, multiple=True, callback=_once, metavar="ENGINE", help="The engine as it was."
)
@click.option(
    "--new", required=True, multiple=True, callback=_once, metavar="ENGINE", help="The engine as it is."
)
@game_options
@seed_flag
@games_flag
@timeout_flag
@json_flag
def command(
    game: str, old: str, new: str, profile: str | None, sets: tuple[str, ...], json: str | None, **given: Any
) -> None:
    """Show the first point at which two engines differ, and which of them the rules side with.

    ENGINE is `reference`, a Python class as module:Class or file.py:Class, or a command as one quoted
    string. The exit status is 1 if they differ, and 3 if no move could be compared.
    """
    book, options = chosen(game, profile, sets)
    usual = {"seed": secrets.randbits(31), "games": GAMES, "timeout": REPLY_TIMEOUT}
    values: dict[str, Any] = usual | with_defaults(given, find_configuration().of(book))
    check_paths({"json": json}, [book], [old, new])
    launches = launch_of(old, book, options), launch_of(new, book, options)
    with Progress("Comparing") as progress:
        found = compare(book, *launches, options, progress=progress.update, **values)
    deliver([(json, lambda: json_text(comparison_json(found)))], lambda: click.echo(comparison_text(found)))
    sys.exit(found.status)
