"""A Match of the Century engine that shares no code with the product, for the suite to be tested on."""

import random

VALUES = {"K": 10, "Q": 9, "R": 5, "B": 3, "N": 3, "P": 1}
COLOURS = "wb"
SPECIALS = ("surprise", "solid")
DEFAULTS = {
    "files": 8,
    "rows": 8,
    "army": list("KQRBNPPP"),
    "deck": [f"{symbol}{number}" for symbol in VALUES for number in (1, 2, 3, 3, 4, 4, 5, 6)] + ["P2", "P5"],
    "power": "card",
    "last_row": "exit",
    "empty_deck": "end",
    "draw": "never",
    "defence_symbol": "defender",
    "one_of_type": False,
    "press_on": True,
    "surprise_jumps": False,
    "solid_bonus": 2,
    "scored_pieces": "out",
    "king_exits": False,
    "king_counts": True,
    "target": 100,
    "retire": "anywhere",
    "character_counts": False,
    "trim_at": "turn-start",
    "end_at": "draw",
    "lost_pieces": "out",
    "press_margin": 1,
}
PLAYABLE = {"draw": "refill", "last_row": "wait", "retire": "far-row", "files": 4, "rows": 5}
PHASES = {
    "action": ("enter", "advance", "surprise", "exchange", "retire", "pass"),
    "trim": ("trim",),
    "defend": ("defend", "yield"),
    "press": ("press", "halt"),
}
ZONES = ("hand", "specials", "reserve", "scored", "lost")


def owner(piece):
    return COLOURS.index(piece[0])


def ahead(player, row, squares=1):
    return row + squares if player == 0 else row - squares


def copy_player(player):
    return {**{zone: list(player[zone]) for zone in ZONES}, "score": player["score"]}


