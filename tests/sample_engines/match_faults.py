"""Match of the Century engines that each have one fault."""

import random

from tests.sample_engines.match import VALUES, Match, ahead, owner

# Open readings under which pieces meet often. As written they hardly ever do.
FIGHTS = {"draw": "refill", "files": 2, "rows": 4}
RESHUFFLE = {"draw": "refill", "empty_deck": "reshuffle"}


class Fault(Match):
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


class NoKnights(Fault):
    clauses = ("mc.pieces",)

    def deal(self, player):
        return super().deal(player) | {"reserve": list("KQRBPPPP")}


class LostPieceVanishes(Fault):
    clauses = ("mc.pieces", "mc.fight")
    reading = FIGHTS

    def lose(self, piece, file, row):
        self.lift(piece, file, row)
        return piece


class EnteredPawnTakesItsTwins(Fault):
    clauses = ("mc.pieces", "mc.enter")

    def lift(self, piece, file, row):
        super().lift(piece, file, row)
        if row is None:
            player = self.players[owner(piece)]
            player["reserve"] = [symbol for symbol in player["reserve"] if symbol != piece[1]]


class NoQueenCards(Fault):
    clauses = ("mc.cards",)

    def deck(self):
        return [card for card in super().deck() if card[0] != "Q"]


class DefendingCardVanishes(Fault):
    clauses = ("mc.cards", "mc.defend")
    reading = FIGHTS

    def do_defend(self, player, move):
        super().do_defend(player, move)
        if move["card"] in self.discard:
            self.discard.remove(move["card"])


class BothTwinsLeaveHand(Fault):
    clauses = ("mc.cards",)

    def discard_card(self, player, card):
        super().discard_card(player, card)
        self.players[player]["hand"] = [other for other in self.players[player]["hand"] if other != card]


class ReshuffleLosesCard(Fault):
    clauses = ("mc.cards",)
    reading = RESHUFFLE

    def bring_back_discards(self):
        del self.discard[-1:]
        super().bring_back_discards()


class ReshuffleDoublesCard(Fault):
    clauses = ("mc.cards",)
    reading = RESHUFFLE

    def bring_back_discards(self):
        top = self.discard[-1:]
        super().bring_back_discards()
        self.discard = top


class UnevenHands(Fault):
    clauses = ("mc.setup",)

    def deal(self, player):
        dealt = super().deal(player)
        dealt["hand"] += [self.draw.pop() for _ in range(2 * player)]
        return dealt


class DeclaredRowsDropped(Fault):
    clauses = ("mc.setup",)
    settings = options = {"rows": 5}

    def __init__(self, **options):
        super().__init__(**{**options, "rows": 8})


class MovesOutOfTurn(Fault):
    clauses = ("mc.turn",)

    def on_turn(self, player):
        return self.phase == "action" or super().on_turn(player)


class ExchangeKeepsTurn(Fault):
    clauses = ("mc.turn", "mc.exchange")

    def do_exchange(self, player, move):
        self.discard_card(player, move["card"])
        self.draw_card(player)


class ExchangeDodgesAttack(Fault):
    clauses = ("mc.turn",)
    reading = FIGHTS

    def in_phase(self, kind):
        return super().in_phase(kind) or (self.phase, kind) == ("defend", "exchange")

    def legal(self):
        return super().legal() + [
            move for move in self.actions(self.turn) if self.phase == "defend" and self.allows(move)
        ]


class ViewShowsOtherHand(Fault):
    clauses = ("mc.hidden",)
    needs = ("view",)

    def view(self, player):
        return self.state() | {"draw": [None] * len(self.draw)}


class TextViewShowsOtherHand(Fault):
    clauses = ("mc.hidden",)
    needs = ("view", "load")

    def view(self, player):
        mine, theirs = (sorted(self.players[seat]["hand"]) for seat in (player, 1 - player))
        return f"You hold {mine}, against {theirs}."


