"""Makes an engine speak in any of the ways that the contract allows, without changing its game."""

import copy
import functools
import json
import random
from collections import Counter

from tests.sample_engines import match, spite
from tests.sample_engines.spite import RANKS, SUITS, rank

SPITE, MATCH = "spite-and-malice", "match-of-the-century"
FEATURES = ("seed", "load", "legal", "view")
GLYPHS = dict(zip(SUITS, "♠♥♦♣", strict=True))
NICKNAMES = ("North", "South", "East", "West", "Up", "Down")

# The first value of each convention leaves the engine as it is.
SHARED_CONVENTIONS = {
    "shuffle_bags": (False, True),
    "omit_passes": (False, True),
    "extra_fields": (False, True),
    "skip_out_of_turn": (False, True),
    "view_shape": ("state", "text", "counts"),
    "clock": (False, True),
    "untidy_end": (False, True),
}
CONVENTIONS = {
    SPITE: {
        **SHARED_CONVENTIONS,
        "cards": ("suits", "glyphs", "ranks", "numbers", "number-strings"),
        "lower_case": (False, True),
        "ten": ("10", "T"),
        "wild": ("K", "SB", "WILD", "*"),
        "drop_empty": (False, True),
        "reorder_rows": (False, True),
        "omit_aside": (False, True),
        "ignore_card": (False, True),
        "skip_past_slots": (False, True),
    },
    MATCH: {
        **SHARED_CONVENTIONS,
        "omit_solid": (False, True),
        "hide_optional": (False, True),
    },
}


class Dialect:
    """Wraps a `Spite` or a `Match`; `CONVENTIONS` lists the keyword arguments.

    `declare` is the options to declare, or True for the engine's whole reading. Without the feature
    `seed`, the games are those of the seeds `first_deal`, `first_deal + 1` and so on.
    """

    def __init__(self, engine, features=FEATURES, declare=None, first_deal=0, **conventions):
        game = SPITE if isinstance(engine, spite.Spite) else MATCH
        if unknown := set(features) - set(FEATURES):
            raise TypeError(f"unknown features: {sorted(unknown)}")
        for name, value in conventions.items():
            if value not in CONVENTIONS[game].get(name, ()):
                raise TypeError(f"{game} has no convention {name}={value!r}")
        self.engine = engine
        self.uses = {name: values[0] for name, values in CONVENTIONS[game].items()} | conventions
        self.spelling = (SpiteSpelling if game == SPITE else MatchSpelling)(engine, self.uses)
        self.next_deal = first_deal
        self.ticks = 0
        self.seeded = "seed" in features
        for name in ("load", "legal", "view"):
            if name in features:
                setattr(self, name, getattr(self, "_" + name))
        declared = engine.rules if declare is True else declare or getattr(engine, "options", None)
        if declared:
            self.options = copy.deepcopy(declared)

    def new(self, seed):
        if not self.seeded:
            seed, self.next_deal = self.next_deal, self.next_deal + 1
        self.spelling.step = 0
        self.engine.new(seed)

    def state(self):
        return self._dress(self.engine.state())

    def apply(self, move):
        if self.uses["skip_out_of_turn"] and move["player"] != self.engine.turn:
            return NotImplemented
        move = self.spelling.read_move(move)
        accepted = move if move is NotImplemented else self.engine.apply(move)
        if accepted is True:
            self.spelling.step += 1
        return accepted

    def _load(self, state):
        self.spelling.step = 0
        self.engine.load(self.spelling.read_state(state))

    def _legal(self):
        moves = {json.dumps(move): move for move in map(self.spelling.write_move, self.engine.legal())}
        extra = {"hint": "try me"} if self.uses["extra_fields"] else {}
        return [move | extra for move in moves.values()]

    def _view(self, player):
        view = self.engine.view(player)
        if isinstance(view, dict):
            view = self._dress(self.spelling.hide(view, player))
            view = {"state": dict, "text": as_text, "counts": as_counts}[self.uses["view_shape"]](view)
        if self.uses["clock"]:
            self.ticks += 1
            view = (view if isinstance(view, dict) else {"text": view}) | {"clock": self.ticks}
        return view

    def _dress(self, state):
        if self.uses["untidy_end"] and state["result"]:
            state["turn"], state["passes"] = (state["turn"] + 1) % len(state["players"]), 0
            self.spelling.leave_untidy(state)
        self.spelling.write_state(state)
        if self.uses["omit_passes"]:
            del state["passes"]
        if self.uses["extra_fields"]:
            state["table"] = {"name": "Green room", "step": self.spelling.step}
            for player, nickname in zip(state["players"], NICKNAMES, strict=False):
                player["nickname"] = nickname
            if state["result"]:
                state["result"]["reason"] = "game over"
        return state


def as_text(view):
    return "\n".join(f"{name}: {json.dumps(value, ensure_ascii=False)}" for name, value in view.items())


def as_counts(view):
    seats = [{name: counted(value) for name, value in player.items()} for player in view["players"]]
    rest = {name: counted(value) for name, value in view.items() if name != "players"}
    return {"seats": seats, "shared": rest}


