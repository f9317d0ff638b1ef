"""Turn an engine as the user names it (a class, a command or `reference`) into a Launch."""

import os
import re
import shlex
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from tablelaw_reference import InputError

from tablelaw.engines.launch import Launch
from tablelaw.engines.reference import ReferenceEngine
from tablelaw.rulebook import Rulebook
from tablelaw.rules.player_count import with_default_players

AnyEngine = str | Sequence[str | os.PathLike[str]] | Callable[[], Any]

_DRIVE = re.compile(r"""(?<![^\s"=])[A-Za-z]:\\""")
_WINDOWS_WORD = re.compile(r"""'([^']*)'(?!\S)|((?:"[^"]*"|[^\s"])+)""")


def launch_of(engine: AnyEngine, book: Rulebook, options: Mapping[str, Any]) -> Launch:
    """Make the Launch for an engine. `options` is used only for `reference`, since any other engine gets its
    options in the `start` request."""
    if callable(engine):
        return Launch.local(engine)
    if not isinstance(engine, str | list | tuple):
        raise InputError(
            f"an engine is a class, a function that makes one, or a command, not {engine!r:.80}. "
            "Pass the class itself, since a crash needs a fresh instance."
        )
    named = engine_words(engine) if isinstance(engine, str) else engine
    if named == "reference":
        return Launch.local(partial(ReferenceEngine, with_default_players(book), dict(options)), "reference")
    return Launch.named(named) if isinstance(named, str) else Launch.command(named)


def engine_words(engine: str | Sequence[str], folder: str = "") -> str | list[str]:
    """Return `reference` or a class's name as a string, and split anything else into a command's words."""
    if not isinstance(engine, str):
        return list(engine)
    if engine.lower() == "reference":
        return "reference"
    if _names_class(engine, folder):
        return engine
    try:
        words = _split(engine)
    except ValueError as error:
        raise InputError(f"the command {engine!r} cannot be split into words: {error}") from None
    if len(words) == 1 and _names_class(words[0], folder):
        return words[0]
    return words[1:] if words[:1] == ["--"] else words


def _names_class(text: str, folder: str) -> bool:
    file, _, name = text.rpartition(":")
    if not file or not re.fullmatch(r"[\w.]+", name):
        return False
    return " " not in file or os.path.isfile(os.path.join(folder, file))


def _split(command: str) -> list[str]:
    """Split a command as a shell does. On Windows, or if the command has a path with a drive letter,
    backslashes and unpaired apostrophes are ordinary characters."""
    if os.name != "nt" and not _DRIVE.search(command):
        return shlex.split(command)
    if '"' in _WINDOWS_WORD.sub("", command):
        raise ValueError("No closing quotation")
    return [quoted or word.replace('"', "") for quoted, word in _WINDOWS_WORD.findall(command)]
