"""`tablelaw init`: writes an adapter to fill in."""

import os
from pathlib import Path

import click
from tablelaw_reference import InputError

from tablelaw.cli.shared_flags import chosen, game_argument, game_options
from tablelaw.files import write_text
from tablelaw.report.output import write_output
from tablelaw.text import printable
from tablelaw.tools.init import LANGUAGES, adapter, check_command


@click.command("init")
@game_argument
@click.option(
    "--lang",
    required=True,
    type=click.Choice(list(LANGUAGES), case_sensitive=False),
    help="The language of your engine.",
)
@click.option("--output", "-o", metavar="FILE", help="The file or folder to write to; - is standard output.")
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
@game_options
def command(
    game: str, lang: str, output: str | None, force: bool, profile: str | None, sets: tuple[str, ...]
) -> None:
    """Write an adapter between your engine and GAME, to fill in.

    The adapter declares the options that you name with --profile and --set.
    """
    book, options = chosen(game, profile, sets)
    path = Path(LANGUAGES[lang].file)
    if output == "-":
        write_output(adapter(book, options, lang, path), "-")
        return
    if output:
        path = output / path if os.path.isdir(output) or output.endswith(("/", os.sep)) else Path(output)
    if os.path.lexists(path) and not force:
        raise InputError(f"{path} exists. Name another file with --output, or replace it with --force.")
    write_text(path, adapter(book, options, lang, path))
    click.echo(f"Wrote {printable(str(path))}. Fill it in; this check says what is still missing:\n")
    click.echo(f"  {check_command(book, lang, path)}")
