"""`tablelaw compare`."""

import click

from tablelaw.cases.output_paths import Named
from tablelaw.cli.protect_inputs import check_paths
from tablelaw.report.compare import side_by_side, side_by_side_text
from tablelaw.report.output import deliver
from tablelaw.report.result_html import render

STATUSES = ("conforms", "fails", "inconclusive", "passed", "failed", "known", "departs", "untested")


@click.command("compare")
@click.argument("results", nargs=-1, required=True, metavar="RESULT.json...")
@click.option("--html", metavar="FILE", help="Write the table as one web page.")
def command(results: tuple[str, ...], html: str | None) -> None:
    """Show the results that --json wrote side by side, with the rows on which they differ first."""
    check_paths({"html": html}, inputs=[Named("a result", path) for path in results])
    table = side_by_side(results)
    page = (html, lambda: render("compare.html.jinja", table=table, statuses=STATUSES))
    deliver([page], lambda: click.echo(side_by_side_text(table)))
