"""Edges of the commands and the readers that real use has met."""

import json
import os
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path
from random import Random

import pytest
import tablelaw
from tablelaw.cases.case_format import read_case
from tablelaw.tools.simulate.statistics import student, student_test
from tablelaw.yaml_json import read_json, read_yaml

from tests.cli.commands import MATCH, SPITE, run
from tests.reference.books import toy
from tests.sample_engines.match import Match

pytestmark = pytest.mark.usefixtures("project")


def test_json_may_break_a_line_before_a_colon():
    Path("a.json").write_text('{"a"\n  : {"b"\n: [1]}}')
    assert read_json("a.json") == read_yaml("a.json") == {"a": {"b": [1]}}


def test_an_empty_about_is_none(project):
    Path("c.yaml").write_text(f"format: 1\ngame: {SPITE}\nclause: sm.deal\nabout:\nseed: 1\n")
    assert read_case("c.yaml").about == toy(project, about=None).about == ""


@pytest.mark.parametrize(
    "name, text, command, told",
    [
        ("tablelaw.toml", "a." * 50_000 + "b = 1", ["check"], "tablelaw.toml:1: a key has at most 100 parts"),
        ("tablelaw.toml", "seed = " + "9" * 5_000, ["check"], "at most 4,300 digits"),
        ("t.jsonl", '{"game": ' + "[" * 70 + "]" * 70 + "}", ["verify", "t.jsonl"], "t.jsonl:1: the nesting"),
        ("c.yaml", "a: " + "[" * 5_000 + "]" * 5_000, ["replay", "c.yaml", "reference"], "limit of 64"),
        ("c.yaml", "- " * 5_000 + "a", ["replay", "c.yaml", "reference"], "limit of 64"),
    ],
    ids=["dotted key", "long number", "deep trace", "deep brackets", "deep lists"],
)
def test_a_refusal_names_its_limit(name, text, command, told):
    Path(name).write_text(text)
    done = run(*command)
    assert done.exit_code == 2 and told in done.stderr


def test_too_many_conditions_are_refused_with_the_limit(project):
    rows = [{"clause": "c", "that": f"n != {number}"} for number in range(120)]
    with pytest.raises(tablelaw.InputError, match="45 to 90 conditions"):
        toy(project, moves={"go": {"clause": "c", "require": rows}})


def test_help_into_a_closed_pipe_is_no_failure_of_an_engine():
    read, write = os.pipe()
    os.close(read)
    assert subprocess.run([sys.executable, "-m", "tablelaw", "--help"], stdout=write).returncode == 141
    os.close(write)


def test_a_seed_that_was_picked_is_told_at_the_start():
    done = run("check", SPITE, "reference", "--games", 1, "--json", "-")
    assert done.stderr.splitlines()[0] == f"Checking with --seed {json.loads(done.stdout)['seed']}"


def test_the_library_gives_the_signals_back(monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[2])
    before = signal.signal(signal.SIGTERM, signal.SIG_DFL)
    try:
        tablelaw.check(SPITE, "tests.sample_engines.spite:Spite", games=1, seed=1)
        assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL
    finally:
        signal.signal(signal.SIGTERM, before)


def test_the_p_of_a_length_agrees_with_its_interval():
    random = Random(0)
    samples = [[random.randint(-4, 8) for _ in range(random.randint(5, 20))] for _ in range(200)]
    apart = [not student(one).low <= 0 <= student(one).high for one in samples]
    assert [student_test(one) < 0.05 for one in samples] == apart and 20 < sum(apart) < 180
    assert (
        "+0.0 to +0.0"
        not in run("simulate", SPITE, "--games", 6, "--max-moves", 20, "--compare", "short_draw").stdout
    )


@pytest.mark.parametrize("size", [{"files": 4, "rows": 4}, {"files": 10, "rows": 12}], ids=["small", "large"])
def test_the_examples_run_on_a_board_of_another_size(size):
    result = tablelaw.check(MATCH, partial(Match, **size), games=1, seed=1)
    [ran] = [int(note.split()[1]) for note in result.notes if note.startswith("Ran ")]
    assert ran > 50 and not result.findings
