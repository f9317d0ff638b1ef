"""Small engines that misbehave on request, and ways to watch processes."""

import sys
import time
from textwrap import dedent, indent

import psutil
from tablelaw.engines import Launch

NEW = {"cmd": "new", "seed": 1}
APPLY = {"cmd": "apply", "move": {}}
PATIENCE = 60

SCRIPT = """
import json, os, subprocess, sys, time
def say(data):
    sys.stdout.buffer.write(data if isinstance(data, bytes) else json.dumps(data).encode() + b"\\n")
    sys.stdout.buffer.flush()
def sleeper(**how):
    return subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(300)"], **how).pid
for line in sys.stdin:
    request = json.loads(line)
    if request["cmd"] == "start":
{start}
    elif request["cmd"] == "new":
        say({{"state": {{"pid": os.getpid()}}}})
    else:
{otherwise}
"""


def scripted(otherwise="pass", start="say({'protocol': 1})"):
    """An engine that answers `new` with its process id, and runs this code on other requests."""
    blocks = {"start": start, "otherwise": otherwise}
    source = SCRIPT.format(**{key: indent(dedent(code), " " * 8) for key, code in blocks.items()})
    return Launch.command([sys.executable, "-I", "-S", "-c", source])


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.01)
    return True


def ends(pid):
    def gone():
        try:
            return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return eventually(gone)
