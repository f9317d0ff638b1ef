"""Engines with several faults and house rules at once: `python -m tests.benchmarks.field`."""

import tempfile
from collections import Counter
from functools import partial
from itertools import chain
from pathlib import Path
from random import Random

import click
import tablelaw
from tablelaw.cases.case_format import read_case
from tablelaw.engines.engine_argument import launch_of
from tablelaw.run.replay import Replayer

from tests.benchmarks.runs import results
from tests.sample_engines.dialects import SPITE
from tests.sample_engines.lifelike import HELD_OUT, OTHER_READING, TUNED, subject
from tests.sample_engines.listed import WIDER


def detected(one, seed, games, **arguments):
    """A game of Match is a quarter as long."""
    games *= 1 if one.game == SPITE else 4
    return tablelaw.check(one.game, one.engine(1000 * seed), detect=True, seed=seed, games=games, **arguments)


def all_named(one, result):
    """Every house rule, one unfolded finding for each fault, and nothing else."""
    heads = [failure.clause for failure in result.failures if not failure.follows]
    options = result.book.options
    house = {name: got.value for name, got in result.options.items() if got.source == "inferred"}
    house = {name: value for name, value in house.items() if options[name].kind == "house"}
    each_once = all(sum(head in fault.clauses for head in heads) == 1 for fault in one.faults)
    return each_once and len(heads) == len(one.faults) and house == one.house


def replayed(one, path):
    case = read_case(path)
    return (
        Replayer(partial(launch_of, one.engine(77), case.book), {}, seek_in_games=True)
        .replay(case)
        .result.verdict
    )


def measured(game, held_out, number, count, games):
    """For each measure, whether this engine met it; and its findings, to read where it did not."""
    pool = (HELD_OUT if held_out else TUNED)[game]
    one = subject(game, pool, number, count)
    with tempfile.TemporaryDirectory() as folder:
        known = Path(folder, "known.yaml")
        listed = detected(one, 1, 3 * games, write_known_failures=known, save_cases=folder)
        met = {f"{count} at once: all named, and nothing else": all_named(one, listed)}
        runs = [listed]
        for seed in (2, 4, 5):
            runs.append(detected(one, seed, games, known_failures=known))
            met[f"unchanged: green at seed {seed}"] = runs[-1].verdict != "fails"
        if count == 1 and number % 4 == 0:
            runs.append(detected(one._replace(reading=OTHER_READING[game]), 6, games, known_failures=known))
            met["a changed reading: red"] = runs[-1].verdict == "fails"
        if count == 1:
            runs.append(detected(one.with_another(pool, Random(number)), 3, 2 * games, known_failures=known))
            met["a new fault beside a known one: red"] = runs[-1].verdict == "fails"
            for head in [failure for failure in listed.failures if not failure.follows][:1]:
                verdicts = replayed(one, head.case), replayed(one._replace(faults=()), head.case)
                met["a case fails again, and passes once fixed"] = verdicts == ("fails", "conforms")
                honest = verdicts[0] != "conforms" or head.flaky
                met["a case never gives the wrong verdict"] = honest and verdicts[1] != "fails"
    lines = [
        f"  run {at}: {f.id} {f.count} {f.entry and f.entry[1:4]}, follows {f.follows}, known {f.known}"
        for at, run in enumerate(runs, 1)
        for f in run.failures
    ]
    return met, "\n".join([f"{[fault.__name__ for fault in one.faults]} {one.house} {one.features}", *lines])


def widened(fault, wider, games):
    one = subject(SPITE, [fault], 0, 1)
    with tempfile.TemporaryDirectory() as folder:
        known = Path(folder, "known.yaml")
        detected(one, 1, 6 * games, write_known_failures=known)
        result = detected(one._replace(faults=(wider,)), 2, 3 * games, known_failures=known)
        return {"a wider fault: red": result.verdict == "fails"}, known.read_text()


@click.command()
@click.option("--held-out", is_flag=True, help="Use the third of the faults that the judge was not tuned on.")
@click.option("--counts", default="1,2,3", help="The numbers of faults in one engine.")
@click.option("--games", default=8, help="Of Spite and Malice. A list is written from three times as many.")
@click.option("--jobs", default=1, type=click.IntRange(1))
def main(held_out, counts, games, jobs):
    """Run `detect` on each engine, write its known failures and cases, and put both to the test."""
    tasks = [
        (game, held_out, number, count, games)
        for count in map(int, counts.split(","))
        for game, pool in (HELD_OUT if held_out else TUNED).items()
        for number in range(0, len(pool), 1 if count < 3 else 3)
    ]
    tried, passed = Counter(), Counter()
    for met, findings in chain(
        results(measured, tasks, jobs),
        results(widened, [(*pair, games) for pair in WIDER if not held_out], jobs),
    ):
        tried.update(met.keys())
        passed.update(met)
        if missed := [measure for measure in met if not met[measure]]:
            click.echo(f"missed {missed}: {findings}")
    for measure in sorted(tried):
        click.echo(f"{measure}: {passed[measure]} of {tried[measure]}")


if __name__ == "__main__":
    main()
