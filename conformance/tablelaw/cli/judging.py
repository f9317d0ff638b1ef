"""The code shared by the commands that judge an engine: flags, naming the engine, and reporting."""

import os
import re
import shlex
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NoReturn

import click
from tablelaw_reference import InputError
from tablelaw_reference.errors import suggestion

from tablelaw.cli import completion
from tablelaw.cli.game_flags import Command, json_flag
from tablelaw.cli.paths import file_of_game
from tablelaw.engines.engine_argument import engine_words
from tablelaw.judge.result import Result
from tablelaw.report.output import Report, deliver, json_text
from tablelaw.report.result_json import result_json
from tablelaw.report.result_text import print_result

ENGINES = "ENGINE is `reference`, a Python class as module:Class or file.py:Class, or -- and a command."
REPORTS = ("json", "junit", "html")


class WithEngine(click.Command):
    """Passes the words after `--` as the argument `argv`, which is None if there is no `--`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        at = args.index("--") if "--" in args else len(args)
        rest = super().parse_args(ctx, args[:at])
        ctx.params["argv"] = args[at + 1 :] if at < len(args) else None
        return rest


def flags(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


timeout_flag = click.option(
    "--timeout",
    type=click.FloatRange(0, 86_400, min_open=True),
    metavar="SECONDS",
    help="How long to wait for each reply; 5 by default.",
)
seed_flag = click.option("--seed", type=int, metavar="N", help="Make the run repeatable.")
games_flag = click.option("--games", type=click.IntRange(1), metavar="N", help="The number of games to play.")
strict_flag = click.option(
    "--strict/--no-strict", default=None, help="Fail for a departure from a convention too."
)
game_flag = click.option(
    "--game",
    metavar="FOLDER",
    shell_complete=completion.games,
    help="The rulebook, if the files do not lead to it.",
)
log_flag = click.option("--log", metavar="FILE", help="Write every request and reply, as JSON Lines.")
report_flags = flags(
    click.option(
        "-v", "--verbose", is_flag=True, default=None, help="Print every reading, property and note."
    ),
    click.option("--name", metavar="TEXT", help="The engine's name in every report."),
    json_flag,
    click.option("--junit", metavar="FILE", help="Write JUnit XML, with a test for each clause."),
    click.option("--html", metavar="FILE", help="Write the report as one web page."),
)


def names_engine(word: str) -> bool:
    return not os.path.exists(word) and (
        word.lower() == "reference" or bool(re.fullmatch(r".+:[\w.]+", word))
    )


def engine_named(words: Sequence[str], argv: list[str] | None, configured: Any) -> str | list[str]:
    """The engine at the end of a command line, or else the configuration's."""
    if argv is not None and words:
        raise InputError(f"both {words[0]} and a command after -- are given. Options go before the --.")
    if argv is not None:
        return argv
    if not words:
        if configured is None:
            raise InputError(f"no engine is named. {ENGINES}")
        return engine_words(configured)
    if len(words) == 1 and (words[0].lower() == "reference" or names_engine(words[0])):
        return words[0]
    typed = words[0] if len(words) == 1 and " " in words[0] else shlex.join(words)
    hint = suggestion(words[0], ["reference"])
    if "Did you mean" not in hint:
        python = len(words) == 1 and typed.endswith(".py")
        hint = (
            f" Did you mean {typed}:Class, or -- python {typed}?" if python else f" Did you mean -- {typed}?"
        )
    raise InputError(f"{typed} does not name an engine.{hint}\n{ENGINES}")


def with_defaults(given: Mapping[str, Any], configured: Mapping[str, Any]) -> dict[str, Any]:
    """The flags that have a value, from the command line or else from the configuration."""
    values = {k: configured.get(k.replace("_", "-")) if v is None else v for k, v in given.items()}
    if sum(values.get(name) == "-" for name in REPORTS) > 1:
        raise InputError("only one report can go to standard output.")
    return {name: value for name, value in values.items() if value is not None}


def finish(results: Sequence[Result], reports: Mapping[str, Any]) -> NoReturn:
    """Print and write the results, one for each game, and exit with the status of the worst.

    `reports` holds the report flags. Its optional `names` maps each game's id to the name of its run.
    """
    if name := reports.get("name"):
        results = [replace(result, engine=name, label=result.label or result.engine) for result in results]
    worst = min(results, key=lambda result: ("fails", "inconclusive", "conforms").index(result.verdict))
    wanted: list[Report] = [(reports.get("json"), lambda: json_text(_json(results, worst)))]
    for result in results:
        if "junit" in reports:
            from tablelaw.report.junit import junit_xml

            run = reports.get("names", {}).get(result.book.id, "")
            wanted.append((_own_file(reports["junit"], result, results), partial(junit_xml, result, run)))
        if "html" in reports:
            from tablelaw.report.result_html import result_html

            wanted.append((_own_file(reports["html"], result, results), partial(result_html, result)))

    def show() -> None:
        for number, result in enumerate(results):
            click.echo("\n" if number else "", nl=False)
            print_result(result, verbose=bool(reports.get("verbose")))

    deliver(wanted, show)
    sys.exit(worst.status)


def _json(results: Sequence[Result], worst: Result) -> dict[str, Any]:
    if len(results) == 1:
        return result_json(worst)
    each = [result_json(result) for result in results]
    totals = {key: sum(one[key] for one in each) for key in ("games", "moves")}
    lists = {
        key: [item for one in each for item in one[key]]
        for key in ("failures", "departures", "untested", "notes")
    }
    return result_json(worst) | totals | lists | {"results": each}


def _own_file(path: str, result: Result, results: Sequence[Result]) -> str:
    return path if len(results) == 1 or path == "-" else file_of_game(path, result.book.id)
