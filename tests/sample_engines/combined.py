"""Engines like real ones: several faults and house rules at once."""

from functools import partial

from tests.sample_engines import spite_faults
from tests.sample_engines.spite import Spite, rank
from tests.sample_engines.spite_faults import Fault


class KingCannotOpen(Fault):
    clauses = ("sm.wild", "sm.hand", "sm.stock", "sm.discard-top", "sm.open")
    house = {"wild_not": ("A",)}

    def opens(self, card):
        return rank(card) == "A"


class NoKingOnKing(Fault):
    clauses = ("sm.hand", "sm.stock", "sm.discard-top", "sm.build")

    def follows(self, card, pile):
        return super().follows(card, pile) and not rank(card) == rank(pile[-1]) == "K"


class NoKingOnKingOrHeart(NoKingOnKing):
    def follows(self, card, pile):
        return super().follows(card, pile) and (rank(card), pile[-1][-1]) != ("K", "H")


class NoCentreLimit(Fault):
    clauses = ("sm.centre-limit",)

    def fits(self, card, to, may_open):
        if to == len(self.centre) and may_open and self.opens(card):
            self.centre.append([])
        return super().fits(card, to, may_open)


class ShortOfOne(Fault):
    clauses = ("sm.deck",)

    def deck(self):
        return super().deck()[1:]


class ThreeOpensPileToo(spite_faults.TwoOpensPile):
    def opens(self, card):
        return super().opens(card) or rank(card) == "3"


class WinsTwoCardsEarly(spite_faults.WinsOneCardEarly):
    def has_won(self, player):
        return len(self.stocks[player]) <= 2


class ShortOfTwo(ShortOfOne):
    def deck(self):
        return super().deck()[:-1]


class PileFromHandStays(Fault):
    clauses = ("sm.complete",)

    def do_play_hand(self, player, move):
        self.from_hand = True
        super().do_play_hand(player, move)
        self.from_hand = False

    def is_complete(self, pile):
        return super().is_complete(pile) and not getattr(self, "from_hand", False)


class NeverOver(Fault):
    clauses = ("sm.over",)

    def is_over(self):
        return False


class SecondStockIsLonger(Fault):
    clauses = ("sm.deal",)

    def stock_size(self, player):
        return super().stock_size(player) + 12 * player


class StockSevenStays(Fault):
    clauses = ("sm.stock", "sm.deck")

    def do_play_stock(self, player, move):
        if rank(move["card"]) != "7":
            return super().do_play_stock(player, move)
        return self.play(player, move["card"], move["to"])


class NoDiscardOnEqualRank(Fault):
    clauses = ("sm.discard",)

    def allows_discard(self, player, move):
        under = [rank(pile[-1]) for pile in self.discards[player][move["to"] :][:1] if pile]
        return super().allows_discard(player, move) and rank(move["card"]) not in under


class CompleteAtJack(Fault):
    clauses = ("sm.complete",)

    def is_complete(self, pile):
        return len(pile) >= len(self.sequence) - 1


class EqualRankPlays(Fault):
    clauses = ("sm.build",)

    def follows(self, card, pile):
        return super().follows(card, pile) or rank(card) == rank(pile[-1])


class WrongPlayerWins(Fault):
    clauses = ("sm.win",)

    def play(self, player, card, to):
        super().play(player, card, to)
        if not self.stocks[player]:
            self.result = {"winner": 1 - player}


def combined(*faults, **house):
    """A factory of an engine with all these faults, which plays by these options undeclared."""
    return partial(type("Combined", faults or (Spite,), {"reading": {}}), **house)
