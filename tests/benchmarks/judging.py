"""What judging costs, and how a check scales: `python -m tests.benchmarks.judging`."""

import subprocess
import sys
import time
from pathlib import Path
from random import Random

import click
import psutil
from tablelaw.engines import Launch
from tablelaw.judge.standard import Standard
from tablelaw.judge.verdict import findings
from tablelaw.live.session import Session
from tablelaw.rules.loading import load_rulebook

from tests.sample_engines.spite import Spite

ROOT = Path(__file__).parents[2]
GAME = "spite-and-malice"
NODE = ["node", str(ROOT / "docs" / "examples" / "engine.js")]
ENGINES = {
    "Python class in this process": Launch.local(Spite),
    "Python class in a process": Launch.named("tests.sample_engines.spite:Spite"),
    "JavaScript process": Launch.command(NODE),
}


def recorded(session, games):
    """Seeds, each with the moves of a random game and their requests."""
    played = {}
    for seed in range(games):
        session.new(seed)
        random, moves = Random(seed), played.setdefault(seed, [])
        while len(moves) < 400 and (legal := session.guessed.game.legal(session.state)):
            move = random.choice(legal)
            if session.play(move).accepted:
                moves.append((move, {"cmd": "apply", "move": session.codec.write_move(move)}))
    return played


def steps_per_second(launch, games=8, rounds=5):
    """The same games through the same transport, with and without the judge; the best round of each."""
    with Session(Standard(load_rulebook(GAME)), launch) as session:
        played = recorded(session, games)

        def judged(seed, moves):
            with session.apart() as record:
                session.new(seed)
                for move, _ in moves:
                    session.play(move)
            assert not findings(record)

        def unjudged(seed, moves):
            session.engine.ask({"cmd": "new", "seed": seed})
            for _, request in moves:
                session.engine.ask(request)

        best = {judged: 0, unjudged: 0}
        for play in [judged, unjudged] * rounds:
            start = time.perf_counter()
            for seed, moves in played.items():
                play(seed, moves)
            best[play] = max(best[play], sum(map(len, played.values())) / (time.perf_counter() - start))
        return best[judged], best[unjudged]


def check(*arguments):
    """The seconds of one command, and the peak memory of it and its children in MB."""
    command = [
        sys.executable,
        "-m",
        "tablelaw",
        "check",
        GAME,
        "--seed",
        "1",
        *map(str, arguments),
        "--",
        *NODE,
    ]
    start, peak = time.perf_counter(), 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL, cwd=ROOT) as process:
        while process.poll() is None:
            try:
                peak = max(
                    peak, sum(p.memory_info().rss for p in [process, *process.children(recursive=True)])
                )
            except psutil.Error:
                continue
            time.sleep(0.2)
    assert process.returncode == 0, command
    return time.perf_counter() - start, peak / 2**20


@click.command()
@click.option("--games", default=30, help="Of the shorter check; 0 leaves the checks out.")
def main(games):
    for name, launch in ENGINES.items():
        judged, unjudged = steps_per_second(launch)
        click.echo(
            f"{name}: {judged:,.0f} judged steps a second, {unjudged:,.0f} unjudged: {judged / unjudged:.2f}"
        )
    if not games:
        return
    short, long, shared = (
        check("--games", games),
        check("--games", 10 * games),
        check("--games", 10 * games, "--jobs", 2),
    )
    click.echo(
        f"{games} games: {short[0]:.1f} s, {short[1]:.0f} MB; {10 * games}: {long[0]:.1f} s, {long[1]:.0f} MB"
    )
    click.echo(
        f"ten times the games: {long[0] / short[0]:.1f} times the time, {long[1] / short[1]:.2f} the memory"
    )
    click.echo(f"--jobs 2 ÷ --jobs 1: {long[0] / shared[0]:.2f}")


if __name__ == "__main__":
    main()
