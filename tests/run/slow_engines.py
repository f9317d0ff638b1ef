"""Engines that take their time, for a process of their own."""

import os
import time
from pathlib import Path

from tests.sample_engines.dialects import Dialect
from tests.sample_engines.spite import CLASSIC, Spite
from tests.sample_engines.spite_faults import CompletedPileVanishes, WinsOneCardEarly


def engine(kind=Spite, features=(), before=lambda count: None):
    """`before` is called with the number of each move in this process."""

    class Timed(kind):
        moves = 0

        def apply(self, move):
            Timed.moves += 1
            before(Timed.moves)
            return super().apply(move)

    return Dialect(Timed(**CLASSIC), features)


def slow_and_faulty():
    def wait(count):
        time.sleep(0.02)

    return engine(WinsOneCardEarly, before=wait)


def slow_to_deal():
    class Slow(Spite):
        def new(self, seed):
            time.sleep(0.05)
            super().new(seed)

    return engine(Slow)


def stuck_later():
    """Shows its fault, tells where it is, and then neither answers nor reads."""

    def stick(count):
        if count == 700:
            Path(f"{os.getpid()}.pid").touch()
            time.sleep(300)

    return engine(CompletedPileVanishes, before=stick)


def late_once():
    return engine(before=lambda count: time.sleep(1.0 * (count == 50)))


def _hang_once_ever(count):
    if count == 50 and not Path("hung").exists():
        Path("hung").touch()
        time.sleep(300)


def hung_once():
    return engine(before=_hang_once_ever)


def hung_once_with_seed():
    return engine(features=["seed"], before=_hang_once_ever)


def always_hangs():
    return engine(before=lambda count: time.sleep(300 * (count == 5)))
