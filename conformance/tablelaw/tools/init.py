"""Write a skeleton adapter for the user to complete, with the game's state and moves in its comments."""

import json
import os
import shlex
from collections.abc import Iterator
from importlib.resources import files
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
from tablelaw_reference import InputError, Move, Reading, Seeded

from tablelaw.compiled.game import Game, game_for
from tablelaw.generate.table_walk import walk_tables
from tablelaw.rulebook import Rulebook
from tablelaw.rules.json_codec import Codec
from tablelaw.rules.variants import schema_path
from tablelaw.text import WIDTH, printable, wrapped
from tablelaw.yaml_json import read_json


class Language(NamedTuple):
    file: str
    suffixes: tuple[str, ...]
    comment: str


LANGUAGES = {
    "python": Language("adapter.py", (".py",), "#"),
    "javascript": Language("adapter.mjs", (".mjs", ".js", ".cjs"), "//"),
    "java": Language("Adapter.java", (".java",), "//"),
    "rust": Language("adapter.rs", (".rs",), "//"),
}

_CARDS_SHOWN = 3
_VISITS = 15_000
_SCHEMA_NODES = 400


def adapter(book: Rulebook, options: Reading, language: str, path: Path) -> str:
    """Return the source of an adapter that declares `options` and is to be saved at `path`."""
    _, suffixes, comment = LANGUAGES[language]
    if path.suffix not in suffixes:
        raise InputError(f"{path}: the name of a {language} adapter must end in {' or '.join(suffixes)}.")
    lines = _guide(book, options, check_command(book, language, path))
    guide = "\n".join(f"{comment} {printable(line)}".rstrip() for line in lines)
    if language == "java":
        # javac reads \u escapes even in comments, and reads source in the machine's own encoding.
        guide = guide.replace("\\u", "\\ u").encode("ascii", "backslashreplace").decode()
    source = (files("tablelaw.tools") / "init_templates" / f"{language}.jinja").read_text(encoding="utf-8")
    template: jinja2.Template = jinja2.Template(
        source, keep_trailing_newline=True, undefined=jinja2.StrictUndefined
    )
    return template.render(guide=guide, options=dict(options), options_json=json.dumps(dict(options)))


def check_command(book: Rulebook, language: str, path: Path) -> str:
    """The shell command that builds the adapter and checks it."""
    # A file name that begins with a dash would be parsed as a command-line flag.
    name = os.path.join(".", path) if str(path).startswith("-") else str(path)
    file, check = shlex.quote(name), f"tablelaw check {shlex.quote(book.reference)}"
    program = shlex.quote(os.path.join(".", path.with_suffix("")))
    commands = {
        "python": f"{check} {shlex.quote(f'{name}:Adapter')}",
        "javascript": f"{check} -- node {file}",
        "java": f"javac {file} && {check} -- java -cp {shlex.quote(str(path.parent))} Adapter",
        "rust": f"rustc -O --edition 2021 --crate-name adapter -o {program} {file} && {check} -- {program}",
    }
    return printable(commands[language])


def _guide(book: Rulebook, options: Reading, command: str) -> Iterator[str]:
    game = game_for(book, options)
    deal = Codec(game.book).write_state(game.deal(Seeded(0))[0])
    yield from (f"Check it against {book.title}:", "", f"  {command}", "")
    yield "A state lists every card, hidden ones too, when the next decision is due. This one is shortened:"
    fields = ",\n   ".join(_state_field(name, value) for name, value in _shortened(deal).items())
    yield from ("", *f"  {{{fields}}}".split("\n"), "")
    yield from _notes(schema_path(book, "state"))
    yield from ("The moves. Refuse an illegal one, and leave the state as it was.", "")
    examples = _example_moves(game)
    for name, move in book.moves.items():
        outline = {"type": name, "player": 0} | dict.fromkeys(move.params, "...")
        yield f"  {_json(examples.get(name, outline))}"
    yield ""
    yield from _notes(schema_path(book, "move"))
    yield f"For the rules: tablelaw rules {shlex.quote(book.reference)}"


def _state_field(name: str, value: Any) -> str:
    if name == "players":
        value = [_shortened(side) for side in value]
    if isinstance(value, list) and len(_json(value)) > WIDTH:
        return f"{_json(name)}: [" + ",".join(f"\n     {_json(item)}" for item in value) + "]"
    return f"{_json(name)}: {_json(value)}"


def _shortened(holder: dict[str, Any]) -> dict[str, Any]:
    def is_cards(value: Any) -> bool:
        return isinstance(value, list) and not any(isinstance(item, list | dict) for item in value)

    return {name: value[-_CARDS_SHOWN:] if is_cards(value) else value for name, value in holder.items()}


def _notes(schema: Path) -> Iterator[str]:
    """Yield a note on each field that the schema file describes, if it exists. No description is repeated."""
    root = read_json(schema) if schema.is_file() else None
    if not isinstance(root, dict):
        return
    notes: dict[str, list[str]] = {}
    said = set()
    for path, node in islice(_fields(root, root, ""), _SCHEMA_NODES):
        sentences = [f"Holds {node['title']}."] if "title" in node else []
        sentences += [str(node["description"])] if "description" in node else []
        new = [sentence for sentence in sentences if sentence not in said]
        said.update(new)
        if isinstance(values := node.get("enum"), list) and any(isinstance(v, str) for v in values):
            new.append(f"One of {', '.join(map(_json, values))}.")
        if path and new:
            notes.setdefault(path, []).extend(new)
    for path, sentences in notes.items():
        yield from wrapped(f"{path}: {' '.join(sentences)}", "  ", 6)
    yield ""


def _fields(node: Any, root: dict[str, Any], path: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield each subschema with the path of the field it describes. Never ends on a recursive schema."""
    if not isinstance(node, dict):
        return
    properties = node["properties"] if isinstance(node.get("properties"), dict) else {}
    if isinstance(tag := properties.get("type"), dict) and "const" in tag:
        path = str(tag["const"])
    yield path, node
    for name, field in properties.items():
        yield from _fields(field, root, f"{path}.{name}" if path else name)
    parts = [node.get("items"), node.get("then")]
    if isinstance(choices := node.get("oneOf"), list):
        parts += choices
    if isinstance(shared := root.get("$defs"), dict):
        parts.append(shared.get(str(node.get("$ref")).removeprefix("#/$defs/")))
    for part in parts:
        yield from _fields(part, root, path)


def _example_moves(game: Game) -> dict[str, dict[str, Any]]:
    """Find one legal move of each type. A type that never comes up is missing."""
    examples: dict[str, Move] = {}
    for visit in islice(walk_tables(game, 0), _VISITS):
        examples = {move[0]: move for move in game.legal(visit.state)} | examples
        if len(examples) == len(game.book.moves):
            break
    return {name: Codec(game.book).write_move(move) for name, move in examples.items()}


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
