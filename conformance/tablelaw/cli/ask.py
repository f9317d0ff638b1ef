"""`tablelaw ask`."""

from collections.abc import Sequence

import click
from tablelaw_reference import InputError, State

from tablelaw.cases.case_format import read_case
from tablelaw.cases.output_paths import case_files
from tablelaw.cli.protect_inputs import check_paths
from tablelaw.cli.shared_flags import Command, chosen, game_argument, game_options, json_flag
from tablelaw.compiled.game import Game, compiled
from tablelaw.report.ask import legal_json, legal_text, outcomes_json, outcomes_text
from tablelaw.report.output import deliver, json_text
from tablelaw.report.rules_text import notice
from tablelaw.rules.options import settings
from tablelaw.tools.ask.answers import ask_legal, ask_moves
from tablelaw.tools.ask.complete_position import position_of


def position_options(command: Command) -> Command:
    """Adds `--at` and `--from`, as the arguments `parts` and `case`."""
    command = click.option("--from", "case", metavar="FILE", help="Take the position from a case.")(command)
    text = "A zone's cards, bottom first, or a variable's value."
    return click.option("--at", "parts", multiple=True, metavar="ZONE=CARDS", help=text)(command)


def game_and_base(
    game: str, profile: str | None, sets: Sequence[str], path: str | None
) -> tuple[Game, State | None]:
    """Return the compiled game under the options that the user or the case file at `path` sets, and that
    case's position. The position is None if there is no `path`."""
    book, options = chosen(game, profile, sets)
    if path is None:
        return compiled(book, options), None
    case = read_case(path, book, clause_needed=False)
    if case.book.id not in book.lineage:
        raise InputError(f"{path}: this is a case of {case.book.id}, not of {book.id}")
    if case.book.id != book.id:
        case = read_case(path, book, inherited=True, clause_needed=False)
    if case.state is None:
        raise InputError(f"{path}: the case has no `state`. Only the engine knows the deal of its `seed`.")
    stated = {name: value for name, value in case.options.items() if name not in case.inferred}
    under = compiled(book, settings(book, None, stated | options))
    if under.book.players != case.book.players:
        raise InputError(f"{path}: the case is for {case.book.players} players, not {under.book.players}")
    return under, case.state


@click.command("ask")
@game_argument
@click.argument("move", nargs=-1)
@position_options
@click.option("--then", "later", multiple=True, metavar="MOVE", help="A further move, by whoever is on turn.")
@game_options
@json_flag
def command(
    game: str,
    move: tuple[str, ...],
    parts: tuple[str, ...],
    case: str | None,
    later: tuple[str, ...],
    profile: str | None,
    sets: tuple[str, ...],
    json: str | None,
) -> None:
    """Say whether a move may be made in a position, under every reading, and why.

    MOVE is typed as in `play`. Without it, every move that some reading allows is listed.

    In --at, spaces part cards and commas part the piles of a row. A grid is FILE,ROW:PIECE words. A bare
    name is a shared zone or the mover's, and other.ZONE is the next player's. The rest is filled in.
    """
    rules, base = game_and_base(game, profile, sets, case)
    check_paths({"json": json}, [rules.book], inputs=case_files([case] if case else []))
    position = position_of(rules, parts, base)
    lines = (line.replace(",", " ").split() for line in (" ".join(move), *later))
    if typed := [words for words in lines if words]:
        outcomes = ask_moves(rules, position, typed)
        text, data = outcomes_text(outcomes), outcomes_json(outcomes)
    else:
        legal = ask_legal(rules, position)
        text, data = legal_text(legal), legal_json(legal)
    deliver([(json, lambda: json_text(data))], lambda: click.echo("\n".join([text, *notice(rules.book)])))
