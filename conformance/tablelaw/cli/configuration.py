"""Read the defaults in `tablelaw.toml`, or in `[tool.tablelaw]` of `pyproject.toml`."""

import os
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tablelaw_reference import InputError
from tablelaw_reference.tables import Table

from tablelaw.engines.engine_argument import engine_words
from tablelaw.files import read_text
from tablelaw.option_values import parse_options
from tablelaw.rulebook import Rulebook
from tablelaw.rules.loading import builtin_games, load_rulebook
from tablelaw.rules.options import settings
from tablelaw.rules.wording import short_value
from tablelaw.schema_errors import validate

_PATHS = ("cases", "known-failures", "save-cases", "json", "junit", "html", "log")
MAX_KEY_PARTS = 100
"""The most parts that a TOML key may have (`a.b.c` has three). The parser's time and memory grow with the
square of that number."""
_OF_ONE_GAME = ("game", "engine", "name", "profile", "set", "cases", "known-failures")


@dataclass(frozen=True)
class Configuration:
    """The configured values by flag name. Their paths are rebased to work from the current folder."""

    values: dict[str, Any] = field(default_factory=dict)
    path: str = ""
    text: str = ""

    def where(self, key: str) -> str:
        """The file and line that set a key. It is found by a text search, since tomllib keeps no lines."""
        table = re.search(r"tool\W+tablelaw", self.text, re.IGNORECASE)
        name = "[-_]".join(map(re.escape, re.split("[-_]", key)))
        pattern = re.compile(
            rf"""^[^#\n]*?(?<![\w-])["']?{name}["']? *[=\].]""", re.IGNORECASE | re.MULTILINE
        )
        found = pattern.search(self.text, self.text.rfind("\n", 0, table.start()) + 1 if table else 0)
        return f"{self.path}:{self.text.count(chr(10), 0, found.start()) + 1}" if found else self.path

    def rulebook(self) -> Rulebook | None:
        try:
            return load_rulebook(self.values["game"]) if "game" in self.values else None
        except InputError as error:
            raise InputError(f"{self.where('game')}: {error}") from None

    def of(self, book: Rulebook) -> dict[str, Any]:
        """The values that apply to `book`. Game-specific ones are dropped if the file names another game."""
        named = self.rulebook()
        return {
            k: v for k, v in self.values.items() if not (named and named.id != book.id and k in _OF_ONE_GAME)
        }

    def options(self, book: Rulebook, profile: str | None, sets: Mapping[str, Any]) -> dict[str, Any]:
        """The options from the configuration file and from the flags. The flags take precedence."""
        values, key = self.of(book), "profile"
        try:
            options = {} if profile else _profile(book, values.get("profile"))
            for key, value in values.get("set", {}).items():
                options |= parse_options(book, {key: value})
        except InputError as error:
            hint = "" if "game" in values else " If this file is for another game, name that in its `game`."
            raise InputError(f"{self.where(key)}: {error}{hint}") from None
        return settings(book, None, options | _profile(book, profile) | parse_options(book, sets))

    def run_name(self, book: Rulebook, profile: str | None, sets: Mapping[str, Any]) -> str:
        """A name for the run: the profile, followed by each set option that differs from the profile."""
        name = (profile or self.of(book).get("profile", "")).strip().lower()
        usual, options = _profile(book, name), self.options(book, profile, sets)
        others = [f"{k}={short_value(v)}" for k, v in sorted(options.items()) if (k, v) not in usual.items()]
        return ",".join([name, *others] if name else others)


def _profile(book: Rulebook, name: str | None) -> dict[str, Any]:
    return settings(book, name) if name else {}


def find_configuration() -> Configuration:
    """Find the nearest configuration in the current folder or its parents, up to the repository's root."""
    here = Path.cwd()
    for folder in (here, *here.parents):
        for name in ("tablelaw.toml", "pyproject.toml"):
            if os.path.isfile(folder / name) and (
                found := read_configuration(os.path.relpath(folder / name))
            ):
                return found
        if os.path.exists(folder / ".git"):
            break
    return Configuration()


def read_configuration(path: str) -> Configuration | None:
    """Read a configuration file. Return None for a `pyproject.toml` with no `[tool.tablelaw]` table."""
    text, shared = read_text(path), Path(path).name == "pyproject.toml"
    if shared and not re.search(r"(?im)tool\W{1,5}tablelaw|^ *tablelaw *[.=]", text):
        return None
    if long := re.search(
        rf"""(?m)^[ \t\[]*(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){{{MAX_KEY_PARTS}}}""", text
    ):
        raise InputError(
            f"{path}:{text.count(chr(10), 0, long.start()) + 1}: a key has at most {MAX_KEY_PARTS} parts."
        )
    try:
        data = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        if "4300 digits" in str(error):
            raise InputError(f"{path}: a number has at most 4,300 digits.") from None
        line = re.search(r"at line (\d+)", str(error))
        at = line[1] if line else text.rstrip().count("\n") + 1
        raise InputError(f"{path}:{at}: not valid TOML: {error}.") from None
    source = Configuration({}, path, text)
    ours = _entry(_entry(data, "tool"), "tablelaw")
    if shared and ours is None:
        return None
    if not isinstance(ours, dict | None):
        raise InputError(f"{source.where('tablelaw')}: tool.tablelaw must be a table.")
    outer = [] if shared else [(k, v) for k, v in data.items() if ours is None or k.lower() != "tool"]
    values = Table()
    values.place, values.places = path, {}
    for given, value in [*outer, *(ours or {}).items()]:
        key = given.lower().replace("_", "-")
        if key in values or key == "options":
            problem = (
                "it is given twice." if key in values else "unknown key. Options stand in the table `set`."
            )
            raise InputError(f"{source.where(given)}: {given}: {problem}")
        values[key], values.places[key] = value, source.where(given)
    validate(values, "configuration", path)
    return Configuration({k: _rebased(k, v, os.path.dirname(path)) for k, v in values.items()}, path, text)


def _entry(table: Any, name: str) -> Any:
    return next((v for k, v in table.items() if k.lower() == name), None) if isinstance(table, dict) else None


def _rebased(key: str, value: Any, folder: str) -> Any:
    """Convert a configured value for use. Paths, which are relative to the configuration file's `folder`, are
    made to work from the current folder. `seed`, `games` and `jobs` become integers."""

    if key in ("seed", "games", "jobs"):
        return int(value)

    def moved(word: str) -> str:
        there = os.path.join(folder, word)
        return there if ("." in word or "/" in word) and os.path.exists(there) else word

    if not folder or value == "-":
        return value
    if key in _PATHS or (key == "game" and value.lower() not in builtin_games()):
        return os.path.join(folder, value)
    if key != "engine":
        return value
    engine = engine_words(value, folder)
    if isinstance(engine, list):
        return [moved(word) for word in engine]
    file, colon, name = engine.rpartition(":")
    return f"{moved(file)}{colon}{name}"
