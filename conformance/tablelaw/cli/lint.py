"""`tablelaw lint`."""

import sys

import click

from tablelaw.cases.output_paths import rulebook_files
from tablelaw.cli.configuration import find_configuration
from tablelaw.cli.protect_inputs import check_paths
from tablelaw.cli.shared_flags import game_argument, game_options, json_flag, split_sets
from tablelaw.report.lint import remark_lines, remarks_json
from tablelaw.report.output import deliver, json_text
from tablelaw.rulebook import Rulebook
from tablelaw.rules.loading import folder_named
from tablelaw.text import printable
from tablelaw.tools.lint.load_errors import load_or_remarks
from tablelaw.tools.lint.remarks import in_order
from tablelaw.tools.lint.schema_writing import write_missing_schemas
from tablelaw.tools.lint.static_checks import lint


@click.command("lint", context_settings={"show_default": True})
@game_argument
@game_options
@click.option(
    "--games",
    type=click.IntRange(min=0),
    default=20,
    metavar="N",
    help="Games to play, and a tenth as many under each other reading; 0 only reads the files.",
)
@click.option("--seed", type=int, default=0, metavar="N", help="Decides the deals and the play.")
@click.option(
    "--write-schemas", is_flag=True, help="First write the move and state schemas that are missing."
)
@json_flag
def command(
    game: str,
    profile: str | None,
    sets: tuple[str, ...],
    games: int,
    seed: int,
    write_schemas: bool,
    json: str | None,
) -> None:
    """Find mistakes in a rulebook, each with its file and line. Exits with 1 if there is one."""
    loaded = load_or_remarks(game)
    folder = folder_named(game)
    books = [loaded] if isinstance(loaded, Rulebook) else []
    check_paths({"json": json}, books, inputs=rulebook_files(folder))
    if isinstance(loaded, Rulebook):
        options = find_configuration().options(loaded, profile, split_sets(sets))
        for path in write_missing_schemas(loaded) if write_schemas else ():
            click.echo(printable(f"Wrote {path}"), err=True)
        game, loaded = loaded.id, lint(loaded.under(options), options, games, seed)
    elif write_schemas:
        click.echo("No schema is written until the rulebook loads.", err=True)
    remarks = in_order(loaded)
    text = "\n".join(remark_lines(remarks))
    deliver([(json, lambda: json_text(remarks_json(game, remarks)))], lambda: click.echo(text))
    sys.exit(1 if any(remark.mistake for remark in remarks) else 0)
