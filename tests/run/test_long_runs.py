"""A time budget, signals, stalls and the log of the traffic."""

import json
import os
import signal
import subprocess
import sys
from itertools import count
from pathlib import Path
from xml.etree import ElementTree

import psutil
import pytest
import tablelaw
from tablelaw import stopping
from tablelaw.report import progress
from tablelaw.report.result_terminal import result_text

from tests.cli.commands import run
from tests.engines.rigs import PATIENCE, ends, eventually, scripted
from tests.sample_engines.dialects import SPITE

ROOT = Path(__file__).parents[2]
slow = pytest.mark.slow


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(ROOT), *sys.path]))


def checked(name, **arguments):
    return tablelaw.check(SPITE, f"tests.run.slow_engines:{name}", profile="classic", seed=1, **arguments)


def started(name, *flags):
    # A test run in the background inherits an ignored SIGINT, which the command would respect.
    code = "import signal, tablelaw.cli; signal.signal(2, signal.default_int_handler); tablelaw.cli.main()"
    words = ["check", SPITE, f"tests.run.slow_engines:{name}", "--profile", "classic", "--seed", "1", *flags]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-c", code, *words], text=True, **pipes)


def stuck_engines():
    return [int(path.stem) for path in Path().glob("*.pid")]


@slow
def test_a_slow_engines_fault_is_found_within_the_budget():
    with started("slow_and_faulty", "--max-time", "20", "--json", "r.json") as process:
        _, errors = process.communicate(timeout=30)
    result = json.loads(Path("r.json").read_text())
    assert (process.returncode, result["partial"]) == (1, False)
    assert [(one["clause"], Path(one["case"]).exists()) for one in result["failures"]] == [("sm.win", True)]
    assert "% after " in errors and any("--max-time" in note for note in result["notes"])


def test_a_budget_too_short_for_a_move_is_inconclusive():
    assert checked("late_once", max_time=0.01).verdict == "inconclusive"


@slow
@pytest.mark.parametrize(("number", "jobs"), [(signal.SIGINT, "1"), (signal.SIGTERM, "2")])
def test_a_signal_leaves_the_partial_result_and_its_cases(number, jobs):
    Path("r.xml").write_text("yesterday")
    flags = ["--timeout", "200", "--jobs", jobs, "--json", "r.json", "--junit", "r.xml"]
    with started("stuck_later", *flags, "--write-known-failures", "k.yaml") as process:
        assert eventually(stuck_engines)
        process.send_signal(number)
        output, errors = process.communicate(timeout=PATIENCE)
    result = json.loads(Path("r.json").read_text())
    assert (process.returncode, result["partial"], result["seed"]) == (128 + number, True, 1)
    assert [(one["clause"], Path(one["case"]).exists()) for one in result["failures"]] == [("sm.deck", True)]
    assert ElementTree.parse("r.xml").find(".//failure") is not None
    assert "FAIL sm.deck" in output and "Traceback" not in errors and not Path("k.yaml").exists()
    assert all(map(ends, stuck_engines()))


@slow
def test_a_stopped_run_of_a_correct_engine_never_conforms():
    with started("late_once", "--json", "r.json", "--junit", "r.xml", "--log", "log") as process:
        assert eventually(lambda: Path("log").exists() and Path("log").stat().st_size > 3_000_000)
        process.terminate()
        process.communicate(timeout=PATIENCE)
    assert (process.returncode, json.loads(Path("r.json").read_text())["verdict"]) == (143, "inconclusive")
    tests = ElementTree.parse("r.xml")
    assert tests.findall(".//failure") + tests.findall(".//error")


@slow
def test_workers_and_engines_end_with_a_killed_run():
    with started("stuck_later", "--timeout", "200", "--jobs", "2") as process:
        assert eventually(stuck_engines)
        family = psutil.Process(process.pid).children(recursive=True)
        process.kill()
        process.communicate(timeout=PATIENCE)
    assert len(family) > 3 and all(ends(child.pid) for child in family)


@slow
@pytest.mark.parametrize("name", ["late_once", "hung_once_with_seed"])
def test_a_time_out_that_does_not_repeat_is_a_note(name):
    result = checked(name, games=2, timeout=0.5, fail_fast=True)
    assert not result.failures and any("--timeout" in note for note in result.notes)


@slow
def test_one_that_cannot_be_tried_again_is_inconclusive_and_is_shown():
    result = checked("hung_once", games=2, timeout=0.5)
    assert result.verdict == "inconclusive" and any("--timeout" in reason for reason in result.reasons)
    assert "UNANSWERED engine.timeout" in result_text(result) and "engine     no answer" in result_text(
        result
    )


@slow
def test_one_that_repeats_fails():
    result = checked("always_hangs", games=3, timeout=0.3)
    assert {failure.clause for failure in result.failures} == {"engine.timeout"}


def test_the_log_has_every_request_with_its_reply():
    Path("log").write_text("yesterday")
    result = tablelaw.check(SPITE, "reference", games=1, seed=1, profile="classic", log="log")
    lines = [json.loads(line) for line in Path("log").read_text().splitlines()]
    assert all("request" in line for line in lines[::2]) and all("reply" in line for line in lines[1::2])
    assert lines[0]["request"]["cmd"] == "start"
    assert sum(line["request"]["cmd"] == "apply" for line in lines[::2]) >= result.moves > 0


def test_requests_are_ascii():
    code = """
    print(json.dumps({"moves": [line.isascii(), json.loads(line)["card"]]}), flush=True)
    """
    with scripted(code).start("game", {}) as engine:
        assert engine.ask({"cmd": "legal", "card": "A♠"})["moves"] == [True, "A♠"]


@pytest.mark.parametrize(("done", "told"), [(200, "about 15 minutes"), (9_000, "")])
def test_only_a_slow_engine_is_told_how_long_it_will_take(monkeypatch, capsys, done, told):
    clock = iter([1.0, 1.0, 6.0, 7.0])
    monkeypatch.setattr(progress, "monotonic", lambda: next(clock))
    update = progress.Progress("Checking", advice="Use --max-time.").update
    for work in (1, done, done + 1):
        update(work, 36_000)
    errors = capsys.readouterr().err
    assert told in errors and errors.count("--max-time") == bool(told)


def test_without_a_terminal_progress_is_a_line_now_and_then(monkeypatch, capsys):
    clock = iter(range(100))
    monkeypatch.setattr(progress, "monotonic", lambda: next(clock))
    with progress.Progress("Checking", 80) as shown:
        for _ in range(80):
            shown.tick()
    assert [line.split()[1] for line in capsys.readouterr().err.splitlines()] == ["12%", "25%", "50%", "87%"]


@pytest.mark.parametrize(
    "words",
    [
        ["verify", ROOT / "tests/run/traces/spite-as-written.jsonl.gz"],
        ["replay", ROOT / "spec/games" / SPITE / "examples", "reference", "--log", "log"],
    ],
    ids=["verify", "replay"],
)
def test_the_other_commands_write_a_partial_result_too(monkeypatch, words):
    def signalling(self, done, total):
        if next(ticks) == 3:
            signal.raise_signal(signal.SIGTERM)

    ticks = count(1)
    monkeypatch.setattr(progress.Progress, "update", signalling)
    assert run(*words, "--json", "r.json").exit_code == 143 and not stopping.signalled()
    result = json.loads(Path("r.json").read_text())
    assert (result["partial"], result["verdict"], result["games"] > 0) == (True, "inconclusive", True)
    assert words[0] == "verify" or '"reply"' in Path("log").read_text()
