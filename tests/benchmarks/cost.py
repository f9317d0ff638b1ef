"""What a default check costs, beside another version: `python -m tests.benchmarks.cost --against PYTHON`."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import click

from tests.sample_engines.dialects import MATCH, SPITE

ROOT = Path(__file__).parents[2]


def check(python, game, engine, *flags):
    """The CPU seconds of the command and its engine, and the peak MB of the larger."""
    command = [
        python,
        "-m",
        "tablelaw",
        "check",
        game,
        f"tests.sample_engines.costed:{engine}",
        "--seed",
        "1",
    ]
    with tempfile.TemporaryDirectory() as cases:
        process = subprocess.Popen(
            [*command, "--save-cases", cases, *flags], stdout=subprocess.DEVNULL, cwd=ROOT
        )
        _, status, used = os.wait4(process.pid, 0)
    assert os.waitstatus_to_exitcode(status) == engine.endswith("faulty"), command
    return used.ru_utime + used.ru_stime, used.ru_maxrss / 1024


def requests(python, game, engine):
    with tempfile.TemporaryDirectory() as folder:
        check(python, game, engine, "--log", log := Path(folder, "log.jsonl"))
        with log.open() as lines:
            return sum('"request"' in line[:40] for line in lines)


@click.command()
@click.option("--against", metavar="PYTHON", help="One in which another version of tablelaw is installed.")
def main(against):
    for game in (SPITE, MATCH):
        for kind in ("full", "bare", "hiding", "faulty"):
            engine, rows = f"{game.partition('-')[0]}_{kind}", []
            for python in [sys.executable, *([against] if against and kind in ("full", "bare") else [])]:
                rows.append((*check(python, game, engine), requests(python, game, engine)))
            figures = ["{:.1f} s, {:.0f} MB, {:,} requests".format(*row) for row in rows]
            ratios = [f"{ours / theirs:.2f}" for ours, theirs in zip(*rows, strict=True)] if rows[1:] else []
            click.echo(f"{engine}: {' against '.join(figures)} {' '.join(ratios)}")


if __name__ == "__main__":
    main()
