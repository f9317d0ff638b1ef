"""The arguments and options that several commands take."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

import click
from tablelaw_reference import InputError

from tablelaw.cli import completion
from tablelaw.cli.configuration import find_configuration
from tablelaw.rulebook import Rulebook
from tablelaw.rules.loading import load_rulebook

Command = TypeVar("Command", bound=Callable[..., Any])

REPORTS = ("json", "junit", "html")

game_argument = click.argument("game", shell_complete=completion.games)
json_flag = click.option("--json", metavar="FILE", help="Write the result as JSON; - is standard output.")


def flags(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


game_options = flags(
    click.option(
        "--profile",
        metavar="NAME",
        shell_complete=completion.profiles,
        help="Start from a named set of options.",
    ),
    click.option(
        "--set",
        "sets",
        multiple=True,
        metavar="OPTION=VALUE",
        shell_complete=completion.settings,
        help="Set one option. Separate the items of a list with commas.",
    ),
)
timeout_flag = click.option(
    "--timeout",
    type=click.FloatRange(0, 86_400, min_open=True),
    metavar="SECONDS",
    help="How long to wait for each reply; 5 by default.",
)
seed_flag = click.option("--seed", type=int, metavar="N", help="Make the run repeatable.")
games_flag = click.option("--games", type=click.IntRange(1), metavar="N", help="The number of games to play.")
strict_flag = click.option(
    "--strict/--no-strict", default=None, help="Fail for a departure from a convention too."
)
game_flag = click.option(
    "--game",
    metavar="FOLDER",
    shell_complete=completion.games,
    help="The rulebook, if the files do not lead to it.",
)
log_flag = click.option("--log", metavar="FILE", help="Write every request and reply, as JSON Lines.")
report_flags = flags(
    click.option(
        "-v", "--verbose", is_flag=True, default=None, help="Print every reading, property and note."
    ),
    click.option("--name", metavar="TEXT", help="The engine's name in every report."),
    json_flag,
    click.option("--junit", metavar="FILE", help="Write JUnit XML, with a test for each clause."),
    click.option("--html", metavar="FILE", help="Write the report as one web page."),
)


def with_defaults(given: Mapping[str, Any], configured: Mapping[str, Any]) -> dict[str, Any]:
    """The flags that have a value, from the command line or else from the configuration."""
    values = {k: configured.get(k.replace("_", "-")) if v is None else v for k, v in given.items()}
    if sum(values.get(name) == "-" for name in REPORTS) > 1:
        raise InputError("only one report can go to standard output.")
    return {name: value for name, value in values.items() if value is not None}


def split_sets(sets: Sequence[str]) -> dict[str, str]:
    pairs = [text.partition("=") for text in sets]
    for name, sign, _ in pairs:
        if not sign:
            raise InputError(f"--set takes OPTION=VALUE, as in --set {name}=true")
    return {name: value for name, _, value in pairs}


def chosen(game: str, profile: str | None, sets: Sequence[str]) -> tuple[Rulebook, dict[str, Any]]:
    """The rulebook, and the options that the user named in flags or in the configuration."""
    book = load_rulebook(game)
    options = find_configuration().options(book, profile, split_sets(sets))
    return book.under(options), options
