"""Check that a command's output paths do not overwrite any of its inputs, including the configuration."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from tablelaw.cases.output_paths import Named, check_outputs, inputs_among, outputs_among
from tablelaw.cli.configuration import find_configuration
from tablelaw.engines.engine_argument import AnyEngine
from tablelaw.rulebook import Rulebook


def check_paths(
    flags: Mapping[str, Any],
    books: Sequence[Rulebook] = (),
    engines: Iterable[AnyEngine] = (),
    inputs: Iterable[Named] = (),
) -> None:
    """Raise if an output cannot be written or would overwrite an input. `flags` maps flag names to values."""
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
