"""Check a command's output paths against all that it reads, the configuration included."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from tablelaw.cases.output_paths import Named, check_outputs, inputs_among, outputs_among
from tablelaw.cli.configuration import find_configuration
from tablelaw.engines.naming import AnyEngine
from tablelaw.rulebook import Rulebook


def check_paths(
    flags: Mapping[str, Any],
    books: Sequence[Rulebook] = (),
    engines: Iterable[AnyEngine] = (),
    inputs: Iterable[Named] = (),
) -> None:
    """Every command calls this before its work. `flags` are its arguments by their flags' names."""
    games = list(dict.fromkeys(book.id for book in books))
    outputs = outputs_among(flags)
    if len(games) > 1:
        split = [one for one in outputs if one.name in ("--junit", "--html")]
        outputs = [one for one in outputs if one not in split]
        outputs += [Named(flag, file_of_game(str(path), game)) for flag, path in split for game in games]
    if not outputs:
        return
    configuration = find_configuration()
    configured = {key.replace("-", "_"): value for key, value in configuration.values.items()}
    check_outputs(
        outputs,
        chain(
            inputs,
            inputs_among(flags, books, engines),
            inputs_among(configured, (), [configured["engine"]] if "engine" in configured else []),
            [Named("the configuration", configuration.path)] if configuration.path else [],
        ),
    )


def file_of_game(path: str, game: str) -> str:
    """Where one game's report goes, in a run of several games."""
    return str(Path(path).parent / f"{Path(path).stem}.{game}{Path(path).suffix}")
