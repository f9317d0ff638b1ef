"""Sets of faults and house rules such as real engines have, for the benchmark and the laws of the verdict."""

from itertools import count
from random import Random
from typing import NamedTuple

from tests.sample_engines import combined as more
from tests.sample_engines import match_faults as m
from tests.sample_engines import spite_faults as s
from tests.sample_engines.dialects import MATCH, SPITE, Dialect
from tests.sample_engines.match import Match
from tests.sample_engines.spite import Spite

TUNED = {
    SPITE: [
        s.CompletedPileVanishes,
        s.WinsOneCardEarly,
        s.BuriedDiscardPlays,
        s.PlayedKingBecomesNumber,
        more.NoKingOnKing,
        s.FirstFittingPileUsed,
        more.ShortOfOne,
        s.TurnEndsWithoutDiscard,
        s.MovesOutOfTurn,
        s.TwoOpensPile,
        s.DiscardLandsElsewhere,
        more.NeverOver,
        s.RefusalEatsCard,
        s.BuriedTwinRemoved,
        s.DiscardedKingBecomesNumber,
        s.MisplacedCardRedirected,
    ],
    MATCH: [
        m.LostPieceVanishes,
        m.DefendingCardVanishes,
        m.ExchangeKeepsTurn,
        m.FirstFreeFileUsed,
        m.AnyCardAdvances,
        m.RetiringScoresOne,
        m.AttackerGetsOneMore,
        m.YieldsAtWill,
        m.AttackerWinsTies,
        m.SpecialsNeverSpent,
        m.GameOutlivesKing,
        m.PlaysOnAfterEnd,
    ],
}
HELD_OUT = {
    SPITE: [
        s.DrawsOneCardATurn,
        s.BothTwinsLeaveHand,
        more.SecondStockIsLonger,
        s.SecondDealCrashes,
        more.StockSevenStays,
        more.NoDiscardOnEqualRank,
        more.CompleteAtJack,
        more.EqualRankPlays,
        more.WrongPlayerWins,
    ],
    MATCH: [
        m.EnteredPawnTakesItsTwins,
        m.AttacksOwnPiece,
        m.ExchangeDrawsNothing,
        m.AnyCardDefends,
        m.SurpriseMovesOneSquare,
        m.LowerTotalWins,
    ],
}
"""A third of the faults. They were not run in the benchmark while the judge was tuned."""
HOUSE = {
    SPITE: {
        "first_hand": "at-deal",
        "starter": "any",
        "hand_size": 4,
        "stock_size": 13,
        "recycle": "when-empty",
        "wild_not": ("A",),
    },
    MATCH: {"retire": "far-row"},
}
ALWAYS = {SPITE: {"stock_opens": True, "discard_opens": True}, MATCH: {}}
"""House rules under which games end."""
OTHER_READING = {SPITE: {"must_play": True}, MATCH: {"last_row": "exit"}}
READING = {SPITE: {"must_play": False}, MATCH: {"draw": "refill", "last_row": "wait", "files": 3, "rows": 4}}


class Subject(NamedTuple):
    game: str
    faults: tuple
    house: dict
    features: tuple = ()
    reading: dict = {}

    def engine(self, first_deal=0):
        base = Spite if self.game == SPITE else Match
        make = more.combined(*self.faults or [base], **READING[self.game] | self.reading, **self.house)
        lives = count(first_deal, 10_000)
        return lambda: Dialect(make(), self.features, first_deal=next(lives))

    def with_another(self, pool, random):
        """With one more fault, which changes other methods and breaks other clauses."""
        fitting = [new for new in pool if all(_traits(new).isdisjoint(_traits(old)) for old in self.faults)]
        return self._replace(faults=(*self.faults, random.choice(fitting)))


def _traits(fault):
    """Where no king lies on a pile, a fault about such kings cannot show."""
    methods = {name for name, value in vars(fault).items() if callable(value)}
    return methods | set(fault.clauses) | ({"put_on_centre"} if fault is more.NoKingOnKing else set())


def subject(game, pool, number, faults):
    """The first of its faults is the pool's of that number. One engine in four has `seed` and `load`."""
    random, rules = Random(f"{number} {faults}"), sorted(HOUSE[game].items())
    house = dict(random.sample(rules, min(2, len(rules)))) | ALWAYS[game]
    one = Subject(game, (pool[number % len(pool)],), house, ("seed", "load") if number % 4 == 3 else ())
    while len(one.faults) < faults:
        one = one.with_another(pool, random)
    return one
