"""The committed vectors are true of the tables and of every correct engine, and catch faulty ones."""

import json
import shutil
import subprocess
import sys
from functools import partial
from random import Random

import pytest
from tablelaw.engines.reference import ReferenceEngine
from tablelaw.option_values import parse_options
from tablelaw.rules.loading import builtin_games, load_rulebook
from tablelaw.schema_errors import validate

from tests.run.checks import ENGINES, named
from tests.sample_engines import fair, match_faults, spite_faults
from tests.sample_engines.dialects import MATCH, OPEN, SPITE, build
from tests.tools.running import run
from tests.tools.vector_runner import FOLDER, ROOT, RUNNER, applies, committed, failing

FILES = {
    game if profile == "as-written" else f"{game}.{profile}": (game, profile)
    for game in builtin_games()
    for profile in load_rulebook(game).profiles
}
every_file = pytest.mark.parametrize("name", FILES)


def readings(name, count):
    """The usual one, then mixes in which every open value has its turn."""
    file, random = committed(name), Random(name)
    usual = ENGINES[file["game"]](**file["options"]).rules
    free = {k: v for k, v in OPEN[file["game"]].items() if k not in file["options"]}
    columns = {k: random.sample((v * count)[:count], count) for k, v in free.items()}
    return [usual, *(usual | {k: v[at] for k, v in columns.items()} for at in range(count))]


def test_there_is_a_file_for_each_profile():
    assert {path.stem for path in FOLDER.glob("*.json")} == set(FILES)


@every_file
def test_a_file_has_one_vector_to_a_line_and_todays_options(name):
    file, (game, profile) = committed(name), FILES[name]
    book, vectors = load_rulebook(game), file["vectors"]
    lines = (FOLDER / f"{name}.json").read_text(encoding="utf-8").splitlines()[2:-1]
    assert [json.loads(line.rstrip(",")) for line in lines] == vectors
    assert 500 < len({vector["id"] for vector in vectors}) == len(vectors) <= 1000
    fixed = {k: one.default for k, one in book.options.items() if len(one.open_values) == 1}
    assert parse_options(book, file["options"]) == fixed | book.profiles[profile].options
    validate(file | {"vectors": vectors[::10]}, "vectors", name)


@pytest.mark.parametrize("name", [name for name in FILES if name.startswith(SPITE)])
def test_a_move_names_no_empty_pile_but_the_first(name):
    for vector in committed(name)["vectors"]:
        state, move = vector["state"], vector["steps"][0]["move"]
        row = state["players"][move["player"]]["discards"] if move["type"] == "discard" else state["centre"]
        assert move.get("to", 0) <= len([pile for pile in row if pile]), vector["id"]


@pytest.mark.slow
@every_file
def test_the_interpreter_passes_every_vector(name):
    file, book = committed(name), load_rulebook(FILES[name][0])
    for at, vector in enumerate(file["vectors"]):
        reading = file["options"] | {k: values[at % len(values)] for k, values in vector["needs"].items()}
        make = partial(ReferenceEngine, book, parse_options(book, reading), plain=True)
        assert list(failing(file | {"vectors": [vector]}, make, reading)) == []


@pytest.mark.slow
@pytest.mark.thorough
@every_file
def test_a_file_is_what_the_command_writes(name):
    game, profile = FILES[name]
    assert json.loads(run("vectors", game, "--profile", profile).stdout) == committed(name)


@every_file
def test_an_independent_engine_passes_under_every_open_value(name):
    file = committed(name)
    game = file["game"]
    dialects = [{}, {"shuffle_bags": True, "omit_passes": True, "extra_fields": True, "untidy_end": True}]
    dialects[1] |= {"drop_empty": True, "omit_aside": True} if game == SPITE else {}
    for at, reading in enumerate(readings(name, 8 if game == MATCH else 3)):
        # The eight readings of `draw` share few positions, so one of them gets only its own share of a file.
        fewest = 50 if name == MATCH and reading["draw"] != "never" else 300
        assert sum(applies(vector, reading) for vector in file["vectors"]) > fewest
        make = partial(build, game, reading, features=("load",), first_deal=at, **dialects[at % 2])
        found = failing(file, make, reading)
        assert [(vector["id"], why) for vector, why in found] == []


@pytest.mark.parametrize(
    "game, engine",
    [
        (MATCH, fair.OwnStartSquares),
        (MATCH, fair.YieldsByItself),
        (MATCH, fair.PressesWhileItHasPower),
        (MATCH, fair.SurprisesWithACard),
        (MATCH, fair.PressesOnlyAfterACard),
        (SPITE, fair.RefillsBeforeAPileReturns),
    ],
    ids=named,
)
def test_an_engine_that_settles_a_silence_otherwise_fails_only_conventions(game, engine):
    found = [vector for vector, _ in failing(committed(game), engine, engine().rules)]
    assert found and [vector["id"] for vector in found if not vector["convention"]] == []


@pytest.mark.parametrize(
    "game, fault",
    [(SPITE, spite_faults.BuriedTwinRemoved), (MATCH, match_faults.AttackerWinsTies)],
    ids=named,
)
def test_a_faulty_engine_fails_more_than_conventions(game, fault):
    assert any(not vector["convention"] for vector, _ in failing(committed(game), fault, fault().rules))


@pytest.mark.slow
def test_the_vectors_of_another_rulebook_hold_on_its_tables():
    book = load_rulebook(ROOT / "docs" / "examples" / "leduc")
    file = json.loads(run("vectors", book.folder).stdout)
    make = partial(ReferenceEngine, book, {})
    assert len(file["vectors"]) > 20 and list(failing(file, make, book.defaults)) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    "engine, status", [("spite import Spite", 0), ("spite_faults import BuriedTwinRemoved", 1)]
)
def test_the_runner_for_pytest(engine, status, tmp_path):
    for path in (RUNNER, FOLDER / f"{SPITE}.json"):
        shutil.copy(path, tmp_path)
    (tmp_path / "adapter.py").write_text(
        f"import sys\nsys.path.append({str(ROOT)!r})\nfrom tests.sample_engines.{engine} as Adapter"
    )
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:tablelaw", "-p", "no:hypothesispytest"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == status, done.stdout
    assert ("state.players[" in done.stdout and ": expected [" in done.stdout) == bool(status)


@pytest.mark.slow
@pytest.mark.parametrize("flags, status", [([], 0), (["--lose-piles"], 1)])
def test_the_runner_for_node(flags, status):
    done = subprocess.run(
        ["node", ROOT / "docs/examples/vectors.test.mjs", *flags], capture_output=True, text=True
    )
    assert done.returncode == status, done.stdout[-2000:]
    assert ("sm.complete: " in done.stdout and "state.draw: expected [" in done.stdout) == bool(status)
