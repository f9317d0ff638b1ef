"""Match of the Century, written by a model from the source, protocol.md and states.md alone."""

# Choices, made before any run:
# - An 8 by 8 board; K, Q, R, B, N and three pawns; 50 cards; player 0 starts.
# - One special of each kind. Solid adds 3. Surprise needs a clear first square, and
#   fights on the second with the piece's own value.
# - Power is the card's number. A defender may yield even with a matching card.
# - Whoever plays an event card on their own turn draws one as the turn ends.
# - An empty deck is rebuilt from the discards when a card is needed; with none, scores decide.
# - A card may enter a spare pawn while another stands on the board. Entering may attack.
# - Friends block. The far row scores at once, for the king too.
# - A winner with power to spare over the defence may go one square further, if it is empty.
# - A king lost in any fight loses; both at once is a draw.
# - Only a player with no action passes. With no piece left on either side, or after two
#   passes, scores decide, and equal scores draw.

import random

VALUE = {"P": 1, "N": 3, "B": 3, "R": 5, "Q": 9, "K": 10}


class Match:
    files, rows = 8, 8
    army = "KQRBNPPP"
    bonus = 3
    target = 100

    def deck(self):
        extra = [k + n for k in "PN" for n in "123456"] + ["B3", "R3"]
        return [k + n for k in VALUE for n in "123456"] + extra

    def new(self, seed):
        self.rng = random.Random(seed)
        deck = self.deck()
        self.rng.shuffle(deck)
        self.s = {
            "turn": 0,
            "phase": "action",
            "board": [[None] * self.rows for _ in range(self.files)],
            "players": [
                {
                    "hand": deck[5 * p : 5 * p + 5],
                    "specials": ["surprise", "solid"],
                    "reserve": list(self.army),
                    "scored": [],
                    "lost": [],
                    "score": 0,
                }
                for p in (0, 1)
            ],
            "draw": deck[10:],
            "discard": [],
            "spent": [],
            "attack": None,
            "passes": 0,
            "result": None,
        }
        self.mover, self.owed = 0, False

    def state(self):
        return self.s

    @property
    def me(self):
        return self.s["players"][self.s["turn"]]

    @property
    def step(self):
        return -1 if self.mover else 1

    def inside(self, file, row):
        return 0 <= file < self.files and 0 <= row < self.rows

    def own(self, file, row):
        piece = self.s["board"][file][row] if self.inside(file, row) else None
        return piece if piece and piece[0] == "wb"[self.mover] else None

    def open_square(self, file, row):
        return self.inside(file, row) and not self.own(file, row)

    def power(self, card):
        return int(card[1])

    def surprise_power(self, piece):
        return VALUE[piece[1]]

    def spend(self, card):
        special = card in ("surprise", "solid")
        self.me["specials" if special else "hand"].remove(card)
        self.s["spent" if special else "discard"].append(card)

    def by_score(self):
        a, b = (p["score"] for p in self.s["players"])
        self.s["result"] = {"winner": None if a == b else int(b > a)}

    def draw(self):
        s = self.s
        if not s["draw"]:
            s["draw"], s["discard"] = s["discard"], []
            self.rng.shuffle(s["draw"])
        if s["draw"]:
            self.me["hand"].append(s["draw"].pop())
        else:
            self.by_score()

    def score(self, piece):
        player = self.s["players"][self.mover]
        player["scored"].append(piece[1])
        player["score"] += VALUE[piece[1]]
        if player["score"] >= self.target:
            self.s["result"] = {"winner": self.mover}

    def lift(self, piece, file, row):
        if row is None:
            self.s["players"][self.mover]["reserve"].remove(piece[1])
        else:
            self.s["board"][file][row] = None

    def land(self, piece, file, row):
        if row == (0 if self.mover else self.rows - 1):
            self.score(piece)
        else:
            self.s["board"][file][row] = piece

    def go(self, piece, file, origin, to, power):
        if self.s["board"][file][to]:
            attack = {"piece": piece, "file": file, "from": origin, "to": to, "power": power}
            self.s.update(phase="defend", turn=1 - self.mover, attack=attack)
        else:
            self.lift(piece, file, origin)
            self.land(piece, file, to)
            self.end_turn()

    def exhausted(self):
        return all(len(p["scored"] + p["lost"]) == len(self.army) for p in self.s["players"])

    def end_turn(self):
        s = self.s
        s.update(phase="action", turn=self.mover, attack=None)
        if not s["result"] and (self.exhausted() or s["passes"] >= 2):
            self.by_score()
        if self.owed and not s["result"]:
            self.draw()
        self.owed = False
        if s["result"]:
            return
        if len(self.me["hand"]) > 7:
            s["phase"] = "trim"
        else:
            s["turn"] = self.mover = 1 - self.mover
            self.begin_turn()

    def begin_turn(self):
        pass

    def kings_fell(self, sides):
        self.s["result"] = {"winner": None if len(sides) == 2 else 1 - sides[0]}

    def may_press(self, file, row, spare):
        return spare > 0 and self.inside(file, row) and not self.s["board"][file][row]

    def fight(self, defence):
        s, attack = self.s, self.s["attack"]
        piece, file, to = attack["piece"], attack["file"], attack["to"]
        spare = attack["power"] - defence
        fallen = []
        self.lift(piece, file, attack["from"])
        if spare >= 0:
            fallen.append(s["board"][file][to])
            s["board"][file][to] = None
        if spare <= 0:
            fallen.append(piece)
        else:
            self.land(piece, file, to)
        for loser in fallen:
            s["players"]["wb".index(loser[0])]["lost"].append(loser[1])
        kings = ["wb".index(loser[0]) for loser in fallen if loser[1] == "K"]
        if kings:
            self.kings_fell(kings)
        if not s["result"] and self.may_press(file, to + self.step, spare):
            attack.update({"from": to, "to": to + self.step, "power": spare})
            s.update(phase="press", turn=self.mover)
        else:
            self.end_turn()

    def apply(self, move):
        s, kind = self.s, move["type"]
        phases = {"trim": "trim", "defend": "defend", "yield": "defend"}
        phases.update(press="press", halt="press")
        if s["result"] or move["player"] != s["turn"] or s["phase"] != phases.get(kind, "action"):
            return False
        if "card" in move and move["card"] not in self.me["hand"]:
            return False
        passes = s["passes"]
        s["passes"] = passes + 1 if kind == "pass" else 0
        if getattr(self, "do_" + kind)(move) is False:
            s["passes"] = passes
            return False
        return True

    def do_enter(self, move):
        card, file, row = move["card"], move["file"], self.rows - 1 if self.mover else 0
        if card[0] not in self.me["reserve"] or not self.open_square(file, row):
            return False
        self.spend(card)
        self.owed = True
        return self.go("wb"[self.mover] + card[0], file, None, row, self.power(card))

    def do_advance(self, move):
        card, file, row = move["card"], move["file"], move["row"]
        piece = self.own(file, row)
        if not piece or piece[1] != card[0] or not self.open_square(file, row + self.step):
            return False
        self.spend(card)
        self.owed = True
        return self.go(piece, file, row, row + self.step, self.power(card))

    def may_surprise(self, file, row):
        return self.open_square(file, row + 2 * self.step) and not self.s["board"][file][row + self.step]

    def do_surprise(self, move):
        file, row = move["file"], move["row"]
        piece = self.own(file, row)
        if not piece or "surprise" not in self.me["specials"] or not self.may_surprise(file, row):
            return False
        self.spend("surprise")
        return self.go(piece, file, row, row + 2 * self.step, self.surprise_power(piece))

    def do_exchange(self, move):
        self.spend(move["card"])
        self.draw()
        self.end_turn()

    def do_retire(self, move):
        piece = self.own(move["file"], move["row"])
        if not piece or piece[1] == "K":
            return False
        self.lift(piece, move["file"], move["row"])
        self.score(piece)
        return self.end_turn()

    def do_pass(self, move):
        if self.me["hand"]:
            return False
        for file in range(self.files):
            for row in range(self.rows):
                piece = self.own(file, row)
                surprise = "surprise" in self.me["specials"] and self.may_surprise(file, row)
                if piece and (piece[1] != "K" or surprise):
                    return False
        return self.end_turn()

    def do_trim(self, move):
        self.spend(move["card"])
        self.end_turn()

    def do_defend(self, move):
        card, attack, solid = move["card"], self.s["attack"], move.get("solid", False)
        if card[0] != self.s["board"][attack["file"]][attack["to"]][1]:
            return False
        if solid and "solid" not in self.me["specials"]:
            return False
        self.spend(card)
        if solid:
            self.spend("solid")
        return self.fight(self.defence(card, solid))

    def defence(self, card, solid):
        return self.power(card) + (self.bonus if solid else 0)

    def do_yield(self, move):
        self.fight(0)

    def do_press(self, move):
        attack = self.s["attack"]
        self.go(attack["piece"], attack["file"], attack["from"], attack["to"], attack["power"])

    def do_halt(self, move):
        self.end_turn()
