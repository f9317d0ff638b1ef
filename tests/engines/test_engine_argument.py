"""A command that is given as one string is split into the words that its writer meant."""

import os
from types import SimpleNamespace

import pytest
from tablelaw.cli.configuration import read_configuration
from tablelaw.engines import engine_argument
from tablelaw.engines.engine_argument import engine_words, launch_of
from tablelaw.rules.loading import load_rulebook
from tablelaw_reference import InputError

COMMANDS = {
    r'"C:\Program Files\node.exe" games\engine.js': [r"C:\Program Files\node.exe", r"games\engine.js"],
    r"node C:\games\new\engine.js": ["node", r"C:\games\new\engine.js"],
    r"node 'C:\my games\engine.js'": ["node", r"C:\my games\engine.js"],
    r"C:\O'Brien\engine.exe \\host\share": [r"C:\O'Brien\engine.exe", r"\\host\share"],
    r'java -cp "C:\my games\" -Dat="D:\a b" Main ""': [
        "java",
        "-cp",
        "C:\\my games\\",
        r"-Dat=D:\a b",
        "Main",
        "",
    ],
    r'-- "C:\my games\engine.exe"': [r"C:\my games\engine.exe"],
}


@pytest.fixture(params=["nt", "posix"])
def system(request, monkeypatch):
    monkeypatch.setattr(engine_argument, "os", SimpleNamespace(name=request.param, path=os.path))
    return request.param


@pytest.mark.parametrize("command", COMMANDS)
def test_a_windows_path_stays_whole(command, system):
    assert list(launch_of(command, load_rulebook("spite-and-malice"), {}).argv) == COMMANDS[command]


def test_a_configuration_keeps_a_windows_path(system, tmp_path):
    command, words = next(iter(COMMANDS.items()))
    (tmp_path / "tablelaw.toml").write_text(f"engine = '{command}'")
    assert read_configuration(str(tmp_path / "tablelaw.toml")).values["engine"] == words


def test_with_no_drive_a_backslash_means_what_it_does_on_the_system(system):
    expected = {"nt": ["run", "my\\", "engine"], "posix": ["run", "my engine"]}
    assert engine_words(r"run my\ engine") == expected[system]


@pytest.mark.parametrize("quote", ["", '"'])
def test_a_class_in_a_windows_path_is_a_class(quote, system):
    assert engine_words(rf"{quote}C:\games\engine.py:Mine{quote}") == r"C:\games\engine.py:Mine"


def test_an_open_quotation_is_refused(system):
    with pytest.raises(InputError, match="No closing quotation"):
        engine_words(r'"C:\Program Files\node.exe engine.js')
