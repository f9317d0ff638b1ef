"""`tablelaw serve`."""

from typing import Any

import click
from tablelaw_reference import InputError

from tablelaw.cli.shared_flags import chosen, game_argument, game_options
from tablelaw.engines.class_process import serve
from tablelaw.engines.reference import ReferenceEngine
from tablelaw.rules.options import settings


@click.command("serve")
@game_argument
@game_options
@click.option("--plain", is_flag=True, help="Play on the reference interpreter, with no compiled code.")
def command(game: str, profile: str | None, sets: tuple[str, ...], plain: bool) -> None:
    """Run the reference as an engine on standard input and output, with every feature.

    It plays by the options given here, and for the rest by those of the `start` request.
    """
    book, options = chosen(game, profile, sets)

    def make(start: dict[str, Any]) -> ReferenceEngine:
        if start.get("game", book.id) not in book.lineage:
            raise InputError(f"this engine plays {book.id}, not {start['game']}")
        return ReferenceEngine(book, settings(book, None, (start.get("options") or {}) | options), plain)

    serve(make)
