"""Engines like real ones: several faults and house rules at once."""

from functools import partial
from random import Random

from tests.engines import spite_faults
from tests.engines.spite import Spite, rank
from tests.engines.spite_faults import Fault


class KingCannotOpen(Fault):
    clauses = ("sm.hand", "sm.stock", "sm.discard-top", "sm.open")

    def opens(self, card):
        return rank(card) == "A"


class NoKingOnKing(Fault):
    clauses = ("sm.hand", "sm.stock", "sm.discard-top", "sm.build")

    def follows(self, card, pile):
        return super().follows(card, pile) and not rank(card) == rank(pile[-1]) == "K"


class NoKingOnKingOrFive(NoKingOnKing):
    def follows(self, card, pile):
        return super().follows(card, pile) and (rank(card), rank(pile[-1])) != ("K", "5")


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


def combined(*faults, **house):
    """A factory of an engine with all these faults, which plays by these options undeclared."""
    return partial(type("Combined", faults or (Spite,), {"reading": {}}), **house)


f = spite_faults
POOL = [
    f.CompletedPileVanishes,
    KingCannotOpen,
    f.WinsOneCardEarly,
    f.BuriedDiscardPlays,
    f.PlayedKingBecomesNumber,
    NoKingOnKing,
    f.FirstFittingPileUsed,
    ShortOfOne,
    f.TurnEndsWithoutDiscard,
    f.MovesOutOfTurn,
    f.TwoOpensPile,
    f.DiscardLandsElsewhere,
    NeverOver,
    f.RefusalEatsCard,
    f.BuriedTwinRemoved,
    f.KingCannotStandForQueen,
    f.DiscardedKingBecomesNumber,
    f.MisplacedCardRedirected,
]
HELD_OUT = POOL[2::3]
"""Not looked at while the judge was tuned."""
HOUSE = {"first_hand": "at-deal", "starter": "any", "hand_size": 4, "stock_size": 13, "recycle": "when-empty"}


def like_a_real_one(number, count, pool):
    """Some faults that change different methods and clauses, and house rules under which games end."""
    random = Random(number)
    while True:
        faults = random.sample(pool, count)
        methods = [name for fault in faults for name, value in vars(fault).items() if callable(value)]
        clauses = [clause for fault in faults for clause in fault.clauses]
        if len(set(methods)) == len(methods) and len(set(clauses)) == len(clauses):
            break
    house = dict(random.sample(sorted(HOUSE.items()), 2)) | {"stock_opens": True, "discard_opens": True}
    return faults, house