def counted(value):
    if isinstance(value, list) and None in value:
        return {"count": len(value), "shown": [item for item in value if item is not None]}
    return value


class Spelling:
    """Every order depends on `step` alone, so that queries, refusals and hidden cards change none."""

    def __init__(self, engine, uses):
        self.engine = engine
        self.uses = uses
        self.step = 0

    def order(self, length, salt):
        return permutation(length, f"{salt} {self.step % 16}")

    def bag(self, items):
        if not self.uses["shuffle_bags"]:
            return items
        items = sorted(items, key=str)
        return [items[i] for i in self.order(len(items), "bag")]

    def hide(self, view, player):
        return view


@functools.cache
def permutation(length, seed):
    return random.Random(seed).sample(range(length), length)


class SpiteSpelling(Spelling):
    def __init__(self, engine, uses):
        super().__init__(engine, uses)
        cards = [r + suit for r in RANKS for suit in (*SUITS, "")] + ["JOKER"]
        self.written = {card: self.spell(card) for card in cards} | {None: None}
        # Ranks alone come last, so they stand for a spelling that has no suit.
        self.meaning = {self.written[card]: card for card in cards}

    def spell(self, card):
        style, name, suit = self.uses["cards"], rank(card), card[len(rank(card)) :]
        suit = {"suits": suit, "glyphs": GLYPHS.get(suit, "")}.get(style, "")
        if name == "K" and not suit:
            name = self.uses["wild"]
        if style in ("numbers", "number-strings") and name in RANKS:
            number = RANKS.index(name) + 1
            return number if style == "numbers" else str(number)
        text = (self.uses["ten"] if name == "10" else name) + suit
        return text.lower() if self.uses["lower_case"] else text

    def cards(self, cards):
        return [self.written[card] for card in cards]

    def shown(self, row, salt):
        """The engine's index of each pile in the row as it is reported."""
        order = self.order(len(row), salt) if self.uses["reorder_rows"] else range(len(row))
        return [i for i in order if row[i] or not self.uses["drop_empty"]]

    def row(self, row, salt):
        return [self.cards(row[i]) for i in self.shown(row, salt)]

    def write_state(self, state):
        for seat, player in enumerate(state["players"]):
            player["stock"] = self.cards(player["stock"])
            player["hand"] = self.bag(self.cards(player["hand"]))
            player["discards"] = self.row(player["discards"], seat)
        state["centre"] = self.row(state["centre"], "centre")
        for zone in ("draw", "aside"):
            state[zone] = self.bag(self.cards(state[zone]))
        if self.uses["omit_aside"] and not state["aside"]:
            del state["aside"]

    def leave_untidy(self, state):
        state["aside"] += [card for pile in state["centre"] for card in pile]
        state["centre"] = [[] for _ in state["centre"]]

    def read_state(self, state):
        seen = Counter()

        def read(cards):
            return [with_suit(self.meaning[card]) for card in cards]

        def with_suit(card):
            if card not in RANKS or not self.engine.suited:
                return card
            seen[card] += 1
            return card + SUITS[seen[card] % 4]

        players = [
            {"stock": read(p["stock"]), "hand": read(p["hand"]), "discards": list(map(read, p["discards"]))}
            for p in state["players"]
        ]
        bags = {zone: read(state.get(zone, [])) for zone in ("draw", "aside")}
        return state | bags | {"players": players, "centre": list(map(read, state["centre"]))}

    def target(self, move):
        if move["type"] == "discard":
            return self.engine.discards[move["player"]], move["player"]
        return self.engine.centre, "centre"

    def write_move(self, move):
        move = dict(move)
        if "card" in move:
            move["card"] = self.written[move["card"]]
            shown = self.shown(*self.target(move))
            move["to"] = shown.index(move["to"]) if move["to"] in shown else len(shown)
        if "pile" in move:
            move["pile"] = self.shown(self.engine.discards[move["player"]], move["player"]).index(
                move["pile"]
            )
        return move

    def read_move(self, move):
        if move["type"] == "pass":
            return move
        move, player = dict(move), move["player"]
        row, salt = self.target(move)
        shown = self.shown(row, salt)
        if move["to"] < len(shown):
            move["to"] = shown[move["to"]]
        elif self.uses["drop_empty"] and [] in row:
            move["to"] = row.index([])
        elif self.uses["skip_past_slots"]:
            return NotImplemented
        else:
            move["to"] = len(row)
        if move["type"] == "play_discard":
            move["pile"] = self.shown(self.engine.discards[player], player)[move["pile"]]
        move["card"] = self.read_card(move)
        return move

    def read_card(self, move):
        player = move["player"]
        if move["type"] in ("play_hand", "discard"):
            source = sorted(self.engine.hands[player])
        else:
            from_stock = move["type"] == "play_stock"
            source = self.engine.stocks[player] if from_stock else self.engine.discards[player][move["pile"]]
            if self.uses["ignore_card"] and source:
                return source[-1]
        named = (card for card in reversed(source) if self.written[card] == move["card"])
        return next(named, self.meaning[move["card"]])


