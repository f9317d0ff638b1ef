"""Engines for the command line to name, which it starts without arguments."""

import os

from tests.sample_engines import spite_faults
from tests.sample_engines.dialects import Dialect
from tests.sample_engines.spite import CLASSIC, Spite


def classic(kind=Spite, **dialect):
    """A factory of an engine that declares the classic rules."""
    return lambda: Dialect(kind(**CLASSIC), declare=CLASSIC, **dialect)


class OtherShuffle(Spite):
    def reseed(self, seed):
        super().reseed(seed + 1)


class Fickle(Spite):
    def new(self, seed):
        self.rules["must_play"] = seed % 2 == 0
        super().new(seed)


class Forgetful(Spite):
    """Its deal depends on how many came before."""

    deals = 0

    def reseed(self, seed):
        self.deals += 1
        super().reseed(seed + self.deals)


class NeverRefuses(Spite):
    def apply(self, move):
        return super().apply(move) or NotImplemented


class Logged(Spite):
    """Notes which pytest worker has it played."""

    def __init__(self):
        super().__init__(**CLASSIC)
        with open("workers.log", "a") as log:
            print(os.environ.get("PYTEST_XDIST_WORKER", "main"), file=log)


Right = classic()
Seeded = classic(features=("seed",))
OpensWithTwo = classic(spite_faults.TwoOpensPile)
