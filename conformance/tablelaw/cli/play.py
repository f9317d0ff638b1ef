"""`tablelaw play`."""

import io
import sys
from contextlib import suppress
from random import randrange

import click
from tablelaw_reference import InputError, Move, State

from tablelaw.cli.ask import game_and_base, position_options
from tablelaw.cli.shared_flags import game_argument, game_options
from tablelaw.compiled.game import game_for
from tablelaw.generate.rulebook_policies import known_policy, policy_names
from tablelaw.report.ask import verdict_blocks
from tablelaw.rules.wording import warnings
from tablelaw.text import joined, printable, wrapped
from tablelaw.tools.ask.answers import ask_move
from tablelaw.tools.ask.complete_position import position_of
from tablelaw.tools.ask.unspecified_parts import Position
from tablelaw.tools.play.terminal import TerminalGame


@click.command("play")
@game_argument
@game_options
@position_options
@click.option("--against", metavar="POLICY", help="A policy, or `person`.  [default: the rulebook's first]")
@click.option("--seat", type=click.IntRange(min=0), help="The player you are.  [default: 0, or the mover]")
@click.option("--seed", type=int, help="Decides the deal and the draws.  [default: a new one]")
def command(
    game: str,
    profile: str | None,
    sets: tuple[str, ...],
    against: str | None,
    seat: int | None,
    seed: int | None,
    parts: tuple[str, ...],
    case: str | None,
) -> None:
    """Play a game in the terminal. A refusal gives its reason; type `help` for the moves."""
    rules, base = game_and_base(game, profile, sets, case)
    book, options = rules.book, rules.fixed
    seed = randrange(10**6) if seed is None else seed
    start = position_of(rules, parts, base, seed).state if parts or base else None
    if seat is None:
        seat = start[book.turn] if start else 0
    if seat >= book.players:
        raise InputError(f"--seat is from 0 to {book.players - 1}, not {seat}")
    policy = None if against == "person" else known_policy(book, against or policy_names(book)[0])
    policies = [None if player == seat else policy for player in range(book.players)]
    who = f"You are player {seat}, against {policy}. " if policy else ""
    click.echo(printable(f"{book.title}, seed {seed}. {who}Type help for help."))
    for warning in warnings(book, book.defaults | options):
        click.echo("\n".join(wrapped(warning, "Warning: ")))
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")

    def explain(state: State, move: Move) -> str:
        return joined(verdict_blocks(ask_move(rules, Position(state), move), drawn=False))

    TerminalGame(game_for(book, options), policies, seed, _ask, click.echo, _cover, start, explain).run()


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
