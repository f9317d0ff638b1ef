"""Seeded samples of both benchmarks, through their command lines."""

import pytest
from click.testing import CliRunner

from tests.benchmarks import figures, mutation, soundness
from tests.benchmarks.runs import read_records
from tests.sample_engines.dialects import MATCH, SPITE

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("game", [SPITE, MATCH])]


def run(command, *arguments):
    return CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False)


@pytest.mark.thorough(every=2)
def test_no_sampled_mutant_is_missed(game, tmp_path):
    out = tmp_path / "mutants.jsonl"
    arguments = game, "--sample", 4, "--seed", 1, "--baseline-seconds", 0, "--out", out
    first = run(mutation.main, *arguments)
    records, excuses = read_records(out), figures.read_survivors(game)
    outcomes = [figures.outcome({r["run"]: r}, r["run"], excuses.get(r["id"])) for r in records]
    assert len(outcomes) == 8
    assert figures.FOUND in outcomes
    assert figures.MISSED not in outcomes, first.stdout
    resumed = run(mutation.main, *arguments)
    assert (resumed.stdout, read_records(out)) == (first.stdout, records)


@pytest.mark.thorough(every=2)
def test_a_sampled_correct_engine_conforms(game, tmp_path):
    out = tmp_path / "runs.jsonl"
    result = run(soundness.main, game, "--runs", 1, "--seed", 1, "--out", out)
    assert result.exit_code == 0, result.stdout
    [record] = read_records(out)
    assert record["verdict"] == "conforms" or (record["verdict"] == "inconclusive" and record["untestable"])
