"""The tutorial's rulebook judges OpenSpiel's engine, and every command works on its folder."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from tablelaw.cli import main

from tests.reference.books import LEDUC, edited

pytestmark = pytest.mark.slow

ADAPTER = f"{LEDUC.parent / 'openspiel_adapter.py'}:Adapter"


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def openspiel():
    pytest.importorskip("pyspiel")
    return ADAPTER


def run(*words, status=0, typed=None):
    done = CliRunner().invoke(main, list(map(str, words)), typed, catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done.stdout


def judged(command, folder, engine, status):
    words = ["--seed", 1, "--games", 40, "--timeout", 60, "--json", "-"]
    return json.loads(run(command, folder, engine, *words, status=status))


def test_openspiel_conforms(openspiel):
    result = judged("check", LEDUC, openspiel, 0)
    assert result["options"]["free_fold"] == {"value": False, "source": "inferred"}
    # OpenSpiel has no way to be asked for a move out of turn, so its adapter skips those.
    assert (
        set(result["untested"]) - {"lp.shuffle", "engine.malformed"}
        == {"lp.turn"}
        == result["skipped"].keys()
    )


@pytest.mark.thorough(every=3)
@pytest.mark.parametrize(
    "old, new, clause",
    [
        ("bet: 4 if", "bet: 3 if", "lp.raise"),
        ("10 if rank_of(seat)", "-1 if rank_of(seat)", "lp.showdown"),
        ("{winner: 1 - player}", "{winner: player}", "lp.fold"),
        ("raises < raise_limit}", "raises < raise_limit or public}", "lp.raise"),
        ("holds: cards, shape: bag}", "holds: cards, shape: bag, visible: nobody}", "lp.hidden"),
    ],
)
def test_openspiel_fails_a_changed_rule(openspiel, tmp_path, old, new, clause):
    result = judged("check", edited(LEDUC, tmp_path / "changed", old, new), openspiel, 1)
    assert {failure["clause"] for failure in result["failures"]} == {clause}
    run("replay", "tablelaw-cases", openspiel, "--timeout", 60, status=1)


def test_detect_finds_a_house_rule(openspiel, tmp_path):
    folder = edited(LEDUC, tmp_path / "changed", "default: 2", "default: 1", "rulings.yaml")
    assert judged("detect", folder, openspiel, 0)["options"]["raise_limit"] == {
        "value": 2,
        "source": "inferred",
    }


def test_replay_and_diff(openspiel):
    run("replay", LEDUC / "examples" / "lp.showdown.yaml", openspiel, "--timeout", 60)
    words = ["diff", LEDUC, "--old", "reference", "--new", openspiel, "--seed", 1, "--timeout", 60]
    assert "folds" in run(*words, status=1)
    run(*words, "--set", "free_fold=false")


def test_the_commands_that_need_no_engine():
    assert "No mistake" in run("lint", LEDUC)
    assert "at most 3 raises" in run("rules", LEDUC, "--set", "raise_limit=3")
    run("rules", LEDUC, "--html", "rules.html")
    assert "lp.showdown" in Path("rules.html").read_text("utf-8")
    assert "player 0 folds" in run("explain", LEDUC, "free_fold")
    run("simulate", LEDUC, "--games", 20, "--seed", 1, "--record", "games.jsonl")
    assert json.loads(run("verify", "games.jsonl", "--json", "-"))["games"] == 20
    assert "player 1 wins" in run("play", LEDUC, "--seed", 1, typed="fold\n").lower()
    assert "stake" in run("init", LEDUC, "--lang", "python", "--output", "-")
    assert judged("check", LEDUC, "reference", 0)["verdict"] == "conforms"
