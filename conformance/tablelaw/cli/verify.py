"""`tablelaw verify`."""

from collections.abc import Mapping
from typing import Any

import click

from tablelaw.cases.output_paths import Named
from tablelaw.cli.configuration import find_configuration
from tablelaw.cli.protect_inputs import check_paths
from tablelaw.cli.shared_flags import (
    game_flag,
    game_options,
    report_flags,
    split_sets,
    strict_flag,
    with_defaults,
)
from tablelaw.cli.write_reports import finish
from tablelaw.report.progress import Progress
from tablelaw.rulebook import Rulebook
from tablelaw.rules.loading import load_rulebook
from tablelaw.rules.options import settings
from tablelaw.run.verify import verify


@click.command("verify")
@click.argument("traces", nargs=-1, required=True, metavar="TRACE...")
@game_options
@game_flag
@strict_flag
@report_flags
def command(
    traces: tuple[str, ...], profile: str | None, sets: tuple[str, ...], game: str | None, **given: Any
) -> None:
    """Judge recorded games. A trace is JSON Lines, plain or gzipped."""
    configuration = find_configuration()
    values = with_defaults(given, {"strict": configuration.values.get("strict", False)})
    inputs = [Named("a trace", trace) for trace in traces]
    given_book = load_rulebook(game) if game else configuration.rulebook()
    check_paths(values, [given_book] if given_book else [], inputs=inputs)
    books: dict[str, Rulebook] = {}

    def options(book: Rulebook, declared: Mapping[str, Any]) -> dict[str, Any]:
        """The options for a trace. The configuration supplies only options that the trace leaves out."""
        if book.id not in books:
            # The rulebook is known only once a trace names it, so the output paths are checked again here.
            books[book.id] = book
            check_paths(values, list(books.values()), inputs=inputs)
        usual = configuration.options(book, profile, split_sets(sets))
        named = settings(book, profile, split_sets(sets))
        return {k: v for k, v in usual.items() if k not in declared} | named

    with Progress("Verifying") as progress:
        results = verify(traces, options, given_book, progress.tick, values["strict"])
    names = {id: configuration.run_name(book, profile, split_sets(sets)) for id, book in books.items()}
    finish(results, values | {"names": names})
