"""`tablelaw play`."""

import io
import sys
from contextlib import suppress
from random import randrange

import click
from tablelaw_reference import InputError

from tablelaw.cli.shared import chosen, game_options
from tablelaw.compiled.game import game_for
from tablelaw.generate.policies import known_policy, policy_names
from tablelaw.text import printable
from tablelaw.tools.play.terminal import TerminalGame


@click.command()
@click.argument("game")
@game_options
@click.option("--against", metavar="POLICY", help="A policy, or `person`.  [default: the rulebook's first]")
@click.option("--seat", type=click.IntRange(min=0), default=0, show_default=True, help="The player you are.")
@click.option("--seed", type=int, help="Decides the deal and the draws.  [default: a new one]")
def command(
    game: str, profile: str | None, sets: tuple[str, ...], against: str | None, seat: int, seed: int | None
) -> None:
    """Play a game in the terminal. A refusal cites its clause; type `help` for the moves."""
    book, options = chosen(game, profile, sets)
    if seat >= book.players:
        raise InputError(f"--seat is from 0 to {book.players - 1}, not {seat}")
    policy = None if against == "person" else known_policy(book, against or policy_names(book)[0])
    seed = randrange(10**6) if seed is None else seed
    policies = [None if player == seat else policy for player in range(book.players)]
    who = f"You are player {seat}, against {policy}. " if policy else ""
    click.echo(printable(f"{book.title}, seed {seed}. {who}Type help for help."))
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    TerminalGame(game_for(book, options), policies, seed, _ask, click.echo, _cover).run()


def _ask(prompt: str) -> str:
    if sys.stdin is None:
        raise EOFError
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401  (gives `input` editing and a history)
        return input(prompt)
    line = input(prompt).removeprefix("\ufeff")
    click.echo(printable(line.rstrip()))
    return line


def _cover(player: int) -> None:
    if sys.stdin and sys.stdin.isatty():
        click.clear()
        input(f"Player {player}: Enter goes on when nobody else is looking.")
