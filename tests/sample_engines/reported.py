"""Engines with the faults that public bug reports of other game engines describe, and correct twins."""

from collections import Counter

from tests.sample_engines.match import Match
from tests.sample_engines.spite import Spite, rank


class TakesADiscardTwice(Spite):
    last = None

    def apply(self, move):
        if move == self.last and move["type"] == "discard":
            self.last = None
            self.begin_turn(self.after(self.turn))
            return True
        accepted = super().apply(move)
        self.last = move if accepted else self.last
        return accepted


class TakesAMoveThatWasLegal(Spite):
    """It keeps the list of the step before for one request too long."""

    earlier = ()

    def new(self, seed):
        self.earlier = ()
        super().new(seed)

    def apply(self, move):
        stale, self.earlier, now = move in self.earlier and not self.on_turn(move["player"]), (), self.legal()
        if accepted := super().apply(move):
            self.earlier = [other for other in now if other != move]
        return accepted or stale


class HistoryOf1024:
    def new(self, seed):
        self.history = [None] * 1024
        self.made = 0
        super().new(seed)

    def apply(self, move):
        if accepted := super().apply(move):
            self.history[self.made] = move
            self.made += 1
        return accepted


class SpiteWithAShortHistory(HistoryOf1024, Spite):
    pass


class MatchWithAShortHistory(HistoryOf1024, Match):
    pass


class NoViewAfterTheEnd(Spite):
    def view(self, player):
        assert not self.result
        return super().view(player)


class Logging(Spite):
    """Its view tells what happened since the deal or the `load`, and nothing hidden."""

    def new(self, seed):
        self.log = []
        super().new(seed)
        self.log = []

    def load(self, state):
        self.log = []
        super().load(state)

    def fill_hand(self, player):
        had = len(self.hands[player])
        super().fill_hand(player)
        self.log += [(player, card) for card in self.hands[player][had:]]

    def told(self, player, who, card):
        return card if who == player else "a card"

    def view(self, player):
        lines = [f"player {who} draws {self.told(player, who, card)}" for who, card in self.log[-1:]]
        return super().view(player) | {"log": lines}


class LogNamesTheDrawnCard(Logging):
    def told(self, player, who, card):
        return card


class ShowsItsSeed(Spite):
    def new(self, seed):
        self.seed = seed
        super().new(seed)

    def view(self, player):
        return super().view(player) | {"table": f"game-{self.seed}"}


class NumbersTwins(Spite):
    """Correct. Each card of a hand is shown with the number that `load` gave it among its equals."""

    def view(self, player):
        earlier = Counter([*self.draw[:40], *(card for stock in self.stocks for card in stock)])
        return super().view(player) | {"ids": [f"{card}#{earlier[card]}" for card in self.hands[player]]}


class CrashesOutOfTurnAndPlaysOn(Spite):
    def is_over(self):
        return False

    def allows(self, move):
        assert self.result or move["player"] == self.turn
        return super().allows(move)

    def legal(self):
        return [] if self.result else super().legal()


class LosesAThirdJack(Spite):
    def put_on_discards(self, player, card, to):
        if rank(card) != "J" or len(self.discards[player][to]) != 2:
            super().put_on_discards(player, card, to)


class Careful(Spite):
    """It raises an error for a malformed move, before it touches the game."""

    def apply(self, move):
        self.validate(move)
        return super().apply(move)

    def validate(self, move):
        keys = {"pass": [], "play_discard": ["pile", "to"]}.get(move["type"], ["to"])
        for key in ("player", *keys):
            if type(move[key]) is not int or move[key] < 0:
                raise ValueError(key)


class TakesMinusOneForTheLastPile(Careful):
    def validate(self, move):
        super().validate(move | {"to": 0} if move.get("to") == -1 else move)


class CopiesACardFromPastTheEnd(Careful):
    def apply(self, move):
        self.validate(move)
        if move["type"] == "play_discard" and move["pile"] >= len(self.discards[self.turn]):
            self.centre[move["to"]].append(move["card"])
            raise IndexError("pile")
        return super().apply(move)


class HalfWritten(Spite):
    """It cannot play from a discard pile, and leaves the turn order unchecked."""

    def allows_play_discard(self, player, move):
        raise NotImplementedError

    def on_turn(self, player):
        return True


class PointsOverrideAFallenKing(Match):
    """It draws for the next turn before it looks whether the game is over."""

    def end_turn(self, player):
        if self.result and self.phase == "defend":
            result, self.result = self.result, None
            super().end_turn(player)
            self.result = self.result or result
        else:
            super().end_turn(player)


class CompletedPileHidesTheWin(Spite):
    """It clears a completed pile, and returns before it looks at the stock."""

    def play(self, player, card, to):
        self.completing = len(self.centre[to]) + 1 == len(self.sequence)
        super().play(player, card, to)

    def has_won(self, player):
        return not self.completing and super().has_won(player)


class LastCardsAreNotDrawn(Spite):
    """A hand that runs out is not filled from a draw pile that holds exactly one hand."""

    def hand_ran_out(self, player):
        if len(self.draw) != self.rules["hand_size"]:
            super().hand_ran_out(player)


class FarRowAttackerIsNotScored(Match):
    """A piece that wins a fight on the far row stays there."""

    def land(self, piece, file, row):
        if self.phase == "defend":
            self.board[file][row] = piece
        else:
            super().land(piece, file, row)


class FirstShortStockWins(Spite):
    """It looks for the winner among the stocks as they were before the move."""

    def play(self, player, card, to):
        super().play(player, card, to)
        if self.result and not self.stocks[player]:
            self.result = {"winner": next(seat for seat in self.seats if len(self.stocks[seat]) <= 1)}


class TotalsAreCapped(Match):
    def total(self, player):
        return min(super().total(player), self.rules["target"] - 5)
