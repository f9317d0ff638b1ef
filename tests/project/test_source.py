"""The source knows no game, and the interpreter no suite."""

import re
from pathlib import Path

import pytest
from tablelaw.rules.loading import builtin_games, load_rulebook

ROOT = Path(__file__).parents[2]
SOURCE = sorted([*(ROOT / "reference").rglob("*.py"), *(ROOT / "conformance").rglob("*.py")])
# Words of Python, of the table language or of plain English. They must not stand as strings.
COMMON = {"draw", "pass", "yield", "enter", "lost", "spent", "discard"}


@pytest.mark.parametrize("game", builtin_games())
def test_no_python_file_names_a_game_or_its_clauses_zones_or_moves(game):
    book = load_rulebook(game)
    words = {*book.moves, *(name for name, field in book.fields.items() if field.kind)}
    named = [book.id, book.title, *book.clauses, *words - COMMON]
    pattern = re.compile(rf"(?<![\w.])({'|'.join(map(re.escape, named))})(?![\w-])", re.IGNORECASE)
    # `draw` is also a verb of the table language.
    quoted = re.compile(rf"""["']({"|".join(words & COMMON - {"draw"})})["']""")
    for path in SOURCE:
        text = path.read_text(encoding="utf-8")
        assert not pattern.findall(text) + quoted.findall(text), path


def test_the_interpreter_imports_nothing_from_the_suite():
    for path in (ROOT / "reference").rglob("*.py"):
        assert not re.search(r"(?m)^\s*(from|import) tablelaw\b", path.read_text(encoding="utf-8")), path
