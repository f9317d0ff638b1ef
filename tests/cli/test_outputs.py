"""What the commands write: no file is lost, and no trouble of the suite's own is blamed on the engine."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
from tablelaw.cases.known_failures_file import KnownFailures, read_known, write_known
from tablelaw.cases.saving import saved
from tablelaw.judge.result import Known
from tablelaw.rules.loading import builtin_games, load_rulebook
from tablelaw.run.check import check
from tablelaw_reference import InputError

from tests.cli.commands import MATCH, SPITE, run
from tests.report.samples import result, stock_opens

STORED = Path(__file__).parents[1] / "stored" / "format-1"
CHECK = f"check {SPITE} reference --games 1 --seed 1"

pytestmark = pytest.mark.usefixtures("project")


@pytest.fixture
def inputs(project):
    Path("cases").mkdir()
    shutil.copy(STORED / "cases" / "position.yaml", "cases")
    shutil.copy(STORED / "trace.jsonl", ".")
    Path("k.yaml").write_text("format: 1\nfailures:\n  - {id: sm.open/x, case: cases/position.yaml}\n")
    Path("tablelaw.toml").write_text("seed = 1\n")
    Path("mine.py").write_text("# The engine.\n")
    Path("link").symlink_to("k.yaml")
    Path("loop").symlink_to("loop")
    Path("here").symlink_to(".")
    os.link("k.yaml", "twin")


def contents():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.mark.parametrize(
    ("line", "told"),
    [
        (f"{CHECK} --json cases", "this is a folder"),
        (f"{CHECK} --html k.yaml/new/r.html", "k.yaml is not a folder"),
        (f"{CHECK} --json loop", "cannot write it"),
        (f"{CHECK} --json {'x' * 300}", "cannot write it"),
        (f"{CHECK} --json=", "empty name"),
        (f"{CHECK} --save-cases k.yaml", "not a folder"),
        (f"{CHECK} --write-known-failures cases", "this is a folder"),
        (f"{CHECK} --json new/r --junit here/new/r", "the same file"),
        (f"{CHECK} --json r --write-known-failures r", "the same file"),
        (f"{CHECK} --json r --junit r/j.xml", "needs it as a folder"),
        (f"{CHECK} --json tablelaw-cases", "the same file"),
        (f"{CHECK} --known-failures k.yaml --json k.yaml", "would replace the list"),
        (f"{CHECK} --known-failures k.yaml --junit link", "would replace k.yaml"),
        (f"{CHECK} --known-failures k.yaml --junit twin", "would replace k.yaml"),
        (f"{CHECK} --known-failures k.yaml --json cases/position.yaml", "a case"),
        (f"{CHECK} --cases cases --json cases/position.yaml", "a case"),
        (f"{CHECK} --save-cases cases --json cases/position.yaml", "a case"),
        (f"{CHECK} --known-failures k.yaml --log link", "would replace k.yaml"),
        (f"{CHECK} --log -", "takes a file"),
        (f"{CHECK} --log r --json r", "the same file"),
        (f"{CHECK} --html tablelaw.toml", "the configuration"),
        (f"detect {SPITE} mine:Engine --json mine.py", "of the engine"),
        (f"check {SPITE} mine.py:Engine --write-known-failures mine.py", "of the engine"),
        (f"check {SPITE} --json mine.py -- python here/mine.py", "of the engine"),
        (f"check {SPITE} --json mine.py -- python -m mine", "of the engine"),
        ("replay cases reference --json cases/position.yaml", "a case"),
        ("verify trace.jsonl --junit trace.jsonl", "a trace"),
        (f"diff {SPITE} --old reference --new mine:Engine --json mine.py", "of the engine"),
        (f"simulate {SPITE} --record r --json r", "the same file"),
        (f"rules {SPITE} --html r --json ./r", "the same file"),
        (f"lint {SPITE} --json tablelaw.toml", "the configuration"),
        (f"explain {SPITE} stock --json tablelaw.toml", "the configuration"),
        (f"ask {MATCH} --from cases/position.yaml --json cases/position.yaml", "a case"),
    ],
)
@pytest.mark.usefixtures("inputs")
def test_an_output_is_refused_before_the_run(line, told):
    before, done = contents(), run(*line.split())
    assert (done.exit_code, done.stdout, told in done.stderr) == (2, "", True), done.stderr
    assert contents() == before


@pytest.mark.usefixtures("inputs")
def test_the_list_that_the_configuration_names_is_safe_from_any_command():
    Path("tablelaw.toml").write_text('known-failures = "k.yaml"\n')
    assert "would replace the list" in run("verify", "trace.jsonl", "--json", "k.yaml").stderr


@pytest.mark.usefixtures("inputs")
def test_the_api_checks_its_paths():
    with pytest.raises(InputError, match="not a folder"):
        check(SPITE, "reference", save_cases="k.yaml")
    with pytest.raises(InputError, match="of the engine"):
        check(SPITE, "mine:Engine", write_known_failures="mine.py")


def own_rulebook(**schema):
    shutil.copytree(builtin_games()[SPITE], "own", ignore=shutil.ignore_patterns("examples"))
    Path("own/state.schema.json").write_text(json.dumps(schema))


@pytest.mark.slow
@pytest.mark.parametrize("command", ["check own reference", "lint own"])
def test_a_rulebook_is_not_replaced(command):
    own_rulebook()
    assert "a file of the rulebook" in run(*command.split(), "--json", "own/rules.yaml").stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("schema", "told"),
    [
        ({"properties": {"phase": {"pattern": r"\p{L}"}}}, "the pattern"),
        ({"properties": {"players": {"items": [{}, {}]}}}, "this is no JSON schema"),
        ({"$ref": "other.json"}, "The schema refers to"),
    ],
)
def test_a_mistake_in_a_state_schema_is_not_the_engines(schema, told):
    own_rulebook(**schema)
    done = run("check", "own", "reference", "--games", 1)
    assert (done.exit_code, f"state.schema.json: {told}" in done.stderr) == (2, True), done.stderr


def test_a_schema_is_read_by_the_draft_that_it_names():
    from tablelaw.schema_errors import problem, read_schema

    schema = {"$schema": "http://json-schema.org/draft-07/schema#", "items": [{"type": "string"}, {}]}
    Path("s.json").write_text(json.dumps(schema))
    assert problem(["a", 1], read_schema("s.json")) is None
    assert problem([1, 1], read_schema("s.json")).startswith("$[0]: expected text")


@pytest.mark.parametrize("error", [MemoryError, RecursionError, KeyError, EOFError, OSError])
@pytest.mark.parametrize(
    ("line", "work"),
    [
        (CHECK, "check.check"),
        (f"detect {SPITE} reference", "check.check"),
        ("verify trace.jsonl", "verify.verify"),
        ("replay cases reference", "replay.read_cases"),
    ],
)
def test_an_error_of_the_suite_is_status_2(monkeypatch, error, line, work):
    def broken(*arguments, **named):
        raise error

    monkeypatch.setattr(f"tablelaw.cli.{work}", broken)
    done = run(*line.split())
    assert (done.exit_code, "says nothing about the engine" in done.stderr) == (2, True)


def process(*words, **how):
    command = [sys.executable, "-m", "tablelaw", *map(str, words)]
    return subprocess.run(command, stderr=subprocess.PIPE, timeout=300, **how)


@pytest.mark.slow
@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("flags", [(), ("--json", "-")])
def test_a_full_disk_on_standard_output_costs_no_file(flags):
    with open("/dev/full", "w") as full:
        done = process("verify", STORED / "trace.jsonl", *flags, "--junit", "r.xml", stdout=full)
    assert (done.returncode, done.stderr) == (
        2,
        b"error: cannot write the output: No space left on device.\n",
    )
    assert ElementTree.parse("r.xml").find(".//testcase") is not None


@pytest.mark.slow
def test_a_closed_pipe_costs_no_file():
    reader, writer = os.pipe()
    os.close(reader)
    done = process("verify", STORED / "trace.jsonl", "--json", "r.json", stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")
    assert json.loads(Path("r.json").read_text())["moves"] > 0


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_one_report_that_cannot_be_written_costs_no_other():
    done = run(
        "verify", STORED / "trace.jsonl", "--json", "r.json", "--junit", "/dev/full", "--html", "r.html"
    )
    assert (done.exit_code, "/dev/full: cannot write it" in done.stderr) == (2, True)
    assert all((done.stdout, Path("r.json").read_text(), Path("r.html").read_text()))


@pytest.mark.slow
def test_a_report_on_standard_output_is_utf_8():
    shutil.copy(STORED / "trace.jsonl", "é♠.jsonl")
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = process("verify", "é♠.jsonl", "--junit", "-", stdout=subprocess.PIPE, env=environment)
    assert ElementTree.fromstring(done.stdout)[0].get("name").endswith("é♠.jsonl")


@pytest.mark.parametrize(
    ("flags", "name"),
    [
        ("", ""),
        ("--profile Classic", "[classic]"),
        ("--set stock_size=20 --set must_play=no", "[must_play=false,stock_size=20]"),
        ("--profile classic --set stock_size=19", "[classic,stock_size=19]"),
    ],
)
def test_junit_names_carry_the_options_that_were_set(flags, name):
    Path("c.yaml").write_text(f"format: 1\ngame: {SPITE}\nclause: sm.deal\nseed: 1\n")
    done = run("replay", "c.yaml", "reference", "--junit", "-", *flags.split())
    suite = ElementTree.fromstring(done.stdout)[0]
    assert suite.get("name") == f"{SPITE}{name}: reference"
    assert {test.get("classname").removesuffix(".properties") for test in suite.iter("testcase")} == {
        SPITE + name
    }


LIST = """\
# The head.
format: 1  # One.
failures:
  # Above b.
  - ID: b\t# Beside b.
    # Above the note.
    note: | # Beside the note.
      # No comment.
      Text.
  - {id: a, note: "nor # this"}  # Beside a.
  # Above the fixed one.
  - fixed
  - old  # Renamed.
