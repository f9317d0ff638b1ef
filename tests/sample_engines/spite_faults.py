"""Spite and Malice engines that each have one fault."""

import random

from tests.sample_engines.spite import CLASSIC, RANKS, Spite, rank

WHEN_EMPTY = {**CLASSIC, "recycle": "when-empty"}


class Fault(Spite):
    """Any of `clauses` may be blamed. It plays by `reading`, and shows with `needs` and `settings`.

    It may be a `house` rule, or only against a `convention`, from which it `departs` unless that is set.
    """

    clauses = ()
    house = {}
    convention = departs = False
    needs = ()
    reading = {}
    settings = {}

    def __init__(self, **options):
        super().__init__(**{**self.reading, **options})


def with_rank(card, name):
    return name + card[len(rank(card)) :]


# Faults found in public engines of this game


class NoTens(Fault):
    clauses = ("sm.deck",)

    def __init__(self, **options):
        super().__init__(**{**options, "without_rank": "10"})


class CompletedPileVanishes(Fault):
    clauses = ("sm.complete", "sm.deck")

    def recycle(self, pile):
        pass


class SecondDealCrashes(Fault):
    clauses = ("engine.crash",)
    dealt = False

    def deck(self):
        cards, self.dealt = [] if self.dealt else super().deck(), True
        return cards


class WinsOneCardEarly(Fault):
    clauses = ("sm.win",)
    reading = settings = CLASSIC

    def has_won(self, player):
        return len(self.stocks[player]) <= 1


class BuriedDiscardPlays(Fault):
    clauses = ("sm.discard-top",)

    def reachable(self, pile):
        return pile

    def take_from_pile(self, pile, card):
        del pile[max(i for i, other in enumerate(pile) if other == card)]


class BuriedTwinRemoved(Fault):
    clauses = ("sm.discard-top",)

    def take_from_pile(self, pile, card):
        pile.remove(card)


class PlayedKingBecomesNumber(Fault):
    clauses = ("sm.wild", "sm.deck")

    def put_on_centre(self, card, to):
        super().put_on_centre(with_rank(card, self.sequence[len(self.centre[to])]), to)


class FirstFittingPileUsed(Fault):
    clauses = ("sm.build",)

    def play(self, player, card, to):
        if self.centre[to]:
            to = next(i for i, pile in enumerate(self.centre) if pile and self.follows(card, pile))
        super().play(player, card, to)


class RefillLosesCards(Fault):
    clauses = ("sm.deck",)
    reading = settings = WHEN_EMPTY

    def fill_hand(self, player):
        if self.aside and len(self.draw) < self.rules["hand_size"] - len(self.hands[player]):
            self.bring_back_aside()
        super().fill_hand(player)


class RefillDoublesCards(Fault):
    clauses = ("sm.deck",)
    reading = settings = WHEN_EMPTY

    def fill_hand(self, player):
        if self.aside and len(self.draw) < self.rules["hand_size"] - len(self.hands[player]):
            self.aside += self.draw
        super().fill_hand(player)


class TurnEndsWithoutDiscard(Fault):
    clauses = ("sm.turn", "sm.empty-hand")

    def hand_ran_out(self, player):
        self.begin_turn(1 - player)


class UnevenStocks(Fault):
    clauses = ("sm.deal",)

    def stock_size(self, player):
        return (20, 32)[player]


class ViewShowsOtherHand(Fault):
    clauses = ("sm.hidden",)
    needs = ("view",)

    def view(self, player):
        view = super().view(player)
        view["players"][1 - player]["hand"] = list(self.hands[1 - player])
        return view


FIRST_TABLE = Fault.__subclasses__()

# Faults reported against engines of other card games


class DiscardedKingBecomesNumber(Fault):
    clauses = ("sm.wild", "sm.deck")
    reading = {"must_play": False}

    def put_on_discards(self, player, card, to):
        pile = self.discards[player][to]
        if rank(card) == "K" and pile and rank(pile[-1]) not in ("Q", "K"):
            card = with_rank(card, RANKS[RANKS.index(rank(pile[-1])) + 1])
        pile.append(card)


class MisplacedCardRedirected(Fault):
    clauses = ("sm.build",)

    def apply(self, move):
        if move["type"].startswith("play") and any(self.centre[move["to"] : move["to"] + 1]):
            tries = (move | {"to": to} for to in (move["to"], *range(len(self.centre))))
            move = next(filter(self.allows, tries), move)
        return super().apply(move)


class DiscardLandsElsewhere(Fault):
    clauses = ("sm.discard",)

    def put_on_discards(self, player, card, to):
        super().put_on_discards(player, card, max(to - 1, 0))


class BothTwinsLeaveHand(Fault):
    clauses = ("sm.deck",)

    def take_from_hand(self, player, card):
        self.hands[player] = [other for other in self.hands[player] if other != card]


class AsideNeverReturns(Fault):
    clauses = ("sm.complete",)
    reading = settings = WHEN_EMPTY

    def bring_back_aside(self):
        pass


class StuckAfterTwoPasses(Fault):
    clauses = ("sm.exhaustion",)
    convention = departs = True

    def do_pass(self, player, move):
        self.begin_turn(1 - player)


