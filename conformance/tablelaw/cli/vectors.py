"""`tablelaw vectors`."""

import click

from tablelaw.cli.protect_inputs import check_paths
from tablelaw.cli.shared_flags import chosen, game_argument, game_options
from tablelaw.report.output import deliver
from tablelaw.report.vectors import vectors_text
from tablelaw.text import counted, printable
from tablelaw.tools.vectors.choosing import Chooser


@click.command("vectors")
@game_argument
@game_options
@click.option(
    "--output", default="-", metavar="FILE", help="Where to write them; standard output by default."
)
def command(game: str, profile: str | None, sets: tuple[str, ...], output: str) -> None:
    """Write test vectors for GAME under the chosen options: positions and moves with their answers, as JSON.

    They run in your own test runner, with no tablelaw.
    """
    book, options = chosen(game, profile, sets)
    check_paths({"output": output}, [book])
    chooser = Chooser(book, options)
    text = vectors_text(book, chooser.fixed, chooser.choose())
    deliver([(output, lambda: text)])
    if output != "-":
        click.echo(f"Wrote {counted(len(text.splitlines()) - 3, 'vector')} to {printable(output)}")