class ViewLeaksLate(Fault):
    clauses = ("mc.hidden",)
    needs = ("view",)
    reading = {"draw": "refill"}

    def view(self, player):
        return super().view(player) if len(self.draw) > 5 else self.state()


class ViewHoldsOpeningDeal(Fault):
    clauses = ("mc.hidden",)
    needs = ("view",)

    def new(self, seed):
        super().new(seed)
        self.opening = self.state()

    def view(self, player):
        return super().view(player) | {"initial": self.opening}


class ViewMirrorsBoard(Fault):
    clauses = ("mc.hidden",)
    needs = ("view",)

    def view(self, player):
        view = super().view(player)
        view["board"].reverse()
        return view


class FirstFreeFileUsed(Fault):
    clauses = ("mc.enter",)

    def do_enter(self, player, move):
        tries = (move | {"file": file} for file in range(self.rules["files"]))
        super().do_enter(player, next(filter(self.allows, tries)))


class AnyCardAdvances(Fault):
    clauses = ("mc.advance",)

    def card_moves(self, card, symbol):
        return True


class BlockedEntryRedirected(Fault):
    clauses = ("mc.blocked", "mc.enter")

    def apply(self, move):
        if move["type"] == "enter" and move["file"] < self.rules["files"]:
            tries = (move | {"file": file} for file in (move["file"], *range(self.rules["files"])))
            move = next(filter(self.allows, tries), move)
        return super().apply(move)


class AttacksOwnPiece(Fault):
    clauses = ("mc.blocked",)
    reading = FIGHTS

    def may_land(self, player, file, row):
        return self.exists(file, row)


class ExchangeDrawsNothing(Fault):
    clauses = ("mc.exchange", "mc.draw")

    def do_exchange(self, player, move):
        self.discard_card(player, move["card"])
        self.end_turn(player)


class RetiringScoresOne(Fault):
    clauses = ("mc.retire",)

    def do_retire(self, player, move):
        self.players[player]["score"] += 1 - VALUES[self.own_symbol(player, move["file"], move["row"])]
        super().do_retire(player, move)


class KingRetires(Fault):
    clauses = ("mc.king",)

    def may_retire(self, symbol):
        return True


class BlackNeverExits(Fault):
    clauses = ("mc.last-row",)
    reading = FIGHTS
    settings = {"last_row": "exit"}

    def exits(self, piece):
        return owner(piece) == 0 and super().exits(piece)


class AttackerGetsOneMore(Fault):
    clauses = ("mc.attack",)
    reading = FIGHTS

    def attack_power(self, piece, card):
        return super().attack_power(piece, card) + 1


class YieldsAtWill(Fault):
    clauses = ("mc.defend",)
    reading = FIGHTS

    def allows_yield(self, player, move):
        return True


class AnyCardDefends(Fault):
    clauses = ("mc.defend",)
    reading = FIGHTS

    def answers(self, card):
        return True


class AttackerWinsTies(Fault):
    # One step cannot tell a wrong tie with the solid defence from a wrong bonus.
    clauses = ("mc.fight", "mc.solid")
    reading = FIGHTS

    def casualties(self, attack, defence):
        return attack < defence, defence <= attack


class PressKeepsWholePower(Fault):
    clauses = ("mc.press",)
    convention = departs = True
    reading = FIGHTS

    def spare_power(self, attack, defence):
        return attack


class SurpriseMovesOneSquare(Fault):
    clauses = ("mc.surprise",)

    def do_surprise(self, player, move):
        file, row = move["file"], move["row"]
        self.spend(player, "surprise")
        piece = self.board[file][row]
        self.go(piece, file, row, ahead(player, row), self.surprise_power(piece))


class SolidAddsNothing(Fault):
    clauses = ("mc.solid", "mc.fight", "mc.press")
    reading = FIGHTS

    def solid_bonus(self):
        return 0


