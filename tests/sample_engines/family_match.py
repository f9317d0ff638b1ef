"""Match of the Century as a long family game, written from the Persian rulebook alone.

Where a numbered step and the closing summary disagree, the step wins. The choices:

- Board: eight files by eight rows. Fischer moves first.
- Start squares: a piece enters on any empty square of its owner's first row.
- Army: a king, a queen, a rook, a bishop, a knight and three pawns. A pawn card enters or moves any pawn.
- Deck: 48 cards, the numbers 1 to 6 once for each piece of an army.
- Power: the number on the card. The values of the pieces count only as points.
- Drawing: after each turn both players draw back up to five event cards, the mover first.
- Hand limit: the character card counts and does nothing, and special cards lie beside the hand.
  So a hand never passes seven.
- Moving: a piece of the same side blocks the way.
- Defence: a defender who holds cards of the attacked piece's symbol must play one, and picks which.
- Pressing on: a winning attacker takes the square and may go one further, with its margin as its power.
- Special cards: each player has one of each, used once and together with an event card. Surprise attack
  moves two squares, jumps nothing and stops at a fight. Solid defence adds 2 to the defending card.
- Last row: a piece that gets there, and survives any fight there, scores at once and leaves the game.
- Retiring: any piece but the king scores and goes back to the reserve. Beaten pieces are gone and score 0.
- Endings: a king falls in a fight (on either side of it), a player has 100 points, or the last card is
  drawn. Nothing is reshuffled, and kings still on the board add no points.
- Ties: points decide if both kings fall together. Equal points make a draw.
- No action: this never happens, because the mover always has a card to swap.
"""

import random
from collections import Counter

SIZE, HAND, TARGET, SOLID_BONUS = 8, 5, 100, 2
ARMY = {"pawn": 3, "knight": 1, "bishop": 1, "rook": 1, "queen": 1, "king": 1}
VALUE = {"pawn": 1, "knight": 3, "bishop": 3, "rook": 5, "queen": 9, "king": 10}
FIRST_ROW, LAST_ROW = (0, SIZE - 1), (SIZE - 1, 0)


def ahead(side, square):
    return square[0], square[1] + (1 if side == 0 else -1)


class Game:
    """Sides are 0 (Fischer) and 1 (Spassky). A card is (kind, number) and a square is (file, row)."""

    def __init__(self, rng):
        self.deck = [(kind, n) for kind, count in ARMY.items() for n in range(1, 7) for _ in range(count)]
        rng.shuffle(self.deck)
        self.hands = [[self.deck.pop() for _ in range(HAND)] for _ in range(2)]
        self.specials = [["surprise", "solid"], ["surprise", "solid"]]
        self.reserves = [Counter(ARMY), Counter(ARMY)]
        self.board = {}  # square -> (side, kind)
        self.discards = []
        self.beaten, self.home = [[], []], [[], []]  # pieces out of the game
        self.scores = [0, 0]
        self.mover = 0
        self.phase = "act"  # or "defend", "press", "over"
        self.attacker = None  # (square, power) while a defence or a press is open
        self.ending = self.winner = None

    @property
    def decider(self):
        return 1 - self.mover if self.phase == "defend" else self.mover

    def moves(self):
        side = self.decider
        if self.phase == "over":
            return []
        if self.phase == "press":
            return [("press",), ("halt",)]
        if self.phase == "defend":
            boosts = (False, True) if "solid" in self.specials[side] else (False,)
            return [("defend", card, solid) for card in self._defences() for solid in boosts]
        mine = {square: kind for square, (owner, kind) in self.board.items() if owner == side}
        starts = [(file, FIRST_ROW[side]) for file in range(SIZE)]
        moves = [("retire", square) for square, kind in mine.items() if kind != "king"]
        for card in sorted(set(self.hands[side])):
            moves.append(("swap", card))
            if self.reserves[side][card[0]]:
                moves += [("enter", card, square) for square in starts if square not in self.board]
            for square, kind in mine.items():
                near = ahead(side, square)
                if kind != card[0] or near in mine:
                    continue
                moves.append(("advance", card, square, False))
                clear = near not in self.board and near[1] != LAST_ROW[side] and ahead(side, near) not in mine
                if clear and "surprise" in self.specials[side]:
                    moves.append(("advance", card, square, True))
        return moves

    def play(self, move):
        if move not in self.moves():
            raise ValueError(f"illegal move: {move}")
        getattr(self, "_" + move[0])(*move[1:])

    def _spend(self, side, card, special=None):
        self.hands[side].remove(card)
        self.discards.append(card)
        if special:
            self.specials[side].remove(special)
            self.discards.append((special, None))

    def _swap(self, card):
        self._spend(self.mover, card)
        self._end_turn()

    def _retire(self, square):
        side, kind = self.board.pop(square)
        self.scores[side] += VALUE[kind]
        self.reserves[side][kind] += 1
        self._end_turn()

    def _enter(self, card, square):
        self._spend(self.mover, card)
        self.reserves[self.mover][card[0]] -= 1
        self.board[square] = (self.mover, card[0])
        self._end_turn()

    def _advance(self, card, square, surprise):
        self._spend(self.mover, card, "surprise" if surprise else None)
        self._step(self._shift(square) if surprise else square, card[1])

    def _shift(self, square):
        target = ahead(self.mover, square)
        self.board[target] = self.board.pop(square)
        return target

    def _step(self, square, power):
        if ahead(self.mover, square) not in self.board:
            self._land(self._shift(square), 0)
            return
        self.phase, self.attacker = "defend", (square, power)
        if not self._defences():
            self._fight(0)

    def _defences(self):
        side, kind = self.board[ahead(self.mover, self.attacker[0])]
        return sorted({card for card in self.hands[side] if card[0] == kind})

    def _defend(self, card, solid):
        self._spend(1 - self.mover, card, "solid" if solid else None)
        self._fight(card[1] + (SOLID_BONUS if solid else 0))

    def _fight(self, defence):
        square, power = self.attacker
        for lost, place in ((power >= defence, ahead(self.mover, square)), (power <= defence, square)):
            if lost:
                side, kind = self.board.pop(place)
                self.beaten[side].append(kind)
        kingless = [side for side in (0, 1) if "king" in self.beaten[side]]
        if kingless:
            if power > defence:
                self._shift(square)
            self._finish("king", 1 - kingless[0] if len(kingless) == 1 else self._leader())
        elif power > defence:
            self._land(self._shift(square), power - defence)
        else:
            self._end_turn()

    def _land(self, square, margin):
        side, kind = self.board[square]
        if square[1] == LAST_ROW[side]:
            del self.board[square]
            self.home[side].append(kind)
            self.scores[side] += VALUE[kind]
        elif margin and self.board.get(ahead(side, square), (None,))[0] != side:
            self.phase, self.attacker = "press", (square, margin)
            return
        self._end_turn()

    def _press(self):
        self._step(*self.attacker)

    def _halt(self):
        self._end_turn()

    def _end_turn(self):
        if self.scores[self.mover] >= TARGET:
            self._finish("points", self.mover)
            return
        for side in (self.mover, 1 - self.mover):
            while self.deck and len(self.hands[side]) < HAND:
                self.hands[side].append(self.deck.pop())
        if self.deck:
            self.mover, self.phase, self.attacker = 1 - self.mover, "act", None
        else:
            self._finish("deck", self._leader())

    def _leader(self):
        return None if self.scores[0] == self.scores[1] else self.scores.index(max(self.scores))

    def _finish(self, ending, winner):
        self.phase, self.attacker, self.ending, self.winner = "over", None, ending, winner


