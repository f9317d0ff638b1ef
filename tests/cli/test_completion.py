"""The Tab key offers games, options, profiles and clauses."""

import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from tablelaw.cli import COMMANDS, main
from tablelaw.rules.loading import builtin_games, load_rulebook

GAME = "spite-and-malice"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / ".git").mkdir()
    monkeypatch.chdir(tmp_path)


def offered(line, shell="bash"):
    """What is offered at the end of the line, which is cut into words as the shell cuts it."""
    words = ["tablelaw", *(line.replace("=", " = ") if shell == "bash" else line).split()]
    place = len(words) - (not line.endswith(" "))
    asked = {
        "_TABLELAW_COMPLETE": f"{shell}_complete",
        "COMP_WORDS": " ".join(words),
        "COMP_CWORD": str(place),
    }
    done = CliRunner().invoke(main, prog_name="tablelaw", env=asked)
    assert (done.exit_code, done.stderr) == (0, "")
    lines = done.stdout.splitlines()
    return lines[1::3] if shell == "zsh" else [one[6:] for one in lines if one.startswith("plain,")]


@pytest.mark.parametrize("command", sorted({*COMMANDS} - {"compare"}))
def test_every_command_offers_games_profiles_and_options(command):
    start = f"{command} --game" if command in ("replay", "verify") else command
    assert offered(f"{start} ") == list(builtin_games())
    assert offered(f"{start} {GAME} --profile ") == list(load_rulebook(GAME).profiles)
    assert offered(f"{start} {GAME} --set must_play=") == ["true", "false"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (f"check {GAME} --set must_play=", ["true", "false"]),
        (f"check {GAME} --set must_play=f", ["false"]),
        (f"check {GAME} --set=must_play=f", ["false"]),
        (f"check {GAME} --set=ace_r", ["ace_rank=low", "ace_rank=high", "ace_rank=below-king"]),
        (f"check {GAME} --set stock_si", ["stock_size=", "stock_size=20"]),
        ("check --set must_play=true sp", [GAME]),
        ("check --set must_play=f", ["false"]),
        ("replay case.yaml --set must_play=f", ["false"]),
        (f"explain {GAME} sm.must", ["sm.must-play"]),
        (f"explain {GAME} ace_r", ["ace_rank"]),
        (f"simulate {GAME} --compare ace_r", ["ace_rank"]),
        ("rules match-of-the-century --set must_play", []),
        ("rules no-such-game --set ", []),
        (f"check {GAME} ", []),
        ("check -- ", []),
    ],
)
def test_what_bash_is_offered(line, words):
    assert offered(line) == words


def test_zsh_is_offered_the_whole_setting():
    assert offered(f"check {GAME} --set must_play=f", "zsh") == ["must_play=false"]


def test_the_game_may_be_a_folder_or_come_from_the_configuration():
    shutil.copytree(Path(__file__).parents[2] / "docs" / "examples" / "leduc", "mine")
    book = load_rulebook("mine")
    assert offered("explain mine ") == [*book.clauses, *book.options]
    Path("tablelaw.toml").write_text('game = "mine"')
    assert offered("check --profile ") == list(book.profiles)
