"""An engine in a process, over both kinds of pipes."""

import pickle
import sys

import pytest
from tablelaw.engines import EngineFault, Hello, Launch, launch, pipes
from tablelaw_reference.errors import InputError

from tests.engines.rigs import APPLY, NEW, PATIENCE, ends, eventually, scripted


@pytest.fixture(params=[pipes.Polled, pipes.Threaded])
def start(request, monkeypatch):
    monkeypatch.setattr(pipes, "connect", request.param)
    engines = []

    def start(*code, timeout=PATIENCE, **blocks):
        engines.append(scripted(*code, **blocks).start("game", {"size": 3}, timeout))
        return engines[-1]

    yield start
    for engine in engines:
        engine.close()


def fault_of(engine, request=APPLY):
    with pytest.raises(EngineFault) as caught:
        engine.ask(request)
    return caught.value


def test_the_hello_is_read(start):
    engine = start(
        start="say({'protocol': 1, 'name': request['game'] + '\\x1b[2J', 'options': request['options'],"
        " 'features': ['load', 'fly']})"
    )
    assert engine.hello == Hello("game", frozenset({"load"}), {"size": 3})


def test_a_log_a_bom_and_crlf_do_not_disturb_a_reply(start):
    engine = start(r"""
        say(b'hello \xff\x07\n{"level": 1}\n[1]\n{broken\n' + b'x' * 3_000_000 + b'\n')
        say(b'\xef\xbb\xbf{"accepted": true, "state": 1}\r\n')
    """)
    assert engine.ask(APPLY) == {"accepted": True, "state": 1}
    assert engine.log() == ("hello \ufffd", '{"level": 1}', "[1]", "{broken", "x" * 400 + "...")


def test_large_messages_and_much_error_output_do_not_deadlock(start):
    engine = start("sys.stderr.write('noise\\n' * 100_000); say({'state': request['state']})")
    state = ["x" * 900_000]
    assert engine.ask({"cmd": "load", "state": state}) == {"state": state}


@pytest.mark.parametrize(
    ("code", "clause", "words"),
    [
        ("say({'error': 'no \\x1b[31mluck'})", "engine.crash", "apply failed: no luck"),
        ("sys.exit(3)", "engine.crash", "exited with status 3"),
        ("os.kill(os.getpid(), 9)", "engine.crash", "signal 9"),
        ("sleeper(); sys.exit(0)", "engine.crash", "exited with status 0"),
        ("say({'accepted': 1, 'state': 1})", "engine.protocol", '"accepted" must be true or false'),
        ("say({'state': 'x' * 2**20})", "engine.protocol", "1 MiB"),
        ("say(b'{\"state\": \"')\nwhile 1: say(b'x' * 9999)", "engine.protocol", "1 MiB"),
        ("say(b'{\"state\": ' + b'[' * 99999 + b'\\n')", "engine.protocol", "nested"),
        ('say(b\'{"state": "\\xff"}\\n\')', "engine.protocol", "UTF-8"),
    ],
)
def test_a_fault_is_named_and_a_fresh_engine_follows(start, code, clause, words):
    engine = start("print('last words', file=sys.stderr, flush=True)\n" + code)
    first = engine.ask(NEW)["state"]["pid"]
    fault = fault_of(engine)
    assert (fault.clause, "last words" in fault.log) == (clause, True)
    assert words in fault.message
    assert ends(first)
    assert engine.ask(NEW)["state"]["pid"] != first


@pytest.mark.parametrize(
    "code",
    [
        "time.sleep(300)",
        "while 1: say(b'chatter\\n' * 999)",
        "while 1: say(b'x' * 9999)",
        "while 1: sys.stderr.write('x' * 9999)",
    ],
)
def test_a_hang_or_a_flood_times_out(start, code):
    fault = fault_of(start(code, timeout=0.2))
    assert fault.clause == "engine.timeout"
    assert sum(map(len, fault.log)) < 10_000