LETTER = {"pawn": "P", "knight": "N", "bishop": "B", "rook": "R", "queen": "Q", "king": "K"}


def spell(card):
    return f"{LETTER[card[0]]}{card[1]}"


def wire(move):
    """One of the engine's moves as the protocol writes it, without the player."""
    match move:
        case ("swap", card):
            return {"type": "exchange", "card": spell(card)}
        case ("retire", (file, row)):
            return {"type": "retire", "file": file, "row": row}
        case ("enter", card, (file, _)):
            return {"type": "enter", "card": spell(card), "file": file}
        case ("advance", _, (file, row), True):
            return {"type": "surprise", "file": file, "row": row}
        case ("advance", card, (file, row), False):
            return {"type": "advance", "card": spell(card), "file": file, "row": row}
        case ("defend", card, solid):
            return {"type": "defend", "card": spell(card), "solid": solid}
    return {"type": move[0]}


class Adapter:
    """A bare engine: it has no optional member. A surprise attack uses the highest card that fits."""

    def new(self, seed=None):
        self.game = Game(random if seed is None else random.Random(seed))

    def apply(self, move):
        asked = {"solid": False, **move}
        fits = [own for own in self.game.moves() if all(asked.get(k) == v for k, v in wire(own).items())]
        if not fits or move.get("player") != self.game.decider:
            return False
        self.game.play(max(fits))
        self.surprised = move["type"] == "surprise"
        return True

    def state(self):
        game = self.game
        board = [[None] * SIZE for _ in range(SIZE)]
        for (file, row), (side, kind) in game.board.items():
            board[file][row] = "wb"[side] + LETTER[kind]
        attack = None
        if game.attacker:
            (file, row), power = game.attacker
            to = ahead(game.mover, (file, row))[1]
            attack = {"piece": board[file][row], "file": file, "from": row, "to": to, "power": power}
            if self.surprised and game.phase == "defend":
                attack["from"] = 2 * row - to
                board[file][attack["from"]], board[file][row] = board[file][row], None
        return {
            "turn": game.decider,
            "phase": game.phase if game.attacker else "action",
            "board": board,
            "players": [
                {
                    "hand": [spell(card) for card in game.hands[side]],
                    "specials": list(game.specials[side]),
                    "reserve": [LETTER[kind] for kind in game.reserves[side].elements()],
                    "scored": [LETTER[kind] for kind in game.home[side]],
                    "lost": [LETTER[kind] for kind in game.beaten[side]],
                    "score": game.scores[side],
                }
                for side in (0, 1)
            ],
            "draw": [spell(card) for card in game.deck],
            "discard": [spell(card) for card in game.discards if card[0] in LETTER],
            "spent": [card[0] for card in game.discards if card[0] not in LETTER],
            "attack": attack,
            "result": {"winner": game.winner} if game.phase == "over" else None,
        }
