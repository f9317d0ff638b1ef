"""A Spite and Malice engine that shares no code with the product, for the suite to be tested on."""

import random

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
SUITS = "SHDC"
DEFAULTS = {
    "must_play": True,
    "must_open": True,
    "must_play_wild": True,
    "ace_rank": "low",
    "king_rank": "high",
    "stock_order": "fixed",
    "short_draw": "play-on",
    "blocked_winner": "nobody",
    "stock_opens": False,
    "discard_opens": False,
    "discard_wild": True,
    "wild_not": [],
    "top_rank": "Q",
    "players": 2,
    "starter": "higher-card",
    "first_hand": "own-turn",
    "refill": "turn-start",
    "recycle": "at-once",
    "stock_size": 20,
    "hand_size": 5,
    "centre_piles": 4,
    "discard_piles": 4,
    "copies": 8,
    "wilds": 8,
    "jokers": 0,
    "without_rank": "none",
}
CLASSIC = {"must_play": False, "stock_opens": True, "discard_opens": True}
SKIP_BO = {**CLASSIC, "starter": "any", "recycle": "when-empty", "stock_size": 30, "copies": 12, "wilds": 18}


def rank(card):
    return card.rstrip(SUITS)


def slots(piles, count):
    return [list(pile) for pile in piles] + [[] for _ in range(count - len(piles))]