class Match:
    """Plays by `rules`, which it does not declare.

    `specials` is the two cards that each player gets, a pair of such pairs, or "random" for any two
    at every deal.
    """

    seeded = True
    opening_hand = 5
    hand_limit = 7

    def __init__(self, specials=SPECIALS, **options):
        if unknown := options.keys() - DEFAULTS.keys():
            raise TypeError(f"unknown options: {sorted(unknown)}")
        self.rules = {**DEFAULTS, **options}
        self.specials = specials
        self.rng = random.Random(0)

    # The deal

    def new(self, seed):
        self.reseed(seed)
        self.draw = self.deck()
        self.shuffle_deck()
        self.board = [[None] * self.rules["rows"] for _ in range(self.rules["files"])]
        self.players = [self.deal(player) for player in (0, 1)]
        self.discard = []
        self.spent = []
        self.passes = 0
        self.result = None
        self.begin_turn(self.rng.randrange(2), first=True)

    def reseed(self, seed):
        self.rng = random.Random(seed)

    def deck(self):
        return list(self.rules["deck"])

    def shuffle_deck(self):
        self.rng.shuffle(self.draw)

    def deal(self, player):
        return {
            "hand": [self.draw.pop() for _ in range(self.opening_hand)],
            "specials": self.deal_specials(player),
            "reserve": list(self.rules["army"]),
            "scored": [],
            "lost": [],
            "score": 0,
        }

    def deal_specials(self, player):
        if self.specials == "random":
            return self.rng.choices(SPECIALS, k=2)
        return list(self.specials if isinstance(self.specials[0], str) else self.specials[player])

    # The board

    def first_row(self, player):
        return 0 if player == 0 else self.rules["rows"] - 1

    def far_row(self, player):
        return self.first_row(1 - player)

    def exists(self, file, row):
        return 0 <= file < self.rules["files"] and 0 <= row < self.rules["rows"]

    def own_symbol(self, player, file, row):
        piece = self.board[file][row] if self.exists(file, row) else None
        return piece[1] if piece and owner(piece) == player else None

    def may_land(self, player, file, row):
        return self.exists(file, row) and not self.own_symbol(player, file, row)

    def on_board(self, piece):
        return any(piece in pieces for pieces in self.board)

    def squares(self, player):
        return [
            (file, row)
            for file, pieces in enumerate(self.board)
            for row, piece in enumerate(pieces)
            if piece and owner(piece) == player
        ]

    # What is allowed

    def allows(self, move):
        if self.is_over() or not self.on_turn(move["player"]) or not self.in_phase(move["type"]):
            return False
        return getattr(self, "allows_" + move["type"])(move["player"], move)

    def is_over(self):
        return self.result is not None

    def on_turn(self, player):
        return player == self.turn

    def in_phase(self, kind):
        return kind in PHASES[self.phase]

    def holds(self, player, card):
        return card in self.players[player]["hand"]

    def has_special(self, player, special):
        return special in self.players[player]["specials"]

    def allows_enter(self, player, move):
        if not self.holds(player, move["card"]) or move["card"][0] not in self.players[player]["reserve"]:
            return False
        if self.rules["one_of_type"] and self.on_board(COLOURS[player] + move["card"][0]):
            return False
        return self.may_land(player, move["file"], self.first_row(player))

    def allows_advance(self, player, move):
        symbol = self.own_symbol(player, move["file"], move["row"])
        if not symbol or not self.holds(player, move["card"]) or not self.card_moves(move["card"], symbol):
            return False
        return self.may_land(player, move["file"], ahead(player, move["row"]))

    def card_moves(self, card, symbol):
        return card[0] == symbol

    def allows_surprise(self, player, move):
        file, row = move["file"], move["row"]
        if not self.has_special(player, "surprise") or not self.own_symbol(player, file, row):
            return False
        return self.may_land(player, file, ahead(player, row, 2)) and self.may_cross(file, ahead(player, row))

    def may_cross(self, file, row):
        return self.rules["surprise_jumps"] or self.board[file][row] is None

    def allows_exchange(self, player, move):
        return self.holds(player, move["card"])

    def allows_retire(self, player, move):
        symbol = self.own_symbol(player, move["file"], move["row"])
        if not symbol or not self.may_retire(symbol):
            return False
        return self.rules["retire"] == "anywhere" or move["row"] == self.far_row(player)

    def may_retire(self, symbol):
        return symbol != "K"

    def allows_pass(self, player, move):
        return not any(self.allows(action) for action in self.actions(player))

    def allows_trim(self, player, move):
        return self.holds(player, move["card"])

    def allows_defend(self, player, move):
        if move.get("solid") and not self.has_special(player, "solid"):
            return False
        return self.holds(player, move["card"]) and self.answers(move["card"])

    def allows_yield(self, player, move):
        return not any(self.answers(card) for card in self.players[player]["hand"])

    def attacked(self):
        return self.board[self.attack["file"]][self.attack["to"]]

    def answers(self, card):
        ours, theirs = self.attacked()[1], self.attack["piece"][1]
        suitable = {"defender": [ours], "attacker": [theirs], "either": [ours, theirs]}
        return card[0] in suitable[self.rules["defence_symbol"]]

    def allows_press(self, player, move):
        return True

    def allows_halt(self, player, move):
        return True

    def legal(self):
        return [move for move in self.candidates(self.turn) if self.allows(move)]

    def candidates(self, player):
        if self.in_phase("enter"):
            yield from self.actions(player)
        for card in dict.fromkeys(self.players[player]["hand"]):
            yield {"type": "trim", "player": player, "card": card}
            for solid in (False, True):
                yield {"type": "defend", "player": player, "card": card, "solid": solid}
        for kind in ("yield", "press", "halt", "pass"):
            yield {"type": kind, "player": player}

    def actions(self, player):
        squares = self.squares(player)
        for card in dict.fromkeys(self.players[player]["hand"]):
            yield {"type": "exchange", "player": player, "card": card}
            for file in range(self.rules["files"]):
                yield {"type": "enter", "player": player, "card": card, "file": file}
            for file, row in squares:
                yield {"type": "advance", "player": player, "card": card, "file": file, "row": row}
        for file, row in squares:
            yield {"type": "surprise", "player": player, "file": file, "row": row}
            yield {"type": "retire", "player": player, "file": file, "row": row}

    # What a move does

    def apply(self, move):
        if not self.allows(move):
            return False
        self.count_passes(move)
        getattr(self, "do_" + move["type"])(move["player"], move)
        return True

    def count_passes(self, move):
        self.passes = self.passes + 1 if move["type"] == "pass" else 0

    def do_enter(self, player, move):
        card = move["card"]
        if not self.play_card(player, card):
            return
        piece = COLOURS[player] + card[0]
        self.go(piece, move["file"], None, self.first_row(player), self.attack_power(piece, card))

    def do_advance(self, player, move):
        card, file, row = move["card"], move["file"], move["row"]
        if not self.play_card(player, card):
            return
        piece = self.board[file][row]
        self.go(piece, file, row, ahead(player, row), self.attack_power(piece, card))

    def do_surprise(self, player, move):
        file, row = move["file"], move["row"]
        self.spend(player, "surprise")
        piece = self.board[file][row]
        self.go(piece, file, row, ahead(player, row, 2), self.surprise_power(piece))

    def do_exchange(self, player, move):
        self.discard_card(player, move["card"])
        self.draw_card(player)
        self.end_turn(player)

    def do_retire(self, player, move):
        self.score_piece(move["file"], move["row"], retired=True)
        self.end_turn(player)

    def do_pass(self, player, move):
        if self.passes >= 2:
            self.end_on_points()
        self.end_turn(player)

    def do_trim(self, player, move):
        self.discard_card(player, move["card"])
        self.check_hand_limit(player)
        if self.phase == "action" and self.rules["trim_at"] == "turn-end":
            self.begin_turn(1 - player)

    def do_defend(self, player, move):
        if not self.play_card(player, move["card"]):
            return
        defence = self.defence_power(self.attacked(), move["card"])
        if move.get("solid"):
            self.spend(player, "solid")
            defence += self.solid_bonus()
        self.fight(defence)

    def do_yield(self, player, move):
        self.fight(0)

    def do_press(self, player, move):
        attack = self.attack
        self.go(attack["piece"], attack["file"], attack["from"], attack["to"], attack["power"])

    def do_halt(self, player, move):
        self.end_turn(player)

    def play_card(self, player, card):
        """Whether the game goes on."""
        self.discard_card(player, card)
        if self.rules["draw"] != "replace":
            return True
        self.draw_card(player)
        return self.result is None

    def discard_card(self, player, card):
        self.players[player]["hand"].remove(card)
        self.discard.append(card)

    def spend(self, player, special):
        self.players[player]["specials"].remove(special)
        self.spent.append(special)

    # Moving and fighting

    def power(self, piece, card):
        number, value = int(card[1:]), VALUES[piece[1]]
        return {"card": number, "piece": value, "sum": number + value}[self.rules["power"]]

    def attack_power(self, piece, card):
        return self.power(piece, card)

    def defence_power(self, piece, card):
        return self.power(piece, card)

    def surprise_power(self, piece):
        return VALUES[piece[1]]

    def solid_bonus(self):
        return self.rules["solid_bonus"]

    def go(self, piece, file, start, to, power):
        if self.board[file][to]:
            self.attack = {"piece": piece, "file": file, "from": start, "to": to, "power": power}
            self.turn, self.phase = 1 - owner(piece), "defend"
        else:
            self.lift(piece, file, start)
            self.land(piece, file, to)
            self.end_turn(owner(piece))

    def lift(self, piece, file, row):
        if row is None:
            self.players[owner(piece)]["reserve"].remove(piece[1])
        else:
            self.board[file][row] = None

    def land(self, piece, file, row):
        self.board[file][row] = piece
        if self.result is None and row == self.far_row(owner(piece)) and self.exits(piece):
            self.score_piece(file, row)

    def exits(self, piece):
        return self.rules["last_row"] == "exit" and (piece[1] != "K" or self.rules["king_exits"])

    def fight(self, defence):
        piece, file, start, to, power = (self.attack[key] for key in ("piece", "file", "from", "to", "power"))
        player = owner(piece)
        attacker_falls, defender_falls = self.casualties(power, defence)
        fallen = []
        if defender_falls:
            fallen.append(self.lose(self.attacked(), file, to))
        if attacker_falls:
            fallen.append(self.lose(piece, file, start))
        self.kings_fell([owner(lost) for lost in fallen if lost[1] == "K"])
        for lost in fallen if self.rules["lost_pieces"] == "reserve" and self.result is None else ():
            self.players[owner(lost)]["reserve"].append(self.players[owner(lost)]["lost"].pop())
        if defender_falls and not attacker_falls:
            self.lift(piece, file, start)
            self.land(piece, file, to)
            enough = self.rules["press_margin"] == 1 or power - defence >= self.rules["press_margin"]
            if self.result is None and enough and self.may_press(player, file, to):
                spare = self.spare_power(power, defence)
                self.attack = {
                    "piece": piece,
                    "file": file,
                    "from": to,
                    "to": ahead(player, to),
                    "power": spare,
                }
                self.turn, self.phase = player, "press"
                return
        self.end_turn(player)

    def casualties(self, attack, defence):
        return attack <= defence, defence <= attack

    def lose(self, piece, file, row):
        self.lift(piece, file, row)
        self.players[owner(piece)]["lost"].append(piece[1])
        return piece

    def kings_fell(self, losers):
        if len(losers) == 2:
            self.end_on_points()
        elif losers:
            self.result = {"winner": 1 - losers[0]}

    def may_press(self, player, file, row):
        still_there = self.board[file][row] is not None
        return self.rules["press_on"] and still_there and self.may_land(player, file, ahead(player, row))

    def spare_power(self, attack, defence):
        return attack - defence

    # Scores, turns and the end

    def score_piece(self, file, row, retired=False):
        piece, self.board[file][row] = self.board[file][row], None
        player = self.players[owner(piece)]
        returns = {"out": False, "reserve": True, "reserve-if-retired": retired}[self.rules["scored_pieces"]]
        player["reserve" if returns else "scored"].append(piece[1])
        player["score"] += self.worth(piece[1])
        if self.reached_target(player["score"]):
            self.end_on_points()

    def worth(self, symbol):
        return VALUES[symbol]

    def reached_target(self, score):
        return score >= self.rules["target"]

    def end_turn(self, player):
        self.attack, self.phase = None, "action"
        if self.result is None and self.rules["end_at"] == "turn-end" and self.deck_is_out():
            self.end_on_points()
        missing = 5 - len(self.players[player]["hand"])
        due = {"refill-both": missing, "refill-turn-end": missing, "each-turn-end": 1}
        self.draw_cards(player, due.get(self.rules["draw"], 0))
        if self.result is None and self.rules["trim_at"] == "turn-end":
            self.turn = player
            self.check_hand_limit(player)
        if self.result is None and self.phase == "action":
            self.begin_turn(1 - player)

    def begin_turn(self, player, first=False):
        self.turn, self.phase, self.attack = player, "action", None
        if not (first and self.rules["draw"] == "each-later-turn"):
            self.draw_cards(player, self.cards_due(player))
        if self.result is None and self.rules["trim_at"] == "turn-start":
            self.check_hand_limit(player)

    def draw_cards(self, player, count):
        for _ in range(count):
            if self.result is None:
                self.draw_card(player)

    def cards_due(self, player):
        missing = 5 - len(self.players[player]["hand"])
        due = {"refill": missing, "refill-both": missing, "each-turn": 1, "each-later-turn": 1}
        return due.get(self.rules["draw"], 0)

    def check_hand_limit(self, player):
        most = self.hand_limit - self.rules["character_counts"]
        self.phase = "trim" if self.hand_count(player) > most else "action"

    def hand_count(self, player):
        return len(self.players[player]["hand"])

    def draw_card(self, player):
        if not self.draw and self.rules["empty_deck"] == "reshuffle":
            self.bring_back_discards()
        if self.draw:
            self.players[player]["hand"].append(self.draw.pop())
        elif self.rules["empty_deck"] == "end-on-need":
            self.end_on_points()
        if self.exhausted():
            self.end_on_points()

    def exhausted(self):
        return self.rules["end_at"] == "draw" and self.deck_is_out()

    def deck_is_out(self):
        return self.rules["empty_deck"] == "end" and not self.draw

    def bring_back_discards(self):
        self.draw, self.discard = self.discard, []
        self.reshuffle()

    def reshuffle(self):
        self.rng.shuffle(self.draw)

    def total(self, player):
        on_board = self.on_board(COLOURS[player] + "K")
        return self.players[player]["score"] + (10 if on_board and self.rules["king_counts"] else 0)

    def end_on_points(self):
        first, second = self.total(0), self.total(1)
        self.result = {"winner": None if first == second else 0 if first > second else 1}

    # Positions

    def state(self):
        return {
            "turn": self.turn,
            "phase": self.phase,
            "board": [list(pieces) for pieces in self.board],
            "players": [copy_player(player) for player in self.players],
            "draw": list(self.draw),
            "discard": list(self.discard),
            "spent": list(self.spent),
            "attack": self.attack and dict(self.attack),
            "passes": self.passes,
            "result": self.result and dict(self.result),
        }

    def load(self, state):
        self.turn = state["turn"]
        self.phase = state["phase"]
        self.board = [list(pieces) for pieces in state["board"]]
        self.players = [copy_player(player) for player in state["players"]]
        self.draw = list(state["draw"])
        self.discard = list(state["discard"])
        self.spent = list(state["spent"])
        self.attack = state["attack"] and dict(state["attack"])
        self.passes = state.get("passes", 0)
        self.result = state.get("result")

    def view(self, player):
        view = self.state()
        view["draw"] = [None] * len(self.draw)
        view["players"][1 - player]["hand"] = [None] * len(self.players[1 - player]["hand"])
        return view
