"""`tablelaw explain`."""

import click

from tablelaw.cli.shared import chosen, game_options
from tablelaw.report.explanation import explanation_json, explanation_lines
from tablelaw.report.output import write_json
from tablelaw.tools.explain.explanation import explain


@click.command()
@click.argument("game")
@click.argument("subject", metavar="CLAUSE-OR-OPTION")
@game_options
@click.option("--json", "json_path", metavar="FILE", help="Write the result as JSON; - is standard output.")
def command(
    game: str, subject: str, profile: str | None, sets: tuple[str, ...], json_path: str | None
) -> None:
    """Show a clause in a small position that it decides, or an option in one where its values part.

    `tablelaw rules GAME` lists the clauses and the options.
    """
    explanation = explain(*chosen(game, profile, sets), subject)
    if json_path != "-":
        click.echo("\n".join(explanation_lines(explanation)))
    if json_path:
        write_json(explanation_json(explanation), json_path)
