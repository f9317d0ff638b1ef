"""How many mutants the committed vectors catch: `python -m tests.benchmarks.vectors GAME`."""

from collections import Counter
from functools import cache, partial
from random import Random

import click
from tablelaw.rules.loading import load_rulebook

from tests.benchmarks import oracle
from tests.benchmarks.runs import results
from tests.benchmarks.source_mutants import ENGINES
from tests.benchmarks.subjects import by_id, sample
from tests.tools.vector_runner import committed, failing

READINGS = 4


@cache
def readings(game):
    """The usual one, then random mixes of the open values."""
    usual, random = ENGINES[game]().rules, Random(game)
    values = {name: option.open_values for name, option in load_rulebook(game).options.items()}
    mixes = ({k: random.choice(v) for k, v in values.items() if len(v) > 1} for _ in range(READINGS - 1))
    return [usual, *(usual | mix for mix in mixes)]


def outcome(game, name, first):
    """Under the first reading, from `first` on, in which a move from a position shows the change."""
    mutant = by_id(game)[name]
    changed = mutant.build()
    for number, reading in list(enumerate(readings(game)))[first:] if not mutant.feature else ():
        if caught := [vector for vector, _ in failing(committed(game), partial(changed, reading), reading)]:
            lenient = all(vector["convention"] for vector in caught)
            return name, "caught only as a departure" if lenient else "caught", caught[0]["id"]
        if mutant.live(reading):
            found = oracle.examine(mutant, changed, reading, oracle.SHORT, moves_only=True)
            if found.kind in (oracle.PLAY, oracle.LOADED):
                return name, "missed", f"reading {number}: {mutant.about}: {found.detail}"
    return name, "not shown by a position", ""


@click.command()
@click.argument("game", type=click.Choice(list(ENGINES)))
@click.option("--sample", "size", default=200, help="Mutants, half of each origin.")
@click.option("--seed", default=0, help="Of the sample.")
@click.option("--jobs", default=1)
@click.option("--unusual", is_flag=True, help="Leave the usual reading out.")
def main(game, size, seed, jobs, unusual):
    """Run the vectors of a game as written on its mutants."""
    counts = Counter()
    for name, became, detail in results(
        outcome, [(game, one.id, int(unusual)) for one in sample(game, size, seed)], jobs
    ):
        counts[name.partition("/")[0], became] += 1
        if became == "missed":
            click.echo(f"{name} {detail}")
    for (origin, became), count in sorted(counts.items()):
        click.echo(f"{origin} {became}: {count}")


if __name__ == "__main__":
    main()