def test_an_engine_that_never_reads_times_out(start):
    engine = start(start="say({'protocol': 1}); time.sleep(300)", timeout=0.2)
    assert fault_of(engine, {"cmd": "load", "state": "x" * 900_000}).clause == "engine.timeout"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("say(b'{\"skipped\": true}')", "must end with a newline"),
        ("print({'skipped': True}, flush=True)", "looks like a reply"),
        ("os.close(1); time.sleep(300)", "closed its output"),
    ],
)
def test_a_missing_reply_is_explained(code, words):
    with scripted(code).start("game", {}, 4) as engine:
        assert words in fault_of(engine).message


def test_a_second_reply_is_a_fault(start):
    fault = fault_of(start("say(b'{\"skipped\": true}\\n' * 2)"))
    assert (fault.clause, "more than one reply" in fault.message) == ("engine.protocol", True)


def test_a_late_second_reply_is_not_taken_for_the_next(tmp_path):
    go, done = tmp_path / "go", tmp_path / "done"
    code = f"""
        say({{'skipped': True}})
        while not os.path.exists({str(go)!r}): time.sleep(0.01)
        say({{'state': 'stale'}})
        open({str(done)!r}, 'w').close()
    """
    with scripted(code).start("game", {}, PATIENCE) as engine:
        engine.ask(APPLY)
        go.touch()
        assert eventually(done.exists)
        assert "more than one reply" in fault_of(engine, NEW).message


@pytest.mark.parametrize("how", ["close", "restart"])
def test_no_descendant_outlives_the_engine(start, how):
    engine = start("say({'view': [os.getpid(), sleeper(), sleeper(start_new_session=True)]})")
    pids = engine.ask({"cmd": "view", "player": 0})["view"]
    getattr(engine, how)()
    assert all(map(ends, pids))


def test_no_descendant_outlives_a_crash(start):
    engine = start(
        "print(sleeper(), flush=True); os._exit(1)",
        start="print(sleeper(start_new_session=True)); sys.stdout.flush(); say({'protocol': 1})",
    )
    pids = [int(line) for line in fault_of(engine).log]
    assert len(pids) == 2
    assert all(map(ends, pids))


def test_a_failed_second_start_is_a_fault(start, tmp_path):
    engine = start(start=f"os.mkdir({str(tmp_path / 'once')!r}); say({{'protocol': 1}})")
    engine.restart()
    assert "FileExistsError" in fault_of(engine, NEW).log[-1]


@pytest.mark.parametrize(
    ("engine", "words"),
    [
        (scripted(start="sys.exit('no such library')"), "(?s)status 1.*last output:\n  no such library"),
        (scripted(start="say({'protocol': 2})"), '"protocol" must be 1'),
        (scripted(start="say({'protocol': 1, 'features': 'load'})"), '"features" must be a list'),
        (Launch.command(["./no-such-program"]), "cannot run ./no-such-program.*spelling"),
        (Launch.command(["node engine.js"]), "separate words"),
        (Launch.command([__file__]), "Try: -- python "),
    ],
)
def test_an_engine_that_does_not_start_is_the_users_to_mend(engine, words):
    with pytest.raises(InputError, match=words):
        engine.start("game", {})


def test_an_engine_that_forgets_to_flush_is_told_so(monkeypatch):
    monkeypatch.setattr(launch, "START_TIMEOUT", 0.2)
    with pytest.raises(InputError, match="flush"):
        scripted(start="print(json.dumps({'protocol': 1}))").start("game", {}, 0.2)


def test_labels_are_what_a_user_would_type():
    assert Launch.command(["node", "my engine.js"]).label == "-- node 'my engine.js'"
    assert Launch.named("my dir/e.py:E").label == "'my dir/e.py:E'"
    assert Launch.local(Hello).label == "tablelaw.engines.protocol:Hello"
    assert Launch.local(dict, "reference").label == "reference"


def test_launches_and_faults_survive_pickling():
    for original in Launch.command([sys.executable]), Launch.named("a:B"), Launch.local(dict):
        assert pickle.loads(pickle.dumps(original)) == original
    fault = pickle.loads(pickle.dumps(EngineFault("engine.crash", "why", ("line",))))
    assert (fault.clause, fault.message, fault.log) == ("engine.crash", "why", ("line",))
