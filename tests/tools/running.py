"""Run the command in this process, on copies of the rulebooks with changes planted in them."""

import json
import shutil

from click.testing import CliRunner
from tablelaw.cli import main
from tablelaw.rules.loading import builtin_games

SPITE, MATCH = "spite-and-malice", "match-of-the-century"


def run(*args, typed=None):
    return CliRunner().invoke(main, list(map(str, args)), input=typed, catch_exceptions=False)


def result(*args):
    return json.loads(run(*args, "--json", "-").stdout)


def copy(tmp_path, game=SPITE, examples=True):
    ignore = None if examples else shutil.ignore_patterns("examples")
    return shutil.copytree(builtin_games()[game], tmp_path / "book", ignore=ignore)


def plant(path, old, new):
    """Replace the first `old` in a file."""
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


def line_of(path, text):
    lines = path.read_text("utf-8").splitlines()
    return next(number for number, line in enumerate(lines, 1) if text in line)
