"""Run the command in this process."""

import json

from click.testing import CliRunner
from tablelaw.cli import main

SPITE, MATCH = "spite-and-malice", "match-of-the-century"


def run(*words):
    return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


def reported(command, *words):
    """The exit status and the JSON result."""
    done = run(command, "--json", "-", *words)
    assert done.exit_code != 2, done.stderr
    return done.exit_code, json.loads(done.stdout)
