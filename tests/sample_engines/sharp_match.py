"""A short, sharp Match of the Century, written from the Persian rulebook alone.

Where the rulebook disagrees with itself, its closing reference rules win. The choices are:

- Board: 3 files by 4 ranks. Fischer moves first.
- Start squares: a piece enters on any home square that holds no friend. An enemy there is attacked.
- Army: king, queen, rook, bishop, knight and three pawns. A card enters or moves any piece of its symbol.
- Deck: 48 cards. Each symbol has the numbers 1, 2, 3, 3, 4, 4, 5 and 6.
- Power: the reference table gives it (1, 3, 3, 5, 9, 10). The number on a card has no effect.
- Drawing: every turn ends with a draw of one card, on top of the card that an exchange draws.
- Hand limit: 7, with the character card but without the specials. The player picks what to discard.
  The character card has no effect and never leaves the hand.
- Defence: a defender who holds a card of the attacked piece's symbol must play one, and draws nothing.
  With no such card the defence is 0.
- Pressing on: a winning attacker takes the square and may go one further, with its surplus as its power.
  Each further win allows the same again.
- Special cards: each player has one of each, and a used one leaves the game. Surprise attack is a whole
  action: it moves a piece two squares if the first is empty. Solid defence adds 3 to a defence card.
- Last row: a piece waits there until it is retired or taken. Any piece but the king may retire from any
  square. Retired and taken pieces return to the reserve. Taking a piece scores nothing.
- Endings: a player whose king falls loses. Reaching 40 points also ends the game: each king on the board
  then retires for 10, and the higher score wins. An empty deck is reshuffled and ends nothing.
- Ties: equal powers remove both pieces. If both kings fall, the attacker wins. If the final scores are
  equal, the player who reached 40 wins.
- No action: this never happens, because the draw leaves a card to exchange. There is no pass.
"""

import random
from dataclasses import dataclass, field

FILES, RANKS = 3, 4
POWER = {"pawn": 1, "knight": 3, "bishop": 3, "rook": 5, "queen": 9, "king": 10}
ARMY = ("king", "queen", "rook", "bishop", "knight", "pawn", "pawn", "pawn")
NUMBERS = (1, 2, 3, 3, 4, 4, 5, 6)
HAND_LIMIT, SOLID_BONUS, TARGET = 7, 3, 40
HOME, FORWARD = (0, RANKS - 1), (1, -1)


@dataclass
class Side:
    hand: list  # event cards, each (symbol, number)
    reserve: list = field(default_factory=lambda: list(ARMY))
    specials: list = field(default_factory=lambda: ["surprise", "solid"])
    score: int = 0