class SpecialsNeverSpent(Fault):
    clauses = ("mc.specials", "mc.surprise", "mc.solid")

    def spend(self, player, special):
        pass


class EnteringDrawsCard(Fault):
    clauses = ("mc.draw", "mc.enter")

    def do_enter(self, player, move):
        super().do_enter(player, move)
        self.draw_card(player)


class HandLimitIsEight(Fault):
    clauses = ("mc.hand-limit",)
    reading = {"draw": "each-turn"}
    hand_limit = 8


class SpecialsCountTowardLimit(Fault):
    clauses = ("mc.hand-limit", "mc.setup")
    reading = {"draw": "each-turn"}

    def hand_count(self, player):
        return super().hand_count(player) + len(self.players[player]["specials"])


class SameDealForEverySeed(Fault):
    clauses = ("mc.shuffle",)

    def reseed(self, seed):
        super().reseed(1)


class NoKingCardsInOpeningHands(Fault):
    clauses = ("mc.shuffle",)

    def shuffle_deck(self):
        super().shuffle_deck()
        self.draw.sort(key=lambda card: card[0] != "K")
        rest = len(self.draw) - 2 * self.opening_hand
        self.draw[:rest] = self.rng.sample(self.draw[:rest], rest)


class GameOutlivesKing(Fault):
    clauses = ("mc.king-lost",)
    reading = FIGHTS

    def kings_fell(self, losers):
        pass


class TargetComesOnePointEarly(Fault):
    clauses = ("mc.target",)
    convention = True
    reading = settings = {"target": 10}

    def reached_target(self, score):
        return score >= self.rules["target"] - 1


class TargetMustBePassed(Fault):
    clauses = ("mc.target",)
    convention = True
    reading = settings = {"target": 5}

    def reached_target(self, score):
        return score > self.rules["target"]


class EndsOneCardEarly(Fault):
    clauses = ("mc.exhaustion",)
    reading = {"draw": "refill"}

    def exhausted(self):
        return len(self.draw) <= 1


class DiscardsNeverReturn(Fault):
    clauses = ("mc.exhaustion", "mc.exchange", "mc.draw")
    reading = settings = RESHUFFLE

    def bring_back_discards(self):
        pass


class PassesAtWill(Fault):
    clauses = ("mc.pass",)

    def allows_pass(self, player, move):
        return True


class StuckAfterTwoPasses(Fault):
    clauses = ("mc.pass",)
    convention = departs = True

    def do_pass(self, player, move):
        self.end_turn(player)


class TieHasWinner(Fault):
    # The totals are often equal when both kings fall.
    clauses = ("mc.points", "mc.king-lost")
    convention = departs = True

    def end_on_points(self):
        self.result = {"winner": 0 if self.total(0) >= self.total(1) else 1}


class LowerTotalWins(Fault):
    clauses = ("mc.points",)

    def total(self, player):
        return -super().total(player)


class PlaysOnAfterEnd(Fault):
    clauses = ("mc.over",)

    def is_over(self):
        return False


class SecondDealCrashes(Fault):
    clauses = ("engine.crash",)
    dealt = False

    def deck(self):
        cards, self.dealt = [] if self.dealt else super().deck(), True
        return cards


class RefusalEatsCard(Fault):
    clauses = ("engine.refusal",)

    def apply(self, move):
        accepted = super().apply(move)
        if not accepted and move["type"] in ("enter", "advance") and self.holds(self.turn, move["card"]):
            self.discard_card(self.turn, move["card"])
        return accepted


class LaterShufflesUnseeded(Fault):
    clauses = ("engine.seed",)
    needs = ("seed",)
    reading = RESHUFFLE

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


class LoadForgetsTurn(Fault):
    clauses = ("engine.load",)
    needs = ("load",)

    def load(self, state):
        super().load(state | {"turn": 0})


FAULTS = Fault.__subclasses__()
