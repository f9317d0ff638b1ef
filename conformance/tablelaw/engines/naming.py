"""From the way in which a user names an engine to its launch."""

import os
import re
import shlex
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from tablelaw_reference import InputError, Rulebook

from tablelaw.engines.launch import Launch
from tablelaw.engines.reference import ReferenceEngine
from tablelaw.rules.seating import usually_seated

AnyEngine = str | Sequence[str | os.PathLike[str]] | Callable[[], Any]


def launch_of(engine: AnyEngine, book: Rulebook, options: Mapping[str, Any]) -> Launch:
    """The reference plays by `options`. Any other engine gets them when it is started."""
    if callable(engine):
        return Launch.local(engine)
    if not isinstance(engine, str | list | tuple):
        raise InputError(
            f"an engine is a class, a function that makes one, or a command, not {engine!r:.80}. "
            "Pass the class itself, since a crash needs a fresh instance."
        )
    named = engine_words(engine) if isinstance(engine, str) else engine
    if named == "reference":
        return Launch.local(partial(ReferenceEngine, usually_seated(book), dict(options)), "reference")
    return Launch.named(named) if isinstance(named, str) else Launch.command(named)


def engine_words(engine: str | Sequence[str], folder: str = "") -> str | list[str]:
    """`reference` and the name of a class as they are, and anything else as the words of a command."""
    if not isinstance(engine, str):
        return list(engine)
    if engine.lower() == "reference":
        return "reference"
    file, _, name = engine.rpartition(":")
    if (
        file
        and re.fullmatch(r"[\w.]+", name)
        and (" " not in file or os.path.isfile(os.path.join(folder, file)))
    ):
        return engine
    try:
        words = shlex.split(engine, posix=os.name != "nt")
    except ValueError as error:
        raise InputError(f"the command {engine!r} cannot be split into words: {error}") from None
    return words[1:] if words[:1] == ["--"] else words
