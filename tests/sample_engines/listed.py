"""Pairs of engines: one that a list is written for, and a worse one that the list must not excuse."""

import random

from tests.sample_engines import combined as more
from tests.sample_engines import spite_faults as faults
from tests.sample_engines.spite import rank
from tests.sample_engines.spite_faults import Fault


class LosesNowAndThen(Fault):
    def new(self, seed):
        self.luck = random.Random(seed)
        super().new(seed)

    def loses(self, card):
        return self.luck.random() < 0.03

    def put_on_discards(self, player, card, to):
        if not self.loses(card):
            super().put_on_discards(player, card, to)


class LosesQueensToo(LosesNowAndThen):
    def loses(self, card):
        return super().loses(card) or rank(card) == "Q"


class LosesOften(LosesNowAndThen):
    def loses(self, card):
        return self.luck.random() < 0.25


class CrashesOnStockSeven(Fault):
    ranks = ("7",)

    def do_play_stock(self, player, move):
        assert rank(move["card"]) not in self.ranks
        super().do_play_stock(player, move)


class CrashesOnStockNineToo(CrashesOnStockSeven):
    ranks = ("7", "9")


class AnyRankPlays(Fault):
    def follows(self, card, pile):
        return True


class CrashesAtEveryRefusal(Fault):
    def apply(self, move):
        return super().apply(move) or 1 / 0


class LosesCardsAtEveryWin(Fault):
    def has_won(self, player):
        if won := super().has_won(player):
            self.hands[1 - player] = self.draw = []
        return won


class CrashesAsAPileCompletes(Fault):
    def recycle(self, pile):
        raise RuntimeError("no room")


WIDER = [
    (more.NoKingOnKing, more.NoKingOnKingOrHeart),
    (faults.TwoOpensPile, more.ThreeOpensPileToo),
    (faults.WinsOneCardEarly, more.WinsTwoCardsEarly),
    (more.ShortOfOne, more.ShortOfTwo),
    (LosesNowAndThen, LosesQueensToo),
    (LosesNowAndThen, LosesOften),
    (CrashesOnStockSeven, CrashesOnStockNineToo),
    (more.EqualRankPlays, AnyRankPlays),
]
