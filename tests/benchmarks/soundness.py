"""The soundness benchmark: `python -m tests.benchmarks.soundness GAME`."""

import traceback
from pathlib import Path
from random import Random

import click
from tablelaw.engines import Launch
from tablelaw.judge.standard import Standard
from tablelaw.option_values import parse_options
from tablelaw.rules.loading import load_rulebook
from tablelaw.rules.options import settings
from tablelaw.run.check_stages import explore

from tests.benchmarks.runs import append_records, read_records, results
from tests.benchmarks.source_mutants import ENGINES
from tests.benchmarks.subjects import launch
from tests.sample_engines.dialects import CONVENTIONS, random_engine


def run_engine(game, seed, number):
    """A default check of one correct engine, with its dialect and its reading drawn at random.

    It keeps every convention, so the check is strict: a departure is as wrong as a failure.
    Every fifth engine is a bare one with face-down cards.
    """
    book, random = load_rulebook(game), Random(f"{seed} {number}")
    factory, house, reading = random_engine(game, random)
    record = {"game": game, "seed": seed, "number": number, "dialect": factory.keywords, "reading": reading}
    engine = Launch.local(factory, "correct")
    if number % 5 == 4:
        record["dialect"], engine = (
            "face down",
            launch(lambda reading: ENGINES[game](**reading), reading, "face-down"),
        )
    try:
        result = explore(
            Standard(book, settings(book, options=house), strict=True),
            engine,
            seed=random.randrange(2**31),
        )
    except Exception:
        return record | {
            "verdict": "error",
            "causes": [traceback.format_exc(limit=-2)],
            "wrong": {},
            "inferred": 0,
        }
    told = {name: setting.value for name, setting in result.options.items() if setting.source == "inferred"}
    truth = parse_options(book, reading)
    return record | {
        "verdict": result.verdict,
        "causes": [*(f"{failure.clause}: {failure.message}" for failure in result.failures), *result.reasons],
        "inferred": len(told),
        "wrong": {name: value for name, value in parse_options(book, told).items() if value != truth[name]},
        "untestable": "view" in result.features
        and "load" not in result.features
        and all("has `view`" in reason for reason in result.reasons),
        "seconds": round(result.seconds, 2),
    }


def is_sound(record):
    """Without `load`, a view in a shape of its own cannot be tested, which rightly leaves no verdict."""
    undecidable = record["verdict"] == "inconclusive" and record.get("untestable")
    return (record["verdict"] == "conforms" or undecidable) and not record["wrong"]


def report(records):
    lines = []
    for record in records:
        if not is_sound(record):
            lines += [
                f"Run {record['number']}: {record['verdict']}",
                *(f"  {cause}" for cause in record["causes"]),
            ]
            lines += [f"  inferred {name}={value}" for name, value in record["wrong"].items()]
            lines += [f"  {record['dialect']}", f"  {record['reading']}", ""]
    verdicts = [record["verdict"] for record in records]
    counts = {
        "runs": len(records),
        "failed": verdicts.count("fails"),
        "inconclusive": verdicts.count("inconclusive"),
        "errors in the suite": verdicts.count("error"),
        "options inferred": sum(record["inferred"] for record in records),
        "  wrongly": sum(len(record["wrong"]) for record in records),
    }
    return "\n".join([*lines, *(f"{name:20}{count:6}" for name, count in counts.items())])


@click.command()
@click.argument("game", type=click.Choice(list(CONVENTIONS)))
@click.option("--runs", "--sample", "runs", default=100, type=click.IntRange(1))
@click.option("--seed", default=0)
@click.option("--jobs", default=1, type=click.IntRange(1))
@click.option(
    "--only", multiple=True, type=int, metavar="NUMBER", help="Make this run, even if it has a record."
)
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="Records to resume and add to.")
@click.option("--again", is_flag=True, help="Repeat the recorded runs that went wrong.")
def main(game, runs, seed, jobs, only, out, again):
    """Check correct engines in random dialects and readings. Exits with 1 unless every one conforms."""
    records = {r["number"]: r for r in read_records(out) if (r.get("game"), r.get("seed")) == (game, seed)}
    numbers = sorted(set(only)) or range(runs)
    due = [n for n in numbers if only or n not in records or (again and not is_sound(records[n]))]
    for done, record in enumerate(results(run_engine, [(game, seed, n) for n in due], jobs), 1):
        append_records(out, [record])
        records[record["number"]] = record
        click.echo(f"{done}/{len(due)} run {record['number']} {record['verdict']}", err=True)
    click.echo(report([records[number] for number in numbers]))
    raise SystemExit(0 if all(is_sound(records[number]) for number in numbers) else 1)


if __name__ == "__main__":
    main()
