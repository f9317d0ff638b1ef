"""Engines that settle a silence of a source otherwise than the tables, and some that cheat inside one."""

from tests.sample_engines.match import Match, ahead
from tests.sample_engines.spite import Spite


class OwnStartSquares(Match):
    def allows_enter(self, player, move):
        return move["file"] == self.start_file(move["card"][0]) and super().allows_enter(player, move)

    def start_file(self, symbol):
        return "KQRBNP".index(symbol) % self.rules["files"]


class NeverEntersAQueen(OwnStartSquares):
    def start_file(self, symbol):
        return None if symbol == "Q" else super().start_file(symbol)


class PressesOnlyAfterACard(Match):
    def fight(self, defence):
        self.defence = defence
        super().fight(defence)

    def may_press(self, player, file, row):
        return self.defence > 0 and super().may_press(player, file, row)


class LooksAtTheTargetAfterEveryMove(Match):
    def apply(self, move):
        accepted = super().apply(move)
        if (
            accepted
            and self.result is None
            and any(self.reached_target(one["score"]) for one in self.players)
        ):
            self.end_on_points()
        return accepted


class HasNoTarget(Match):
    def reached_target(self, score):
        return False


class PressesWhileItHasPower(Match):
    def do_press(self, player, move):
        piece, file, start, to, power = self.attack.values()
        if self.board[file][to] or power < 2:
            super().do_press(player, move)
            return
        self.lift(piece, file, start)
        self.land(piece, file, to)
        if self.result is None and self.may_press(player, file, to):
            self.attack |= {"from": to, "to": ahead(player, to), "power": power - 1}
        else:
            self.end_turn(player)


class PressesBackward(Match):
    def do_press(self, player, move):
        self.attack["to"] = self.attack["from"] - (self.attack["to"] - self.attack["from"])
        if self.may_land(player, self.attack["file"], self.attack["to"]):
            super().do_press(player, move)
        else:
            self.end_turn(player)


class ReshufflesAtOnce(Match):
    def draw_card(self, player):
        super().draw_card(player)
        if not self.draw:
            self.bring_back_discards()


class SurprisesWithACard(Match):
    """Its adapter picks the highest card."""

    def do_surprise(self, player, move):
        self.card = max(self.players[player]["hand"], key=lambda card: card[1], default=None)
        if self.card:
            self.discard_card(player, self.card)
        super().do_surprise(player, move)

    def surprise_power(self, piece):
        return int(self.card[1]) if self.card else 1


class SurpriseCostsTheHand(Match):
    def do_surprise(self, player, move):
        for card in list(self.players[player]["hand"]):
            self.discard_card(player, card)
        super().do_surprise(player, move)


class YieldsByItself(Match):
    def apply(self, move):
        accepted = super().apply(move)
        if accepted and self.result is None and self.phase == "defend" and self.is_forced():
            self.fight(0)
        return accepted

    def is_forced(self):
        return self.allows_yield(self.turn, {})


class NeverAsksTheDefender(YieldsByItself):
    def is_forced(self):
        return True


class DoublesTheDefence(Match):
    def defence_power(self, piece, card):
        self.defence = super().defence_power(piece, card)
        return self.defence

    def solid_bonus(self):
        return self.defence


class OneDrawsTwoForEachCard(Match):
    def play_card(self, player, card):
        if player == 1 and len(self.draw) > 2:
            self.draw_card(player)
        return super().play_card(player, card)


class ReturnsEverySecondPile(Spite):
    def recycle(self, pile):
        self.aside += pile
        if len(self.aside) > len(pile):
            self.bring_back_aside()

    def bring_back_aside(self):
        self.draw, self.aside = self.draw + self.aside, []
        self.reshuffle()


class ReturnsPilesWhenLow(ReturnsEverySecondPile):
    def recycle(self, pile):
        self.aside += pile

    def fill_hand(self, player):
        if len(self.draw) < 10:
            self.bring_back_aside()
        super().fill_hand(player)


class RefillsBeforeAPileReturns(Spite):
    def play(self, player, card, to):
        self.completed = []
        super().play(player, card, to)
        if self.completed:
            super().recycle(self.completed)

    def recycle(self, pile):
        self.completed = pile


class TakesTheOtherPlayersCards(Spite):
    def fill_hand(self, player):
        if len(self.draw) < self.rules["hand_size"] - len(self.hands[player]):
            for pile in (self.hands[1 - player], *self.discards[1 - player]):
                self.draw += pile
                pile.clear()
            self.reshuffle()
        super().fill_hand(player)


class TakesItsDiscardsIntoTheHand(Spite):
    def fill_hand(self, player):
        super().fill_hand(player)
        for pile in self.discards[player] if len(self.hands[player]) < self.rules["hand_size"] else ():
            self.hands[player] += pile
            pile.clear()
