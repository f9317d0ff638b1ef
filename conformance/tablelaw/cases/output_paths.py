"""Before a run: refuse an output that cannot be written, or that would replace an input or another output."""

import os
import re
from collections.abc import Hashable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from tablelaw_reference import InputError

from tablelaw.cases.case_format import case_paths
from tablelaw.cases.known_failures_file import cases_listed_in
from tablelaw.engines.engine_argument import AnyEngine, engine_words
from tablelaw.files import AnyPath, check_writable, is_device
from tablelaw.rulebook import Rulebook
from tablelaw.rules.loading import TABLES

CASES = "tablelaw-cases"
_REPORTS = ("json", "junit", "html", "markdown", "output")
_OUTPUTS = (*_REPORTS, "record", "log", "write_known_failures", "save_cases")
_LIST, _CASE = "the list of known failures", "a case"


class Named(NamedTuple):
    """A path, with the flag that gave it or a description of the file for error messages."""

    name: str
    path: AnyPath


def check_outputs(outputs: Iterable[Named], inputs: Iterable[Named]) -> None:
    """Raise InputError for the first output path that cannot be used. The check leaves no files behind."""
    files = []
    for flag, path in outputs:
        if not os.fspath(path):
            raise InputError(f"{flag} is given an empty name.")
        if (flag, path) == ("--log", "-"):
            raise InputError("--log takes a file. Only a report can go to standard output.")
        # The default `--save-cases` folder is not checked, so that a run in a read-only folder goes on, and
        # only warns that its cases were not saved.
        if (flag, path) != ("--save-cases", CASES):
            check_writable(path, folder=flag == "--save-cases")
        if not is_device(path) or os.path.isdir(path):
            files.append(Named(flag, path))
    for one in files:
        for other in files:
            if one is not other:
                _check_apart(one, other)
    written = {_identity(one.path): one for one in files}
    for what, path in inputs if written else ():
        if _identity(path) not in written:
            continue
        one = written[_identity(path)]
        # `--write-known-failures` may name a file that is also an input. That is safe, because the file is
        # read first, and the run stops unless it is a list of known failures.
        if not (one.name == "--write-known-failures" and what in (_LIST, _CASE)):
            which = what if os.fspath(path) == os.fspath(one.path) else f"{path}, {what}"
            raise InputError(f"{one.name} {one.path} would replace {which}. Name another file.")


def _check_apart(one: Named, other: Named) -> None:
    both = f"{one.name} {one.path} and {other.name} {other.path}"
    if _identity(one.path) == _identity(other.path):
        raise InputError(f"{both} are the same file. Each needs one of its own.")
    if one.name != "--save-cases" and Path(os.path.realpath(other.path)).is_relative_to(
        os.path.realpath(one.path)
    ):
        raise InputError(f"{both} clash: the first is a file, and the second needs it as a folder.")


def _identity(path: AnyPath) -> Hashable:
    """Return a key that is equal for any two paths to the same file, which need not exist yet."""
    try:
        status = os.stat(real := os.path.realpath(path))
    except ValueError:
        return None
    except OSError:
        return os.path.normcase(real)
    return status.st_dev, status.st_ino


def outputs_among(flags: Mapping[str, Any]) -> list[Named]:
    """Return the arguments of a command that name a file or a folder to write."""
    # An empty `--save-cases` saves nothing, and a report named "-" goes to standard output.
    nowhere = {"save_cases": ""} | dict.fromkeys(_REPORTS, "-")
    names = [name for name in _OUTPUTS if flags.get(name) not in (None, nowhere.get(name))]
    return [Named(f"--{name.replace('_', '-')}", flags[name]) for name in names]


def inputs_among(
    flags: Mapping[str, Any], books: Iterable[Rulebook] = (), engines: Iterable[AnyEngine] = ()
) -> Iterator[Named]:
    """The files that a command with these arguments reads or relies on."""
    for name in ("known_failures", "write_known_failures"):
        if flags.get(name):
            yield Named(_LIST, flags[name])
            yield from (Named(_CASE, path) for path in cases_listed_in(flags[name]))
    if flags.get("cases"):
        yield from case_files([flags["cases"]])
    if flags.get("save_cases"):
        yield from case_files(Path(flags["save_cases"]).glob("*.yaml"))
    for book in books:
        yield from rulebook_files(book.folder)
        yield from inputs_among({}, [book.parent] if book.parent else [])
    for engine in engines:
        yield from (Named("a file of the engine", path) for path in _engine_files(engine))


def case_files(paths: Iterable[AnyPath]) -> Iterator[Named]:
    for path in paths:
        yield from (Named(_CASE, file) for file in (case_paths(path) if os.path.isdir(path) else [path]))


def rulebook_files(folder: Path) -> Iterator[Named]:
    """Yield the paths of a rulebook's files, even of optional files that do not exist. An output written to
    one of those paths would later be loaded as part of the rulebook."""
    names = [*(f"{table}.yaml" for table in TABLES), "state.schema.json", "move.schema.json"]
    for path in [*(folder / name for name in names), *case_paths(folder / "examples")]:
        yield Named("a file of the rulebook", path)


def _engine_files(engine: AnyEngine) -> list[str]:
    """Return the existing files that are mentioned in the engine's name or command line."""
    if not isinstance(engine, str | list | tuple):
        return []
    named = engine_words(engine) if isinstance(engine, str) else list(map(os.fspath, engine))
    words = (
        [named.rpartition(":")[0]]
        if isinstance(named, str)
        else re.split(r"""[\s="';]+""", " ".join(named)) + named
    )
    return [path for word in words for path in (word, word.replace(".", "/") + ".py") if os.path.isfile(path)]
