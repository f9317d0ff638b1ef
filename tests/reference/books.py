"""Small rulebooks for tests, written to a folder as a user would."""

import shutil
from pathlib import Path

from tablelaw.compiled.game import game_for
from tablelaw.rules.loading import load_rulebook
from tablelaw.yaml_json import dump_yaml
from tablelaw_reference import Seeded

LEDUC = Path(__file__).parents[2] / "docs" / "examples" / "leduc"

TOY = {
    "format": 1,
    "id": "toy",
    "title": "Toy",
    "players": 2,
    "kinds": {"cards": {"clause": "c", "attributes": {"rank": {"values": ["A", "B", "10"]}}}},
    "zones": {
        "bag": {"clause": "c", "holds": "cards", "shape": "bag", "visible": "nobody"},
        "heap": {"clause": "c", "holds": "cards", "shape": "pile", "visible": "top"},
        "line": {"clause": "c", "holds": "cards", "shape": "row", "slots": 1},
        "mat": {"clause": "c", "holds": "cards", "shape": "grid", "size": [1, 2]},
        "held": {"clause": "c", "holds": "cards", "shape": "bag", "owner": "player", "visible": "owner"},
    },
    "variables": {
        "turn": {"clause": "c", "type": "seat", "start": 0},
        "n": {"clause": "c", "type": "number", "start": 1},
        "m": {"clause": "c", "type": "number", "start": 2},
        "mood": {"clause": "c", "type": "choice", "values": ["calm", "wild"], "start": "calm"},
        "note": {
            "clause": "c",
            "type": "record",
            "fields": {"card": "cards", "from": "number"},
            "start": None,
        },
    },
    "properties": {"result": "c"},
    "setup": [
        {"clause": "c", "create": ["A", "A", "B"], "to": "bag"},
        {"clause": "c", "create": ["B", "10"], "to": "heap"},
    ],
    "always": [{"clause": "c", "that": "player == turn"}],
    "moves": {"go": {"clause": "c"}},
}


def toy(folder, rulings=None, **sections):
    """The toy rulebook, with some sections of its rules replaced."""
    files = {"rules": TOY | sections, "clauses": {"format": 1, "clauses": {c: {"text": c} for c in "cd"}}}
    if rulings:
        files["rulings"] = {"format": 1, **rulings}
    for name, data in files.items():
        (folder / f"{name}.yaml").write_text(dump_yaml(data), "utf-8")
    return load_rulebook(folder)


def opening(book):
    game = game_for(book)
    return game, game.deal(Seeded(0))[0]


def edited(source, folder, old="", new="", file="rules.yaml"):
    """A copy of a rulebook with one change to its text."""
    shutil.copytree(source, folder, dirs_exist_ok=True)
    text = (folder / file).read_text("utf-8")
    assert old in text
    (folder / file).write_text(text.replace(old, new, 1), "utf-8")
    return folder
