"""`tablelaw rules`: the rulebook under the chosen options."""

import click
from tablelaw_reference import InputError

from tablelaw.cli.protect_inputs import check_paths
from tablelaw.cli.shared_flags import chosen, game_argument, game_options
from tablelaw.report.output import Report, deliver, json_text
from tablelaw.report.player_sheet import sheet_html, sheet_markdown, sheet_text
from tablelaw.report.rules_text import rules_json, rules_markdown, rules_text
from tablelaw.text import printable


@click.command("rules")
@game_argument
@game_options
@click.option("--sheet", is_flag=True, help="Give the rules as a player reads them, to print.")
@click.option("--rows", is_flag=True, help="Say under each clause which moves it refuses, and why.")
@click.option("--html", metavar="FILE", help="Write one page, with the examples and a choice of readings.")
@click.option("--markdown", metavar="FILE", help="Write the rulebook as Markdown.")
@click.option("--json", metavar="FILE", help="Write the rulebook for programs.")
def command(
    game: str,
    profile: str | None,
    sets: tuple[str, ...],
    sheet: bool,
    rows: bool,
    html: str | None,
    markdown: str | None,
    json: str | None,
) -> None:
    """Print the rulebook of GAME under the chosen options, or write it to a FILE (- is standard output)."""
    paths = [path for path in (html, markdown, json) if path is not None]
    if len(set(paths)) < len(paths) or "" in paths:
        raise InputError("--html, --markdown and --json each need a FILE of their own.")
    if sheet and (rows or json):
        raise InputError("--sheet is for players. It goes with --html or --markdown, not --rows or --json.")
    if rows and (html or json):
        raise InputError("--rows goes with the text and with --markdown, not with --html or --json.")
    book, options = chosen(game, profile, sets)
    check_paths({"html": html, "markdown": markdown, "json": json}, [book])
    reports: list[Report] = [
        (markdown, lambda: sheet_markdown(book, options) if sheet else rules_markdown(book, options, rows)),
        (json, lambda: json_text(rules_json(book, options))),
    ]
    if html:
        from tablelaw.report.rules_html import rules_html

        reports.append((html, lambda: (sheet_html if sheet else rules_html)(book, options)))
    deliver(reports)
    if not paths:
        click.echo(sheet_text(book, options) if sheet else rules_text(book, options, rows), nl=False)
    elif "-" not in paths:
        click.echo(f"Wrote {', '.join(map(printable, paths))}")
