"""The engines that the stored lists of known failures were written for."""

from tests.engines import combined as more
from tests.engines import listed, spite_faults
from tests.engines.dialects import Dialect
from tests.engines.spite import CLASSIC, Spite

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