class Spite:
    """Plays by `rules`, which it does not declare. Only the usual deck has suits."""

    seeded = True

    def __init__(self, **options):
        if unknown := options.keys() - DEFAULTS.keys():
            raise TypeError(f"unknown options: {sorted(unknown)}")
        self.rules = {**DEFAULTS, **options}
        ranks = RANKS[: RANKS.index(self.rules["top_rank"]) + 1]
        self.sequence = [r for r in ranks if r != str(self.rules["without_rank"])]
        self.seats = range(self.rules["players"])
        self.suited = self.rules["copies"] == self.rules["wilds"] == 8
        self.rng = random.Random(0)

    # The deal

    def new(self, seed):
        self.reseed(seed)
        self.draw = self.deck()
        self.shuffle_deck()
        self.stocks = [[self.draw.pop() for _ in range(self.stock_size(p))] for p in self.seats]
        self.hands = [[] for _ in self.seats]
        self.discards = [slots([], self.rules["discard_piles"]) for _ in self.seats]
        self.centre = slots([], self.rules["centre_piles"])
        self.aside = []
        self.passes = 0
        self.result = None
        if self.rules["first_hand"] == "at-deal":
            for player in self.seats:
                self.fill_hand(player)
        self.begin_turn(self.starter())

    def reseed(self, seed):
        self.rng = random.Random(seed)

    def deck(self):
        counts = {**dict.fromkeys(self.sequence, self.rules["copies"]), "K": self.rules["wilds"]}
        cards = [
            r + (SUITS[i % 4] if self.suited else "") for r, count in counts.items() for i in range(count)
        ]
        return cards + ["JOKER"] * self.rules["jokers"]

    def shuffle_deck(self):
        self.rng.shuffle(self.draw)

    def stock_size(self, player):
        return self.rules["stock_size"]

    def starter(self):
        heights = [self.height(stock[-1]) for stock in self.stocks]
        best = min(heights) if self.rules["starter"] == "lower-card" else max(heights)
        able = [p for p in self.seats if self.rules["starter"] == "any" or heights[p] == best]
        return self.rng.choice(able) if len(able) > 1 else able[0]

    def height(self, card):
        if rank(card) == "A" and self.rules["ace_rank"] == "high":
            return len(RANKS)
        if rank(card) == "A" and self.rules["ace_rank"] == "below-king":
            return RANKS.index("K") - 0.5
        if rank(card) in ("K", "JOKER"):
            return RANKS.index("K") if self.rules["king_rank"] == "high" else -1
        return RANKS.index(rank(card))

    def after(self, player):
        return (player + 1) % len(self.seats)

    # What is allowed

    def allows(self, move):
        if self.is_over() or not self.on_turn(move["player"]):
            return False
        return getattr(self, "allows_" + move["type"])(move["player"], move)

    def is_over(self):
        return self.result is not None

    def on_turn(self, player):
        return player == self.turn

    def allows_play_hand(self, player, move):
        return move["card"] in self.hands[player] and self.fits(move["card"], move["to"], may_open=True)

    def allows_play_stock(self, player, move):
        on_top = self.stocks[player][-1:] == [move["card"]]
        return on_top and self.fits(move["card"], move["to"], self.rules["stock_opens"])

    def allows_play_discard(self, player, move):
        piles = self.discards[player]
        if move["pile"] >= len(piles) or move["card"] not in self.reachable(piles[move["pile"]]):
            return False
        return self.fits(move["card"], move["to"], self.rules["discard_opens"])

    def allows_discard(self, player, move):
        held = move["card"] in self.hands[player] and self.discardable(move["card"])
        return held and move["to"] < len(self.discards[player]) and not self.owes_play(player)

    def allows_pass(self, player, move):
        usable = (self.discardable(card) or self.places(card, may_open=True) for card in self.hands[player])
        return not any(usable) and not self.owes_play(player)

    def is_wild(self, card):
        return rank(card) == "JOKER" or (rank(card) == "K" and "K" not in self.sequence)

    def discardable(self, card):
        return self.rules["discard_wild"] or not self.is_wild(card)

    def stands_for(self, card, wanted):
        return wanted not in self.rules["wild_not"] if self.is_wild(card) else rank(card) == wanted

    def reachable(self, pile):
        return pile[-1:]

    def fits(self, card, to, may_open):
        if to >= len(self.centre):
            return False
        if not self.centre[to]:
            return may_open and self.opens(card)
        return self.follows(card, self.centre[to])

    def opens(self, card):
        return self.stands_for(card, "A")

    def follows(self, card, pile):
        return self.stands_for(card, next(iter(self.sequence[len(pile) :]), None))

    def places(self, card, may_open):
        return [to for to in range(len(self.centre)) if self.fits(card, to, may_open)]

    def is_due(self, card, may_open):
        if self.is_wild(card) and not self.rules["must_play_wild"]:
            return False
        return bool(self.places(card, may_open and self.rules["must_open"]))

    def owes_play(self, player):
        return self.rules["must_play"] and (self.hand_playable(player) or self.stock_playable(player))

    def hand_playable(self, player):
        return any(self.is_due(card, may_open=True) for card in self.hands[player])

    def stock_playable(self, player):
        return any(self.is_due(card, self.rules["stock_opens"]) for card in self.stocks[player][-1:])

    def legal(self):
        return [move for move in self.candidates(self.turn) if self.allows(move)]

    def candidates(self, player):
        cards = list(dict.fromkeys(self.hands[player]))
        for to in range(len(self.centre)):
            for card in cards:
                yield {"type": "play_hand", "player": player, "card": card, "to": to}
            for card in self.stocks[player][-1:]:
                yield {"type": "play_stock", "player": player, "card": card, "to": to}
            for index, pile in enumerate(self.discards[player]):
                for card in dict.fromkeys(self.reachable(pile)):
                    yield {"type": "play_discard", "player": player, "card": card, "pile": index, "to": to}
        for to in range(len(self.discards[player])):
            for card in cards:
                yield {"type": "discard", "player": player, "card": card, "to": to}
        yield {"type": "pass", "player": player}

    # What a move does

    def apply(self, move):
        if not self.allows(move):
            return False
        self.count_passes(move)
        getattr(self, "do_" + move["type"])(move["player"], move)
        return True

    def count_passes(self, move):
        self.passes = self.passes + 1 if move["type"] == "pass" else 0

    def do_play_hand(self, player, move):
        self.take_from_hand(player, move["card"])
        self.play(player, move["card"], move["to"])

    def do_play_stock(self, player, move):
        card = self.stocks[player].pop()
        if self.rules["stock_order"] == "drawn" and self.stocks[player]:
            self.turn_up(self.stocks[player])
        self.play(player, card, move["to"])

    def turn_up(self, stock):
        stock.append(stock.pop(self.rng.randrange(len(stock))))

    def do_play_discard(self, player, move):
        self.take_from_pile(self.discards[player][move["pile"]], move["card"])
        self.play(player, move["card"], move["to"])

    def do_discard(self, player, move):
        self.hands[player].remove(move["card"])
        self.put_on_discards(player, move["card"], move["to"])
        if self.rules["refill"] == "turn-end":
            self.fill_hand(player)
        if self.result is None:
            self.begin_turn(self.after(player))

    def do_pass(self, player, move):
        if self.passes >= len(self.seats):
            self.block()
        else:
            self.begin_turn(self.after(player))

    def take_from_hand(self, player, card):
        self.hands[player].remove(card)

    def take_from_pile(self, pile, card):
        pile.pop()

    def put_on_centre(self, card, to):
        self.centre[to].append(card)

    def put_on_discards(self, player, card, to):
        self.discards[player][to].append(card)

    def play(self, player, card, to):
        self.put_on_centre(card, to)
        if self.has_won(player):
            self.result = {"winner": player}
            return
        if self.is_complete(self.centre[to]):
            pile, self.centre[to] = self.centre[to], []
            self.recycle(pile)
        if not self.hands[player]:
            self.hand_ran_out(player)

    def has_won(self, player):
        return not self.stocks[player]

    def is_complete(self, pile):
        return len(pile) >= len(self.sequence)

    def recycle(self, pile):
        if self.rules["recycle"] == "when-empty":
            self.aside += pile
        else:
            self.draw += pile
            self.reshuffle()

    def reshuffle(self):
        self.rng.shuffle(self.draw)

    def hand_ran_out(self, player):
        self.fill_hand(player)

    def begin_turn(self, player):
        self.turn = player
        self.fill_hand(player)

    def fill_hand(self, player):
        hand = self.hands[player]
        while len(hand) < self.rules["hand_size"]:
            if not self.draw and self.aside:
                self.bring_back_aside()
            if not self.draw:
                if self.rules["short_draw"] == "block":
                    self.block()
                return
            hand.append(self.draw.pop())

    def bring_back_aside(self):
        self.draw, self.aside = self.aside, []
        self.reshuffle()

    def block(self):
        sizes = [len(stock) for stock in self.stocks]
        decided = self.rules["blocked_winner"] == "smaller-stock" and sizes.count(min(sizes)) == 1
        self.result = {"winner": sizes.index(min(sizes)) if decided else None}

    # Positions

    def state(self):
        return {
            "turn": self.turn,
            "players": [
                {"stock": self.listed(stock), "hand": list(hand), "discards": [list(pile) for pile in piles]}
                for stock, hand, piles in zip(self.stocks, self.hands, self.discards, strict=True)
            ],
            "centre": [list(pile) for pile in self.centre],
            "draw": list(self.draw),
            "aside": list(self.aside),
            "passes": self.passes,
            "result": self.result and dict(self.result),
        }

    def listed(self, stock):
        return sorted(stock[:-1]) + stock[-1:] if self.rules["stock_order"] == "drawn" else list(stock)

    def load(self, state):
        self.turn = state["turn"]
        self.stocks = [list(player["stock"]) for player in state["players"]]
        self.hands = [list(player["hand"]) for player in state["players"]]
        self.discards = [
            slots(player["discards"], self.rules["discard_piles"]) for player in state["players"]
        ]
        self.centre = slots(state["centre"], self.rules["centre_piles"])
        self.draw = list(state["draw"])
        self.aside = list(state.get("aside", []))
        self.passes = state.get("passes", 0)
        self.result = state.get("result")

    def view(self, player):
        view = self.state()
        view["draw"] = [None] * len(self.draw)
        for seat, shown in enumerate(view["players"]):
            if seat != player:
                shown["hand"] = [None] * len(shown["hand"])
            shown["stock"][:-1] = [None] * (len(shown["stock"]) - 1)
        return view
