"""An engine that is a Python class, in this process and in a child."""

import io
import json
import sys
from collections import deque

import pytest
from tablelaw.engines import EngineFault, Hello, Launch, class_process
from tablelaw_reference.errors import InputError

from tests.engines.rigs import APPLY, NEW, PATIENCE


class Keeper:
    def __init__(self, **members):
        self.moves = []
        vars(self).update(members)

    def new(self, seed):
        print("dealing", seed)

    def state(self):
        return {"moves": self.moves, "pair": (1, 2), "queue": deque([3])}

    def apply(self, move):
        self.moves.append(move.pop("cards", []))
        return True


def local(**members):
    return Launch.local(lambda: Keeper(**members)).start("game", {})


def test_features_are_looked_up_on_the_instance():
    assert local().hello == Hello("Keeper", frozenset(), {})
    engine = local(seeded=True, legal=lambda: iter([{}]), view=None, options={"size": 2}, name="mine")
    assert engine.hello == Hello("mine", frozenset({"seed", "legal"}), {"size": 2})
    assert engine.ask({"cmd": "legal"}) == {"moves": [{}]}


def test_requests_and_replies_are_plain_copies():
    engine, request = local(), {"cmd": "apply", "move": {"cards": [1]}}
    first = engine.ask(request)
    engine.ask(request)
    assert request["move"] == {"cards": [1]}
    assert first == {"accepted": True, "state": {"moves": [[1]], "pair": [1, 2], "queue": [3]}}


def test_not_implemented_skips():
    assert local(apply=lambda move: NotImplemented).ask(APPLY) == {"skipped": True}


@pytest.mark.slow
def test_numpy_values_are_read():
    numpy = pytest.importorskip("numpy")
    state = [numpy.arange(2), numpy.int8(3), numpy.str_("a")]
    reply = local(apply=lambda move: numpy.False_, state=lambda: state).ask(APPLY)
    assert json.dumps(reply) == '{"accepted": false, "state": [[0, 1], 3, "a"]}'


def test_prints_are_the_log(capsys):
    engine = local()
    for seed in range(100):
        engine.ask({"cmd": "new", "seed": seed})
    assert engine.log() == tuple(f"dealing {seed}" for seed in range(80, 100))
    assert capsys.readouterr().out == ""


def endless():
    state = []
    state.append(state)
    return state


@pytest.mark.parametrize(
    ("members", "clause", "words"),
    [
        ({"apply": lambda move: None}, "engine.protocol", "Return True to accept"),
        ({"apply": lambda move: 1}, "engine.protocol", "type int"),
        ({"apply": lambda move: 1 / 0}, "engine.crash", "ZeroDivisionError"),
        ({"apply": lambda move: sys.exit("\ud800")}, "engine.crash", "SystemExit"),
        ({"state": object}, "engine.protocol", "class object"),
        ({"state": endless}, "engine.protocol", "contains itself"),
        ({"state": lambda: {(0, 1): 2}}, "engine.protocol", "not JSON data"),
        ({"state": lambda: "x" * 2**20}, "engine.protocol", "1 MiB"),
    ],
)
def test_a_fault_is_named_and_a_new_instance_follows(members, clause, words):
    instances = iter([Keeper(**members), Keeper()])
    engine = Launch.local(lambda: next(instances)).start("game", {})
    with pytest.raises(EngineFault, match=words) as caught:
        engine.ask(APPLY)
    assert caught.value.clause == clause
    assert engine.ask(APPLY)["accepted"]


def test_a_class_without_a_needed_method_does_not_start():
    with pytest.raises(InputError, match="has no method state"):
        local(state={})


NOISY = """
import os, sys
from sibling import VALUE
from above import OTHER
print('{"state": "on import"}')
class Noisy:
    def new(self, seed):
        os.write(1, b'{"state": "raw"}\\n')
        print('{"state": "unfinished', end="")
        self.heard = sys.stdin.read()
    def state(self):
        return [VALUE, OTHER, self.heard]
    def apply(self, move):
        return "yes"
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub" / "json.py").write_text(NOISY)
    (tmp_path / "sub" / "sibling.py").write_text("VALUE = 1")
    (tmp_path / "above.py").write_text("OTHER = 2\nclass Engine: pass")
    (tmp_path / "needy.py").write_text("import no_such_library")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_a_child_imports_its_neighbours_and_cannot_disturb_the_protocol(folder):
    with Launch.named("sub/json.py:Noisy").start("game", {}, PATIENCE) as engine:
        assert engine.ask(NEW) == {"state": [1, 2, ""]}
        with pytest.raises(EngineFault) as caught:
            engine.ask(APPLY)
    assert caught.value.clause == "engine.protocol"
    assert caught.value.log == ('{"state": "on import"}', '{"state": "raw"}', '{"state": "unfinished')


def test_a_file_in_a_package_may_import_relatively(folder):
    (folder / "sub" / "json.py").unlink()
    (folder / "sub" / "__init__.py").touch()
    (folder / "sub" / "game.py").write_text(NOISY.replace("from sibling", "from .sibling"))
    with Launch.named("sub/game.py:Noisy").start("game", {}, PATIENCE) as engine:
        assert engine.ask(NEW) == {"state": [1, 2, ""]}


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("above:Engin", "Did you mean Engine"),
        ("abov.py:Engine", "no file abov.py. Did you mean above.py"),
        ("nowhere.at_all:Engine", "no module nowhere.at_all"),
        ("needy:Engine", "No module named 'no_such_library'"),
        ("above:OTHER", "not a class"),
        ("engine.js", "command after --"),
    ],
)
def test_a_wrong_name_gets_a_suggestion(folder, name, words):
    with pytest.raises(InputError, match=words):
        Launch.named(name).start("game", {})


def test_the_host_answers_bad_requests_with_errors_and_goes_on(monkeypatch):
    start = b'{"cmd": "start", "protocol": 1, "game": "g", "options": {"size": 2}}'
    talk = [
        (b'{"cmd": "legal"}', "must be start"),
        (b"nonsense\xff", "not JSON"),
        (b"[" * 5000, "not JSON"),
        (b"[]", "must be a JSON object"),
        (b"x" * 3_000_000, "longer than 1 MiB"),
        (start.replace(b": 1", b": 2"), "must be 1"),
        (b"\n\xef\xbb\xbf" + start + b"\r", '"options":{"size":2}'),
        (b'{"cmd": "nwe"}', "Did you mean new"),
        (b'{"cmd": "new", "seed": "1"}', "an integer"),
        (b'{"cmd": "legal"}', "does not have the feature"),
        (b'{"cmd": "new", "seed": 1}', '{"state":'),
    ]
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"\n".join(line for line, _ in talk))))
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(output := io.BytesIO()))
    class_process.serve(lambda request: Keeper(options=request["options"]))
    for reply, (_, words) in zip(output.getvalue().decode().splitlines(), talk, strict=True):
        assert words in reply
