"""`tablelaw simulate`."""

from contextlib import nullcontext

import click
from tablelaw_reference import InputError

from tablelaw.cli import completion
from tablelaw.cli.protect_inputs import check_paths
from tablelaw.cli.shared_flags import chosen, game_argument, game_options, json_flag
from tablelaw.files import writing
from tablelaw.report.output import deliver, json_text
from tablelaw.report.progress import Progress
from tablelaw.report.simulate import summary_html, summary_lines
from tablelaw.tools.other_readings import compared_readings
from tablelaw.tools.simulate.games import Simulation, seat_policies, simulate
from tablelaw.tools.simulate.summary import summary


@click.command("simulate", context_settings={"show_default": True})
@game_argument
@game_options
@click.option(
    "--policy",
    "policies",
    multiple=True,
    metavar="NAME",
    help="How to play: one policy, or one for each seat as in A,B.  [default: the rulebook's first]",
)
@click.option("--games", type=click.IntRange(1, 10**7), metavar="N", default=200, help="Games to play.")
@click.option("--seed", type=int, default=0, metavar="N", help="Decides the deals and the play.")
@click.option("--jobs", type=click.IntRange(1, 256), metavar="N", default=1, help="Processes to play in.")
@click.option(
    "--max-moves",
    type=click.IntRange(0, 10**7),
    metavar="N",
    default=5000,
    help="Cut a game off here; 0 only deals.",
)
@click.option(
    "--compare",
    metavar="OPTION",
    shell_complete=completion.options,
    help="Say what the option changes, on the same deals. OPTION=A,B names the values.",
)
@click.option(
    "--count", "counts", multiple=True, metavar="EXPR", help="Give the share of deals in which this holds."
)
@click.option("--record", metavar="FILE", help="Write the games as a trace; gzipped if it ends in .gz.")
@click.option("--html", metavar="FILE", help="Write the result as one page.")
@json_flag
def command(
    game: str,
    profile: str | None,
    sets: tuple[str, ...],
    policies: tuple[str, ...],
    games: int,
    seed: int,
    jobs: int,
    max_moves: int,
    compare: str | None,
    counts: tuple[str, ...],
    record: str | None,
    html: str | None,
    json: str | None,
) -> None:
    """Play many games, and give their endings, their length and the starter's advantage with intervals."""
    book, options = chosen(game, profile, sets)
    if record and compare:
        raise InputError("--record cannot go with --compare, since a trace is judged under one reading")
    if "-" in (record, html):
        raise InputError("--record and --html take a file; only --json can write to standard output")
    check_paths({"record": record, "html": html, "json": json}, [book])
    name, readings = compared_readings(book, options, compare) if compare else (None, [options])
    plans = [
        Simulation(
            seated, book.defaults | one, seat_policies(seated, policies), games, seed, max_moves, counts
        )
        for one, seated in zip(readings, map(book.under, readings), strict=True)
    ]
    with (
        writing(record) if record else nullcontext() as trace,
        Progress("Playing", games * len(plans)) as bar,
    ):
        data = summary(plans, simulate(plans, jobs, trace, bar.tick), name)
    options.pop(name or "", None)
    deliver(
        [(json, lambda: json_text(data)), (html, lambda: summary_html(data, book.title, options))],
        lambda: click.echo("\n".join(summary_lines(data, book.title, options))),
    )
