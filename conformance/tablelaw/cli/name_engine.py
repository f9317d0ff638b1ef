"""Find the engine at the end of a command line."""

import os
import re
import shlex
from collections.abc import Sequence
from typing import Any

import click
from tablelaw_reference import InputError
from tablelaw_reference.errors import suggestion

from tablelaw.engines.engine_argument import engine_words

ENGINES = "ENGINE is `reference`, a Python class as module:Class or file.py:Class, or -- and a command."


class WithEngine(click.Command):
    """Passes the words after `--` as the argument `argv`, which is None if there is no `--`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        at = args.index("--") if "--" in args else len(args)
        rest = super().parse_args(ctx, args[:at])
        ctx.params["argv"] = args[at + 1 :] if at < len(args) else None
        return rest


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
