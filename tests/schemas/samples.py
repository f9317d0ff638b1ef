"""Each schema, with data from the product that fits it and corrupt data that does not."""

import json
import shutil
import tomllib
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from tablelaw.compiled.game import game_for
from tablelaw.engines.launch import Launch
from tablelaw.engines.reference import ReferenceEngine
from tablelaw.generate.table_walk import walk_tables
from tablelaw.rules.json_codec import Codec
from tablelaw.rules.loading import builtin_games, load_rulebook
from tablelaw.tools.lint.schema_writing import write_missing_schemas
from tablelaw.yaml_json import plain, read_yaml

from tests.reference.books import toy
from tests.tools.running import SPITE, result
from tests.tools.shedding import shedding

ROOT = Path(__file__).parents[2]
STORED = ROOT / "tests/stored/format-1"
FOLDERS = [*map(Path, map(str, builtin_games().values())), ROOT / "docs/examples/leduc"]


class Samples(NamedTuple):
    schema: dict
    right: list
    wrong: list


def read(path):
    return json.loads(path.read_text("utf-8"))


def packaged(name):
    return read(ROOT / "spec/schemas" / f"{name}.schema.json")


def without(data, key):
    return {name: value for name, value in data.items() if name != key}


def yaml_files(paths):
    return [plain(read_yaml(path)) for path in paths]


def all_samples(scratch):
    """By a name for the schema. `scratch` takes the rulebooks whose schemas are written afresh."""
    found = {name: Samples(packaged(name), right, wrong) for name, right, wrong in documents()}
    for folder in FOLDERS:
        found |= of_game(folder.name, load_rulebook(folder))
    for book in bare_rulebooks(scratch):
        write_missing_schemas(book)
        for name, samples in of_game(f"written-{book.id}", book).items():
            samples.schema["$id"] += ":written"
            found[name] = samples
    return found


def bare_rulebooks(scratch):
    for name in ("toy", "shedding"):
        (scratch / name).mkdir()
    shedding(scratch / "shedding")
    yield toy(scratch / "toy")
    yield load_rulebook(scratch / "shedding")
    for folder in FOLDERS:
        copy = scratch / folder.name
        shutil.copytree(folder, copy, ignore=shutil.ignore_patterns("*.json", "examples"))
        yield load_rulebook(copy)


def of_game(name, book):
    codec, visits = Codec(book), list(islice(walk_tables(game_for(book), 0), 300))
    states = [codec.write_state(visit.state) for visit in visits[::60]]
    moves = list({visit.move[0]: codec.write_move(visit.move) for visit in visits if visit.move}.values())
    first, move = states[0], moves[0]
    finished = first | {"result": {"winner": 0}}
    wrong_states = [
        without(first, "turn"),
        without(first, "result"),
        first | {"turn": "0"},
        first | {"turn": None},
        first | {"turn": 99},
        first | {"players": [{}, {}]},
        first | {"result": {"winner": "me"}},
    ]
    wrong_moves = [move | {"type": "no-such-move"}, move | {"player": "0"}, without(move, "player")]
    wrong_moves += [without(one, "card") for one in moves if "card" in one]
    return {
        f"{name}-state": Samples(
            read(book.folder / "state.schema.json"),
            [*states, finished, finished | {"turn": None}, first | {"clock": 3}],
            wrong_states,
        ),
        f"{name}-move": Samples(read(book.folder / "move.schema.json"), moves, wrong_moves),
    }


def exchanges():
    with Launch.local(lambda: ReferenceEngine(load_rulebook(SPITE))).start(SPITE, {}) as engine:
        found = []

        def ask(cmd, **fields):
            found.append({"request": {"cmd": cmd, **fields}, "reply": engine.ask({"cmd": cmd, **fields})})
            return found[-1]["reply"]

        ask("start", protocol=1, game=SPITE, options={})
        ask("load", state=ask("new", seed=7)["state"])
        ask("view", player=0)
        ask("apply", move=ask("legal")["moves"][0])
    return found


def documents():
    *others, applied = exchanges()
    replies = [{"skipped": True}, {"error": "No.", "clause": "engine.protocol"}]
    yield (
        "protocol",
        [*others, applied, *(applied | {"reply": reply} for reply in replies)],
        [
            without(applied, "reply"),
            applied | {"reply": {"accepted": "yes", "state": {}}},
            applied | {"request": {"cmd": "new"}},
            *(exchange | {"reply": {}} for exchange in others),
        ],
    )

    report = result("verify", ROOT / "tests/run/traces/small/king-refused-centre-piles.jsonl")
    [failure, *_] = report["failures"]
    yield (
        "report",
        [report, without(report, "partial"), report | {"partial": True}],
        [
            report | {"verdict": "passes"},
            report | {"partial": "no"},
            report | {"failures": [without(failure, "clause")]},
        ],
    )

    cases = yaml_files([*sorted(STORED.glob("cases/*")), *sorted(ROOT.glob("spec/games/*/examples/*"))[::10]])
    corrupt = [{"seed": "1"}, {"moevs": []}, {"moves": [{"accepted": True}]}, {"moves": [{"move": {}}]}]
    yield "case", cases, [cases[0] | change for change in corrupt]

    start, step, *_ = map(json.loads, (STORED / "trace.jsonl").read_text("utf-8").splitlines())
    yield "trace", [start, step], [without(start, "state"), without(step, "move"), step | {"accepted": 1}]

    vectors = json.loads((ROOT / "conformance/vectors/spite-and-malice.json").read_text("utf-8"))
    vectors["vectors"] = [first := vectors["vectors"][0]]
    yield "vectors", [vectors], [without(vectors, "shapes"), vectors | {"vectors": [without(first, "steps")]}]

    [known] = yaml_files([STORED / "known-failures.yaml"])
    yield "known-failures", [known, known | {"failures": ["sm.*"]}], [known | {"failures": [{"note": "x"}]}]

    settings = tomllib.loads((STORED / "tablelaw.toml").read_text("utf-8"))
    yield "configuration", [settings, {"max-time": 0.5}], [settings | {"games": "9"}, {"gmaes": 9}]

    for name in ("rules", "clauses", "rulings", "hints"):
        tables = yaml_files(path for folder in FOLDERS for path in folder.glob(f"{name}.yaml"))
        yield name, tables, [tables[0] | {"format": 2}, tables[0] | {"nonsense": 1}]
