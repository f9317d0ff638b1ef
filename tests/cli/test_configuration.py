"""Defaults from tablelaw.toml and pyproject.toml."""

from pathlib import Path

import pytest
from tablelaw.cli.configuration import find_configuration
from tablelaw.cli.shared_flags import chosen
from tablelaw.engines.engine_argument import engine_words
from tablelaw_reference import InputError

SPITE, MATCH = "spite-and-malice", "match-of-the-century"
TABLE = f"""\
[project]
name = "mine"

[tool.tablelaw]
game = "{SPITE}"
seed = 7
known-failures = "known.yaml"

[tool.tablelaw.set]
must_play = false
hand_size = 6
"""


pytestmark = pytest.mark.usefixtures("project")


def write(text, name="pyproject.toml", encoding="utf-8"):
    Path(name).write_bytes(text.encode(encoding))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (TABLE, "utf-8"),
        (TABLE, "utf-8-sig"),
        (TABLE.replace("\n", "\r\n\r\n"), "utf-16"),
        (TABLE.replace("seed", "SEED").replace("tool.", "Tool.").replace("must_play", "Must-Play"), "utf-8"),
        (TABLE.replace("known-", "known_").replace("false", '"no"'), "utf-8"),
    ],
)
@pytest.mark.parametrize("name", ["pyproject.toml", "tablelaw.toml"])
def test_it_is_read_however_it_was_saved(name, text, encoding):
    write(text if name == "pyproject.toml" else text.split('"mine"')[1], name, encoding)
    assert chosen(SPITE, None, [])[1] == {"must_play": False, "hand_size": 6}
    values = find_configuration().values
    assert (values["seed"], values["known-failures"]) == (7, "known.yaml")


def test_flags_win():
    write(TABLE.replace("must_play = false", "must_play = true"))
    options = chosen(SPITE, "classic", ["hand_size=4"])[1]
    assert (options["must_play"], options["hand_size"]) == (False, 4)


@pytest.mark.parametrize("word", ["False", "no", "0", "OFF"])
def test_any_spelling_of_a_truth(word):
    assert chosen(SPITE, None, [f"must_play={word}"])[1] == {"must_play": False}


def test_options_are_for_the_game_that_it_names():
    write(TABLE)
    book, options = chosen(MATCH, None, [])
    assert (options, find_configuration().of(book)) == ({}, {"seed": 7})


def test_paths_are_relative_to_the_file(monkeypatch):
    write('engine = "node engine.js --fast"\ncases = "cases"', "tablelaw.toml")
    write("", "engine.js")
    Path("src").mkdir()
    write("[project]\ndependencies = ['tablelaw']\nbroken", "src/pyproject.toml")
    monkeypatch.chdir("src")
    assert find_configuration().values == {"engine": ["node", "../engine.js", "--fast"], "cases": "../cases"}


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("seed", "sead", '6: unknown key "sead". Did you mean seed'),
        ("seed = 7", 'seed = "7"', "6: seed: expected a whole number"),
        ("seed = 7", "jobs = 0", "6: jobs: expected at least 1, got 0"),
        ("seed = 7", "seed = 7\nSeed = 8", "6: Seed: it is given twice"),
        ("seed = 7", "seed = seven", "6: not valid TOML"),
        ("seed = 7", 'profile = "clasic"', "6: .*Did you mean classic"),
        ("hand_size", "hand_sise", "11: .*Did you mean hand_size"),
        (SPITE, "spite", "5: .*Did you mean spite-and-malice"),
    ],
)
def test_a_mistake_has_its_line(old, new, told):
    write(TABLE.replace(old, new))
    with pytest.raises(InputError, match=f"^pyproject.toml:{told}"):
        chosen(SPITE, None, [])


def test_a_string_is_a_class_or_a_command():
    assert engine_words("games/engine.py:Mine") == "games/engine.py:Mine"
    assert engine_words("python -m host 'my engine' a:B") == ["python", "-m", "host", "my engine", "a:B"]
