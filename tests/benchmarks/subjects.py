"""Chooses the mutants to run and a reading for each, and offers one to the suite as an engine."""

from functools import cache, partial
from itertools import count, islice
from random import Random

from tablelaw.engines import Launch

from tests.benchmarks import oracle
from tests.benchmarks.source_mutants import ENGINES, source_mutants
from tests.benchmarks.table_mutants import table_mutants
from tests.sample_engines.dialects import random_engine
from tests.sample_engines.face_down import hidden

READINGS = 16


@cache
def by_id(game):
    return {mutant.id: mutant for mutant in table_mutants(game) + source_mutants(game)}


def sample(game, size, seed):
    """Mutants that load, half of each origin. Each is ranked by its id, so edits change few of them."""
    chosen = []
    for mutants, share in ((table_mutants(game), size - size // 2), (source_mutants(game), size // 2)):
        ranked = sorted(mutants, key=lambda mutant: Random(f"{seed} {mutant.id}").random())
        chosen += islice((mutant for mutant in ranked if mutant.build()), share)
    return chosen


@cache
def readings(game):
    """The house values to set and the whole reading: first the default, then seeded random ones."""
    drawn = (random_engine(game, Random(f"reading {number}"))[1:] for number in count(1))
    # The oracle plays two seats.
    for_two = ((house, reading) for house, reading in drawn if reading.get("players", 2) == 2)
    return [({}, ENGINES[game]().rules), *islice(for_two, READINGS - 1)]


def live_reading(mutant, changed):
    """The number of the first reading under which the change shows, or else runs."""
    numbered = [(number, reading) for number, (_, reading) in enumerate(readings(mutant.game))]
    for number, reading in numbered:
        if oracle.compare(mutant.game, changed, mutant.original, reading, oracle.SHORT).kind != oracle.SAME:
            return number
    return next((number for number, reading in numbered if mutant.live(reading)), 0)


class Bare:
    """Only `new` and `apply`, with deals of its own and no declared options."""

    seeded = False

    def __init__(self, make, deals):
        self.make, self.deals, self.engine = make, deals, None

    def new(self, seed):
        # Made this late, a mutant that crashes in its constructor fails a check and is no wrong call.
        self.engine = self.engine or self.make()
        self.engine.new(seed if self.seeded else next(self.deals))

    def state(self):
        return self.engine.state()

    def apply(self, move):
        return self.engine.apply(move)


class Full(Bare):
    seeded = True

    def load(self, state):
        self.engine.load(state)

    def legal(self):
        return self.engine.legal()

    def view(self, player):
        return self.engine.view(player)


class Hiding(Bare):
    """Its deck cannot be read from a deal, so it declares the cards that it should have."""

    def __init__(self, make, deals):
        super().__init__(make, deals)
        self.options = {name: value for name, value in make.args[-1].items() if name == "deck"}

    def state(self):
        return hidden(super().state())


FEATURE_SETS = {"all": Full, "bare": Bare, "face-down": Hiding}


def launch(maker, reading, features):
    # All instances share the count of deals, so that a restarted engine does not repeat its games.
    return Launch.local(partial(FEATURE_SETS[features], partial(maker, reading), count()), "mutant")