class MatchSpelling(Spelling):
    """The page of this game gives its cards and pieces one spelling only."""

    def write_state(self, state):
        for player in state["players"]:
            for zone in match.ZONES:
                player[zone] = self.bag(player[zone])
        for zone in ("draw", "discard", "spent"):
            state[zone] = self.bag(state[zone])

    def leave_untidy(self, state):
        state["phase"] = "trim"

    def hide(self, view, player):
        if self.uses["hide_optional"]:
            other = view["players"][1 - player]
            other["specials"] = [None] * len(other["specials"])
            view["discard"] = [None] * len(view["discard"])
        return view

    def read_state(self, state):
        return state

    def write_move(self, move):
        if self.uses["omit_solid"] and move.get("solid") is False:
            return {key: value for key, value in move.items() if key != "solid"}
        return move

    def read_move(self, move):
        return move


OPEN = {
    SPITE: {
        "must_play": (True, False),
        "must_open": (True, False),
        "must_play_wild": (True, False),
        "ace_rank": ("low", "high", "below-king"),
        "king_rank": ("high", "low"),
        "stock_order": ("fixed", "drawn"),
        "short_draw": ("play-on", "block"),
    },
    MATCH: {
        "files": (1, 2, 3, 4, 8, 12),
        "rows": (3, 4, 5, 8, 12),
        "power": ("card", "piece", "sum"),
        "last_row": ("exit", "wait"),
        "empty_deck": ("end", "reshuffle", "end-on-need"),
        "draw": (
            "never",
            "refill",
            "each-turn",
            "replace",
            "refill-both",
            "each-later-turn",
            "refill-turn-end",
            "each-turn-end",
        ),
        "defence_symbol": ("defender", "attacker", "either"),
        "one_of_type": (False, True),
        "press_on": (True, False),
        "surprise_jumps": (False, True),
        "solid_bonus": (2, 1, 3, 4, 5, 6),
        "scored_pieces": ("out", "reserve", "reserve-if-retired"),
        "king_exits": (False, True),
        "king_counts": (True, False),
    },
}
HOUSE = {
    SPITE: {
        "blocked_winner": ("smaller-stock",),
        "stock_opens": (True,),
        "discard_opens": (True,),
        "discard_wild": (False,),
        "wild_not": (["A"], ["7"], ["A", "2", "7"], ["Q"]),
        "top_rank": ("K",),
        "players": (3, 4, 6),
        "starter": ("any", "lower-card"),
        "first_hand": ("at-deal",),
        "refill": ("turn-end",),
        "recycle": ("when-empty",),
        "stock_size": (1, 5, 13, 25),
        "hand_size": (1, 3, 7),
        "centre_piles": (1, 3, 5),
        "discard_piles": (1, 3, 5),
        "copies": (6, 12),
        "wilds": (0, 4, 18),
        "jokers": (2, 4),
        "without_rank": ("2", "7", "10", "J"),
    },
    MATCH: {
        "target": (5, 12, 30),
        "retire": ("far-row",),
        "character_counts": (True,),
        "trim_at": ("turn-end",),
        "end_at": ("turn-end",),
        "lost_pieces": ("reserve",),
        "press_margin": (3,),
    },
}


def build(game_id, arguments, **dialect):
    return Dialect((spite.Spite if game_id == SPITE else match.Match)(**arguments), **dialect)


def random_material(rng):
    symbols = list(match.VALUES)
    army = symbols + rng.choices(symbols[1:], k=2)
    deck = symbols + rng.choices(symbols, k=rng.randint(45, 55) - len(symbols))
    return {"army": army, "deck": [f"{symbol}{rng.randint(1, 6)}" for symbol in deck]}


def random_house(game_id, rng):
    while True:
        house = {name: rng.choice(values) for name, values in HOUSE[game_id].items() if rng.random() < 0.25}
        if game_id == MATCH or enough_cards(spite.Spite(**house)):
            return house


def enough_cards(engine):
    return len(engine.deck()) >= len(engine.seats) * (engine.rules["stock_size"] + engine.rules["hand_size"])


def random_engine(game_id, rng):
    """A correct engine: its picklable factory, the house rules to set, and the value of every option."""
    house = random_house(game_id, rng)
    reading = (spite if game_id == SPITE else match).DEFAULTS | house
    reading |= {name: rng.choice(values) for name, values in OPEN[game_id].items()}
    arguments = {}
    if game_id == MATCH:
        reading |= random_material(rng) if rng.random() < 0.5 else {}
        fixed = [rng.choices(match.SPECIALS, k=2) for _ in (0, 1)]
        arguments["specials"] = rng.choice([match.SPECIALS, fixed, "random"])
    factory = functools.partial(
        build,
        game_id,
        arguments | reading,
        features=tuple(feature for feature in FEATURES if rng.random() < 0.5),
        declare=rng.choice([None, None, house, True]),
        first_deal=rng.randrange(2**30),
        **{name: rng.choice(values) for name, values in CONVENTIONS[game_id].items()},
    )
    return factory, house, reading
