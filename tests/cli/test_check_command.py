"""The command lines of `check` and `detect`."""

import json
import re
import shlex
import sys
from pathlib import Path
from textwrap import dedent
from xml.etree import ElementTree

import pytest
from tablelaw.run.check import check
from tablelaw_reference import InputError

from tests.cli.commands import SPITE, reported, run
from tests.sample_engines.named import OpensWithTwo

ROOT = Path(__file__).parents[2]
FAULTY = "tests.sample_engines.named:OpensWithTwo"
QUICK = ["--seed", "1", "--timeout", "60", "--games", "3"]


@pytest.fixture(autouse=True)
def importable(project, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))


@pytest.mark.slow
def test_a_failure_is_reported_everywhere_and_its_hint_runs():
    done = run("check", SPITE, FAULTY, *QUICK, "--json", "r.json", "--junit", "r.xml", "--html", "r.html")
    failure = json.loads(Path("r.json").read_text())["failures"][0]
    assert (done.exit_code, Path(failure["case"]), failure["steps"]) == (
        1,
        Path("tablelaw-cases/sm.open.yaml"),
        1,
    )
    assert ElementTree.parse("r.xml").find(".//testcase[@name='sm.open']/failure") is not None
    assert "sm.open" in Path("r.html").read_text()
    hint = shlex.split(re.search("Run it again: tablelaw (.*)", done.stdout)[1])
    assert run(*hint).exit_code == 1
    assert run(*hint[:-1], "tests.sample_engines.named:Right").exit_code == 0


@pytest.mark.slow
def test_jobs_change_nothing():
    one, two = (reported("check", SPITE, FAULTY, *QUICK, "--games", 6, "--jobs", jobs)[1] for jobs in (1, 2))
    assert one | {"seconds": 0, "date": 0} == two | {"seconds": 0, "date": 0}


@pytest.mark.slow
def test_what_detect_prints_configures_check():
    engine = "tests.sample_engines.spite_faults:StockOpensPile"
    assert run("check", SPITE, engine, *QUICK).exit_code == 1
    printed = run("detect", SPITE, engine, *QUICK).stdout
    Path("pyproject.toml").write_text(
        dedent(re.search(r"(?s)  \[tool.tablelaw\].*?set\].*?\n\n", printed)[0])
    )
    result = reported("check", *QUICK)[1]
    assert (result["failures"], result["options"]["stock_opens"]) == ([], {"value": True, "source": "set"})


@pytest.mark.slow
def test_a_command_follows_two_dashes():
    serve = [sys.executable, "-m", "tablelaw", "serve", SPITE, "--profile", "classic"]
    result = reported("check", SPITE, *QUICK, "--", *serve)[1]
    assert (result["failures"], result["options"]["must_play"]) == (
        [],
        {"value": False, "source": "declared"},
    )


@pytest.mark.slow
def test_the_configuration_gives_defaults_and_flags_win():
    Path("tablelaw.toml").write_text(
        f'game = "{SPITE}"\nengine = "reference"\nseed = 5\ngames = 1\njunit = "j.xml"'
    )
    assert (reported("check")[1]["seed"], Path("j.xml").exists()) == (5, True)
    assert reported("check", "--seed", 0)[1]["seed"] == 0


def test_the_function_saves_nothing_unless_asked():
    assert check(SPITE, OpensWithTwo, seed=1, fail_fast=True).failures[0].case is None
    assert [path.name for path in Path().iterdir()] == [".git"]


def test_an_instance_is_no_engine():
    with pytest.raises(InputError, match="Pass the class itself"):
        check(SPITE, OpensWithTwo())


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ([], "name the game first"),
        (["reference"], "name the game first"),
        (["spite", "reference"], "Did you mean spite-and-malice"),
        ([SPITE], "no engine is named"),
        ([SPITE, "refrence"], "Did you mean reference"),
        ([SPITE, "node", "engine.js"], "Did you mean -- node engine.js"),
        ([SPITE, "engine.py"], "Did you mean engine.py:Class"),
        ([SPITE, "--"], "command is empty"),
        ([SPITE, "reference", "--", "node"], "both reference and a command"),
        ([SPITE, "reference", "--set", "must_paly=no"], "Did you mean must_play"),
        ([SPITE, "reference", "--games", "0"], "--games"),
        ([SPITE, "reference", "--timeout", "nan"], "timeout"),
        ([SPITE, "reference", "--sed", "1"], "--seed"),
        ([SPITE, "reference", "--cases", "nowhere"], "no such folder"),
        ([SPITE, "reference", "--known-failures", "nowhere"], "no such file"),
        ([SPITE, "reference", "--json", "-", "--junit", "-"], "only one report"),
    ],
)
def test_a_wrong_call(words, told):
    done = run("check", *words)
    assert (done.exit_code, done.stdout, told in done.stderr) == (2, "", True), done.stderr
