"""The pytest plugin, in a pytest of its own."""

import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.cli.commands import SPITE

ROOT = Path(__file__).parents[2]
FILE = f"""\
from tablelaw import clause_tests
from tests.sample_engines import named as engines
test_rules = clause_tests("{SPITE}", engines.{{}}, seed=1, {{}})
"""

pytestmark = [pytest.mark.usefixtures("project"), pytest.mark.slow]


def outcomes(*words, source=None):
    """The exit status, and how each test ended."""
    if source:
        Path("test_mine.py").write_text(source)
    environment = {k: v for k, v in os.environ.items() if not k.startswith("PYTEST")} | {
        "PYTHONPATH": str(ROOT)
    }
    command = [sys.executable, "-m", "pytest", "--junitxml=out.xml", "--basetemp=temporary", *words]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=600)
    ends = {}
    for test in ElementTree.parse("out.xml").iter("testcase"):
        name = test.get("name").removeprefix("test_rules[").removesuffix("]")
        ends[name] = next((f"{end.tag}: {end.text}" for end in test), "passed")
    return done.returncode, ends


def test_three_lines_give_a_test_for_each_clause():
    status, ends = outcomes(source=FILE.format("OpensWithTwo", "games=3"))
    failed = {name for name, end in ends.items() if end.startswith("failure")}
    assert (status, failed, ends["engine"]) == (1, {"sm.open", "verdict"}, "passed")
    assert "FAIL sm.open" in ends["sm.open"]
    assert ends["sm.stock-opens"].startswith("skipped")


def test_an_inconclusive_run_does_not_pass():
    status, ends = outcomes(source=FILE.format("NeverRefuses", "games=1"))
    assert [name for name, end in ends.items() if end.startswith("failure")] == ["verdict"]
    assert (status, "INCONCLUSIVE" in ends["verdict"]) == (1, True)


def test_under_xdist_one_worker_explores():
    flags = [
        "--tablelaw-game",
        SPITE,
        "--tablelaw-engine",
        "tests.sample_engines.named:Logged",
        "--tablelaw-timeout=60",
    ]
    flags += ["--tablelaw-profile=classic", "--tablelaw-seed=1", "--tablelaw-games=6"]
    status, ends = outcomes("-n", "2", *flags)
    assert (status, ends["verdict"], len(ends) > 24) == (0, "passed", True)
    assert len(set(Path("workers.log").read_text().split())) == 1


def test_known_failures_are_expected_and_the_configuration_names_the_engine():
    from tablelaw.run.check import check

    from tests.sample_engines.named import OpensWithTwo

    check(SPITE, OpensWithTwo, seed=1, games=3, write_known_failures="known.yaml")
    Path("tablelaw.toml").write_text(
        f'game = "{SPITE}"\nengine = "tests.sample_engines.named:OpensWithTwo"\n'
        'seed = 1\ngames = 3\ntimeout = 60\nknown-failures = "known.yaml"'
    )
    status, ends = outcomes("--tablelaw", "-k", "sm.open or verdict")
    assert (status, ends["sm.open"][:7], ends["verdict"]) == (0, "skipped", "passed")


def test_a_project_that_does_not_use_it_imports_only_its_options():
    source = (
        "import sys\ndef test_it():\n"
        "    ours = sorted(name for name in sys.modules if name.startswith('tablelaw'))\n"
        "    assert ours == ['tablelaw', 'tablelaw.pytest_plugin']"
    )
    assert outcomes(source=source) == (0, {"test_it": "passed"})


def test_a_check_that_cannot_run_fails_whatever_is_selected():
    status, ends = outcomes("--tablelaw-game", SPITE, "--tablelaw-engine", "nosuchprog", "-k", "sm.")
    assert (status, "did not start" in ends["sm.open"]) == (1, True)


def test_an_inconclusive_run_does_not_pass_without_its_verdict():
    status, ends = outcomes("-k", "sm.", source=FILE.format("NeverRefuses", "games=1"))
    assert (status, "verdict" in ends, "INCONCLUSIVE" in ends["sm.stock-opens"]) == (1, False, True)


def test_a_printed_id_can_be_given_back():
    Path("test_other.py").write_text("def test_other(): pass")
    Path("tablelaw.toml").write_text(f'game = "{SPITE}"\nengine = "reference"\nseed = 1\ngames = 1')
    ids = "tablelaw::sm.deal", "../tablelaw::property:conservation"
    status, ends = outcomes(*ids)
    assert (status, list(ends), ends["sm.deal"]) == (0, ["sm.deal", "property:conservation"], "passed")
