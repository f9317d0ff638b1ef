"""Bare engines with several faults and house rules at once: `python -m tests.benchmarks.field`."""

import tempfile
from pathlib import Path

import click
import tablelaw

from tests.benchmarks.runs import results
from tests.engines.combined import HELD_OUT, POOL, combined, like_a_real_one
from tests.engines.dialects import SPITE, Dialect


def bare(faults, house, first_deal=0):
    make = combined(*faults, must_play=False, **house)
    return lambda: Dialect(make(), (), first_deal=first_deal)


def measured(number, count, held_out, games):
    pool = [fault for fault in POOL if (fault in HELD_OUT) == held_out]
    faults, house = (
        like_a_real_one(number, count, pool)
        if count > 1
        else (pool[number:][:1], like_a_real_one(number, 1, pool)[1])
    )
    with tempfile.TemporaryDirectory() as folder:
        known = Path(folder, "known.yaml")
        result = tablelaw.check(
            SPITE, bare(faults, house), detect=True, seed=number, games=3 * games, write_known_failures=known
        )
        again = tablelaw.check(
            SPITE,
            bare(faults, house, 1000),
            detect=True,
            seed=number + 1000,
            games=games,
            known_failures=known,
        )
    heads = [failure for failure in again.failures if not failure.follows]
    named = (
        all(sum(head.clause in fault.clauses for head in heads) == 1 for fault in faults)
        and len(heads) == count
    )
    shown = {
        name: one.value
        for name, one in again.options.items()
        if one.source == "inferred" and name not in OPEN
    }
    lines = [f"{[fault.__name__ for fault in faults]} {house}", f"  inferred {shown}"]
    lines += [
        f"  {run} {f.id} {f.spread and f.spread[:2]} when {f.when}, follows {f.follows}, known {f.known}"
        for run, one in (("list", result), ("again", again))
        for f in one.failures
    ]
    return count, named and shown == house, again.verdict != "fails", "\n".join(lines)


OPEN = ("must_play", "ace_rank", "short_draw")


@click.command()
@click.option("--held-out", is_flag=True, help="Use the third of the faults that the judge was not tuned on.")
@click.option("--pairs", default=10, help="Engines with two faults. Each fault is also tried alone.")
@click.option("--games", default=12)
@click.option("--jobs", default=1, type=click.IntRange(1))
def main(held_out, pairs, games, jobs):
    """Run `detect` on each engine, write its known failures, and run it again on other deals."""
    singles = len(HELD_OUT) if held_out else len(POOL) - len(HELD_OUT)
    tasks = [
        (number, count, held_out, games)
        for count, many in ((1, singles), (2, pairs))
        for number in range(many)
    ]
    records = []
    for record in results(measured, tasks, jobs):
        records.append(record)
        if not (record[1] and record[2]):
            click.echo(record[3])
    for count in (1, 2):
        some = [record for record in records if record[0] == count]
        click.echo(
            f"{count} at once: all named, and nothing else, in {sum(one[1] for one in some)} of {len(some)}"
        )
    click.echo(f"red at another seed: {sum(not one[2] for one in records)} of {len(records)}")


if __name__ == "__main__":
    main()
