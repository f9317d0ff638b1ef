"""No legal move leads from a position that a check may load to a state that breaks an invariant."""

from itertools import islice
from random import Random

import pytest
from tablelaw.compiled.game import game_for
from tablelaw.generate.table_walk import walk_tables
from tablelaw.rules.loading import builtin_games, load_rulebook
from tablelaw.rules.options import impossible
from tablelaw.tools.other_readings import random_mix
from tablelaw_reference import is_over


@pytest.mark.slow
@pytest.mark.thorough(every=5)
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", builtin_games())
def test_the_tables_keep_their_invariants_under_mixed_options(name, seed):
    book, random = load_rulebook(name), Random(seed)
    readings = (random_mix(book, {}, random) for _ in range(20))
    for reading in (one for one in readings if not impossible(book, one)):
        game = game_for(book, reading)
        for visit in islice(walk_tables(game, seed), 1_000):
            broken = [] if is_over(visit.state) else game.violations(visit.state)
            assert not broken, f"{broken[0].says}: {reading}"