class Game:
    """Players are 0 (Fischer) and 1 (Spassky). A square is (file, rank), and a move is a tuple."""

    def __init__(self, rng=random):
        self.rng = rng
        self.deck = [(symbol, number) for symbol in POWER for number in NUMBERS]
        rng.shuffle(self.deck)
        self.discards = []
        self.sides = [Side([self.deck.pop() for _ in range(5)]) for _ in range(2)]
        self.board = {}  # square -> (player, symbol)
        self.turn = 0
        self.phase = "act"  # or "defend", "press", "trim", "over"
        self.attack = None  # (symbol, origin, target, power); the origin of an entering piece is None
        self.surplus = None  # (square, power) of a piece that may press on
        self.winner = self.ending = None

    @property
    def actor(self):
        return 1 - self.turn if self.phase == "defend" else self.turn

    def ahead(self, square):
        """The next square for the player on turn, or None if the edge or a friend is in the way."""
        target = (square[0], square[1] + FORWARD[self.turn])
        return target if 0 <= target[1] < RANKS and not self.friend(target) else None

    def friend(self, square):
        return square in self.board and self.board[square][0] == self.turn

    def moves(self):
        side = self.sides[self.actor]
        cards = sorted(set(side.hand))
        if self.phase == "over":
            return []
        if self.phase == "trim":
            return [("trim", card) for card in cards]
        if self.phase == "press":
            return [("press",), ("halt",)]
        if self.phase == "defend":
            symbol = self.board[self.attack[2]][1]
            options = (False, True) if "solid" in side.specials else (False,)
            return [("defend", card, solid) for card in cards if card[0] == symbol for solid in options]
        moves = [("exchange", card) for card in cards]
        for file in range(FILES):
            if not self.friend((file, HOME[self.turn])):
                moves += [("enter", card, file) for card in cards if card[0] in side.reserve]
        for square in filter(self.friend, sorted(self.board)):
            symbol, step = self.board[square][1], self.ahead(square)
            if symbol != "king":
                moves.append(("retire", square))
            if step:
                moves += [("advance", card, square) for card in cards if card[0] == symbol]
                if "surprise" in side.specials and step not in self.board and self.ahead(step):
                    moves.append(("surprise", square))
        return moves

    def play(self, move):
        if move not in self.moves():
            raise ValueError(f"illegal move: {move}")
        kind, side = move[0], self.sides[self.actor]
        if kind in ("enter", "advance", "exchange", "defend", "trim"):
            side.hand.remove(move[1])
            self.discards.append(move[1])
        if kind == "enter":
            symbol = move[1][0]
            self.arrive(symbol, None, (move[2], HOME[self.turn]), POWER[symbol])
        elif kind == "advance":
            self.arrive(move[1][0], move[2], self.ahead(move[2]), POWER[move[1][0]])
        elif kind == "surprise":
            side.specials.remove("surprise")
            symbol = self.board[move[1]][1]
            self.arrive(symbol, move[1], self.ahead(self.ahead(move[1])), POWER[symbol])
        elif kind == "press":
            (square, power), self.surplus = self.surplus, None
            self.arrive(self.board[square][1], square, self.ahead(square), power)
        elif kind == "defend":
            if move[2]:
                side.specials.remove("solid")
            self.fight(POWER[move[1][0]] + SOLID_BONUS * move[2])
        elif kind == "retire":
            self.retire(move[1])
            if side.score >= TARGET:
                self.count_up()
            else:
                self.end_turn()
        elif kind == "trim":
            self.hand_over()
        else:
            if kind == "exchange":
                self.draw()
            self.end_turn()

    def lift(self, square):
        player, symbol = self.board.pop(square)
        self.sides[player].reserve.append(symbol)

    def put(self, symbol, origin, target):
        if origin:
            self.lift(origin)
        self.sides[self.turn].reserve.remove(symbol)
        self.board[target] = (self.turn, symbol)

    def retire(self, square):
        player, symbol = self.board[square]
        self.sides[player].score += POWER[symbol]
        self.lift(square)

    def arrive(self, symbol, origin, target, power):
        if target not in self.board:
            self.put(symbol, origin, target)
            self.end_turn()
            return
        self.attack, self.phase = (symbol, origin, target, power), "defend"
        if not self.moves():
            self.fight(0)

    def fight(self, defence):
        (symbol, origin, target, power), self.attack = self.attack, None
        defender = self.board[target][1]
        if power >= defence:
            self.lift(target)
        if power > defence:
            self.put(symbol, origin, target)
        elif origin:
            self.lift(origin)
        if power >= defence and defender == "king":
            self.finish(self.turn, "king")
        elif power <= defence and symbol == "king":
            self.finish(1 - self.turn, "king")
        elif power > defence and self.ahead(target):
            self.phase, self.surplus = "press", (target, power - defence)
        else:
            self.end_turn()

    def draw(self):
        self.sides[self.turn].hand.append(self.deck.pop())
        if not self.deck:
            self.deck, self.discards = self.discards, []
            self.rng.shuffle(self.deck)

    def end_turn(self):
        self.surplus = None
        self.draw()
        self.hand_over()

    def hand_over(self):
        if len(self.sides[self.turn].hand) + 1 > HAND_LIMIT:  # the 1 is the character card
            self.phase = "trim"
        else:
            self.phase, self.turn = "act", 1 - self.turn

    def count_up(self):
        for square in [square for square, piece in self.board.items() if piece[1] == "king"]:
            self.retire(square)
        behind = self.sides[self.turn].score < self.sides[1 - self.turn].score
        self.finish(1 - self.turn if behind else self.turn, "points")

    def finish(self, winner, ending):
        self.phase, self.winner, self.ending = "over", winner, ending


LETTERS = dict(zip(POWER, "PNBRQK", strict=True))
PHASES = {"act": "action", "over": "action"}


def card_name(card):
    return f"{LETTERS[card[0]]}{card[1]}"


def piece_name(piece):
    return "wb"[piece[0]] + LETTERS[piece[1]] if piece else None


def move_fields(move):
    """The suite's spelling of one of the engine's moves, without the player."""
    fields = {"type": move[0]}
    if move[0] in ("enter", "advance", "exchange", "defend", "trim"):
        fields["card"] = card_name(move[1])
    if move[0] in ("advance", "surprise", "retire"):
        fields["file"], fields["row"] = move[-1]
    elif move[0] == "enter":
        fields["file"] = move[2]
    elif move[0] == "defend":
        fields["solid"] = move[2]
    return fields


def attack_fields(game):
    if game.phase == "defend":
        symbol, origin, target, power = game.attack
    elif game.phase == "press":
        origin, power = game.surplus
        symbol, target = game.board[origin][1], game.ahead(origin)
    else:
        return None
    piece, row = piece_name((game.turn, symbol)), origin[1] if origin else None
    return {"piece": piece, "file": target[0], "from": row, "to": target[1], "power": power}


class Adapter:
    """The engine in the suite's JSON, with the required members and no others."""

    def new(self, seed=None):
        self.game = Game(random if seed is None else random.Random(seed))

    def apply(self, move):
        given = {"solid": False, **move}
        for own in self.game.moves():
            fields = {"player": self.game.actor, **move_fields(own)}
            if all(type(given.get(k)) is type(v) and given[k] == v for k, v in fields.items()):
                self.game.play(own)
                return True
        return False

    def state(self):
        game = self.game
        return {
            "turn": game.actor,
            "phase": PHASES.get(game.phase, game.phase),
            "board": [[piece_name(game.board.get((f, r))) for r in range(RANKS)] for f in range(FILES)],
            "players": [
                {
                    "hand": [card_name(card) for card in side.hand],
                    "specials": list(side.specials),
                    "reserve": [LETTERS[symbol] for symbol in side.reserve],
                    "scored": [],  # retired and taken pieces are back in the reserve
                    "lost": [],
                    "score": side.score,
                }
                for side in game.sides
            ],
            "draw": [card_name(card) for card in game.deck],
            "discard": [card_name(card) for card in game.discards],
            "spent": [s for side in game.sides for s in ("surprise", "solid") if s not in side.specials],
            "attack": attack_fields(game),
            "result": {"winner": game.winner} if game.phase == "over" else None,
        }
