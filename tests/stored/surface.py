"""What programs can rely on, read from the product: signatures, flags and the keys of each JSON output."""

import inspect
import json
from pathlib import Path

import pytest
import tablelaw
from click.testing import CliRunner
from tablelaw import pytest_plugin
from tablelaw.cli import COMMANDS, main

RELEASED = json.loads((Path(__file__).parent / "released.json").read_text("utf-8"))
STORED = Path(__file__).parent / "format-1"
GAME, FAULTY = "spite-and-malice", "tests.sample_engines.spite_faults:DiscardLandsElsewhere"
OUTPUTS = {
    "check": f"check {GAME} {FAULTY} --seed 1 --games 2 --save-cases SCRATCH",
    "detect": f"detect {GAME} {FAULTY} --seed 1 --games 2 --save-cases SCRATCH",
    "replay": f"replay {STORED}/cases/seed.yaml tests.sample_engines.spite_faults:RefusalEatsCard",
    "verify": f"verify {STORED}/trace.jsonl",
    "diff": f"diff {GAME} --old tests.sample_engines.spite:Spite --new {FAULTY} --seed 1",
    "rules": f"rules {GAME}",
    "explain option": f"explain {GAME} first_hand",
    "explain clause": f"explain {GAME} sm.hidden",
    "simulate": f"simulate {GAME} --games 6 --profile classic --compare must_play --count turn==0",
    "lint": f"lint {STORED}/rulebooks/{GAME} --games 0",
}


def signatures():
    """Each public callable with its parameters, and each public class with its members."""
    found = {}
    for name in tablelaw.__all__:
        value = getattr(tablelaw, name)
        if inspect.isfunction(value):
            found[name] = parameters(value)
        elif name == "Rules":
            methods = {key: one for key, one in vars(value).items() if inspect.isfunction(one)}
            found |= {f"{name}.{key}": parameters(one) for key, one in methods.items() if key[0] != "_"}
            found[name] = parameters(value)
    return found


def parameters(function):
    """One that may be given by position is named with its place."""
    return [
        f"{at if one.kind == one.POSITIONAL_OR_KEYWORD else '*'} {one.name}"
        + ("" if one.default is one.empty else f"={one.default!r}")
        for at, one in enumerate(inspect.signature(function).parameters.values())
    ]


def flags():
    found = {
        name: [flag for one in main.get_command(None, name).params for flag in one.opts if flag[0] == "-"]
        for name in COMMANDS
    }
    parser = pytest.Parser(_ispytest=True)
    pytest_plugin.pytest_addoption(parser)
    return found | {"pytest": [name for one in parser.getgroup("tablelaw").options for name in one.names()]}


def json_keys(output, scratch):
    words = [word.replace("SCRATCH", str(scratch)) for word in OUTPUTS[output].split()]
    return sorted(set(paths(json.loads(CliRunner().invoke(main, [*words, "--json", "-"]).stdout))))


def paths(data, path=""):
    """Three levels deep, below which stand states and counts that go with the run."""
    if isinstance(data, list):
        for item in data:
            yield from paths(item, path)
    elif isinstance(data, dict) and path.count("/") < 3:
        for key, value in data.items():
            yield f"{path}/{key}"
            if key not in ("untested_reasons", "house", "endings", "move"):
                yield from paths(value, f"{path}/{key}")