# The end.
"""


def test_writing_a_list_again_keeps_its_comments():
    book, path = load_rulebook(SPITE), Path("k.yaml")
    path.write_bytes(LIST.replace("\n", "\r\n").encode("utf-8-sig"))
    b, a, *_ = read_known(path, book).entries
    entries = [a, b._replace(message="long " * 40), Known("new", formerly=("old",))]
    write_known(path, book, KnownFailures(entries))
    text = path.read_text()
    for part in (
        "# The head.\nformat: 2  # One.\n",
        "'nor # this'}  # Beside a.\n",
        "  # Above b.\n  - id: b  # Beside b.\n",
        "    # Above the note.\n    note:",
        "# Beside the note.\n",
        "{id: new}  # Renamed.\n",
        "# The end.\n# On 'fixed', which is no longer listed:\n# Above the fixed one.\n",
    ):
        assert part in text
    assert [entry[:8] for entry in read_known(path, book).entries] == [entry[:8] for entry in entries]
    write_known(path, book, KnownFailures(entries))
    assert path.read_text() == text


@pytest.mark.parametrize("line", ["flaky: yes", "loose: {zones: [hand], rate: 0,25}"])
def test_a_value_in_a_list_is_not_taken_for_another(line):
    Path("k.yaml").write_text(f"format: 1\nfailures:\n  - id: a\n    {line}\n")
    with pytest.raises(InputError, match=rf"k\.yaml:4: failures\[0\]\.{line[:5]}: "):
        read_known("k.yaml", load_rulebook(SPITE))


def test_a_saved_case_is_never_replaced_and_serves_while_it_shows_the_failure():
    def save(message, shown_by_the_old_case):
        found = replace(result(SPITE, replace(stock_opens(), message=message, case=None)), features=("load",))
        failures = [replace(one, symptoms=frozenset([one.id])) for one in found.failures]

        def replay(case):
            return failures if shown_by_the_old_case or not case.path else ()

        return Path(saved(found, "cases", replay).failures[0].case)

    case = save("First.", True)
    text = case.read_text()
    assert save("Second.", True) == case != save("Third.", False)
    assert case.read_text() == text and len(list(case.parent.iterdir())) == 2


@pytest.mark.slow
def test_a_line_of_progress_into_a_closed_pipe_ends_nothing():
    reader, writer = os.pipe()
    os.close(reader)
    code = "from tablelaw.streams import tell; tell('Checking'); print('went on')"
    done = subprocess.run([sys.executable, "-c", code], stdout=subprocess.PIPE, stderr=writer, timeout=300)
    os.close(writer)
    assert (done.returncode, done.stdout) == (0, b"went on\n")


def test_a_slip_in_a_trace_is_not_passed_over():
    head, step, *_ = map(json.loads, (STORED / "trace.jsonl").read_text().splitlines())
    step.pop("accepted", None)

    def verified(**keys):
        Path("t.jsonl").write_text(f"{json.dumps(head)}\n{json.dumps(step | keys)}\n")
        return run("verify", "t.jsonl").output

    assert 'Did you mean "accepted"?' in " ".join(verified(accept=False).split())
    assert "t.jsonl:2: skipped: expected true or false" in verified(skipped="true")
    assert "Did you mean" not in verified(time=1, stats={})


def test_reference_names_the_engine_beside_a_folder_of_that_name():
    Path("reference").mkdir()
    assert run("check", SPITE, "reference", "--games", 1, "--seed", 1).exit_code in (0, 3)
