"""The mutation benchmark: `python -m tests.benchmarks.mutation GAME`."""

import time
import traceback
from collections import defaultdict
from functools import cache
from pathlib import Path

import click
from tablelaw.judge.standard import Standard
from tablelaw.rules.loading import load_rulebook
from tablelaw.rules.options import settings
from tablelaw.run.check_stages import explore
from tablelaw_reference import InputError

from tests.benchmarks import figures, oracle
from tests.benchmarks.baseline import baseline
from tests.benchmarks.runs import append_records, read_records, results
from tests.benchmarks.source_mutants import ENGINES, source_mutants
from tests.benchmarks.subjects import FEATURE_SETS, by_id, launch, live_reading, readings, sample


def check(game, maker, number, features, seed):
    book, (house, reading) = load_rulebook(game), readings(game)[number]
    engine, options = launch(maker, reading, features), settings(book, options=house)
    return explore(Standard(book, options, strict=True), engine, seed=seed, fail_fast=True)


def check_seconds(game, seed):
    """The processor time of a default check of the correct engine, which is what the baseline gets."""
    start = time.process_time()
    result = check(game, source_mutants(game)[0].original, 0, "all", seed)
    if result.verdict != "conforms":
        raise click.ClickException(f"the check of the engine with no change says {result.verdict}")
    return time.process_time() - start


def checked(mutant, changed, number, features, seed):
    if features != "all" and mutant.feature:
        return {"verdict": "aside"}
    try:
        result = check(mutant.game, changed, number, features, seed)
    except Exception:
        return {"verdict": "error", "message": traceback.format_exc(limit=-2)}
    record = {"verdict": result.verdict, "moves": result.moves, "seconds": round(result.seconds, 2)}
    if not result.failures:
        return record | {"message": " ".join(result.reasons)}
    first = result.failures[0]
    return record | {
        "clauses": [f.clause for f in result.failures],
        "message": first.message,
        "steps": first.steps,
        "refused": bool(first.should_accept and first.step and first.step.accepted is False),
    }


def run_mutant(game, name, wanted, earlier, seed, seconds, rounds=oracle.LONG):
    """A record for each run that is `wanted`. The reading and the oracle's word are taken from `earlier`."""
    mutant = by_id(game)[name]
    changed = mutant.build()
    known = {key: value for record in earlier.values() for key, value in record.items()}
    number = known["reading"] if "reading" in known else live_reading(mutant, changed)
    reading = readings(game)[number][1]

    @cache
    def examined():
        if "oracle" in known:
            return known["oracle"], known["detail"]
        return oracle.examine(mutant, changed, reading, rounds)[:2]

    runs = {}
    for features in [run for run in wanted if run in FEATURE_SETS]:
        if runs.get("all", {}).get("oracle") in (oracle.SAME, oracle.LEGAL):
            # It is no real fault, so a check with fewer features has nothing to find.
            runs[features] = {key: runs["all"][key] for key in ("oracle", "detail")} | {
                "verdict": "unchecked"
            }
            continue
        runs[features] = record = checked(mutant, changed, number, features, seed)
        if record["verdict"] in ("conforms", "inconclusive"):
            record["oracle"], record["detail"] = examined()
    if "baseline" in wanted and is_real(earlier | runs):
        runs["baseline"] = {
            "found": baseline(game, changed, mutant.original, reading, seconds),
            "seconds": seconds,
        }
    return [
        {"game": game, "id": name, "run": run, "reading": number, **record} for run, record in runs.items()
    ]


def is_real(runs):
    outcomes = {figures.outcome(runs, features) for features in FEATURE_SETS if features in runs}
    return not outcomes.isdisjoint({figures.FOUND, figures.MISSED})


def due(mutant, runs, feature_sets, again, excuse):
    """The checks that a mutant has not had, and those to repeat."""

    def repeats(features):
        became = figures.outcome(runs, features, excuse)
        misblamed = (
            became == figures.FOUND and mutant.clauses and runs[features]["clauses"][0] not in mutant.clauses
        )
        return {
            "missed": became == figures.MISSED,
            "survivors": became not in (figures.FOUND, figures.FEATURE),
            "misblamed": misblamed,
            "all": True,
        }

    return [f for f in feature_sets if f not in runs or any(repeats(f)[which] for which in again)]


@click.command()
@click.argument("game", type=click.Choice(list(ENGINES)))
@click.option("--sample", "size", default=200, type=click.IntRange(1), help="Mutants, half of each origin.")
@click.option("--seed", default=0, help="Of the sample and of every check.")
@click.option("--jobs", default=1, type=click.IntRange(1))
@click.option("--only", multiple=True, metavar="ID", help="Check this mutant, even if it has a record.")
@click.option("--features", "feature_sets", multiple=True, type=click.Choice(list(FEATURE_SETS)))
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="Records to resume and add to.")
@click.option(
    "--again",
    multiple=True,
    type=click.Choice(["missed", "survivors", "misblamed", "all"]),
    help="Check these again though they have a record.",
)
@click.option(
    "--baseline-seconds",
    "seconds",
    type=click.FloatRange(0),
    help="By default as long as a check of the correct engine takes; 0 leaves the baseline out.",
)
def main(game, size, seed, jobs, only, feature_sets, out, again, seconds):
    """Check mutants of a game's tables and of its independent engine, and print what was found."""
    try:
        excuses = figures.read_survivors(game)
    except InputError as error:
        raise click.UsageError(str(error)) from None
    if unknown := [name for name in only if name not in by_id(game) or not by_id(game)[name].build()]:
        raise click.UsageError(f"no such mutant, or it does not load: {', '.join(unknown)}")
    mutants = [by_id(game)[name] for name in dict.fromkeys(only)] or sample(game, size, seed)
    feature_sets, records = feature_sets or ("all", "bare"), defaultdict(dict)
    for record in read_records(out):
        if record.get("game") == game:
            records[record["id"]][record["run"]] = record
    tasks = []
    for mutant in mutants:
        runs = records[mutant.id]
        wanted = due(mutant, runs, feature_sets, ["all"] if only else again, excuses.get(mutant.id))
        if seconds != 0 and "baseline" not in runs and (wanted or is_real(runs)):
            seconds = seconds or check_seconds(game, seed)
            wanted.append("baseline")
        if wanted:
            tasks.append((game, mutant.id, wanted, dict(runs), seed, seconds))
    for done, new in enumerate(results(run_mutant, tasks, jobs), 1):
        append_records(out, new)
        for record in new:
            records[record["id"]][record["run"]] = record
        verdicts = ", ".join(f"{r['run']} {r['verdict']}" for r in new if "verdict" in r)
        click.echo(f"{done}/{len(tasks)} {new[0]['id']} {verdicts}", err=True)
    click.echo(figures.report(mutants, records, feature_sets, excuses))


if __name__ == "__main__":
    main()
