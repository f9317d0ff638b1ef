"""The jobs that the manual offers to paste call the product as it is, and keep what it writes."""

import shlex

import pytest
import yaml
from tablelaw.cases.output_paths import CASES
from tablelaw.cli import check

from tests.docs.test_docs import ROOT, blocks

GITHUB, GITLAB = (yaml.safe_load(text) for _, text in blocks(ROOT / "docs" / "guide.md", "yaml"))


def github():
    steps = GITHUB["jobs"]["tablelaw"]["steps"]
    return steps[-2]["run"], steps[-1]["with"]["path"].split()


def gitlab():
    job = GITLAB["tablelaw"]
    return job["script"][-1], [*job["artifacts"]["paths"], job["artifacts"]["reports"]["junit"]]


@pytest.mark.parametrize("job", [github, gitlab])
def test_a_job_has_a_time_budget_and_keeps_every_report(job):
    command, kept = job()
    program, name, *words = shlex.split(command)
    flags = check.command.make_context(name, words).params
    assert (program, name, flags["argv"]) == ("tablelaw", "check", ["node", "engine.js"])
    assert flags["max_time"]
    assert set(kept) == {flags["junit"], flags["html"], f"{CASES}/"}
