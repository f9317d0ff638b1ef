"""`tablelaw rules`: the rulebook under the chosen options."""

import click
from tablelaw_reference import InputError

from tablelaw.cli.shared import chosen, game_options
from tablelaw.report.output import write_json, write_output
from tablelaw.report.rulebook import rules_json, rules_markdown, rules_text
from tablelaw.text import printable


@click.command("rules")
@click.argument("game")
@game_options
@click.option("--html", metavar="FILE", help="Write one page, with the examples and a choice of readings.")
@click.option("--markdown", metavar="FILE", help="Write the rulebook as Markdown.")
@click.option("--json", metavar="FILE", help="Write the rulebook for programs.")
def command(
    game: str,
    profile: str | None,
    sets: tuple[str, ...],
    html: str | None,
    markdown: str | None,
    json: str | None,
) -> None:
    """Print the rulebook of GAME under the chosen options, or write it to a FILE (- is standard output)."""
    paths = [path for path in (html, markdown, json) if path is not None]
    if len(set(paths)) < len(paths) or "" in paths:
        raise InputError("--html, --markdown and --json each need a FILE of their own.")
    book, options = chosen(game, profile, sets)
    if html:
        from tablelaw.report.rulebook_page import rules_html

        write_output(rules_html(book, options), html)
    if markdown:
        write_output(rules_markdown(book, options), markdown)
    if json:
        write_json(rules_json(book, options), json)
    if not paths:
        write_output(rules_text(book, options), "-")
    elif "-" not in paths:
        click.echo(f"Wrote {', '.join(map(printable, paths))}")