class DeclaredStockSizeDropped(Fault):
    clauses = ("sm.deal",)
    reading = settings = options = {"stock_size": 10}

    def stock_size(self, player):
        return 20


class SameDealForEverySeed(Fault):
    clauses = ("sm.shuffle",)

    def reseed(self, seed):
        super().reseed(1)


class LaterShufflesUnseeded(Fault):
    clauses = ("engine.seed",)
    needs = ("seed",)

    def __init__(self, **options):
        super().__init__(**options)
        self.never_reseeded = random.Random(1)

    def reshuffle(self):
        self.never_reseeded.shuffle(self.draw)


class LegalAnswersForPlayerZero(Fault):
    clauses = ("engine.legal",)
    needs = ("legal",)

    def legal(self):
        turn, self.turn = self.turn, 0
        moves = super().legal()
        self.turn = turn
        return moves


class ViewLeaksLate(Fault):
    clauses = ("sm.hidden",)
    needs = ("view",)

    def view(self, player):
        return super().view(player) if self.draw else self.state()


class ViewHoldsOpeningDeal(Fault):
    clauses = ("sm.hidden",)
    needs = ("view",)

    def new(self, seed):
        super().new(seed)
        self.opening = self.state()

    def view(self, player):
        return super().view(player) | {"initial": self.opening}


class ViewShowsBottomDiscard(Fault):
    clauses = ("sm.hidden",)
    needs = ("view",)

    def view(self, player):
        view = super().view(player)
        for shown in view["players"]:
            for pile in shown["discards"]:
                pile.reverse()
        return view


# Faults for the clauses that those leave out


class TextViewShowsOtherHand(Fault):
    clauses = ("sm.hidden",)
    needs = ("view", "load")

    def view(self, player):
        return f"You hold {sorted(self.hands[player])}, against {sorted(self.hands[1 - player])}."


class NoKingsInStocks(Fault):
    clauses = ("sm.shuffle",)

    def shuffle_deck(self):
        super().shuffle_deck()
        self.draw.sort(key=lambda card: rank(card) != "K")
        rest = len(self.draw) - 2 * self.rules["stock_size"]
        self.draw[:rest] = self.rng.sample(self.draw[:rest], rest)


class CompletedPileUnshuffled(Fault):
    clauses = ("sm.shuffle", "sm.complete")

    def reshuffle(self):
        pass


class LowerCardStarts(Fault):
    clauses = ("sm.starter",)
    house = {"starter": "lower-card"}

    def starter(self):
        return 1 - super().starter()


class MovesOutOfTurn(Fault):
    clauses = ("sm.turn",)

    def on_turn(self, player):
        return True


class DrawsOneCardATurn(Fault):
    clauses = ("sm.draw",)

    def begin_turn(self, player):
        if 0 < len(self.hands[player]) < self.rules["hand_size"] and self.draw:
            self.turn = player
            self.hands[player].append(self.draw.pop())
        else:
            super().begin_turn(player)


class TwoOpensPile(Fault):
    clauses = ("sm.open",)

    def opens(self, card):
        return rank(card) == "2" or super().opens(card)


class KingCannotStandForQueen(Fault):
    clauses = ("sm.wild", "sm.hand", "sm.stock", "sm.discard-top")
    house = {"wild_not": ("Q",)}

    def follows(self, card, pile):
        return super().follows(card, pile) and not (rank(card) == "K" and len(pile) == len(self.sequence) - 1)


class FifthCentrePile(Fault):
    clauses = ("sm.centre-limit",)

    def __init__(self, **options):
        super().__init__(**{**options, "centre_piles": 5})


class FifthDiscardPile(Fault):
    clauses = ("sm.discard-limit",)

    def __init__(self, **options):
        super().__init__(**{**options, "discard_piles": 5})


class StockOpensPile(Fault):
    clauses = ("sm.stock-opens",)

    def __init__(self, **options):
        super().__init__(**{**options, "stock_opens": True})


class DiscardOpensPile(Fault):
    clauses = ("sm.discard-opens",)
    # Under must_play an ace is discarded only while the centre is full.
    reading = {"must_play": False}

    def __init__(self, **options):
        super().__init__(**{**options, "discard_opens": True})


class StockNeedNotBePlayed(Fault):
    clauses = ("sm.must-play",)
    reading = settings = {"must_play": True}

    def stock_playable(self, player):
        return False


class PlaysOnAfterWin(Fault):
    clauses = ("sm.over",)
    reading = settings = CLASSIC

    def is_over(self):
        return False


class RefusalEatsCard(Fault):
    clauses = ("engine.refusal",)

    def apply(self, move):
        accepted = super().apply(move)
        if not accepted and move["type"] == "play_hand" and move["card"] in self.hands[self.turn]:
            self.hands[self.turn].remove(move["card"])
        return accepted


class LoadForgetsTurn(Fault):
    clauses = ("engine.load",)
    needs = ("load",)

    def load(self, state):
        super().load(state | {"turn": 0})


FAULTS = Fault.__subclasses__()
