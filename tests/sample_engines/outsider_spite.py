"""Spite and Malice, written by a model from the source, protocol.md and states.md alone."""

# Choices, made before any run:
# - For the lead, aces are low and kings high; suits break a tie (S, H, D, C), then player 0.
# - No discard while a hand card or the stock's top fits. Discard piles need not be played.
# - A short draw pile gives what it has. A player with no hand and no forced play passes.
# - Two passes in a row end the game: the smaller stock wins, and equal stocks draw.
# - A discard may go on any of four slots. A finished pile is shuffled in before a refill.

import copy
import random

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]


def rank(card):
    return RANKS.index(card[:-1]) + 1


class Spite:
    seeded = True

    def new(self, seed):
        self.rng = random.Random(seed)
        deck = [r + s for r in RANKS for s in "SHDC"] * 2
        self.rng.shuffle(deck)
        self.s = {
            "turn": 0,
            "players": [{"stock": deck[p:40:2], "hand": [], "discards": [[], [], [], []]} for p in (0, 1)],
            "centre": [[], [], [], []],
            "draw": deck[40:],
            "passes": 0,
            "result": None,
        }
        self.s["turn"] = self.leader(*(p["stock"][-1] for p in self.s["players"]))
        self.refill()

    def state(self):
        return self.s

    def load(self, state):
        self.s = copy.deepcopy(state)
        self.rng.shuffle(self.s["draw"])

    @property
    def me(self):
        return self.s["players"][self.s["turn"]]

    def leader(self, a, b):
        return int((rank(b), "CDHS".index(b[-1])) > (rank(a), "CDHS".index(a[-1])))

    def refill(self):
        while len(self.me["hand"]) < 5 and self.s["draw"]:
            self.me["hand"].append(self.s["draw"].pop())

    def fits(self, card, pile, from_hand):
        return bool(pile or from_hand) and rank(card) in (13, len(pile) + 1)

    def must_play(self):
        cards = [(c, True) for c in self.me["hand"]] + [(self.me["stock"][-1], False)]
        return any(self.fits(c, pile, h) for c, h in cards for pile in self.s["centre"])

    def end_turn(self):
        self.s["turn"] = 1 - self.s["turn"]
        self.refill()

    def stalled(self):
        if self.s["passes"] >= 2:
            a, b = (len(p["stock"]) for p in self.s["players"])
            self.s["result"] = {"winner": None if a == b else int(b < a)}

    def may_discard(self, card, to):
        return card in self.me["hand"] and to < 4 and not self.must_play()

    def apply(self, move):
        s, me, kind = self.s, self.me, move["type"]
        if s["result"] or move["player"] != s["turn"]:
            return False
        if kind == "pass":
            if me["hand"] or self.must_play():
                return False
            s["passes"] += 1
            self.end_turn()
            self.stalled()
            return True
        card, to = move["card"], move["to"]
        if kind == "discard":
            if not self.may_discard(card, to):
                return False
            me["hand"].remove(card)
            me["discards"][to].append(card)
            s["passes"] = 0
            self.end_turn()
            return True
        if to >= 4 or not self.fits(card, s["centre"][to], kind == "play_hand"):
            return False
        if kind == "play_hand":
            if card not in me["hand"]:
                return False
            me["hand"].remove(card)
        else:
            source = me["stock"] if kind == "play_stock" else me["discards"][move["pile"]]
            if source[-1:] != [card]:
                return False
            source.pop()
        s["passes"] = 0
        s["centre"][to].append(card)
        if len(s["centre"][to]) == 12:
            s["draw"] += s["centre"][to]
            s["centre"][to] = []
            self.rng.shuffle(s["draw"])
        if not me["stock"]:
            s["result"] = {"winner": s["turn"]}
        else:
            self.after_play(kind)
        return True

    def after_play(self, kind):
        if not self.me["hand"]:
            self.refill()
