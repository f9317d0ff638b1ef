"""The frame around every command: finding it, errors, signals and odd terminals."""

import os
import signal
import subprocess
import sys
from importlib.metadata import version
from textwrap import dedent, indent

import pytest
from click.testing import CliRunner
from tablelaw.cli import COMMANDS, main

from tests.engines.rigs import PATIENCE, ends, eventually, scripted

PROGRAM = """
import sys, time, types, click
from tablelaw import stopping
from tablelaw.cli import main
from tablelaw.engines import Launch
from tablelaw_reference.errors import InputError
def hang():
    with Launch.command({argv!r}).start("game", {{}}, 300) as engine:
        engine.ask({{"cmd": "legal"}})
def body():
{body}
sys.modules["tablelaw.cli.check"] = types.SimpleNamespace(command=click.command()(body))
{entry}
"""
HANGS = """
    with open("unfinished", "w") as file:
        print(os.getpid(), sleeper(), sleeper(start_new_session=True), file=file)
    os.rename("unfinished", "pids")
    time.sleep(300)
"""


def command(body, entry="main(['check'])", **how):
    """A process that runs this code as a subcommand."""
    source = PROGRAM.format(argv=scripted(HANGS).argv, body=indent(dedent(body), "    "), entry=entry)
    return subprocess.Popen(
        [sys.executable, "-c", source], stdout=subprocess.PIPE, stderr=subprocess.PIPE, **how
    )


def test_help_lists_every_command_and_imports_none():
    code = (
        "import sys; from tablelaw.cli import main; main(['-h'], standalone_mode=False); print(*sys.modules)"
    )
    words = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.split()
    assert set(COMMANDS) <= set(words)
    assert not {"hypothesis", "yaml", "jsonschema", "jinja2", "tablelaw.cli.check"} & set(words)


def test_the_version():
    assert version("tablelaw") in CliRunner().invoke(main, ["--version"]).output


def test_a_misspelt_command_gets_a_suggestion():
    result = CliRunner().invoke(main, ["chekc"])
    assert (result.exit_code, "Did you mean check" in result.stderr) == (2, True)


def test_an_input_error_is_one_clean_message():
    process = command("raise InputError('bad \\x1b[2Jfile\\x07\\n  here')")
    assert process.communicate(timeout=PATIENCE) == (b"", b"error: bad file\n  here\n")
    assert process.returncode == 2


def test_output_survives_an_ascii_terminal():
    process = command("print('A♠'); sys.exit(3)", env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert process.communicate(timeout=PATIENCE) == (b"A\\u2660\n", b"")
    assert process.returncode == 3


def test_a_closed_pipe_is_quiet():
    with command("while True: print('line')") as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def signalled(body, number, folder, **how):
    # A test run in the background inherits an ignored SIGINT, which the command would respect.
    entry = "import signal; signal.signal(2, signal.default_int_handler); " + how.pop(
        "entry", "main(['check'])"
    )
    with command(body, entry, cwd=folder) as process:
        try:
            assert eventually((folder / "pids").exists)
            process.send_signal(number)
            assert process.communicate(timeout=PATIENCE) == (b"", b"")
        finally:
            process.kill()
    assert all(ends(int(pid)) for pid in (folder / "pids").read_text().split())
    return process.returncode


POOL = """
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context
    with ProcessPoolExecutor(1, get_context("fork")) as pool:
        pool.submit(hang).result()
"""


@pytest.mark.parametrize(
    ("number", "body"),
    [
        (signal.SIGINT, "hang()"),
        (signal.SIGTERM, "hang()"),
        (signal.SIGTERM, POOL),
        (signal.SIGINT, "try: hang()\nexcept BaseException: raise RuntimeError('wrapped')"),
        (signal.SIGTERM, "try: hang()\nexcept BaseException: pass"),
        (signal.SIGINT, "class Dying:\n  def __del__(self): hang()\nDying()\nhang()"),
        pytest.param(
            signal.SIGINT,
            "while 1:\n  try: hang()\n  except: pass",
            marks=[pytest.mark.slow, pytest.mark.thorough],
        ),
    ],
    ids=["interrupt", "terminate", "worker", "wrapped", "swallowed", "finaliser", "always swallowed"],
)
def test_a_signal_ends_the_command_and_its_engines(number, body, tmp_path):
    assert signalled(body, number, tmp_path) == 128 + number


def test_a_terminated_library_user_leaves_no_engine(tmp_path):
    assert signalled("hang()", signal.SIGTERM, tmp_path, entry="body()") == -signal.SIGTERM
