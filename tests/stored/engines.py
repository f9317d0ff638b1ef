"""The engines that the stored lists of known failures were written for."""

from tests.sample_engines import combined as more
from tests.sample_engines import listed, spite_faults
from tests.sample_engines.dialects import Dialect
from tests.sample_engines.spite import CLASSIC, Spite

RULES = CLASSIC | {"stock_size": 8}
FAULTY = {
    "refusals": (more.NoKingOnKing, spite_faults.TwoOpensPile, spite_faults.WinsOneCardEarly),
    "cards": (
        spite_faults.BothTwinsLeaveHand,
        spite_faults.DiscardLandsElsewhere,
        listed.CrashesOnStockSeven,
    ),
}


def engine(name, *others):
    make = more.combined(*FAULTY.get(name, ()), *others, Spite, **RULES)
    return lambda: Dialect(make(), ("seed", "load"))
