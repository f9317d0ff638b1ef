"""The arguments and options that several commands take."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import click
from tablelaw_reference import InputError

from tablelaw.cli import completion
from tablelaw.cli.configuration import find_configuration
from tablelaw.rulebook import Rulebook
from tablelaw.rules.loading import load_rulebook

Command = TypeVar("Command", bound=Callable[..., Any])

game_argument = click.argument("game", shell_complete=completion.games)
json_flag = click.option("--json", metavar="FILE", help="Write the result as JSON; - is standard output.")
_set_flag = click.option(
    "--set",
    "sets",
    multiple=True,
    metavar="OPTION=VALUE",
    shell_complete=completion.settings,
    help="Set one option. Separate the items of a list with commas.",
)
_profile_flag = click.option(
    "--profile", metavar="NAME", shell_complete=completion.profiles, help="Start from a named set of options."
)


def game_options(command: Command) -> Command:
    """Adds `--profile` and `--set`, as the arguments `profile` and `sets`."""
    return _profile_flag(_set_flag(command))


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
